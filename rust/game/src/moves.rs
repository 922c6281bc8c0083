use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Card, Chance, Table, Zone};

/// What a seat does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// The game's word for it, such as `play` or `bid`.
    pub verb: Arc<str>,
    /// What it is done with, which also says how a player does it.
    pub object: Object,
}

/// What a [`Move`] is made with.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Object {
    /// A card that the player takes to a zone.
    Card(Card, Zone),
    /// Cards that the player selects, in the order that they were offered.
    Cards(Vec<Card>),
    /// A card that the player aims at a second one.
    Target(Card, Card),
    /// A zone that the player taps.
    Zone(Zone),
    /// A card that the player taps, seen or not, by its [slot](crate::Table::slot_of) in a zone
    /// that is [spread out](crate::ZoneInfo::is_spread_out).
    Slot(Zone, usize),
    /// A button that the player presses. Its value may be null.
    Choice(Value),
}

impl Move {
    /// A move with this verb.
    pub fn new(verb: impl Into<Arc<str>>, object: Object) -> Move {
        let verb = verb.into();
        Move { verb, object }
    }

    /// The cards that it plays. A target is not one of them.
    pub fn cards(&self) -> &[Card] {
        match &self.object {
            Object::Card(card, _) | Object::Target(card, _) => std::slice::from_ref(card),
            Object::Cards(cards) => cards,
            Object::Zone(_) | Object::Slot(..) | Object::Choice(_) => &[],
        }
    }
}

/// One legal move, or many.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Offer {
    /// Exactly this move.
    Move(Move),
    /// Any allowed number of these cards.
    Selection(Selection),
}

impl Offer {
    /// The cards that a player handles to take it up, targets included.
    pub fn cards(&self) -> impl Iterator<Item = Card> + '_ {
        let (own, target) = match self {
            Offer::Selection(selection) => (selection.cards(), None),
            Offer::Move(choice) => match choice.object {
                Object::Target(_, target) => (choice.cards(), Some(target)),
                _ => (choice.cards(), None),
            },
        };
        own.iter().copied().chain(target)
    }

    /// Every move that it allows. A large selection has very many.
    pub fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match self {
            Offer::Move(choice) => Box::new(std::iter::once(choice.clone())),
            Offer::Selection(selection) => Box::new(selection.moves()),
        }
    }

    /// The move that stands for it in names and labels: a selection's has no cards.
    pub(crate) fn specimen(&self) -> Move {
        match self {
            Offer::Move(choice) => choice.clone(),
            Offer::Selection(selection) => selection.move_of(&[]),
        }
    }

    /// One of its moves.
    pub fn any_move(self, chance: &mut Chance) -> Move {
        match self {
            Offer::Move(choice) => choice,
            Offer::Selection(selection) => selection.fill_up(&[], chance),
        }
    }
}

impl From<Move> for Offer {
    fn from(choice: Move) -> Offer {
        Offer::Move(choice)
    }
}

/// An offer to select some cards and confirm.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Selection {
    verb: Arc<str>,
    cards: Vec<Card>,
    least: usize,
    most: usize,
}

#[derive(Deserialize)]
struct Unchecked {
    verb: Arc<str>,
    cards: Vec<Card>,
    least: usize,
    most: usize,
}

impl TryFrom<Unchecked> for Selection {
    type Error = &'static str;

    fn try_from(read: Unchecked) -> Result<Selection, Self::Error> {
        let fits = read.cards.len() <= Table::MOST_CARDS;
        let made = fits.then(|| Selection::new(read.verb, read.cards, read.least, read.most));
        made.flatten().ok_or("no such selection could be made")
    }
}

impl Selection {
    /// `None` if it could not be made: `least` is above `most` or the number of cards, or a card is
    /// there twice.
    pub fn new(
        verb: impl Into<Arc<str>>,
        cards: Vec<Card>,
        least: usize,
        most: usize,
    ) -> Option<Selection> {
        let most = most.min(cards.len());
        let distinct = (1..cards.len()).all(|end| !cards[..end].contains(&cards[end]));
        (distinct && least <= most).then(|| Selection {
            verb: verb.into(),
            cards,
            least,
            most,
        })
    }

    /// The verb of its moves.
    pub fn verb(&self) -> &str {
        &self.verb
    }

    /// The cards to select from.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The fewest that may be selected.
    pub fn least(&self) -> usize {
        self.least
    }

    /// The most that may be selected.
    pub fn most(&self) -> usize {
        self.most
    }

    /// The move that selects these cards, in any order, if it allows that.
    pub fn select(&self, picked: &[Card]) -> Option<Move> {
        let choice = self.move_of(picked);
        let count = choice.cards().len();
        (count == picked.len() && (self.least..=self.most).contains(&count)).then_some(choice)
    }

    /// A random move that has the cards picked so far.
    pub(crate) fn fill_up(&self, picked: &[Card], chance: &mut Chance) -> Move {
        let least = self.least.max(picked.len());
        let count = least + chance.index(self.most + 1 - least);
        let mut cards = self.cards.clone();
        cards.retain(|card| !picked.contains(card));
        chance.shuffle(&mut cards);
        cards.truncate(count - picked.len());
        cards.extend(picked);
        self.move_of(&cards)
    }

    pub(crate) fn move_of(&self, picked: &[Card]) -> Move {
        let cards = self.cards.iter().filter(|card| picked.contains(card));
        Move::new(self.verb.clone(), Object::Cards(cards.copied().collect()))
    }

    /// The smallest first.
    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let all = self.cards.len();
        let next = move |places: &Vec<usize>| {
            let room = all - places.len();
            let last = (0..places.len()).rfind(|&at| places[at] < room + at)?;
            let moved = (places[last] + 1..).take(places.len() - last);
            Some(places[..last].iter().copied().chain(moved).collect())
        };
        (self.least..=self.most)
            .flat_map(move |count| std::iter::successors(Some((0..count).collect()), next))
            .map(|places: Vec<usize>| {
                let cards = places.into_iter().map(|place| self.cards[place]);
                Move::new(self.verb.clone(), Object::Cards(cards.collect()))
            })
    }
}
