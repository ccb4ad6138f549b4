//! The tick.

use tilewright_content::{Code, Diagnostic};
use tilewright_script::TickInput;
use tilewright_world::WorldError;

use crate::Game;

impl Game {
    /// Moves the game on by a sixtieth of a second. Each phase ends by delivering the messages that it caused.
    pub fn tick(&mut self, input: &TickInput) {
        let scripts = &self.scripts;
        let report = |result: Result<(), WorldError>| {
            result.unwrap_or_else(|error| scripts.report(Diagnostic::error(Code::Unreadable, error.to_string())));
        };
        scripts.begin_tick();
        report(scripts.change(|stage| stage.world.begin_tick()));
        scripts.apply_input(input);
        scripts.fire_timers();
        scripts.send_ticks();
        scripts.change(|stage| stage.world.random_ticks());
        scripts.change(|stage| stage.world.flow());
        report(scripts.change(|stage| stage.world.follow_routes()));
        scripts.change(|stage| stage.world.move_bodies());
        scripts.change(|stage| stage.world.update_vision());
        scripts.change(|stage| stage.world.find_contacts());
        scripts.end_tick();
        scripts.change(|stage| tilewright_render::tick_scene(&mut stage.scene, &stage.world));
        self.autosave();
        self.collect_problems();
    }
}
