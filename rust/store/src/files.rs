//! The files behind one save, and the order of the steps that change them.
//!
//! A process may die between any two steps. So at every moment the latest whole save is either
//! the main file or, if there is none, the draft. Whoever changes them holds [`Files::lock`].

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Format, Problem, ProblemKind};

pub(crate) struct Files {
    pub main: PathBuf,
    /// Where a save is written and synced before it is renamed to `main`.
    pub draft: PathBuf,
    /// The good save that `main` replaced.
    pub previous: PathBuf,
}

impl Files {
    pub fn of(path: &Path) -> Files {
        // Renaming would replace a link, where its owner wants the file behind it written.
        let main = match fs::read_link(path) {
            Ok(target) => fs::canonicalize(path).unwrap_or_else(|_| folder_of(path).join(target)),
            Err(_) => path.to_owned(),
        };
        Files::named(main)
    }

    pub fn named(main: PathBuf) -> Files {
        Files {
            draft: with_suffix(&main, ".new"),
            previous: with_suffix(&main, ".previous"),
            main,
        }
    }

    /// Whether there is a save, good or bad.
    pub fn exist(&self, format: &Format) -> bool {
        self.main.exists() || format.read(&self.draft).is_ok()
    }

    /// Replaces the main file. A good one becomes the previous copy, and a bad one is kept aside.
    pub fn save(&self, format: &Format, text: &str) -> Result<(), Problem> {
        self.save_with(format, |file| file.write_all(text.as_bytes()))
    }

    fn save_with(
        &self,
        format: &Format,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Problem> {
        self.check_is_plain()?;
        let old = state_of(&self.main, format)?;
        self.write_draft(write)
            .and_then(|()| match old {
                State::Good => fs::rename(&self.main, &self.previous),
                State::Bad => self.keep_aside(&self.main).map(drop),
                State::Missing => Ok(()),
            })
            .and_then(|()| self.publish_draft())
            .map_err(Problem::writing)
    }

    /// Replaces the main file, and neither keeps nor touches anything beside it.
    pub fn export(&self, text: &str) -> Result<(), Problem> {
        self.check_is_plain()?;
        let (draft, mut file) = create_unused(folder_of(&self.main)).map_err(Problem::writing)?;
        let written = file
            .write_all(text.as_bytes())
            .and_then(|()| file.sync_all());
        drop(file);
        written
            .and_then(|()| self.publish(&draft))
            .inspect_err(|_| drop(remove(&draft)))
            .map_err(Problem::writing)
    }

    /// Removes the main file last, so that an older save never comes back in its place.
    pub fn erase(&self, format: &Format) -> Result<(), Problem> {
        remove(&self.draft).map_err(Problem::writing)?;
        for path in [&self.previous, &self.main] {
            match state_of(path, format)? {
                State::Good => remove(path),
                State::Bad => self.keep_aside(path).map(drop),
                State::Missing => Ok(()),
            }
            .map_err(Problem::writing)?;
        }
        Ok(())
    }

    /// Renames a file to a name that nothing will ever write to, and returns that.
    pub fn keep_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let free = (1..u32::MAX)
            .map(|number| with_suffix(&self.main, &format!(".kept-{number}")))
            .find(|name| name.symlink_metadata().is_err())
            .ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(path, &free)?;
        Ok(free)
    }

    pub fn publish_draft(&self) -> io::Result<()> {
        self.publish(&self.draft)
    }

    fn publish(&self, draft: &Path) -> io::Result<()> {
        fs::rename(draft, &self.main)?;
        // This makes the rename itself last. Some systems cannot sync a folder, and need not.
        let _ = File::open(folder_of(&self.main)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Keeps a second copy of the program out of the folder, where the system can lock one.
    pub fn lock(&self) -> Option<File> {
        let folder = File::open(folder_of(&self.main)).ok()?;
        folder.lock().ok().map(|()| folder)
    }

    fn check_is_plain(&self) -> Result<(), Problem> {
        if self.main.exists() && !self.main.is_file() {
            return Err(Problem::new(
                ProblemKind::Unwritable,
                "it is not a plain file",
            ));
        }
        Ok(())
    }

    pub fn make_folder(&self) -> Result<(), Problem> {
        fs::create_dir_all(folder_of(&self.main)).map_err(Problem::writing)
    }

    fn write_draft(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        remove(&self.draft)?;
        let mut file = File::create_new(&self.draft)?;
        let written = write(&mut file).and_then(|()| file.sync_all());
        drop(file);
        written.inspect_err(|_| drop(remove(&self.draft)))
    }
}

enum State {
    Missing,
    Good,
    Bad,
}

/// A file that cannot be read may be good, so nothing is done to it.
fn state_of(path: &Path, format: &Format) -> Result<State, Problem> {
    match path.is_file().then(|| format.read(path)) {
        None => Ok(State::Missing),
        Some(Ok(_)) => Ok(State::Good),
        Some(Err(problem)) if problem.kind == ProblemKind::Unreadable => Err(problem),
        Some(Err(_)) => Ok(State::Bad),
    }
}

/// Makes a file under a name that nothing has, as every file in a user's folder may be theirs.
fn create_unused(folder: &Path) -> io::Result<(PathBuf, File)> {
    for number in 1..u32::MAX {
        let path = folder.join(format!(".baize-draft-{number}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_write_that_fails_half_way_is_named_and_changes_nothing() {
        let folder = std::env::temp_dir().join(format!("baize-files-{}", std::process::id()));
        let (files, format) = (Files::of(&folder.join("a.json")), Format::new("test", 1));
        let texts = [1, 2].map(|n| format.encode(&json!({ "n": n })).unwrap());
        files.make_folder().unwrap();
        for text in &texts {
            files.save(&format, text).unwrap();
        }
        for (error, kind) in [
            (ErrorKind::StorageFull, ProblemKind::DiskFull),
            (ErrorKind::QuotaExceeded, ProblemKind::DiskFull),
            (ErrorKind::ReadOnlyFilesystem, ProblemKind::ReadOnly),
            (ErrorKind::PermissionDenied, ProblemKind::ReadOnly),
        ] {
            let result = files.save_with(&format, |file| {
                file.write_all(b"{\"form")?;
                Err(error.into())
            });
            assert_eq!(result.unwrap_err().kind, kind);
            assert_eq!(fs::read_to_string(&files.previous).unwrap(), texts[0]);
            assert_eq!(fs::read_to_string(&files.main).unwrap(), texts[1]);
            assert!(!files.draft.exists());
        }
        fs::remove_dir_all(folder).unwrap();
    }
}
