//! One path for the mouse and every finger.

use glam::Vec2;

use super::browse::Slide;
use super::hold::{Hold, Holds};
use super::{Turn, is_interactive, landing};
use crate::event::{Change, Phase, Source};
use crate::gesture::Release;
use crate::scene::{ItemId, Scene};
use crate::sight::{Sight, item_under};

#[derive(Default)]
pub(super) struct Taps {
    /// Those that are held back in case a second follows, each with its deadline.
    waiting: Vec<(ItemId, f64)>,
    /// The last single tap. The system may pair it with a click that comes after its deadline.
    last: Option<ItemId>,
}

impl Taps {
    pub fn are_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Says whether one was waiting.
    fn forget(&mut self, item: ItemId) -> bool {
        self.last = None;
        self.waiting.extract_if(.., |tap| tap.0 == item).count() > 0
    }

    fn tap(&mut self, hold: Hold, turn: &mut Turn<impl Scene>) {
        let item = hold.lead;
        let window = f64::from(turn.scene.double_tap_window(item));
        let paired = hold.is_second && self.last == Some(item) && window > 0.0;
        hold.cancel(turn);
        if self.forget(item) || paired {
            return turn.tell(Change::DoubleTapped(item));
        }
        self.last = Some(item);
        match window > 0.0 {
            true => self.waiting.push((item, turn.now + window)),
            false => turn.tell(Change::Tapped(item)),
        }
    }

    /// Reports the taps that no second press followed in time.
    pub fn report(&mut self, holds: &Holds, turn: &mut Turn<impl Scene>) {
        let now = turn.now;
        let is_due = |tap: &mut (ItemId, f64)| tap.1 <= now && !holds.has(tap.0);
        for (item, _) in self.waiting.extract_if(.., is_due) {
            if is_interactive(turn.scene, item) {
                turn.tell(Change::Tapped(item));
            }
        }
    }
}

pub(super) fn press(
    holds: &mut Holds,
    (source, at): (Source, Vec2),
    second: bool,
    button_down: bool,
    turn: &mut Turn<impl Scene>,
) {
    // A press on a pile that lies on a card is delivered to both.
    if holds.of(source).is_none()
        && let Some(item) = item_under(turn.scene, at)
        && let Some(mut hold) = holds.pick_up(item, (source, at), turn)
    {
        hold.is_second = second;
        hold.watches_button = source == Source::Mouse && button_down;
        holds.keep(hold);
    }
}

/// Follows a gesture from its press on.
pub(super) fn follow(
    holds: &mut Holds,
    taps: &mut Taps,
    (source, phase, at): (Source, Phase, Vec2),
    turn: &mut Turn<impl Scene>,
) {
    let scene = turn.scene;
    if phase == Phase::Down {
        // A press ends a pick-up by key, and a gesture whose release never came.
        holds.cancel_where(|hold| [source, Source::Keys].contains(&hold.source), turn);
    }
    let Some(mut hold) = holds.take(source) else {
        return;
    };
    if phase == Phase::Canceled || !hold.is_sound(scene) {
        return hold.cancel(turn);
    }
    let starts = hold.press.moved(turn.now, turn.frame, at);
    hold.pointer = hold.press.position();
    if starts {
        hold.slide = hold
            .slide
            .or(Slide::begin(&hold, hold.press.origin(), scene));
    }
    let pulls = match hold.slide {
        Some(_) if phase == Phase::Up => return hold.cancel(turn),
        Some(slide) if !slide.is_left(&hold, scene) => {
            let next = slide.follow(hold, holds, turn);
            return next.into_iter().for_each(|hold| holds.keep(hold));
        }
        Some(_) => hold.regrip(scene).is_some(),
        None => starts,
    };
    if pulls && hold.group.is_empty() {
        return hold.cancel(turn);
    } else if pulls {
        taps.forget(hold.lead);
        hold.start_drag(turn);
    }
    if phase != Phase::Up {
        return holds.keep(hold);
    }
    let (min, max) = scene.view();
    let inside = at.cmpge(min - 1.0).all() && at.cmplt(max + 1.0).all();
    match hold.press.release(turn.now, turn.frame) {
        Release::Tap if !hold.is_long_press(turn.now) => taps.tap(hold, turn),
        Release::Drop(_) if inside && hold.aims_at_things() => hold.release_aim(turn),
        Release::Drop(velocity) if inside => {
            let accepts = |pool| scene.can_accept(pool, &hold.group);
            let landing = landing::find(&hold, velocity, &Sight::of(scene), scene, accepts);
            hold.land(landing, turn);
        }
        _ => hold.cancel(turn),
    }
}
