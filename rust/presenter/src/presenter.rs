//! Plays out the difference between one view and the next.

use std::collections::VecDeque;

use baize_tricks::{Card, Event, Face, Rules, Seat, Trump, View};

use crate::tableau::ON_TOP;
use crate::{Beat, Cue, Phase, Tableau, Zone, picture};

/// How many cards return to the deck at a time, so that no frame has to move them all.
const SWEEP: usize = 6;

/// Seconds that each kind of beat stays on show.
mod pause {
    pub const SWEEP: f32 = 0.03;
    pub const SHUFFLE: f32 = 0.7;
    pub const DEAL: f32 = 0.028;
    pub const DEALT: f32 = 0.2;
    pub const FIRST_LOOK: f32 = 0.025;
    pub const TRUMP: f32 = 0.45;
    pub const PLAY: f32 = 0.3;
    pub const RESOLVE: f32 = 0.6;
    pub const COLLECT: f32 = 0.25;
    pub const TURN_UP: f32 = 0.12;
    pub const UNLOCK: f32 = 0.45;
    pub const DRAW: f32 = 0.25;
    pub const JUMP: f32 = 0.25;
}

#[derive(Debug)]
enum Step {
    /// Announces the round that this view starts.
    Open(Box<View>),
    Sweep,
    Shuffle,
    Deal(Zone, usize),
    Dealt,
    FirstLook(Zone, usize, Card),
    /// Makes this the view on show. The cards catch up in the steps that follow.
    Adopt(Box<View>),
    Event(Event),
    Trump(Trump),
    Collect(Seat),
    /// Puts right whatever differs from the view on show.
    Arrange,
    Jump,
    MatchOver([u32; 2]),
}

#[derive(Debug, Default)]
pub(crate) struct Presenter {
    pub tableau: Tableau,
    /// The view that the cards show, or are on their way to.
    pub shown: Option<View>,
    /// The trump whose marker is out.
    pub trump: Option<Trump>,
    pub phase: Phase,
    /// The view that the last queued step leads to.
    latest: Option<View>,
    steps: VecDeque<Step>,
}

impl Presenter {
    /// Whether the cards have caught up with the last view.
    pub fn is_caught_up(&self) -> bool {
        self.steps.is_empty()
    }

    /// Drops what was still to be shown, so that the next view starts afresh.
    pub fn cut(&mut self) {
        self.steps.clear();
        self.latest = None;
    }

    /// Queues the way to `view`: its new events if it continues the last one, a deal if it starts
    /// a round, and otherwise a jump.
    pub fn show(&mut self, view: View) {
        match self.latest.replace(view.clone()) {
            Some(last) if continues(&last, &view) => self.queue_events(last.history.len(), view),
            last if view.history.is_empty()
                && last.as_ref().is_none_or(|l| l.to_move.is_none()) =>
            {
                self.queue_deal(view);
            }
            _ => {
                self.steps.clear();
                let ending = view
                    .history
                    .last()
                    .copied()
                    .filter(|_| view.to_move.is_none());
                let match_over = match_over(&view);
                self.steps.extend([Step::Adopt(view.into()), Step::Jump]);
                self.steps
                    .extend(ending.map(Step::Event).into_iter().chain(match_over));
            }
        }
    }

    fn queue_events(&mut self, already_shown: usize, view: View) {
        let events = &view.history[already_shown..];
        // The score must not change before the cards that made it lie in the middle.
        let plays = events
            .iter()
            .take_while(|event| matches!(event, Event::Played { .. }));
        let (plays, outcome) = events.split_at(plays.count());
        self.steps.extend(plays.iter().copied().map(Step::Event));
        self.steps.push_back(Step::Adopt(view.clone().into()));
        self.steps.extend(outcome.iter().copied().map(Step::Event));
        self.steps.push_back(Step::Arrange);
        self.steps
            .extend(match_over(&view).filter(|_| !events.is_empty()));
    }

