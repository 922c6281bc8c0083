use crate::bits::bit;
use crate::compiled_rules::{CompiledRules, NO_CARD, trump_ids};
use crate::position::{Layout, Position};
use crate::{
    Card, CardSet, Deal, DealError, Event, IllegalMove, List, Move, Rules, Seat, Sight, Trump,
    TrumpRule, TurnUp,
};

/// One deal being played, with nothing hidden. It is `Copy` and never allocates to move.
///
/// This is the whole state, with every hidden card. A player, an AI or a remote peer gets only [`Round::view`].
/// For several rounds with a running score, use [`Match`](crate::Match).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    deal: Deal,
    chooser: Seat,
    trump: Option<Trump>,
    played: List<Card, 52>,
    pub(crate) compiled: CompiledRules,
    pub(crate) layout: Layout,
    pub(crate) position: Position,
}

impl Round {
    /// Starts a round. The first share of `deal` goes to `chooser`, who also leads first.
    pub fn new(rules: &Rules, deal: Deal, chooser: Seat) -> Result<Round, DealError> {
        rules.validate()?;
        deal.check(rules)?;
        Ok(Round::dealt(
            *rules,
            CompiledRules::new(rules),
            deal,
            chooser,
        ))
    }

    fn dealt(rules: Rules, compiled: CompiledRules, deal: Deal, chooser: Seat) -> Round {
        let mut layout = Layout::EMPTY;
        let mut position = Position::empty(chooser);
        for seat in Seat::ALL {
            let [open, bottom, hand] = deal.share(&rules, seat == chooser);
            for (&top, &under) in open.iter().zip(bottom) {
                layout.under[usize::from(compiled.id(top))] = compiled.id(under);
            }
            position.available[seat] = compiled.ids(open.iter().copied());
            let hands = if rules.hand_lock {
                &mut position.locked
            } else {
                &mut position.available
            };
            hands[seat] |= compiled.ids(hand.iter().copied());
        }
        let stock = deal.stock(&rules);
        for (place, &card) in layout.stock.iter_mut().zip(stock) {
            *place = compiled.id(card);
        }
        let trump = match rules.trump_rule {
            TrumpRule::Candidates | TrumpRule::Named => None,
            TrumpRule::Turned => Some(Trump::Suit(stock[0].suit())),
            TrumpRule::NoTrump => Some(rules.suitless_trump()),
        };
        position.trumps = trump.map_or(0, trump_ids);
        Round {
            rules,
            deal,
            chooser,
            trump,
            played: List::default(),
            compiled,
            layout,
            position,
        }
    }

    /// The same deal before its first move.
    pub fn restarted(&self) -> Round {
        Round::dealt(self.rules, self.compiled, self.deal, self.chooser)
    }

    /// The rules in force.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cards as they were dealt.
    pub const fn deal(&self) -> Deal {
        self.deal
    }

    /// The seat that chooses trump and leads first. The other is the dealer.
    pub const fn chooser(&self) -> Seat {
        self.chooser
    }

    /// `None` until trump is chosen.
    pub const fn trump(&self) -> Option<Trump> {
        self.trump
    }

    /// The card that waits for an answer.
    pub fn led(&self) -> Option<Card> {
        (self.position.led != NO_CARD).then(|| self.compiled.card(self.position.led))
    }

