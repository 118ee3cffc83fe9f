use living_tree_series::{Columns, DateOrder, SeriesError};

use crate::{energies, read, refusal, times, try_read};

/// A table with `cells` under `header`, and a column of values.
fn table(header: &str, cells: &[&str]) -> String {
    let rows = cells.iter().zip([5, 3, 8].iter().cycle()).map(|(cell, v)| format!("{cell};{v}\n"));
    format!("{header};v\n{}", rows.collect::<String>())
}

fn in_order(order: DateOrder) -> Columns {
    Columns { date_order: Some(order), ..Columns::default() }
}

#[test]
fn a_day_is_read_however_it_is_written() {
    for (header, cells) in [
        ("x", ["2024/1/31", "2024/2/1"]),
        ("x", ["2024.01.31.", "2024. 02. 01."]),
        ("x", ["31.01.2024", "01.02.2024"]),
        ("x", ["1/31/2024", "2/1/2024"]),
        ("x", ["31/01/24", "01/02/24"]),
        ("x", ["1/31/24", "2/1/24"]),
        ("x", ["31-Jan-24", "1-FEB-24"]),
        ("x", ["Wednesday, January 31st, 2024", "Thu Feb 1 2024"]),
        ("x", ["31. Januar 2024", "1er févr. 2024"]),
        ("x", ["31 de enero de 2024", "2024-Feb-01"]),
        ("x", ["2024年1月31日", "２０２４-０２-０１"]),
        ("x", ["2024-W05-3", "2024-W05-4"]),
        ("x", ["20240131", "20240201"]),
        ("x", ["20,240,131", "20240201.0"]),
        ("x", ["1706659200", "1706745600"]),
        ("timestamp", ["1706659200000", "1.7067456E+12"]),
        ("Date", ["45322", "45323"]),
        ("Year;Month;Day", ["2024;1;31", "2024;2;1"]),
        ("Tag;Monat;Jahr", ["31;Januar;24", "1;Feb;24"]),
        ("year;month;date", ["2024;1;31", "2024;2;1"]),
        ("YEAR;DOY", ["2024;31", "2024;32"]),
        ("# Start date: 20240131\nNth day", ["0000", "0001"]),
        ("Start;31 Jan 2024\nDay", ["1", "2"]),
    ] {
        let table = read(&table(header, &cells));
        assert_eq!(times(&table), ["2024-01-31", "2024-02-01"], "{cells:?}");
        assert_eq!(table.number_columns, ["v"], "{cells:?}");
    }
    assert_eq!(times(&read("2024,1,31,5\n2024,2,1,3")), ["2024-01-31", "2024-02-01"]);
}

#[test]
fn a_moment_is_read_in_utc() {
    for (header, cells) in [
        ("x", ["2024-01-31T00:30", "2024-01-31 12:00:00.000Z"]),
        ("x", ["2024-01-31T06:00+05:30", "2024-01-31 07:00:00 -0500"]),
        ("x", ["1/31/2024 12:30 AM", "1/31/2024 12 p.m."]),
        ("x", ["Jan 30, 2024 at 7:30pm EST", "Wed Jan 31 13:00:00 +0100 2024"]),
        ("x", ["Wed Jan 31 2024 01:30:00 GMT+0100 (Paris)", "31/Jan/2024:12:00:00 +0000"]),
        ("x", ["31.01.2024 00.30", "12:00 31.01.2024"]),
        ("x", ["20240131T003000Z", "20240131 12:00"]),
        ("x", ["202401310030", "202401311200"]),
        ("time", ["45322,0208333333", "45322,5"]),
        ("Date;Time", ["31/01/2024;00:30", "31/01/2024;12:00 PM"]),
        ("Uhrzeit;Datum", ["00:30:00;20240131", "12:00:00;20240131"]),
        ("YY;MM;DD;hh;mm", ["2024;01;31;00;30", "2024;01;31;12;00"]),
        ("date;hour;minute", ["2024-01-31;0;30", "2024-01-31;12;0"]),
        ("elevation;utc_offset_seconds\n38;3600\n\ntime", ["2024-01-31T01:30", "2024-01-31T13:00"]),
    ] {
        let table = read(&table(header, &cells));
        assert_eq!(times(&table), ["2024-01-31 00:30:00", "2024-01-31 12:00:00"], "{cells:?}");
        assert_eq!(energies(&table), [5.0, 3.0], "{cells:?}");
    }
}

