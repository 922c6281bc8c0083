//! `cargo xtask`: builds, runs and tests Baize, and fetches what that takes.

mod godot;
mod project;
mod test;
mod tools;
mod workspace;

use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use clap::Parser;

use crate::project::Profile;
use crate::workspace::Workspace;

/// Builds, runs and tests Baize. Godot comes from $GODOT, then PATH, or is installed in a cache.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Play the games.
    Run {
        /// Use the unoptimised build, which compiles sooner.
        #[arg(long)]
        debug: bool,
        /// Flags for the game, such as `--autoplay --seed 1 --headless`.
        #[arg(last = true)]
        game_args: Vec<String>,
    },
    /// Open the project in the Godot editor.
    Editor {
        /// Flags for the editor, such as a scene to open.
        #[arg(last = true)]
        editor_args: Vec<String>,
    },
    /// Build the extension, put it in the addon folder and import the project.
    Build {
        /// Build with optimisations.
        #[arg(long)]
        release: bool,
    },
    /// Run the lints, the Rust tests and the in-engine tests.
    Test(test::Options),
}

fn main() -> ExitCode {
    let task = Task::parse();
    Workspace::locate()
        .and_then(|workspace| perform(task, &workspace))
        .unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        })
}

fn perform(task: Task, workspace: &Workspace) -> Result<ExitCode> {
    match task {
        Task::Run { debug, game_args } => run(workspace, Profile::release_if(!debug), &game_args),
        Task::Editor { editor_args } => {
            if !editor_args.iter().any(|arg| arg == "--headless") {
                require_display("Start the editor from a desktop session.")?;
            }
            let godot = project::prepare(workspace, Profile::Debug)?;
            hand_over(godot.command(workspace).arg("--editor").args(editor_args))
        }
        Task::Build { release } => {
            project::prepare(workspace, Profile::release_if(release))?;
            Ok(ExitCode::SUCCESS)
        }
        Task::Test(options) => test::run(workspace, &options),
    }
}

fn run(workspace: &Workspace, profile: Profile, args: &[String]) -> Result<ExitCode> {
    // `--headless` is the engine's own flag, so it goes before the separator.
    let (engine_args, game_args): (Vec<_>, Vec<_>) = args.iter().partition(|a| *a == "--headless");
    if engine_args.is_empty() {
        require_display(
            "To watch two AIs play without one:\n    cargo xtask run -- --headless --autoplay --seed 1",
        )?;
    }
    let godot = project::prepare(workspace, profile)?;
    let mut command = godot.command(workspace);
    hand_over(command.args(engine_args).arg("--").args(game_args))
}

fn require_display(advice: &str) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        bail!("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set). {advice}");
    }
    Ok(())
}

/// Runs Godot in the foreground and passes on its exit code.
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    let status = command.status().context("could not start Godot")?;
    match status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(code) => Ok(ExitCode::from(code)),
        None => bail!("Godot stopped abnormally ({status})"),
    }
}
