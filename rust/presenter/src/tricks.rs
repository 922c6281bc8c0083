//! What is particular to the two-seat trick games at a table: their own AIs, their released record,
//! and following a host's views of them.

use baize_game::{Card, Fault, Level, Match, Offered, PlayError, Seat, Seats, View};
use baize_tricks::{self as tricks, Budget, IllegalMove, Move, Record, Thinker, TrickGame};
use serde_json::{Map, Value};

use crate::authority::Authority;
use crate::{Advice, Hosted, Purpose, Reason, Refusal, SavedMatch, Task, Thought, Wish};

impl Hosted for TrickGame {
    fn think(position: &Match<Self>, seat: Seat, wish: &Wish) -> Option<Thought> {
        let (played, seat) = (position.state(), tricks::Seat::of(seat)?);
        match wish.purpose {
            // A round on its own, so that the expert plays for the chance that is reported.
            Purpose::Review(_) => think(&played.round().view(seat), wish),
            _ => think(&played.view(seat), wish),
        }
    }

    fn save(position: &Match<Self>, title: String, notes: Map<String, Value>) -> SavedMatch {
        let mut record = Record::from(position.state().clone());
        (record.name, record.seed, record.notes) = (title, position.seed(), notes);
        SavedMatch::Tricks(record)
    }

    fn explain(position: &Match<Self>, seat: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        let view = tricks::Seat::of(seat).map(|seat| position.state().view(seat));
        Ok(view.and_then(|view| explain(&view, card)))
    }

    fn vet(position: &Match<Self>, seat: Seat, text: &str) -> Result<String, Refusal> {
        match tricks::Seat::of(seat) {
            Some(seat) => vet(&position.state().view(seat), text),
            None => Err(illegal(IllegalMove::NotYourTurn, None)),
        }
    }
}

/// Stands in for a host elsewhere. It has one seat's view, and perhaps a move on its way.
pub struct Follower {
    pub view: tricks::View,
    /// How much of the view's history had come before, if it continues the last view.
    pub since: Option<usize>,
    pub request: Option<Move>,
}

impl Follower {
    /// Whether `next` is the same round, through the same eyes, and no earlier.
    pub fn leads_to(&self, next: &tricks::View) -> bool {
        let round = |view: &tricks::View| (view.seat, view.rules, view.standing.map(|s| s.round));
        round(&self.view) == round(next) && next.history.starts_with(&self.view.history)
    }

    fn own(&self, seat: Seat) -> Option<&tricks::View> {
        Some(&self.view).filter(|view| seat == view.seat.into())
    }

    fn free_to_move(&self, seat: Seat) -> Option<&tricks::View> {
        self.own(seat).filter(|_| self.request.is_none())
    }
}

impl Authority for Follower {
    fn to_move(&self) -> Seats {
        let seat = self.view.to_move.filter(|_| self.request.is_none());
        seat.map(Seat::from).into_iter().collect()
    }

    fn view(&self, seat: Seat) -> Result<Option<View>, Fault> {
        let mut view = self
            .own(seat)
            .map(|view| view.to_table_view(self.since.unwrap_or(0)));
        if let Some(view) = view
            .as_mut()
            .filter(|_| self.since == Some(self.view.history.len()))
        {
            // The same position again, perhaps of a deal that has been shown already.
            view.events.clear();
        }
        Ok(view)
    }

    fn offered(&self, seat: Seat) -> Vec<Offered> {
        let view = self.free_to_move(seat);
        view.map_or_else(Vec::new, |view| view.to_table_view(usize::MAX).offers)
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let moves = self.free_to_move(seat).map(tricks::View::legal_moves);
        moves.iter().flatten().map(Move::to_string).collect()
    }

    fn check(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let name = vet(&self.view, text)?;
        let view = self.free_to_move(seat);
        view.map(|_| name)
            .ok_or_else(|| illegal(IllegalMove::NotYourTurn, text.parse().ok()))
    }

    fn play(&mut self, _: Seat, name: &str) -> Result<(), PlayError> {
        self.request = name.parse().ok();
        Ok(())
    }

    fn explain(&self, seat: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        Ok(self.own(seat).and_then(|view| explain(view, card)))
    }

    fn think(&self, seat: Seat, wish: &Wish) -> Option<Thought> {
        think(self.free_to_move(seat)?, wish)
    }
}

impl Task for Thinker {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        let decision = self.think(Thinker::SLICE)?;
        Some(Ok(Advice {
            choice: decision.choice.to_string(),
            reason: decision.reason,
            chance: decision.chance,
            reviewed_chance: decision.reviewed_chance,
        }))
    }
}

fn think(view: &tricks::View, wish: &Wish) -> Option<Thought> {
    let at = |level| Thinker::new(level, view, wish.seed);
    let thinker = match &wish.purpose {
        Purpose::Move(Level::Random) => at(tricks::Level::Random),
        Purpose::Move(Level::Classic) => at(tricks::Level::Classic),
        Purpose::Move(Level::Counter) => at(tricks::Level::Counter),
        Purpose::Move(_) => at(tricks::Level::Expert),
        Purpose::Hint => Thinker::hint(view, wish.seed),
        Purpose::Review(played) => Thinker::review(view, played.parse().ok()?, wish.seed),
    };
    let thinker = thinker?.with_budget(Budget::new(wish.work(Budget::default().work)));
    Some(match wish.threaded && wish.level() == Level::Expert {
        true => Thought::threaded(|| thinker),
        false => Thought::sliced(thinker),
    })
}

fn vet(view: &tricks::View, text: &str) -> Result<String, Refusal> {
    let choice = text.parse::<Move>();
    let choice = choice.map_err(|error| Refusal::Unreadable(error.to_string()))?;
    match view.check(choice) {
        Ok(()) => Ok(choice.to_string()),
        Err(reason) => Err(illegal(reason, Some(choice))),
    }
}

fn explain(view: &tricks::View, card: Card) -> Option<Reason> {
    let checked = view.check(Move::Card(tricks::Card::of(card)?));
    checked.err().map(Reason::Trick)
}

fn illegal(reason: IllegalMove, choice: Option<Move>) -> Refusal {
    let card = choice.and_then(Move::card).map(Card::from);
    Refusal::Illegal(Reason::Trick(reason), card)
}
