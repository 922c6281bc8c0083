//! The usual ways to name a card in a file's name.

use baize_table::deck::{BACK, JOKERS, SUIT_SIGNS};

pub const SUITS: [&str; 4] = ["club", "diamond", "heart", "spade"];
pub const RANKS: [&str; 13] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];
pub const ACE: u8 = 14;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Card(u8),
    /// A joker of no stated colour.
    Joker,
}

pub fn face(suit: u8, rank: u8) -> Meaning {
    Meaning::Card(suit * 13 + rank - 2)
}

/// From 0 for clubs to 3 for spades. The word is in lower case.
pub fn suit(word: &str) -> Option<u8> {
    let fits =
        |name: &&str| [&name[..1], name].contains(&word) || word.strip_suffix('s') == Some(name);
    SUITS.iter().position(fits).map(|suit| suit as u8)
}

/// From 2 to 14. The word is in lower case.
pub fn rank(word: &str) -> Option<u8> {
    let named = RANKS.iter().position(|&name| name == word);
    let lettered = ["t", "j", "q", "k", "a"].iter().position(|&it| it == word);
    match word.parse() {
        Ok(1) => Some(ACE),
        Ok(number) => Some(number).filter(|number| (2..=ACE).contains(number)),
        Err(_) => (named.map(|at| at as u8 + 2)).or(lettered.map(|at| at as u8 + 10)),
    }
}

/// In lower case, parted at signs, capitals and digits, and round the words that may be run together.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for sign in name.chars() {
        if last.is_numeric() != sign.is_numeric() || (last.is_lowercase() && sign.is_uppercase()) {
            spaced.push(' ');
        }
        match sign.is_alphanumeric() {
            true => spaced.extend(sign.to_lowercase()),
            false => spaced.push(' '),
        }
        last = sign;
    }
    for word in SUITS.into_iter().chain(["card", "joker"]) {
        spaced = spaced.replace(&format!("{word}s"), word);
        spaced = spaced.replace(word, &format!(" {word} "));
    }
    let mut words = Vec::new();
    for word in spaced.split_whitespace() {
        let (first, second) = word.split_at_checked(1).unwrap_or_default();
        let is_pair = |a, b| second.len() == 1 && rank(a).is_some() && suit(b).is_some();
        if is_pair(first, second) || is_pair(second, first) {
            words.extend([first, second].map(str::to_owned));
        } else {
            let stem = word.strip_suffix("of");
            let parts = [stem.unwrap_or(word), stem.map_or("", |_| "of")];
            words.extend(
                parts
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .map(str::to_owned),
            );
        }
    }
    words
}

/// Reads a file's name without its extension, or a word of an order.
pub fn recognise(name: &str) -> Option<Meaning> {
    let words = words(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    if has(&["joker", "jk"]) || matches!(words[..], ["1" | "2", "j"] | ["j", "1" | "2"]) {
        return Some(match () {
            () if has(&["black", "bw"]) => Meaning::Card(JOKERS),
            () if has(&["red", "color", "colour"]) => Meaning::Card(JOKERS + 1),
            () => Meaning::Joker,
        });
    }
    if has(&["back", "backside"]) || matches!(words[..], ["1" | "2", "b"]) {
        return Some(Meaning::Card(BACK));
    }
    let find = |read: fn(&str) -> Option<u8>| {
        let places = words.iter().enumerate();
        places.filter_map(move |(at, word)| Some((at, read(word)?)))
    };
    let (middle, suit) = find(suit).min_by_key(|&(at, _)| words[at].len() == 1)?;
    if has(&["marker", "trump"]) {
        return Some(Meaning::Card(SUIT_SIGNS + suit));
    }
    // Whatever else looks like a rank may be a size, a version or the number of the set.
    let doubt = |&(at, _): &(usize, u8)| {
        let is_before = at < middle;
        let is_joined = is_before && words[at + 1] == "of";
        let is_word = words[at].len() > 2;
        let is_prefix = is_before && at > 0 && ["deck", "set", "v"].contains(&words[at - 1]);
        let is_letter = !is_before && words[at].starts_with(char::is_alphabetic);
        let is_first = is_before && words[at].starts_with(char::is_numeric);
        let is_sure = is_joined || is_word;
        (
            !is_sure,
            is_prefix,
            at.abs_diff(middle),
            !(is_letter || is_first),
            is_before,
        )
    };
    Some(face(suit, find(rank).min_by_key(doubt)?.1))
}
