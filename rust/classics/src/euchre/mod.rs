//! Euchre: one side makes trump, and must take three of the five tricks.

mod bot;

use baize_game::Terms;
use serde_json::{Value, json};

use crate::card::NINE;
use crate::options::Options;
use crate::round::{ALONE, DECLINE, PARTNER, partner};
use crate::tricks::BySeat;
use crate::{Card, CardSet, Choices, Feat, Phase, Round, Tricks};

const HAND: usize = 5;

/// A round of Euchre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Euchre {
    tricks: Tricks,
    /// The card that was turned up, as it plays.
    turned: Card,
    discarded: Option<Card>,
    /// How many times a seat has passed.
    passes: u8,
    maker: Option<u8>,
    /// A house rule. Without it, a round that all pass twice is thrown in.
    sticks_dealer: bool,
}

impl Euchre {
    pub fn read(options: &mut Options) -> Result<(Euchre, Terms), String> {
        let mut terms = options.partnerships()?;
        options.length(&mut terms, 10, 1)?;
        let euchre = Euchre {
            tricks: Tricks::new(4),
            turned: Card::default(),
            discarded: None,
            passes: 0,
            maker: None,
            sticks_dealer: options.switch("stick_the_dealer", true)?,
        };
        Ok((euchre, terms))
    }

    fn is_turned_down(&self) -> bool {
        self.passes >= 4
    }

    fn is_stuck(&self) -> bool {
        self.sticks_dealer && self.passes == 7
    }

    fn maker(&self) -> Option<usize> {
        self.maker.map(usize::from)
    }

    /// By a seat and its partner.
    fn taken(&self, seat: usize) -> usize {
        usize::from(self.tricks.taken[seat] + self.tricks.taken[partner(seat)])
    }

    fn pass(&mut self, seat: usize) {
        self.passes += 1;
        if self.is_turned_down() {
            self.tricks.live -= self.turned;
        }
        let phase = match self.passes {
            8 => Phase::Over,
            _ => Phase::Call,
        };
        self.tricks.go_to(phase, self.tricks.after(seat));
    }

    fn make_trump(&mut self, seat: usize, trump: usize) {
        let tricks = &mut self.tricks;
        for cards in tricks.hands[..4].iter_mut().chain([&mut tricks.live]) {
            *cards = cards.with_bowers(trump);
        }
        tricks.trumps = CardSet::suit(trump);
        (self.turned, self.maker) = (self.turned.with_bowers(trump), Some(seat as u8));
        match self.is_turned_down() {
            true => self.tricks.go_to(Phase::Alone, seat),
            false => self.tricks.go_to(Phase::Discard, self.tricks.dealer()),
        }
    }
}

impl Round for Euchre {
    fn tricks(&self) -> &Tricks {
        &self.tricks
    }

    fn tricks_mut(&mut self) -> &mut Tricks {
        &mut self.tricks
    }

    fn deck(&self) -> CardSet {
        CardSet::from_rank(NINE)
    }

    fn hand_size(&self, _: usize) -> usize {
        HAND
    }

    fn deal(&mut self, number: usize, deal: &[Card]) {
        self.tricks.deal(number, deal, HAND, Phase::Call);
        (self.turned, self.discarded) = (deal[4 * HAND], None);
        (self.passes, self.maker) = (0, None);
    }

    fn calls(&self, seat: usize) -> Choices {
        let (suit, decline) = (self.turned.suit(), usize::from(DECLINE));
        match self.tricks.phase {
            Phase::Discard => self.tricks.hands[seat].into(),
            Phase::Alone => Choices(1 << ALONE | 1 << PARTNER),
            _ if self.is_stuck() => Choices::up_to(decline - 1).without(suit),
            _ if self.is_turned_down() => Choices::up_to(decline).without(suit),
            _ => Choices(1 << suit | 1 << decline),
        }
    }

    #[inline]
    fn make(&mut self, seat: usize, choice: u8) {
        match self.tricks.phase {
            Phase::Call if choice == DECLINE => self.pass(seat),
            Phase::Call => self.make_trump(seat, choice.into()),
            Phase::Discard => {
                self.discarded = Some(Card(choice));
                self.tricks.hands[seat] = (self.tricks.hands[seat] - Card(choice)) | self.turned;
                self.tricks
                    .go_to(Phase::Alone, self.maker().unwrap_or(seat));
            }
            Phase::Alone => {
                if choice == ALONE {
                    self.tricks.sit_out(partner(seat));
                }
                let leader = self.tricks.after(self.tricks.dealer());
                self.tricks.go_to(Phase::Play, leader);
            }
            _ => drop(self.tricks.play(Card(choice))),
        }
    }

    fn scores(&self) -> BySeat<i32> {
        let mut scores = BySeat::default();
        if let Some(maker) = self.maker().filter(|_| self.tricks.phase == Phase::Over) {
            let (scorer, points) = match self.taken(maker) {
                HAND if self.tricks.sits_out().is_some() => (maker, 4),
                HAND => (maker, 2),
                3 | 4 => (maker, 1),
                _ => (maker ^ 1, 2),
            };
            (scores[scorer], scores[partner(scorer)]) = (points, points);
        }
        scores
    }

    fn turned(&self) -> Option<Card> {
        (!self.is_turned_down() && self.discarded.is_none()).then_some(self.turned)
    }

    fn card_for(&self, printed: Card) -> Card {
        let trump = self.tricks.trump();
        trump.map_or(printed, |trump| printed.with_bowers(trump))
    }

    fn known(&self, seat: usize) -> CardSet {
        let own = self.discarded.filter(|_| seat == self.tricks.dealer());
        own.into_iter().chain([self.turned]).collect()
    }

    fn forget_secrets(&mut self, seat: Option<usize>) {
        if seat != Some(self.tricks.dealer()) {
            // That there was a discard is no secret.
            self.discarded = self.discarded.and(Some(self.turned));
        }
    }

    fn prompt(&self) -> &'static str {
        let to_dealer = self
            .tricks
            .distance(self.tricks.turn(), self.tricks.dealer());
        match self.tricks.phase {
            Phase::Discard => "Choose a card to swap for the turned one",
            Phase::Alone => "Go alone, or play with your partner?",
            _ if self.is_stuck() => "You dealt, so you must name trump",
            _ if self.is_turned_down() => "Name another suit as trump, or pass",
            _ if to_dealer == 0 => "Take the turned card as trump?",
            _ if to_dealer == 2 => "Have your partner take it as trump?",
            _ => "Have the dealer take it as trump?",
        }
    }

    fn values(&self) -> Vec<(&'static str, Value)> {
        let first = (self.tricks.dealer() + 1) % 4;
        let passed = |seat| self.tricks.distance(first, seat) < usize::from(self.passes % 4);
        let passed = [0, 1, 2, 3].map(|seat| self.maker.is_none() && passed(seat));
        vec![
            ("maker", json!(self.maker.map_or(-1, i32::from))),
            ("alone", json!(self.tricks.sits_out().is_some())),
            ("passed", json!(passed)),
            ("turned_card", json!(self.turned.to_string())),
            ("turned_down", json!(self.is_turned_down())),
        ]
    }

    fn feats(&self) -> Vec<Feat> {
        let Some(seat) = self.maker() else {
            return Vec::new();
        };
        let feat = |name, made| Feat { name, seat, made };
        let alone = self.tricks.sits_out();
        let alone = alone.map(|_| feat("lone marches", self.taken(seat) == HAND));
        let feats = [feat("calls", self.taken(seat) >= 3)];
        feats.into_iter().chain(alone).collect()
    }
}
