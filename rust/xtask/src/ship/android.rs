//! Finds Android's SDK and NDK.

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};

use crate::config_file::Section;
use crate::workspace::path_from;

/// The first release that aligns libraries to the 16 KB pages that Google Play asks for.
pub const OLDEST_NDK: u32 = 28;
pub const MINIMUM_SDK: u32 = 24;

/// A folder that Godot's exporter takes from its Editor Settings.
pub struct Kit {
    name: &'static str,
    setting: &'static str,
    /// Godot reads the first on its first run alone, and the others never.
    variables: &'static [&'static str],
    /// A folder inside it.
    part: &'static str,
    install: &'static str,
}

pub const SDK: Kit = Kit {
    name: "the Android SDK",
    setting: "export/android/android_sdk_path",
    variables: &["ANDROID_HOME", "ANDROID_SDK_ROOT"],
    part: "build-tools",
    install: "sdkmanager platform-tools 'build-tools;35.0.1'",
};
pub const JDK: Kit = Kit {
    name: "JDK 17 or later",
    setting: "export/android/java_sdk_path",
    variables: &["JAVA_HOME"],
    part: "bin",
    install: match (cfg!(target_os = "macos"), cfg!(windows)) {
        (true, _) => "brew install openjdk@17",
        (_, true) => "winget install Microsoft.OpenJDK.17",
        _ => "sudo apt-get install default-jdk",
    },
};

impl Kit {
    /// What is missing and its remedy, unless the exporter will find it.
    pub fn find_lack(
        &self,
        settings: &Section,
        variable: impl Fn(&str) -> Option<PathBuf>,
    ) -> Option<(String, String)> {
        let Self { name, setting, .. } = self;
        let is_kit = |folder: &PathBuf| folder.join(self.part).is_dir();
        let used = match settings.0.iter().find(|(key, _)| key == setting) {
            Some((_, folder)) => Some(folder).filter(|it| !it.is_empty()).map(PathBuf::from),
            None => variable(self.variables[0]),
        };
        if used.is_some_and(|folder| is_kit(&folder)) {
            return None;
        }
        let mut named = self.variables.iter().filter_map(|name| variable(name));
        let remedy = match named.find(is_kit) {
            Some(folder) => format!("set it to {}", folder.display()),
            None => self.install.to_owned(),
        };
        Some((format!("{name}, as {setting} in Editor Settings"), remedy))
    }
}

fn sdk() -> Option<PathBuf> {
    SDK.variables.iter().find_map(|name| path_from(name))
}

pub struct Ndk {
    folder: PathBuf,
    pub release: u32,
}

impl Ndk {
    /// The newest of those that the environment names and those in the SDK.
    pub fn find() -> Option<Self> {
        let named = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].map(path_from);
        Self::newest(named.into_iter().flatten().collect(), sdk().as_deref())
    }

    fn newest(mut folders: Vec<PathBuf>, sdk: Option<&Path>) -> Option<Self> {
        if let Some(Ok(installed)) = sdk.map(|sdk| fs::read_dir(sdk.join("ndk"))) {
            folders.extend(installed.flatten().map(|entry| entry.path()));
        }
        let found = folders.into_iter().filter_map(Self::at);
        found.max_by_key(|ndk| ndk.release)
    }

    fn at(folder: PathBuf) -> Option<Self> {
        let properties = fs::read_to_string(folder.join("source.properties")).ok()?;
        let mut lines = properties.lines();
        let revision = lines.find_map(|line| line.strip_prefix("Pkg.Revision"))?;
        let major = revision.trim_start_matches([' ', '=']).split('.').next()?;
        let release = major.parse().ok()?;
        Some(Self { folder, release })
    }

    pub fn linker(&self, target: &str) -> PathBuf {
        let (host, ending) = match OS {
            "macos" => ("darwin", ""),
            "windows" => ("windows", ".cmd"),
            _ => ("linux", ""),
        };
        let target = target.replace("armv7", "armv7a");
        self.folder.join(format!(
            "toolchains/llvm/prebuilt/{host}-x86_64/bin/{target}{MINIMUM_SDK}-clang{ending}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::scratch;

    #[test]
    fn a_variable_counts_only_where_godot_would_read_it() {
        let sdk = scratch();
        fs::create_dir(sdk.path().join("build-tools")).unwrap();
        let place = sdk.path().to_str().unwrap();
        let lack = |setting: Option<&str>, set: &str| {
            let settings = setting.map(|value| (SDK.setting.to_owned(), value.to_owned()));
            let variable = |name: &str| (name == set).then(|| place.into());
            let lack = SDK.find_lack(&Section(Vec::from_iter(settings)), variable);
            lack.map(|(_, remedy)| remedy)
        };
        assert_eq!(lack(None, "ANDROID_HOME"), None);
        assert_eq!(lack(Some(place), ""), None);
        let set_it = Some(format!("set it to {place}"));
        assert_eq!(lack(None, "ANDROID_SDK_ROOT"), set_it);
        assert_eq!(lack(Some(""), "ANDROID_HOME"), set_it);
        assert_eq!(lack(Some("/gone"), "ANDROID_HOME"), set_it);
        assert_eq!(lack(Some("/gone"), "").unwrap(), SDK.install);
    }

    #[test]
    fn the_newest_ndk_is_chosen_and_a_folder_that_is_none_is_passed_over() {
        let sdk = scratch();
        for revision in ["9.0.1", "28.2.13676358", "27.3.13750724"] {
            let folder = sdk.path().join("ndk").join(revision);
            fs::create_dir_all(&folder).unwrap();
            let properties = format!("Pkg.Desc = Android NDK\nPkg.Revision = {revision}\n");
            fs::write(folder.join("source.properties"), properties).unwrap();
        }
        let ndk = Ndk::newest(vec![sdk.path().into()], Some(sdk.path())).unwrap();
        assert_eq!(ndk.release, 28);
        let linker = ndk.linker("armv7-linux-androideabi");
        assert!(linker.starts_with(sdk.path().join("ndk/28.2.13676358")));
        let name = linker.file_stem().unwrap();
        assert_eq!(name, "armv7a-linux-androideabi24-clang");
        assert!(Ndk::newest(vec![sdk.path().into()], None).is_none());
    }
}
