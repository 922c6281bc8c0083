use thiserror::Error;

use crate::random::derive_seed;
use crate::{
    Chance, Fault, Game, Log, Move, Offer, Offered, RoundLog, Seat, Seats, Standing, View, notation,
};

/// Rounds of a game with a running score, and their log.
///
/// Whatever fails changes nothing, so a match is always one that its log can replay. A finished
/// round stays on the table until [`Match::next_round`].
#[derive(Clone)]
pub struct Match<G: Game> {
    game: G,
    seed: Option<u64>,
    log: Log,
    /// Over the rounds before this one.
    standing: Standing,
    earlier_moves: usize,
    /// This round as it was dealt.
    opening: G::State,
    /// This round's moves, each with how many outcomes of chance came before it.
    played: Vec<(Move, usize)>,
    now: Position<G>,
}

#[derive(Clone)]
struct Position<G: Game> {
    state: G::State,
    /// Only seats that have some.
    offers: Vec<(Seat, Vec<Offer>)>,
}

/// Why a match did not go on.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The seat has no such move now.
    #[error("seat {0} is not offered {1}")]
    NotOffered(Seat, String),
    /// No round may be dealt now.
    #[error("no round is due")]
    NoRoundDue,
    /// A log's outcomes of chance are not those that the rules ask for.
    #[error("the shuffles and rolls do not fit the rules")]
    OtherChance,
    /// The rules went wrong.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl<G: Game> Match<G> {
    /// A match with more moves than this has no end, which is a fault.
    pub const MOST_MOVES: usize = 25_000;
    /// So has one with more rounds than this.
    pub const MOST_ROUNDS: usize = 1_000;

    /// Deals the first round. Without a seed, chance comes from the system's entropy.
    pub fn new(game: G, seed: Option<u64>) -> Result<Match<G>, PlayError> {
        let chance = &mut Chance::logged(seed.map(|seed| derive_seed(seed, 0)));
        Match::dealt(game, seed, chance)
    }

    /// Plays a log through the rules, or says where they refuse it. `seed` is for what comes after.
    pub fn replay(game: G, log: &Log, seed: Option<u64>) -> Result<Match<G>, String> {
        let mut replayed = Match::begin(game, log, seed)?;
        replayed.follow(log, usize::MAX)?;
        Ok(replayed)
    }

    /// The match of a log as it stood after its first deal.
    pub fn begin(game: G, log: &Log, seed: Option<u64>) -> Result<Match<G>, String> {
        let first = log.rounds.first().ok_or("it has no rounds")?;
        Match::dealt(game, seed, &mut Chance::recorded(&first.chance))
            .map_err(|error| format!("round 1: {error}"))
    }

    /// Goes on by up to `steps` moves and deals of a log that begins with this match's own.
    pub fn follow(&mut self, log: &Log, mut steps: usize) -> Result<(), String> {
        for (round, wanted) in log.rounds.iter().enumerate().skip(self.standing.round) {
            let number = round + 1;
            if round > self.standing.round {
                let Some(left) = steps.checked_sub(1) else {
                    break;
                };
                steps = left;
                self.deal_next(&mut Chance::recorded(&wanted.chance))
                    .map_err(|error| format!("round {number}: {error}"))?;
            }
            let rest = wanted.chance.get(self.round_log().chance.len()..);
            let mut chance = Chance::recorded(rest.unwrap_or_default());
            for (seat, name) in wanted.moves.iter().skip(self.played.len()).take(steps) {
                let count = self.played.len() + 1;
                self.make(*seat, name, &mut chance)
                    .map_err(|error| format!("round {number}, move {count}: {error}"))?;
                steps -= 1;
            }
            if self.played.len() == wanted.moves.len() && self.round_log().chance != wanted.chance {
                return Err(format!("round {number}: {}", PlayError::OtherChance));
            }
        }
        Ok(())
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The round on the table, with nothing hidden. A player or a bot must not be shown it.
    pub fn state(&self) -> &G::State {
        &self.now.state
    }

    /// All that has happened.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Where the chance still to come is drawn from, if it is not to be random.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How many moves have been made, in all rounds.
    pub fn move_count(&self) -> usize {
        self.earlier_moves + self.played.len()
    }

    /// This position, for views and bots. Its log is empty, so it is not to be played on or saved.
    #[doc(hidden)]
    pub fn without_past(&self) -> Match<G> {
        Match {
            game: self.game.clone(),
            seed: self.seed,
            log: Log {
                rounds: vec![RoundLog::default(); self.log.rounds.len()],
            },
            standing: self.standing.clone(),
            earlier_moves: self.move_count(),
            opening: self.state().clone(),
            played: Vec::new(),
            now: self.now.clone(),
        }
    }

    /// Each move of a match draws its own numbers from a bot's one seed.
    #[doc(hidden)]
    pub fn bot_seed(&self, seed: u64) -> u64 {
        derive_seed(seed, self.move_count() as u64)
    }

    /// The totals over the finished rounds.
    pub fn standing(&self) -> Standing {
        match self.game.outcome(self.state()) {
            Some(outcome) => self.game.terms().settle(&self.standing, &outcome),
            None => self.standing.clone(),
        }
    }

    /// The seats that may move: none once the round is over.
    pub fn to_move(&self) -> Seats {
        self.now.offers.iter().map(|(seat, _)| *seat).collect()
    }

    /// A seat's legal moves.
    pub fn offers(&self, seat: Seat) -> &[Offer] {
        let own = self.now.offers.iter().find(|(other, _)| *other == seat);
        own.map_or(&[], |(_, offers)| offers)
    }

    /// The same with their names, and no labels.
    pub fn offered(&self, seat: Seat) -> Vec<Offered> {
        let named = |offer: &Offer| {
            let name = self.move_name(seat, &offer.specimen());
            Offered::new(offer.clone(), name)
        };
        self.offers(seat).iter().map(named).collect()
    }

    /// The name of one of a seat's moves.
    pub fn move_name(&self, seat: Seat, choice: &Move) -> String {
        self.game.move_name(self.state(), self.offers(seat), choice)
    }

    /// The move with this name, if the seat may make it.
    pub fn find_move(&self, seat: Seat, name: &str) -> Option<Move> {
        notation::read(&self.game, self.state(), self.offers(seat), name)
    }

    /// All that a seat may know, or a spectator.
    pub fn view(&self, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = self.game.view(self.state(), seat)?;
        (view.to_move, view.standing) = (self.to_move(), self.standing());
        if let Some(seat) = seat {
            view.offers = self.offered(seat);
            for offered in &mut view.offers {
                let choice = offered.offer.specimen();
                offered.label = self.game.label(self.state(), seat, &choice)?;
            }
        }
        Ok(view)
    }

    /// Makes the move with this name.
    pub fn play(&mut self, seat: Seat, name: &str) -> Result<(), PlayError> {
        // Streams 0 and 1 of a round's seed are its deal's.
        let stream = |seed| derive_seed(seed, 2 + self.played.len() as u64);
        let seed = self.round_seed(self.standing.round).map(stream);
        self.make(seat, name, &mut Chance::logged(seed))
    }

    /// Deals the next round, once the one on the table is over.
    pub fn next_round(&mut self) -> Result<(), PlayError> {
        let seed = self.round_seed(self.standing.round + 1);
        self.deal_next(&mut Chance::logged(seed))
    }

    /// How many moves of this round came before the last that one of `seats` made.
    pub fn before_last_move_of(&self, seats: Seats) -> Option<usize> {
        let moves = &self.round_log().moves;
        moves.iter().rposition(|&(seat, _)| seats.contains(seat))
    }

    /// Takes back all but the first `kept` moves of the round on the table.
    pub fn take_back(&mut self, kept: usize) -> Result<(), Fault> {
        let Some(&(_, drawn)) = self.played.get(kept) else {
            return Ok(());
        };
        let round = self.round_log();
        let mut chance = Chance::recorded(&round.chance[self.played[0].1..drawn]);
        let mut state = self.opening.clone();
        for ((choice, _), &(seat, _)) in self.played[..kept].iter().zip(&round.moves) {
            self.game.play(&mut state, seat, choice, &mut chance)?;
        }
        self.now = Position::of(&self.game, state)?;
        self.played.truncate(kept);
        let round = &mut self.log.rounds[self.standing.round];
        round.moves.truncate(kept);
        round.chance.truncate(drawn);
        Ok(())
    }

    fn round_log(&self) -> &RoundLog {
        &self.log.rounds[self.standing.round]
    }

    fn round_seed(&self, round: usize) -> Option<u64> {
        self.seed.map(|seed| derive_seed(seed, round as u64))
    }

    fn dealt(game: G, seed: Option<u64>, chance: &mut Chance) -> Result<Match<G>, PlayError> {
        let seats = game.terms().seats;
        if !(1..=Seat::MOST).contains(&seats) {
            let cause = format!("a game has 1 to 8 seats, not {seats}");
            return Err(Fault::new("terms", None, cause).into());
        }
        let standing = Standing {
            totals: vec![0; seats],
            ..Standing::default()
        };
        let (now, round) = Position::dealt(&game, &standing, None, chance)?;
        Ok(Match {
            game,
            seed,
            log: Log {
                rounds: vec![round],
            },
            standing,
            earlier_moves: 0,
            opening: now.state.clone(),
            played: Vec::new(),
            now,
        })
    }

    fn deal_next(&mut self, chance: &mut Chance) -> Result<(), PlayError> {
        let mut standing = self.standing();
        if standing.over || !self.to_move().is_empty() {
            return Err(PlayError::NoRoundDue);
        }
        standing.round += 1;
        if standing.round >= Self::MOST_ROUNDS {
            let cause = format!("the match has not ended after {} rounds", standing.round);
            let seat = self.round_log().moves.last().map(|&(seat, _)| seat);
            return Err(Fault::new("play", seat, cause).into());
        }
        let (now, round) = Position::dealt(&self.game, &standing, Some(self.state()), chance)?;
        self.log.rounds.push(round);
        self.earlier_moves += std::mem::take(&mut self.played).len();
        (self.opening, self.now, self.standing) = (now.state.clone(), now, standing);
        Ok(())
    }

    fn make(&mut self, seat: Seat, name: &str, chance: &mut Chance) -> Result<(), PlayError> {
        let choice = self.find_move(seat, name);
        let choice = choice.ok_or_else(|| PlayError::NotOffered(seat, name.to_owned()))?;
        if self.move_count() >= Self::MOST_MOVES {
            let cause = format!("the match has not ended after {} moves", Self::MOST_MOVES);
            return Err(Fault::new("play", Some(seat), cause).into());
        }
        let name = self.move_name(seat, &choice);
        let mut state = self.state().clone();
        self.game.play(&mut state, seat, &choice, chance)?;
        let drawn = chance.take_drawn().ok_or(PlayError::OtherChance)?;
        self.now = Position::of(&self.game, state)?;
        let round = &mut self.log.rounds[self.standing.round];
        self.played.push((choice, round.chance.len()));
        round.chance.extend(drawn);
        round.moves.push((seat, name));
        Ok(())
    }
}

