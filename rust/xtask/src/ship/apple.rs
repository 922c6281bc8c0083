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

/// Joins one library for each architecture into a universal one.
pub fn universal(shell: &Shell, parts: &[PathBuf], library: &Path) -> Result<()> {
    let name = library.file_name().context("a library needs a name")?;
    cmd!(shell, "lipo -create {parts...} -output {library}").run()?;
    cmd!(shell, "install_name_tool -id @rpath/{name} {library}").run()?;
    // Apple Silicon loads nothing unsigned, and the edits above void the linker's signature.
    Ok(cmd!(shell, "codesign --force --sign - {library}").run()?)
}

/// Makes a dynamic framework, the only form in which iOS loads a library. Xcode signs it.
pub fn framework(shell: &Shell, library: &Path, framework: &Path) -> Result<()> {
    let name = framework.file_stem().and_then(|name| name.to_str());
    let name = name.context("a framework needs a name")?;
    let binary = framework.join(name);
    empty_folder(framework)?;
    fs::copy(library, &binary)?;
    fs::write(framework.join("Info.plist"), property_list(name))?;
    let id = format!("@rpath/{name}.framework/{name}");
    Ok(cmd!(shell, "install_name_tool -id {id} {binary}").run()?)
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
