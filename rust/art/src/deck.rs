//! The atlas: 10 x 6 cells of 384 x 528, each with a 360 x 504 card at (12, 12).

use std::io;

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

/// The whole atlas: 52 faces, the back, a blank, the four suit signs and the two jokers.
pub fn atlas(suits: &[Suit; 4]) -> io::Result<String> {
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
    for (index, cell) in cells.iter().enumerate() {
        let (x, y) = (index % 10 * 384 + 12, index / 10 * 528 + 12);
        put!(out, "<g transform=\"translate({x} {y})\">\n{cell}</g>");
    }
    Ok(document(3840, 3168, &out))
}

fn face(suit: &Suit, rank: u8) -> io::Result<String> {
    let middle = match rank {
        11 => court(suit, "jack")?,
        12 => court(suit, "queen")?,
        13 => court(suit, "king")?,
        14 => ace(suit)?,
        _ => pips(suit, rank),
    };
    let mut index = sign(suit, 52, 151, 0.57);
    put!(
        index,
        r##"<use href="#rank-{rank}" x="52" y="28" fill="none" stroke="{}" stroke-width="15" stroke-linecap="round" stroke-linejoin="round"/>"##,
        suit.sign
    );
    Ok(card_stock() + &middle + &both_ways(&index))
}

fn sign(suit: &Suit, x: i32, y: i32, scale: f64) -> String {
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
    const L: i32 = 136;
    const C: i32 = 180;
    const R: i32 = 224;
    /// Pips that are printed again upside down, pips that are printed once, and their size.
    type Layout = (&'static [(i32, i32)], &'static [(i32, i32)], f64);
    let (twice, once, scale): Layout = match rank {
        2 => (&[(C, 92)], &[], 1.05),
        3 => (&[(C, 88)], &[(C, 252)], 1.05),
        4 => (&[(L, 92), (R, 92)], &[], 0.76),
        5 => (&[(L, 92), (R, 92)], &[(C, 252)], 0.76),
        6 => (&[(L, 88), (R, 88)], &[(L, 252), (R, 252)], 0.76),
        7 => (&[(L, 88), (R, 88)], &[(L, 252), (R, 252), (C, 170)], 0.73),
        8 => (&[(L, 88), (R, 88), (C, 170)], &[(L, 252), (R, 252)], 0.73),
        9 => (&[(L, 72), (R, 72), (L, 188), (R, 188)], &[(C, 250)], 0.66),
        _ => (&[(L, 68), (R, 68), (L, 198), (R, 198), (C, 133)], &[], 0.66),
    };
    let print = |places: &[(i32, i32)]| -> String {
        places
            .iter()
            .map(|&(x, y)| sign(suit, x, y, scale))
            .collect()
    };
    both_ways(&print(twice)) + &print(once)
}

/// Shows the suit in the top strip of a card without pips there, for overlapped columns.
fn top_sign(suit: &Suit) -> String {
    sign(suit, 302, 56, 0.56)
}

fn ace(suit: &Suit) -> io::Result<String> {
    let middle = if suit.name == SPADES.name {
        format!(
            "<g transform=\"translate(180 252)\">\n{}</g>\n",
            drawing("ace_of_spades")?
        )
    } else {
        sign(suit, 180, 252, 1.9)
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
    out + &sign(suit, 180, 252, 2.7)
}
