//! `cargo xtask try`: exports the games for another platform and plays them here, in a browser or
//! an emulator. Each game's results must be those that it has on this machine.

mod arm;
mod browser;
mod devtools;
mod machine;
mod project;
mod server;
mod web;
mod windows;

use std::cell::Cell;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::machine::{Machine, Play, Program};
use self::project::{Export, Project};
use crate::godot::Godot;
use crate::ship::{self, Contents, Edition, Platform};
use crate::workspace::{Workspace, empty_folder, step};

#[derive(clap::Args)]
pub struct Options {
    target: Target,
    /// Try the libraries of this addon, which must have Linux's too, and build none for it.
    #[arg(long, value_name = "ZIP")]
    zip: Option<PathBuf>,
    /// Run only the parts with this in their heading, such as `The app` or `tests`.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// In headless Chromium, by touch.
    Web,
    /// Under Wine.
    Windows,
    /// Under QEMU.
    LinuxArm64,
}

/// What the parts of one trial share.
struct Trial<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    godot: Godot,
    /// For its projects, games, saves and pictures.
    folder: PathBuf,
    /// How many have begun.
    parts: Cell<u32>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let is_here = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    ensure!(is_here, "`try` needs Linux on x86-64");
    let name = clap::ValueEnum::to_possible_value(&options.target).context("it has no name")?;
    let trial = Trial {
        workspace,
        options,
        godot: crate::project::prepare(workspace, crate::project::Profile::Debug)?,
        folder: workspace.target().join("try").join(name.get_name()),
        parts: Cell::new(0),
    };
    empty_folder(&trial.folder)?;
    match options.target {
        Target::Web => web::run(&trial),
        Target::Windows => windows::run(&trial),
        Target::LinuxArm64 => arm::run(&trial),
    }?;
    ensure!(
        trial.parts.get() > 0,
        "no part has \"{}\" in its heading",
        options.only
    );
    println!("Passed. The games are in {}", trial.folder.display());
    Ok(())
}

impl Trial<'_> {
    /// Announces a part, unless the options leave it out.
    fn begins(&self, heading: &str) -> bool {
        let is_wanted = heading.contains(&self.options.only);
        if is_wanted {
            step(heading);
            self.parts.update(|parts| parts + 1);
        }
        is_wanted
    }

    /// The addon for Linux and `platform`.
    fn zip(&self, platform: Platform) -> Result<PathBuf> {
        let zip = self.folder.join("addon.zip");
        if self.options.zip.is_none() && !zip.exists() {
            let platforms = [Platform::Linux, platform];
            ship::package(
                self.workspace,
                &platforms,
                Contents::Addon,
                Edition::Plain,
                &zip,
            )?;
        }
        Ok(self.options.zip.clone().unwrap_or(zip))
    }

    /// The project as a game for this machine, whose results the others must have.
    fn here(&self, project: &Project) -> Result<Program> {
        let game = project.export(&Export::of(Platform::Linux))?;
        Ok(Program::new("Linux x86-64", &game, &[]))
    }
}

/// Plays each in turn on both machines, and returns what the two printed for the last.
fn compare(here: &mut Program, there: &mut dyn Machine, plays: &[Play]) -> Result<[String; 2]> {
    let mut logs = <[String; 2]>::default();
    for play in plays {
        let before = results(&logs[1]).pop().map(str::to_owned);
        logs = [play_on(here, play)?, play_on(there, play)?];
        let [ours, theirs] = logs.each_ref().map(|log| results(log));
        ensure!(ours == theirs, "{play} gave {theirs:?}, and here {ours:?}");
        check_goes_on(play, before.as_deref(), &logs[1])?;
    }
    Ok(logs)
}

/// Plays it, prints its results, and returns its log.
fn play_on(machine: &mut dyn Machine, play: &Play) -> Result<String> {
    let failure = format!("{play} failed on {}", machine.name());
    let log = machine.play(play).context(failure.clone())?;
    let found = results(&log);
    ensure!(!found.is_empty(), "{failure}, with no result:\n{log}");
    for line in found {
        println!("{:14} {play}: {line}", machine.name());
    }
    Ok(log)
}

/// A game that was killed must begin where it ended.
fn check_goes_on(play: &Play, before: Option<&str>, log: &str) -> Result<()> {
    let first = results(log).first().copied();
    let is_whole = !play.goes_on || first == before;
    ensure!(is_whole, "{play} began at {first:?}, not at {before:?}");
    Ok(())
}

/// The `result:` lines, and Mirror Siege's for each stage.
fn results(log: &str) -> Vec<&str> {
    let is_result = |line: &&str| line.starts_with("result: ") || line.starts_with("stage ");
    log.lines().map(str::trim_end).filter(is_result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game that only prints `text`.
    fn echo(text: &str) -> Program {
        let launcher = ["sh", "-c", "echo \"$0\"", text].map(Into::into);
        Program::new("a shell", "game".as_ref(), &launcher)
    }

    #[test]
    #[cfg(unix)]
    fn another_result_an_error_or_silence_fails_a_trial() {
        let outcome = |there: &str| {
            let plays = [Play::new("watch", "")];
            let outcome = compare(&mut echo("result: 1"), &mut echo(there), &plays);
            outcome.map_or_else(|error| format!("{error:#}"), |_| "passed".into())
        };
        assert_eq!(outcome("result: 1"), "passed");
        assert!(outcome("result: 2").contains("and here"));
        assert!(outcome("result: 1\nERROR: oh").contains("complained"));
        assert!(outcome("nothing").contains("no result"));
        let resumed = Play::new("resume", "").going_on();
        assert!(check_goes_on(&resumed, Some("result: 1"), "result: 2").is_err());
    }
}
