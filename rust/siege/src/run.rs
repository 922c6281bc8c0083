//! Five stages: the cards, the turns and the drafts between them.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::{Board, Card, Event, Half, LANES, Play, Side, mirror};

/// Stages in a run.
pub const STAGES: usize = 5;
/// No card is drawn into a hand of this many.
pub const HAND_LIMIT: usize = 5;

/// Castle health in each stage: the player's, then the enemy's.
const CASTLES: [(u16, u16); STAGES] = [(20, 30), (25, 40), (30, 50), (40, 60), (50, 75)];
/// The ranks of the cards drafted after each stage.
const DRAFT_RANKS: [[i32; PICKS]; STAGES - 1] = [[1, 2], [2, 2], [2, 3], [3, 3]];
pub(crate) const PICKS: usize = 2;
const OFFERS: usize = 3;
const FIRST_HAND: usize = 3;

/// What a run is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Cards, or the end of the turn.
    Battle,
    /// A pick from the offers.
    Draft,
    /// The last castle has fallen.
    Won,
    /// The player's castle has fallen.
    Lost,
}

/// A step that a run cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("the run is in the {0:?} phase")]
    WrongPhase(Phase),
    #[error("there is no card at that index")]
    NoSuchCard,
    #[error("there is no such lane")]
    NoSuchLane,
    #[error("the first deck is empty")]
    EmptyDeck,
    #[error("drafting needs an attack half and a defense half of rank {0}")]
    MissingHalves(i32),
}

/// A whole game.
///
/// In a turn, the caller performs any cards on [`board_mut`](Self::board_mut) and reports each to
/// [`spend`](Self::spend), performs [`enemy_plays`](Self::enemy_plays), and calls
/// [`end_turn`](Self::end_turn).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub(crate) phase: Phase,
    pub(crate) stage: usize,
    pub(crate) turn: u32,
    pub(crate) board: Board,
    pub(crate) hand: Vec<Card>,
    pub(crate) deck: Vec<Card>,
    pub(crate) discards: Vec<Card>,
    /// The offers of every pick still to come, the next one first.
    pub(crate) drafts: Vec<Vec<Card>>,
    pub(crate) log: Vec<Play>,
    pub(crate) script: Vec<Play>,
    seed: u32,
    shuffles: u32,
}

impl Run {
    /// Starts stage 1 with `deck`, and settles now what each draft will offer from `halves`.
    pub fn new(deck: Vec<Card>, halves: &[Half], seed: u32) -> Result<Self, RunError> {
        if deck.is_empty() {
            return Err(RunError::EmptyDeck);
        }
        let mut run = Self {
            phase: Phase::Battle,
            stage: 0,
            turn: 1,
            board: Board::new(0, 0),
            hand: Vec::new(),
            deck,
            discards: Vec::new(),
            drafts: Vec::new(),
            log: mirror::opening(),
            script: Vec::new(),
            seed,
            shuffles: 0,
        };
        for &rank in DRAFT_RANKS.as_flattened() {
            let mut offers = pairings(halves, rank);
            if offers.is_empty() {
                return Err(RunError::MissingHalves(rank));
            }
            offers.shuffle(&mut run.rng());
            offers.truncate(OFFERS);
            run.drafts.push(offers);
        }
        run.next_stage();
        Ok(run)
    }

    /// What the run is waiting for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// From 1 to [`STAGES`]. During a draft, the stage just won.
    pub fn stage(&self) -> usize {
        self.stage
    }

    /// Counted from 1 in each stage.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The field.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The field, for card effects.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// The player's hand, oldest card first.
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// Cards left to draw before the discards are shuffled.
    pub fn deck_len(&self) -> usize {
        self.deck.len()
    }

    /// The cards to pick from; none outside a draft.
    pub fn offers(&self) -> &[Card] {
        match (self.phase, self.drafts.first()) {
            (Phase::Draft, Some(offers)) => offers,
            _ => &[],
        }
    }

    /// Picks left in this draft; 0 outside one.
    pub fn picks_left(&self) -> usize {
        match self.phase {
            Phase::Draft => self.drafts.len() - PICKS * (STAGES - self.stage - 1),
            _ => 0,
        }
    }

