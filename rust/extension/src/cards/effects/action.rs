use baize_effects::Terms;
use godot::prelude::*;

use super::awaits::Awaits;
use super::lasting::Life;
use super::numbers::{Occasion, card_value, note_missing};
use super::performer::CardPerformer;
use super::play::Play;
use super::scope::Scope;
use crate::cards::CardData;
use crate::cards::faces::plain_text;
use crate::edition::PREFIX;
use crate::item::Card;
use crate::link::Link;
use crate::plain_data::copy_plain;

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
///
/// An effect that lasts hears the event "turn ended" in `_when_turn_ended(details: Dictionary)`, which may await, and changes the number "damage" in `_modify_damage(amount: float, details: Dictionary) -> float`, which must change nothing. Either may leave out `details`. A script with such a hook and no [method _perform_action] begins to last when its card is played. Any other calls [method start_lasting].
#[derive(GodotClass)]
#[cfg_attr(not(feature = "prefixed"), class(init, base = Node))]
#[cfg_attr(feature = "prefixed", class(init, base = Node, rename = BaizeCardAction))]
pub struct CardAction {
    /// What the effect acts on: the performer's [member CardPerformer.game].
    #[var]
    pub(super) game: Link<Node>,
    /// Whether the enemy plays this card. Its target has already been mapped. Read-only.
    #[var(no_set)]
    pub(super) is_enemy: bool,
    /// The card that was given to [method CardPerformer.perform_card_node] or [method CardPerformer.add_lasting_card]. It is null for other plays, and once the card is freed.
    #[var]
    pub(super) played_card: Link<Card>,
    /// The card's data. Read-only.
    #[var(no_set)]
    pub(super) played_data: Option<Gd<CardData>>,
    /// Who played the card: any value that the game chooses, such as a seat or a node.
    #[var]
    pub(super) played_by: Variant,
    /// What the card was played on.
    #[var]
    pub(super) played_target: Variant,
    /// What a lasting effect remembers. Only this is saved, and not the script's variables, so keep plain data in it. One that outlives its card begins with a copy of the plain data in the card's `values`.
    #[var]
    pub(super) lasting_values: VarDictionary,
    /// Lasting effects with a lower order run first, and of those with the same, the older. Give a multiplier a higher one than a bonus.
    #[var]
    lasting_order: i64,
    /// How many more times a lasting effect counts before it ends. With 0 it has no such end.
    #[var]
    lasting_count: i64,
    /// The event or number that uses up [member lasting_count], such as "turn ended". If empty, each event that the effect hears and each number that it changes does, unless the `_when_` hook returns false.
    #[var]
    lasting_count_event: GString,
    /// Set only while the effect is being performed.
    pub(super) scope: Option<Scope>,
    pub(super) life: Life,
    /// How many of its hooks have begun and not ended.
    pub(super) running: u32,
    /// How many of those will use up its count.
    pub(super) unspent: i64,
    pub(super) awaits: Vec<Awaits>,
    base: Base<Node>,
}

#[godot_api]
impl CardAction {
    /// Says whether the card may be played on [param target]; true unless overridden.
    /// It is also called just to ask, so it must change nothing, and it cannot await.
    #[func(virtual, gd_self)]
    pub(super) fn can_perform(_this: Gd<Self>, data: Gd<CardData>, target: Variant) -> bool {
        let _ = (data, target);
        true
    }

    /// Does what the card says. It may await, and the action then lives until it ends, or until
    /// what it awaits is freed.
    #[func(virtual, gd_self)]
    pub(super) fn perform_action(this: Gd<Self>, data: Gd<CardData>, target: Variant) {
        let _ = target;
        match Self::has_lasting_hooks(&this) {
            true => Self::start_lasting(this, 0, GString::new()),
            false => godot_warn!(
                "Card {} does nothing: its effect script has no _perform_action().",
                data.bind().label()
            ),
        }
    }

    /// Plays another card as part of this effect, for the same side, and returns whether it was
    /// performed. The target is not mapped again, and the play is not logged, since a replay of
    /// this card will repeat it. Endless recursion is stopped with an error.
    #[func(gd_self)]
    fn perform_card(this: Gd<Self>, data: Option<Gd<CardData>>, target: Variant) -> bool {
        let performer = Self::get_card_performer(this.clone());
        let (scope, is_enemy, player) = {
            let action = this.bind();
            let lasting = (performer.as_ref())
                .filter(|_| action.life != Life::Brief || action.listens())
                .map(|it| it.bind().scope.clone().unwrap_or_default());
            let scope = lasting.or(action.scope.clone());
            (scope, action.is_enemy, action.played_by.clone())
        };
        let (Some(performer), Some(scope)) = (performer, scope) else {
            godot_error!(
                "{PREFIX}CardAction.perform_card() works only while the card is being performed."
            );
            return false;
        };
        Play::of(data, target, is_enemy)
            .is_some_and(|play| CardPerformer::perform(performer, play.by(player), Some(scope)))
    }

