//! The argument that names a game: one of the classics, a preset, a game code, or the path of a rules file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use baize_classics::Classic;
use baize_store::LARGEST_FILE;
use baize_tricks::{CodeError, GameCode, Level, Rules, RulesFile};

/// Whether it names Hearts, Spades, Euchre or Oh Hell. A file of the same name wins over those.
pub fn is_classic(name: &str) -> bool {
    Classic::NAMES.contains(&name) && !Path::new(name).is_file()
}

/// A level as those games know it.
pub fn level(level: Level) -> baize_game::Level {
    match level {
        Level::Random => baize_game::Level::Random,
        Level::Classic => baize_game::Level::Classic,
        Level::Counter => baize_game::Level::Counter,
        _ => baize_game::Level::Expert,
    }
}

/// Loads a two-seat game's rules. A preset's name wins over a file of the same name.
pub fn load(name_or_path: &str) -> Result<RulesFile> {
    ensure!(
        !is_classic(name_or_path),
        "this command is for two-seat games, which {name_or_path} is not"
    );
    if let Some(rules) = Rules::preset(name_or_path) {
        return Ok(RulesFile::new(name_or_path, rules));
    }
    let path = Path::new(name_or_path);
    let hint = match name_or_path.parse::<GameCode>() {
        Ok(code) if !path.is_file() => return Ok(code.into()),
        Ok(_) | Err(CodeError::Shape) => String::new(),
        Err(error) => format!(". If it is a game code: {error}"),
    };
    // Only a plain file: reading a pipe or a device could wait for ever.
    ensure!(
        path.is_file(),
        "{name_or_path:?} is neither a preset ({}) nor a rules file{hint}. The games for more seats are {}",
        Rules::PRESETS.join(", "),
        Classic::NAMES.join(", ")
    );
    read(path).with_context(|| format!("rules file {name_or_path}"))
}

fn read(path: &Path) -> Result<RulesFile> {
    ensure!(
        path.metadata()?.len() <= LARGEST_FILE as u64,
        "it is over 1 MB"
    );
    Ok(RulesFile::from_json(fs::read(path)?)?)
}
