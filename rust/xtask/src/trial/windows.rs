//! The trial of Windows, under Wine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::machine::{Machine, Play, Program};
use super::project::{Export, Project};
use super::{Trial, compare};
use crate::apt::{self, Apt};
use crate::godot::{SmallTemplate, check_log, expect};
use crate::ship::{ADDON, Library, Platform, Toolchain, WINDOWS, target_variable};
use crate::workspace::{beside, cached, step};

/// Debian 12's own Wine lacks a library that Rust's standard one needs.
const WINE_SUITE: &str = "trixie";
/// What gdext says when the editor's library is started in a game.
const OF_HELP: &str = "register-docs";

const EXPORT: Export = Export {
    platform: Platform::Windows,
    option: None,
    stand_in: Some(|workspace| SmallTemplate::Windows.get(workspace)),
};

pub fn run(trial: &Trial) -> Result<()> {
    let wine = write_launcher(trial)?;
    let under_wine = |project: &Project| {
        let launcher: OsString = wine.clone().into();
        anyhow::Ok(Program::new(
            "Windows",
            &project.export(&EXPORT)?,
            &[launcher],
        ))
    };
    if trial.begins("The app under Wine") {
        let app = Project::of_the_app(trial)?;
        let (mut here, mut there) = (trial.here(&app)?, under_wine(&app)?);
        compare(&mut here, &mut there, &Play::interrupted())?;
        compare(&mut here, &mut there, &Play::by_bots())?;
        check_relative_path(&mut there)?;
    }
    if trial.begins("The zip under Wine") {
        let tables = Project::round_the_zip(trial, &trial.zip(Platform::Windows)?, "tables")?;
        let (mut here, mut there) = (trial.here(&tables)?, under_wine(&tables)?);
        compare(&mut here, &mut there, &Play::interrupted())?;
        // There is no editor for Windows here, so its library takes the place of the game's.
        let editors = Library::with_key("windows.editor.x86_64")?.path(trial.workspace)?;
        let editors = tables.folder.join(ADDON).join(editors);
        fs::copy(editors, beside(&there.game, ".dll")?)?;
        compare(&mut here, &mut WithHelp(there), &[Play::new("fight", "")])?;
    }
    if trial.begins("The engine-free crates' tests under Wine") {
        test_crates(trial, &wine)?;
    }
    Ok(())
}

/// A game that has the editor's library.
struct WithHelp(Program);

impl Machine for WithHelp {
    fn name(&self) -> &'static str {
        "Windows editor"
    }

    fn play(&mut self, play: &Play) -> Result<String> {
        let log = self.0.run(play)?;
        let log = Vec::from_iter(log.lines().filter(|line| !line.contains(OF_HELP))).join("\n");
        check_log(&log).map(|()| log)
    }
}

/// Like cmd and PowerShell, the launcher sets no `PWD`.
fn check_relative_path(game: &mut Program) -> Result<()> {
    let flags = "--autoplay --seed 1 --rounds 1 --record mine.json";
    expect(&game.play(&Play::new("", flags))?, &["is taken to be"])?;
    let record = fs::read_to_string(game.game.with_file_name("mine.json"));
    expect(&record.context("the record went astray")?, &["baize-match"])
}

fn test_crates(trial: &Trial, wine: &Path) -> Result<()> {
    let workspace = trial.workspace;
    let toolchain = Toolchain::for_library(workspace, Library::with_key("windows.x86_64")?)?;
    // Unoptimised, the standard library makes the AIs' tests too slow.
    let arguments = "--workspace --exclude baize-extension --exclude xtask --exclude baize-art \
        --tests --no-fail-fast --quiet --config=profile.dev.debug=false \
        --config=profile.dev.incremental=false --config=profile.dev.package.\"*\".opt-level=1";
    let cargo = toolchain.cargo(workspace, "test", WINDOWS)?;
    let cargo = cargo.args(arguments.split_whitespace());
    let cargo = cargo.env(target_variable(WINDOWS, "RUNNER"), wine);
    cargo.run().context("some tests fail on Windows")
}

/// Writes a script that runs its arguments in a new Windows of this trial's own.
fn write_launcher(trial: &Trial) -> Result<PathBuf> {
    let shell = &trial.workspace.shell;
    let programs = install_wine(shell)?.join("root/usr/lib/wine");
    let (programs, folder) = (programs.display(), trial.folder.display());
    let script = trial.folder.join("wine");
    let text = format!(
        "#!/bin/sh\n\
        export WINELOADER='{programs}/wine64' WINESERVER='{programs}/wineserver64'\n\
        export WINEPREFIX='{folder}/windows' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='\n\
        export LC_ALL=C.UTF-8\n\
        exec env -u PWD -u DISPLAY -u WAYLAND_DISPLAY \"$WINELOADER\" \"$@\"\n"
    );
    fs::write(&script, text)?;
    cmd!(shell, "chmod +x {script}").quiet().run()?;
    let start = cmd!(shell, "{script} wineboot --init").quiet().output();
    start.context("Wine did not start")?;
    Ok(script)
}

fn install_wine(shell: &Shell) -> Result<PathBuf> {
    cached("wine", |folder| {
        step(&format!("Installing Wine in {}", folder.display()));
        let root = folder.join("root");
        let packages = ["wine", "wine64", "patchelf"];
        Apt::binaries(shell, WINE_SUITE, None)?.unpack(&packages, &root)?;
        let programs = ["wine64", "wineserver64"].map(|it| root.join("usr/lib/wine").join(it));
        apt::relocate(shell, &root, &programs)?;
        // The rest is what installing the packages would have done.
        let _inside = shell.push_dir(root.join("usr"));
        cmd!(shell, "ln -sf wineserver64 lib/wine/wineserver")
            .quiet()
            .run()?;
        cmd!(shell, "ln -s . share/wine/wine").quiet().run()?;
        let mut zlib = shell.read_binary_file("x86_64-w64-mingw32/lib/zlib1.dll")?;
        let mark = b"Wine builtin DLL\0";
        ensure!(zlib.len() > 96, "zlib1.dll is cut short");
        zlib[64..96].fill(0);
        zlib[64..64 + mark.len()].copy_from_slice(mark);
        let place = apt::libraries(&root).join("wine/x86_64-windows/zlib1.dll");
        Ok(fs::write(place, zlib)?)
    })
}
