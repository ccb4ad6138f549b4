use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;
use tilewright_content::defs::Key;
use tilewright_content::{Content, Def, Definition, Json, Value};

use super::*;
use crate::{Paint, Rect};

fn content(menus: &Json) -> Arc<Content> {
    let defs = menus.as_object().unwrap().iter().map(|(id, json)| {
        let definition = Arc::new(Definition::new(id, json));
        Arc::new(Def { definition, fields: serde_json::from_value(json.clone()).unwrap() })
    });
    Arc::new(Content { menus: defs.collect(), ..Content::default() })
}

/// One menu, called `m`, open in a window of 1280 by 720.
fn open(menu: Json, data: Json) -> Menus {
    let mut menus = Menus::new(content(&json!({ "m": menu })));
    menus.open("m", (&data).into()).unwrap();
    menus
}

fn send(menus: &mut Menus, input: Input) -> Response {
    menus.handle(&input, Modifiers::default())
}

fn point_at(menus: &mut Menus, element: &str, index: Option<usize>) -> Response {
    let centre = menus.rect("m", element, index).unwrap().center();
    send(menus, Input::PointerMoved(centre))
}

fn press(menus: &mut Menus, keys: &[Key]) -> Vec<MenuEvent> {
    keys.iter().flat_map(|&key| send(menus, Input::Pressed(key)).events).collect()
}

fn tally() -> Json {
    json!({ "root": { "type": "row", "anchor": "top_right", "children": [
        { "type": "text", "id": "count", "text": "Rubies: {count}" },
        { "type": "button", "id": "reset", "text": "Reset", "on_click": "reset" },
    ] } })
}

fn chest() -> Json {
    json!({ "modal": true, "on_click_outside": "drop", "root": { "children": [
        { "type": "scroll", "id": "view", "height": 46, "children": [
            { "type": "grid", "columns": 3, "items": "{slots}", "length": 12, "template":
                { "type": "slot", "id": "slot", "on_press": "take", "on_drag": "spread", "on_release": "put" } },
        ] },
        { "type": "input", "id": "search", "text": "{query}", "on_change": "search", "on_submit": "go" },
        { "type": "bar", "id": "volume", "value": "{volume}", "max": 10, "on_change": "volume" },
        { "type": "slot", "anchor": "pointer", "stack": "{held}" },
    ] } })
}

#[test]
fn set_merges_and_does_nothing_to_a_closed_menu() {
    let mut menus = open(tally(), json!({ "count": 1, "other": true }));
    menus.set("m", (&json!({ "count": 2 })).into()).unwrap();
    assert_eq!(menus.text("m", "count", None).unwrap(), "Rubies: 2");
    assert_eq!(menus.data("m").unwrap().to_json(), json!({ "count": 2, "other": true }));
    let revision = menus.revision();
    menus.set("m", (&json!({ "count": 2 })).into()).unwrap();
    assert_eq!(menus.revision(), revision);
    menus.close("m").unwrap();
    menus.set("m", Value::Nil).unwrap();
    assert_eq!(menus.text("m", "count", None), Err(MenuError::Closed("m".into())));
    assert_eq!(menus.open("x", Value::Nil), Err(MenuError::Unknown("x".into())));
}

#[test]
fn a_real_click_equals_a_scripted_one_and_never_reaches_the_world() {
    let mut menus = open(tally(), json!({}));
    point_at(&mut menus, "reset", None);
    assert!(send(&mut menus, Input::Pressed(Key::MouseLeft)).consumed);
    let real = send(&mut menus, Input::Released(Key::MouseLeft)).events;
    assert_eq!(real[0].message, "reset");
    assert_eq!(real, menus.click("m", "reset", None, Click::default()).unwrap());

    point_at(&mut menus, "count", None);
    assert_eq!(send(&mut menus, Input::Pressed(Key::MouseLeft)), Response { consumed: true, events: vec![] });
    send(&mut menus, Input::PointerMoved([5, 700]));
    assert!(!send(&mut menus, Input::Pressed(Key::MouseLeft)).consumed);
}

#[test]
fn anchors_and_offsets_follow_the_interface_scale() {
    let menu = json!({ "root": { "width": "100%", "height": "100%", "children": [
        { "id": "a", "x": 10, "y": 20, "width": 30, "height": 40 },
        { "id": "b", "anchor": "bottom_right", "margin": 5, "width": "50%", "height": 10 },
    ] } });
    let mut menus = open(menu, json!({}));
    assert_eq!(menus.rect("m", "a", None), Ok(Rect::new(20, 40, 60, 80)));
    assert_eq!(menus.rect("m", "b", None), Ok(Rect::new(630, 690, 640, 20)));
    menus.set_viewport(Viewport { width: 1920, height: 1080, display_scale: 1.5, scale: None });
    assert_eq!(menus.rect("m", "a", None), Ok(Rect::new(30, 60, 90, 120)));
    assert!(!point_at(&mut menus, "a", None).consumed, "a bare container lets the pointer through");
}

