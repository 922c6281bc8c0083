//! The addon's two editions, which differ only in the names of their classes.

use anyhow::{Context, Result};
use baize_editions::{prefix_help, prefix_resource, prefix_script};

#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    Plain,
    /// Every global class begins with `Baize`.
    Prefixed,
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::Plain, Self::Prefixed];

    pub fn zip_name(self) -> &'static str {
        match self {
            Self::Plain => "baize-addon.zip",
            Self::Prefixed => "baize-addon-prefixed.zip",
        }
    }

    /// A file of the checkout as this edition has it.
    pub fn convert(self, name: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let prefix = match name.rsplit('.').next() {
            _ if self == Self::Plain => return Ok(bytes),
            Some("gd") => prefix_script,
            Some("tscn" | "tres" | "import" | "gdextension") => prefix_resource,
            _ if name.ends_with("README.md") => prefix_help,
            _ => return Ok(bytes),
        };
        let text = String::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))?;
        Ok(prefix(&text).into())
    }
}
