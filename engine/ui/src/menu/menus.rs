//! The open menus of one game.

use std::sync::Arc;

use tilewright_content::defs::MenuDef;
use tilewright_content::{Code, Content, Def, Diagnostic, Value};

use super::event::{Click, Input, MenuEvent, Modifiers, MouseButton, Response};
use super::layout::Viewport;
use super::open::OpenMenu;
use super::pointer::Pointer;
use crate::text::Typesetter;
use crate::{DisplayList, Rect};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MenuError {
    #[error("no menu is called `{0}`")]
    Unknown(String),
    #[error("the menu `{0}` is not open")]
    Closed(String),
    #[error("a menu's data must be a table")]
    NotATable,
    #[error("the menu `{menu}` shows no element `{element}`{}; it shows {shown}",
        .index.map(|index| format!(" at index {index}")).unwrap_or_default())]
    NoElement { menu: String, element: String, index: Option<usize>, shown: String },
    #[error("the menu `{menu}` has {excess}, so it cannot be shown")]
    TooLarge { menu: String, excess: String },
    #[error("the element `{0}` is disabled")]
    Disabled(String),
    #[error("the element `{0}` has no `on_click`, `on_press` or `on_release`")]
    NotClickable(String),
    #[error("the menu `{0}` has no `on_click_outside`")]
    NoOutside(String),
    #[error("the element `{0}` is not an input")]
    NotAnInput(String),
}

pub struct Menus {
    content: Arc<Content>,
    language: String,
    /// Back to front.
    pub(super) open: Vec<OpenMenu>,
    pub(super) viewport: Viewport,
    pub(super) typesetter: Typesetter,
    pub(super) pointer: Pointer,
    /// Whether the keyboard was used more recently than the pointer, so that the focus shows.
    pub(super) navigating: bool,
    revision: u64,
}

impl Menus {
    pub fn new(content: Arc<Content>) -> Menus {
        let (open, viewport, typesetter, pointer) = Default::default();
        Menus { content, language: "en".into(), open, viewport, typesetter, pointer, navigating: false, revision: 0 }
    }

    /// Open menus carry on with their new definitions. Those that no longer have one close.
    pub fn set_content(&mut self, content: Arc<Content>) {
        self.open.retain_mut(|menu| {
            menu.stale = true;
            content.menus.get(menu.id()).map(|def| menu.def = def.clone()).is_some()
        });
        self.content = content;
        self.restack();
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Sets the language of translations. Scripts cannot tell what it is.
    pub fn set_language(&mut self, language: &str) {
        if self.language != language {
            self.language = language.into();
            self.set_content(self.content.clone());
        }
    }

    /// Opens a menu above the others of its `order`. One that is open already just takes the new data.
    pub fn open(&mut self, menu: &str, data: Value) -> Result<(), MenuError> {
        let (def, data) = (self.def(menu)?.clone(), table(data)?);
        match self.position(menu) {
            Some(at) => self.replace_data(at, data),
            None => {
                self.open.push(OpenMenu::new(def, data));
                self.restack();
            }
        }
        Ok(())
    }

    /// Replaces the fields that `changes` has, and keeps the rest. Does nothing if the menu is closed.
    pub fn set(&mut self, menu: &str, changes: Value) -> Result<(), MenuError> {
        self.def(menu)?;
        let changes = table(changes)?;
        if let Some(at) = self.position(menu) {
            let merged = Value::table(self.open[at].data.entries().iter().chain(changes.entries()).cloned());
            self.replace_data(at, merged);
        }
        Ok(())
    }

    pub fn close(&mut self, menu: &str) -> Result<(), MenuError> {
        self.def(menu)?;
        if let Some(at) = self.position(menu) {
            self.open.remove(at);
            self.revision += 1;
        }
        Ok(())
    }

    pub fn close_all(&mut self) {
        self.open.clear();
        self.revision += 1;
    }

    /// A warning for each menu that has turned out too large to show, once each time that it is opened.
    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        let unreported = self.open.iter_mut().filter(|menu| !menu.is_reported);
        let problem = |menu: &mut OpenMenu| {
            let warning = Diagnostic::warning(Code::OverLimit, too_large(menu)?.to_string());
            menu.is_reported = true;
            let help = "show less at once, or put a long list in a `scroll` as a column, or as a grid with `columns`";
            Some(warning.at(menu.def.definition.origin.clone()).with_help(help))
        };
        unreported.filter_map(problem).collect()
    }

