//! A table in the server's journal: whole after each deal or change of seats, and then move by move.

use baize_game::{Log, RoundLog, Seat};
use baize_presenter::SavedMatch;
use baize_store::Entry;
use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::Setting;
use super::play::Play;
use super::server::Desk;
use super::table::{Kind, Person, Table};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTable {
    pub code: String,
    pub kind: Kind,
    pub setting: Setting,
    pub people: Vec<Option<Person>>,
    step: u64,
    /// None in the waiting room.
    rounds: Vec<SavedRound>,
}

#[derive(Serialize, Deserialize)]
struct SavedRound {
    chance: Vec<u32>,
    moves: Vec<(Seat, String)>,
}

#[derive(Serialize, Deserialize)]
struct SavedMove {
    step: u64,
    seat: Seat,
    #[serde(rename = "move")]
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chance: Vec<u32>,
}

impl SavedTable {
    /// Reads a table's entries.
    pub fn read(entries: &[String]) -> Result<SavedTable, String> {
        let (whole, moves) = entries.split_first().ok_or("it is empty")?;
        let unreadable = |error| format!("it cannot be read: {error}");
        let mut table: SavedTable = serde_json::from_str(whole).map_err(unreadable)?;
        if table.people.len() != table.setting.seats || table.step > u64::from(u32::MAX) {
            return Err("its seats or its step are impossible".to_owned());
        }
        for text in moves {
            let made: SavedMove = serde_json::from_str(text).map_err(unreadable)?;
            // The moves after a write that failed follow from nothing here.
            let Some(round) = table
                .rounds
                .last_mut()
                .filter(|_| made.step == table.step + 1)
            else {
                break;
            };
            round.moves.push((made.seat, made.name));
            round.chance.extend(made.chance);
            table.step = made.step;
        }
        Ok(table)
    }

    /// Plays its match through the rules of one of the server's games.
    pub fn resume(self, id: u64, desk: &Desk) -> Result<Table, String> {
        let (mut setting, saved) = (self.setting.clone(), &self.setting.game);
        let offering = desk
            .find_game(saved)
            .ok_or_else(|| format!("{:?} is not served", saved.id))?;
        let (game, usual) = &desk.games[offering];
        if saved.version > usual.game.version {
            return Err(format!("it is from version {} of its game", saved.version));
        }
        game.setting(Some(setting.seats))?;
        setting.game.version = usual.game.version;
        let round = |SavedRound { chance, moves }| RoundLog { chance, moves };
        let log = Log {
            rounds: self.rounds.into_iter().map(round).collect(),
        };
        let play = (!log.rounds.is_empty())
            .then(|| Play::resumed(game.open(&setting, Some(&log))?, self.step))
            .transpose()?;
        Ok(Table {
            people: self.people,
            step: self.step,
            play,
            ..Table::new(id, self.code, self.kind, offering, setting)
        })
    }
}

impl Table {
    pub fn save(&mut self, desk: &mut Desk) {
        let rounds = self.play.iter().flat_map(|play| &play.game().log().rounds);
        let round = |RoundLog { chance, moves }| SavedRound { chance, moves };
        let saved = SavedTable {
            code: self.code.clone(),
            kind: self.kind,
            setting: self.setting.clone(),
            people: self.people.clone(),
            step: self.step,
            rounds: rounds.cloned().map(round).collect(),
        };
        self.is_unsaved = false;
        desk.write(Entry::Put(self.id, line(&saved)));
    }

    /// Saves the last move, before which the round had `drawn` outcomes of chance.
    pub fn save_move(&mut self, drawn: usize, desk: &mut Desk) {
        let round = (self.play.as_ref()).and_then(|play| play.game().log().rounds.last());
        match round.and_then(|round| Some((round.moves.last()?, round.chance.get(drawn..)?))) {
            Some(((seat, name), chance)) if !self.is_unsaved => {
                let made = SavedMove {
                    step: self.step,
                    seat: *seat,
                    name: name.clone(),
                    chance: chance.to_vec(),
                };
                desk.write(Entry::Add(self.id, line(&made)));
            }
            _ => self.save(desk),
        }
    }

    /// The match as `baize replay` reads it.
    pub fn record(&self, play: &Play) -> SavedMatch {
        (play.game()).save(self.setting.game.title.clone(), Map::new())
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("saves have no maps with keys that are not text")
}
