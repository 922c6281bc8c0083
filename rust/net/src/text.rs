/// The most characters that a player's name keeps.
pub const LONGEST_NAME: usize = 20;

pub(crate) const LONGEST_TITLE: usize = 60;

pub(crate) fn title(text: &str) -> String {
    plain(text, LONGEST_TITLE)
}

pub(crate) fn name(text: &str) -> String {
    plain(text, LONGEST_NAME)
}

/// One line of at most `longest` characters, with none that could steer a terminal or reorder the
/// words around it.
pub(crate) fn plain(text: &str, longest: usize) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let visible = words.chars().filter(|&c| !c.is_control() && !steers(c));
    visible.take(longest).collect::<String>().trim().to_owned()
}

/// The joiners U+200C and U+200D stay, since Persian and emoji need them.
fn steers(c: char) -> bool {
    matches!(
        c,
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
    ) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}')
}
