//! What people do with the cards, turned into moves.

use std::rc::Rc;

use baize_tricks::{IllegalMove, Move, Seat};
use godot::classes::Control;
use godot::prelude::*;

use super::Manager;
use super::cards::Role;
use super::zones::Zones;
use crate::item::{ItemRef, State};
use crate::pool::{PoolRef, Referee};

type Handler = fn(&Gd<Manager>, &ItemRef);

/// Keeps a table's pools from giving or taking what the game does not allow.
struct Umpire(InstanceId);

impl Umpire {
    fn manager(&self) -> Option<Gd<Manager>> {
        Gd::try_from_instance_id(self.0).ok()
    }
}

impl Referee for Umpire {
    fn can_take(&self, _: &PoolRef, _: &ItemRef) -> bool {
        // The cards that are not the player's are not interactive.
        true
    }

    fn can_accept(&self, pool: &PoolRef, items: &[ItemRef]) -> bool {
        self.manager().is_none_or(|manager| {
            let manager = manager.bind();
            let is_offered = |card| {
                manager
                    .meaning(card)
                    .is_some_and(|(_, choice)| manager.session.offered().contains(&choice))
            };
            manager
                .zones
                .as_ref()
                .is_some_and(|zones| zones.trick == *pool)
                && matches!(items, [card] if is_offered(card))
        })
    }
}

/// Takes charge of `new`, and lets go of the pools that are only in `old`.
pub fn take_charge(manager: &Gd<Manager>, old: Option<&Zones>, new: Option<&Zones>) {
    old.iter()
        .flat_map(|zones| zones.all())
        .for_each(|pool| pool.set_referee(None));
    let umpire = Rc::new(Umpire(manager.instance_id()));
    new.iter()
        .flat_map(|zones| zones.all())
        .for_each(|pool| pool.set_referee(Some(umpire.clone())));

    let Some(trick) = new.map(|zones| zones.trick.clone()) else {
        return;
    };
    if manager
        .clone()
        .bind_mut()
        .heard
        .insert(trick.node().instance_id())
    {
        for (signal, handler) in [
            ("item_dropped", attempt as Handler),
            ("drop_refused", play_if_legal),
        ] {
            let (id, pool) = (manager.instance_id(), trick.downgrade());
            let callable = manager.linked_callable(signal, move |arguments| {
                let card = arguments
                    .first()
                    .and_then(|card| ItemRef::of(&card.try_to::<Gd<Node>>().ok()?));
                if let (Ok(manager), Some(card)) = (Gd::<Manager>::try_from_instance_id(id), card) {
                    let in_use = manager
                        .bind()
                        .zones
                        .as_ref()
                        .map(|zones| zones.trick.clone());
                    if in_use == pool.upgrade() {
                        handler(&manager, &card);
                    }
                }
            });
            trick.node().connect(signal, &callable);
        }
    }
}

pub fn listen_to_card(manager: &Gd<Manager>, card: &ItemRef) {
    for (signal, handler) in [
        ("tapped", tapped as Handler),
        ("double_tapped", attempt),
        ("drag_ended", explain),
    ] {
        let (id, card_id) = (manager.instance_id(), card.id());
        let callable = manager.linked_callable(signal, move |arguments| {
            let was_taken = arguments.first().is_some_and(|pool| pool.booleanize());
            let card = Gd::<Control>::try_from_instance_id(card_id)
                .ok()
                .as_ref()
                .and_then(ItemRef::of);
            if let (Ok(manager), Some(card), false) =
                (Gd::try_from_instance_id(id), card, was_taken)
            {
                handler(&manager, &card);
            }
        });
        card.node().connect(signal, &callable);
    }
}

fn attempt(manager: &Gd<Manager>, card: &ItemRef) {
    let meaning = manager.bind().meaning(card);
    if let Some((seat, choice)) = meaning {
        Manager::submit(manager, seat, choice, Some(card));
    }
}

/// One tap chooses trump. A card is not played by one, since a tap is so easily an accident.
fn tapped(manager: &Gd<Manager>, card: &ItemRef) {
    let meaning = manager.bind().meaning(card);
    match meaning {
        Some((_, Move::Trump(_))) => attempt(manager, card),
        _ => explain(manager, card),
    }
}

/// A quick player may drop a card while the last trick is still being cleared away.
fn play_if_legal(manager: &Gd<Manager>, card: &ItemRef) {
    if manager.bind().verdict(card) == Some(Ok(())) {
        attempt(manager, card);
    }
}

fn explain(manager: &Gd<Manager>, card: &ItemRef) {
    let verdict = manager.bind().verdict(card);
    if let Some(Err(reason)) = verdict {
        Manager::refuse(manager, Some(card), reason);
    }
}

/// If the focus is on a card that cannot be played now, hands it to the nearest that can.
pub fn guide_focus(cards: &[ItemRef]) {
    let Some(focused) = cards.iter().find(|card| card.node().has_focus()) else {
        return;
    };
    if !focused.highlighted.get() && focused.state() != State::HOLDING {
        let distance = |card: &&ItemRef| {
            card.to_viewport()
                .translation
                .distance(focused.to_viewport().translation) as i64
        };
        let playable = cards
            .iter()
            .filter(|card| card.highlighted.get() && card.is_interactive());
        playable
            .min_by_key(distance)
            .inspect(|card| card.node().grab_focus());
    }
}

impl Manager {
    /// The move that a person means by this card, if it is theirs to handle.
    fn meaning(&self, card: &ItemRef) -> Option<(Seat, Move)> {
        let view = self.session.shown()?;
        match self.cards.role(card, &view.rules)? {
            Role::Piece(piece) => self.session.meaning(piece),
            Role::Marker(trump) => card
                .interactive
                .get()
                .then_some((view.chooser, Move::Trump(trump))),
        }
    }

    fn verdict(&self, card: &ItemRef) -> Option<Result<(), IllegalMove>> {
        let (seat, choice) = self.meaning(card)?;
        Some(self.session.view(seat)?.check(choice))
    }
}
