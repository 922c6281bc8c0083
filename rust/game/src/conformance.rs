//! Plays a game at random, and holds it to what [`Game`] promises.

use std::collections::HashSet;
use std::fmt;

use crate::random::derive_seed;
use crate::{
    Card, Chance, Change, Fault, Game, Match, Offer, PlayError, Seat, Selection, Standing, View,
};

/// Only this many moves of a match are examined, so that one with no end is found quickly.
const EXAMINED: usize = 1_000;

/// The kinds of thing that can be wrong with rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// They would stop a match: they fail, offer no move, or never end.
    Stops,
    /// The same position and chance give different results.
    Unrepeatable,
    /// A seat's offers or view depend on a card that it cannot see, or name one.
    Peeks,
    /// A card vanishes, appears from nowhere, or is in two places.
    LosesCards,
}

/// One thing that is wrong with rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub mistake: Mistake,
    /// The hook, the seat and the cause.
    pub fault: Fault,
    /// A check that starts from this seed finds it again in its first match.
    pub seed: u64,
    /// How many moves of that match had been made.
    pub moves: usize,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, seed, moves) = (&self.fault, self.seed, self.moves);
        write!(f, "{fault} (seed {seed}, after {moves} moves)")
    }
}

/// Plays `rounds` random rounds, and gives the first finding of each kind in each hook.
///
/// Its matches have the seeds from `seed` up. The first fault that would stop a match ends it.
pub fn check<G: Game>(game: G, rounds: usize, seed: u64) -> Vec<Finding> {
    let mut checker = Checker::new(game, rounds, seed);
    while checker.step() {}
    checker.findings
}

/// [`check`], a move at a time.
pub struct Checker<G: Game> {
    game: G,
    rounds: usize,
    rounds_played: usize,
    seed: u64,
    chance: Chance,
    current: Option<Match<G>>,
    cards: usize,
    findings: Vec<Finding>,
}

impl<G: Game> Checker<G> {
    /// Calls nothing yet.
    pub fn new(game: G, rounds: usize, seed: u64) -> Checker<G> {
        Checker {
            game,
            rounds,
            rounds_played: 0,
            seed,
            chance: Chance::seeded(seed),
            current: None,
            cards: 0,
            findings: Vec::new(),
        }
    }

