//! The cards of an object that has no list under `cards`: one card, cards by id, or groups.

use std::collections::HashSet;

use serde_json::Value;

use super::list::{OTHER_VERSION, Object, VERSION};
use super::node::{Entries, Node};
use crate::columns::{ID, NAME};
use crate::error::{quote, quote_some};
use crate::field::Heading;
use crate::{ColumnMap, alias};

/// Every card repeats its group's name, so this must be short for memory to stay linear.
const MAX_GROUP: usize = 200;

pub(super) struct Shape<'a> {
    map: &'a ColumnMap,
    /// Each card and what to call it, which for the only card of a file is nothing.
    pub cards: Vec<(Option<String>, Object)>,
    left_out: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether some cards stand under keys.
    pub is_keyed: bool,
}

/// Whether the object has the standard shape, or a mistake in it.
pub(super) fn is_list(entries: &Entries) -> bool {
    (entries.iter().filter(|(key, _)| is_cards(key))).any(|(_, node)| match node {
        Node::Object(entries) => is_list(entries),
        Node::List(_) => true,
        Node::Plain(_) => false,
    })
}

impl<'a> Shape<'a> {
    pub fn new(map: &'a ColumnMap) -> Self {
        Self {
            map,
            cards: Vec::new(),
            left_out: Vec::new(),
            warnings: Vec::new(),
            is_keyed: false,
        }
    }

    /// Warns of cards beside those under `cards`.
    pub fn note_others(&mut self, entries: &Entries) {
        let others: Vec<_> = (entries.iter())
            .filter(|(key, node)| !is_cards(key) && self.holds_cards(node))
            .map(|(key, _)| key)
            .collect();
        if !others.is_empty() {
            self.warnings.push(format!(
                "only what is under \"cards\" is read, and not what is under {}",
                quote_some(&others)
            ));
        }
    }

    /// In a folder, a file is expected to be one card.
    pub fn read(&mut self, mut entries: Entries, in_folder: bool) -> Result<(), String> {
        let wrapped =
            |(key, node): &(String, Node)| is_cards(key) && matches!(node, Node::Object(_));
        let wrapper = entries.iter().position(wrapped);
        if wrapper.is_none() && self.is_one_card(&entries) {
            let lists = entries.iter().filter(|(_, node)| self.holds_cards(node));
            let lists: Vec<_> = lists.map(|(key, _)| key).collect();
            if !lists.is_empty() && !in_folder {
                self.warnings.push(format!(
                    "the file is read as one card, with {} among its properties; if it is a \
                     set, put its cards under \"cards\"",
                    quote_some(&lists)
                ));
            }
            self.cards.push((None, object(entries)));
            return Ok(());
        }
        if entries.iter().any(is_later_version) {
            return Err(OTHER_VERSION.into());
        }
        if let Some(index) = wrapper {
            let (_, inner) = entries.remove(index);
            if entries.iter().any(wrapped) {
                return Err("\"cards\" is given twice".into());
            }
            self.note_others(&entries);
            if let Node::Object(inner) = inner {
                entries = inner;
            }
        }
        self.gather(entries, None)?;
        if self.cards.is_empty() {
            return Err("expected a card, a list of cards, or cards under ids or groups".into());
        }
        if !self.left_out.is_empty() {
            let keys = quote_some(&self.left_out);
            (self.warnings).push(format!("what is under {keys} is not read as cards"));
        }
        Ok(())
    }

    /// An object with no known name is still a card if it has plain values and holds no cards.
    fn is_one_card(&self, entries: &Entries) -> bool {
        let is_value =
            |(key, node): &(String, Node)| matches!(node, Node::Plain(_)) && !is_about(key);
        self.is_named(entries)
            || entries.iter().any(is_value) && !entries.iter().any(|(_, node)| self.has_names(node))
    }

    fn gather(&mut self, entries: Entries, group: Option<&str>) -> Result<(), String> {
        let card_keys: HashSet<String> = (entries.iter())
            .filter_map(|(key, node)| match node {
                Node::Object(card) if self.is_named(card) && !is_about(key) => Some(card),
                _ => None,
            })
            .flat_map(|card| card.iter().map(|(key, _)| key.clone()))
            .collect();
        // A card that lacks its name is known by its likeness to the others.
        let is_card = |card: &Entries| card.iter().any(|(key, _)| card_keys.contains(key));
        // Beside groups, a named object is more likely about the set than a card of it.
        let has_groups = entries.iter().any(|(_, node)| {
            self.holds_cards(node) && !matches!(node, Node::Object(card) if is_card(card))
        });
        for (key, node) in entries {
            let holds_cards = self.holds_cards(&node);
            let has_object = |items: &[Node]| items.iter().any(|it| matches!(it, Node::Object(_)));
            match node {
                Node::List(items) if has_object(&items) => self.list(items, &path(group, &key)?)?,
                Node::List(items) if items.is_empty() => {}
                Node::Object(inner) if has_groups && holds_cards => {
                    self.gather(inner, Some(&path(group, &key)?))?;
                }
                Node::Object(_) if has_groups || is_about(&key) => self.left_out.push(key),
                Node::Object(card) if card_keys.is_empty() || is_card(&card) => {
                    self.keyed(key, card, group);
                }
                Node::Plain(_) if is_about(&key) => {}
                _ => self.left_out.push(key),
            }
        }
        Ok(())
    }

