//! RFC 6902 on a tree that keeps its spans, with paths that may start at an element's id.

use super::node::index;
use super::{Data, Node, escape, unescape};
use crate::schema::whole_name;
use crate::{Code, Diagnostic, Span, did_you_mean, limits};

type Outcome<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub path: Path,
    pub verb: Verb,
}

#[derive(Clone, Debug)]
pub(crate) enum Verb {
    Add(Node),
    Remove,
    Replace(Node),
    Move(Path),
    Copy(Path),
    Test(Node),
}

/// A JSON pointer. `#reset/text` starts at the object whose `id` is `reset`, and `#reset+` is the place after it.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub element: Option<String>,
    pub after: bool,
    pub keys: Vec<String>,
    pub span: Span,
}

impl Operation {
    pub fn read(node: &Node) -> Outcome<Operation> {
        let bad = |message: String, node: &Node| Diagnostic::error(Code::BadPatch, message).at(node.span.clone());
        let field = |key| node.get(key).ok_or_else(|| Box::new(bad(format!("this operation needs `{key}`"), node)));
        let op = field("op")?;
        let verb = match op.text().unwrap_or_default() {
            "add" => Verb::Add(field("value")?.clone()),
            "remove" => Verb::Remove,
            "replace" => Verb::Replace(field("value")?.clone()),
            "move" => Verb::Move(Path::read(field("from")?)?),
            "copy" => Verb::Copy(Path::read(field("from")?)?),
            "test" => Verb::Test(field("value")?.clone()),
            _ => return Err(bad(format!("{} is not an operation", op.summary()), op).into()),
        };
        Ok(Operation { path: Path::read(field("path")?)?, verb })
    }

    /// After an error, `root` is to be thrown away. `room` is how many more values copies may add.
    pub fn apply(self, root: &mut Node, room: &mut usize) -> Outcome<()> {
        let path = &self.path;
        match self.verb {
            Verb::Add(value) => path.add(root, value),
            Verb::Remove => path.remove(root).map(drop),
            Verb::Replace(value) => {
                let keys = path.locate(root)?;
                path.check_depth(&keys, &value)?;
                path.follow(root, &keys)?.replace(Node { key: Some(path.span.clone()), ..value });
                Ok(())
            }
            Verb::Move(from) => {
                let (source, target) = (from.locate(root)?, path.locate(root)?);
                if source == target {
                    return from.follow(root, &source).map(drop);
                }
                if target.starts_with(&source) {
                    return Err(path.error("a value cannot move into itself").into());
                }
                let value = from.remove(root)?;
                path.add(root, value)
            }
            Verb::Copy(from) => {
                let value = from.follow(root, &from.locate(root)?)?;
                let too_large =
                    || Diagnostic { code: Code::OverLimit, ..from.error("copies make the definition too large") };
                *room = room.checked_sub(value.weight()).ok_or_else(too_large)?;
                let value = value.clone();
                path.add(root, value)
            }
            Verb::Test(expected) => {
                let actual = path.follow(root, &path.locate(root)?)?;
                if is_written_as(actual, &expected) {
                    return Ok(());
                }
                Err(path.error(format!("`{path}` is {}, not {}", actual.summary(), expected.summary())).into())
            }
        }
    }
}

