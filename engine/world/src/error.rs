//! Why a call on the world was refused. A refused call changes nothing.

use crate::{CellPos, EntityId, PaletteFull, StoreError};

pub(crate) type Result<T, E = WorldError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorldError {
    #[error("({}, {}) is outside the world", .0.x, .0.y)]
    Outside(CellPos),
    #[error("coordinates stop at 2^30 (1073741824) either way")]
    BeyondLimit,
    #[error("z is {z}, but it must be from 0 to {}", layers - 1)]
    NoSuchLayer { z: usize, layers: usize },
    #[error("{0} must be a finite number")]
    NotFinite(&'static str),
    #[error("{0} must not be negative")]
    Negative(&'static str),
    #[error("{what} is too large: {size}, where the limit is {limit}")]
    TooLarge { what: &'static str, size: u64, limit: u64 },
    #[error("a world holds at most {0} entities")]
    TooManyEntities(u64),
    #[error("there is no entity {}: it was removed or never spawned", .0.0)]
    NoSuchEntity(EntityId),
    #[error("no type of entity is called `{0}`")]
    UnknownEntityType(String),
    #[error("no block is called `{0}`")]
    UnknownBlock(String),
    #[error("entity {} cannot follow a path: it has no body, or its body is an obstacle", .0.0)]
    CannotWalk(EntityId),
    #[error("there is no liquid at ({}, {}): set the block first", .0.x, .0.y)]
    NoLiquid(CellPos),
    #[error("ground can be raised and lowered only in a world seen from above")]
    NotTopView,
    #[error("`{0}` is not ground, so it cannot raise a stack")]
    NotGround(String),
    #[error(transparent)]
    PaletteFull(#[from] PaletteFull),
    #[error("the saved world could not be read: {0}")]
    Store(#[from] StoreError),
}

pub(crate) fn at_most(what: &'static str, size: u64, limit: u64) -> Result<()> {
    if size <= limit { Ok(()) } else { Err(WorldError::TooLarge { what, size, limit }) }
}

#[inline]
pub(crate) fn not_negative(what: &'static str, number: f64) -> Result<()> {
    finite(what, [number])?;
    if number < 0.0 { Err(WorldError::Negative(what)) } else { Ok(()) }
}

#[inline]
pub(crate) fn finite<const N: usize>(what: &'static str, numbers: [f64; N]) -> Result<()> {
    if numbers.iter().all(|number| number.is_finite()) { Ok(()) } else { Err(WorldError::NotFinite(what)) }
}
