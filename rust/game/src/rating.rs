//! Measures a game's balance by letting bots play it.

use std::collections::{BTreeMap, BTreeSet};

use crate::random::derive_seed;
use crate::{Budget, Game, Level, Match, PlayError, Search, Seat, Seats};

/// One match in this many is also played for the figure of skill.
const SKILL_SHARE: usize = 4;
/// The work of the bot that shows how much skill matters.
const SKILL_WORK: u64 = 4_000;

/// What a [`Rater`] found. Shares run from 0 to 1, and a tie is shared among its sides.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Each seat's share of wins between [`Level::Classic`] bots.
    pub win_shares: Vec<f64>,
    /// The share of those matches that no side won alone.
    pub ties: f64,
    /// Their average number of moves.
    pub moves: f64,
    /// Their average number of rounds.
    pub rounds: f64,
    /// The share of wins of a side that searches briefly among random ones, over all seats.
    pub skill: f64,
    /// What that share would be if skill did not matter.
    pub fair_share: f64,
    /// How the game's own cards go with winning, by their [`Design::data`](crate::Design::data).
    pub cards: BTreeMap<u32, CardRating>,
}

/// How one card went with winning, which need not be its doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CardRating {
    /// How often a seat made a move with it in a match, counting once for each seat and match.
    pub played: usize,
    /// Those seats' share of wins.
    pub win_share: f64,
}

/// Plays the matches for a [`Rating`], a call to the rules or a move at a time.
pub struct Rater<G: Game> {
    game: G,
    matches: usize,
    seed: u64,
    finished: usize,
    current: Option<Match<G>>,
    thinking: Option<(Seat, Search<G>)>,
    /// The cards played in this match, by seat.
    played: BTreeSet<(Seat, u32)>,
    /// Sums, until [`Rater::step`] hands out the averages.
    sums: Rating,
}

impl<G: Game> Rater<G> {
    /// Will play `matches` between classic bots, and a quarter as many for the figure of skill.
    pub fn new(game: G, matches: usize, seed: u64) -> Rater<G> {
        Rater {
            sums: Rating {
                win_shares: vec![0.0; game.terms().seats],
                ..Rating::default()
            },
            game,
            matches: matches.max(1),
            seed,
            finished: 0,
            current: None,
            thinking: None,
            played: BTreeSet::new(),
        }
    }

    /// How far it has got, from 0 to 1. The matches that search count for most of it.
    pub fn progress(&self) -> f32 {
        let skilled = self.finished.saturating_sub(self.matches);
        let plain = (self.finished - skilled) as f32 / self.matches as f32;
        0.2 * plain + 0.8 * skilled as f32 / self.skill_matches() as f32
    }

    /// Rates to the end.
    pub fn finish(mut self) -> Result<Rating, PlayError> {
        loop {
            if let Some(rating) = self.step()? {
                return Ok(rating);
            }
        }
    }

    /// Does a little more, and gives the rating once there is one.
    pub fn step(&mut self) -> Result<Option<Rating>, PlayError> {
        if self.finished == self.matches + self.skill_matches() {
            return Ok(Some(self.averages()));
        }
        let (seed, skilled) = (derive_seed(self.seed, self.finished as u64), self.skilled());
        let Some(current) = &mut self.current else {
            self.current = Some(Match::new(self.game.clone(), Some(seed))?);
            return Ok(None);
        };
        if let Some((seat, search)) = &mut self.thinking {
            if let Some(decision) = search.step()? {
                if let Some(choice) = current.find_move(*seat, &decision.choice)
                    && skilled.is_none()
                    && !choice.cards().is_empty()
                {
                    let view = self.game.view(current.state(), Some(*seat))?;
                    let faces = view
                        .faces()
                        .filter(|(_, f)| choice.cards().contains(&f.card));
                    let kinds = faces.filter_map(|(_, face)| face.design.data);
                    self.played.extend(kinds.map(|data| (*seat, data)));
                }
                current.play(*seat, &decision.choice)?;
                self.thinking = None;
            }
        } else if let Some(seat) = current.to_move().iter().next() {
            let level = match skilled {
                None => Level::Classic,
                Some(side) if side.contains(seat) => Level::Expert,
                Some(_) => Level::Random,
            };
            let search = Search::new(current, seat, level, !seed);
            self.thinking = search.map(|s| (seat, s.with_budget(Budget::new(SKILL_WORK))));
        } else if !current.standing().over {
            current.next_round()?;
        } else if let Some(finished) = self.current.take() {
            self.count(&finished, skilled);
        }
        Ok(None)
    }

    /// A whole number for each side.
    fn skill_matches(&self) -> usize {
        let sides = self.game.terms().sides().max(1);
        self.matches.div_ceil(SKILL_SHARE).next_multiple_of(sides)
    }

    /// The side that searches in this match, if one does.
    fn skilled(&self) -> Option<Seats> {
        let (terms, turn) = (self.game.terms(), self.finished.checked_sub(self.matches)?);
        Some(terms.side_of(Seat::FIRST.after(turn, terms.sides())))
    }

    fn count(&mut self, finished: &Match<G>, skilled: Option<Seats>) {
        let (terms, standing, sums) = (self.game.terms(), finished.standing(), &mut self.sums);
        let share = |seat| terms.win_share(standing.winners, seat);
        self.finished += 1;
        if let Some(side) = skilled {
            sums.skill += side.iter().next().map_or(0.0, share);
            return;
        }
        for (seat, sum) in Seats::ALL.iter().zip(&mut sums.win_shares) {
            *sum += share(seat);
        }
        let is_tie = standing.winners.iter().any(|seat| share(seat) < 1.0);
        sums.ties += f64::from(u8::from(is_tie));
        sums.moves += finished.move_count() as f64;
        sums.rounds += (standing.round + 1) as f64;
        for (seat, data) in std::mem::take(&mut self.played) {
            let card = sums.cards.entry(data).or_default();
            card.played += 1;
            card.win_share += share(seat);
        }
    }

    fn averages(&self) -> Rating {
        let (mut rating, matches) = (self.sums.clone(), self.matches as f64);
        let averaged = [&mut rating.ties, &mut rating.moves, &mut rating.rounds];
        (rating.win_shares.iter_mut().chain(averaged)).for_each(|sum| *sum /= matches);
        rating.skill /= self.skill_matches() as f64;
        rating.fair_share = match self.game.terms().sides() {
            // With nobody to beat, the measure is a bot that does not search.
            1 => rating.win_shares[0],
            sides => 1.0 / sides as f64,
        };
        for card in rating.cards.values_mut() {
            card.win_share /= card.played as f64;
        }
        rating
    }
}
