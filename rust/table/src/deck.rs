//! The built-in deck, as pieces of one small sheet.
//!
//! Whole pictures of its 60 cards would not fit in 2048 by 2048 at their full size. So only the
//! drawn ones are whole there, and the rest are printed on a blank from ranks and suit signs.
//!
//! Cards are numbered as in the deck's atlas: 52 faces by suit and from the two up, then these.

use glam::Vec2;

pub const BACK: u8 = 52;
pub const BLANK: u8 = 53;
pub const SUIT_SIGNS: u8 = 54;
pub const JOKERS: u8 = 58;

pub const SHEET: f32 = 2048.0;
/// A card's size on the sheet, in which its pieces are placed.
pub const CARD: Vec2 = Vec2::new(360.0, 504.0);

/// The ink of each suit's signs, and the tint of its marker.
pub const INKS: [u32; 4] = [0x1d2230, 0xcc1a2b, 0xcc1a2b, 0x1d2230];
pub const TINTS: [u32; 4] = [0xdde9e1, 0xfde7c8, 0xfbdfd9, 0xdde3f0];
const GOLD: u32 = 0xe8b33a;
const WHITE: u32 = 0xffffff;

/// The cards that are whole on the sheet.
pub const WHOLE: [u8; 17] = [
    9,
    10,
    11,
    22,
    23,
    24,
    35,
    36,
    37,
    48,
    49,
    50,
    51,
    BACK,
    BLANK,
    JOKERS,
    JOKERS + 1,
];
/// The sizes in which the sheet has the suit signs.
pub const SIGN_SCALES: [f32; 3] = [0.76, 1.05, 2.7];
/// The ranks that it has.
pub const RANKS: [u8; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 14];
/// A rounded rectangle, from which a marker's panel is cut.
pub const PANEL: Area = Area(Vec2::new(792.0, 1992.0), Vec2::new(326.0, 48.0));

// Where a card has its index, and a suit sign that shows in an overlapped column.
pub const RANK_AT: Vec2 = Vec2::new(52.0, 28.0);
pub const INDEX_SIGN: Pip = Pip(52.0, 151.0, 0.57);
pub const TOP_SIGN: Pip = Pip(302.0, 56.0, 0.56);
pub const ACE_SIGN: Pip = Pip(180.0, 252.0, 1.9);
pub const MARKER_SIGN: Pip = Pip(180.0, 252.0, 2.7);

/// A corner and a size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(pub Vec2, pub Vec2);

/// A suit sign's x, y and scale.
#[derive(Clone, Copy, Debug)]
pub struct Pip(pub f32, pub f32, pub f32);

/// A part of the sheet that is printed on a card.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub from: Area,
    pub to: Area,
    pub is_upside_down: bool,
    /// It is multiplied by this colour.
    pub ink: u32,
}

impl Piece {
    fn new(from: Area, to: Area, ink: u32) -> Self {
        Self {
            from,
            to,
            is_upside_down: false,
            ink,
        }
    }

    fn both_ways(self) -> [Self; 2] {
        let turned = Self {
            to: Area(CARD - self.to.0 - self.to.1, self.to.1),
            is_upside_down: true,
            ..self
        };
        [self, turned]
    }
}

/// Where the corner of the card at this index of [`WHOLE`] is.
pub fn whole_at(index: usize) -> Vec2 {
    Vec2::new((index % 5 * 384 + 12) as f32, (index / 5 * 512 + 4) as f32)
}

/// Where the middle of a suit's sign is, in the size at this index of [`SIGN_SCALES`].
pub fn sign_at(suit: usize, size: usize) -> Vec2 {
    let (first, pitch) = match size {
        0 => (Vec2::new(1344.0, 1920.0), 128.0),
        1 => (Vec2::new(832.0, 1920.0), 128.0),
        _ => (Vec2::new(912.0, 1696.0), 288.0),
    };
    first + Vec2::X * pitch * suit as f32
}

/// Where the middle of the top of the rank at this index of [`RANKS`] is.
pub fn rank_at(index: usize) -> Vec2 {
    Vec2::new(1984.0, (index * 128 + 24) as f32)
}