impl Path {
    fn read(node: &Node) -> Outcome<Path> {
        let bad = || {
            Diagnostic::error(Code::BadPatch, format!("{} is not a path", node.summary()))
                .at(node.span.clone())
                .with_help("start with `/`, as in `/light/emits`, or with an element's id, as in `#reset/text`")
        };
        let mut parts = node.text().ok_or_else(bad)?.split('/');
        let start = parts.next().unwrap_or_default();
        let element = if start.is_empty() { None } else { Some(start.strip_prefix('#').ok_or_else(bad)?) };
        Ok(Path {
            element: element.map(|id| unescape(id.strip_suffix('+').unwrap_or(id)).into_owned()),
            after: start.ends_with('+'),
            keys: parts.map(|part| unescape(part).into_owned()).collect(),
            span: node.span.clone(),
        })
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::PatchFailed, message).at(self.span.clone())
    }

    /// The keys that lead to it from the root.
    pub fn locate(&self, root: &Node) -> Outcome<Vec<String>> {
        let mut keys = self.start(root)?;
        let mut node = keys.iter().try_fold(root, |node, key| node.get(key));
        for key in &self.keys {
            // Keys that are ids have been made whole, and a path may still give them bare.
            let whole = [whole_name("", key, &self.span.file.pack), key.clone()];
            let key = whole.iter().rfind(|key| node.is_some_and(|node| node.get(key).is_some())).unwrap_or(key);
            node = node.and_then(|node| node.get(key));
            keys.push(key.clone());
        }
        Ok(keys)
    }

    pub fn value_in<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.locate(root).ok()?.iter().try_fold(root, |node, key| node.get(key))
    }

    fn start(&self, root: &Node) -> Outcome<Vec<String>> {
        let Some(id) = &self.element else { return Ok(Vec::new()) };
        let (mut keys, mut others) = (Vec::new(), Vec::new());
        if !find_element(root, id, &mut keys, &mut others) {
            let error = self.error(format!("no element has the id `{id}`"));
            return Err(error.with_optional_help(did_you_mean(id, others)).into());
        }
        keys.reverse();
        if self.after {
            let place = keys.pop().as_deref().and_then(index);
            keys.push((place.ok_or_else(|| self.error(format!("`{id}` is not in a list")))? + 1).to_string());
        }
        Ok(keys)
    }

    fn missing(&self, parent: &Node, key: &str) -> Box<Diagnostic> {
        let help = match &parent.data {
            Data::List(items) => Some(format!("the list has {} items, counted from 0; `-` is its end", items.len())),
            _ => did_you_mean(key, parent.fields().map(|(key, _)| key)),
        };
        let is_last = self.keys.last().is_none_or(|last| last == key);
        let reason = if is_last { String::new() } else { format!(", since there is no `{key}`") };
        self.error(format!("there is nothing at `{self}`{reason}")).with_optional_help(help).into()
    }

    fn follow<'a>(&self, root: &'a mut Node, keys: &[String]) -> Outcome<&'a mut Node> {
        keys.iter().try_fold(root, |node, key| match node.get(key) {
            Some(_) => Ok(node.get_mut(key).expect("it was just found")),
            None => Err(self.missing(node, key)),
        })
    }

    fn check_depth(&self, keys: &[String], value: &Node) -> Outcome<()> {
        if keys.len() + value.depth() <= limits::NESTING {
            return Ok(());
        }
        let message = format!("lists and objects would be nested more than {} deep", limits::NESTING);
        Err(Diagnostic { code: Code::OverLimit, ..self.error(message) }.into())
    }

    fn add(&self, root: &mut Node, value: Node) -> Outcome<()> {
        let keys = self.locate(root)?;
        self.check_depth(&keys, &value)?;
        let Some((key, parents)) = keys.split_last() else {
            root.replace(value);
            return Ok(());
        };
        let parent = self.follow(root, parents)?;
        match &mut parent.data {
            Data::Map(fields) => {
                let value = Node { key: Some(self.span.clone()), ..value };
                match fields.get_mut(key) {
                    Some(field) => field.replace(value),
                    None => fields.push(key.into(), value),
                }
            }
            Data::List(items) if key == "-" => items.push(value),
            Data::List(items) if let Some(place) = index(key).filter(|&place| place <= items.len()) => {
                items.insert(place, value);
            }
            _ => return Err(self.missing(parent, key)),
        }
        Ok(())
    }

    fn remove(&self, root: &mut Node) -> Outcome<Node> {
        let keys = self.locate(root)?;
        let (key, parents) = keys.split_last().ok_or_else(|| self.error("the whole definition cannot be removed"))?;
        let parent = self.follow(root, parents)?;
        let removed = match &mut parent.data {
            Data::List(items) => index(key).filter(|&place| place < items.len()).map(|place| items.remove(place)),
            _ => parent.take(key),
        };
        removed.ok_or_else(|| self.missing(parent, key))
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(id) = &self.element {
            write!(formatter, "#{}{}", escape(id), if self.after { "+" } else { "" })?;
        }
        self.keys.iter().try_for_each(|key| write!(formatter, "/{}", escape(key)))
    }
}

/// Whether two values are equal, but for the ids that `written` leaves bare.
fn is_written_as(actual: &Node, written: &Node) -> bool {
    let whole = |name| whole_name("sprite", name, &written.span.file.pack);
    match (&actual.data, &written.data) {
        (Data::Text(actual), Data::Text(text)) => actual == text || *actual == whole(text),
        (Data::List(actual), Data::List(items)) => {
            actual.len() == items.len() && actual.iter().zip(items).all(|(actual, item)| is_written_as(actual, item))
        }
        (Data::Map(actual), Data::Map(fields)) => {
            let same = |(key, field)| {
                let actual = actual.get(key).or_else(|| actual.get(&whole(key)));
                actual.is_some_and(|actual| is_written_as(actual, field))
            };
            actual.len() == fields.len() && written.fields().all(same)
        }
        _ => actual.to_json() == written.to_json(),
    }
}

/// Finds the first object with this id, and gives the keys from it up to the root.
fn find_element<'a>(node: &'a Node, id: &str, keys: &mut Vec<String>, others: &mut Vec<&'a str>) -> bool {
    match node.get("id").and_then(Node::text) {
        Some(own) if own == id => return true,
        own => others.extend(own),
    }
    let mut holds = |child| find_element(child, id, keys, others);
    let place = node.items().iter().position(&mut holds).map(|place| place.to_string());
    let key = place.or_else(|| node.fields().find(|(_, child)| holds(child)).map(|(key, _)| key.to_owned()));
    key.map(|key| keys.push(key)).is_some()
}
