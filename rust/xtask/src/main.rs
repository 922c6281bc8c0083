//! `cargo xtask`: builds, runs, tests and ships Baize, and fetches what that takes.
//!
//! Internal to Baize: its commands may change in any release.

mod api;
mod apt;
mod bench;
mod bindings;
mod conda;
mod config_file;
mod godot;
mod project;
mod ship;
mod test;
mod tools;
mod trial;
mod workspace;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use clap::Parser;

use crate::godot::Godot;
use crate::project::Profile;
use crate::ship::{Contents, Edition, Platform};
use crate::workspace::Workspace;

/// Builds, runs, tests and ships Baize. Godot comes from $GODOT, then PATH, or is installed in a cache.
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
    /// Run the lints and the tests.
    Test(test::Options),
    /// Measure the cards beside bare controls and plain GDScript, on a release build.
    Bench {
        /// The parts to run [default: all but strength and server].
        #[arg(value_parser = bench::SUITES)]
        parts: Vec<String>,
    },
    /// Write the class reference and the API snapshot from the extension's classes.
    Api {
        /// Accept that members of the snapshot have changed or gone.
        #[arg(long)]
        breaking: bool,
    },
    /// Cut Godot's API down to the classes and methods that the extension's source names.
    Bindings,
    /// Write the addon to dist/baize-addon.zip.
    Package {
        /// The platforms to build libraries for [default: this one].
        platforms: Vec<Platform>,
        /// Build nothing, and join these zips from other machines. They must cover every platform.
        #[arg(long, value_name = "ZIP", num_args = 1.., conflicts_with = "platforms")]
        merge: Vec<PathBuf>,
        /// Write the edition in which every class begins with `Baize`, to dist/baize-addon-prefixed.zip.
        #[arg(long)]
        prefixed: bool,
        /// Write it here instead.
        #[arg(long, value_name = "ZIP")]
        out: Option<PathBuf>,
    },
    /// Write both editions to the target folder, with no help in the editor's library, which saves a release build.
    #[command(hide = true)]
    PackForTests,
    /// Export the games to dist/PLATFORM/.
    Export {
        platform: Platform,
        /// Use Godot's debug template and, for Android, its debug keystore.
        #[arg(long)]
        debug: bool,
    },
    /// List what this machine can export, and what it lacks for the rest.
    Doctor,
    /// Export the games for another platform, and play them here in a browser or an emulator.
    Try(trial::Options),
    /// Download Godot's official export templates (about 1 GB).
    Templates,
    /// Link and check the libraries that cannot be run here, with stand-ins for their SDKs.
    Cross {
        /// The platforms to link for [default: Android, iOS, macOS and Windows on Arm].
        platforms: Vec<Platform>,
    },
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
        Task::Run { debug, game_args } => {
            return run(workspace, Profile::release_if(!debug), &game_args);
        }
        Task::Editor { editor_args } => return edit(workspace, &editor_args),
        Task::Test(options) => return test::run(workspace, &options),
        Task::Build { release } => drop(project::prepare(workspace, Profile::release_if(release))?),
        Task::Bench { parts } => bench::run(workspace, &parts)?,
        Task::Api { breaking } => api::update(workspace, breaking)?,
        Task::Package {
            platforms,
            merge,
            prefixed,
            out,
        } => {
            let edition = match prefixed {
                true => Edition::Prefixed,
                false => Edition::Plain,
            };
            let zip = out.unwrap_or_else(|| workspace.root.join("dist").join(edition.zip_name()));
            match merge.is_empty() {
                true => ship::package(workspace, &platforms, Contents::Addon, edition, &zip)?,
                false => ship::merge(workspace, &merge, &zip)?,
            }
            println!("Wrote {}", zip.display());
        }
        Task::PackForTests => test::pack(workspace)?,
        Task::Export { platform, debug } => {
            let game = ship::export(workspace, platform, debug, None)?;
            println!("Wrote {}", game.display());
        }
        Task::Try(options) => trial::run(workspace, &options)?,
        Task::Bindings => println!("Wrote {}", bindings::update(workspace)?.display()),
        Task::Doctor => ship::doctor(workspace)?,
        Task::Templates => {
            let folder = Godot::find(workspace)?.install_templates(workspace)?;
            println!("Installed the templates in {}", folder.display());
        }
        Task::Cross { platforms } => ship::cross(workspace, &platforms)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn edit(workspace: &Workspace, args: &[String]) -> Result<ExitCode> {
    if !args.iter().any(|arg| arg == "--headless") {
        require_display("Start the editor from a desktop session.")?;
    }
    let godot = project::prepare(workspace, Profile::Debug)?;
    hand_over(godot.command(workspace).arg("--editor").args(args))
}

fn run(workspace: &Workspace, profile: Profile, args: &[String]) -> Result<ExitCode> {
    // `--headless` is the engine's own flag, so it goes before the separator.
    let game_args = args.iter().filter(|arg| *arg != "--headless");
    let headless = args
        .iter()
        .any(|arg| arg == "--headless" || arg == "--help");
    if !headless {
        require_display(
            "To watch two AIs play without one:\n    cargo xtask run -- --headless --autoplay --seed 1",
        )?;
    }
    let godot = project::prepare(workspace, profile)?;
    let mut command = godot.command(workspace);
    command.args(headless.then_some("--headless"));
    // The game takes its paths from there, and Windows' shells do not set it.
    command.env("PWD", std::env::current_dir()?);
    hand_over(command.arg("--").args(game_args))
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
