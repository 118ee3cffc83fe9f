//! Names that others wrote.

const MAX_CHARACTERS: usize = 200;

/// A short line of single spaces, with nothing that would upset a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(MAX_CHARACTERS).collect::<String>().trim_end().into()
}
