//! What a seat may know. Every secret is kept here and nowhere else.
//!
//! A view is built up from an allow-list, never by blanking a copy of the round, so a field added
//! to [`Round`] stays secret until this file hands it out.

use serde::{Deserialize, Serialize};

use crate::bits::bit;
use crate::compiled_rules::{CompiledRules, followers, trump_ids};
use crate::{
    Card, CardSet, Event, IllegalMove, Move, Round, Rules, Seat, Sight, Standing, Trump, TurnUp,
};

/// The table as one seat sees it: enough to draw it, to list the legal moves and to think.
///
/// No method panics, whatever the fields hold, so a view from a remote peer is safe to ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The rules in force.
    pub rules: Rules,
    /// The seat that is looking.
    pub seat: Seat,
    /// The seat that chooses trump and leads first in this round.
    pub chooser: Seat,
    /// `None` when the round is over.
    pub to_move: Option<Seat>,
    /// `None` until trump is chosen.
    pub trump: Option<Trump>,
    /// The card in the middle, played by the seat that is not to move.
    pub led: Option<Card>,
    /// Each seat's cards and score.
    pub sides: [Side; 2],
    /// Cards left in the stock, the top one included.
    pub stock_count: u8,
    /// The top card of the stock, if it is face up.
    pub stock_top: Option<Card>,
    /// Every event of the round so far, as this seat saw it.
    pub history: Vec<Event>,
    /// How the match stands, or `None` for a round on its own.
    pub standing: Option<Standing>,
}

/// One seat's part of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// The grid, row by row from the front.
    pub grid: Vec<Slot>,
    /// The hand's cards if the viewer may see them, and otherwise empty.
    pub hand: CardSet,
    /// Cards in the hand, seen or not.
    pub hand_count: u8,
    /// Whether the hand still lies face down, unseen even by its owner.
    pub hand_locked: bool,
    /// The cards of the tricks taken.
    pub won: CardSet,
    /// Tricks taken, whether or not they score.
    pub tricks: u8,
    /// The score towards the quota.
    pub score: u16,
}

/// One place in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    /// The card in the open layer.
    pub open: Face,
    /// Whether a face-down bottom card lies here.
    pub bottom: bool,
}

/// What shows in the open layer of a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    /// No card.
    Empty,
    /// A card that stays face down until trump is chosen.
    Down,
    /// A card that both seats see.
    Up(Card),
}

impl Face {
    /// The card, if it is face up.
    pub const fn card(self) -> Option<Card> {
        match self {
            Face::Up(card) => Some(card),
            Face::Empty | Face::Down => None,
        }
    }
}

impl Event {
    /// The event as `viewer` may see it.
    pub fn seen_by(self, viewer: Seat) -> Event {
        match self {
            Event::HandUnlocked { seat, cards } => Event::HandUnlocked {
                seat,
                cards: cards.filter(|_| seat == viewer),
            },
            Event::Drew {
                seat,
                card,
                face_up,
            } => Event::Drew {
                seat,
                card: card.filter(|_| face_up || seat == viewer),
                face_up,
            },
            Event::TrumpChosen { .. }
            | Event::OpenCardShown { .. }
            | Event::Played { .. }
            | Event::TrickWon { .. }
            | Event::TurnedUp { .. }
            | Event::StockTurned { .. }
            | Event::RoundOver { .. }
            | Event::MatchOver { .. } => self,
        }
    }
}

impl Round {
    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> View {
        let sight = if self.trump().is_some() {
            Sight::Table
        } else {
            self.rules().chooser_sees
        };
        let history: Vec<Event> = self
            .events()
            .into_iter()
            .map(|event| event.seen_by(seat))
            .collect();
        View {
            rules: *self.rules(),
            seat,
            chooser: self.chooser(),
            to_move: self.to_move(),
            trump: self.trump(),
            led: self.led(),
            sides: Seat::ALL.map(|owner| self.side(owner, seat, sight, &history)),
            stock_count: self.stock().len() as u8,
            stock_top: self
                .stock()
                .first()
                .copied()
                .filter(|_| sight == Sight::Table),
            history,
            standing: None,
        }
    }

