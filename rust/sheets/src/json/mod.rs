//! JSON sheets, in one file or a folder of them.

mod list;
mod node;
mod shape;

use std::collections::HashSet;

use self::list::Object;
use self::node::Node;
use self::shape::Shape;
use crate::columns::Columns;
use crate::draft::Draft;
use crate::error::{TOO_MANY_CARDS, quote};
use crate::place::Origin;
use crate::room::Room;
use crate::row::{Cell, Row};
use crate::{ColumnMap, Errors, MAX_CARDS, MAX_COLUMNS, Place, Sheet};

/// Reads in two passes, since what a key means depends on the others that the sheet has.
pub(crate) struct Reader<'a> {
    map: &'a ColumnMap,
    files: Vec<File>,
    keys: Keys,
    is_keyed: bool,
    warnings: Errors,
    /// For the lists and objects inside the cards of lists.
    room: Room,
    /// For the whole of every other file, which is held in memory until the second pass.
    held: Room,
}

struct File {
    /// Its name, in a folder.
    name: Option<String>,
    cards: Cards,
}

enum Cards {
    /// The text of a list, which is too large to keep as values.
    List(String),
    Found(Vec<(Option<String>, Object)>),
}

/// The keys that the cards use, in the order of their first use.
#[derive(Default)]
struct Keys {
    ordered: Vec<String>,
    seen: HashSet<String>,
    cards: usize,
}

impl Keys {
    fn note(&mut self, object: &Object) {
        self.cards += 1;
        for (key, _) in &object.0 {
            if self.ordered.len() < MAX_COLUMNS && !self.seen.contains(key) {
                self.seen.insert(key.clone());
                self.ordered.push(key.clone());
            }
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(map: &'a ColumnMap) -> Self {
        Self {
            map,
            files: Vec::new(),
            keys: Keys::default(),
            is_keyed: false,
            warnings: Errors::default(),
            room: Room::default(),
            held: Room::default(),
        }
    }

    /// Whether a limit has been passed, so that no more files should be added.
    pub fn is_full(&self) -> bool {
        self.keys.cards > MAX_CARDS || self.room.is_full() || self.held.is_full()
    }

    pub fn add(&mut self, name: Option<&str>, text: &str) -> Result<(), Errors> {
        let is_object = text.trim_start().starts_with('{');
        let fits = Room::default().take_nested(text, 0);
        let tree = (is_object && fits.is_ok()).then(|| serde_json::from_str(text));
        let mut shape = Shape::new(self.map);
        let cards = match tree {
            Some(Ok(Node::Object(entries))) if !shape::is_list(&entries) => {
                self.held.take_nested(text, 0).map_err(Errors::whole)?;
                shape.read(entries, name.is_some()).map_err(Errors::whole)?;
                (shape.cards.iter()).for_each(|(_, object)| self.keys.note(object));
                self.is_keyed |= shape.is_keyed;
                Cards::Found(shape.cards)
            }
            tree => {
                let depth = if text.trim_start().starts_with('[') {
                    2
                } else {
                    3
                };
                self.room.take_nested(text, depth).map_err(Errors::whole)?;
                match (
                    list::each(text, &mut |_, object| self.keys.note(&object)),
                    tree,
                    fits,
                ) {
                    (Ok(()), Some(Ok(Node::Object(entries))), _) => shape.note_others(&entries),
                    (Ok(()), ..) => {}
                    (Err(error), _, Err(cause))
                        if is_object && self.keys.cards == 0 && error.is_data() =>
                    {
                        return Err(Errors::whole(cause));
                    }
                    (Err(_), Some(Err(error)), _) | (Err(error), ..) => {
                        return Err(explain(&error));
                    }
                }
                Cards::List(text.into())
            }
        };
        if self.keys.cards > MAX_CARDS {
            return Err(Errors::whole(TOO_MANY_CARDS));
        }
        for warning in shape.warnings {
            (self.warnings).push(name.map_or(warning.clone(), |name| format!("{name}: {warning}")));
        }
        let name = name.map(String::from);
        self.files.push(File { name, cards });
        Ok(())
    }

    pub fn finish(self) -> Result<Sheet, Errors> {
        if self.keys.cards == 0 {
            return Ok(Sheet {
                cards: Vec::new(),
                warnings: self.warnings.messages().to_vec(),
            });
        }
        let keys = self.keys.ordered.iter().map(String::as_str);
        let mut columns = Columns::new(keys, self.map).map_err(|errors| match self.is_keyed {
            true => Errors::whole(format!(
                "{errors}. The key that a card stands under can be mapped too, as in --map name=key"
            )),
            false => errors,
        })?;
        columns.is_standard &= matches!(
            self.files[..],
            [File {
                name: None,
                cards: Cards::List(_)
            }]
        );
        let mut draft = Draft::new(columns);
        (draft.room, draft.warnings) = (self.room, self.warnings);
        for File { name, cards } in self.files {
            let mut take = |label: Option<String>, object| {
                let label = match (&name, label) {
                    (Some(name), Some(label)) => Some(format!("{name}, {label}")),
                    (name, label) => label.or(name.clone()),
                };
                add(&mut draft, label, object);
            };
            match cards {
                Cards::List(text) => list::each(&text, &mut |number, object| {
                    take(name.is_some().then(|| format!("card {number}")), object);
                })
                .map_err(|error| explain(&error))?,
                Cards::Found(cards) => cards
                    .into_iter()
                    .for_each(|(label, card)| take(label, card)),
            }
        }
        draft.finish()
    }
}

fn add(draft: &mut Draft<'_>, label: Option<String>, object: Object) {
    if draft.is_full() {
        return;
    }
    let origin = Origin {
        row: draft.rows.len() + 1,
        columns: None,
        label,
    };
    let mut row = Row::new(origin.clone());
    let mut seen = HashSet::new();
    for (key, value) in object.0 {
        let is_empty = value.is_null() || value.as_str().is_some_and(|t| t.trim().is_empty());
        let stored = draft.columns.heading(&key).and_then(|heading| {
            if !seen.insert(heading.clone()) {
                Err("the key is given twice".into())
            } else if is_empty {
                Ok(())
            } else {
                draft.set(&mut row, &heading, Cell::Json(value))
            }
        });
        if let Err(cause) = stored {
            (draft.errors).add(origin.key(quote(&key).trim_matches('"')), cause);
        }
        if draft.is_full() {
            return;
        }
    }
    row.finish(&mut draft.errors);
    draft.rows.push(row);
}

fn explain(error: &serde_json::Error) -> Errors {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    let kind = if error.is_data() {
        ""
    } else {
        "not valid JSON: "
    };
    let place = Place::text(error.line(), error.column());
    Errors::whole(format!("{place}: {kind}{cause}"))
}
