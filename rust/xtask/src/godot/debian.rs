//! Unpacks Debian testing's Godot into the cache.

use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

use crate::apt::{self, Apt};
use crate::workspace::{cached, step};

/// Each of these packages holds a program of the same name.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];

/// Returns the editor's path. The Linux export templates lie beside it.
pub fn install(shell: &Shell) -> Result<PathBuf> {
    let folder = cached("godot-debian", |folder| {
        step(&format!(
            "Installing Godot from Debian testing in {}",
            folder.display()
        ));
        let root = folder.join("root");
        let packages = [&PROGRAMS[..], &["patchelf"]].concat();
        Apt::binaries(shell, apt::TESTING, None)?.unpack(&packages, &root)?;
        let programs = PROGRAMS.map(|name| root.join("usr/bin").join(name));
        apt::relocate(shell, &root, &programs)
    })?;
    Ok(folder.join("root/usr/bin/godot"))
}
