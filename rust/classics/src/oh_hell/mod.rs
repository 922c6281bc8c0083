//! Oh Hell: each seat bids its tricks, and tries to take exactly so many.

mod bot;

use baize_game::Terms;
use serde_json::{Value, json};

use crate::options::Options;
use crate::tricks::BySeat;
use crate::{Card, CardSet, Choices, Feat, Phase, Round, Tricks};

const BONUS: i32 = 10;

/// A round of Oh Hell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OhHell {
    tricks: Tricks,
    bids: BySeat<Option<u8>>,
    turned: Card,
    /// The size of this round's hands.
    size: u8,
    /// House rules: the size of the first round's, and whether the bids may add up to it.
    first_size: u8,
    allows_even_bids: bool,
}

impl OhHell {
    pub fn read(options: &mut Options) -> Result<(OhHell, Terms), String> {
        let mut terms = options.seats(3..=7)?;
        let seats = terms.seats;
        let first_size = options.number("hand_size", 7, 1..=51 / seats as i64);
        let first_size = first_size.map_err(|cause| format!("with {seats} seats, {cause}"))?;
        options.length(&mut terms, 0, first_size)?;
        let oh_hell = OhHell {
            tricks: Tricks::new(seats),
            bids: BySeat::default(),
            turned: Card::default(),
            size: 0,
            first_size: first_size as u8,
            allows_even_bids: options.switch("allows_even_bids", false)?,
        };
        Ok((oh_hell, terms))
    }

    fn all_bids(&self) -> usize {
        usize::from(self.bids.iter().flatten().sum::<u8>())
    }

    /// The bid that the seat to move may not make.
    fn barred(&self) -> Option<usize> {
        let is_barred = self.tricks.turn() == self.tricks.dealer() && !self.allows_even_bids;
        let even = usize::from(self.size).checked_sub(self.all_bids());
        even.filter(|_| is_barred)
    }

    fn is_exact(&self, seat: usize) -> bool {
        self.bids[seat] == Some(self.tricks.taken[seat])
    }
}

impl Round for OhHell {
    fn tricks(&self) -> &Tricks {
        &self.tricks
    }

    fn tricks_mut(&mut self) -> &mut Tricks {
        &mut self.tricks
    }

    fn deck(&self) -> CardSet {
        CardSet::DECK
    }

    /// A match that goes on past the hands of one card starts again from the top.
    fn hand_size(&self, number: usize) -> usize {
        usize::from(self.first_size) - number % usize::from(self.first_size)
    }

    fn deal(&mut self, number: usize, deal: &[Card]) {
        let size = self.hand_size(number);
        self.tricks.deal(number, deal, size, Phase::Bid);
        (self.bids, self.size) = (BySeat::default(), size as u8);
        self.turned = deal[size * self.tricks.seats()];
        self.tricks.trumps = CardSet::suit(self.turned.suit());
        self.tricks.live -= self.turned;
    }

    fn calls(&self, _: usize) -> Choices {
        let all = Choices::up_to(self.size.into());
        self.barred().map_or(all, |bid| all.without(bid))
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
        std::array::from_fn(|seat| match self.tricks.phase {
            Phase::Over => i32::from(self.tricks.taken[seat]) + BONUS * self.is_exact(seat) as i32,
            _ => 0,
        })
    }

    fn turned(&self) -> Option<Card> {
        Some(self.turned)
    }

    fn prompt(&self) -> &'static str {
        match self.barred() {
            Some(_) => "Your bid. The dealer may not make the bids add up.",
            None => "Exactly how many tricks will you take?",
        }
    }

    fn values(&self) -> Vec<(&'static str, Value)> {
        let bids = self.bids.map(|bid| bid.map_or(-1, i32::from));
        vec![
            ("bids", json!(bids[..self.tricks.seats()])),
            ("hand_size", json!(self.size)),
        ]
    }

    fn feats(&self) -> Vec<Feat> {
        let feat = |seat| Feat {
            name: "bids",
            seat,
            made: self.is_exact(seat),
        };
        (0..self.tricks.seats()).map(feat).collect()
    }
}
