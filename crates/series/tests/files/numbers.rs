use living_tree_series::SeriesError;

use crate::{energies, read, refusal};

fn column(cells: &[&str]) -> String {
    let rows = cells.iter().zip(1..).map(|(cell, day)| format!("2024-01-{day:02}\t{cell}\n"));
    format!("date\tv\n{}", rows.collect::<String>())
}

#[test]
fn a_number_is_read_however_it_is_written() {
    for (cell, value) in [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u{a0}234\u{202f}567", 1_234_567.0),
        ("1’234.50", 1234.5),
        ("1.234.567", 1_234_567.0),
        ("12,34,567", 1_234_567.0),
        ("0,125", 0.125),
        (".5", 0.5),
        ("+3", 3.0),
        ("1.5E-3", 0.0015),
        ("2,5e2", 250.0),
        ("$1,234.50", 1234.5),
        ("-€12", -12.0),
        ("R$ -12,50", -12.5),
        ("12,50 zł", 12.5),
        ("CHF 12.-", 12.0),
        ("12.5%", 12.5),
        ("1.2K", 1200.0),
        ("$3.4M", 3_400_000.0),
        ("1,1 Mrd. €", 1_100_000_000.0),
        ("2B", 2e9),
        ("3 m", 3.0),
        ("21.5°C", 21.5),
        ("($1,234.50)", -1234.5),
        ("$ (7)", -7.0),
        ("\u{2212}4.5", -4.5),
        ("4.5-", -4.5),
        ("0.30000000000000004", 0.1 + 0.2),
    ] {
        assert_eq!(energies(&read(&column(&[cell, "1"]))), [value, 1.0], "{cell}");
    }
}

#[test]
fn a_doubtful_mark_is_decided_by_the_rest_of_the_file() {
    let first = |text: &str| read(text).rows[0].energy;
    assert_eq!(first(&column(&["1,234", "2,5"])), 1.234);
    assert_eq!(first(&column(&["1,234", "2.5"])), 1234.0);
    assert_eq!(first(&column(&["1.234", "987"])), 1234.0);
    assert_eq!(first("date;a;b\n2024-01-01;1.234;0,5\n2024-01-02;2.345;1"), 1234.0);
    assert_eq!(first("date;a;b\n2024-01-01;1.234;0.5\n2024-01-02;2.345;1"), 1.234);
    assert_eq!(first("date,a\n2024-01-01,1.234\n2024-01-02,345"), 1.234);
    assert_eq!(first("date,a\n2024-01-01,\"1,234\"\n2024-01-02,\"2,345\""), 1234.0);
    let error = refusal(&column(&["1,234", "2,345"]));
    assert!(matches!(error, SeriesError::AmbiguousNumbers { .. }), "{error}");
}

#[test]
fn a_row_with_a_missing_energy_is_left_out() {
    for marker in
        ["", "NaN", "NA", "n/a", "null", "-", "—", "#DIV/0!", "inf", "-999", "-999,99", "-9999.0"]
    {
        assert_eq!(energies(&read(&column(&["5", marker, "-3"]))), [5.0, -3.0], "{marker}");
    }
}

#[test]
fn nines_among_their_like_are_real() {
    assert_eq!(energies(&read(&column(&["-1200", "-999", "40"]))), [-1200.0, -999.0, 40.0]);
    assert_eq!(energies(&read(&column(&["1002.5", "999.9"]))), [1002.5, 999.9]);
    assert_eq!(energies(&read(&column(&["12.5", "999.9", "8"]))), [12.5, 8.0]);
}

#[test]
fn other_gaps_take_the_value_before_them_in_time() {
    let table = read("date,a,b\n2024-01-04,1,\n2024-01-03,2,9\n2024-01-02,3,7\n2024-01-01,4,NA");
    assert_eq!(table.rows.iter().map(|row| row.mass).collect::<Vec<_>>(), [7.0, 7.0, 9.0, 9.0]);
}

#[test]
fn a_column_that_would_be_misread_is_refused() {
    assert!(matches!(refusal(&column(&["900 g", "1.2 kg"])), SeriesError::MixedUnits { .. }));
    let ranges = column(&["1", "2 to 3", "4 to 5", "6 to 7", "8", "9", "10"]);
    assert!(refusal(&ranges).to_string().contains("2 to 3"));
}
