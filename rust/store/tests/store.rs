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
        (text(2).replace("format", "formal"), ProblemKind::Garbled),
        (text(2).replace("\"n\"", "\"m\""), ProblemKind::Garbled),
        (text(2) + &" ".repeat(LARGEST_FILE), ProblemKind::Oversized),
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

/// The same file, as a later program sees it after saving each of `numbers`.
fn later(store: &Store, numbers: &[u64]) -> Store {
    let later = Store::new(store.path(), Format::new("test", 3));
    for n in numbers {
        later.save(&json!({ "n": n })).wait().unwrap();
    }
    later
}

/// What is wrong with the latest save, and the copy that was loaded in its place.
fn trouble(loaded: Loaded<u64>) -> (ProblemKind, Option<u64>) {
    match loaded {
        Loaded::Bad {
            problem, previous, ..
        } => (problem.kind, previous),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_newer_save_outlives_all_that_an_older_version_does() {
    let old = store("newer", &[1]);
    let new = later(&old, &[7]);
    assert_eq!(trouble(load(&old)), (ProblemKind::Newer, Some(1)));
    assert_eq!(listing(&old), ["a.json", "a.json.previous"]);
    for n in [2, 3, 4] {
        old.save(&json!({ "n": n })).wait().unwrap();
        assert_eq!([load(&old), load(&new)], [Loaded::Good(n), Loaded::Good(7)]);
    }
    old.export(&json!({ "n": 5 }));
    old.keep_aside().unwrap();
    old.erase();
    assert_eq!([load(&old), load(&new)], [Loaded::Missing, Loaded::Good(7)]);
    assert!(!old.exists());

    old.save(&json!({ "n": 6 }));
    new.erase();
    assert_eq!([load(&old), load(&new)], [Loaded::Missing, Loaded::Missing]);
    assert_eq!(listing(&old), ["a.json.v2.kept-1"]);
}

#[test]
fn a_newer_versions_last_good_copy_is_left_for_it_to_recover() {
    let old = store("newer-cut", &[]);
    let new = later(&old, &[7, 8]);
    fs::write(old.path(), "{").unwrap();
    assert_eq!(trouble(load(&old)), (ProblemKind::Cut, None));
    for n in [1, 2] {
        old.save(&json!({ "n": n })).wait().unwrap();
    }
    assert_eq!(trouble(load(&new)), (ProblemKind::Cut, Some(7)));

    fs::rename(old.path(), beside(&old, "a.json.new")).unwrap();
    old.erase();
    assert_eq!(load(&new), Loaded::Good(7));
}

#[test]
fn newer_content_is_not_saved_over_either() {
    let path = store("newer-content", &[]).path().to_owned();
    let [old, new] = [1, 2].map(|n| Store::new(&path, format().with_content_version("n", n)));
    new.save(&json!({ "n": 2 }));
    old.save(&json!({ "n": 1 }));
    assert_eq!([load(&old), load(&new)], [Loaded::Good(1), Loaded::Good(2)]);
    assert_eq!(listing(&old), ["a.json", "a.json.v2-1"]);
}

#[test]
fn a_load_moves_nothing_unless_the_file_is_damaged() {
    let store = store("undamaged", &[1, 2]);
    let other = Store::new(store.path(), Format::new("other", 2));
    assert_eq!(trouble(load(&other)), (ProblemKind::OtherGame, None));
    let [damage, mistake] = [ProblemKind::Garbled, ProblemKind::Unreadable];
    for kinds in [[mistake, damage], [damage, mistake]] {
        let mut answers = kinds.into_iter();
        let loaded = store.load(|_| Err(Problem::new(answers.next().unwrap(), "")));
        assert_eq!(trouble(loaded), (kinds[0], None));
    }
    assert_eq!(listing(&store), ["a.json", "a.json.previous"]);

    store.load(|_| -> Result<(), _> {
        store.save(&json!({ "n": 3 }));
        Err(Problem::garbled("it has been replaced by now"))
    });
    assert_eq!(load(&store), Loaded::Good(3));
}

#[test]
fn an_erased_save_is_never_the_previous_copy() {
    let store = store("erased", &[]);
    for _ in 0..10 {
        store.save(&json!({ "n": 1 }));
        store.erase();
        store.save(&json!({ "n": 2 })).wait().unwrap();
        assert_eq!(listing(&store), ["a.json"]);
    }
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
