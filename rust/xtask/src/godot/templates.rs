//! Where Godot keeps its export templates and its settings.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::{Godot, major_minor, official};
use crate::config_file::{ConfigFile, Section};
use crate::workspace::{Workspace, path_from};

pub enum Template {
    /// Where Godot looks for it.
    Installed,
    /// The program that Debian ships beside the editor. It needs Debian's own libraries.
    Debian(PathBuf),
}

impl Godot {
    /// The version as the templates' folder is named, such as `4.6.3.stable`.
    pub fn release(&self) -> String {
        release_of(&self.version)
    }

    /// The export template with this official file name.
    pub fn template(&self, name: &str) -> Option<Template> {
        if self.templates().ok()?.join(name).is_file() {
            return Some(Template::Installed);
        }
        let (kind, architecture) = name.strip_prefix("linux_")?.split_once('.')?;
        let program = self.path.with_file_name(format!("godot-template-{kind}"));
        let fits = architecture == ARCH.replace("aarch64", "arm64");
        (fits && program.is_file()).then_some(Template::Debian(program))
    }

    /// Lays `program` out as the template `name`, for a Godot whose `XDG_DATA_HOME` is `data`.
    pub fn lend_template(&self, program: &Path, name: &str, data: &Path) -> Result<()> {
        let folder = data.join("godot/export_templates").join(self.release());
        fs::create_dir_all(&folder)?;
        fs::copy(program, folder.join(name))?;
        Ok(())
    }

    /// Downloads the official templates for every platform, and returns their folder.
    pub fn install_templates(&self, workspace: &Workspace) -> Result<PathBuf> {
        let folder = self.templates()?;
        official::install_templates(&workspace.shell, &self.release(), &folder).context(
            "could not install the templates. In the editor, use Editor > Manage Export Templates",
        )?;
        Ok(folder)
    }

    /// Empty if the editor has never been opened.
    pub fn editor_settings(&self) -> Section {
        let (major, minor) = major_minor(&self.version).unwrap_or_default();
        let name = format!("editor_settings-{major}.{minor}.tres");
        let folder = self.home("XDG_CONFIG_HOME", ".config");
        let file = folder.and_then(|folder| ConfigFile::read(&folder.join(name)));
        file.unwrap_or_default().section("resource")
    }

    fn templates(&self) -> Result<PathBuf> {
        let data = self.home("XDG_DATA_HOME", ".local/share")?;
        Ok(data.join("export_templates").join(self.release()))
    }

    /// One of the editor's own folders, by the variable and the default that Linux has for it.
    fn home(&self, variable: &str, default: &str) -> Result<PathBuf> {
        let beside = |name| self.path.with_file_name(name);
        if beside("_sc_").exists() || beside("._sc_").exists() {
            return Ok(beside("editor_data"));
        }
        let home = env::home_dir();
        match OS {
            "windows" => path_from("APPDATA").map(|folder| folder.join("Godot")),
            "macos" => home.map(|home| home.join("Library/Application Support/Godot")),
            _ => path_from(variable)
                .or(home.map(|home| home.join(default)))
                .map(|folder| folder.join("godot")),
        }
        .context("there is no home folder for Godot's files")
    }
}

fn release_of(version: &str) -> String {
    let parts: Vec<&str> = version.split('.').collect();
    let numbers = parts
        .iter()
        .take_while(|p| p.parse::<u32>().is_ok())
        .count();
    let is_mono = parts.get(numbers + 1) == Some(&"mono");
    let length = numbers + 1 + usize::from(is_mono);
    parts[..length.min(parts.len())].join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_leaves_out_who_built_it() {
        assert_eq!(release_of("4.6.3.stable.debian4.6.3+ds-2"), "4.6.3.stable");
        assert_eq!(release_of("4.5.stable.official.876b29033"), "4.5.stable");
        assert_eq!(release_of("4.6.stable.mono.official.1"), "4.6.stable.mono");
    }
}
