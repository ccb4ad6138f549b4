use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::Connection;
use tempfile::TempDir;
use tilewright_content::Value;
use tilewright_content::defs::Color;
use tilewright_world::inventory::{Inventories, Stack};
use tilewright_world::*;

use crate::{Notice, PackVersions, Problem, Snapshot, WorldFile, WorldInfo, backups};

const HERE: ChunkPos = ChunkPos::new(-3, 1);
const THERE: ChunkPos = ChunkPos::new(1 << 24, 0);

fn packs(version: &str) -> PackVersions {
    [("game".into(), version.into())].into()
}

/// A chunk in which no field has its default.
fn chunk(entity: u64) -> StoredChunk {
    let mut cells = Cells::new(2);
    cells.set(1023, 1, BlockId(0x1234), 7);
    let mut inventories = Inventories::default();
    inventories.put("main", 4, Some(Stack { data: Value::record([("wear", 0.25.into())]), ..Stack::new("a:pick", 1) }));
    let data = CellData { state: Some(Value::Nil), preset: Value::table([]), inventories: inventories.clone() };
    let entity = StoredEntity {
        id: EntityId(entity),
        kind: "a:cow".into(),
        team: tilewright_world::Team(3),
        position: [-70.1, 40.0],
        velocity: [0.0, -1e-9],
        on_ground: true,
        in_liquid: true,
        motion: Motion { gravity: 0.5, drop: true, climb: true, anchored: true },
        look: Look {
            sprite: Some("a:calf".into()),
            item: Some("a:egg".into()),
            frame: Some(2),
            facing: Some(-1.5),
            team_color: Some(Color([5, 6, 7, 8])),
            flash: Some(Color([9, 10, 11, 12])),
            scale: Some(0.5),
            offset: [0.25, 1.0],
            layer: Some(-1),
            animation: Some("walk".into()),
            animation_start: 9,
            flip: true,
            tint: Some(Color([1, 2, 3, 4])),
            rotation: 1.0,
            hidden: true,
            light: Some((3, Color::WHITE)),
        }
        .into(),
        state: Some(Value::list([true.into()])),
        route: 2.0.into(),
        inventories,
    };
    let data = [((1023, 1), data)].into();
    StoredChunk { cells: Arc::new(cells), untouched: true, awake: vec![5], data, entities: vec![entity] }
}

fn snapshot(tick: u64, chunks: Vec<(ChunkPos, StoredChunk)>) -> Snapshot {
    let area = CellRect::spanning(CellPos::new(-1, 2), CellPos::new(3, 4));
    let header = Header {
        seed: u64::MAX,
        tick,
        blocks: vec!["air".into(), "a:stone".into()],
        holds: vec![Hold { pack: "a".into(), name: "base".into(), area }],
        pinned: vec![HERE],
        keepers: vec![EntityId(1)],
        stand_ins: vec![THERE],
        ..Header::default()
    };
    Snapshot { header, chunks, globals: [(format!("at {tick}"), Value::table([]))].into(), packs: packs("1.0.0") }
}

/// A closed world of one chunk, at tick 1.
fn world() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my wörld?#%41.world");
    let mut file = WorldFile::create(&path, WorldInfo { name: "Home".into(), ..WorldInfo::default() }).unwrap();
    assert_eq!(file.load(), Ok(None));
    file.commit(snapshot(1, vec![(HERE, chunk(1))]));
    file.flush().unwrap();
    (folder, path)
}

fn open(path: &Path) -> WorldFile {
    WorldFile::open(path, &packs("1.0.0")).unwrap()
}

fn sql(path: &Path, statements: &str) {
    Connection::open(path).unwrap().execute_batch(statements).unwrap();
}

