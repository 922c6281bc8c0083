//! Where things are: the checkout, the build output and the cache.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell};

/// The checkout, with a shell that starts at its top.
pub struct Workspace {
    pub root: PathBuf,
    pub shell: Shell,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        // Cargo's value at run time stays right when a checkout is moved with its build output.
        let manifest = path_from("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let root = manifest.ancestors().nth(2);
        let root = root.context("xtask is not inside a checkout")?.to_owned();
        let shell = Shell::new()?;
        shell.change_dir(&root);
        Ok(Self { root, shell })
    }

    /// The Godot project.
    pub fn project(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// The addon's folder in the project.
    pub fn addon(&self) -> PathBuf {
        self.project().join("addons/baize")
    }

    /// Where scratch files and screenshots go.
    pub fn target(&self) -> PathBuf {
        let folder = path_from("CARGO_TARGET_DIR").unwrap_or("target".into());
        self.root.join(folder)
    }

    pub fn cargo(&self) -> Cmd<'_> {
        let cargo = path_from("CARGO").unwrap_or("cargo".into());
        self.shell.cmd(cargo).quiet()
    }
}

/// The path in an environment variable, unless that is unset or empty.
pub fn path_from(variable: &str) -> Option<PathBuf> {
    let value = env::var_os(variable)?;
    (!value.is_empty()).then(|| value.into())
}

/// The folder `name` in the user's cache, filled by `install` unless an earlier call finished.
pub fn cached(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = path_from("XDG_CACHE_HOME")
        .or_else(|| path_from("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("there is no home folder to keep tools in; set XDG_CACHE_HOME")?;
    install_once(&std::path::absolute(cache)?.join("baize"), name, install)
}

fn install_once(
    cache: &Path,
    name: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = cache.join(name);
    let ready = folder.join("ready");
    if ready.exists() {
        return Ok(folder);
    }
    let lock = fs::create_dir_all(cache)
        .and_then(|()| File::create(cache.join(format!("{name}.lock"))))
        .with_context(|| format!("cannot write to {}; set XDG_CACHE_HOME", cache.display()))?;
    // Another checkout may be installing the same thing.
    lock.lock()?;
    if !ready.exists() {
        empty_folder(&folder)?;
        install(&folder)?;
        fs::write(ready, "")?;
    }
    Ok(folder)
}

/// Leaves an empty folder at `path`, whatever was there.
pub fn empty_folder(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path).with_context(|| format!("cannot clear {}", path.display()))?;
    }
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// A file of an exported game, by how its name ends.
pub fn beside(game: &Path, ending: &str) -> Result<PathBuf> {
    let files = files_under(game.parent().unwrap_or(game))?;
    let found = files
        .into_iter()
        .find(|file| file.to_string_lossy().ends_with(ending));
    found.with_context(|| format!("the export has no file that ends in {ending}"))
}

/// Every file under `folder` in a fixed order, through links, leaving out hidden ones.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()));
    for entry in entries? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else if path.is_file() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Copies what [`files_under`] lists, as real files.
pub fn copy_folder(source: &Path, copy: &Path) -> Result<()> {
    for file in files_under(source)? {
        let place = copy.join(file.strip_prefix(source)?);
        fs::create_dir_all(place.parent().unwrap_or(copy))?;
        fs::copy(&file, &place).with_context(|| format!("cannot write {}", place.display()))?;
    }
    Ok(())
}

/// Announces a step that may take a while.
pub fn step(message: &str) {
    eprintln!("==> {message}");
}

/// An empty folder for one test.
#[cfg(test)]
pub fn scratch() -> xshell::TempDir {
    Shell::new().unwrap().create_temp_dir().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupted_install_is_redone_and_a_finished_one_is_kept() {
        let cache = scratch();
        let interrupted = install_once(cache.path(), "tool", |folder| {
            fs::write(folder.join("half"), "")?;
            anyhow::bail!("the network went away")
        });
        assert!(interrupted.is_err());
        let folder = install_once(cache.path(), "tool", |_| Ok(())).unwrap();
        assert!(!folder.join("half").exists());
        install_once(cache.path(), "tool", |_| panic!("installed twice")).unwrap();
    }
}
