//! `pack.json`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use semver::{Version, VersionReq};

use crate::files::Location;
use crate::json::Node;
use crate::schema::Schema;
use crate::{Code, Diagnostic, Image, Span, ids, limits};

const FORMAT: u64 = 1;

/// What a pack is, and what it needs.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct ManifestFile {
    /// What its ids start with: lower-case letters, digits and `_`, starting with a letter.
    #[schemars(pattern(r"^[a-z][a-z0-9_]*$"), example = &"my_pack")]
    id: String,
    /// Its version, as three numbers, such as `1.0.0`.
    version: String,
    /// What players see it called.
    name: Option<String>,
    /// What it adds, in a sentence or two.
    description: Option<String>,
    /// The version of the pack format, which is 1.
    format: Option<u32>,
    /// The packs that it needs, each with a range of versions such as `^1.2`.
    depends: Option<BTreeMap<String, String>>,
    /// The packs that it uses if they are loaded, each with a range of versions.
    optional: Option<BTreeMap<String, String>>,
    /// The packs that it cannot be loaded with, each with a range of versions.
    conflicts: Option<BTreeMap<String, String>>,
    /// Its settings, by name, which players choose for each world and scripts read with `content.option`.
    options: Option<BTreeMap<String, crate::defs::OptionDef>>,
}

/// What a pack says of itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub id: Arc<str>,
    pub version: Version,
    pub name: String,
    pub description: String,
    pub depends: BTreeMap<Arc<str>, VersionReq>,
    pub optional: BTreeMap<Arc<str>, VersionReq>,
    pub conflicts: BTreeMap<Arc<str>, VersionReq>,
    /// Whether it has a `game.json`.
    pub is_game: bool,
    /// Its folder or zip; `None` for a bundled pack.
    pub path: Option<PathBuf>,
    /// What is wrong with its `pack.json`. What could not be read has a stand-in.
    pub problems: Vec<Diagnostic>,
    pub(crate) location: Location,
}

impl Manifest {
    /// Whether its version, or the release that it leads up to, is in a range.
    pub fn is_within(&self, range: &VersionReq) -> bool {
        let Version { major, minor, patch, .. } = self.version;
        range.matches(&self.version) || range.matches(&Version::new(major, minor, patch))
    }

    /// Its `icon.png`, if it has one that decodes.
    pub fn icon(&self) -> Option<Image> {
        let bytes = self.location.top_file(&self.id, "icon.png")?.bytes(limits::ASSET_BYTES).ok()?;
        Image::decode(&bytes).ok()
    }
}

/// A pack that could be loaded.
#[derive(Clone)]
pub(crate) struct Found {
    pub manifest: Manifest,
    /// `None` when `pack.json` does not parse.
    pub node: Option<Node>,
}

impl Found {
    pub fn read(location: Location) -> Found {
        let folder = location.path().and_then(|path| path.canonicalize().ok()).unwrap_or((*location.prefix()).into());
        let guess = ids::to_name(&folder.file_stem().unwrap_or_default().to_string_lossy()).into();
        let found = Found::read_as(location, guess);
        // Spans name their pack, whose id is known only once the file has been read.
        let written = found.node.as_ref().and_then(|node| node.get("id")?.text());
        match written.map(|id| if ids::is_name(id) { id.to_owned() } else { ids::to_name(id) }) {
            Some(id) if id != **found.id() => Found::read_as(found.manifest.location, id.into()),
            _ => found,
        }
    }

    fn read_as(location: Location, id: Arc<str>) -> Found {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<ManifestFile>);
        let mut problems = Vec::new();
        let (file, is_game) = location.manifest(&id);
        let mut node = file.map_err(|errors| problems = errors).ok().and_then(|file| file.json(&mut problems));
        if let Some(node) = &mut node {
            node.take("$schema");
            match node.get("format").filter(|format| format.to_json().as_u64().is_some_and(|format| format != FORMAT)) {
                Some(format) => problems.push(
                    Diagnostic::error(Code::BadValue, format!("this release reads only packs of format {FORMAT}"))
                        .at(format.span.clone())
                        .with_help("update Tilewright, or find a version of the pack that is made for this release"),
                ),
                None => SCHEMA.validate(node.view(), &mut problems),
            }
        }
        let field = |key| node.as_ref().and_then(|node| node.get(key));
        let text = |key| field(key).and_then(Node::text).map(str::to_owned);
        let manifest = Manifest {
            version: field("version").and_then(|node| version(node, &mut problems)).unwrap_or(Version::new(0, 0, 0)),
            name: text("name").unwrap_or_else(|| ids::title(&id)),
            description: text("description").unwrap_or_default(),
            depends: ranges(field("depends"), &mut problems),
            optional: ranges(field("optional"), &mut problems),
            conflicts: ranges(field("conflicts"), &mut problems),
            path: location.path().map(PathBuf::from),
            id,
            is_game,
            problems,
            location,
        };
        Found { manifest, node }
    }

    pub fn id(&self) -> &Arc<str> {
        &self.manifest.id
    }

    /// Whether its version is in a range. One that could not be read is given the benefit of the doubt.
    pub fn satisfies(&self, range: &VersionReq) -> bool {
        let written = self.node.as_ref().and_then(|node| Version::parse(node.get("version")?.text()?).ok());
        written.is_none() || self.manifest.is_within(range)
    }

    /// Points a problem at a key of its `pack.json`.
    pub fn blame(&self, pointer: &str, problem: Diagnostic) -> Diagnostic {
        match self.span(pointer) {
            Some(span) => problem.at(span),
            None => Diagnostic { pack: Some(self.id().clone()), ..problem },
        }
    }

    pub fn span(&self, pointer: &str) -> Option<Span> {
        let node = self.node.as_ref()?.nearest(pointer);
        Some(Span { file: node.span.file.clone(), range: node.key_span().range.start..node.span.range.end })
    }
}

fn version(node: &Node, problems: &mut Vec<Diagnostic>) -> Option<Version> {
    let text = node.text()?;
    let bad = |_| {
        let problem = Diagnostic::error(Code::BadVersion, format!("`{text}` is not a version")).at(node.span.clone());
        problems.push(problem.with_help("write three numbers, such as `1.0.0`"));
    };
    Version::parse(text).map_err(bad).ok()
}

fn ranges(node: Option<&Node>, problems: &mut Vec<Diagnostic>) -> BTreeMap<Arc<str>, VersionReq> {
    let range = |(id, node): (&str, &Node)| {
        let text = node.text().unwrap_or("*");
        let range = VersionReq::parse(text).unwrap_or_else(|_| {
            let problem = Diagnostic::error(Code::BadVersion, format!("`{text}` is not a range of versions"));
            problems.push(problem.at(node.span.clone()).with_help("write one such as `^1.2`, `>=1.0, <3` or `*`"));
            VersionReq::STAR
        });
        (id.into(), range)
    };
    node.into_iter().flat_map(Node::fields).map(range).collect()
}
