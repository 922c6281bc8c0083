//! Rules compiled for speed.
//!
//! Play runs on *ids* in place of cards. Each suit takes 13 ids from its weakest card to its
//! strongest, and the permanent trumps come after them all. So among cards that follow one
//! another the higher id wins, under any rank order and any trump, and each rule of play is a few
//! operations on a `u64`.

use crate::bits::{above, bit, members, or_else};
use crate::{Card, CardSet, Rank, Rules, Scoring, Suit, Trump};

/// A card's place in the order of strength.
pub(crate) type Id = u8;

/// The id that stands for no card.
pub(crate) const NO_CARD: Id = 63;
/// The id of the lowest permanent trump.
pub(crate) const FIRST_PERMANENT: Id = 52;
const PERMANENT: u64 = 0xff << FIRST_PERMANENT;

/// The ids of the plain cards of the suit with this index.
pub(crate) const fn suit_ids(suit: usize) -> u64 {
    0x1fff << (13 * suit)
}

/// The ids that are trump.
pub(crate) fn trump_ids(trump: Trump) -> u64 {
    PERMANENT | trump.suit().map_or(0, |suit| suit_ids(suit.index()))
}

/// The ids that follow suit when `led` is led.
#[inline]
pub(crate) fn followers(led: Id, trumps: u64) -> u64 {
    if trumps & bit(led) != 0 {
        trumps
    } else {
        suit_ids(usize::from(led / 13) & 3)
    }
}

/// The ids that win the trick when `led` is led.
#[inline]
pub(crate) fn beaters(led: Id, trumps: u64) -> u64 {
    let higher = followers(led, trumps) & above(led);
    if trumps & bit(led) != 0 {
        higher
    } else {
        higher | trumps
    }
}

/// A card's place within its suit, with the permanent trumps above every suit's top.
pub(crate) const fn strength(id: Id) -> u8 {
    if id < FIRST_PERMANENT {
        id % 13
    } else {
        id - FIRST_PERMANENT + 13
    }
}

/// The tables and switches that play needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CompiledRules {
    ids: [Id; 52],
    cards: [Card; 64],
    points: [u8; 64],
    /// Whether each card's id is its own index, as with aces high and no permanent trumps.
    natural: bool,
    /// What a trick is worth apart from its cards.
    pub trick_worth: u8,
    pub stock_size: u8,
    pub stock_tricks_count: bool,
    pub must_trump: bool,
    pub must_overtake: bool,
}

impl CompiledRules {
    /// Never panics, even on rules that do not validate: a view may come from anywhere.
    pub fn new(rules: &Rules) -> CompiledRules {
        let mut places = [0; 13];
        let mut placed = [false; 13];
        let mut next = 13;
        for rank in rules.rank_order.iter().copied().chain(Rank::all()) {
            if !std::mem::replace(&mut placed[rank.index()], true) {
                next -= 1;
                places[rank.index()] = next;
            }
        }
        let by_points = rules.scoring == Scoring::CardPoints;
        let mut compiled = CompiledRules {
            ids: [NO_CARD; 52],
            cards: [Card::default(); 64],
            points: [0; 64],
            natural: false,
            trick_worth: u8::from(!by_points),
            stock_size: rules.stock_size,
            stock_tricks_count: rules.stock_tricks_count,
            must_trump: rules.must_trump,
            must_overtake: rules.must_overtake,
        };
        let mut assign = |card: Card, id: Id| {
            compiled.ids[card.index()] = id;
            compiled.cards[usize::from(id)] = card;
            if by_points {
                compiled.points[usize::from(id)] = rules.card_points.get(card.rank());
            }
        };
        for suit in Suit::ALL {
            for rank in Rank::all() {
                assign(
                    Card::new(rank, suit),
                    13 * suit.index() as Id + places[rank.index()],
                );
            }
        }
        for (id, &card) in (FIRST_PERMANENT..).zip(rules.permanent_trumps.iter().rev()) {
            assign(card, id);
        }
        compiled.natural = compiled.ids.into_iter().eq(0..52);
        compiled
    }

    #[inline]
    pub fn id(&self, card: Card) -> Id {
        self.ids[card.index()]
    }

    #[inline]
    pub fn card(&self, id: Id) -> Card {
        self.cards[usize::from(id & 63)]
    }

    #[inline]
    pub fn points(&self, id: Id) -> u8 {
        self.points[usize::from(id & 63)]
    }

    pub fn ids(&self, cards: impl IntoIterator<Item = Card>) -> u64 {
        cards
            .into_iter()
            .fold(0, |set, card| set | bit(self.id(card)))
    }

    #[inline]
    pub fn cards(&self, ids: u64) -> CardSet {
        if self.natural {
            return CardSet::from_indices(ids);
        }
        members(ids).map(|id| self.card(id)).collect()
    }

    /// Which of the `available` ids may answer `led`.
    #[inline]
    pub fn responses(&self, available: u64, led: Id, trumps: u64) -> u64 {
        let forced_trumps = if self.must_trump {
            available & trumps
        } else {
            0
        };
        let legal = or_else(
            available & followers(led, trumps),
            or_else(forced_trumps, available),
        );
        if self.must_overtake {
            or_else(legal & beaters(led, trumps), legal)
        } else {
            legal
        }
    }

    /// The ids that a seat cannot have had available, since it answered `led` with `answer`.
    #[inline]
    pub fn ruled_out(&self, led: Id, answer: Id, trumps: u64) -> u64 {
        let following = followers(led, trumps);
        let forced_trumps = if self.must_trump { trumps } else { 0 };
        let (skipped, peers) = if following & bit(answer) != 0 {
            (0, following)
        } else if forced_trumps & bit(answer) != 0 {
            (following, trumps)
        } else {
            (following | forced_trumps, !0)
        };
        let winners = beaters(led, trumps);
        let ducked = self.must_overtake && winners & bit(answer) == 0;
        if ducked {
            skipped | peers & winners
        } else {
            skipped
        }
    }
}
