//! A user's project round the unpacked addon.

use std::fs;
use std::path::Path;

use anyhow::Result;
use baize_editions::{RENAMED, prefix_words};

use crate::project;
use crate::ship::Edition;
use crate::workspace::{Workspace, copy_folder, files_under};

const BORROWED: [&str; 6] = [
    "examples/crazy_eights",
    "examples/decks",
    "examples/duel",
    "examples/table",
    "tests/misuse",
    "tests/support",
];
/// Names that a game is likely to have, and that the addon's scripts must not depend on.
const OWN_CLASSES: [&str; 8] = [
    "Board", "Deck", "Fighter", "Layout", "Player", "Sounds", "Table", "Zone",
];

/// Adds the tests' scenes, a preset that leaves nothing out, and classes of the user's own.
pub fn fill(workspace: &Workspace, project: &Path, edition: Edition) -> Result<()> {
    let (ours, stage) = (workspace.project(), workspace.shell.create_temp_dir()?);
    let stage = stage.path();
    copy_folder(&ours.join("tests/shipping/new_project"), stage)?;
    // Under its real name, the editor would warn of one project inside another.
    fs::rename(stage.join("project.cfg"), stage.join("project.godot"))?;
    for folder in BORROWED {
        copy_folder(&ours.join(folder), &stage.join(folder))?;
    }
    for file in files_under(stage)? {
        let (name, bytes) = (file.to_string_lossy(), fs::read(&file)?);
        // These name classes in strings too.
        let is_misuse = file.starts_with(stage.join("tests/misuse"));
        match is_misuse && edition == Edition::Prefixed {
            true => fs::write(&file, prefix_words(&String::from_utf8(bytes)?))?,
            false => fs::write(&file, edition.convert(&name, bytes)?)?,
        }
    }
    copy_folder(stage, project)?;

    let clashing = RENAMED.iter().filter(|_| edition == Edition::Prefixed);
    for class in OWN_CLASSES.iter().chain(clashing) {
        let script = project.join(format!("own_{}.gd", class.to_lowercase()));
        fs::write(script, format!("class_name {class}\nextends Node\n"))?;
    }

    let presets = "export_presets.cfg";
    let text = fs::read_to_string(workspace.root.join(presets))?;
    let kept = |line: &&str| !line.starts_with("exclude_filter=");
    let lines = text
        .lines()
        .map(|line| Some(line).filter(kept).unwrap_or("exclude_filter=\"\""));
    let text = Vec::from_iter(lines).join("\n");
    fs::write(
        project.join(presets),
        text.replace("res://app/icon.svg", ""),
    )?;
    project::announce_extension(project)
}
