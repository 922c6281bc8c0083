//! Wraps libraries as macOS and iOS need them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::workspace::empty_folder;

pub const OLDEST_IOS: &str = "14.0";
pub const OLDEST_MACOS: &str = "11.0";

/// Whether this is a Mac with the SDK `macosx` or `iphoneos`.
pub fn has_sdk(shell: &Shell, sdk: &str) -> bool {
    let query = cmd!(shell, "xcrun --sdk {sdk} --show-sdk-path").ignore_stderr();
    query.read().is_ok()
}

/// The name by which the system's loader knows the library or the framework at `place`.
pub fn install_name(place: &Path) -> String {
    let name = place.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_suffix(".framework") {
        Some(stem) => format!("@rpath/{name}/{stem}"),
        None => format!("@rpath/{name}"),
    }
}

/// Joins one library for each architecture into a universal one.
pub fn universal(shell: &Shell, lipo: &Path, parts: &[PathBuf], library: &Path) -> Result<()> {
    let join = cmd!(shell, "{lipo} -create {parts...} -output {library}");
    Ok(join.quiet().run()?)
}

/// Signs it ad hoc. The linker signs only the arm64 half.
pub fn sign(shell: &Shell, library: &Path) -> Result<()> {
    Ok(cmd!(shell, "codesign --force --sign - {library}").run()?)
}

/// Makes a dynamic framework, the only form in which iOS loads a library, and returns the library
/// in it. Xcode signs it.
pub fn framework(library: &Path, framework: &Path) -> Result<PathBuf> {
    let name = framework.file_stem().and_then(|name| name.to_str());
    let name = name.context("a framework needs a name")?;
    empty_folder(framework)?;
    fs::copy(library, framework.join(name))?;
    fs::write(framework.join("Info.plist"), property_list(name))?;
    Ok(framework.join(name))
}

fn property_list(name: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let entries = [
        ("CFBundleExecutable", name),
        ("CFBundleIdentifier", "org.baize.extension"),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", "Baize"),
        ("CFBundlePackageType", "FMWK"),
        ("CFBundleShortVersionString", version),
        ("CFBundleVersion", version),
        ("MinimumOSVersion", OLDEST_IOS),
    ]
    .map(|(key, value)| format!("  <key>{key}</key><string>{value}</string>\n"))
    .concat();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
{entries}  <key>CFBundleSupportedPlatforms</key><array><string>iPhoneOS</string></array>
</dict>
</plist>
"#
    )
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use crate::workspace::Workspace;

    /// Flags for Apple's targets do not reach macros in a build that names its target.
    #[test]
    fn no_macro_is_stripped() {
        let workspace = Workspace::locate().unwrap();
        for profile in ["dev", "release"] {
            let plan = "build -p baize-extension -Zunstable-options --unit-graph --profile";
            let plan = workspace.cargo().args(plan.split(' ')).arg(profile);
            let plan = plan.env("RUSTC_BOOTSTRAP", "1").read().unwrap();
            let plan: Value = serde_json::from_str(&plan).unwrap();
            let units = plan["units"].as_array().unwrap().iter();
            let macros = Vec::from_iter(units.filter(|it| it["target"]["kind"][0] == "proc-macro"));
            assert!(!macros.is_empty());
            for unit in macros {
                let strip = &unit["profile"]["strip"];
                assert_eq!(strip["resolved"], "None", "{}: {strip}", unit["pkg_id"]);
            }
        }
    }
}
