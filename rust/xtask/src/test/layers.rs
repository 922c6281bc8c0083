//! Checks that the table's modules in the extension import one another in one direction.

use std::fs;

use anyhow::{Result, ensure};

use super::Tally;
use crate::workspace::{Workspace, files_under, step};

/// Each may import only those before it.
const LAYERS: [&str; 5] = ["signal_queue", "item", "pool", "history", "stage"];

pub fn check(workspace: &Workspace, tally: &mut Tally) -> Result<()> {
    const NAME: &str = "The table's layers";
    step(NAME);
    let source = workspace.root.join("rust/extension/src");
    let files = files_under(&source)?;
    let mut holds = true;
    for (level, layer) in LAYERS.into_iter().enumerate() {
        let module = source.join(layer);
        let is_part = |file: &&std::path::PathBuf| file.with_extension("").starts_with(&module);
        let parts: Vec<_> = files.iter().filter(is_part).collect();
        ensure!(!parts.is_empty(), "the extension has no module {layer}");
        for file in parts {
            let text = fs::read_to_string(file)?;
            for later in imports(&text).filter(|name| LAYERS[level + 1..].contains(name)) {
                println!("{} imports {later}, a later layer", file.display());
                holds = false;
            }
        }
    }
    tally.record(NAME, holds);
    Ok(())
}

/// The first name of each path that begins with `crate::`.
fn imports(text: &str) -> impl Iterator<Item = &str> {
    text.split("crate::").skip(1).flat_map(|rest| {
        let paths = match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap_or(list).split(',').collect(),
            None => vec![rest],
        };
        let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
        (paths.into_iter()).filter_map(move |path| path.trim_start().split(ends_name).next())
    })
}

#[test]
fn imports_are_found_in_paths_and_in_lists() {
    let text = "use crate::{\n    item,\n    pool::Hand};\nfn f() { crate::stage::run(a, b) }";
    assert_eq!(imports(text).collect::<Vec<_>>(), ["item", "pool", "stage"]);
}
