//! A line of Lua that calls each function of the API, made from its declaration.

use tilewright_script::{Signature, signatures};

/// Those that cannot be called again and again, or whose work is the whole game's. Other workloads time them.
const LEFT_OUT: [&str; 7] =
    ["content.define", "content.patch", "test.case", "test.step", "test.reload", "test.hash", "world.save_structure"];

/// Calls that need more than a likely value for each parameter, or that would otherwise change nothing the second
/// time. `i` counts the calls, and `me` and `other` are entities.
const WRITTEN_OUT: &[(&str, &str)] = &[
    ("content.list", "assert(#content.list('block', 'api:rare') == 1)"),
    ("entity.spawn", "entity.remove(entity.spawn('api:walker', 20.5, 20.5))"),
    ("entity.remove", "entity.remove(entity.spawn('api:walker', 20.5, 20.5))"),
    ("entity.set_position", "entity.set_position(me, 20.5 + i % 2, 20.5) assert(#entity.near(20, 20, 4) > 0)"),
    ("entity.go_to", "entity.go_to(me, 28 + i % 2, 28)"),
    ("entity.set_look", "entity.set_look(me, { flip = i % 2 == 0, tint = '#ff8040' })"),
    ("entity.set_motion", "entity.set_motion(me, { anchored = i % 2 == 0 })"),
    ("events.on", "events.on('api:unheard', print)"),
    ("inventory.list", "assert(#inventory.list(me, 'main') > 0)"),
    ("inventory.set", "assert(inventory.set(me, 'main', 1, { item = 'api:thing', count = 1 + i % 9 }))"),
    ("inventory.add", "assert(inventory.add(me, 'api:thing') and inventory.take(me, 'api:thing'))"),
    ("inventory.take", "assert(inventory.take(me, 'api:thing') and inventory.add(me, 'api:thing'))"),
    (
        "inventory.move",
        "assert(inventory.move(me, other, { count = 1 }) + inventory.move(other, me, { count = 1 }) == 2)",
    ),
    ("inventory.exchange", "assert(inventory.exchange(me, { take = { 'api:thing' }, give = { 'api:thing' } }))"),
    ("overlay.set", "overlay.set('mark', { x = i, y = 20, text = 'here' })"),
    ("overlay.clear", "overlay.set('mark', { x = i, y = 20 }) overlay.clear('mark')"),
    ("terrain.write", "terrain.write(everywhere)"),
    ("terrain.place", "terrain.place('api:thing', left, bottom)"),
    ("terrain.fill", "terrain.fill(left, bottom, left + 8, bottom + 8, 'api:thing')"),
    ("test.click", "test.click('api:thing', 'button')"),
    ("test.drag", "test.drag('api:thing', 'slot', {})"),
    ("test.equal", "test.equal({ i, 'a' }, { i, 'a' })"),
    ("test.storage", "test.storage('api')"),
    ("test.text", "test.text('api:thing', 'button')"),
    ("test.type", "test.type('api:thing', 'field', 'text')"),
    ("timer.after", "timer.after(0, 'api:thing')"),
    ("ui.close", "ui.close('api:thing') ui.open('api:thing')"),
    ("ui.open", "ui.close('api:thing') ui.open('api:thing')"),
    ("ui.set", "ui.set('api:thing', { count = i })"),
    ("world.fill", "world.fill(40, 40, 48, 48, if i % 2 == 0 then 'api:floor' else 'api:b1')"),
    ("world.find_paths", "assert(world.find_paths({ { x = 20, y = 20 }, { x = 21, y = 20 } }, 28, 28)[2])"),
    ("world.keep_active", "world.keep_active('here', i % 64, 20)"),
    ("world.lower", "world.raise(40, 20) world.lower(40, 20)"),
    ("world.raise", "world.raise(40, 20) world.lower(40, 20)"),
    ("world.place", "world.place('api:thing', 40, 30, i % 2 == 0)"),
    ("world.set", "world.set(40, 40, if i % 2 == 0 then 'api:floor' else 'api:b1')"),
    ("world.swap", "world.swap(40, 40, if i % 2 == 0 then 'api:floor' else 'api:b1')"),
    ("world.set_level", "world.set_level(2, 2, 1 + i % 16)"),
];

fn argument(function: &str, (name, lua_type, _): &(&str, String, Option<&str>)) -> &'static str {
    match *name {
        _ if lua_type.ends_with('?') && function != "entity.exists" => "nil",
        "id" if function.starts_with("content.") => "'api:thing'",
        "id" | "holder" => "me",
        "other" | "target" => "other",
        "x" | "y" | "x1" | "y1" => "20",
        "x2" | "y2" => "28",
        "radius" => "8",
        "kind" => "'block'",
        "type" => "'api:walker'",
        "name" | "other_name" if function.starts_with("inventory.") => "'main'",
        _ if lua_type.starts_with("number") => "1",
        _ if lua_type.starts_with("string") => "'api:thing'",
        _ => "{}",
    }
}

/// Each function's name and line.
pub fn all() -> Vec<(String, String)> {
    let line = |Signature { name, params }: Signature| {
        let arguments: Vec<_> = params.iter().map(|param| argument(&name, param)).collect();
        let written = WRITTEN_OUT.iter().find(|(function, _)| *function == name).map(|(_, line)| (*line).to_owned());
        let line = written.unwrap_or_else(|| format!("{name}({})", arguments.join(", ")));
        (name, line)
    };
    signatures().into_iter().filter(|function| !LEFT_OUT.contains(&&*function.name)).map(line).collect()
}
