//! Decoded images.

/// Straight (not premultiplied) RGBA pixels, top row first.
#[derive(Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}
