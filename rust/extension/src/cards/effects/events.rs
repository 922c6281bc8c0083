//! Tells the lasting effects of the game's events, one at a time.

use std::cell::Cell;
use std::rc::Rc;

use baize_effects::{Call, Chain, Step, identifier};
use godot::prelude::*;

use super::action::CardAction;
use super::hooks::{LISTENER, Outcome};
use super::lasting::is_live;
use super::performer::CardPerformer;
use super::scope::{Scope, within};

const FINISHED: &str = "finished";

/// Something that a script can await.
pub(super) struct Waiter(Gd<RefCounted>);

impl Waiter {
    fn new() -> Self {
        let mut sender = RefCounted::new_gd();
        sender.add_user_signal(FINISHED);
        Self(sender)
    }

    fn signal(&self) -> Variant {
        Signal::from_object_signal(&self.0, FINISHED).to_variant()
    }

    /// Whoever goes on now is the game, or else an effect that restores its own scope.
    fn finish(mut self, performer: InstanceId) {
        within(performer, None, || self.0.emit_signal(FINISHED, &[]));
    }
}

#[derive(Clone)]
pub(super) struct Event(Rc<Facts>);

struct Facts {
    name: GString,
    key: String,
    hook: String,
    details: VarDictionary,
    chain: Chain,
    is_done: Cell<bool>,
    waiter: Cell<Option<Waiter>>,
}

impl Event {
    fn is_heard_by(&self, effect: &Gd<CardAction>) -> bool {
        effect.has_method(&self.0.hook)
    }

    fn is_counted_by(&self, effect: &Gd<CardAction>) -> bool {
        (effect.bind().terms()).counts(&self.0.key, self.is_heard_by(effect))
    }
}

#[godot_api(secondary)]
impl CardPerformer {
    /// Tells the lasting effects of an event, one at a time: "turn ended" calls each `_when_turn_ended(details)`. They all get this same [param details], and may write to it. Await it to go on once all have ended: `await performer.trigger_event("drawn", {card = card})`.
    ///
    /// An event from the game waits for those before it. One that a listener causes is heard before the next listener's turn.
    #[func(gd_self)]
    fn trigger_event(mut this: Gd<Self>, event: GString, details: VarDictionary) -> Variant {
        if !Self::may_change(&this, "trigger_event") {
            return Variant::nil();
        }
        let (key, scope) = (identifier(&event.to_string()), this.bind().scope.clone());
        let scope = scope.unwrap_or_default();
        let event = Event(Rc::new(Facts {
            name: event,
            hook: format!("{LISTENER}{key}"),
            key,
            details,
            chain: scope.chain,
            is_done: Cell::new(false),
            waiter: Cell::new(None),
        }));
        this.bind_mut().agenda.post(event.clone(), scope.call);
        Self::go_on(&this);
        if event.0.is_done.get() || !this.is_instance_valid() {
            return Variant::nil();
        }
        let waiter = Waiter::new();
        let signal = waiter.signal();
        event.0.waiter.set(Some(waiter));
        signal
    }

    /// Await it to go on once no card's effect and no event is under way: `await performer.wait_for_effects()`. An effect that did so would wait for itself.
    #[func]
    fn wait_for_effects(&mut self) -> Variant {
        match self.is_idle() {
            true => Variant::nil(),
            false => self.idle.get_or_insert_with(Waiter::new).signal(),
        }
    }
}

impl CardPerformer {
    fn is_idle(&self) -> bool {
        !self.is_busy() && self.agenda.is_idle()
    }

    pub(super) fn tell_if_idle(this: &Gd<Self>) {
        if this.is_instance_valid() && this.bind().is_idle() {
            let waiter = this.clone().bind_mut().idle.take();
            if let Some(waiter) = waiter {
                waiter.finish(this.instance_id());
            }
        }
    }

