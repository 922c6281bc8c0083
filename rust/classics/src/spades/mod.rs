//! Spades: two partnerships bid their tricks, and spades are always trump.

mod bot;

use baize_game::Terms;
use serde_json::{Value, json};

use crate::card::SPADES;
use crate::options::Options;
use crate::round::partner;
use crate::tricks::BySeat;
use crate::{Card, CardSet, Choices, Feat, Phase, Round, Tricks};

const TRICKS: usize = 13;
/// So many bags cost the penalty.
const FULL: usize = 10;

/// A round of Spades. A side is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spades {
    tricks: Tricks,
    bids: [Option<u8>; 4],
    /// Each side's bags from the rounds before.
    bags: [u8; 2],
    /// House rules.
    nil_bonus: i16,
    bag_penalty: i16,
    losing_score: i16,
}

impl Spades {
    pub fn read(options: &mut Options) -> Result<(Spades, Terms), String> {
        let mut terms = options.partnerships()?;
        options.length(&mut terms, 500, 1)?;
        let spades = Spades {
            tricks: Tricks::new(4),
            bids: [None; 4],
            bags: [0; 2],
            nil_bonus: options.number("nil_bonus", 100, 0..=500)? as i16,
            bag_penalty: options.number("bag_penalty", 100, 0..=500)? as i16,
            losing_score: options.number("losing_score", -200, -5_000..=-1)? as i16,
        };
        Ok((spades, terms))
    }

    /// In a match to a target, a side that falls to this loses.
    pub fn losing_score(&self) -> i64 {
        self.losing_score.into()
    }

    fn contract(&self, side: usize) -> usize {
        usize::from(self.bids[side].unwrap_or(0) + self.bids[partner(side)].unwrap_or(0))
    }

    fn taken(&self, side: usize) -> usize {
        usize::from(self.tricks.taken[side] + self.tricks.taken[partner(side)])
    }

    fn overtricks(&self, side: usize) -> usize {
        self.taken(side).saturating_sub(self.contract(side))
    }

    /// With this round's, and before any are paid for.
    fn all_bags(&self, side: usize) -> usize {
        usize::from(self.bags[side]) + self.overtricks(side)
    }

    /// Whether a seat bid nil and has no trick.
    fn is_clean_nil(&self, seat: usize) -> bool {
        self.bids[seat] == Some(0) && self.tricks.taken[seat] == 0
    }

    fn score(&self, side: usize) -> i32 {
        let contract = 10 * self.contract(side) as i32;
        let is_made = self.taken(side) >= self.contract(side);
        let nil = |seat: usize| match self.bids[seat] {
            Some(0) if self.is_clean_nil(seat) => i32::from(self.nil_bonus),
            Some(0) => -i32::from(self.nil_bonus),
            _ => 0,
        };
        let penalties = (self.all_bags(side) / FULL) as i32 * i32::from(self.bag_penalty);
        let tricks = if is_made { contract } else { -contract };
        tricks + self.overtricks(side) as i32 + nil(side) + nil(partner(side)) - penalties
    }
}

impl Round for Spades {
    fn tricks(&self) -> &Tricks {
        &self.tricks
    }

    fn tricks_mut(&mut self) -> &mut Tricks {
        &mut self.tricks
    }

    fn deck(&self) -> CardSet {
        CardSet::DECK
    }

    fn hand_size(&self, _: usize) -> usize {
        TRICKS
    }

    fn deal(&mut self, number: usize, deal: &[Card]) {
        self.bags = [0, 1].map(|side| (self.all_bags(side) % FULL) as u8);
        self.bids = [None; 4];
        self.tricks.deal(number, deal, TRICKS, Phase::Bid);
        self.tricks.trumps = CardSet::suit(SPADES);
    }

    fn calls(&self, seat: usize) -> Choices {
        Choices::up_to(TRICKS - self.contract(seat % 2))
    }

    #[inline]
    fn duty(&self) -> (CardSet, &'static str) {
        let is_unbroken = (CardSet::DECK - self.tricks.live)
            .in_suit(SPADES)
            .is_empty();
        match self.tricks.is_lead() && is_unbroken {
            true => (
                CardSet::ANY - self.tricks.trumps,
                "Spades have not been broken",
            ),
            false => (CardSet::ANY, ""),
        }
    }

    #[inline]
    fn make(&mut self, seat: usize, choice: u8) {
        if self.tricks.phase == Phase::Bid {
            self.bids[seat] = Some(choice);
            self.tricks.end_bid();
        } else {
            self.tricks.play(Card(choice));
        }
    }

    fn scores(&self) -> BySeat<i32> {
        let is_over = self.tricks.phase == Phase::Over;
        let [first, second] = [0, 1].map(|side| if is_over { self.score(side) } else { 0 });
        [first, second, first, second, 0, 0, 0]
    }

    fn prompt(&self) -> &'static str {
        "How many tricks will you take?"
    }

    fn values(&self) -> Vec<(&'static str, Value)> {
        let bags = |seat: usize| match self.tricks.phase {
            Phase::Over => self.all_bags(seat % 2) % FULL,
            _ => self.all_bags(seat % 2),
        };
        vec![
            (
                "bids",
                json!(self.bids.map(|bid| bid.map_or(-1, i32::from))),
            ),
            ("bags", json!([0, 1, 2, 3].map(bags))),
        ]
    }

    fn feats(&self) -> Vec<Feat> {
        let feat = |name, seat, made| Feat { name, seat, made };
        let sides = (0..2).filter(|&side| self.contract(side) > 0);
        let nils = (0..4).filter(|&seat| self.bids[seat] == Some(0));
        sides
            .map(|side| feat("bids", side, self.taken(side) >= self.contract(side)))
            .chain(nils.map(|seat| feat("nils", seat, self.is_clean_nil(seat))))
            .collect()
    }
}
