//! `tilewright-typecheck DEFINITIONS FILE…` reports the type errors in Lua files, in Luau's strict mode.

use std::error::Error;
use std::fs::read_to_string;

use luau_analyze::Checker;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let definitions = arguments.next().ok_or("usage: tilewright-typecheck DEFINITIONS FILE…")?;
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(definitions)?)?;

    let (mut files, mut errors) = (0, 0);
    for path in arguments {
        for error in checker.check(&read_to_string(&path)?)?.errors() {
            println!("{path}:{}:{}: {}", error.line + 1, error.col + 1, error.message);
            errors += 1;
        }
        files += 1;
    }
    println!("type-checked {files} files: {errors} errors");
    if files > 0 && errors == 0 { Ok(()) } else { std::process::exit(1) }
}