    /// Works through the agenda until a listener awaits.
    fn go_on(this: &Gd<Self>) {
        while let Some(step) = Self::next_step(this) {
            match step {
                Step::Tell(event, effect, call) => {
                    let effect = Gd::try_from_instance_id(effect).ok().filter(is_live);
                    if !effect.is_some_and(|effect| Self::tell(this, &event, effect, call)) {
                        Self::end_call(this, call);
                    }
                }
                Step::Done(Event(facts)) => {
                    facts.is_done.set(true);
                    if let Some(waiter) = facts.waiter.take() {
                        waiter.finish(this.instance_id());
                    }
                }
            }
        }
        Self::tell_if_idle(this);
    }

    fn next_step(this: &Gd<Self>) -> Option<Step<Event, InstanceId>> {
        let mut this = this.is_instance_valid().then(|| this.clone())?;
        let mut performer = this.bind_mut();
        let Self {
            agenda, lasting, ..
        } = &mut *performer;
        agenda.step(|event| {
            let effects = lasting.in_order().into_iter();
            let concerned = effects.filter(|it| event.is_heard_by(it) || event.is_counted_by(it));
            concerned.map(|effect| effect.instance_id()).collect()
        })
    }

    /// Says whether the effect now awaits, and will end the call itself.
    fn tell(this: &Gd<Self>, event: &Event, mut effect: Gd<CardAction>, call: Call) -> bool {
        let (id, facts) = (this.instance_id(), &event.0);
        let (counts, has_more) = {
            let own = effect.bind();
            (
                event.is_counted_by(&effect),
                own.terms().has_more_than(own.unspent),
            )
        };
        if !has_more {
            return false;
        }
        if !event.is_heard_by(&effect) {
            Self::spend(this, Vec::from_iter(counts.then_some(effect)));
            return false;
        }
        let label = effect.bind().label();
        let report = |cause: &dyn std::fmt::Display| {
            godot_error!("Card {label} cannot hear \"{}\": {cause}.", facts.name);
        };
        let scope = match facts.chain.extend() {
            Ok(chain) => Scope::new(chain, call),
            Err(endless) => {
                endless.is_first.then(|| report(&endless));
                return false;
            }
        };
        effect.bind_mut().running += 1;
        effect.bind_mut().unspent += i64::from(counts);
        let effect_id = effect.instance_id();
        within(id, Some(scope.clone()), || {
            let arguments = [effect.to_variant(), facts.name.to_variant()];
            (this.clone()).emit_signal("lasting_effect_triggered", &arguments)
        });
        if !effect.is_instance_valid() {
            return false;
        }
        let details = [facts.details.to_variant()];
        let answer = match CardAction::call_lasting(&effect, &facts.hook, &details, (id, &scope)) {
            Ok(Outcome::Answer(answer)) => answer,
            Ok(Outcome::Suspended(awaits, state)) => {
                awaits.when_over(state, move |answer| {
                    let this = Gd::<Self>::from_instance_id(id);
                    Self::end_listening(&this, effect_id, counts, &answer);
                    Self::end_call(&this, call);
                    Self::go_on(&this);
                });
                return true;
            }
            Err(cause) => {
                report(&cause);
                false.to_variant()
            }
        };
        Self::end_listening(this, effect_id, counts, &answer);
        false
    }

    fn end_listening(this: &Gd<Self>, effect: InstanceId, counts: bool, answer: &Variant) {
        let Ok(mut effect) = Gd::<CardAction>::try_from_instance_id(effect) else {
            return;
        };
        effect.bind_mut().unspent -= i64::from(counts);
        if effect.bind_mut().end_hook() {
            effect.queue_free();
        } else if counts && answer.try_to().unwrap_or(true) && this.is_instance_valid() {
            Self::spend(this, vec![effect]);
        }
    }

    fn end_call(this: &Gd<Self>, call: Call) {
        if this.is_instance_valid() {
            this.clone().bind_mut().agenda.end_call(call);
        }
    }
}
