//! Measuring, wrapping and rasterising text.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use tilewright_content::defs::{Color, Font};

use crate::{DisplayList, Draw, Paint, Rect};

/// The notice that must go with any copy of the built-in fonts.
pub const FONT_NOTICE: &str = include_str!("../FONT-LICENSE");

const LARGEST_SIZE: f32 = 400.0;
const CACHE_BYTES: usize = 16 << 20;
const ELLIPSIS: char = '…';

/// A face at a size in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    font: Font,
    size: u16,
}

impl Face {
    pub fn new(font: Font, pixels: f32) -> Face {
        Face { font, size: pixels.round().clamp(1.0, LARGEST_SIZE) as u16 }
    }

    pub fn line_height(self) -> i32 {
        (i32::from(self.size) * 5 + 2) / 4
    }

    fn baseline(self) -> i32 {
        (self.line_height() + i32::from(self.size) * 3 / 4) / 2
    }

    /// The outlines that hold a character. The regular face covers the most scripts, so it stands in for the others.
    fn outlines(self, character: char) -> &'static fontdue::Font {
        fn parse(bytes: &[u8]) -> fontdue::Font {
            let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
            fontdue::Font::from_bytes(bytes, settings).expect("the built-in fonts are valid")
        }
        static REGULAR: LazyLock<fontdue::Font> = LazyLock::new(|| parse(dejavu::sans::regular()));
        static BOLD: LazyLock<fontdue::Font> = LazyLock::new(|| parse(dejavu::sans::bold()));
        static MONO: LazyLock<fontdue::Font> = LazyLock::new(|| parse(dejavu::sans_mono::regular()));
        match self.font {
            Font::Bold if BOLD.has_glyph(character) => &BOLD,
            Font::Mono if MONO.has_glyph(character) => &MONO,
            _ => &REGULAR,
        }
    }
}

struct Glyph {
    /// From the pen on the baseline.
    rect: Rect,
    advance: f32,
    coverage: Arc<[u8]>,
}

/// Sets text, keeping the glyphs that it has rasterised.
#[derive(Default)]
pub struct Typesetter {
    glyphs: FxHashMap<(Face, char), Glyph>,
    bytes: usize,
}

impl Typesetter {
    fn glyph(&mut self, face: Face, character: char) -> &Glyph {
        if self.bytes > CACHE_BYTES {
            *self = Typesetter::default();
        }
        self.glyphs.entry((face, character)).or_insert_with(|| {
            let shown = if character.is_control() { ' ' } else { character };
            let (metrics, coverage) = face.outlines(shown).rasterize(shown, face.size.into());
            let (width, height) = (metrics.width as i32, metrics.height as i32);
            self.bytes += coverage.len() + size_of::<Glyph>();
            Glyph {
                rect: Rect::new(metrics.xmin, -metrics.ymin - height, width, height),
                advance: metrics.advance_width,
                coverage: coverage.into(),
            }
        })
    }

    /// The width of one line.
    pub fn width(&mut self, face: Face, line: &str) -> i32 {
        line.chars().map(|character| self.glyph(face, character).advance).sum::<f32>().ceil() as i32
    }

    /// How many bytes of a line fit in a width.
    pub fn fitting(&mut self, face: Face, line: &str, width: i32) -> usize {
        let mut pen = 0.0;
        let overflowing = line.char_indices().find(|&(_, character)| {
            pen += self.glyph(face, character).advance;
            pen > width as f32
        });
        overflowing.map_or(line.len(), |(at, _)| at)
    }

    /// Breaks text at newlines and, given a width, at spaces, or inside a word that is too long by itself.
    pub fn lines(&mut self, face: Face, text: &str, width: Option<i32>) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut start = 0;
        for paragraph in text.split('\n') {
            let end = start + paragraph.len();
            loop {
                let rest = &text[start..end];
                let fits = width.map_or(rest.len(), |width| self.fitting(face, rest, width));
                let fits = fits.max(rest.chars().next().map_or(0, char::len_utf8));
                if fits == rest.len() {
                    break;
                }
                let space = if rest[fits..].starts_with(' ') { Some(fits) } else { rest[..fits].rfind(' ') };
                let space = space.filter(|&at| at > 0);
                lines.push(start..start + space.unwrap_or(fits));
                start += space.map_or(fits, |at| at + 1);
            }
            lines.push(start..end);
            start = end + 1;
        }
        lines
    }

    /// The width and height of text, wrapped if a width is given.
    pub fn measure(&mut self, face: Face, text: &str, width: Option<i32>) -> [i32; 2] {
        let lines = self.lines(face, text, width);
        let height = lines.len() as i32 * face.line_height();
        [lines.into_iter().map(|line| self.width(face, &text[line])).max().unwrap_or(0), height]
    }

    /// A line, cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&mut self, face: Face, line: &str, width: i32) -> String {
        if self.fitting(face, line, width) == line.len() {
            return line.to_owned();
        }
        let room = width - self.glyph(face, ELLIPSIS).advance.ceil() as i32;
        format!("{}{ELLIPSIS}", &line[..self.fitting(face, line, room)])
    }

    /// Draws one line with its top left at `at`.
    pub fn draw(&mut self, list: &mut DisplayList, face: Face, line: &str, at: [i32; 2], color: Color, clip: Rect) {
        let mut pen = 0.0f32;
        for character in line.chars() {
            let glyph = self.glyph(face, character);
            let rect = glyph.rect.moved([at[0] + pen.round() as i32, at[1] + face.baseline()]);
            if !rect.intersect(clip).is_empty() {
                list.push(Draw { rect, clip, color, paint: Paint::Glyph(glyph.coverage.clone()) });
            }
            pen += glyph.advance;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, columns: usize) -> Vec<&str> {
        let (mut typesetter, face) = (Typesetter::default(), Face::new(Font::Mono, 16.0));
        let width = typesetter.width(face, &"x".repeat(columns));
        typesetter.lines(face, text, Some(width)).into_iter().map(|line| &text[line]).collect()
    }

    #[test]
    fn text_breaks_at_spaces_newlines_and_inside_long_words() {
        assert_eq!(wrapped("one two three", 7), ["one two", "three"]);
        assert_eq!(wrapped("a\n\nb", 7), ["a", "", "b"]);
        assert_eq!(wrapped("éléphants", 4), ["élép", "hant", "s"]);
        assert_eq!(wrapped("ab", 0), ["a", "b"]);
    }

    #[test]
    fn text_fits_in_its_own_width() {
        let (mut typesetter, face) = (Typesetter::default(), Face::new(Font::Regular, 17.0));
        let line = "Мир, κόσμος and world";
        let width = typesetter.width(face, line);
        assert_eq!(typesetter.shortened(face, line, width), line);
        assert!(typesetter.shortened(face, line, width - 1).ends_with(ELLIPSIS));
    }
}
