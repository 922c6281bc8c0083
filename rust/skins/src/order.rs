//! The order of a sheet's cells, such as `AC-KC back / AD-KD _`.

use baize_table::deck::BACK;

use crate::names::{self, ACE, Meaning};

/// The most cells of a sheet, and files of a folder.
pub const MOST_PICTURES: usize = 1024;

/// What each cell holds, in lines of this length.
pub fn read(text: &str, line: usize) -> Result<Vec<Option<Meaning>>, String> {
    let mut cells = Vec::new();
    for word in text
        .replace('/', " / ")
        .replace(',', " ")
        .split_whitespace()
    {
        match word {
            "/" => cells.resize(cells.len().next_multiple_of(line), None),
            "_" => cells.push(None),
            _ => {
                let cards = match word.contains('-') {
                    true => run(word),
                    false => names::recognise(word).map(|card| vec![card]),
                };
                let unknown = || format!("The card order has \"{word}\", which is no card.");
                cells.extend(cards.ok_or_else(unknown)?.into_iter().map(Some));
            }
        }
        if cells.len() > MOST_PICTURES {
            return Err(format!("The card order has over {MOST_PICTURES} cells."));
        }
    }
    Ok(cells)
}

/// The cards of one suit from one to another, such as `AC-KC` or `KH-2H`.
fn run(word: &str) -> Option<Vec<Meaning>> {
    let card = |name| match names::recognise(name)? {
        Meaning::Card(card) if card < BACK => Some((card / 13, card % 13 + 2)),
        _ => None,
    };
    let (first, last) = word.split_once('-')?;
    let ((suit, from), (other, to)) = (card(first)?, card(last)?);
    if suit != other {
        return None;
    }
    let (from, to) = match (from, to) {
        (ACE, 3..ACE) => (1, to),
        (13, ACE) => (13, 1),
        ends => ends,
    };
    let ranks = from.min(to)..=from.max(to);
    let card = |rank| names::face(suit, if rank == 1 { ACE } else { rank });
    let mut cards: Vec<_> = ranks.map(card).collect();
    if from > to {
        cards.reverse();
    }
    Some(cards)
}
