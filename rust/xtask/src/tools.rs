//! The tools that the checks need, other than Godot.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::workspace::{cached, step};

const GDTOOLKIT: &str = "4.5.0";

/// What rendering without a screen takes on Debian and Ubuntu.
const DISPLAY_PACKAGES: &[&str] = &[
    "xvfb",
    "xauth",
    "libgl1",
    "libgl1-mesa-dri",
    "libegl1",
    "libgles2",
    "mesa-vulkan-drivers",
    "libxcursor1",
    "libxi6",
    "libxinerama1",
    "libxrandr2",
    "libxkbcommon0",
];

/// The first program called `name` on `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)))
        .find(|path| path.is_file())
}

/// The folder with `gdformat` and `gdlint`, in a Python environment of their own.
pub fn gdtoolkit(shell: &Shell) -> Result<PathBuf> {
    let scripts = |venv: &Path| venv.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let venv = cached(&format!("gdtoolkit-{GDTOOLKIT}"), |venv| {
        step(&format!("Installing gdtoolkit in {}", venv.display()));
        let create = || -> Result<()> {
            let python = on_path("python3").or_else(|| on_path("python"));
            let python = python.context("gdtoolkit needs Python 3 on PATH")?;
            Ok(cmd!(shell, "{python} -m venv {venv}").quiet().run()?)
        };
        if create().is_err() {
            system_packages(shell, &["python3", "python3-venv"])?;
            create()?;
        }
        let python = scripts(venv).join("python");
        cmd!(
            shell,
            "{python} -m pip install --quiet gdtoolkit=={GDTOOLKIT}"
        )
        .env("PIP_DISABLE_PIP_VERSION_CHECK", "1")
        .quiet()
        .run()
        .context("could not install gdtoolkit; check that pip can reach its index")
    })?;
    Ok(scripts(&venv))
}

/// Makes sure of `xvfb-run` and a software renderer.
pub fn virtual_display(shell: &Shell) -> Result<()> {
    system_packages(shell, DISPLAY_PACKAGES)?;
    if on_path("xvfb-run").is_none() {
        bail!("rendered tests need xvfb-run and Mesa; install them with your package manager");
    }
    Ok(())
}

/// Installs those Debian packages that are missing, if this is root; otherwise fails with the line
/// to run. On a system without apt it does nothing.
pub fn system_packages(shell: &Shell, packages: &[&str]) -> Result<()> {
    if on_path("apt-get").is_none() {
        return Ok(());
    }
    let is_missing = |package: &&str| {
        let query = cmd!(shell, "dpkg-query --status {package}").ignore_stderr();
        !query.read().is_ok_and(|s| s.contains(" ok installed"))
    };
    let missing: Vec<&str> = packages.iter().copied().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    if cmd!(shell, "id -u").read()? != "0" {
        bail!("some system packages are missing. Run:\n    sudo apt-get install {names}");
    }
    step(&format!("Installing {names}"));
    cmd!(shell, "apt-get update -qq").quiet().run()?;
    cmd!(
        shell,
        "apt-get install -qq -y --no-install-recommends {missing...}"
    )
    .env("DEBIAN_FRONTEND", "noninteractive")
    .quiet()
    .ignore_stdout()
    .run()
    .with_context(|| format!("could not install {names}"))
}
