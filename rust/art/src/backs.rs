//! Card backs.

use crate::svg::{GOLD, PAPER, around, card_stock, polar, put};

/// The deck's own back: an engine-turned rosette on a claret lattice.
pub fn rosette() -> String {
    let mut out = card_stock();
    put!(
        out,
        r##"<g transform="translate(180 252)" fill="none"><rect x="-162" y="-234" width="324" height="468" rx="12" fill="#8e1c2e"/>"##
    );
    let mut lattice = String::new();
    for row in -8..=8 {
        for column in -5..=5 {
            if (row + column) % 2 == 0 {
                let (x, y) = (column * 24, row * 24);
                lattice += &format!(
                    "M{x} {}q4 16 20 20q-16 4-20 20q-4-16-20-20q16-4 20-20z",
                    y - 20
                );
            }
        }
    }
    put!(out, r##"<path fill="#b8384a" d="{lattice}"/>"##);
    put!(
        out,
        r#"<rect x="-149" y="-221" width="298" height="442" rx="5" stroke="{GOLD}" stroke-width="4"/>"#
    );
    for turn in [0, 180] {
        put!(
            out,
            r##"<g transform="rotate({turn})" stroke="{GOLD}" stroke-width="3" fill="#6d1222"><path d="M-148-172A48 48 0 0 0-100-220H-148ZM148-172A48 48 0 0 1 100-220H148Z"/><path d="M0-190Q10-160 34-150Q10-140 0-110Q-10-140-34-150Q-10-160 0-190Z"/><g fill="{PAPER}" stroke="none"><circle cy="-150" r="7"/><circle cx="-129" cy="-201" r="6"/><circle cx="129" cy="-201" r="6"/></g></g>"##
        );
    }
    let rim = polar(192, |angle| 112.0 + 5.0 * (16.0 * angle).cos());
    put!(
        out,
        r##"<path fill="#6d1222" stroke="{GOLD}" stroke-width="4" d="{rim}"/>"##
    );
    let thread =
        format!(r#"<ellipse cy="-52" rx="27" ry="47" stroke="{PAPER}" stroke-width="1.8"/>"#);
    out += &around(16, &thread);
    put!(
        out,
        r##"<circle r="40" fill="#6d1222" stroke="{GOLD}" stroke-width="4"/>"##
    );
    out += &around(
        8,
        &format!(r#"<path fill="{GOLD}" d="M0-5Q-11-19 0-32Q11-19 0-5Z"/>"#),
    );
    out + "</g>\n"
}
