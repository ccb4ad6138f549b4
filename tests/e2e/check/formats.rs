//! `--format`, and that a pack's text stays text in each.

use super::*;

const HOSTILE: &str = r#"{ "a\n::error::b\u001b[31m\u009b%0A [link](x) {0}": 1 }"#;

#[test]
fn each_format_says_the_same() {
    let scratch = Scratch::new();
    scratch.pack("p", &[("blocks/mes blocs, 100%/a.json", "{\n  \"name\": \"É\", \"fals\": true, \"name\": \"B\"\n}")]);
    for format in ["json", "github"] {
        snapshot(&format!("format_{format}"), &scratch, &["flat", "p", "--format", format]);
    }
    let sarif: Json =
        serde_json::from_str(&scratch.run(&["check", "flat", "p", "--format", "sarif"]).exits(1).stdout).unwrap();
    let (run, place) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]);
    assert_eq!([&sarif["version"], &run["results"][0]["ruleId"]], ["2.1.0", "unknown-key"]);
    assert_eq!(run["tool"]["driver"]["rules"].as_array().unwrap().len(), 2);
    assert_eq!(place["artifactLocation"]["uri"], "p/blocks/mes%20blocs%2C%20100%25/a.json");
    assert_eq!(
        place["region"],
        serde_json::json!({ "startLine": 2, "startColumn": 16, "endLine": 2, "endColumn": 22 })
    );
    scratch.run(&["check", "flat", "--format", "sarif"]).exits(0).says(r#""results": []"#);
}

#[test]
fn a_name_injects_nothing() {
    let scratch = Scratch::new();
    let raw = "return function() return wrold -- \u{1b}[2J\r::error::c\nend";
    let printer = r#"print("\n::error::d\27[2J") error("\n::error::e\27[2J")"#;
    scratch.pack("p", &[("blocks/a.json", HOSTILE), ("library/a.lua", raw), ("scripts/data.lua", printer)]);
    #[cfg(unix)]
    scratch.write("p/blocks/x\n::error::f\u{1b}.json", "{");
    for format in ["human", "json", "github", "sarif"] {
        let ran = scratch.run(&["check", "flat", "p", "--format", format]).exits(1);
        for line in ran.stdout.split('\n').chain(ran.stderr.split('\n')) {
            assert!(!line.contains(|letter: char| letter.is_control() && letter != '\t'), "{format}: {line:?}");
            assert!(
                !line.trim_start().starts_with("::") || format == "github" && line.starts_with("::error file=p/"),
                "{format}: {line:?}"
            );
        }
    }
    assert!(problems(&scratch, &["flat", "p"])[0]["message"].as_str().unwrap().contains("a\n::error::b\u{1b}[31m"));
}
