//! What each heading of one sheet is read as.

use crate::alias::{self, Fit};
use crate::error::quote;
use crate::field::{Field, Heading};
use crate::map::advice;
use crate::{ColumnMap, Errors};

/// The most headings that a message lists.
const MAX_LISTED: usize = 40;

pub(crate) const NAME: Heading = Heading::Field(Field::Name);
pub(crate) const ID: Heading = Heading::Field(Field::Id);

pub(crate) struct Columns<'a> {
    map: &'a ColumnMap,
    /// Each heading as written and as mapped.
    found: Vec<(String, Heading)>,
    /// The heading that stands for `name`.
    name: Option<Heading>,
    /// The heading that can stand for `id`.
    pub spare_id: Option<(Heading, Fit)>,
    /// Whether the names are under `name` itself.
    pub is_standard: bool,
}

impl<'a> Columns<'a> {
    /// Fails, in one message, if a mapped heading or the names cannot be found.
    pub fn new<'t>(
        texts: impl IntoIterator<Item = &'t str>,
        map: &'a ColumnMap,
    ) -> Result<Self, Errors> {
        let mut missing: Vec<_> = map.entries.iter().collect();
        let mut found = Vec::new();
        for text in texts {
            // A bad heading is reported where it is used.
            let Ok(heading) = Heading::parse(text) else {
                continue;
            };
            missing.retain(|entry| entry.key != heading.key());
            found.push((text.to_owned(), map.apply(heading)));
        }
        let mut columns = Self {
            map,
            found,
            name: None,
            spare_id: None,
            is_standard: !map.fills(&NAME),
        };
        if !missing.is_empty() {
            let missing: Vec<_> = (missing.iter())
                .map(|entry| format!("{} (mapped to {})", quote(&entry.text), entry.target.name()))
                .collect();
            return Err(Errors::whole(format!(
                "the sheet has no heading {}; {}",
                missing.join(" or "),
                columns.listing()
            )));
        }
        if !columns.has(&NAME) {
            columns.name = Some(columns.find_name()?);
            columns.is_standard = false;
        }
        if !columns.has(&ID)
            && let [(_, heading, fit)] = columns.best(alias::id)[..]
        {
            columns.spare_id = Some((heading.clone(), fit));
        }
        Ok(columns)
    }

    pub fn heading(&self, text: &str) -> Result<Heading, String> {
        let heading = self.map.apply(Heading::parse(text)?);
        let is_name = self.name.as_ref() == Some(&heading);
        Ok(if is_name { NAME } else { heading })
    }

    pub fn has(&self, heading: &Heading) -> bool {
        self.found.iter().any(|(_, found)| found == heading)
    }

    /// The headings that the user has not spoken for, as written and as read.
    pub fn unmapped(&self) -> impl Iterator<Item = (&str, &Heading)> {
        (self.found.iter())
            .filter(|(_, heading)| !self.map.fills(heading))
            .map(|(text, heading)| (text.as_str(), heading))
    }

    /// What to do about repeated ids, if the sheet has no column of them.
    pub fn id_advice(&self) -> Option<String> {
        (!self.has(&ID) && self.found.len() > 1).then(|| {
            let (listing, advice) = (self.listing(), advice("id", None));
            format!("{listing}. If one holds ids, {advice}")
        })
    }

    fn find_name(&self) -> Result<Heading, Errors> {
        let problem = match &self.best(alias::name)[..] {
            [(_, heading, _)] => return Ok((*heading).clone()),
            [] => "no column is called \"name\"".into(),
            many => {
                let many: Vec<_> = many.iter().take(4).map(|(text, ..)| quote(text)).collect();
                format!("the cards' names could be under {}", many.join(" or "))
            }
        };
        Err(Errors::whole(format!(
            "{problem}; {}. Rename the one that holds the names to \"name\", or {}",
            self.listing(),
            advice("name", None)
        )))
    }

    /// The headings that fit best. JSON may spell one in several ways.
    fn best(&self, fit: fn(&Heading) -> Option<Fit>) -> Vec<(&str, &Heading, Fit)> {
        let mut fitting: Vec<_> = (self.unmapped())
            .filter_map(|(text, heading)| Some((text, heading, fit(heading)?)))
            .collect();
        let best = fitting.iter().map(|&(.., fit)| fit).max();
        fitting.retain(|&(.., fit)| Some(fit) == best);
        fitting.dedup_by_key(|&mut (_, heading, _)| heading);
        fitting
    }

    fn listing(&self) -> String {
        let mut texts: Vec<_> = (self.found.iter().take(MAX_LISTED))
            .map(|(text, _)| quote(text))
            .collect();
        match self.found.len() {
            0 => return "no headings were found".into(),
            count if count > MAX_LISTED => texts.push(format!("and {} more", count - MAX_LISTED)),
            _ => {}
        }
        format!("the headings found are {}", texts.join(", "))
    }
}
