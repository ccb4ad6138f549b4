//! Keys: the focus, typing and Escape.

use tilewright_content::defs::{Flow, Key};

use super::event::{Click, MenuEvent, Modifiers, MouseButton, Response};
use super::menus::Menus;
use super::node::{Widget, ancestry};
use super::open::OpenMenu;

/// How much of a slider's length an arrow moves it by.
const SLIDER_STEP: f64 = 0.05;

impl Menus {
    pub(super) fn keyboard_menu(&self) -> Option<usize> {
        self.open.iter().rposition(|menu| menu.is_modal() || menu.def.keyboard || menu.focused_input().is_some())
    }

    pub(super) fn type_into_focus(&mut self, text: &str) -> Response {
        let input = self.keyboard_menu().and_then(|menu| Some((menu, self.open[menu].focused_input()?)));
        let Some((menu, input)) = input else { return Response::default() };
        taken(self.open[menu].edit(input, |field, max_length| field.insert(text, max_length)))
    }

    pub(super) fn press_key(&mut self, key: Key, modifiers: Modifiers) -> Response {
        let Some(at) = self.keyboard_menu() else { return Response::default() };
        if key == Key::Escape {
            return self.escape(at);
        }
        let (menu, click) = (&mut self.open[at], Click::new(MouseButton::Left, modifiers));
        if let Some(response) = menu.focused_input().and_then(|input| edit(menu, input, key, click)) {
            return response;
        }
        // A focus that a click left behind does not show, so it must not act either.
        let focused = menu.focused().filter(|&at| self.navigating || menu.nodes[at].wants_focus);
        let slider = focused.map(|at| (at, &menu.nodes[at])).filter(|(_, node)| node.is_slider());
        match (key, focused, slider.map(|(at, node)| (at, &node.widget))) {
            (Key::Enter | Key::NumpadEnter, Some(focused), _) => return taken(menu.click(focused, click)),
            (Key::ArrowLeft | Key::ArrowRight, _, Some((slider, &Widget::Bar { share, .. }))) => {
                let step = if key == Key::ArrowLeft { -SLIDER_STEP } else { SLIDER_STEP };
                return taken(menu.slide(slider, f64::from(share) + step));
            }
            (Key::PageUp | Key::PageDown, ..) => page(menu, key == Key::PageDown),
            (Key::Tab, ..) => self.move_focus(at, modifiers.shift, |menu| tab(menu, modifiers.shift)),
            (Key::ArrowUp, ..) => self.move_focus(at, true, |menu| step(menu, [0, -1])),
            (Key::ArrowDown, ..) => self.move_focus(at, false, |menu| step(menu, [0, 1])),
            (Key::ArrowLeft, ..) => step(menu, [-1, 0]).into_iter().for_each(|next| focus(menu, next)),
            (Key::ArrowRight, ..) => step(menu, [1, 0]).into_iter().for_each(|next| focus(menu, next)),
            _ => return Response::default(),
        }
        self.navigating = true;
        self.refresh();
        taken(None)
    }

    /// If the way to the next stop passes pages of a long list that are not built, one of those may hold a nearer one.
    fn move_focus(&mut self, at: usize, backwards: bool, next: impl Fn(&OpenMenu) -> Option<usize>) {
        let menu = &self.open[at];
        let (count, target) = (menu.nodes.len(), next(menu));
        let from = menu.focused().unwrap_or(if backwards { count } else { 0 });
        let onwards = (1..=count).map(|step| if backwards { from + count - step } else { from + step });
        // With no stop ahead, the way ends where the menu does.
        let onwards = onwards.take_while(|node| target.is_some() || (*node >= count) == backwards);
        if onwards.map(|node| node % count).take_while(|&node| Some(node) != target).any(|at| menu.nodes[at].is_blank())
        {
            self.unfold(at);
        }
        let menu = &mut self.open[at];
        next(menu).into_iter().for_each(|next| focus(menu, next));
    }