    /// What has been found so far.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.rounds_played as f32 / self.rounds.max(1) as f32
    }

    /// Examines one position and goes on to the next. False once there is nothing left to do.
    pub fn step(&mut self) -> bool {
        if self.rounds_played < self.rounds
            && let Err(error) = self.advance()
        {
            let fault = match error {
                PlayError::Fault(fault) => fault,
                other => Fault::new("offer_moves", None, other),
            };
            self.note(Mistake::Stops, fault);
            self.rounds_played = self.rounds;
        }
        self.rounds_played < self.rounds
    }

    fn advance(&mut self) -> Result<(), PlayError> {
        let Some(mut current) = self.current.take() else {
            self.chance = Chance::seeded(derive_seed(self.seed, u64::MAX));
            self.current = Some(Match::new(self.game.clone(), Some(self.seed))?);
            let standing = self.current.as_ref().map(Match::standing);
            return Ok(self.examine_deal(&standing.unwrap_or_default(), None)?);
        };
        let mut found = Vec::new();
        let goes_on = self.examine(&mut current, &mut found);
        self.current = Some(current);
        for (mistake, fault) in found {
            self.note(mistake, fault);
        }
        if !goes_on? {
            (self.current, self.seed) = (None, self.seed.wrapping_add(1));
        }
        Ok(())
    }

    fn note(&mut self, mistake: Mistake, fault: Fault) {
        let is_same = |old: &Finding| old.mistake == mistake && old.fault.hook == fault.hook;
        if !self.findings.iter().any(is_same) {
            self.findings.push(Finding {
                mistake,
                fault,
                seed: self.seed,
                moves: self.current.as_ref().map_or(0, Match::move_count),
            });
        }
    }

    fn examine_deal(&mut self, standing: &Standing, last: Option<&G::State>) -> Result<(), Fault> {
        self.cards = 0;
        let deal = || (self.game).setup(standing, last, &mut Chance::seeded(self.seed));
        if deal()? != deal()? {
            self.note(Mistake::Unrepeatable, unrepeatable("setup", None));
        }
        Ok(())
    }

    /// Says whether the match goes on.
    fn examine(
        &mut self,
        current: &mut Match<G>,
        found: &mut Vec<(Mistake, Fault)>,
    ) -> Result<bool, PlayError> {
        let is_examined = current.move_count() < EXAMINED;
        let movers: Vec<Seat> = current.to_move().iter().collect();
        let mover = movers.get(self.chance.index(movers.len())).copied();
        if is_examined {
            let seats = self.game.terms().seats;
            let onlooker = Seat::FIRST.after(current.move_count(), seats);
            self.count_cards(&current.view(Some(onlooker))?, found);
            for seat in mover.into_iter().chain([onlooker]) {
                self.examine_seat(current, seat, found)?;
            }
        }
        let Some(seat) = mover else {
            return self.end_round(current, found);
        };
        let offers = current.offers(seat);
        let offer = offers[self.chance.index(offers.len())].clone();
        let choice = offer.any_move(&mut self.chance);
        if is_examined {
            let after = || {
                let (mut state, chance) = (current.state().clone(), &mut self.chance.clone());
                (self.game.play(&mut state, seat, &choice, chance)).map(|()| state)
            };
            if after()? != after()? {
                found.push((Mistake::Unrepeatable, unrepeatable("play", Some(seat))));
            }
        }
        current.play(seat, &current.move_name(seat, &choice))?;
        Ok(true)
    }

    fn end_round(
        &mut self,
        current: &mut Match<G>,
        found: &mut Vec<(Mistake, Fault)>,
    ) -> Result<bool, PlayError> {
        self.rounds_played += 1;
        if !current.standing().over && self.rounds_played < self.rounds {
            let last = current.state().clone();
            current.next_round()?;
            self.examine_deal(&current.standing(), Some(&last))?;
            return Ok(true);
        }
        let is_explained = |finding: &Finding| finding.mistake == Mistake::Unrepeatable;
        if !self.findings.iter().any(is_explained) {
            let replayed = Match::replay(self.game.clone(), current.log(), None);
            if !replayed.is_ok_and(|replayed| replayed.state() == current.state()) {
                found.push((Mistake::Unrepeatable, unrepeatable("play", None)));
            }
        }
        Ok(false)
    }

    fn count_cards(&mut self, view: &View, found: &mut Vec<(Mistake, Fault)>) {
        let changes = view.events.iter().flat_map(|event| &event.changes);
        let added = changes.filter(|change| matches!(change, Change::Add(..)));
        let (expected, count) = (self.cards + added.count(), view.card_count());
        let distinct: HashSet<Card> = view.faces().map(|(_, face)| face.card).collect();
        if count != expected || distinct.len() != view.faces().count() {
            let cause = format!("there should be {expected} cards, each in one place, not {count}");
            found.push((Mistake::LosesCards, Fault::new("view", view.seat, cause)));
        }
        self.cards = count;
    }

    fn examine_seat(
        &mut self,
        current: &Match<G>,
        seat: Seat,
        found: &mut Vec<(Mistake, Fault)>,
    ) -> Result<(), Fault> {
        let (game, state) = (&self.game, current.state());
        let mut note = |mistake, hook, cause: &str| {
            found.push((mistake, Fault::new(hook, Some(seat), cause)));
        };
        let sample = game.sample(state, seat, &mut self.chance);
        let look = |state| {
            let mut view = game.view(state, Some(seat))?;
            view.events.clear();
            Ok::<View, Fault>(view)
        };
        let view = look(state)?;
        if view != look(&sample)? {
            let cause = "what the seat is shown depends on a card that it cannot see";
            note(Mistake::Peeks, "view", cause);
        }
        if !current.to_move().contains(seat) {
            return Ok(());
        }
        let is_seen = |card| view.faces().any(|(_, face)| face.card == card);
        let mut named = current.offers(seat).iter().flat_map(Offer::cards);
        if !named.all(is_seen) {
            let cause = "an offer names a card that the seat cannot see";
            note(Mistake::Peeks, "offer_moves", cause);
        }
        let offers = current.offers(seat);
        let offer = &offers[self.chance.index(offers.len())];
        let is_idle = |card| !offers.iter().flat_map(Offer::cards).any(|it| it == card);
        let held = view
            .faces()
            .filter(|(zone, _)| view.zones[zone.index()].info.owner == Some(seat));
        let idle = held.map(|(_, face)| face.card).find(|&card| is_idle(card));
        let label = |state| game.label(state, seat, &offer.specimen());
        let refusal = |state| idle.map(|card| game.refusal(state, seat, card)).transpose();
        let cause = "its words depend on a card that the seat cannot see";
        if label(state)? != label(&sample)? {
            note(Mistake::Peeks, "label", cause);
        }
        if refusal(state)? != refusal(&sample)? {
            note(Mistake::Peeks, "refusal", cause);
        }
        game.score_move(state, seat, &offer.clone().any_move(&mut self.chance))?;
        game.score_position(state, seat)?;

        let offers_in = |state| {
            let mut offers = Vec::new();
            game.offer_moves(state, seat, &mut offers)?;
            Ok::<_, Fault>(unordered(&offers))
        };
        let offers = unordered(offers);
        if offers != offers_in(state)? {
            found.push((
                Mistake::Unrepeatable,
                unrepeatable("offer_moves", Some(seat)),
            ));
        } else if offers != offers_in(&sample)? {
            // Offers that are random may agree twice by luck, but not this often.
            let is_steady = (0..16).all(|_| offers_in(state).is_ok_and(|again| again == offers));
            if is_steady {
                let cause = "the offers depend on a card that the seat cannot see";
                note(Mistake::Peeks, "offer_moves", cause);
            }
        }
        Ok(())
    }
}

fn unrepeatable(hook: &'static str, seat: Option<Seat>) -> Fault {
    let cause = "the same position gave two different results, so it uses randomness or state from outside the table";
    Fault::new(hook, seat, cause)
}

fn unordered(offers: &[Offer]) -> HashSet<Offer> {
    let sorted = |offer: &Offer| match offer {
        Offer::Selection(old) => {
            let mut cards = old.cards().to_vec();
            cards.sort_unstable();
            Selection::new(old.verb(), cards, old.least(), old.most()).map(Offer::Selection)
        }
        Offer::Move(_) => Some(offer.clone()),
    };
    offers.iter().filter_map(sorted).collect()
}
