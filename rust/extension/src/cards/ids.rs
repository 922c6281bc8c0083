//! Finding a card by its id in an Array that scripts may change, as they may the ids, unannounced.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

use super::data::CardData;
use super::dual_data::DualCardData;

/// With more cards of one id than this, reading every id is quicker than looking for each card.
const MOST_NAMESAKES: usize = 16;

type Cards = Array<Option<Gd<Resource>>>;

/// The hash of an id, and the instance id of a card that has it.
type Entry = (u64, i64);

/// Every living card that has an id. It says at once that an id is in no set, where a set itself
/// would have to read all its cards.
static LISTED: Mutex<BTreeSet<Entry>> = Mutex::new(BTreeSet::new());

fn listed() -> MutexGuard<'static, BTreeSet<Entry>> {
    LISTED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn hash(id: &GString) -> u64 {
    let mut hasher = DefaultHasher::new();
    id.chars().hash(&mut hasher);
    hasher.finish()
}

/// Keeps a card listed under its id until it is dropped.
pub struct Listing(Entry);

impl Listing {
    pub fn new(id: &GString, card: InstanceId) -> Listing {
        let entry = (hash(id), card.to_i64());
        listed().insert(entry);
        Listing(entry)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        listed().remove(&self.0);
    }
}

/// Where each id was last seen.
#[derive(Default)]
pub struct Index {
    places: HashMap<GString, usize>,
    /// How many of the cards have been read.
    read: usize,
    /// Whether one of those was of another class, and so is not listed.
    has_unlisted: bool,
}

impl Index {
    pub fn find(&mut self, cards: &Cards, id: &GString) -> Option<usize> {
        if let Some(place) = self.recall(cards, id) {
            return Some(place);
        }
        // A hint that has gone stale must not hide a card that was appended.
        self.places.remove(id);
        let hash = hash(id);
        let namesakes: Vec<Entry> = (listed().range((hash, i64::MIN)..=(hash, i64::MAX)))
            .take(MOST_NAMESAKES + 1)
            .copied()
            .collect();
        if self.has_unlisted || id.is_empty() || namesakes.len() > MOST_NAMESAKES {
            *self = Index::default();
        }
        self.read_on(cards);
        self.recall(cards, id).or_else(|| {
            let places = namesakes.iter().filter_map(|&(_, card)| {
                let card =
                    Gd::<Resource>::try_from_instance_id(InstanceId::try_from_i64(card)?).ok()?;
                cards.find(Some(&card), None)
            });
            let place = places.filter(|&place| has_id(cards, place, id)).min()?;
            self.places.insert(id.clone(), place);
            Some(place)
        })
    }

    fn recall(&self, cards: &Cards, id: &GString) -> Option<usize> {
        let place = self.places.get(id).copied();
        place.filter(|&place| has_id(cards, place, id))
    }

    /// Takes in the cards that have been appended.
    fn read_on(&mut self, cards: &Cards) {
        for place in std::mem::replace(&mut self.read, cards.len())..cards.len() {
            let Some(card) = cards.get(place).flatten() else {
                continue;
            };
            self.has_unlisted |= card.clone().try_cast::<CardData>().is_err()
                && card.clone().try_cast::<DualCardData>().is_err();
            if let Some(id) = id_of(&card) {
                self.places.entry(id).or_insert(place);
            }
        }
    }
}

fn id_of(card: &Gd<Resource>) -> Option<GString> {
    card.get("id").try_to().ok()
}

fn has_id(cards: &Cards, place: usize, id: &GString) -> bool {
    let card = cards.get(place).flatten();
    card.and_then(|card| id_of(&card)).as_ref() == Some(id)
}
