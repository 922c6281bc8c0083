//! The card nodes of a table: made once, and from then on only moved and relabelled.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use baize_game::{Layout, Zone};
use baize_presenter::{Look, Piece};
use godot::classes::Control;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::faces::{Dress, Shown};
use super::zones::Zones;
use super::{Manager, Picture, handling};
use crate::class::Shared;
use crate::item::{Card, ItemRef};
use crate::link::Link;
use crate::pool::PoolRef;
use crate::script;

/// Card nodes by number.
#[derive(Default)]
pub struct Rack(RefCell<BTreeMap<usize, Rc<Shown>>>);

impl Rack {
    pub fn get(&self, number: usize) -> Option<Rc<Shown>> {
        let shown = self.0.borrow().get(&number).cloned();
        shown.filter(|shown| shown.card.is_alive())
    }

    pub fn all(&self) -> Vec<(usize, Rc<Shown>)> {
        let rack = self.0.borrow();
        let alive = rack.iter().filter(|(_, shown)| shown.card.is_alive());
        alive
            .map(|(&number, shown)| (number, shown.clone()))
            .collect()
    }

    pub fn cards(&self) -> Vec<ItemRef> {
        self.all()
            .iter()
            .map(|(_, shown)| shown.card.clone())
            .collect()
    }

    pub fn number_of(&self, card: &ItemRef) -> Option<usize> {
        let rack = self.0.borrow();
        rack.iter()
            .find_map(|(&number, shown)| (shown.card == *card).then_some(number))
    }

    /// Readies the cards for a new match. Those that went with an earlier table are replaced without
    /// complaint.
    pub fn begin(&self, dress: &Dress) {
        self.0.borrow_mut().retain(|_, shown| shown.card.is_alive());
        self.all().iter().for_each(|(_, shown)| dress.put_on(shown));
    }

    /// Makes those that are missing, and says how many of them replace one that was freed.
    pub fn provide(
        &self,
        numbers: impl Iterator<Item = usize>,
        make: impl Fn(usize) -> Option<Shown>,
    ) -> usize {
        let missing = numbers.filter(|&number| self.get(number).is_none());
        let made = missing.map_while(|number| Some((number, make(number)?)));
        let replaced =
            made.filter_map(|(number, shown)| self.0.borrow_mut().insert(number, shown.into()));
        replaced.count()
    }
}

#[derive(Default)]
pub struct Cards {
    /// By piece. One that has only lain in zones with no pool has no node.
    pub(super) rack: Rack,
    /// The hidden parent of those that are not on the table.
    case: Shared<Link<Control>>,
}

impl Cards {
    pub fn get(&self, piece: Piece) -> Option<ItemRef> {
        self.rack.get(piece).map(|shown| shown.card.clone())
    }

    pub fn all(&self) -> Vec<ItemRef> {
        self.rack.cards()
    }

    pub fn piece_of(&self, card: &ItemRef) -> Option<Piece> {
        self.rack.number_of(card)
    }

    pub fn look_of(&self, card: &ItemRef) -> Option<Look> {
        Some(self.rack.get(self.piece_of(card)?)?.look())
    }

    pub fn provide(&self, manager: &Gd<Manager>, picture: &Picture, zones: &Zones) -> usize {
        let pieces = 0..picture.tableau.piece_count();
        let drawn = pieces.filter(|&piece| pool_of(piece, picture, zones).is_some());
        self.rack.provide(drawn, |piece| {
            self.make(manager, picture, &format!("Card{piece}"), |shown| {
                shown.card.set_face_up(false)
            })
        })
    }

    /// A new card in the case.
    pub fn make(
        &self,
        manager: &Gd<Manager>,
        picture: &Picture,
        name: &str,
        prepare: impl FnOnce(&Shown),
    ) -> Option<Shown> {
        let mut node = manager.is_instance_valid().then(Card::new_alloc)?;
        let shown = Shown::new(ItemRef::of(&node)?);
        node.set_name(name);
        prepare(&shown);
        picture.dress.put_on(&shown);
        handling::listen_to_card(manager, &shown.card);
        self.case(manager).add_child(&node);
        Some(shown)
    }

