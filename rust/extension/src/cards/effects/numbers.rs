//! A card's numbers, and what the lasting effects make of them.

use baize_effects::{Call, identifier};
use godot::prelude::*;

use super::action::CardAction;
use super::hooks::{MODIFIER, Outcome};
use super::lasting::is_live;
use super::performer::{CardPerformer, GROUP};
use super::play::Play;
use super::scope::Scope;
use crate::edition::PREFIX;
use crate::guard::type_name;
use crate::item::Card;

/// So that 10 times 1.1 is not rounded down to 10.
const SLACK: f64 = 1e-9;

/// What a modifier is told of any number. Each may be null.
#[derive(Default)]
pub struct Occasion {
    pub card: Variant,
    pub data: Variant,
    pub player: Variant,
    pub target: Variant,
}

impl Occasion {
    pub fn details(&self) -> VarDictionary {
        vdict! {
            "card" => &self.card,
            "data" => &self.data,
            "player" => &self.player,
            "target" => &self.target,
        }
    }
}

pub fn as_number(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::INT => Some(value.to::<i64>() as f64),
        VariantType::FLOAT => Some(value.to::<f64>()).filter(|it| it.is_finite()),
        _ => None,
    }
}

/// The first of a card's `values` and its `properties` to have a name, as it is written or as a
/// sheet would spell it.
pub fn card_value<'a>(
    values: impl IntoIterator<Item = &'a VarDictionary>,
    properties: &'a VarDictionary,
    name: &GString,
) -> Option<Variant> {
    let keys = [
        name.to_variant(),
        identifier(&name.to_string()).to_variant(),
    ];
    let mut places = values.into_iter().chain([properties]);
    places.find_map(|place| keys.iter().find_map(|key| place.get(key)))
}

/// Reports a number that a card does not have, and gives 0 in its place.
pub(super) fn note_missing(action: &Gd<CardAction>, name: &GString) -> Variant {
    let label = action.bind().label();
    godot_error!("Card {label} has no number \"{name}\" in its values or its properties.");
    0.to_variant()
}

#[godot_api(secondary)]
impl CardPerformer {
    /// What [param amount] would be once each lasting effect had changed it: "damage" goes through each `_modify_damage(amount, details)`. It changes nothing, so text and previews can ask. An int comes back as an int, rounded down at the end.
    ///
    /// The hooks get a read-only copy of [param details], in which `card`, `data`, `player` and `target` are null unless you give them.
    #[func(gd_self)]
    pub fn get_modified_number(
        this: Gd<Self>,
        name: GString,
        amount: Variant,
        details: VarDictionary,
    ) -> Variant {
        Self::modify(&this, &name, amount, &details).0
    }

    /// The same for real: it uses up the count of the effects that changed the number.
    #[func(gd_self)]
    pub(super) fn use_modified_number(
        this: Gd<Self>,
        name: GString,
        amount: Variant,
        details: VarDictionary,
    ) -> Variant {
        if !Self::may_change(&this, "use_modified_number") {
            return amount;
        }
        let (amount, mut used) = Self::modify(&this, &name, amount, &details);
        let key = identifier(&name.to_string());
        used.retain(|effect| is_live(effect) && effect.bind().terms().counts(&key, true));
        if this.is_instance_valid() {
            Self::spend(&this, used);
        }
        amount
    }

    /// What `{name}` shows on a card that is aimed at [param target], such as its cost, or null if it has no such value. It changes nothing.
    #[func(gd_self)]
    fn get_card_node_number(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        name: GString,
        target: Variant,
    ) -> Variant {
        Self::number_on(this, card, name, target, Self::get_modified_number)
    }

    /// The same for real, as when a cost is paid; see [method use_modified_number].
    #[func(gd_self)]
    fn use_card_node_number(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        name: GString,
        target: Variant,
    ) -> Variant {
        Self::number_on(this, card, name, target, Self::use_modified_number)
    }
}

impl CardPerformer {
    fn number_on(
        this: Gd<Self>,
        card: Option<Gd<Card>>,
        name: GString,
        target: Variant,
        modify: fn(Gd<Self>, GString, Variant, VarDictionary) -> Variant,
    ) -> Variant {
        let found = Play::of_node(card.clone(), target, false).and_then(|play| {
            let values = card.as_ref()?.get("values").try_to().ok();
            let number = card_value(&values, &play.data.bind().properties, &name)?;
            let occasion = Occasion {
                card: card.to_variant(),
                data: play.data.to_variant(),
                player: this.bind().player_of(card.as_ref()),
                target: play.target,
            };
            Some((number, occasion.details()))
        });
        found.map_or_else(Variant::nil, |(number, details)| {
            modify(this, name, number, details)
        })
    }

