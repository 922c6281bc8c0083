//! The platforms, and the libraries that each takes.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context, Result, bail};

use crate::config_file::{ConfigFile, Section};
use crate::workspace::Workspace;

pub const WEB: &str = "wasm32-unknown-emscripten";
pub const WINDOWS: &str = match cfg!(windows) {
    true => "x86_64-pc-windows-msvc",
    false => "x86_64-pc-windows-gnu",
};
pub const WINDOWS_ON_ARM: &str = match cfg!(windows) {
    true => "aarch64-pc-windows-msvc",
    false => "aarch64-pc-windows-gnullvm",
};
const MACOS: &[&str] = &["aarch64-apple-darwin", "x86_64-apple-darwin"];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Platform {
    Linux,
    Windows,
    Macos,
    Android,
    Ios,
    Web,
}

impl Platform {
    pub const ALL: [Self; 6] = [
        Self::Linux,
        Self::Windows,
        Self::Macos,
        Self::Android,
        Self::Ios,
        Self::Web,
    ];

    pub fn host() -> Result<Self> {
        Ok(match OS {
            "linux" => Self::Linux,
            "windows" => Self::Windows,
            "macos" => Self::Macos,
            _ => bail!("Godot does not run on {OS}; name a platform"),
        })
    }

    /// Its name on the command line, and its feature tag in Godot.
    pub fn tag(self) -> String {
        self.to_string().to_lowercase()
    }

    /// What the addon holds for it. For Linux and Windows that is one architecture: arm64 on such
    /// a machine, and otherwise x86-64.
    pub fn addon_libraries(self) -> Vec<Library> {
        let is_arm = OS == self.tag() && ARCH == "aarch64";
        let has_one = matches!(self, Self::Linux | Self::Windows);
        let wanted = |library: &Library| {
            library.platform() == self && (!has_one || library.has_tag("arm64") == is_arm)
        };
        Library::ALL.into_iter().filter(wanted).collect()
    }
}

/// Also the name of its export preset.
impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::Macos => "macOS",
            Self::Android => "Android",
            Self::Ios => "iOS",
            Self::Web => "Web",
        })
    }
}

/// One entry of `baize.gdextension`, and the Rust targets that go into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Library {
    pub key: &'static str,
    pub targets: &'static [&'static str],
}

impl Library {
    pub const ALL: [Self; 16] = [
        Self::new("linux.editor.x86_64", &["x86_64-unknown-linux-gnu"]),
        Self::new("linux.editor.arm64", &["aarch64-unknown-linux-gnu"]),
        Self::new("windows.editor.x86_64", &[WINDOWS]),
        Self::new("windows.editor.arm64", &[WINDOWS_ON_ARM]),
        Self::new("macos.editor", MACOS),
        Self::new("linux.x86_64", &["x86_64-unknown-linux-gnu"]),
        Self::new("linux.arm64", &["aarch64-unknown-linux-gnu"]),
        Self::new("windows.x86_64", &[WINDOWS]),
        Self::new("windows.arm64", &[WINDOWS_ON_ARM]),
        Self::new("macos", MACOS),
        Self::new("ios", &["aarch64-apple-ios"]),
        Self::new("android.arm64", &["aarch64-linux-android"]),
        Self::new("android.arm32", &["armv7-linux-androideabi"]),
        Self::new("android.x86_64", &["x86_64-linux-android"]),
        Self::new("web.threads.wasm32", &[WEB]),
        Self::new("web.wasm32", &[WEB]),
    ];

    const fn new(key: &'static str, targets: &'static [&'static str]) -> Self {
        Self { key, targets }
    }

    pub fn with_key(key: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|library| library.key == key);
        found.with_context(|| format!("Baize has no library for {key}"))
    }

    pub fn platform(self) -> Platform {
        let mut platforms = Platform::ALL.into_iter();
        let found = platforms.find(|platform| self.key.starts_with(&platform.tag()));
        found.expect("every key starts with its platform")
    }

    pub fn has_tag(self, tag: &str) -> bool {
        self.key.split('.').any(|part| part == tag)
    }

    /// Where `baize.gdextension` expects it, from the addon's folder.
    pub fn path(self, workspace: &Workspace) -> Result<String> {
        let path = listed(workspace)?.get(self.key).map(str::to_owned);
        path.with_context(|| format!("baize.gdextension names no library for {}", self.key))
    }
}

fn listed(workspace: &Workspace) -> Result<Section> {
    let file = ConfigFile::read(&workspace.addon().join("baize.gdextension"))?;
    Ok(file.section("libraries"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_names_exactly_the_libraries_that_can_be_built() {
        let listed = listed(&Workspace::locate().unwrap()).unwrap();
        let keys: Vec<_> = listed.0.iter().map(|(key, _)| key.as_str()).collect();
        assert_eq!(keys, Library::ALL.map(|library| library.key));
    }

    #[test]
    fn a_desktop_gets_one_library_for_the_editor_and_one_for_games() {
        for platform in [Platform::Linux, Platform::Windows, Platform::Macos] {
            let libraries = platform.addon_libraries();
            let for_editor: Vec<_> = libraries.iter().map(|l| l.has_tag("editor")).collect();
            assert_eq!(for_editor, [true, false], "{platform}");
        }
    }
}
