//! A round through one seat's eyes, and the habits that serve in any trick game.

use crate::{Card, CardSet, Choices, Round, Tricks};

pub struct Eye<'a> {
    /// Only its public parts may be read.
    pub tricks: &'a Tricks,
    pub seat: usize,
    pub hand: CardSet,
    /// The cards that another seat may hold.
    pub unseen: CardSet,
    pub choices: Choices,
    /// The cards that would be winning the trick.
    pub beating: CardSet,
}

impl<'a> Eye<'a> {
    /// For a seat that is to move.
    #[inline]
    pub fn new(round: &'a impl Round, seat: usize) -> Eye<'a> {
        let tricks = round.tricks();
        let hand = tricks.hands[seat];
        Eye {
            tricks,
            seat,
            hand,
            unseen: tricks.live - hand,
            choices: round.legal(seat),
            beating: tricks.beating(),
        }
    }

    pub fn legal(&self) -> CardSet {
        self.choices.cards()
    }

    /// The legal cards that would be winning the trick.
    pub fn winners(&self) -> CardSet {
        self.legal() & self.beating
    }

    pub fn is_last(&self) -> bool {
        self.tricks.count_later() == 0
    }

    /// How many unseen cards of its suit are higher.
    pub fn above(&self, card: Card) -> usize {
        (self.unseen & CardSet::above(card)).len()
    }

    /// How many are lower.
    pub fn below(&self, card: Card) -> usize {
        (self.unseen & CardSet::below(card)).len()
    }

    /// The cards in hand that no unseen card of their suit beats.
    #[inline]
    pub fn masters(&self) -> CardSet {
        let of_suit = |suit| match self.unseen.in_suit(suit).last() {
            Some(top) => CardSet::above(top),
            None => CardSet::suit(suit),
        };
        self.hand & (of_suit(0) | of_suit(1) | of_suit(2) | of_suit(3))
    }

    /// The cards in hand that are under every unseen card of their suit, if there are any.
    #[inline]
    pub fn losers(&self) -> CardSet {
        let of_suit = |suit| {
            let bottom = self.unseen.in_suit(suit).first();
            bottom.map_or(CardSet::NONE, CardSet::below)
        };
        self.hand & (of_suit(0) | of_suit(1) | of_suit(2) | of_suit(3))
    }

    /// Whether a seat has shown that it can trump a suit, as far as anyone can tell.
    pub fn may_ruff(&self, seat: usize, suit: usize) -> bool {
        let is_void = |suit: usize| self.tricks.voids[seat] >> suit & 1 != 0;
        let trump = self.tricks.trump().filter(|&trump| trump != suit);
        trump.is_some_and(|trump| is_void(suit) && !is_void(trump))
            && self.unseen.meets(self.tricks.trumps)
    }

    /// Trumps are worth more than any other card.
    fn worth(&self, card: Card) -> (bool, bool, usize) {
        let is_trump = self.tricks.trumps.has(card);
        (is_trump, self.above(card) == 0, card.rank())
    }

    /// The card that is missed least, from some that are legal or else from all.
    pub fn cheapest(&self, cards: CardSet) -> Card {
        let length = |card: Card| self.hand.in_suit(card.suit()).len();
        let cards = cards.or(self.legal()).iter();
        let found = cards.min_by_key(|&card| (self.worth(card), length(card)));
        found.unwrap_or_default()
    }

    /// The likeliest to win a trick.
    pub fn dearest(&self, cards: CardSet) -> Card {
        let cards = cards.or(self.legal()).iter();
        let found = cards.max_by_key(|&card| self.worth(card));
        found.unwrap_or_default()
    }

    /// The card that is likeliest to lose if it is led.
    pub fn safest_lead(&self, cards: CardSet) -> Card {
        let risk = |&card: &Card| {
            let (above, below) = (self.above(card), self.below(card));
            (100 * below + 1) / (above + below).max(1) + 200 * usize::from(above == 0)
        };
        let found = cards.or(self.legal()).iter().min_by_key(risk);
        found.unwrap_or_default()
    }

    /// Stays out of the trick with the best card that can be spared. If it cannot, it goes low in
    /// the hope of being overtaken.
    pub fn duck(&self) -> Card {
        match self.legal() - self.beating {
            _ if self.tricks.is_lead() => self.safest_lead(self.legal()),
            losing if !losing.is_empty() => self.dearest(losing),
            _ if self.is_last() => self.dearest(self.legal()),
            _ => self.cheapest(self.legal()),
        }
    }

    /// Goes for the trick as cheaply as is likely to hold, and leaves a partner's good card alone.
    pub fn contest(&self, partner: Option<usize>) -> Card {
        let (tricks, winners) = (self.tricks, self.winners());
        let low = self.cheapest(self.legal());
        let Some(led) = tricks.led.first().map(Card::suit) else {
            return self.lead_to_win(partner);
        };
        let foes = || tricks.later().filter(|&seat| Some(seat) != partner);
        let follows = self.hand.meets(tricks.led);
        let is_threatened = foes().any(|seat| self.may_ruff(seat, led));
        if Some(tricks.winner()) == partner {
            let is_good = self.above(tricks.best) == 0 || tricks.best.suit() != led;
            let gains = |&card: &Card| self.above(card) < self.above(tricks.best);
            let better: CardSet = winners.iter().filter(gains).collect();
            return match is_good || foes().next().is_none() {
                false if follows && better.meets(self.masters()) => {
                    self.cheapest(better & self.masters())
                }
                false if !better.is_empty() && self.above(tricks.best) > 2 && follows => {
                    self.dearest(better)
                }
                _ => low,
            };
        }
        let has_help = tricks.later().any(|seat| Some(seat) == partner);
        match winners.is_empty() {
            true => low,
            false if foes().next().is_none() || !follows || is_threatened => self.cheapest(winners),
            false if winners.meets(self.masters()) => self.cheapest(winners & self.masters()),
            // Second hand low, and third hand high.
            false if has_help => low,
            false => self.dearest(winners),
        }
    }

    fn lead_to_win(&self, partner: Option<usize>) -> Card {
        let (tricks, legal) = (self.tricks, self.legal());
        let foes = || tricks.later().filter(|&seat| Some(seat) != partner);
        let is_safe = |card: &Card| !foes().any(|seat| self.may_ruff(seat, card.suit()));
        let safe: CardSet = (legal - tricks.trumps).iter().filter(is_safe).collect();
        let is_ruffed = |card: &Card| partner.is_some_and(|seat| self.may_ruff(seat, card.suit()));
        let masters = (safe & self.masters()).or(legal & tricks.trumps & self.masters());
        match masters.is_empty() {
            true => {
                let for_partner: CardSet = safe.iter().filter(is_ruffed).collect();
                self.cheapest(for_partner.or(safe))
            }
            false => self.dearest(masters),
        }
    }
}
