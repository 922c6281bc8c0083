use baize_game::{Seat, Seats};
use serde_json::Value;

use crate::tricks::BySeat;
use crate::{Card, CardSet, Tricks};

/// In [`Phase::Call`], the choice that names no suit.
pub const DECLINE: u8 = 4;
/// The choices of [`Phase::Alone`].
pub const ALONE: u8 = 0;
pub const PARTNER: u8 = 1;

const FOLLOW: [&str; 4] = [
    "You must follow clubs",
    "You must follow diamonds",
    "You must follow hearts",
    "You must follow spades",
];

/// What kind of move a round waits for, and so what the number of a choice means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// A [`Card`] to pass on.
    Pass,
    /// A number of tricks.
    Bid,
    /// A suit for trump, or none.
    Call,
    /// A [`Card`] to put away.
    Discard,
    /// Whether the maker plays alone.
    Alone,
    /// A [`Card`] for the trick.
    Play,
    /// None.
    #[default]
    Over,
}

/// A set of choices, with a bit for each number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices(pub u64);

impl Choices {
    pub(crate) const fn one(choice: u8) -> Choices {
        Choices(1 << choice)
    }

    pub(crate) const fn up_to(highest: usize) -> Choices {
        Choices((2 << highest) - 1)
    }

    pub(crate) const fn without(self, choice: usize) -> Choices {
        Choices(self.0 & !(1 << choice))
    }

    pub(crate) const fn has(self, choice: u8) -> bool {
        self.0 & 1 << choice != 0
    }

    pub(crate) const fn cards(self) -> CardSet {
        CardSet(self.0)
    }

    /// The one choice, if there is no other.
    pub(crate) fn only(self) -> Option<u8> {
        let is_one = self.0 != 0 && self.0 & (self.0 - 1) == 0;
        is_one.then(|| self.0.trailing_zeros() as u8)
    }

    /// Its choices, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        self.cards().iter().map(|card| card.0)
    }

    /// One of them, picked by 32 random bits. There must be one.
    pub fn pick(self, random: u32) -> u8 {
        let place = (u64::from(random) * self.cards().len() as u64) >> 32;
        self.iter().nth(place as usize).unwrap_or_default()
    }
}

impl From<CardSet> for Choices {
    fn from(cards: CardSet) -> Choices {
        Choices(cards.0)
    }
}

/// Something that a seat tried for in a round, and whether it came off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    /// Such as `bids` or `moons`.
    pub name: &'static str,
    /// Whose it is.
    pub seat: usize,
    /// Whether it was done.
    pub made: bool,
}

/// One round of one of the games, with its house rules and nothing hidden. Playing it allocates
/// nothing. Seats are numbers below [`Tricks::seats`], and only legal choices may be made.
pub trait Round {
    /// The part that all the games share.
    fn tricks(&self) -> &Tricks;

    /// The same, to put other cards in the hands.
    fn tricks_mut(&mut self) -> &mut Tricks;

    /// The cards that are played with.
    fn deck(&self) -> CardSet;

    /// How many each seat gets in the round with this number.
    fn hand_size(&self, number: usize) -> usize;

    /// Becomes the round with this number. `deal` has each seat's hand, and then the rest of the
    /// deck from the top.
    fn deal(&mut self, number: usize, deal: &[Card]);

    /// The choices of a seat that is to move before the play.
    fn calls(&self, seat: usize) -> Choices;

    /// Makes a seat's choice.
    fn make(&mut self, seat: usize, choice: u8);

    /// Each seat's points, so far or at the end. Both partners have the partnership's.
    fn scores(&self) -> BySeat<i32>;

    /// What to ask the seat to move before the play.
    fn prompt(&self) -> &'static str;

    /// The values of a view that are the game's own.
    fn values(&self) -> Vec<(&'static str, Value)>;

    /// What was tried in a round that is over.
    fn feats(&self) -> Vec<Feat>;

    /// The cards that the seat to play must choose from, if it holds one and cannot follow a suit.
    /// The sentence says why.
    fn duty(&self) -> (CardSet, &'static str) {
        (CardSet::ANY, "")
    }

    /// The seats that may move.
    fn movers(&self) -> Seats {
        let turn = Seat::new(self.tricks().turn());
        let turn = turn.filter(|_| self.tricks().phase != Phase::Over);
        turn.into_iter().collect()
    }

    /// How many choices a seat that is to move makes at one go.
    fn picks(&self, _seat: usize) -> usize {
        1
    }

    /// The card that was turned up, while it lies there.
    fn turned(&self) -> Option<Card> {
        None
    }

    /// A printed card as it plays now.
    fn card_for(&self, printed: Card) -> Card {
        printed
    }

    /// The cards outside its hand whose place a seat knows.
    fn known(&self, _seat: usize) -> CardSet {
        CardSet::NONE
    }

    /// Forgets the secret choices that a seat, or else a spectator, does not know of.
    fn forget_secrets(&mut self, _seat: Option<usize>) {}

    /// The choices of a seat that is to move.
    #[inline]
    fn legal(&self, seat: usize) -> Choices {
        let tricks = self.tricks();
        if tricks.phase != Phase::Play {
            return self.calls(seat);
        }
        let hand = tricks.hands[seat];
        match hand.meets(tricks.led) {
            true => (hand & tricks.led).into(),
            false => (hand & self.duty().0).or(hand).into(),
        }
    }

    /// The cards that the seat to play shows itself not to hold, by playing this one.
    fn denied_by(&self, card: Card) -> CardSet {
        let (led, duty) = (self.tricks().led, self.duty().0);
        match (led.has(card), duty.has(card)) {
            (true, _) => CardSet::NONE,
            (false, true) => led,
            (false, false) => led | duty,
        }
    }

    /// Why a seat that is to move may not play a card of its hand.
    fn refusal(&self, seat: usize, card: Card) -> Option<&'static str> {
        let tricks = self.tricks();
        match (tricks.phase, (tricks.hands[seat] & tricks.led).first()) {
            (Phase::Pass | Phase::Discard | Phase::Over, _) => None,
            (Phase::Bid, _) => Some("Make your bid first"),
            (Phase::Call, _) => Some("Trump must be settled first"),
            (Phase::Alone, _) => Some("Say first whether you go alone"),
            (Phase::Play, _) if self.legal(seat).has(card.0) => None,
            (Phase::Play, Some(_)) if card.printed().suit() != card.suit() => {
                match tricks.led.has(card.printed()) {
                    true => Some("That jack is a trump, and you must follow suit"),
                    false => tricks.led.first().map(|led| FOLLOW[led.suit()]),
                }
            }
            (Phase::Play, Some(held)) if held.printed().suit() != held.suit() => {
                Some("You must follow trump, and your jack is one")
            }
            (Phase::Play, Some(held)) => Some(FOLLOW[held.suit()]),
            (Phase::Play, None) => Some(self.duty().1),
        }
    }
}

/// The seat opposite, in a game of two partnerships.
pub const fn partner(seat: usize) -> usize {
    seat ^ 2
}
