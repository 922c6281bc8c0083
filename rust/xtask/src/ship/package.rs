//! `cargo xtask package`: the addon as one zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::build::{Contents, build};
use super::needs::Needs;
use super::toolchain::Toolchain;
use super::{Edition, Library, Platform, notices};
use crate::workspace::{Workspace, copy_folder, empty_folder, files_under};

/// Where the addon lies in the zip, and so in a project.
pub const ADDON: &str = "addons/baize";

/// The editor looks for a project's script templates only here.
pub const TEMPLATES: &str = "script_templates";
const STARTERS: &str = "starters/";

/// A zip's files by name.
type Files = BTreeMap<String, Vec<u8>>;

/// Builds the libraries of `platforms`, or else of this one, and writes the addon to `zip`.
pub fn package(
    workspace: &Workspace,
    platforms: &[Platform],
    contents: Contents,
    edition: Edition,
    zip: &Path,
) -> Result<()> {
    let platforms = match platforms {
        [] => &[Platform::host()?],
        chosen => chosen,
    };
    let libraries: Vec<_> = platforms.iter().flat_map(|p| p.addon_libraries()).collect();
    let (mut toolchains, mut needs) = (Vec::new(), Needs::default());
    for &library in &libraries {
        let toolchain = Toolchain::for_library(workspace, library)?;
        needs = needs.and_to_build(workspace, &toolchain, &[library]);
        toolchains.push(toolchain);
    }
    needs.check("build the addon")?;

    let stage = workspace.target().join("addon");
    empty_folder(&stage)?;
    for entry in workspace.shell.read_dir(workspace.addon())? {
        let name = entry.file_name().unwrap_or_default();
        if entry.is_file() {
            fs::copy(&entry, stage.join(name))?;
        } else if name != "bin" && name != "shaders" {
            copy_folder(&entry, &stage.join(name))?;
        }
    }
    copy_folder(&workspace.root.join("shaders"), &stage.join("shaders"))?;
    notices::write(workspace, contents, &[&stage])?;
    for (library, toolchain) in libraries.into_iter().zip(toolchains) {
        build(workspace, &toolchain, library, (contents, edition), &stage)?;
    }

    let mut files = Files::new();
    for (folder, place) in [
        (stage, ADDON),
        (workspace.project().join(TEMPLATES), TEMPLATES),
    ] {
        for file in files_under(&folder)? {
            let name = file.strip_prefix(&folder)?.to_string_lossy();
            let name = name.replace('\\', "/");
            let bytes = match file.extension().and_then(|it| it.to_str()) {
                // A starter that a user has moved must not share its UIDs with the next release's.
                Some("uid") if name.starts_with(STARTERS) => continue,
                Some("import") if name.starts_with(STARTERS) => {
                    let text = fs::read_to_string(&file)?;
                    let lines = text.split_inclusive('\n');
                    String::from_iter(lines.filter(|line| !line.starts_with("uid="))).into()
                }
                _ => fs::read(&file)?,
            };
            files.insert(format!("{place}/{name}"), edition.convert(&name, bytes)?);
        }
    }
    files.insert(format!("{TEMPLATES}/.gdignore"), Vec::new());
    write(&files, zip)?;
    if !absent_libraries(workspace, &files)?.is_empty() {
        eprintln!(
            "note: it holds only the platforms that were built; for others see docs/exporting.md"
        );
    }
    Ok(())
}

/// Joins the zips that were built on several machines. Between them they must hold every library.
pub fn merge(workspace: &Workspace, parts: &[PathBuf], zip: &Path) -> Result<()> {
    let mut files = Files::new();
    for part in parts {
        let shown = part.display();
        for (name, bytes) in read(part).with_context(|| format!("cannot read {shown}"))? {
            let same = files.get(&name).is_none_or(|earlier| *earlier == bytes);
            ensure!(
                same,
                "{name} in {shown} differs from an earlier one; build each platform once, from one commit"
            );
            files.insert(name, bytes);
        }
    }
    let absent = absent_libraries(workspace, &files)?;
    ensure!(
        absent.is_empty(),
        "no zip has a library for {}",
        absent.join(", ")
    );
    write(&files, zip)
}

fn absent_libraries(workspace: &Workspace, files: &Files) -> Result<Vec<&'static str>> {
    let mut absent = Vec::new();
    for library in Library::ALL {
        let place = Path::new(ADDON).join(library.path(workspace)?);
        if !files.keys().any(|name| Path::new(name).starts_with(&place)) {
            absent.push(library.key);
        }
    }
    Ok(absent)
}

fn read(zip: &Path) -> Result<Files> {
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    let mut files = Files::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        if entry.is_file() {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.insert(entry.name().to_owned(), bytes);
        }
    }
    Ok(files)
}

fn write(files: &Files, zip: &Path) -> Result<()> {
    let file = zip.parent().map_or(Ok(()), fs::create_dir_all);
    let file = file.and_then(|()| File::create(zip));
    let mut writer =
        ZipWriter::new(file.with_context(|| format!("cannot write {}", zip.display()))?);
    // The editor's installer places files by the folder entries that it has seen.
    let folders = files.keys().flat_map(|name| {
        let ends = name.match_indices('/');
        ends.map(|(end, _)| &name[..end])
    });
    for folder in folders.collect::<std::collections::BTreeSet<_>>() {
        writer.add_directory(folder, SimpleFileOptions::default())?;
    }
    for (name, bytes) in files {
        let is_library = name.starts_with(&format!("{ADDON}/bin/"));
        let mode = if is_library { 0o755 } else { 0o644 };
        writer.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        writer.write_all(bytes)?;
    }
    writer.finish()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::scratch;

    /// Merges one zip for each library in `libraries`, with the shared file that `shared` gives.
    fn merged(libraries: &[Library], shared: fn(Library) -> &'static str) -> Result<Files> {
        let (workspace, folder) = (Workspace::locate()?, scratch());
        let mut parts = Vec::new();
        for &library in libraries {
            let place = format!("{ADDON}/{}", library.path(&workspace)?);
            let place = place.replace(".framework", ".framework/Info.plist");
            let licence = (format!("{ADDON}/LICENSE"), shared(library).into());
            let part = folder.path().join(library.key);
            write(&Files::from([(place, library.key.into()), licence]), &part)?;
            parts.push(part);
        }
        let whole = folder.path().join("whole.zip");
        merge(&workspace, &parts, &whole)?;
        read(&whole)
    }

    #[test]
    fn merging_keeps_every_library_and_one_copy_of_the_rest() {
        let files = merged(&Library::ALL, |_| "MIT").unwrap();
        assert_eq!(files.len(), Library::ALL.len() + 1);
        assert_eq!(files["addons/baize/bin/libbaize.macos.dylib"], b"macos");
    }

    #[test]
    fn merging_refuses_a_missing_library_and_zips_that_disagree() {
        let missing = merged(&Library::ALL[1..], |_| "MIT").unwrap_err();
        assert!(missing.to_string().ends_with("for linux.editor.x86_64"));
        let mixed = merged(&Library::ALL, |library| library.key).unwrap_err();
        assert!(mixed.to_string().contains("LICENSE"));
    }
}
