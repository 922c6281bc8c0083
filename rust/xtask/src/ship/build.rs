//! Builds one release library and wraps it as its platform needs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Cmd;

use super::android::Ndk;
use super::platform::WEB;
use super::toolchain::{Toolchain, for_the_web, target_variable};
use super::{Binary, Edition, Library, Platform, apple};
use crate::workspace::{Workspace, step};

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// The toolkit's classes.
    Addon,
    /// The same with no help or workbooks for the editor, whose library is then the game's and is
    /// built once.
    AddonWithoutHelp,
    /// The toolkit's classes, and the ones that only Baize's own games use.
    Games,
}

/// Builds `library` into its place under the folder `addon`, and returns that place.
pub fn build(
    workspace: &Workspace,
    toolchain: &Toolchain,
    library: Library,
    (contents, edition): (Contents, Edition),
    addon: &Path,
) -> Result<PathBuf> {
    let mut parts = Vec::new();
    for target in library.targets {
        step(&format!("Building {} for {target}", library.key));
        let mut cargo = toolchain.cargo(workspace, "build", target)?;
        if library.has_tag("editor") && contents != Contents::AddonWithoutHelp {
            cargo = cargo.args(["--features", "editor-help,workbooks"]);
        }
        if contents == Contents::Games {
            cargo = cargo.args(["--features", "siege"]);
        }
        if edition == Edition::Prefixed {
            cargo = cargo.args(["--features", "prefixed"]);
        }
        let cargo = with_linker(cargo, toolchain, library, target)?;
        let cargo = cargo.args(["--release", "--target-dir"]);
        let built = cargo.arg(workspace.target()).run();
        built.with_context(|| format!("the extension did not build for {target}"))?;

        let folder = match toolchain.is_native(target) {
            true => workspace.target(),
            false => workspace.target().join(target),
        };
        let part = folder.join("release").join(output_name(library.platform()));
        if *target != WEB {
            Binary::read(&part)?.check_entry_symbol()?;
        }
        parts.push(part);
    }

    let place = addon.join(library.path(workspace)?);
    fs::create_dir_all(place.parent().unwrap_or(addon))?;
    match library.platform() {
        Platform::Macos => apple::universal(&workspace.shell, &parts, &place)?,
        Platform::Ios => apple::framework(&workspace.shell, &parts[0], &place)?,
        _ => drop(fs::copy(&parts[0], &place)?),
    }
    if library.platform() == Platform::Linux
        && let Err(error) = Binary::read(&place)?.check_glibc()
    {
        eprintln!("warning: {error}");
    }
    Ok(place)
}

/// Cargo's name for the shared library.
pub fn output_name(platform: Platform) -> &'static str {
    match platform {
        Platform::Linux | Platform::Android => "libbaize_extension.so",
        Platform::Windows => "baize_extension.dll",
        Platform::Macos | Platform::Ios => "libbaize_extension.dylib",
        Platform::Web => "baize_extension.wasm",
    }
}

/// The GCC that links for `target` from another system, and its Debian package.
pub fn cross_gcc(toolchain: &Toolchain, target: &str) -> Option<(&'static str, &'static str)> {
    match target {
        _ if target == toolchain.host => None,
        "x86_64-pc-windows-gnu" => Some(("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64")),
        "x86_64-unknown-linux-gnu" => Some(("x86_64-linux-gnu-gcc", "gcc-x86-64-linux-gnu")),
        "aarch64-unknown-linux-gnu" => Some(("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu")),
        _ => None,
    }
}

fn with_linker<'a>(
    cargo: Cmd<'a>,
    toolchain: &Toolchain,
    library: Library,
    target: &str,
) -> Result<Cmd<'a>> {
    let linker = target_variable(target, "LINKER");
    Ok(match library.platform() {
        // Otherwise players would have to install Visual C++'s runtime.
        Platform::Windows if target.ends_with("msvc") => cargo.env(
            target_variable(target, "RUSTFLAGS"),
            "-Ctarget-feature=+crt-static",
        ),
        Platform::Linux | Platform::Windows => match cross_gcc(toolchain, target) {
            Some((gcc, _)) => cargo.env(linker, gcc),
            None => cargo,
        },
        Platform::Macos => cargo.env("MACOSX_DEPLOYMENT_TARGET", apple::OLDEST_MACOS),
        Platform::Ios => cargo.env("IPHONEOS_DEPLOYMENT_TARGET", apple::OLDEST_IOS),
        Platform::Android => {
            let ndk = Ndk::find().context("there is no Android NDK")?;
            cargo.env(linker, ndk.linker(target))
        }
        Platform::Web => for_the_web(cargo, library.has_tag("threads")),
    })
}
