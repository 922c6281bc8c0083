use std::fmt::Display;
use std::io::{self, ErrorKind};

use thiserror::Error;

/// Why a file could not be loaded or saved.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{kind} ({cause})")]
#[non_exhaustive]
pub struct Problem {
    /// What to tell a player.
    pub kind: ProblemKind,
    /// What exactly is wrong, for a log.
    pub cause: String,
}

/// A [`Problem`] in words for a player. The sentences are fixed, so that they can be translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The file ends too soon.
    #[error("The file is cut short")]
    Cut,
    /// The file is not JSON, or holds something impossible.
    #[error("The file is damaged")]
    Garbled,
    /// The file, or what was to be saved, is over 1 MB.
    #[error("The file is over the limit of 1 MB")]
    Oversized,
    /// The file's version is above the one that this program writes. It is left where it is.
    #[error("The file is from a newer version")]
    Newer,
    /// The file is a good record of another game, or a good file of another format. It is left where it is.
    #[error("The file is for another game")]
    OtherGame,
    /// The file is a record that the game's rules, as they are now, refuse. It is left where it is.
    #[error("The file is for another version of this game")]
    OtherRules,
    /// The system would not hand the file over.
    #[error("The file cannot be read")]
    Unreadable,
    /// There is no room for the file.
    #[error("The disk is full")]
    DiskFull,
    /// The folder may not be written to.
    #[error("The folder is read-only")]
    ReadOnly,
    /// Saving failed for another reason.
    #[error("The file cannot be written")]
    Unwritable,
}

impl ProblemKind {
    /// Whether the file is good, and only not for the program that read it.
    #[doc(hidden)]
    pub fn is_mismatch(self) -> bool {
        matches!(self, ProblemKind::OtherGame | ProblemKind::OtherRules)
    }

    /// Whether the file itself is at fault. No other is set aside by a load.
    #[doc(hidden)]
    pub fn is_damage(self) -> bool {
        use ProblemKind::{Cut, Garbled, Oversized};
        matches!(self, Cut | Garbled | Oversized)
    }
}

impl Problem {
    /// A problem of any kind.
    pub fn new(kind: ProblemKind, cause: impl Display) -> Problem {
        let cause = cause.to_string();
        Problem { kind, cause }
    }

    /// The problem of a file that holds something impossible.
    pub fn garbled(cause: impl Display) -> Problem {
        Problem::new(ProblemKind::Garbled, cause)
    }

    pub(crate) fn writing(error: io::Error) -> Problem {
        let kind = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => ProblemKind::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => ProblemKind::ReadOnly,
            _ => ProblemKind::Unwritable,
        };
        Problem::new(kind, error)
    }
}
