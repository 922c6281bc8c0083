//! The effects that a performer keeps: how they begin, count down and end.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::action::CardAction;
use super::performer::CardPerformer;
use super::play::Play;
use crate::cards::CardData;
use crate::item::{Card, ItemRef};
use crate::pool::PoolRef;

const SWEEP: &str = "_baize_sweep";

static REVISION: AtomicU64 = AtomicU64::new(0);

/// Changes whenever any performer's lasting effects may have.
pub fn revision() -> u64 {
    REVISION.load(Ordering::Relaxed)
}

pub(super) fn note_change() {
    REVISION.fetch_add(1, Ordering::Relaxed);
}

/// How long an action lives.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Life {
    /// Until its hooks have ended.
    #[default]
    Brief,
    /// Until it is ended, or its count runs out.
    Own,
    /// The same, and only while its card is alive and in this pool.
    WithCard(Option<InstanceId>),
}

impl Life {
    pub fn with(card: &Gd<Card>) -> Self {
        let pool = ItemRef::of(card).as_ref().and_then(PoolRef::holding);
        Self::WithCard(pool.map(|pool| pool.id()))
    }
}

impl CardAction {
    pub(super) fn lasts(&self) -> bool {
        match self.life {
            Life::Brief => false,
            Life::Own => true,
            life => (self.played_card.get())
                .is_some_and(|card| !card.is_queued_for_deletion() && Life::with(&card) == life),
        }
    }

    /// Its `_perform_action` is over. Says whether it is now to be freed.
    pub(super) fn end_play(&mut self) -> bool {
        self.scope = None;
        self.end_hook()
    }

    /// The same for any hook.
    pub(super) fn end_hook(&mut self) -> bool {
        note_change();
        self.running = self.running.saturating_sub(1);
        self.running == 0 && self.life == Life::Brief
    }
}

/// The actions that last, oldest first. Some may have ended since.
#[derive(Default)]
pub(super) struct Roster(Vec<InstanceId>);

impl Roster {
    fn enlisted(&self) -> impl Iterator<Item = Gd<CardAction>> {
        (self.0.iter()).filter_map(|&id| Gd::try_from_instance_id(id).ok())
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = Gd<CardAction>> {
        self.enlisted().filter(is_live)
    }

    pub fn in_order(&self) -> Vec<Gd<CardAction>> {
        let scripted = self.oldest_first().filter(|it| it.get_script().is_some());
        let mut effects: Vec<_> = scripted.collect();
        effects.sort_by_cached_key(|effect| effect.bind().order());
        effects
    }

    /// The effect that a card has while it is in play.
    pub fn effect_of(&self, card: &Gd<Card>) -> Option<Gd<CardAction>> {
        self.oldest_first().find(|effect| {
            let effect = effect.bind();
            effect.life != Life::Own && effect.played_card.get().as_ref() == Some(card)
        })
    }
}

#[godot_api(secondary)]
impl CardPerformer {
    /// Makes a card's effect last without playing it, as for a relic or a monster's trait, and returns it. Its `_perform_action` is not called. After an error it returns null.
    #[func(gd_self)]
    fn add_lasting_effect(
        this: Gd<Self>,
        data: Option<Gd<CardData>>,
        player: Variant,
    ) -> Option<Gd<CardAction>> {
        let play = Play::of(data, Variant::nil(), false)?.by(player);
        Self::add(&this, &play, Life::Own, "add_lasting_effect")
    }

    /// The same for a card in play. The effect ends when the card is freed, or leaves the pool that it is in now. If the card has such an effect already, that is returned. A card with no effect script is noted too, so that its numbers are those of its [param player].
    #[func(gd_self)]
    fn add_lasting_card(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        player: Variant,
    ) -> Option<Gd<CardAction>> {
        let play = Play::of_node(card.clone(), Variant::nil(), false)?.by(player);
        let card = card?;
        let known = this.bind().lasting.effect_of(&card);
        known.or_else(|| Self::add(&this, &play, Life::with(&card), "add_lasting_card"))
    }

    /// What [method add_lasting_card] returned for a card that is still in play, or else null.
    #[func]
    fn get_lasting_effect_of(&self, card: Option<Gd<Card>>) -> Option<Gd<CardAction>> {
        self.lasting.effect_of(&card?)
    }

    /// The lasting effects that have a script, in the order in which they run.
    #[func]
    fn get_lasting_effects(&self) -> Array<Gd<CardAction>> {
        self.lasting.in_order().into_iter().collect()
    }

