use std::fs;
use std::path::{Path, PathBuf};

use baize_store::{Entry, Format, Journal, ProblemKind, Replayed};

fn path(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("journal");
    let _ = fs::remove_dir_all(folder.join(name));
    folder.join(name).join("a.journal")
}

fn open(path: &Path) -> (Journal, Replayed) {
    Journal::open(path, Format::new("test", 1)).unwrap()
}

fn put(key: u64, text: &str) -> Entry {
    Entry::Put(key, text.to_owned())
}

fn add(key: u64, text: &str) -> Entry {
    Entry::Add(key, text.to_owned())
}

#[test]
fn a_file_that_is_cut_anywhere_gives_its_whole_entries_and_takes_more() {
    let path = path("cut");
    let entries = [
        put(1, "1"),
        put(2, "\"é\""),
        add(1, "2"),
        Entry::End(2),
        put(1, "3"),
        add(1, "4"),
    ];
    let journal = open(&path).0;
    let writes = entries.chunks(2).map(|some| journal.append(some));
    Vec::from_iter(writes)
        .iter()
        .for_each(|write| write.wait().unwrap());
    let bytes = fs::read(&path).unwrap();
    for end in 0..=bytes.len() {
        fs::write(&path, &bytes[..end]).unwrap();
        let lines = bytes[..end].iter().filter(|&&byte| byte == b'\n').count();
        let mut expected = Replayed::default();
        let whole = entries.iter().take(lines.saturating_sub(1)).cloned();
        whole.chain([put(9, "9")]).for_each(|it| expected.apply(it));
        let (journal, found) = open(&path);
        assert!(found.damage.is_none());
        journal.append(&[put(9, "9")]).wait().unwrap();
        assert_eq!(open(&path).1.saves, expected.saves);
    }
}

#[test]
fn it_stays_small_and_goes_once_it_is_empty() {
    let path = path("small");
    let (journal, text) = (open(&path).0, "1".repeat(100_000));
    journal.append(&[put(0, "0"), add(0, "1")]);
    for key in 1..60 {
        journal
            .append(&[put(key, &text), Entry::End(key)])
            .wait()
            .unwrap();
        assert!(path.metadata().unwrap().len() < 1_300_000);
    }
    journal.tidy().wait().unwrap();
    assert_eq!(
        Vec::from_iter(open(&path).1.saves.into_values()),
        [["0", "1"]]
    );
    journal.append(&[Entry::End(0)]);
    journal.tidy().wait().unwrap();
    assert!(!path.exists());
}

#[test]
fn a_damaged_file_is_kept_and_a_later_version_is_refused() {
    let path = path("damaged");
    open(&path)
        .0
        .append(&[put(1, "1"), put(2, "2")])
        .wait()
        .unwrap();
    let damaged = fs::read_to_string(&path).unwrap().replace("put 1", "pot 1");
    fs::write(&path, &damaged).unwrap();
    let found = open(&path).1;
    let (problem, kept) = found.damage.unwrap();
    assert_eq!(
        (&*problem.cause, found.saves.len()),
        ("line 2 is no entry", 1)
    );
    assert_eq!(fs::read_to_string(kept).unwrap(), damaged);

    let later = damaged.replace("\"version\":1", "\"version\":2");
    fs::write(&path, &later).unwrap();
    let refused = Journal::open(&path, Format::new("test", 1)).unwrap_err();
    assert_eq!(refused.kind, ProblemKind::Newer);
    assert_eq!(fs::read_to_string(&path).unwrap(), later);
}
