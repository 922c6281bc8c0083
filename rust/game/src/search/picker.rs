use crate::{Chance, Fault, Game, Move, Offer, Seat};

/// Finds the move that a game's policy likes best, asking about one at a time.
#[derive(Clone, Default)]
pub(super) struct Picker {
    /// In a random order, which breaks ties.
    unasked: Vec<Move>,
    best: Option<(f64, Move)>,
}

impl Picker {
    /// A selection that allows more than `ways` moves is tried in that many random ways.
    pub fn new(offers: &[Offer], ways: usize, chance: &mut Chance) -> Picker {
        let mut unasked = Vec::with_capacity(offers.len());
        for offer in offers {
            match offer {
                Offer::Move(choice) => unasked.push(choice.clone()),
                Offer::Selection(selection) if offer.moves().nth(ways).is_some() => {
                    unasked.extend((0..ways).map(|_| selection.fill_up(&[], chance)));
                }
                Offer::Selection(_) => unasked.extend(offer.moves()),
            }
        }
        chance.shuffle(&mut unasked);
        let best = None;
        Picker { unasked, best }
    }

    /// Gives the move once all have been asked about, and any move if the game has no policy.
    pub fn step<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
    ) -> Result<Option<Move>, Fault> {
        if let Some(choice) = self.unasked.pop() {
            let is_forced = self.unasked.is_empty() && self.best.is_none();
            if is_forced || !game.has_policy() {
                return Ok(Some(choice));
            }
            let score = game.score_move(state, seat, &choice)?;
            if self.best.as_ref().is_none_or(|best| score > best.0) {
                self.best = Some((score, choice));
            }
        }
        let best = self.best.take_if(|_| self.unasked.is_empty());
        Ok(best.map(|(_, choice)| choice))
    }
}
