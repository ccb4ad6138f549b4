//! Blocks.

use serde_json::json;
use tilewright_content::formats::{Result, snake_case};
use tilewright_content::{Image, Json};

use super::assets::placeholder;
use super::fields::Fields;
use super::{Importer, name_of};

const BRIGHTEST: i32 = 15;
const MAX_FRAMES: usize = 256;

impl Importer<'_> {
    pub(super) fn block(&mut self, name: &str, fields: &mut Fields) -> Result<()> {
        let mut material = json!({
            "seconds": fields.number("destroy_speed", 1.0)?.max(0.0),
            "unbreakable": fields.number("destroy_speed", 1.0)? < 0.0,
            "resistance": fields.number("tnt_resistance", 0.0)?.max(0.0),
        });
        if let Some(tool) = fields.text("destroy_tool")? {
            material["tool"] = tool.into();
        }
        let mut block = json!({
            "sprite": self.sprite(name, fields)?,
            "falls": fields.number("has_gravity", 0.0)? != 0.0,
            "light": {
                "blocks": fields.whole("light_opacity", BRIGHTEST)?.clamp(0, BRIGHTEST),
                "emits": fields.whole("luminosity", 0)?.clamp(0, BRIGHTEST),
            },
            "behaviours": { "sandbox:material": material },
        });
        self.set_type(&mut block, &fields.text("block_type")?.unwrap_or("solid".into()));
        if let Some(tab) = fields.text("creative_tab")? {
            block["tags"] = json!([self.shelf(&tab, name)]);
        }
        let files: Vec<_> = fields.texts("sounds")?.iter().map(|path| self.audio(path)).collect();
        if !files.is_empty() {
            self.draft.add_json(format!("sounds/{name}.json"), &json!({ "files": files }));
            block["behaviours"]["sandbox:sounds"] =
                json!({ "step": name, "dig": name, "destroy": name, "place": name });
        }
        if let Some(pool) = fields.text("drop_pool")?.map(|id| name_of(&id)) {
            let path = format!("drop_pools/{pool}.json");
            if !self.draft.has(&path) {
                self.draft.add_json(&path, &json!({ "always": { name: 1 } }));
                self.warn(format!(
                    "the drop pool `{pool}` is not supplied, so {path} is a placeholder that gives `{name}`"
                ));
            }
            block["behaviours"]["core:drops"] = json!({ "pool": pool });
        }
        self.define("blocks", name, &block)
    }

    fn set_type(&mut self, block: &mut Json, kind: &str) {
        let shape = match kind.to_lowercase().as_str() {
            "solid" => "solid",
            "liquid" | "fluid" => "liquid",
            "platform" => "platform",
            "none" | "air" | "background" | "decoration" => "none",
            "plant" => {
                (block["fragile"], block["behaviours"]["sandbox:supported"]) = (true.into(), json!({}));
                "none"
            }
            "ladder" => {
                block["climbable"] = true.into();
                "none"
            }
            _ => {
                self.warn(format!("the `block_type` `{kind}` is not known, so bodies pass through it"));
                "none"
            }
        };
        block["shape"] = shape.into();
    }

    /// Gives creative mode a shelf for one of Pycraft's tabs, and says which tag puts a block on it.
    fn shelf(&mut self, tab: &str, block: &str) -> String {
        let name = format!("tab_{}", snake_case(tab));
        let (tag, path) = (format!("{}:{name}", self.draft.id), format!("patches/{name}.json"));
        if !self.draft.has(&path) {
            let shelf =
                json!({ "title": format!("{} {tab}", self.draft.id), "icon": block, "order": 50, "tags": [tag] });
            let merge = json!({ "behaviours": { "sandbox:catalogue": { "shelves": { &tag: shelf } } } });
            self.draft.add_json(
                path,
                &json!({ "kind": "menu", "target": { "behaviour": "sandbox:catalogue" }, "merge": merge }),
            );
        }
        tag
    }

    /// The path of the one picture in `sprites`, or else a new sprite that has them all as frames.
    pub(super) fn sprite(&mut self, name: &str, fields: &mut Fields) -> Result<String> {
        let (paths, speed) = (fields.texts("sprites")?, fields.number("animation_speed", 0.0)?);
        let frames: Vec<_> = match &paths[..] {
            [] => return self.texture(&format!("textures/block/{name}.png")),
            [path] => return self.texture(path),
            _ if paths.len() > MAX_FRAMES => return Err(format!("`sprites` has more than {MAX_FRAMES} pictures")),
            _ => paths.iter().map(|path| self.picture(path)).collect(),
        };
        let Image { width, height, .. } = frames[0];
        if u64::from(height) * frames.len() as u64 > tilewright_content::limits::IMAGE_SIDE.into() {
            return Err("the pictures of `sprites` are too large to make one sheet".into());
        }
        let resized = |frame: &Image, index: u32| {
            let (x, y) = (index % width * frame.width / width, index / width * frame.height / height);
            frame.pixels[(y * frame.width + x) as usize]
        };
        let pixels =
            frames.iter().flat_map(|frame| (0..width * height).map(move |index| resized(frame, index))).collect();
        let image = format!("textures/sheets/{name}.png");
        self.draft.add_image(&image, &Image { width, height: height * frames.len() as u32, pixels })?;
        let pick = if speed > 0.0 { "first" } else { "variant" };
        let sprite =
            json!({ "image": image, "frame_size": [width, height], "fps": speed.clamp(0.0, 240.0), "pick": pick });
        self.draft.add_json(format!("sprites/{name}.json"), &sprite);
        Ok(name.to_owned())
    }

    /// Ground is solid. What stands on it lets bodies and light through, as trees and plants do.
    pub(super) fn add_missing_blocks(&mut self) -> Result<()> {
        for (name, is_ground) in std::mem::take(&mut self.named_blocks) {
            let (path, sprite) = (format!("blocks/{name}.json"), format!("textures/placeholders/{name}.png"));
            if !self.draft.has(&path) {
                let open = json!({ "sprite": sprite, "shape": "none", "light": { "blocks": 0 } });
                self.draft.add_json(&path, &if is_ground { json!({ "sprite": sprite }) } else { open });
                self.draft.add_image(&sprite, &placeholder(&name))?;
                self.draft.warn(format!("the block `{name}` is named but not supplied, so {path} is a placeholder"));
            }
        }
        Ok(())
    }
}
