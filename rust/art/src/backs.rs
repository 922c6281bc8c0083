//! Card backs. Each looks the same upside down, and is drawn around the middle of the card.

use std::collections::BTreeMap;
use std::io;

use crate::random::Random;
use crate::svg::{GOLD, PAPER, around, card_stock, document, drawing, polar, put, tenth};

/// Each back's name and its SVG file.
pub fn all() -> io::Result<Vec<(&'static str, String)>> {
    let backs = [
        ("rosette", rosette()),
        ("deco", printed("#15161c", &deco())),
        (
            "koi",
            printed(
                "#17607f",
                &(drawing("backs/ripples")? + &twice(&drawing("backs/koi")?)),
            ),
        ),
        ("shapes", printed("#1d2230", &twice(&shapes()))),
        ("compass", printed("#1b2f5c", &compass())),
        (
            "tulips",
            printed("#1f5238", &twice(&mirrored(&drawing("backs/tulips")?))),
        ),
        ("kilim", printed("#b5482a", &kilim())),
        ("circuit", printed("#24124a", &twice(&circuit()))),
        (
            "honey",
            printed(
                "#7a4308",
                &(honeycomb() + &twice(&mirrored(&drawing("backs/bee")?))),
            ),
        ),
        (
            "moons",
            printed("#3b2a63", &twice(&(stars() + &drawing("backs/moons")?))),
        ),
    ];
    Ok(backs
        .map(|(name, back)| (name, document(360, 504, &back)))
        .into())
}

/// A design on a field of colour inside the card's white border.
fn printed(field: &str, design: &str) -> String {
    const FIELD: &str = r#"x="-162" y="-234" width="324" height="468" rx="12""#;
    format!(
        r#"{}<defs><clipPath id="field"><rect {FIELD}/></clipPath></defs>
<g transform="translate(180 252)"><g clip-path="url(#field)" stroke-linecap="round" stroke-linejoin="round"><rect {FIELD} fill="{field}"/>
{design}</g></g>
"#,
        card_stock()
    )
}

fn twice(shape: &str) -> String {
    around(2, shape)
}

fn mirrored(shape: &str) -> String {
    format!("{shape}<g transform=\"scale(-1 1)\">{shape}</g>\n")
}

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

fn deco() -> String {
    let mut half = String::new();
    for ray in -7..=7 {
        let fill = if ray % 2 == 0 { "#a87e2a" } else { "#2a2b33" };
        put!(
            half,
            r#"<path transform="rotate({})" fill="{fill}" d="M0 0L-17-330H17Z"/>"#,
            ray * 12
        );
    }
    for (radius, fill) in [
        (104, "#15161c"),
        (84, "#1f6f6a"),
        (62, "#15161c"),
        (40, GOLD),
    ] {
        put!(
            half,
            r#"<circle cy="-234" r="{radius}" fill="{fill}" stroke="{GOLD}" stroke-width="4"/>"#
        );
    }
    let mut out = twice(&half);
    put!(
        out,
        r##"<path fill="none" stroke="#15161c" stroke-width="26" d="M-162-234H162V234H-162Z"/>"##
    );
    out += &twice(&format!(
        r##"<path fill="#15161c" d="M-162-234H-106V-206H-120V-192H-134V-178H-162ZM162-234H106V-206H120V-192H134V-178H162Z"/><path fill="none" stroke="{GOLD}" stroke-width="4" d="M-149 0V-178H-134V-192H-120V-206H-106V-221H106V-206H120V-192H134V-178H149V0"/>"##
    ));
    for (size, fill) in [
        (96, "#15161c"),
        (76, "#1f6f6a"),
        (50, "#15161c"),
        (26, GOLD),
    ] {
        let tall = size * 5 / 4;
        put!(
            out,
            r#"<path fill="{fill}" stroke="{GOLD}" stroke-width="4" d="M0-{tall}L{size} 0L0 {tall}L-{size} 0Z"/>"#
        );
    }
    out
}

