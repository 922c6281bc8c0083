//! A Rust toolchain, and which targets it can build for.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, cmd};

use super::build::cross_gcc;
use super::needs::Needs;
use super::platform::WEB;
use super::{Library, Platform};
use crate::workspace::{Workspace, path_from};
use crate::{conda, tools};

/// A release that can still build for the web without WebAssembly exceptions.
pub const WEB_RUST: &str = "1.96.0";
/// Godot's web templates have no WebAssembly exceptions, and refuse a module that uses them.
const NO_WASM_EXCEPTIONS: &str = "emscripten-wasm-eh";

pub struct Toolchain {
    rustc: PathBuf,
    /// The folder of its programs, unless it is the toolchain that runs xtask.
    bin: Option<PathBuf>,
    rustlib: PathBuf,
    /// The target of this machine.
    pub host: String,
}

impl Toolchain {
    pub fn current(workspace: &Workspace) -> Result<Self> {
        let rustc = path_from("RUSTC").unwrap_or("rustc".into());
        Self::of(workspace, rustc, None)
    }

    /// The current one if it can build for `target`. If not, and there is micromamba, conda-forge's
    /// with the standard library's source: on some machines rustup can add nothing.
    pub fn for_target(workspace: &Workspace, target: &str) -> Result<Self> {
        let current = Self::current(workspace)?;
        let mut needs = Needs::default();
        needs.rust(workspace, &current, target);
        if needs.are_met() || !conda::is_available() {
            return Ok(current);
        }
        let packages = ["rust", "rust-src"].map(|name| format!("{name}={WEB_RUST}"));
        let folder = conda::install(&workspace.shell, &packages.each_ref().map(String::as_str))?;
        let bin = folder.join("bin");
        Self::of(workspace, bin.join("rustc"), Some(bin))
    }

    /// The same for a library, with its linker installed if that takes no SDK.
    pub fn for_library(workspace: &Workspace, library: Library) -> Result<Self> {
        use Platform::{Android, Ios, Macos, Web};
        if matches!(library.platform(), Android | Ios | Macos) {
            return Self::current(workspace);
        }
        let toolchain = Self::for_target(workspace, library.targets[0])?;
        if let Some((_, Some(package))) = cross_gcc(&toolchain, library.targets[0]) {
            tools::system_packages(&workspace.shell, &[package])?;
        }
        if library.platform() == Web && conda::is_available() {
            conda::use_emscripten(&workspace.shell)?;
        }
        Ok(toolchain)
    }

    fn of(workspace: &Workspace, rustc: PathBuf, bin: Option<PathBuf>) -> Result<Self> {
        let print = |what: &str| {
            let query = cmd!(workspace.shell, "{rustc} --print {what}").read();
            query.context("cannot run rustc")
        };
        let rustlib = PathBuf::from(print("sysroot")?).join("lib/rustlib");
        let host = print("host-tuple")?;
        Ok(Self {
            rustc,
            bin,
            rustlib,
            host,
        })
    }

    /// Whether the standard library for `target` is installed, or can be compiled from its source.
    pub fn has_std(&self, target: &str) -> bool {
        self.has_prebuilt_std(target) || self.rustlib.join("src/rust/library/std").is_dir()
    }

    /// The web needs a standard library compiled with the extension's own flags.
    fn has_prebuilt_std(&self, target: &str) -> bool {
        target != WEB && self.rustlib.join(target).join("lib").is_dir()
    }

    pub fn can_omit_wasm_exceptions(&self, workspace: &Workspace) -> bool {
        let options = workspace.shell.cmd(&self.rustc).args(["-Z", "help"]);
        let options = options.env("RUSTC_BOOTSTRAP", "1").read();
        options.is_ok_and(|text| text.contains(NO_WASM_EXCEPTIONS))
    }

    /// `cargo rustc` on the extension for `target`, without its default features.
    pub fn extension<'a>(&self, workspace: &'a Workspace, target: &str) -> Result<Cmd<'a>> {
        let cargo = self.cargo(workspace, "rustc", target)?;
        Ok(cargo.args(["-p", "baize-extension", "--no-default-features"]))
    }

    /// `cargo SUBCOMMAND` for `target`.
    pub fn cargo<'a>(
        &self,
        workspace: &'a Workspace,
        subcommand: &str,
        target: &str,
    ) -> Result<Cmd<'a>> {
        let mut cargo = workspace.cargo();
        if let Some(bin) = &self.bin {
            let rest = conda::search_path(&workspace.shell);
            let path = env::join_paths([bin.clone()].into_iter().chain(rest))?;
            cargo = workspace.shell.cmd(bin.join("cargo")).quiet();
            cargo = cargo.env("PATH", path).env("RUSTC", &self.rustc);
        }
        cargo = cargo.arg(subcommand);
        if let Some((gcc, _)) = cross_gcc(self, target) {
            cargo = cargo.env(target_variable(target, "LINKER"), gcc);
        }
        if !self.is_native(target) {
            cargo = cargo.args(["--target", target]);
        }
        if !self.has_prebuilt_std(target) {
            cargo = cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        }
        Ok(cargo)
    }

    /// Where Cargo puts each profile's folder for `target`.
    pub fn output(&self, target_dir: &Path, target: &str) -> PathBuf {
        match self.is_native(target) {
            true => target_dir.to_owned(),
            false => target_dir.join(target),
        }
    }

    /// Whether a build needs no flags of its own, and so shares the output of `cargo xtask run`.
    fn is_native(&self, target: &str) -> bool {
        target == self.host && target.ends_with("linux-gnu")
    }
}

/// The environment variable that sets `setting` for `target` alone.
pub fn target_variable(target: &str, setting: &str) -> String {
    let target = target.to_uppercase().replace('-', "_");
    format!("CARGO_TARGET_{target}_{setting}")
}

/// Makes the build an Emscripten side module that Godot's web templates can load. They need
/// WebAssembly's vector instructions too.
pub fn for_the_web(cargo: Cmd<'_>, threads: bool) -> Cmd<'_> {
    let flags = format!(
        "-Clink-args=-sSIDE_MODULE=2 -Cllvm-args=-enable-emscripten-cxx-exceptions=0 \
        -Ctarget-feature=+simd128 -Zdefault-visibility=hidden -Zlink-native-libraries=no \
        -Z{NO_WASM_EXCEPTIONS}=false"
    );
    let (feature, more_flags) = match threads {
        true => (
            "web-threads",
            " -Clink-args=-pthread -Ctarget-feature=+atomics",
        ),
        false => ("web-nothreads", ""),
    };
    let cargo = cargo.env(target_variable(WEB, "RUSTFLAGS"), flags + more_flags);
    cargo.args(["--features", feature])
}
