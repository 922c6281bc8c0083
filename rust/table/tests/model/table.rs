//! A model and its world, with the changes carried out and checked for sense.

use std::collections::BTreeSet;

use baize_table::{Change, Event, Handling, ItemId, Key, Model, Phase, PoolId, Source};
use glam::Vec2;

use crate::world::World;

#[derive(Default)]
pub struct Table {
    pub world: World,
    pub model: Model,
    /// Every change so far, but for those of each frame's motion.
    pub heard: Vec<Change>,
    pub held: BTreeSet<ItemId>,
    pub dragged: BTreeSet<ItemId>,
    pub gaps: BTreeSet<(ItemId, PoolId)>,
    pub hovered: Option<ItemId>,
    pub noticed: Option<ItemId>,
}

impl Table {
    pub fn send(&mut self, event: Event) {
        let outcome = self.model.handle(event, &self.world);
        outcome
            .changes
            .into_iter()
            .for_each(|it| self.carry_out(it));
        if let Some(next) = outcome.then {
            self.send(next);
        }
    }

    fn carry_out(&mut self, change: Change) {
        let world = &self.world;
        let handle = |item, handling| world.edit(item, |item| item.handling = handling);
        match change {
            Change::Held(item) => {
                assert!(self.held.insert(item), "{item:?} is held twice");
                handle(item, Handling::Held);
            }
            Change::LetGo(item, _) => {
                assert!(self.held.remove(&item), "{item:?} was not held");
                handle(item, Handling::Idle);
            }
            Change::Carried(item, pose) => {
                return assert!(self.held.contains(&item) && pose.is_finite());
            }
            Change::DragStarted(item) => {
                assert!(self.held.contains(&item) && self.dragged.insert(item))
            }
            Change::TargetChanged(item, _)
            | Change::AimChanged(item, _)
            | Change::Aimed(item, _) => assert!(self.dragged.contains(&item)),
            Change::Noticed(item, true) => assert_eq!(self.noticed.replace(item), None),
            Change::Noticed(item, false) => assert_eq!(self.noticed.take(), Some(item)),
            Change::GapOpened { lead, spot, .. } => _ = self.gaps.insert((lead, spot.pool)),
            Change::GapClosed { lead, pool } => assert!(self.gaps.remove(&(lead, pool))),
            Change::DragEnded {
                lead,
                ref group,
                spot,
            } => {
                assert!(self.dragged.remove(&lead), "{lead:?} was not dragged");
                if let Some(spot) = spot {
                    world.put(group, spot.pool, spot.index);
                }
            }
            Change::Hovered(item, true) => self.hovered = Some(item),
            Change::Hovered(item, false) => assert_eq!(self.hovered.take(), Some(item)),
            Change::Focused(thing) => world.focus.set(Some(thing)),
            _ => {}
        }
        if let Change::Hovered(item, on) = change
            && !self.held.contains(&item)
        {
            handle(item, if on { Handling::Other } else { Handling::Idle });
        }
        self.heard.push(change);
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.send(Event::Frame {
                delta: 1.0 / 60.0,
                button_down: true,
            });
            self.send(Event::ItemsMoved);
        }
    }

    pub fn press(&mut self, source: Source, at: Vec2, second: bool) {
        self.send(Event::Pointer(source, Phase::Down, at));
        self.send(Event::Pressed {
            source,
            at,
            second,
            button_down: true,
        });
    }

    /// Presses, moves and comes to rest, still holding.
    pub fn carry(&mut self, from: Vec2, to: Vec2) {
        self.press(Source::Mouse, from, false);
        self.send(Event::Pointer(Source::Mouse, Phase::Moved, to));
        self.frames(10);
    }

    pub fn release(&mut self, at: Vec2) {
        self.send(Event::Pointer(Source::Mouse, Phase::Up, at));
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.send(Event::Key(key));
            self.frames(1);
        }
    }
}
