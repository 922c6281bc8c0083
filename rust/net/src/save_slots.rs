use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use baize_store::{Loaded, Pending, Problem, Store};

use crate::{Save, SavedEndpoint, Venue};

/// How many guests' tickets are kept. The oldest makes way for a further one.
const TICKETS: usize = 8;

/// A folder of saves, shared by all the copies of a game that run on one machine.
///
/// A host's is `host-PORT.json`, and guests' are `guest-1.json` and up. Each is locked while in
/// use, so two guests on one machine never claim the same seat.
#[derive(Clone, Debug)]
pub struct SaveSlots {
    folder: PathBuf,
}

/// One save, which no other [`Slot`] can be for until this is dropped or its process ends.
#[derive(Debug)]
pub struct Slot {
    store: Store,
    _claim: Option<File>,
}

impl SaveSlots {
    /// Touches nothing yet.
    pub fn new(folder: impl Into<PathBuf>) -> SaveSlots {
        let folder = folder.into();
        SaveSlots { folder }
    }

    /// The slot of the host on this port, unless a running one has it.
    pub fn for_host(&self, port: u16) -> Option<Slot> {
        Slot::claim(&self.folder.join(format!("host-{port}.json")))
    }

    /// The slot with a ticket for this venue, in this name if there are several. Failing that, the
    /// one that will be missed least. `None` if all are in use.
    pub fn for_guest(&self, venue: &Venue, name: &str) -> Option<Slot> {
        let name = crate::text::name(name);
        let paths = (1..=TICKETS).map(|number| self.folder.join(format!("guest-{number}.json")));
        let mut paths: Vec<PathBuf> = paths.collect();
        paths.sort_by_cached_key(|path| {
            let save = peek(path).ok();
            let here = save.as_ref().filter(|save| save.venue == *venue);
            let named =
                |save: &Save| matches!(&save.role, SavedEndpoint::Guest(t) if t.name == name);
            let precious = save.as_ref().is_some_and(Save::is_unfinished);
            let age = precious.then(|| modified(path));
            (!here.is_some_and(named), here.is_none(), age)
        });
        paths.iter().find_map(|path| Slot::claim(path))
    }

    /// The slot of the latest match that a player here has yet to finish, or of a damaged save that
    /// may have been one.
    pub fn unfinished(&self) -> Option<Slot> {
        baize_store::flush();
        let entries = fs::read_dir(&self.folder).ok()?.flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        let is_open = |path: &Path| match peek(path) {
            Ok(save) => save.is_unfinished(),
            Err(problem) => problem.kind.is_damage(),
        };
        paths.retain(|path| is_save(path) && is_open(path));
        paths.sort_by_cached_key(|path| modified(path));
        paths.iter().rev().find_map(|path| Slot::claim(path))
    }
}

impl Slot {
    /// Where files cannot be made or locked, every claim succeeds.
    fn claim(path: &Path) -> Option<Slot> {
        let _ = path.parent().map(fs::create_dir_all);
        let claim = File::create(path.with_extension("claim")).ok();
        if let Some(Err(TryLockError::WouldBlock)) = claim.as_ref().map(File::try_lock) {
            return None;
        }
        Some(Slot {
            store: Store::new(path, Save::format()),
            _claim: claim,
        })
    }

    /// The store behind it.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Reads the save. A damaged one is kept aside.
    pub fn load(&self) -> Loaded<Save> {
        self.store.load(Save::try_from)
    }

    /// Starts to write a save.
    pub fn save(&self, venue: &Venue, role: SavedEndpoint) -> Pending {
        let venue = venue.clone();
        self.store.save(&Save { venue, role })
    }
}

/// Reads a save that may be somebody else's, and changes nothing.
fn peek(path: &Path) -> Result<Save, Problem> {
    Store::new(path, Save::format()).peek()?.try_into()
}

fn is_save(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let parts = name.and_then(|name| name.strip_suffix(".json")?.split_once('-'));
    matches!(parts, Some(("host" | "guest", number)) if number.parse::<u16>().is_ok())
}

fn modified(path: &Path) -> Option<std::time::SystemTime> {
    path.metadata().and_then(|data| data.modified()).ok()
}
