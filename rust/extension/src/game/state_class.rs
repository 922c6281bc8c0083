//! `BaizeState`: the table as a game's hooks see it.

use baize_game::{self as game, Card, Design, Seat, Seats, Sight, Table};
use godot::prelude::*;

use super::any_value::{AnyValue, AnyValues};
use super::call::{self, ALL_SEATS, OWN_SEAT, card, change, count, on_table, text};
use super::round;
use crate::cards::CardSet;
use crate::enums::script_enum;
use crate::item::Suit;
use crate::plain_data;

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

impl Layout {
    pub fn of(layout: game::Layout) -> Layout {
        Layout(LAYOUTS.iter().position(|&l| l == layout).unwrap_or(0) as i64)
    }
}

/// The table that a [BaizeGame]'s hooks get: its zones, cards, turn and scores. It works only while a hook runs.
///
/// A card is an int. A zone is named by a String, and by a `seat` if each seat has one. That argument is optional, and `OWN_SEAT` means the seat that the hook was called for. The zones track what each seat has seen, so bots remember what a good player would and can never peek. Whatever is secret must be a card: [member values] are public.
///
/// An illegal call, such as with an unknown zone or a seat out of range, stops the match with an error. A round has at most 1,024 cards.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BaizeState {
    /// How many seats play. Read-only.
    #[var(get, no_set)]
    seats: PhantomVar<i64>,
    /// The seat to move: 0 at first. With `ALL_SEATS`, every seat that is offered a move may make one, in any order.
    #[var(get, set)]
    turn: PhantomVar<i64>,
    /// The round on the table, counted from 0. Read-only.
    #[var(get, no_set)]
    round_index: PhantomVar<i64>,
    /// The game's own state, which every seat sees. It starts each round empty, and holds plain data: null, bool, int, float, String, and Arrays and Dictionaries of them with String keys. Never keep a hidden card here.
    #[var(get, set)]
    values: PhantomVar<AnyValues>,
    base: Base<RefCounted>,
}

#[godot_api]
impl BaizeState {
    /// For [member turn], [method deal] and [method reveal]: every seat.
    #[constant]
    const ALL_SEATS: i64 = ALL_SEATS;
    /// The seat that the running hook was called for. `_setup` has none.
    #[constant]
    const OWN_SEAT: i64 = OWN_SEAT;
    /// What stands for a card where there is none.
    #[constant]
    const NO_CARD: i64 = -1;

    #[func]
    fn get_seats(&self) -> i64 {
        on_table("seats", |_, round| Ok(round.table.seats() as i64))
    }

    #[func]
    fn get_turn(&self) -> i64 {
        on_table("turn", |_, round| {
            let seat = round.table.turn().iter().next();
            let seat = seat.filter(|_| round.table.turn() != Seats::ALL);
            Ok(seat.map_or(ALL_SEATS, |seat| seat.index() as i64))
        })
    }

    #[func]
    fn set_turn(&mut self, seat: i64) {
        change("turn", |call, table| {
            call.seats(seat).map(|seats| table.set_turn(seats))
        });
    }

    #[func]
    fn get_round_index(&self) -> i64 {
        on_table("round_index", |_, round| {
            Ok(round.before.standing.round as i64)
        })
    }

    #[func]
    fn get_values(&self) -> AnyValues {
        let values = on_table("values", |_, round| Ok(Some(round.values.public.clone())));
        AnyValues(values.unwrap_or_default().upcast_any_dictionary())
    }

    #[func]
    fn set_values(&mut self, values: AnyValues) {
        on_table("values", |_, round| {
            let values = values.0.to_variant();
            // `table.values.suit = 1` assigns the table its own Dictionary. Another may be a constant.
            if !godot::global::is_same(&values, &round.values.public.to_variant()) {
                round.values.public = round::dictionary(&values).duplicate_deep();
            }
            Ok(())
        });
    }

    /// Adds a zone that all seats share. Its cards are `SEEN_BY_NONE` or `SEEN_BY_ALL`.
    ///
    /// `layout` says how it lies: `LAYOUT_PILE`, `LAYOUT_FAN` (which is shown sorted), `LAYOUT_ROW`, `LAYOUT_GRID`, or `LAYOUT_SEATS` for one card in front of each seat.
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

