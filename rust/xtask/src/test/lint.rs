//! Format, lint and type checks.

use anyhow::Result;

use super::{Tally, engine};
use crate::godot::Godot;
use crate::tools;
use crate::workspace::{Workspace, files_under, step};

pub fn rust(workspace: &Workspace, tally: &mut Tally) {
    for check in [
        "fmt --all --check",
        "clippy --workspace --all-targets -- -D warnings",
    ] {
        let name = format!("cargo {check}");
        step(&name);
        tally.record(
            &name,
            workspace.cargo().args(check.split(' ')).run().is_ok(),
        );
    }
}

pub fn scripts(workspace: &Workspace, godot: &Godot, tally: &mut Tally) -> Result<()> {
    let gdtoolkit = tools::gdtoolkit(&workspace.shell)?;
    let mut scripts = files_under(&workspace.project())?;
    scripts.retain(|file| file.extension().is_some_and(|ending| ending == "gd"));
    for (tool, flags) in [("gdformat", &["--check"][..]), ("gdlint", &[])] {
        step(tool);
        let check = workspace.shell.cmd(gdtoolkit.join(tool)).args(flags);
        tally.record(tool, check.args(&scripts).quiet().run().is_ok());
    }
    step("GDScript's type check");
    let mut command = godot.command(workspace);
    command.args([
        "--headless",
        "--script",
        "res://tests/support/check_scripts.gd",
    ]);
    engine::supervise(workspace, command, "type check", false, tally)
}