/// The pips of a number card: those that are printed again upside down, and the rest.
pub fn pips(rank: u8) -> [impl Iterator<Item = Pip>; 2] {
    const L: f32 = 136.0;
    const C: f32 = 180.0;
    const R: f32 = 224.0;
    const M: f32 = 252.0;
    type Places = &'static [(f32, f32)];
    #[rustfmt::skip]
    let (twice, once, scale): (Places, Places, f32) = match rank {
        2 => (&[(C, 92.0)], &[], 1.05),
        3 => (&[(C, 88.0)], &[(C, M)], 1.05),
        4 => (&[(L, 92.0), (R, 92.0)], &[], 0.76),
        5 => (&[(L, 92.0), (R, 92.0)], &[(C, M)], 0.76),
        6 => (&[(L, 88.0), (R, 88.0)], &[(L, M), (R, M)], 0.76),
        7 => (&[(L, 88.0), (R, 88.0)], &[(L, M), (R, M), (C, 170.0)], 0.73),
        8 => (&[(L, 88.0), (R, 88.0), (C, 170.0)], &[(L, M), (R, M)], 0.73),
        9 => (&[(L, 72.0), (R, 72.0), (L, 188.0), (R, 188.0)], &[(C, 250.0)], 0.66),
        _ => (&[(L, 68.0), (R, 68.0), (L, 198.0), (R, 198.0), (C, 133.0)], &[], 0.66),
    };
    [twice, once].map(move |places| places.iter().map(move |&(x, y)| Pip(x, y, scale)))
}

fn sign(suit: usize, Pip(x, y, scale): Pip) -> Piece {
    const REACH: Vec2 = Vec2::new(52.0, 58.0);
    let size = SIGN_SCALES.iter().filter(|&&size| size < scale).count();
    let around = |middle: Vec2, scale: f32| Area(middle - REACH * scale, REACH * scale * 2.0);
    let from = around(sign_at(suit, size), SIGN_SCALES[size]);
    Piece::new(from, around(Vec2::new(x, y), scale), INKS[suit])
}

/// A rounded rectangle that stays `margin` from the card's edge.
fn panel(margin: f32, ink: u32) -> [Piece; 3] {
    const RIM: f32 = 4.0;
    let (width, cap) = (CARD.x - 2.0 * (margin - RIM), PANEL.1.y / 2.0);
    let from = |top: f32, height: f32| {
        let corner = PANEL.0 + Vec2::new(-RIM, top);
        Area(corner, Vec2::new(PANEL.1.x + 2.0 * RIM, height))
    };
    let to = |top: f32, height: f32| Area(Vec2::new(margin - RIM, top), Vec2::new(width, height));
    let [top, bottom] =
        Piece::new(from(-RIM, cap + RIM), to(margin - RIM, cap + RIM), ink).both_ways();
    let between = to(margin + cap, CARD.y - 2.0 * (margin + cap));
    [top, bottom, Piece::new(from(cap, 0.01), between, ink)]
}

/// What makes up a card, from the bottom up.
pub fn pieces(card: u8) -> Vec<Piece> {
    let whole = |card: u8| {
        let from = Area(whole_at(WHOLE.iter().position(|&it| it == card)?), CARD);
        Some(Piece::new(from, Area(Vec2::ZERO, CARD), WHITE))
    };
    let mut pieces = Vec::with_capacity(16);
    pieces.extend(whole(card).or(whole(BLANK)));
    if (SUIT_SIGNS..JOKERS).contains(&card) {
        let suit = usize::from(card - SUIT_SIGNS);
        pieces.extend([panel(17.0, GOLD), panel(23.0, TINTS[suit])].as_flattened());
        pieces.push(sign(suit, MARKER_SIGN));
    } else if card < BACK && !WHOLE.contains(&card) {
        let (suit, rank) = (usize::from(card / 13), card % 13 + 2);
        let sign = |pip| sign(suit, pip);
        if rank == 14 {
            pieces.push(sign(ACE_SIGN));
            pieces.extend(sign(TOP_SIGN).both_ways());
        } else {
            let [twice, once] = pips(rank);
            pieces.extend(twice.flat_map(|pip| sign(pip).both_ways()));
            pieces.extend(once.map(sign));
        }
        let around = |top: Vec2| Area(top - Vec2::new(46.0, 14.0), Vec2::new(92.0, 104.0));
        let from = rank_at(RANKS.iter().filter(|&&other| other < rank).count());
        pieces.extend(Piece::new(around(from), around(RANK_AT), INKS[suit]).both_ways());
        pieces.extend(sign(INDEX_SIGN).both_ways());
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_lies_on_the_sheet_and_on_its_card() {
        let fits = |Area(corner, size): Area, bounds: Vec2| {
            corner.min_element() >= 0.0 && (corner + size).cmple(bounds).all()
        };
        for piece in (0..60).flat_map(pieces) {
            assert!(fits(piece.from, Vec2::splat(SHEET)), "{piece:?}");
            assert!(fits(piece.to, CARD), "{piece:?}");
        }
    }

    #[test]
    fn a_number_card_has_as_many_pips_as_its_rank() {
        for rank in 2..=10 {
            assert_eq!(pieces(rank - 2).len(), usize::from(rank) + 5);
        }
    }
}