    fn side(&self, owner: Seat, viewer: Seat, sight: Sight, history: &[Event]) -> Side {
        let [open, bottom, _] = self.share(owner);
        let waits_to_turn =
            |top| self.led() == Some(top) && self.rules().turn_up == TurnUp::AfterTrick;
        let grid = (0..)
            .zip(open.iter().zip(bottom))
            .map(|(slot, (&top, &under))| {
                if self.is_available(owner, top) {
                    let shown = self.shows_open_card(sight, owner, slot);
                    Slot {
                        open: if shown { Face::Up(top) } else { Face::Down },
                        bottom: true,
                    }
                } else if waits_to_turn(top) {
                    Slot {
                        open: Face::Empty,
                        bottom: true,
                    }
                } else if self.is_available(owner, under) {
                    Slot {
                        open: Face::Up(under),
                        bottom: false,
                    }
                } else {
                    Slot {
                        open: Face::Empty,
                        bottom: false,
                    }
                }
            });
        let hand = self.hand(owner);
        let hand_locked =
            self.position.locked[owner] != 0 || (sight == Sight::FrontRow && !hand.is_empty());
        let won = history.iter().filter_map(|event| match *event {
            Event::TrickWon { seat, cards, .. } if seat == owner => Some(cards),
            _ => None,
        });
        Side {
            grid: grid.collect(),
            hand: if owner == viewer && !hand_locked {
                hand
            } else {
                CardSet::EMPTY
            },
            hand_count: hand.len() as u8,
            hand_locked,
            won: won.flatten().collect(),
            tricks: self.tricks()[owner],
            score: self.scores()[owner],
        }
    }

    pub(crate) fn shows_open_card(&self, sight: Sight, owner: Seat, slot: u8) -> bool {
        match sight {
            Sight::Table => true,
            Sight::Hand => false,
            Sight::FrontRow => owner == self.chooser() && slot < self.rules().grid_columns,
        }
    }
}

impl Side {
    /// The face-up cards of the grid, and the hand if the viewer sees it.
    pub fn visible(&self) -> CardSet {
        self.grid
            .iter()
            .filter_map(|slot| slot.open.card())
            .collect::<CardSet>()
            | self.hand
    }
}

impl View {
    /// This seat's moves in listing order: none unless it is to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.to_move != Some(self.seat) {
            return Vec::new();
        }
        let side = &self.sides[self.seat];
        let cards = match (self.trump, self.led) {
            (None, _) => {
                let front_row = side.grid.iter().take(self.rules.grid_columns.into());
                let choices = self
                    .rules
                    .trump_choices(front_row.filter_map(|slot| slot.open.card()));
                return choices.into_iter().map(Move::Trump).collect();
            }
            (Some(_), None) => side.visible(),
            (Some(trump), Some(led)) => {
                let compiled = CompiledRules::new(&self.rules);
                compiled.cards(compiled.responses(
                    compiled.ids(side.visible().iter()),
                    compiled.id(led),
                    trump_ids(trump),
                ))
            }
        };
        cards.iter().map(Move::Card).collect()
    }

    /// Whether this seat may make the move now, and why not.
    pub fn check(&self, choice: Move) -> Result<(), IllegalMove> {
        let legal = self.legal_moves();
        if legal.contains(&choice) {
            return Ok(());
        }
        Err(match (self.to_move, choice, self.trump) {
            (None, ..) => IllegalMove::RoundOver,
            (Some(seat), ..) if seat != self.seat => IllegalMove::NotYourTurn,
            (_, Move::Trump(trump), None) => IllegalMove::TrumpNotOffered(trump),
            (_, Move::Trump(_), Some(_)) => IllegalMove::TrumpSettled,
            (_, Move::Card(_), None) => IllegalMove::ChooseTrumpFirst,
            (_, Move::Card(card), Some(trump)) => self.why_not(card, trump),
        })
    }

    fn why_not(&self, card: Card, trump: Trump) -> IllegalMove {
        let visible = self.sides[self.seat].visible();
        let Some(led) = self.led.filter(|_| visible.contains(card)) else {
            return IllegalMove::NotAvailable(card);
        };
        let compiled = CompiledRules::new(&self.rules);
        let (available, trumps) = (compiled.ids(visible.iter()), trump_ids(trump));
        let following = available & followers(compiled.id(led), trumps);
        let played = bit(compiled.id(card));
        if following & played != 0 || (following == 0 && trumps & played != 0) {
            IllegalMove::MustOvertake(led)
        } else if following != 0 && !self.rules.is_trump(led, trump) {
            IllegalMove::MustFollow(led.suit())
        } else {
            // A permanent trump does not show the suit that it follows, so "trump" is clearer.
            match trump.suit() {
                Some(suit) if following != 0 && self.rules.permanent_trumps.is_empty() => {
                    IllegalMove::MustFollow(suit)
                }
                _ => IllegalMove::MustTrump,
            }
        }
    }
}
