//! The addon comes in two editions. In the prefixed one every global class begins with `Baize`, and
//! these functions make its scripts, scenes and help from those of the plain one.
//!
//! Internal to Baize: this API may change in any release.

pub const PREFIX: &str = "Baize";

/// The classes that the plain edition names without the prefix.
pub const RENAMED: [&str; 20] = [
    "AiPlayer",
    "Card",
    "CardAction",
    "CardData",
    "CardPerformer",
    "CardSet",
    "DualCardData",
    "DualCardFace",
    "GameInventor",
    "Grid",
    "Hand",
    "Item",
    "Manager",
    "MatchReplay",
    "MoveHistory",
    "NetworkTable",
    "Pile",
    "Pool",
    "SaveStore",
    "TrickRules",
];

/// A class's name in the plain edition.
pub fn plain(class: &str) -> &str {
    let bare = class.strip_prefix(PREFIX);
    bare.filter(|bare| RENAMED.contains(bare)).unwrap_or(class)
}

/// Prefixes each class name for which `is_class` agrees, given the text before and after it.
fn prefix_where(text: &str, mut is_class: impl FnMut(&str, &str) -> bool) -> String {
    let is_letter = |sign: char| sign.is_alphanumeric() || sign == '_';
    let (mut result, mut start) = (String::with_capacity(text.len()), 0);
    for part in text.split_inclusive(|sign| !is_letter(sign)) {
        let word = part.trim_end_matches(|sign| !is_letter(sign));
        if RENAMED.contains(&word) && is_class(&text[..start], &text[start + word.len()..]) {
            result += PREFIX;
        }
        result += part;
        start += part.len();
    }
    result
}

/// Any text in which such a word is always a class, as in a list of the API.
pub fn prefix_words(text: &str) -> String {
    prefix_where(text, |_, _| true)
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

/// Whether the end of a line of GDScript is code, and neither a string nor a comment.
fn ends_in_code(line: &str) -> bool {
    let (mut quote, mut signs) = (None, line.chars());
    while let Some(sign) = signs.next() {
        match (quote, sign) {
            (None, '#') => return false,
            (None, '"' | '\'') => quote = Some(sign),
            (Some(_), '\\') => _ = signs.next(),
            (Some(open), _) if open == sign => quote = None,
            _ => {}
        }
    }
    quote.is_none()
}

/// GDScript. Strings, comments, members and node paths such as `%Hand` stay as they are, but for a
/// string that is marked by `# CLASS` at the end of its line. No string may span lines.
pub fn prefix_script(source: &str) -> String {
    prefix_where(source, |before, after| {
        let is_marked = || {
            after
                .lines()
                .next()
                .is_some_and(|it| it.ends_with("# CLASS"))
        };
        match ends_in_code(last_line(before)) {
            true => !before.ends_with(['.', '%', '$', '/']),
            false => before.ends_with('"') && after.starts_with('"') && is_marked(),
        }
    })
}

/// A `.tscn`, `.tres`, `.import` or `.gdextension` file: its types, its theme items and its icons.
pub fn prefix_resource(text: &str) -> String {
    prefix_where(text, |before, after| match last_line(before) {
        "" => after.starts_with('/') || after.starts_with(" = \"res://"),
        line => ["type=\"", "base_type = &\"", "= Array["]
            .iter()
            .any(|start| line.ends_with(start)),
    })
}

/// The editor's help, or Markdown: whatever is a link or lies in code.
pub fn prefix_help(text: &str) -> String {
    prefix_where(text, |before, after| {
        let line = last_line(before);
        let is_link = line.rsplit_once('[').is_some_and(|(_, tag)| {
            let names_member = tag.ends_with(' ') && !tag.contains(']') && after.starts_with('.');
            names_member || (tag.is_empty() && after.starts_with(']'))
        });
        let is_code =
            line.matches('`').count() % 2 == 1 || before.rfind("[code") > before.rfind("[/code");
        let is_type = ["type=\"", "enum=\"", "<class name=\""]
            .iter()
            .any(|start| line.ends_with(start));
        is_link || is_type || (is_code && !line.ends_with(['.', '%', '$', '/']))
    })
}