impl<G: Game> Position<G> {
    fn dealt(
        game: &G,
        standing: &Standing,
        last: Option<&G::State>,
        chance: &mut Chance,
    ) -> Result<(Position<G>, RoundLog), PlayError> {
        let state = game.setup(standing, last, chance)?;
        let round = RoundLog {
            chance: chance.take_drawn().ok_or(PlayError::OtherChance)?,
            moves: Vec::new(),
        };
        Ok((Position::of(game, state)?, round))
    }

    fn of(game: &G, state: G::State) -> Result<Position<G>, Fault> {
        let mut offers = Vec::new();
        if game.outcome(&state).is_none() {
            let asked = game.turn(&state).among(Seats::first(game.terms().seats));
            for seat in asked.iter() {
                let mut own = Vec::new();
                game.offer_moves(&state, seat, &mut own)?;
                offers.extend((!own.is_empty()).then_some((seat, own)));
            }
            if offers.is_empty() {
                return Err(no_move(asked));
            }
        }
        Ok(Position { state, offers })
    }
}

/// The fault of rules that offer nothing to any of the seats that were asked.
pub(crate) fn no_move(asked: Seats) -> Fault {
    let (seat, cause) = match asked.len() {
        1 => (asked.iter().next(), "there is no legal move"),
        _ => (None, "there is no legal move for any seat"),
    };
    let cause = format!("{cause}, and the round has not ended");
    Fault::new("offer_moves", seat, cause)
}