    /// What the enemy will try this turn.
    pub fn enemy_plays(&self) -> impl Iterator<Item = &Play> {
        mirror::due(&self.script, self.turn)
    }

    /// The id of every half that the run may still need.
    pub fn half_ids(&self) -> impl Iterator<Item = &str> {
        let piles = [&self.hand, &self.deck, &self.discards]
            .into_iter()
            .chain(&self.drafts);
        let cards = piles
            .flatten()
            .flat_map(|card| [&card.attack, &card.defense]);
        let plays = self.log.iter().chain(&self.script).map(|play| &play.half);
        cards.chain(plays).map(String::as_str)
    }

    /// Discards a hand card that was performed on `lane`, and logs it for the next enemy.
    pub fn spend(&mut self, index: usize, lane: usize) -> Result<(), RunError> {
        self.expect(Phase::Battle)?;
        let card = self.hand.get(index).ok_or(RunError::NoSuchCard)?;
        if lane >= LANES {
            return Err(RunError::NoSuchLane);
        }
        self.log.push(Play {
            turn: self.turn,
            half: card.half(lane).into(),
            lane,
        });
        self.discards.push(self.hand.remove(index));
        Ok(())
    }

    /// Fights, and then either ends the stage or draws for the next turn.
    pub fn end_turn(&mut self) -> Result<Vec<Event>, RunError> {
        self.expect(Phase::Battle)?;
        let events = self.board.fight();
        match self.board.loser() {
            Some(Side::Player) => self.phase = Phase::Lost,
            Some(Side::Enemy) if self.stage == STAGES => self.phase = Phase::Won,
            Some(Side::Enemy) => self.phase = Phase::Draft,
            None => {
                self.turn = self.turn.saturating_add(1);
                self.draw();
            }
        }
        Ok(events)
    }

    /// Adds an offered card to the deck. The draft's last pick starts the next stage.
    pub fn pick(&mut self, index: usize) -> Result<(), RunError> {
        self.expect(Phase::Draft)?;
        let card = self.offers().get(index).ok_or(RunError::NoSuchCard)?;
        self.deck.push(card.clone());
        self.drafts.remove(0);
        if self.picks_left() == 0 {
            self.next_stage();
        }
        Ok(())
    }

    fn expect(&self, phase: Phase) -> Result<(), RunError> {
        if self.phase == phase {
            Ok(())
        } else {
            Err(RunError::WrongPhase(self.phase))
        }
    }

    fn next_stage(&mut self) {
        let (player, enemy) = CASTLES[self.stage];
        self.board = Board::new(player, enemy);
        self.stage += 1;
        self.turn = 1;
        self.phase = Phase::Battle;
        self.script = std::mem::take(&mut self.log);
        self.discards.append(&mut self.deck);
        self.discards.append(&mut self.hand);
        for _ in 0..FIRST_HAND {
            self.draw();
        }
    }

    fn draw(&mut self) {
        if self.hand.len() >= HAND_LIMIT {
            return;
        }
        if self.deck.is_empty() {
            let mut rng = self.rng();
            self.deck.append(&mut self.discards);
            self.deck.shuffle(&mut rng);
        }
        self.hand.extend(self.deck.pop());
    }

    /// A generator for one shuffle, so that a save needs only two small numbers for chance.
    fn rng(&mut self) -> Pcg64Mcg {
        self.shuffles = self.shuffles.wrapping_add(1);
        Pcg64Mcg::seed_from_u64(u64::from(self.seed) << 32 | u64::from(self.shuffles))
    }
}

fn pairings(halves: &[Half], rank: i32) -> Vec<Card> {
    let ids = |is_attack| {
        let fits = move |half: &&Half| half.rank == rank && half.is_attack == is_attack;
        halves.iter().filter(fits).map(|half| &half.id)
    };
    ids(true)
        .flat_map(|attack| {
            ids(false).map(|defense| Card {
                attack: attack.clone(),
                defense: defense.clone(),
            })
        })
        .collect()
}
