use std::fs::File;

use living_tree_series::{Columns, SeriesError, parse_series, read_series_file};

use crate::{energies, read, refusal, times};

const PLAIN: &str = "date,rain\n2024-01-30,1.5\n2024-01-31,7\n2024-02-01,4\n";

#[test]
fn every_layout_gives_the_same_table() {
    let plain = read(PLAIN);
    assert_eq!(times(&plain), ["2024-01-30", "2024-01-31", "2024-02-01"]);
    assert_eq!(energies(&plain), [1.5, 7.0, 4.0]);
    let between = |line: &str| PLAIN.replace("1.5\n", &format!("1.5\n{line}\n"));
    let under_header = |line: &str| PLAIN.replace("rain\n", &format!("rain\n{line}\n"));
    let texts = [
        PLAIN.replace(',', ";"),
        PLAIN.replace(',', ";").replace('.', ","),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', " | "),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "\r\n\r\n"),
        PLAIN.replace('\n', ",,\n") + ",,,\n",
        format!("\u{feff}{PLAIN}"),
        format!("sep=;\n{}", PLAIN.replace(',', ";")),
        format!("# {PLAIN}"),
        format!("```csv\n{PLAIN}```"),
        format!("Rain by date, Bergen\nStation,50540\nExported,2024-03-01\n\n{PLAIN}"),
        format!("# It's 5\" deep; really; truly\n# Since: 2020-01-01, 12\n{PLAIN}"),
        format!("When,Weather\n{PLAIN}"),
        format!("{PLAIN}Total,12.5\nAverage,4.17\n\nSource: the gauge, 2024"),
        format!("Town,People\nOslo,7\nRome,28\nBern,1\nRiga,6\nBonn,3\n\n{PLAIN}"),
        format!("date,snow\n2020-01-01,1\n2020-01-02,2\n{PLAIN}"),
        under_header(",mm"),
        under_header("yyyy-mm-dd,(l/m²)"),
        between("date,rain"),
        between("gauge moved"),
        between("gauge moved, then cleaned"),
        between("# 2024-01-29,99"),
        between("NA,NA"),
        between("2024-01-29"),
        "order,date,rain\n#1,2024-01-30,1.5\n#2,2024-01-31,7\n#3,2024-02-01,4".into(),
        "date,rain\n2024-02-01,4\n2024-01-31,7,late\n2024-01-30,1.5".into(),
        "note, date, rain\nx, 2024-01-30, 1.5\n \"a, b\", \"2024-01-31\", 7\n, 2024-02-01, 4"
            .into(),
    ];
    for text in texts {
        assert_eq!(read(&text), plain, "{text}");
    }
}

#[test]
fn utf16_is_read_by_its_mark() {
    let units: Vec<_> = format!("\u{feff}{PLAIN}").encode_utf16().collect();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = units.iter().copied().flat_map(order).collect();
        assert_eq!(parse_series(&bytes, &Columns::default()).unwrap(), read(PLAIN));
    }
}

#[test]
fn bytes_of_an_old_code_page_do_not_spoil_the_numbers() {
    let bytes = b"Datum;Gr\xF6\xDFe\n30.01.2024;1,5 \x80\n31.01.2024;7 \x80\n01.02.2024;4 \x80";
    assert_eq!(parse_series(bytes, &Columns::default()).unwrap().rows, read(PLAIN).rows);
}

#[test]
fn columns_without_a_header_are_numbered() {
    for title in ["", "My gauge\n"] {
        let table = read(&PLAIN.replace("date,rain\n", title));
        assert_eq!(table.rows, read(PLAIN).rows);
        assert_eq!(table.chosen.energy.unwrap(), "column 2");
    }
}

#[test]
fn a_header_may_have_numbers_gaps_and_repeats() {
    let names =
        |header: &str| read(&format!("{header}\n2024-01-01,1,5\n2024-01-02,3,4")).number_columns;
    assert_eq!(names("Date,2023,10 m"), ["2023", "10 m"]);
    let numbered = read("date,rain\n1,2024-01-30,1.5\n2,2024-01-31,7\n3,2024-02-01,4");
    assert_eq!(numbered.chosen, read(PLAIN).chosen);
    assert_eq!(names(",a,a"), ["a", "a (column 3)"]);
    assert_eq!(names("Price,Close,High\nTicker,ACME,ACME\nDate,,"), ["Close", "High"]);
    assert_eq!(names("Date,Temperature,\nDate,min,max"), ["min", "max"]);
}

#[test]
fn rows_that_share_a_time_read_the_same_from_either_end() {
    let oldest_first = read("date,v\n2024-01-01,5\n2024-01-01,3\n2024-01-02,4");
    assert_eq!(energies(&oldest_first), [5.0, 3.0, 4.0]);
    assert_eq!(read("date,v\n2024-01-02,4\n2024-01-01,3\n2024-01-01,5"), oldest_first);
}

#[test]
fn each_refusal_names_its_cause() {
    for (text, cause) in [
        (" \n,,\n", "empty"),
        ("date,rain\n", "no rows"),
        ("date,rain\n2024-01-01,5\n", "only one row"),
        ("town,people\nOslo,7\nRome,28", "no time column"),
        ("Exported,2024-01-01\ntown,people\nOslo,7\nRome,28", "no time column"),
        ("date,sky\n2024-01-01,blue\n2024-01-02,grey", "no column of numbers"),
        ("date\n2024-01-01\n2024-01-02", "no column of numbers"),
        ("date,rain\n2024-01-01,5\n2024-01-02,NA", "fewer than two rows"),
        ("date,id,v\n2024-01-01,1,5\n2024-01-02,2,5", "constant"),
        ("date,v\n2024-01-01,987\n2024-01-02,1,234", "commas had split"),
        ("date,v\n2024-01-01,1,5\n2024-01-02,2,75", "commas had split"),
        ("date,v,note\n2024-01-01,1,\n2024-01-02,2,\"oops\n2024-01-03,3,\n", "never closed"),
        ("PK\u{3}\u{4}\u{14}\0", ".xlsx"),
        ("d\0a\0t\0e\0,\0v\0\n\0", "binary"),
        ("[{\"date\": \"2024-01-01\"}]", "JSON"),
    ] {
        let message = refusal(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_path_must_be_a_file_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rain.csv");
    let read_path = |path| read_series_file(path, &Columns::default());
    assert!(matches!(read_path(folder.path()), Err(SeriesError::Folder)));
    assert!(matches!(read_path(&path), Err(SeriesError::Io(_))));
    std::fs::write(&path, PLAIN).unwrap();
    assert_eq!(read_path(&path).unwrap(), read(PLAIN));
    File::create(&path).unwrap().set_len((200 << 20) + 1).unwrap();
    assert!(matches!(read_path(&path), Err(SeriesError::TooLarge)));
}
