//! Reads a game's house rules from plain data.

use std::ops::RangeInclusive;

use baize_game::Terms;
use serde_json::{Map, Value};

/// Each error is a sentence without its full stop.
pub struct Options<'a> {
    given: &'a Map<String, Value>,
    /// Every option that has been asked for, with the value that it has.
    pub settled: Map<String, Value>,
}

impl<'a> Options<'a> {
    pub fn new(given: &'a Map<String, Value>) -> Options<'a> {
        let settled = Map::new();
        Options { given, settled }
    }

    fn read<T: Copy + Into<Value>>(
        &mut self,
        name: &str,
        usual: T,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<T, String> {
        let value = self.given.get(name).map_or(Ok(usual), |given| {
            read(given).ok_or_else(|| format!("{name} must be {expected}, not {given}"))
        })?;
        self.settled.insert(name.to_owned(), value.into());
        Ok(value)
    }

    pub fn number(
        &mut self,
        name: &str,
        usual: i64,
        range: RangeInclusive<i64>,
    ) -> Result<i64, String> {
        let expected = match (range.start(), range.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        let read = |value: &Value| value.as_i64().filter(|number| range.contains(number));
        self.read(name, usual, &expected, read)
    }

    pub fn switch(&mut self, name: &str, usual: bool) -> Result<bool, String> {
        self.read(name, usual, "true or false", Value::as_bool)
    }

    /// The first word is the usual one.
    pub fn word(&mut self, name: &str, words: &[&'static str]) -> Result<&'static str, String> {
        let read = |value: &Value| words.iter().copied().find(|word| value == word);
        self.read(
            name,
            words[0],
            &format!("one of {}", words.join(", ")),
            read,
        )
    }

    /// The seats, which are usually four.
    pub fn seats(&mut self, range: RangeInclusive<i64>) -> Result<Terms, String> {
        Ok(Terms::new(self.number("seats", 4, range)? as usize))
    }

    /// Two partnerships that each keep one score.
    pub fn partnerships(&mut self) -> Result<Terms, String> {
        let mut terms = self.seats(4..=4)?;
        (terms.teams, terms.partners_share_score) = (2, true);
        Ok(terms)
    }

    /// A match goes to its target, or with a target of 0 has so many rounds.
    pub fn length(&mut self, terms: &mut Terms, target: i64, rounds: i64) -> Result<(), String> {
        terms.target = Some(self.number("target_score", target, 0..=5_000)?).filter(|&t| t > 0);
        terms.rounds = self.number("match_rounds", rounds, 1..=1_000)? as usize;
        Ok(())
    }
}
