//! Tiled's XML, put into the shape of its JSON so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, json};

use crate::formats::Result;
use crate::{Json, limits};

const TEXTS: [&str; 10] =
    ["name", "type", "class", "source", "template", "orientation", "encoding", "compression", "trans", "version"];
const FLAGS: [&str; 2] = ["visible", "infinite"];

pub fn to_json(text: &str) -> Result<Json> {
    // Old maps have a DOCTYPE, but none declares entities, which could expand without limit.
    if text.contains("<!ENTITY") || depth(text) > limits::NESTING {
        return Err("the XML declares entities or nests too deeply".into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| format!("bad XML: {error}"))?;
    let mut root = element(document.root_element())?;
    root.insert("type".into(), document.root_element().tag_name().name().into());
    Ok(root.into())
}

/// How deep the elements nest, found without recursion.
fn depth(text: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.trim_end().ends_with("/>") {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

fn element(node: Node) -> Result<Map<String, Json>> {
    let mut fields = Map::new();
    for attribute in node.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let value = match name {
            _ if TEXTS.contains(&name) => text.into(),
            _ if FLAGS.contains(&name) => (text != "0").into(),
            _ => number(text),
        };
        fields.insert(name.into(), value);
    }
    for child in node.children().filter(Node::is_element) {
        let is_template = node.has_tag_name("template");
        match child.tag_name().name() {
            "properties" => drop(fields.insert("properties".into(), properties(child))),
            "image" => {
                fields.insert("image".into(), child.attribute("source").unwrap_or_default().into());
                fields.insert("transparentcolor".into(), child.attribute("trans").unwrap_or_default().into());
            }
            "data" => fields.extend(data(child)?),
            "animation" => fields.extend(element(child)?),
            name @ ("tileset" | "object") if is_template => drop(fields.insert(name.into(), element(child)?.into())),
            "objectgroup" if node.has_tag_name("tile") => {
                fields.insert("objectgroup".into(), element(child)?.into());
            }
            name @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child)?;
                layer.insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
                push(&mut fields, "layers", layer);
            }
            "tileset" => push(&mut fields, "tilesets", element(child)?),
            "tile" => push(&mut fields, "tiles", element(child)?),
            "object" => push(&mut fields, "objects", element(child)?),
            "frame" => push(&mut fields, "animation", element(child)?),
            _ => {}
        }
    }
    Ok(fields)
}

fn push(fields: &mut Map<String, Json>, list: &str, item: Map<String, Json>) {
    if let Json::Array(items) = fields.entry(list).or_insert_with(|| json!([])) {
        items.push(item.into());
    }
}

fn number(text: &str) -> Json {
    text.parse().map_or_else(|_| text.into(), Json::Number)
}

fn properties(node: Node) -> Json {
    let property = |property: Node| {
        let text = property.attribute("value").or(property.text()).unwrap_or_default();
        let value = match property.attribute("type") {
            Some("bool") => (text == "true").into(),
            Some("int" | "float" | "object") => number(text),
            _ => text.into(),
        };
        json!({ "name": property.attribute("name").unwrap_or_default(), "value": value })
    };
    node.children().filter(|child| child.has_tag_name("property")).map(property).collect()
}

fn data(node: Node) -> Result<Map<String, Json>> {
    let gid = |text: &str| text.trim().parse::<u32>().map_err(|_| format!("`{}` is not a tile's number", text.trim()));
    let tiles = |holder: Node| -> Result<Json> {
        let text = holder.text().unwrap_or_default();
        let elements = holder.children().filter(|child| child.has_tag_name("tile"));
        match node.attribute("encoding") {
            Some("base64") => Ok(text.into()),
            Some("csv") => text.trim().split_terminator(',').map(gid).collect(),
            Some(other) => Err(format!("the encoding `{other}` is not known")),
            None => elements.map(|tile| gid(tile.attribute("gid").unwrap_or("0"))).collect(),
        }
    };
    let mut fields = Map::from_iter([("compression".into(), node.attribute("compression").unwrap_or_default().into())]);
    for chunk in node.children().filter(|child| child.has_tag_name("chunk")) {
        let place = chunk.attributes().map(|attribute| (attribute.name().to_owned(), number(attribute.value())));
        push(&mut fields, "chunks", place.chain([("data".to_owned(), tiles(chunk)?)]).collect());
    }
    if !fields.contains_key("chunks") {
        fields.insert("data".into(), tiles(node)?);
    }
    Ok(fields)
}
