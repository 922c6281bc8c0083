//! Which game a manager runs, and how a match of it begins.

use baize_game::{Match, PlayError, Seat, Terms, View};
use baize_presenter::AnyMatch;
use baize_tricks::{Rules, TrickGame};
use godot::prelude::*;

use super::Manager;
use super::table::Zones;
use crate::game::{AnyGame, Library, describe_error};

/// What the table's nodes need to know of the game in play, beside its views.
#[derive(Clone)]
pub enum Kit {
    Tricks(Rules),
    Game { terms: Terms, library: Library },
}

impl Default for Kit {
    fn default() -> Kit {
        Kit::Tricks(Rules::default())
    }
}

impl Kit {
    pub fn of(played: &dyn AnyMatch) -> Kit {
        match played.rules::<TrickGame>() {
            Some(game) => Kit::Tricks(game.0),
            None => Kit::Game {
                terms: played.terms(),
                library: AnyGame::library(played),
            },
        }
    }

    /// Deals a round that nobody plays, for seat 0's view, or says in a sentence what went wrong.
    pub fn trial(game: AnyGame) -> Result<(Kit, View), String> {
        let trial = game.deal(Some(0)).and_then(|dealt| {
            let view = dealt.view(Seat::FIRST)?.unwrap_or_default();
            Ok((Kit::of(&*dealt), view))
        });
        trial.map_err(|error| describe_error(error) + ".")
    }

    pub fn seats(&self) -> usize {
        match *self {
            Kit::Tricks(_) => 2,
            Kit::Game { terms, .. } => terms.seats,
        }
    }
}

impl Manager {
    /// Deals a match of the game that the properties name. The outer error is all that stands in
    /// its way, and the inner one comes from its rules.
    pub(super) fn new_match(
        this: &Gd<Self>,
    ) -> Result<Result<Box<dyn AnyMatch>, PlayError>, Vec<String>> {
        let manager = this.bind();
        let (problems, seed) = (manager.problems(), manager.seed());
        let (game, seats, rules) = (manager.game.clone(), manager.seats, manager.chosen_rules());
        drop(manager);
        match game {
            _ if !problems.is_empty() => Err(problems),
            Some(game) => AnyGame::new(&game, seats)
                .map(|game| game.deal(seed))
                .map_err(|problem| vec![problem]),
            None => {
                let dealt = Match::new(TrickGame(rules.unwrap_or_default()), seed);
                Ok(dealt.map(|dealt| Box::new(dealt) as Box<dyn AnyMatch>))
            }
        }
    }

    /// What is wrong with the properties. It runs no script.
    pub(super) fn problems(&self) -> Vec<String> {
        let seats = self.next_seats();
        if !(1..=Seat::MOST as i64).contains(&seats) {
            return vec![format!("seats must be from 1 to 8, not {seats}.")];
        }
        if !(0..seats).contains(&self.viewing_seat) {
            return vec![format!(
                "viewing_seat must be {}, not {}.",
                seat_range(seats),
                self.viewing_seat
            )];
        }
        if self.game.is_some() {
            return self
                .zone_pools
                .resolve(&self.base())
                .err()
                .unwrap_or_default();
        }
        match self.chosen_rules() {
            Ok(rules) => Zones::for_tricks(self, &rules).err().unwrap_or_default(),
            Err(problem) => vec![format!("The rules cannot be played. {problem}.")],
        }
    }

    /// How many seats the next match has.
    pub(super) fn next_seats(&self) -> i64 {
        if self.game.is_some() { self.seats } else { 2 }
    }

    pub(super) fn chosen_rules(&self) -> Result<Rules, String> {
        let rules = self.rules.as_ref();
        rules.map_or(Ok(Rules::default()), |rules| rules.bind().to_rules())
    }
}

pub fn seat_range(seats: i64) -> String {
    match seats {
        1 => "0".to_owned(),
        2 => "0 or 1".to_owned(),
        _ => format!("from 0 to {}", seats - 1),
    }
}
