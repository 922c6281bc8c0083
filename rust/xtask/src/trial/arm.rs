//! The trial of Linux on arm64, under QEMU.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::machine::{Play, Program};
use super::project::{Export, Project};
use super::{Trial, compare};
use crate::apt::{self, Apt};
use crate::ship::Platform;
use crate::workspace::{Workspace, cached, step};

const ARM: Export = Export {
    platform: Platform::Linux,
    option: Some(("binary_format/architecture", "\"arm64\"")),
    stand_in: Some(|workspace| Ok(install(workspace)?.join("arm/usr/bin/godot-template-release"))),
};

pub fn run(trial: &Trial) -> Result<()> {
    if trial.begins("The app under QEMU") {
        let folder = install(trial.workspace)?;
        let launcher: [OsString; 5] = [
            folder.join("qemu/usr/bin/qemu-aarch64").into(),
            "-cpu".into(),
            "cortex-a72".into(),
            "-L".into(),
            folder.join("arm").into(),
        ];
        let app = Project::of_the_app(trial)?;
        let mut there = Program::new("Linux arm64", &app.export(&ARM)?, &launcher);
        compare(&mut trial.here(&app)?, &mut there, &Play::by_bots())?;
    }
    Ok(())
}

/// A folder with QEMU under `qemu`, and under `arm` Debian's template with all its libraries.
fn install(workspace: &Workspace) -> Result<PathBuf> {
    cached("qemu-arm64", |folder| {
        step(&format!("Installing QEMU in {}", folder.display()));
        let (shell, arm) = (&workspace.shell, folder.join("arm"));
        Apt::binaries(shell, apt::TESTING, None)?.unpack(&["qemu-user"], &folder.join("qemu"))?;
        let template = ["godot-template-release"];
        Apt::binaries(shell, apt::TESTING, Some("arm64"))?.unpack(&template, &arm)?;
        Ok(cmd!(shell, "ln -s usr/lib {arm}/lib").quiet().run()?)
    })
}
