//! The hook that is running on this thread, and the checks on what it asks of the table.
//!
//! A `BaizeState` holds nothing itself. Its methods work on the innermost call here, so a table
//! that a script keeps is harmless, and no object is bound while a script runs.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use baize_game::{Card, Chance, Offer, Seat, Seats, Table, Zone, Zones};
use godot::prelude::*;

use super::round::Contents;
use super::script_game::Rules;

pub const ALL_SEATS: i64 = -100;
pub const OWN_SEAT: i64 = -101;
/// A hook that uses the table more often than this is in a loop with no end.
const MOST_USES: u32 = 1_000_000;
/// Hooks may start matches of their own this deep.
const DEEPEST: usize = 4;

pub struct Call {
    pub rules: Rc<Rules>,
    pub round: Rc<RefCell<Contents>>,
    pub seat: Option<Seat>,
    /// Only a hook that may change the table has it.
    pub chance: Option<Chance>,
    /// Only `_offer_moves` has them.
    pub offers: Option<Vec<Offer>>,
    /// In a check, the cards' data that the hook has asked for, each with its fingerprint then.
    pub data_read: Option<Vec<(Gd<Resource>, Vec<u32>)>>,
    /// The first thing that went wrong. From then on the table does nothing.
    pub mistake: Option<String>,
    pub uses: u32,
}

thread_local! {
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
}

/// Runs a hook with `call` as its table, and gives that back as the hook left it.
pub fn during<R>(call: Call, hook: impl FnOnce() -> R) -> Option<(Call, R)> {
    CALLS.with_borrow_mut(|calls| (calls.len() < DEEPEST).then(|| calls.push(call)))?;
    let answer = hook();
    Some((CALLS.with_borrow_mut(Vec::pop)?, answer))
}

/// Blames the hook that is running, if one is.
pub fn fail(mistake: String) {
    _ = CALLS.try_with(|calls| {
        if let Some(call) = calls
            .try_borrow_mut()
            .ok()
            .as_mut()
            .and_then(|c| c.last_mut())
        {
            call.mistake.get_or_insert(mistake);
        }
    });
}

/// What a method returns once its hook has gone wrong.
pub trait Fallback: Default {
    /// A hook cannot be interrupted, but most loops over the table end if its numbers keep changing.
    fn after(_uses: u32) -> Self {
        Self::default()
    }
}

impl Fallback for () {}
impl Fallback for GString {}
impl Fallback for VarDictionary {}
impl<T> Fallback for Option<T> {}

impl Fallback for i64 {
    fn after(uses: u32) -> i64 {
        match uses < MOST_USES {
            true => 0,
            false => (baize_game::random::derive_seed(0, uses.into()) % 1100) as i64 - 1,
        }
    }
}

impl Fallback for bool {
    fn after(uses: u32) -> bool {
        i64::after(uses) % 2 != 0
    }
}

impl Fallback for PackedInt32Array {
    fn after(uses: u32) -> Self {
        (0..i64::after(uses) as i32).collect()
    }
}

/// Runs a method of `BaizeState` on the table of the running hook.
#[inline]
pub fn on_table<R: Fallback>(
    method: &str,
    work: impl FnOnce(&mut Call, &mut Contents) -> Result<R, String>,
) -> R {
    let answer = CALLS.with(|calls| {
        let mut calls = calls.try_borrow_mut().ok()?;
        let call = calls.last_mut()?;
        call.uses = call.uses.wrapping_add(1);
        if call.uses == MOST_USES {
            let endless = || format!("it is in a loop with no end, which calls {method}");
            call.mistake.get_or_insert_with(endless);
        }
        if call.mistake.is_some() {
            return Some(R::after(call.uses));
        }
        let round = call.round.clone();
        let answer = work(call, &mut *round.try_borrow_mut().ok()?);
        Some(answer.unwrap_or_else(|cause| {
            call.mistake = Some(format!("{method}: {cause}"));
            R::default()
        }))
    });
    answer.unwrap_or_else(|| {
        godot_error!("BaizeState.{method} works only while one of the game's hooks is running.");
        R::default()
    })
}

/// The same for a method that changes the table.
pub fn change<R: Fallback>(
    method: &str,
    work: impl FnOnce(&mut Call, &mut Table) -> Result<R, String>,
) -> R {
    on_table(method, |call, round| {
        call.chance()?;
        work(call, &mut round.table)
    })
}

impl Call {
    pub fn chance(&mut self) -> Result<&mut Chance, String> {
        let chance = self.chance.as_mut();
        chance.ok_or_else(|| "only _setup and _play may change the table".to_owned())
    }

    pub fn seat(&self, number: i64) -> Result<Seat, String> {
        let seats = self.rules.terms.seats;
        match number {
            OWN_SEAT => (self.seat).ok_or_else(|| "in _setup it needs a seat".to_owned()),
            ALL_SEATS => Err("it needs one seat, not ALL_SEATS".to_owned()),
            _ => (Seat::new(number).filter(|seat| seat.index() < seats))
                .ok_or_else(|| format!("there is no seat {number}: use 0 to {}", seats - 1)),
        }
    }

    /// One seat, or all.
    pub fn seats(&self, number: i64) -> Result<Seats, String> {
        match number {
            ALL_SEATS => Ok(Seats::ALL),
            _ => self.seat(number).map(Seats::from),
        }
    }

    /// A shared zone ignores the seat, but a seat that does not exist is a mistake all the same.
    pub fn zone(&self, table: &Table, name: &GString, seat: i64) -> Result<Zone, String> {
        let zones = zones(table, name)?;
        match zones.shared() {
            Some(zone) if seat == OWN_SEAT => Ok(zone),
            _ => Ok(zones.of(self.seat(seat)?)),
        }
    }
}

pub fn zones(table: &Table, name: &GString) -> Result<Zones, String> {
    let signs = name.chars();
    let found = table.find_zones(|other| other.chars().eq(signs.iter().copied()));
    found.ok_or_else(|| match signs.contains(&'/') {
        true => format!("there is no zone \"{name}\": give its name and its seat apart"),
        false => format!("there is no zone \"{name}\""),
    })
}

pub fn card(table: &Table, number: impl Into<i64>) -> Result<Card, String> {
    let number = number.into();
    let card = u16::try_from(number).ok().map(Card);
    card.filter(|card| card.index() < table.card_count())
        .ok_or_else(|| format!("there is no card {number}"))
}

pub fn count(what: &str, number: i64) -> Result<usize, String> {
    let count = usize::try_from(number.min(i32::MAX.into()));
    count.map_err(|_| format!("{what} cannot be {number}"))
}

pub fn text(cause: impl Display) -> String {
    cause.to_string()
}

pub fn numbers(cards: impl IntoIterator<Item = Card>) -> PackedInt32Array {
    let numbers: Vec<i32> = cards.into_iter().map(|card| card.0.into()).collect();
    numbers.as_slice().into()
}
