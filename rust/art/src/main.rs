//! Rewrites the art files that are out of date.

use std::{fs, io};

fn main() -> io::Result<()> {
    for asset in baize_art::assets()? {
        if fs::read(&asset.path).is_ok_and(|old| old == asset.bytes) {
            continue;
        }
        if let Some(folder) = asset.path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::write(&asset.path, &asset.bytes)?;
        println!("wrote {}", asset.path.canonicalize()?.display());
    }
    Ok(())
}
