//! Plain information-set Monte Carlo tree search with greedy playouts: the expert's yardstick.
//!
//! One tree holds both seats' moves. Each iteration samples a deal, descends by UCB among the
//! moves that are legal in it, adds a node, and plays the round out.

use rand_pcg::Pcg64Mcg;

use super::goal::Goal;
use super::knowledge::Knowledge;
use crate::bits::{bit, count, lowest, members, or_else};
use crate::compiled_rules::{Id, NO_CARD, beaters, strength, trump_ids};
use crate::position::Position;
use crate::random::below;
use crate::{Decision, Move, Seat, Trump, View};

const EXPLORATION: f32 = 0.7;
/// The tree stops growing here, at 24 MB.
const MOST_NODES: usize = 1 << 20;
/// The root is nobody's child, so its index can mark the end of a list.
const END: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// A card's id, or the index of a trump.
    action: u8,
    first_child: u32,
    next_sibling: u32,
    visits: f32,
    /// The iterations in which the move was legal.
    offers: f32,
    /// The sum of results for the seat that makes the move.
    results: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Baseline {
    knowledge: Knowledge,
    goal: Goal,
    rng: Pcg64Mcg,
    /// The choices at the root, if trump is to be chosen there.
    trumps: Vec<Trump>,
    nodes: Vec<Node>,
    path: Vec<(usize, Seat)>,
}

impl Baseline {
    pub fn new(view: &View, knowledge: Knowledge, rng: Pcg64Mcg) -> Baseline {
        let trumps = view
            .legal_moves()
            .into_iter()
            .filter_map(|choice| match choice {
                Move::Trump(trump) => Some(trump),
                Move::Card(_) => None,
            });
        Baseline {
            knowledge,
            goal: Goal::new(view),
            rng,
            trumps: trumps.collect(),
            nodes: vec![Node::default()],
            path: Vec::new(),
        }
    }

    /// Runs one iteration, and returns its work in units that take as long as the expert's.
    pub fn step(&mut self) -> u64 {
        let (world, state) = self.knowledge.sample(&mut self.rng);
        let (compiled, mut position) = (self.knowledge.compiled, state.position);
        let mut node = 0;
        self.path.clear();
        while !position.is_over() {
            let choosing = node == 0 && !self.trumps.is_empty();
            let legal = if choosing {
                (1 << self.trumps.len()) - 1
            } else {
                position.legal(&compiled)
            };
            let Some(child) = self.select(node, legal) else {
                break;
            };
            node = child;
            self.path.push((node, position.turn));
            let Node { action, visits, .. } = self.nodes[node];
            if choosing {
                position.trumps = trump_ids(self.trumps[usize::from(action)]);
            } else {
                position.play(&compiled, &world.layout, action);
            }
            if visits == 0.0 {
                break;
            }
        }
        while !position.is_over() {
            let id = self.greedy(&position);
            position.play(&compiled, &world.layout, id);
        }
        let result = self.goal.result(position.scores[self.goal.seat]) as f32;
        for &(node, seat) in &self.path {
            self.nodes[node].visits += 1.0;
            self.nodes[node].results += if seat == self.goal.seat {
                result
            } else {
                1.0 - result
            };
        }
        4 + self.path.len() as u64 + count(state.live) as u64 / 4
    }

    /// A new child for an untried move, or else the best by UCB. `None` if the tree is full.
    fn select(&mut self, parent: usize, legal: u64) -> Option<usize> {
        let (mut untried, mut best, mut best_bound) = (legal, None, f32::MIN);
        let mut next = self.nodes[parent].first_child;
        while next != END {
            let node = &mut self.nodes[next as usize];
            if legal & bit(node.action) != 0 {
                untried ^= bit(node.action);
                node.offers += 1.0;
                let bound = node.results / node.visits
                    + EXPLORATION * (node.offers.ln() / node.visits).sqrt();
                if bound > best_bound {
                    (best, best_bound) = (Some(next as usize), bound);
                }
            }
            next = node.next_sibling;
        }
        if untried == 0 || self.nodes.len() == MOST_NODES {
            return best;
        }
        let (action, child) = (self.any(untried), self.nodes.len());
        let next_sibling = std::mem::replace(&mut self.nodes[parent].first_child, child as u32);
        self.nodes.push(Node {
            action,
            next_sibling,
            offers: 1.0,
            ..Node::default()
        });
        Some(child)
    }

    /// Leads at random, and answers with the cheapest winner or else the cheapest card.
    fn greedy(&mut self, position: &Position) -> Id {
        let legal = position.legal(&self.knowledge.compiled);
        if position.led == NO_CARD {
            return self.any(legal);
        }
        let cards = or_else(legal & beaters(position.led, position.trumps), legal);
        members(or_else(cards & !position.trumps, cards))
            .min_by_key(|&id| strength(id))
            .unwrap_or(NO_CARD)
    }

    fn any(&mut self, set: u64) -> u8 {
        lowest((0..below(&mut self.rng, count(set))).fold(set, |set, _| set & (set - 1)))
    }

    /// The most visited move. There must have been an iteration.
    pub fn decision(&self) -> Decision {
        let follow = |index: u32| (index != END).then(|| &self.nodes[index as usize]);
        let children = std::iter::successors(follow(self.nodes[0].first_child), |node| {
            follow(node.next_sibling)
        });
        let best = children
            .max_by(|a, b| a.visits.total_cmp(&b.visits))
            .expect("an iteration adds a node");
        let choice = match self.trumps.get(usize::from(best.action)) {
            Some(&trump) => Move::Trump(trump),
            None => Move::Card(self.knowledge.compiled.card(best.action)),
        };
        Decision {
            chance: Some(best.results / best.visits),
            ..Decision::of(choice)
        }
    }
}