    /// A copy of a zone's cards, with the top one last.
    #[func(gd_self)]
    fn get_cards(
        _this: Gd<Self>,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> PackedInt32Array {
        read_zone("get_cards", &zone, seat, |cards| {
            call::numbers(cards.iter().copied())
        })
    }

    /// A zone's top card, or `NO_CARD`.
    #[func(gd_self)]
    fn get_top_card(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) -> i64 {
        read_zone("get_top_card", &zone, seat, |cards| {
            cards.last().map_or(Self::NO_CARD, |card| card.0.into())
        })
    }

    /// How many cards a zone holds.
    #[func(gd_self)]
    fn get_card_count(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) -> i64 {
        read_zone("get_card_count", &zone, seat, |cards| cards.len() as i64)
    }

    /// Every card of the round, wherever it lies, in the order that they were added.
    #[func(gd_self)]
    fn get_all_cards(_this: Gd<Self>) -> PackedInt32Array {
        on_table("get_all_cards", |_, round| {
            Ok(call::numbers(
                (0..round.table.card_count() as u16).map(Card),
            ))
        })
    }

    /// A card's suit. It is `Card.SUIT_NONE` for a joker, and for a card of your own.
    #[func(gd_self)]
    fn get_suit(_this: Gd<Self>, card: i64) -> Suit {
        Suit(read_card("get_suit", card, |design| {
            Suit::of(design.suit).0
        }))
    }

    /// From 2 to 14 with the ace as 14, 0 for a joker, and the `rank` of a card's data.
    #[func(gd_self)]
    fn get_rank(_this: Gd<Self>, card: i64) -> i64 {
        read_card("get_rank", card, |design| design.rank.into())
    }

    /// Whether a card is one of the standard deck's jokers.
    #[func(gd_self)]
    fn is_joker(_this: Gd<Self>, card: i64) -> bool {
        read_card("is_joker", card, |design| design.joker.is_some())
    }

    /// How moves name a card: `TS`, `BJ` or `RJ` for the black or the red joker, or its data's id.
    #[func(gd_self)]
    fn get_card_name(_this: Gd<Self>, card: i64) -> GString {
        read_card("get_card_name", card, |design| {
            plain_data::text(&design.name)
        })
    }

    /// The [CardData] or other resource that a card stands for, or null for a standard card. All copies share it, so never change it.
    #[func(gd_self)]
    fn get_data(_this: Gd<Self>, card: i64) -> Option<Gd<Resource>> {
        on_table("get_data", |call, round| {
            let design = round.table.design(call::card(&round.table, card)?);
            Ok(design.data.and_then(|data| call.rules.library.get(data)))
        })
    }

    /// A card's own plain data, such as its damage, to read and to change. It is shown with the card's face, as [member Card.values]. Bots know it even while the card is hidden.
    #[func(gd_self)]
    fn get_card_values(_this: Gd<Self>, card: i64) -> VarDictionary {
        on_table("get_card_values", |_, round| {
            let card = call::card(&round.table, card)?;
            Ok(round.values.by_card.entry(card).or_default().clone())
        })
    }

    /// The name of the zone that a card lies in.
    #[func(gd_self)]
    fn get_zone(_this: Gd<Self>, card: i64) -> GString {
        on_table("get_zone", |call, round| {
            let zone = round.table.zone_of(call::card(&round.table, card)?);
            Ok(call.rules.word(&round.table.zone_info(zone).name))
        })
    }

    /// The seat whose zone a card lies in, or -1 in a shared zone.
    #[func(gd_self)]
    fn get_holder(_this: Gd<Self>, card: i64) -> i64 {
        on_table("get_holder", |_, round| {
            let zone = round.table.zone_of(call::card(&round.table, card)?);
            let owner = round.table.zone_info(zone).owner;
            Ok(owner.map_or(-1, |seat| seat.index() as i64))
        })
    }

    /// Moves a card to the top of a zone, or to `index` there, where 0 is the bottom. Those who cannot see the card take it for a secret choice, so use [method deal] to take from the top.
    #[func(gd_self)]
    fn move_card(
        _this: Gd<Self>,
        card: i64,
        zone: GString,
        #[opt(default = OWN_SEAT)] seat: i64,
        #[opt(default = -1)] index: i64,
    ) {
        change("move_card", |call, table| {
            let (card, zone) = (call::card(table, card)?, call.zone(table, &zone, seat)?);
            let index = (index != -1).then(|| count("index", index)).transpose()?;
            table.move_card(card, zone, index);
            Ok(())
        });
    }

    /// Moves `count` cards one by one from the top of a zone to another, or fewer if it runs out, and returns how many. With `ALL_SEATS`, each seat gets `count`, a card at a time.
    #[func(gd_self)]
    fn deal(
        _this: Gd<Self>,
        from: GString,
        to: GString,
        count: i64,
        #[opt(default = OWN_SEAT)] seat: i64,
    ) -> i64 {
        change("deal", |call, table| {
            let count = call::count("count", count)?.min(table.card_count());
            if seat != ALL_SEATS {
                let (from, to) = (call.zone(table, &from, seat)?, call.zone(table, &to, seat)?);
                return Ok(table.deal(from, to, count) as i64);
            }
            let (from, to) = (call::zones(table, &from)?, call::zones(table, &to)?);
            let all = Seats::first(table.seats());
            let turns = (0..count).flat_map(|_| all.iter());
            Ok(turns
                .map(|seat| table.deal(from.of(seat), to.of(seat), 1) as i64)
                .sum())
        })
    }

    /// Shuffles a zone.
    #[func(gd_self)]
    fn shuffle(_this: Gd<Self>, zone: GString, #[opt(default = OWN_SEAT)] seat: i64) {
        change("shuffle", |call, table| {
            table.shuffle(call.zone(table, &zone, seat)?, call.chance()?);
            Ok(())
        });
    }

    /// A random number from 1 to `sides`. Use it in place of `randi()`, which a save could not replay.
    #[func(gd_self)]
    fn roll(_this: Gd<Self>, sides: i64) -> i64 {
        change("roll", |call, _| {
            let limit = u32::try_from(sides).ok().filter(|&sides| sides > 0);
            let limit = limit.ok_or_else(|| format!("a die cannot have {sides} sides"))?;
            Ok(i64::from(call.chance()?.below(limit)) + 1)
        })
    }

    /// Shows a card to all seats or to one, until it moves or is shuffled.
    #[func(gd_self)]
    fn reveal(_this: Gd<Self>, card: i64, #[opt(default = ALL_SEATS)] seat: i64) {
        change("reveal", |call, table| {
            table.reveal(call::card(table, card)?, call.seats(seat)?);
            Ok(())
        });
    }

    /// Turns a card up or down for everyone, where it lies, until it moves or is shuffled.
    #[func(gd_self)]
    fn turn_card(_this: Gd<Self>, card: i64, face_up: bool) {
        change("turn_card", |_, table| {
            call::card(table, card).map(|card| table.turn_card(card, face_up))
        });
    }

    /// Tells everyone that none of these cards is in a zone now, as when a seat cannot follow suit. Only bots make use of it, and it must be true.
    #[func(gd_self)]
    fn rule_out(_this: Gd<Self>, zone: GString, seat: i64, cards: PackedInt32Array) {
        change("rule_out", |call, table| {
            let cards = cards.as_slice().iter().map(|&number| card(table, number));
            let cards = cards.collect::<Result<Vec<Card>, String>>()?;
            (table.rule_out(call.zone(table, &zone, seat)?, &cards)).map_err(text)
        });
    }

    /// Emits [signal Manager.game_announced] at this point of the move, and lets the table rest there for a moment. `value` is public plain data.
    #[func(gd_self)]
    fn announce(
        _this: Gd<Self>,
        name: GString,
        #[opt(default = AnyValue::default())] value: AnyValue,
    ) {
        change("announce", |_, table| {
            if !table.is_sample() {
                table.announce(
                    &name.to_string(),
                    plain_data::named_to_json("value", &value.0)?,
                );
            }
            Ok(())
        });
    }

    /// Passes the turn to the next seat. From `ALL_SEATS` it goes to the one after the seat that moved.
    #[func(gd_self)]
    fn next_turn(_this: Gd<Self>) {
        change("next_turn", |call, table| {
            let holder = table
                .turn()
                .iter()
                .next()
                .filter(|_| table.turn() != Seats::ALL);
            let seat = holder.or(call.seat).unwrap_or(Seat::FIRST);
            table.set_turn(seat.after(1, table.seats()));
            Ok(())
        });
    }

    /// Adds to a seat's points in this round. Every seat sees them.
    #[func(gd_self)]
    fn add_score(_this: Gd<Self>, seat: i64, points: i64) {
        change("add_score", |call, table| {
            call.seat(seat).map(|seat| table.add_score(seat, points))
        });
    }

    /// A seat's points in this round.
    #[func(gd_self)]
    fn get_score(_this: Gd<Self>, seat: i64) -> i64 {
        on_table("get_score", |call, round| {
            Ok(round.table.score(call.seat(seat)?))
        })
    }

    /// A seat's points over the rounds before this one.
    #[func(gd_self)]
    fn get_total(_this: Gd<Self>, seat: i64) -> i64 {
        on_table("get_total", |call, round| {
            Ok(round.before.standing.totals[call.seat(seat)?.index()])
        })
    }

    /// A copy of [member values] as the round before this one left them, for whatever carries over. It is empty in the first round.
    #[func(gd_self)]
    fn get_previous_values(_this: Gd<Self>) -> VarDictionary {
        on_table("get_previous_values", |_, round| {
            Ok(round.before.values.duplicate_deep())
        })
    }

    /// Ends the round once this hook returns. The match goes on until [member BaizeGame.match_rounds] or [member BaizeGame.target_score] is reached.
    #[func(gd_self)]
    fn end_round(_this: Gd<Self>) {
        change("end_round", |_, table| {
            table.end_round();
            Ok(())
        });
    }

    /// Ends the round, and the match with it.
    #[func(gd_self)]
    fn end_match(_this: Gd<Self>) {
        change("end_match", |_, table| {
            table.end_match();
            Ok(())
        });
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

fn read_zone<R: call::Fallback>(
    method: &str,
    zone: &GString,
    seat: i64,
    read: impl FnOnce(&[Card]) -> R,
) -> R {
    on_table(method, |call, round| {
        Ok(read(round.table.cards(call.zone(
            &round.table,
            zone,
            seat,
        )?)))
    })
}

fn read_card<R: call::Fallback>(method: &str, number: i64, read: impl FnOnce(&Design) -> R) -> R {
    on_table(method, |_, round| {
        Ok(read(round.table.design(card(&round.table, number)?)))
    })
}