fn files(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_commit_comes_back_exactly_from_one_file() {
    let (folder, path) = world();
    let mut file = open(&path);
    file.store().stash(THERE, chunk(2));
    file.commit(snapshot(2, vec![]));
    file.flush().unwrap();
    assert_eq!(WorldInfo::read(&path).map(|info| (info.name, info.packs)), Ok(("Home".into(), packs("1.0.0"))));
    drop(file);
    assert_eq!(files(&folder), 1);
    assert_eq!(fs::read(&path).unwrap()[18], 1, "the file must not need a write-ahead log");

    let mut file = open(&path);
    let (saved, expected) = (file.load().unwrap().unwrap(), snapshot(2, vec![]));
    assert_eq!((saved.header, saved.globals), (expected.header, expected.globals));
    assert_eq!(file.store().positions(), Ok(vec![HERE, THERE]));
    assert_eq!(file.store().load(HERE), Ok(Some(chunk(1))));
    assert_eq!(file.store().locate(EntityId(2)), Ok(Some(THERE)));
}

#[test]
fn a_stashed_chunk_is_read_at_once_but_saved_only_with_a_tick() {
    let (_folder, path) = world();
    let file = open(&path);
    let mut store = file.store();
    store.stash(HERE, chunk(2));
    store.stash(THERE, chunk(2));
    assert_eq!((store.load(HERE), store.locate(EntityId(2))), (Ok(Some(chunk(2))), Ok(Some(THERE))));
    drop(file);
    assert_eq!(open(&path).store().load(HERE), Ok(Some(chunk(1))));
}

#[test]
fn reads_see_the_latest_version_whatever_the_writer_is_doing() {
    let mut file = WorldFile::temporary(WorldInfo::default());
    let (mut store, mut commits) = (file.store(), 0);
    let position = |step: u64| ChunkPos::new((step % 7) as i32, 0);
    for step in 0..1024 {
        store.stash(position(step), chunk(step));
        if file.wants_commit() || step % 5 == 0 && step < 500 {
            file.commit(snapshot(step, vec![]));
            commits += u32::from(step >= 500);
        }
        let earlier = step.saturating_sub(6);
        assert_eq!(store.load(position(earlier)), Ok(Some(chunk(earlier))));
        assert_eq!(store.locate(EntityId(earlier)), Ok(Some(position(earlier))));
    }
    assert_eq!(commits, 2);
    assert_eq!(file.load().unwrap().unwrap().header.tick, 495 + 512);
}

#[test]
fn a_failed_commit_changes_nothing_and_the_next_writes_what_it_held() {
    let (_folder, path) = world();
    sql(&path, "CREATE TRIGGER jam BEFORE INSERT ON entities BEGIN SELECT RAISE(FAIL, 'jammed'); END");
    let mut file = open(&path);
    for tick in [2, 3] {
        file.commit(snapshot(tick, if tick == 2 { vec![(THERE, chunk(2))] } else { vec![] }));
        assert_eq!(file.flush().unwrap_err().problem, Problem::Io("jammed".into()));
    }
    assert!(matches!(file.notices()[..], [Notice::Failed(_)]));
    sql(
        &path,
        "DROP TRIGGER jam; CREATE TEMP TABLE one (n CHECK (n = 1)); INSERT INTO one SELECT count(*) FROM chunks",
    );
    file.commit(snapshot(4, vec![]));
    assert_eq!((file.flush(), file.notices()), (Ok(()), vec![Notice::Resumed]));
    drop(file);
    assert_eq!(open(&path).store().load(THERE), Ok(Some(chunk(2))));
}

#[test]
fn two_players_of_one_world_are_kept_apart_even_without_the_lock() {
    let (_folder, path) = world();
    let mut first = open(&path);
    assert_eq!(WorldFile::open(&path, &packs("2.0.0")).err().unwrap().problem, Problem::InUse);
    fs::remove_file(crate::lock::beside(&path, ".tilewright-lock")).unwrap();
    open(&path).commit(snapshot(2, vec![]));
    first.commit(snapshot(3, vec![]));
    assert_eq!(first.flush().unwrap_err().problem, Problem::ChangedElsewhere);
}

#[test]
fn other_files_are_refused_untouched() {
    let refused = |prepare: &dyn Fn(&Path), expected: Problem| {
        let (folder, path) = world();
        prepare(&path);
        let before = fs::read(&path).unwrap();
        assert_eq!(WorldFile::open(&path, &packs("2.0.0")).err().unwrap().problem, expected);
        assert_eq!(WorldFile::create(&path, WorldInfo::default()).err().unwrap().problem, Problem::Exists);
        assert_eq!((fs::read(&path).unwrap() == before, files(&folder)), (true, 1));
    };
    refused(&|path| fs::write(path, "").unwrap(), Problem::NotAWorld);
    refused(&|path| fs::write(path, "a letter\n".repeat(999)).unwrap(), Problem::NotAWorld);
    refused(&|path| sql(path, "PRAGMA application_id = 0; PRAGMA journal_mode = WAL"), Problem::NotAWorld);
    refused(&|path| sql(path, "PRAGMA user_version = 2"), Problem::Newer(2));
}

#[test]
fn a_damaged_chunk_is_reported_once_and_kept_aside() {
    let (_folder, path) = world();
    sql(&path, "UPDATE chunks SET data = substr(data, 2)");
    let mut file = open(&path);
    assert_eq!((file.store().load(HERE), file.store().load(HERE)), (Ok(None), Ok(None)));
    assert_eq!(file.notices(), [Notice::DamagedChunk(HERE, Problem::Damaged("chunk -3,1 fails its checksum".into()))]);
    file.commit(snapshot(2, vec![(HERE, chunk(2))]));
    file.commit(snapshot(3, vec![]));
    drop(file);
    let count = Connection::open(&path).unwrap().query_row("SELECT count(*) FROM damaged_chunks", [], |row| row.get(0));
    assert_eq!((count, open(&path).store().load(HERE)), (Ok(1), Ok(Some(chunk(2)))));
}

#[test]
fn a_read_error_is_not_a_missing_chunk() {
    let (_folder, path) = world();
    let mut file = open(&path);
    sql(&path, "ALTER TABLE chunks RENAME TO away");
    assert!(file.store().load(HERE).is_err());
    sql(&path, "ALTER TABLE away RENAME TO chunks");
    assert_eq!((file.store().load(HERE), file.notices()), (Ok(Some(chunk(1))), vec![]));
}

#[test]
fn each_change_of_packs_makes_one_backup_and_five_are_kept() {
    let (_folder, path) = world();
    drop(open(&path));
    assert_eq!(backups(&path).len(), 0);
    for major in [2, 4, 6] {
        let mut file = WorldFile::open(&path, &packs(&format!("{major}.0.0"))).unwrap();
        for tick in [major, major + 1] {
            file.commit(Snapshot { packs: packs(&format!("{tick}.0.0")), ..snapshot(tick, vec![]) });
            file.flush().unwrap();
        }
    }
    let tick = |path: &PathBuf| {
        let packs = WorldInfo::read(path).unwrap().packs;
        WorldFile::open(path, &packs).unwrap().load().unwrap().unwrap().header.tick
    };
    assert_eq!(backups(&path).iter().map(tick).collect::<Vec<_>>(), [2, 3, 4, 5, 6]);
}

#[test]
fn a_world_at_rest_can_be_renamed_copied_and_deleted() {
    let (folder, path) = world();
    let copy = folder.path().join("copy.world");
    let playing = WorldFile::open(&path, &packs("2.0.0")).unwrap();
    for result in [crate::rename_world(&path, "x"), crate::copy_world(&path, &copy, "x"), crate::delete_world(&path)] {
        assert_eq!(result.unwrap_err().problem, Problem::InUse);
    }
    drop(playing);
    crate::copy_world(&path, &copy, "Copy").unwrap();
    crate::rename_world(&path, "First").unwrap();
    assert_eq!(crate::copy_world(&copy, &path, "x").unwrap_err().problem, Problem::Exists);
    assert_eq!([&path, &copy].map(|path| WorldInfo::read(path).unwrap().name), ["First", "Copy"]);
    crate::delete_world(&path).unwrap();
    assert_eq!(files(&folder), 1);
    assert_eq!(open(&copy).store().load(HERE), Ok(Some(chunk(1))));
}

#[test]
fn records_longer_than_a_row_come_back_and_leave_nothing_behind() {
    let noise = |length: u64| {
        let bytes = (0..length).map(|index| xxhash_rust::xxh3::xxh3_64(&index.to_le_bytes()) as u8);
        Value::String(bytes.collect())
    };
    let (_folder, path) = world();
    let rows = || Connection::open(&path).unwrap().query_row("SELECT count(*) FROM overflow", [], |row| row.get(0));
    for length in (4060..4085).chain([200_000, 9000, 10]) {
        let mut large = chunk(1);
        large.entities[0].state = Some(noise(length));
        let globals = crate::Globals::from([("noise".into(), noise(length))]);
        open(&path).commit(Snapshot { globals: globals.clone(), ..snapshot(2, vec![(HERE, large.clone())]) });
        let mut file = open(&path);
        assert!(file.load().unwrap().unwrap().globals == globals && file.store().load(HERE) == Ok(Some(large)));
        assert_eq!(file.notices(), []);
        assert!(length != 9000 || rows() == Ok(4));
    }
    assert_eq!(rows(), Ok(0));
}

#[test]
fn the_spares_of_an_earlier_commit_are_not_used() {
    let (_folder, path) = world();
    sql(&path, "UPDATE commits SET count = 2; DELETE FROM records WHERE key = 'header'");
    let expected = Problem::Ruined { damage: "header is missing".into(), backup: None };
    assert_eq!(open(&path).load().unwrap_err().problem, expected);
}
