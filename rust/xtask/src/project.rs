//! Gets the Godot project ready to run: the library, the links and the import.

use std::env::consts::{ARCH, DLL_EXTENSION, DLL_PREFIX, OS};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::workspace::{Workspace, files_under, step};

/// What lives at the top of the checkout, and where the project needs it.
const LINKS: [(&str, &str); 2] = [
    ("shaders", "addons/baize/shaders"),
    ("export_presets.cfg", "export_presets.cfg"),
];

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    pub fn release_if(release: bool) -> Self {
        if release { Self::Release } else { Self::Debug }
    }

    /// Cargo's name for the profile, and for its output folder.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Debug => ("dev", "debug"),
            Self::Release => ("release", "release"),
        }
    }
}

/// Does all that the project needs before Godot can run it, and returns that Godot.
pub fn prepare(workspace: &Workspace, profile: Profile) -> Result<Godot> {
    let godot = Godot::find(workspace)?;
    build_library(workspace, profile)?;
    for (source, name) in LINKS {
        link(workspace, source, name).with_context(|| format!("cannot link {source}"))?;
    }
    import(workspace, &godot)?;
    Ok(godot)
}

fn build_library(workspace: &Workspace, profile: Profile) -> Result<()> {
    let tuning = matches!(profile, Profile::Release).then_some(crate::ship::FOR_SPEED);
    let (profile, folder) = profile.names();
    step(&format!("Building the extension ({folder})"));
    // Any other choice of packages may change the features of `godot`, which takes minutes to build.
    let build = ["rustc", "-p", "baize-extension", "--profile", profile];
    let target = workspace.target();
    let cargo = workspace
        .cargo()
        .args(build)
        .arg("--target-dir")
        .arg(&target)
        .args(tuning.into_iter().flatten());
    cargo.run().context("the extension did not build")?;

    let built = target.join(format!(
        "{folder}/{DLL_PREFIX}baize_extension.{DLL_EXTENSION}"
    ));
    let bin = workspace.addon().join("bin");
    let installed = bin.join(editor_library());
    let library = fs::read(&built).with_context(|| format!("cannot read {}", built.display()))?;
    if fs::read(&installed).is_ok_and(|old| old == library) {
        return Ok(());
    }
    // A running editor has the old file mapped, so it is replaced and never written over.
    let fresh = bin.join(".fresh");
    fs::create_dir_all(&bin)?;
    fs::copy(built, &fresh)?;
    fs::rename(fresh, &installed).with_context(|| format!("cannot write {}", installed.display()))
}

/// The name by which `baize.gdextension` knows this system's library for the editor.
fn editor_library() -> String {
    let arch = match (OS, ARCH) {
        ("macos", _) => "",
        (_, "aarch64") => ".arm64",
        _ => ".x86_64",
    };
    format!("{DLL_PREFIX}baize.{OS}.editor{arch}.{DLL_EXTENSION}")
}

fn link(workspace: &Workspace, source: &str, name: &str) -> Result<()> {
    let link = workspace.project().join(name);
    if link.is_symlink() {
        return Ok(());
    }
    let relative = Path::new(name).iter().map(|_| "..").chain([source]);
    let source = workspace.root.join(source);
    if symlink(
        &relative.collect::<std::path::PathBuf>(),
        &link,
        source.is_dir(),
    )
    .is_ok()
    {
        return Ok(());
    }
    // Windows refuses links outside developer mode. Copies do, but edits to them do not flow back.
    if source.is_file() {
        return copy_if_newer(&source, &link);
    }
    for file in files_under(&source)? {
        copy_if_newer(&file, &link.join(file.strip_prefix(&source)?))?;
    }
    Ok(())
}

#[cfg(unix)]
fn symlink(source: &Path, link: &Path, _is_folder: bool) -> std::io::Result<()> {
    std::os::unix::fs::symlink(source, link)
}

#[cfg(windows)]
fn symlink(source: &Path, link: &Path, is_folder: bool) -> std::io::Result<()> {
    if is_folder {
        std::os::windows::fs::symlink_dir(source, link)
    } else {
        std::os::windows::fs::symlink_file(source, link)
    }
}

fn copy_if_newer(source: &Path, copy: &Path) -> Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|data| data.modified()).ok();
    if modified(source) > modified(copy) {
        fs::create_dir_all(copy.parent().context("a copy needs a folder")?)?;
        fs::copy(source, copy)?;
    }
    Ok(())
}

fn import(workspace: &Workspace, godot: &Godot) -> Result<()> {
    let project = workspace.project();
    let state = project.join(".godot");
    let stamp = state.join("xtask_import");
    if fs::read_to_string(&stamp).ok() == Some(import_inputs(&project, godot)?) {
        return Ok(());
    }
    step(&format!(
        "Importing the project with Godot {} at {}",
        godot.version,
        godot.path.display()
    ));
    announce_extension(&project)?;
    let output = godot
        .command(workspace)
        .args(["--headless", "--import"])
        .output()?;
    ensure!(
        output.status.success(),
        "Godot could not import the project ({}):\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(fs::write(stamp, import_inputs(&project, godot)?)?)
}

/// Lists the extension as the editor would. Without that, a first import aborts as it exits.
pub fn announce_extension(project: &Path) -> Result<()> {
    let list = project.join(".godot/extension_list.cfg");
    if !list.exists() {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(list, "res://addons/baize/baize.gdextension\n")?;
    }
    Ok(())
}

/// A digest of all that an import depends on, so that editing a script's body costs no import.
fn import_inputs(project: &Path, godot: &Godot) -> Result<String> {
    let mut digest = DefaultHasher::new();
    godot.version.hash(&mut digest);
    for file in files_under(project)? {
        file.hash(&mut digest);
        match file.extension().and_then(|ending| ending.to_str()) {
            Some("gd" | "tscn" | "tres") => {
                let declarations = ["class_name ", "extends ", "[gd_"];
                String::from_utf8_lossy(&fs::read(&file)?)
                    .lines()
                    .filter(|line| declarations.iter().any(|word| line.starts_with(word)))
                    .for_each(|line| line.hash(&mut digest));
            }
            Some(DLL_EXTENSION) => {}
            _ => file.metadata()?.modified()?.hash(&mut digest),
        }
    }
    Ok(digest.finish().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_names_the_library_that_is_built() {
        let project = Workspace::locate().unwrap().project();
        let listed = fs::read_to_string(project.join("addons/baize/baize.gdextension")).unwrap();
        assert!(listed.contains(&format!("\"bin/{}\"", editor_library())));
    }
}
