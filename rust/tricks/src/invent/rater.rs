use super::rating::Tally;
use crate::ai::rehearse;
use crate::{Budget, Deal, Level, Rating, Round, Rules, RulesError, Seat, Thinker, derive_seed};

/// Rounds between each pair of equal AIs, and between search and random play.
const EQUAL_ROUNDS: u32 = 4_000;
const SKILL_ROUNDS: u32 = 200;
const SEARCH: Budget = Budget::new(1_500);

/// Measures rules by self-play, in steps of well under a millisecond.
///
/// The same rules and seed give the same [`Rating`].
#[derive(Clone, Debug)]
pub struct Rater {
    rules: Rules,
    seed: u64,
    /// For the classic pair, then the skilled one.
    first_seat: [Tally; 2],
    draws: [Tally; 2],
    choice: Tally,
    skill: Tally,
    /// The round between search and random play that is under way.
    round: Option<Round>,
}

impl Rater {
    /// Starts on rules that can be played. `seed` picks the deals.
    pub fn new(rules: &Rules, seed: u64) -> Result<Rater, RulesError> {
        rules.validate()?;
        Ok(Rater {
            rules: *rules,
            seed,
            first_seat: Default::default(),
            draws: Default::default(),
            choice: Tally::default(),
            skill: Tally::default(),
            round: None,
        })
    }

    /// Plays a little more, and gives the rating once it is complete.
    pub fn step(&mut self) -> Option<Rating> {
        if self.choice.rounds < EQUAL_ROUNDS {
            self.play_equals();
        } else if self.skill.rounds < SKILL_ROUNDS {
            self.play_search_against_random();
        } else {
            return Some(self.so_far());
        }
        None
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let equals = self.choice.rounds as f32 / EQUAL_ROUNDS as f32;
        (equals + self.skill.rounds as f32 / SKILL_ROUNDS as f32) / 2.0
    }

    /// Plays to the end.
    pub fn finish(mut self) -> Rating {
        loop {
            if let Some(rating) = self.step() {
                return rating;
            }
        }
    }

    pub(super) fn so_far(&self) -> Rating {
        let [classic, skilled] = self.draws.map(|draws| draws.estimate());
        Rating {
            first_seat: self.first_seat[0].estimate(),
            first_seat_skilled: self.first_seat[1].estimate(),
            draws: if classic.value > skilled.value {
                classic
            } else {
                skilled
            },
            choice: self.choice.estimate(),
            skill: self.skill.estimate(),
        }
    }

    fn play_equals(&mut self) {
        let start = deal(
            &self.rules,
            derive_seed(self.seed, self.choice.rounds.into()),
        );
        let (classic, choice) = play_classic(start);
        self.choice.add(choice);
        for (pair, scores) in [classic, play_skilled(start)].into_iter().enumerate() {
            let winner = self.rules.winner(scores, Seat::Zero);
            self.first_seat[pair].add(score(winner, Seat::Zero));
            self.draws[pair].add(winner.is_none().into());
        }
    }

    /// Makes one move. Search takes each seat in turn.
    fn play_search_against_random(&mut self) {
        let seed = derive_seed(!self.seed, self.skill.rounds.into());
        let searcher = Seat::ALL[self.skill.rounds as usize % 2];
        let round = self.round.get_or_insert_with(|| deal(&self.rules, seed));
        let Some(seat) = round.to_move() else {
            self.skill.add(score(round.winner(), searcher));
            self.round = None;
            return;
        };
        let level = if seat == searcher {
            Level::Expert
        } else {
            Level::Random
        };
        make_move(round, level, !seed);
    }
}

pub(super) fn deal(rules: &Rules, seed: u64) -> Round {
    Round::new(rules, Deal::from_seed(rules, seed), Seat::Zero).expect("the rules are valid")
}

pub(super) fn score(winner: Option<Seat>, seat: Seat) -> f64 {
    winner.map_or(0.5, |winner| (winner == seat).into())
}

/// The scores of two classic AIs, and the share of their turns that offered a choice.
pub(super) fn play_classic(mut round: Round) -> ([u16; 2], f64) {
    let (mut turns, mut choices) = (0, 0);
    while !round.is_over() {
        turns += 1;
        choices += u32::from(make_move(&mut round, Level::Classic, 0));
    }
    (round.scores(), f64::from(choices) / f64::from(turns))
}

/// The scores of two players of the expert's instinct.
pub(super) fn play_skilled(mut round: Round) -> [u16; 2] {
    if round.trump().is_none() {
        make_move(&mut round, Level::Classic, 0);
    }
    rehearse(&round)
}

/// Moves for the seat to move, and says whether it had a choice.
fn make_move(round: &mut Round, level: Level, seed: u64) -> bool {
    let legal = round.legal_moves();
    let seat = round.to_move().filter(|_| legal.len() > 1);
    let thinker = seat.and_then(|seat| Thinker::new(level, &round.view(seat), seed));
    round.play_unchecked(thinker.map_or(legal[0], |thinker| {
        thinker.with_budget(SEARCH).finish().choice
    }));
    seat.is_some()
}
