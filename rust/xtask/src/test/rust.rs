//! The tests of the engine-free crates.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::Tally;
use crate::workspace::{Workspace, step};

pub fn run(workspace: &Workspace, filter: &str, tally: &mut Tally) -> Result<()> {
    step("Rust tests");
    // The extension is tested in the engine.
    let arguments = [
        "test",
        "--workspace",
        "--exclude",
        "baize-extension",
        "--no-fail-fast",
    ];
    let mut cargo = Command::from(workspace.cargo().args(arguments).args(["--", filter]));
    let mut child = cargo
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run cargo")?;
    let failed_before = tally.failed.len();
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        match line
            .strip_prefix("test ")
            .and_then(|rest| rest.rsplit_once(" ... "))
        {
            Some((name, verdict @ ("ok" | "FAILED"))) => tally.record(name, verdict == "ok"),
            _ if line.is_empty() => {}
            _ => println!("{line}"),
        }
    }
    if !child.wait()?.success() && tally.failed.len() == failed_before {
        tally.record("cargo test", false);
    }
    Ok(())
}
