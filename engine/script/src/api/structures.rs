//! The part of the `world` table that makes structures of regions.

use std::io::Write;
use std::path::Path;

use tilewright_content::Value;

use super::world::rect;
use super::{Refusal, Role, functions, refuse};

functions! {
    /// The cells between two corners as a structure's definition: their blocks and variants, and the entities there
    /// that have no `keeps_active`. State and inventories are left out, and from above, all ground but the top.
    fn capture(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<Value> {
        Ok(Value::from(&cx.change(|stage| stage.world.capture(rect(x1, y1, x2, y2)))?))
    }

    /// Only in the console: writes what `capture` gives to a new `.json` file in a pack's `structures/`.
    fn save_structure(cx: &Cx, file: String, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        if cx.vm.role != Role::Guest || cx.vm.pack.is_some() {
            return refuse("only the console can write files");
        }
        let path = Path::new(&file);
        let is_structures = |folder: &Path| folder.ends_with("structures") && folder.with_file_name("pack.json").exists();
        let mut below = path.ancestors().skip(1).take_while(|folder| folder.file_name().is_some());
        if !file.ends_with(".json") || !below.any(is_structures) {
            return refuse(format!("`{file}` is not a path such as `my_mod/structures/house.json`"));
        }
        let structure = cx.change(|stage| stage.world.capture(rect(x1, y1, x2, y2)))?;
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let written = folder.and_then(|()| std::fs::File::create_new(path)?.write_all(format!("{structure:#}\n").as_bytes()));
        written.map_err(|error| Refusal(format!("cannot write `{file}`: {error}")))
    }
}
