//! The licences of all that is compiled into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Library;
use super::build::Contents;
use crate::workspace::Workspace;

const LICENCE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
/// It asks for a pointer to its text and to the source, and the `godot` crates ship no copy of it.
const MPL: &str = "MPL-2.0";
const INTRODUCTION: &str = "\
# Third-party notices

Baize's libraries include the Rust standard library (MIT OR Apache-2.0, copyright The Rust Project
Contributors, https://github.com/rust-lang/rust) and the crates below, unchanged. Those under the
Mozilla Public License 2.0 are subject to its terms, at https://mozilla.org/MPL/2.0/, and their
source code is at the address given.
";
const GODOT: &str =
    "\nThis game uses Godot Engine, under the licences at https://godotengine.org/license.\n";

/// Writes `LICENSE` and `THIRD_PARTY_NOTICES.md` in each of `folders`.
pub fn write(workspace: &Workspace, contents: Contents, folders: &[&Path]) -> Result<()> {
    let text = notices(workspace, contents)?;
    for folder in folders {
        fs::create_dir_all(folder)?;
        fs::copy(workspace.root.join("LICENSE"), folder.join("LICENSE"))?;
        fs::write(folder.join("THIRD_PARTY_NOTICES.md"), &text)?;
    }
    Ok(())
}

fn notices(workspace: &Workspace, contents: Contents) -> Result<String> {
    let linked = linked_crates(workspace, contents)?;
    let metadata = workspace.cargo().args(["metadata", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let packages = metadata["packages"].as_array();

    let mut out = INTRODUCTION.to_owned();
    if contents == Contents::Games {
        out += GODOT;
    }
    out += "\n| Crate | Version | Licence | Source |\n|---|---|---|---|\n";
    let mut users_by_text = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in packages.context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version, licence) = (field("name"), field("version"), field("license"));
        let is_ours = package["source"].is_null();
        if is_ours || !linked.contains(&format!("{name} v{version}")) {
            continue;
        }
        let source = field("repository");
        writeln!(out, "| {name} | {version} | {licence} | {source} |")?;
        let texts = licence_texts(Path::new(field("manifest_path")))?;
        ensure!(
            !texts.is_empty() || (licence == MPL && !source.is_empty()),
            "the crate {name} ships no licence text, so the notices would be incomplete"
        );
        for text in texts {
            users_by_text.entry(text).or_default().insert(name);
        }
    }
    let mut sections: Vec<_> = users_by_text.iter().map(|(t, users)| (users, t)).collect();
    sections.sort();
    for (users, text) in sections {
        let users = Vec::from_iter(users.iter().copied()).join(", ");
        write!(out, "\n## {users}\n\n````text\n{text}\n````\n")?;
    }
    Ok(out)
}

/// Each crate in any platform's library, as `name vVERSION`. Macros run at build time only.
fn linked_crates(workspace: &Workspace, contents: Contents) -> Result<BTreeSet<String>> {
    let query = "tree -p baize-extension --no-default-features --prefix=none";
    let mut tree = workspace.cargo().args(query.split(' '));
    tree = tree.arg("--edges=normal,no-proc-macro");
    tree = tree.arg(match contents {
        Contents::Games => "--features=siege",
        Contents::Addon | Contents::AddonWithoutHelp => "--features=workbooks",
    });
    // Both Windows targets are named, so that every runner writes the same notices.
    let windows = ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"];
    let targets = Library::ALL.iter().flat_map(|library| library.targets);
    let targets: BTreeSet<_> = targets.chain(&windows).collect();
    let tree = tree.args(targets.iter().map(|target| format!("--target={target}")));
    let name_and_version = |line: &str| Vec::from_iter(line.split(' ').take(2)).join(" ");
    Ok(tree.read()?.lines().map(name_and_version).collect())
}

fn licence_texts(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.parent().context("a crate needs a folder")?)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
            texts.push(text.trim_matches('\n').to_owned());
        }
    }
    Ok(texts)
}
