//! Takes packages from another Debian release into a folder. It needs no root and changes no system
//! package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::workspace::files_under;

/// The release that has Godot.
pub const TESTING: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// An apt with a state of its own, in which nothing is installed.
pub struct Apt<'a> {
    shell: &'a Shell,
    state: TempDir,
    options: Vec<String>,
}

impl<'a> Apt<'a> {
    /// For the programs of `suite`, built for this machine unless `architecture` names another.
    pub fn binaries(shell: &'a Shell, suite: &str, architecture: Option<&str>) -> Result<Self> {
        let options = architecture.iter().flat_map(|name| {
            ["Architecture", "Architectures"].map(|option| format!("-oAPT::{option}={name}"))
        });
        Self::new(shell, "deb", suite, options.collect())
    }

    pub fn sources(shell: &'a Shell, suite: &str) -> Result<Self> {
        Self::new(shell, "deb-src", suite, Vec::new())
    }

    fn new(shell: &'a Shell, kind: &str, suite: &str, mut options: Vec<String>) -> Result<Self> {
        let sources = cmd!(shell, "apt-get update --print-uris").read();
        let sources = sources.context("this needs Debian's apt")?;
        let mirror = mirror_in(&sources).context("apt is not set up with a Debian mirror")?;
        let state = shell.create_temp_dir()?;
        let apt = state.path();
        for folder in ["lists/partial", "cache/archives/partial", "none"] {
            fs::create_dir_all(apt.join(folder))?;
        }
        fs::write(apt.join("status"), "")?;
        let source = format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        fs::write(apt.join("sources.list"), source)?;

        let folders = [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "none"),
            ("State::Lists", "lists"),
            ("State::Status", "status"),
            ("Cache", "cache"),
        ];
        let place = |(key, name)| format!("-oDir::{key}={}", apt.join(name).display());
        options.extend(folders.map(place));
        let user = cmd!(shell, "id -un").read()?;
        options.push(format!("-oAPT::Sandbox::User={user}"));
        let apt = Self {
            shell,
            state,
            options,
        };
        apt.get().arg("update").run()?;
        Ok(apt)
    }

    fn get(&self) -> Cmd<'a> {
        let options = &self.options;
        cmd!(self.shell, "apt-get -qq -oDebug::NoLocking=1 {options...}").quiet()
    }

    /// Unpacks `packages` and all that they need under `root`.
    pub fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
        let install = "install -y --download-only --no-install-recommends".split(' ');
        self.get().args(install).args(packages).run()?;
        for package in files_under(&self.state.path().join("cache/archives"))? {
            if package.extension().is_some_and(|ending| ending == "deb") {
                let unpack = cmd!(self.shell, "dpkg-deb -x {package} {root}");
                unpack.quiet().run()?;
            }
        }
        Ok(())
    }

    /// Downloads a source package, and returns its files. They last as long as `self`.
    pub fn source(&self, package: &str) -> Result<Vec<PathBuf>> {
        let folder = self.shell.create_dir(self.state.path().join(package))?;
        let _inside = self.shell.push_dir(&folder);
        let download = self.get().args(["source", "--download-only", package]);
        download.ignore_stdout().ignore_stderr().run()?;
        files_under(&folder)
    }
}

/// The Debian mirror among the addresses that `apt-get update --print-uris` lists.
fn mirror_in(sources: &str) -> Option<&str> {
    sources
        .lines()
        .filter_map(|line| Some(line.strip_prefix('\'')?.split_once("/dists/")?.0))
        .min_by_key(|address| !address.ends_with("/debian") || address.contains("/linux/debian"))
}

/// Where the packages under `root` keep their libraries.
pub fn libraries(root: &Path) -> PathBuf {
    root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH))
}

/// Points `programs` at the C library under `root`, which must hold `patchelf`. They are patched,
/// not started through its loader, because Godot and Wine relaunch themselves by their own paths.
pub fn relocate(shell: &Shell, root: &Path, programs: &[PathBuf]) -> Result<()> {
    let lib = libraries(root);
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
    for program in programs {
        patch()
            .arg("--set-interpreter")
            .arg(loader)
            .args(["--force-rpath", "--set-rpath", &search_path])
            .arg(program)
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
