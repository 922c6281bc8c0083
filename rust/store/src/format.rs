use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Problem, ProblemKind};

/// The most bytes that a file may have.
pub const LARGEST_FILE: usize = 1 << 20;

/// A kind of file: one JSON object that starts with `"format"` and `"version"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Format {
    name: String,
    version: u32,
    /// A field with the version of the content, and this program's number for it.
    content_version: Option<(&'static str, u32)>,
}

/// What a file holds, before anything but its format and version has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The version that wrote it: from 1 to the [`Format`]'s own.
    pub version: u32,
    /// Every field but `format` and `version`.
    pub fields: Map<String, Value>,
}

impl Format {
    /// A format that writes `version`, and reads it and those before it. Versions start at 1.
    pub fn new(name: &str, version: u32) -> Format {
        Format {
            name: name.to_owned(),
            version,
            content_version: None,
        }
    }

    /// For files whose content has a version of its own in `field`, as a game's rules have. One with
    /// a higher number there is decoded, but is never saved over or erased.
    pub fn with_content_version(self, field: &'static str, version: u32) -> Format {
        Format {
            content_version: Some((field, version)),
            ..self
        }
    }

    /// Whether a later program wrote this file, or `None` if that cannot be told.
    pub(crate) fn is_newer(&self, path: &Path) -> Option<bool> {
        match self.read(path) {
            Ok(document) => Some(self.content_version.is_some_and(|(field, own)| {
                document.fields.get(field).and_then(Value::as_u64) > Some(own.into())
            })),
            Err(problem) if problem.kind == ProblemKind::Newer => Some(true),
            Err(problem) => problem.kind.is_mismatch().then_some(false),
        }
    }

    /// The version as a part of a file's name.
    pub(crate) fn version_label(&self) -> String {
        match self.content_version {
            Some((_, content)) => format!("{}-{content}", self.version),
            None => self.version.to_string(),
        }
    }

    /// A file with no fields, on one line.
    pub(crate) fn heading(&self) -> Value {
        serde_json::json!({ "format": self.name, "version": self.version })
    }

    /// The text of a file with these fields, which must be a struct or a map.
    pub fn encode(&self, fields: &impl Serialize) -> Result<String, Problem> {
        #[derive(Serialize)]
        struct Stored<'a, T> {
            format: &'a str,
            version: u32,
            #[serde(flatten)]
            fields: &'a T,
        }
        let stored = Stored {
            format: &self.name,
            version: self.version,
            fields,
        };
        let unwritable = |error| Problem::new(ProblemKind::Unwritable, error);
        let mut text = serde_json::to_string_pretty(&stored).map_err(unwritable)?;
        if text.len() >= LARGEST_FILE {
            text = serde_json::to_string(&stored).map_err(unwritable)?;
        }
        text.push('\n');
        check_size(text.len() as u64)?;
        Ok(text)
    }

    /// Checks the size, the syntax, the format and the version of a file's bytes.
    pub fn decode(&self, bytes: &[u8]) -> Result<Document, Problem> {
        check_size(bytes.len() as u64)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let value = serde_json::from_slice(bytes).map_err(|error| match error.is_eof() {
            true => Problem::new(
                ProblemKind::Cut,
                format_args!("it ends after {} bytes", bytes.len()),
            ),
            false => Problem::garbled(format_args!("it is not JSON: {error}")),
        })?;
        let Value::Object(mut fields) = value else {
            return Err(Problem::garbled("it is not a JSON object"));
        };
        let version = fields.remove("version").as_ref().and_then(Value::as_u64);
        let name = fields.remove("format").unwrap_or_default();
        if name != *self.name {
            let kind = match name.is_string() && version > Some(0) {
                true => ProblemKind::OtherGame,
                false => ProblemKind::Garbled,
            };
            let cause = format_args!("its format is not {:?}", self.name);
            return Err(Problem::new(kind, cause));
        }
        match version {
            None | Some(0) => Err(Problem::garbled("its version is not a number from 1 up")),
            Some(version) if version > u64::from(self.version) => Err(Problem::new(
                ProblemKind::Newer,
                format_args!(
                    "it has version {version}, and this program reads up to {}",
                    self.version
                ),
            )),
            Some(version) => Ok(Document {
                version: version as u32,
                fields,
            }),
        }
    }

    /// Reads and decodes a file, and changes nothing on the disk.
    pub fn read(&self, path: &Path) -> Result<Document, Problem> {
        self.decode(&read_bytes(path)?)
    }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| Problem::new(ProblemKind::Unreadable, error);
    let metadata = path.metadata().map_err(unreadable)?;
    // Opening a pipe could wait for ever.
    if !metadata.is_file() {
        return Err(Problem::new(
            ProblemKind::Unreadable,
            "it is not a plain file",
        ));
    }
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

/// Refuses a file by its length alone, so that an oversized one need not be read.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > LARGEST_FILE as u64 {
        return Err(Problem::new(
            ProblemKind::Oversized,
            format_args!("{bytes} bytes"),
        ));
    }
    Ok(())
}
