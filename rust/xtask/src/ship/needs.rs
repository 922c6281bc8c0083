//! Says what this machine lacks for a build or an export, before either starts.

use std::env::consts::OS;
use std::fmt;

use anyhow::{Result, bail};

use super::android::{self, Ndk, OLDEST_NDK};
use super::build::cross_gcc;
use super::platform::WEB;
use super::toolchain::{Toolchain, WEB_RUST};
use super::{Library, Platform, Preset, apple};
use crate::godot::Godot;
use crate::tools::on_path;
use crate::workspace::{Workspace, path_from};

/// What the official web templates of Godot 4.6 were built with.
const EMSCRIPTEN: &str = "4.0.20";
const KEYSTORE: &str = "GODOT_ANDROID_KEYSTORE_RELEASE";

/// Each thing that is missing, with how to get it.
#[derive(Default)]
pub struct Needs(Vec<(String, String)>);

impl Needs {
    /// What building `libraries` takes.
    pub fn to_build(workspace: &Workspace, toolchain: &Toolchain, libraries: &[Library]) -> Self {
        Self::default().and_to_build(workspace, toolchain, libraries)
    }

    pub fn and_to_build(
        self,
        workspace: &Workspace,
        toolchain: &Toolchain,
        libraries: &[Library],
    ) -> Self {
        let mut needs = self;
        for library in libraries {
            for target in library.targets {
                needs.rust(workspace, toolchain, target);
                needs.gcc(toolchain, target);
            }
            match library.platform() {
                Platform::Linux | Platform::Windows => {}
                Platform::Macos if !apple::has_sdk(&workspace.shell, "macosx") => needs.add(
                    "a Mac with Xcode's command line tools",
                    "xcode-select --install",
                ),
                Platform::Ios if !apple::has_sdk(&workspace.shell, "iphoneos") => needs.add(
                    "a Mac with Xcode (from the App Store)",
                    "sudo xcode-select --switch /Applications/Xcode.app",
                ),
                Platform::Macos | Platform::Ios => {}
                Platform::Android => needs.ndk(),
                Platform::Web => needs.emscripten(workspace),
            }
        }
        needs
    }

    /// Adds what Godot's exporter takes. `kind` is `release` or `debug`.
    pub fn and_to_export(mut self, godot: &Godot, preset: &Preset, kind: &str) -> Self {
        let template = preset.template(kind);
        let custom = preset.options.get(&format!("custom_template/{kind}"));
        if custom.is_none() && godot.template(&template).is_none() {
            let what = format!(
                "the export template {template} of Godot {}",
                godot.release()
            );
            self.add(what, "cargo xtask templates");
        }
        let team = preset.options.get("application/app_store_team_id");
        match preset.platform {
            Platform::Android => self.android_exporter(godot, preset, kind),
            Platform::Ios if team.is_none() => self.add(
                "your Apple team ID",
                "set application/app_store_team_id in export_presets.cfg",
            ),
            _ => {}
        }
        self
    }

    pub fn are_met(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails with the whole list, unless nothing is missing.
    pub fn check(&self, task: &str) -> Result<()> {
        if !self.are_met() {
            bail!("cannot {task} yet. Missing:\n{self}");
        }
        Ok(())
    }

    pub fn rust(&mut self, workspace: &Workspace, toolchain: &Toolchain, target: &str) {
        if target == WEB && !toolchain.can_omit_wasm_exceptions(workspace) {
            self.add(
                format!("a Rust with -Zemscripten-wasm-eh; then use `cargo +{WEB_RUST} xtask`"),
                format!("rustup toolchain install {WEB_RUST} --component rust-src"),
            );
        } else if target == WEB && !toolchain.has_std(target) {
            self.add(
                "the source of Rust's standard library",
                "rustup component add rust-src",
            );
        } else if !toolchain.has_std(target) {
            self.add(
                format!("the Rust target {target}"),
                format!("rustup target add {target}"),
            );
        }
    }

    fn gcc(&mut self, toolchain: &Toolchain, target: &str) {
        if let Some((gcc, package)) = cross_gcc(toolchain, target)
            && on_path(gcc).is_none()
        {
            let remedy = match (OS, package) {
                (_, None) => "install llvm-mingw, or build on Windows".to_owned(),
                ("linux", Some(package)) => format!("sudo apt-get install {package}"),
                ("macos", _) if gcc.contains("mingw") => "brew install mingw-w64".to_owned(),
                _ => "build for Linux on Linux".to_owned(),
            };
            self.add(format!("the linker {gcc}"), remedy);
        }
    }

    fn ndk(&mut self) {
        let place = match Ndk::find() {
            Some(ndk) if ndk.release >= OLDEST_NDK => return,
            Some(ndk) => format!("the newest here is r{}", ndk.release),
            None => "in ANDROID_HOME, or named by ANDROID_NDK_HOME".to_owned(),
        };
        self.add(
            format!("Android NDK r{OLDEST_NDK} or later ({place})"),
            "sdkmanager 'ndk;28.1.13356709'",
        );
    }

    fn emscripten(&mut self, workspace: &Workspace) {
        let emcc = if cfg!(windows) { "emcc.bat" } else { "emcc" };
        let version = workspace.shell.cmd(emcc).arg("-dumpversion");
        match version.ignore_stderr().read() {
            Ok(version) if version == EMSCRIPTEN => {}
            Ok(version) => eprintln!(
                "note: this is Emscripten {version}, and Godot 4.6's templates are built with {EMSCRIPTEN}"
            ),
            Err(_) => self.add(
                format!("Emscripten {EMSCRIPTEN} on PATH"),
                format!(
                    "emsdk install {EMSCRIPTEN} && emsdk activate {EMSCRIPTEN} && source emsdk_env.sh"
                ),
            ),
        }
    }

    fn android_exporter(&mut self, godot: &Godot, preset: &Preset, kind: &str) {
        let settings = godot.editor_settings();
        for kit in [android::SDK, android::JDK] {
            if let Some((what, remedy)) = kit.find_lack(&settings, path_from) {
                self.add(what, remedy);
            }
        }
        let has_keystore = path_from(&format!("{KEYSTORE}_PATH")).is_some()
            || preset.credentials.get("keystore/release").is_some();
        if kind == "release" && !has_keystore {
            self.add(
                format!("a keystore, named by {KEYSTORE}_PATH, _USER and _PASSWORD (or use --debug)"),
                "keytool -genkeypair -keystore ~/baize.keystore -alias baize -keyalg RSA -validity 10000",
            );
        }
    }

    fn add(&mut self, what: impl Into<String>, remedy: impl Into<String>) {
        let need = (what.into(), remedy.into());
        if !self.0.contains(&need) {
            self.0.push(need);
        }
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let items = self.0.iter();
        let items = items.map(|(what, remedy)| format!("  - {what}\n        {remedy}"));
        formatter.write_str(&items.collect::<Vec<_>>().join("\n"))
    }
}
