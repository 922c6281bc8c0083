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
use super::waiting::Waiter;

#[derive(Clone)]
pub(super) struct Event(Rc<Facts>);

struct Facts {
    name: GString,
    key: String,
    hook: String,
    details: VarDictionary,
    chain: Chain,
    is_done: Cell<bool>,
    /// Nobody is to hear it.
    is_void: Cell<bool>,
    waiter: Waiter,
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
    /// An event from the game waits for those before it. One that a listener causes is heard before the next listener's turn, and a card that it plays ends before then.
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
            is_void: Cell::new(false),
            waiter: Waiter::default(),
        }));
        // Whatever is working through those before it will come to this one.
        if this.bind_mut().agenda.post(event.clone(), scope.call) {
            Self::go_on(&this);
        }
        if event.0.is_done.get() || !this.is_instance_valid() {
            return Variant::nil();
        }
        event.0.waiter.signal()
    }
}

impl CardPerformer {
    /// Gives up the events under way, so that none is left waiting for an effect that has gone.
    /// An effect that asks for this goes on to its end.
    pub(super) fn abandon_events(this: &Gd<Self>) {
        let performer = this.bind();
        if performer
            .scope
            .as_ref()
            .is_some_and(|it| it.plays.is_some())
        {
            return;
        }
        performer
            .agenda
            .waiting()
            .for_each(|event| event.0.is_void.set(true));
        let children = this.get_children();
        let actions = children
            .iter_shared()
            .filter_map(|it| it.try_cast::<CardAction>().ok());
        let listeners = actions.filter(|it| it.bind().listens());
        listeners.for_each(|mut listener| listener.queue_free());
    }

    /// Works through the agenda until a listener awaits.
    pub(super) fn go_on(this: &Gd<Self>) {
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
                    facts.waiter.finish(this.instance_id());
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
            let effects = lasting
                .in_order()
                .into_iter()
                .filter(|_| !event.0.is_void.get());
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
        if counts && !has_more {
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
        let handlers = Some(Scope::after(scope.chain.clone()));
        if !event.is_heard_by(&effect) {
            let spent = Vec::from_iter(counts.then_some(effect));
            within(id, handlers, || Self::spend(this, spent));
            return false;
        }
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
                    within(id, handlers, || {
                        Self::end_listening(&this, effect_id, counts, &answer)
                    });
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
        within(id, handlers, || {
            Self::end_listening(this, effect_id, counts, &answer)
        });
        false
    }

    fn end_listening(this: &Gd<Self>, effect: InstanceId, counts: bool, answer: &Variant) {
        let Ok(mut effect) = Gd::<CardAction>::try_from_instance_id(effect) else {
            return;
        };
        effect.bind_mut().unspent -= i64::from(counts);
        let has_acted =
            answer.try_to().unwrap_or(true) || !effect.bind().terms().counted.is_empty();
        if effect.bind_mut().end_hook() {
            effect.queue_free();
        } else if counts && has_acted && this.is_instance_valid() {
            Self::spend(this, vec![effect]);
        }
    }

    pub(super) fn end_call(this: &Gd<Self>, call: Call) {
        if this.is_instance_valid() {
            this.clone().bind_mut().agenda.end_call(call);
        }
    }
}
