//! Files of extreme shapes are read rightly, in memory that follows their size.

use living_tree_series::{Columns, SeriesError, Table};

use crate::{energies, try_read};

const PLAIN: &str = "date,v\n2024-01-01,1\n2024-01-02,2\n";
const SIZE: usize = 1 << 20;

fn fill(piece: &str) -> String {
    piece.repeat(SIZE / piece.len())
}

/// Reads `text`, holding at most `multiple` times its size and 2 MB. Spare capacity counts too.
#[track_caller]
fn read_within(multiple: u64, text: &str) -> Result<Table, SeriesError> {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(try_read(text, &Columns::default())))
        .bytes_max;
    assert!(peak <= multiple * text.len() as u64 + (2 << 20), "{peak} bytes for {}", text.len());
    result.unwrap()
}

#[test]
fn columns_after_the_limit_are_ignored() {
    assert!(matches!(read_within(2, &fill(",")), Err(SeriesError::Empty)));
    for gap in [",", " "] {
        let row = |day| format!("2024-01-0{day}{}\n", format!("{gap}{day}").repeat(SIZE / 4));
        let table = read_within(3, &(row(1) + &row(2))).unwrap();
        assert_eq!((energies(&table), table.number_columns.len()), (vec![1.0, 2.0], 1999));
    }
}

#[test]
fn a_quotation_left_open_beyond_the_limit_is_noticed() {
    let text = format!("{PLAIN}2024-01-03,3{}\"oops\n2024-01-04,4\n", ",".repeat(9000));
    assert!(
        matches!(read_within(2, &text), Err(SeriesError::OpenQuote { text }) if text == "oops")
    );
}

#[test]
fn short_rows_under_a_wide_header_keep_their_rare_cells() {
    let header: String = (0..1999).map(|column| format!(",c{column}")).collect();
    let short: String = (0..15_000).map(|n| format!("{},{}\n", 1_700_000_000 + n, n % 7)).collect();
    let wide = |last| format!("1800000000{},{last}\n", ",1".repeat(1998));
    let table = read_within(12, &format!("time{header}\n{short}{}{}", wide(1), wide(2))).unwrap();
    assert_eq!(table.rows.len(), 15_002);
    assert_eq!(table.number_columns, ["c0", "c1998"]);
}

#[test]
fn bulk_around_a_table_costs_little() {
    for (multiple, text) in [
        (2, fill("\n") + PLAIN),
        (8, fill("# a remark\n") + PLAIN),
        (8, fill("words, and more\n") + PLAIN),
        (3, format!("{PLAIN}note,\"{}\"\n", fill("a \"\"b\"\",\n"))),
        (3, PLAIN.replace(",v", &format!(",{}", fill("v ")))),
        (3, fill("a title\n") + &PLAIN.replace(',', " ")),
    ] {
        assert_eq!(energies(&read_within(multiple, &text).unwrap()), [1.0, 2.0]);
    }
    assert!(matches!(read_within(2, &fill("\r\n")), Err(SeriesError::Empty)));
}

#[test]
fn many_tables_cost_a_bounded_amount() {
    let wide = ",".repeat(1998);
    for tables in [
        fill("\na,b\nx,1\n\nc,d\ny,2\n"),
        fill(&format!("\na{wide}b\nx{wide}1\n\nc{wide}d\ny{wide}2\n")).repeat(2),
    ] {
        assert_eq!(energies(&read_within(16, &format!("{PLAIN}{tables}")).unwrap()), [1.0, 2.0]);
    }
}
