//! Columns that look like measurements and are not, and the reverse.

use living_tree_series::{Columns, SeriesError};

use crate::{channels, energies, read, refusal, times, try_read};

/// Whether a column `name`, with `cells` on `dates`, is taken as the energy before a plain one.
fn is_measured(name: &str, dates: &[&str], cells: &[&str]) -> bool {
    let row = |(at, (date, cell))| format!("{date};{cell};{}\n", at * 7 % 5);
    let rows: String = dates.iter().zip(cells).enumerate().map(row).collect();
    channels(&read(&format!("date;{name};plain\n{rows}")))[0] == name
}

const DAYS: [&str; 3] = ["2025-03-10", "2025-03-11", "2025-03-12"];

#[test]
fn a_length_of_time_is_a_measurement() {
    let table = read(include_str!("samples/watch-time.csv"));
    assert_eq!(channels(&table)[..2], ["Watch time (hours)", "Subscribers"]);
    assert_eq!(energies(&table), [41250.5, 38990.25, 52310.75, 47105.5]);
    assert_eq!(table.time_columns, ["Date"]);
    for (name, cells) in [
        ("Response time", ["1850", "1900", "2010"]),
        ("Zeit online", ["41250,5", "42000", "43000"]),
        ("Время просмотра", ["41250", "38990", "52310"]),
        ("cpuTime", ["250000000", "410000000", "380000000"]),
    ] {
        assert!(is_measured(name, &DAYS, &cells), "{name}");
    }
    let serials = read("Date,Watch time (h),n\n45726,41250,1\n45727,38990,5\n45728,52310,2");
    assert_eq!(energies(&serials), [41250.0, 38990.0, 52310.0]);
}

#[test]
fn a_length_of_time_does_not_date_a_table_unless_asked_to() {
    let text = "Video,Watch time (hours),Likes\na,41250,1\nb,38990,5\nc,52310,2";
    assert!(matches!(refusal(text), SeriesError::NoTime));
    let wanted = Columns { time: Some("Watch time".into()), ..Columns::default() };
    assert_eq!(energies(&try_read(text, &wanted).unwrap()), [5.0, 1.0, 2.0]);
}

#[test]
fn a_second_moment_is_no_measurement() {
    for (name, cells) in [
        ("Birth date", ["31250", "28990", "32310"]),
        ("Signup time", ["1500000000", "1400000000", "1600000000"]),
        ("Arrival time", ["45726.5", "45728.1", "45728.7"]),
    ] {
        assert!(!is_measured(name, &DAYS, &cells), "{name}");
    }
    assert_eq!(times(&read("Start time,v\n45728,1\n45726,5\n45727,2")), DAYS);
}

#[test]
fn a_column_that_restates_the_time_measures_nothing() {
    let table = read(include_str!("samples/decimal-year.csv"));
    assert_eq!(channels(&table), ["level"; 3]);
    assert_eq!(energies(&table), [3.1, 3.4, 2.9, 4.2, 3.8]);
    for cells in [
        ["2025,1877", "2025,1904", "2025,1932"],
        ["45726", "45727", "45728"],
        ["2460744.5", "2460745.5", "2460746.5"],
        ["60744", "60745", "60746"],
        ["1741564800000", "1741651200000", "1741737600000"],
    ] {
        assert!(!is_measured("x", &DAYS, &cells), "{cells:?}");
    }
    let months = ["2024-11", "2024-12", "2025-01"];
    for cells in [
        ["2024.875", "2024.958", "2025.042"],
        ["2024", "2024", "2025"],
        ["202411", "202412", "202501"],
    ] {
        assert!(!is_measured("x", &months, &cells), "{cells:?}");
    }
}

#[test]
fn a_restated_time_alone_is_refused_but_a_count_alone_is_read() {
    let error = refusal("date,x\n2024-01-07,2024.0178\n2024-01-14,2024.0369");
    assert!(error.to_string().contains("the time again"), "{error}");
    let rows: String = (1..=9).map(|day| format!("2024-01-0{day},{day}\n")).collect();
    assert_eq!(energies(&read(&rows))[8], 9.0);
}

#[test]
fn a_piece_of_the_date_is_told_by_its_values() {
    let days = [1, 2, 3, 6, 7, 8, 13, 20];
    let dates = days.map(|day| format!("2025-02-{day:02}"));
    let is_measured_as = |value: fn(u32) -> u32| {
        let cells = days.map(|day| value(day).to_string());
        is_measured(
            "x",
            &dates.each_ref().map(String::as_str),
            &cells.each_ref().map(String::as_str),
        )
    };
    assert!(!is_measured_as(|day| day));
    assert!(!is_measured_as(|day| day + 31));
    assert!(!is_measured_as(|day| (day - 1) * 24));
    assert!(is_measured_as(|day| day * 3));
    assert!(is_measured_as(|day| day.min(19)));
}

#[test]
fn values_that_merely_resemble_a_time_are_measurements() {
    for cells in [
        ["2025.4", "2025.5", "2025.6"],
        ["2024", "2025", "2026"],
        ["45100", "45101", "45102"],
        ["10", "11", "12"],
    ] {
        assert!(is_measured("x", &DAYS, &cells), "{cells:?}");
    }
    assert!(is_measured("x", &["1970-01-01", "1970-01-02"], &["1500", "2500"]));
}

#[test]
fn an_identifier_is_told_by_its_digits() {
    let table = read(include_str!("samples/bank-reference.csv"));
    assert_eq!(channels(&table), ["Betrag (€)"; 3]);
    assert_eq!(energies(&table), [310.0, -7.95, -52.0, -18.4]);
    for cells in [
        ["01067", "80331", "50667"],
        ["0612345678", "0698765432", ""],
        ["004711", "0000815", "RF18X"],
        ["4000123412341234", "5500123412349876", "4000123412340000"],
    ] {
        assert!(!is_measured("viite", &DAYS, &cells), "{cells:?}");
    }
    let error = refusal("date,viite\n2025-03-10,000000481516\n2025-03-11,000001100223");
    assert!(matches!(error, SeriesError::NothingMeasured { .. }), "{error}");
}

#[test]
fn zeros_and_long_numbers_may_still_be_measurements() {
    for cells in [
        ["0", "12", "0"],
        ["005", "012", "120"],
        ["0012.5", "0013.0", "0009.1"],
        ["3310026510", "3320026510", "3315026510"],
    ] {
        assert!(is_measured("x", &DAYS, &cells), "{cells:?}");
    }
    let meters = read("date,gas,water\n2025-03-10,004512,000310\n2025-03-11,004530,000312");
    assert_eq!(channels(&meters), ["gas", "water", "gas"]);
}
