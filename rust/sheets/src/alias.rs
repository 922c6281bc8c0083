//! What people call the columns for a name, an id and a count.

use crate::field::Heading;

/// How surely a heading means a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It often means something else.
    Loose,
    Plain,
}

const NAMES: &str = "name names cardname cardnames cardsname nameofcard nameofthecard title \
                     cardtitle nicename displayname displaytitle fullname longname prettyname \
                     printedname friendlyname carddisplayname";
const LOOSE_NAMES: &str = "card label cardlabel englishname nameenglish nameen enname";

const IDS: &str = "id cardid idcard uid uuid guid carduid carduuid cardguid uniqueid identifier \
                   cardidentifier cardcode cardkey";
const LOOSE_IDS: &str = "code key slug cardslug cardno cardnum cardnumber idno idnumber";

const COUNTS: &str = "count counts cnt amount amt howmany frequency freq duplicates pcs qte \
                      cardcount cardscount countofcards cardamount amountofcards deckcount \
                      deckamount totalcount copycount printcount numcards ncards numofcards \
                      numberofcards noofcards ofcards totalcards anzahl menge cantidad \
                      quantidade aantal antal количество 数量 张数 張數 枚数 수량";
const COUNT_PARTS: [&str; 6] = ["qty", "quantit", "copies", "indeck", "inthedeck", "perdeck"];
/// The empty one is `#`.
const LOOSE_COUNTS: [&str; 7] = ["", "n", "nb", "no", "num", "number", "copy"];

pub(crate) fn name(heading: &Heading) -> Option<Fit> {
    fit(heading, NAMES, LOOSE_NAMES)
}

pub(crate) fn id(heading: &Heading) -> Option<Fit> {
    fit(heading, IDS, LOOSE_IDS)
}

pub(crate) fn count(heading: &Heading) -> Option<Fit> {
    let letters = letters(heading)?;
    let is_limit = letters.contains("max") || letters.contains("limit");
    if has(COUNTS, &letters) || !is_limit && COUNT_PARTS.iter().any(|part| letters.contains(part)) {
        return Some(Fit::Plain);
    }
    let is_other_sign = letters.is_empty() && heading.name() != "#";
    (LOOSE_COUNTS.contains(&&*letters) && !is_other_sign).then_some(Fit::Loose)
}

fn fit(heading: &Heading, plain: &str, loose: &str) -> Option<Fit> {
    let letters = letters(heading)?;
    match has(plain, &letters) {
        true => Some(Fit::Plain),
        false => has(loose, &letters).then_some(Fit::Loose),
    }
}

fn letters(heading: &Heading) -> Option<String> {
    match heading {
        Heading::Field(_) => None,
        Heading::Property(name) => Some(name.chars().filter(|c| c.is_alphanumeric()).collect()),
    }
}

fn has(list: &str, letters: &str) -> bool {
    list.split(' ').any(|word| word == letters)
}
