//! Builds one release library and wraps it as its platform needs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Cmd;

use super::android::Ndk;
use super::toolchain::{Toolchain, for_the_web, target_variable};
use super::{Binary, Edition, Library, Platform, apple, loading};
use crate::workspace::{Workspace, step};

/// How the arguments of a release's `cargo rustc` end. At LLVM's own limits for inlining, 275 and
/// 325, gdext's glue is copied into each caller. `docs/exporting.md` has what lower ones cost.
pub const FOR_SPEED: &[&str] = &[
    "--",
    "-Cllvm-args=-inline-threshold=90",
    "-Cllvm-args=-inlinehint-threshold=200",
];
/// The same for a library that every player downloads before the game starts. The built-in games'
/// experts are still built for speed.
const FOR_SIZE: &[&str] = &[
    "--config=profile.release.package.'*'.opt-level='z'",
    "--config=profile.release.package.baize-effects.opt-level='z'",
    "--config=profile.release.package.baize-extension.opt-level='z'",
    "--config=profile.release.package.baize-game.opt-level='s'",
    "--config=profile.release.package.baize-net.opt-level='z'",
    "--config=profile.release.package.baize-presenter.opt-level='z'",
    "--config=profile.release.package.baize-sheets.opt-level='z'",
    "--config=profile.release.package.baize-skins.opt-level='z'",
    "--config=profile.release.package.baize-store.opt-level='z'",
    "--config=profile.release.package.baize-table.opt-level='s'",
    "-Zbuild-std-features=panic-unwind,optimize_for_size",
    "--",
    "-Cllvm-args=-inline-threshold=30",
    "-Cllvm-args=-inlinehint-threshold=60",
];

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
    let place = addon.join(library.path(workspace)?);
    let mut parts = Vec::new();
    for target in library.targets {
        step(&format!("Building {} for {target}", library.key));
        let mut cargo = toolchain.extension(workspace, target)?;
        if library.has_tag("editor") && contents != Contents::AddonWithoutHelp {
            cargo = cargo.args(["--features", "editor-help,workbooks"]);
        }
        if contents == Contents::Games {
            cargo = cargo.args(["--features", "siege"]);
        }
        if edition == Edition::Prefixed {
            cargo = cargo.args(["--features", "prefixed"]);
        }
        if library.platform() == Platform::Android {
            let ndk = Ndk::find().context("there is no Android NDK")?;
            cargo = cargo.env(target_variable(target, "LINKER"), ndk.linker(target));
        }
        let cargo = for_platform(cargo, library, target);
        let cargo = cargo.args(["--release", "--target-dir"]);
        let arguments = link_arguments(library, &place);
        let arguments = arguments.iter().map(|it| format!("-Clink-arg=-Wl,{it}"));
        let cargo = cargo
            .arg(workspace.target())
            .args(match library.platform() {
                Platform::Web => FOR_SIZE,
                _ => FOR_SPEED,
            });
        let built = cargo.args(arguments).run();
        built.with_context(|| format!("the extension did not build for {target}"))?;

        let folder = toolchain.output(&workspace.target(), target);
        parts.push(folder.join("release").join(output_name(library.platform())));
    }
    wrap(workspace, library, &parts, &place, "lipo".as_ref())?;
    if library.platform() == Platform::Macos {
        apple::sign(&workspace.shell, &place)?;
    }
    if library.platform() == Platform::Linux
        && let Err(error) = Binary::read(&place)?.check_glibc()
    {
        eprintln!("warning: {error}");
    }
    Ok(place)
}

/// Makes what `baize.gdextension` names out of Cargo's library for each target, and checks it.
/// Returns what the check found.
pub fn wrap(
    workspace: &Workspace,
    library: Library,
    parts: &[PathBuf],
    place: &Path,
    lipo: &Path,
) -> Result<Vec<String>> {
    fs::create_dir_all(place.parent().context("a library needs a folder")?)?;
    let mut file = place.to_owned();
    match library.platform() {
        Platform::Macos => apple::universal(&workspace.shell, lipo, parts, place)?,
        Platform::Ios => file = apple::framework(&parts[0], place)?,
        _ => drop(fs::copy(&parts[0], place)?),
    }
    let checked = loading::check(library, &fs::read(&file)?, place);
    checked.with_context(|| format!("{} would not load", file.display()))
}

/// What any linker must be told for the library that will lie at `place`.
pub fn link_arguments(library: Library, place: &Path) -> Vec<String> {
    let id = apple::install_name(place);
    let arguments: &[&str] = match library.platform() {
        // The second refuses a function that the oldest Android lacks.
        Platform::Android => &["-zmax-page-size=16384", "--no-undefined"],
        // The linker strips it, since rustc must not: see `.cargo/config.toml`.
        Platform::Macos | Platform::Ios => &["-install_name", &id, "-x", "-S"],
        _ => &[],
    };
    arguments.iter().map(|it| it.to_string()).collect()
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

/// The GCC that links for `target` from another system, and its Debian package if there is one.
pub fn cross_gcc(
    toolchain: &Toolchain,
    target: &str,
) -> Option<(&'static str, Option<&'static str>)> {
    let (gcc, package) = match target {
        _ if target == toolchain.host => return None,
        "x86_64-pc-windows-gnu" => ("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64"),
        "x86_64-unknown-linux-gnu" => ("x86_64-linux-gnu-gcc", "crossbuild-essential-amd64"),
        "aarch64-unknown-linux-gnu" => ("aarch64-linux-gnu-gcc", "crossbuild-essential-arm64"),
        "aarch64-pc-windows-gnullvm" => return Some(("aarch64-w64-mingw32-clang", None)),
        _ => return None,
    };
    Some((gcc, Some(package)))
}

/// Adds the settings that `target` needs whatever links it.
pub fn for_platform<'a>(cargo: Cmd<'a>, library: Library, target: &str) -> Cmd<'a> {
    match library.platform() {
        // Otherwise players would have to install the compiler's runtime.
        Platform::Windows if !target.ends_with("gnu") => cargo.env(
            target_variable(target, "RUSTFLAGS"),
            "-Ctarget-feature=+crt-static",
        ),
        Platform::Macos => cargo.env("MACOSX_DEPLOYMENT_TARGET", apple::OLDEST_MACOS),
        Platform::Ios => cargo.env("IPHONEOS_DEPLOYMENT_TARGET", apple::OLDEST_IOS),
        Platform::Web => for_the_web(cargo, library.has_tag("threads")),
        Platform::Linux | Platform::Windows | Platform::Android => cargo,
    }
}
