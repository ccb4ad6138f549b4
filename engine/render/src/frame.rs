//! The pixels that are drawn into.

use tilewright_ui::Rect;

use crate::pixel::Pixel;

/// The longest side that is drawn.
const MAX_SIDE: u32 = 1 << 15;

/// Red, green, blue and alpha bytes, top row first, with no padding.
pub struct Frame<'a> {
    pub pixels: &'a mut [u8],
    pub width: u32,
    pub height: u32,
}

impl Frame<'_> {
    /// Makes every pixel one opaque colour.
    pub fn clear(&mut self, [red, green, blue]: [u8; 3]) {
        self.pixels.as_chunks_mut().0.fill([red, green, blue, 255]);
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let colors: Vec<u8> = self.pixels.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colors)?;
        writer.finish()?;
        Ok(file)
    }

    /// Its whole area, unless that is empty, too large, or more than `pixels` holds.
    pub(crate) fn rect(&self) -> Option<Rect> {
        let fits = [self.width, self.height].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && self.pixels.len() / 4 >= self.width as usize * self.height as usize;
        fits.then(|| Rect::new(0, 0, self.width as i32, self.height as i32))
    }

    pub(crate) fn as_pixels(&mut self) -> &mut [Pixel] {
        self.pixels.as_chunks_mut().0
    }
}
