//! `tilewright editor`.

use std::path::{Path, PathBuf};

use serde_json::json;
use tilewright_content::{Json, Loader, NoCode};

use crate::outcome::{Failure, Outcome, log};
use crate::packs::{SearchArguments, library};

/// Write the schemas and Lua types with which VS Code completes a pack's files. Run it again after adding a kind or
/// a dependency.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewright editor my_mod")]
pub struct Arguments {
    /// The pack's folder.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    search: SearchArguments,
}

/// All that is in it is generated.
const GENERATED: &str = ".tilewright";

pub fn main(arguments: &Arguments) -> Outcome {
    if !arguments.folder.join("pack.json").is_file() {
        return Err(Failure::cannot("read", &arguments.folder.join("pack.json"), "there is no such file"));
    }
    set_up(&arguments.folder, arguments.search.folders()?)
}

pub fn set_up(pack: &Path, folders: &[PathBuf]) -> Outcome {
    let write = |path: &str, text: String| {
        let path = pack.join(path);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text));
        written.map_err(|error| Failure::cannot("write", &path, error))
    };
    let mut loader = Loader::new(library(folders), [pack.to_string_lossy()]);
    loader.load(&mut NoCode);
    let mut schemas = Vec::new();
    for (name, files, schema) in loader.editor_schemas() {
        let path = format!("{GENERATED}/{}.schema.json", name.replace(':', "."));
        write(&path, format!("{schema:#}\n"))?;
        schemas.push(json!({ "fileMatch": [files], "url": format!("./{path}") }));
    }
    let types = format!("{GENERATED}/tilewright.d.luau");
    write(&types, tilewright_runtime::type_definitions())?;

    let ours = [("json.schemas", schemas.into()), ("luau-lsp.types.definitionFiles", json!({ "@tilewright": types }))];
    let defaults = json!({
        "files.associations": { "*.json": "jsonc", "*.lua": "luau" },
        "luau-lsp.platform.type": "standard",
        "luau-lsp.sourcemap.enabled": false,
    });
    let existing = std::fs::read(pack.join(".vscode/settings.json")).ok();
    match existing.map_or(Ok(defaults), |bytes| serde_json::from_slice(&bytes)) {
        Ok(Json::Object(mut settings)) => {
            for (key, value) in ours {
                let merged = merged(settings.get(key).cloned().unwrap_or_default(), value);
                settings.insert(key.to_owned(), merged);
            }
            write(".vscode/settings.json", format!("{:#}\n", Json::Object(settings)))?;
        }
        // Writing it back would lose its comments.
        _ => log(format_args!(
            "add these to .vscode/settings.json, which was left as it is:\n{:#}",
            Json::from_iter(ours)
        )),
    }
    if pack.join(".vscode/extensions.json").exists() {
        return Ok(());
    }
    write(".vscode/extensions.json", format!("{:#}\n", json!({ "recommendations": ["JohnnyMorganz.luau-lsp"] })))
}

/// Our entries of a setting, after those that the user has added to it.
fn merged(old: Json, ours: Json) -> Json {
    let is_theirs = |entry: &Json| !entry.to_string().contains(GENERATED);
    match (old, ours) {
        (Json::Array(old), Json::Array(ours)) => old.into_iter().filter(is_theirs).chain(ours).collect(),
        (Json::Array(old), Json::Object(ours)) => old.into_iter().filter(is_theirs).chain(ours.into_values()).collect(),
        (Json::Object(old), Json::Object(ours)) => old.into_iter().chain(ours).collect(),
        (_, ours) => ours,
    }
}
