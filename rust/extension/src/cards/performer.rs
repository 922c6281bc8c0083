use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

use super::action::CardAction;
use super::data::CardData;
use crate::ticker::next_frame;

/// How deep effects may play cards that play cards.
const MAX_DEPTH: u32 = 32;
/// How many cards one play may set off in all.
const MAX_CHAINED: u32 = 1000;

/// An effect's place among the plays that one card has set off.
#[derive(Clone, Default)]
pub(super) struct Chain {
    depth: u32,
    plays: Rc<Cell<u32>>,
    is_stopped: Rc<Cell<bool>>,
}

impl Chain {
    /// The place of a card that this effect plays, unless the chain has gone too far.
    fn extend(&self, data: &Gd<CardData>) -> Option<Self> {
        self.plays.set(self.plays.get().saturating_add(1));
        let is_endless = self.depth >= MAX_DEPTH || self.plays.get() > MAX_CHAINED;
        if is_endless && !self.is_stopped.replace(true) {
            let cause = format!(
                "effects play each other in endless recursion (over {MAX_DEPTH} deep or \
                 {MAX_CHAINED} in all)"
            );
            report(data, &cause);
        }
        (!self.is_stopped.get()).then(|| Self {
            depth: self.depth + 1,
            ..self.clone()
        })
    }
}

#[derive(Clone)]
struct Play {
    turn: i64,
    data: Gd<CardData>,
    target: Variant,
    is_enemy: bool,
}

impl Play {
    fn announce(&self, performer: &Gd<CardPerformer>, signal: &str) {
        if performer.is_instance_valid() {
            let arguments = [
                self.data.to_variant(),
                self.target.clone(),
                self.is_enemy.to_variant(),
            ];
            performer.clone().emit_signal(signal, &arguments);
        }
    }
}

/// Plays cards by running their effect scripts, and keeps a log of the player's plays.
///
/// A target is any value that the effects understand, such as a lane number or a node.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct CardPerformer {
    /// What effects get as [member CardAction.game].
    #[export]
    #[var(get, set)]
    game: PhantomVar<Option<Gd<Node>>>,
    /// The turn under which plays are logged. Advancing it is up to the game.
    #[var]
    turn: i64,
    /// Takes a target as the player sees it, and returns the same place on the enemy's side.
    /// If unset, the enemy's targets are used as they are.
    #[var]
    #[init(val = Callable::invalid())]
    target_mapper: Callable,
    game_id: Option<InstanceId>,
    log: Vec<Play>,
    /// The effect whose hook is running now.
    current: Option<Chain>,
    /// The effects that await, by their action.
    waiting: Vec<(InstanceId, Play)>,
    base: Base<Node>,
}

#[godot_api]
impl CardPerformer {
    /// A card's effect has run, or has reached its first await. An enemy's target is mapped.
    #[signal]
    fn card_performed(data: Gd<CardData>, target: Variant, is_enemy: bool);

    /// A card's effect has ended, or what it awaited has been freed. For one that does not await, this follows
    /// [signal card_performed] at once, so check [method is_busy] before awaiting it.
    #[signal]
    fn card_finished(data: Gd<CardData>, target: Variant, is_enemy: bool);

    /// Asks the card's effect whether it can be performed on [param target], and performs it if
    /// so. Use the card up only if this returns true. A faulty effect script gives an error that
    /// names the card.
    #[func(gd_self)]
    fn perform_card(
        this: Gd<Self>,
        data: Option<Gd<CardData>>,
        target: Variant,
        #[opt(default = false)] is_enemy: bool,
    ) -> bool {
        let parent = this.bind().current.clone();
        Self::map_target(&this, target, is_enemy)
            .is_some_and(|target| Self::perform(this, data, target, is_enemy, parent))
    }

