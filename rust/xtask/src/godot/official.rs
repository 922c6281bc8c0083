//! Installs Godot's official release in the cache, checked against its published checksum.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use xshell::{Shell, cmd};
use zip::ZipArchive;

use crate::workspace::{cached, step};

const VERSION: &str = "4.6.3-stable";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";

/// Returns the editor's path.
pub fn install(shell: &Shell) -> Result<PathBuf> {
    let (archive, program) = names(OS, ARCH)?;
    let folder = cached(&format!("godot-{VERSION}"), |folder| {
        step(&format!(
            "Installing Godot {VERSION} in {}",
            folder.display()
        ));
        fetch(shell, &format!("{RELEASES}/{VERSION}"), &archive, folder)
    })?;
    Ok(folder.join(program))
}

/// The release's archive for a system, and the editor's path inside it.
fn names(os: &str, arch: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{VERSION}");
    let same = |name: String| (format!("{name}.zip"), name);
    let windows = |name: String| (format!("{name}.exe.zip"), format!("{name}_console.exe"));
    Ok(match (os, arch) {
        ("linux", "x86_64") => same(format!("{stem}_linux.x86_64")),
        ("linux", "aarch64") => same(format!("{stem}_linux.arm64")),
        ("windows", "x86_64") => windows(format!("{stem}_win64")),
        ("macos", _) => (
            format!("{stem}_macos.universal.zip"),
            "Godot.app/Contents/MacOS/Godot".to_owned(),
        ),
        _ => bail!("no official release is known for {os} on {arch}"),
    })
}

fn fetch(shell: &Shell, release: &str, archive: &str, folder: &Path) -> Result<()> {
    let download = |name: &str| -> Result<Vec<u8>> {
        let file = folder.join(name);
        cmd!(
            shell,
            "curl --fail --location --progress-bar --output {file} {release}/{name}"
        )
        .quiet()
        .run()
        .with_context(|| format!("could not download {release}/{name} with curl"))?;
        let bytes = fs::read(&file)?;
        fs::remove_file(file)?;
        Ok(bytes)
    };
    let checksums = String::from_utf8(download(CHECKSUMS)?)?;
    let published = checksums.lines().find_map(|line| {
        let (checksum, name) = line.split_once(' ')?;
        (name.trim() == archive).then_some(checksum)
    });
    let published = published.with_context(|| format!("{CHECKSUMS} does not list {archive}"))?;
    let bytes = download(archive)?;
    ensure!(
        sha512(&bytes).eq_ignore_ascii_case(published),
        "{archive} does not match its published checksum, so it was not unpacked"
    );
    Ok(ZipArchive::new(Cursor::new(bytes))?.extract(folder)?)
}

fn sha512(bytes: &[u8]) -> String {
    format!("{:x}", Sha512::digest(bytes))
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;

    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::workspace::scratch;

    /// Installs from a release made of local files, whose checksum list `list` writes.
    fn install_local(into: &Path, list: fn(&[u8]) -> String) -> Result<()> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(
            "godot",
            SimpleFileOptions::default().unix_permissions(0o755),
        )?;
        zip.write_all(b"an engine")?;
        let bytes = zip.finish()?.into_inner();
        let release = scratch();
        fs::write(release.path().join(CHECKSUMS), list(&bytes))?;
        fs::write(release.path().join("godot.zip"), bytes)?;
        let address = format!("file://{}", release.path().display());
        fetch(&Shell::new()?, &address, "godot.zip", into)
    }

    #[test]
    fn a_release_with_the_right_checksum_is_unpacked_ready_to_run() {
        let folder = scratch();
        let list = |bytes: &[u8]| format!("00  other.zip\n{}  godot.zip\n", sha512(bytes));
        install_local(folder.path(), list).unwrap();
        let program = fs::metadata(folder.path().join("godot")).unwrap();
        assert_ne!(program.permissions().mode() & 0o100, 0);
    }

    #[test]
    fn a_release_with_a_wrong_or_missing_checksum_is_refused() {
        let folder = scratch();
        let wrong = install_local(folder.path(), |_| format!("{}  godot.zip", sha512(b"")));
        assert!(wrong.unwrap_err().to_string().contains("does not match"));
        let missing = install_local(folder.path(), |_| String::new());
        assert!(missing.unwrap_err().to_string().contains("does not list"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
