//! Many small saves that change often, in one file that is only added to.
//!
//! The first line is a JSON object with the `format` and the `version`. Each of the others is `put`,
//! `add` or `end`, a space and a key, and for the first two a space and a line of JSON.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::files::{self, Files};
use crate::worker::{self, Change};
use crate::{Format, Pending, Problem, ProblemKind};

/// The file is rewritten once it is this much longer than twice what it was.
const SLACK: u64 = 1 << 20;

/// A change to the save with some key. Its text is one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Takes the place of all that the save held.
    Put(u64, String),
    /// Goes after that.
    Add(u64, String),
    /// Removes the save.
    End(u64),
}

/// What a journal holds.
#[derive(Debug, Default)]
pub struct Replayed {
    /// Each save's last [`Entry::Put`], and then what was added to it.
    pub saves: BTreeMap<u64, Vec<String>>,
    /// What was damaged, and where the file as it was now lies.
    pub damage: Option<(Problem, PathBuf)>,
}

/// One sync makes any number of entries last. Only one process may use the file at a time.
#[derive(Clone, Debug)]
pub struct Journal {
    path: PathBuf,
    format: Format,
    /// The length up to which the file is whole, and the one at which to rewrite it.
    lengths: Arc<[AtomicU64; 2]>,
}

impl Replayed {
    /// Takes in one more entry.
    pub fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Put(key, text) => drop(self.saves.insert(key, vec![text])),
            Entry::Add(key, text) => drop(self.saves.entry(key).and_modify(|all| all.push(text))),
            Entry::End(key) => drop(self.saves.remove(&key)),
        }
    }
}

impl Journal {
    /// Reads the file, if there is one. A last line that a crash cut short is dropped, since it was
    /// never reported as saved. A file of another format or a later version is refused, untouched.
    pub fn open(path: impl Into<PathBuf>, format: Format) -> Result<(Journal, Replayed), Problem> {
        let (path, lengths) = (path.into(), Arc::default());
        let journal = Journal {
            path,
            format,
            lengths,
        };
        worker::settle(&journal.path);
        let mut replayed = Replayed::default();
        if !journal.path.exists() {
            return Ok((journal, replayed));
        }
        let unreadable = |error| Problem::new(ProblemKind::Unreadable, error);
        let mut damage = None;
        for (number, line) in (1..).zip(lines(&journal.path).map_err(unreadable)?) {
            let line = line.map_err(unreadable)?;
            let problem = match (number, Entry::read(&line)) {
                (1, _) => journal.format.decode(&line).err(),
                (_, Some(entry)) => {
                    replayed.apply(entry);
                    None
                }
                (_, None) => Some(Problem::garbled(format_args!("line {number} is no entry"))),
            };
            match problem {
                Some(problem) if !problem.kind.is_damage() => return Err(problem),
                problem => damage = damage.or(problem),
            }
        }
        if let Some(problem) = damage {
            let files = Files::of(&journal.path);
            std::fs::copy(&files.main, &files.previous).map_err(Problem::writing)?;
            let kept = files.keep_aside(&files.previous);
            replayed.damage = Some((problem, kept.map_err(Problem::writing)?));
        }
        journal.compact().map_err(Problem::writing)?;
        Ok((journal, replayed))
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts to write entries and to sync them.
    pub fn append(&self, entries: &[Entry]) -> Pending {
        let (journal, text) = (
            self.clone(),
            String::from_iter(entries.iter().map(Entry::line)),
        );
        worker::submit(&self.path, Change::Append, move || {
            Files::of(&journal.path).make_folder()?;
            journal.write(&text).map_err(Problem::writing)
        })
    }

    /// Starts to drop what is out of date, and removes the file if that is everything.
    pub fn tidy(&self) -> Pending {
        let journal = self.clone();
        worker::submit(&self.path, Change::Append, move || {
            let has_saves = journal.compact().map_err(Problem::writing)?;
            match has_saves {
                true => Ok(()),
                false => files::remove(&journal.path).map_err(Problem::writing),
            }
        })
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let [whole, longest] = &*self.lengths;
        if whole.load(Ordering::Relaxed) >= longest.load(Ordering::Relaxed) || !self.path.exists() {
            self.compact()?;
        }
        let mut file = File::options().write(true).open(&self.path)?;
        // What a failed write left behind goes first.
        let length = whole.load(Ordering::Relaxed);
        if file.seek(SeekFrom::End(0))? > length {
            file.set_len(length)?;
            file.seek(SeekFrom::End(0))?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        whole.fetch_add(text.len() as u64, Ordering::Relaxed);
        Ok(())
    }

    /// Rewrites the file with only the entries that still count, and says whether there are any.
    fn compact(&self) -> io::Result<bool> {
        let read = |line: io::Result<Vec<u8>>| line.map(|line| Entry::read(&line));
        let entries = || match lines(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            lines => lines.map(|lines| Some(lines.map(read).enumerate())),
        };
        let mut starts = HashMap::new();
        for (number, entry) in entries()?.into_iter().flatten() {
            match entry? {
                Some(Entry::Put(key, _)) => drop(starts.insert(key, number)),
                Some(Entry::End(key)) => drop(starts.remove(&key)),
                Some(Entry::Add(..)) | None => {}
            }
        }
        let files = Files::of(&self.path);
        let mut draft = BufWriter::new(File::create(&files.draft)?);
        writeln!(draft, "{}", self.format.heading())?;
        for (number, entry) in entries()?.into_iter().flatten() {
            if let Some(entry @ (Entry::Put(key, _) | Entry::Add(key, _))) = entry?
                && starts.get(&key).is_some_and(|&start| number >= start)
            {
                draft.write_all(entry.line().as_bytes())?;
            }
        }
        let draft = draft.into_inner()?;
        draft.sync_all()?;
        let length = draft.metadata()?.len();
        drop(draft);
        files.publish_draft()?;
        self.lengths[0].store(length, Ordering::Relaxed);
        self.lengths[1].store(2 * length + SLACK, Ordering::Relaxed);
        Ok(!starts.is_empty())
    }
}

impl Entry {
    fn line(&self) -> String {
        match self {
            Entry::Put(key, text) => format!("put {key} {text}\n"),
            Entry::Add(key, text) => format!("add {key} {text}\n"),
            Entry::End(key) => format!("end {key}\n"),
        }
    }

    fn read(line: &[u8]) -> Option<Entry> {
        let mut words = std::str::from_utf8(line).ok()?.trim_end().splitn(3, ' ');
        match (words.next()?, words.next()?.parse().ok()?, words.next()) {
            ("put", key, Some(text)) => Some(Entry::Put(key, text.to_owned())),
            ("add", key, Some(text)) => Some(Entry::Add(key, text.to_owned())),
            ("end", key, None) => Some(Entry::End(key)),
            _ => None,
        }
    }
}

/// The lines that have their ends.
fn lines(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut file = BufReader::new(File::open(path)?);
    Ok(std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = file.read_until(b'\n', &mut line);
        (read.is_err() || line.ends_with(b"\n")).then(|| read.map(|_| line))
    }))
}
