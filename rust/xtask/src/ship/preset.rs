//! What an export preset asks for.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Library, Platform};
use crate::config_file::{ConfigFile, Section};
use crate::workspace::Workspace;

const ANDROID_ARCHITECTURES: [(&str, &str); 4] = [
    ("arm64-v8a", "arm64"),
    ("armeabi-v7a", "arm32"),
    ("x86_64", "x86_64"),
    ("x86", "x86_32"),
];

pub struct Preset {
    pub platform: Platform,
    pub options: Section,
    /// What the editor keeps out of `export_presets.cfg`, such as keystores.
    pub credentials: Section,
    /// The file to write.
    pub output: PathBuf,
}

impl Preset {
    pub fn read(workspace: &Workspace, platform: Platform) -> Result<Self> {
        let file = ConfigFile::read(&workspace.root.join("export_presets.cfg"))?;
        let name = platform.to_string();
        let mut sections = file.0.iter();
        let (heading, general) = sections
            .find(|(_, keys)| keys.get("name") == Some(&name))
            .with_context(|| format!("export_presets.cfg has no preset called {name}"))?;
        let path = general.get("export_path");
        let path = path.with_context(|| format!("the {name} preset has no export_path"))?;
        let options = format!("{heading}.options");
        let secrets = workspace.project().join(".godot/export_credentials.cfg");
        let secrets = ConfigFile::read(&secrets).unwrap_or_default();
        Ok(Self {
            platform,
            options: file.section(&options),
            credentials: secrets.section(&options),
            output: match path.strip_prefix("../") {
                Some(from_the_top) => workspace.root.join(from_the_top),
                None => workspace.project().join(path),
            },
        })
    }

    /// The libraries that Godot's exporter will look for.
    pub fn libraries(&self) -> Result<Vec<Library>> {
        let tag = self.platform.tag();
        let keys = match self.platform {
            Platform::Linux | Platform::Windows => vec![format!("{tag}.{}", self.architecture())],
            Platform::Macos | Platform::Ios => vec![tag],
            Platform::Android => ANDROID_ARCHITECTURES
                .iter()
                .filter(|(option, _)| self.options.is_on(&format!("architectures/{option}")))
                .map(|(_, architecture)| format!("android.{architecture}"))
                .collect(),
            Platform::Web if self.has_threads() => vec!["web.threads.wasm32".to_owned()],
            Platform::Web => vec!["web.wasm32".to_owned()],
        };
        let platform = self.platform;
        ensure!(
            !keys.is_empty(),
            "the {platform} preset has no architecture turned on"
        );
        keys.iter().map(|key| Library::with_key(key)).collect()
    }

    /// The file name of its official export template. `kind` is `release` or `debug`.
    pub fn template(&self, kind: &str) -> String {
        let architecture = self.architecture();
        match self.platform {
            Platform::Linux => format!("linux_{kind}.{architecture}"),
            Platform::Windows => format!("windows_{kind}_{architecture}.exe"),
            Platform::Macos => "macos.zip".to_owned(),
            Platform::Android => format!("android_{kind}.apk"),
            Platform::Ios => "ios.zip".to_owned(),
            Platform::Web if self.has_threads() => format!("web_dlink_{kind}.zip"),
            Platform::Web => format!("web_dlink_nothreads_{kind}.zip"),
        }
    }

    fn architecture(&self) -> &str {
        let chosen = self.options.get("binary_format/architecture");
        chosen.unwrap_or("x86_64")
    }

    fn has_threads(&self) -> bool {
        self.options.is_on("variant/thread_support")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presets() -> [Preset; 6] {
        let workspace = Workspace::locate().unwrap();
        Platform::ALL.map(|platform| Preset::read(&workspace, platform).unwrap())
    }

    #[test]
    fn no_preset_holds_a_secret_or_a_path_of_one_machine() {
        let private = [
            "password",
            "keystore/",
            "api_key",
            "certificate_file",
            "custom_template/",
        ];
        for preset in presets() {
            for (key, value) in &preset.options.0 {
                let is_private = private.iter().any(|word| key.contains(word));
                assert!(!is_private || value.is_empty(), "{key} is set");
            }
        }
    }

    #[test]
    fn every_preset_has_an_icon_that_exists() {
        let project = Workspace::locate().unwrap().project();
        for preset in presets().iter().filter(|p| p.platform != Platform::Linux) {
            let values = preset.options.0.iter().map(|(_, value)| value);
            let icons: Vec<_> = values.filter_map(|v| v.strip_prefix("res://")).collect();
            assert!(!icons.is_empty(), "{} has no icon", preset.platform);
            for icon in icons {
                assert!(project.join(icon).is_file(), "{icon} is missing");
            }
        }
    }

    #[test]
    fn the_options_decide_which_libraries_are_built() {
        let keys = |platform, option: &str, value: &str| {
            let mut preset = Preset::read(&Workspace::locate()?, platform)?;
            preset.options.0.insert(0, (option.into(), value.into()));
            anyhow::Ok(Vec::from_iter(preset.libraries()?.iter().map(|l| l.key)))
        };
        let both = keys(Platform::Android, "architectures/armeabi-v7a", "true");
        assert_eq!(both.unwrap(), ["android.arm64", "android.arm32"]);
        let threads = keys(Platform::Web, "variant/thread_support", "true");
        assert_eq!(threads.unwrap(), ["web.threads.wasm32"]);
        let unknown = keys(Platform::Windows, "binary_format/architecture", "x86_32");
        assert!(unknown.unwrap_err().to_string().contains("windows.x86_32"));
        assert!(keys(Platform::Android, "architectures/arm64-v8a", "false").is_err());
    }
}
