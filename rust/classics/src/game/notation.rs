//! Moves as text: `KD`, `pass:2C,KD`, `bid:3`, `trump:D`, `pass`, `discard:JC`, `alone` and `partner`.

use serde_json::Value;

use crate::card::SUIT_LETTERS;
use crate::round::{ALONE, DECLINE};
use crate::{Card, Choices, Phase, Round};

/// A choice's verb, and its value: null if it has none, and a card's name if it is one.
pub fn parts(phase: Phase, choice: u8) -> (&'static str, Value) {
    let card = || Card(choice).to_string().into();
    match phase {
        Phase::Pass => ("pass", card()),
        Phase::Bid => ("bid", choice.into()),
        Phase::Call if choice == DECLINE => ("pass", Value::Null),
        Phase::Call => ("trump", SUIT_LETTERS[usize::from(choice)].into()),
        Phase::Discard => ("discard", card()),
        Phase::Alone if choice == ALONE => ("alone", Value::Null),
        Phase::Alone => ("partner", Value::Null),
        Phase::Play | Phase::Over => ("play", card()),
    }
}

/// The name of a seat's choices at one go.
pub fn write(phase: Phase, plan: Choices) -> String {
    let (verb, _) = parts(phase, plan.iter().next().unwrap_or_default());
    let text = |choice| match parts(phase, choice).1 {
        Value::Null => None,
        Value::String(text) => Some(text),
        number => Some(number.to_string()),
    };
    let object = Vec::from_iter(plan.iter().filter_map(text)).join(",");
    match phase {
        Phase::Play => object,
        _ if object.is_empty() => verb.to_owned(),
        _ => format!("{verb}:{object}"),
    }
}

/// The legal choices that a name stands for.
pub fn read(round: &dyn Round, seat: usize, name: &str) -> Option<Choices> {
    let (phase, mut plan) = (round.tricks().phase, Choices(0));
    let verb = name.split_inclusive(':').next()?;
    for object in name[verb.len()..].split(',') {
        let is_it = |&choice: &u8| write(phase, Choices::one(choice)) == format!("{verb}{object}");
        plan.0 |= Choices::one(round.legal(seat).iter().find(is_it)?).0;
    }
    (plan.cards().len() <= round.picks(seat)).then_some(plan)
}
