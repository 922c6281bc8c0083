//! A second deck, as a folder of pictures in another shape: the manual's stand-in for bought art.

use std::io;

use crate::svg::{document, drawing, put};

const WIDTH: u32 = 300;
const HEIGHT: u32 = 456;
const PAPER: &str = "#fff7e8";
const SUN: &str = "#ffc94d";
const NAVY: &str = "#1b3457";
/// Each suit with its ink, and the paler colour of its far wave.
const SUITS: [(&str, &str, &str); 4] = [
    ("clubs", "#0f6b62", "#8fd0bd"),
    ("diamonds", "#d9631a", "#fbc58a"),
    ("hearts", "#d62f4b", "#f8a9ac"),
    ("spades", NAVY, "#93b6dc"),
];
/// What stands above the sea on the jack, the queen and the king: a sail, a shell and a crown.
const COURTS: [(&str, &str); 3] = [
    (
        "jack",
        "M2-58V22H-46Q-30-24 2-58ZM12-40Q40-14 46 22H12ZM-52 32H54L38 52H-36Z",
    ),
    (
        "queen",
        "M0 40L-52 0Q-62-28-36-30Q-38-56-14-48Q0-68 14-48Q38-56 36-30Q62-28 52 0ZM-20 38H20L24 52H-24Z",
    ),
    (
        "king",
        "M-46 28L-56-38L-25-8L0-54L25-8L56-38L46 28ZM-46 37H46V52H-46Z",
    ),
];

/// Each file's name and text.
pub fn all() -> io::Result<Vec<(String, String)>> {
    let signs = drawing("signs")?;
    let path = |id: &str, attributes: String| {
        let line = signs.lines().find(|it| it.contains(&format!("\"{id}\"")));
        let line = line.unwrap_or_default();
        line.replace(&format!("id=\"{id}\""), &attributes) + "\n"
    };
    let mut files = Vec::new();
    for (suit, ink, pale) in SUITS {
        let sign = |x, y, scale, fill: &str| {
            let place = format!("transform=\"translate({x} {y}) scale({scale})\"");
            path(suit, format!("{place} fill=\"{fill}\""))
        };
        for rank in 2..=14 {
            let court = (11..=13).contains(&rank).then(|| COURTS[rank - 11]);
            let mut art = scene(court.map(|it| it.1), rank == 14, ink, pale);
            let pen = "stroke-width=\"15\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
            let index =
                format!("transform=\"translate(54 30)\" fill=\"none\" stroke=\"{ink}\" {pen}");
            art += &path(&format!("rank-{rank}"), index);
            art += &(sign(54, 156, 0.56, ink) + &sign(150, 372, 1.05, PAPER));
            let name = match court {
                Some((name, _)) => name.to_owned(),
                None if rank == 14 => "ace".to_owned(),
                None => rank.to_string(),
            };
            files.push((format!("{name}_of_{suit}"), card(PAPER, &art)));
        }
    }
    files.push(("back".to_owned(), card(NAVY, &back())));
    Ok(files)
}

fn card(paper: &str, art: &str) -> String {
    let mut body = String::new();
    let outline = format!("width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"20\"");
    put!(body, r#"<clipPath id="card"><rect {outline}/></clipPath>"#);
    put!(
        body,
        r#"<g clip-path="url(#card)"><rect {outline} fill="{paper}"/>"#
    );
    body += art;
    put!(
        body,
        r##"<rect {outline} fill="none" stroke="#fff" stroke-width="18"/>"##
    );
    put!(
        body,
        r##"<rect {outline} fill="none" stroke="#b9ae98" stroke-width="4"/></g>"##
    );
    document(WIDTH, HEIGHT, &body)
}

fn wave(y: i32, shift: i32, fill: &str) -> String {
    let crests = "q30-26 60 0t60 0".repeat(4);
    format!("<path d=\"M{shift} {y}{crests}V{HEIGHT}H{shift}Z\" fill=\"{fill}\"/>\n")
}

fn scene(figure: Option<&str>, is_ace: bool, ink: &str, pale: &str) -> String {
    let mut art = String::new();
    let (y, radius) = match (figure, is_ace) {
        (Some(_), _) => (176, 86),
        (None, true) => (236, 80),
        (None, false) => (262, 50),
    };
    put!(
        art,
        r#"<circle cx="188" cy="{y}" r="{radius}" fill="{SUN}"/>"#
    );
    if let Some(figure) = figure {
        put!(
            art,
            r#"<path transform="translate(188 176)" d="{figure}" fill="{ink}"/>"#
        );
    }
    art + &wave(272, -90, pale) + &wave(304, -30, ink)
}

fn back() -> String {
    let mut art = String::new();
    put!(art, r#"<circle cx="150" cy="170" r="84" fill="{SUN}"/>"#);
    let seas = ["#f47b5a", "#2fa39a", "#24759c", "#21507e", NAVY];
    for (row, sea) in (0..).zip(seas) {
        art += &wave(206 + row * 48, -30 - row % 2 * 60, sea);
    }
    art
}
