//! The committed art is what the generator writes.

fn samples(wav: &[u8]) -> impl Iterator<Item = i16> {
    wav.chunks(2)
        .map(|pair| i16::from_le_bytes([pair[0], pair[1]]))
}

#[test]
fn committed_files_are_up_to_date() {
    for asset in baize_art::assets().unwrap() {
        let mut committed = std::fs::read(&asset.path).unwrap_or_default();
        let same = if asset.path.extension().is_some_and(|kind| kind == "wav") {
            // Sines differ in their last digit between platforms.
            committed.len() == asset.bytes.len()
                && samples(&committed)
                    .zip(samples(&asset.bytes))
                    .all(|(a, b)| a.abs_diff(b) <= 1)
        } else {
            // Git may have changed the line endings.
            committed.retain(|&byte| byte != b'\r');
            committed == asset.bytes
        };
        assert!(
            same,
            "{} is out of date: run `cargo run -p baize-art`",
            asset.path.display()
        );
    }
}
