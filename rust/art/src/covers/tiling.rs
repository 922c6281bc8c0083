//! Ways to fill a tile so that its edges meet.

use crate::random::Random;
use crate::svg::put;

pub const SIDE: i32 = 512;

/// A shape at each place, defined once.
pub fn placed(shape: &str, places: impl Iterator<Item = (i32, i32)>) -> String {
    let mut out = format!("<defs><g id=\"shape\">\n{shape}</g></defs>\n");
    for (x, y) in places {
        put!(out, r##"<use href="#shape" x="{x}" y="{y}"/>"##);
    }
    out
}

/// The points of a grid that reaches one step beyond the tile, row by row.
pub fn grid(across: i32, down: i32) -> impl Iterator<Item = (i32, i32)> {
    (-1..=SIDE / down + 1)
        .flat_map(move |row| (-1..=SIDE / across).map(move |column| (column * across, row * down)))
}

pub fn repeated(across: i32, down: i32, shape: &str) -> String {
    placed(shape, grid(across, down))
}

/// Like `repeated`, with another copy in the middle of each cell.
pub fn staggered(across: i32, down: i32, shape: &str) -> String {
    let shift = move |(x, y): (i32, i32)| (x + (y / (down / 2)).rem_euclid(2) * across / 2, y);
    placed(shape, grid(across, down / 2).map(shift))
}

/// Lets what leaves the tile on one side come in on the other.
pub fn wrapped(shape: &str) -> String {
    placed(shape, grid(SIDE, SIDE).filter(|&(_, y)| y <= SIDE))
}

pub fn anywhere(random: &mut Random) -> (f64, f64) {
    (
        random.between(0.0, 512.0).floor(),
        random.between(0.0, 512.0).floor(),
    )
}
