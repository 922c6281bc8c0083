//! Random things done to a small table, many times over with different luck and secret choices.

use std::collections::HashSet;

use baize_game::{
    Card, Chance, Change, Design, Layout, Move, Object, Pick, Seat, Sight, Table, View, Zone, Zones,
};
use proptest::prelude::*;

const ME: Seat = Seat::FIRST;
/// The stock, the discards, a hidden row, three hands, and a hidden grid for each seat.
const ZONES: u16 = 9;

#[derive(Clone, Copy, Debug)]
enum Deed {
    Deal(u16, u16),
    Choose(u16, u16, Option<usize>),
    Shuffle(u16),
    Pass(&'static str, usize),
    Swap(&'static str, u8),
    Reveal(u16, u8),
    Turn(u16, bool),
    RuleOut(u16, u16),
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let zone = || 0..ZONES;
    let owned = || proptest::sample::select(&["hand", "grid"]);
    let deed = prop_oneof![
        3 => (zone(), zone()).prop_map(|(from, to)| Deed::Deal(from, to)),
        4 => (zone(), zone(), proptest::option::weighted(0.2, 0..2usize))
            .prop_map(|(from, to, index)| Deed::Choose(from, to, index)),
        1 => zone().prop_map(Deed::Shuffle),
        1 => (owned(), 0..3usize).prop_map(|(name, steps)| Deed::Pass(name, steps)),
        1 => (owned(), 0..3u8).prop_map(|(name, seat)| Deed::Swap(name, seat)),
        1 => (zone(), 0..3u8).prop_map(|(zone, seat)| Deed::Reveal(zone, seat)),
        1 => (zone(), any::<bool>()).prop_map(|(zone, up)| Deed::Turn(zone, up)),
        1 => (zone(), 0..5u16).prop_map(|(zone, card)| Deed::RuleOut(zone, card)),
    ];
    proptest::collection::vec(deed, 1..9)
}

fn seat(number: u8) -> Seat {
    Seat::new(number).unwrap()
}

fn named(table: &Table, name: &str) -> Zones {
    table.find_zones(|other| other == name).unwrap()
}

fn dealt(cards: i32, chance: &mut Chance) -> Table {
    let mut table = Table::new(3);
    let stock = table
        .add_zone("stock", Sight::Nobody, Layout::Pile)
        .unwrap();
    table.add_zone("discard", Sight::All, Layout::Pile).unwrap();
    table.add_zone("row", Sight::Nobody, Layout::Row).unwrap();
    table
        .add_seat_zone("hand", Sight::Owner, Layout::Fan)
        .unwrap();
    table
        .add_seat_zone("grid", Sight::Nobody, Layout::Grid)
        .unwrap();
    let deck = Design::standard_deck(2..=14, 0).take(cards as usize);
    table.add_cards(stock, deck).unwrap();
    table.shuffle(stock, chance);
    table.deal(stock, Zone(4), 3);
    table
}

/// The table after the deeds, and all that seat 0 saw and heard on the way.
fn run(deeds: &[Deed], seed: u64) -> (Table, Vec<(View, bool)>) {
    let chance = &mut Chance::seeded(seed);
    let (mut table, mut seen) = (dealt(5, chance), Vec::new());
    for &deed in deeds {
        table.begin_move(ME, &Move::new("do", Object::Choice(().into())));
        let mut any = |table: &Table, zone| {
            let cards = table.cards(Zone(zone));
            cards
                .get(chance.below(cards.len() as u32) as usize)
                .copied()
        };
        let mut was_ruled_out = false;
        match deed {
            Deed::Deal(from, to) => _ = table.deal(Zone(from), Zone(to), 1),
            Deed::Choose(from, to, at) => {
                _ = any(&table, from).map(|c| table.move_card(c, Zone(to), at))
            }
            Deed::Reveal(zone, to) => _ = any(&table, zone).map(|c| table.reveal(c, seat(to))),
            Deed::Turn(zone, up) => _ = any(&table, zone).map(|c| table.turn_card(c, up)),
            Deed::Pass(name, steps) => table.pass(named(&table, name), steps),
            Deed::Swap(name, other) => table.swap(named(&table, name), seat(1), seat(other)),
            Deed::Shuffle(zone) => table.shuffle(Zone(zone), chance),
            Deed::RuleOut(zone, card) => {
                was_ruled_out = table.rule_out(Zone(zone), &[Card(card)]).is_ok()
            }
        }
        seen.push((table.view(Some(ME)), was_ruled_out));
    }
    (table, seen)
}

/// Where every card lies. The order of a hand is no part of it.
fn lie(table: &Table) -> Vec<Vec<Card>> {
    let mut zones: Vec<Vec<Card>> = (0..ZONES).map(|z| table.cards(Zone(z)).to_vec()).collect();
    zones[3..6].iter_mut().for_each(|hand| hand.sort());
    zones
}

fn still(mut view: View) -> View {
    view.events.clear();
    view
}

proptest! {
    #![proptest_config(crate::config(400))]

    #[test]
    fn cards_are_conserved_in_the_table_and_its_samples(deeds in deeds(), seed: u64) {
        let (table, _) = run(&deeds, seed);
        for table in [table.sample(ME, &mut Chance::seeded(seed)), table] {
            let mut cards = lie(&table).concat();
            prop_assert!(cards.iter().all(|&c| table.cards(table.zone_of(c)).contains(&c)));
            let is_found = |&c: &Card| table.card_at(table.zone_of(c), table.slot_of(c)) == Some(c);
            prop_assert!(cards.iter().all(is_found));
            cards.sort();
            prop_assert_eq!(cards, Vec::from_iter((0..5).map(Card)));
        }
    }

    #[test]
    fn a_view_names_only_what_its_seat_has_seen(deeds in deeds(), seed: u64) {
        let (before, _) = run(&deeds[..deeds.len() - 1], seed);
        let (table, seen) = run(&deeds, seed);
        let (view, _) = seen.last().unwrap();
        prop_assert!(view.faces().all(|(_, face)| table.sees(ME, face.card)));
        for change in view.events.iter().flat_map(|event| &event.changes) {
            if let Change::Move { pick, face, .. } | Change::Turn(_, pick, face) = change {
                prop_assert!(face.as_ref().is_none_or(|face| table.sees(ME, face.card)));
                if let &Pick::Card(card) = pick {
                    prop_assert!(before.sees(ME, card) || table.sees(ME, card));
                }
            }
        }
        let public = table.view(None);
        let is_public = |card| (0..3).all(|seat| table.sees(Seat::new(seat).unwrap(), card));
        prop_assert!(public.faces().all(|(_, face)| is_public(face.card)));
    }

    #[test]
    fn every_sample_fits_the_view_and_the_true_deal_is_one(deeds in deeds(), seed: u64) {
        let (table, _) = run(&deeds, seed);
        let (view, chance) = (still(table.view(Some(ME))), &mut Chance::seeded(seed));
        let found = (0..3000).any(|_| {
            let sample = table.sample(ME, chance);
            assert_eq!(sample.view(Some(ME)), view);
            lie(&sample) == lie(&table)
        });
        prop_assert!(found);
    }

    #[test]
    fn tables_that_looked_alike_all_along_give_the_same_samples(deeds in deeds()) {
        let runs: Vec<_> = (0..40).map(|seed| run(&deeds, seed)).collect();
        let sample = |table: &Table, seed| lie(&table.sample(ME, &mut Chance::seeded(seed)));
        for (table, seen) in &runs {
            let (first, _) = runs.iter().find(|(_, other)| other == seen).unwrap();
            for seed in 0..3 {
                prop_assert_eq!(sample(table, seed), sample(first, seed));
            }
        }
    }
}

fn zones_of(table: &Table, card: Card) -> HashSet<u16> {
    let chance = &mut Chance::seeded(1);
    (0..400)
        .map(|_| table.sample(ME, chance).zone_of(card).0)
        .collect()
}

#[test]
fn a_card_seen_to_join_a_hand_stays_there_until_it_could_have_left_unseen() {
    let (stock, discard, row, hand) = (Zone(0), Zone(1), Zone(2), Zone(4));
    let mut table = dealt(20, &mut Chance::seeded(1));
    table.deal(stock, discard, 1);
    let taken = table.cards(discard)[0];
    table.move_card(taken, hand, None);
    table.deal(stock, hand, 1);
    table.move_card(table.cards(hand)[0], discard, None);
    assert_eq!(zones_of(&table, taken), HashSet::from([4]));
    table.move_card(table.cards(hand)[0], row, None);
    assert_eq!(zones_of(&table, taken), HashSet::from([2, 4]));
}

#[test]
fn a_card_once_seen_is_followed_through_a_swap_and_out_of_a_grid() {
    let (stock, row, grid) = (Zone(0), Zone(2), Zone(6));
    let mut table = dealt(20, &mut Chance::seeded(1));
    table.deal(stock, Zone(5), 2);
    let peeked = table.cards(Zone(4))[0];
    table.reveal(peeked, ME);
    table.swap(named(&table, "hand"), seat(1), seat(2));
    assert_eq!(zones_of(&table, peeked), HashSet::from([5]));

    table.deal(stock, grid, 4);
    let turned = table.cards(grid)[1];
    table.turn_card(turned, true);
    table.turn_card(turned, false);
    table.move_card(table.cards(grid)[2], row, None);
    assert_eq!(zones_of(&table, turned), HashSet::from([6]));
    table.move_card(turned, row, None);
    assert_eq!(zones_of(&table, turned), HashSet::from([2]));
}

#[test]
fn a_grids_cards_keep_their_slots() {
    let (stock, grid, chance) = (Zone(0), Zone(6), &mut Chance::seeded(1));
    let mut table = dealt(20, chance);
    let slots = |table: &Table, zone| {
        Vec::from_iter(table.cards(zone).iter().map(|&card| table.slot_of(card)))
    };
    table.deal(stock, grid, 4);
    table.move_card(table.card_at(grid, 1).unwrap(), stock, None);
    table.move_card(table.card_at(grid, 0).unwrap(), grid, Some(6));
    table.shuffle(grid, chance);
    assert_eq!(slots(&table, grid), [2, 3, 6]);
    table.move_card(table.cards(stock)[0], grid, Some(3));
    table.deal(stock, grid, 2);
    table.pass(named(&table, "grid"), 1);
    assert_eq!(slots(&table, Zone(7)), [0, 1, 2, 3, 4, 6]);
    assert_eq!(table.card_at(Zone(7), 5), None);
    let view = table.view(Some(ME));
    assert_eq!((view.zones[7].places.len(), view.card_count()), (7, 20));
}

#[test]
fn a_card_that_is_ruled_out_may_only_be_drawn_later() {
    let mut table = dealt(8, &mut Chance::seeded(1));
    let absent = table.cards(Zone(0))[0];
    assert!(table.rule_out(Zone(0), &[absent]).is_err());
    table.rule_out(Zone(4), &[absent]).unwrap();
    assert_eq!(zones_of(&table, absent), HashSet::from([0]));
    table.deal(Zone(0), Zone(4), 1);
    assert_eq!(zones_of(&table, absent), HashSet::from([0, 4]));
}

#[test]
fn samples_are_even_where_places_differ() {
    let mut table = dealt(6, &mut Chance::seeded(1));
    let (absent, free) = (table.cards(Zone(0))[0], table.cards(Zone(0))[1]);
    table.rule_out(Zone(4), &[absent]).unwrap();
    let chance = &mut Chance::seeded(2);
    let held = (0..4000).filter(|_| table.sample(ME, chance).zone_of(free) == Zone(4));
    // Three of the five cards that may be in the hand are.
    assert!((2280..2520).contains(&held.count()));
}

#[test]
fn decks_may_be_short_doubled_and_have_jokers_up_to_a_limit() {
    let mut table = Table::new(1);
    let zone = table.add_zone("deck", Sight::All, Layout::Pile).unwrap();
    let short = |jokers| Design::standard_deck(9..=14, jokers);
    table.add_cards(zone, short(0).chain(short(3))).unwrap();
    let names = [0, 23, 24, 48, 49, 50].map(|card| table.design(Card(card)).name.as_str());
    assert_eq!(names, ["9C", "AS", "9C#2", "BJ", "RJ", "BJ#2"]);
    assert!(table.add_cards(zone, short(usize::MAX)).is_err());
    assert_eq!(table.card_count(), 51);
}
