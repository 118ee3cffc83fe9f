//! Which column holds the addresses, which the names, and where the sites begin.

use std::collections::HashSet;

use crate::cell;
use crate::table::Row;

/// Words of a heading, the surest first.
const ADDRESS_WORDS: [&str; 14] = [
    "url", "address", "adresse", "website", "webseite", "domain", "homepage", "link", "site",
    "blog", "web", "hostname", "host", "target",
];
/// An address under such a heading belongs to a site, but is not the site's own.
const OTHER_ADDRESS_WORDS: [&str; 12] = [
    "admin", "login", "staging", "dev", "test", "backup", "ip", "server", "mail", "email", "logo",
    "old",
];
/// Whole headings, the surest first.
const NAME_HEADINGS: [&str; 22] = [
    "site name",
    "website name",
    "blog name",
    "friendly name",
    "monitor name",
    "display name",
    "name",
    "site title",
    "title",
    "label",
    "nom",
    "nombre",
    "naam",
    "nome",
    "titel",
    "site",
    "website",
    "monitor",
    "client",
    "client name",
    "customer",
    "company",
];
const GROUP_HEADINGS: [&str; 7] =
    ["group", "groups", "gruppe", "groupe", "grupo", "folder", "site group"];

pub(crate) struct Columns {
    /// `None` for a list in which every cell is meant as an address.
    pub address: Option<usize>,
    pub name: Option<usize>,
    pub group: Option<usize>,
    /// The first that may name a site.
    pub first_row: usize,
    /// How many cells a row should have.
    pub width: usize,
    headings: Vec<String>,
}

impl Columns {
    /// `None` if no cell is an address.
    pub fn of(rows: &[Row]) -> Option<Self> {
        let found: Vec<&Row> = rows.iter().filter(|row| row.names_sites()).collect();
        let width = usual_width(&found)?;
        let counts: Vec<_> = (0..width)
            .map(|column| found.iter().filter(|it| cell::names_sites(it.cell(column))).count())
            .collect();
        let most = *counts.iter().max()?;
        let candidates = || (0..width).filter(|&column| 2 * counts[column] > most);
        let is_data = |row: &Row| candidates().any(|it| cell::names_sites(row.cell(it)));
        // A title may be an address too, but is then followed by the header.
        let is_header = |row: &Row| {
            !is_data(row) && candidates().any(|it| address_rank(&heading(row.cell(it))) > 0)
        };
        let is_title = |index: usize| {
            width > 1 && filled(&rows[index]) == 1 && rows.get(index + 1).is_some_and(is_header)
        };
        let first = (0..rows.len()).find(|&it| is_data(&rows[it]) && !is_title(it))?;
        let known =
            (0..first).rev().find(|&it| is_header(&rows[it]) && 2 * filled(&rows[it]) >= width);
        let header = known.or(first.checked_sub(1).filter(|_| width > 1));
        let headings: Vec<_> =
            header.iter().flat_map(|&it| &rows[it].cells).map(|it| heading(it)).collect();
        let first_row = header.map_or(0, |it| it + 1);

        let is_all_addresses =
            |row: &&Row| row.cells.iter().all(|it| it.is_empty() || cell::names_sites(it));
        let plain = Self { address: None, name: None, group: None, first_row, width, headings };
        if width == 1 || (header.is_none() && found.iter().all(is_all_addresses)) {
            return Some(plain);
        }
        let heading_of = |column: usize| plain.headings.get(column).map_or("", String::as_str);
        let with_scheme =
            |column: usize| found.iter().filter(|it| it.cell(column).contains("://")).count();
        let address = (candidates().rev())
            .max_by_key(|&it| (address_rank(heading_of(it)), with_scheme(it), counts[it]))?;
        let others = || (0..width).filter(|&it| it != address);
        let headed = |headings: &[&str]| {
            headings.iter().find_map(|wanted| others().find(|&it| heading_of(it) == *wanted))
        };
        let unheaded = || {
            let mut wordy = others().filter(|&it| holds_names(&found, it));
            wordy.next().filter(|_| known.is_none() && wordy.next().is_none())
        };
        let (name, group) = (headed(&NAME_HEADINGS).or_else(unheaded), headed(&GROUP_HEADINGS));
        Some(Self { address: Some(address), name, group, ..plain })
    }

    /// Two exports that are joined have the header twice.
    pub fn is_header(&self, row: &Row) -> bool {
        row.cells.iter().map(|it| heading(it)).eq(self.headings.iter().cloned())
    }
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|it| !it.is_empty()).count()
}

fn usual_width(rows: &[&Row]) -> Option<usize> {
    let mut widths: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len().checked_sub(1)? / 2).copied()
}

/// In lower case, with single spaces between its words: `friendlyName` and `FRIENDLY_NAME` alike.
fn heading(cell: &str) -> String {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(cell.chars()).zip(cell.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase().map(|it| if it.is_alphanumeric() { it } else { ' ' }));
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Higher for a heading that more surely stands over the sites' own addresses, and 0 for no such one.
fn address_rank(heading: &str) -> usize {
    let has = |wanted: &&str| {
        heading.split(' ').any(|it| it.trim_end_matches('s') == wanted.trim_end_matches('s'))
    };
    match ADDRESS_WORDS.iter().position(has) {
        None => 0,
        Some(_) if OTHER_ADDRESS_WORDS.iter().any(has) || has(&"name") && !has(&"domain") => 1,
        Some(index) => 1 + ADDRESS_WORDS.len() - index,
    }
}

/// Names are words that differ from row to row, as states and plans do not.
fn holds_names(rows: &[&Row], column: usize) -> bool {
    let cells = rows.iter().map(|row| row.cell(column));
    let names: HashSet<_> =
        cells.filter(|it| it.starts_with(char::is_alphabetic) && !cell::names_sites(it)).collect();
    2 * names.len() > rows.len()
}
