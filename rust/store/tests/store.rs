use std::fs;
use std::path::{Path, PathBuf};

use baize_store::{Format, LARGEST_FILE, Loaded, Problem, ProblemKind, Store};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn format() -> Format {
    Format::new("test", 2)
}

fn text(n: u64) -> String {
    format().encode(&json!({ "n": n })).unwrap()
}

/// A store in an empty folder, after saving each of `numbers`.
fn store(name: &str, numbers: &[u64]) -> Store {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("store")
        .join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let store = Store::new(folder.join("a.json"), format());
    for n in numbers {
        store.save(&json!({ "n": n })).wait().unwrap();
    }
    store
}

fn load(store: &Store) -> Loaded<u64> {
    store.load(|saved| {
        let n = saved.fields.get("n").and_then(|n| n.as_u64());
        n.ok_or_else(|| Problem::garbled("n is not a number"))
    })
}

fn beside(store: &Store, name: &str) -> PathBuf {
    store.path().with_file_name(name)
}

fn listing(store: &Store) -> Vec<String> {
    let entries = fs::read_dir(store.path().parent().unwrap()).unwrap();
    let mut names: Vec<_> = entries
        .map(|e| e.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_load_sees_a_save_that_is_still_on_its_way() {
    let store = store("on-its-way", &[]);
    assert_eq!(load(&store), Loaded::Missing);
    for n in 0..50 {
        store.save(&json!({ "n": n }));
    }
    assert_eq!(load(&Store::new(store.path(), format())), Loaded::Good(49));
    store.erase();
    assert!(!store.exists());
    assert!(listing(&store).is_empty());
}

#[test]
fn each_kind_of_bad_file_is_named_kept_and_replaced_by_the_previous_copy() {
    let cases = [
        (String::new(), ProblemKind::Cut),
        (text(2)[..20].to_owned(), ProblemKind::Cut),
        ("\0".repeat(40), ProblemKind::Garbled),
        ("[".repeat(5000), ProblemKind::Garbled),
        (text(2).replace("test", "other"), ProblemKind::Garbled),
        (text(2).replace("\"n\"", "\"m\""), ProblemKind::Garbled),
        (text(2) + &" ".repeat(LARGEST_FILE), ProblemKind::Oversized),
        (text(7).replace('2', "3"), ProblemKind::Newer),
    ];
    for (bytes, kind) in cases {
        let store = store("bad", &[1, 2]);
        fs::write(store.path(), &bytes).unwrap();
        let Loaded::Bad {
            problem,
            kept,
            previous,
        } = load(&store)
        else {
            panic!("{kind:?} loaded");
        };
        assert_eq!((problem.kind, previous), (kind, Some(1)));
        assert_eq!(load(&store), Loaded::Good(1));
        for n in [3, 4] {
            store.save(&json!({ "n": n })).wait().unwrap();
        }
        store.erase().wait().unwrap();
        assert!(fs::read_to_string(kept).unwrap() == bytes);
    }
}

#[test]
fn two_bad_copies_are_both_kept() {
    let store = store("both", &[1, 2]);
    fs::write(store.path(), "one").unwrap();
    fs::write(beside(&store, "a.json.previous"), "two").unwrap();
    assert!(matches!(load(&store), Loaded::Bad { previous: None, .. }));
    assert_eq!(listing(&store), ["a.json.kept-1", "a.json.kept-2"]);
    assert_eq!(load(&store), Loaded::Missing);
}

#[test]
fn saving_over_a_newer_file_keeps_it_and_the_previous_good_copy() {
    let store = store("over-newer", &[1, 2]);
    let newer = Format::new("test", 3).encode(&json!({})).unwrap();
    fs::write(store.path(), &newer).unwrap();
    store.save(&json!({ "n": 3 })).wait().unwrap();
    let read = |name| fs::read_to_string(beside(&store, name)).unwrap();
    assert_eq!(
        [
            read("a.json"),
            read("a.json.previous"),
            read("a.json.kept-1")
        ],
        [text(3), text(1), newer]
    );
}

#[test]
fn a_save_stopped_at_any_step_leaves_the_old_or_the_new() {
    let draft = |store: &Store, text: &str| fs::write(beside(store, "a.json.new"), text).unwrap();

    let first = store("stopped-first", &[]);
    draft(&first, &text(1)[..9]);
    assert!(!first.exists());
    assert_eq!(load(&first), Loaded::Missing);

    let store = store("stopped", &[1, 2]);
    draft(&store, &text(3)[..9]);
    assert_eq!(load(&store), Loaded::Good(2));
    draft(&store, &text(3));
    assert_eq!(load(&store), Loaded::Good(2));
    fs::rename(store.path(), beside(&store, "a.json.previous")).unwrap();
    assert!(store.exists());
    assert_eq!(load(&store), Loaded::Good(3));
    assert_eq!(listing(&store), ["a.json", "a.json.previous"]);
}

#[test]
fn an_older_version_loads_with_its_number() {
    let store = store("older", &[]);
    Store::new(store.path(), Format::new("test", 1)).save(&json!({}));
    assert_eq!(store.load(|saved| Ok(saved.version)), Loaded::Good(1));
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let store = store("too-large", &[1]);
    let outcome = store.save(&json!({ "n": "x".repeat(LARGEST_FILE) })).wait();
    assert_eq!(outcome.unwrap_err().kind, ProblemKind::Oversized);
    assert_eq!(load(&store), Loaded::Good(1));
}

#[test]
fn a_folder_in_the_files_place_is_reported_and_left_alone() {
    let store = store("folder", &[]);
    fs::create_dir(store.path()).unwrap();
    assert_eq!(
        store.save(&json!({})).wait().unwrap_err().kind,
        ProblemKind::Unwritable
    );
    let Loaded::Bad { problem, kept, .. } = load(&store) else {
        panic!()
    };
    assert_eq!(
        (problem.kind, &*kept),
        (ProblemKind::Unreadable, store.path())
    );
    assert_eq!(listing(&store), ["a.json"]);
}

#[test]
fn an_export_leaves_one_file() {
    let store = store("export", &[]);
    for n in [1, 2] {
        store.export(&json!({ "n": n })).wait().unwrap();
    }
    assert_eq!(listing(&store), ["a.json"]);
    assert_eq!(load(&store), Loaded::Good(2));
}

#[test]
fn an_export_touches_no_other_file() {
    let store = store("export-beside", &[]);
    let others = [".baize-draft-1", "a.json.new", "a.json.previous"];
    for name in others {
        fs::write(beside(&store, name), name).unwrap();
    }
    store.export(&json!({ "n": 1 })).wait().unwrap();
    for name in others {
        assert_eq!(fs::read_to_string(beside(&store, name)).unwrap(), name);
    }
    assert_eq!(listing(&store).len(), others.len() + 1);
    assert_eq!(fs::read_to_string(store.path()).unwrap(), text(1));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let store = store("link", &[1]);
    let linked = Store::new(beside(&store, "link.json"), format());
    std::os::unix::fs::symlink("a.json", linked.path()).unwrap();
    linked.save(&json!({ "n": 2 })).wait().unwrap();
    assert!(linked.path().is_symlink());
    assert_eq!(load(&store), Loaded::Good(2));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_never_loses_the_previous_copy_or_the_damaged_bytes(
        changes in prop::collection::vec((0..text(2).len(), any::<u8>()), 0..4),
        length in 0..2 * text(2).len(),
    ) {
        let store = store("damage", &[]);
        let mut bytes = text(2).into_bytes();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        fs::write(store.path(), &bytes).unwrap();
        fs::write(beside(&store, "a.json.previous"), text(1)).unwrap();
        match load(&store) {
            Loaded::Missing => panic!("the file is there"),
            Loaded::Good(_) => prop_assert_eq!(fs::read(store.path()).unwrap(), bytes),
            Loaded::Bad { kept, previous, .. } => {
                prop_assert_eq!(previous, Some(1));
                prop_assert_eq!(fs::read(kept).unwrap(), bytes);
            }
        }
    }
}
