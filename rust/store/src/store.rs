use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::Files;
use crate::format::read_bytes;
use crate::versions::Versions;
use crate::worker::{self, Change};
use crate::{Document, Format, Pending, Problem};

/// One save: a file of some [`Format`], with the good copy before it.
///
/// Changes return at once and reach the disk in order. Any number of stores may share a path. A
/// save by a later version of the format is never changed: this one then saves beside it.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    format: Format,
}

/// What [`Store::load`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loaded<T> {
    /// Nothing has been saved.
    Missing,
    /// The latest save.
    Good(T),
    /// The latest save cannot be used.
    Bad {
        /// What is wrong with it.
        problem: Problem,
        /// Where it now lies, untouched. Only a damaged file is moved.
        kept: PathBuf,
        /// The good copy before it, which takes the place of a file that is moved.
        previous: Option<T>,
    },
}

impl Store {
    /// Touches nothing yet. The first save makes the folder.
    pub fn new(path: impl Into<PathBuf>, format: Format) -> Store {
        let path = path.into();
        Store { path, format }
    }

    /// Where the latest save lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of file that it holds.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Saves a struct or a map by write, sync and rename, and keeps the good copy that it replaces.
    pub fn save(&self, fields: &impl Serialize) -> Pending {
        self.write(Change::Save, fields, Files::save)
    }

    /// Like [`Store::save`], but leaves only the one file: for a place that the user named.
    pub fn export(&self, fields: &impl Serialize) -> Pending {
        self.write(Change::Export, fields, |files, _, text| files.export(text))
    }

    /// Removes the save and its previous copy. A bad file is kept aside instead.
    pub fn erase(&self) -> Pending {
        let store = self.clone();
        let work = move || store.with_files(|versions| versions.erase());
        worker::submit(&self.path, Change::Erase(self.format.clone()), work)
    }

    /// Moves the save to a name that nothing writes to, so that the next one does not replace it.
    pub fn keep_aside(&self) -> std::io::Result<PathBuf> {
        self.with_settled_files(|versions| versions.own().keep_aside(&versions.own().main))
    }

    /// Whether there is a save, good or bad.
    pub fn exists(&self) -> bool {
        self.with_settled_files(|versions| {
            let files = versions.visible();
            files.main.exists() || self.format.is_newer(&files.draft).is_some()
        })
    }

    /// Reads the latest save, and changes nothing on the disk.
    pub fn peek(&self) -> Result<Document, Problem> {
        self.with_settled_files(|versions| self.format.read(&versions.visible().main))
    }

    /// Reads the latest save. `parse` makes the caller's type of it, or says what is wrong.
    ///
    /// If that is [damage](crate::ProblemKind::is_damage), the file is kept aside and the previous
    /// copy is tried. Any other problem from `parse` leaves every file as it is.
    pub fn load<T>(&self, mut parse: impl FnMut(Document) -> Result<T, Problem>) -> Loaded<T> {
        // Everything is read first, as `parse` may itself use the folder and must find it unlocked.
        let found = self.with_settled_files(|versions| {
            let files = versions.own();
            if !files.main.exists() && self.format.read(&files.draft).is_ok() {
                // The last save was stopped just before its rename.
                let _ = files.publish_draft();
            }
            Contents::of(versions.visible())
        });
        let decode = |bytes: &Bytes| self.format.decode(bytes.as_ref().map_err(Clone::clone)?);
        let is_whole = |bytes: &&Bytes| {
            bytes.is_ok() && !decode(bytes).is_err_and(|problem| problem.kind.is_damage())
        };
        let mut draft = found.draft.as_ref().filter(is_whole);
        let Some(latest) = found.main.as_ref().or_else(|| draft.take()) else {
            return Loaded::Missing;
        };
        let (problem, tries_others) = match decode(latest).map(&mut parse) {
            Ok(Ok(value)) => return Loaded::Good(value),
            Ok(Err(problem)) => (problem.clone(), problem.kind.is_damage()),
            Err(problem) => (problem, true),
        };

        let (mut previous, mut may_move) = (None, problem.kind.is_damage());
        let others = [
            (Spare::Draft, draft),
            (Spare::Previous, found.previous.as_ref()),
        ];
        for (spare, bytes) in others.into_iter().filter(|_| tries_others) {
            match bytes.map(|bytes| decode(bytes).and_then(&mut parse)) {
                Some(Ok(value)) => previous = Some((spare, value)),
                Some(Err(problem)) if !problem.kind.is_damage() => may_move = false,
                _ => continue,
            }
            break;
        }
        let (spare, previous) = previous.unzip();
        let kept = may_move.then(|| self.step_back(&found, spare)).flatten();
        Loaded::Bad {
            problem,
            kept: kept.unwrap_or(found.path),
            previous,
        }
    }

    /// Moves a damaged main file aside and puts the good copy in its place. Returns where it went.
    fn step_back(&self, judged: &Contents, good: Option<Spare>) -> Option<PathBuf> {
        self.with_settled_files(|versions| {
            let files = versions.own();
            // Something may have been saved since, or the files may be a later version's.
            (Contents::of(files) == *judged).then_some(())?;
            if good == Some(Spare::Previous) {
                fs::rename(&files.previous, &files.draft).ok()?;
            }
            let kept = files.keep_aside(&files.main).ok()?;
            // Should either of these fail, the next load or save tries again.
            let _ = match good {
                Some(_) => files.publish_draft(),
                None => files.keep_aside(&files.previous).map(drop),
            };
            Some(kept)
        })
    }

    fn write(
        &self,
        change: fn(Format) -> Change,
        fields: &impl Serialize,
        write: fn(&Files, &Format, &str) -> Result<(), Problem>,
    ) -> Pending {
        let store = self.clone();
        match self.format.encode(fields) {
            Ok(text) => worker::submit(&self.path, change(self.format.clone()), move || {
                Files::of(&store.path).make_folder()?;
                store.with_files(|versions| write(versions.own(), &store.format, &text))
            }),
            Err(problem) => Pending::failed(problem),
        }
    }

    fn with_files<R>(&self, work: impl FnOnce(&Versions) -> R) -> R {
        let files = Files::of(&self.path);
        let _lock = files.lock();
        work(&Versions::of(files, &self.format))
    }

    fn with_settled_files<R>(&self, work: impl FnOnce(&Versions) -> R) -> R {
        worker::settle(&self.path);
        self.with_files(work)
    }
}

type Bytes = Result<Vec<u8>, Problem>;

/// A save's files at one moment. Those that are missing are `None`.
#[derive(PartialEq)]
struct Contents {
    path: PathBuf,
    main: Option<Bytes>,
    draft: Option<Bytes>,
    previous: Option<Bytes>,
}

impl Contents {
    fn of(files: &Files) -> Contents {
        let read = |path: &Path| path.exists().then(|| read_bytes(path));
        Contents {
            path: files.main.clone(),
            main: read(&files.main),
            draft: read(&files.draft),
            previous: read(&files.previous),
        }
    }
}

/// A copy that can take the main file's place.
#[derive(Clone, Copy, PartialEq)]
enum Spare {
    Draft,
    Previous,
}