    /// Leaves an input of a menu that is not modal, or else closes the topmost modal menu.
    fn escape(&mut self, keyboard_menu: usize) -> Response {
        let menu = &mut self.open[keyboard_menu];
        if !menu.is_modal() && menu.focused_input().is_some() {
            menu.focus = None;
            return taken(None);
        }
        let modal = self.open.iter().rfind(|menu| menu.is_modal()).filter(|menu| menu.def.closable);
        let event = modal.and_then(|menu| menu.event(None, Some("close"), Click::default()));
        event.map(|event| taken([MenuEvent { closes: true, ..event }])).unwrap_or_default()
    }
}

fn taken(events: impl IntoIterator<Item = MenuEvent>) -> Response {
    Response { consumed: true, events: events.into_iter().collect() }
}

/// Gives a key to an input. Nothing if it is a function key, or one that moves the focus or the page.
fn edit(menu: &mut OpenMenu, input: usize, key: Key, click: Click) -> Option<Response> {
    let has_history = matches!(menu.nodes[input].widget, Widget::Input { clear_on_submit: true, .. });
    Some(taken(match key {
        Key::Enter | Key::NumpadEnter => menu.submit(input, click),
        Key::ArrowUp | Key::ArrowDown if has_history => menu.edit(input, |field, _| field.recall(key == Key::ArrowUp)),
        Key::ArrowUp | Key::ArrowDown | Key::Tab | Key::PageUp | Key::PageDown => return None,
        _ if (Key::F1..=Key::F12).contains(&key) => return None,
        _ => menu.edit(input, |field, _| field.press(key, click.ctrl)),
    }))
}

fn stops(menu: &OpenMenu) -> Vec<usize> {
    (0..menu.nodes.len()).filter(|&at| menu.nodes[at].takes_focus()).collect()
}

fn tab(menu: &OpenMenu, backwards: bool) -> Option<usize> {
    let mut stops = stops(menu);
    if backwards {
        stops.reverse();
    }
    let after = menu.focused().and_then(|focused| stops.iter().position(|&stop| stop == focused));
    after.and_then(|at| stops.get(at + 1)).or(stops.first()).copied()
}

/// The nearest stop in a direction, preferring those in line with the focus.
fn step(menu: &OpenMenu, [right, down]: [i32; 2]) -> Option<usize> {
    let Some(from) = menu.focused() else { return tab(menu, right + down < 0) };
    let from = menu.places[from].rect;
    let costs = stops(menu).into_iter().filter_map(|stop| {
        let to = menu.places[stop].rect;
        let apart_x = (to.x - from.right()).max(from.x - to.right());
        let apart_y = (to.y - from.bottom()).max(from.y - to.bottom());
        let (ahead, aside) = if right == 0 { (apart_y, apart_x) } else { (apart_x, apart_y) };
        let [x, y] = [0, 1].map(|axis| to.center()[axis] - from.center()[axis]);
        (ahead >= 0 && x * right + y * down > 0).then_some(((ahead + 4 * aside.max(0), x.abs() + y.abs()), stop))
    });
    costs.min().map(|(_, nearest)| nearest)
}

/// Focuses a node and scrolls it into sight.
fn focus(menu: &mut OpenMenu, at: usize) {
    menu.focus = Some(menu.nodes[at].key);
    for outer in ancestry(&menu.nodes, at).skip(1).filter(|&at| menu.overflow(at).is_some()).collect::<Vec<_>>() {
        let placement = &menu.nodes[outer].placement;
        let (rect, room) = (menu.places[at].rect, menu.scale().inside(menu.places[outer].rect, placement.padding));
        let (before, after) = match placement.direction {
            Flow::Row => (rect.x - room.x, rect.right() - room.right()),
            Flow::Column => (rect.y - room.y, rect.bottom() - room.bottom()),
        };
        menu.scroll_by(outer, after.max(0).min(before));
    }
}

fn page(menu: &mut OpenMenu, down: bool) {
    if let Some(scroll) = (0..menu.nodes.len()).find(|&at| menu.overflow(at).is_some()) {
        let most_of_it = menu.places[scroll].rect.height * 4 / 5;
        menu.scroll_by(scroll, if down { most_of_it } else { -most_of_it });
    }
}
