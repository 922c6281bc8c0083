//! Finds Android's SDK and NDK.

use std::env::consts::OS;
use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace::path_from;

/// The first release that aligns libraries to the 16 KB pages that Google Play asks for.
pub const OLDEST_NDK: u32 = 28;
const MINIMUM_SDK: u32 = 24;

pub fn sdk() -> Option<PathBuf> {
    path_from("ANDROID_HOME").or_else(|| path_from("ANDROID_SDK_ROOT"))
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
