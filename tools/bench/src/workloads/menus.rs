//! Whole frames at 1080p in which a script or the player changes a menu.

use tilewright_content::defs::Key;
use tilewright_ui::{Input, Modifiers};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::measure::try_median;
use crate::report::Row;
use crate::session::{FRAME, FULL_HD, Session};

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "menu_list", run: list }, Workload { name: "menu_widgets", run: widgets }];

const LIST: &str = "showroom:list";
const RUNS: usize = 21;
const KINDS: [&str; 12] =
    ["column", "row", "list", "scroll", "grid", "text", "image", "button", "bar", "slot", "input", "minimap"];
/// About as many as an inventory has slots.
const USUAL: usize = 40;

fn start() -> Result<Session> {
    let mut session = Session::start("showroom", FULL_HD)?;
    session.play(5, "").map(|_| session)
}

/// Each item is a button with a picture and a label.
fn list(_: &Bench) -> Result<Vec<Row>> {
    let mut session = start()?;
    session
        .eval(r#"offers = {} for i = 1, 10000 do offers[i] = { name = "Offer " .. i, price = i * 7 % 1000 } end"#)?;
    let open = try_median((0..RUNS).map(|_| {
        session.play(1, &format!("ui.close('{LIST}')"))?;
        session.frame(|session| session.eval(&format!("ui.open('{LIST}', {{ coins = 0, offers = offers }})")))
    }))?;

    let give = |session: &mut Session, input| Ok(session.game.stage().menus.handle(&input, Modifiers::default()));
    give(&mut session, Input::PointerMoved(FULL_HD.map(|side| side as i32 / 2)))?;
    let scroll = try_median((0..RUNS).map(|_| session.frame(|session| give(session, Input::Pressed(Key::WheelDown)))))?;
    ensure(session.game.stage().menus.rect(LIST, "offer", Some(1))?.y < -1000, "the list did not scroll")?;

    // A new first item moves every other one.
    let change = try_median((1..=RUNS).map(|run| {
        session.eval(&format!("table.remove(offers) table.insert(offers, 1, {{ name = 'New', price = {run} }})"))?;
        session.frame(|session| session.eval(&format!("ui.set('{LIST}', {{ coins = {run}, offers = offers }})")))
    }))?;
    let last = session.game.stage().menus.text(LIST, "offer", Some(10_000))?;
    let moved = 10_000 - RUNS;
    ensure(last == format!("Offer {moved}: {} coins", moved * 7 % 1000), format!("the last item says `{last}`"))?;
    let row = |(what, time)| Row::new(format!("frame and tick, {what} a list of 10,000 items"), time, "ms");
    Ok([("opening", open), ("scrolling", scroll), ("changing", change)].map(|each| row(each).at_most(FRAME)).into())
}

/// All of them are on the screen, and the data of each changes in every frame.
fn widgets(_: &Bench) -> Result<Vec<Row>> {
    let mut session = start()?;
    let (mut slowest, mut steepest) = (("", 0.0), ("", 0.0));
    for kind in KINDS {
        let mut time = |count: usize| {
            session.play(1, "ui.close('showroom:widgets')")?;
            let bare = session.pixels.clone();
            let time = try_median((0..RUNS).map(|run| {
                session.eval(&format!("values = {{}} for i = 1, {count} do values[i] = (i + {run}) % 100 end"))?;
                let open = format!("ui.open('showroom:widgets', {{ kind = '{kind}', values = values }})");
                session.frame(|session| session.eval(&open))
            }))?;
            let last = session.game.stage().menus.rect("showroom:widgets", "widget", Some(count))?;
            let mut pixels = (last.y..last.bottom()).flat_map(|y| (last.x..last.right()).map(move |x| (x, y)));
            let is_drawn = pixels.any(|(x, y)| {
                let at = (y as usize * FULL_HD[0] as usize + x as usize) * 4;
                session.pixels.get(at..at + 4) != bare.get(at..at + 4)
            });
            ensure(is_drawn, format!("the last {kind} of {count} is not drawn")).map(|()| time)
        };
        // No frame shows more than 8 minimaps.
        let (usual, tenfold) = if kind == "minimap" { (time(1)?, time(8)?) } else { (time(USUAL)?, time(10 * USUAL)?) };
        for (worst, figure) in [(&mut slowest, tenfold), (&mut steepest, tenfold / usual)] {
            if figure > worst.1 {
                *worst = (kind, figure);
            }
        }
    }
    Ok(vec![
        Row::new(
            format!("frame and tick, 400 changing widgets (8 minimaps), at worst (`{}`)", slowest.0),
            slowest.1,
            "ms",
        )
        .at_most(FRAME),
        Row::new(format!("time of 400 widgets against 40, at worst (`{}`)", steepest.0), steepest.1, "x").at_most(10.0),
    ])
}
