//! `cargo xtask bindings`: cuts Godot's API down to what the extension calls.
//!
//! gdext generates code for every method that it is told of, and looks each one up at start-up.
//! With the whole API that is a megabyte of the library and minutes of each build, and an engine
//! built without 3D or XR cannot load it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::workspace::{Workspace, empty_folder, files_under};

const FOLDER: &str = "rust/extension/engine";
const VARIABLE: &str = "GDRUST_GODOT_API_JSON";
/// The classes whose methods gdext's own code calls.
const CALLED_BY_GDEXT: [&str; 16] = [
    "ClassDB",
    "EditorInterface",
    "EditorPlugin",
    "Engine",
    "FileAccess",
    "Node",
    "OS",
    "Object",
    "PackedScene",
    "RefCounted",
    "Resource",
    "ResourceLoader",
    "ResourceSaver",
    "SceneTree",
    "Script",
    "ScriptLanguage",
];
const UNREAD: [&str; 6] = [
    "brief_description",
    "builtin_class_member_offsets",
    "description",
    "hash_compatibility",
    "members",
    "properties",
];
/// The classes that it only names.
const NAMED_BY_GDEXT: [&str; 5] = [
    "ScriptExtension",
    "GDScript",
    "MultiplayerAPI",
    "Node2D",
    "Node3D",
];

pub fn update(workspace: &Workspace) -> Result<PathBuf> {
    let ours = words_under(&[workspace.root.join("rust/extension/src")])?;
    let gdexts = words_under(&gdext_sources(workspace)?)?;
    let whole = gdextension_api::version_4_5::load_extension_api_json();
    let text = to_text(&trim(serde_json::from_str(&whole)?, &ours, &gdexts));

    // Cargo builds gdext again when the variable changes, but not when the file does.
    let digest = Sha256::digest(&text);
    let file = format!("{FOLDER}/api-{:.8}.json", format!("{digest:x}"));
    empty_folder(&workspace.root.join(FOLDER))?;
    fs::write(workspace.root.join(&file), text)?;
    let config = workspace.root.join(".cargo/config.toml");
    let setting = format!("{VARIABLE} = {{ value = \"{file}\", relative = true }}\n");
    let old = fs::read_to_string(&config)?;
    let lines = old.split_inclusive('\n');
    let lines = lines.map(|line| match line.starts_with(VARIABLE) {
        true => setting.as_str(),
        false => line,
    });
    fs::write(config, String::from_iter(lines))?;
    Ok(file.into())
}

