//! `cargo xtask cross`: compiles for the other platforms as far as is possible without their SDKs.

use anyhow::{Context, Result};

use super::build::{cross_gcc, output_name};
use super::needs::Needs;
use super::platform::{WEB, WINDOWS};
use super::toolchain::{Toolchain, for_the_web};
use super::{Binary, Platform};
use crate::tools;
use crate::workspace::{Workspace, step};

/// Nothing here is run, so it is built as cheaply as it can be.
const UNOPTIMISED: [&str; 4] = [
    "--config=profile.dev.debug=false",
    "--config=profile.dev.incremental=false",
    "--config=profile.dev.package.baize-classics.opt-level=0",
    "--config=profile.dev.package.baize-tricks.opt-level=0",
];

/// Takes every platform but Linux if `platforms` is empty.
pub fn cross(workspace: &Workspace, platforms: &[Platform]) -> Result<()> {
    let platforms = match platforms {
        [] => &Platform::ALL[1..],
        chosen => chosen,
    };
    let toolchain = toolchain_for(workspace, platforms)?;
    let mut report = Vec::new();
    for &platform in platforms {
        let target = target(platform);
        step(&format!("Compiling for {target}"));
        let outcome = compile(workspace, &toolchain, platform);
        let outcome = outcome.with_context(|| format!("the {platform} build failed"))?;
        report.push(format!("{platform:8} {target:26} {outcome}"));
    }
    println!("{}", report.join("\n"));
    Ok(())
}

fn target(platform: Platform) -> &'static str {
    match platform {
        Platform::Linux => "aarch64-unknown-linux-gnu",
        Platform::Windows => WINDOWS,
        Platform::Macos => "aarch64-apple-darwin",
        Platform::Android => "aarch64-linux-android",
        Platform::Ios => "aarch64-apple-ios",
        Platform::Web => WEB,
    }
}

fn toolchain_for(workspace: &Workspace, platforms: &[Platform]) -> Result<Toolchain> {
    let rust_needs = |toolchain: &Toolchain| {
        let mut needs = Needs::default();
        for &platform in platforms {
            needs.rust(workspace, toolchain, target(platform));
        }
        needs
    };
    let mut toolchain = Toolchain::current(workspace)?;
    if !rust_needs(&toolchain).are_met() {
        toolchain = Toolchain::from_conda(workspace)?.unwrap_or(toolchain);
    }
    let mut needs = rust_needs(&toolchain);
    if platforms.contains(&Platform::Windows) {
        if let Some((_, package)) = cross_gcc(&toolchain, WINDOWS) {
            tools::system_packages(&workspace.shell, &[package])?;
        }
        needs.gcc(&toolchain, WINDOWS);
    }
    needs.check("cross-compile")?;
    Ok(toolchain)
}

fn compile(workspace: &Workspace, toolchain: &Toolchain, platform: Platform) -> Result<String> {
    let target = target(platform);
    let folder = workspace.target().join("cross");
    let cargo = |subcommand| -> Result<_> {
        let cargo = toolchain.cargo(workspace, subcommand, target)?;
        let cargo = cargo.args(UNOPTIMISED).args(["--features", "siege"]);
        Ok(cargo.arg("--target-dir").arg(&folder))
    };
    let (name, outcome) = match platform {
        Platform::Web => {
            for_the_web(cargo("check")?, false).run()?;
            return Ok("type-checks without threads".to_owned());
        }
        Platform::Windows => {
            cargo("build")?.run()?;
            (output_name(platform), "links a DLL that exports")
        }
        _ => {
            cargo("rustc")?.args(["--crate-type", "staticlib"]).run()?;
            let outcome = "compiles to a static library that defines";
            ("libbaize_extension.a", outcome)
        }
    };
    let built = match toolchain.is_native(target) {
        true => folder.join("debug"),
        false => folder.join(target).join("debug"),
    };
    Binary::read(&built.join(name))?.check_entry_symbol()?;
    Ok(format!("{outcome} baize_init"))
}