fn shapes() -> String {
    const COLOURS: [&str; 5] = ["#e0452f", "#f0b429", "#22579f", "#f3e6cb", "#1d2230"];
    const SHAPES: [&str; 4] = [
        "M-41-39H41A82 78 0 0 1-41 39Z",
        "M-30 0A30 30 0 0 1 30 0A30 30 0 0 1-30 0Z",
        "M-41-39H41L-41 39Z",
        "M-39-39A39 39 0 0 0 39-39ZM-39 0A39 39 0 0 0 39 0Z",
    ];
    // Ground, figure, shape and quarter turns for each tile of the upper half.
    const TILES: [[usize; 4]; 12] = [
        [2, 1, 0, 2],
        [3, 0, 3, 0],
        [4, 3, 1, 0],
        [0, 3, 2, 0],
        [0, 4, 1, 0],
        [1, 4, 2, 2],
        [2, 3, 0, 0],
        [1, 2, 3, 2],
        [3, 2, 2, 0],
        [4, 0, 0, 2],
        [3, 0, 1, 0],
        [4, 1, 0, 0],
    ];
    let mut out = String::new();
    for (index, [ground, figure, shape, turns]) in TILES.into_iter().enumerate() {
        let (x, y) = (
            (index % 4) as f64 * 81.0 - 121.5,
            (index / 4) as f64 * 78.0 - 195.0,
        );
        put!(
            out,
            r#"<g transform="translate({x} {y}) rotate({})"><path fill="{}" d="M-41-39H41V39H-41Z"/><path fill="{}" d="{}"/></g>"#,
            turns * 90,
            COLOURS[ground],
            COLOURS[figure],
            SHAPES[shape]
        );
    }
    out
}

