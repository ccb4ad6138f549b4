//! The real window, under Xvfb, with keys and clicks from xdotool. `TILEWRIGHT_SHOTS` names a folder for screenshots.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tilewright_runtime::app::{Key, Opening, Viewport};

use crate::player::{Player, bells_and_brass, launch};
use crate::support::{Scratch, shared};

/// A process that ends with the test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The binary on an X server of its own.
struct Window {
    game: Owned,
    display: String,
    id: String,
    log: PathBuf,
    questions: u32,
    _server: Owned,
}

impl Window {
    fn open(scratch: &Scratch, arguments: &[&str], scale: f64) -> Window {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]).stdout(Stdio::piped());
        let mut server = Owned(server.stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let (log, mut game) = (scratch.path("window.log"), scratch.command());
        game.args(arguments)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let game = Owned(game.stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
        let mut window = Window { game, display, id: String::new(), log, questions: 0, _server: server };
        let search = |window: &Window| window.xdotool(&["search", "--onlyvisible", "--name", "Tilewright"]);
        window.wait_for("a window", |window| !search(window).is_empty());
        window.id = search(&window);
        window.xdotool(&["windowfocus", "--sync", &window.id]);
        window.wait_for("a frame", |window| {
            window.capture(&["-format", "%k", "info:"]).parse().is_ok_and(|colours: u32| colours > 2)
        });
        window
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.unwrap_or_else(|error| panic!("{program}: {error}")).stdout).trim().into()
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        self.tool("xdotool", arguments)
    }

    fn capture(&self, arguments: &[&str]) -> String {
        self.tool("import", &[&["-window", &self.id], arguments].concat())
    }

    fn shot(&self, name: &str) {
        if let Ok(folder) = std::env::var("TILEWRIGHT_SHOTS") {
            self.xdotool(&["sleep", "0.7"]);
            self.capture(&[&format!("{folder}/window-{name}.png")]);
        }
    }

    fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, mut is_so: impl FnMut(&mut Window) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < Duration::from_secs(90), "waited in vain for {what}\n{}", self.log());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    fn wait_for_world(&mut self) {
        self.wait_for("a world", |window| window.xdotool(&["getwindowname", &window.id]).ends_with(" - Tilewright"));
    }

    #[track_caller]
    fn wait_for_exit(mut self) {
        self.wait_for("the game to end", |window| window.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success() && !self.log().contains("error["), "{}", self.log());
    }

    fn keys(&self, keys: &[&str]) {
        self.xdotool(&[&["key"], keys].concat());
    }

    fn point_at(&self, [x, y]: [i32; 2]) {
        self.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    /// Clicks where a twin, which has had the same input without a window, has an element.
    #[track_caller]
    fn click(&self, twin: &mut Player, element: &str) {
        self.point_at(twin.place_of(element));
        self.xdotool(&["click", "1"]);
        twin.click(element);
    }

    /// The value of a Lua expression, typed into the game's console.
    #[track_caller]
    fn ask(&mut self, lua: &str) -> String {
        self.questions += 1;
        let label = format!("answer {}\t", self.questions);
        self.keys(&["F1"]);
        self.xdotool(&["type", "--delay", "4", &format!("print('answer {}', {lua})", self.questions)]);
        self.keys(&["Return", "F1"]);
        let answer = |window: &Window| Some(window.log().split_once(&label)?.1.split_once('\n')?.0.to_owned());
        self.wait_for(lua, |window| answer(window).is_some());
        answer(self).unwrap()
    }

    /// Holds a key or a button down, again and again, until a Lua condition holds.
    #[track_caller]
    fn hold_until(&mut self, device: &str, key: &str, condition: &str) {
        self.wait_for(condition, |window| {
            window.xdotool(&[&format!("{device}down"), key, "sleep", "1.5", &format!("{device}up"), key]);
            window.ask(condition) == "true"
        });
    }
}

fn copy_folder(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-r").args([from, to]).status().unwrap().success());
    assert!(Command::new("chmod").args(["-R", "u+w"]).arg(to).status().unwrap().success());
}