    fn queue_deal(&mut self, view: View) {
        self.steps
            .extend([Step::Open(view.clone().into()), Step::Sweep, Step::Shuffle]);
        let mut looks = Vec::new();
        for layer in [Zone::Bottom, Zone::Open, Zone::Hand] {
            let zones = [view.chooser, view.chooser.other()].map(layer);
            let shares = zones.map(|zone| picture::faces(&view, zone));
            for place in 0..shares[0].len().max(shares[1].len()) {
                for (&zone, share) in zones.iter().zip(&shares) {
                    let face = share.get(place).filter(|&&face| face != Face::Empty);
                    self.steps.extend(face.map(|_| Step::Deal(zone, place)));
                    let card = face.and_then(|face| face.card());
                    looks.extend(card.map(|card| Step::FirstLook(zone, place, card)));
                }
            }
        }
        self.steps.push_back(Step::Dealt);
        self.steps.extend(looks);
        self.steps.extend(
            view.stock_top
                .map(|card| Step::Event(Event::StockTurned { card })),
        );
        self.steps.extend(view.trump.map(Step::Trump));
        self.steps.push_back(Step::Arrange);
    }

    /// Takes steps up to the next one that there is something to see of.
    pub fn next_beat(&mut self) -> Option<Beat> {
        while let Some(step) = self.steps.pop_front() {
            if let Some(beat) = self.take(step) {
                self.phase = beat.phase;
                return Some(beat);
            }
        }
        None
    }

    /// The beat that hands the table to the seat to move.
    pub fn prompt(&mut self) -> Option<Beat> {
        let view = self.shown.as_ref()?;
        let seat = view.to_move?;
        self.phase = awaited(view);
        beat(self.phase, Cue::Turn(seat), 0.0)
    }

    fn take(&mut self, step: Step) -> Option<Beat> {
        match step {
            Step::Open(view) => {
                let round = view.standing.map_or(0, |standing| standing.round);
                if self
                    .shown
                    .as_ref()
                    .is_none_or(|old| old.rules != view.rules)
                {
                    self.tableau = Tableau::gathered(view.rules.deck.len());
                }
                self.shown = Some(*view);
                self.trump = None;
                beat(Phase::Shuffling, Cue::RoundStarted(round), 0.0)
            }
            Step::Sweep => {
                self.tableau.sweep(SWEEP).then_some(())?;
                self.steps.push_front(Step::Sweep);
                beat(Phase::Shuffling, None, pause::SWEEP)
            }
            Step::Shuffle => {
                self.tableau = Tableau::gathered(self.shown.as_ref()?.rules.deck.len());
                beat(Phase::Shuffling, None, pause::SHUFFLE)
            }
            Step::Deal(zone, place) => {
                let piece = self.tableau.top(Zone::Deck)?;
                self.tableau.put(piece, zone, place);
                beat(Phase::Dealing, Cue::Dealt(piece, zone), pause::DEAL)
            }
            Step::Dealt => beat(Phase::Dealing, None, pause::DEALT),
            Step::FirstLook(zone, place, card) => {
                let piece = self.tableau.at(zone, place)?;
                self.tableau.turn(piece, Some(card));
                beat(Phase::Dealing, Cue::Revealed(piece), pause::FIRST_LOOK)
            }
            Step::Adopt(view) => {
                self.shown = Some(*view);
                None
            }
            Step::Event(event) => self.act_out(event),
            Step::Trump(trump) => {
                self.trump = Some(trump);
                beat(self.phase, Cue::Trump(trump), pause::TRUMP)
            }
            Step::Collect(seat) => {
                while let Some(piece) = self.tableau.at(Zone::Trick, 0) {
                    self.tableau.put(piece, Zone::Won(seat), ON_TOP);
                    self.tableau.turn(piece, None);
                }
                beat(Phase::Collecting, None, pause::COLLECT)
            }
            Step::Arrange => {
                let before = self.tableau.clone();
                self.tableau.arrange(self.shown.as_ref()?);
                beat(self.phase, Cue::Jumped, 0.0).filter(|_| !self.tableau.looks_like(&before))
            }
            Step::Jump => {
                let view = self.shown.as_ref()?;
                self.tableau.arrange(view);
                self.trump = view.trump;
                beat(awaited(view), Cue::Jumped, pause::JUMP)
            }
            Step::MatchOver(scores) => beat(Phase::MatchOver, Cue::MatchOver(scores), 0.0),
        }
    }

