//! What a window waits for: its first frame, and the frame after an edit. Opening and presenting are left out.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright_content::{Choices, Library, Loader};
use tilewright_runtime::app::{App, Launch, Opening, Viewport};
use tilewright_runtime::{Home, LivePacks, LuaCode};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure, write};
use crate::measure::try_median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "first_frame", run: first_frame }, Workload { name: "edit_to_frame", run: edit_to_frame }];

const FRAME: Duration = Duration::from_micros(16_667);
const PATIENCE: Duration = Duration::from_secs(30);

/// The launcher, or a world of these packs.
fn start(home: &Path, packs: &[&str]) -> Result<App> {
    let (home, bundled) = (Home(home.into()), |library: Library| library.with_files(tilewright_mods::files()));
    let (library, has_world) = (bundled(Library::default().with_folder(home.mods())), !packs.is_empty());
    let load = || LivePacks::load(Loader::of_ids(library.clone(), packs.iter().copied()), LuaCode::default());
    let opening = if has_world { Opening::World(home.0.join("bench.world")) } else { Opening::Title };
    let (packs, shell) = (has_world.then(load), (tilewright_mods::SHELL.into(), bundled(Library::default())));
    let launch =
        Launch { home, shell, library, packs, seed: Some(0), choices: Choices::new(), opening, stop: Arc::default() };
    Ok(App::new(launch).map_err(|error| error.to_string())?)
}

fn frame(app: &mut App) -> Vec<u8> {
    let Viewport { width, height, .. } = Viewport::default();
    let mut pixels = vec![0; width as usize * height as usize * 4];
    app.advance(FRAME);
    app.draw(&mut pixels);
    pixels
}

fn first_frame(_: &Bench) -> Result<Vec<Row>> {
    let measure = |count: usize| {
        let home = tempfile::tempdir()?;
        for number in 0..count {
            let folder = home.path().join(format!("mods/mod_{number}"));
            let manifest =
                format!(r#"{{ "id": "mod_{number}", "version": "1.0.0", "depends": {{ "sandbox": "*" }} }}"#);
            write(&folder.join("pack.json"), manifest)?;
            (0..20).try_for_each(|block| write(&folder.join(format!("blocks/b{block}.json")), "{}"))?;
        }
        let time = try_median((0..7).map(|_| {
            let began = Instant::now();
            let mut app = start(home.path(), &[])?;
            frame(&mut app);
            let took = began.elapsed();
            ensure(app.shell().stage().menus.is_open("shell:title"), "the title is not shown")?;
            Ok(took.as_secs_f64() * 1e3)
        }))?;
        Ok(Row::new(format!("the launcher's first frame, with {count} packs installed"), time, "ms"))
    };
    [0, 200].into_iter().map(measure).collect()
}

fn edit_to_frame(_: &Bench) -> Result<Vec<Row>> {
    let home = tempfile::tempdir()?;
    let folder = home.path().join("mods/paint");
    let paint = |red: u8| {
        let menu = format!(
            r##"{{ "order": 99, "root": {{ "width": "100%", "height": "100%", "background": "#{red:02x}0000" }} }}"##
        );
        write(&folder.join("menus/cover.json"), menu)
    };
    write(&folder.join("pack.json"), r#"{ "id": "paint", "version": "1.0.0" }"#)?;
    write(&folder.join("scripts/main.lua"), r#"events.on("world_loaded", function() ui.open("paint:cover") end)"#)?;
    paint(0)?;
    let mut app = start(home.path(), &["sandbox", "paint"])?;
    (0..30).for_each(|_| drop(frame(&mut app)));
    let delay = try_median((1..=7).map(|red| {
        let began = Instant::now();
        paint(red)?;
        while frame(&mut app)[..3] != [red, 0, 0] {
            ensure(began.elapsed() < PATIENCE, "the edit was not noticed")?;
        }
        Ok(began.elapsed().as_secs_f64() * 1e3)
    }))?;
    Ok(vec![Row::new("delay from saving a file to the changed frame, in the sandbox", delay, "ms")])
}
