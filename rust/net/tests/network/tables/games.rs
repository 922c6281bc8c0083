//! Hearts, and a small game in which every seat moves at once.

use std::cell::Cell;

use baize_classics::Classic;
use baize_game::{
    Card, Chance, Design, Fault, Game, Layout, Log, Match, Move, Object, Offer, Outcome, Record,
    Search, Seat, Seats, Sight, Standing, Table, Terms, View, Zone, Zones,
};
use baize_net::{GameName, Offering, Setting};
use baize_presenter::{Advice, AnyMatch, Hosted, Reason, SavedMatch, Task, Thought, Wish};
use serde_json::{Map, Value, json};

thread_local! {
    /// Each test gets the same deals every time.
    static DEALT: Cell<u64> = const { Cell::new(0) };
}

fn open<G: Hosted>(game: G, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String> {
    let seed = Some(DEALT.replace(DEALT.get() + 1));
    Ok(Box::new(match log {
        Some(log) => Match::replay(game, log, seed)?,
        None => Match::new(game, seed).map_err(|error| error.to_string())?,
    }))
}

fn setting(id: &str, version: u32, seats: usize) -> Setting {
    let (id, title) = (id.to_owned(), id.to_uppercase());
    let (game, options) = (GameName { id, version, title }, Map::new());
    Setting {
        game,
        seats,
        options,
    }
}

/// To 30 points.
pub struct Hearts;

impl Hearts {
    pub fn rules() -> Classic {
        Classic::new("hearts", json!({"target_score": 30}).as_object().unwrap()).unwrap()
    }
}

impl Offering for Hearts {
    fn setting(&self, seats: Option<usize>) -> Result<Setting, String> {
        let fits = seats.is_none_or(|seats| seats == 4);
        fits.then(|| setting("hearts", 1, 4))
            .ok_or("It is for four.".to_owned())
    }

    fn open(&self, _: &Setting, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String> {
        open(Hearts::rules(), log)
    }
}

/// Every seat bids high or low, carelessly in the public values. After each turn the row in the
/// middle is shuffled away face down, and a card of it goes to each hand.
#[derive(Clone, Copy)]
pub struct Auction {
    pub seats: usize,
    pub version: u32,
    pub breaks: bool,
    /// Whether its bots think for ever.
    pub ponders: bool,
}

pub const AUCTION: Auction = Auction {
    seats: 3,
    version: 1,
    breaks: false,
    ponders: false,
};
const ROW: Zone = Zone(0);
const STOCK: Zone = Zone(1);

#[derive(Clone, PartialEq)]
pub struct Bids {
    table: Table,
    hands: Zones,
    bids: Map<String, Value>,
}

impl Game for Auction {
    type State = Bids;

    fn terms(&self) -> Terms {
        Terms::new(self.seats)
    }

    fn setup(&self, _: &Standing, _: Option<&Bids>, _: &mut Chance) -> Result<Bids, Fault> {
        let mut table = Table::new(self.seats);
        table.add_zone("row", Sight::All, Layout::Row).unwrap();
        table.add_zone("stock", Sight::Nobody, Layout::Row).unwrap();
        let hands = table
            .add_seat_zone("hand", Sight::Owner, Layout::Fan)
            .unwrap();
        table
            .add_cards(ROW, Design::standard_deck(2..=14, 0))
            .unwrap();
        table.set_turn(Seats::ALL);
        let bids = Map::new();
        Ok(Bids { table, hands, bids })
    }

    fn turn(&self, state: &Bids) -> Seats {
        state.table.turn()
    }

    fn offer_moves(&self, _: &Bids, _: Seat, offers: &mut Vec<Offer>) -> Result<(), Fault> {
        offers.extend(
            ["high", "low"].map(|verb| Move::new(verb, Object::Choice(Value::Null)).into()),
        );
        Ok(())
    }

    fn play(
        &self,
        state: &mut Bids,
        seat: Seat,
        choice: &Move,
        chance: &mut Chance,
    ) -> Result<(), Fault> {
        if self.breaks {
            return Err(Fault::new("play", Some(seat), "it is broken"));
        }
        let Bids { table, hands, bids } = state;
        table.begin_move(seat, choice);
        bids.insert(seat.to_string(), (*choice.verb).into());
        table.announce("bid", (*choice.verb).into());
        table.add_score(seat, i64::from(&*choice.verb == "high"));
        table.set_turn(table.turn().among(Seats::first(self.seats)).without(seat));
        if table.turn().is_empty() {
            table.deal(ROW, STOCK, self.seats + 1);
            table.shuffle(STOCK, chance);
            Seats::first(self.seats)
                .iter()
                .for_each(|seat| _ = table.deal(STOCK, hands.of(seat), 1));
            table.set_turn(Seats::ALL);
        }
        if table.cards(hands.of(seat)).len() == 3 {
            table.end_round();
        }
        Ok(())
    }

    fn has_policy(&self) -> bool {
        true
    }

    /// A bot bids low, unless it knows that seat 0 has bid high.
    fn score_move(&self, state: &Bids, _: Seat, choice: &Move) -> Result<f64, Fault> {
        let copied = state.bids.get("0").and_then(Value::as_str).unwrap_or("low");
        Ok(f64::from(*choice.verb == *copied))
    }

    fn outcome(&self, state: &Bids) -> Option<Outcome> {
        state.table.outcome()
    }

    fn view(&self, state: &Bids, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = state.table.view(seat);
        view.values = state.bids.clone();
        view.prompt = json!(state.bids.values().next()).to_string();
        view.edit_faces(|face| {
            face.values = state
                .bids
                .clone()
                .into_iter()
                .filter(|_| face.card == Card(0))
                .collect();
            Ok::<(), Fault>(())
        })?;
        Ok(view)
    }

    fn sample(&self, state: &Bids, seat: Seat, chance: &mut Chance) -> Bids {
        Bids {
            table: state.table.sample(seat, chance),
            ..state.clone()
        }
    }

    fn card_name(&self, state: &Bids, card: Card) -> String {
        state.table.design(card).name.clone()
    }

    fn zone_name(&self, state: &Bids, zone: Zone) -> String {
        state.table.zone_info(zone).to_string()
    }
}

struct Pondering;

impl Task for Pondering {
    type Answer = Result<Advice, Fault>;

    fn slice(&mut self) -> Option<Self::Answer> {
        None
    }
}

impl Hosted for Auction {
    fn think(position: &Match<Self>, seat: Seat, wish: &Wish) -> Option<Thought> {
        if position.game().ponders {
            return Some(Thought::sliced(Pondering));
        }
        Search::new(position, seat, wish.level(), wish.seed).map(Thought::sliced)
    }

    fn save(position: &Match<Self>, _: String, _: Map<String, Value>) -> SavedMatch {
        let mut record = Record::default();
        record.log = position.log().clone();
        SavedMatch::Game(record)
    }

    fn explain(_: &Match<Self>, _: Seat, _: Card) -> Result<Option<Reason>, Fault> {
        Ok(None)
    }
}

impl Offering for Auction {
    fn setting(&self, seats: Option<usize>) -> Result<Setting, String> {
        let id = if self.breaks { "broken" } else { "auction" };
        let seats = Some(seats.unwrap_or(self.seats)).filter(|seats| (2..=8).contains(seats));
        Ok(setting(id, self.version, seats.ok_or("It is for 2 to 8.")?))
    }

    fn open(&self, setting: &Setting, log: Option<&Log>) -> Result<Box<dyn AnyMatch>, String> {
        let seats = setting.seats;
        open(Auction { seats, ..*self }, log)
    }
}
