//! Text from a file, made fit for a label or a message.

pub use ::text::one_line;

const MAX_QUOTED_CHARACTERS: usize = 60;
const MAX_LISTED: usize = 60;

/// Enough of a cell's first line to find it by, and nothing that would upset a terminal.
pub fn excerpt(text: &str) -> String {
    let line = text.chars().take_while(|c| !matches!(c, '\n' | '\r'));
    let line = line.map(|c| if c.is_whitespace() { ' ' } else { c });
    line.filter(|&c| !::text::is_steering(c)).take(MAX_QUOTED_CHARACTERS).collect()
}

pub fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let mut quoted = Vec::new();
    for name in names.map(|name| format!("\"{}\"", excerpt(name))) {
        if quoted.len() == MAX_LISTED {
            return quoted.join(", ") + " and more";
        }
        if !quoted.contains(&name) {
            quoted.push(name);
        }
    }
    quoted.join(", ")
}
