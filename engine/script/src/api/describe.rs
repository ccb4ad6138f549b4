//! The API as editors, linters and readers see it, written from its declarations.

use super::{ApiFunction, ApiTable, Audience, TABLES, lua_name};

const OTHER_GLOBALS: &str = "\
-- The `self` of a handler. It has those of the named keys that its holder has: `id` for an entity, and so on.
export type Self = {
	id: number, x: number, y: number, z: number, menu: string, item: string,
	data: any, state: any, settings: any, [string]: any,
}

-- The pack's own saved table.
declare storage: { [any]: any }

-- As `pairs`, in the order of the keys, which is the same after a save.
declare function sorted_pairs<K, V>(map: { [K]: V }): () -> (K, V)

declare require: (name: string) -> any
";

impl ApiFunction {
    pub fn name(&self) -> &'static str {
        lua_name(self.identifier)
    }

    fn parameters(&self) -> String {
        let typed = self.params.iter().map(|param| format!("{}: {}", lua_name(param.identifier), (param.lua_type)()));
        typed.collect::<Vec<_>>().join(", ")
    }

    fn doc_lines(&self) -> impl Iterator<Item = &'static str> {
        self.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line))
    }
}

/// Luau type definitions of every global that the engine adds.
pub fn type_definitions() -> String {
    let declare = |table: &&ApiTable| {
        let entry = |function: &ApiFunction| {
            let doc: String = function.doc_lines().map(|line| format!("\t--- {line}\n")).collect();
            format!("{doc}\t{}: ({}) -> {},\n", function.name(), function.parameters(), (function.returns)())
        };
        format!("declare {}: {{\n{}}}\n\n", table.name, table.functions().map(entry).collect::<String>())
    };
    let tables: String = TABLES.iter().map(declare).collect();
    format!("-- Generated from the engine's declarations.\n\n{tables}{OTHER_GLOBALS}")
}

/// The generated files, each with its path from the project's root.
pub fn generated_files() -> Vec<(String, String)> {
    let pages = TABLES.iter().map(|table| (format!("book/src/reference/lua/{}.md", table.name), reference_page(table)));
    let others = [("schemas/tilewright.d.luau", type_definitions()), ("schemas/selene.yml", selene_library())];
    pages.chain(others.map(|(path, text)| (path.to_owned(), text))).collect()
}

fn reference_page(table: &ApiTable) -> String {
    let audience = match table.audience {
        Audience::Shell => "\nOnly the shell's pack has this table.\n",
        _ => "",
    };
    let entry = |function: &ApiFunction| {
        let results = Some((function.returns)()).filter(|results| results != "()");
        let results = results.map(|results| format!(": {results}")).unwrap_or_default();
        let (name, doc) = (function.name(), function.doc_lines().collect::<Vec<_>>().join("\n"));
        format!("\n## {name}\n\n```lua\n{}.{name}({}){results}\n```\n\n{doc}\n", table.name, function.parameters())
    };
    let entries: String = table.functions().map(entry).collect();
    format!(
        "<!-- Generated from the engine's declarations. -->\n# `{}`\n\n{}\n{audience}{entries}",
        table.name, table.doc
    )
}

fn selene_library() -> String {
    let entry = |name: &str, shape: &str| format!("  {name}:\n    {shape}\n");
    let function = |name: &str| entry(name, "args: [{ type: \"...\", required: false }]");
    let of_table = |table: &&ApiTable| {
        table.functions().map(|declared| function(&format!("{}.{}", table.name, declared.name()))).collect::<String>()
    };
    let (tables, others): (String, _) = (TABLES.iter().map(of_table).collect(), entry("storage", "any: true"));
    format!(
        "# Generated from the engine's declarations.\nbase: luau\nglobals:\n{tables}{others}{}",
        ["sorted_pairs", "assert"].map(function).concat()
    )
}

/// One function, for a test that calls them all.
#[derive(Debug)]
pub struct Signature {
    /// As a script writes it: `world.get`.
    pub name: String,
    /// Each parameter's name, its Luau type, and the kind of definition that it names, if any.
    pub params: Vec<(&'static str, String, Option<&'static str>)>,
}

/// Every function that a test or the console can call.
pub fn signatures() -> Vec<Signature> {
    let signature = |table: &ApiTable, function: &ApiFunction| Signature {
        name: format!("{}.{}", table.name, function.name()),
        params: function
            .params
            .iter()
            .map(|param| (lua_name(param.identifier), (param.lua_type)(), param.id_of))
            .collect(),
    };
    let tables = TABLES.iter().filter(|table| table.audience != Audience::Shell);
    tables.flat_map(|table| table.functions().map(|function| signature(table, function))).collect()
}