#[test]
fn a_menu_with_a_screen_is_scaled_to_fit() {
    let root = json!({ "id": "a", "x": 240, "y": 240, "width": 160, "height": 32 });
    let mut menus = open(json!({ "screen": [640, 480], "root": root }), json!({}));
    assert_eq!(menus.rect("m", "a", None), Ok(Rect::new(160 + 360, 360, 240, 48)));
}

#[test]
fn a_drag_between_slots_names_both_ends() {
    let mut menus = open(chest(), json!({ "slots": [{ "item": "t:ore", "count": 3 }] }));
    assert_eq!(menus.text("m", "slot", Some(1)).unwrap(), "3 t:ore");
    point_at(&mut menus, "slot", Some(1));
    let take = &press(&mut menus, &[Key::MouseRight])[0];
    assert_eq!((&*take.message, take.click.button), ("take", MouseButton::Right));
    assert_eq!(take.to_value().to_json()["item"], json!({ "count": 3, "item": "t:ore" }));
    menus.set("m", (&json!({ "slots": [], "held": "t:ore" })).into()).unwrap();
    assert_eq!(point_at(&mut menus, "slot", Some(5)).events[0].message, "spread");
    let put = &send(&mut menus, Input::Released(Key::MouseRight)).events[0];
    assert_eq!((put.target.index, put.from.as_ref().unwrap().index), (Some(5), Some(1)));
    assert_eq!(&serde_json::from_str::<MenuEvent>(&serde_json::to_string(put).unwrap()).unwrap(), put);

    send(&mut menus, Input::PointerMoved([30, 30]));
    let carried = menus.draw(Viewport::default()).into_iter().filter(|draw| draw.rect.contains([30, 30]));
    assert_eq!(carried.map(|draw| draw.paint).collect::<Vec<_>>(), [Paint::Fill]);
    assert_eq!(press(&mut menus, &[Key::MouseLeft])[0].message, "drop");
}

