//! Makes an effect's action, and calls its script.
//!
//! Hooks are called by name and not through typed functions, which would panic on a wrong return
//! type and lose the state of a hook that awaits.

use godot::classes::Script;
use godot::prelude::*;

use super::action::CardAction;
use super::awaits::{Awaits, suspended};
use super::lasting::Life;
use super::performer::CardPerformer;
use super::play::Play;
use super::scope::{Scope, within};
use crate::edition::{PREFIX, class_name};
use crate::guard::type_name;

pub(super) const LISTENER: &str = "_when_";
pub(super) const MODIFIER: &str = "_modify_";

/// What came of calling a hook.
pub(super) enum Outcome {
    Answer(Variant),
    /// It awaits, and the state emits `completed` at its end.
    Suspended(Awaits, Gd<RefCounted>),
}

impl CardAction {
    /// Makes the action of a card's effect script as the performer's child, or says why there can
    /// be none. Its script may have freed it.
    pub(super) fn of(play: &Play, performer: &Gd<CardPerformer>) -> Result<Gd<Self>, String> {
        let script = play.data.bind().effect_script.clone();
        let mut script: Gd<Script> = script.ok_or("it has no effect_script")?;
        let title = format!("its effect script {}", script.get_path());
        let title = title.trim_end();
        if !script.can_instantiate() || script.is_abstract() {
            return Err(format!("{title} has errors or is abstract"));
        }
        if script.get_instance_base_type() != class_name!("CardAction") {
            return Err(format!("{title} does not extend {PREFIX}CardAction"));
        }
        let made = script.try_call("new", &[]).ok();
        let made: Gd<Self> = made
            .and_then(|made| made.try_to().ok())
            .ok_or_else(|| format!("{title} cannot be created: _init() must need no arguments"))?;
        Self::set_up(made, play, performer)
    }

    /// The same, but a card in play needs no script: its action then only says whose it is.
    pub(super) fn to_last(
        play: &Play,
        life: Life,
        performer: &Gd<CardPerformer>,
    ) -> Result<Gd<Self>, String> {
        match life != Life::Own && play.data.bind().effect_script.is_none() {
            true => Self::set_up(Self::new_alloc(), play, performer),
            false => Self::of(play, performer),
        }
    }

    fn set_up(
        mut made: Gd<Self>,
        play: &Play,
        performer: &Gd<CardPerformer>,
    ) -> Result<Gd<Self>, String> {
        if !performer.is_instance_valid() {
            made.free();
            return Err("its performer has been freed".to_owned());
        }
        {
            let mut action = made.bind_mut();
            action.game = performer.bind().game.clone();
            action.is_enemy = play.is_enemy;
            action.played_card = play.card.clone();
            action.played_data = Some(play.data.clone());
            action.played_by = play.player.clone();
            action.played_target = play.target.clone();
        }
        performer.clone().add_child(&made);
        Ok(made)
    }

    pub(super) fn has_lasting_hooks(this: &Gd<Self>) -> bool {
        let methods = this.get_script().map(|it| it.get_script_method_list());
        methods.unwrap_or_default().iter_shared().any(|method| {
            let name = method.get("name").unwrap_or_default().to_string();
            name.starts_with(LISTENER) || name.starts_with(MODIFIER)
        })
    }

    pub(super) fn ask(
        this: &Gd<Self>,
        play: &Play,
        (performer, scope): (InstanceId, &Scope),
    ) -> Result<bool, String> {
        if !this.has_method("_can_perform") {
            let (data, target) = (play.data.clone(), play.target.clone());
            return Ok(Self::can_perform(this.clone(), data, target));
        }
        match Self::call_with_play(this, "_can_perform", play, (performer, scope))? {
            Outcome::Suspended(..) => {
                Err("its _can_perform() must answer at once, without await".into())
            }
            Outcome::Answer(answer) => answer.try_to().map_err(|_| {
                format!(
                    "its _can_perform() returned {}, not a bool",
                    type_name(answer.get_type())
                )
            }),
        }
    }

    pub(super) fn act(
        this: &Gd<Self>,
        play: &Play,
        (performer, scope): (InstanceId, &Scope),
    ) -> Result<Outcome, String> {
        if !this.has_method("_perform_action") {
            Self::perform_action(this.clone(), play.data.clone(), play.target.clone());
            return Ok(Outcome::Answer(Variant::nil()));
        }
        Self::call_with_play(this, "_perform_action", play, (performer, scope))
    }

    fn call_with_play(
        this: &Gd<Self>,
        hook: &str,
        play: &Play,
        place: (InstanceId, &Scope),
    ) -> Result<Outcome, String> {
        let arguments = [play.data.to_variant(), play.target.clone()];
        let outcome = Self::call(this, hook, &arguments, place);
        outcome.ok_or_else(|| format!("its {hook}() does not accept this data and target"))
    }

    /// Calls the hook of an event or a number, with as many of the arguments as it takes.
    pub(super) fn call_lasting(
        this: &Gd<Self>,
        hook: &str,
        arguments: &[Variant],
        place: (InstanceId, &Scope),
    ) -> Result<Outcome, String> {
        let wanted = usize::try_from(this.get_method_argument_count(hook)).unwrap_or_default();
        let outcome = Self::call(this, hook, &arguments[..wanted.min(arguments.len())], place);
        outcome.ok_or_else(|| match hook.starts_with(LISTENER) {
            true => format!("its {hook}() must take a Dictionary, or nothing"),
            false => format!("its {hook}() must take a number, and may take a Dictionary"),
        })
    }

    fn call(
        this: &Gd<Self>,
        hook: &str,
        arguments: &[Variant],
        (performer, scope): (InstanceId, &Scope),
    ) -> Option<Outcome> {
        let call = || this.clone().try_call(hook, arguments).ok();
        let result = within(performer, Some(scope.clone()), call)?;
        let Some(state) = suspended(&result).filter(|_| this.is_instance_valid()) else {
            return Some(Outcome::Answer(result));
        };
        let awaits = Awaits::new(performer, scope.clone());
        awaits.follow(&result);
        let mut this = this.clone();
        let mut action = this.bind_mut();
        action.awaits.retain(|it| !it.are_over());
        action.awaits.push(awaits.clone());
        Some(Outcome::Suspended(awaits, state))
    }
}
