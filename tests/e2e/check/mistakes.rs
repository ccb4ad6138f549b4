//! What a modder reads for each kind of mistake in JSON.

use super::*;

fn check(name: &str, files: &[(&str, &str)]) {
    snapshot(name, Scratch::new().pack("p", files), &["flat", "p"]);
}

#[test]
fn syntax() {
    check(
        "syntax",
        &[
            ("blocks/comma.json", "{\n  \"name\": \"A\"\n  \"falls\": true\n}"),
            ("blocks/curly.json", "{ “name”: “A” }"),
            ("blocks/empty.json", ""),
            ("blocks/fenced.json", "```json\n{}\n```"),
            ("blocks/list.json", "[{}]"),
            ("blocks/open.json", "{\n  \"light\": { \"emits\": 1 }\n"),
            ("blocks/slash.json", r#"{ "sprite": "art\stone.png" }"#),
            ("blocks/twice.json", r#"{ "name": "A", "name": "B" }"#),
            ("blocks/uses_broken.json", r#"{ "extends": "comma" }"#),
            ("structures/uses_broken.json", r#"{ "key": { "A": "curly", "B": "empty" } }"#),
        ],
    );
}

#[test]
fn values() {
    check(
        "values",
        &[
            (
                "blocks/a.json",
                r#"{ "nmae": "A", "walk_cost": "5", "shape": "sollid", "light": { "emits": 16, "color": "red" } }"#,
            ),
            ("blocks/b.json", r#"{ "extend": "a", "tags": "ore", "color": 5, "light": { "emits": 1.5 } }"#),
            ("entities/a.json", r#"{ "body": { "size": [1], "gravty": 0 } }"#),
            ("actions/a.json", r#"{ "keys": ["keyw", "Banana"] }"#),
            ("biomes/a.json", r#"{ "layers": [{ "depth": 2 }, { "blok": "a" }] }"#),
            (
                "menus/a.json",
                r#"{ "root": { "children": [{ "type": "buton", "width": "wide", "visible": "{shown}" }] } }"#,
            ),
            (
                "patches/game.json",
                r#"{ "kind": "game", "target": "flat", "merge": { "generator": { "type": "flta" } } }"#,
            ),
        ],
    );
}

#[test]
fn references() {
    let scratch = Scratch::new();
    scratch.pack("stranger", &[("blocks/gem.json", "{}")]).pack("p", &[
        ("blocks/base.json", r#"{ "abstract": true }"#),
        ("blocks/a.json", r#"{ "sprite": "textures/stnoe.png", "behaviours": { "nothing": {} } }"#),
        ("blocks/b.json", r#"{ "sprite": "../flat/secret.png", "renamed_from": ["a"] }"#),
        ("blocks/more/a.json", "{}"),
        ("structures/a.json", r#"{ "key": { "A": "flat:gruond", "B": "ground", "C": "stranger:gem", "D": "base", "E": "flat:crate" } }"#),
        ("biomes/a.json", r##"{ "ice": "#cold", "plants": { "a": 0.1 } }"##),
        ("biomes/b.json", r#"{ "plants": { "a": 0.1, "p:a": 0.2 } }"#),
        ("sounds/a.json", r#"{ "files": ["audio/none.ogg"] }"#),
        ("menus/a.json", r#"{ "root": { "type": "text", "text": "{@greting}!" } }"#),
        ("lang/en.json", r#"{ "greeting": "Hello" }"#),
    ]);
    scratch.write("p/textures/stone.png", png([0; 3]));
    snapshot("references", &scratch, &["flat", "p", "stranger"]);
}

#[test]
fn a_value_is_blamed_once_where_it_was_written() {
    check(
        "inherited",
        &[
            ("blocks/parent.json", r#"{ "tags": ["rock"], "light": { "emits": 99 } }"#),
            ("blocks/one.json", r#"{ "extends": "parent" }"#),
            ("blocks/two.json", r#"{ "extends": "parent", "falls": "yes" }"#),
            ("blocks/three.json", r#"{ "tags": ["rock"] }"#),
            ("blocks/egg.json", r#"{ "extends": "hen" }"#),
            ("blocks/hen.json", r#"{ "extends": "egg" }"#),
            ("blocks/chick.json", r#"{ "extends": "egg" }"#),
            ("patches/rock.json", r##"{ "kind": "block", "target": "#rock", "merge": { "walk_cost": -1 } }"##),
        ],
    );
}

#[test]
fn patches() {
    let patches = r##"[
  { "kind": "blok", "target": "flat:ground", "merge": {} },
  { "kind": "block", "target": "flat:grund", "merge": {} },
  { "kind": "block", "target": "flat:ground" },
  { "kind": "block", "target": "flat:ground", "merge": { "extends": "x" } },
  { "kind": "block", "target": "#rok", "merge": {} },
  { "kind": "block", "target": "flat:ground", "ops": [{ "op": "remove", "path": "/colour" }] },
  { "kind": "block", "target": "flat:ground", "ops": [{ "op": "add", "path": "/name" }] },
  { "kind": "image", "target": "flat:none.png", "merge": {} }
]"##;
    check("patches", &[("patches/all.json", patches), ("blocks/a.json", r#"{ "tags": ["rock"] }"#)]);
}

#[test]
fn rules_beyond_schemas() {
    let settings = r#"return {
	settings = { speed = 2, prey = { type = "string", id_of = "entity", required = true } },
	on_reset = function() end,
}"#;
    let menu = r#"{ "behaviours": { "hunt": { "prey": "flat:crate" } }, "root": { "children": [
  { "type": "button", "on_click": "reset" },
  { "type": "button", "on_click": "rest" },
  { "type": "button" }
] } }"#;
    check(
        "rules",
        &[
            ("behaviours/hunt.lua", settings),
            ("entities/a.json", r#"{ "behaviours": { "hunt": { "sped": 3, "prey": "flat:crat" } } }"#),
            ("entities/b.json", r#"{ "behaviours": { "hunt": { "speed": "fast" } } }"#),
            ("menus/a.json", menu),
            ("structures/a.json", r#"{ "key": { "A": "air" }, "rows": ["AAA", "AA", "AAA"] }"#),
            ("structures/b.json", r#"{ "rows": ["B"] }"#),
            ("biomes/mild.json", "{}"),
            ("biomes/hot.json", r#"{ "temperature": 3 }"#),
            ("sprites/a.json", "{}"),
        ],
    );
}
