//! What LLVM's linkers need in place of the NDK, Apple's SDKs and Windows on Arm's. A library that
//! is linked with these is for checks alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, cmd};

use super::android::MINIMUM_SDK;
use super::{Library, Platform, target_variable};
use crate::conda;
use crate::workspace::{Workspace, empty_folder};

/// Each line is a library of Android's, and then some of its functions that may be called.
const ANDROID_FUNCTIONS: &str = include_str!("android_functions.txt");

pub fn are_needed_by(library: Library) -> bool {
    match library.platform() {
        Platform::Android | Platform::Ios | Platform::Macos => true,
        Platform::Windows => library.has_tag("arm64") && !cfg!(windows),
        Platform::Linux | Platform::Web => false,
    }
}

pub fn llvm(workspace: &Workspace, program: &str) -> Result<PathBuf> {
    Ok(conda::emscripten(&workspace.shell)?
        .join("bin")
        .join(program))
}

/// Zig, which carries a list of the symbols of macOS, and MinGW for every architecture.
fn zig(workspace: &Workspace) -> Result<PathBuf> {
    conda::install(&workspace.shell, &["zig=0.15.2"])
}

/// Adds the linker and its arguments to a `cargo rustc … --`.
pub fn link_with<'a>(
    workspace: &Workspace,
    cargo: Cmd<'a>,
    platform: Platform,
    target: &str,
) -> Result<Cmd<'a>> {
    let folder = workspace.target().join("cross/stand-ins").join(target);
    empty_folder(&folder)?;
    let linker = target_variable(target, "LINKER");
    Ok(match platform {
        Platform::Android => {
            android(workspace, target, &folder)?;
            let cargo = cargo.env(linker, llvm(workspace, "ld.lld")?);
            cargo
                .args(["-Clinker-flavor=ld.lld", "-Clink-arg=--error-limit=0", "-L"])
                .arg(folder)
        }
        Platform::Windows => cargo.env(linker, windows(workspace, &folder)?),
        _ => {
            apple(workspace, platform, &folder)?;
            let cargo = cargo.env(linker, llvm(workspace, "ld64.lld")?);
            cargo.env("SDKROOT", folder).arg("-Clinker-flavor=ld64.lld")
        }
    })
}

/// Libraries of empty functions.
fn android(workspace: &Workspace, target: &str, folder: &Path) -> Result<()> {
    let (shell, clang) = (&workspace.shell, llvm(workspace, "clang")?);
    let (archiver, linker) = (llvm(workspace, "llvm-ar")?, llvm(workspace, "ld.lld")?);
    let target = format!("--target={target}{MINIMUM_SDK}");
    let _inside = shell.push_dir(folder);
    let mut libraries = BTreeMap::<&str, String>::new();
    let lines = ANDROID_FUNCTIONS.lines().filter(|l| !l.starts_with('#'));
    for (name, functions) in lines.filter_map(|line| line.split_once(": ")) {
        let code = functions
            .split(' ')
            .map(|it| format!("void {it}(void) {{}}\n"));
        libraries.entry(name).or_default().extend(code);
    }
    for (name, code) in libraries {
        let compile = cmd!(
            shell,
            "{clang} --no-default-config {target} -w -fPIC -fno-builtin -c -xc - -o stub.o"
        );
        compile.stdin(code).quiet().run()?;
        match name.ends_with(".a") {
            true => cmd!(shell, "{archiver} rcs {name} stub.o"),
            false => cmd!(shell, "{linker} -shared -soname {name} stub.o -o {name}"),
        }
        .quiet()
        .run()?;
    }
    Ok(())
}

/// The list for macOS, which for iOS is relabelled, and so lets a symbol through that iOS lacks.
fn apple(workspace: &Workspace, platform: Platform, folder: &Path) -> Result<()> {
    let symbols = fs::read_to_string(zig(workspace)?.join("lib/zig/libc/darwin/libSystem.tbd"))?;
    let symbols = symbols.replace("-macos", &format!("-{}", platform.tag()));
    for name in ["System", "c", "m", "iconv"] {
        let file = folder.join(format!("usr/lib/lib{name}.tbd"));
        workspace.shell.write_file(file, &symbols)?;
    }
    Ok(())
}

/// A script that links with Zig, which brings its own C runtime and unwinder.
fn windows(workspace: &Workspace, folder: &Path) -> Result<PathBuf> {
    let (zig, script) = (zig(workspace)?.join("bin/zig"), folder.join("clang"));
    let text = format!(
        r#"#!/bin/sh
for word; do
  shift
  case $word in
    -nolibc | --unwindlib=* | -lmsvcrt | -lmingw* | -Wl,--*-auto-image-base | -Wl,-B*) ;;
    -Wl,*.def) set -- "$@" "${{word#-Wl,}}" ;;
    *) set -- "$@" "$word" ;;
  esac
done
exec '{}' cc -target aarch64-windows-gnu "$@"
"#,
        zig.display()
    );
    fs::write(&script, text)?;
    cmd!(workspace.shell, "chmod +x {script}").quiet().run()?;
    Ok(script)
}