    /// An event that does not fit the table, which only a broken referee sends, shows nothing.
    fn act_out(&mut self, event: Event) -> Option<Beat> {
        let rules = &self.shown.as_ref()?.rules;
        let table = &mut self.tableau;
        match event {
            Event::TrumpChosen { trump, .. } => {
                self.phase = Phase::ChoosingTrump;
                self.take(Step::Trump(trump))
            }
            Event::OpenCardShown { seat, slot, card } => {
                let piece = table.at(Zone::Open(seat), slot.into())?;
                table.turn(piece, Some(card));
                beat(Phase::Revealing, Cue::Revealed(piece), pause::FIRST_LOOK)
            }
            Event::Played { seat, card, slot } => {
                let (from, piece) = match slot {
                    Some(slot) => (Zone::Open(seat), table.at(Zone::Open(seat), slot.into())?),
                    None => (Zone::Hand(seat), table.stand_in(Zone::Hand(seat), card)?),
                };
                let phase = table
                    .top(Zone::Trick)
                    .map_or(Phase::Leading, |_| Phase::Responding);
                table.put(piece, Zone::Trick, ON_TOP);
                table.turn(piece, Some(card));
                beat(phase, Cue::Played(piece, from), pause::PLAY)
            }
            Event::TrickWon { seat, .. } => {
                self.steps.push_front(Step::Collect(seat));
                beat(Phase::Resolving, Cue::TrickWon(seat), pause::RESOLVE)
            }
            Event::TurnedUp { seat, slot, card } => {
                let piece = table.at(Zone::Bottom(seat), slot.into())?;
                table.put(piece, Zone::Open(seat), slot.into());
                table.turn(piece, Some(card));
                beat(Phase::Revealing, Cue::Revealed(piece), pause::TURN_UP)
            }
            Event::HandUnlocked { seat, cards } => {
                let cards = picture::sorted(rules, cards.unwrap_or_default());
                for (place, card) in cards.into_iter().enumerate() {
                    table.turn(table.at(Zone::Hand(seat), place)?, Some(card));
                }
                beat(Phase::Unlocking, Cue::HandUnlocked(seat), pause::UNLOCK)
            }
            Event::Drew { seat, card, .. } => {
                let piece = table.top(Zone::Deck)?;
                let card = card.filter(|_| self.shown.as_ref().is_some_and(|v| v.seat == seat));
                let place = card.map_or(ON_TOP, |card| place_in_hand(table, rules, seat, card));
                table.put(piece, Zone::Hand(seat), place);
                table.turn(piece, card);
                beat(
                    Phase::Dealing,
                    Cue::Dealt(piece, Zone::Hand(seat)),
                    pause::DRAW,
                )
            }
            Event::StockTurned { card } => {
                let piece = table.top(Zone::Deck)?;
                table.turn(piece, Some(card));
                beat(Phase::Revealing, Cue::Revealed(piece), pause::TURN_UP)
            }
            Event::RoundOver { scores, .. } => beat(Phase::RoundOver, Cue::RoundOver(scores), 0.0),
            // A view's history ends with its round; the match's end is read from the standing.
            Event::MatchOver { .. } => None,
            // An event with no beat of its own.
            _ => None,
        }
    }
}

fn beat(phase: Phase, cue: impl Into<Option<Cue>>, pause: f32) -> Option<Beat> {
    let cue = cue.into();
    Some(Beat { phase, cue, pause })
}

/// Whether `next` is the same round as `last`, through the same eyes, and no earlier.
fn continues(last: &View, next: &View) -> bool {
    let round = |view: &View| (view.seat, view.rules, view.standing.map(|s| s.round));
    round(last) == round(next) && next.history.starts_with(&last.history)
}

fn match_over(view: &View) -> Option<Step> {
    let standing = view.standing.filter(|standing| standing.over)?;
    Some(Step::MatchOver(standing.scores))
}

fn awaited(view: &View) -> Phase {
    match (view.to_move, view.trump, view.led) {
        (None, ..) => Phase::RoundOver,
        (_, None, _) => Phase::ChoosingTrump,
        (_, _, None) => Phase::Leading,
        _ => Phase::Responding,
    }
}

fn place_in_hand(table: &Tableau, rules: &Rules, seat: Seat, card: Card) -> usize {
    let order = |card| picture::hand_order(rules, card);
    let held = table
        .pieces(Zone::Hand(seat))
        .filter_map(|(_, piece)| table.face(piece));
    held.filter(|&other| order(other) < order(card)).count()
}
