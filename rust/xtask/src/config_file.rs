//! Reads the one-line values of a file in Godot's `ConfigFile` format.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The keys and values under one `[heading]`, in order and without their quotes.
#[derive(Default, Clone)]
pub struct Section(pub Vec<(String, String)>);

impl Section {
    /// The value of `key`, unless it is absent or empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(name, _)| name == key)?;
        (!value.is_empty()).then_some(value)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) == Some("true")
    }
}

#[derive(Default)]
pub struct ConfigFile(pub Vec<(String, Section)>);

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path);
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::parse(&text))
    }

    fn parse(text: &str) -> Self {
        let mut sections: Vec<(String, Section)> = Vec::new();
        for line in text.lines().map(str::trim) {
            if let Some(heading) = line.strip_prefix('[').and_then(|l| l.strip_suffix(']')) {
                sections.push((heading.to_owned(), Section::default()));
            } else if let Some((key, value)) = line.split_once('=')
                && let Some((_, section)) = sections.last_mut()
                && !line.starts_with(';')
            {
                let value = value.trim().trim_matches('"');
                section.0.push((key.trim().to_owned(), value.to_owned()));
            }
        }
        Self(sections)
    }

    /// The section with this heading; an empty one if there is none.
    pub fn section(&self, heading: &str) -> Section {
        let found = self.0.iter().find(|(name, _)| name == heading);
        found.map(|(_, keys)| keys.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_found_under_their_own_heading() {
        let file = ConfigFile::parse("[a]\n; x = 0\nx = \"1=1\"\ny=\"\"\n\n[b]\r\nx=true\r\n");
        assert_eq!(file.section("a").get("x"), Some("1=1"));
        assert_eq!(file.section("a").get("y"), None);
        assert!(file.section("b").is_on("x"));
        assert!(!file.section("c").is_on("x"));
    }
}