fn compass() -> String {
    let point = |length: u32, width: u32, light: &str, dark: &str| {
        format!(
            r#"<path fill="{light}" d="M0 0L-{width}-{width}L0-{length}Z"/><path fill="{dark}" d="M0 0L{width}-{width}L0-{length}Z"/>"#
        )
    };
    let mut out = around(
        32,
        r##"<path stroke="#4a66a3" stroke-width="1.5" d="M0 0V-300"/>"##,
    );
    put!(
        out,
        r##"<g fill="none" stroke="#4a66a3" stroke-width="1.5"><circle r="160"/><circle r="205"/></g><circle r="116" fill="#142347" stroke="{PAPER}" stroke-width="3"/><circle r="96" fill="none" stroke="{GOLD}" stroke-width="2"/>"##
    );
    out += &around(
        48,
        &format!(r#"<path stroke="{PAPER}" stroke-width="2.5" d="M0-103V-110"/>"#),
    );
    put!(
        out,
        r#"<g transform="rotate(22.5)">{}</g>"#,
        around(8, &point(74, 12, "#7f9bd1", "#4a66a3"))
    );
    put!(
        out,
        r#"<g transform="rotate(45)">{}</g>"#,
        around(4, &point(108, 17, GOLD, "#a87818"))
    );
    put!(
        out,
        r#"<g transform="rotate(90)">{}</g>"#,
        twice(&point(140, 22, PAPER, "#c8402f"))
    );
    out += &twice(&point(200, 22, PAPER, "#c8402f"));
    put!(
        out,
        r##"<circle r="11" fill="{GOLD}" stroke="#142347" stroke-width="3"/><g fill="none" stroke-linecap="butt" stroke-linejoin="miter"><path stroke="{PAPER}" stroke-width="11" d="M-148-222H148V222H-148Z"/><path stroke="#142347" stroke-width="6" stroke-dasharray="18.5 18.5" d="M-148-222H148V222M148 222H-148V-222"/></g>"##
    );
    out
}

/// Stepped diamonds, woven from squares.
fn kilim() -> String {
    const RINGS: [&str; 12] = [
        "#f3e2c0", "#23404f", "#23404f", "#e5a23a", "#7a1f1f", "#7a1f1f", "#f3e2c0", "#2f7672",
        "#2f7672", "#e5a23a", "", "",
    ];
    let mut threads = BTreeMap::<&str, String>::new();
    for row in -19_i32..=19 {
        for column in -13_i32..=13 {
            let (across, down) = (column.abs(), row.abs());
            let colour = match down {
                19 => "#7a1f1f",
                15 => "#f3e2c0",
                16..=18 if across % 4 == 0 || (down == 17 && across % 2 == 1) => "#e5a23a",
                16..=18 => "#23404f",
                _ => RINGS[(across + down) as usize % RINGS.len()],
            };
            if !colour.is_empty() {
                *threads.entry(colour).or_default() +=
                    &format!("M{} {}h12v12h-12z", column * 12 - 6, row * 12 - 6);
            }
        }
    }
    threads
        .iter()
        .map(|(colour, path)| format!("<path fill=\"{colour}\" d=\"{path}\"/>\n"))
        .collect()
}

fn circuit() -> String {
    const TRACKS: [(&str, i32, i32); 13] = [
        ("M-36-56V-84L-84-132V-196", -84, -196),
        ("M-12-56V-104L-48-140V-168", -48, -168),
        ("M12-56V-128L-14-154V-204", -14, -204),
        ("M36-56V-142L22-156V-180", 22, -180),
        ("M56-36H70L86-52V-100L62-124V-204", 62, -204),
        ("M56-12H92L114-34V-128L98-144V-170", 98, -170),
        ("M56 12H112L140-16V-182L122-200", 122, -200),
        ("M-56-36H-72L-88-52V-92", -88, -92),
        ("M-170-84H-140L-118-106V-160", -118, -160),
        ("M-170-160L-142-188V-206", -142, -206),
        ("M-56-12H-92L-116-36V-62", -116, -62),
        ("M-50-240V-204", -50, -204),
        ("M24-240V-212", 24, -212),
    ];
    let mut out = String::new();
    for (index, (track, x, y)) in TRACKS.into_iter().enumerate() {
        let colour = if index % 3 == 1 { "#ff5fb0" } else { "#3fe0e6" };
        put!(
            out,
            r##"<g stroke="{colour}" fill="none"><path stroke-width="13" stroke-opacity=".16" d="{track}"/><path stroke-width="4.5" d="{track}"/><circle cx="{x}" cy="{y}" r="8" fill="#24124a" stroke-width="4.5"/></g>"##
        );
    }
    put!(
        out,
        r##"<rect x="-56" y="-56" width="112" height="112" rx="12" fill="#140a2e" stroke="#3fe0e6" stroke-width="5"/><path fill="#ff5fb0" d="M0-40L32 0L0 40L-32 0Z"/><path fill="#140a2e" d="M0-18L14 0L0 18L-14 0Z"/>"##
    );
    out
}

fn honeycomb() -> String {
    let mut out = String::new();
    for row in -6_i32..=6 {
        for column in (-7_i32..=7).filter(|column| (column + row) % 2 == 0) {
            let fill = ["#f0ad24", "#e2951a", "#f6c445", "#d4830f"]
                [(row * row * 3 + column * column + (row * column).abs() / 3) as usize % 7 % 4];
            put!(
                out,
                r#"<path fill="{fill}" d="M{} {}m0-27l23.5 13.5v27l-23.5 13.5l-23.5-13.5v-27z"/>"#,
                column * 26,
                row * 45
            );
        }
    }
    out
}

fn stars() -> String {
    let mut random = Random::new(4);
    let mut out = String::new();
    for _ in 0..70 {
        let [x, y, radius] = [(-156.0, 156.0), (-228.0, 0.0), (0.8, 2.2)]
            .map(|(low, high)| tenth(random.between(low, high)));
        put!(
            out,
            r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#b9a8e6"/>"##
        );
    }
    out
}
