//! Which files are this program's, when a later version of it has saved under the same name.
//!
//! The later one's files are never touched, so it finds them as it left them. Meanwhile this one
//! saves beside them, as `NAME.v1` if its version is 1.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::files::{Files, folder_of, remove, with_suffix};
use crate::{Format, Problem};

/// Marks that an earlier version has erased its save, and so no longer reports the later one's.
const ERASED: &str = ".erased";

pub(crate) struct Versions<'a> {
    format: &'a Format,
    usual: Files,
    /// Where this version saves, if a later one has the usual files.
    beside: Option<Files>,
}

impl Versions<'_> {
    pub fn of(usual: Files, format: &Format) -> Versions<'_> {
        // The first whole one is what a load would take.
        let is_taken = [&usual.main, &usual.draft, &usual.previous]
            .into_iter()
            .find_map(|path| format.is_newer(path));
        let name = with_suffix(&usual.main, &format!(".v{}", format.version_label()));
        Versions {
            format,
            beside: (is_taken == Some(true)).then(|| Files::named(name)),
            usual,
        }
    }

    /// The files that this version may change.
    pub fn own(&self) -> &Files {
        self.beside.as_ref().unwrap_or(&self.usual)
    }

    /// The files that a load looks at: a later version's, until this one has saved or erased.
    pub fn visible(&self) -> &Files {
        let is_used = |files: &&Files| files.exist(self.format) || erased_mark(files).exists();
        self.beside.as_ref().filter(is_used).unwrap_or(&self.usual)
    }

    /// Erases this version's save. The latest version also erases what earlier ones saved beside it.
    pub fn erase(&self) -> Result<(), Problem> {
        if let Some(files) = &self.beside {
            File::create(erased_mark(files)).map_err(Problem::writing)?;
            return files.erase(self.format);
        }
        for files in self.others() {
            if self.format.is_newer(&files.main) != Some(true) {
                files.erase(self.format)?;
                remove(&erased_mark(&files)).map_err(Problem::writing)?;
            }
        }
        self.usual.erase(self.format)
    }

    /// The saves beside the usual one, by any version.
    fn others(&self) -> Vec<Files> {
        let main = &self.usual.main;
        let prefix = format!("{}.v", main.file_name().unwrap_or_default().display());
        let entries = fs::read_dir(folder_of(main)).into_iter().flatten();
        let files = entries.flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let rest = name.strip_prefix(&prefix)?;
            let label = rest.strip_suffix(ERASED).unwrap_or(rest);
            let files = Files::named(with_suffix(main, &format!(".v{label}")));
            let is_label = label.split('-').all(|part| part.parse::<u32>().is_ok());
            // A file of the user's own may have such a name.
            (is_label && (label != rest || self.format.read(&files.main).is_ok())).then_some(files)
        });
        files.collect()
    }
}

fn erased_mark(files: &Files) -> PathBuf {
    with_suffix(&files.main, ERASED)
}
