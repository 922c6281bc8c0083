//! The projects that a trial exports: a copy of the app, and a user's own round the addon's zip.
//! Each gets `tests/platforms/trial.gd` as an autoload.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::Trial;
use crate::godot::{check_log, run_to_end};
use crate::ship::{self, ADDON, Contents, Edition, Platform, Preset, Toolchain};
use crate::workspace::{Workspace, copy_folder, empty_folder, step};

const SCRIPTS: &str = "tests/platforms";
const AUTOLOAD: &str = "\n[autoload]\n\nTrial=\"*res://tests/platforms/trial.gd\"\n";
const NEW_PROJECT: &str = "config_version=5\n\n[application]\n\nconfig/name=\"Mine\"\n\
    run/main_scene=\"res://main.tscn\"\nrun/flush_stdout_on_print=true\n\n[rendering]\n\n\
    renderer/rendering_method=\"gl_compatibility\"\n\
    textures/vram_compression/import_etc2_astc=true\n";

/// Makes a template for a machine that lacks the official one.
type StandIn = fn(&Workspace) -> Result<PathBuf>;

/// A committed preset, perhaps with one option changed.
pub struct Export {
    pub platform: Platform,
    /// Its name, and its value as the file has it.
    pub option: Option<(&'static str, &'static str)>,
    pub stand_in: Option<StandIn>,
}

impl Export {
    pub fn of(platform: Platform) -> Self {
        Self {
            platform,
            option: None,
            stand_in: None,
        }
    }
}

pub struct Project<'a> {
    trial: &'a Trial<'a>,
    pub folder: PathBuf,
    /// The app has its libraries built as they are needed.
    is_app: bool,
}

impl<'a> Project<'a> {
    pub fn of_the_app(trial: &'a Trial) -> Result<Self> {
        let (ours, folder) = (trial.workspace.project(), trial.folder.join("app"));
        empty_folder(&folder)?;
        copy_folder(&ours, &folder)?;
        // With these, nothing is imported again.
        copy_folder(
            &ours.join(".godot/imported"),
            &folder.join(".godot/imported"),
        )?;
        fs::remove_dir_all(folder.join("tests"))?;
        fs::remove_dir_all(folder.join("bench"))?;
        let settings = fs::read_to_string(folder.join("project.godot"))?;
        Self::finish(trial, folder, &settings, true)
    }

    /// `main` names its one script, in `tests/platforms/new_project`.
    pub fn round_the_zip(trial: &'a Trial, zip: &Path, main: &str) -> Result<Self> {
        let (ours, folder) = (trial.workspace.project(), trial.folder.join(main));
        empty_folder(&folder)?;
        let archive = File::open(zip).with_context(|| format!("cannot read {}", zip.display()))?;
        ZipArchive::new(archive)?.extract(&folder)?;
        let script = ours.join(format!("{SCRIPTS}/new_project/{main}.gd"));
        let script = fs::read_to_string(script)?;
        let rules = "examples/crazy_eights/crazy_eights.gd";
        if script.contains(rules) {
            let text = fs::read(ours.join(rules))?;
            trial.workspace.shell.write_file(folder.join(rules), text)?;
        }
        fs::write(folder.join("main.gd"), script)?;
        let scene = "[gd_scene format=3]\n\n\
            [ext_resource type=\"Script\" path=\"res://main.gd\" id=\"1\"]\n\n\
            [node name=\"Main\" type=\"Node\"]\nscript = ExtResource(\"1\")\n";
        fs::write(folder.join("main.tscn"), scene)?;
        Self::finish(trial, folder, NEW_PROJECT, false)
    }

    fn finish(trial: &'a Trial, folder: PathBuf, settings: &str, is_app: bool) -> Result<Self> {
        let ours = trial.workspace.project();
        copy_folder(&ours.join(SCRIPTS), &folder.join(SCRIPTS))?;
        // A script there names the deck-builder, and so keeps it in the app's export.
        if !is_app {
            fs::remove_dir_all(folder.join(SCRIPTS).join("new_project"))?;
        }
        let pointer = "tests/support/pointer.gd";
        let shell = &trial.workspace.shell;
        shell.write_file(folder.join(pointer), fs::read(ours.join(pointer))?)?;
        fs::write(folder.join("project.godot"), settings.to_owned() + AUTOLOAD)?;
        crate::project::announce_extension(&folder)?;
        let mut import = trial.godot.command_on(&folder);
        import.args(["--headless", "--import"]);
        check_log(&run_to_end(import)?).context("the project did not import")?;
        Ok(Self {
            trial,
            folder,
            is_app,
        })
    }

    /// Returns the file that Godot wrote.
    pub fn export(&self, export: &Export) -> Result<PathBuf> {
        let Trial {
            workspace, godot, ..
        } = self.trial;
        let mut preset = Preset::read(workspace, export.platform)?;
        if let Some((option, value)) = export.option {
            let changed = (option.to_owned(), value.trim_matches('"').to_owned());
            preset.options.0.insert(0, changed);
        }
        self.write_presets(export)?;
        let library = preset.libraries()?[0];
        if self.is_app {
            let toolchain = Toolchain::for_library(workspace, library)?;
            ship::Needs::to_build(workspace, &toolchain, &[library]).check("try it")?;
            let (kind, addon) = ((Contents::Games, Edition::Plain), self.folder.join(ADDON));
            ship::build(workspace, &toolchain, library, kind, &addon)?;
        }
        let stand_in = match godot.template(&preset.template("release")) {
            Some(_) => None,
            None => export.stand_in.map(|make| make(workspace)).transpose()?,
        };
        let name = self.folder.file_name().unwrap_or_default().display();
        let folder = self
            .trial
            .folder
            .join(format!("{name} for {}", library.key));
        let whose = if stand_in.is_some() {
            "a stand-in"
        } else {
            "the installed"
        };
        step(&format!(
            "Exporting {name} for {}, with {whose} template",
            library.key
        ));
        empty_folder(&folder)?;
        preset.output = folder.join(preset.output.file_name().unwrap_or_default());
        let template = ("release", stand_in.as_deref());
        ship::run_exporter(workspace, godot, &self.folder, &preset, template)?;
        Ok(preset.output)
    }

    fn write_presets(&self, export: &Export) -> Result<()> {
        let name = "export_presets.cfg";
        let text = fs::read_to_string(self.trial.workspace.root.join(name))?;
        let change = |line: &str| match (line.split_once('='), export.option) {
            (Some((key, _)), Some((option, value))) if key == option => format!("{key}={value}"),
            (Some((key @ "exclude_filter", _)), _) if !self.is_app => format!("{key}=\"\""),
            (Some((key, icon)), _) if !self.is_app && icon.starts_with("\"res://app/") => {
                format!("{key}=\"\"")
            }
            _ => (line.replace("tests/*, ", "")).replace(", addons/baize/starters/*", ""),
        };
        let text = Vec::from_iter(text.lines().map(change)).join("\n");
        Ok(fs::write(self.folder.join(name), text)?)
    }
}
