//! The deck: as an atlas of whole cards, and as the sheet of pieces that `Card` prints it from.

use std::io;

use baize_table::deck::{self, Area, Pip};

use crate::backs;
use crate::svg::{GOLD, INK, PAPER, card_stock, document, drawing, put};

/// How one suit, or one joker, is printed.
pub struct Suit {
    name: &'static str,
    /// Indices and pips.
    sign: &'static str,
    /// The court figures' robes: `$main` and `$second` in their drawings.
    robes: [&'static str; 2],
    /// The panel behind a court figure.
    tint: &'static str,
}

const CLUBS: Suit = Suit {
    name: "clubs",
    sign: INK,
    robes: ["#23605c", "#6d3a78"],
    tint: "#dde9e1",
};
const DIAMONDS: Suit = Suit {
    name: "diamonds",
    sign: "#cc1a2b",
    robes: ["#d9482b", "#1f6f7a"],
    tint: "#fde7c8",
};
const HEARTS: Suit = Suit {
    name: "hearts",
    sign: "#cc1a2b",
    robes: ["#c8202f", "#2f4a8c"],
    tint: "#fbdfd9",
};
const SPADES: Suit = Suit {
    name: "spades",
    sign: INK,
    robes: ["#2c3d70", "#b92f3c"],
    tint: "#dde3f0",
};

pub const TWO_COLOUR: [Suit; 4] = [CLUBS, DIAMONDS, HEARTS, SPADES];
pub const FOUR_COLOUR: [Suit; 4] = [
    Suit {
        sign: "#0d7d3b",
        robes: ["#1c8548", "#6d3a78"],
        tint: "#d9eed6",
        ..CLUBS
    },
    Suit {
        sign: "#1161cf",
        robes: ["#2470d0", "#d9622b"],
        tint: "#d7e9fb",
        ..DIAMONDS
    },
    HEARTS,
    Suit {
        robes: ["#363b4d", "#8a6fae"],
        tint: "#e4e3e6",
        ..SPADES
    },
];

/// The black joker and the red one, the same in both decks.
const JOKERS: [Suit; 2] = [
    Suit {
        name: "black",
        sign: INK,
        robes: ["#30364a", "#66739c"],
        tint: "#e0e2ea",
    },
    Suit {
        name: "red",
        robes: ["#c8202f", "#ee8a3c"],
        ..HEARTS
    },
];

/// The court panel, notched for the two indices.
const PANEL: &str = "M112 18H330Q342 18 342 30V300Q342 310 332 310H270Q260 310 260 320V474Q260 486 248 486H30Q18 486 18 474V204Q18 194 28 194H90Q100 194 100 184V30Q100 18 112 18Z";
/// The part of the panel above the sash.
const UPPER_PANEL: &str =
    "M112 18H330Q342 18 342 30V274L18 230V204Q18 194 28 194H90Q100 194 100 184V30Q100 18 112 18Z";
/// A joker's panel, with longer notches for the word.
const JOKER_PANEL: &str = "M90 18H330Q342 18 342 30V204Q342 214 332 214H292Q282 214 282 224V474Q282 486 270 486H30Q18 486 18 474V300Q18 290 28 290H68Q78 290 78 280V30Q78 18 90 18Z";

/// 52 faces, the back, a blank, the four suit signs and the two jokers.
fn cards(suits: &[Suit; 4]) -> io::Result<Vec<String>> {
    let mut cells = Vec::new();
    for suit in suits {
        for rank in 2..=14 {
            cells.push(face(suit, rank)?);
        }
    }
    cells.push(backs::rosette());
    cells.push(card_stock());
    cells.extend(suits.iter().map(marker));
    for colours in &JOKERS {
        cells.push(joker(colours)?);
    }
    Ok(cells)
}

fn definitions() -> io::Result<String> {
    let mut out = String::new();
    put!(
        out,
        "<defs>\n{}{}{}",
        drawing("signs")?,
        drawing("figure_parts")?,
        drawing("jokers/parts")?
    );
    put!(
        out,
        r#"<clipPath id="upper"><path d="{UPPER_PANEL}"/></clipPath></defs>"#
    );
    Ok(out)
}

/// 10 x 6 cells of 384 x 528, each with a 360 x 504 card at (12, 12).
pub fn atlas(suits: &[Suit; 4]) -> io::Result<String> {
    let mut out = definitions()?;
    for (index, cell) in cards(suits)?.iter().enumerate() {
        let (x, y) = (index % 10 * 384 + 12, index / 10 * 528 + 12);
        put!(out, "<g transform=\"translate({x} {y})\">\n{cell}</g>");
    }
    Ok(document(3840, 3168, &out))
}

/// What [`baize_table::deck`] describes. The signs and the ranks are white, to be tinted.
pub fn sheet() -> io::Result<String> {
    const WHITE: &str = "#fff";
    let (mut out, cards) = (definitions()?, cards(&TWO_COLOUR)?);
    for (index, &card) in deck::WHOLE.iter().enumerate() {
        let ([x, y], cell) = (deck::whole_at(index).to_array(), &cards[usize::from(card)]);
        put!(out, "<g transform=\"translate({x} {y})\">\n{cell}</g>");
    }
    for (index, suit) in TWO_COLOUR.into_iter().enumerate() {
        for (size, scale) in deck::SIGN_SCALES.into_iter().enumerate() {
            let [x, y] = deck::sign_at(index, size).to_array();
            out += &sign(
                &Suit {
                    sign: WHITE,
                    ..suit
                },
                Pip(x, y, scale),
            );
        }
    }
    for (index, rank) in deck::RANKS.into_iter().enumerate() {
        out += &numeral(rank, deck::rank_at(index).to_array(), WHITE);
    }
    let Area(corner, size) = deck::PANEL;
    let ([x, y], [width, height]) = (corner.to_array(), size.to_array());
    put!(
        out,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="12" fill="{WHITE}"/>"#
    );
    Ok(document(deck::SHEET as u32, deck::SHEET as u32, &out))
}

fn face(suit: &Suit, rank: u8) -> io::Result<String> {
    let middle = match rank {
        11 => court(suit, "jack")?,
        12 => court(suit, "queen")?,
        13 => court(suit, "king")?,
        14 => ace(suit)?,
        _ => pips(suit, rank),
    };
    let index = sign(suit, deck::INDEX_SIGN) + &numeral(rank, deck::RANK_AT.to_array(), suit.sign);
    Ok(card_stock() + &middle + &both_ways(&index))
}

fn numeral(rank: u8, [x, y]: [f32; 2], ink: &str) -> String {
    let mut out = String::new();
    put!(
        out,
        r##"<use href="#rank-{rank}" x="{x}" y="{y}" fill="none" stroke="{ink}" stroke-width="15" stroke-linecap="round" stroke-linejoin="round"/>"##
    );
    out
}

fn sign(suit: &Suit, Pip(x, y, scale): Pip) -> String {
    format!(
        "<use href=\"#{}\" transform=\"translate({x} {y}) scale({scale})\" fill=\"{}\"/>\n",
        suit.name, suit.sign
    )
}

fn upside_down(shape: &str) -> String {
    format!("<g transform=\"rotate(180 180 252)\">\n{shape}</g>\n")
}

fn both_ways(shape: &str) -> String {
    shape.to_owned() + &upside_down(shape)
}

fn pips(suit: &Suit, rank: u8) -> String {
    let print = |pip| sign(suit, pip);
    let [twice, once] = deck::pips(rank).map(|pips| pips.map(print).collect::<String>());
    both_ways(&twice) + &once
}

/// Shows the suit in the top strip of a card without pips there, for overlapped columns.
fn top_sign(suit: &Suit) -> String {
    sign(suit, deck::TOP_SIGN)
}

fn ace(suit: &Suit) -> io::Result<String> {
    let middle = if suit.name == SPADES.name {
        format!(
            "<g transform=\"translate(180 252)\">\n{}</g>\n",
            drawing("ace_of_spades")?
        )
    } else {
        sign(suit, deck::ACE_SIGN)
    };
    Ok(middle + &both_ways(&top_sign(suit)))
}

fn court(suit: &Suit, title: &str) -> io::Result<String> {
    let [main, second] = suit.robes;
    let figure = drawing(&format!("courts/{title}_{}", suit.name))?
        .replace("$main", main)
        .replace("$second", second);
    let half = format!(
        r#"<g clip-path="url(#upper)"><circle cx="184" cy="112" r="78" fill="{PAPER}" fill-opacity=".75"/><g transform="translate(184 0)" stroke="{INK}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">
{figure}</g></g>
{}"#,
        top_sign(suit)
    );
    let mut out = String::new();
    put!(out, r#"<path fill="{}" d="{PANEL}"/>"#, suit.tint);
    out += &both_ways(&half);
    put!(
        out,
        r#"<g stroke="{INK}" stroke-width="3"><path fill="{GOLD}" d="M18 222L342 266V282L18 238Z"/><path fill="none" stroke="{main}" stroke-width="6" stroke-linecap="round" stroke-dasharray="0.1 14.9" d="M31.4 231.8L332 272.6"/><path fill="none" d="{PANEL}"/><circle cx="180" cy="252" r="17" fill="{GOLD}"/><circle cx="180" cy="252" r="8" fill="{main}" stroke-width="2"/></g>"#
    );
    Ok(out)
}

/// A full-length jester, with JOKER down the edge and a star where the courts show their suit.
fn joker(colours: &Suit) -> io::Result<String> {
    let Suit {
        name,
        sign,
        robes: [main, second],
        tint,
    } = colours;
    let figure = drawing(&format!("jokers/{name}"))?
        .replace("$main", main)
        .replace("$second", second);
    let mut out = card_stock();
    put!(
        out,
        r##"<g stroke="{INK}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"><path fill="{tint}" d="{JOKER_PANEL}"/><circle cx="188" cy="124" r="88" fill="{PAPER}" fill-opacity=".75" stroke="none"/>
{figure}</g><use href="#star" x="304" y="55" fill="{sign}" stroke="{sign}"/>"##
    );
    let mut index = String::new();
    put!(
        index,
        r##"<use href="#joker-word" x="42" y="26" fill="none" stroke="{sign}" stroke-width="9.5" stroke-linecap="round" stroke-linejoin="round"/>"##
    );
    Ok(out + &both_ways(&index))
}

/// A trump marker: one large sign.
fn marker(suit: &Suit) -> String {
    let mut out = card_stock();
    put!(
        out,
        r#"<rect x="20" y="20" width="320" height="464" rx="12" fill="{}" stroke="{GOLD}" stroke-width="6"/>"#,
        suit.tint
    );
    out + &sign(suit, deck::MARKER_SIGN)
}

#[test]
fn cards_are_printed_in_the_colours_of_the_atlas() {
    let names = |colours: [u32; 4]| colours.map(|colour| format!("#{colour:06x}"));
    assert_eq!(names(deck::INKS), TWO_COLOUR.map(|suit| suit.sign));
    assert_eq!(names(deck::TINTS), TWO_COLOUR.map(|suit| suit.tint));
}
