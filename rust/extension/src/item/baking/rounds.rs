//! Looks after the faces that are on pages or waiting for one, at the start of each frame.
//!
//! It runs only while there are any.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use godot::classes::Engine;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::page::PageCell;
use crate::item::ItemRef;
use crate::item::assets::Assets;

/// So many faces on shared pages are looked at in a frame.
const TURNS: usize = 12;
/// So many are put on pages in one.
const BAKES: usize = 32;
/// Fewer different pictures than this are not worth a page's memory.
const LEAST_PICTURES: usize = 8;

/// When a face is looked at.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Duty {
    #[default]
    None,
    EachFrame,
    InTurn,
    /// It is drawn live, and only a signal changes that.
    UntilChanged,
}

/// A viewport, a texture, and the size of its copy.
type PictureKey = (InstanceId, Rid, Vector2i);

#[derive(Default)]
struct Rounds {
    all: FxHashMap<InstanceId, ItemRef>,
    /// These two may still list a face whose duty has changed.
    each_frame: Vec<InstanceId>,
    in_turn: VecDeque<InstanceId>,
    queued: FxHashSet<InstanceId>,
    pictures: FxHashMap<PictureKey, Weak<PageCell>>,
    running: Option<Callable>,
}

thread_local! {
    static ROUNDS: RefCell<Rounds> = RefCell::default();
}

pub fn assign(item: &ItemRef, duty: Duty) {
    if item.baking().duty.replace(duty) == duty {
        return;
    }
    ROUNDS.with_borrow_mut(|rounds| {
        match duty {
            Duty::None => _ = rounds.all.remove(&item.id()),
            _ => _ = rounds.all.insert(item.id(), item.clone()),
        }
        match duty {
            Duty::EachFrame => rounds.each_frame.push(item.id()),
            Duty::InTurn if rounds.queued.insert(item.id()) => rounds.in_turn.push_back(item.id()),
            _ => return,
        }
        rounds.set_running(true);
    });
}

/// Cards with the same picture share its cell.
pub fn cell_for_picture(
    key: PictureKey,
    make: impl FnOnce() -> Option<Rc<PageCell>>,
) -> Option<Rc<PageCell>> {
    ROUNDS.with_borrow_mut(|rounds| {
        rounds
            .pictures
            .get(&key)
            .and_then(Weak::upgrade)
            .or_else(|| {
                let cell = make()?;
                rounds.pictures.retain(|_, cell| cell.strong_count() > 0);
                rounds.pictures.insert(key, Rc::downgrade(&cell));
                Some(cell)
            })
    })
}

pub fn release_all() {
    let mut rounds = ROUNDS.take();
    rounds.set_running(false);
    rounds.all.values().for_each(ItemRef::unbake);
}

impl Rounds {
    fn set_running(&mut self, running: bool) {
        if self.running.is_some() == running {
            return;
        }
        let old = self.running.take();
        let tree = Engine::singleton().get_main_loop();
        let Some(mut tree) = tree.filter(|it| it.has_signal("process_frame")) else {
            return;
        };
        match old {
            Some(old) => tree.disconnect("process_frame", &old),
            None => {
                let run = self
                    .running
                    .insert(Callable::from_fn("look_at_faces", |_| run()));
                tree.connect("process_frame", run);
            }
        }
    }

    fn with_duty(&self, id: InstanceId, duty: Duty) -> Option<ItemRef> {
        let item = self.all.get(&id);
        item.filter(|item| item.baking().duty.get() == duty)
            .cloned()
    }

    /// The faces to look at in this frame, in the order in which they were first drawn.
    fn due(&mut self) -> Vec<ItemRef> {
        let (mut ids, mut seen) = (std::mem::take(&mut self.each_frame), FxHashSet::default());
        ids.retain(|&id| self.with_duty(id, Duty::EachFrame).is_some() && seen.insert(id));
        let mut due: Vec<_> = ids.iter().map(|id| self.all[id].clone()).collect();
        self.each_frame = ids;
        for _ in 0..TURNS.min(self.in_turn.len()) {
            let Some(id) = self.in_turn.pop_front() else {
                break;
            };
            match self.with_duty(id, Duty::InTurn) {
                Some(item) => {
                    due.push(item);
                    self.in_turn.push_back(id);
                }
                None => _ = self.queued.remove(&id),
            }
        }
        self.set_running(!due.is_empty() || !self.in_turn.is_empty());
        due
    }

    /// The cards that show just a picture, if there are enough different ones.
    fn worthwhile_pictures(&self) -> Option<Vec<ItemRef>> {
        let picture = |item: &ItemRef| item.baking().subject.get()?.lone_picture();
        let cards = self
            .all
            .values()
            .filter_map(|item| Some((item.clone(), picture(item)?.texture)));
        let (cards, textures): (Vec<_>, FxHashSet<_>) = cards.unzip();
        (textures.len() >= LEAST_PICTURES).then_some(cards)
    }
}

fn run() {
    PageCell::put_away_drawn();
    let mut ready = ROUNDS.with_borrow_mut(Rounds::due);
    ready.retain(ItemRef::look_at_face);
    let Some(assets) = Assets::get().filter(|_| !ready.is_empty()) else {
        return;
    };
    let pictures = ROUNDS.with_borrow(Rounds::worthwhile_pictures);
    let mut bakes = 0..BAKES;
    for item in ready {
        let Some(subject) = item.baking().subject.get() else {
            continue;
        };
        if subject.lone_picture().is_some() && pictures.is_none() {
            item.baking().lacks_company.set(true);
            assign(&item, Duty::UntilChanged);
        } else if bakes.next().is_some() {
            let is_on_page = item.put_on_page(subject, &assets);
            assign(
                &item,
                if is_on_page {
                    Duty::InTurn
                } else {
                    Duty::UntilChanged
                },
            );
            item.redraw();
        }
    }
    for item in pictures.iter().flatten() {
        if item.baking().lacks_company.take() {
            assign(item, Duty::EachFrame);
        }
    }
}
