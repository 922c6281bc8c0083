//! A scripted game's state: the table, and the dictionaries that the script keeps on it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use baize_game::{Card, Standing, Table, View};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use serde_json::{Map, Value};

use crate::plain_data;

/// Shared with the hook that is running. A clone is a whole copy.
pub struct Round(pub(super) Rc<RefCell<Contents>>);

pub(super) struct Contents {
    pub table: Table,
    pub values: Values,
    pub before: Rc<Before>,
}

/// What the earlier rounds have left.
pub(super) struct Before {
    pub standing: Standing,
    pub values: VarDictionary,
}

pub(super) struct Values {
    /// No other has it.
    pub serial: u64,
    pub public: VarDictionary,
    /// Asking for a card's values makes an empty Dictionary, which is no change.
    pub by_card: BTreeMap<Card, VarDictionary>,
    /// The cards whose values the running `_setup` or `_play` has asked for.
    pub handed_out: Vec<Card>,
}

/// A round on its way to another thread.
#[derive(Clone)]
pub(super) struct Packed {
    table: Table,
    standing: Standing,
    public: Vec<u8>,
    before: Vec<u8>,
    by_card: Vec<(Card, Vec<u8>)>,
}

impl Round {
    pub(super) fn new(table: Table, values: Values, before: Rc<Before>) -> Round {
        Round(Rc::new(RefCell::new(Contents {
            table,
            values,
            before,
        })))
    }

    /// A copy with another table.
    pub(super) fn with_table(&self, table: impl FnOnce(&Table) -> Table) -> Round {
        let own = self.0.borrow();
        let by_card = own
            .values
            .of_cards()
            .map(|(card, own)| (card, own.duplicate_deep()));
        let values = Values::new(own.values.public.duplicate_deep(), by_card);
        Round::new(table(&own.table), values, own.before.clone())
    }

    pub(super) fn pack(&self) -> Packed {
        let own = self.0.borrow();
        let bytes = |values: &VarDictionary| var_to_bytes(&values.to_variant()).to_vec();
        Packed {
            table: own.table.clone(),
            standing: own.before.standing.clone(),
            public: bytes(&own.values.public),
            before: bytes(&own.before.values),
            by_card: own.values.of_cards().map(|(c, v)| (c, bytes(v))).collect(),
        }
    }
}

impl Packed {
    pub fn unpack(self) -> Round {
        let read = |bytes: &[u8]| dictionary(&bytes_to_var(&bytes.into()));
        let by_card = self.by_card.iter().map(|(card, own)| (*card, read(own)));
        let values = Values::new(read(&self.public), by_card);
        let before = Before {
            standing: self.standing,
            values: read(&self.before),
        };
        Round::new(self.table, values, Rc::new(before))
    }
}

impl Clone for Round {
    fn clone(&self) -> Round {
        self.with_table(Table::clone)
    }
}

impl PartialEq for Round {
    fn eq(&self, other: &Round) -> bool {
        let (own, other) = (self.0.borrow(), other.0.borrow());
        own.table == other.table
            && own.values.public == other.values.public
            && own.values.of_cards().eq(other.values.of_cards())
    }
}

impl Values {
    pub fn new(
        public: VarDictionary,
        by_card: impl Iterator<Item = (Card, VarDictionary)>,
    ) -> Values {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Values {
            serial: MADE.fetch_add(1, Ordering::Relaxed),
            public,
            by_card: by_card.collect(),
            handed_out: Vec::new(),
        }
    }

    fn of_cards(&self) -> impl Iterator<Item = (Card, &VarDictionary)> {
        let all = self.by_card.iter().map(|(&card, values)| (card, values));
        all.filter(|(_, values)| !values.is_empty())
    }

    /// Changes when they do.
    pub fn fingerprint(&self) -> Vec<u32> {
        let of_cards = self.of_cards().map(|(_, values)| values);
        of_cards
            .chain([&self.public])
            .map(|all| all.hash_u32())
            .collect()
    }

    /// Says where something is not plain data.
    pub fn validate(&self) -> Result<(), String> {
        json("values", &self.public)?;
        let mut of_cards = self.of_cards();
        of_cards.try_for_each(|(_, values)| json("a card's values", values).map(drop))
    }

    /// Adds the public values to a view, and those of the cards that it shows.
    pub fn fill_in(&self, view: &mut View) -> Result<(), String> {
        view.values = json("values", &self.public)?;
        view.edit_faces(|face| {
            if let Some(values) = self.by_card.get(&face.card) {
                face.values = json("a card's values", values)?;
            }
            Ok(())
        })
    }
}

/// An untyped Dictionary with the entries of any.
pub(super) fn dictionary(value: &Variant) -> VarDictionary {
    value.try_to().unwrap_or_else(|_| {
        let mut untyped = VarDictionary::new();
        for (key, item) in value
            .try_to::<AnyDictionary>()
            .iter()
            .flat_map(|d| d.iter_shared())
        {
            untyped.set(&key, &item);
        }
        untyped
    })
}

fn json(name: &str, values: &VarDictionary) -> Result<Map<String, Value>, String> {
    match plain_data::named_to_json(name, &values.to_variant())? {
        Value::Object(fields) => Ok(fields),
        _ => Ok(Map::new()),
    }
}
