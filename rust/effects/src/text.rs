//! Rules text: `{damage}` filled in, and keywords found.

use std::cmp::{Ordering, Reverse};

/// No card has room for more, and shaping a longer text would hold a frame.
const MAX_CHARACTERS: usize = 2000;

/// A stretch of a text as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Words(String),
    /// With its place in the glossary.
    Keyword(String, usize),
    /// What stands between a pair of braces.
    Blank(String),
}

/// How a number compares with the one that is printed on the card.
pub fn trend(shown: f64, printed: f64) -> Ordering {
    shown.partial_cmp(&printed).unwrap_or(Ordering::Equal)
}

/// A number with at most two decimals, and none if it is whole.
pub fn numeral(number: f64) -> String {
    let rounded = (number * 100.0).round() / 100.0;
    // Adding zero makes a negative zero positive.
    (rounded + 0.0).to_string()
}

/// The spellings of each keyword.
#[derive(Default)]
pub struct Glossary(Vec<(Vec<char>, usize)>);

impl Glossary {
    /// Takes spellings, each with the place of its keyword.
    pub fn new(spellings: impl IntoIterator<Item = (String, usize)>) -> Self {
        let letters = |text: String| text.trim().chars().map(fold).collect();
        let mut all: Vec<(Vec<char>, usize)> = (spellings.into_iter())
            .map(|(text, place)| (letters(text), place))
            .collect();
        all.retain(|(letters, _)| !letters.is_empty());
        all.sort_by_key(|(letters, _)| Reverse(letters.len()));
        Self(all)
    }

    /// The length and place of the longest keyword that stands as whole words at `start`.
    fn find(&self, text: &[char], start: usize) -> Option<(usize, usize)> {
        let is_break =
            |at: usize| at == 0 || at == text.len() || !(joins(text[at - 1]) && joins(text[at]));
        let mut spellings = self.0.iter().take_while(|_| is_break(start));
        let (letters, place) = spellings.find(|(letters, _)| {
            let found = text.get(start..start + letters.len());
            found.is_some_and(|found| found.iter().map(|&c| fold(c)).eq(letters.iter().copied()))
                && is_break(start + letters.len())
        })?;
        Some((letters.len(), *place))
    }
}

fn fold(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// Whether a character is part of a word, in a script that sets its words apart. Thai, Lao, Chinese
/// and Japanese do not, and Korean joins its particles on.
fn joins(letter: char) -> bool {
    letter.is_alphanumeric()
        && !matches!(letter, '\u{0E00}'..='\u{0EFF}' | '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..)
}

/// The length of the `{name}` that `text` begins with.
fn blank(text: &[char]) -> Option<usize> {
    let inside = text.strip_prefix(&['{'])?;
    let is_name = |c: &&char| c.is_alphanumeric() || matches!(c, '_' | ' ' | '-');
    let length = inside.iter().take_while(is_name).count();
    (length > 0 && inside.get(length) == Some(&'}')).then_some(length + 2)
}

/// Splits a text. `{{` and `}}` stand for single braces, and any other brace for itself.
pub fn parse(text: &str, glossary: &Glossary) -> Vec<Part> {
    let mut letters: Vec<char> = text.chars().take(MAX_CHARACTERS + 1).collect();
    if let Some(extra) = letters.get_mut(MAX_CHARACTERS) {
        *extra = '…';
    }
    let (mut parts, mut at) = (Vec::new(), 0);
    while let rest @ [first, ..] = &letters[at..] {
        let is_doubled = matches!(rest, ['{', '{', ..] | ['}', '}', ..]);
        at += if let Some(length) = blank(rest) {
            parts.push(Part::Blank(rest[1..length - 1].iter().collect()));
            length
        } else if let Some((length, place)) = glossary.find(&letters, at) {
            parts.push(Part::Keyword(rest[..length].iter().collect(), place));
            length
        } else {
            match parts.last_mut() {
                Some(Part::Words(words)) => words.push(*first),
                _ => parts.push(Part::Words(first.to_string())),
            }
            1 + usize::from(is_doubled)
        };
    }
    parts
}
