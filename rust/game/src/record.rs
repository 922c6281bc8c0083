use baize_store::{Document, Format, Problem};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Log, RoundLog, Seat};

/// A match as it is stored, finished or not: which game, its options, and the log.
///
/// It names its game and holds no rules. [`Match::replay`](crate::Match::replay) finds out whether
/// the log is one that the rules allow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The name that tells the game from all others.
    pub game: String,
    /// The version of its rules.
    pub game_version: u32,
    /// How many seats played.
    pub seats: usize,
    /// The game's options.
    pub options: Map<String, Value>,
    /// Where the chance still to come is drawn from, if it is not to be random.
    pub seed: Option<u64>,
    /// Whatever else a program needs to resume, such as the bots' level.
    pub notes: Map<String, Value>,
    /// The match, as far as it has been played.
    pub log: Log,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    game: String,
    game_version: u32,
    seats: usize,
    options: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    notes: Map<String, Value>,
    rounds: Vec<StoredRound>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRound {
    /// Numbers with spaces between.
    chance: String,
    /// Each is a seat, a space and a move's name.
    moves: Vec<String>,
}

impl Record {
    /// The name and version that a record's file carries.
    #[doc(hidden)]
    pub fn format() -> Format {
        Format::new("baize-game", 1)
    }

    /// The same for this version of a game, which leaves a later version's record alone.
    #[doc(hidden)]
    pub fn format_for(game_version: u32) -> Format {
        Record::format().with_content_version("game_version", game_version)
    }

    /// The text of the file. It fails only if that would be over 1 MB.
    pub fn to_json(&self) -> Result<String, Problem> {
        Record::format().encode(self)
    }

    /// Reads the text or the bytes of a file, or says what is wrong with it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Record, Problem> {
        Record::format().decode(json.as_ref())?.try_into()
    }
}

#[doc(hidden)]
impl TryFrom<Document> for Record {
    type Error = Problem;

    fn try_from(document: Document) -> Result<Record, Problem> {
        let stored: Stored = serde_path_to_error::deserialize(Value::Object(document.fields))
            .map_err(Problem::garbled)?;
        let rounds = (1..).zip(&stored.rounds).map(|(number, round)| {
            let problem = || Problem::garbled(format_args!("round {number} cannot be read"));
            round.read().ok_or_else(problem)
        });
        Ok(Record {
            log: Log {
                rounds: rounds.collect::<Result<_, _>>()?,
            },
            game: stored.game,
            game_version: stored.game_version,
            seats: stored.seats,
            options: stored.options,
            seed: stored.seed,
            notes: stored.notes,
        })
    }
}

/// The fields of the file, without its `format` and `version`.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            game: self.game.clone(),
            game_version: self.game_version,
            seats: self.seats,
            options: self.options.clone(),
            seed: self.seed,
            notes: self.notes.clone(),
            rounds: self.log.rounds.iter().map(StoredRound::of).collect(),
        };
        stored.serialize(serializer)
    }
}

impl StoredRound {
    fn of(round: &RoundLog) -> StoredRound {
        let outcomes: Vec<String> = round.chance.iter().map(u32::to_string).collect();
        let moves = round.moves.iter();
        StoredRound {
            chance: outcomes.join(" "),
            moves: moves.map(|(seat, name)| format!("{seat} {name}")).collect(),
        }
    }

    fn read(&self) -> Option<RoundLog> {
        let outcomes = self.chance.split_whitespace();
        let moves = self.moves.iter().map(|text| {
            let (seat, name) = text.split_once(' ')?;
            Some((Seat::new(seat.parse::<u8>().ok()?)?, name.to_owned()))
        });
        Some(RoundLog {
            chance: outcomes.map(|n| n.parse().ok()).collect::<Option<_>>()?,
            moves: moves.collect::<Option<_>>()?,
        })
    }
}
