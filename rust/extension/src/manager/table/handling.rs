//! What people do with the nodes, turned into the session's gestures.

use std::rc::Rc;

use baize_presenter::{Gesture, Intent, Look, Piece};
use baize_tricks::TrickZone;
use godot::classes::Control;
use godot::prelude::*;

use super::{Manager, TableNodes, Zones};
use crate::item::ItemRef;
use crate::pool::{PoolRef, PoolRules};

/// Keeps a table's pools from giving or taking what the game does not allow.
struct GamePoolRules(InstanceId);

impl GamePoolRules {
    fn look(&self, item: &ItemRef) -> Look {
        let look = self
            .manager()
            .and_then(|it| it.bind().nodes.cards.look_of(item));
        look.unwrap_or_default()
    }

    fn manager(&self) -> Option<Gd<Manager>> {
        Gd::try_from_instance_id(self.0).ok()
    }
}

impl PoolRules for GamePoolRules {
    fn can_take(&self, _: &PoolRef, item: &ItemRef) -> bool {
        // The cards that are not the player's are not interactive.
        !self.invites_tap(item)
    }

    fn invites_tap(&self, item: &ItemRef) -> bool {
        self.look(item).tap_only
    }

    fn selects(&self, item: &ItemRef) -> bool {
        self.look(item).selectable
    }

    fn select(&self, item: &ItemRef, selected: bool) -> bool {
        let Some(manager) = self.manager().filter(|_| self.selects(item)) else {
            return !selected;
        };
        // The nodes show a gesture only in the next frame, so the session is asked.
        let piece = manager.bind().nodes.cards.piece_of(item);
        let is_as_asked = || {
            let looks = manager
                .is_instance_valid()
                .then(|| manager.bind().session.looks(None));
            (looks.zip(piece)).is_some_and(|(looks, piece)| {
                looks.get(piece).is_some_and(|it| it.selected == selected)
            })
        };
        if !is_as_asked() {
            touch(&manager, item, false, Gesture::Tap);
        }
        is_as_asked()
    }

    fn can_aim(&self, item: &ItemRef, target: &Gd<Node>) -> bool {
        self.manager().zip(ItemRef::of(target)).is_some_and(|(manager, target)| {
            let manager = manager.bind();
            let pieces = [item, &target].map(|card| manager.nodes.cards.piece_of(card));
            matches!(pieces, [Some(piece), Some(target)] if manager.session.can_aim(piece, target))
        })
    }

    fn can_accept(&self, pool: &PoolRef, items: &[ItemRef]) -> bool {
        let Some(manager) = self.manager() else {
            return true;
        };
        let manager = manager.bind();
        let zone = manager
            .nodes
            .zones
            .get()
            .and_then(|zones| zones.zone_of(pool));
        let (Some(zone), [card]) = (zone, items) else {
            return false;
        };
        match manager.nodes.cards.piece_of(card) {
            Some(piece) => manager.session.accepts(piece, zone),
            None => {
                zone == TrickZone::Trick.zone()
                    && manager.nodes.markers.meaning(card, &manager.kit).is_some()
            }
        }
    }
}

impl TableNodes {
    /// Takes charge of these pools, and lets go of any others.
    pub(super) fn take_charge(&self, manager: &Gd<Manager>, new: Option<Zones>) {
        let old = self.zones.replace(new.clone());
        (old.iter().flat_map(Zones::all)).for_each(|pool| pool.set_game_rules(None));
        let rules = Rc::new(GamePoolRules(manager.instance_id()));
        for pool in new.iter().flat_map(Zones::all) {
            pool.set_game_rules(Some(rules.clone()));
            if self.heard.borrow_mut().insert(pool.node().instance_id()) {
                listen_to_pool(manager, pool);
            }
        }
    }
}

