//! Hearts: pass three cards, and take no hearts and no queen of spades, or all of them.

mod bot;

use baize_game::{Seat, Seats, Terms};
use serde_json::{Value, json};

use crate::card::{CLUBS, DIAMONDS, HEARTS, JACK, QUEEN, SPADES};
use crate::options::Options;
use crate::tricks::BySeat;
use crate::{Card, CardSet, Choices, Feat, Phase, Round, Tricks};

const BLACK_QUEEN: Card = Card::new(QUEEN, SPADES);
const RED_JACK: Card = Card::new(JACK, DIAMONDS);
const ALL_HEARTS: CardSet = CardSet(CardSet::suit(HEARTS).0 & CardSet::DECK.0);
const PENALTIES: CardSet = CardSet(ALL_HEARTS.0 | CardSet::of(BLACK_QUEEN).0);
const MOON: u8 = 26;
const PASSED: usize = 3;

/// A round of Hearts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearts {
    tricks: Tricks,
    /// The cards that each seat passes. They stay in its hand until all have been chosen.
    passed: [CardSet; 5],
    points: [u8; 5],
    /// Who took the jack of diamonds, if it counts.
    has_jack: Option<u8>,
    /// How many seats further on the passed cards go.
    steps: u8,
    /// House rules: the steps of every round, and whether the jack counts.
    fixed_steps: Option<u8>,
    jack_counts: bool,
}

impl Hearts {
    /// Four seats with the usual rules, before the first deal.
    pub fn standard() -> Hearts {
        Hearts {
            tricks: Tricks::new(4),
            passed: Default::default(),
            points: [0; 5],
            has_jack: None,
            steps: 0,
            fixed_steps: None,
            jack_counts: false,
        }
    }

    pub(crate) fn read(options: &mut Options) -> Result<(Hearts, Terms), String> {
        let mut terms = options.seats(3..=5)?;
        terms.lowest_wins = true;
        options.length(&mut terms, 100, 1)?;
        let ways = ["rotate", "left", "across", "right", "none"];
        let fixed_steps = match options.word("pass", &ways)? {
            "left" => Some(1),
            "across" if terms.seats == 4 => Some(2),
            "across" => return Err("only four seats can pass across".to_owned()),
            "right" => Some(terms.seats as u8 - 1),
            "none" => Some(0),
            _ => None,
        };
        let hearts = Hearts {
            tricks: Tricks::new(terms.seats),
            fixed_steps,
            jack_counts: options.switch("jack_of_diamonds", false)?,
            ..Hearts::standard()
        };
        Ok((hearts, terms))
    }

    /// The seat that gets this one's cards.
    pub(crate) fn receiver(&self, seat: usize) -> usize {
        (seat + usize::from(self.steps)) % self.tricks.seats()
    }

    /// The cards that this seat got, once they have arrived.
    pub(crate) fn received(&self, seat: usize) -> CardSet {
        let giver = (0..self.tricks.seats()).find(|&other| self.receiver(other) == seat);
        let giver = giver.filter(|_| self.tricks.phase != Phase::Pass);
        giver.map_or(CardSet::NONE, |giver| self.passed[giver])
    }

    /// Puts in a guess at another seat's secret choice.
    pub(crate) fn suppose_passed(&mut self, seat: usize, cards: CardSet) {
        self.passed[seat] = cards;
        self.go_on_passing();
    }

    /// Gives the turn to the lowest seat that has yet to pass, or else hands the cards over.
    fn go_on_passing(&mut self) {
        if let Some(seat) = self.movers().iter().next() {
            return self.tricks.go_to(Phase::Pass, seat.index());
        }
        for seat in 0..self.tricks.seats() {
            let receiver = self.receiver(seat);
            self.tricks.hands[seat] -= self.passed[seat];
            self.tricks.hands[receiver] |= self.passed[seat];
        }
        let holds = |hand: &CardSet| hand.has(self.opener());
        let leader = self.tricks.hands.iter().position(holds);
        self.tricks.go_to(Phase::Play, leader.unwrap_or_default());
    }

    /// The lowest club.
    fn opener(&self) -> Card {
        Card::new(usize::from(self.tricks.seats() == 5), CLUBS)
    }

    fn direction(&self) -> &'static str {
        match usize::from(self.steps) {
            0 => "none",
            1 => "left",
            steps if steps + 1 == self.tricks.seats() => "right",
            _ => "across",
        }
    }

    fn shooter(&self) -> Option<usize> {
        self.points.iter().position(|&points| points == MOON)
    }
}

fn points_in(cards: CardSet) -> usize {
    cards.in_suit(HEARTS).len() + 13 * usize::from(cards.has(BLACK_QUEEN))
}

