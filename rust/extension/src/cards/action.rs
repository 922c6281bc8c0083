use godot::classes::Script;
use godot::prelude::*;

use super::awaits::{Awaits, suspended};
use super::data::CardData;
use super::performer::{CardPerformer, Chain};

/// The base class of card effects.
///
/// Extend it in a script, and make that a card's [member CardData.effect_script]. For each play,
/// a [CardPerformer] makes a new action as its child, and frees it when the effect has ended.
///
/// ```gdscript
/// extends CardAction
///
/// func _perform_action(data: CardData, target: Variant) -> void:
///     target.health -= int(data.extra_data[0])
/// ```
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct CardAction {
    /// What the effect acts on: the performer's [member CardPerformer.game].
    #[var(get, set)]
    game: PhantomVar<Option<Gd<Node>>>,
    /// Whether the enemy plays this card. Its target has already been mapped. Read-only.
    #[var(no_set)]
    pub(super) is_enemy: bool,
    game_id: Option<InstanceId>,
    /// Set only while the effect is being performed.
    pub(super) chain: Option<Chain>,
    pub(super) awaits: Awaits,
    base: Base<Node>,
}

#[godot_api]
impl CardAction {
    /// Says whether the card may be played on [param target]; true unless overridden.
    /// It is also called just to ask, so it must change nothing, and it cannot await.
    #[func(virtual, gd_self)]
    fn can_perform(_this: Gd<Self>, data: Gd<CardData>, target: Variant) -> bool {
        let _ = (data, target);
        true
    }

    /// Does what the card says. It may await, and the action then lives until it ends, or until
    /// what it awaits is freed.
    #[func(virtual, gd_self)]
    fn perform_action(_this: Gd<Self>, data: Gd<CardData>, target: Variant) {
        let _ = target;
        godot_warn!(
            "Card {} does nothing: its effect script has no _perform_action().",
            data.bind().label()
        );
    }

    /// Plays another card as part of this effect, for the same side, and returns whether it was
    /// performed. The target is not mapped again, and the play is not logged, since a replay of
    /// this card will repeat it. Endless recursion is stopped with an error.
    #[func(gd_self)]
    fn perform_card(this: Gd<Self>, data: Option<Gd<CardData>>, target: Variant) -> bool {
        let performer = this
            .get_parent()
            .and_then(|node| node.try_cast::<CardPerformer>().ok());
        let (chain, is_enemy) = {
            let action = this.bind();
            (action.chain.clone(), action.is_enemy)
        };
        let (Some(performer), Some(chain)) = (performer, chain) else {
            godot_error!("CardAction.perform_card() works only while the card is being performed.");
            return false;
        };
        CardPerformer::perform(performer, data, target, is_enemy, Some(chain))
    }

    /// Sets [member game].
    #[func]
    pub(super) fn set_game(&mut self, game: Option<Gd<Node>>) {
        self.game_id = game.map(|game| game.instance_id());
    }

    /// Returns [member game], or null if it has been freed.
    #[func]
    fn get_game(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.game_id?).ok()
    }
}

// A script's hooks are called by name and not through the typed functions above, which would panic
// on a wrong return type and lose the state of a hook that awaits.
impl CardAction {
    /// Makes the action of a card's effect script, or says why there can be none.
    pub(super) fn of(data: &Gd<CardData>) -> Result<Gd<Self>, String> {
        let script = data.bind().effect_script.clone();
        let mut script: Gd<Script> = script.ok_or("it has no effect_script")?;
        let title = format!("its effect script {}", script.get_path());
        let title = title.trim_end();
        if !script.can_instantiate() || script.is_abstract() {
            return Err(format!("{title} has errors or is abstract"));
        }
        if script.get_instance_base_type() != "CardAction" {
            return Err(format!("{title} does not extend CardAction"));
        }
        let made = script
            .try_call("new", &[])
            .ok()
            .and_then(|made| made.try_to().ok());
        made.ok_or_else(|| format!("{title} cannot be created: _init() must need no arguments"))
    }

    pub(super) fn ask(
        this: &Gd<Self>,
        data: &Gd<CardData>,
        target: &Variant,
    ) -> Result<bool, String> {
        if !this.has_method("_can_perform") {
            return Ok(Self::can_perform(
                this.clone(),
                data.clone(),
                target.clone(),
            ));
        }
        let answer = call_hook(this, "_can_perform", data, target)?;
        answer.try_to().map_err(|_| match suspended(&answer) {
            Some(_) => "its _can_perform() must answer at once, without await".into(),
            None => format!(
                "its _can_perform() returned {}, not a bool",
                godot::global::type_string(answer.get_type().ord().into())
            ),
        })
    }

    /// Runs the effect. If it awaits, returns the object that emits `completed` at its end.
    pub(super) fn act(
        this: &Gd<Self>,
        data: &Gd<CardData>,
        target: &Variant,
    ) -> Result<Option<Gd<RefCounted>>, String> {
        if !this.has_method("_perform_action") {
            Self::perform_action(this.clone(), data.clone(), target.clone());
            return Ok(None);
        }
        call_hook(this, "_perform_action", data, target).map(|result| suspended(&result))
    }
}

fn call_hook(
    action: &Gd<CardAction>,
    hook: &str,
    data: &Gd<CardData>,
    target: &Variant,
) -> Result<Variant, String> {
    let result = action
        .clone()
        .try_call(hook, &[data.to_variant(), target.clone()]);
    let result =
        result.map_err(|_| format!("its {hook}() does not accept this data and target"))?;
    if action.is_instance_valid() {
        let awaits = action.bind().awaits.clone();
        awaits.follow(&result);
    }
    Ok(result)
}