    /// The card's own number of this name, or null: from [member lasting_values], else the [member played_card]'s `values`, else the data's `properties`.
    #[func]
    fn get_card_number(&self, name: GString) -> Variant {
        let Some(data) = &self.played_data else {
            return Variant::nil();
        };
        let card = self.played_card.get().filter(|_| self.life != Life::Own);
        let values = card.map(|card| card.get("values").to());
        let values = [Some(self.lasting_values.clone()), values];
        card_value(values.iter().flatten(), &data.bind().properties, &name).unwrap_or_default()
    }

    /// The card's number of this name as the lasting effects make it against [param target], which is what `{name}` shows in its text. This is the real use: see [method CardPerformer.use_modified_number].
    #[func(gd_self)]
    fn use_card_number(this: Gd<Self>, name: GString, target: Variant) -> Variant {
        let (number, occasion) = {
            let action = this.bind();
            let occasion = Occasion {
                target,
                ..action.occasion()
            };
            (action.get_card_number(name.clone()), occasion)
        };
        match Self::get_card_performer(this.clone()) {
            Some(performer) if !number.is_nil() => {
                CardPerformer::use_modified_number(performer, name, number, occasion.details())
            }
            Some(_) => note_missing(&this, &name),
            None => number,
        }
    }

    /// The card's description in the player's language, with its own numbers filled in, as plain text. It suits the tooltip of a lasting effect.
    #[func]
    fn get_filled_description(&self) -> GString {
        let Some(data) = &self.played_data else {
            return GString::new();
        };
        let description = data.bind().description.clone();
        let value = |name: &GString| Some(self.get_card_number(name.clone()));
        plain_text(&self.to_gd().upcast(), &description, value)
    }

    /// Makes the effect last beyond this play, even if its card is freed. A [param count] above 0 sets [member lasting_count], and [param event] then sets [member lasting_count_event]. It works only while the card is being performed.
    #[func(gd_self)]
    fn start_lasting(
        mut this: Gd<Self>,
        #[opt(default = 0)] count: i64,
        #[opt(default = "")] event: GString,
    ) {
        let is_performed = this.bind().scope.is_some();
        let Some(performer) = Self::get_card_performer(this.clone()).filter(|_| is_performed)
        else {
            godot_error!(
                "{PREFIX}CardAction.start_lasting() works only while the card is being performed."
            );
            return;
        };
        if !CardPerformer::may_change(&performer, "start_lasting") {
            return;
        }
        {
            let mut action = this.bind_mut();
            if count > 0 {
                (action.lasting_count, action.lasting_count_event) = (count, event);
            }
            if let Some(card) = action.played_card.get() {
                let mut values = copy_plain(&card.get("values").to());
                values.extend_dictionary(&action.lasting_values, true);
                action.lasting_values = values;
            }
        }
        CardPerformer::enlist(&performer, this, Life::Own);
        CardPerformer::announce_change(&performer);
    }

    /// Ends a lasting effect. A hook of it that is running goes on to its end.
    #[func(gd_self)]
    fn end_lasting(this: Gd<Self>) {
        if let Some(performer) = Self::get_card_performer(this.clone())
            && CardPerformer::may_change(&performer, "end_lasting")
        {
            CardPerformer::end(&performer, vec![this]);
        }
    }

    /// Whether it is one of its performer's lasting effects.
    #[func]
    fn is_lasting_effect(&self) -> bool {
        self.lasts()
    }

    /// The [CardPerformer] that runs this effect.
    #[func(gd_self)]
    fn get_card_performer(this: Gd<Self>) -> Option<Gd<CardPerformer>> {
        this.get_parent()?.try_cast().ok()
    }
}

impl CardAction {
    pub(super) fn terms(&self) -> Terms {
        Terms {
            order: self.lasting_order,
            count: self.lasting_count,
            counted: self.lasting_count_event.to_string(),
        }
    }

    pub(super) fn set_terms(&mut self, terms: &Terms) {
        (self.lasting_order, self.lasting_count) = (terms.order, terms.count);
        self.lasting_count_event = crate::plain_data::text(&terms.counted);
    }

    /// Whether a hook other than `_perform_action` is running.
    pub(super) fn listens(&self) -> bool {
        self.running > u32::from(self.scope.is_some())
    }

    pub(super) fn order(&self) -> i64 {
        self.lasting_order
    }

    fn occasion(&self) -> Occasion {
        Occasion {
            card: self.played_card.get().to_variant(),
            data: self.played_data.to_variant(),
            player: self.played_by.clone(),
            target: self.played_target.clone(),
        }
    }

    /// How a message names its card.
    pub(super) fn label(&self) -> String {
        let label = self.played_data.as_ref().map(|data| data.bind().label());
        label.unwrap_or_default()
    }
}
