//! Writes Baize's art: `cargo run -p baize-art`.
//!
//! Internal to Baize: this API may change in any release.
//!
//! The results are committed, so that only someone who changes the art runs this. Freehand
//! drawings are SVG fragments in `drawings/`; whatever repeats or needs a formula is code.

mod backs;
mod covers;
mod deck;
mod random;
mod riviera;
mod sounds;
mod svg;

use std::io;
use std::path::{Path, PathBuf};

/// One generated file.
pub struct Asset {
    /// Where it belongs.
    pub path: PathBuf,
    /// What it should hold.
    pub bytes: Vec<u8>,
}

impl Asset {
    fn new(path_in_project: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../godot_project");
        Self {
            path: project.join(path_in_project),
            bytes: bytes.into(),
        }
    }
}

/// Every generated file. Fails if a drawing cannot be read.
pub fn assets() -> io::Result<Vec<Asset>> {
    let mut assets = vec![
        Asset::new("addons/baize/art/deck_pieces.svg", deck::sheet()?),
        Asset::new("addons/baize/art/deck.svg", deck::atlas(&deck::TWO_COLOUR)?),
        Asset::new(
            "addons/baize/art/deck_four_color.svg",
            deck::atlas(&deck::FOUR_COLOUR)?,
        ),
    ];
    for (name, file) in backs::all()? {
        assets.push(Asset::new(&format!("app/backs/{name}.svg"), file));
    }
    for (name, file) in covers::all()? {
        assets.push(Asset::new(&format!("app/covers/{name}.svg"), file));
    }
    for (name, file) in sounds::all() {
        assets.push(Asset::new(
            &format!("addons/baize/table/sounds/{name}.wav"),
            file,
        ));
    }
    for (name, file) in riviera::all()? {
        assets.push(Asset::new(
            &format!("examples/decks/riviera/{name}.svg"),
            file,
        ));
    }
    Ok(assets)
}
