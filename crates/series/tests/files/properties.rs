use chrono::{Days, NaiveDate};
use growth::Row;
use living_tree_series::{Columns, parse_series};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{energies, read};

const DATE_FORMATS: &[&str] =
    &["%F", "%d.%m.%Y", "%-m/%-d/%Y", "%d-%b-%y", "%B %-d, %Y", "%Y%m%d", "%FT%TZ", "%s"];
/// Thousands, then decimal.
const MARKS: &[(&str, &str)] = &[("", "."), ("", ","), (",", "."), (".", ","), ("\u{a0}", ",")];
const SCRAPS: &[&str] = &[
    ",",
    ",",
    ";",
    "\t",
    "\n",
    "\n",
    "\r",
    "\"",
    " ",
    "#",
    "-",
    "+",
    ":",
    ".",
    "/",
    "(",
    ")",
    "é",
    "€",
    "date",
    "year",
    "month",
    "day",
    "hour",
    "Nth day",
    "dir",
    "Total",
    "start ",
    "2024-01-31",
    "0",
    "13/1/24",
    "20240131",
    "1",
    "12",
    "1,234",
    "-999",
    "99999999",
    "1e99",
    "T",
    "Q",
    "W",
    "pm",
    "Jan",
];

fn amount(cents: i64, (thousands, decimal): (&str, &str)) -> String {
    let (sign, whole) = (if cents < 0 { "-" } else { "" }, cents.abs() / 100);
    let whole = match whole / 1000 {
        0 => whole.to_string(),
        high => format!("{high}{thousands}{:03}", whole % 1000),
    };
    format!("{sign}{whole}{decimal}{:02}", cents.abs() % 100)
}

fn assert_sound(bytes: &[u8]) {
    if let Ok(table) = parse_series(bytes, &Columns::default()) {
        let figures = |row: &Row| [row.energy, row.mass, row.colour, row.direction.unwrap_or(0.0)];
        assert!(table.rows.len() >= 2 && table.rows.is_sorted_by_key(|row| row.time_ms));
        assert!(table.rows.iter().flat_map(figures).all(f64::is_finite));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_bytes_give_sound_rows_or_an_error(bytes in any::<Vec<u8>>()) {
        assert_sound(&bytes);
    }

    #[test]
    fn any_jumble_gives_sound_rows_or_an_error(
        header in select(&["", "date,v\n", "year,month,day,hour,v\n", "# Start: 20240101\nday,v\n"][..]),
        lines in prop::collection::vec(
            prop::collection::vec(prop::collection::vec(select(SCRAPS), 1..4), 1..6),
            0..8,
        ),
        mark in select(&[",", " ", "   "][..]),
    ) {
        let line = |cells: &Vec<Vec<&str>>| {
            cells.iter().map(|cell| cell.concat()).collect::<Vec<_>>().join(mark) + "\n"
        };
        assert_sound((header.replace(',', mark) + &lines.iter().map(line).collect::<String>()).as_bytes());
    }

    #[test]
    fn any_quoted_text_leaves_its_row_whole(notes in prop::collection::vec("[a-c\",; \r\né]{0,12}", 2..9)) {
        let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
        writer.write_record(["date", "note", "v"]).unwrap();
        for (note, day) in notes.iter().zip(1..) {
            writer.write_record([&format!("2024-01-0{day}"), &format!("x{note}"), &format!("{}", day * 3)]).unwrap();
        }
        let table = parse_series(&writer.into_inner().unwrap(), &Columns::default()).unwrap();
        let expected: Vec<_> = (1..=notes.len()).map(|day| day as f64 * 3.0).collect();
        prop_assert_eq!(energies(&table), expected);
    }

    #[test]
    fn a_table_saved_in_any_way_gives_the_same_rows(
        cents in prop::collection::hash_set(-9_000_i64..90_000_000, 14..30),
        first_day in 0_u64..9000,
        date_format in select(DATE_FORMATS),
        marks in select(MARKS),
        delimiter in select(&[",", ";", "\t"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        title in select(&["", "Takings, by day\n\n", "# Exported: 2025-01-01\n"][..]),
        currency in select(&["", "$", "€ "][..]),
        newest_first: bool,
    ) {
        let mut cents: Vec<_> = cents.into_iter().collect();
        cents.sort_by_key(|cents| (cents % 97, *cents));
        let start = NaiveDate::from_ymd_opt(2000, 1, 1).unwrap().and_hms_opt(0, 0, 0).unwrap();
        let dates = (first_day..).map(|day| (start + Days::new(day)).and_utc());
        let quote = |cell: String| if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
        let line = |(date, &cents): (chrono::DateTime<_>, &i64)| {
            let cells = [date.format(date_format).to_string(), currency.to_owned() + &amount(cents, marks)];
            cells.map(quote).join(delimiter) + line_end
        };
        let mut lines: Vec<_> = dates.clone().zip(&cents).map(line).collect();
        if newest_first {
            lines.reverse();
        }
        let table = read(&format!("{title}date{delimiter}takings{line_end}{}", lines.concat()));
        let expected = dates.zip(&cents).map(|(date, &it)| (date.timestamp_millis(), it as f64 / 100.0));
        let rows = table.rows.iter().map(|row| (row.time_ms, row.energy));
        prop_assert_eq!(rows.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}
