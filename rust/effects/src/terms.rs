//! When a lasting effect runs, and for how long it lasts.

/// How a script spells the name of an event or a number: `Turn ended` is `turn_ended`.
pub fn identifier(name: &str) -> String {
    let lower = name.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("_")
}

/// What a script may set of a lasting effect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// Lower ones run first.
    pub order: i64,
    /// How many times are left. With none, it has no end.
    pub count: i64,
    /// The event or number that uses up the count. If empty, whatever the effect acts on does.
    pub counted: String,
}

impl Terms {
    /// Whether the event or number with this [`identifier`] uses up the count.
    pub fn counts(&self, name: &str, acts_on_it: bool) -> bool {
        self.count > 0
            && match self.counted.is_empty() {
                true => acts_on_it,
                false => identifier(&self.counted) == name,
            }
    }

    /// Whether it may act again while `unspent` calls that count have yet to end.
    pub fn has_more_than(&self, unspent: i64) -> bool {
        self.count <= 0 || self.count > unspent
    }

    /// Uses up one of the count, and says whether that was the last.
    pub fn spend(&mut self) -> bool {
        let was_last = self.count == 1;
        self.count -= i64::from(self.count > 0);
        was_last
    }
}
