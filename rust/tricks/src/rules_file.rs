use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Rules, RulesError};

const VERSION: u64 = 1;

/// Rules with a name, as a designer stores and shares them.
///
/// The file is one JSON object: `version`, an optional `name`, and every field of [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesFile {
    /// What players call the game. It may be empty.
    pub name: String,
    /// The game.
    pub rules: Rules,
}

impl RulesFile {
    /// These rules under this name.
    pub fn new(name: impl Into<String>, rules: Rules) -> RulesFile {
        let name = name.into();
        RulesFile { name, rules }
    }

    /// Reads the text or the bytes of a rules file, and checks that its rules can be played.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<RulesFile, RulesError> {
        let json = json.as_ref();
        if json.len() > baize_store::LARGEST_FILE {
            return Err(RulesError::new("rules", "the file is over 1 MB"));
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let mut fields: Map<String, Value> = serde_json::from_slice(json).map_err(|error| {
            RulesError::new("rules", format_args!("not a JSON object: {error}"))
        })?;
        match fields.remove("version").as_ref().and_then(Value::as_u64) {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                let reason =
                    format!("{newer} is newer than this program, which reads version {VERSION}");
                return Err(RulesError::new("version", reason));
            }
            _ => {
                return Err(RulesError::new(
                    "version",
                    format_args!("must be {VERSION}"),
                ));
            }
        }
        let name = match fields.remove("name") {
            None => String::new(),
            Some(Value::String(name)) => name,
            Some(_) => return Err(RulesError::new("name", "must be text")),
        };
        let rules: Rules =
            serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
                let field = error.path().iter().next().map(ToString::to_string);
                RulesError::new(field.as_deref().unwrap_or("rules"), error.inner())
            })?;
        rules.validate()?;
        Ok(RulesFile { name, rules })
    }

    /// The text of the file, indented for editing by hand.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Stored<'a> {
            version: u64,
            name: &'a str,
            #[serde(flatten)]
            rules: &'a Rules,
        }
        let stored = Stored {
            version: VERSION,
            name: &self.name,
            rules: &self.rules,
        };
        serde_json::to_string_pretty(&stored).expect("rules are plain data") + "\n"
    }
}
