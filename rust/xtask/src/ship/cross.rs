//! `cargo xtask cross`: links and checks a library for every architecture, with stand-ins for the
//! SDKs. What it makes stays in the target folder, and must never be shipped.

use anyhow::{Context, Result};

use super::build::{for_platform, link_arguments, output_name, wrap};
use super::needs::Needs;
use super::{Library, Platform, Toolchain, stand_ins};
use crate::workspace::{Workspace, step};

/// Nothing here is run, so it is built as cheaply as it can be.
const UNOPTIMISED: [&str; 5] = [
    "--config=profile.dev.debug=false",
    "--config=profile.dev.incremental=false",
    "--config=profile.dev.package.baize-classics.opt-level=0",
    "--config=profile.dev.package.baize-game.opt-level=0",
    "--config=profile.dev.package.baize-tricks.opt-level=0",
];

/// Takes every library that `cargo xtask try` does not run, if `platforms` is empty.
pub fn cross(workspace: &Workspace, platforms: &[Platform]) -> Result<()> {
    let is_wanted = |library: &Library| match platforms {
        _ if library.has_tag("editor") => false,
        [] => stand_ins::are_needed_by(*library),
        chosen => chosen.contains(&library.platform()),
    };
    let mut report = Vec::new();
    for library in Library::ALL.into_iter().filter(is_wanted) {
        let findings = link(workspace, library);
        let findings = findings.with_context(|| format!("{} did not link", library.key))?;
        let mark = if stand_ins::are_needed_by(library) {
            "*"
        } else {
            " "
        };
        let lines = library.targets.iter().zip(findings);
        report.extend(lines.map(|(target, found)| format!("{mark} {target:27} {found}")));
    }
    println!("Linked, and not run:\n{}", report.join("\n"));
    if report.iter().any(|line| line.starts_with('*')) {
        println!("* with stand-ins for the SDK. Never ship these; `package` uses the real one.");
    }
    Ok(())
}

fn link(workspace: &Workspace, library: Library) -> Result<Vec<String>> {
    let folder = workspace.target().join("cross");
    let place = folder.join(library.path(workspace)?);
    let has_stand_ins = stand_ins::are_needed_by(library);
    let mut parts = Vec::new();
    for target in library.targets {
        let toolchain = match has_stand_ins {
            true => Toolchain::for_target(workspace, target)?,
            false => Toolchain::for_library(workspace, library)?,
        };
        let mut needs = Needs::default();
        match has_stand_ins {
            true => needs.rust(workspace, &toolchain, target),
            false => needs = needs.and_to_build(workspace, &toolchain, &[library]),
        }
        needs.check("cross-compile")?;

        step(&format!("Linking for {target}"));
        let cargo = for_platform(toolchain.extension(workspace, target)?, library, target);
        let cargo = cargo.args(UNOPTIMISED).args(["--features", "siege"]);
        let mut cargo = cargo.arg("--target-dir").arg(&folder).arg("--");
        if has_stand_ins {
            cargo = stand_ins::link_with(workspace, cargo, library.platform(), target)?;
        }
        let arguments = link_arguments(library, &place);
        let arguments = arguments.iter().map(|it| format!("-Clink-arg={it}"));
        cargo.args(arguments).run()?;
        let built = toolchain.output(&folder, target).join("debug");
        parts.push(built.join(output_name(library.platform())));
    }
    let lipo = match library.platform() {
        Platform::Macos => stand_ins::llvm(workspace, "llvm-lipo")?,
        _ => Default::default(),
    };
    wrap(workspace, library, &parts, &place, &lipo)
}
