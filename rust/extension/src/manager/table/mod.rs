//! The nodes that a manager shows its match on: the pools, the cards, the markers and the buttons.
//!
//! They live behind a handle, so the manager is not bound while they move and send their signals.

mod buttons;
mod cards;
mod faces;
mod handling;
mod markers;
mod zones;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use baize_game::Zone;
use baize_presenter::{Look, Tableau};
use godot::classes::Control;
use godot::prelude::*;

use self::buttons::Buttons;
use self::cards::Cards;
use self::faces::Dress;
use self::markers::{Markers, Trumps};
pub use self::zones::{PoolSearch, Zones};
use super::Manager;
use super::kit::Kit;
use crate::class::Shared;
use crate::item::{ItemRef, State};
use crate::pool::PoolRef;
use crate::stage::Stage;
use crate::{script, signal_queue};

/// All that the nodes are to show, read from the manager beforehand.
pub struct Picture {
    kit: Kit,
    tableau: Tableau,
    looks: Vec<Look>,
    /// The zones that may be tapped, and whether each glows.
    tappable: Vec<(Zone, bool)>,
    trumps: Trumps,
    dress: Dress,
    /// Whether to undo the player's own ordering of their hand.
    tidy: bool,
}

impl Picture {
    pub fn of(manager: &Manager, tidy: bool) -> Option<Picture> {
        let (session, hint) = (&manager.session, manager.hinted());
        session.shown()?;
        Some(Picture {
            kit: manager.kit.clone(),
            tableau: session.hopeful_tableau(),
            looks: session.looks(hint),
            tappable: session.tappable_zones(hint),
            trumps: Trumps::of(manager),
            dress: Dress::of(manager),
            tidy,
        })
    }
}

#[derive(Default)]
pub struct TableNodes {
    pub cards: Cards,
    pub buttons: Buttons,
    markers: Markers,
    /// The pools that it is in charge of.
    zones: Shared<Option<Zones>>,
    /// The pools whose signals are connected.
    heard: RefCell<HashSet<InstanceId>>,
    /// The nodes may differ from the session, though no beat is due.
    pub stale: Cell<bool>,
    /// A pool is missing, and that has been reported.
    stalled: Cell<bool>,
}

impl TableNodes {
    pub fn is_stalled(&self) -> bool {
        self.stalled.get()
    }

    pub fn pool(&self, zone: Zone) -> Option<PoolRef> {
        self.zones.get()?.pool(zone).cloned()
    }

    fn all_cards(&self) -> Vec<ItemRef> {
        [self.cards.all(), self.markers.all()].concat()
    }

    pub fn begin(&self, manager: &Gd<Manager>) {
        let dress = Dress::of(&manager.bind());
        self.cards.rack.begin(&dress);
        self.markers.rack.begin(&dress);
    }

    /// Lets go of the pools, and takes everything off them.
    pub fn clear(&self, manager: &Gd<Manager>) {
        self.stalled.set(false);
        self.take_charge(manager, None);
        self.buttons.show_zones(manager, &[]);
        signal_queue::change(|| {
            self.all_cards()
                .iter()
                .for_each(|card| self.cards.put_away(card))
        });
    }

    /// Moves and relabels whatever differs from the picture. `None` if the show cannot go on.
    pub fn show(&self, manager: &Gd<Manager>, picture: &Picture) -> Option<()> {
        let zones = self.find_zones(manager, picture)?;
        let replaced = self.cards.provide(manager, picture, &zones)
            + self.markers.provide(manager, picture, &self.cards);
        if replaced > 0 && manager.is_instance_valid() {
            godot_error!(
                "A card of {} was freed during the match. A new one takes its place.",
                script::describe(manager)
            );
        }
        signal_queue::change(|| {
            if picture.tidy {
                zones.shape_grids();
            }
            self.markers.show(picture, &zones, &self.cards);
            self.cards.show(picture, &zones);
            let looks = picture
                .looks
                .iter()
                .enumerate()
                .filter(|(_, look)| look.selected);
            let selected: Vec<_> = looks
                .filter_map(|(piece, _)| self.cards.get(piece))
                .collect();
            zones
                .all()
                .for_each(|pool| pool.show_selection(selected.clone()));
        });
        let pool = |&(zone, glows): &(Zone, bool)| Some((zone, zones.pool(zone)?.clone(), glows));
        let tappable: Vec<_> = picture.tappable.iter().filter_map(pool).collect();
        manager.is_instance_valid().then_some(())?;
        self.buttons.show_zones(manager, &tappable);
        manager.is_instance_valid().then_some(())
    }

    fn find_zones(&self, manager: &Gd<Manager>, picture: &Picture) -> Option<Zones> {
        let found = match &picture.kit {
            Kit::Tricks(rules) => Zones::for_tricks(&manager.bind(), rules),
            Kit::Game { terms, .. } => {
                Zones::for_game(&manager.bind(), &picture.tableau, terms.seats)
            }
        };
        if !self.stalled.replace(found.is_err())
            && let Err(problems) = &found
        {
            let (name, problems) = (script::describe(manager), problems.join(" "));
            godot_error!("{name} waits for its table to be mended. {problems}");
        }
        let zones = found.ok()?;
        if self.zones.get().as_ref() != Some(&zones) {
            self.take_charge(manager, Some(zones.clone()));
            signal_queue::change(|| zones.shape_grids());
        }
        manager.is_instance_valid().then_some(zones)
    }

    /// If the focus is on a card that cannot be played now, hands it to the nearest that can. With
    /// no such card, a player at the keys gets a button.
    pub fn guide_focus(&self) {
        let cards = self.all_cards();
        let focused = cards.iter().find(|card| card.node().has_focus());
        let mut playable = cards
            .iter()
            .filter(|card| card.highlighted.get() && card.is_interactive())
            .peekable();
        match focused {
            Some(card) if card.highlighted.get() || card.state() == State::HOLDING => {}
            _ if playable.peek().is_none() => {
                let is_wanted = |button: &Gd<Control>| {
                    let owner = button
                        .get_viewport()
                        .and_then(|view| view.gui_get_focus_owner());
                    (focused.is_some() || owner.is_none())
                        && Stage::of(button).is_some_and(|stage| stage.is_played_by_keys())
                };
                if let Some(mut button) = self.buttons.first().filter(is_wanted) {
                    button.grab_focus();
                }
            }
            Some(focused) => {
                let from = focused.to_viewport().translation;
                let distance =
                    |card: &&ItemRef| card.to_viewport().translation.distance(from) as i64;
                playable
                    .min_by_key(distance)
                    .inspect(|card| card.node().grab_focus());
            }
            None => {}
        }
    }
}
