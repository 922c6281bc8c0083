//! Installs Godot's official editor and export templates, checked against their published checksums.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use xshell::{Shell, cmd};
use zip::ZipArchive;

use crate::workspace::{cached, empty_folder, step};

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

/// Adds the export templates of a release, such as `4.6.3.stable`, to `folder`.
pub fn install_templates(shell: &Shell, release: &str, folder: &Path) -> Result<()> {
    let (number, flavour) = release
        .split_once(".stable")
        .context("only stable releases can be downloaded")?;
    let flavour = flavour.replace('.', "_");
    let archive = format!("Godot_v{number}-stable{flavour}_export_templates.tpz");
    step(&format!("Downloading {archive}, about 1 GB"));
    let address = format!("{RELEASES}/{number}-stable");
    fetch_templates(shell, &address, &archive, folder)
}

fn fetch_templates(shell: &Shell, release: &str, archive: &str, folder: &Path) -> Result<()> {
    // Unpacked aside, so that half a template is never taken for a whole one.
    let download = folder.with_file_name(".download");
    empty_folder(&download)?;
    fetch(shell, release, archive, &download)?;
    fs::create_dir_all(folder)?;
    for template in fs::read_dir(download.join("templates"))? {
        let template = template?;
        fs::rename(template.path(), folder.join(template.file_name()))?;
    }
    Ok(fs::remove_dir_all(download)?)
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
        install_with(fetch, "godot", into, list)
    }

    fn install_with(
        fetch: fn(&Shell, &str, &str, &Path) -> Result<()>,
        file: &str,
        into: &Path,
        list: fn(&[u8]) -> String,
    ) -> Result<()> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(file, SimpleFileOptions::default().unix_permissions(0o755))?;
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
    fn templates_go_straight_into_their_folder_and_leave_nothing_else() {
        let all = scratch();
        let folder = all.path().join("4.6.3.stable");
        let list = |bytes: &[u8]| format!("{}  godot.zip", sha512(bytes));
        install_with(fetch_templates, "templates/ios.zip", &folder, list).unwrap();
        assert!(folder.join("ios.zip").is_file());
        assert_eq!(fs::read_dir(all.path()).unwrap().count(), 1);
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
