//! `tilewright import`, and the files of other tools in packs.

use serde_json::json;
use tilewright_content::Image;

use crate::support::{Scratch, shared};

fn png(width: u32, color: [u8; 4]) -> Vec<u8> {
    Image { width, height: 8, pixels: vec![color; width as usize * 8] }.to_png().unwrap()
}

fn map(bottom_row: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
             <tileset firstgid="1" source="../art/set.tsx"/>
             <layer name="Floor" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,{bottom_row}</data></layer>
             <objectgroup><object name="Start" x="4" y="12"/><object type="Coin" gid="2" x="24" y="16" width="8" height="8"/></objectgroup>
           </map>"#
    )
}

fn with_map() -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("work/maps/First Level.tmx", map("1,1,1,2"));
    scratch.write(
        "work/art/set.tsx",
        r#"<tileset name="set" tilewidth="8" tileheight="8"><image source="set.png"/></tileset>"#,
    );
    scratch.write("work/art/set.png", png(16, [0, 200, 0, 255]));
    scratch
}

#[test]
fn a_map_starts_a_game_that_plays_and_follows_edits() {
    let scratch = with_map();
    scratch.run(&["import", "work/maps/First Level.tmx", "--into", "cave"]).exits(0).says("entities/coin.json");
    scratch.run(&["check", "--deny-warnings", "cave"]).exits(0);
    let mut game = scratch.console(&["cave"]);
    let walked = game.eval(
        "test.press('cave:right') test.step(60)
         local types = {}
         for _, id in entity.near(3.5, 1.5, 1) do table.insert(types, entity.type(id)) end
         table.sort(types) return types",
    );
    assert_eq!(walked, json!(["cave:coin", "cave:player"]));

    scratch.write("cave/structures/maps/first_level.tmx", map("0,1,1,2"));
    assert_eq!(game.eval("return content.get('structure', 'cave:first_level').rows[3]:sub(1, 1)"), " ");
    scratch.write("cave/structures/art/set.png", png(8, [200, 0, 0, 255]));
    game.eval("return 0");
    assert!(game.log().contains("the tileset `set` has no tile 1"), "{}", game.log());
}

