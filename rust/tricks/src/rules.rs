use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Card, CardSet, PermanentTrumps, Rank, RankOrder, Seat, Trump};

/// A two-player trick game, as plain data. The default is Grid Trumps.
///
/// Start from the default or a [preset](Rules::preset), change any field, then ask
/// [`Rules::validate`] whether the result can be played. [`RulesFile`](crate::RulesFile) stores
/// rules with a name and a version.
///
/// In every game the chooser leads first, the responder follows suit if possible, and the winner
/// of a trick leads to the next.
///
/// A later version may add fields. Each needs a serde default that leaves the game as it was, so
/// that older files and records still read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The cards in play. All are dealt: to the grids, the hands and the stock.
    pub deck: CardSet,
    /// The ranks from the highest to the lowest.
    pub rank_order: RankOrder,
    /// Cards that belong to the trump suit whatever it is, above all others, highest first.
    pub permanent_trumps: PermanentTrumps,
    /// Rows in each seat's grid, or 0 for no grid. Each slot starts with an open card on top of a
    /// face-down bottom card.
    pub grid_rows: u8,
    /// Columns in each seat's grid, or 0 for no grid.
    pub grid_columns: u8,
    /// Cards dealt to each hand.
    pub hand_size: u8,
    /// Cards in the stock. After each trick the winner draws its face-up top card, and the loser
    /// the next one unseen.
    pub stock_size: u8,
    /// How trump is settled.
    pub trump_rule: TrumpRule,
    /// Whether the chooser may name no suit: `trump:grand` if there are permanent trumps, and
    /// `trump:none` if not.
    pub allow_no_trump: bool,
    /// What the chooser has seen when choosing. It has no effect if nobody chooses.
    pub chooser_sees: Sight,
    /// Whether a responder who cannot follow suit must trump if possible.
    pub must_trump: bool,
    /// Whether a responder must win the trick if a card that is otherwise legal can.
    pub must_overtake: bool,
    /// Whether a hand stays face down and unplayable until its seat wins a trick or has emptied
    /// its grid.
    pub hand_lock: bool,
    /// When an uncovered bottom card turns up.
    pub turn_up: TurnUp,
    /// What a trick is worth.
    pub scoring: Scoring,
    /// The worth of each rank under [`Scoring::CardPoints`].
    pub card_points: CardPoints,
    /// Whether tricks played while the stock lasts count towards the score.
    pub stock_tricks_count: bool,
    /// The score with which the chooser wins the round.
    pub chooser_quota: u16,
    /// The score with which the dealer wins the round. If neither quota is met, it is a draw.
    pub dealer_quota: u16,
    /// Rounds in a match.
    pub rounds: u8,
    /// What decides the match.
    pub match_scoring: MatchScoring,
}

/// How trump is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrumpRule {
    /// The chooser picks the printed suit of a card in their front row.
    Candidates,
    /// The chooser names any suit.
    Named,
    /// The printed suit of the first stock card is trump.
    Turned,
    /// No suit is ever trump.
    NoTrump,
}

/// What the chooser has seen when choosing trump. The rest shows once trump is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sight {
    /// As in play: both open grids, the top of the stock, and their hand unless it is locked.
    Table,
    /// Only their own hand.
    Hand,
    /// Only the front row of their own grid.
    FrontRow,
}

/// When an uncovered bottom card turns up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TurnUp {
    /// When the trick is over.
    AfterTrick,
    /// As soon as the card on it is played, so the responder sees what the leader uncovered.
    AtOnce,
}

/// What a trick is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scoring {
    /// One.
    Tricks,
    /// The points of its two cards.
    CardPoints,
}

/// What decides a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchScoring {
    /// The sum of the scores of its rounds.
    TotalScore,
    /// The number of rounds won.
    RoundsWon,
}

/// The worth of each rank, stored as `{"A": 11, "T": 10}`. A rank left out is worth nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Rank, u8>", into = "BTreeMap<Rank, u8>")]
pub struct CardPoints([u8; 13]);

impl CardPoints {
    /// The worth of a card of this rank.
    pub const fn get(&self, rank: Rank) -> u8 {
        self.0[rank.index()]
    }

    /// Sets the worth of a card of this rank.
    pub const fn set(&mut self, rank: Rank, points: u8) {
        self.0[rank.index()] = points;
    }
}

impl From<BTreeMap<Rank, u8>> for CardPoints {
    fn from(map: BTreeMap<Rank, u8>) -> Self {
        let mut points = CardPoints::default();
        map.into_iter()
            .for_each(|(rank, worth)| points.set(rank, worth));
        points
    }
}

impl From<CardPoints> for BTreeMap<Rank, u8> {
    fn from(points: CardPoints) -> Self {
        Rank::all()
            .zip(points.0)
            .filter(|&(_, worth)| worth > 0)
            .collect()
    }
}

impl Rules {
    /// Slots in each seat's grid, numbered row by row from the front.
    pub const fn slots(&self) -> usize {
        self.grid_rows as usize * self.grid_columns as usize
    }

    /// Tricks in a round.
    pub const fn tricks(&self) -> usize {
        self.deck.len() / 2
    }

    /// The most that one seat can score in a round.
    pub fn total_score(&self) -> u16 {
        match self.scoring {
            Scoring::Tricks if self.stock_tricks_count => self.tricks() as u16,
            Scoring::Tricks => {
                (self.tricks() as u16).saturating_sub(u16::from(self.stock_size) / 2)
            }
            Scoring::CardPoints => self
                .deck
                .iter()
                .map(|card| u16::from(self.card_points.get(card.rank())))
                .sum(),
        }
    }

    /// Whether a round starts with the chooser picking trump.
    pub const fn has_trump_choice(&self) -> bool {
        matches!(self.trump_rule, TrumpRule::Candidates | TrumpRule::Named)
    }

    /// Whether `card` is a trump in a round where `trump` is.
    pub(crate) fn is_trump(&self, card: Card, trump: Trump) -> bool {
        trump.suit() == Some(card.suit()) || self.permanent_trumps.contains(&card)
    }

    pub(crate) const fn cards_per_seat(&self) -> usize {
        2 * self.slots() + self.hand_size as usize
    }

    /// What "no suit is trump" is called in these rules.
    pub(crate) fn suitless_trump(&self) -> Trump {
        if self.permanent_trumps.is_empty() {
            Trump::None
        } else {
            Trump::Grand
        }
    }

    /// The trumps that a chooser with this front row may pick, in listing order.
    pub(crate) fn trump_choices(
        &self,
        front_row: impl Iterator<Item = Card> + Clone,
    ) -> Vec<Trump> {
        let named = self.trump_rule == TrumpRule::Named;
        let suits = crate::Suit::ALL
            .into_iter()
            .filter(|&suit| named || front_row.clone().any(|card| card.suit() == suit));
        suits
            .map(Trump::Suit)
            .chain(self.allow_no_trump.then(|| self.suitless_trump()))
            .collect()
    }

    pub(crate) fn quota(&self, seat: Seat, chooser: Seat) -> u16 {
        if seat == chooser {
            self.chooser_quota
        } else {
            self.dealer_quota
        }
    }

    /// The seat that has met its quota, if any.
    pub(crate) fn winner(&self, scores: [u16; 2], chooser: Seat) -> Option<Seat> {
        Seat::ALL
            .into_iter()
            .find(|&seat| scores[seat] >= self.quota(seat, chooser))
    }
}
