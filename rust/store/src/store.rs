use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::Files;
use crate::{Document, Format, Pending, Problem, ProblemKind, worker};

/// One save: a file of some [`Format`], with the good copy before it.
///
/// Changes return at once and reach the disk in order. Any number of stores may share a path.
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
        /// Where it now lies, untouched. That is its old place if it could not be moved.
        kept: PathBuf,
        /// The good copy before it, which has taken its place.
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

    /// Saves a struct or a map by write, sync and rename, and keeps the good copy that it replaces.
    pub fn save(&self, fields: &impl Serialize) -> Pending {
        self.submit(fields, Files::save)
    }

    /// Like [`Store::save`], but leaves only the one file: for a place that the user named.
    pub fn export(&self, fields: &impl Serialize) -> Pending {
        self.submit(fields, |files, _, text| files.export(text))
    }

    /// Removes the save and its previous copy. A bad file is kept aside instead.
    pub fn erase(&self) -> Pending {
        let Store { path, format } = self.clone();
        worker::submit(&self.path, move || Files::of(&path).erase(&format))
    }

    /// Moves the save to a name that nothing writes to, so that the next one does not replace it.
    pub fn keep_aside(&self) -> std::io::Result<PathBuf> {
        worker::settle(&self.path);
        let files = Files::of(&self.path);
        let _lock = files.lock();
        files.keep_aside(&files.main)
    }

    /// Whether there is a save, good or bad.
    pub fn exists(&self) -> bool {
        worker::settle(&self.path);
        let files = Files::of(&self.path);
        files.main.exists() || self.format.read(&files.draft).is_ok()
    }

    /// Reads the latest save. `parse` makes the caller's type of it, or says what is wrong, and is
    /// then tried on the previous copy.
    pub fn load<T>(&self, mut parse: impl FnMut(Document) -> Result<T, Problem>) -> Loaded<T> {
        worker::settle(&self.path);
        let files = Files::of(&self.path);
        // Everything is read first, as `parse` may itself use the folder and must find it unlocked.
        let lock = files.lock();
        if !files.main.exists() && self.format.read(&files.draft).is_ok() {
            // The last save was stopped just before its rename.
            let _ = files.publish_draft();
        }
        let [main, draft, previous] = [&files.main, &files.draft, &files.previous]
            .map(|path| path.exists().then(|| self.format.read(path)));
        drop(lock);

        let mut draft = draft.and_then(Result::ok);
        let problem = match main.or_else(|| draft.take().map(Ok)) {
            None => return Loaded::Missing,
            Some(document) => match document.and_then(&mut parse) {
                Ok(value) => return Loaded::Good(value),
                Err(problem) => problem,
            },
        };
        if problem.kind.is_mismatch() {
            return Loaded::Bad {
                problem,
                kept: files.main,
                previous: None,
            };
        }
        let draft = draft.and_then(|document| parse(document).ok());
        let previous = previous.filter(|_| draft.is_none());
        let previous = previous.map(|document| document.and_then(&mut parse));
        // A file that could not be read may be fine, and readable the next time.
        let kept = (problem.kind != ProblemKind::Unreadable)
            .then(|| {
                step_back(
                    &files,
                    draft.is_some(),
                    previous.as_ref().map(Result::is_ok),
                )
            })
            .flatten();
        Loaded::Bad {
            problem,
            kept: kept.unwrap_or(files.main),
            previous: draft.or(previous.and_then(Result::ok)),
        }
    }

    fn submit(
        &self,
        fields: &impl Serialize,
        write: fn(&Files, &Format, &str) -> Result<(), Problem>,
    ) -> Pending {
        let Store { path, format } = self.clone();
        match format.encode(fields) {
            Ok(text) => {
                worker::submit(&self.path, move || write(&Files::of(&path), &format, &text))
            }
            Err(problem) => Pending::failed(problem),
        }
    }
}

/// Moves a bad main file aside and puts the best copy in its place. Returns where it went.
fn step_back(
    files: &Files,
    draft_is_good: bool,
    previous_is_good: Option<bool>,
) -> Option<PathBuf> {
    let _lock = files.lock();
    if previous_is_good == Some(true) {
        fs::rename(&files.previous, &files.draft).ok()?;
    }
    let kept = files.keep_aside(&files.main).ok()?;
    // Should either of these fail, the next load or save tries again.
    if draft_is_good || previous_is_good == Some(true) {
        let _ = files.publish_draft();
    } else if previous_is_good == Some(false) {
        let _ = files.keep_aside(&files.previous);
    }
    Some(kept)
}
