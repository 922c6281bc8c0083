//! Table covers: tiles of 512 x 512 that repeat without a seam, dark and low in contrast.

mod tiling;
mod wood_and_stone;

use std::io;

use self::tiling::{SIDE, anywhere, grid, placed, repeated, staggered, wrapped};
use self::wood_and_stone::{marble, mosaic, parquet, planks, terrazzo};
use crate::random::Random;
use crate::svg::{document, drawing, polyline, put, tenth};

/// Each tile's name and its SVG file.
pub fn all() -> io::Result<Vec<(&'static str, String)>> {
    let damask = drawing("covers/damask")?;
    let damask = format!(r#"{damask}<g transform="scale(-1 1)">{damask}</g>"#);
    let tiles = [
        ("baize", "#1b6b4a", fibres()),
        ("walnut", "#4d3020", planks()),
        ("parquet", "#3c2812", parquet()),
        (
            "leather",
            "#3d0f14",
            staggered(256, 256, &drawing("covers/leather")?),
        ),
        ("tartan", "#1b4338", tartan()),
        ("waves", "#1c3563", waves()),
        ("damask", "#45214a", staggered(512, 512, &damask)),
        ("marble", "#25282e", marble()),
        ("stars", "#121a38", stars()),
        ("mosaic", "#14565e", mosaic()),
        (
            "cane",
            "#453416",
            repeated(128, 128, &drawing("covers/cane")?),
        ),
        ("terrazzo", "#7a4638", terrazzo()),
        ("knit", "#232d38", knit()),
        ("blueprint", "#1b4f86", blueprint()),
        ("ferns", "#16291c", ferns()),
    ];
    let file = |ground: &str, tile: &str| {
        let body = format!("<rect width=\"{SIDE}\" height=\"{SIDE}\" fill=\"{ground}\"/>\n{tile}");
        document(SIDE as u32, SIDE as u32, &body)
    };
    Ok(tiles
        .map(|(name, ground, tile)| (name, file(ground, &tile)))
        .into())
}

fn fibres() -> String {
    let mut random = Random::new(1);
    let mut out = String::new();
    for colour in ["#2a8560", "#0f5237"] {
        let mut path = String::new();
        for _ in 0..9 {
            let (x, y) = anywhere(&mut random);
            let [a, b, c, d] =
                [6.0, 6.0, 11.0, 11.0].map(|reach| random.between(-reach, reach) as i32);
            path += &format!("M{x} {y}q{a} {b} {c} {d}");
        }
        put!(
            out,
            r#"<path fill="none" stroke="{colour}" stroke-opacity=".3" d="{path}"/>"#
        );
    }
    wrapped(&out)
}

fn tartan() -> String {
    let mut stripes = String::new();
    for (start, width, colour, opacity) in [
        (0, 176, "#14224d", 0.55),
        (176, 40, "#090f14", 0.4),
        (472, 40, "#090f14", 0.4),
        (52, 12, "#090f14", 0.4),
        (112, 12, "#090f14", 0.4),
        (340, 8, "#c9a13a", 0.3),
        (272, 8, "#a8323a", 0.35),
        (408, 8, "#a8323a", 0.35),
    ] {
        put!(
            stripes,
            r#"<path fill="{colour}" fill-opacity="{opacity}" d="M{start} 0h{width}v512h-{width}z"/><path fill="{colour}" fill-opacity="{opacity}" d="M0 {start}v{width}h512v-{width}z"/>"#
        );
    }
    let twill: String = (-65..=65)
        .map(|line| format!("M{} -8l528 528", line * 8))
        .collect();
    put!(
        stripes,
        r##"<path stroke="#000" stroke-opacity=".16" stroke-width="2.5" d="{twill}"/>"##
    );
    stripes
}

fn waves() -> String {
    let rings: String = [64, 50, 36, 22]
        .iter()
        .map(|radius| {
            format!(
                r##"<circle r="{radius}" fill="#1c3563" stroke="#2f4e86" stroke-width="3.5"/>"##
            )
        })
        .collect();
    let shift = |(x, y): (i32, i32)| (x + (y / 32).rem_euclid(2) * 64, y);
    let last_row = (0..=4).map(|column| (column * 128, SIDE + 64));
    placed(&rings, grid(128, 32).map(shift).chain(last_row))
}

fn stars() -> String {
    const CONSTELLATIONS: [&[(f64, f64)]; 4] = [
        &[
            (40.0, 90.0),
            (84.0, 62.0),
            (128.0, 78.0),
            (150.0, 122.0),
            (196.0, 112.0),
            (184.0, 66.0),
            (128.0, 78.0),
        ],
        &[
            (330.0, 190.0),
            (362.0, 140.0),
            (398.0, 176.0),
            (440.0, 130.0),
            (470.0, 168.0),
        ],
        &[
            (110.0, 400.0),
            (136.0, 330.0),
            (190.0, 300.0),
            (204.0, 362.0),
            (136.0, 330.0),
            (84.0, 296.0),
        ],
        &[
            (350.0, 460.0),
            (376.0, 412.0),
            (424.0, 396.0),
            (452.0, 430.0),
        ],
    ];
    let mut random = Random::new(5);
    let mut out = String::new();
    for _ in 0..260 {
        let ((x, y), radius) = (anywhere(&mut random), tenth(random.between(0.4, 1.1)));
        put!(
            out,
            r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#b4c4f5" fill-opacity="{}"/>"##,
            tenth(random.between(0.15, 0.6))
        );
    }
    for stars in CONSTELLATIONS {
        put!(
            out,
            r##"<path fill="none" stroke="#34457e" stroke-width=".8" d="{}"/>"##,
            polyline(stars.iter().copied())
        );
        for (x, y) in stars {
            put!(
                out,
                r##"<path fill="#b5a878" d="M{x} {y}m0-4q.6 3.4 4 4q-3.4.6-4 4q-.6-3.4-4-4q3.4-.6 4-4z"/>"##
            );
        }
    }
    wrapped(&out)
}

fn knit() -> String {
    let mut stitches = [String::new(), String::new(), String::new()];
    for row in -1_i32..=32 {
        for column in 0_i32..32 {
            let (across, down) = ((column % 16 - 8).abs(), (row.rem_euclid(32) - 16).abs());
            let snowflake = down <= 6
                && across <= 6
                && matches!(
                    (across.min(down), across.max(down)),
                    (0, 0) | (1, 2..=4) | (2, 3..=5) | (3, 5..=6)
                );
            let zigzag = down >= 12 && (column % 4 - 2).abs() == down - 12;
            let wool = if snowflake || down == 9 {
                1
            } else if zigzag {
                2
            } else {
                0
            };
            stitches[wool] += &format!(
                "M{} {}q8 3 7.5 20q-8-3-7.5-20m15.5 0q-8 3-7.5 20q8-3 7.5-20",
                column * 16,
                row * 16
            );
        }
    }
    let wools = ["#384757", "#54677a", "#6a4a52"].iter().zip(stitches);
    wools
        .map(|(wool, path)| format!("<path fill=\"{wool}\" d=\"{path}\"/>\n"))
        .collect()
}

fn blueprint() -> String {
    let mut out = String::new();
    for (step, opacity) in [(16, 0.07), (128, 0.15)] {
        let lines: String = (0..=SIDE)
            .step_by(step)
            .map(|at| format!("M{at} 0v512M0 {at}h512"))
            .collect();
        put!(
            out,
            r##"<path stroke="#dcecff" stroke-opacity="{opacity}" d="{lines}"/>"##
        );
    }
    put!(
        out,
        r##"<g fill="none" stroke="#dcecff" stroke-opacity=".2"><circle cx="128" cy="128" r="80"/><circle cx="128" cy="128" r="48" stroke-dasharray="6 4"/><path d="M128 48L197.3 168H58.7ZM336 448H416M336 443v10M416 443v10M432 320V432M427 320h10M427 432h10M376 352l16 24-16 24-16-24z"/><rect x="336" y="320" width="80" height="112" rx="7"/></g>"##
    );
    out
}

fn ferns() -> String {
    let mut random = Random::new(9);
    let mut frond = String::from(r#"<path d="M-1 130Q-1 0 34-110Q3 0 2 130Z"/>"#);
    for pair in 0..16 {
        let along = f64::from(pair) / 16.0;
        let (x, y) = (
            tenth(34.0 * along.powf(2.2)),
            tenth(100.0 - 215.0 * along.powf(0.9)),
        );
        let size = tenth(10.0 * (1.05 - along).powf(0.7)) / 10.0;
        for angle in [-68.0, 68.0] {
            put!(
                frond,
                r#"<path transform="translate({x} {y}) rotate({}) scale({size:.2})" d="M0 0Q-13-22 0-56Q11-22 0 0Z"/>"#,
                tenth(angle + 20.0 * along)
            );
        }
    }
    let mut out = String::new();
    for (fill, offset) in [("#1c3524", 0.0), ("#27472f", 85.0)] {
        for cell in 0..9 {
            let [x, y] = [cell % 3, cell / 3]
                .map(|at| (f64::from(at) * 170.0 + offset + random.between(-20.0, 20.0)).floor());
            put!(
                out,
                r##"<use href="#frond" fill="{fill}" transform="translate({x} {y}) rotate({}) scale(.8)"/>"##,
                random.between(0.0, 360.0).floor()
            );
        }
    }
    format!(
        "<defs><g id=\"frond\">{frond}</g></defs>\n{}",
        wrapped(&out)
    )
}
