//! `cargo xtask export` and `cargo xtask doctor`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::build::{Contents, build};
use super::needs::Needs;
use super::toolchain::Toolchain;
use super::{Edition, Platform, Preset, notices};
use crate::godot::{Godot, Template, run_to_end};
use crate::project::{self, Profile};
use crate::workspace::{Workspace, empty_folder, step};

/// Exports the games, and returns the file that Godot wrote.
pub fn export(
    workspace: &Workspace,
    platform: Platform,
    debug: bool,
    folder: Option<&Path>,
) -> Result<PathBuf> {
    let kind = if debug { "debug" } else { "release" };
    let godot = Godot::find(workspace)?;
    let toolchain = Toolchain::current(workspace)?;
    let mut preset = Preset::read(workspace, platform)?;
    let libraries = preset.libraries()?;
    Needs::to_build(workspace, &toolchain, &libraries)
        .and_to_export(&godot, &preset, kind)
        .check(&format!("export for {platform}"))?;
    if let (Some(folder), Some(name)) = (folder, preset.output.file_name()) {
        preset.output = std::path::absolute(folder)?.join(name);
    }
    let folder = preset.output.parent().context("an export needs a folder")?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;

    let addon = workspace.addon();
    for library in libraries {
        build(
            workspace,
            &toolchain,
            library,
            (Contents::Games, Edition::Plain),
            &addon,
        )?;
    }
    // A phone or a browser gets no file beside the game, so its Licences page shows them too.
    let in_game = workspace.project().join("app/notices");
    notices::write(workspace, Contents::Games, &[folder, &in_game])?;
    project::prepare(workspace, Profile::Debug)?;
    // Godot keeps converted scenes there, and misses a change to the scene that one inherits.
    empty_folder(&workspace.project().join(".godot/exported"))?;
    step(&format!("Exporting for {platform}"));
    run_exporter(
        workspace,
        &godot,
        &workspace.project(),
        &preset,
        (kind, None),
    )?;
    Ok(preset.output)
}

/// Has Godot export `project` with a preset of the same name. `kind` is `release` or `debug`, and
/// `stand_in` takes the place of that template.
pub fn run_exporter(
    workspace: &Workspace,
    godot: &Godot,
    project: &Path,
    preset: &Preset,
    (kind, stand_in): (&str, Option<&Path>),
) -> Result<()> {
    let mut command = godot.command_on(project);
    let template = preset.template(kind);
    let mut lent = stand_in.map(Path::to_owned);
    if let Some(Template::Debian(program)) = godot.template(&template) {
        eprintln!(
            "note: a game made with Debian's template runs only on this machine. \
            For players, run `cargo xtask templates` first."
        );
        lent = Some(program);
    }
    if let Some(program) = lent {
        let data = workspace.target().join("lent-templates");
        godot.lend_template(&program, &template, &data)?;
        command.env("XDG_DATA_HOME", data);
    }
    command.args(["--headless", &format!("--export-{kind}")]);
    command.arg(preset.platform.to_string()).arg(&preset.output);
    let log = run_to_end(command).context("the export failed")?;
    for line in log.lines().filter(|line| line.starts_with("WARNING:")) {
        eprintln!("{line}");
    }
    ensure!(!log.contains("ERROR:"), "the export failed:\n{log}");
    Ok(())
}

/// Lists what this machine can export, and what it lacks for the rest.
pub fn doctor(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find(workspace)?;
    let toolchain = Toolchain::current(workspace)?;
    println!("Godot {} at {}\n", godot.version, godot.path.display());
    for platform in Platform::ALL {
        let preset = Preset::read(workspace, platform)?;
        let needs = Needs::to_build(workspace, &toolchain, &preset.libraries()?);
        let needs = needs.and_to_export(&godot, &preset, "release");
        match godot.template(&preset.template("release")) {
            _ if !needs.are_met() => println!("{platform:8} lacks\n{needs}"),
            Some(Template::Debian(_)) => println!(
                "{platform:8} ready, to run on this machine only; for players:\n        cargo xtask templates"
            ),
            _ => println!("{platform:8} ready"),
        }
    }
    Ok(())
}
