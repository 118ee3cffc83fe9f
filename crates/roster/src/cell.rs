//! What one cell holds.

use text::one_line;
use url::Host;
use wordpress::{Address, AddressError};

/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Stricter than a typed address, since a table is full of numbers and single words.
pub(crate) fn address(cell: &str) -> Result<Address, AddressError> {
    let cell = cell.trim_matches(['\'', '“', '”', '\u{200b}']);
    // A path's capitals matter, unless the whole list was put in upper case.
    let is_shouted = !cell.contains(char::is_lowercase);
    let cell = if is_shouted { cell.to_lowercase() } else { cell.into() };
    let address: Address = cell.parse()?;
    let before_query = cell.split('?').next().unwrap_or_default();
    let is_plausible = match address.url().host() {
        _ if before_query.contains(|it: char| it.is_whitespace() || ",;|".contains(it)) => false,
        Some(Host::Domain(name)) => {
            let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
            cell.contains("://") || name == "localhost" || ending.len() >= 2
        }
        Some(Host::Ipv4(ip)) => cell.contains(&ip.to_string()),
        _ => true,
    };
    if is_plausible { Ok(address) } else { Err(AddressError::Malformed) }
}

pub(crate) fn names_sites(cell: &str) -> bool {
    // Most cells of a wide table are ruled out here, before any is parsed.
    (cell.contains(['.', ':']) || cell == "localhost") && address(entries(cell)[0].0).is_ok()
}

/// A cell's addresses, each with the name that follows it. Any other cell comes back whole.
pub(crate) fn entries(cell: &str) -> Vec<(&str, Option<String>)> {
    let cell = cell.split(" #").next().unwrap_or_default();
    let is_marker =
        |word: &&str| word.chars().all(|it| it.is_ascii_digit() || "-*•.)".contains(it));
    let mut tokens: Vec<_> = cell.split_whitespace().collect();
    if tokens.len() > 1 && is_marker(&tokens[0]) && address(tokens[0]).is_err() {
        tokens.remove(0);
    }
    let is_address = |token: &&str| address(token).is_ok();
    match tokens.as_slice() {
        [_, rest @ ..] if is_address(&tokens[0]) && !rest.iter().any(is_address) => {
            vec![(tokens[0], words(rest.join(" ").trim_start_matches(['-', '–', '—', ':'])))]
        }
        [first, ..] if is_address(first) => tokens.into_iter().map(|it| (it, None)).collect(),
        _ => vec![(cell, None)],
    }
}

/// A name or a group, without the marks that [`as_text`] adds.
pub(crate) fn words(cell: &str) -> Option<String> {
    let cell = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(cell);
    let parts = cell
        .split(';')
        .map(|part| part.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(part));
    Some(one_line(&parts.collect::<Vec<_>>().join(";"))).filter(|it| !it.is_empty())
}

/// A cell that no spreadsheet runs, even one that splits the line at its semicolons.
pub fn as_text(text: &str) -> String {
    let text: String = text.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
    let parts =
        text.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|it: char| it.is_whitespace() || "\"'".contains(it))
        .starts_with(FORMULA_SIGNS)
}

/// Whatever stands before an `@` may be a password.
pub(crate) fn excerpt(cell: &str) -> String {
    match cell.rsplit_once('@') {
        Some((_, host)) => one_line(&format!("…@{host}")),
        None => one_line(cell),
    }
}
