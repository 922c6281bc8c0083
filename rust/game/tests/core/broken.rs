//! The conformance suite on games that are broken on purpose, and a search of selections.

use std::sync::atomic::{AtomicU32, Ordering};

use baize_game::{
    Card, Chance, Design, Fault, Game, Layout, Level, Match, Mistake, Move, Object, Offer, Outcome,
    Rater, Search, Seat, Seats, Selection, Sight, Standing, Table, Terms, View, Zone, check,
};

const STOCK: Zone = Zone(0);

/// Both seats at once lay three of eight cards face down, and score their ranks.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bids {
    Sound,
    NoMove,
    NoEnd,
    OutsideLuck,
    OffersByTheStock,
    NamesTheStock,
    ShowsTheStock,
    HidesAZone,
}

fn hand(seat: Seat) -> Zone {
    Zone(1 + seat.index() as u16)
}

impl Game for Bids {
    type State = Table;

    fn terms(&self) -> Terms {
        Terms::new(2)
    }

    fn setup(&self, _: &Standing, _: Option<&Table>, chance: &mut Chance) -> Result<Table, Fault> {
        let mut table = Table::new(2);
        table
            .add_zone("stock", Sight::Nobody, Layout::Pile)
            .unwrap();
        table
            .add_seat_zone("hand", Sight::Owner, Layout::Fan)
            .unwrap();
        table
            .add_seat_zone("bid", Sight::Nobody, Layout::Row)
            .unwrap();
        table
            .add_cards(STOCK, Design::standard_deck(2..=14, 0))
            .unwrap();
        table.shuffle(STOCK, chance);
        Seats::first(2)
            .iter()
            .for_each(|seat| _ = table.deal(STOCK, hand(seat), 8));
        table.set_turn(Seats::ALL);
        Ok(table)
    }

    fn turn(&self, table: &Table) -> Seats {
        table.turn()
    }

    fn offer_moves(&self, table: &Table, seat: Seat, offers: &mut Vec<Offer>) -> Result<(), Fault> {
        let (cards, top) = (table.cards(hand(seat)), table.cards(STOCK)[0]);
        let wait = |value: i32| Move::new("wait", Object::Choice(value.into())).into();
        offers.extend(match self {
            _ if cards.len() == 8 => {
                Selection::new("bid", cards.to_vec(), 3, 3).map(Offer::Selection)
            }
            Bids::NoEnd => Some(wait(0)),
            _ => None,
        });
        offers.extend(match self {
            Bids::OffersByTheStock => Some(wait(table.design(top).rank)),
            Bids::NamesTheStock => Some(Move::new("peek", Object::Card(top, STOCK)).into()),
            _ => None,
        });
        Ok(())
    }

    fn play(
        &self,
        table: &mut Table,
        seat: Seat,
        choice: &Move,
        _: &mut Chance,
    ) -> Result<(), Fault> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        table.begin_move(seat, choice);
        for &card in choice.cards().iter().filter(|_| &*choice.verb == "bid") {
            table.move_card(card, Zone(3 + seat.index() as u16), None);
        }
        if *self == Bids::OutsideLuck {
            table.add_score(seat, CALLS.fetch_add(1, Ordering::Relaxed).into());
        }
        let bids = [3, 4].map(|zone| table.cards(Zone(zone)).to_vec());
        if bids.iter().all(|bid| !bid.is_empty()) && !matches!(self, Bids::NoMove | Bids::NoEnd) {
            for (seat, bid) in Seats::ALL.iter().zip(bids) {
                let sum: i32 = bid.iter().map(|&card| table.design(card).rank).sum();
                table.add_score(seat, sum.into());
            }
            table.end_round();
        }
        Ok(())
    }

    fn outcome(&self, table: &Table) -> Option<Outcome> {
        table.outcome()
    }

    fn view(&self, table: &Table, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = table.view(seat);
        match self {
            Bids::ShowsTheStock => view.prompt = self.card_name(table, table.cards(STOCK)[0]),
            Bids::HidesAZone => view.zones.truncate(3),
            _ => {}
        }
        Ok(view)
    }

    fn sample(&self, table: &Table, seat: Seat, chance: &mut Chance) -> Table {
        table.sample(seat, chance)
    }

    fn card_name(&self, table: &Table, card: Card) -> String {
        table.design(card).name.clone()
    }

    fn zone_name(&self, table: &Table, zone: Zone) -> String {
        table.zone_info(zone).to_string()
    }
}

#[test]
fn each_mistake_is_found_in_its_hook_and_again_from_its_seed() {
    assert_eq!(check(Bids::Sound, 20, 0), []);
    for (game, mistake, hook) in [
        (Bids::NoMove, Mistake::Stops, "offer_moves"),
        (Bids::NoEnd, Mistake::Stops, "play"),
        (Bids::OutsideLuck, Mistake::Unrepeatable, "play"),
        (Bids::OffersByTheStock, Mistake::Peeks, "offer_moves"),
        (Bids::NamesTheStock, Mistake::Peeks, "offer_moves"),
        (Bids::ShowsTheStock, Mistake::Peeks, "view"),
        (Bids::HidesAZone, Mistake::LosesCards, "view"),
    ] {
        let found = check(game, 5, 40);
        let kinds: Vec<_> = found.iter().map(|it| (it.mistake, it.fault.hook)).collect();
        assert_eq!(kinds, [(mistake, hook)], "{game:?}");
        assert_eq!(check(game, 1, found[0].seed), found, "{game:?}");
    }
}

#[test]
fn a_selection_is_searched_to_its_best_cards_and_named_in_any_order() {
    for seed in 0..6 {
        let mut played = Match::new(Bids::Sound, Some(seed)).unwrap();
        let seat = Seat::new(1).unwrap();
        assert_eq!(played.to_move(), Seats::first(2));
        let ranks = |table: &Table, zone| {
            let mut ranks = Vec::from_iter(table.cards(zone).iter().map(|&c| table.design(c).rank));
            ranks.sort();
            ranks
        };
        let best = ranks(played.state(), hand(seat)).split_off(5);
        let search = Search::new(&played, seat, Level::Expert, 1).unwrap();
        let choice = search.finish().unwrap().choice;
        let backwards: Vec<&str> = choice["bid:".len()..].rsplit(',').collect();
        played
            .play(seat, &format!("bid:{}", backwards.join(",")))
            .unwrap();
        assert_eq!(ranks(played.state(), Zone(4)), best);
        assert_eq!(played.log().rounds[0].moves, [(seat, choice)]);
        assert_eq!(played.to_move(), Seat::FIRST.into());
    }
}

#[test]
fn a_rating_shows_that_skill_matters_in_a_game_of_skill() {
    let rating = Rater::new(Bids::Sound, 200, 0).finish().unwrap();
    assert!(rating.skill > 0.8, "{rating:?}");
}
