//! Menus, which are placed in the pixels of a screen of 640 by 480.

use std::collections::BTreeSet;

use serde_json::json;
use tilewright_content::Json;
use tilewright_content::formats::{Result, snake_case};

use super::Importer;
use super::assets::placeholder;
use super::fields::{Fields, number};
use crate::draft::hex;

const SCREEN: [i32; 2] = [640, 480];

impl Importer<'_> {
    pub(super) fn menu(&mut self, name: &str, fields: &mut Fields) -> Result<()> {
        let (mut children, mut functions) = (Vec::new(), BTreeSet::new());
        for mut fields in fields.list("elements").iter().map(Fields::of) {
            let mut element = match fields.text("type")?.as_deref() {
                Some("image") => self.image(name, children.len(), &mut fields)?,
                Some("button") => self.button(&mut fields, &mut functions)?,
                Some("text") => text(&mut fields)?,
                other => {
                    let kind = other.unwrap_or_default();
                    self.warn(format!("an element of the type `{kind}` is not known, so it is a placeholder"));
                    self.draft.add_image("textures/missing.png", &placeholder("missing"))?;
                    placed(json!({ "type": "image", "sprite": "textures/missing.png" }), &mut fields)?
                }
            };
            if let Some(id) = fields.text("id")? {
                element["id"] = id.into();
            }
            self.warn_of_unread(fields);
            children.push(element);
        }

        let mut menu = json!({ "screen": SCREEN, "modal": true });
        if !functions.is_empty() {
            let behaviour = format!("{name}_menu");
            menu["behaviours"] = json!({ &behaviour: {} });
            children
                .push(json!({ "type": "text", "id": "notice", "text": "{notice}", "anchor": "top", "text_size": 15 }));
            self.add_handlers(name, &behaviour, &functions);
        }
        menu["root"] = json!({ "width": "100%", "height": "100%", "children": children });
        self.define("menus", name, &menu)
    }

    fn image(&mut self, menu: &str, place: usize, fields: &mut Fields) -> Result<Json> {
        let sprite = self.sprite(&format!("{menu}_{place}"), fields)?;
        let image = placed(json!({ "type": "image", "sprite": sprite, "fit": "stretch" }), fields)?;
        let at = |key: &str| image[key].as_f64().unwrap_or_default();
        if at("x") + at("width") <= 0.0 || at("x") >= SCREEN[0].into() {
            self.warn(format!("the image at x = {} lies beside the screen, where it is not seen", image["x"]));
        }
        Ok(image)
    }

    fn button(&mut self, fields: &mut Fields, functions: &mut BTreeSet<String>) -> Result<Json> {
        let mut button = placed(text(fields)?, fields)?;
        let [x, y, tile] = ["x", "y", "width"].map(|key| button[key].as_f64().unwrap_or_default());
        let [left, top] = [fields.number("text_x", x)? - x, fields.number("text_y", y)? - y].map(|gap| gap.max(0.0));
        button["type"] = "button".into();
        button["width"] = json!(tile * fields.number("n", 1.0)?);
        (button["padding"], button["align"], button["justify"]) =
            (json!([top, 0, 0, left]), json!("start"), json!("start"));

        let pieces = fields.texts("sprites")?.iter().map(|path| self.texture(path)).collect::<Result<Vec<_>>>()?;
        match pieces.len() {
            0 => {}
            1 | 2 => button["skin"] = json!({ "sprite": pieces[0], "hover": pieces.last(), "border": 0 }),
            count => button["skin"] = json!({ "pieces": pieces[..count.min(9) / 3 * 3] }),
        }
        if let Some(function) = fields.text("function")? {
            let message: String = snake_case(&function).chars().filter(char::is_ascii).collect();
            button["on_click"] = message.as_str().into();
            functions.insert(message);
        }
        Ok(button)
    }

    /// Pycraft's functions were Python, so each becomes a handler that says that it has yet to be written.
    fn add_handlers(&mut self, menu: &str, behaviour: &str, functions: &BTreeSet<String>) {
        let (path, menu) = (format!("behaviours/{behaviour}.lua"), format!("{}:{menu}", self.draft.id));
        let mut lua = "-- Each handler is a placeholder for one of Pycraft's functions.\nlocal Menu = {}\n".to_owned();
        for function in functions {
            self.warn(format!("the function `{function}` is not supplied, so it is a placeholder in {path}"));
            let notice = format!("{function} is not written yet");
            lua +=
                &format!("\nfunction Menu:on_{function}()\n\tui.set(\"{menu}\", {{ notice = \"{notice}\" }})\nend\n");
        }
        self.draft.add(path, lua + "\nreturn Menu\n");
    }
}

fn placed(mut element: Json, fields: &mut Fields) -> Result<Json> {
    for (ours, theirs, default) in [("x", "x", 0.0), ("y", "y", 0.0), ("width", "w", 32.0), ("height", "h", 32.0)] {
        element[ours] = json!(fields.number(theirs, default)?);
    }
    Ok(element)
}

fn text(fields: &mut Fields) -> Result<Json> {
    let mut color = [255; 4];
    for (channel, level) in color.iter_mut().zip(fields.list("text_color")) {
        *channel = number(level, "text_color")? as u8;
    }
    Ok(json!({
        "type": "text",
        "text": fields.text("text")?.unwrap_or_default().replace('{', "{{").replace('}', "}}"),
        "x": fields.number("text_x", 0.0)?,
        "y": fields.number("text_y", 0.0)?,
        "text_size": fields.number("text_seize", 15.0)?,
        "color": hex(color),
        "wrap": false,
    }))
}
