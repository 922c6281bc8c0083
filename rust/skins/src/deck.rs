//! Which picture each card has.

use baize_table::deck::{BACK, JOKERS, SUIT_SIGNS};

use crate::names::{self, Meaning, RANKS, SUITS};
use crate::order::{self, MOST_PICTURES};
use crate::pattern::Pattern;

const CARDS: usize = JOKERS as usize + 2;

/// The pictures of a deck, by their numbers in a list of files or in a sheet.
#[derive(Clone, Debug)]
pub struct Deck {
    pictures: [Option<usize>; CARDS],
    /// Sentences about what is doubled or cannot be read.
    pub problems: Vec<String>,
}

impl Default for Deck {
    fn default() -> Deck {
        Deck {
            pictures: [None; CARDS],
            problems: Vec::new(),
        }
    }
}

/// Such as "queen of hearts".
pub fn title(card: u8) -> String {
    match usize::from(card) {
        face if card < BACK => format!("{} of {}s", RANKS[face % 13], SUITS[face / 13]),
        _ if card == BACK => "back".to_owned(),
        _ if card == JOKERS => "black joker".to_owned(),
        _ if card > JOKERS => "red joker".to_owned(),
        _ => match card.checked_sub(SUIT_SIGNS) {
            Some(suit) => format!("marker of {}s", SUITS[usize::from(suit)]),
            None => "blank".to_owned(),
        },
    }
}

impl Deck {
    /// The most cells of a sheet, and files of a folder.
    pub const MOST_PICTURES: usize = MOST_PICTURES;

    /// One with no pictures, and the reason.
    pub fn refused(problem: String) -> Deck {
        Deck {
            problems: vec![problem],
            ..Deck::default()
        }
    }

    /// Reads the names of files. A pattern that names no cards takes them in `order`.
    pub fn of_files(files: &[String], pattern: &str, order: &str) -> Deck {
        let stem = |file: &'_ str| file.rsplit_once('.').map_or(file, |it| it.0).to_owned();
        let usual = files.iter().map(|file| names::recognise(&stem(file)));
        let meanings = || -> Result<Vec<Option<Meaning>>, String> {
            if pattern.is_empty() {
                return Ok(usual.collect());
            }
            let pattern = Pattern::new(pattern)?;
            let cells = match pattern.names_cards() {
                true => Vec::new(),
                false => order::read(order, 1)?,
            };
            let mut cells = cells.into_iter();
            let is_no_face = |it: &Meaning| !matches!(it, Meaning::Card(..BACK));
            let read = |(file, usual): (&String, Option<Meaning>)| {
                let fit = pattern.read(&stem(file)).or_else(|| pattern.read(file));
                let other = usual.filter(is_no_face);
                other.or_else(|| fit?.or_else(|| cells.next()?))
            };
            Ok(files.iter().zip(usual).map(read).collect())
        };
        meanings().map_or_else(Deck::refused, |it| Deck::of(&it, |at| files[at].clone()))
    }

    /// The cells are numbered along the rows, and `order` may run down the columns.
    pub fn of_sheet(columns: usize, rows: usize, runs_down: bool, order: &str) -> Deck {
        let count = columns.saturating_mul(rows);
        if !(1..=MOST_PICTURES).contains(&count) {
            return Deck::refused(format!("A sheet has from 1 to {MOST_PICTURES} cells."));
        }
        let cells = match order::read(order, if runs_down { rows } else { columns }) {
            Ok(cells) => cells,
            Err(problem) => return Deck::refused(problem),
        };
        let place = |cell: usize| match runs_down {
            true => cell % columns * rows + cell / columns,
            false => cell,
        };
        let meanings = Vec::from_iter((0..count).map(|cell| *cells.get(place(cell))?));
        let name = |cell| format!("row {}, column {}", cell / columns + 1, cell % columns + 1);
        let mut deck = Deck::of(&meanings, name);
        if let Some(last) = cells
            .iter()
            .rposition(Option::is_some)
            .filter(|&it| it >= count)
        {
            let needed = last + 1;
            let problem =
                format!("The card order needs {needed} cells, and the sheet has {count}.");
            deck.problems.push(problem);
        }
        deck
    }

    fn of(meanings: &[Option<Meaning>], name: impl Fn(usize) -> String) -> Deck {
        let mut deck = Deck::default();
        for (picture, meaning) in meanings.iter().enumerate() {
            let Some(Meaning::Card(card)) = *meaning else {
                continue;
            };
            let first = *deck.pictures[usize::from(card)].get_or_insert(picture);
            // Most decks come with several backs to choose from.
            if first != picture && card != BACK {
                let (card, first, second) = (title(card), name(first), name(picture));
                let problem =
                    format!("Doubled: the {card} is both {first}, which is used, and {second}.");
                deck.problems.push(problem);
            }
        }
        let mut plain = (0..meanings.len()).filter(|&at| meanings[at] == Some(Meaning::Joker));
        let jokers = &mut deck.pictures[usize::from(JOKERS)..];
        let [black, red] = [0, 1].map(|at| jokers[at].or_else(|| plain.next()));
        jokers.copy_from_slice(&[black.or(red), red.or(black)]);
        deck
    }

    pub fn picture(&self, card: u8) -> Option<usize> {
        *self.pictures.get(usize::from(card))?
    }

    pub fn set_picture(&mut self, card: u8, picture: usize) {
        self.pictures[usize::from(card)] = Some(picture);
    }

    /// Each card that has a picture.
    pub fn cards(&self) -> impl Iterator<Item = (u8, usize)> {
        (0..)
            .zip(self.pictures)
            .filter_map(|(card, picture)| Some((card, picture?)))
    }

    /// A sentence that names the faces and the back that have no picture.
    pub fn missing(&self) -> Option<String> {
        let absent = (0..=BACK).filter(|&card| self.picture(card).is_none());
        let titles: Vec<_> = absent.map(title).collect();
        match titles.len() {
            0 => None,
            52.. => Some("No card has been recognised.".to_owned()),
            _ => Some(format!("Missing: {}.", titles.join(", "))),
        }
    }
}