    fn list(&mut self, items: Vec<Node>, group: &str) -> Result<(), String> {
        for (index, item) in items.into_iter().enumerate() {
            let label = format!("card {} of {}", index + 1, quote(group));
            let Node::Object(card) = item else {
                return Err(format!(
                    r#"{label}: expected a card, such as {{"name": "Ogre"}}"#
                ));
            };
            self.add(label, object(card), Some(group));
        }
        Ok(())
    }

    /// The key is the id, unless the card has its own or the user has mapped it.
    fn keyed(&mut self, key: String, card: Entries, group: Option<&str>) {
        let (label, mut card) = (format!("card {}", quote(&key)), object(card));
        self.is_keyed = true;
        let is_mapped = self.map.fills(&ID) || self.map.target(&property("key")).is_some();
        match value(&card, &ID) {
            None if !is_mapped => card.0.push(("id".into(), key.into())),
            Some(id)
                if !is_mapped
                    && (*id == key || id.as_i64().is_some_and(|id| id.to_string() == key)) => {}
            _ => supply(&mut card, "key", key),
        }
        self.add(label, card, group);
    }

    fn add(&mut self, label: String, mut card: Object, group: Option<&str>) {
        if let Some(group) = group {
            supply(&mut card, "group", group.into());
        }
        self.cards.push((Some(label), card));
    }

    fn is_named(&self, entries: &Entries) -> bool {
        let is_name = |key: &str| {
            let heading = Heading::parse(key).map(|heading| self.map.apply(heading));
            heading.is_ok_and(|heading| heading == NAME || alias::name(&heading).is_some())
        };
        (entries.iter()).any(|(key, node)| matches!(node, Node::Plain(_)) && is_name(key))
    }

    /// Whether a node is a card with a name, or holds one.
    fn has_names(&self, node: &Node) -> bool {
        matches!(node, Node::Object(card) if self.is_named(card)) || self.holds_cards(node)
    }

    fn holds_cards(&self, node: &Node) -> bool {
        match node {
            Node::List(items) => items.iter().any(|item| self.has_names(item)),
            Node::Object(entries) => {
                !self.is_named(entries) && entries.iter().any(|(_, node)| self.has_names(node))
            }
            Node::Plain(_) => false,
        }
    }
}

fn is_cards(key: &str) -> bool {
    key.to_lowercase() == "cards"
}

/// Whether a key is about the file itself.
fn is_about(key: &str) -> bool {
    ["version", "$schema", "meta", "metadata", "info"].contains(&&*key.to_lowercase())
}

fn is_later_version((key, node): &(String, Node)) -> bool {
    key.eq_ignore_ascii_case("version")
        && matches!(node, Node::Plain(version) if version.as_f64() > Some(VERSION))
}

fn path(group: Option<&str>, key: &str) -> Result<String, String> {
    let path = group.map_or(key.into(), |group| format!("{group}/{key}"));
    match path.chars().nth(MAX_GROUP) {
        Some(_) => Err(format!(
            "the group {} is longer than {MAX_GROUP} characters",
            quote(&path)
        )),
        None => Ok(path),
    }
}

fn object(entries: Entries) -> Object {
    Object((entries.into_iter().map(|(key, node)| (key, node.into()))).collect())
}

fn property(name: &str) -> Heading {
    Heading::Property(name.into())
}

fn value<'a>(card: &'a Object, heading: &Heading) -> Option<&'a Value> {
    let is_it = |key: &str| Heading::parse(key).is_ok_and(|found| found == *heading);
    (card.0.iter().find(|(key, _)| is_it(key))).map(|(_, value)| value)
}

/// Gives a card what its place in the file says, under another name if it has that one.
fn supply(card: &mut Object, name: &str, text: String) {
    match value(card, &property(name)) {
        None => card.0.push((name.into(), text.into())),
        Some(own) if *own == text => {}
        Some(_) => card.0.push((format!("sheet_{name}"), text.into())),
    }
}
