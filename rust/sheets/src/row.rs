//! Cells to a card, for tables and JSON alike.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::error::{TOO_MANY_CARDS, quote};
use crate::field::{Field, Heading};
use crate::number::{self, Style};
use crate::place::Origin;
use crate::room::Room;
use crate::{Card, Errors, MAX_CARDS, Role};

const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#ERROR!",
];

pub(crate) enum Cell<'a> {
    Text(&'a str, Style),
    Json(Value),
}

/// A card before ids are made and dual cards are linked.
pub(crate) struct Row {
    pub card: Card,
    pub has_rank: bool,
    pub has_role: bool,
    has_name: bool,
    /// The `attack` and `defense` cells if they are numbers, which may be stats and not ids.
    pub stats: [Option<f64>; 2],
    /// The cell under a heading such as `card_id`, as written.
    pub spare_id: Option<String>,
    /// How many of its cells are not empty.
    pub cells: usize,
    pub is_comment: bool,
}

impl Row {
    pub fn new(origin: Origin) -> Self {
        Self {
            card: Card {
                count: 1,
                origin,
                ..Card::default()
            },
            has_rank: false,
            has_role: false,
            has_name: false,
            stats: [None; 2],
            spare_id: None,
            cells: 0,
            is_comment: false,
        }
    }

    /// Stores a cell that is not empty.
    pub fn set(
        &mut self,
        heading: &Heading,
        cell: Cell<'_>,
        room: &mut Room,
    ) -> Result<(), String> {
        let field = match heading {
            Heading::Field(field) => *field,
            Heading::Property(name) => {
                room.take_property(name)?;
                return self.set_property(name.clone(), cell.property()?);
            }
        };
        let card = &mut self.card;
        match field {
            Field::Id => card.id = cell.text()?,
            Field::Name => {
                self.has_name = true;
                card.name = cell.text()?;
            }
            Field::ShortName => card.short_name = cell.text()?,
            Field::Description => card.description = cell.text()?,
            Field::Icon => card.icon = cell.text()?,
            Field::EffectScript => card.effect_script = cell.text()?,
            Field::ExtraData => card.extra_data = cell.list(room)?,
            Field::Rank => {
                let rank = cell.whole()?;
                card.rank = rank
                    .try_into()
                    .map_err(|_| format!("{rank} is out of range"))?;
                self.has_rank = true;
            }
            Field::Count => match cell.whole()? {
                ..0 => return Err("a count cannot be negative".into()),
                count if count > MAX_CARDS as i64 => return Err(TOO_MANY_CARDS.into()),
                count => card.count = count as u32,
            },
            Field::CardRole => {
                card.card_role = role(&cell.text()?)?;
                self.has_role = true;
            }
            Field::Attack => (card.attack, self.stats[0]) = (Some(cell.text()?), cell.number()?),
            Field::Defense => (card.defense, self.stats[1]) = (Some(cell.text()?), cell.number()?),
            Field::Properties => {
                let value = match cell {
                    Cell::Text(text, _) => {
                        room.take_nested(text, 0)?;
                        serde_json::from_str(text).unwrap_or_default()
                    }
                    Cell::Json(value) => value,
                };
                let Value::Object(properties) = value else {
                    return Err(r#"expected a JSON object, such as {"cost": 2}"#.into());
                };
                for (name, value) in properties {
                    self.set_property(clean(&name)?, Cell::Json(value).property()?)?;
                }
            }
        }
        Ok(())
    }

    pub fn set_property(&mut self, name: String, value: Value) -> Result<(), String> {
        if self.card.properties.contains_key(&name) {
            return Err(format!("the property {} is given twice", quote(&name)));
        }
        self.card.properties.insert(name, value);
        Ok(())
    }

    /// Checks the row once all its cells are in.
    pub fn finish(&self, errors: &mut Errors) {
        if !self.has_name {
            errors.add(
                self.card.origin.place(Field::Name),
                "every card needs a name",
            );
        }
    }
}

impl Cell<'_> {
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text, _) if SPREADSHEET_ERRORS.contains(text) => {
                Err(format!("the cell holds the spreadsheet error {text}"))
            }
            Self::Text(text, _) => clean(text),
            Self::Json(Value::String(text)) => clean(text),
            Self::Json(Value::Array(_) | Value::Object(_)) => {
                Err("expected one value, not a list or an object".into())
            }
            Self::Json(value) => Ok(value.to_string()),
        }
    }

    fn number(&self) -> Result<Option<f64>, String> {
        match self {
            Self::Text(text, style) => number::parse(text, *style),
            Self::Json(Value::String(text)) => number::parse(text.trim(), Style::Point),
            Self::Json(value) => Ok(value.as_f64()),
        }
    }

    fn whole(&self) -> Result<i64, String> {
        match self.number()? {
            Some(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(format!("{} is not a whole number", quote(&self.text()?))),
        }
    }

    fn list(self, room: &mut Room) -> Result<Vec<String>, String> {
        match self {
            Self::Json(Value::Array(items)) => {
                let text = |item| match item {
                    Value::Null => Ok(String::new()),
                    item => Cell::Json(item).text(),
                };
                items.into_iter().map(text).collect()
            }
            cell => {
                let text = cell.text()?;
                room.take(text.split('|').count())?;
                Ok(text.split('|').map(|item| item.trim().to_owned()).collect())
            }
        }
    }

    /// JSON keeps its types. In a table, numbers and truth values are told by their looks.
    fn property(self) -> Result<Value, String> {
        match self {
            Self::Json(Value::String(text)) => clean(&text).map(Value::from),
            Self::Json(value) if value.is_f64() => {
                Ok(value.as_f64().map_or(value, number::to_value))
            }
            Self::Json(value) => Ok(value),
            Self::Text(text, _) if text.eq_ignore_ascii_case("true") => Ok(true.into()),
            Self::Text(text, _) if text.eq_ignore_ascii_case("false") => Ok(false.into()),
            // A leading zero marks a code, such as a collector's number.
            Self::Text(text, _) if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                self.text().map(Value::from)
            }
            Self::Text(..) => match self.number()? {
                Some(number) => Ok(number::to_value(number)),
                None => self.text().map(Value::from),
            },
        }
    }
}

/// Trims a text and composes its accents, so that what looks the same is the same.
fn clean(text: &str) -> Result<String, String> {
    let text = text.trim().replace("\r\n", "\n");
    match text
        .chars()
        .find(|&c| c.is_control() && c != '\n' && c != '\t')
    {
        Some(c) => Err(format!(
            "the text holds the control character U+{:04X}",
            c as u32
        )),
        None if text.is_ascii() => Ok(text),
        None => Ok(text.nfc().collect()),
    }
}

fn role(text: &str) -> Result<Role, String> {
    match text.to_lowercase().as_str() {
        "attack" => Ok(Role::Attack),
        "defense" | "defence" => Ok(Role::Defense),
        "none" => Ok(Role::None),
        _ => Err(format!(
            "{} is not a role; use attack, defense or none",
            quote(text)
        )),
    }
}