    /// Says whether [method perform_card] would succeed, for highlighting targets.
    #[func(gd_self)]
    fn can_perform_card(
        this: Gd<Self>,
        data: Option<Gd<CardData>>,
        target: Variant,
        #[opt(default = false)] is_enemy: bool,
    ) -> bool {
        let parent = this.bind().current.clone();
        let willing = Self::map_target(&this, target, is_enemy)
            .and_then(|target| Self::prepare(&this, data, target, is_enemy, parent));
        willing.map(|(action, ..)| dispose(action)).is_some()
    }

    /// Returns the player's successful plays in order, each as
    /// `{turn, data, target}`. Cards that effects played are left out.
    #[func]
    fn get_log(&self) -> Array<VarDictionary> {
        let entry = |play: &Play| {
            vdict! { "turn" => play.turn, "data" => &play.data, "target" => &play.target }
        };
        self.log.iter().map(entry).collect()
    }

    /// Forgets the logged plays.
    #[func]
    fn clear_log(&mut self) {
        self.log.clear();
    }

    /// Performs as the enemy the [param plays] of a log from [method get_log]: those of one
    /// [param turn], or all if it is -1. Plays that cannot be performed are skipped, and none
    /// waits for the one before to finish. Returns how many were performed.
    #[func(gd_self)]
    fn replay(this: Gd<Self>, plays: AnyArray, #[opt(default = -1)] turn: i64) -> i32 {
        let mut performed = 0;
        for (index, entry) in plays
            .iter_shared()
            .collect::<Vec<_>>()
            .into_iter()
            .enumerate()
        {
            let Some(play) = read_entry(&entry) else {
                godot_error!(
                    "CardPerformer.replay(): entry {index} is not {{turn, data, target}}."
                );
                continue;
            };
            if (turn == -1 || turn == play.turn) && this.is_instance_valid() {
                performed += i32::from(Self::perform_card(
                    this.clone(),
                    Some(play.data),
                    play.target,
                    true,
                ));
            }
        }
        performed
    }

    /// Says whether any effect is still awaiting something.
    #[func]
    fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Sets [member game].
    #[func]
    fn set_game(&mut self, game: Option<Gd<Node>>) {
        self.game_id = game.map(|game| game.instance_id());
    }

    /// Returns [member game], or null if it has been freed.
    #[func]
    fn get_game(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.game_id?).ok()
    }
}

impl CardPerformer {
    fn map_target(this: &Gd<Self>, target: Variant, is_enemy: bool) -> Option<Variant> {
        let mapper = this.bind().target_mapper.clone();
        if !is_enemy || mapper.is_null() {
            return Some(target);
        }
        if let Some(fault) = crate::guard::callable_fault(&mapper) {
            godot_error!("CardPerformer.target_mapper cannot be called: {fault}.");
            return None;
        }
        let mapped = mapper.callv(&varray![&target]);
        if mapped.is_nil() && !target.is_nil() {
            godot_error!("CardPerformer.target_mapper gave no target for {target}.");
            return None;
        }
        Some(mapped)
    }

    /// Makes the card's action, and returns it if it is willing.
    fn prepare(
        this: &Gd<Self>,
        data: Option<Gd<CardData>>,
        target: Variant,
        is_enemy: bool,
        parent: Option<Chain>,
    ) -> Option<(Gd<CardAction>, Play, Chain)> {
        let Some(data) = data else {
            godot_error!("CardPerformer was given a null card.");
            return None;
        };
        let chain = parent.map_or_else(|| Some(Chain::default()), |parent| parent.extend(&data))?;
        let (game, turn) = this.is_instance_valid().then(|| {
            let performer = this.bind();
            (performer.get_game(), performer.turn)
        })?;
        let answer = Self::within(this, &chain, || {
            let mut action = CardAction::of(&data)?;
            action.bind_mut().set_game(game);
            action.bind_mut().is_enemy = is_enemy;
            if this.is_instance_valid() {
                this.clone().add_child(&action);
            }
            let answer = match action.is_instance_valid() {
                true => CardAction::ask(&action, &data, &target),
                false => Ok(false),
            };
            if answer == Ok(true) && action.is_instance_valid() && !chain.is_stopped.get() {
                return Ok(Some(action));
            }
            dispose(action);
            answer.map(|_| None)
        });
        let action = answer.inspect_err(|cause| report(&data, cause)).ok()??;
        Some((
            action,
            Play {
                turn,
                data,
                target,
                is_enemy,
            },
            chain,
        ))
    }

