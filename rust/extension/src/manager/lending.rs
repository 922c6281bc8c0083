//! The one way to a manager's session. The rules may run a script at any point, so the session is
//! taken out of the node while it works.

use baize_game::{Fault, Seats};
use baize_presenter::{AnyMatch, Session};
use godot::prelude::*;

use super::kit::Kit;
use super::show::Hint;
use super::{Manager, State};
use crate::game::describe_fault;
use crate::{plain_data, script};

impl Manager {
    /// Works on the session, and reports a fault of the rules. `None` if the manager has been freed
    /// meanwhile, or if it is the rules themselves that call.
    pub(super) fn lend<R>(this: &Gd<Self>, work: impl FnOnce(&mut Session) -> R) -> Option<R> {
        let mut handle = this.is_instance_valid().then(|| this.clone())?;
        let mut manager = handle.bind_mut();
        if std::mem::replace(&mut manager.is_lent, true) {
            drop(manager);
            godot_error!(
                "{} cannot be used from its game's hooks.",
                script::describe(this)
            );
            return None;
        }
        let mut session = std::mem::take(&mut manager.session);
        session.seat(
            manager.near_seat(),
            manager.seating.people(manager.kit.seats()),
        );
        session.plays_on_one_tap = manager.plays_on_single_tap;
        drop(manager);

        let result = work(&mut session);
        let fault = session.take_fault();
        this.is_instance_valid().then_some(())?;
        let mut manager = handle.bind_mut();
        (manager.session, manager.is_lent) = (session, false);
        drop(manager);
        fault.map_or(Some(()), |fault| Self::report(this, &fault))?;
        Some(result)
    }

    /// Changes the match. This is the one way in for moves, saves and the network: the table catches
    /// up over the next frames, thinking on the old position is dropped, and `match_changed` follows.
    pub(super) fn change<R>(this: &Gd<Self>, change: impl FnOnce(&mut Session) -> R) -> Option<R> {
        let (result, changed, hint_holds) = Self::lend(this, |session| {
            let (before, offers) = (session.revision(), session.offered().to_vec());
            let result = change(session);
            // Another seat has moved in a turn that several take at once.
            let hint_holds = !offers.is_empty() && offers == session.offered();
            (result, session.revision() != before, hint_holds)
        })?;
        if changed && !hint_holds {
            let hint = std::mem::take::<Hint>(&mut this.clone().bind_mut().hint);
            drop(hint);
        }
        if changed {
            this.clone().bind_mut().pace.started = true;
            this.bind().nodes.stale.set(true);
            Self::autosave(this);
            Self::emit(this, "match_changed", &[]);
        }
        Some(result)
    }

    /// Puts a match on the table in place of any other.
    pub(super) fn put_on_table(this: &Gd<Self>, played: Box<dyn AnyMatch>, clear: bool) -> bool {
        let mut handle = this.clone();
        let mut manager = handle.bind_mut();
        let kit = Kit::of(&*played);
        // Other trick rules have the same zones, but their grids may be too small for the old cards.
        let clear = clear
            || matches!((&manager.kit, &kit), (Kit::Tricks(old), Kit::Tricks(new)) if old != new);
        if !manager.is_lent {
            (manager.kit, manager.pace.pause) = (kit, 0.0);
        }
        drop(manager);
        let started = Self::change(this, |session| {
            if clear {
                session.stop();
            }
            session.start(played);
            session.game().is_some()
        });
        started == Some(true)
    }

    /// Stops the match because its rules went wrong.
    pub(super) fn halt(this: &Gd<Self>, fault: Fault) {
        Self::lend(this, |session| session.halt(fault));
    }

    fn report(this: &Gd<Self>, fault: &Fault) -> Option<()> {
        let message = describe_fault(fault);
        godot_error!("{} stopped its match. {message}.", script::describe(this));
        this.clone().bind_mut().hint = Hint::None;
        this.bind().nodes.stale.set(true);
        Self::enter(this, State::IDLE)?;
        Self::emit(this, "rules_failed", vslice![plain_data::text(&message)])
    }

    /// Gives seats to a node: see [`super::seating::Seating::claim`].
    pub fn claim_seats(&mut self, seats: impl Into<Seats>, node: InstanceId) -> bool {
        self.seating.claim(seats.into(), node)
    }
}
