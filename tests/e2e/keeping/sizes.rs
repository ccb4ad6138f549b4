//! No amount of data stops a world from saving.

use serde_json::json;

use crate::support::Scratch;

#[test]
fn a_chunk_of_over_256_mib_from_two_packs_is_saved_whole() {
    let scratch = Scratch::new();
    let hoard = "local map = ('x'):rep(2^24) return { on_init = function(self) self.state.map = map end }";
    for pack in ["a", "b"] {
        let files = [("behaviours/hoard.lua", hoard), ("entities/pile.json", r#"{ "behaviours": { "hoard": {} } }"#)];
        scratch.pack(pack, &files);
    }
    let arguments = ["flat", "a", "b", "--world", "w"];
    scratch.eval(&arguments, "for _ = 1, 9 do entity.spawn('a:pile', 5, 20) entity.spawn('b:pile', 5, 20) end");
    let lengths = "return { #entity.state(1, 'a:hoard').map, #entity.state(18, 'b:hoard').map }";
    assert_eq!(scratch.eval(&arguments, lengths), json!([1 << 24, 1 << 24]));
}

#[test]
fn a_pack_that_hoards_data_in_stacks_is_refused_and_others_are_not() {
    let scratch = Scratch::new();
    let main = "events.on('hoarder:fill', function(event)
                    local stack = { item = 'hoarder:book', count = 100, data = ('x'):rep(65000) }
                    event.added, event.refusal = pcall(inventory.add, event.shelf, stack)
                end)";
    scratch.pack(
        "hoarder",
        &[
            ("scripts/main.lua", main),
            ("items/book.json", r#"{ "stack": 1 }"#),
            ("entities/shelf.json", r#"{ "inventories": { "main": { "size": 100 } } }"#),
        ],
    );
    let lua = "
        local function fill(shelf) return events.emit('hoarder:fill', { shelf = shelf }) end
        local shelf, answer
        repeat
            shelf = entity.spawn('hoarder:shelf', 5, 20)
            answer = fill(shelf)
        until not answer.added or shelf > 60
        test.equal(inventory.count(shelf), 0)
        test.equal(inventory.move(1, shelf, { count = 99 }), 99)
        assert(inventory.add(shelf, { item = 'hoarder:book', data = ('y'):rep(65000) }))
        for id = 2, 9 do entity.remove(id) end
        assert(fill(entity.spawn('hoarder:shelf', 5, 20)).added)
        return { shelf, answer.refusal }
    ";
    let refusal = "inventory.add: the stacks in memory may hold 256 MiB of `data` in all";
    assert_eq!(scratch.eval(&["flat", "hoarder"], lua), json!([42, refusal]));
}

#[test]
fn a_structure_cannot_give_each_of_its_cells_a_huge_state() {
    let check = |bytes: usize| {
        let state = json!({ "#": { "note": { "text": "x".repeat(bytes) } } });
        let wall = json!({ "key": { "#": "sign" }, "rows": ["##"], "state": state }).to_string();
        let files = [
            ("behaviours/note.lua", "return { state = { text = '' } }"),
            ("blocks/sign.json", r#"{ "behaviours": { "note": {} } }"#),
            ("structures/wall.json", &wall),
        ];
        Scratch::new().pack("signs", &files).run(&["check", "flat", "signs"])
    };
    check(60_000).exits(0);
    check(70_000).exits(1).says("wall.json").says("at most 64 KiB of state");
}
