//! A byte for each cell of a chunk.

use std::ops::Deref;

use crate::CHUNK_AREA;

/// It takes no memory until a byte is not 0. Fresh memory is much of what a new chunk costs.
#[derive(Clone, Debug, Default)]
pub struct Plane(Option<Box<[u8; CHUNK_AREA]>>);

impl Plane {
    pub const ZERO: Plane = Plane(None);

    /// Whether no byte has ever been set.
    pub(crate) fn is_unused(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: u8) {
        if self.0.is_some() || value != 0 {
            self.bytes_mut()[index] = value;
        }
    }

    #[inline]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8; CHUNK_AREA] {
        self.0.get_or_insert_with(|| Box::new([0; _]))
    }
}

impl Deref for Plane {
    type Target = [u8; CHUNK_AREA];

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0.as_deref().unwrap_or(&[0; _])
    }
}

impl From<[u8; CHUNK_AREA]> for Plane {
    fn from(bytes: [u8; CHUNK_AREA]) -> Plane {
        Plane((bytes != [0; _]).then(|| Box::new(bytes)))
    }
}

impl PartialEq for Plane {
    fn eq(&self, other: &Plane) -> bool {
        (self.is_unused() && other.is_unused()) || **self == **other
    }
}

impl Eq for Plane {}
