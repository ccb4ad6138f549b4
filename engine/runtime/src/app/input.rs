//! Who gets what the player does: the shell's menus first, then the game's, and then the actions of both.

use std::collections::BTreeSet;

use serde_json::json;
use tilewright_content::defs::Key;
use tilewright_script::TickInput;
use tilewright_ui::{Input, MenuEvent, Menus, Modifiers, Response, Viewport};

use super::App;
use super::bindings::Held;

/// A place for the pointer at which it is over nothing.
const NOWHERE: Input = Input::PointerMoved([-1 << 20; 2]);

#[derive(Default)]
pub struct Routing {
    down: BTreeSet<Key>,
    pointer: Option<[i32; 2]>,
    shell_keys: Held,
}

impl Routing {
    pub fn is_dragging(&self) -> bool {
        self.down.contains(&Key::MouseLeft)
    }

    fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.down.contains(&left) || self.down.contains(&right);
        Modifiers { shift: either(Key::ShiftLeft, Key::ShiftRight), ctrl: either(Key::ControlLeft, Key::ControlRight) }
    }

    fn offer(&self, menus: &mut Menus, input: &Input, viewport: Viewport) -> Response {
        menus.set_viewport(viewport);
        menus.handle(input, self.modifiers())
    }
}

/// Whether holding a key down in a menu should act again and again.
fn repeats(key: Key) -> bool {
    use Key::*;
    matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | PageUp | PageDown | Backspace | Delete | Tab)
}

impl App {
    pub fn input(&mut self, input: Input) {
        self.dirty = true;
        let mut is_repeat = false;
        match input {
            Input::Pressed(key) => is_repeat = !self.routing.down.insert(key),
            Input::Released(key) => drop(self.routing.down.remove(&key)),
            Input::PointerMoved(to) => self.routing.pointer = Some(to),
            Input::FocusLost => self.routing.down.clear(),
            Input::Typed(_) => {}
        }
        match input {
            Input::Pressed(key) if is_repeat && !repeats(key) => {}
            Input::Pressed(key) if self.controls.awaiting.is_some() => self.bind(key),
            _ => self.route(&input, is_repeat),
        }
        self.settle();
    }

    /// The pointer has left the window, so it is over nothing.
    pub fn lose_pointer(&mut self) {
        if !self.routing.is_dragging() {
            self.input(NOWHERE);
            self.routing.pointer = None;
            self.aim();
        }
    }

    /// Whether keys go to a text input.
    pub fn is_typing(&self) -> bool {
        let shell = &mut self.shell.game.stage().menus;
        shell.is_typing() || (!shell.has_modal() && self.game().is_some_and(|game| game.stage().menus.is_typing()))
    }

    fn route(&mut self, input: &Input, is_repeat: bool) {
        // The menus under a pointer that has not moved may have changed, or have been out of its reach.
        if let (&Input::Pressed(key), Some(at)) = (input, self.routing.pointer)
            && (Key::MouseLeft..=Key::WheelDown).contains(&key)
        {
            self.route(&Input::PointerMoved(at), false);
        }
        let (response, is_modal, covers_pointer) = {
            let menus = &mut self.shell.game.stage().menus;
            (self.routing.offer(menus, input, self.viewport), menus.has_modal(), menus.covers_pointer())
        };
        let mut consumed = response.consumed;
        match input {
            Input::PointerMoved(_) if covers_pointer => drop(self.offer_to_game(&NOWHERE)),
            Input::Pressed(_) | Input::Typed(_) if consumed || is_modal => {}
            _ => consumed |= self.offer_to_game(input),
        }
        let mut shell_input = TickInput { menu_events: response.events, ..TickInput::default() };
        match *input {
            Input::Pressed(key @ (Key::WheelUp | Key::WheelDown)) if !consumed && self.routing.modifiers().ctrl => {
                self.zoom(if key == Key::WheelUp { 1 } else { -1 });
            }
            Input::Pressed(key) if !consumed && !is_repeat => {
                shell_input.actions = self.routing.shell_keys.press(key, self.shell.game.content(), &self.settings);
                if let Some(session) = self.session.as_mut().filter(|_| !is_modal) {
                    session.press(key, &self.settings);
                }
            }
            Input::Released(key) => {
                shell_input.actions = self.routing.shell_keys.release(key);
                self.session.iter_mut().for_each(|session| session.release(Some(key)));
            }
            Input::FocusLost => {
                shell_input.actions = self.routing.shell_keys.release_all();
                self.session.iter_mut().for_each(|session| session.release(None));
            }
            _ => {}
        }
        // The shell answers at once, so that the next key finds the menu that this one opened.
        if shell_input != TickInput::default() {
            self.shell.game.tick(&shell_input);
        }
        self.aim();
    }

    /// Tells the session where the pointer is, and lets go of its keys if the shell has taken the keyboard.
    pub(super) fn aim(&mut self) {
        let Some(session) = &mut self.session else { return };
        let shell = &mut self.shell.game.stage().menus;
        if shell.has_modal() {
            session.release(None);
        }
        session.point_at(self.routing.pointer.filter(|_| !shell.has_modal() && !shell.covers_pointer()));
    }

    /// Offers an input to the game's menus, and says whether they took it.
    fn offer_to_game(&mut self, input: &Input) -> bool {
        let response = match (&self.session, &mut self.title) {
            (Some(session), _) if !session.is_replay() => {
                self.routing.offer(&mut session.game().stage().menus, input, self.viewport)
            }
            (None, Some(title)) => self.routing.offer(title, input, self.viewport),
            _ => return false,
        };
        let prefix = format!("{}:", self.shell.id);
        for event in response.events {
            match (event.message.strip_prefix(&prefix), &mut self.session) {
                (Some(screen), _) => self.ask_for_screen(screen, &event, input),
                (None, Some(session)) => session.send(event),
                (None, None) => {}
            }
        }
        response.consumed
    }

    /// Only a player's own click or key asks for a screen. A pack cannot do so by moving a menu under the pointer.
    fn ask_for_screen(&mut self, screen: &str, event: &MenuEvent, input: &Input) {
        if event.text.is_none() && matches!(input, Input::Pressed(_) | Input::Released(_)) {
            self.shell.tell("asked", &json!({ "screen": screen }));
        }
    }

    pub(super) fn zoom(&mut self, notches: i32) {
        self.game().iter().for_each(|game| game.stage().scene.camera.step_zoom(notches));
    }
}
