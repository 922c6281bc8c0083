//! One possible deal in mid-play, and what the seat to move could know of it.

use crate::bits::{bit, count, members};
use crate::compiled_rules::{CompiledRules, Id, NO_CARD, followers, trump_ids};
use crate::position::{Layout, Position};
use crate::{Move, Round, Rules};

/// The fixed facts of one deal.
#[derive(Clone, Copy, Debug)]
pub(super) struct World {
    pub layout: Layout,
    /// Open cards that start on a bottom card.
    pub covering: u64,
    /// Cards that reach a hand without the other seat seeing them.
    pub private: u64,
}

/// A position, and what its play has shown to both seats.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub position: Position,
    /// Cards not yet played.
    pub live: u64,
    /// Cards that each seat has shown not to be in its hand.
    pub ruled_out: [u64; 2],
}

/// What the seat to move knows. Policies get nothing else, so they play fair even in a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub mine: u64,
    /// The opponent's available cards that have been seen.
    pub theirs: u64,
    /// Cards not yet played whose place is unknown, and the top of the stock.
    pub unseen: u64,
    /// The unseen cards that the opponent may have available.
    pub suspects: u64,
    /// How many of them the opponent does have.
    pub hidden_count: usize,
    /// Which of `mine` and `theirs` lie on a bottom card.
    pub covering: u64,
    /// Which of `mine` the opponent has not seen.
    pub secret: u64,
    pub trumps: u64,
    pub led: Id,
    pub stock_top: Id,
    /// Whether my hand, then the opponent's, is locked.
    pub locked: [bool; 2],
}

impl World {
    /// The world of a deal, given as ids in the order of the notation.
    pub fn new(rules: &Rules, deal: &[Id]) -> World {
        let mut world = World {
            layout: Layout::EMPTY,
            covering: 0,
            private: 0,
        };
        let (shares, stock) = deal.split_at(2 * rules.cards_per_seat());
        for share in shares.chunks(rules.cards_per_seat()) {
            let (open, rest) = share.split_at(rules.slots());
            let (bottom, hand) = rest.split_at(rules.slots());
            for (&top, &under) in open.iter().zip(bottom) {
                world.layout.under[usize::from(top)] = under;
                world.covering |= bit(top);
            }
            world.private |= hand.iter().fold(0, |set, &id| set | bit(id));
        }
        world.layout.stock[..stock.len()].copy_from_slice(stock);
        world.private |= stock.chunks(2).fold(0, |set, drawn| set | bit(drawn[1]));
        world
    }

    /// The world of `round`, and its state after the moves made so far.
    pub fn of(round: &Round) -> (World, State) {
        let compiled = &round.compiled;
        let deal: Vec<Id> = round
            .deal()
            .cards()
            .iter()
            .map(|&card| compiled.id(card))
            .collect();
        let world = World::new(round.rules(), &deal);
        let live = compiled.ids(round.rules().deck.iter());
        let mut state = State {
            position: round.restarted().position,
            live,
            ruled_out: [0; 2],
        };
        round
            .moves()
            .for_each(|choice| state.make(compiled, &world, choice));
        (world, state)
    }
}

impl State {
    pub fn make(&mut self, compiled: &CompiledRules, world: &World, choice: Move) {
        match choice {
            Move::Trump(trump) => self.position.trumps = trump_ids(trump),
            Move::Card(card) => self.play(compiled, world, compiled.id(card)),
        }
    }

    #[inline]
    pub fn play(&mut self, compiled: &CompiledRules, world: &World, id: Id) {
        let Position {
            turn,
            led,
            trumps,
            drawn,
            ..
        } = self.position;
        if led != NO_CARD && self.position.locked[turn] == 0 {
            self.ruled_out[turn] |= compiled.ruled_out(led, id, trumps);
        }
        self.live &= !bit(id);
        self.position.play(compiled, &world.layout, id);
        if self.position.drawn != drawn {
            // The loser drew an unseen card, which may be anything.
            self.ruled_out[self.position.turn.other()] = 0;
        }
    }

    #[inline]
    pub fn outlook(&self, world: &World) -> Outlook {
        let position = &self.position;
        let (me, them) = (position.turn, position.turn.other());
        let mine = position.available[me];
        let hidden = position.available[them] & world.private;
        // What the leader uncovered may still be face down.
        let theirs = position.available[them] & !hidden & !world.layout.beneath(position.led);
        let unseen = self.live & !mine & !theirs;
        let stock_top = world.layout.stock[usize::from(position.drawn) & 63];
        Outlook {
            mine,
            theirs,
            unseen,
            suspects: if hidden == 0 {
                0
            } else {
                unseen & !self.ruled_out[them] & !bit(stock_top)
            },
            hidden_count: count(hidden),
            covering: world.covering & (mine | theirs),
            secret: world.private & mine,
            trumps: position.trumps,
            led: position.led,
            stock_top,
            locked: [position.locked[me] != 0, position.locked[them] != 0],
        }
    }
}

/// Keeps one of each run of `cards` that play alike: neighbours in a suit, worth the same, with
/// none of the `others` between them.
#[inline]
pub(super) fn distinct(compiled: &CompiledRules, cards: u64, others: u64, trumps: u64) -> u64 {
    let mut kept = cards;
    let mut previous = NO_CARD;
    for id in members(cards) {
        let between = bit(id).wrapping_sub(bit(previous));
        let same_suit = followers(id, trumps) & bit(previous) != 0;
        if same_suit && others & between == 0 && compiled.points(id) == compiled.points(previous) {
            kept ^= bit(id);
        }
        previous = id;
    }
    kept
}
