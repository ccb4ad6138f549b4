//! Decoded images.

use std::io::Cursor;

use crate::{Code, Diagnostic, limits};

/// Straight (not premultiplied) RGBA pixels, top row first.
#[derive(Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The width and height that a PNG file declares.
    pub(crate) fn measure(bytes: &[u8]) -> Result<(u32, u32), Box<Diagnostic>> {
        const OTHER_FORMATS: [(&[u8], &str); 5] =
            [(b"\xff\xd8\xff", "JPEG"), (b"GIF8", "GIF"), (b"BM", "BMP"), (b"RIFF", "WebP"), (b"8BPS", "Photoshop")];
        if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            let problem = Diagnostic::error(Code::BadAsset, format!("this is a {format} image with the name of a PNG"));
            return Err(problem
                .with_help("export it as PNG from an image editor; renaming does not convert it")
                .into());
        }
        if bytes.is_empty() {
            return Err(Diagnostic::error(Code::EmptyFile, "the file is empty")
                .with_help("export the image again")
                .into());
        }
        let (width, height) = png::Decoder::new(Cursor::new(bytes)).read_header_info().map_err(damaged)?.size();
        if width.max(height) > limits::IMAGE_SIDE {
            let message = format!("the image is {width} by {height}, and no side may be over {}", limits::IMAGE_SIDE);
            return Err(Diagnostic::error(Code::OverLimit, message).into());
        }
        Ok((width, height))
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }

    /// Reads a PNG of any colour type and depth.
    pub fn decode(bytes: &[u8]) -> Result<Image, Box<Diagnostic>> {
        Image::measure(bytes)?;
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels =
            samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(|pixel| match *pixel {
                [grey] => [grey, grey, grey, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                [red, green, blue] => [red, green, blue, 255],
                _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
            });
        Ok(Image { width: frame.width, height: frame.height, pixels: pixels.collect() })
    }
}

fn damaged(error: png::DecodingError) -> Diagnostic {
    let reason = match error {
        png::DecodingError::IoError(_) => "it is cut short".to_owned(),
        other => other.to_string(),
    };
    Diagnostic::error(Code::BadAsset, "this is not a PNG image that can be decoded")
        .with_note(reason)
        .with_help("export it again from an image editor")
}
