//! Hearts, Spades, Euchre and Oh Hell at a table, with their own AIs.

use baize_classics::{Classic, Thinker};
use baize_game::{Card, Fault, Game, Level, Match, Seat};
use serde_json::{Map, Value};

use crate::{Advice, Hosted, Purpose, Reason, SavedMatch, Task, Thought, Wish};

impl Hosted for Classic {
    fn think(position: &Match<Self>, seat: Seat, wish: &Wish) -> Option<Thought> {
        let thinker = Thinker::new(position, seat, wish.level(), wish.seed)?;
        let thinker = thinker.with_budget(wish.work(Thinker::BUDGET));
        let thinker = match &wish.purpose {
            Purpose::Move(_) => thinker,
            Purpose::Hint => thinker.hint(),
            Purpose::Review(played) => thinker.review(played)?,
        };
        Some(match wish.threaded && wish.level() == Level::Expert {
            true => Thought::threaded(|| thinker),
            false => Thought::sliced(thinker),
        })
    }

    fn save(position: &Match<Self>, _: String, notes: Map<String, Value>) -> SavedMatch {
        let mut record = Classic::to_record(position);
        record.notes = notes;
        SavedMatch::Game(record)
    }

    fn explain(position: &Match<Self>, seat: Seat, card: Card) -> Result<Option<Reason>, Fault> {
        let words = position.game().refusal(position.state(), seat, card)?;
        let is_asked = position.to_move().contains(seat);
        Ok(words.filter(|_| is_asked).map(Reason::Words))
    }
}

impl Task for Thinker {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        let decision = self.think(Thinker::SLICE)?;
        Some(Ok(Advice {
            choice: decision.choice,
            reason: None,
            chance: decision.chance,
            reviewed_chance: decision.reviewed_chance,
        }))
    }
}
