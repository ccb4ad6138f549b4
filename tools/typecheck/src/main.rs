//! `tilewright-typecheck DEFINITIONS FILE…` reports the type errors in Lua files, in Luau's strict mode.

mod analyser;

use std::error::Error;
use std::fs::read_to_string;

use analyser::Analyser;

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path: &str| read_to_string(path).map_err(|error| format!("{path}: {error}"));
    let mut arguments = std::env::args().skip(1);
    let definitions = arguments.next().ok_or("usage: tilewright-typecheck DEFINITIONS FILE…")?;
    let mut analyser = Analyser::new(&read(&definitions)?)?;

    let (mut files, mut errors) = (0, 0);
    for path in arguments {
        for (line, message) in analyser.errors(&read(&path)?)? {
            println!("{path}:{line}: {message}");
            errors += 1;
        }
        files += 1;
    }
    println!("type-checked {files} files: {errors} errors");
    if files > 0 && errors == 0 { Ok(()) } else { std::process::exit(1) }
}
