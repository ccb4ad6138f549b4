//! The window system's input to the engine's.

use tilewright_runtime::app::{Input, Key};
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta};
use winit::keyboard::{Key as Logical, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f64 = 40.0;

/// A key by its position. winit and the engine both use the web's names.
pub fn of_keyboard(event: &KeyEvent) -> Option<Key> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    Key::from_name(&format!("{code:?}"))
}

/// The letter that the player's keyboard has on a key.
pub fn letter(event: &KeyEvent) -> Option<String> {
    let Logical::Character(text) = event.key_without_modifiers() else { return None };
    Some(text.to_uppercase())
}

pub fn of_mouse(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        MouseButton::Back => Some(Key::MouseBack),
        MouseButton::Forward => Some(Key::MouseForward),
        MouseButton::Other(_) => None,
    }
}

pub fn input(key: Key, state: ElementState) -> Input {
    if state.is_pressed() { Input::Pressed(key) } else { Input::Released(key) }
}

/// Gathers scrolling of any fineness into whole notches.
#[derive(Default)]
pub struct Wheel {
    turned: f64,
}

impl Wheel {
    pub fn turn(&mut self, delta: MouseScrollDelta) -> impl Iterator<Item = Key> + use<> {
        self.turned += match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
        };
        let notches = self.turned.trunc();
        self.turned -= notches;
        std::iter::repeat_n(if notches > 0.0 { Key::WheelUp } else { Key::WheelDown }, notches.abs() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fine_scrolling_adds_up_to_notches() {
        let mut wheel = Wheel::default();
        let mut turn = |lines| wheel.turn(MouseScrollDelta::LineDelta(0.0, lines)).collect::<Vec<_>>();
        assert_eq!(turn(0.75), []);
        assert_eq!(turn(0.75), [Key::WheelUp]);
        assert_eq!(turn(-2.5), [Key::WheelDown; 2]);
    }
}