    /// Performs a card on a target that is already mapped.
    pub(super) fn perform(
        mut this: Gd<Self>,
        data: Option<Gd<CardData>>,
        target: Variant,
        is_enemy: bool,
        parent: Option<Chain>,
    ) -> bool {
        let Some((mut action, play, chain)) = Self::prepare(&this, data, target, is_enemy, parent)
        else {
            return false;
        };
        action.bind_mut().chain = Some(chain.clone());
        let outcome = Self::within(&this, &chain, || {
            CardAction::act(&action, &play.data, &play.target)
        });
        let state = match outcome.inspect_err(|cause| report(&play.data, cause)) {
            Ok(state) if !chain.is_stopped.get() => state,
            _ => {
                dispose(action);
                return false;
            }
        };
        if this.is_instance_valid() && !is_enemy && chain.depth == 0 {
            this.bind_mut().log.push(play.clone());
        }
        let waits = state.filter(|_| action.is_instance_valid() && this.is_instance_valid());
        match &waits {
            Some(state) => Self::wait(&mut this, action, state.clone(), play.clone()),
            None => dispose(action),
        }
        play.announce(&this, "card_performed");
        if waits.is_none() {
            play.announce(&this, "card_finished");
        }
        true
    }

    /// Runs an effect's code, so that cards which it plays meanwhile join its chain.
    fn within<R>(this: &Gd<Self>, chain: &Chain, code: impl FnOnce() -> R) -> R {
        let mut this = this.clone();
        let mut swap = |chain| match this.is_instance_valid() {
            true => std::mem::replace(&mut this.bind_mut().current, chain),
            false => None,
        };
        let outer = swap(Some(chain.clone()));
        let result = code();
        swap(outer);
        result
    }

    fn wait(this: &mut Gd<Self>, action: Gd<CardAction>, mut state: Gd<RefCounted>, play: Play) {
        let (id, performer) = (action.instance_id(), this.clone());
        this.bind_mut().waiting.push((id, play));
        let finish =
            Callable::from_linked_fn("finish", this, move |_| Self::finish(performer.clone(), id));
        state.connect("completed", &finish);
        Self::watch(this.instance_id(), id);
    }

    /// An effect never completes if its action, or what it awaits, is freed.
    fn watch(performer: InstanceId, id: InstanceId) {
        next_frame(move || {
            let Ok(this) = Gd::<Self>::try_from_instance_id(performer) else {
                return;
            };
            match Gd::<CardAction>::try_from_instance_id(id) {
                Ok(action) if !action.bind().awaits.are_hopeless() => Self::watch(performer, id),
                _ => Self::finish(this, id),
            }
        });
    }

    fn finish(mut this: Gd<Self>, id: InstanceId) {
        let play = this
            .bind_mut()
            .waiting
            .extract_if(.., |(action, _)| *action == id)
            .next();
        if let Ok(mut action) = Gd::<CardAction>::try_from_instance_id(id) {
            // Its script is still on the stack.
            action.queue_free();
        }
        if let Some((_, play)) = play {
            play.announce(&this, "card_finished");
        }
    }
}

fn read_entry(entry: &Variant) -> Option<Play> {
    let entry = entry.try_to::<AnyDictionary>().ok()?;
    Some(Play {
        turn: entry.get("turn")?.try_to_relaxed().ok()?,
        data: entry.get("data")?.try_to().ok()?,
        target: entry.get("target")?,
        is_enemy: true,
    })
}

fn dispose(action: Gd<CardAction>) {
    if action.is_instance_valid() {
        action.free();
    }
}

fn report(data: &Gd<CardData>, cause: &str) {
    godot_error!("Card {} cannot be played: {cause}.", data.bind().label());
}
