//! The names of columns, from the lines above rows that have no delimiters.

use std::ops::Range;

use super::layout::Layout;
use super::line::{self, Cell};
use crate::names::{is_only_time, is_unit};

const MAX_LINES: usize = 4;

/// One name for each column, or none at all if `above` ends in no header. `first` is the first row.
/// Fails with a header that does not say which column each of its names belongs to.
pub fn names<'a>(
    above: &[&'a str],
    layout: &Layout,
    first: &[Cell],
) -> Result<Vec<String>, &'a str> {
    let lines = above.iter().rev().skip_while(|line| line::is_ruler(line));
    let mut lines = lines.take_while(|line| !line::is_ruler(line)).take(MAX_LINES).peekable();
    let Some(&&lowest) = lines.peek() else { return Ok(Vec::new()) };
    let clock = clock_column(layout, first);
    let mut names: Vec<String> = Vec::new();
    for line in lines {
        let is_upper = !names.is_empty();
        let Some(upper) = place(line, layout, clock, is_upper) else { break };
        // A title may have as many words as the table has columns.
        if is_upper && !is_part_of_header(line, &upper, &names) {
            break;
        }
        names.resize(upper.len(), String::new());
        for (name, upper) in names.iter_mut().zip(upper) {
            *name = stack(upper, name);
        }
    }
    if names.is_empty() {
        let opens_with_time = words(lowest).first().is_some_and(|word| is_only_time(word.text));
        return if opens_with_time { Err(lowest) } else { Ok(names) };
    }
    if let Some(clock) = clock.filter(|&column| names[column].is_empty()) {
        names[clock] = "time".into();
    }
    Ok(names)
}

/// The column of a time of day that follows a date, and so may share the date's name.
fn clock_column(layout: &Layout, first: &[Cell]) -> Option<usize> {
    let at = first.windows(2).position(|pair| pair[1].is_clock() && pair[0].is_date())? + 1;
    match layout {
        Layout::Aligned(spans) => Some(nearest(spans, &first[at].span)),
        Layout::Ordered(_) => Some(at),
    }
}

/// The line's words without its comment mark. A unit in brackets stays with the word before it.
fn words(line: &str) -> Vec<Cell<'_>> {
    let words = line::words(line).skip_while(|word| matches!(word.text, "#" | "//"));
    merge(line, words, |a, b| {
        a.gap_to(b) == 1 && b.text.starts_with(['(', '[']) && !a.text.ends_with([')', ']'])
    })
}

fn merge<'a>(
    line: &'a str,
    cells: impl IntoIterator<Item = Cell<'a>>,
    belong_together: impl Fn(&Cell, &Cell) -> bool,
) -> Vec<Cell<'a>> {
    let mut merged: Vec<Cell> = Vec::new();
    let mut previous: Option<Cell> = None;
    for cell in cells {
        match merged.last_mut() {
            Some(last) if previous.is_some_and(|it| belong_together(&it, &cell)) => {
                *last = last.join(&cell, line)
            }
            _ => merged.push(cell.clone()),
        }
        previous = Some(cell);
    }
    merged
}

/// The text that `line` gives each column, unless its words do not fit the columns.
fn place(line: &str, layout: &Layout, clock: Option<usize>, is_upper: bool) -> Option<Vec<String>> {
    let words = words(line);
    let phrases = merge(line, words.clone(), |a, b| a.gap_to(b) == 1);
    let in_order = |cells: &[Cell]| {
        let mut names: Vec<_> = cells.iter().map(|cell| cell.text.to_owned()).collect();
        if let Some(clock) = clock.filter(|_| names.len() + 1 == layout.width()) {
            names.insert(clock, String::new());
        }
        (names.len() == layout.width()).then_some(names)
    };
    // "Day Month Year" stands over one cell.
    let dated = merge(line, words.clone(), |a, b| is_only_time(a.text) && is_only_time(b.text));
    let by_count = || [&words, &phrases, &dated].into_iter().find_map(|cells| in_order(cells));
    let Layout::Aligned(spans) = layout else { return by_count() };
    if phrases.len() == layout.width() {
        return in_order(&phrases);
    }
    let placed = by_place(&words, &phrases, spans);
    if phrases.len() > 1 || is_upper && words.first().is_some_and(|word| word.span.start > 1) {
        return Some(placed);
    }
    // Words with single spaces between them are a title, unless one column is named as the time.
    by_count().or_else(|| placed.iter().any(|name| is_only_time(name)).then_some(placed))
}

/// A phrase over one column goes to it whole. The words of any other each go to the nearest.
fn by_place(words: &[Cell], phrases: &[Cell], spans: &[Range<usize>]) -> Vec<String> {
    let mut names = vec![String::new(); spans.len()];
    for word in words {
        let phrase = &phrases[phrases.partition_point(|it| it.span.end < word.span.end)].span;
        let first = spans.partition_point(|span| span.end <= phrase.start);
        let is_over_several = spans.get(first + 1).is_some_and(|span| span.start < phrase.end);
        let name = &mut names[nearest(spans, if is_over_several { &word.span } else { phrase })];
        if !name.is_empty() {
            name.push(' ');
        }
        *name += word.text;
    }
    names
}

/// The column that `place` overlaps most, or else misses by least.
fn nearest(spans: &[Range<usize>], place: &Range<usize>) -> usize {
    let first = spans.partition_point(|span| span.end <= place.start);
    let miss = |&column: &usize| {
        let span = &spans[column];
        span.start.max(place.start) as i64 - span.end.min(place.end) as i64
    };
    (first.saturating_sub(1)..spans.len().min(first + 2)).min_by_key(miss).unwrap_or(0)
}

/// An upper line of a header is laid out in columns, or else names the time as a lower one may.
fn is_part_of_header(line: &str, upper: &[String], lower: &[String]) -> bool {
    let words = words(line);
    let has_gap = words.first().is_some_and(|word| word.span.start > 2)
        || words.windows(2).any(|pair| pair[0].gap_to(&pair[1]) > 1);
    let is_laid_out = has_gap && !line.contains([':', '=']);
    // A title starts at the margin, where it would spoil the name of the time.
    let spoils_time = upper
        .iter()
        .zip(lower)
        .any(|(upper, lower)| is_only_time(lower) && !upper.is_empty() && !is_only_time(upper));
    let lower_is_units = lower.iter().filter(|name| is_unit(name)).count() * 2 >= lower.len();
    let names_time = upper.first().is_some_and(|name| is_only_time(name));
    names_time && (lower_is_units || is_only_time(&lower[0])) || is_laid_out && !spoils_time
}

fn stack(upper: String, lower: &str) -> String {
    if lower.is_empty() || is_only_time(&upper) && is_only_time(lower) {
        upper
    } else if upper.is_empty() {
        lower.into()
    } else if is_unit(lower) && !lower.starts_with(['(', '[']) {
        format!("{upper} ({lower})")
    } else {
        format!("{upper} {lower}")
    }
}
