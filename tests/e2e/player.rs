//! Someone at a window, without the window: the app gets the same keys, clicks and time that one would give it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright_content::{Choices, Library, Loader};
use tilewright_runtime::app::{App, Input, Key, Launch, Opening, Viewport};
use tilewright_runtime::{Home, LivePacks, LuaCode};

use crate::support::Scratch;

const FRAME: Duration = Duration::from_nanos(16_666_667);

pub struct Player {
    pub app: App,
    viewport: Viewport,
    pixels: Vec<u8>,
}

/// What the command would launch: `play` of these packs, or the launcher if there are none.
pub fn launch(scratch: &Scratch, packs: &[&str], opening: Opening) -> Launch {
    let home = Home(scratch.path(".home"));
    let paths: Vec<_> = packs.iter().map(|pack| scratch.path(pack)).collect();
    let library = paths.iter().chain([&home.mods()]).fold(Library::default(), Library::with_folder);
    let library = library.with_files(tilewright_mods::files());
    let load = || LivePacks::load(Loader::of_ids(library.clone(), packs.iter().copied()), LuaCode::default());
    let packs = (!packs.is_empty()).then(load);
    assert!(packs.iter().all(|packs| !packs.has_errors()), "{:#?}", packs.map(|packs| packs.problems));
    let shell = (tilewright_mods::SHELL.into(), Library::default().with_files(tilewright_mods::files()));
    Launch { home, shell, library, packs, seed: Some(0), choices: Choices::new(), opening, stop: Arc::default() }
}

impl Player {
    pub fn new(launch: Launch, viewport: Viewport) -> Player {
        let pixels = vec![0; viewport.width as usize * viewport.height as usize * 4];
        let mut player = Player { app: App::new(launch).unwrap(), viewport, pixels };
        player.app.set_viewport(viewport);
        player.frames(1);
        player.draw();
        player
    }

    pub fn at_title(scratch: &Scratch, packs: &[&str]) -> Player {
        Player::new(launch(scratch, packs, Opening::Title), Viewport::default())
    }

    /// In the world `test.world`.
    pub fn in_world(scratch: &Scratch, packs: &[&str]) -> Player {
        Player::new(launch(scratch, packs, Opening::World(scratch.path("test.world"))), Viewport::default())
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| _ = self.app.advance(FRAME));
        let faults: Vec<_> =
            self.app.shell().scripts().problems().iter().map(|fault| fault.diagnostic.to_string()).collect();
        assert!(faults.is_empty(), "the shell failed:\n{}", faults.concat());
    }

    pub fn draw(&mut self) {
        self.app.draw(&mut self.pixels);
    }

    /// Keeps a frame for people to look at, if `TILEWRIGHT_SHOTS` names a folder.
    pub fn shot(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("TILEWRIGHT_SHOTS") else { return };
        self.draw();
        let file = std::fs::File::create(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, self.viewport.width, self.viewport.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&self.pixels).unwrap();
    }

    pub fn tap(&mut self, key: Key) {
        self.app.input(Input::Pressed(key));
        self.app.input(Input::Released(key));
        self.frames(4);
    }

    pub fn write(&mut self, text: &str) {
        assert!(self.app.is_typing(), "no input has the focus");
        self.app.input(Input::Typed(text.into()));
    }

    /// The middle of an element, which is named as `menu/element`, or `menu/element/2` in a list.
    #[track_caller]
    pub fn place_of(&self, element: &str) -> [i32; 2] {
        let (menu, element, index) = parts(element);
        self.app.shell().stage().menus.rect(&menu, element, index).unwrap().center()
    }

    #[track_caller]
    pub fn click(&mut self, element: &str) {
        self.app.input(Input::PointerMoved(self.place_of(element)));
        self.tap(Key::MouseLeft);
    }

    /// What an element says, or nothing if it is not shown.
    pub fn reads(&self, element: &str) -> String {
        let (menu, element, index) = parts(element);
        self.app.shell().stage().menus.text(&menu, element, index).unwrap_or_default()
    }

    /// The place in its list of the element that says something.
    #[track_caller]
    pub fn find(&self, element: &str, text: &str) -> String {
        let mut entries = (1..100).map(|index| format!("{element}/{index}"));
        entries.find(|entry| self.reads(entry).contains(text)).unwrap_or_else(|| panic!("no {element} says {text:?}"))
    }

    pub fn shows(&self, menu: &str) -> bool {
        self.app.shell().stage().menus.is_open(&format!("shell:{menu}"))
    }

    /// Lets time pass until something that another thread or the file system brings about.
    #[track_caller]
    pub fn wait_for(&mut self, is_so: impl Fn(&Player) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "it did not happen");
            std::thread::sleep(FRAME);
            self.frames(1);
        }
    }

    /// The console's answer to a line.
    pub fn console(&mut self, lua: &str) -> String {
        self.tap(Key::F1);
        self.write(lua);
        self.tap(Key::Enter);
        let answer = (1..=200).map(|index| self.reads(&format!("console/line/{index}"))).rfind(|line| !line.is_empty());
        self.tap(Key::F1);
        answer.unwrap()
    }

    pub fn tick(&self) -> u64 {
        self.app.game().unwrap().stage().world.tick()
    }
}

fn parts(path: &str) -> (String, &str, Option<usize>) {
    let mut parts = path.split('/');
    (
        format!("shell:{}", parts.next().unwrap()),
        parts.next().unwrap(),
        parts.next().map(|index| index.parse().unwrap()),
    )
}

/// Writes a zip of these files.
pub fn zip(path: &Path, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

/// Writes `bells.zip`, a mod with an option and an action, and `brass.zip`, which it needs.
pub fn bells_and_brass(scratch: &Scratch) {
    let manifest = r#"{ "id": "bells", "version": "1.2.0", "description": "Rings when you ask.", "depends": { "brass": "^1" },
        "options": { "loud": { "type": "boolean", "default": false, "title": "Ring loudly" } } }"#;
    let main = r#"events.on("action", function(event)
        if event.action == "bells:ring" and event.pressed then
            storage.rung = (storage.rung or 0) + 1
            print(`rung {storage.rung}, loud {content.option("bells:loud")}`)
        end
    end)"#;
    let action = r#"{ "name": "Ring", "keys": ["KeyB"] }"#;
    zip(
        &scratch.path("bells.zip"),
        &[("pack.json", manifest), ("scripts/main.lua", main), ("actions/ring.json", action)],
    );
    zip(&scratch.path("brass.zip"), &[("brass-main/pack.json", r#"{ "id": "brass", "version": "1.0.0" }"#)]);
}
