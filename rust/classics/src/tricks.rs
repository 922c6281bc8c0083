use crate::{Card, CardSet, Phase};

/// The most seats of any of these games.
pub const MOST_SEATS: usize = 7;

/// Something for each seat.
pub type BySeat<T> = [T; MOST_SEATS];

/// What all four games share: the hands, whose turn it is, and the trick on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tricks {
    pub(crate) hands: BySeat<CardSet>,
    /// The cards that not everyone has seen leave the game.
    pub(crate) live: CardSet,
    /// All of the trump suit, or nothing.
    pub(crate) trumps: CardSet,
    /// All of the suit led, or nothing before the lead.
    pub(crate) led: CardSet,
    pub(crate) trick: CardSet,
    /// The card that is winning the trick, and its seat.
    pub(crate) best: Card,
    winner: u8,
    pub(crate) taken: BySeat<u8>,
    /// A bit for each suit that a seat has failed to follow.
    pub(crate) voids: BySeat<u8>,
    pub(crate) phase: Phase,
    /// How many tricks have been played.
    pub(crate) done: u8,
    seats: u8,
    dealer: u8,
    turn: u8,
    /// How many seats have yet to play to this trick.
    waiting: u8,
    sits_out: Option<u8>,
}

impl Tricks {
    /// A table that waits for its first deal.
    pub(crate) fn new(seats: usize) -> Tricks {
        let seats = seats as u8;
        Tricks {
            seats,
            ..Tricks::default()
        }
    }

    /// The last seat deals round 0, and the seat after the dealer speaks first.
    pub(crate) fn deal(&mut self, number: usize, deal: &[Card], hand_size: usize, phase: Phase) {
        let seats = self.seats();
        *self = Tricks {
            live: deal.iter().copied().collect(),
            dealer: ((number + seats - 1) % seats) as u8,
            turn: (number % seats) as u8,
            phase,
            ..Tricks::new(seats)
        };
        for (hand, cards) in self.hands[..seats].iter_mut().zip(deal.chunks(hand_size)) {
            *hand = cards.iter().copied().collect();
        }
    }

    /// How many seats there are.
    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    /// The seat to move, or the lowest of several.
    pub fn turn(&self) -> usize {
        self.turn.into()
    }

    /// What kind of move comes next.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many tricks each seat has taken.
    pub fn taken(&self) -> &[u8] {
        &self.taken[..self.seats()]
    }

    pub(crate) fn dealer(&self) -> usize {
        self.dealer.into()
    }

    pub(crate) fn winner(&self) -> usize {
        self.winner.into()
    }

    pub(crate) fn trump(&self) -> Option<usize> {
        self.trumps.first().map(Card::suit)
    }

    pub(crate) fn is_lead(&self) -> bool {
        self.led.is_empty()
    }

    pub(crate) fn sits_out(&self) -> Option<usize> {
        self.sits_out.map(usize::from)
    }

    /// How many seats play to a trick.
    pub(crate) fn players(&self) -> usize {
        self.seats() - usize::from(self.sits_out.is_some())
    }

    /// The next seat that is playing.
    pub(crate) fn after(&self, seat: usize) -> usize {
        let step = |seat| {
            if seat + 1 == self.seats() {
                0
            } else {
                seat + 1
            }
        };
        match step(seat) {
            next if self.sits_out() == Some(next) => step(next),
            next => next,
        }
    }

    /// How many places round the table `other` is from `seat`.
    pub(crate) fn distance(&self, seat: usize, other: usize) -> usize {
        other + if other < seat { self.seats() } else { 0 } - seat
    }

    /// How many seats play to this trick after the one to move.
    pub(crate) fn count_later(&self) -> usize {
        usize::from(self.waiting).saturating_sub(1)
    }

    /// Those seats.
    pub(crate) fn later(&self) -> impl Iterator<Item = usize> {
        (0..self.count_later()).scan(self.turn(), |seat, _| {
            *seat = self.after(*seat);
            Some(*seat)
        })
    }

    /// The cards that would be winning the trick if they were played now.
    pub(crate) fn beating(&self) -> CardSet {
        match self.is_lead() {
            true => CardSet::ANY,
            false => CardSet::above(self.best) | (self.trumps - CardSet::suit(self.best.suit())),
        }
    }

    pub(crate) fn go_to(&mut self, phase: Phase, seat: usize) {
        (self.phase, self.turn, self.waiting) = (phase, seat as u8, self.players() as u8);
    }

    pub(crate) fn sit_out(&mut self, seat: usize) {
        self.sits_out = Some(seat as u8);
    }

    /// Goes on to the next bidder, or after the dealer to the first lead.
    pub(crate) fn end_bid(&mut self) {
        let is_last = self.turn == self.dealer;
        let phase = if is_last { Phase::Play } else { Phase::Bid };
        self.go_to(phase, self.after(self.turn()));
    }

    /// Plays a card for the seat to move. If that ends the trick it gives the trick's cards, and the
    /// turn is its winner's.
    #[inline]
    pub(crate) fn play(&mut self, card: Card) -> Option<CardSet> {
        let seat = self.turn();
        if self.beating().has(card) {
            (self.best, self.winner) = (card, self.turn);
        }
        match self.led.first() {
            None => self.led = CardSet::suit(card.suit()),
            Some(led) => self.voids[seat] |= u8::from(led.suit() != card.suit()) << led.suit(),
        }
        self.hands[seat] -= card;
        self.live -= card;
        self.trick |= card;
        self.waiting -= 1;
        if self.waiting > 0 {
            self.turn = self.after(seat) as u8;
            return None;
        }
        let is_last = self.hands[seat].is_empty();
        self.taken[self.winner()] += 1;
        (self.done, self.led) = (self.done + 1, CardSet::NONE);
        self.go_to(
            if is_last { Phase::Over } else { Phase::Play },
            self.winner(),
        );
        Some(std::mem::take(&mut self.trick))
    }
}
