//! The match and who sits at it: all of a host that outlives a restart.

use baize_store::Document;
use baize_tricks::{Deal, IllegalMove, Match, Move, Record, Rules, Seat};
use rand::RngCore;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::secret::Token;
use crate::{Entropy, Refusal};

/// A host's save. It holds the deal and both tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub(super) code: String,
    pub(super) title: String,
    pub(super) rules: Rules,
    pub(super) step: u64,
    pub(super) places: [Option<Place>; 2],
    #[serde(rename = "match", deserialize_with = "replay")]
    pub(super) record: Option<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub name: String,
    /// `None` for the player at the host's own machine.
    pub token: Option<Token>,
    pub ready: bool,
    pub left: bool,
    pub ai: bool,
}

impl Place {
    pub fn new(name: &str, token: Option<Token>) -> Place {
        Place {
            name: crate::text::name(name),
            token,
            ready: false,
            left: false,
            ai: false,
        }
    }
}

impl Table {
    /// The join code, tidied. Empty lets anyone join.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether it is a server's: nobody plays at the host's own machine.
    pub fn is_served(&self) -> bool {
        self.local_seat().is_none()
    }

    pub(crate) fn game(&self) -> Option<&Match> {
        self.record.as_ref().map(|record| &record.game)
    }

    /// What is impossible about a table that came from a file.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.rules.validate().map_err(|error| error.to_string())?;
        let seated = self.places.iter().flatten().count();
        if self.game().is_some_and(|game| *game.rules() != self.rules) {
            Err("its match has other rules than its table".to_owned())
        } else if self.game().is_some() != (seated == 2) {
            Err("a match needs two players".to_owned())
        } else if self.places[Seat::One].iter().any(|p| p.token.is_none()) {
            Err("seat 1 has no token".to_owned())
        } else {
            Ok(())
        }
    }

    pub(super) fn local_seat(&self) -> Option<Seat> {
        self.find(|place| place.token.is_none())
    }

    pub(super) fn find(&self, is_it: impl Fn(&Place) -> bool) -> Option<Seat> {
        let mut seats = Seat::ALL.into_iter();
        seats.find(|&seat| self.places[seat].as_ref().is_some_and(&is_it))
    }

    /// Seats a newcomer, and starts the match if that fills the table.
    pub(super) fn seat(&mut self, place: Place, entropy: &mut Entropy) -> Option<Seat> {
        let mut seats = Seat::ALL.into_iter();
        let seat = seats.find(|&seat| self.places[seat].is_none())?;
        self.places[seat] = Some(place);
        if self.places[seat.other()].is_some() {
            self.deal(entropy);
        }
        Some(seat)
    }

    pub(super) fn play(&mut self, seat: Seat, step: u64, choice: Move) -> Result<(), Refusal> {
        let record = self.record.as_mut().ok_or(Refusal::NotNow)?;
        if step != self.step {
            return Err(Refusal::Stale);
        }
        match record.game.play_as(seat, choice) {
            Ok(_) => self.advance(),
            Err(IllegalMove::NotYourTurn) => return Err(Refusal::OutOfTurn),
            Err(_) => return Err(Refusal::IllegalMove),
        }
        Ok(())
    }

    pub(super) fn declare_ready(&mut self, seat: Seat, step: u64) -> Result<(), Refusal> {
        if step != self.step {
            return Err(Refusal::Stale);
        }
        let between_rounds = self.game().is_some_and(|game| game.round().is_over());
        let place = self.places[seat].as_mut();
        let place = place.filter(|place| between_rounds && !place.ready);
        place.ok_or(Refusal::NotNow)?.ready = true;
        Ok(())
    }

    /// Whether a player has asked to go on, and the other has too or is the AI.
    pub(super) fn is_agreed(&self) -> bool {
        self.find(|place| place.ready).is_some()
            && self.places.iter().flatten().all(|p| p.ready || p.ai)
    }

    /// Deals the match's next round, or else the first of a new match.
    pub(super) fn deal(&mut self, entropy: &mut Entropy) {
        let deal = Deal::shuffled(&self.rules, || entropy.next_u64());
        match self.record.as_mut().filter(|record| !record.game.is_over()) {
            Some(record) => drop(record.game.next_round(deal)),
            None => {
                self.record = Match::new(&self.rules, deal).ok().map(|game| {
                    let mut record = Record::from(game);
                    record.name.clone_from(&self.title);
                    record
                });
            }
        }
        self.advance();
    }

    fn advance(&mut self) {
        self.step = self.step.wrapping_add(1);
        for place in self.places.iter_mut().flatten() {
            place.ready = false;
        }
    }
}

/// Reads the fields of a version 1 match record, playing its moves through the rules.
fn replay<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Record>, D::Error> {
    Option::<Map<String, Value>>::deserialize(deserializer)?
        .map(|fields| Record::try_from(Document { version: 1, fields }))
        .transpose()
        .map_err(|problem| serde::de::Error::custom(problem.cause))
}
