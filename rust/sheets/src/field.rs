use unicode_normalization::UnicodeNormalization;

use crate::error::quote;

/// Every card repeats its properties' names, so these must be short for memory to stay linear.
const MAX_HEADING: usize = 100;

/// A column that means something to Baize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Id,
    Name,
    ShortName,
    Description,
    Icon,
    Rank,
    CardRole,
    EffectScript,
    ExtraData,
    Count,
    Attack,
    Defense,
    Properties,
}

const NAMES: [(Field, &str); 13] = [
    (Field::Id, "id"),
    (Field::Name, "name"),
    (Field::ShortName, "short_name"),
    (Field::Description, "description"),
    (Field::Icon, "icon"),
    (Field::Rank, "rank"),
    (Field::CardRole, "card_role"),
    (Field::EffectScript, "effect_script"),
    (Field::ExtraData, "extra_data"),
    (Field::Count, "count"),
    (Field::Attack, "attack"),
    (Field::Defense, "defense"),
    (Field::Properties, "properties"),
];

impl Field {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }
}

/// A column's heading or a JSON key, whatever its case and spacing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Heading {
    Field(Field),
    Property(String),
}

impl Heading {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.chars().nth(MAX_HEADING).is_some() {
            return Err(format!(
                "the heading {} is longer than {MAX_HEADING} characters",
                quote(text)
            ));
        }
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err(format!(
                "the heading {} holds a control character",
                quote(text)
            ));
        }
        let lower = text.nfkc().collect::<String>().to_lowercase();
        let words: Vec<&str> = lower
            .split(|c: char| c.is_whitespace() || c == '_' || c == '-')
            .filter(|word| !word.is_empty())
            .collect();
        let joined = words.concat().replace("defence", "defense");
        let known = NAMES
            .iter()
            .find(|(_, name)| name.chars().filter(|&c| c != '_').eq(joined.chars()));
        Ok(match known {
            Some(&(field, _)) => Self::Field(field),
            None if words.is_empty() => Self::Property(lower),
            None => Self::Property(words.join("_")),
        })
    }

    /// The same for `Card Name`, `card_name` and `CardName`.
    pub fn key(&self) -> String {
        self.name().replace('_', "")
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Field(field) => field.name(),
            Self::Property(name) => name,
        }
    }
}
