//! Luau's analyser, told the two things that it cannot learn from one file: the `self` that the engine passes to a
//! handler, and that a required module has types. Both are edits of the text that keep every line in its place.

use std::collections::BTreeSet;

use luau_analyze::{Checker, Diagnostic, Error};

pub struct Analyser(Checker);

impl Analyser {
    pub fn new(definitions: &str) -> Result<Self, Error> {
        let mut checker = Checker::new()?;
        checker.add_definitions(definitions)?;
        Ok(Self(checker))
    }

    /// Each error once, with its line counted from 1.
    pub fn errors(&mut self, source: &str) -> Result<BTreeSet<(u32, String)>, Error> {
        let lines = source.trim_start_matches('\u{feff}').lines();
        let mut lines: Vec<_> = lines.map(|line| with_typed_self(line).unwrap_or_else(|| line.to_owned())).collect();
        // Only the analyser can tell `module.Type` from `module.value`, so a first pass finds them.
        for error in self.0.check(&lines.join("\n"))?.errors() {
            if let Some(name) = imported_type(error, source) {
                let (line, start) = (&mut lines[error.line as usize], error.col as usize);
                let rest = line.split_off(start);
                line.push_str(&rest.replacen(name, &format!("{:1$}", "any", name.len()), 1));
            }
        }
        let result = self.0.check(&lines.join("\n"))?;
        Ok(result.errors().iter().map(|error| (error.line + 1, error.message.clone())).collect())
    }
}

/// Spells out the `self` of `function Behaviour:on_tick()`, which the analyser would take for `unknown`.
fn with_typed_self(line: &str) -> Option<String> {
    let (name, parameters) = line.trim_start().strip_prefix("function ")?.split_once('(')?;
    let (table, method) = name.split_once(':')?;
    let comma = if parameters.trim_start().starts_with(')') { "" } else { ", " };
    Some(format!("function {table}.{method}(self: Self{comma}{parameters}"))
}

/// The `module.Type` that an error calls unknown, if the file requires that module.
fn imported_type<'a>(error: &'a Diagnostic, source: &str) -> Option<&'a str> {
    let name = error.message.strip_prefix("Unknown type '")?.strip_suffix('\'')?;
    let (module, _) = name.split_once('.')?;
    source.contains(&format!("local {module} = require(")).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faulty_lines(source: &str) -> Vec<u32> {
        let mut analyser = Analyser::new(include_str!("../../../schemas/tilewright.d.luau")).unwrap();
        analyser.errors(source).unwrap().into_iter().map(|(line, _)| line).collect()
    }

    /// A behaviour whose line 4 is `statement`.
    fn handler(statement: &str) -> String {
        let head = "local drops = require(\"drops\")\nlocal Hops = {}\nfunction Hops:on_tick(stack: drops.Stack)";
        format!("{head}\n{statement}\nend\nfunction Hops:on_spawn() end\nreturn Hops\n")
    }

    #[test]
    fn a_handler_may_use_its_self_and_a_required_module() {
        for statement in [
            "entity.set_velocity(self.id, self.settings.speed * 2, -self.state.hops)",
            "world.set(self.x + 1, self.y, stack.item, self.z)",
            "self:rest(drops.LIMIT)",
            "local a: drops.Stack, b: { drops.Stack } = stack, { stack }",
        ] {
            assert_eq!(faulty_lines(&handler(statement)), [], "{statement}");
        }
    }

    #[test]
    fn a_mistake_is_reported_once_at_its_line() {
        for statement in [
            "entity.set_velocty(self.id, 1, 1)",
            "entity.set_velocity(self.id, \"fast\", 1)",
            "entity.remove(self.menu)",
            "entity.remove((entity.nearest(self.x, self.y, 3)))",
            "print(inventory.get(self.id, \"bag\", 1).count)",
            "local other: dorps.Stack = stack",
            "local other: Stack = stack",
        ] {
            assert_eq!(faulty_lines(&handler(statement)), [4], "{statement}");
        }
    }
}