    /// `None` when the round is over.
    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        (!self.is_over()).then_some(self.position.turn)
    }

    /// Whether every card has been played.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.position.is_over()
    }

    /// Tricks taken by each seat, whether or not they score.
    pub const fn tricks(&self) -> [u8; 2] {
        self.position.tricks
    }

    /// What each seat has scored towards its quota.
    pub const fn scores(&self) -> [u16; 2] {
        self.position.scores
    }

    /// The seat that has met its quota. `None` in a finished round is a draw.
    pub fn winner(&self) -> Option<Seat> {
        self.rules.winner(self.scores(), self.chooser)
    }

    /// The moves so far. Playing them on [`Round::restarted`] gives this round again.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let chosen = self.trump.filter(|_| self.rules.has_trump_choice());
        chosen
            .map(Move::Trump)
            .into_iter()
            .chain(self.played.iter().copied().map(Move::Card))
    }

    /// The cards that may be played now: none while trump is being chosen.
    #[inline]
    pub fn legal_cards(&self) -> CardSet {
        match self.trump {
            Some(_) => self.compiled.cards(self.position.legal(&self.compiled)),
            None => CardSet::EMPTY,
        }
    }

    /// The moves of the seat to move, in listing order.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.trump.is_some() {
            return self.legal_cards().iter().map(Move::Card).collect();
        }
        let [open, ..] = self.share(self.chooser);
        let front_row = open.iter().copied().take(self.rules.grid_columns.into());
        self.rules
            .trump_choices(front_row)
            .into_iter()
            .map(Move::Trump)
            .collect()
    }

    /// Makes a move for the seat to move and says what happened, or refuses it and changes nothing.
    pub fn play(&mut self, choice: Move) -> Result<Vec<Event>, IllegalMove> {
        if !choice
            .card()
            .is_some_and(|card| self.legal_cards().contains(card))
        {
            // The reason comes from the mover's view, so that it cannot give a card away.
            self.view(self.position.turn).check(choice)?;
        }
        let mut events = Vec::new();
        self.play_and_report(choice, &mut events);
        Ok(events)
    }

    /// Makes a move without checking it, reporting it or allocating.
    ///
    /// # Panics
    ///
    /// After a move that is not in [`Round::legal_moves`] the round is nonsense, and any method
    /// may panic.
    #[inline]
    pub fn play_unchecked(&mut self, choice: Move) {
        match choice {
            Move::Trump(trump) => {
                self.trump = Some(trump);
                self.position.trumps = trump_ids(trump);
            }
            Move::Card(card) => {
                self.played.push(card);
                self.position
                    .play(&self.compiled, &self.layout, self.compiled.id(card));
            }
        }
    }

    /// Everything that has happened since the deal, with nothing hidden.
    pub(crate) fn events(&self) -> Vec<Event> {
        let mut replay = self.restarted();
        let mut events = Vec::with_capacity(2 * self.played.len() + 4);
        self.moves()
            .for_each(|choice| replay.play_and_report(choice, &mut events));
        events
    }

    /// A seat's open, bottom and hand cards as they were dealt.
    pub(crate) fn share(&self, seat: Seat) -> [&[Card]; 3] {
        self.deal.share(&self.rules, seat == self.chooser)
    }

    /// What is left of the stock, from the top.
    pub(crate) fn stock(&self) -> &[Card] {
        &self.deal.stock(&self.rules)[self.position.drawn.into()..]
    }

    /// The cards in a seat's hand, locked or not.
    pub(crate) fn hand(&self, seat: Seat) -> CardSet {
        let [open, bottom, _] = self.share(seat);
        let grid = self.compiled.ids(open.iter().chain(bottom).copied());
        self.compiled
            .cards((self.position.available[seat] | self.position.locked[seat]) & !grid)
    }

    pub(crate) fn is_available(&self, seat: Seat, card: Card) -> bool {
        self.position.available[seat] & bit(self.compiled.id(card)) != 0
    }

    fn play_and_report(&mut self, choice: Move, events: &mut Vec<Event>) {
        let (before, led) = (self.position, self.led());
        let seat = before.turn;
        self.play_unchecked(choice);
        let card = match choice {
            Move::Card(card) => card,
            Move::Trump(trump) => {
                events.push(Event::TrumpChosen { seat, trump });
                return self.report_table_shown(events);
            }
        };
        let [open, bottom, _] = self.share(seat);
        let slot = open.iter().chain(bottom).position(|&other| other == card);
        events.push(Event::Played {
            seat,
            card,
            slot: slot.map(|slot| (slot % open.len()) as u8),
        });
        if self.rules.turn_up == TurnUp::AtOnce {
            events.extend(self.uncovered(seat, card));
        }
        let Some(led) = led else { return };

        let winner = self.position.turn;
        let worth = self.position.scores[winner] - before.scores[winner];
        events.push(Event::TrickWon {
            seat: winner,
            cards: [led, card],
            worth,
        });
        if self.rules.turn_up == TurnUp::AfterTrick {
            events.extend(self.uncovered(seat.other(), led));
            events.extend(self.uncovered(seat, card));
        }
        for seat in [winner, winner.other()] {
            if before.locked[seat] != self.position.locked[seat] {
                events.push(Event::HandUnlocked {
                    seat,
                    cards: Some(self.hand(seat)),
                });
            }
        }
        if let [first, second, rest @ ..] = &self.deal.stock(&self.rules)[before.drawn.into()..] {
            events.push(Event::Drew {
                seat: winner,
                card: Some(*first),
                face_up: true,
            });
            events.push(Event::Drew {
                seat: winner.other(),
                card: Some(*second),
                face_up: false,
            });
            events.extend(rest.first().map(|&card| Event::StockTurned { card }));
        }
        if self.is_over() {
            events.push(Event::RoundOver {
                scores: self.scores(),
                winner: self.winner(),
            });
        }
    }

    /// The turning of the bottom card under `top`, if it had one.
    fn uncovered(&self, seat: Seat, top: Card) -> Option<Event> {
        let [open, bottom, _] = self.share(seat);
        let slot = open.iter().position(|&card| card == top)?;
        Some(Event::TurnedUp {
            seat,
            slot: slot as u8,
            card: bottom[slot],
        })
    }

    /// Reports what was kept from sight until trump was chosen.
    fn report_table_shown(&self, events: &mut Vec<Event>) {
        let sight = self.rules.chooser_sees;
        if sight == Sight::Table {
            return;
        }
        for seat in [self.chooser, self.chooser.other()] {
            let [open, _, hand] = self.share(seat);
            for (slot, &card) in (0..).zip(open) {
                if !self.shows_open_card(sight, seat, slot) {
                    events.push(Event::OpenCardShown { seat, slot, card });
                }
            }
            if sight == Sight::FrontRow && !self.rules.hand_lock && !hand.is_empty() {
                events.push(Event::HandUnlocked {
                    seat,
                    cards: Some(self.hand(seat)),
                });
            }
        }
        events.extend(
            self.stock()
                .first()
                .map(|&card| Event::StockTurned { card }),
        );
    }
}
