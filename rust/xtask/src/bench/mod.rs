//! `cargo xtask bench`: runs `godot_project/bench` on a release build and reports its ratios.

mod report;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use self::report::Row;
use crate::project::{self, Profile};
use crate::test::{USER_DATA, on_virtual_display};
use crate::workspace::{Workspace, empty_folder, step};

pub const SUITES: [&str; 8] = [
    "cpu", "growth", "matches", "render", "faces", "games", SLOW[0], SLOW[1],
];
/// They run only when they are named.
const SLOW: [&str; 2] = ["strength", "server"];

pub fn run(workspace: &Workspace, only: &[String]) -> Result<()> {
    let godot = project::prepare(workspace, Profile::Release)?;
    let folder = workspace.target().join("bench");
    empty_folder(&folder)?;
    let mut rows = Vec::new();
    for suite in SUITES.into_iter().filter(|suite| {
        (only.is_empty() && !SLOW.contains(suite)) || only.iter().any(|name| name == suite)
    }) {
        step(&format!("Benchmark: {suite}"));
        let mut command = godot.command(workspace);
        if ["render", "faces"].contains(&suite) {
            command.args(["--audio-driver", "Dummy", "--disable-vsync"]);
            // A desktop's own display has the real GPU.
            if std::env::var_os("DISPLAY").is_none() {
                command = on_virtual_display(workspace, command)?;
            }
        } else {
            command.arg("--headless");
        }
        command.args([
            "--fixed-fps",
            "60",
            "--script",
            "res://bench/main.gd",
            "--",
            suite,
        ]);
        let mut child = command
            .env(USER_DATA, &folder)
            .stdout(Stdio::piped())
            .spawn()
            .context("could not start Godot")?;
        let mut finished = false;
        for line in BufReader::new(child.stdout.take().context("Godot has no output")?).lines() {
            match line?.strip_prefix("[bench] ") {
                Some("finished") => finished = true,
                Some(json) if json.starts_with('{') => {
                    let row = Row::parse(json)
                        .with_context(|| format!("cannot read the result {json}"))?;
                    println!("{row}");
                    rows.push(row);
                }
                Some(note) => println!("{note}"),
                None => {}
            }
        }
        ensure!(
            child.wait()?.success() && finished,
            "the {suite} benchmark did not finish"
        );
    }
    fs::write(folder.join("table.md"), report::table(&rows))?;
    fs::write(folder.join("performance.svg"), report::plot(&rows))?;
    let met = rows.iter().filter(|row| row.is_met()).count();
    println!(
        "{met} of {} limits met. The table and the plot are in {}",
        rows.len(),
        folder.display()
    );
    Ok(())
}
