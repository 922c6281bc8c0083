//! A move that takes a person more than one touch: a selection, or a card and then its use.

use baize_game::{Card, Move, Object, Offer, Offered, Zone};

use crate::Tableau;

/// A button for the person to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The move that it makes. `None` while the cards that are selected do not fit it.
    pub name: Option<String>,
    /// The move's verb.
    pub verb: String,
    /// The game's words for it, or else its verb and object.
    pub label: String,
}

/// What a person has touched so far.
#[derive(Debug, Default)]
pub(crate) struct Choosing {
    /// The selected cards, or the one whose use is to be chosen.
    pub picked: Vec<Card>,
    /// The slot whose use is to be chosen.
    pub picked_slot: Option<(Zone, usize)>,
    /// The card of the last move made by hand, whose drag may have yet to end.
    pub played: Option<Card>,
}

/// What a touch came to.
#[derive(Debug, PartialEq)]
pub(crate) enum Response<'a> {
    Play(&'a str),
    Picked,
    NotOffered,
}

impl Choosing {
    pub fn clear(&mut self) {
        self.picked.clear();
        self.picked_slot = None;
    }

    /// A tap picks a target, toggles a selection, makes a card's only move, or asks for its use.
    pub fn tap<'a>(&mut self, offers: &'a [Offered], card: Card) -> Response<'a> {
        let aimed = self.uses(
            offers,
            |object| matches!(*object, Object::Target(_, at) if at == card),
        );
        let grows = can_select(offers, &[&self.picked[..], &[card]].concat());
        if !aimed.is_empty() && !grows {
            return only(&aimed);
        }
        let own = moves_of(offers, card);
        if self.picked.contains(&card) {
            self.picked.retain(|&other| other != card);
        } else if grows {
            self.picked.push(card);
        } else if let [(choice, offered)] = own[..]
            && matches!(choice.object, Object::Card(..))
            && !can_select(offers, &[card])
        {
            return Response::Play(&offered.name);
        } else if !own.is_empty() || can_select(offers, &[card]) {
            // A full selection makes room by dropping its oldest card, or else starts again.
            self.picked.push(card);
            while self.picked.len() > 1 && !can_select(offers, &self.picked) {
                self.picked.remove(0);
            }
        } else {
            return Response::NotOffered;
        }
        Response::Picked
    }

    /// A card that is dropped or aimed where it has several uses becomes the picked one.
    pub fn make<'a>(&mut self, offers: &'a [Offered], card: Card, object: Object) -> Response<'a> {
        let mut fitting = moves_of(offers, card);
        fitting.retain(|(choice, _)| choice.object == object);
        if fitting.len() > 1 {
            self.picked = vec![card];
        }
        only(&fitting)
    }

    pub fn tap_zone<'a>(&self, offers: &'a [Offered], zone: Zone) -> Response<'a> {
        let mut fitting = self.uses(
            offers,
            |object| matches!(*object, Object::Card(_, to) if to == zone),
        );
        if fitting.is_empty() {
            fitting.extend(moves(offers).filter(|(choice, _)| choice.object == Object::Zone(zone)));
        }
        only(&fitting)
    }

    /// A tap makes a slot's only move, or asks for its use.
    pub fn tap_slot<'a>(&mut self, offers: &'a [Offered], slot: (Zone, usize)) -> Response<'a> {
        let mut fitting: Vec<Use<'a>> = moves(offers).collect();
        fitting.retain(|(choice, _)| slot_of(choice) == Some(slot));
        if fitting.len() > 1 {
            self.picked_slot = Some(slot).filter(|&slot| self.picked_slot != Some(slot));
        }
        only(&fitting)
    }

    /// The cards that a tap would do something with, other than let go of them.
    pub fn is_inviting(&self, offers: &[Offered], card: Card) -> bool {
        let is_target = |object: &Object| matches!(*object, Object::Target(..));
        let aims = self.uses(offers, is_target);
        match self.picked[..] {
            [] => !moves_of(offers, card).is_empty() || can_select(offers, &[card]),
            [own]
                if aims
                    .iter()
                    .any(|aim| aim.0.object == Object::Target(own, card)) =>
            {
                true
            }
            _ => can_select(offers, &[&self.picked[..], &[card]].concat()),
        }
    }

    /// The zones that a tap would do something with.
    pub fn zones(&self, offers: &[Offered]) -> Vec<Zone> {
        let zone = |(choice, _): (&Move, _)| match choice.object {
            Object::Zone(zone) => Some(zone),
            Object::Card(card, zone) if self.picked == [card] => Some(zone),
            _ => None,
        };
        moves(offers).filter_map(zone).collect()
    }

    /// The offered buttons, one to confirm each verb's selections, and one for each move that a touch
    /// could not tell from another.
    pub fn choices(&self, offers: &[Offered], table: &Tableau) -> Vec<Choice> {
        // Each with whether it confirms a selection.
        let mut choices: Vec<(Choice, bool)> = Vec::new();
        for offered in offers {
            let (verb, name) = match &offered.offer {
                Offer::Move(choice) if self.needs_button(offers, choice, table) => {
                    (&*choice.verb, Some(offered.name.clone()))
                }
                Offer::Selection(selection) => {
                    let choice = selection.select(&self.picked);
                    let name = choice.map(|choice| offered.name.clone() + &names(&choice, table));
                    (selection.verb(), name)
                }
                _ => continue,
            };
            let label = offered
                .label
                .clone()
                .unwrap_or_else(|| plain_label(offered));
            let confirms = matches!(offered.offer, Offer::Selection(_));
            let is_twin = |(other, also): &&mut (Choice, bool)| {
                confirms && *also && other.verb == verb && other.label == label
            };
            match choices.iter_mut().find(is_twin) {
                Some((twin, _)) => twin.name = twin.name.take().or(name),
                None => {
                    let verb = verb.to_owned();
                    choices.push((Choice { name, verb, label }, confirms));
                }
            }
        }
        choices.into_iter().map(|(choice, _)| choice).collect()
    }

    fn needs_button(&self, offers: &[Offered], choice: &Move, table: &Tableau) -> bool {
        let is_rival = |(other, _): (&Move, _)| other.object == choice.object && other != choice;
        match choice.object {
            Object::Choice(_) => true,
            Object::Card(card, _) => self.picked == [card],
            Object::Target(card, target) => {
                self.picked == [card, target]
                    || (self.picked == [card] && moves(offers).any(is_rival))
            }
            // A tap on one of its cards may mean that card.
            Object::Zone(zone) => {
                let by_slot = offered_slots(offers).map(|(zone, _)| zone);
                let mut tapped = zones_played_from(offers, table).chain(by_slot);
                tapped.any(|other| other == zone) || moves(offers).any(is_rival)
            }
            Object::Slot(zone, slot) => {
                let mut named = offers.iter().flat_map(|offered| offered.offer.cards());
                let lies_there = |card| table.find(card).and_then(|piece| table.slot_of(piece));
                self.picked_slot == Some((zone, slot))
                    || named.any(|card| lies_there(card) == Some((zone, slot)))
            }
            _ => moves(offers).any(is_rival),
        }
    }

    /// Some of the moves of the one picked card.
    fn uses<'a>(&self, offers: &'a [Offered], fits: impl Fn(&Object) -> bool) -> Vec<Use<'a>> {
        let [card] = self.picked[..] else {
            return Vec::new();
        };
        let mut uses = moves_of(offers, card);
        uses.retain(|(choice, _)| fits(&choice.object));
        uses
    }
}