/// A Callable that runs while the manager lives.
pub fn handler(
    manager: &Gd<Manager>,
    run: impl Fn(&Gd<Manager>, &[&Variant]) + 'static,
) -> Callable {
    let id = manager.instance_id();
    manager.linked_callable("handle", move |arguments| {
        if let Ok(manager) = Gd::try_from_instance_id(id) {
            run(&manager, arguments);
        }
    })
}

fn listen_to_pool(manager: &Gd<Manager>, pool: &PoolRef) {
    let weak = pool.downgrade();
    let dropped = handler(manager, move |manager, arguments| {
        let pool_at = |index: usize| PoolRef::of(&arguments.get(index)?.try_to::<Gd<Node>>().ok()?);
        let card = arguments
            .first()
            .and_then(|card| ItemRef::of(&card.try_to::<Gd<Node>>().ok()?));
        let zones = manager.bind().nodes.zones.get();
        let pool = weak
            .upgrade()
            .filter(|pool| pool_at(1).as_ref() != Some(pool));
        let zone = zones
            .zip(pool)
            .and_then(|(zones, pool)| zones.zone_of(&pool));
        if let Some((card, zone)) = card.zip(zone) {
            touch(manager, &card, zone == TrickZone::Trick.zone(), |piece| {
                Gesture::Drop(piece, zone)
            });
        }
    });
    pool.node().connect("item_dropped", &dropped);
    let aimed = handler(manager, |manager, arguments| {
        let piece_at = |index: usize| {
            let card = ItemRef::of(&arguments.get(index)?.try_to::<Gd<Node>>().ok()?)?;
            manager.bind().nodes.cards.piece_of(&card)
        };
        if let Some((piece, target)) = piece_at(0).zip(piece_at(1)) {
            respond(manager, Gesture::Aim(piece, target));
        }
    });
    pool.node().connect("item_aim_confirmed", &aimed);
}

pub fn listen_to_card(manager: &Gd<Manager>, card: &ItemRef) {
    for (signal, gesture) in [
        ("tapped", Gesture::Tap as fn(Piece) -> Gesture),
        ("double_tapped", Gesture::DoubleTap),
        ("drag_ended", Gesture::Miss),
    ] {
        let id = card.id();
        let touched = handler(manager, move |manager, arguments| {
            let was_taken = arguments.first().is_some_and(|pool| pool.booleanize());
            let node = Gd::<Control>::try_from_instance_id(id).ok();
            if let Some(card) = node.as_ref().and_then(ItemRef::of).filter(|_| !was_taken) {
                touch(manager, &card, arguments.is_empty(), gesture);
            }
        });
        card.node().connect(signal, &touched);
    }
}

/// `chooses` says whether the same touch of a trump marker would choose it.
fn touch(
    manager: &Gd<Manager>,
    card: &ItemRef,
    chooses: bool,
    gesture: impl FnOnce(Piece) -> Gesture,
) {
    let table = manager.bind();
    let piece = table.nodes.cards.piece_of(card);
    let trump = table.nodes.markers.meaning(card, &table.kit);
    let seat = table.session.awaited_person();
    drop(table);
    if let Some(piece) = piece {
        respond(manager, gesture(piece));
    } else if let Some((seat, trump)) = seat.zip(trump).filter(|_| chooses) {
        Manager::submit(manager, seat, &trump);
    }
}

pub fn respond(manager: &Gd<Manager>, gesture: Gesture) {
    let nodes = manager.bind().nodes.clone();
    nodes.stale.set(true);
    match Manager::lend(manager, |session| session.respond(gesture)) {
        Some(Intent::Play(seat, name)) => _ = Manager::submit(manager, seat, &name),
        Some(Intent::Explain(seat, card)) => {
            let explained = Manager::lend(manager, |session| {
                Some((session.explain(seat, card)?, session.tableau().find(card)?))
            });
            if let Some((reason, piece)) = explained.flatten() {
                Manager::refuse(manager, nodes.cards.get(piece).as_ref(), reason);
            }
        }
        Some(Intent::Wait) | None => {}
    }
}