const PLAYER: &str = "entity.nearest(0, 128, 200, { type = 'sandbox:player' })";

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and ../shared"]
fn a_modder_walks_digs_places_edits_quits_and_continues() {
    let scratch = Scratch::empty();
    copy_folder(&shared("examples/ruby"), &scratch.path("ruby"));
    let mut window = Window::open(&scratch, &["play", "ruby", "--seed", "0"], 1.0);
    window.shot("title");
    window.keys(&["Return"]);
    window.xdotool(&["type", "Ruby test"]);
    window.shot("new-world");
    window.keys(&["Return"]);
    window.wait_for_world();
    window.shot("start");

    let start = window.ask(&format!("(entity.position({PLAYER}))"));
    window.hold_until("key", "d", &format!("entity.position({PLAYER}) > {start} + 0.5"));
    // How far they walked depends on the machine, so they are put in the middle of a cell on level ground.
    window.xdotool(&["sleep", "1"]);
    let level = format!(
        "(function(x, y) x, y = x // 1, world.height(x, y) world.fill(x - 3, y, x + 3, y + 4, 'air') \
         world.fill(x - 3, y - 2, x + 3, y - 1, 'sandbox:grass_block') entity.set_velocity({PLAYER}, 0, 0) \
         entity.set_position({PLAYER}, x + 0.5, y + 1) return true end)(entity.position({PLAYER}))"
    );
    assert_eq!(window.ask(&level), "true");
    // The player is in the middle of the window, so this is the ground beside their feet.
    window.point_at([640 - 32, 360 + 48]);
    window.xdotool(&["sleep", "1.5", "key", "F2"]);
    window.shot("inspector");
    window.keys(&["F2"]);
    let cell = window.ask("input.pointer()").replace('\t', ", ");
    let block = format!("world.get({cell})");
    assert_eq!(window.ask(&block), "sandbox:grass_block");
    window.hold_until("mouse", "1", &format!("{block} == 'air'"));
    let holds_dirt = |slot: u32| format!("(inventory.get({PLAYER}, 'main', {slot}) or {{}}).item == 'sandbox:dirt'");
    window.wait_for("dirt to be picked up", |window| {
        let slot = (1..=3).find(|&slot| window.ask(&holds_dirt(slot)) == "true");
        slot.inspect(|slot| window.keys(&[&slot.to_string()])).is_some()
    });
    // A creature in the hole would keep a block out of it.
    let alone = format!(
        "(function() for _, id in entity.near({cell}, 40) do if id ~= {PLAYER} then entity.remove(id) end end \
         return true end)()"
    );
    assert_eq!(window.ask(&alone), "true");
    window.hold_until("mouse", "3", &format!("world.is_solid({cell})"));
    window.shot("dug-and-placed");

    let colours = |window: &Window| window.capture(&["-format", "%c", "histogram:info:"]);
    assert!(!colours(&window).contains("(18,52,86)"));
    let tally = std::fs::read_to_string(scratch.path("ruby/menus/tally.json")).unwrap();
    scratch.write(
        "ruby/menus/tally.json",
        tally.replace(r#""type": "row","#, r##""type": "row", "background": "#123456","##),
    );
    window.wait_for("the edit to show", |window| {
        colours(window).contains("#123456") || colours(window).contains("#121234345656")
    });
    window.shot("edited");
    window.keys(&["Escape"]);
    window.shot("paused");
    window.keys(&["Down", "Down", "Down", "Down", "Return"]);
    window.wait_for_exit();

    let mut window = Window::open(&scratch, &["play", "ruby"], 1.0);
    window.keys(&["Return"]);
    window.wait_for_world();
    assert_eq!(window.ask(&format!("entity.position({PLAYER}) > {start} + 0.5")), "true");
    window.shot("continued");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_player_goes_from_an_empty_home_to_a_modded_world_and_back() {
    for scale in [1.0, 1.5] {
        let (scratch, twin_scratch) = (Scratch::empty(), Scratch::empty());
        let install = |file| [&scratch, &twin_scratch].map(|scratch| scratch.run(&["install", file]).exits(0));
        [&scratch, &twin_scratch].into_iter().for_each(bells_and_brass);
        let viewport = Viewport {
            width: (1280.0 * scale) as u32,
            height: (720.0 * scale) as u32,
            display_scale: scale,
            scale: None,
        };
        install("bells.zip");
        let twin = &mut Player::new(launch(&twin_scratch, &[], Opening::Title), viewport);
        let mut window = Window::open(&scratch, &[], scale);
        window.click(twin, "title/new_world");
        window.click(twin, &twin.find("setup/game", "Sandbox"));
        window.click(twin, &twin.find("setup/mod", "Bells"));
        assert!(twin.reads("setup/remarks").contains("needs brass"));
        window.shot(&format!("missing-{scale}"));
        window.click(twin, "setup/back");

        install("brass.zip");
        window.click(twin, "title/new_world");
        window.click(twin, &twin.find("setup/game", "Sandbox"));
        window.click(twin, &twin.find("setup/mod", "Bells"));
        window.click(twin, &twin.find("setup/title", "Ring loudly").replace("title", "switch"));
        window.click(twin, "setup/start");
        window.wait_for_world();
        window.keys(&["Escape"]);
        twin.tap(Key::Escape);
        for element in ["pause/settings", "settings/controls", "controls/bells:ring"] {
            window.click(twin, element);
        }
        window.keys(&["j"]);
        window.shot(&format!("controls-{scale}"));
        window.keys(&["Escape", "Escape", "Escape", "b", "j"]);
        window.wait_for("the bell", |window| window.log().contains("rung 1, loud true"));
        window.shot(&format!("playing-{scale}"));
        window.keys(&["Escape", "Down", "Down", "Down", "Down", "Return"]);
        window.wait_for_exit();

        let mut window = Window::open(&scratch, &[], scale);
        window.keys(&["Return"]);
        window.wait_for_world();
        window.keys(&["j"]);
        window.wait_for("the bell", |window| window.log().contains("rung 2, loud true"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_world_is_saved_on_a_signal_or_a_closed_window_with_either_way_of_presenting() {
    let scratch = Scratch::new();
    for (x, (signal, presenting)) in [("-INT", "software"), ("-TERM", "gpu"), ("", "auto")].into_iter().enumerate() {
        scratch.write(".home/settings.json", format!(r#"{{ "presenting": "{presenting}" }}"#));
        scratch.write("flat/menus/hello.json", r#"{ "root": { "type": "text", "text": "Hello" } }"#);
        scratch.write("flat/scripts/main.lua", "events.on('world_loaded', function() ui.open('flat:hello') end)");
        let mut window = Window::open(&scratch, &["play", "flat", "--world", "test.world"], 1.0);
        window.ask(&format!("world.set({x}, 20, 'flat:ground'), 0"));
        window.shot(presenting);
        match signal {
            "" => window.xdotool(&["windowclose", &window.id]),
            _ => window.tool("kill", &[signal, &window.game.0.id().to_string()]),
        };
        window.wait_for("the game to end", |window| window.game.0.try_wait().unwrap().is_some());
        // A frame that finds its window gone is an error, but the world is saved all the same.
        assert!(signal.is_empty() || window.game.0.wait().unwrap().success(), "{}", window.log());
        assert_eq!(
            scratch.eval(&["flat", "--world", "test.world"], &format!("return world.get({x}, 20)")),
            "flat:ground"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_commander_selects_gathers_builds_and_fights_with_the_mouse() {
    /// Brings a point of the world, given in Lua, to the middle of the window, and points at it.
    fn aim(window: &mut Window, point: &str) {
        window.ask(&format!("camera.look_at({point}), 0"));
        window.point_at([640, 360]);
        window.xdotool(&["sleep", "0.5"]);
    }
    fn click(window: &Window, button: &str) {
        window.xdotool(&["click", button, "sleep", "0.5"]);
    }
    #[track_caller]
    fn wait_until(window: &mut Window, condition: &str) {
        window.wait_for(condition, |window| window.ask(condition) == "true");
    }
    const GAME: &str = "require('@skirmish')";

    let scratch = Scratch::empty();
    let mut window = Window::open(&scratch, &["play", "skirmish", "--seed", "0", "--world", "test.world"], 1.0);
    window.wait_for_world();
    window.ask(&format!("camera.set_zoom(4), {GAME}.set_strength(2, nil)"));
    let (x, y) = (window.ask(&format!("{GAME}.team(1).home.x")), window.ask(&format!("{GAME}.team(1).home.y")));

    aim(&mut window, &format!("{x}, {y}"));
    window.point_at([440, 200]);
    window.xdotool(&["sleep", "0.5", "mousedown", "1", "sleep", "0.5"]);
    window.point_at([840, 500]);
    window.xdotool(&["sleep", "0.5", "mouseup", "1"]);
    wait_until(&mut window, &format!("#{GAME}.selection() == 4"));

    aim(&mut window, &format!("entity.position((entity.nearest({x}, {y}, 12, {{ type = 'skirmish:gold_mine' }})))"));
    click(&window, "3");
    wait_until(&mut window, &format!("{GAME}.team(1).stock['skirmish:gold'] > 250"));
    window.shot("gathering");

    // The first button of the command panel is the soldiers' house.
    window.point_at([1038, 600]);
    click(&window, "1");
    aim(&mut window, &format!("{x} + 4, {y}"));
    window.shot("placing");
    click(&window, "1");
    wait_until(&mut window, &format!("{GAME}.team(1).tally.built == 1"));

    let enemy = window.ask(&format!("{GAME}.spawn(2, 'skirmish:archers_house', {x}, {y} + 4)"));
    aim(&mut window, &format!("entity.position({enemy})"));
    click(&window, "3");
    wait_until(&mut window, &format!("entity.state({enemy}, 'core:health').health < 780"));
    window.shot("fighting");
}
