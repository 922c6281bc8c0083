use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use baize_store::{Document, Format, Loaded, Problem, Store};

use crate::{Save, SavedEndpoint, SavedSeat, SeatTicket, Server, Venue};

/// How many guests' tickets are kept. The oldest makes way for a further one.
const TICKETS: usize = 8;

/// A folder of saves, shared by all the copies of a game that run on one machine.
///
/// In protocol 1 a host's is `host-PORT.json`, and guests' are `guest-1.json` and up. In protocol 2
/// they are `tables-PORT.journal` and `seat-1.json`. Each is locked while in use, so two guests on
/// one machine never claim the same seat.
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
        Slot::claim(
            &self.folder.join(format!("host-{port}.json")),
            Save::format(),
        )
    }

    /// The same for a server's journal, which has this slot's path and format.
    pub fn for_tables(&self, port: u16) -> Option<Slot> {
        let path = self.folder.join(format!("tables-{port}.journal"));
        Slot::claim(&path, Server::format())
    }

    /// The slot with a ticket for this venue, in this name if there are several. Failing that, the
    /// one that will be missed least. `None` if all are in use.
    pub fn for_guest(&self, venue: &Venue, name: &str) -> Option<Slot> {
        let name = crate::text::name(name);
        self.best("guest", Save::format(), &|document| {
            let save = Save::try_from(document).ok()?;
            let is_named = matches!(&save.role, SavedEndpoint::Guest(t) if t.name == name);
            Some([save.venue == *venue, is_named, save.is_unfinished()])
        })
    }

    /// The same in protocol 2. Only a ticket that `fits` counts as being for the venue.
    pub fn for_seat(
        &self,
        venue: &Venue,
        name: &str,
        fits: &dyn Fn(&SeatTicket) -> bool,
    ) -> Option<Slot> {
        let name = crate::text::name(name);
        self.best("seat", SavedSeat::format(), &|document| {
            let SavedSeat { venue: own, ticket } = document.try_into().ok()?;
            let is_here = own == *venue && fits(&ticket);
            Some([is_here, ticket.name == name, ticket.in_match])
        })
    }

    /// The slot of the latest match of a game that a player here has yet to finish in protocol 2.
    pub fn unfinished_seat(&self, game: &str) -> Option<Slot> {
        let mut paths = self.numbered("seat");
        paths.retain(|path| {
            let save = Store::new(path, SavedSeat::format()).peek();
            let save = save.and_then(SavedSeat::try_from);
            save.is_ok_and(|save| save.ticket.in_match && save.ticket.game == game)
        });
        latest(paths, SavedSeat::format())
    }

    /// `judge` says whether a save is for the venue, in the name, and unfinished.
    fn best(
        &self,
        kind: &str,
        format: Format,
        judge: &dyn Fn(Document) -> Option<[bool; 3]>,
    ) -> Option<Slot> {
        let mut paths = self.numbered(kind);
        paths.sort_by_cached_key(|path| {
            let document = Store::new(path, format.clone()).peek().ok();
            let [is_here, is_named, is_unfinished] = document.and_then(judge).unwrap_or_default();
            let age = is_unfinished.then(|| modified(path));
            (
                !(is_here && is_named),
                !is_here,
                is_here != is_unfinished,
                age,
            )
        });
        (paths.iter()).find_map(|path| Slot::claim(path, format.clone()))
    }

    fn numbered(&self, kind: &str) -> Vec<PathBuf> {
        let path = |number| self.folder.join(format!("{kind}-{number}.json"));
        (1..=TICKETS).map(path).collect()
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
        latest(paths, Save::format())
    }
}

impl Slot {
    /// Where files cannot be made or locked, every claim succeeds.
    fn claim(path: &Path, format: Format) -> Option<Slot> {
        let _ = path.parent().map(fs::create_dir_all);
        let claim = File::create(path.with_extension("claim")).ok();
        if let Some(Err(TryLockError::WouldBlock)) = claim.as_ref().map(File::try_lock) {
            return None;
        }
        Some(Slot {
            store: Store::new(path, format),
            _claim: claim,
        })
    }

    /// The store behind it.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Reads the save. A damaged one is kept aside.
    pub fn load<T: TryFrom<Document, Error = Problem>>(&self) -> Loaded<T> {
        self.store.load(T::try_from)
    }
}

fn latest(mut paths: Vec<PathBuf>, format: Format) -> Option<Slot> {
    paths.sort_by_cached_key(|path| modified(path));
    (paths.iter().rev()).find_map(|path| Slot::claim(path, format.clone()))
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
