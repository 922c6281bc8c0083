//! The public API as Godot sees it, and the two things made from it: the class reference and the
//! snapshot that guards it.

mod class;
mod markdown;
mod reference;
mod snapshot;

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use baize_editions::{PREFIX, prefix_help};

use self::class::Class;
use crate::godot::{Godot, run_to_end};
use crate::project::{self, Profile};
use crate::ship::Edition;
use crate::workspace::{Workspace, empty_folder, files_under};

pub const SNAPSHOT: &str = "rust/extension/api_snapshot.txt";
const PAGES: &str = "docs/reference";
const UPDATE: &str = "run `cargo xtask api`";
/// Registered for Baize's own games, and no part of the addon.
const GAME_CLASSES: [&str; 1] = ["SiegeRun"];

pub struct Api {
    classes: Vec<Class>,
}

impl Api {
    /// The addon's classes, from the project's debug library.
    pub fn of_checkout(workspace: &Workspace, godot: &Godot) -> Result<Self> {
        let mut api = Self::of_project(workspace, godot, &workspace.project())?;
        let is_public = |class: &Class| !GAME_CLASSES.contains(&class.name.as_str());
        api.classes.retain(is_public);
        Ok(api)
    }

    /// Every class of a project's extension. Only a debug library supplies their help.
    pub fn of_project(
        workspace: &Workspace,
        godot: &Godot,
        project: &std::path::Path,
    ) -> Result<Self> {
        let folder = workspace.target().join("api");
        let pages = folder.join("doc_classes");
        empty_folder(&pages)?;
        // The library writes its help there as it loads, and Godot merges that with what is
        // registered, as it does for the editor.
        let mut command = godot.command_on(project);
        command.env("BAIZE_WRITE_HELP", &pages);
        command.args(["--headless", "--doctool"]).arg(&folder);
        command.arg("--gdextension-docs");
        // The tool deletes the editor's help cache, which is slow to rebuild.
        command.env("XDG_CACHE_HOME", &folder);
        let log = run_to_end(command)?;

        let mut classes = Vec::new();
        for page in files_under(&pages)? {
            let class = Class::parse(&fs::read_to_string(&page)?);
            classes.push(class.with_context(|| format!("cannot read {}", page.display()))?);
        }
        ensure!(!classes.is_empty(), "Godot found no classes:\n{log}");
        Ok(Self { classes })
    }

    pub fn check_help(&self) -> Result<()> {
        let bare: Vec<_> = self.classes.iter().flat_map(Class::without_help).collect();
        ensure!(
            bare.is_empty(),
            "these have no doc comment (an enum's constant may be named in its class's help instead):\n  {}",
            bare.join("\n  ")
        );
        for class in &self.classes {
            // Doc comments are Markdown, which joins the lines between these tags into one.
            ensure!(
                !class.helps().any(|help| help.contains("[codeblock] ")),
                "an example in the help of {} has lost its lines; fence it with ```gdscript, not [codeblock]",
                class.name
            );
        }
        Ok(())
    }

    pub fn check_reference(&self, workspace: &Workspace) -> Result<()> {
        let pages = reference::pages(&self.classes);
        for (name, text) in &pages {
            let committed = read(workspace, name);
            ensure!(committed == *text, "{name} is stale; {UPDATE}");
        }
        let found = files_under(&workspace.root.join(PAGES))?.len();
        ensure!(
            found == self.classes.len(),
            "{PAGES} has a page too many; {UPDATE}"
        );
        Ok(())
    }

    /// The prefixed edition has the same API, under names that all begin with the prefix.
    pub fn check_edition(&self, workspace: &Workspace, edition: Edition) -> Result<()> {
        if edition == Edition::Plain {
            return self.check_snapshot(workspace);
        }
        for class in &self.classes {
            let name = &class.name;
            ensure!(name.starts_with(PREFIX), "{name} lacks the prefix");
            let is_stale = |help: &String| prefix_help(help) != *help;
            ensure!(
                !class.helps().any(is_stale),
                "the help of {name} names a plain class"
            );
        }
        let [committed, current] = [read(workspace, SNAPSHOT), snapshot::of(&self.classes)]
            .map(|lines| lines.replace(PREFIX, ""));
        snapshot::check_kept(&committed, &current)?;
        snapshot::check_kept(&current, &committed)
    }

    pub fn check_snapshot(&self, workspace: &Workspace) -> Result<()> {
        let (committed, current) = (read(workspace, SNAPSHOT), snapshot::of(&self.classes));
        snapshot::check_kept(&committed, &current)?;
        let added = snapshot::absent(&current, &committed);
        if !added.is_empty() {
            let added = added.join("\n  ");
            bail!("these are new, and will be public for good:\n  {added}\nIf so, {UPDATE}");
        }
        Ok(())
    }
}

/// `cargo xtask api`.
pub fn update(workspace: &Workspace, breaking: bool) -> Result<()> {
    let godot = project::prepare(workspace, Profile::Debug)?;
    let api = Api::of_checkout(workspace, &godot)?;
    let current = snapshot::of(&api.classes);
    if !breaking {
        snapshot::check_kept(&read(workspace, SNAPSHOT), &current)?;
    }
    fs::write(workspace.root.join(SNAPSHOT), current)?;
    empty_folder(&workspace.root.join(PAGES))?;
    for (name, text) in reference::pages(&api.classes) {
        fs::write(workspace.root.join(name), text)?;
    }
    println!("Wrote {SNAPSHOT}, {PAGES}.md and {PAGES}/");
    api.check_help()
}

/// A committed file with Unix line ends; empty if it is missing.
fn read(workspace: &Workspace, name: &str) -> String {
    let text = fs::read_to_string(workspace.root.join(name));
    text.unwrap_or_default().replace("\r\n", "\n")
}