#[test]
fn a_longer_period_is_read_as_its_first_day() {
    for (header, cells) in [
        ("x", ["1999-10", "2001-01"]),
        ("x", ["10/1999", "1/2001"]),
        ("x", ["October 1999", "Jan-01"]),
        ("x", ["1999M10", "2001M01"]),
        ("x", ["1999-Q4", "Q1 2001"]),
        ("month", ["199910", "200101"]),
        ("month", ["10.1999", "01.2001"]),
        ("Date", ["1999.1", "2001.01"]),
        ("year;month", ["1999;10", "2001;1"]),
        ("year;quarter", ["1999;Q4", "2001;Q1"]),
    ] {
        assert_eq!(times(&read(&table(header, &cells))), ["1999-10-01", "2001-01-01"], "{cells:?}");
    }
    for header in ["Year", "Vintage"] {
        let text = table(header, &["1880", "1881"]) + "Total;8";
        assert_eq!(times(&read(&text)), ["1880-01-01", "1881-01-01"]);
    }
}

#[test]
fn day_and_month_are_never_guessed() {
    for cells in [["01/02/2024", "01/03/2024"], ["01.02.24", "01.03.24"]] {
        let text = table("date", &cells);
        let error = refusal(&text);
        assert!(matches!(error, SeriesError::AmbiguousDates { .. }), "{error}");
        assert!(error.to_string().contains("day and month cannot be told apart"));
        let read_as = |order| times(&try_read(&text, &in_order(order)).unwrap());
        assert_eq!(read_as(DateOrder::Dmy), ["2024-02-01", "2024-03-01"]);
        assert_eq!(read_as(DateOrder::Mdy), ["2024-01-02", "2024-01-03"]);
        assert_eq!(times(&read(&table("Date (DD/MM/YYYY)", &cells)))[0], "2024-02-01");
    }
}

#[test]
fn one_date_far_down_decides_for_its_column() {
    let mut cells = vec!["01/02/2024"; 3001];
    cells[2999] = "13/02/2024";
    let table = read(&table("date", &cells));
    assert_eq!(table.chosen.date_order, Some(DateOrder::Dmy));
    assert_eq!(times(&table)[0], "2024-02-01");
}

#[test]
fn a_short_year_in_front_is_asked_about() {
    let text = table("date", &["24-01-30", "24-01-31"]);
    assert!(matches!(refusal(&text), SeriesError::AmbiguousDates { .. }));
    assert_eq!(times(&try_read(&text, &in_order(DateOrder::Ymd)).unwrap())[0], "2024-01-30");
}

#[test]
fn dates_that_contradict_an_order_are_not_dropped() {
    let mixed = table("date", &["31/01/2024", "02/13/2024"]);
    assert!(matches!(refusal(&mixed), SeriesError::MixedDates { .. }));
    let american = table("date", &["01/11/2024", "01/12/2024", "01/13/2024"]);
    let error = try_read(&american, &in_order(DateOrder::Dmy)).unwrap_err();
    assert!(error.to_string().contains("01/13/2024"), "{error}");
}

#[test]
fn many_unreadable_dates_are_reported() {
    let cells =
        ["1 Jan 2024", "1 Lut 2024", "2 Lut 2024", "3 Lut 2024", "1 Mar 2024", "2 Mar 2024"];
    assert!(refusal(&table("date", &cells)).to_string().contains("1 Lut 2024"));
}

#[test]
fn plain_figures_are_not_taken_for_times() {
    for header in ["visits", "id", "Day"] {
        assert!(matches!(refusal(&table(header, &["1", "2", "3"])), SeriesError::NoTime));
    }
    let table = read("views,date,Time on page\n1999,2024-01-02,00:01:10\n2010,2024-01-03,00:02:00");
    assert_eq!(times(&table), ["2024-01-02", "2024-01-03"]);
    assert_eq!(energies(&table), [1999.0, 2010.0]);
    let table = read("date,Sales per day\n2024-01-02,45000\n2024-01-03,46000");
    assert_eq!(table.time_columns, ["date"]);
    let table = read("Response time,Power kW,x\n45000,1900,2024-01-02\n46000,2000,2024-01-03");
    assert_eq!(table.chosen.time.unwrap(), "x");
    assert!(!table.time_columns.contains(&"Power kW".into()));
}
