//! Unpacks Debian testing's Godot into the cache. It needs no root and changes no system package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::workspace::{cached, files_under, step};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each of these packages holds a program of the same name.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// Returns the editor's path. The Linux export templates lie beside it.
pub fn install(shell: &Shell) -> Result<PathBuf> {
    let folder = cached("godot-debian", |folder| {
        step(&format!(
            "Installing Godot from Debian testing in {}",
            folder.display()
        ));
        let (apt, root) = (folder.join("apt"), folder.join("root"));
        download(shell, &apt)?;
        step("Unpacking Godot");
        for package in files_under(&apt.join("cache/archives"))? {
            if package.extension().is_some_and(|ending| ending == "deb") {
                cmd!(shell, "dpkg-deb -x {package} {root}").quiet().run()?;
            }
        }
        relocate(shell, &root)?;
        Ok(fs::remove_dir_all(apt)?)
    })?;
    Ok(folder.join("root/usr/bin/godot"))
}

/// Fetches the packages and all that they need, with an apt state of its own under `apt`.
fn download(shell: &Shell, apt: &Path) -> Result<()> {
    let sources = cmd!(shell, "apt-get update --print-uris").read()?;
    let mirror = mirror_in(&sources).context("apt is not set up with a Debian mirror")?;
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    fs::write(apt.join("status"), "")?;
    let source = format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n");
    fs::write(apt.join("sources.list"), source)?;

    let user = cmd!(shell, "id -un").read()?;
    let folders = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "none"),
        ("State::Lists", "lists"),
        ("State::Status", "status"),
        ("Cache", "cache"),
    ];
    let folders = &folders.map(|(key, name)| format!("-oDir::{key}={}", apt.join(name).display()));
    let apt_get = || {
        cmd!(
            shell,
            "apt-get -qq {folders...} -oAPT::Sandbox::User={user} -oDebug::NoLocking=1"
        )
        .quiet()
    };
    apt_get().arg("update").run()?;
    let install = [
        "install",
        "-y",
        "--download-only",
        "--no-install-recommends",
    ];
    Ok(apt_get()
        .args(install)
        .args(PROGRAMS)
        .arg("patchelf")
        .run()?)
}

/// The Debian mirror among the addresses that `apt-get update --print-uris` lists.
fn mirror_in(sources: &str) -> Option<&str> {
    sources
        .lines()
        .filter_map(|line| Some(line.strip_prefix('\'')?.split_once("/dists/")?.0))
        .min_by_key(|address| !address.ends_with("/debian") || address.contains("/linux/debian"))
}

/// Points the programs at testing's own C library. They are patched, not started through its
/// loader, because the editor relaunches itself by its own path.
fn relocate(shell: &Shell, root: &Path) -> Result<()> {
    let machine = cmd!(shell, "uname -m").read()?;
    let lib = root.join(format!("usr/lib/{machine}-linux-gnu"));
    let pulse = lib.join("pulseaudio");
    let libraries = shell.read_dir(&lib)?;
    let named = |path: &Path, prefix: &str| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with(prefix)
    };
    let loader = libraries.iter().find(|path| named(path, "ld-linux-"));
    let loader = loader.context("Debian's packages hold no dynamic loader")?;
    let patchelf = root.join("usr/bin/patchelf");
    let patch = || cmd!(shell, "{loader} --library-path {lib} {patchelf}").quiet();

    let search_path = format!("{}:{}", lib.display(), pulse.display());
    for program in PROGRAMS {
        patch()
            .arg("--set-interpreter")
            .arg(loader)
            .args(["--force-rpath", "--set-rpath", &search_path])
            .arg(root.join("usr/bin").join(program))
            .run()?;
    }
    // PulseAudio's own search path would hide the one set above.
    let pulse_parts = shell.read_dir(&pulse).unwrap_or_default();
    for library in libraries.iter().chain(&pulse_parts) {
        if named(library, "libpulse") && !library.is_symlink() {
            patch().arg("--remove-rpath").arg(library).run()?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_debians_own_archive() {
        let sources = "'http://a.test/debian-security/dists/stable/InRelease' x 0\n\
            'http://b.test/linux/debian/dists/stable/InRelease' x 0\n\
            'http://a.test/debian/dists/stable/InRelease' x 0";
        assert_eq!(mirror_in(sources), Some("http://a.test/debian"));
        assert_eq!(mirror_in(""), None);
    }
}
