//! A `BaizeGame` as a server has it.

use baize_game::Log;
use baize_net::{Offering, Setting};
use baize_presenter::AnyMatch;
use godot::prelude::*;
use serde_json::Value;

use super::{AnyGame, BaizeGame, describe_error, hosts_cards, options};

pub struct GameOffering {
    /// A copy, so that a change to the resource counts from the next time that it is served.
    game: Gd<BaizeGame>,
    seats: i64,
}

impl GameOffering {
    /// Its tables usually have the nearest number of seats that the game allows.
    pub fn new(game: &Gd<BaizeGame>, seats: i64) -> Result<GameOffering, String> {
        let game = options::copy(game)?;
        let seats = game.bind().nearest_seats(seats);
        Ok(GameOffering { game, seats })
    }
}

impl Offering for GameOffering {
    fn setting(&self, seats: Option<usize>) -> Result<Setting, String> {
        let seats = seats.map_or(self.seats, |seats| seats.try_into().unwrap_or(0));
        let (seats, options) = AnyGame::new(&self.game, seats)?.setting();
        Ok(Setting {
            game: AnyGame::name(&self.game),
            seats,
            options,
        })
    }

    fn open(&self, setting: &Setting, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String> {
        let game = AnyGame::with_options(&self.game, setting.seats, &setting.options)?;
        match log {
            Some(log) => game.follow(log),
            None => game.deal(None).map_err(describe_error),
        }
    }

    fn describe(&self, played: &dyn AnyMatch, number: u32) -> Value {
        let data = AnyGame::library(played).get(number);
        data.map(|data| hosts_cards::describe(&data))
            .unwrap_or_default()
    }
}
