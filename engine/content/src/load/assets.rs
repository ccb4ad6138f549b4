//! Images and audio, and the patches that replace them and behaviours.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Catalogue;
use super::clash::Writes;
use super::patch::{Change, Target};
use crate::defs::{ImageRef, SpriteDef};
use crate::files::File;
use crate::{Audio, Code, Def, Definition, Diagnostic, Image, limits, whole_path};

type Outcome<T> = Result<T, Box<Diagnostic>>;

/// All by whole path.
#[derive(Default)]
pub(crate) struct Assets {
    pub images: FxHashMap<Arc<str>, Arc<Image>>,
    pub audio: FxHashMap<Arc<str>, Arc<Audio>>,
    /// Each image as a sprite of one frame.
    pub sprites: Vec<Arc<Def<SpriteDef>>>,
    /// Those that do not decode, too.
    pub paths: BTreeSet<Arc<str>>,
}

struct ImageFile {
    sprite: Arc<Def<SpriteDef>>,
    size: Outcome<(u32, u32)>,
    decoded: OnceLock<Outcome<Arc<Image>>>,
}

impl ImageFile {
    fn measure(file: &File) -> ImageFile {
        let path = whole_path(&file.key, &file.pack);
        let definition = Definition::new(&path, &serde_json::json!({ "image": path }));
        let definition = Arc::new(Definition { origin: file.span(), ..definition });
        let fields = SpriteDef { image: ImageRef(definition.id.clone()), ..SpriteDef::default() };
        ImageFile {
            sprite: Arc::new(Def { definition, fields }),
            size: decode(file, Image::measure),
            decoded: OnceLock::new(),
        }
    }
}

fn decode<T>(file: &File, decode: impl FnOnce(&[u8]) -> Outcome<T>) -> Outcome<T> {
    let bytes = file.bytes(limits::ASSET_BYTES)?;
    decode(&bytes).map_err(|problem| problem.at(file.span()).into())
}

impl Assets {
    pub(super) fn read(files: &[&File], problems: &mut Vec<Diagnostic>) -> Assets {
        let paths = files.iter().map(|file| whole_path(&file.key, &file.pack).into()).collect();
        let mut assets = Assets { paths, ..Assets::default() };
        let (images, audio): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| file.key.ends_with(".png"));
        assets.read_images(&images, problems);
        assets.read_audio(&audio, problems);
        assets
    }

    /// All are measured before any is decoded, so that too many pixels are refused at once.
    fn read_images(&mut self, files: &[&File], problems: &mut Vec<Diagnostic>) {
        let images: Vec<_> = files.par_iter().with_min_len(16).map(|file| file.meaning(ImageFile::measure)).collect();
        let sizes = images.iter().filter_map(|image| image.size.as_ref().ok());
        if sizes.map(|&(width, height)| u64::from(width) * u64::from(height)).sum::<u64>() > limits::TOTAL_PIXELS {
            let message = format!("the images hold more than {} pixels in all", limits::TOTAL_PIXELS);
            return problems.push(Diagnostic::error(Code::OverLimit, message));
        }
        let decoded = images.par_iter().zip(files).with_min_len(16).map(|(image, file)| {
            image
                .decoded
                .get_or_init(|| image.size.clone().and_then(|_| decode(file, Image::decode)).map(Arc::new))
                .clone()
        });
        for (image, decoded) in images.iter().zip(decoded.collect::<Vec<_>>()) {
            match decoded {
                Ok(decoded) => {
                    self.images.insert(image.sprite.id().clone(), decoded);
                    self.sprites.push(image.sprite.clone());
                }
                Err(problem) => problems.push(*problem),
            }
        }
    }

    fn read_audio(&mut self, files: &[&File], problems: &mut Vec<Diagnostic>) {
        let frames = AtomicUsize::new(0);
        let read = |file: &File| {
            let bad =
                |reason| Diagnostic::error(Code::BadAsset, reason).with_help("export it again as WAV or Ogg Vorbis");
            decode(file, |bytes| Audio::decode(bytes).map(Arc::new).map_err(|reason| bad(reason).into()))
        };
        let decoded = files.par_iter().with_min_len(4).filter_map(|file| {
            let audio = (frames.load(Ordering::Relaxed) <= limits::TOTAL_AUDIO_FRAMES).then(|| file.meaning(read))?;
            frames.fetch_add(Result::as_ref(&audio).map_or(0, |audio| audio.frames.len()), Ordering::Relaxed);
            Some((file, audio))
        });
        let decoded: Vec<_> = decoded.collect();
        if frames.into_inner() > limits::TOTAL_AUDIO_FRAMES {
            let message = format!("the audio holds more than {} samples in all", limits::TOTAL_AUDIO_FRAMES);
            return problems.push(Diagnostic::error(Code::OverLimit, message));
        }
        for (file, audio) in decoded {
            match &*audio {
                Ok(audio) => drop(self.audio.insert(whole_path(&file.key, &file.pack).into(), audio.clone())),
                Err(problem) => problems.push(Diagnostic::clone(problem)),
            }
        }
    }
}

/// Applies the patches with `replace`, from the one at `first` on.
pub(super) fn replace(catalogue: &mut Catalogue, first: usize, problems: &mut Vec<Diagnostic>) {
    let mut writes: BTreeMap<String, Writes> = BTreeMap::new();
    for (index, patch) in catalogue.patches.clone().iter().enumerate() {
        let (Target::Id(target), Change::Replace(with, span)) = (&patch.target, &patch.change) else { continue };
        let writes = writes.entry(format!("the {} `{target}`", patch.kind.0)).or_default();
        writes.note("/".into(), with.as_str().into(), span, catalogue);
        match patch.kind.0.as_str() {
            _ if index < first => {}
            "image" => substitute(&mut catalogue.assets.images, target, with),
            "audio" => substitute(&mut catalogue.assets.audio, target, with),
            _ => substitute_behaviour(catalogue, target, with),
        }
    }
    writes.iter().for_each(|(subject, writes)| writes.report(subject, catalogue, problems));
}

fn substitute<T>(assets: &mut FxHashMap<Arc<str>, Arc<T>>, target: &str, with: &str) {
    if let (Some(new), Some(old)) = (assets.get(with).cloned(), assets.get_mut(target)) {
        *old = new;
    }
}

fn substitute_behaviour(catalogue: &mut Catalogue, target: &str, with: &str) {
    let holder = |id: &str| catalogue.packs.iter().position(|pack| pack.behaviours.contains_key(id));
    if let (Some(old), Some(new)) = (holder(target), holder(with)) {
        let file = catalogue.packs[new].behaviours[with].clone();
        Arc::make_mut(&mut catalogue.packs[old]).behaviours.remove(target);
        Arc::make_mut(&mut catalogue.packs[new]).behaviours.insert(target.into(), file);
    }
}
