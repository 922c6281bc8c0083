//! The user's choice of which column holds what.

use crate::error::quote;
use crate::field::Heading;

/// Which of a sheet's headings to read as which field or property.
///
/// ```
/// use baize_sheets::{ColumnMap, Format, read};
///
/// let mut map = ColumnMap::default();
/// map.insert("count", "qty")?;
/// let sheet = read(b"Name,Qty\nOgre,3\n", Format::Table, &map).unwrap();
/// assert_eq!(sheet.cards[0].count, 3);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ColumnMap {
    pub(crate) entries: Vec<Mapping>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mapping {
    pub target: Heading,
    /// The heading as the user wrote it.
    pub text: String,
    pub key: String,
}

impl ColumnMap {
    /// Reads the column under `heading`, in any case or style, as `field`: one of Baize's, such
    /// as `count`, or the name of a property. Each field and each heading can be mapped once.
    pub fn insert(&mut self, field: &str, heading: &str) -> Result<(), String> {
        let (field, text) = (field.trim(), heading.trim());
        if field.is_empty() || text.is_empty() {
            return Err("a mapping needs both a field and a heading".into());
        }
        let (target, source) = (Heading::parse(field)?, Heading::parse(text)?);
        if self.fills(&target) {
            return Err(format!("{} is mapped twice", target.name()));
        }
        if let Some(other) = self.target(&source) {
            return Err(format!(
                "the heading {} is mapped to both {} and {}",
                quote(text),
                other.name(),
                target.name()
            ));
        }
        self.entries.push(Mapping {
            target,
            text: text.into(),
            key: source.key(),
        });
        Ok(())
    }

    pub(crate) fn target(&self, heading: &Heading) -> Option<&Heading> {
        if self.entries.is_empty() {
            return None;
        }
        let key = heading.key();
        let entry = self.entries.iter().find(|entry| entry.key == key);
        entry.map(|entry| &entry.target)
    }

    pub(crate) fn fills(&self, target: &Heading) -> bool {
        self.entries.iter().any(|entry| entry.target == *target)
    }

    /// What a heading is read as. One whose place another has taken becomes a property.
    pub(crate) fn apply(&self, heading: Heading) -> Heading {
        match (self.target(&heading), heading) {
            (Some(target), _) => target.clone(),
            (None, heading) if !self.fills(&heading) => heading,
            (None, Heading::Field(field)) => Heading::Property(field.name().into()),
            (None, Heading::Property(name)) => Heading::Property(format!("original_{name}")),
        }
    }
}

/// How to map a field, wherever the sheet is being read.
pub(crate) fn advice(field: &str, heading: Option<&str>) -> String {
    let heading = heading.unwrap_or("HEADING");
    let is_plain = heading.chars().all(|c| c.is_alphanumeric() || c == '_');
    let argument = match is_plain {
        true => format!("{field}={heading}"),
        false => format!("{:?}", format!("{field}={heading}")),
    };
    format!(
        "map it with --map {argument} on the command, under \"Columns\" in the editor's Import \
         dock, or with CardSet.sheet_column_map at run time"
    )
}
