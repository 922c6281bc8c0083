//! Ids for the cards that are given none.

use std::collections::{HashMap, HashSet};

use unicode_normalization::char::is_combining_mark;

use crate::link::{halves, names_halves};
use crate::row::Row;

/// Marks that do not make a name another card's.
const PUNCTUATION: &str = ".,:;-_'\"()[]/\u{2010}\u{2013}\u{2014}\u{2018}\u{2019}\u{201C}\u{201D}";

fn default(Row { card, .. }: &Row) -> String {
    match card.id.as_str() {
        "" => slug(&card.name, card.rank, |_| false),
        id => id.into(),
    }
}

/// Whether the default ids are unique, and the ones that dual cards use.
pub(crate) fn defaults_serve(rows: &[Row]) -> bool {
    serve(rows, default)
}

/// Makes a property, such as `card_id`, the ids, if it can serve as them.
pub(crate) fn take_spares(rows: &mut [Row], property: &str) {
    let spare = |row: &Row| row.spare_id.clone().unwrap_or_else(|| default(row));
    if !serve(rows, spare) {
        return;
    }
    for row in rows {
        if let Some(id) = row.spare_id.take() {
            row.card.id = id;
            row.card.properties.remove(property);
        }
    }
}

fn serve(rows: &[Row], id: impl Fn(&Row) -> String) -> bool {
    let (duals, singles): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| names_halves(row));
    let mut ids = HashSet::new();
    singles.into_iter().all(|row| ids.insert(id(row)))
        && (duals.into_iter().flat_map(halves).flatten()).all(|half| ids.contains(half))
}

/// The ids of some rows. Those that would clash keep their signs, so `Jab+` is `jab-plus`.
pub(crate) fn make(rows: &[Row], indices: &[usize], taken: &HashMap<String, usize>) -> Vec<String> {
    let defaults: Vec<String> = indices.iter().map(|&index| default(&rows[index])).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for id in &defaults {
        *uses.entry(id).or_default() += 1;
    }
    let id = |(&index, id): (&usize, &String)| {
        let card = &rows[index].card;
        if card.id.is_empty() && (uses[id.as_str()] > 1 || taken.contains_key(id)) {
            slug(&card.name, card.rank, is_sign)
        } else {
            id.clone()
        }
    };
    indices.iter().zip(&defaults).map(id).collect()
}

fn is_sign(c: char) -> bool {
    !c.is_whitespace() && !PUNCTUATION.contains(c)
}

/// `Fire Bolt` of rank 2 is `fire-bolt-2`. Rank 0 adds nothing.
fn slug(name: &str, rank: i32, keeps: fn(char) -> bool) -> String {
    let mut spaced = String::new();
    for c in name.to_lowercase().chars() {
        match c {
            '\'' | '\u{2019}' => {}
            c if c.is_alphanumeric() || is_combining_mark(c) => spaced.push(c),
            c if !keeps(c) => spaced.push(' '),
            '+' | '＋' => spaced.push_str(" plus "),
            '*' | '★' => spaced.push_str(" star "),
            c => spaced.extend([' ', c, ' ']),
        }
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let stem = if words.is_empty() {
        name.to_owned()
    } else {
        words.join("-")
    };
    if rank == 0 {
        stem
    } else {
        format!("{stem}-{rank}")
    }
}
