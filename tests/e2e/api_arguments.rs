//! Calls every Lua function, as declared, with one bad argument at a time.

use tilewright_script::{Signature, signatures};

use crate::support::{Scratch, files_under, repository};

/// An argument that the parameter takes.
fn good((name, lua_type, id_of): &(&str, String, Option<&str>)) -> String {
    match (id_of, lua_type.trim_start_matches('(')) {
        _ if lua_type.ends_with('?') => "nil".into(),
        (Some("behaviour"), _) => "'api:counter'".into(),
        (Some(kind), _) => format!("content.list('{kind}')[1]"),
        (None, lua_type) if lua_type.starts_with("number") => "1".into(),
        (None, lua_type) if lua_type.starts_with("string") => {
            format!("'{}'", if *name == "kind" { "block" } else { "api:x" })
        }
        (None, "boolean") => "true".into(),
        (None, lua_type) if lua_type.contains("->") => "print".into(),
        (None, _) => "{}".into(),
    }
}

/// Arguments that it must refuse, each with what the error must then say.
fn bad(function: &str, (name, lua_type, id_of): &(&str, String, Option<&str>)) -> Vec<(&'static str, String)> {
    let named = format!("`{name}`");
    let mut cases = vec![("coroutine.create(print)", named.clone())];
    if lua_type.trim_start_matches('(').starts_with("number") {
        cases.extend(["0 / 0", "math.huge", "-math.huge", "'1'"].map(|argument| (argument, named.clone())));
    }
    if !lua_type.ends_with('?') && lua_type != "any" {
        cases.push(("nil", named));
    }
    if id_of.is_some() {
        cases.push(("'api:no_such_thing'", "api:no_such_thing".into()));
    }
    if ["id", "holder"].contains(name) && lua_type.starts_with("number") && function != "entity.exists" {
        cases.push(("dead", "there is no entity".into()));
    }
    cases
}

#[test]
fn every_function_refuses_every_bad_argument_by_name() {
    let scratch = Scratch::empty();
    let mut console = scratch.console(&[repository("tests/packs/api").to_str().unwrap()]);
    console.eval("entity.spawn('api:crate', 1, 20) dead = entity.spawn('api:crate', 1, 20) entity.remove(dead)");
    let before = console.eval("return test.hash()");
    let (mut tried, mut wrong) = (0, Vec::new());
    // Only generators have `terrain`.
    for Signature { name, params } in signatures().into_iter().filter(|function| !function.name.starts_with("terrain."))
    {
        for (index, param) in params.iter().enumerate() {
            for (argument, wanted) in bad(&name, param) {
                let mut arguments: Vec<_> = params.iter().map(good).collect();
                arguments[index] = argument.into();
                let call = format!("{name}({})", arguments.join(", "));
                let answer = console.ask(&call);
                if !answer["error"].as_str().is_some_and(|error| error.contains(&name) && error.contains(&wanted)) {
                    wrong.push(format!("{call} gave {answer}"));
                }
                tried += 1;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(tried > 400, "only {tried} calls were made");
    assert_eq!(console.eval("return test.hash()"), before, "a refused call changed the state");
}

#[test]
fn extreme_numbers_end_no_game() {
    let scratch = Scratch::empty();
    let mut console = scratch.console(&[repository("tests/packs/api").to_str().unwrap()]);
    console.eval("entity.spawn('api:crate', 1, 20)");
    for Signature { name, params } in signatures().into_iter().filter(|function| function.name != "test.step") {
        let numbers = (0..params.len()).filter(|&index| params[index].1.starts_with("number"));
        for (index, number) in
            numbers.flat_map(|index| ["1e308", "-1e308", "2^31", "-2^30", "0", "-1"].map(|n| (index, n)))
        {
            let mut arguments: Vec<_> = params.iter().map(good).collect();
            arguments[index] = number.into();
            console.ask(&format!("{name}({})", arguments.join(", ")));
        }
    }
    assert_eq!(console.eval("test.step(2) return world.tick()"), 2);
}

#[test]
fn every_function_is_called_by_a_lua_test() {
    let files = files_under(&repository("tests/packs")).into_iter();
    let scripts = files.filter(|path| path.extension().is_some_and(|ending| ending == "lua"));
    let lua: String = scripts.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let untested: Vec<_> = signatures()
        .into_iter()
        .map(|function| function.name)
        .filter(|name| !lua.contains(&format!("{name}(")))
        .collect();
    assert_eq!(untested, Vec::<String>::new());
}
