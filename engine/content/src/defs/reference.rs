//! Fields that refer to other definitions. `id_of` in their schemas tells the pipeline to complete and check them.

use std::borrow::{Borrow, Cow};
use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::Json;

macro_rules! references {
    ($($(#[$doc:meta])* $name:ident => $kind:literal,)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Arc<str>);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "id_of": $kind })
            }
        }
    )+};
}

references! {
    /// The whole id of a block, or `air`.
    BlockRef => "block",
    /// The whole id of a type of entity.
    EntityRef => "entity",
    /// The whole id of an item or a block.
    ItemRef => "item",
    /// The whole id of a biome.
    BiomeRef => "biome",
    /// The whole id of a structure.
    StructureRef => "structure",
    /// The whole id of a menu.
    MenuRef => "menu",
    /// The whole id of an action.
    ActionRef => "action",
    /// A key of `Content::sprites`: the whole id of a sprite or the whole path of an image.
    SpriteRef => "sprite",
    /// A key of `Content::images`.
    ImageRef => "image",
    /// A key of `Content::audio`.
    AudioRef => "audio",
    /// The whole id of a behaviour.
    BehaviourRef => "behaviour",
}

/// A map whose keys are references, in the order written.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RefMap<K: Eq + std::hash::Hash, V>(pub IndexMap<K, V>);

impl<K: Eq + std::hash::Hash, V> Default for RefMap<K, V> {
    fn default() -> Self {
        RefMap(IndexMap::new())
    }
}

impl<K: Eq + std::hash::Hash, V> Deref for RefMap<K, V> {
    type Target = IndexMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Eq + std::hash::Hash + JsonSchema, V: JsonSchema> JsonSchema for RefMap<K, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}To{}", K::schema_name(), V::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (keys, values) = (generator.subschema_for::<K>(), generator.subschema_for::<V>());
        json_schema!({ "type": "object", "propertyNames": keys, "additionalProperties": values })
    }
}

/// A definition's behaviours with their settings, defaults filled in, in the order written, inherited first.
pub type Behaviours = RefMap<BehaviourRef, serde_json::Map<String, Json>>;

impl Behaviours {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.keys().map(|id| &**id)
    }
}
