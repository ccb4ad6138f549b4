//! The files of Aseprite and Tiled, as sources and images like any other.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Catalogue;
use super::source::{Source, Written};
use crate::defs::SpriteDef;
use crate::files::File;
use crate::formats::aseprite::Sprite;
use crate::formats::tiled::Map;
use crate::formats::{self, Converted};
use crate::json::Node;
use crate::{Code, Def, Definition, Diagnostic, Image, ids, limits, whole_path};

/// What a file is, when it is not one of our own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Foreign {
    Aseprite,
    AsepriteExport,
    Map,
    /// A tileset, a template, or a map outside `structures/`.
    Unused,
}

impl Foreign {
    pub fn of(file: &File) -> Option<Foreign> {
        let written = |is_so: fn(&Node) -> bool| file.meaning(Source::read).look(is_so) == Some(true);
        match (file.key.rsplit('.').next()?, file.key.split('/').next()?) {
            ("aseprite" | "ase", _) => Some(Foreign::Aseprite),
            ("tmx" | "tmj", "structures") => Some(Foreign::Map),
            ("tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj", _) => Some(Foreign::Unused),
            ("json", "sprites") if written(|node| node.get("meta").and(node.get("frames")).is_some()) => {
                Some(Foreign::AsepriteExport)
            }
            ("json", "structures") => {
                match &*file.meaning(Source::read).look(|node| Some(node.get("type")?.text()?.to_owned()))?? {
                    "map" => Some(Foreign::Map),
                    "tileset" | "template" => Some(Foreign::Unused),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// What each file was converted to, by whole path, until it or a file that it used changes.
#[derive(Default)]
pub(super) struct Conversions(FxHashMap<String, Conversion>);

#[derive(Default)]
struct Conversion {
    /// The files that it asked for, each with its hash if it was there.
    used: Vec<(String, Option<u64>)>,
    sources: Vec<(Arc<str>, Arc<Source>)>,
    images: Vec<(Arc<str>, Arc<Image>)>,
    /// What an Aseprite file's path stands for where a sprite is wanted.
    sprite: Option<Arc<Def<SpriteDef>>>,
    problem: Option<Diagnostic>,
}

impl Conversions {
    /// Each file comes with all those of its pack, sorted by key.
    pub fn add(
        &mut self,
        files: &[(Foreign, &File, &[&File])],
        catalogue: &mut Catalogue,
        problems: &mut Vec<Diagnostic>,
    ) {
        let mut before = std::mem::take(&mut self.0);
        let mut pixels: usize = catalogue.assets.images.values().map(|image| image.pixels.len()).sum();
        for &(what, file, pack) in files.iter().filter(|(what, ..)| *what != Foreign::Unused) {
            let path = whole_path(&file.key, &file.pack);
            let is_current =
                |old: &Conversion| old.used.iter().all(|(key, hash)| find(pack, key).map(File::hash) == *hash);
            let conversion =
                before.remove(&path).filter(is_current).unwrap_or_else(|| Conversion::new(what, file, pack));
            pixels += conversion.images.iter().map(|(_, image)| image.pixels.len()).sum::<usize>();
            if pixels as u64 > limits::TOTAL_PIXELS || catalogue.definition_count() > limits::DEFINITIONS {
                let message = "with this file, the packs hold too many pixels or definitions";
                catalogue.doubtful.extend(catalogue.packs.iter().map(|pack| pack.id.clone()));
                return problems.push(Diagnostic::error(Code::OverLimit, message).at(file.span()));
            }
            conversion.sources.iter().for_each(|(kind, source)| catalogue.add_source(kind, source.clone(), problems));
            let assets = &mut catalogue.assets;
            assets.paths.extend(conversion.images.iter().map(|(path, _)| path.clone()));
            assets.paths.extend((what == Foreign::Aseprite).then(|| path.as_str().into()));
            assets.images.extend(conversion.images.iter().cloned());
            assets.sprites.extend(conversion.sprite.clone());
            catalogue.doubtful.extend(conversion.problem.as_ref().map(|_| file.pack.clone()));
            problems.extend(conversion.problem.clone());
            self.0.insert(path, conversion);
        }
    }
}

fn find<'a>(pack: &[&'a File], key: &str) -> Option<&'a File> {
    pack.binary_search_by(|file| file.key.as_str().cmp(key)).ok().map(|index| pack[index])
}

impl Conversion {
    fn new(what: Foreign, file: &File, pack: &[&File]) -> Conversion {
        let mut conversion = Conversion { used: vec![(file.key.clone(), Some(file.hash()))], ..Conversion::default() };
        let mut read = |path: &str| {
            let key = ids::fold(path);
            let found = find(pack, &key);
            conversion.used.push((key, found.map(File::hash)));
            let found =
                found.ok_or_else(|| format!("`{path}` is not in the pack: put it there, and save this file again"))?;
            found.bytes(limits::ASSET_BYTES).map_err(|problem| format!("`{path}`: {}", problem.message))
        };
        match convert(what, file, &mut read) {
            Ok(converted) => conversion.keep(converted, what, file),
            Err(message) => conversion.problem = Some(Diagnostic::error(Code::BadAsset, message).at(file.span())),
        }
        conversion
    }

    fn keep(&mut self, Converted { definitions, images }: Converted, what: Foreign, file: &File) {
        let origin = file.span();
        let whole = |(path, image): (String, Image)| (whole_path(&path, &file.pack).into(), Arc::new(image));
        self.images = images.into_iter().map(whole).collect();
        for (kind, name, json) in definitions {
            if what == Foreign::Aseprite {
                let definition = Definition::new(&whole_path(&file.key, &file.pack), &json);
                let definition = Arc::new(Definition { origin: origin.clone(), ..definition });
                self.sprite = SpriteDef::deserialize(&json).ok().map(|fields| Arc::new(Def { definition, fields }));
            }
            if what != Foreign::Aseprite || file.key.starts_with("sprites/") {
                let (id, node) = (ids::whole_id(&name, &file.pack), Node::from_json(&json, &origin));
                self.sources.push((
                    kind.into(),
                    Arc::new(Source::new(id.into(), origin.clone(), Written::Tree(node.into()), Vec::new())),
                ));
            }
        }
    }
}

fn convert(what: Foreign, file: &File, files: &mut dyn formats::Files) -> formats::Result<Converted> {
    let name = if ids::is_name(file.stem()) { file.stem().to_owned() } else { ids::to_name(file.stem()) };
    let path = whole_path(&file.key, &file.pack);
    match what {
        Foreign::Aseprite => Sprite::decode(&files.read(&file.path)?)?.convert(&name, &path),
        Foreign::AsepriteExport => {
            let json = file.meaning(Source::read).look(Node::to_json).unwrap_or_default();
            Sprite::from_export(&json, &file.path, files)?.convert(&name, &path)
        }
        Foreign::Map | Foreign::Unused => Map::read(&file.path, files)?.convert(&name, &path, files),
    }
}
