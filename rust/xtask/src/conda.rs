//! Takes build tools from conda-forge into the cache.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::on_path;
use crate::workspace::{cached, step};

pub fn is_available() -> bool {
    on_path("micromamba").is_some()
}

/// The folder in which `packages`, each given as `name=version`, are installed together.
pub fn install(shell: &Shell, packages: &[&str]) -> Result<PathBuf> {
    let folder = cached(&packages[0].replace('=', "-"), |folder| {
        let names = packages.join(" ");
        let micromamba = on_path("micromamba");
        let micromamba =
            micromamba.with_context(|| format!("installing {names} needs micromamba"))?;
        step(&format!("Installing {names} in {}", folder.display()));
        let prefix = folder.join("env");
        let install = cmd!(
            shell,
            "{micromamba} create -q -y -p {prefix} --override-channels -c conda-forge {packages...}"
        );
        Ok(install.quiet().run()?)
    })?;
    Ok(folder.join("env"))
}

/// Emscripten, which brings clang, lld and LLVM's other programs.
pub fn emscripten(shell: &Shell) -> Result<PathBuf> {
    install(shell, &["emscripten=4.0.9", "scons"])
}

/// Makes `emcc` work in `shell` from now on, unless it already does.
pub fn use_emscripten(shell: &Shell) -> Result<()> {
    if on_path("emcc").is_some() || shell.var_os("EM_BINARYEN_ROOT").is_some() {
        return Ok(());
    }
    let emscripten = emscripten(shell)?;
    // The one that comes with it is too old for an optimised link.
    shell.set_var("EM_BINARYEN_ROOT", install(shell, &["binaryen=121"])?);
    // It goes last, or its `ld` would link for this machine too.
    let path = search_path(shell)
        .into_iter()
        .chain([emscripten.join("bin")]);
    shell.set_var("PATH", env::join_paths(path)?);
    shell.set_var("CONDA_PREFIX", emscripten);
    Ok(())
}

/// The folders on the `PATH` of `shell`.
pub fn search_path(shell: &Shell) -> Vec<PathBuf> {
    env::split_paths(&shell.var_os("PATH").unwrap_or_default()).collect()
}