    fn case(&self, manager: &Gd<Manager>) -> Gd<Control> {
        let case = self.case.get().get();
        case.unwrap_or_else(|| {
            let mut case = Control::new_alloc();
            case.set_name("SpareCards");
            case.hide();
            self.case.set(Link::to(&case));
            let mut manager = manager.clone();
            manager
                .add_child_ex(&case)
                .internal(InternalMode::BACK)
                .done();
            case
        })
    }

    pub fn put_away(&self, card: &ItemRef) {
        if let Some(mut case) = self.case.get().get()
            && PoolRef::holding(card).is_some_and(|pool| pool.remove(card))
        {
            case.add_child(&card.node());
        }
    }

    pub fn show(&self, picture: &Picture, zones: &Zones) {
        for (piece, spare) in self.rack.all() {
            if pool_of(piece, picture, zones).is_none() {
                spare.show_face(None, &picture.kit, &picture.dress);
                spare.show_look(Look::default(), &picture.dress);
                self.put_away(&spare.card);
            }
        }
        for (zone, info) in picture.tableau.zones() {
            let Some(pool) = zones.pool(zone) else {
                continue;
            };
            picture.dress.fit_cells(pool);
            if let Some((last, _)) = picture.tableau.pieces(zone).next_back() {
                zones.make_room(pool, last + 1);
            }
            let mut order = Vec::new();
            for (place, piece) in picture.tableau.pieces(zone) {
                let Some(shown) = self.rack.get(piece) else {
                    continue;
                };
                let slot = info.has_slots().then(|| zones.index(zone, place));
                self.place(&shown.card, (zone, pool), (place, slot), picture, zones);
                shown.show_face(picture.tableau.face(piece), &picture.kit, &picture.dress);
                shown.show_look(picture.looks[piece], &picture.dress);
                order.push(shown.card.clone());
            }
            let is_players_order =
                info.layout == Layout::Fan && pool.reorderable.get() && !picture.tidy;
            if pool.is_alive() && pool.slot_count().is_none() && !is_players_order {
                pool.reorder(order);
            }
        }
    }

    /// In a grid, a card with no slot of its own takes a free one and keeps it.
    fn place(
        &self,
        card: &ItemRef,
        (zone, pool): (Zone, &PoolRef),
        (place, slot): (usize, Option<usize>),
        picture: &Picture,
        zones: &Zones,
    ) {
        let slots = pool.slot_count();
        let slot = slot.filter(|&slot| slots.is_some_and(|slots| slot < slots));
        if !pool.is_alive() || (pool.holds(card) && (slot.is_none() || pool.index_of(card) == slot))
        {
            return;
        }
        let deck = zones.tricks.as_ref().map(|tricks| &tricks.deck);
        let is_full = || pool.slot_count() == Some(pool.count());
        let is_leaving = |item: &ItemRef| {
            self.piece_of(item)
                .is_some_and(|piece| picture.tableau.zone_of(piece) != Some(zone))
        };
        // What is in the way is on its way elsewhere, and passes through the deck or the case.
        match (slot.and_then(|slot| pool.item(slot)), deck) {
            (Some(holder), Some(deck)) => _ = deck.put(&holder, None),
            (Some(holder), None) => self.put_away(&holder),
            _ if is_full() => {
                _ = pool
                    .items()
                    .into_iter()
                    .find(is_leaving)
                    .inspect(|item| self.put_away(item))
            }
            _ => {}
        }
        if PoolRef::holding(card).is_none() {
            start_from(card, deck.unwrap_or(pool));
        }
        let index = slot.or(Some(place).filter(|&place| slots.is_none() && place < pool.count()));
        if !pool.put(card, index) && is_full() {
            godot_error!(
                "{} has too few slots for this game.",
                script::describe(&pool.node())
            );
        }
    }
}

fn pool_of<'a>(piece: Piece, picture: &Picture, zones: &'a Zones) -> Option<&'a PoolRef> {
    zones.pool(picture.tableau.zone_of(piece)?)
}

/// Lays a card that was put away over a pool, so that it comes from there.
pub fn start_from(card: &ItemRef, pool: &PoolRef) {
    if card.is_alive() && pool.is_alive() && pool.node().is_inside_tree() {
        let (mut node, over) = (card.node(), pool.node());
        let centre = over.get_global_transform_with_canvas() * (over.get_size() / 2.0);
        let corner = centre - node.get_size() / 2.0;
        node.set_position(corner);
        node.set_scale(over.get_global_transform_with_canvas().scale());
    }
}