    /// The performer that is the closest relative of a node in the tree.
    pub fn nearest(node: &Gd<Node>) -> Option<Gd<Self>> {
        let all = node.get_tree().get_nodes_in_group(GROUP);
        let mut ancestors = std::iter::successors(node.get_parent(), |it| it.get_parent());
        let nearest = match all.len() {
            ..=1 => all.front(),
            _ => ancestors.find_map(|it| all.iter_shared().find(|each| it.is_ancestor_of(each))),
        };
        nearest?.try_cast().ok()
    }

    /// For whom a card's face shows its numbers.
    pub fn player_of(&self, card: Option<&Gd<Card>>) -> Variant {
        match card.and_then(|card| self.lasting.effect_of(card)) {
            Some(effect) => effect.bind().played_by.clone(),
            None => self.previewed_player.clone(),
        }
    }

    /// The number, and the effects that changed it.
    fn modify(
        this: &Gd<Self>,
        name: &GString,
        amount: Variant,
        details: &VarDictionary,
    ) -> (Variant, Vec<Gd<CardAction>>) {
        let Some(mut number) = as_number(&amount) else {
            let found = type_name(amount.get_type());
            godot_error!(
                "{PREFIX}CardPerformer cannot modify \"{name}\": it is {found}, not a number."
            );
            return (amount, Vec::new());
        };
        let hook = format!("{MODIFIER}{}", identifier(&name.to_string()));
        let mut effects = this.bind().lasting.in_order();
        effects.retain(|effect| effect.has_method(&hook));
        if effects.is_empty() {
            return (amount, effects);
        }
        let mut all = Occasion::default().details();
        all.extend_dictionary(details, true);
        let (details, outer) = (
            all.into_read_only().to_variant(),
            this.bind().asking.clone(),
        );
        let (id, chain) = (this.instance_id(), outer.clone().unwrap_or_default());
        let set_asking = |chain| {
            if this.is_instance_valid() {
                this.clone().bind_mut().asking = chain;
            }
        };
        effects.retain(|effect| {
            if !is_live(effect) {
                return false;
            }
            let label = effect.bind().label();
            let answer = match chain.extend() {
                Ok(chain) => {
                    set_asking(Some(chain.clone()));
                    let scope = Scope::new(chain, Call::default());
                    ask(
                        effect,
                        &hook,
                        [number.to_variant(), details.clone()],
                        (id, &scope),
                    )
                }
                Err(endless) if endless.is_first => Err(endless.to_string()),
                Err(_) => Ok(number),
            };
            let answer = answer.inspect_err(|cause| {
                godot_error!("Card {label} cannot change \"{name}\": {cause}.");
            });
            answer.is_ok_and(|answer| std::mem::replace(&mut number, answer) != answer)
        });
        set_asking(outer);
        let result = match amount.get_type() {
            _ if effects.is_empty() => amount,
            VariantType::INT => ((number + SLACK).floor() as i64).to_variant(),
            _ => number.to_variant(),
        };
        (result, effects)
    }
}

/// Calls a modifier, which finds what its effect remembers read-only.
fn ask(
    effect: &Gd<CardAction>,
    hook: &str,
    arguments: [Variant; 2],
    place: (InstanceId, &Scope),
) -> Result<f64, String> {
    let mut effect = effect.clone();
    let (terms, values) = {
        let mut own = effect.bind_mut();
        let mut copy = own.lasting_values.duplicate_shallow();
        copy.extend_dictionary(&crate::plain_data::copy_plain(&copy), true);
        let copy = copy.into_read_only();
        (
            own.terms(),
            std::mem::replace(&mut own.lasting_values, copy),
        )
    };
    let outcome = CardAction::call_lasting(&effect, hook, &arguments, place);
    if effect.is_instance_valid() {
        let mut own = effect.bind_mut();
        own.set_terms(&terms);
        own.lasting_values = values;
    }
    match outcome? {
        Outcome::Suspended(..) => Err(format!("its {hook}() must answer at once, without await")),
        Outcome::Answer(answer) => as_number(&answer).ok_or_else(|| {
            let found = type_name(answer.get_type());
            format!("its {hook}() returned {found}, not a finite number")
        }),
    }
}
