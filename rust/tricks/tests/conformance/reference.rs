//! The rules read plainly, with lists of cards and nothing shared with the real implementation.

use std::collections::VecDeque;

use baize_tricks::{
    Card, CardSet, Move, Rules, Scoring, Seat, Sight, Suit, Trump, TrumpRule, TurnUp,
};

pub struct ReferenceRound {
    pub turn: Seat,
    pub scores: [u16; 2],
    /// Every card that each seat has ever been shown.
    pub seen: [CardSet; 2],
    rules: Rules,
    trump: Option<Trump>,
    led: Option<Card>,
    open: [Vec<Option<Card>>; 2],
    bottom: [Vec<Option<Card>>; 2],
    hands: [Vec<Card>; 2],
    locked: [bool; 2],
    stock: VecDeque<Card>,
}

impl ReferenceRound {
    pub fn new(rules: &Rules, deal: &[Card], chooser: Seat) -> ReferenceRound {
        let mut reference = ReferenceRound {
            turn: chooser,
            scores: [0; 2],
            seen: [CardSet::EMPTY; 2],
            rules: *rules,
            trump: None,
            led: None,
            open: Default::default(),
            bottom: Default::default(),
            hands: Default::default(),
            locked: [rules.hand_lock; 2],
            stock: deal.iter().copied().collect(),
        };
        let stock = &mut reference.stock;
        for seat in [chooser, chooser.other()] {
            reference.open[seat] = stock.drain(..rules.slots()).map(Some).collect();
            reference.bottom[seat] = stock.drain(..rules.slots()).map(Some).collect();
            reference.hands[seat] = stock.drain(..usize::from(rules.hand_size)).collect();
        }
        reference.trump = match rules.trump_rule {
            TrumpRule::Turned => Some(Trump::Suit(reference.stock[0].suit())),
            TrumpRule::NoTrump => Some(Trump::None),
            TrumpRule::Candidates | TrumpRule::Named => None,
            other => panic!("the reference does not know {other:?}"),
        };
        reference.look();
        reference
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.trump.is_none() {
            let offered = |suit| {
                self.rules.trump_rule == TrumpRule::Named
                    || self.front_row().any(|card| card.suit() == suit)
            };
            let mut trumps: Vec<Trump> = Suit::ALL
                .into_iter()
                .filter(|&suit| offered(suit))
                .map(Trump::Suit)
                .collect();
            if self.rules.allow_no_trump {
                trumps.push(if self.rules.permanent_trumps.is_empty() {
                    Trump::None
                } else {
                    Trump::Grand
                });
            }
            return trumps.into_iter().map(Move::Trump).collect();
        }
        let mut cards: Vec<Card> = self.open[self.turn].iter().flatten().copied().collect();
        if !self.locked[self.turn] {
            cards.extend(&self.hands[self.turn]);
        }
        let mut narrow = |wanted: &dyn Fn(Card) -> bool| {
            let possible = cards.iter().any(|&card| wanted(card));
            cards.retain(|&card| !possible || wanted(card));
            possible
        };
        if let Some(led) = self.led {
            if !narrow(&|card| self.suit(card) == self.suit(led)) && self.rules.must_trump {
                narrow(&|card| self.suit(card).is_none());
            }
            if self.rules.must_overtake {
                narrow(&|card| self.beats(card, led));
            }
        }
        cards.sort();
        cards.into_iter().map(Move::Card).collect()
    }

    pub fn play(&mut self, choice: Move) {
        match choice {
            Move::Trump(trump) => self.trump = Some(trump),
            Move::Card(card) => {
                self.hands[self.turn].retain(|&held| held != card);
                for slot in &mut self.open[self.turn] {
                    slot.take_if(|open| *open == card);
                }
                self.show_to_both(card);
                match self.led.take() {
                    None => (self.led, self.turn) = (Some(card), self.turn.other()),
                    Some(led) => self.finish_trick(led, card),
                }
                if self.rules.turn_up == TurnUp::AtOnce {
                    self.turn_up();
                }
            }
            other => panic!("the reference does not know {other:?}"),
        }
        self.look();
    }

    fn finish_trick(&mut self, led: Card, answer: Card) {
        let winner = if self.beats(answer, led) {
            self.turn
        } else {
            self.turn.other()
        };
        if self.stock.is_empty() || self.rules.stock_tricks_count {
            self.scores[winner] += match self.rules.scoring {
                Scoring::Tricks => 1,
                Scoring::CardPoints => [led, answer]
                    .map(|card| u16::from(self.rules.card_points.get(card.rank())))
                    .iter()
                    .sum(),
                other => panic!("the reference does not know {other:?}"),
            };
        }
        self.turn = winner;
        self.turn_up();
        for seat in [winner, winner.other()] {
            self.hands[seat].extend(self.stock.pop_front());
            if seat == winner || self.open[seat].iter().all(Option::is_none) {
                self.locked[seat] = false;
            }
        }
    }

    fn turn_up(&mut self) {
        let slots = self
            .open
            .iter_mut()
            .flatten()
            .zip(self.bottom.iter_mut().flatten());
        for (open, bottom) in slots.filter(|(open, _)| open.is_none()) {
            *open = bottom.take();
        }
    }

    /// The suit that a card follows, or `None` for a trump.
    fn suit(&self, card: Card) -> Option<Suit> {
        let is_trump = self.rules.permanent_trumps.contains(&card)
            || self.trump == Some(Trump::Suit(card.suit()));
        (!is_trump).then_some(card.suit())
    }

    fn beats(&self, answer: Card, led: Card) -> bool {
        let place = |card: Card| match self
            .rules
            .permanent_trumps
            .iter()
            .position(|&trump| trump == card)
        {
            Some(place) => place,
            None => {
                100 + self
                    .rules
                    .rank_order
                    .iter()
                    .position(|&rank| rank == card.rank())
                    .unwrap()
            }
        };
        match self.suit(answer) == self.suit(led) {
            true => place(answer) < place(led),
            false => self.suit(answer).is_none(),
        }
    }

    fn front_row(&self) -> impl Iterator<Item = Card> {
        self.open[self.turn]
            .iter()
            .take(self.rules.grid_columns.into())
            .flatten()
            .copied()
    }

    /// Lets each seat see what is now in its sight.
    fn look(&mut self) {
        let sight = if self.trump.is_some() {
            Sight::Table
        } else {
            self.rules.chooser_sees
        };
        let public: Vec<Card> = match sight {
            Sight::Table => self
                .open
                .iter()
                .flatten()
                .flatten()
                .chain(self.stock.front())
                .copied()
                .collect(),
            Sight::FrontRow => self.front_row().collect(),
            Sight::Hand => Vec::new(),
            other => panic!("the reference does not know {other:?}"),
        };
        public.into_iter().for_each(|card| self.show_to_both(card));
        for seat in Seat::ALL {
            if !self.locked[seat] && sight != Sight::FrontRow {
                self.seen[seat] = self.seen[seat] | self.hands[seat].iter().copied().collect();
            }
        }
    }

    fn show_to_both(&mut self, card: Card) {
        for seen in &mut self.seen {
            seen.insert(card);
        }
    }
}
