//! Crazy Eights: match the suit or the rank, an eight is wild and names a suit, first out wins.

use baize_game::{
    Card, Chance, Design, Fault, Game, Layout, Misuse, Move, Object, Offer, Outcome, Seat, Seats,
    Sight, Standing, Suit, Table, Terms, View, Zone, Zones,
};

const STOCK: Zone = Zone(0);
const DISCARD: Zone = Zone(1);

#[derive(Clone)]
pub struct Eights(pub Terms);

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub table: Table,
    pub hands: Zones,
    /// `None` while it is being named.
    suit: Option<Suit>,
    passes: usize,
}

impl State {
    fn dealt(seats: usize, chance: &mut Chance) -> Result<State, Misuse> {
        let mut table = Table::new(seats);
        table.add_zone("stock", Sight::Nobody, Layout::Pile)?;
        table.add_zone("discard", Sight::All, Layout::Pile)?;
        let hands = table.add_seat_zone("hand", Sight::Owner, Layout::Fan)?;
        table.add_cards(STOCK, Design::standard_deck(2..=14, 0))?;
        table.shuffle(STOCK, chance);
        for seat in Seats::first(seats).iter() {
            table.deal(STOCK, hands.of(seat), 5);
        }
        table.deal(STOCK, DISCARD, 1);
        Ok(State {
            suit: table.design(table.cards(DISCARD)[0]).suit,
            table,
            hands,
            passes: 0,
        })
    }
}

impl Game for Eights {
    type State = State;

    fn terms(&self) -> Terms {
        self.0
    }

    fn setup(&self, _: &Standing, _: Option<&State>, chance: &mut Chance) -> Result<State, Fault> {
        State::dealt(self.0.seats, chance).map_err(|misuse| Fault::new("setup", None, misuse))
    }

    fn turn(&self, state: &State) -> Seats {
        state.table.turn()
    }

    fn offer_moves(&self, state: &State, seat: Seat, offers: &mut Vec<Offer>) -> Result<(), Fault> {
        let table = &state.table;
        let mut offer = |verb, object| offers.push(Move::new(verb, object).into());
        if state.suit.is_none() {
            (0..4).for_each(|suit| offer("suit", Object::Choice(suit.into())));
            return Ok(());
        }
        let top = table.design(*table.cards(DISCARD).last().unwrap());
        let mut is_stuck = true;
        for &card in table.cards(state.hands.of(seat)) {
            let own = table.design(card);
            if own.rank == 8 || own.rank == top.rank || own.suit == state.suit {
                offer("play", Object::Card(card, DISCARD));
                is_stuck = false;
            }
        }
        match table.cards(STOCK) {
            _ if !is_stuck => {}
            [] => offer("pass", Object::Choice(().into())),
            _ => offer("draw", Object::Zone(STOCK)),
        }
        Ok(())
    }

    fn play(
        &self,
        state: &mut State,
        seat: Seat,
        choice: &Move,
        _: &mut Chance,
    ) -> Result<(), Fault> {
        let (table, hand) = (&mut state.table, state.hands.of(seat));
        table.begin_move(seat, choice);
        state.passes = if &*choice.verb == "pass" {
            state.passes + 1
        } else {
            0
        };
        match &choice.object {
            &Object::Card(card, zone) => {
                table.move_card(card, zone, None);
                state.suit = table
                    .design(card)
                    .suit
                    .filter(|_| table.design(card).rank != 8);
            }
            &Object::Zone(zone) => _ = table.deal(zone, hand, 1),
            Object::Choice(suit) if suit.is_u64() => {
                state.suit = suit.as_u64().map(|suit| Suit::ALL[suit as usize]);
            }
            _ => {}
        }
        if table.cards(hand).is_empty() {
            table.add_score(seat, 1);
            table.end_round();
        } else if state.passes == table.seats() {
            table.end_round();
        } else if state.suit.is_some() {
            table.set_turn(seat.after(1, table.seats()));
        }
        Ok(())
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.table.outcome()
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Result<View, Fault> {
        let mut view = state.table.view(seat);
        let suit = state.suit.map(|suit| suit as u8);
        view.values.insert("suit".into(), suit.into());
        Ok(view)
    }

    fn sample(&self, state: &State, seat: Seat, chance: &mut Chance) -> State {
        State {
            table: state.table.sample(seat, chance),
            ..*state
        }
    }

    fn card_name(&self, state: &State, card: Card) -> String {
        state.table.design(card).name.clone()
    }

    fn zone_name(&self, state: &State, zone: Zone) -> String {
        state.table.zone_info(zone).to_string()
    }
}
