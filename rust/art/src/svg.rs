//! The little of SVG that the art needs, within what Godot's importer draws: no text, patterns
//! or filters.

use std::f64::consts::TAU;
use std::path::Path;
use std::{fs, io};

pub const INK: &str = "#1d2230";
pub const PAPER: &str = "#fdfaf2";
pub const GOLD: &str = "#e8b33a";

/// Appends a formatted line to a `String`.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(&format!($($format)*));
        $out.push('\n');
    }};
}
pub(crate) use put;

/// A whole file.
pub fn document(width: u32, height: u32, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n\
         <!-- Written by `cargo run -p baize-art`. -->\n{body}</svg>\n"
    )
}

/// A fragment from `drawings/`, without its comments and with `$ink`, `$paper` and `$gold` filled in.
pub fn drawing(name: &str) -> io::Result<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("drawings/{name}.svg"));
    let text = fs::read_to_string(&path)
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
    let lines = text.lines().filter(|line| !line.starts_with("<!--"));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    Ok(text
        .replace("$ink", INK)
        .replace("$paper", PAPER)
        .replace("$gold", GOLD))
}

/// Rounds to a tenth, so that the text is short and does not depend on a platform's last digit.
pub fn tenth(value: f64) -> f64 {
    (value * 10.0 + 1e-6).round() / 10.0 + 0.0
}

/// Path data for straight lines through the points.
pub fn polyline(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let mut data = String::new();
    for (x, y) in points {
        data.push(if data.is_empty() { 'M' } else { 'L' });
        data.push_str(&format!("{} {}", tenth(x), tenth(y)));
    }
    data
}

/// Path data for a closed curve around the origin, from its radius at each angle.
pub fn polar(steps: u32, radius: impl Fn(f64) -> f64) -> String {
    let points = (0..steps).map(|step| {
        let angle = TAU * f64::from(step) / f64::from(steps);
        (radius(angle) * angle.sin(), -radius(angle) * angle.cos())
    });
    polyline(points) + "Z"
}

/// `count` copies of a shape, turned evenly about the origin.
pub fn around(count: u32, shape: &str) -> String {
    (0..count)
        .map(|index| {
            let angle = tenth(360.0 * f64::from(index) / f64::from(count));
            format!("<g transform=\"rotate({angle})\">{shape}</g>\n")
        })
        .collect()
}

/// The paper of a 360 x 504 card, with the thin edge that separates overlapping cards.
pub fn card_stock() -> String {
    format!(
        r##"<rect width="360" height="504" rx="24" fill="#8f8a7e"/><rect x="3" y="3" width="354" height="498" rx="21" fill="{PAPER}"/>"##
    )
}