impl Round for Hearts {
    fn tricks(&self) -> &Tricks {
        &self.tricks
    }

    fn tricks_mut(&mut self) -> &mut Tricks {
        &mut self.tricks
    }

    fn deck(&self) -> CardSet {
        match self.tricks.seats() {
            3 => CardSet::DECK - Card::new(0, DIAMONDS),
            5 => CardSet::DECK - Card::new(0, DIAMONDS) - Card::new(0, CLUBS),
            _ => CardSet::DECK,
        }
    }

    fn hand_size(&self, _: usize) -> usize {
        52 / self.tricks.seats()
    }

    fn deal(&mut self, number: usize, deal: &[Card]) {
        let (seats, hand_size) = (self.tricks.seats() as u8, self.hand_size(number));
        self.tricks.deal(number, deal, hand_size, Phase::Pass);
        (self.passed, self.points, self.has_jack) = Default::default();
        self.steps = self.fixed_steps.unwrap_or(match seats {
            4 => [1, 3, 2, 0][number % 4],
            _ => [1, seats - 1, 0][number % 3],
        });
        self.go_on_passing();
    }

    fn movers(&self) -> Seats {
        let is_asked = |seat: &Seat| match self.tricks.phase {
            Phase::Pass => self.picks(seat.index()) > 0,
            phase => phase == Phase::Play && seat.index() == self.tricks.turn(),
        };
        let seats = Seats::first(self.tricks.seats()).iter();
        seats.filter(is_asked).collect()
    }

    fn picks(&self, seat: usize) -> usize {
        match self.tricks.phase {
            Phase::Pass if self.steps == 0 => 0,
            Phase::Pass => PASSED - self.passed[seat].len(),
            _ => 1,
        }
    }

    fn calls(&self, seat: usize) -> Choices {
        (self.tricks.hands[seat] - self.passed[seat]).into()
    }

    #[inline]
    fn duty(&self) -> (CardSet, &'static str) {
        let is_broken = self.tricks.live & PENALTIES != PENALTIES;
        match (self.tricks.done, self.tricks.is_lead()) {
            (0, true) if self.tricks.seats() == 5 => {
                (self.opener().into(), "The three of clubs leads first")
            }
            (0, true) => (self.opener().into(), "The two of clubs leads first"),
            (0, false) => (
                CardSet::ANY - PENALTIES,
                "No hearts or queen of spades on the first trick",
            ),
            (_, true) if !is_broken => (CardSet::ANY - ALL_HEARTS, "Hearts have not been broken"),
            _ => (CardSet::ANY, ""),
        }
    }

    #[inline]
    fn make(&mut self, seat: usize, choice: u8) {
        if self.tricks.phase == Phase::Pass {
            self.passed[seat] |= Card(choice);
            self.go_on_passing();
        } else if let Some(trick) = self.tricks.play(Card(choice)) {
            let winner = self.tricks.winner();
            self.points[winner] += points_in(trick) as u8;
            if self.jack_counts && trick.has(RED_JACK) {
                self.has_jack = Some(winner as u8);
            }
        }
    }

    fn scores(&self) -> BySeat<i32> {
        let shooter = self.shooter().filter(|_| self.tricks.phase == Phase::Over);
        let mut scores = BySeat::default();
        for (seat, score) in scores.iter_mut().enumerate().take(self.tricks.seats()) {
            let points = self.points[seat];
            *score = i32::from(shooter.map_or(points, |_| MOON - points));
            *score -= 10 * i32::from(self.has_jack == Some(seat as u8));
        }
        scores
    }

    fn known(&self, seat: usize) -> CardSet {
        self.passed[seat]
    }

    fn forget_secrets(&mut self, seat: Option<usize>) {
        let known = seat.map_or(CardSet::NONE, |seat| {
            self.passed[seat] | self.received(seat)
        });
        self.passed = self.passed.map(|passed| passed & known);
        if self.tricks.phase == Phase::Pass {
            self.go_on_passing();
        }
    }

    fn prompt(&self) -> &'static str {
        match self.direction() {
            "left" => "Choose three cards to pass to the left",
            "right" => "Choose three cards to pass to the right",
            _ => "Choose three cards to pass across",
        }
    }

    fn values(&self) -> Vec<(&'static str, Value)> {
        vec![
            ("pass", json!(self.direction())),
            ("points", json!(self.points[..self.tricks.seats()])),
        ]
    }

    fn feats(&self) -> Vec<Feat> {
        let (name, shooter) = ("moons", self.shooter());
        let feat = |seat| {
            let made = shooter == Some(seat);
            Feat { name, seat, made }
        };
        (0..self.tricks.seats()).map(feat).collect()
    }
}