#[test]
fn the_wheel_and_the_focus_scroll_and_what_is_clipped_cannot_be_clicked() {
    let mut menus = open(chest(), json!({}));
    let view = menus.rect("m", "view", None).unwrap();
    point_at(&mut menus, "slot", Some(10));
    assert!(press(&mut menus, &[Key::MouseLeft]).iter().all(|event| event.message != "take"));
    send(&mut menus, Input::FocusLost);
    point_at(&mut menus, "slot", Some(1));
    press(&mut menus, &[Key::WheelDown; 9]);
    assert_eq!(menus.rect("m", "slot", Some(12)).unwrap().bottom(), view.bottom());

    let mut menus = open(chest(), json!({}));
    let events = press(&mut menus, &[Key::Tab, Key::ArrowRight, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert_eq!(events[0].target.index, Some(8));
    assert_eq!(menus.rect("m", "slot", Some(8)).unwrap().bottom(), view.bottom());
}

#[test]
fn typing_survives_a_late_echo_and_stays_text() {
    let mut menus = open(chest(), json!({}));
    point_at(&mut menus, "search", None);
    press(&mut menus, &[Key::MouseLeft]);
    for text in ["é", "{query}x"] {
        send(&mut menus, Input::Typed(text.into()));
    }
    menus.set("m", (&json!({ "query": "é" })).into()).unwrap();
    assert!(send(&mut menus, Input::Pressed(Key::KeyW)).consumed);
    let events = press(&mut menus, &[Key::Backspace, Key::Home, Key::Delete, Key::Enter]);
    assert_eq!((&*events[2].message, &*events[2].fields["search"]), ("go", "{query}"));
    menus.set("m", (&json!({ "query": "new" })).into()).unwrap();
    assert_eq!(menus.text("m", "search", None).unwrap(), "new");
}

#[test]
fn a_bar_with_a_handler_is_a_slider() {
    let mut menus = open(chest(), json!({ "volume": 2 }));
    point_at(&mut menus, "volume", None);
    assert_eq!(press(&mut menus, &[Key::MouseLeft])[0].value, Some(5.0));
    assert_eq!(send(&mut menus, Input::PointerMoved([5000, 0])).events[0].value, Some(10.0));
}

#[test]
fn escape_closes_a_modal_menu_in_the_tick_and_other_keys_pass() {
    let mut menus = open(chest(), json!({}));
    assert!(!send(&mut menus, Input::Pressed(Key::KeyE)).consumed);
    let close = &press(&mut menus, &[Key::Escape])[0];
    assert!(menus.is_open("m"));
    assert!(menus.accept(close).is_some());
    assert_eq!(menus.accept(close), None);
    assert!(!send(&mut menus, Input::Pressed(Key::Escape)).consumed);
}

#[test]
fn open_menus_carry_on_across_a_reload() {
    let mut menus = open(tally(), json!({ "count": 4 }));
    menus.set_content(content(&json!({ "m": { "root": { "type": "text", "id": "count", "text": "{count}!" } } })));
    assert_eq!(menus.text("m", "count", None).unwrap(), "4!");
    menus.set_content(content(&json!({})));
    assert!(!menus.is_open("m"));
}

#[test]
fn endless_repetition_is_refused() {
    let inner = json!({ "length": 1e30, "template": { "visible": false } });
    let mut menus = open(json!({ "root": { "id": "all", "length": 1e30, "template": inner } }), json!({}));
    assert!(matches!(menus.text("m", "all", None), Err(MenuError::TooLarge { .. })));
    assert!(!menus.draw(Viewport::default()).is_empty());
}

fn any_element() -> impl Strategy<Value = Json> {
    let kinds = ["row", "column", "grid", "scroll", "text", "image", "button", "bar", "slot", "input"];
    let numeric =
        ["x", "y", "width", "height", "max_width", "grow", "margin", "padding", "gap", "text_size", "columns"];
    let number = prop::sample::select(vec![-1e39, -7.0, 0.0, 0.3, 9.0, 300.0, 1e39]);
    let properties = prop::collection::vec((prop::sample::select(numeric.to_vec()), number), 0..4);
    let leaf = (prop::sample::select(kinds.to_vec()), properties).prop_map(|(kind, properties)| {
        let mut element = json!({ "type": kind, "text": "é b", "sprite": "?", "on_click": "a", "on_change": "b" });
        properties.into_iter().for_each(|(name, number)| element[name] = number.into());
        element
    });
    leaf.clone().prop_recursive(3, 12, 4, move |inner| {
        (leaf.clone(), prop::collection::vec(inner, 0..4)).prop_map(|(mut element, children)| {
            element["children"] = children.into();
            element
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_menu_or_input_panics_or_draws_outside_the_window(
        root in any_element(),
        (width, height) in (0..900u32, 0..700u32),
        steps in prop::collection::vec((prop::sample::select(Key::ALL[48..].to_vec()), 0..900, 0..700), 0..20),
    ) {
        let mut menus = open(json!({ "modal": true, "root": root }), json!({}));
        let viewport = Viewport { width, height, display_scale: 1.0, scale: None };
        menus.set_viewport(viewport);
        for (key, x, y) in steps {
            for input in [Input::PointerMoved([x, y]), Input::Pressed(key), Input::Typed("ü".into())] {
                send(&mut menus, input);
            }
        }
        for draw in menus.draw(viewport) {
            prop_assert_eq!(draw.clip.intersect(viewport.rect()), draw.clip);
        }
    }
}

#[test]
fn a_minimap_tells_which_point_of_the_world_is_pressed_or_dragged_over() {
    let map = json!({ "type": "minimap", "id": "map", "span": 48, "center_x": 100, "on_press": "go", "on_drag": "go" });
    let mut menus = open(json!({ "root": map }), json!({}));
    let rect = menus.rect("m", "map", None).unwrap();
    let points = |events: Vec<MenuEvent>| Vec::from_iter(events.iter().map(|event| event.click.x.zip(event.click.y)));
    send(&mut menus, Input::PointerMoved([rect.x, rect.y]));
    assert_eq!(points(press(&mut menus, &[Key::MouseLeft])), [Some((76.125, 151.875))]);
    let dragged = send(&mut menus, Input::PointerMoved([rect.right() - 1, rect.bottom() - 1]));
    assert_eq!(points(dragged.events), [Some((123.875, 104.125))]);
    assert_eq!(points(menus.click("m", "map", None, Click::default()).unwrap()), [Some((100.0, 128.0))]);
}

#[test]
fn translations_follow_the_language_and_show_data_once() {
    let mut menus = Menus::new(tilewright_content::testing::content(&[
        ("p/menus/m.json", r#"{ "root": { "type": "text", "id": "t", "text": "{@hello} {$mood} {$name}" } }"#),
        ("p/lang/en.json", r#"{ "hello": "Hello {name}", "glad": "glad" }"#),
        ("p/lang/fr.json", r#"{ "hello": "Salut {name}" }"#),
    ]));
    menus.open("p:m", (&json!({ "name": "{mood}", "mood": "glad" })).into()).unwrap();
    assert_eq!(menus.text("p:m", "t", None).unwrap(), "Hello {mood} glad {mood}");
    menus.set_language("fr");
    assert_eq!(menus.text("p:m", "t", None).unwrap(), "Salut {mood} glad {mood}");
}

#[test]
fn a_test_drags_and_clicks_outside_as_the_pointer_does() {
    let mut menus = open(chest(), json!({}));
    point_at(&mut menus, "slot", Some(1));
    let mut events = press(&mut menus, &[Key::MouseLeft]);
    events.extend(point_at(&mut menus, "slot", Some(2)).events);
    events.extend(send(&mut menus, Input::Released(Key::MouseLeft)).events);
    assert_eq!(menus.drag(("m", "slot", Some(1)), ("m", "slot", Some(2)), Click::default()).unwrap(), events);
    send(&mut menus, Input::PointerMoved([0, 0]));
    assert_eq!(press(&mut menus, &[Key::MouseLeft]), [menus.click_outside("m", Click::default()).unwrap()]);
}

/// A long list of numbers as buttons, of which every 300th is enabled unless `all` is set.
fn long_list(holder: Json, length: usize, all: bool) -> Menus {
    let mut holder = holder;
    holder["items"] = "{rows}".into();
    holder["template"] = json!({ "type": "button", "id": "row", "text": "{#}", "height": "{tall}", "width": 60,
        "margin": 1, "visible": "{!hidden}", "enabled": "{enabled}", "on_click": "pick" });
    let row = |index: usize| json!({ "enabled": all || index % 300 == 7, "hidden": index % 7 == 3 });
    let root = json!({ "type": "scroll", "height": 200, "children": [{ "type": "text", "text": "Top" }, holder] });
    open(json!({ "modal": true, "root": root }), json!({ "rows": Vec::from_iter((0..length).map(row)) }))
}

#[test]
fn a_long_list_looks_and_answers_as_if_all_of_it_were_built() {
    const KEYS: [Key; 9] = [
        Key::PageDown,
        Key::PageDown,
        Key::WheelDown,
        Key::WheelUp,
        Key::Tab,
        Key::ArrowDown,
        Key::ArrowUp,
        Key::PageUp,
        Key::Enter,
    ];
    for (holder, length, all) in
        [(json!({}), 700, true), (json!({}), 700, false), (json!({ "columns": 3 }), 1000, true)]
    {
        let [mut paged, mut whole] = [0; 2].map(|_| long_list(holder.clone(), length, all));
        let mut steps_with_blanks = 0;
        for step in 0..60 {
            let input = match step % 20 {
                0 => Input::PointerMoved([640, 360]),
                _ => Input::Pressed(KEYS[step * step / 3 % KEYS.len()]),
            };
            if step % 6 == 0 {
                for menus in [&mut paged, &mut whole] {
                    menus.set("m", (&json!({ "step": step })).into()).unwrap();
                }
            }
            whole.text("m", "row", Some(1)).unwrap();
            assert_eq!(send(&mut paged, input.clone()).events, send(&mut whole, input).events, "step {step}");
            assert!(paged.draw(Viewport::default()) == whole.draw(Viewport::default()), "{holder}, step {step}");
            steps_with_blanks += usize::from(paged.open[0].nodes.len() < whole.open[0].nodes.len());
        }
        assert!(steps_with_blanks > 10, "{holder}: {steps_with_blanks}");
    }
}

#[test]
fn a_long_list_of_uneven_rows_scrolls_without_a_jump() {
    let row = json!({ "id": "row", "height": "{.}", "background": "#fff" });
    let root = json!({ "type": "scroll", "height": 200, "width": 99, "stick_to_end": true, "items": "{rows}", "template": row });
    let heights = Vec::from_iter((0..400).map(|index| 4 + index / 40 * 7 % 23));
    let mut menus = open(json!({ "modal": true, "root": root }), json!({ "rows": heights }));
    let mut last_middle = None;
    send(&mut menus, Input::PointerMoved([640, 360]));
    loop {
        menus.draw(Viewport::default());
        let menu = &menus.open[0];
        let rows = || menu.nodes.iter().zip(&menu.places).filter_map(|(node, place)| Some((node.index?, place.rect.y)));
        let middle = rows().find(|&(_, y)| y >= 360).unwrap();
        match last_middle.replace(middle) {
            None => assert!(middle.0 > 380 && rows().count() < 200, "it starts at the end"),
            Some(_) if menu.overflow(0).unwrap().offset == 0 => break assert!(middle.0 < 20),
            Some((index, y)) => assert_eq!(rows().find(|row| row.0 == index), Some((index, y + 48))),
        }
        press(&mut menus, &[Key::WheelUp]);
    }
}

#[test]
fn each_entry_of_a_long_list_counts_as_one_element() {
    let row =
        json!({ "type": "row", "children": [{ "type": "image" }, { "type": "text", "id": "name", "text": "{#}" }] });
    let mut menus =
        open(json!({ "root": { "type": "scroll", "items": "{none}", "length": 10_000, "template": row } }), json!({}));
    menus.draw(Viewport::default());
    assert!(menus.open[0].nodes.len() < 500);
    assert_eq!(menus.text("m", "name", Some(5_000)).unwrap(), "5000");
}
