//! Tests that the `baize` command installs, and that the engine-free crates can be published.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::Check;
use crate::workspace::{Workspace, copy_folder};

pub const CHECKS: [Check; 3] = [
    ("crates/the_command_installs_from_a_path", from_path),
    ("crates/the_command_installs_from_git", from_git),
    ("crates/the_engine_free_crates_package", package),
];

fn from_path(workspace: &Workspace) -> Result<()> {
    install(workspace, &["--path", "rust/cli"])
}

/// Installs from a new repository of the working tree, which need not be one itself.
fn from_git(workspace: &Workspace) -> Result<()> {
    let scratch = workspace.shell.create_temp_dir()?;
    let repository = scratch.path();
    copy_folder(&workspace.root.join("rust"), &repository.join("rust"))?;
    for name in ["Cargo.toml", "Cargo.lock"] {
        workspace.shell.copy_file(name, repository)?;
    }
    let author = ["-c", "user.name=test", "-c", "user.email=test@localhost"];
    for step in ["init -q", "add -A", "commit -q --no-gpg-sign -m Test"] {
        let git = cmd!(workspace.shell, "git -C {repository} {author...}");
        git.args(step.split(' ')).quiet().run()?;
    }
    let address = format!("file://{}", repository.display()).replace('\\', "/");
    install(workspace, &["--git", &address, "baize-cli"])
}

fn install(workspace: &Workspace, source: &[&str]) -> Result<()> {
    let root = workspace.shell.create_temp_dir()?;
    let cargo = workspace.cargo().args(["install", "--debug", "--locked"]);
    let cargo = cargo.args(source).arg("--root").arg(root.path());
    cargo.arg("--target-dir").arg(workspace.target()).run()?;
    plays(workspace, &root.path().join("bin/baize"))
}

fn plays(workspace: &Workspace, baize: &Path) -> Result<()> {
    let said = cmd!(workspace.shell, "{baize} arena random classic --deals 2").read()?;
    ensure!(said.contains("classic"), "the command said:\n{said}");
    Ok(())
}

fn package(workspace: &Workspace) -> Result<()> {
    let unpublished = ["baize-extension", "baize-art", "xtask"];
    let cargo = workspace.cargo();
    let cargo = cargo.args(["package", "--workspace", "--allow-dirty"]);
    let cargo = cargo.args(unpublished.map(|name| format!("--exclude={name}")));
    Ok(cargo.run()?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// They are copies, since a link does not survive every checkout on Windows.
    #[test]
    fn every_packaged_crate_has_the_licence() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let licence = fs::read(root.join("LICENSE")).unwrap();
        for entry in fs::read_dir(root.join("rust")).unwrap() {
            let folder = entry.unwrap().path();
            let manifest = fs::read_to_string(folder.join("Cargo.toml"));
            if manifest.is_ok_and(|manifest| !manifest.contains("publish = false")) {
                let copy = fs::read(folder.join("LICENSE")).unwrap_or_default();
                assert!(copy == licence, "copy LICENSE to {}", folder.display());
            }
        }
    }
}
