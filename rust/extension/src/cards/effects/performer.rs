use baize_effects::{Agenda, Chain};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::action::CardAction;
use super::events::Event;
use super::hooks::Outcome;
use super::lasting::Roster;
use super::play::Play;
use super::scope::{Scope, within};
use super::waiting::{Plays, Waiter};
use crate::cards::CardData;
use crate::edition::PREFIX;
use crate::item::Card;
use crate::link::Link;

/// By this a card's face finds its performer.
pub(super) const GROUP: &str = "_baize_performers";

/// Plays cards by running their effect scripts, keeps the effects that last, and logs the player's plays.
///
/// A target is any value that the effects understand, such as a lane number or a node. So is a player.
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(init, base = Node))]
#[cfg_attr(feature = "prefixed", class(init, base = Node, rename = BaizeCardPerformer))]
pub struct CardPerformer {
    /// What effects get as [member CardAction.game].
    #[export]
    pub(super) game: Link<Node>,
    /// The turn under which plays are logged. Advancing it is up to the game.
    #[var]
    turn: i64,
    /// Takes a target as the player sees it, and returns the same place on the enemy's side.
    /// If unset, the enemy's targets are used as they are.
    #[var]
    #[init(val = Callable::invalid())]
    target_mapper: Callable,
    /// The player for whom cards' faces show their numbers. A card in play shows them for whoever played it.
    #[var]
    pub(super) previewed_player: Variant,
    /// Each play with its turn.
    log: Vec<(i64, Play)>,
    /// That of the effect whose code is running now.
    pub(super) scope: Option<Scope>,
    /// How many played cards' effects await.
    awaiting: usize,
    /// How many plays are beginning or ending right now.
    pub(super) acting: usize,
    pub(super) lasting: Roster,
    pub(super) agenda: Agenda<Event, InstanceId>,
    /// That of the modifiers that are being asked now.
    pub(super) asking: Option<Chain>,
    /// What `wait_for_effects` has handed out.
    pub(super) idle: Waiter,
    base: Base<Node>,
}

#[godot_api]
impl INode for CardPerformer {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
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

    /// A lasting effect has begun or ended, or has used up one of its count.
    #[signal]
    fn lasting_effects_changed();

    /// A lasting effect is about to hear an event.
    #[signal]
    fn lasting_effect_triggered(effect: Gd<CardAction>, event: GString);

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
        Self::begin(this, Play::of(data, target, is_enemy), Self::perform)
    }

    /// Says whether [method perform_card] would succeed, for highlighting targets.
    #[func(gd_self)]
    fn can_perform_card(
        this: Gd<Self>,
        data: Option<Gd<CardData>>,
        target: Variant,
        #[opt(default = false)] is_enemy: bool,
    ) -> bool {
        Self::begin(this, Play::of(data, target, is_enemy), Self::is_willing)
    }

    /// Like [method perform_card], for the `data` of a [Card]. The effect gets the card as [member CardAction.played_card], and [param player] as [member CardAction.played_by].
    #[func(gd_self)]
    fn perform_card_node(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        target: Variant,
        player: Variant,
        #[opt(default = false)] is_enemy: bool,
    ) -> bool {
        let play = Play::of_node(card, target, is_enemy);
        Self::begin(this, play.map(|it| it.by(player)), Self::perform)
    }

    /// Says whether [method perform_card_node] would succeed.
    #[func(gd_self)]
    fn can_perform_card_node(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        target: Variant,
        player: Variant,
        #[opt(default = false)] is_enemy: bool,
    ) -> bool {
        let play = Play::of_node(card, target, is_enemy);
        Self::begin(this, play.map(|it| it.by(player)), Self::is_willing)
    }

    /// Returns the player's successful plays in order, each as
    /// `{turn, data, target}`. Cards that effects played are left out.
    #[func]
    fn get_log(&self) -> Array<VarDictionary> {
        let entry = |(turn, play): &(i64, Play)| {
            vdict! { "turn" => *turn, "data" => &play.data, "target" => &play.target }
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
            let Some((its_turn, play)) = read_entry(&entry) else {
                godot_error!(
                    "{PREFIX}CardPerformer.replay(): entry {index} is not {{turn, data, target}}."
                );
                continue;
            };
            if (turn == -1 || turn == its_turn) && this.is_instance_valid() {
                performed += i32::from(Self::begin(this.clone(), Some(play), Self::perform));
            }
        }
        performed
    }

    /// Says whether the effect of any played card is still awaiting something. For events too, see [method wait_for_effects].
    #[func]
    pub(super) fn is_busy(&self) -> bool {
        self.awaiting > 0
    }
}

impl CardPerformer {
    /// Maps the target of a play that a script asks for, and goes on with it.
    fn begin(
        this: Gd<Self>,
        play: Option<Play>,
        go_on: fn(Gd<Self>, Play, Option<Scope>) -> bool,
    ) -> bool {
        let parent = this.bind().scope.clone().filter(Scope::adopts_plays);
        let play = play.and_then(|play| Self::map_target(&this, play));
        play.is_some_and(|play| this.is_instance_valid() && go_on(this, play, parent))
    }