    pub fn is_open(&self, menu: &str) -> bool {
        self.position(menu).is_some()
    }

    pub fn data(&self, menu: &str) -> Option<&Value> {
        self.position(menu).map(|at| &self.open[at].data)
    }

    /// The id and data of each open menu, back to front.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.open.iter().map(|menu| (menu.id(), &menu.data))
    }

    /// Grows whenever a script or a reload changes what is shown.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Call in the tick, before delivering an event. Gives the menu's data, or nothing if the menu has closed
    /// meanwhile and the event is to be dropped.
    pub fn accept(&mut self, event: &MenuEvent) -> Option<Value> {
        let at = self.position(&event.target.menu)?;
        if !event.closes {
            return Some(self.open[at].data.clone());
        }
        self.revision += 1;
        Some(self.open.remove(at).data)
    }

    /// What an element says. A slot says its count and item, as in `3 ruby:ore`.
    pub fn text(&mut self, menu: &str, element: &str, index: Option<usize>) -> Result<String, MenuError> {
        let (menu, at) = self.element(menu, element, index)?;
        Ok(menu.text(at))
    }

    /// The events of clicking an element.
    pub fn click(
        &mut self,
        menu: &str,
        element: &str,
        index: Option<usize>,
        click: Click,
    ) -> Result<Vec<MenuEvent>, MenuError> {
        let (menu, at) = self.enabled_element(menu, element, index)?;
        let events = menu.control_of(at).map(|control| menu.click(control, click)).unwrap_or_default();
        if events.is_empty() { Err(MenuError::NotClickable(element.to_owned())) } else { Ok(events) }
    }

    /// The events of a button going down on one element and coming up on another. Each is a menu, an id and an index.
    pub fn drag(
        &mut self,
        from: (&str, &str, Option<usize>),
        to: (&str, &str, Option<usize>),
        click: Click,
    ) -> Result<Vec<MenuEvent>, MenuError> {
        let not_clickable = |element: &str| MenuError::NotClickable(element.to_owned());
        let (menu, at) = self.enabled_element(from.0, from.1, from.2)?;
        let at = menu.control_of(at).ok_or_else(|| not_clickable(from.1))?;
        let (press, origin) =
            (menu.event(Some(at), menu.nodes[at].handlers.press.as_deref(), click), menu.target(Some(at)));
        let (menu, at) = self.enabled_element(to.0, to.1, to.2)?;
        let at = menu.control_of(at).ok_or_else(|| not_clickable(to.1))?;
        let messages = [&menu.nodes[at].handlers.drag, &menu.nodes[at].handlers.release];
        let arrivals = messages.into_iter().filter_map(|message| menu.event(Some(at), message.as_deref(), click));
        Ok(press.into_iter().chain(arrivals.map(|event| MenuEvent { from: Some(origin.clone()), ..event })).collect())
    }

    /// The event of a click that misses a menu.
    pub fn click_outside(&self, menu: &str, click: Click) -> Result<MenuEvent, MenuError> {
        let open = &self.open[self.position(menu).ok_or_else(|| MenuError::Closed(menu.to_owned()))?];
        open.event(None, open.def.on_click_outside.as_deref(), click)
            .ok_or_else(|| MenuError::NoOutside(menu.to_owned()))
    }

    /// The events of replacing an input's text and then, if `submit`, pressing Enter.
    pub fn type_text(
        &mut self,
        menu: &str,
        input: &str,
        text: &str,
        submit: bool,
    ) -> Result<Vec<MenuEvent>, MenuError> {
        let (menu, at) = self.enabled_element(menu, input, None)?;
        if !menu.nodes[at].is_input() {
            return Err(MenuError::NotAnInput(input.to_owned()));
        }
        let change = menu.edit(at, |field, max_length| {
            field.replace(String::new());
            field.insert(text, max_length);
        });
        Ok(change.into_iter().chain(submit.then(|| menu.submit(at, Click::default())).flatten()).collect())
    }

    /// Where an element is in the window.
    pub fn rect(&mut self, menu: &str, element: &str, index: Option<usize>) -> Result<Rect, MenuError> {
        self.position(menu).into_iter().for_each(|at| self.unfold(at));
        let (menu, at) = self.element(menu, element, index)?;
        Ok(menu.places[at].rect)
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    pub fn handle(&mut self, input: &Input, modifiers: Modifiers) -> Response {
        self.refresh();
        match *input {
            Input::PointerMoved(to) => self.move_pointer(to, modifiers),
            Input::Pressed(key) => match MouseButton::of(key) {
                Some(button) => self.press_button(Click::new(button, modifiers)),
                None => self.turn_wheel(key).unwrap_or_else(|| self.press_key(key, modifiers)),
            },
            Input::Released(key) => MouseButton::of(key)
                .map(|button| self.release_button(Click::new(button, modifiers)))
                .unwrap_or_default(),
            Input::Typed(ref text) => self.type_into_focus(text),
            Input::FocusLost => {
                self.pointer = Pointer::default();
                Response::default()
            }
        }
    }

    /// Whether a menu keeps the pointer from the world where it is now.
    pub fn covers_pointer(&mut self) -> bool {
        self.refresh();
        self.under_pointer().is_some()
    }

    pub fn has_modal(&mut self) -> bool {
        self.refresh();
        self.open.iter().any(OpenMenu::is_modal)
    }

    /// Whether keys go to an input.
    pub fn is_typing(&mut self) -> bool {
        self.refresh();
        self.keyboard_menu().is_some_and(|at| self.open[at].focused_input().is_some())
    }

    /// Everything to paint. Only menus whose data or viewport changed are laid out again.
    pub fn draw(&mut self, viewport: Viewport) -> DisplayList {
        self.viewport = viewport;
        self.refresh();
        self.paint()
    }

    pub(super) fn refresh(&mut self) {
        for menu in &mut self.open {
            menu.refresh(&self.content, &self.language, self.viewport, &mut self.typesetter);
        }
    }

    /// Builds and lays out the pages of a menu's long lists that are far out of sight.
    pub(super) fn unfold(&mut self, at: usize) {
        self.open[at].build_whole(&self.content, &self.language);
        self.refresh();
    }

    fn restack(&mut self) {
        self.open.sort_by(|a, b| a.def.order.total_cmp(&b.def.order));
        self.revision += 1;
    }

    fn replace_data(&mut self, at: usize, data: Value) {
        let menu = &mut self.open[at];
        if menu.data != data {
            (menu.data, menu.stale) = (data, true);
            self.revision += 1;
        }
    }

    fn def(&self, menu: &str) -> Result<&Arc<Def<MenuDef>>, MenuError> {
        self.content.menus.get(menu).ok_or_else(|| MenuError::Unknown(menu.to_owned()))
    }

    pub(super) fn position(&self, menu: &str) -> Option<usize> {
        self.open.iter().position(|open| open.id() == menu)
    }

    fn element(
        &mut self,
        menu: &str,
        element: &str,
        index: Option<usize>,
    ) -> Result<(&mut OpenMenu, usize), MenuError> {
        self.def(menu)?;
        let at = self.position(menu).ok_or_else(|| MenuError::Closed(menu.to_owned()))?;
        let open = &mut self.open[at];
        open.build_whole(&self.content, &self.language);
        too_large(open).map_or(Ok(()), Err)?;
        let found = (open.nodes.iter())
            .position(|node| node.id.as_deref() == Some(element) && index.is_none_or(|_| node.index == index));
        let Some(found) = found else {
            let ids: std::collections::BTreeSet<_> = open.nodes.iter().filter_map(|node| node.id.as_ref()).collect();
            let ids: Vec<_> = ids.into_iter().take(20).map(|id| format!("`{id}`")).collect();
            let shown = if ids.is_empty() { "none with an id".to_owned() } else { ids.join(", ") };
            return Err(MenuError::NoElement { menu: menu.to_owned(), element: element.to_owned(), index, shown });
        };
        Ok((open, found))
    }

    fn enabled_element(
        &mut self,
        menu: &str,
        element: &str,
        index: Option<usize>,
    ) -> Result<(&mut OpenMenu, usize), MenuError> {
        let (menu, at) = self.element(menu, element, index)?;
        if menu.nodes[at].inherited.enabled { Ok((menu, at)) } else { Err(MenuError::Disabled(element.to_owned())) }
    }
}

fn too_large(menu: &OpenMenu) -> Option<MenuError> {
    menu.excess().map(|excess| MenuError::TooLarge { menu: menu.id().into(), excess: excess.into() })
}

fn table(data: Value) -> Result<Value, MenuError> {
    match data {
        Value::Nil => Ok(Value::table([])),
        Value::Table(_) => Ok(data),
        _ => Err(MenuError::NotATable),
    }
}
