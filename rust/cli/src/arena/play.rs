//! One deal played twice: with A at the even seats, and then at the odd ones.

use anyhow::{Context, Result};
use baize_classics::Classic;
use baize_game::{Game, Match};
use baize_tricks::{Deal, Round, Rules, Seat, derive_seed};

use super::player::Player;
use super::tally::{Tally, WIN};

pub fn two_seats(rules: &Rules, players: [&Player; 2], seed: u64) -> Result<Tally> {
    let start = Round::new(rules, Deal::from_seed(rules, seed), Seat::Zero)?;
    let mut tally = Tally::default();
    for player_at in [[0, 1], [1, 0]] {
        let mut round = start;
        while let Some(seat) = round.to_move() {
            let player: usize = player_at[seat];
            if let [forced] = round.legal_moves()[..] {
                round.play_unchecked(forced);
                continue;
            }
            let (view, seed) = (round.view(seat), derive_seed(seed, 2 + seat.index() as u64));
            let choice = tally.time(player, || players[player].choose(&view, seed))?;
            round.play(choice.context("an AI found no move")?)?;
        }
        for seat in Seat::ALL {
            tally.points[player_at[seat]] += i64::from(round.tricks()[seat]);
        }
        let share = |seat| if player_at[seat] == 0 { WIN } else { 0 };
        tally.add_game(round.winner().map_or(WIN / 2, share));
    }
    Ok(tally.into_deal())
}

/// Each game is a match's first round, or else all of it.
pub fn classic(rules: &Classic, whole: bool, players: [&Player; 2], seed: u64) -> Result<Tally> {
    let (terms, mut tally) = (rules.terms(), Tally::default());
    for shift in 0..2 {
        let player_at = |seat: usize| (seat + shift) % 2;
        let mut game = Match::new(rules.clone(), Some(seed))?;
        loop {
            while let Some(seat) = game.to_move().iter().next() {
                let player = player_at(seat.index());
                let seed = derive_seed(seed, 1_000 + seat.index() as u64);
                let choose = || players[player].choose_in(&game, seat, seed);
                let choice = match game.state().round().legal(seat.index()).iter().nth(1) {
                    Some(_) => tally.time(player, choose)?,
                    None => choose(),
                };
                game.play(seat, &choice.context("an AI found no move")?)?;
            }
            for feat in game.state().round().feats() {
                let counts = &mut tally.feats.entry(feat.name).or_default()[player_at(feat.seat)];
                *counts = [counts[0] + u64::from(feat.made), counts[1] + 1];
            }
            if !whole || game.standing().over {
                break;
            }
            game.next_round()?;
        }
        let totals = game.standing().totals;
        for (seat, total) in totals.iter().enumerate() {
            tally.points[player_at(seat)] += total;
        }
        let winners = terms.leaders(&totals);
        let own = winners.iter().filter(|seat| player_at(seat.index()) == 0);
        tally.add_game(WIN * own.count() as u64 / winners.len().max(1) as u64);
    }
    Ok(tally.into_deal())
}
