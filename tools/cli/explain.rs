//! `tilewright explain`.

use std::sync::Arc;

use serde_json::json;
use tilewright_content::{Content, Definition, Field, Span, did_you_mean, printable};

use crate::check::code_for;
use crate::outcome::{Failure, Outcome, log_problems, say};
use crate::packs::PackArguments;

/// Print a final definition, and who set each field.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright explain block sandbox:stone my_mod
  tilewright explain core:recipe my_mod:torch my_mod --format json")]
pub struct Arguments {
    /// A kind of definition, such as `block` or `core:recipe`.
    kind: String,
    /// The definition's id.
    id: String,
    #[command(flatten)]
    packs: PackArguments,
    /// How to write it.
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table of fields.
    Human,
    /// One object, with the definition and the source of each field.
    Json,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let (mut problems, mut missing) = (Vec::new(), String::new());
    for mut group in arguments.packs.loader()?.groups(tilewright_mods::SHELL) {
        let loaded = group.load(&mut code_for(&group));
        match find(&loaded.partial, &arguments.kind, &arguments.id) {
            Ok((kind, definition)) => {
                log_problems(&loaded.problems);
                match arguments.format {
                    Format::Human => print_table(kind, definition),
                    Format::Json => print_json(kind, definition),
                }
                return Failure::of(&loaded.problems);
            }
            Err(reason) => missing = reason,
        }
        problems.extend(loaded.problems);
    }
    log_problems(&problems);
    Failure::of(&problems)?;
    Err(Failure::Usage(printable(&missing)))
}

fn find<'a>(content: &'a Content, kind: &str, id: &str) -> Result<(&'a str, &'a Arc<Definition>), String> {
    let kind = choose("kind", kind, content.definitions.keys().map(|kind| &**kind).collect())?;
    let abstracts =
        content.abstracts.iter().filter(|((other, _), _)| &**other == kind).map(|(_, definition)| definition);
    let all: Vec<_> = content.definitions[kind].values().chain(abstracts).collect();
    let game = format!("{id}:game");
    let id = if kind == "game" && content.pack(id).is_some() { &game } else { id };
    let id = choose(kind, id, all.iter().map(|definition| &*definition.id).collect())?;
    Ok((
        kind,
        all.into_iter().find(|definition| &*definition.id == id).unwrap_or_else(|| unreachable!("it was just chosen")),
    ))
}

/// The name that was given whole, or the only one that it is the end of.
fn choose<'a>(what: &str, given: &str, names: Vec<&'a str>) -> Result<&'a str, String> {
    let ending = names.iter().copied().filter(|name| name.split_once(':').is_some_and(|(_, bare)| bare == given));
    match (names.iter().find(|name| **name == given), &ending.collect::<Vec<_>>()[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, [first, second, ..]) => Err(format!("`{given}` could be `{first}` or `{second}`: give the whole id")),
        (None, []) => {
            let help = did_you_mean(given, names).map(|help| format!("; {help}")).unwrap_or_default();
            Err(format!("no {what} is called `{given}`{help}"))
        }
    }
}

fn print_table(kind: &str, definition: &Definition) {
    const WIDEST_ALIGNED: usize = 48;
    let source = |span: &Span| format!("{} ({span})", span.file.pack);
    let mut rows = Vec::new();
    for field in definition.fields() {
        let set_by = field.set_at.as_ref().map_or("default".into(), source);
        rows.push([field.path[1..].to_owned(), field.value.to_string(), set_by]);
        rows.extend(field.overrode.iter().map(|(value, span)| ["  overrode".into(), value.clone(), source(span)]));
    }
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let [paths, values] = [0, 1].map(|column| {
        rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0)
    });
    say(printable(&format!("{kind} {}, defined by {}", definition.id, source(&definition.origin))) + "\n");
    rows.iter().for_each(|[path, value, source]| say(format_args!("{path:paths$}  {value:values$}  {source}")));
}

fn print_json(kind: &str, definition: &Definition) {
    let place = |span: &Span| {
        let (line, column) = span.line_and_column();
        json!({ "pack": &*span.file.pack, "file": span.file.name, "line": line, "column": column })
    };
    let field = |field: Field| {
        let overrode = field.overrode.iter().map(|(value, span)| json!({ "summary": value, "set_at": place(span) }));
        json!({ "path": field.path, "value": field.value, "set_at": field.set_at.as_ref().map(place), "overrode": overrode.collect::<Vec<_>>() })
    };
    let fields: Vec<_> = definition.fields().into_iter().map(field).collect();
    let origin = place(&definition.origin);
    say(
        json!({ "kind": kind, "id": &*definition.id, "defined_at": origin, "definition": definition.json(), "fields": fields }),
    );
}
