//! The manager's loop: it takes the session's beats, and has the nodes and the signals follow.

use std::rc::{Rc, Weak};

use baize_game::View;
use baize_presenter::{Beat, Cue, Phase, Session, Thought};
use godot::prelude::*;

use super::table::Picture;
use super::{Manager, State, view};
use crate::ticker::{Ticker, Ticking};
use crate::{plain_data, settings};

/// Seconds that a finished round stays on the table under `auto_advance`.
const ROUND_PAUSE: f32 = 2.5;

/// The expert's advice on the position at one revision of the session.
#[derive(Default)]
pub enum Hint {
    #[default]
    None,
    Coming(Thought),
    Given(String),
}

/// Where the show has got to.
#[derive(Default)]
pub struct Pace {
    /// Seconds until the next beat.
    pub pause: f32,
    /// A match has been started or tried, so `auto_start` has nothing to do.
    pub started: bool,
    /// The view that scripts were last told of.
    told: Weak<View>,
}

impl Ticking for Manager {
    fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    fn tick(this: &Gd<Self>) {
        if this.can_process() {
            Self::run_frame(this);
        }
    }

    fn look_around(&mut self) {
        if self.zone_pools.discover(self.game.as_ref(), self.seats) {
            self.base_mut().notify_property_list_changed();
        }
    }
}

impl Manager {
    fn run_frame(this: &Gd<Self>) -> Option<()> {
        let mut handle = this.clone();
        if this.bind().auto_start && !this.bind().pace.started {
            // The first beat waits a frame, by when every AiPlayer has taken its seat.
            Self::start_match(this.clone());
            return None;
        }
        if this.bind().nodes.is_stalled() {
            Self::show_cards(this, false)?;
        }
        let seconds = this.bind().game_seconds();
        handle.bind_mut().pace.pause -= seconds;
        let mut has_jumped = false;
        while this.bind().pace.pause <= 0.0 {
            let Some(beat) = Self::lend(this, Session::next_beat)? else {
                handle.bind_mut().pace.pause = 0.0;
                return Self::idle(this);
            };
            handle.bind_mut().hold(&beat, seconds.is_infinite());
            // Handlers that answer each beat with more of them must not keep the frame for ever.
            let ends_frame = match beat.cue {
                Some(Cue::Turn(_) | Cue::MatchOver(_)) => true,
                Some(Cue::Jumped) => std::mem::replace(&mut has_jumped, true),
                _ => false,
            };
            let revision = this.bind().session.revision();
            Self::perform(this, beat)?;
            if ends_frame || this.bind().session.revision() != revision {
                break;
            }
        }
        Some(())
    }

    /// This frame's length as the table counts it: infinite if it does not wait at all.
    pub(super) fn game_seconds(&self) -> f32 {
        match self.wait_scale > 0.0 {
            true => {
                self.base().get_process_delta_time() as f32 * settings::speed() / self.wait_scale
            }
            false => f32::INFINITY,
        }
    }

    fn hold(&mut self, beat: &Beat, no_waits: bool) {
        let goes_on = self.session.shown().is_some_and(|view| !view.standing.over);
        let pause = match beat.phase == Phase::RoundOver && goes_on && self.auto_advance {
            true => ROUND_PAUSE,
            false => beat.pause,
        };
        self.pace.pause = if no_waits {
            0.0
        } else {
            self.pace.pause + pause
        };
    }

    /// What is left to do once the cards have caught up with the match.
    fn idle(this: &Gd<Self>) -> Option<()> {
        if this.bind().auto_advance && this.bind().state == State::ROUND_OVER {
            Self::change(this, Session::next_round);
            return None;
        }
        Self::poll_hint(this)?;
        if this.bind().nodes.stale.get() || this.bind().has_untold_view() {
            Self::show_cards(this, false)?;
        }
        Some(())
    }

    fn poll_hint(this: &Gd<Self>) -> Option<()> {
        let mut handle = this.clone();
        let hint = std::mem::take(&mut handle.bind_mut().hint);
        let Hint::Coming(mut thought) = hint else {
            handle.bind_mut().hint = hint;
            return Some(());
        };
        let advice = match Self::lend(this, |_| thought.poll())? {
            None => {
                handle.bind_mut().hint = Hint::Coming(thought);
                return Some(());
            }
            Some(advice) => advice.map_err(|fault| Self::halt(this, fault)).ok()?,
        };
        let choice = plain_data::text(&advice.choice);
        handle.bind_mut().hint = Hint::Given(advice.choice);
        Self::show_cards(this, false)?;
        let nodes = this.bind().nodes.clone();
        nodes.guide_focus();
        Self::emit(
            this,
            "hint_ready",
            vslice![choice, advice.chance.unwrap_or(0.5)],
        )
    }

    fn perform(this: &Gd<Self>, beat: Beat) -> Option<()> {
        let shown = match beat.cue {
            // A card that has just been dropped must not go home before the beat that plays it.
            Some(Cue::Acted(..)) if beat.pause == 0.0 => Some(()),
            Some(Cue::RoundStarted(_) | Cue::Jumped) => Self::show_cards(this, true),
            _ => Self::show_cards(this, false),
        };
        // A table that has lost a pool still reports this beat, so that none is skipped.
        let phase = this
            .is_instance_valid()
            .then(|| this.bind().session.phase())?;
        Self::enter(this, State::of(phase))?;
        beat.cue.map_or(Some(()), |cue| Self::announce(this, cue))?;
        shown
    }

    /// Brings the nodes in line with the session. `None` if the show cannot go on.
    pub(super) fn show_cards(this: &Gd<Self>, tidy: bool) -> Option<()> {
        let (picture, nodes) = (Picture::of(&this.bind(), tidy), this.bind().nodes.clone());
        nodes.stale.set(false);
        if let Some(picture) = &picture {
            nodes.show(this, picture)?;
        }
        Self::show_choices(this)?;
        if !this.bind().has_untold_view() {
            return Some(());
        }
        let shown = this.bind().session.shown().map(Rc::downgrade);
        this.clone().bind_mut().pace.told = shown.unwrap_or_default();
        Self::emit(this, "game_view_changed", &[])
    }

    fn has_untold_view(&self) -> bool {
        let shown = self.session.shown();
        shown.is_some_and(|shown| Rc::as_ptr(shown) != self.pace.told.as_ptr())
    }

    pub(super) fn show_choices(this: &Gd<Self>) -> Option<()> {
        let manager = this.is_instance_valid().then(|| this.bind())?;
        let (choices, nodes) = (manager.session.choices(), manager.nodes.clone());
        let (container, hint) = (
            manager.choice_button_box.get(),
            manager.hinted().map(str::to_owned),
        );
        drop(manager);
        match nodes
            .buttons
            .show_choices(this, container, &choices, hint.as_deref())
        {
            true => Self::emit(
                this,
                "move_choices_changed",
                vslice![view::choices(&choices)],
            ),
            false => this.is_instance_valid().then_some(()),
        }
    }

    pub(super) fn hinted(&self) -> Option<&str> {
        match &self.hint {
            Hint::Given(choice) => Some(choice),
            Hint::None | Hint::Coming(_) => None,
        }
    }
}
