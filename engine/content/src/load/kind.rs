//! Kinds of definitions. A built-in one differs from a pack's only in having a Rust type.

use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::source::own_fields;
use crate::defs::*;
use crate::files::File;
use crate::json::Node;
use crate::schema::Schema;
use crate::{Code, Def, Definition, Diagnostic, Json, Span, ids};

/// An `Arc<Def<T>>` of the kind's type.
pub(super) type Typed = Arc<dyn Any + Send + Sync>;

/// Folders that hold no definitions.
pub(super) const OTHER_FOLDERS: [&str; 9] =
    ["kinds", "patches", "lang", "behaviours", "scripts", "library", "tests", "textures", "audio"];

pub(crate) struct Kind {
    pub name: Arc<str>,
    pub folder: String,
    pub origin: Span,
    schema: OnceLock<Schema>,
    pub(super) rust_type: Option<RustType>,
}

pub(super) struct RustType {
    schema: fn() -> Schema,
    pub read: fn(Arc<Definition>) -> serde_json::Result<Typed>,
}

/// Blocks come before items, since every block is an item too.
pub(crate) fn built_in_kinds() -> &'static [Arc<Kind>] {
    static KINDS: LazyLock<Vec<Arc<Kind>>> = LazyLock::new(|| {
        vec![
            Kind::built_in::<GameDef>("game", ""),
            Kind::built_in::<BlockDef>("block", "blocks"),
            Kind::built_in::<ItemDef>("item", "items"),
            Kind::built_in::<EntityDef>("entity", "entities"),
            Kind::built_in::<BiomeDef>("biome", "biomes"),
            Kind::built_in::<StructureDef>("structure", "structures"),
            Kind::built_in::<DepositDef>("deposit", "deposits"),
            Kind::built_in::<MenuDef>("menu", "menus"),
            Kind::built_in::<ActionDef>("action", "actions"),
            Kind::built_in::<SpriteDef>("sprite", "sprites"),
            Kind::built_in::<SoundDef>("sound", "sounds"),
        ]
    });
    &KINDS
}

pub(super) fn built_in(name: &str) -> Option<Arc<Kind>> {
    built_in_kinds().iter().find(|kind| &*kind.name == name).cloned()
}

impl Kind {
    fn built_in<T: JsonSchema + DeserializeOwned + Send + Sync + 'static>(name: &str, folder: &str) -> Arc<Kind> {
        let rust_type = RustType {
            schema: Schema::of::<T>,
            read: |definition| Ok(Arc::new(Def { fields: T::deserialize(own_fields(&definition.node))?, definition })),
        };
        let (name, folder) = (name.into(), folder.into());
        Arc::new(Kind { name, folder, origin: Span::nowhere(), schema: OnceLock::new(), rust_type: Some(rust_type) })
    }

    pub(crate) fn is_declared_by(file: &File) -> bool {
        file.key.starts_with("kinds/") && file.key.ends_with(".json")
    }

    /// Reads a file in `kinds/`. A broken one gives a kind that takes anything, so that its users get no errors.
    pub(crate) fn read(file: &File, problems: &mut Vec<Diagnostic>) -> Arc<Kind> {
        let mut node = file.json(problems);
        let origin = node.as_ref().map_or_else(|| file.span(), |node| node.span.start());
        let written = node.as_mut().and_then(|node| node.take("folder")).filter(|folder| !folder.is_null());
        let mut folder = written.as_ref().map_or_else(|| format!("{}s", file.stem()), folder_name);
        let is_taken =
            OTHER_FOLDERS.contains(&folder.as_str()) || built_in_kinds().iter().any(|kind| kind.folder == folder);
        if is_taken || !ids::is_name(&folder) {
            let problem = Diagnostic::error(Code::BadSchema, format!("`{folder}` cannot be the folder of a new kind"));
            let help = "give `folder` a plain name that the engine does not use, such as `recipes`";
            problems.push(problem.at(written.map_or(origin.clone(), |node| node.span)).with_help(help));
            folder.clear();
        }
        let schema = node.and_then(|node| Schema::authored(node, problems)).unwrap_or_else(Schema::of::<Json>);
        let name = ids::whole_id(file.stem(), &file.pack).into();
        Arc::new(Kind { name, folder, origin, schema: schema.into(), rust_type: None })
    }

    /// A built-in kind's schema is compiled only if a pack uses the kind.
    pub fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| self.rust_type.as_ref().map_or_else(Schema::of::<Json>, |rust| (rust.schema)()))
    }
}

fn folder_name(node: &Node) -> String {
    node.text().map_or_else(|| node.summary(), |text| ids::fold(text.trim_start_matches("./").trim_end_matches('/')))
}
