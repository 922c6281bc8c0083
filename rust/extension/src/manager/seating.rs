//! Which seats are played by nodes, and so not by people.

use baize_game::{Seat, Seats};
use godot::prelude::*;

#[derive(Default)]
pub struct Seating([Option<InstanceId>; Seat::MOST]);

impl Seating {
    /// Gives seats to a node, for as long as that is in the tree, in place of any that it had. Says
    /// whether it got them all.
    pub fn claim(&mut self, seats: Seats, node: InstanceId) -> bool {
        for (seat, claim) in Seats::ALL.iter().zip(&mut self.0) {
            if *claim == Some(node) || (seats.contains(seat) && !claim.is_some_and(is_in_tree)) {
                *claim = seats.contains(seat).then_some(node);
            }
        }
        seats.iter().all(|seat| self.0[seat.index()] == Some(node))
    }

    pub fn people(&self, seats: usize) -> Seats {
        let is_free = |seat: &Seat| !self.0[seat.index()].is_some_and(is_in_tree);
        Seats::first(seats).iter().filter(is_free).collect()
    }
}

fn is_in_tree(node: InstanceId) -> bool {
    Gd::<Node>::try_from_instance_id(node).is_ok_and(|node| node.is_inside_tree())
}
