//! A round, and the same cards on a [`Table`], which keeps the secrets and tells what happened.

use baize_game::{
    self as game, Chance, Design, Layout, Misuse, Seat, Seats, Sight, Suit, Table, Zone, Zones,
};
use serde_json::{Value, json};

use super::{Variant, notation};
use crate::ai::Heard;
use crate::tricks::BySeat;
use crate::{Card, CardSet, Choices, Phase, Round};

pub const STOCK: Zone = Zone(0);
pub const TRICK: Zone = Zone(1);

/// One round of a [`Classic`](crate::Classic), with nothing hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(super) round: Variant,
    pub(super) table: Table,
    hands: Zones,
    won: Zones,
    /// Only in Hearts.
    passed: Option<Zones>,
    /// The choices that everyone has seen.
    heard: Vec<Heard<Variant>>,
    /// The totals over the rounds before.
    pub(super) totals: Vec<i64>,
}

fn seat_at(index: usize) -> Seat {
    Seat::FIRST.after(index, Seat::MOST)
}

/// For each card that leaves the stock in turn, its place in a deal as that is written.
pub fn dealing_order(round: &dyn Round, number: usize) -> impl Iterator<Item = usize> + use<> {
    let (seats, size) = (round.tricks().seats(), round.hand_size(number));
    (0..round.deck().len()).map(move |turn| match turn < seats * size {
        true => (number + turn) % seats * size + turn / seats,
        false => turn,
    })
}

impl State {
    /// Shuffles and deals. `round` is the one before, or a blank.
    pub(super) fn deal(
        mut round: Variant,
        standing: &game::Standing,
        chance: &mut Chance,
    ) -> Result<State, Misuse> {
        let mut table = Table::new(round.tricks().seats());
        table.add_zone("stock", Sight::Nobody, Layout::Pile)?;
        table.add_zone("trick", Sight::All, Layout::Seats)?;
        let hands = table.add_seat_zone("hand", Sight::Owner, Layout::Fan)?;
        let mut pile = |name| table.add_seat_zone(name, Sight::Nobody, Layout::Pile);
        let won = pile("won")?;
        let passed = matches!(round, Variant::Hearts(_)).then(|| pile("passed"));
        let passed = passed.transpose()?;
        let deck: Vec<Card> = round.deck().iter().collect();
        let design = |card: &Card| Design::standard(card.rank() as i32 + 2, Suit::ALL[card.suit()]);
        table.add_cards(STOCK, deck.iter().filter_map(design))?;
        table.shuffle(STOCK, chance);

        let (mut deal, size) = (deck.clone(), round.hand_size(standing.round));
        let stock = table.cards(STOCK).to_vec();
        for (place, card) in dealing_order(&*round, standing.round).zip(stock.iter().rev()) {
            deal[place] = deck[card.index()];
            if place < size * table.seats() {
                table.deal(STOCK, hands.of(seat_at(place / size)), 1);
            }
        }
        round.deal(standing.round, &deal);
        if let Some(&top) = round.turned().and(table.cards(STOCK).last()) {
            table.turn_card(top, true);
        }
        Ok(State {
            round,
            table,
            hands,
            won,
            passed,
            heard: Vec::new(),
            totals: standing.totals.clone(),
        })
    }

    /// The round itself.
    pub fn round(&self) -> &dyn Round {
        &*self.round
    }

    /// Before the first move: each seat's hand, and then the rest of the deck from the top.
    pub fn deal_text(&self) -> String {
        let hands = self
            .round
            .tricks()
            .hands
            .iter()
            .flat_map(|hand| hand.iter());
        let stock = self
            .table
            .cards(STOCK)
            .iter()
            .rev()
            .map(|&card| self.card(card));
        let cards = hands.chain(stock);
        Vec::from_iter(cards.map(|card| card.to_string())).join(" ")
    }

    /// The names of the lowest moving seat's choices, with a pass a card at a time.
    pub fn legal_names(&self) -> Vec<String> {
        let seat = self.round.movers().iter().next();
        let legal = seat.map(|seat| self.round.legal(seat.index()));
        let name = |choice| notation::write(self.round.tricks().phase, Choices::one(choice));
        legal.unwrap_or_default().iter().map(name).collect()
    }

    /// Why that seat may not make the move with this name.
    pub fn why_not(&self, name: &str) -> String {
        let (tricks, legal) = (self.round.tricks(), self.legal_names());
        let card = name.parse().map(|card| self.round.card_for(card)).ok();
        let refusal = card.and_then(|card| match tricks.hands[tricks.turn()].has(card) {
            true => self.round.refusal(tricks.turn(), card),
            false => Some("You do not hold that card"),
        });
        match refusal {
            _ if legal.is_empty() => "The round is over".to_owned(),
            Some(words) => words.to_owned(),
            None => format!("The legal moves are {}", legal.join(" ")),
        }
    }

    pub(crate) fn heard(&self) -> &[Heard<Variant>] {
        &self.heard
    }

