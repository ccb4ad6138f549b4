//! The types of entity that a running world has met.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::defs::{BodyDef, EntityDef};
use tilewright_content::{Content, Def};

/// A type's number. It lasts through reloads, but is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindId(pub u32);

/// A type of entity.
#[derive(Clone, Debug)]
pub struct EntityKind {
    pub name: Arc<str>,
    /// `None` while its pack is missing. Its entities are then inert.
    pub def: Option<Arc<Def<EntityDef>>>,
    /// Half the width and height of its box; zero without a body.
    pub half: [f64; 2],
    /// Whether it has a behaviour with any handler, or an inventory: its coming and going are then events.
    pub scripted: bool,
    pub(crate) body: Option<BodyDef>,
    pub(crate) keeps_active: f64,
    pub(crate) sight: f64,
    pub(crate) handles_arrived: bool,
    pub(crate) handles_failed: bool,
    pub(crate) handles_land: bool,
    pub(crate) handles_collide: bool,
    pub(crate) handles_splash: bool,
    pub(crate) handles_contact: bool,
}

impl EntityKind {
    fn new(name: Arc<str>, content: &Content) -> EntityKind {
        let def = content.entities.get(&name);
        let handles = |message| def.is_some_and(|def| content.handles(&def.behaviours, message));
        let body = def.and_then(|def| def.body.clone());
        let has_handlers = |id| content.behaviours.get(id).is_some_and(|decl| !decl.handlers.is_empty());
        EntityKind {
            def: def.cloned(),
            half: body.as_ref().map_or([0.0; 2], |body| body.size.map(|size| size.clamp(0.01, 32.0) / 2.0)),
            scripted: def.is_some_and(|def| !def.inventories.is_empty() || def.behaviours.ids().any(has_handlers)),
            keeps_active: def.map_or(0.0, |def| def.keeps_active),
            sight: def.map_or(0.0, |def| def.sight),
            handles_arrived: handles("arrived"),
            handles_failed: handles("failed"),
            handles_land: handles("land"),
            handles_collide: handles("collide"),
            handles_splash: handles("splash"),
            handles_contact: handles("contact") && body.is_some(),
            body,
            name,
        }
    }

    #[inline]
    pub(crate) fn is_obstacle(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.obstacle)
    }

    /// The radius of the circle that it keeps clear of others, if it is one of a crowd.
    #[inline]
    pub(crate) fn crowd_radius(&self) -> Option<f64> {
        self.body.as_ref().filter(|body| body.crowd && !body.obstacle).map(|_| self.half[0].min(self.half[1]))
    }
}

pub(crate) struct Kinds {
    kinds: Vec<EntityKind>,
    /// An old name leads to the type that it was renamed to.
    ids: FxHashMap<Arc<str>, KindId>,
    /// The greatest half width and half height of any box.
    pub largest_half: [f64; 2],
    pub any_handles_contact: bool,
    pub any_sees: bool,
    pub any_in_crowd: bool,
}

impl Kinds {
    /// Keeps the numbers of `earlier`.
    pub fn new(content: &Content, earlier: Option<&Kinds>) -> Kinds {
        let earlier = earlier.iter().flat_map(|earlier| &earlier.kinds).map(|kind| &kind.name);
        let (mut kinds, mut ids) = (Vec::new(), FxHashMap::default());
        for name in earlier.chain(content.entities.iter().map(|def| def.id())) {
            ids.entry(name.clone()).or_insert_with(|| {
                kinds.push(EntityKind::new(name.clone(), content));
                KindId(kinds.len() as u32 - 1)
            });
        }
        for def in content.entities.iter() {
            for old in def.definition.renamed_from.iter().filter(|old| content.entities.get(old).is_none()) {
                ids.insert(old.as_str().into(), ids[def.id()]);
            }
        }
        Kinds {
            largest_half: [0, 1].map(|axis| kinds.iter().map(|kind| kind.half[axis]).fold(0.0, f64::max)),
            any_handles_contact: kinds.iter().any(|kind| kind.handles_contact),
            any_sees: kinds.iter().any(|kind| kind.sight > 0.0),
            any_in_crowd: kinds.iter().any(|kind| kind.crowd_radius().is_some()),
            kinds,
            ids,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = KindId> {
        (0..self.kinds.len() as u32).map(KindId)
    }

    pub fn defined(&self, name: &str) -> Option<KindId> {
        self.ids.get(name).copied().filter(|&id| self[id].def.is_some())
    }

    /// The type of that name, which is added as an inert one if no pack defines it.
    pub fn intern(&mut self, name: Arc<str>) -> KindId {
        *self.ids.entry(name.clone()).or_insert_with(|| {
            self.kinds.push(EntityKind::new(name, &Content::default()));
            KindId(self.kinds.len() as u32 - 1)
        })
    }

    /// What a number stands for after renames.
    pub fn current(&self, id: KindId) -> KindId {
        self.ids[&self[id].name]
    }
}

impl Index<KindId> for Kinds {
    type Output = EntityKind;

    #[inline]
    fn index(&self, id: KindId) -> &EntityKind {
        &self.kinds[id.0 as usize]
    }
}
