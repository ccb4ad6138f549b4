//! The result of a load: every final definition, as JSON and, for the built-in kinds, typed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::defs::{
    ActionDef, Behaviours, BiomeDef, BlockDef, DepositDef, EntityDef, GameDef, ItemDef, MenuDef, OptionDef, SpriteDef,
    StructureDef,
};
use crate::{BehaviourDecl, Choices, Definition, Image, Pack, Translations};

/// Everything that a set of packs defines. Ids are whole, defaults are filled in, and every reference resolves.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// In load order.
    pub packs: Vec<Arc<Pack>>,
    /// The default game, an empty world, when no pack is one.
    pub game: GameDef,
    /// The pack that holds `game.json`.
    pub game_pack: Option<Arc<str>>,
    /// The options of each pack that has any: those of its `pack.json`, and for the game, of `game.json`.
    pub options: BTreeMap<Arc<str>, IndexMap<String, OptionDef>>,
    /// The value of every option: its default, until [`Content::choose`].
    pub choices: Choices,
    pub blocks: Table<BlockDef>,
    pub entities: Table<EntityDef>,
    /// Every block is here too.
    pub items: Table<ItemDef>,
    pub biomes: Table<BiomeDef>,
    pub structures: Table<StructureDef>,
    pub deposits: Table<DepositDef>,
    pub menus: Table<MenuDef>,
    pub actions: Table<ActionDef>,
    /// Every image is here too, by its whole path, as a sprite of one frame.
    pub sprites: Table<SpriteDef>,
    /// By whole path: `ruby:textures/ore.png`. An image that did not change is the same `Arc` after a reload.
    pub images: FxHashMap<Arc<str>, Arc<Image>>,
    pub sounds: Table<crate::defs::SoundDef>,
    /// By whole path, and kept across a reload as images are.
    pub audio: FxHashMap<Arc<str>, Arc<crate::Audio>>,
    pub behaviours: BTreeMap<Arc<str>, BehaviourDecl>,
    pub translations: Translations,
    /// The ids and paths of what is there but has errors. Nothing that can be played has any definition here.
    pub broken: BTreeSet<Arc<str>>,
    /// Those that only serve as parents, by kind and id.
    pub abstracts: BTreeMap<(Arc<str>, Arc<str>), Arc<Definition>>,
    /// Every definition that is not abstract, by kind and then by id.
    pub definitions: BTreeMap<Arc<str>, BTreeMap<Arc<str>, Arc<Definition>>>,
}

impl Content {
    pub fn definition(&self, kind: &str, id: &str) -> Option<&Arc<Definition>> {
        self.definitions.get(kind)?.get(id)
    }

    pub fn pack(&self, id: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| &*pack.id == id)
    }

    /// What its menus need, with more images as sprites of the given ids.
    pub fn with_images(&self, more: BTreeMap<String, Arc<Image>>) -> Content {
        let (mut sprites, mut images) = (self.sprites.defs.clone(), self.images.clone());
        for (id, image) in more {
            let definition = Arc::new(Definition::new(&id, &serde_json::json!({ "image": id })));
            let fields = SpriteDef { image: crate::defs::ImageRef(definition.id.clone()), ..SpriteDef::default() };
            images.insert(definition.id.clone(), image);
            sprites.push(Arc::new(Def { definition, fields }));
        }
        let (menus, translations) = (self.menus.iter().cloned().collect(), self.translations.clone());
        Content { sprites: sprites.into_iter().collect(), images, menus, translations, ..Content::default() }
    }

    /// Whether any of these behaviours has a handler for a message.
    pub fn handles(&self, behaviours: &Behaviours, message: &str) -> bool {
        behaviours.ids().filter_map(|id| self.behaviours.get(id)).any(|decl| decl.handlers.contains(message))
    }
}

/// A definition of a built-in kind. It dereferences to its typed fields.
#[derive(Debug)]
pub struct Def<T> {
    pub definition: Arc<Definition>,
    pub fields: T,
}

impl<T> Def<T> {
    pub fn id(&self) -> &Arc<str> {
        &self.definition.id
    }
}

impl<T> Deref for Def<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.fields
    }
}

/// The definitions of one built-in kind, sorted by id.
#[derive(Debug)]
pub struct Table<T> {
    defs: Vec<Arc<Def<T>>>,
    by_id: FxHashMap<Arc<str>, usize>,
}

impl<T> Table<T> {
    pub fn get(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.by_id.get(id).map(|&index| &self.defs[index])
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Arc<Def<T>>> {
        self.defs.iter()
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Table { defs: self.defs.clone(), by_id: self.by_id.clone() }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { defs: Vec::new(), by_id: FxHashMap::default() }
    }
}

impl<T> FromIterator<Arc<Def<T>>> for Table<T> {
    fn from_iter<I: IntoIterator<Item = Arc<Def<T>>>>(defs: I) -> Self {
        let mut defs: Vec<_> = defs.into_iter().collect();
        defs.sort_by(|a, b| a.id().cmp(b.id()));
        let by_id = defs.iter().enumerate().map(|(index, def)| (def.id().clone(), index)).collect();
        Table { defs, by_id }
    }
}
