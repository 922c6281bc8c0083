//! The resources that a game's own cards stand for.

use std::cell::RefCell;
use std::rc::Rc;

use baize_game::Design;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::options;

/// Two resources that agree in these are the same card, as when a sheet is read anew for each round.
const LIKENESS: [&str; 5] = ["name", "description", "rank", "extra_data", "properties"];

/// A guest takes no higher number from its host.
const MOST_NUMBERS: usize = 1 << 16;

/// A list that only grows, so that a design's number stays good for the whole match.
#[derive(Clone, Default)]
pub struct Library(Rc<RefCell<Shelves>>);

#[derive(Default)]
struct Shelves {
    resources: Vec<Option<Gd<Resource>>>,
    by_name: FxHashMap<String, Vec<u32>>,
}

impl Library {
    pub fn get(&self, number: u32) -> Option<Gd<Resource>> {
        self.0.borrow().resources.get(number as usize)?.clone()
    }

    pub(super) fn named(&self, name: &str) -> Vec<Gd<Resource>> {
        let numbers = self.0.borrow().by_name.get(name).cloned().into_iter();
        numbers.flatten().filter_map(|it| self.get(it)).collect()
    }

    /// Gives a resource a host's number.
    pub(super) fn put(&self, number: u32, data: Gd<Resource>) {
        let (number, mut shelves) = (number as usize, self.0.borrow_mut());
        if number < MOST_NUMBERS {
            let length = shelves.resources.len().max(number + 1);
            shelves.resources.resize(length, None);
            let old = shelves.resources[number].replace(data);
            drop(shelves);
            drop(old);
        }
    }

    /// How moves name a card: by its id, or else its name.
    pub fn name_of(data: &Gd<Resource>) -> String {
        let text = |property| data.get(property).try_to_relaxed::<GString>().ok();
        let mut names = ["id", "name", "resource_name"].into_iter().filter_map(text);
        let name = names.find(|name| !name.is_empty());
        name.map_or_else(|| "card".to_owned(), |name| name.to_string())
    }

    /// Changes when a card's data does.
    pub(super) fn fingerprint(data: &Gd<Resource>) -> Vec<u32> {
        let variables = data.get_script().map(|_| options::variables(data));
        let own = variables.iter().flatten().map(|(name, _)| data.get(name));
        let values = own.chain(LIKENESS.map(|name| data.get(name)));
        values.map(|value| value.hash_u32()).collect()
    }

    /// Reading a resource's properties may run its script, so nothing is borrowed meanwhile.
    pub(super) fn design(&self, data: &Gd<Resource>) -> Design {
        let name = Library::name_of(data);
        let namesakes = self.0.borrow().by_name.get(&name).cloned();
        let is_like = |other: Gd<Resource>| {
            other == *data
                || (other.get_script().is_none()
                    && data.get_script().is_none()
                    && LIKENESS.iter().all(|&key| other.get(key) == data.get(key)))
        };
        let mut namesakes = namesakes.into_iter().flatten();
        let known = namesakes.find(|&number| self.get(number).is_some_and(is_like));
        let number = known.unwrap_or_else(|| self.add(name.clone(), data.clone()));
        Design::custom(&name, data.get("rank").try_to().unwrap_or(0), number)
    }

    fn add(&self, name: String, data: Gd<Resource>) -> u32 {
        let mut shelves = self.0.borrow_mut();
        let number = shelves.resources.len() as u32;
        shelves.resources.push(Some(data));
        shelves.by_name.entry(name).or_default().push(number);
        number
    }

    /// For another thread, while this one keeps the resources alive.
    pub(super) fn ids(&self) -> Vec<InstanceId> {
        let shelves = self.0.borrow();
        shelves
            .resources
            .iter()
            .flatten()
            .map(Gd::instance_id)
            .collect()
    }

    pub(super) fn from_ids(ids: &[InstanceId]) -> Library {
        let library = Library::default();
        for data in ids.iter().flat_map(|&id| Gd::try_from_instance_id(id)) {
            library.add(Library::name_of(&data), data);
        }
        library
    }
}
