//! What the expert is measured against: information-set Monte Carlo tree search with random playouts.
//! Its deals keep to the voids and the known cards, and it reads nothing into anyone's choices.

use baize_game::{Chance, Terms};

use super::Bot;
use super::dealer::Dealer;
use super::goal::margin;
use super::thinker::{Answer, Mind};
use crate::{Choices, Phase};

/// For rewards in units of [`Bot::SPREAD`].
const EXPLORATION: f32 = 1.4;
/// The work of shuffling between two trials.
const SHUFFLE: u64 = 30;

#[derive(Default)]
struct Node {
    choice: u8,
    seat: usize,
    children: Vec<usize>,
    tried: Choices,
    visits: f32,
    /// How often its choice was legal when its parent was visited.
    chances: f32,
    reward: f32,
}

pub struct Baseline<B> {
    dealer: Dealer<B>,
    seat: usize,
    terms: Terms,
    chance: Chance,
    tree: Vec<Node>,
    path: Vec<usize>,
    work: u64,
    budget: u64,
}

impl<B: Bot> Baseline<B> {
    pub fn new(dealer: Dealer<B>, seat: usize, terms: Terms, chance: Chance, budget: u64) -> Self {
        Baseline {
            dealer,
            seat,
            terms,
            chance,
            tree: vec![Node::default()],
            path: Vec::new(),
            work: 0,
            budget,
        }
    }

    /// Goes down the tree as far as a choice that is new, and adds that.
    fn descend(&mut self, round: &mut B) {
        let (mut at, picks) = (0, round.picks(self.seat));
        self.path.clear();
        while round.tricks().phase != Phase::Over {
            let is_own = self.path.len() < picks;
            let seat = if is_own {
                self.seat
            } else {
                round.tricks().turn()
            };
            let legal = round.legal(seat);
            let untried = Choices(legal.0 & !self.tree[at].tried.0);
            let mut best = (f32::MIN, 0);
            for place in 0..self.tree[at].children.len() {
                let index = self.tree[at].children[place];
                let node = &mut self.tree[index];
                if legal.has(node.choice) {
                    node.chances += 1.0;
                    let doubt = (node.chances.ln() / node.visits).sqrt();
                    let promise = node.reward / node.visits + EXPLORATION * doubt;
                    best = if promise > best.0 {
                        (promise, index)
                    } else {
                        best
                    };
                    self.work += 1;
                }
            }
            if untried.0 != 0 {
                let choice = untried.pick(self.chance.below(u32::MAX));
                best.1 = self.tree.len();
                self.tree[at].children.push(best.1);
                self.tree[at].tried.0 |= Choices::one(choice).0;
                self.tree.push(Node {
                    choice,
                    seat,
                    chances: 1.0,
                    ..Node::default()
                });
            }
            at = best.1;
            self.path.push(at);
            round.make(seat, self.tree[at].choice);
            if untried.0 != 0 {
                return;
            }
        }
    }

    /// The most visited line, as far as the seat's go lasts.
    fn plan(&mut self) -> Choices {
        let (mut round, mut at, mut plan) = (self.dealer.round, Some(0), Choices(0));
        for _ in 0..round.picks(self.seat) {
            let children = at.iter().flat_map(|&at: &usize| &self.tree[at].children);
            at = children
                .copied()
                .max_by_key(|&child| self.tree[child].visits as u64);
            let any = round.legal(self.seat).pick(self.chance.below(u32::MAX));
            let choice = at.map_or(any, |at| self.tree[at].choice);
            plan.0 |= Choices::one(choice).0;
            round.make(self.seat, choice);
        }
        plan
    }
}

impl<B: Bot> Mind for Baseline<B> {
    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self) -> Option<Answer> {
        if self.work >= self.budget {
            return Some(self.plan().into());
        }
        (self.dealer).shuffle(SHUFFLE, &mut self.chance, &mut self.work);
        let mut round = self.dealer.round;
        self.descend(&mut round);
        while round.tricks().phase != Phase::Over {
            let seat = round.tricks().turn();
            round.make(seat, round.legal(seat).pick(self.chance.below(u32::MAX)));
            self.work += 1;
        }
        for &index in &self.path {
            let node = &mut self.tree[index];
            node.visits += 1.0;
            node.reward += margin(&round, &self.terms, node.seat) / B::SPREAD;
            self.work += 1;
        }
        None
    }
}
