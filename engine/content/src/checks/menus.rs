//! What a menu's elements send is handled, and the styles that they name exist.

use crate::defs::MenuDef;
use crate::json::Node;
use crate::{Code, Content, Def, Diagnostic, did_you_mean};

pub(super) fn check(content: &Content, problems: &mut Vec<Diagnostic>) {
    for menu in content.menus.iter() {
        let (node, mut checker) = (&menu.definition.node, Checker { content, menu, problems });
        checker.messages(node);
        node.get("styles").into_iter().flat_map(Node::fields).for_each(|(_, style)| checker.messages(style));
        node.get("root").into_iter().for_each(|root| checker.element(root));
    }
}

struct Checker<'a> {
    content: &'a Content,
    menu: &'a Def<MenuDef>,
    problems: &'a mut Vec<Diagnostic>,
}

fn messages(element: &Node) -> impl Iterator<Item = &Node> {
    element.fields().filter(|(key, _)| key.starts_with("on_")).map(|(_, message)| message)
}

/// A text that shows none of the menu's data.
fn fixed(node: &Node) -> Option<&str> {
    node.text().filter(|text| !text.contains('{'))
}

impl Checker<'_> {
    fn element(&mut self, element: &Node) {
        self.messages(element);
        if let Some(style) = element.get("style")
            && let Some(name) = fixed(style).filter(|name| !self.menu.styles.contains_key(*name))
        {
            let problem = Diagnostic::error(Code::UnknownId, format!("the menu has no style called `{name}`"))
                .at(style.span.clone());
            self.problems
                .push(problem.with_optional_help(did_you_mean(name, self.menu.styles.keys().map(String::as_str))));
        }
        if let Some(button) = element.get("type").filter(|name| name.text() == Some("button")) {
            let shared = self.menu.definition.node.get("styles").and_then(|styles| styles.get("button"));
            if element.get("style").is_none() && shared.into_iter().chain([element]).flat_map(messages).next().is_none()
            {
                let problem = Diagnostic::warning(Code::NoHandler, "this button does nothing").at(button.span.clone());
                self.problems.push(problem.with_help("give it an `on_click`"));
            }
        }
        let children = element.get("children").into_iter().flat_map(Node::items);
        children.chain(element.get("template")).for_each(|child| self.element(child));
    }

    fn messages(&mut self, element: &Node) {
        let behaviours: Option<Vec<_>> = self.menu.behaviours.ids().map(|id| self.content.behaviours.get(id)).collect();
        // A behaviour that did not load may well have the handler.
        let Some(behaviours) = behaviours else { return };
        let handlers = || behaviours.iter().flat_map(|behaviour| &behaviour.handlers).map(String::as_str);
        for message in messages(element) {
            // One with a pack's name may be meant for the shell.
            let is_own = |name: &&str| !name.is_empty() && !name.contains(':');
            let Some(name) = fixed(message).filter(is_own).filter(|name| handlers().all(|handler| handler != *name))
            else {
                continue;
            };
            let problem = Diagnostic::error(Code::NoHandler, format!("no behaviour of the menu has `on_{name}`"))
                .at(message.span.clone())
                .with_help(format!("add `on_{name}` to one, or list one that has it under `behaviours`"));
            self.problems.push(problem.with_optional_help(did_you_mean(name, handlers())));
        }
    }
}
