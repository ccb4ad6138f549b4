//! The pointer and the wheel.

use tilewright_content::defs::{ElementType, Flow, Key};

use super::event::{Click, MenuEvent, Modifiers, MouseButton, Response, Target};
use super::menus::Menus;
use super::node::{NodeKey, ancestry};

/// How far a notch of the wheel scrolls, in interface units.
const NOTCH: f32 = 24.0;

#[derive(Default)]
pub struct Pointer {
    pub position: Option<[i32; 2]>,
    /// The control that it was last seen over.
    over: Option<Handle>,
    pub held: Option<Held>,
}

/// A node, in a form that outlasts changes of data.
#[derive(Clone, PartialEq)]
pub struct Handle {
    pub menu: String,
    pub key: NodeKey,
}

/// A button that went down on a node.
pub struct Held {
    pub on: Handle,
    button: MouseButton,
    from: Target,
    is_scrollbar: bool,
}

impl Menus {
    /// The menu that has the pointer, and the node. A modal menu has it even where it has no node.
    pub(super) fn under_pointer(&self) -> Option<(usize, Option<usize>)> {
        self.open.iter().enumerate().rev().find_map(|(at, menu)| {
            let node = self.pointer.position.and_then(|point| menu.node_at(point));
            (node.is_some() || menu.is_modal()).then_some((at, node))
        })
    }

    pub(super) fn hovered_control(&self) -> Option<(usize, usize)> {
        let (menu, node) = self.under_pointer()?;
        Some((menu, self.open[menu].control_of(node?)?))
    }

    fn handle_of(&self, (menu, node): (usize, usize)) -> Handle {
        Handle { menu: self.open[menu].id().to_owned(), key: self.open[menu].nodes[node].key }
    }

    pub(super) fn move_pointer(&mut self, to: [i32; 2], modifiers: Modifiers) -> Response {
        self.pointer.position = Some(to.map(|side| side.clamp(-1 << 20, 1 << 20)));
        self.navigating = false;
        let mut events = Vec::from_iter(self.drag_held());
        let control = self.hovered_control();
        let over = control.map(|control| self.handle_of(control));
        let drags_on = |(menu, node): (usize, usize)| {
            self.open[menu].nodes[node].kind == ElementType::Minimap
                && self.pointer.held.as_ref().map(|held| &held.on) == over.as_ref()
        };
        if let Some((menu, node)) = control.filter(|&control| over != self.pointer.over || drags_on(control)) {
            let (menu, held) = (&self.open[menu], self.pointer.held.as_ref());
            let handlers = &menu.nodes[node].handlers;
            let message = if held.is_some() { &handlers.drag } else { &handlers.hover };
            let click = Click::new(held.map(|held| held.button).unwrap_or_default(), modifiers);
            let event = menu.event(Some(node), message.as_deref(), menu.aimed(node, click, self.pointer.position));
            events.extend(event.map(|event| MenuEvent { from: held.map(|held| held.from.clone()), ..event }));
        }
        self.pointer.over = over;
        Response { consumed: self.under_pointer().is_some(), events }
    }

    /// Moves the slider or scrollbar that is held to the pointer.
    fn drag_held(&mut self) -> Option<MenuEvent> {
        let (held, [x, y]) = (self.pointer.held.as_ref()?, self.pointer.position?);
        let at = self.position(&held.on.menu)?;
        let menu = &mut self.open[at];
        let node = menu.find(held.on.key)?;
        if !held.is_scrollbar {
            let rect = menu.places[node].rect;
            return menu.slide(node, f64::from(x - rect.x) / f64::from((rect.width - 1).max(1)));
        }
        let ([track, thumb], scroll) = (menu.scrollbar(node)?, menu.overflow(node)?);
        let (along, free) = match menu.nodes[node].placement.direction {
            Flow::Row => (x - track.x - thumb.width / 2, track.width - thumb.width),
            Flow::Column => (y - track.y - thumb.height / 2, track.height - thumb.height),
        };
        let share = (along as f32 / free.max(1) as f32).clamp(0.0, 1.0);
        menu.scroll_by(node, (share * scroll.range as f32) as i32 - scroll.offset);
        None
    }

    pub(super) fn press_button(&mut self, click: Click) -> Response {
        self.navigating = false;
        for menu in self.open.iter_mut().filter(|menu| !menu.is_modal()) {
            menu.focus = None;
        }
        let Some((at, node)) = self.under_pointer() else { return Response::default() };
        let menu = &self.open[at];
        let (Some(node), Some(point)) = (node, self.pointer.position) else {
            let event = menu.event(None, menu.def.on_click_outside.as_deref(), click);
            return Response { consumed: true, events: Vec::from_iter(event) };
        };
        let is_scrollbar =
            menu.scrollbar(node).is_some_and(|[track, _]| track.inset(-menu.scale().dot()).contains(point));
        let Some(node) = is_scrollbar.then_some(node).or_else(|| menu.control_of(node)) else {
            return Response { consumed: true, events: Vec::new() };
        };
        let on = self.handle_of((at, node));
        let mut events = Vec::new();
        let menu = &mut self.open[at];
        if !is_scrollbar {
            let click = menu.aimed(node, click, Some(point));
            events.extend(menu.event(Some(node), menu.nodes[node].handlers.press.as_deref(), click));
            if menu.nodes[node].takes_focus() {
                menu.focus = Some(on.key);
            }
            let (face, left) = (menu.scale().face(&menu.nodes[node]), menu.text_start(node, &mut self.typesetter));
            menu.edit(node, |field, _| field.caret = self.typesetter.fitting(face, &field.text, point[0] - left));
        }
        self.pointer.over = Some(on.clone());
        self.pointer.held = Some(Held { on, button: click.button, from: menu.target(Some(node)), is_scrollbar });
        events.extend(self.drag_held());
        Response { consumed: true, events }
    }

    pub(super) fn release_button(&mut self, click: Click) -> Response {
        let Some(held) = self.pointer.held.take_if(|held| held.button == click.button) else {
            return Response::default();
        };
        let mut events = Vec::new();
        if let Some((at, node)) = self.hovered_control().filter(|_| !held.is_scrollbar) {
            let menu = &self.open[at];
            let (handlers, click) = (&menu.nodes[node].handlers, menu.aimed(node, click, self.pointer.position));
            let release = menu.event(Some(node), handlers.release.as_deref(), click);
            events.extend(release.map(|event| MenuEvent { from: Some(held.from), ..event }));
            if self.handle_of((at, node)) == held.on {
                events.extend(menu.event(Some(node), handlers.click.as_deref(), click));
            }
        }
        Response { consumed: true, events }
    }

    /// Nothing if the key is not the wheel. Over a menu that neither scrolls nor is modal, the wheel is the game's.
    pub(super) fn turn_wheel(&mut self, key: Key) -> Option<Response> {
        let direction = match key {
            Key::WheelUp => -1,
            Key::WheelDown => 1,
            _ => return None,
        };
        let consumed = self.under_pointer().is_some_and(|(at, node)| {
            let menu = &mut self.open[at];
            let scroll = node.and_then(|node| ancestry(&menu.nodes, node).find(|&at| menu.overflow(at).is_some()));
            if let Some(scroll) = scroll {
                menu.scroll_by(scroll, direction * menu.scale().pixels(NOTCH));
            }
            scroll.is_some() || menu.is_modal()
        });
        Some(Response { consumed, events: Vec::new() })
    }
}
