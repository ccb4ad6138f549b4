//! The `test` table.

use mlua::Function;
use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::Value;
use tilewright_ui::scene::Pointer;
use tilewright_ui::{Click, MouseButton};

use super::ids::{ActionId, MenuId, unknown};
use super::options::Options;
use super::{ApiTable, Audience, Cx, Refusal, Result, functions, refuse};
use crate::guest::Request;
use crate::plain::{first_difference, path_text, shown};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "test",
    doc: "For the files in `tests/`, and for the console. Time moves only through `step`, and presses and clicks \
          arrive in the next tick.",
    audience: Audience::Guests,
    parts: &[FUNCTIONS, super::scene::FUNCTIONS],
};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct ClickOptions {
    index: Option<usize>,
    #[schemars(with = "String")]
    button: MouseButton,
    shift: bool,
    ctrl: bool,
    x: Option<f64>,
    y: Option<f64>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct DragOptions {
    index: Option<usize>,
    to_menu: Option<String>,
    to_element: Option<String>,
    to_index: Option<usize>,
    #[schemars(with = "String")]
    button: MouseButton,
    shift: bool,
    ctrl: bool,
}

fn ask(cx: &Cx, request: Request) -> Result<Value> {
    drop(cx.stage()?);
    cx.vm.guest.ask(request).map_err(Refusal)
}

functions! {
    /// Declares a test. Each runs in a fresh world of seed 0, and fails on any error, a pack's included.
    fn case(cx: &Cx, name: String, body: Function) -> Result<()> {
        let mut cases = cx.vm.guest.cases.borrow_mut();
        if cx.host.declaring.get() == 0 {
            return refuse("cases are declared at the top level of a file in `tests/`");
        }
        if cases.iter().any(|(known, _)| *known == name) {
            return refuse(format!("this file already has a case called `{name}`"));
        }
        cases.push((name, body));
        Ok(())
    }

    /// Runs the game for some ticks, or for one.
    fn step(cx: &Cx, ticks: Option<u32>) -> Result<()> {
        ask(cx, Request::Step(ticks.unwrap_or(1))).map(drop)
    }

    /// Raises an error that shows where two values differ, if they do. Tables are compared by what they hold.
    fn equal(_cx: &Cx, actual: Value, expected: Value) -> Result<()> {
        let Some((path, got, wanted)) = first_difference(&actual, &expected) else { return Ok(()) };
        let difference = format!("expected {}, got {}", shown(wanted), shown(got));
        if path.is_empty() {
            return refuse(difference);
        }
        let place = path_text("actual", &path);
        refuse(format!("at `{place}`, {difference}\n- expected {}\n+ actual   {}", shown(&expected), shown(&actual)))
    }

    /// Raises an error unless two numbers are within `tolerance`, or a millionth, of each other.
    fn near(_cx: &Cx, actual: f64, expected: f64, tolerance: Option<f64>) -> Result<()> {
        let tolerance = tolerance.unwrap_or(1e-6);
        if (actual - expected).abs() <= tolerance {
            return Ok(());
        }
        refuse(format!("expected {expected}, give or take {tolerance}, got {actual}"))
    }

    /// Holds down an action.
    fn press(cx: &Cx, action: ActionId) -> Result<()> {
        cx.stage()?.next_input.actions.push((action.0.to_string(), true));
        Ok(())
    }

    /// Lets go of an action.
    fn release(cx: &Cx, action: ActionId) -> Result<()> {
        cx.stage()?.next_input.actions.push((action.0.to_string(), false));
        Ok(())
    }

    /// Moves the pointer to a point of the world.
    fn point(cx: &Cx, x: f64, y: f64) -> Result<()> {
        let mut stage = cx.stage()?;
        stage.next_input.pointer = Some([x, y]);
        stage.scene.pointer = Some(Pointer::World([x, y]));
        Ok(())
    }

    /// Clicks the element of an open menu that has this id. `index` picks one of a list's, from 1. On a minimap,
    /// `x` and `y` are the point of the world.
    fn click(cx: &Cx, menu: MenuId, element: String, options: Option<Options<ClickOptions>>) -> Result<()> {
        let ClickOptions { index, button, shift, ctrl, x, y } = Options::or_default(options);
        let mut stage = cx.stage()?;
        let events = stage.menus.click(&menu.0, &element, index, Click { button, shift, ctrl, x, y })?;
        stage.next_input.menu_events.extend(events);
        Ok(())
    }

    /// Presses a button on an element, and releases it on `to_element` of `to_menu`, which are the same unless given.
    fn drag(cx: &Cx, menu: MenuId, element: String, options: Options<DragOptions>) -> Result<()> {
        let DragOptions { index, to_menu, to_element, to_index, button, shift, ctrl } = options.0;
        let to = (to_menu.as_deref().unwrap_or(&menu.0), to_element.as_deref().unwrap_or(&element), to_index);
        let mut stage = cx.stage()?;
        let events = stage.menus.drag((&menu.0, &element, index), to, Click { button, shift, ctrl, ..Click::default() })?;
        stage.next_input.menu_events.extend(events);
        Ok(())
    }

    /// Clicks beside a modal menu, with the right button if `right`.
    fn click_outside(cx: &Cx, menu: MenuId, right: Option<bool>) -> Result<()> {
        let button = if right == Some(true) { MouseButton::Right } else { MouseButton::Left };
        let mut stage = cx.stage()?;
        let event = stage.menus.click_outside(&menu.0, Click { button, ..Click::default() })?;
        stage.next_input.menu_events.push(event);
        Ok(())
    }

    /// Replaces the text of an input, and then presses Enter if `submit`.
    fn r#type(cx: &Cx, menu: MenuId, element: String, text: String, submit: Option<bool>) -> Result<()> {
        let mut stage = cx.stage()?;
        let events = stage.menus.type_text(&menu.0, &element, &text, submit == Some(true))?;
        stage.next_input.menu_events.extend(events);
        Ok(())
    }

    /// What an element of an open menu says. A slot says its count and item, as in `3 ruby:ore`.
    fn text(cx: &Cx, menu: MenuId, element: String, index: Option<usize>) -> Result<String> {
        Ok(cx.stage()?.menus.text(&menu.0, &element, index)?)
    }

    /// Saves the world and goes on from the save, as a player who quits and comes back.
    fn reload(cx: &Cx) -> Result<()> {
        ask(cx, Request::Reload).map(drop)
    }

    /// A hash of all the state: terrain, entities, inventories, timers, storage and random streams.
    #[returns = "string"]
    fn hash(cx: &Cx) -> Result<Value> {
        ask(cx, Request::Hash)
    }

    /// A copy of a pack's `storage`.
    fn storage(cx: &Cx, pack: String) -> Result<Value> {
        let (host, stage) = (&cx.host, cx.stage()?);
        host.pack(&pack).ok_or_else(|| unknown("loaded pack", &pack, host.packs.iter().map(|pack| &*pack.id)))?;
        let vm = host.vms().find(|vm| *vm.account.pack == *pack);
        Ok(vm.map_or_else(|| Value::table([]), |vm| host.storage_of(vm, &stage)))
    }

    /// The faults that packs have raised since the last call, which then no longer fail the test or the run.
    #[returns = "{ { code: string, message: string, pack: string?, file: string?, line: number? } }"]
    fn faults(cx: &Cx) -> Result<Value> {
        ask(cx, Request::TakeProblems)
    }
}
