use std::fmt;

use crate::Place;

/// A sheet with more problems than this is not worth reading on.
const MAX_PROBLEMS: usize = 100;
/// How many more places are named for a problem that repeats.
const MAX_REPEATS: usize = 4;

/// What is wrong with a sheet. It prints one problem a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Errors {
    messages: Vec<String>,
    problems: Vec<Problem>,
}

/// One mistake, on one row or many.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Problem {
    heading: String,
    kind: String,
    /// Which of the messages is this one's, and its length before the repeats.
    index: usize,
    length: usize,
    value: String,
    last: String,
    repeats: Vec<String>,
    count: usize,
}

impl Errors {
    /// Each problem, as its place and then its cause.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }

    /// Whether nothing has been found wrong.
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Adds a problem. Those of one column that differ only in their numbers and quoted values
    /// share a message, and messages past the first hundred are summed up in one line.
    pub fn add(&mut self, place: Place, cause: impl fmt::Display) {
        let cause = cause.to_string();
        self.add_kind(place, split(&cause).0, cause);
    }

    /// Adds a problem that shares its message with the others of its kind and column.
    pub(crate) fn add_kind(&mut self, place: Place, kind: String, cause: String) {
        let same = |known: &&mut Problem| {
            known.heading == place.heading && known.kind == kind && known.last != place.label
        };
        if let Some(problem) = self.problems.iter_mut().find(same) {
            let message = &mut self.messages[problem.index];
            return problem.repeat(place.label, &cause, message);
        }
        let (index, message) = (self.messages.len(), format!("{place}: {cause}"));
        if index < MAX_PROBLEMS {
            self.problems.push(Problem {
                heading: place.heading,
                kind,
                index,
                length: message.len(),
                value: split(&cause).1,
                last: place.label,
                repeats: Vec::new(),
                count: 1,
            });
        }
        self.push(message);
    }

    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        let mut errors = Self::default();
        errors.push(cause.into());
        errors
    }

    pub(crate) fn push(&mut self, message: String) {
        match self.messages.len() {
            ..MAX_PROBLEMS => self.messages.push(message),
            MAX_PROBLEMS => (self.messages).push("more problems follow; fix these first".into()),
            _ => {}
        }
    }

    pub(crate) fn append(&mut self, other: &Self, ending: &str) {
        for message in &other.messages {
            self.push(format!("{message}{ending}"));
        }
    }

    /// The same problems, as those of one file or worksheet among several.
    pub(crate) fn within(&self, part: &str) -> Self {
        let mut errors = Self::default();
        for message in &self.messages {
            errors.push(format!("{part}: {message}"));
        }
        errors
    }

    pub(crate) fn is_full(&self) -> bool {
        self.messages.len() > MAX_PROBLEMS
    }
}

impl Problem {
    fn repeat(&mut self, label: String, cause: &str, message: &mut String) {
        self.count += 1;
        if self.repeats.len() < MAX_REPEATS {
            let value = split(cause).1;
            self.repeats.push(match value == self.value {
                true => label.clone(),
                false => format!("{label} ({value})"),
            });
        }
        let unit = match label.starts_with("row ") {
            true => "rows",
            false => "cards",
        };
        let more = match self.count - 1 - self.repeats.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let (count, repeats) = (self.count, self.repeats.join(", "));
        message.truncate(self.length);
        message.push_str(&format!(
            ". Likewise {repeats}{more}: {count} {unit} in all"
        ));
        self.last = label;
    }
}

/// A cause without its numbers and quoted values, and the first of those values.
fn split(cause: &str) -> (String, String) {
    let (mut kind, mut value, mut quotes) = (String::new(), String::new(), 0);
    let mut is_escaped = false;
    for c in cause.chars() {
        let is_quote = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if is_quote || quotes % 2 == 1 {
            value.extend((quotes < 2).then_some(c));
        } else if !c.is_ascii_digit() && c != '.' {
            kind.push(c);
        }
        quotes += usize::from(is_quote);
    }
    (kind, value)
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))
    }
}

impl std::error::Error for Errors {}

pub(crate) const TOO_MANY_CARDS: &str = "the sheet has more than the limit of 100,000 cards";

/// A value as a message shows it: quoted, escaped, and cut if long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first few of some texts, quoted.
pub(crate) fn quote_some(texts: &[impl AsRef<str>]) -> String {
    const MAX: usize = 10;
    let some: Vec<_> = (texts.iter().take(MAX).map(|text| quote(text.as_ref()))).collect();
    match texts.len().saturating_sub(MAX) {
        0 => some.join(", "),
        more => format!("{} and {more} more", some.join(", ")),
    }
}
