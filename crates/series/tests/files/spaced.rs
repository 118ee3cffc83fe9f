use living_tree_series::{Columns, SeriesError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{channels, energies, read, refusal, times, try_read};

#[test]
fn a_station_report_is_read_by_the_places_of_its_words() {
    let text = include_str!("samples/station-spaces.txt");
    let table = read(text);
    let expected = [
        "2025-03-14 09:00:00",
        "2025-03-14 09:10:00",
        "2025-03-14 09:20:00",
        "2025-03-15 10:00:00",
    ];
    assert_eq!(times(&table), expected);
    assert_eq!(energies(&table), [8.5, 9.1, 10.4, 7.2]);
    assert_eq!(channels(&table), ["Temp Out", "Out Hum", "Wind Speed"]);
    let directions: Vec<_> = table.rows.iter().map(|row| row.direction.unwrap()).collect();
    assert_eq!(directions, [315.0, 315.0, 270.0, 225.0]);
    assert_eq!(try_read(text, &table.chosen).unwrap(), table);
}

#[test]
fn a_no_break_space_is_a_space_unless_it_groups_thousands() {
    let text = include_str!("samples/station-spaces.txt");
    assert_eq!(read(&text.replace(' ', "\u{a0}")), read(text));
    assert_eq!(energies(&read("date v\n2024-01-01 1\u{a0}234\n2024-01-02 987")), [1234.0, 987.0]);
}

#[test]
fn every_spaced_layout_gives_the_same_rows() {
    let plain = read("date,rain\n2024-01-30,1.5\n2024-01-31,17\n2024-02-01,4");
    let rows = "2024-01-30    1.5\n2024-01-31     17\n2024-02-01      4\n";
    for (text, name) in [
        ("date rain\n2024-01-30 1.5\n2024-01-31 17\n2024-02-01 4".to_owned(), "rain"),
        ("Datum Regen\r30.01.2024 1,5\r31.01.2024 17\r01.02.2024 4".into(), "Regen"),
        ("päivä        sade\n30.1.2024     1,5\n31.1.2024    17,0\n1.2.2024      4,0".into(), "sade"),
        ("date rain (mm)\n30 Jan 2024 1.5\n31 Jan 2024 17\n1 Feb 2024 4".into(), "rain (mm)"),
        ("date rain\nJan 30, 2024 1.5\nJan 31, 2024 17\nFeb 1, 2024 4".into(), "rain"),
        ("date rain\n2024-01-30 1.5 light rain\n2024-01-31 17\n2024-02-01 4 fog".into(), "rain"),
        ("#YY MM DD RAIN\n#yr mo dy mm\n2024 01 30 1.5\n2024 01 31 17\n2024 02 01 4".into(), "RAIN (mm)"),
        ("year month day rain\n2024 Jan 30 1.5\n2024 Jan 31 17\n2024 Feb 1 4".into(), "rain"),
        ("town date rain\n\"New York\" 2024-01-30 1.5\nOslo 2024-01-31 17\nRome 2024-02-01 4".into(), "rain"),
        ("town      date        daily rain\nNew York  2024-01-30  1.5\nOslo      2024-01-31  17\nRome      2024-02-01  4".into(), "daily rain"),
        ("         date  rain\n0  2024-01-30   1.5\n1  2024-01-31    17\n2  2024-02-01     4".into(), "rain"),
        (rows.into(), "column 2"),
        (format!("Rain at the old gauge\n{rows}"), "column 2"),
        (format!("# date rain\n{rows}"), "rain"),
        (format!("My gauge\ndate         rain\n{rows}"), "rain"),
        (format!("Bergen, Norway\nHeight 12\n\ndate         rain\n==========  =====\n{rows}-----\nTotal        22.5"), "rain"),
        (format!("date         rain\n               mm\n{rows}"), "rain (mm)"),
        (format!("            Daily\n            total\ndate         rain\n\n{rows}"), "Daily total rain"),
        (format!("date rain\n{}", rows.replace("17\n", "17\ngauge moved\n\ndate rain\n")), "rain"),
        (format!("date snow depth\n2020-01-01 1 5\n2020-01-02 2 6\n\ndate rain\n{rows}"), "rain"),
    ] {
        let table = read(&text);
        assert_eq!(table.rows, plain.rows, "{text}");
        assert_eq!(channels(&table)[0], name, "{text}");
    }
}

#[test]
fn a_time_of_day_stays_with_its_date() {
    for text in [
        "when v\n2024-01-31 00:30 5\n2024-01-31 13:00 3",
        "Date Time v\n1/31/2024 12:30 AM 5\n1/31/2024 1:00 PM 3",
        "Date        Time  v\n1/31/24  12:30 a  5\n1/31/24   1:00 p  3",
        "timestamp                  v\n2024-01-31 01:30:00 +0100  5\n2024-01-31 14:00:00 CET    3",
        "2024-01-31 00:30 5\n2024-01-31 13:00 3",
    ] {
        let table = read(text);
        assert_eq!(times(&table), ["2024-01-31 00:30:00", "2024-01-31 13:00:00"], "{text}");
        assert_eq!(energies(&table), [5.0, 3.0], "{text}");
    }
}

#[test]
fn a_blank_in_an_aligned_table_is_a_missing_value() {
    let text = "date         out    in\n2024-01-01    12\n2024-01-02         300\n2024-01-03     7\n2024-01-04         250";
    assert_eq!(energies(&read(text)), [12.0, 7.0]);
    let wanted = Columns { energy: Some("in".into()), ..Columns::default() };
    assert_eq!(energies(&try_read(text, &wanted).unwrap()), [300.0, 250.0]);
}

#[test]
fn cells_that_could_belong_to_either_column_are_refused() {
    for (text, row) in [
        ("date a b\n2024-01-01 1 5\n2024-01-02 6\n2024-01-03 3 7", "2024-01-02 6"),
        ("date wind speed rain\n2024-01-01 1 5\n2024-01-02 2 6", "date wind speed rain"),
        ("date sum\n2024-01-01 1 234\n2024-01-02 2 345", "date sum"),
        ("date        amount\n2024-01-01   1 234\n2024-01-02     987", "2024-01-01   1 234"),
    ] {
        let error = refusal(text);
        assert!(matches!(&error, SeriesError::SplitNumbers { row: own } if own == row), "{error}");
    }
    let error = refusal("date v\n01/02/2024 1\n01/03/2024 2");
    assert!(matches!(error, SeriesError::AmbiguousDates { .. }), "{error}");
}

#[test]
fn rows_whose_dates_cannot_be_read_are_not_taken_for_notes() {
    let dates = ["1-Jan", "2-Jan", "1-Lut", "2-Lut", "3-Lut", "1-Mar", "2-Mar"];
    let rows = dates.iter().zip(1..).map(|(date, value)| format!("{date}-2024 {value}\n"));
    let error = refusal(&format!("date v\n{}", rows.collect::<String>()));
    assert!(matches!(error, SeriesError::Unreadable { .. }), "{error}");
}

#[test]
fn spaces_inside_delimited_cells_separate_nothing() {
    for header in ["", "date hour,v\n", "My gauge\n"] {
        let table = read(&format!("{header}2024-01-31 10,5\n2024-01-31 11,3"));
        assert_eq!(energies(&table), [5.0, 3.0], "{header}");
    }
    for rows in [
        "31 Jan 2024,5\n1 Feb 2024,3",
        "2024-01-31 , 5\n2024-02-01 , 3",
        "2024-01-31 10:00,5,1\n2024-01-31 11:00,3,2",
        "2024 01 31,5\n2024 02 01,3",
    ] {
        assert_eq!(energies(&read(rows)), [5.0, 3.0], "{rows}");
    }
    for text in [
        "date\n30 Jan 2024\n31 Jan 2024",
        "date\n2024-01-30 10:00\n2024-01-31 11:00",
        "date,note\n2024-01-30,ran 5 of 7\n2024-01-31,ran 6 of 9",
        "date\tnote\n2024-01-30\tran 5 of 7\n2024-01-31\tran 6 of 9",
        "date ; note\n2024-01-30 ; ran 5 of 7\n2024-01-31 ; ran 6 of 9",
    ] {
        assert!(matches!(refusal(text), SeriesError::NoNumbers), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_spaced_table_reads_as_its_delimited_twin(
        values in prop::collection::vec(prop::array::uniform3((-900_i32..90_000, 0_u32..4)), 2..12),
        width in prop::sample::select(&[0_usize, 6, 9][..]),
        gap in 1_usize..5,
        is_left: bool,
    ) {
        let row = |(values, day): (&[(i32, u32); 3], u32)| {
            let [a, b, c] = values.map(|(value, shift)| (value / 10_i32.pow(shift)).to_string());
            [format!("2024-01-{day:02}"), a, b, c]
        };
        let header = ["date      ", "a", "b", "c"].map(String::from);
        let rows: Vec<_> = [header].into_iter().chain(values.iter().zip(1..).map(row)).collect();
        let pad = |cell: String| if is_left { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
        let text = |mark: &str| rows.iter().map(|row| row.clone().map(pad).join(mark) + "\n").collect::<String>();
        let [spaced, delimited] = [" ".repeat(gap), ";".into()].map(|mark| try_read(&text(&mark), &Columns::default()).ok());
        prop_assert_eq!(spaced, delimited);
    }
}