#[test]
fn an_import_overwrites_nothing_and_a_failed_one_writes_nothing() {
    let scratch = with_map();
    scratch.write("mine/pack.json", r#"{ "id": "mine", "version": "1.0.0" }"#);
    scratch.write("mine/structures/art/set.tsx", "my own");
    scratch.run(&["import", "work/maps/First Level.tmx", "--into", "mine"]).exits(2).says("exists already");
    assert!(!scratch.path("mine/entities").exists());

    std::fs::remove_file(scratch.path("mine/structures/art/set.tsx")).unwrap();
    scratch.run(&["import", "work/maps/First Level.tmx", "--into", "mine"]).exits(0);
    assert!(!scratch.path("mine/game.json").exists());

    std::fs::remove_file(scratch.path("work/art/set.png")).unwrap();
    scratch.run(&["import", "work/maps/First Level.tmx", "--into", "other"]).exits(2).says("set.png");
    scratch.run(&["import", "work", "--into", "other"]).exits(2).says("to import a map, name its file");
    assert!(!scratch.path("other").exists());
}

#[test]
fn every_field_of_a_pycraft_block_has_a_counterpart() {
    let scratch = Scratch::empty();
    let block = json!({
        "id": "pycraft:magma", "sprites": ["a.png", "../outside.png"], "animation_speed": "4", "destroy_speed": "2.5",
        "destroy_tool": "shovel", "creative_tab": "2", "tnt_resistance": "7", "has_gravity": "1", "light_opacity": "16",
        "luminosity": "9", "sounds": ["hiss.ogg"], "drop_pool": "embers", "block_type": "solid", "colour": "red",
    });
    scratch.write("old/magma.json", format!("\u{feff}{block}"));
    scratch.write("old/a.png", png(8, [255, 80, 0, 255]));
    scratch.write("outside.png", png(8, [0; 4]));
    scratch.write("old/hut.txt", "hut;2;2;\r\npycraft:void;pycraft:magma;pycraft:air;\r\n1;2;0;1;\r\n");
    let ran = scratch.run(&["import", "old", "--into", "new"]).exits(0);
    ran.says("`../outside.png` is a placeholder").says("`hiss.ogg`").says("`embers`").says("`colour` is not a field");
    scratch.run(&["check", "--deny-warnings", "new"]).exits(0);

    let get = |kind: &str, id: &str| scratch.eval(&["new"], &format!("return content.get('{kind}', 'new:{id}')"));
    let magma = get("block", "magma");
    let material = &magma["behaviours"]["sandbox:material"];
    assert_eq!(json!([material["seconds"], material["tool"], material["resistance"]]), json!([2.5, "shovel", 7]));
    assert_eq!(json!([magma["falls"], magma["light"]["blocks"], magma["light"]["emits"]]), json!([true, 15, 9]));
    assert_eq!(
        json!([magma["tags"]["new:tab_2"], magma["behaviours"]["core:drops"]["pool"]]),
        json!([true, "new:embers"])
    );
    assert_eq!(get("sprite", "magma")["fps"], 4);
    assert_eq!(get("structure", "hut")["rows"], json!([" m", "m."]));
}

#[test]
fn a_broken_pycraft_file_is_named_with_its_fault() {
    let cases = [
        ("a.txt", "hut;2;2;\npycraft:log;\n0;0;0;", "a.txt: it has 3 cells, where 2 by 2 are due"),
        ("a.txt", "hut;1;1;\npycraft:log;\n4;", "`4` is not a place in its palette"),
        ("b.json", r#"{"sprites": [], "luminosity": "bright"}"#, "b.json: `luminosity` must be a number"),
        ("c.json", r#"{"tiles": ["pycraft:dirt"]}"#, "a block and a depth"),
    ];
    for (file, text, expected) in cases {
        let scratch = Scratch::empty();
        scratch.write(&format!("old/{file}"), text);
        scratch.run(&["import", "old", "--into", "new"]).exits(2).says(expected);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn pycrafts_own_files_generate_their_plain_with_its_oak_upright() {
    let scratch = Scratch::empty();
    let ran = scratch.run(&["import", shared("pycraft").to_str().unwrap(), "--into", "pycraft"]).exits(0);
    ran.says("`title_play` is not supplied").says("`oak_log` is named but not supplied");
    scratch.run(&["check", "--deny-warnings", "pycraft"]).exits(0);
    let oak = "for x = 0, 20000 do
            local y = world.biome(x, 0) == 'pycraft:plain' and world.height(x, 255)
            if y and world.get(x, y) == 'pycraft:oak_log' then
                local column = {}
                for dy = -3, 6 do table.insert(column, (world.get(x, y + dy):gsub('pycraft:', ''))) end
                return table.concat(column, ' ')
            end
        end";
    let column = "dirt dirt grass_block oak_log oak_log oak_log_leaves oak_log_leaves oak_log_leaves oak_leaves air";
    assert_eq!(scratch.eval(&["pycraft"], oak), column);
    let menu = "ui.open('pycraft:title') test.step(1) test.click('pycraft:title', 'title_play') test.step(1)
        return { test.text('pycraft:title', 'title_play'), test.text('pycraft:title', 'notice') }";
    assert_eq!(scratch.eval(&["pycraft"], menu), json!(["Play", "title_play is not written yet"]));
}

#[test]
#[ignore = "reads ../shared"]
fn other_peoples_maps_each_start_a_game_with_their_tiles() {
    let table = std::fs::read_to_string(shared("outside/tiled/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    for layers in rows.chunk_by(|a, b| a[0] == b[0]) {
        let (scratch, map) = (Scratch::empty(), shared("outside/tiled").join(layers[0][0]));
        scratch.run(&["import", map.to_str().unwrap(), "--into", "level"]).exits(0);
        scratch.run(&["check", "--deny-warnings", "level"]).exits(0);
        let count = "local n, w, h = 0, world.size()
            for x = 0, w - 1 do for y = 0, h - 1 do if world.get(x, y) ~= 'air' then n += 1 end end end return n";
        let filled = scratch.eval(&["level", "--ticks", "5"], count).as_u64().unwrap();
        let cells = layers.iter().map(|layer| layer[3].parse::<u64>().unwrap());
        assert!((cells.clone().max().unwrap()..=cells.sum()).contains(&filled), "{}: {filled}", map.display());
    }
}
