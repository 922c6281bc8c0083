//! The hard surfaces.

use std::f64::consts::TAU;

use super::tiling::{SIDE, anywhere, repeated, wrapped};
use crate::random::Random;
use crate::svg::{around, polar, polyline, put, tenth};

pub fn planks() -> String {
    let mut random = Random::new(2);
    let mut out = String::new();
    for (plank, fill) in ["#553524", "#4b2e1e", "#5a3a26", "#4f3121"]
        .into_iter()
        .enumerate()
    {
        let top = plank as f64 * 128.0;
        put!(
            out,
            r#"<rect y="{top}" width="512" height="128" fill="{fill}"/>"#
        );
        let phase = random.between(0.0, TAU);
        for line in 1..36 {
            let across = f64::from(line) / 36.0;
            let bow = 4.0 * across * (1.0 - across);
            let grain = polyline((0..=32).map(|step| {
                let angle = TAU * f64::from(step) / 32.0;
                let drift = 11.0 * (angle + phase + 3.0 * across).sin()
                    + 4.0 * (2.0 * angle - phase + 7.0 * across).sin();
                (f64::from(step) * 16.0, top + 128.0 * across + bow * drift)
            }));
            let (colour, width) = (
                random.pick(&["#2c180d", "#2c180d", "#80573a"]),
                tenth(random.between(0.5, 2.2)),
            );
            put!(
                out,
                r#"<path fill="none" stroke="{colour}" stroke-opacity=".28" stroke-width="{width}" d="{grain}"/>"#
            );
        }
        put!(
            out,
            r##"<path fill="#24130a" fill-opacity=".8" d="M0 {top}h512v1.5H0zM{} {top}h1v128h-1z"/>"##,
            [90, 350, 210, 460][plank]
        );
    }
    out
}

/// Herringbone, from blocks of 128 x 32.
pub fn parquet() -> String {
    let mut random = Random::new(3);
    let mut out = String::new();
    for step in 0..16 {
        for band in 0..2 {
            let (x, y) = ((step * 32 + band * 256) % SIDE, step * 32);
            for place in [
                format!("translate({x} {y})"),
                format!("translate({} {}) rotate(90)", x + 32, y + 32),
            ] {
                let fill = random.pick(&["#74512a", "#6c4a25", "#7b572e", "#664522"]);
                let grain: String = (0..5)
                    .map(|line| {
                        format!(
                            "M2 {}q60 {} 124 0",
                            4 + line * 6,
                            random.between(-6.0, 6.0) as i32
                        )
                    })
                    .collect();
                put!(
                    out,
                    r##"<g transform="{place}"><rect x=".6" y=".6" width="126.8" height="30.8" fill="{fill}"/><path fill="none" stroke="#3c2812" stroke-opacity=".2" d="{grain}"/></g>"##
                );
            }
        }
    }
    wrapped(&out)
}

pub fn marble() -> String {
    let mut random = Random::new(11);
    let mut out = String::new();
    for vein in 0..16 {
        // Halving each stretch and nudging its middle gives a crack at every scale.
        let (x, y) = anywhere(&mut random);
        let reach = if vein < 3 {
            (512.0, -512.0)
        } else {
            (random.between(60.0, 220.0), random.between(-200.0, 60.0))
        };
        let mut points = vec![
            (x - reach.0 / 2.0, y - reach.1 / 2.0),
            (x + reach.0 / 2.0, y + reach.1 / 2.0),
        ];
        for _ in 0..6 {
            let mut finer = vec![points[0]];
            for pair in points.windows(2) {
                let ((ax, ay), (bx, by)) = (pair[0], pair[1]);
                let nudge = random.between(-0.2, 0.2);
                finer.extend([
                    (
                        (ax + bx) / 2.0 + nudge * (by - ay),
                        (ay + by) / 2.0 - nudge * (bx - ax),
                    ),
                    pair[1],
                ]);
            }
            points = finer;
        }
        let path = polyline(points);
        let strokes: &[(f64, f64)] = if vein < 3 {
            &[
                (44.0, 0.012),
                (28.0, 0.014),
                (15.0, 0.018),
                (6.0, 0.03),
                (1.0, 0.2),
            ]
        } else {
            &[(5.0, 0.015), (0.6, 0.12)]
        };
        for (width, opacity) in strokes {
            put!(
                out,
                r##"<path fill="none" stroke="#e3dccb" stroke-linejoin="round" stroke-width="{width}" stroke-opacity="{opacity}" d="{path}"/>"##
            );
        }
    }
    wrapped(&out)
}

/// Eight-pointed stars, which leave crosses between them.
pub fn mosaic() -> String {
    let star = |outer: f64| {
        polar(16, |angle| {
            outer
                * if (8.0 * angle).cos() > 0.0 {
                    1.0
                } else {
                    0.765
                }
        })
    };
    let petals = around(
        8,
        r##"<path fill="#2b7378" d="M0-10Q-13-36 0-62Q13-36 0-10Z"/>"##,
    );
    repeated(
        256,
        256,
        &format!(
            r##"<path fill="#11475a" stroke="#35797a" stroke-width="4" d="{}"/><path fill="#175e68" stroke="#0e3a49" stroke-width="3" d="{}"/>{petals}<path transform="translate(128 128)" fill="#5d7350" d="{}"/>"##,
            star(128.0),
            star(100.0),
            star(17.0)
        ),
    )
}

pub fn terrazzo() -> String {
    let mut random = Random::new(6);
    let mut out = String::new();
    for (count, size) in [(420, 2.0), (130, 6.0), (36, 15.0)] {
        for _ in 0..count {
            let (x, y) = anywhere(&mut random);
            let turn = random.between(0.0, TAU);
            let chip = polyline((0..5).map(|corner| {
                let (angle, radius) = (
                    turn + TAU * f64::from(corner) / 5.0,
                    size * random.between(0.4, 1.3),
                );
                (x + radius * angle.cos(), y + radius * angle.sin())
            }));
            put!(
                out,
                r#"<path fill="{}" d="{chip}Z"/>"#,
                random.pick(&["#935c48", "#63382f", "#986d58", "#5d4a44", "#874e3a"])
            );
        }
    }
    wrapped(&out)
}
