use baize_store::{Document, Format, Problem};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Deal, Match, Move, Rules};

/// A match as it is stored, finished or not: the rules, and each round's deal and moves.
///
/// Reading one plays its moves through the rules, so a record is always a match that could have
/// happened.
///
/// ```
/// use baize_tricks::{Deal, Match, Record, Rules};
///
/// let rules = Rules::default();
/// let record = Record::from(Match::new(&rules, Deal::from_seed(&rules, 1))?);
/// assert_eq!(Record::from_json(record.to_json()?)?, record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What players call the game. It may be empty.
    pub name: String,
    /// The match, as far as it has been played.
    pub game: Match,
    /// Where the deals still to come are drawn from, if they are not to be random.
    pub seed: Option<u64>,
    /// Whatever else a game needs to resume, such as the opponent's level.
    pub notes: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(default)]
    name: String,
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    notes: Map<String, Value>,
    rounds: Vec<StoredRound>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRound {
    deal: Deal,
    moves: Vec<Move>,
}

impl Record {
    /// The name and version that a record's file carries.
    #[doc(hidden)]
    pub fn format() -> Format {
        Format::new("baize-match", 1)
    }

    /// The text of the file. It fails only if the name and the notes take it over the size limit.
    pub fn to_json(&self) -> Result<String, Problem> {
        Record::format().encode(self)
    }

    /// Reads the text or the bytes of a file, or says what is wrong with it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Record, Problem> {
        Record::format().decode(json.as_ref())?.try_into()
    }
}

impl From<Match> for Record {
    fn from(game: Match) -> Record {
        Record {
            name: String::new(),
            game,
            seed: None,
            notes: Map::new(),
        }
    }
}

#[doc(hidden)]
impl TryFrom<Document> for Record {
    type Error = Problem;

    fn try_from(document: Document) -> Result<Record, Problem> {
        let stored: Stored = serde_path_to_error::deserialize(Value::Object(document.fields))
            .map_err(Problem::garbled)?;
        Ok(Record {
            game: replay(&stored.rules, &stored.rounds).map_err(Problem::garbled)?,
            name: stored.name,
            seed: stored.seed,
            notes: stored.notes,
        })
    }
}

/// The fields of the file, without its `format` and `version`.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rounds = self.game.rounds().iter().map(|round| StoredRound {
            deal: round.deal(),
            moves: round.moves().collect(),
        });
        let stored = Stored {
            name: self.name.clone(),
            rules: *self.game.rules(),
            seed: self.seed,
            notes: self.notes.clone(),
            rounds: rounds.collect(),
        };
        stored.serialize(serializer)
    }
}

fn replay(rules: &Rules, rounds: &[StoredRound]) -> Result<Match, String> {
    rules.validate().map_err(|error| format!("rules.{error}"))?;
    let first = rounds.first().ok_or("it has no rounds")?;
    let mut game = Match::new(rules, first.deal).map_err(|error| format!("round 1: {error}"))?;
    for (number, round) in (1..).zip(rounds) {
        if number > 1 {
            game.next_round(round.deal)
                .map_err(|error| format!("round {number} cannot start: {error}"))?;
        }
        for (count, &choice) in (1..).zip(&round.moves) {
            game.play(choice).map_err(|error| {
                format!("round {number}, move {count}, {choice}, is illegal: {error}")
            })?;
        }
    }
    Ok(game)
}
