//! Finds a Godot that is new enough, or installs one.

mod debian;
mod official;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::tools::on_path;
use crate::workspace::{Workspace, path_from};

const OLDEST: (u32, u32) = (4, 5);
const BY_HAND: &str = "could not install Godot. Download Godot 4.5 or later from \
    https://godotengine.org/download and set GODOT to the path of its executable";

/// An editor build of Godot 4.5 or later.
pub struct Godot {
    pub path: PathBuf,
    pub version: String,
}

impl Godot {
    /// Tries `$GODOT`, then `PATH`, then the cache, which it fills if need be.
    pub fn find(workspace: &Workspace) -> Result<Self> {
        if let Some(path) = path_from("GODOT") {
            let path = path.to_str().and_then(on_path).unwrap_or(path);
            return Self::at(&path).context(
                "GODOT must name the executable of Godot 4.5 or later; unset it to have one installed",
            );
        }
        for path in ["godot", "godot4"].into_iter().filter_map(on_path) {
            match Self::at(&path) {
                Ok(godot) => return Ok(godot),
                Err(error) => eprintln!("note: {error:#}; looking further"),
            }
        }
        let installed = if debian::is_this_system() {
            debian::install(&workspace.shell)
        } else {
            official::install(&workspace.shell)
        };
        installed.and_then(|path| Self::at(&path)).context(BY_HAND)
    }

    fn at(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path)?;
        let shown = path.display();
        let output = Command::new(&path)
            .args(["--headless", "--version"])
            .output();
        let output = output.with_context(|| format!("cannot run {shown}"))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let version = text.lines().last().unwrap_or_default().trim().to_owned();
        match major_minor(&version) {
            Some(found) if found >= OLDEST => Ok(Self { path, version }),
            Some(_) => bail!("{shown} is Godot {version}, which is too old"),
            None => bail!("{shown} does not print a Godot version"),
        }
    }

    /// A command that starts Godot on the project.
    pub fn command(&self, workspace: &Workspace) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--path").arg(workspace.project());
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    }
}

fn major_minor(version: &str) -> Option<(u32, u32)> {
    let mut parts = version.split('.').map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(major_minor("4.10.stable.official").unwrap() > OLDEST);
        assert!(major_minor("4.4.1.stable").unwrap() < OLDEST);
        assert_eq!(major_minor("GNU bash, version 5.2"), None);
    }
}