type Use<'a> = (&'a Move, &'a Offered);

fn only<'a>(uses: &[Use<'a>]) -> Response<'a> {
    match uses {
        [] => Response::NotOffered,
        [(_, offered)] => Response::Play(&offered.name),
        _ => Response::Picked,
    }
}

fn moves(offers: &[Offered]) -> impl Iterator<Item = Use<'_>> {
    offers.iter().filter_map(|offered| match &offered.offer {
        Offer::Move(choice) => Some((choice, offered)),
        _ => None,
    })
}

pub(crate) fn moves_of(offers: &[Offered], card: Card) -> Vec<Use<'_>> {
    let own = moves(offers).filter(|(choice, _)| choice.cards() == [card]);
    own.collect()
}

pub(crate) fn slot_of(choice: &Move) -> Option<(Zone, usize)> {
    match choice.object {
        Object::Slot(zone, slot) => Some((zone, slot)),
        _ => None,
    }
}

pub(crate) fn offered_slots(offers: &[Offered]) -> impl Iterator<Item = (Zone, usize)> {
    moves(offers).filter_map(|(choice, _)| slot_of(choice))
}

/// The zone of each card that an offer names.
pub(crate) fn zones_played_from(offers: &[Offered], table: &Tableau) -> impl Iterator<Item = Zone> {
    let cards = offers.iter().flat_map(|offered| offered.offer.cards());
    cards.filter_map(|card| table.zone_of(table.find(card)?))
}

/// Whether these cards are a selection, or the start of one.
pub(crate) fn can_select(offers: &[Offered], cards: &[Card]) -> bool {
    offers.iter().any(|offered| match &offered.offer {
        Offer::Selection(selection) => {
            cards.len() <= selection.most() && cards.iter().all(|c| selection.cards().contains(c))
        }
        _ => false,
    })
}

/// The part of a selection's name that follows its verb.
fn names(choice: &Move, table: &Tableau) -> String {
    let faces = choice
        .cards()
        .iter()
        .filter_map(|&card| table.face(table.find(card)?));
    let names: Vec<&str> = faces.map(|face| face.design.name.as_str()).collect();
    names.join(",")
}

/// `bid:3` reads "Bid 3", and the use of a card or a slot is just its verb.
fn plain_label(offered: &Offered) -> String {
    let (verb, object) = offered.name.split_once(':').unwrap_or((&offered.name, ""));
    let object = match &offered.offer {
        Offer::Move(choice) if !choice.cards().is_empty() => object.split('>').nth(1),
        Offer::Move(choice) if slot_of(choice).is_some() => None,
        _ => Some(object),
    };
    let words = format!("{} {}", verb.replace('_', " "), object.unwrap_or_default());
    let mut signs = words.trim().chars();
    let first = signs.next().into_iter().flat_map(char::to_uppercase);
    first.chain(signs).collect()
}
