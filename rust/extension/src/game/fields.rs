//! Where the properties of a `BaizeState` and a `BaizeMove` are kept.
//!
//! Rules read them all the time, and gdext's thread support makes a property of a Rust class cost a
//! lock and a system call. So the two objects carry a built-in script with variables of the same
//! names, which the engine finds first. The classes' own properties supply the types and the help.

use std::cell::{Cell, RefCell};

use baize_game::{Move, Object, Table, Zone};
use godot::classes::GDScript;
use godot::prelude::*;

use super::call::{self, OWN_SEAT};
use super::move_class::BaizeMove;
use super::round::{self, Values};
use super::state_class::BaizeState;
use crate::{guard, plain_data, script};

const TABLE: &str = "@tool
extends RefCounted
var seats: int
var values: Dictionary
";

const MOVE: &str = "@tool
extends RefCounted
var verb: String
var card: int
var cards: PackedInt32Array
var target: int
var zone: String
var zone_seat: int
var slot: int
var value: Variant
func _fill(a: String, b: int, c: PackedInt32Array, d: int, e: String, f: int, g: int, h: Variant) -> void:
\tverb = a; card = b; cards = c; target = d; zone = e; zone_seat = f; slot = g; value = h
";

/// The objects that one game's hooks are given.
pub struct Fields {
    table: Gd<BaizeState>,
    pub table_argument: Variant,
    /// The serial number of the values that the table has now.
    showing: Cell<Option<u64>>,
    /// Handed out again, unless the script has kept it.
    spare_move: RefCell<Gd<BaizeMove>>,
    table_script: Gd<GDScript>,
    move_script: Gd<GDScript>,
    values: StringName,
    fill: StringName,
}

impl Fields {
    pub fn new(seats: usize) -> Fields {
        let table_script = script::compile(TABLE);
        let mut table: Gd<BaizeState> = with_script(&table_script);
        table.set("seats", &(seats as i64).to_variant());
        let move_script = script::compile(MOVE);
        Fields {
            table_argument: table.to_variant(),
            table,
            showing: Cell::new(None),
            spare_move: RefCell::new(with_script(&move_script)),
            table_script,
            move_script,
            values: "values".into(),
            fill: "_fill".into(),
        }
    }

    /// Whether the table still has its script. Without it, reading `values` would never end.
    pub fn is_intact(&self) -> bool {
        self.table.get_script().as_ref() == Some(&self.table_script.clone().upcast())
    }

    pub fn values(&self) -> Variant {
        self.table.get(&self.values)
    }

    pub fn set_values(&self, values: &Variant) {
        self.table.clone().set(&self.values, values);
    }

    /// To be called before a hook.
    pub fn show(&self, values: &Values) {
        if self.showing.replace(Some(values.serial)) != Some(values.serial) {
            self.set_values(&values.public.to_variant());
        }
    }

    /// To be called after a hook that may have changed the values, or assigned others.
    ///
    /// What it stored may be a constant, an option or another value. A copy cuts those ties, as the
    /// copy before a real move does, so an undo and a bot's trial see what real play sees.
    pub fn take_back(&self, values: &mut Values) -> Result<(), String> {
        let now = self.values();
        if !godot::global::is_same(&now, &values.public.to_variant()) || has_lists(&values.public) {
            self.showing.set(None);
            // The built-in script's variable is not behind the guard.
            guard::check_size(&now)
                .map_err(|what| format!("BaizeState.values cannot be {what}"))?;
            values.public = round::dictionary(&now).duplicate_deep();
        }
        for card in values.handed_out.drain(..) {
            if let Some(own) = values.by_card.get_mut(&card).filter(|own| has_lists(own)) {
                guard::check_size(&own.to_variant())
                    .map_err(|what| format!("a card's values cannot be {what}"))?;
                *own = own.duplicate_deep();
            }
        }
        Ok(())
    }

    pub fn move_argument(
        &self,
        choice: &Move,
        table: &Table,
        word: impl Fn(&str) -> Variant,
    ) -> Variant {
        let (mut card, mut target, mut cards) = (-1, -1, PackedInt32Array::new());
        let (mut zone, mut value): (Option<Zone>, _) = (None, Variant::nil());
        let mut slot = -1;
        match &choice.object {
            &Object::Card(played, to) => (card, zone) = (played.0.into(), Some(to)),
            Object::Cards(picked) => cards = call::numbers(picked.iter().copied()),
            Object::Target(aimed, at) => (card, target) = (i64::from(aimed.0), i64::from(at.0)),
            &Object::Zone(tapped) => zone = Some(tapped),
            &Object::Slot(tapped, at) => (zone, slot) = (Some(tapped), at as i64),
            Object::Choice(chosen) => value = plain_data::from_json(chosen),
            _ => {}
        }
        let info = zone.map(|zone| table.zone_info(zone));
        let owner = info.and_then(|info| info.owner);
        let fields = [
            word(&choice.verb),
            card.to_variant(),
            cards.to_variant(),
            target.to_variant(),
            info.map_or_else(|| GString::new().to_variant(), |info| word(&info.name)),
            owner
                .map_or(OWN_SEAT, |seat| seat.index() as i64)
                .to_variant(),
            slot.to_variant(),
            value,
        ];
        let mut spare = self.spare_move.borrow_mut();
        if spare.get_reference_count() > 1 {
            *spare = with_script(&self.move_script);
        }
        // Only a script that has taken the move's own script away makes this fail.
        spare.try_call(&self.fill, &fields).ok();
        spare.to_variant()
    }
}

fn has_lists(values: &VarDictionary) -> bool {
    let all = values.values_array();
    all.iter_shared()
        .any(|value| value.get_type().ord >= VariantType::DICTIONARY.ord)
}

fn with_script<T: godot::obj::cap::GodotDefault + Inherits<RefCounted>>(
    script: &Gd<GDScript>,
) -> Gd<T>
where
    Gd<T>: Default,
{
    let mut object = Gd::<T>::default();
    object.upcast_mut::<RefCounted>().set_script(script);
    object
}
