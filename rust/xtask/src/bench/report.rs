//! The benchmark's results as a Markdown table and as a plot.

use std::fmt;

use serde_json::Value;

pub struct Row {
    work: String,
    value: f64,
    unit: String,
    /// Bounds the ratio to the first reference, or the value itself if there is none.
    limit: f64,
    /// The limit is the least that will do, and not the most.
    at_least: bool,
    references: Vec<(String, f64)>,
}

impl Row {
    pub fn parse(json: &str) -> Option<Self> {
        let row: Value = serde_json::from_str(json).ok()?;
        let reference = |pair: &Value| Some((pair[0].as_str()?.to_owned(), pair[1].as_f64()?));
        Some(Self {
            work: row["work"].as_str()?.to_owned(),
            value: row["value"].as_f64()?,
            unit: row["unit"].as_str()?.to_owned(),
            limit: row["limit"].as_f64()?,
            at_least: row["at_least"] == true,
            references: row["references"]
                .as_array()?
                .iter()
                .map(reference)
                .collect::<Option<_>>()?,
        })
    }

    fn ratio(&self) -> Option<f64> {
        self.references
            .first()
            .map(|(_, reference)| self.value / reference)
    }

    pub fn is_met(&self) -> bool {
        let figure = self.ratio().unwrap_or(self.value);
        match self.at_least {
            true => figure >= self.limit,
            false => figure <= self.limit,
        }
    }

    fn amount(&self, value: f64) -> String {
        let decimals = if value.fract() == 0.0 || value >= 100.0 {
            0
        } else if value >= 10.0 {
            1
        } else {
            2
        };
        format!("{value:.decimals$} {}", self.unit)
            .trim_end()
            .to_owned()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let references: Vec<_> = self
            .references
            .iter()
            .map(|(name, value)| format!("{name}: {}", self.amount(*value)))
            .collect();
        let (ratio, limit) = match self.ratio() {
            Some(ratio) => (format!("{ratio:.2}"), format!("{:.2}", self.limit)),
            None => (String::new(), self.amount(self.limit)),
        };
        let bound = if self.at_least { "at least " } else { "" };
        let verdict = if self.is_met() { "" } else { " (missed)" };
        write!(
            out,
            "| {} | {} | {} | {ratio} | {bound}{limit}{verdict} |",
            self.work,
            self.amount(self.value),
            references.join("; ")
        )
    }
}

pub fn table(rows: &[Row]) -> String {
    let header =
        "| Work | Baize | Compared with | Ratio to the first | Limit |\n|---|---|---|---|---|\n";
    rows.iter()
        .fold(header.to_owned(), |table, row| format!("{table}{row}\n"))
}

/// For each result that has the plain way beside it, Baize's cost as a share of that.
pub fn plot(rows: &[Row]) -> String {
    const LEFT: f64 = 290.0;
    const WIDTH: f64 = 400.0;
    let share = |row: &Row| {
        Some(
            row.value
                / row
                    .references
                    .iter()
                    .find(|(name, _)| name == "the plain way")?
                    .1,
        )
    };
    let mut bars = String::new();
    let mut y = 46;
    for (work, share) in rows.iter().filter_map(|row| Some((&row.work, share(row)?))) {
        let (length, percent, label) = ((share.min(1.0) * WIDTH).max(1.0), share * 100.0, y + 14);
        let percent = if percent < 1.0 {
            "under 1%".to_owned()
        } else {
            format!("{percent:.0}%")
        };
        bars += &format!(
            "<text x='{}' y='{label}' text-anchor='end'>{work}</text>\
             <rect x='{LEFT}' y='{y}' width='{WIDTH}' height='18' fill='#e4e2da'/>\
             <rect x='{LEFT}' y='{y}' width='{length:.0}' height='18' fill='#1d7a55'/>\
             <text x='{:.0}' y='{label}'>{percent}</text>\n",
            LEFT - 10.0,
            LEFT + length + 6.0,
        );
        y += 26;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='20' y='28' font-size='15' font-weight='bold'>What Baize costs, as a share of the plain GDScript way (shorter is better)</text>\n\
         {bars}</svg>\n",
        y + 10
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_bounds_the_ratio_or_else_the_value() {
        let row = |references| {
            let json = format!(
                r#"{{"work":"W","value":5,"unit":"ms","limit":3,"references":{references}}}"#
            );
            Row::parse(&json).unwrap().to_string()
        };
        assert_eq!(
            row(r#"[["floor",2]]"#),
            "| W | 5 ms | floor: 2 ms | 2.50 | 3.00 |"
        );
        assert_eq!(row("[]"), "| W | 5 ms |  |  | 3 ms (missed) |");
        assert_eq!(
            row(r#"[],"at_least":true"#),
            "| W | 5 ms |  |  | at least 3 ms |"
        );
    }
}
