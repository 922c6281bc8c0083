//! The methods of `BaizeState` that add zones and cards.

use baize_game::{self as game, Design, Sight, Table};
use godot::prelude::*;

use super::call::{OWN_SEAT, change, count, on_table, text};
use super::state_class::BaizeState;
use crate::cards::CardSet;
use crate::enums::script_enum;

script_enum! {
    Seen: Some("BaizeState.Seen"), "SEEN_BY_" {
        NONE = 0, "None";
        OWNER = 1, "Owner";
        ALL = 2, "All";
    }
}

script_enum! {
    Layout: Some("BaizeState.Layout"), "LAYOUT_" {
        PILE = 0, "Pile";
        FAN = 1, "Fan";
        ROW = 2, "Row";
        GRID = 3, "Grid";
        SEATS = 4, "Seats";
    }
}

const SIGHTS: [Sight; 3] = [Sight::Nobody, Sight::Owner, Sight::All];
const LAYOUTS: [game::Layout; 5] = {
    use game::Layout::{Fan, Grid, Pile, Row, Seats};
    [Pile, Fan, Row, Grid, Seats]
};

impl Seen {
    pub fn of(sight: Sight) -> Seen {
        Seen(SIGHTS.iter().position(|&it| it == sight).unwrap_or(0) as i64)
    }
}

impl Layout {
    pub fn of(layout: game::Layout) -> Layout {
        Layout(LAYOUTS.iter().position(|&l| l == layout).unwrap_or(0) as i64)
    }
}

#[godot_api(secondary)]
impl BaizeState {
    /// Adds a zone that all seats share. Its cards are `SEEN_BY_NONE` or `SEEN_BY_ALL`.
    ///
    /// `layout` says how it lies: `LAYOUT_PILE`, `LAYOUT_FAN` (which is shown sorted), `LAYOUT_ROW`, `LAYOUT_GRID` (whose cards keep their slots, for a [Grid] to show), or `LAYOUT_SEATS` for one card in front of each seat.
    #[func(gd_self)]
    fn add_zone(_this: Gd<Self>, name: GString, seen: Seen, #[opt(default = 0)] layout: i64) {
        change("add_zone", |_, table| {
            let (sight, layout) = looks(seen, layout)?;
            let added = table.add_zone(&name.to_string(), sight, layout);
            added.map(drop).map_err(text)
        });
    }

    /// Adds a zone for each seat, which may also be `SEEN_BY_OWNER`. It is a fan unless `layout` says otherwise.
    #[func(gd_self)]
    fn add_seat_zone(_this: Gd<Self>, name: GString, seen: Seen, #[opt(default = 1)] layout: i64) {
        change("add_seat_zone", |_, table| {
            let (sight, layout) = looks(seen, layout)?;
            let added = table.add_seat_zone(&name.to_string(), sight, layout);
            added.map(drop).map_err(text)
        });
    }

    /// Adds `copies` of the four suits' `ranks`, from 2 to 14 with the ace as 14, and then `jokers` jokers in all. No ranks means all thirteen. The cards are in order until you shuffle them.
    #[func(gd_self)]
    fn add_standard_deck(
        _this: Gd<Self>,
        zone: GString,
        #[opt(default = &PackedInt32Array::new())] ranks: PackedInt32Array,
        #[opt(default = 0)] jokers: i64,
        #[opt(default = 1)] copies: i64,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) {
        change("add_standard_deck", |call, table| {
            let ranks = match ranks.as_slice() {
                [] => Vec::from_iter(2..=14),
                ranks => ranks.to_vec(),
            };
            if let Some(rank) = ranks.iter().find(|rank| !(2..=14).contains(*rank)) {
                return Err(format!("there is no rank {rank}: use 2 to 14"));
            }
            let copy = |_| Design::standard_deck(ranks.clone(), 0);
            let suited = (0..count("copies", copies)?).flat_map(copy);
            let cards = suited.chain(Design::standard_deck([], count("jokers", jokers)?));
            (table.add_cards(call.zone(table, &zone, seat)?, cards)).map_err(text)
        });
    }

    /// Adds each card of a set as often as its count says. Moves name a card by its id, with `#2`, `#3` and so on for further copies.
    #[func(gd_self)]
    fn add_card_set(
        _this: Gd<Self>,
        zone: GString,
        card_set: Option<Gd<CardSet>>,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) {
        let deck = card_set.map(|set| set.bind().get_deck().iter_shared().collect());
        add_cards("add_card_set", &zone, deck, seat);
    }

    /// Adds one card that stands for `data`, such as a token in the middle of a round, and returns it.
    #[func(gd_self)]
    fn add_card(
        _this: Gd<Self>,
        zone: GString,
        data: Option<Gd<Resource>>,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> i64 {
        add_cards("add_card", &zone, data.map(|data| vec![data]), seat)
    }
}

fn looks(seen: Seen, layout: i64) -> Result<(Sight, game::Layout), String> {
    let sight = usize::try_from(seen.0).ok().and_then(|at| SIGHTS.get(at));
    let lying = usize::try_from(layout).ok().and_then(|at| LAYOUTS.get(at));
    Ok((
        *sight.ok_or_else(|| format!("{} is not one of the SEEN_BY_ constants", seen.0))?,
        *lying.ok_or_else(|| format!("{layout} is not one of the LAYOUT_ constants"))?,
    ))
}

/// Gives the last card of the table.
fn add_cards(method: &str, zone: &GString, deck: Option<Vec<Gd<Resource>>>, seat: i64) -> i64 {
    // A resource may run a script as it is read, so the table is not borrowed meanwhile.
    let library = on_table(method, |call, _| Ok(Some(call.rules.library.clone())));
    let Some(library) = library else { return -1 };
    let designs = deck.map(|deck| {
        let deck = deck.iter().take(Table::MOST_CARDS + 1);
        Vec::from_iter(deck.map(|data| library.design(data)))
    });
    change(method, |call, table| {
        let designs = designs.ok_or("it was given null")?;
        (table.add_cards(call.zone(table, zone, seat)?, designs)).map_err(text)?;
        Ok(table.card_count() as i64 - 1)
    })
}