fn gdext_sources(workspace: &Workspace) -> Result<Vec<PathBuf>> {
    let metadata = workspace.cargo().args(["metadata", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let source = |name: &str| {
        let package = list(&metadata["packages"]).find(|package| package["name"] == name)?;
        Some(Path::new(package["manifest_path"].as_str()?).with_file_name("src"))
    };
    let found = ["godot-core", "godot-macros"].map(source).into_iter();
    Option::from_iter(found).context("the workspace does not use gdext")
}

/// The words of some Rust code, in lower case and with no underscores, since gdext respells names.
#[derive(Default)]
struct Words {
    types: BTreeSet<String>,
    calls: BTreeSet<String>,
}

impl Words {
    fn add(&mut self, code: &str) {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        for line in code.lines().filter(|l| !l.trim_start().starts_with("//")) {
            // Every other piece is a string, which names nothing.
            for code in line.split('"').step_by(2) {
                let mut after_a_dot = false;
                for piece in code.split_inclusive(|c| !is_letter(c)) {
                    let word = piece.trim_end_matches(|c| !is_letter(c));
                    if word.starts_with(char::is_uppercase) {
                        self.types.insert(plain(word));
                    } else if (after_a_dot && !word.is_empty()) || word.ends_with("_ex") {
                        let name = word.strip_suffix("_ex").unwrap_or(word);
                        let name = name.strip_prefix("try_").unwrap_or(name);
                        let name = name.strip_prefix("raw_").unwrap_or(name);
                        self.calls.insert(plain(name));
                    }
                    after_a_dot = piece.ends_with(['.', ':']);
                }
            }
        }
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

fn words_under(folders: &[PathBuf]) -> Result<Words> {
    let mut words = Words::default();
    for folder in folders {
        for file in files_under(folder)? {
            if file.extension().is_some_and(|ending| ending == "rs") {
                words.add(&fs::read_to_string(file)?);
            }
        }
    }
    Ok(words)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn name(entry: &Value) -> &str {
    entry["name"].as_str().unwrap_or_default()
}

fn retain(entry: &mut Value, key: &str, keep: impl Fn(&Value) -> bool) {
    if let Some(Value::Array(items)) = entry.get_mut(key) {
        items.retain(keep);
    }
}

/// Drops, at every depth, what gdext can do without.
fn prune(entry: &mut Value) {
    match entry {
        Value::Object(fields) => {
            fields.retain(|key, _| !UNREAD.contains(&key.as_str()));
            fields.values_mut().for_each(prune);
        }
        Value::Array(items) => items.iter_mut().for_each(prune),
        _ => {}
    }
}

/// The classes that a method or a signal takes or returns, among other words.
fn mentions(member: &Value) -> impl Iterator<Item = String> {
    let values = list(&member["arguments"]).chain([&member["return_value"]]);
    let types = values.filter_map(|value| value["type"].as_str());
    types.flat_map(|text| text.split([':', '.', ';', '*', ' ']).map(str::to_owned))
}

fn trim(mut api: Value, ours: &Words, gdexts: &Words) -> Value {
    let whole = api["classes"].take();
    let by_name: BTreeMap<_, _> = list(&whole).map(|class| (name(class), class)).collect();
    let lineage = |class: &str| {
        let parent = |class: &&Value| by_name.get(class["inherits"].as_str()?).copied();
        std::iter::successors(by_name.get(class).copied(), parent)
    };
    let is_ours = |class: &&str| {
        let names = [plain(class), format!("i{}", plain(class))];
        names.iter().any(|name| ours.types.contains(name))
    };
    let named = by_name.keys().copied().filter(is_ours);
    let named = named.chain(CALLED_BY_GDEXT).chain(NAMED_BY_GDEXT);
    let mut pending: Vec<_> = named.flat_map(lineage).collect();

    // A class that only passes through a method may have methods called on it too.
    let mut kept = BTreeMap::new();
    while let Some(original) = pending.pop() {
        let class_name = name(original);
        if kept.contains_key(class_name) {
            continue;
        }
        let is_called = |member: &Value| {
            let member = plain(name(member));
            ours.calls.contains(&member)
                || (CALLED_BY_GDEXT.contains(&class_name) && gdexts.calls.contains(&member))
        };
        let is_extended = |heir: &&str| {
            ours.types.contains(&format!("i{}", plain(heir)))
                && lineage(heir).any(|class| name(class) == class_name)
        };
        let keeps_virtuals = class_name == "ScriptExtension" || by_name.keys().any(is_extended);
        let mut class = original.clone();
        // gdext counts on those of `Object`.
        retain(&mut class, "signals", |signal| {
            class_name == "Object" || is_called(signal)
        });
        retain(&mut class, "methods", |method| {
            match method["is_virtual"] == true {
                true => keeps_virtuals,
                false => is_called(method),
            }
        });
        let members = list(&class["methods"]).chain(list(&class["signals"]));
        pending.extend(members.flat_map(mentions).flat_map(|word| lineage(&word)));
        kept.insert(class_name, class);
    }

    retain(&mut api, "singletons", |it| kept.contains_key(name(it)));
    retain(&mut api, "native_structures", |it| name(it) == "ObjectID");
    let is_called = |method: &Value| {
        let method = plain(name(method));
        ours.calls.contains(&method) || gdexts.calls.contains(&method)
    };
    for builtin in api["builtin_classes"].as_array_mut().into_iter().flatten() {
        // A macro of gdext's calls the methods of this one.
        if name(builtin) != "PackedByteArray" {
            retain(builtin, "methods", is_called);
        }
    }
    let in_order = list(&whole).filter_map(|class| kept.remove(name(class)));
    api["classes"] = in_order.collect();
    prune(&mut api);
    api
}

/// JSON with a line for each class, so that a change is easy to read.
fn to_text(api: &Value) -> String {
    let sections = api.as_object().into_iter().flatten().map(|(key, value)| {
        let lines: Vec<_> = list(value).map(Value::to_string).collect();
        match value.is_array() {
            true => format!("\"{key}\":[\n{}]", lines.join(",\n")),
            false => format!("\"{key}\":{value}"),
        }
    });
    format!("{{\n{}\n}}\n", Vec::from_iter(sections).join(",\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn committed() -> Value {
        let folder = Workspace::locate().unwrap().root.join(FOLDER);
        let [file] = &files_under(&folder).unwrap()[..] else {
            panic!("{FOLDER} must hold one file");
        };
        serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
    }

    /// `entry.rs` counts on it.
    #[test]
    fn only_classes_that_every_engine_has_keep_a_static_method() {
        let core = "DirAccess FileAccess Image ImageTexture JSON ResourceUID TLSOptions";
        for class in list(&committed()["classes"]) {
            let has_one = list(&class["methods"]).any(|method| method["is_static"] == true);
            let is_core = core.split(' ').any(|it| it == name(class));
            assert!(is_core || !has_one, "{}", name(class));
        }
    }

    #[test]
    fn calls_and_types_are_found_outside_strings_and_comments() {
        let mut words = Words::default();
        words.add("// a.commented()\nOs::get_name(\"b.quoted\").try_call(local).add_child_ex()");
        assert_eq!(Vec::from_iter(words.types), ["os"]);
        assert_eq!(Vec::from_iter(words.calls), ["addchild", "call", "getname"]);
    }
}