    fn map_target(this: &Gd<Self>, play: Play) -> Option<Play> {
        let mapper = this.bind().target_mapper.clone();
        if !play.is_enemy || mapper.is_null() {
            return Some(play);
        }
        if let Some(fault) = crate::guard::callable_fault(&mapper) {
            godot_error!("{PREFIX}CardPerformer.target_mapper cannot be called: {fault}.");
            return None;
        }
        let target = mapper.callv(&varray![&play.target]);
        if target.is_nil() && !play.target.is_nil() {
            let target = play.target;
            godot_error!("{PREFIX}CardPerformer.target_mapper gave no target for {target}.");
            return None;
        }
        Some(Play { target, ..play })
    }

    fn is_willing(this: Gd<Self>, play: Play, parent: Option<Scope>) -> bool {
        let willing = Self::prepare(&this, &play, parent);
        willing.map(|(action, _)| dispose(action)).is_some()
    }

    /// Makes the card's action, and returns it if it is willing.
    fn prepare(
        this: &Gd<Self>,
        play: &Play,
        parent: Option<Scope>,
    ) -> Option<(Gd<CardAction>, Scope)> {
        let cause = parent.clone().or_else(|| this.bind().scope.clone());
        let mut scope = match parent.map(|parent| (parent.chain.extend(), parent.call)) {
            None => Scope::default(),
            Some((Ok(chain), call)) => Scope::new(chain, call),
            Some((Err(endless), _)) => {
                endless.is_first.then(|| play.report(&endless));
                return None;
            }
        };
        scope.plays = Some(Plays::within(cause.and_then(|it| it.plays)));
        let id = this.instance_id();
        let action = within(id, Some(scope.clone()), || CardAction::of(play, this));
        let action = action.inspect_err(|cause| play.report(cause)).ok()?;
        let is_willing = action.is_instance_valid()
            && CardAction::ask(&action, play, (id, &scope)).inspect_err(|cause| play.report(cause))
                == Ok(true);
        if is_willing && action.is_instance_valid() && !scope.chain.is_stopped() {
            return Some((action, scope));
        }
        dispose(action);
        None
    }

    /// Performs a card on a target that is already mapped.
    pub(super) fn perform(this: Gd<Self>, play: Play, parent: Option<Scope>) -> bool {
        Self::may_change(&this, "perform_card")
            && Self::acting(&this, || Self::act(this.clone(), play, parent))
    }

    fn act(mut this: Gd<Self>, play: Play, parent: Option<Scope>) -> bool {
        let (id, turn) = (this.instance_id(), this.bind().turn);
        let Some((mut action, scope)) = Self::prepare(&this, &play, parent) else {
            return false;
        };
        action.bind_mut().scope = Some(scope.clone());
        action.bind_mut().running += 1;
        let outcome = CardAction::act(&action, &play, (id, &scope));
        let outcome = match outcome.inspect_err(|cause| play.report(cause)) {
            Ok(outcome) if !scope.chain.is_stopped() => outcome,
            _ => {
                dispose(action);
                Self::sweep(&this);
                return false;
            }
        };
        if this.is_instance_valid() && !play.is_enemy && scope.chain.is_start() {
            this.bind_mut().log.push((turn, play.clone()));
        }
        match outcome {
            Outcome::Suspended(awaits, state) if this.is_instance_valid() => {
                this.bind_mut().awaiting += 1;
                this.bind_mut().agenda.hold(scope.call);
                scope.plays.iter().for_each(|plays| plays.begin());
                let (action, ended) = (action.instance_id(), play.clone());
                awaits.when_over(state, move |_| Self::finish(id, action, &ended, &scope));
                play.announce(&this, "card_performed");
            }
            _ => {
                if action.is_instance_valid() && action.bind_mut().end_play() {
                    action.free();
                }
                play.announce(&this, "card_performed");
                play.announce(&this, "card_finished");
            }
        }
        true
    }

    /// An effect that awaited is over.
    fn finish(id: InstanceId, action: InstanceId, play: &Play, scope: &Scope) {
        let mut this = Gd::<Self>::from_instance_id(id);
        this.bind_mut().awaiting -= 1;
        if let Ok(mut action) = Gd::<CardAction>::try_from_instance_id(action)
            && action.bind_mut().end_play()
        {
            // Its script is still on the stack.
            action.queue_free();
        }
        Self::acting(&this, || {
            let handlers = Some(Scope::after(scope.chain.clone()));
            within(id, handlers, || play.announce(&this, "card_finished"));
            scope.plays.iter().for_each(|plays| plays.end(id));
            Self::end_call(&this, scope.call);
            Self::go_on(&this);
        });
    }
}

fn read_entry(entry: &Variant) -> Option<(i64, Play)> {
    let entry = entry.try_to::<AnyDictionary>().ok()?;
    let data = entry.get("data")?.try_to().ok()?;
    Some((
        entry.get("turn")?.try_to_relaxed().ok()?,
        Play::of(Some(data), entry.get("target")?, true)?,
    ))
}

pub(super) fn dispose(action: Gd<CardAction>) {
    if action.is_instance_valid() {
        action.free();
    }
}
