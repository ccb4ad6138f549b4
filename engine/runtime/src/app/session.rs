//! A world that is open in the window: its time, its input and its frames.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilewright_content::defs::Key;
use tilewright_render::{Frame, Renderer};
use tilewright_script::TickInput;
use tilewright_ui::scene::{self, Pointer};
use tilewright_ui::{MenuEvent, Viewport};

use super::bindings::Held;
use super::clock::Clock;
use super::overlays::Overlays;
use super::settings::Settings;
use super::worlds;
use crate::recording::{Playback, Recorder, ReportError, Step, Verdict};
use crate::{Game, SaveError};

/// Input is spread over at most this many ticks, so that a burst of it is not late for long.
const MOST_WAITING: usize = 4;
/// Ticks that are due give way to a frame after this long, so that a slow game slows down and still answers.
const LONGEST_TICKING: Duration = Duration::from_millis(50);

pub enum Source {
    /// `listed` is the world's file if it is in the folder of worlds, where it gets a thumbnail.
    Player {
        game: Box<Game>,
        recorder: Box<Recorder>,
        listed: Option<PathBuf>,
    },
    Replay {
        playback: Box<Playback>,
        over: bool,
    },
}

pub struct Session {
    pub source: Source,
    pub overlays: Overlays,
    /// Whether untouched chunks are generated again after each reload.
    pub regenerates: bool,
    /// Where the last frame lay. The pointer is read through it, so that it is on the cell that the player saw.
    pub view: Option<scene::Viewport>,
    pointer: Option<[i32; 2]>,
    held: Held,
    /// What the next ticks will get.
    waiting: VecDeque<TickInput>,
    clock: Clock,
}

impl Session {
    pub fn new(source: Source) -> Session {
        let (overlays, regenerates, view, pointer, held, waiting, clock) = Default::default();
        Session { source, overlays, regenerates, view, pointer, held, waiting, clock }
    }

    pub fn game(&self) -> &Game {
        match &self.source {
            Source::Player { game, .. } => game,
            Source::Replay { playback, .. } => &playback.game,
        }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay { .. })
    }

    pub fn point_at(&mut self, pixel: Option<[i32; 2]>) {
        self.pointer = pixel;
    }

    /// Where the pointer is in the world.
    pub fn aim(&self) -> Option<[f64; 2]> {
        Some(self.view?.to_world(self.pointer?.map(f64::from)))
    }

    pub fn press(&mut self, key: Key, settings: &Settings) {
        let content = self.game().content().clone();
        for change in self.held.press(key, &content, settings) {
            self.queue(TickInput { actions: vec![change], ..TickInput::default() });
        }
    }

    /// Releases a key, or all of them.
    pub fn release(&mut self, key: Option<Key>) {
        for change in if let Some(key) = key { self.held.release(key) } else { self.held.release_all() } {
            self.queue(TickInput { actions: vec![change], ..TickInput::default() });
        }
    }

    pub fn send(&mut self, event: MenuEvent) {
        self.queue(TickInput { menu_events: vec![event], ..TickInput::default() });
    }

    /// However quick a tap is, a tick sees it held, and with the pointer where it was.
    fn queue(&mut self, input: TickInput) {
        let (input, is_full) = (TickInput { pointer: self.aim(), ..input }, self.waiting.len() >= MOST_WAITING);
        let fits = |last: &TickInput| {
            let undoes = input.actions.iter().any(|(action, _)| last.actions.iter().any(|(other, _)| other == action));
            !undoes && last.pointer == input.pointer
        };
        match self.waiting.back_mut() {
            Some(last) if is_full || fits(last) => last.extend(&input),
            _ => self.waiting.push_back(input),
        }
    }

    /// Runs the ticks that are due. Gives a replay's verdict when it comes to its end.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Option<Verdict>, ReportError> {
        let began = Instant::now();
        for _ in (0..self.clock.advance(elapsed)).take_while(|&done| done == 0 || began.elapsed() < LONGEST_TICKING) {
            let (ticking, mut input) = (Instant::now(), self.waiting.pop_front().unwrap_or_default());
            input.pointer = input.pointer.or(self.aim()).filter(|&aim| aim != self.game().stage().input.pointer);
            match &mut self.source {
                Source::Player { game, recorder, .. } => drop(recorder.step(game, Step::Tick(input))),
                Source::Replay { over: true, .. } => break,
                Source::Replay { playback, over } => {
                    let outcome = playback.step();
                    *over = !matches!(outcome, Ok(None));
                    if *over {
                        return outcome;
                    }
                }
            }
            self.overlays.ticks.add(ticking.elapsed());
        }
        Ok(None)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.source, Source::Replay { over: true, .. })
    }

    pub fn draw(&mut self, renderer: &mut Renderer, frame: &mut Frame, viewport: Viewport) {
        let (began, game) = (Instant::now(), self.game());
        let mut stage = game.stage();
        stage.scene.pointer = match self.pointer {
            _ if self.is_replay() => Some(Pointer::World(stage.input.pointer)),
            pixel => pixel.filter(|_| !stage.menus.covers_pointer()).map(|pixel| Pointer::Pixel(pixel.map(f64::from))),
        };
        stage.scene.camera.set_window([frame.width, frame.height], self.pointer.map(|pixel| pixel.map(f64::from)));
        drop(stage);
        self.view = Some(game.draw(renderer, frame, viewport, if self.is_over() { 1.0 } else { self.clock.alpha() }));
        self.overlays.frames.add(began.elapsed());
    }

    pub fn save(&mut self, renderer: &mut Renderer) -> Result<(), SaveError> {
        let Source::Player { game, listed, .. } = &mut self.source else { return Ok(()) };
        game.save()?;
        listed.iter().for_each(|path| worlds::write_thumbnail(path, game, renderer));
        Ok(())
    }
}