    /// Each card that has been played to a trick, with its seat.
    pub fn plays(&self) -> impl Iterator<Item = (usize, Card)> {
        let is_play = |heard: &&Heard<Variant>| heard.round.tricks().phase == Phase::Play;
        let plays = self.heard.iter().filter(is_play);
        plays.map(|heard| (heard.seat, Card(heard.choice)))
    }

    /// A table's card as it plays now.
    pub(super) fn card(&self, card: game::Card) -> Card {
        let design = self.table.design(card);
        let suit = design.suit.map_or(0, |suit| suit as usize);
        (self.round).card_for(Card::new(design.rank as usize - 2, suit))
    }

    /// The other way round.
    pub(super) fn on_table(&self, card: Card) -> game::Card {
        let before = CardSet((1 << card.printed().0) - 1);
        game::Card((self.round.deck() & before).len() as u16)
    }

    fn cards_in(&self, table: &Table, zone: Zone) -> CardSet {
        table
            .cards(zone)
            .iter()
            .map(|&card| self.card(card))
            .collect()
    }

    /// Makes one legal choice.
    pub(super) fn make(&mut self, seat: Seat, choice: u8) -> Result<(), Misuse> {
        let (before, hand) = (self.round, self.hands.of(seat));
        let phase = before.tricks().phase;
        self.round.make(seat.index(), choice);
        match (phase, self.passed) {
            (Phase::Pass, Some(passed)) => self.pass(seat, Card(choice), passed),
            (Phase::Discard, _) => {
                self.table
                    .move_card(self.on_table(Card(choice)), STOCK, Some(0));
                self.table.deal(STOCK, hand, 1);
            }
            (Phase::Play, _) => {
                let denied = before.denied_by(Card(choice)) & before.tricks().live;
                let denied: Vec<_> = denied.iter().map(|card| self.on_table(card)).collect();
                self.table.rule_out(hand, &denied)?;
                self.play(Card(choice));
            }
            _ => {
                let (verb, value) = notation::parts(phase, choice);
                (self.table).announce(verb, json!({"seat": seat.index(), "value": value}));
                if let (Some(card), None) = (before.turned(), self.round.turned()) {
                    self.table.turn_card(self.on_table(card), false);
                }
            }
        }
        if phase != Phase::Pass && !self.table.is_sample() {
            let (mut round, seat) = (before, seat.index());
            round.tricks_mut().hands = BySeat::default();
            round.forget_secrets(None);
            let choice = if phase == Phase::Discard { 0 } else { choice };
            self.heard.push(Heard {
                round,
                seat,
                choice,
            });
        }
        if self.round.tricks().phase == Phase::Over {
            let feats = self.round.feats().into_iter();
            let feats = feats.map(|it| json!({"name": it.name, "seat": it.seat, "made": it.made}));
            self.table.announce("scored", feats.collect());
        }
        Ok(())
    }

    fn pass(&mut self, seat: Seat, card: Card, passed: Zones) {
        (self.table).move_card(self.on_table(card), passed.of(seat), None);
        let Variant::Hearts(hearts) = self.round else {
            return;
        };
        if hearts.tricks().phase == Phase::Play {
            for giver in Seats::first(self.table.seats()).iter() {
                let hand = self.hands.of(seat_at(hearts.receiver(giver.index())));
                self.table.deal(passed.of(giver), hand, usize::MAX);
            }
            self.table.announce("received", Value::Null);
        }
    }

    fn play(&mut self, card: Card) {
        self.table.move_card(self.on_table(card), TRICK, None);
        if self.round.tricks().is_lead() {
            let winner = self.round.tricks().winner();
            self.table.announce("trick", winner.into());
            for card in self.table.cards(TRICK).to_vec() {
                (self.table).move_card(card, self.won.of(seat_at(winner)), None);
            }
        }
    }

    /// A state that the seat could not tell from this one.
    pub(super) fn sample(&self, seat: Seat, chance: &mut Chance) -> State {
        let table = self.table.sample(seat, chance);
        let mut round = self.round_on(&table, seat);
        if let (Variant::Hearts(hearts), Some(passed)) = (&mut round, self.passed)
            && hearts.tricks().phase == Phase::Pass
        {
            for other in Seats::first(table.seats()).iter() {
                hearts.suppose_passed(other.index(), self.cards_in(&table, passed.of(other)));
            }
        }
        State {
            round,
            table,
            heard: self.heard.clone(),
            totals: self.totals.clone(),
            ..*self
        }
    }

    /// The same as a bare round, in which the other seats have yet to choose what to pass.
    pub(crate) fn sample_round(&self, seat: Seat, chance: &mut Chance) -> Variant {
        self.round_on(&self.table.sample(seat, chance), seat)
    }

    fn round_on(&self, sample: &Table, seat: Seat) -> Variant {
        let mut round = self.round;
        round.forget_secrets(Some(seat.index()));
        for other in Seats::first(sample.seats()).iter() {
            let zones = [Some(self.hands), self.passed].into_iter().flatten();
            let cards = zones.map(|zones| self.cards_in(sample, zones.of(other)));
            round.tricks_mut().hands[other.index()] = cards.fold(CardSet::NONE, |all, it| all | it);
        }
        round
    }
}
