//! The committed art is what the generator writes.

#[test]
fn committed_files_are_up_to_date() {
    for asset in baize_art::assets().unwrap() {
        let mut committed = std::fs::read(&asset.path).unwrap_or_default();
        if asset.path.extension().is_some_and(|kind| kind == "svg") {
            // Git may have changed the line endings.
            committed.retain(|&byte| byte != b'\r');
        }
        assert!(
            committed == asset.bytes,
            "{} is out of date: run `cargo run -p baize-art`",
            asset.path.display()
        );
    }
}
