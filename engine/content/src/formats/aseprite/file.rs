//! The chunks of an `.aseprite` file. Pixels stay packed until they are drawn.

use std::collections::BTreeMap;

use super::{Direction, Result, Tag};

const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;
const HEADER_BYTES: usize = 128;

pub struct Document<'a> {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index into the palette.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    /// Whether it and the groups around it are visible.
    pub is_shown: bool,
    pub is_background: bool,
    pub mode: u16,
    /// Its own, times that of the groups around it.
    pub opacity: u8,
    pub tileset: u32,
}

pub struct Frame<'a> {
    pub duration: u32,
    pub palette: [[u8; 4]; 256],
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: [i32; 2],
    pub opacity: u8,
    /// By how many layers it moves up.
    pub lift: i32,
    /// In pixels, or in tiles.
    pub size: [usize; 2],
    pub form: Form,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Form {
    Raw,
    Packed,
    /// The masks of a tile's number, and of its flips in x, in y and along the diagonal.
    Tiles([u32; 4]),
}

pub struct Tileset<'a> {
    pub count: usize,
    pub size: [usize; 2],
    pub data: &'a [u8],
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| "the file is cut short".into())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Result<i32> {
        self.array().map(i16::from_le_bytes).map(i32::from)
    }

    fn long(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<[usize; 2]> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    fn text(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A part that starts with its own length.
    fn part(&mut self) -> Result<Reader<'a>> {
        let length = (self.long()? as usize).checked_sub(4).ok_or("the file is damaged")?;
        self.take(length).map(Reader)
    }
}

pub fn parse(bytes: &[u8]) -> Result<Document<'_>> {
    if bytes.get(4..6) != Some(&FILE_MAGIC.to_le_bytes()) {
        return Err("this is not an Aseprite file".into());
    }
    let mut file = Reader(bytes);
    let mut header = Reader(&file.take(HEADER_BYTES)?[6..]);
    let (frames, size) = (header.word()?, header.size()?.map(|side| side as u32));
    super::check_size(size, frames.into())?;
    let (depth, flags) = (header.word()?, header.long()?);
    if !matches!(depth, 8 | 16 | 32) {
        return Err(format!("it has {depth} bits to a pixel, where Aseprite has 8, 16 or 32"));
    }
    header.take(10)?;
    let (layers, tilesets, tags) = Default::default();
    let (pixel_bytes, transparent_index) = (usize::from(depth / 8), header.byte()?);
    let document = Document { size, pixel_bytes, transparent_index, layers, frames: Vec::new(), tilesets, tags };
    let mut parser = Parser { document, flags, groups: Vec::new(), palette: [[0; 4]; 256], has_new_palette: false };
    (0..frames).try_for_each(|_| parser.frame(file.part()?))?;
    Ok(parser.document)
}

struct Parser<'a> {
    document: Document<'a>,
    flags: u32,
    /// The latest layer at each depth.
    groups: Vec<Layer>,
    palette: [[u8; 4]; 256],
    has_new_palette: bool,
}

impl<'a> Parser<'a> {
    fn frame(&mut self, mut frame: Reader<'a>) -> Result<()> {
        if frame.word()? != FRAME_MAGIC {
            return Err("the file is damaged".into());
        }
        let (old_count, duration, _, count) = (frame.word()?, frame.word()?, frame.word()?, frame.long()?);
        let mut cels = BTreeMap::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.part()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, 255)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, 63)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        self.document.frames.push(Frame { duration: duration.into(), palette: self.palette, cels });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Reader, brightest: u32) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // 0 stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(|level| (u32::from(level) * 255 / brightest) as u8);
                self.palette[index % 256] = [red, green, blue, 255];
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Result<()> {
        let (_, first, last, _) = (chunk.long()?, chunk.long()?, chunk.long()?, chunk.take(8)?);
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            self.palette[index as usize] = chunk.array()?;
            if has_name {
                chunk.text()?;
            }
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn layer(&mut self, mut chunk: Reader) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;
        let (flags, kind, depth, _) = (chunk.word()?, chunk.word()?, chunk.word()?, chunk.size()?);
        let (mode, opacity, _, _) = (chunk.word()?, chunk.byte()?, chunk.take(3)?, chunk.text()?);
        let has_opacity = self.flags & if kind == GROUP { 2 } else { 1 } != 0;
        self.groups.truncate(depth.into());
        let (is_group_shown, group_opacity) = self.groups.last().map_or((true, 255), |it| (it.is_shown, it.opacity));
        let layer = Layer {
            is_shown: is_group_shown && flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background: flags & BACKGROUND != 0,
            mode,
            opacity: crate::formats::blend::times(group_opacity, if has_opacity { opacity } else { 255 }),
            tileset: if kind == TILEMAP { chunk.long()? } else { 0 },
        };
        self.groups.push(layer);
        self.document.layers.push(layer);
        Ok(())
    }

    fn cel(&self, mut chunk: Reader<'a>) -> Result<Option<(usize, Cel<'a>)>> {
        let (layer, position) = (usize::from(chunk.word()?), [chunk.short()?, chunk.short()?]);
        let (opacity, kind, lift, _) = (chunk.byte()?, chunk.word()?, chunk.short()?, chunk.take(5)?);
        if kind == 1 {
            let linked = self.document.frames.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer));
            return Ok(linked.map(|&cel| (layer, Cel { lift, ..cel })));
        }
        let size = chunk.size()?;
        let form = match kind {
            0 => Form::Raw,
            2 => Form::Packed,
            3 if chunk.word()? == 32 => {
                let masks = [chunk.long()?, chunk.long()?, chunk.long()?, chunk.long()?];
                chunk.take(10)?;
                Form::Tiles(masks)
            }
            _ => return Err("it has a kind of cel that is not known: export it as a sprite sheet".into()),
        };
        Ok(Some((layer, Cel { position, opacity, lift, size, form, data: chunk.0 })))
    }

    fn tags(&mut self, mut chunk: Reader) -> Result<()> {
        use Direction::{Forward, Pingpong, PingpongReverse, Reverse};
        let (count, _) = (chunk.word()?, chunk.take(8)?);
        for _ in 0..count {
            let (from, to) = (chunk.word()?.into(), chunk.word()?.into());
            let direction = [Forward, Reverse, Pingpong, PingpongReverse][usize::from(chunk.byte()? % 4)];
            let (repeat, _, name) = (chunk.word()?.into(), chunk.take(10)?, chunk.text()?);
            self.document.tags.push(Tag { name, from, to, direction, repeat });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        let (id, flags, count, size) = (chunk.long()?, chunk.long()?, chunk.long()? as usize, chunk.size()?);
        let (is_linked, is_inside) = (flags & 1 != 0, flags & 2 != 0);
        let _ = (chunk.take(16)?, chunk.text()?, chunk.take(if is_linked { 8 } else { 0 })?);
        if is_inside {
            chunk.long()?;
            self.document.tilesets.insert(id, Tileset { count, size, data: chunk.0 });
        }
        Ok(())
    }
}
