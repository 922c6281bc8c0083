//! Finds a Godot that is new enough, or installs one.

mod debian;
mod log;
mod official;
mod small;
mod templates;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub use self::log::{check_log, expect};
pub use self::small::SmallTemplate;
pub use self::templates::Template;
use crate::tools::on_path;
use crate::workspace::{Workspace, path_from};

const OLDEST: (u32, u32) = (4, 5);
/// A run that should end by itself, and takes longer than this, has hung.
const LONGEST_RUN: Duration = Duration::from_secs(600);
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
        let installed = if crate::apt::is_this_system() {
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
        self.command_on(&workspace.project())
    }

    /// A command that starts Godot on any project.
    pub fn command_on(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--path").arg(project);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        // With only `RUST_BACKTRACE` set, a debug build of gdext takes a backtrace at every call.
        if std::env::var_os("RUST_LIB_BACKTRACE").is_none() {
            command.env("RUST_LIB_BACKTRACE", "0");
        }
        command
    }
}

/// Runs Godot or an exported game, and returns all that it printed. It must end, and with 0.
pub fn run_to_end(command: Command) -> Result<String> {
    let (status, log) = run_to_exit(command)?;
    ensure!(status.success(), "Godot ended with {status}:\n{log}");
    Ok(log)
}

/// The same, however it ends.
pub fn run_to_exit(mut command: Command) -> Result<(ExitStatus, String)> {
    let (mut reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().context("could not start Godot")?;
    // The command holds the pipe's writing end, which would keep the log from ever ending.
    drop(command);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = reader.read_to_end(&mut bytes);
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    let log = receiver.recv_timeout(LONGEST_RUN).or_else(|_| {
        child.kill()?;
        let log = receiver.recv_timeout(Duration::from_secs(5));
        anyhow::Ok(log.unwrap_or_default() + "\n(It hung, and was stopped.)")
    })?;
    // The editor's progress reports, such as `[  42% ] savepack`, would bury everything else.
    let is_progress = |line: &str| line.contains("% ] ") || line.contains("[ DONE ]");
    let log = Vec::from_iter(log.lines().filter(|line| !is_progress(line))).join("\n");
    Ok((child.wait()?, log))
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