    /// Ends every lasting effect. Unless an effect calls it, hooks that are awaiting are given up, and so are the events that wait for them.
    #[func(gd_self)]
    fn clear_lasting_effects(this: Gd<Self>) {
        if Self::may_change(&this, "clear_lasting_effects") {
            let all = this.bind().lasting.oldest_first().collect();
            Self::abandon_events(&this);
            Self::end(&this, all);
        }
    }

    /// Internal. A card with an effect, or an effect, may have gone.
    #[func(gd_self)]
    fn _baize_sweep(this: Gd<Self>) {
        Self::sweep(&this);
    }
}

impl CardPerformer {
    /// False, after an error, while a number is being asked for.
    pub(super) fn may_change(this: &Gd<Self>, method: &str) -> bool {
        let is_asking = this.bind().asking.is_some();
        if is_asking {
            godot_error!(
                "{method}() cannot be called from a _modify_ hook, which must change nothing."
            );
        }
        !is_asking
    }

    fn add(this: &Gd<Self>, play: &Play, life: Life, method: &str) -> Option<Gd<CardAction>> {
        Self::may_change(this, method).then_some(())?;
        let action = CardAction::to_last(play, life, this).inspect_err(|cause| play.report(cause));
        let action = action.ok().filter(Gd::is_instance_valid)?;
        Self::enlist(this, action.clone(), life);
        Self::announce_change(this);
        Some(action).filter(Gd::is_instance_valid)
    }

    pub(super) fn enlist(this: &Gd<Self>, mut action: Gd<CardAction>, life: Life) {
        if !action.is_instance_valid() || !this.is_instance_valid() {
            return;
        }
        let (id, mut this) = (action.instance_id(), this.clone());
        action.bind_mut().life = life;
        if !this.bind().lasting.0.contains(&id) {
            this.bind_mut().lasting.0.push(id);
        }
        let sweep = this.callable(SWEEP);
        let hear = |sender: Option<Gd<Object>>, signal: &str, sweep: &Callable, flags| {
            if let Some(mut sender) = sender.filter(|it| !it.is_connected(signal, sweep)) {
                sender.connect_flags(signal, sweep, flags);
            }
        };
        let later = ConnectFlags::DEFERRED;
        hear(Some(action.clone().upcast()), "tree_exited", &sweep, later);
        if let Life::WithCard(pool) = life {
            let card = action.bind().played_card.get();
            let pool = pool.and_then(|pool| Gd::try_from_instance_id(pool).ok());
            hear(card.map(Gd::upcast), "tree_exited", &sweep, later);
            hear(pool, "item_removed", &sweep.unbind(1), Default::default());
        }
    }

    /// Ends the effects whose cards have gone, and forgets those that a script has freed.
    pub(super) fn sweep(this: &Gd<Self>) {
        if this.is_instance_valid() {
            let gone = this
                .bind()
                .lasting
                .enlisted()
                .filter(|it| !is_live(it))
                .collect();
            Self::end(this, gone);
        }
    }

    pub(super) fn end(this: &Gd<Self>, effects: Vec<Gd<CardAction>>) {
        if Self::dismiss(this, effects) {
            Self::announce_change(this);
        }
    }

    /// Ends effects with no signal, and says whether there are fewer now.
    pub(super) fn dismiss(this: &Gd<Self>, effects: Vec<Gd<CardAction>>) -> bool {
        for mut effect in effects {
            let was_lasting = std::mem::take(&mut effect.bind_mut().life) != Life::Brief;
            if was_lasting && effect.bind().running == 0 {
                effect.queue_free();
            }
        }
        let mut this = this.clone();
        let mut performer = this.bind_mut();
        let kept = performer
            .lasting
            .enlisted()
            .filter(|it| it.bind().life != Life::Brief);
        let kept: Vec<_> = kept.map(|it| it.instance_id()).collect();
        let count = kept.len();
        std::mem::replace(&mut performer.lasting.0, kept).len() != count
    }

    /// Uses up one of each effect's count.
    pub(super) fn spend(this: &Gd<Self>, mut effects: Vec<Gd<CardAction>>) {
        if effects.is_empty() {
            return;
        }
        effects.retain_mut(|effect| {
            let mut terms = effect.bind().terms();
            let was_last = terms.spend();
            effect.bind_mut().set_terms(&terms);
            was_last
        });
        Self::dismiss(this, effects);
        Self::announce_change(this);
    }

    pub(super) fn announce_change(this: &Gd<Self>) {
        note_change();
        if this.is_instance_valid() {
            this.clone().emit_signal("lasting_effects_changed", &[]);
        }
    }
}

pub(super) fn is_live(effect: &Gd<CardAction>) -> bool {
    effect.is_instance_valid() && effect.bind().lasts() && !effect.is_queued_for_deletion()
}
