//! Exact play of the last tricks of one deal, by alpha-beta search.

use super::world::{World, distinct};
use crate::Seat;
use crate::bits::{bit, highest, lowest};
use crate::compiled_rules::{CompiledRules, NO_CARD, beaters};
use crate::position::Position;

pub(super) struct Solver<'a> {
    pub compiled: &'a CompiledRules,
    pub world: &'a World,
    /// The seat whose score is wanted.
    pub seat: Seat,
    /// What both seats score in a whole round.
    pub total: u16,
    /// Cards played so far in the search.
    pub nodes: u64,
}

impl Solver<'_> {
    /// The seat's final score if both play perfectly with every card in sight. `live` is the
    /// cards not yet played.
    pub fn solve(&mut self, position: &Position, live: u64) -> u16 {
        self.search(position, live, 0, self.total)
    }

    /// The score, held to `alpha..=beta`.
    fn search(&mut self, position: &Position, live: u64, alpha: u16, beta: u16) -> u16 {
        let (least, most) = (
            position.scores[self.seat],
            self.total - position.scores[self.seat.other()],
        );
        if least >= beta || most <= alpha || least == most {
            return least.clamp(alpha, beta);
        }
        let (mut alpha, mut beta) = (alpha.max(least), beta.min(most));
        let maximising = position.turn == self.seat;
        let legal = position.legal(self.compiled);
        let bare = legal & !self.world.covering;
        let others = (live | bit(position.led)) & !bare;
        let mut cards = legal & !bare | distinct(self.compiled, bare, others, position.trumps);
        let winners = if position.led == NO_CARD {
            0
        } else {
            beaters(position.led, position.trumps)
        };
        while cards != 0 && alpha < beta {
            // High leads, cheap winners and cheap losers first: they cut the search soonest.
            let id = match (position.led, cards & winners) {
                (NO_CARD, _) => highest(cards),
                (_, 0) => lowest(cards),
                (_, winning) => lowest(winning),
            };
            cards ^= bit(id);
            let mut next = *position;
            next.play(self.compiled, &self.world.layout, id);
            self.nodes += 1;
            let score = self.search(&next, live ^ bit(id), alpha, beta);
            if maximising {
                alpha = score
            } else {
                beta = score
            }
        }
        if maximising { alpha } else { beta }
    }
}
