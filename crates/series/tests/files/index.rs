use living_tree_series::SeriesError;

use crate::{channels, energies, read, refusal, times, try_read};

fn export(comments: &str, header: &str, indices: impl IntoIterator<Item = u32>) -> String {
    let rows: String = indices.into_iter().map(|at| format!("{at:04},{}\n", at * 7 % 5)).collect();
    format!("# ------\n# 123456789\n#\n{comments}\n{header},users\n{rows}")
}

#[test]
fn an_index_counts_through_the_dates_above_it() {
    let text = include_str!("samples/ga4-french.csv");
    let table = read(text);
    assert_eq!(
        times(&table),
        ["2025-03-10", "2025-03-11", "2025-03-12", "2025-03-13", "2025-03-14"]
    );
    assert_eq!(energies(&table), [12.0, 31.0, 0.0, 47.0, 19.0]);
    assert_eq!(try_read(text, &table.chosen).unwrap(), table);
}

#[test]
fn the_language_of_an_export_does_not_matter() {
    for (comments, header) in [
        ("# Startdatum: 20250310\n# Enddatum: 20250314", "N-ter Tag"),
        ("# 開始日：20250310\n# 終了日：20250314", "N 日目"),
        ("# Дата начала: 20250310\n# Дата окончания: 20250314\n", "День N"),
        ("# Aloituspäivä: 20250310,\n# Päättymispäivä: 20250314,", "N:s päivä"),
        ("# Początek: 20250310\n# Koniec: 20250314\nRaport dzienny", "N-ty dzień"),
        ("# 20250310-20250314", "Gün dizini"),
    ] {
        let times = times(&read(&export(comments, header, [3, 0, 1, 4])));
        assert_eq!(times, ["2025-03-10", "2025-03-11", "2025-03-13", "2025-03-14"], "{header}");
    }
}

#[test]
fn the_unit_of_an_index_is_the_one_that_fills_the_dates() {
    for (last, second) in [
        (89, "2025-01-02"),
        (87, "2025-01-02"),
        (13, "2025-01-08"),
        (2, "2025-02-01"),
        (2159, "2025-01-01 01:00:00"),
    ] {
        let table = read(&export("# a: 20250101\n# b: 20250331", "x", 0..=last));
        assert_eq!(times(&table)[1], second, "{last}");
    }
}

#[test]
fn each_table_has_its_own_dates() {
    let text = export("# a: 20240101\n# b: 20240103", "x", 0..3)
        + "\n"
        + &export("# a: 20250310\n# b: 20250314", "y", 0..5);
    assert_eq!(times(&read(&text))[0], "2025-03-10");
}

#[test]
fn the_names_beside_an_index_may_be_figures() {
    let table = read("# a: 20250310\n# b: 20250312\nx,30 jours,7 jours\n0000,9,4\n0002,8,5");
    assert_eq!(channels(&table), ["30 jours", "7 jours", "30 jours"]);
}

#[test]
fn numbers_that_do_not_count_through_the_dates_are_no_time() {
    let dates = "# a: 20250301\n# b: 20250324";
    let hours: String = (0..24).map(|hour| format!("{hour:02},{}\n", hour % 5)).collect();
    for text in [
        export(dates, "x", 0..12),
        export(dates, "x", 0..40),
        export(dates, "x", 1..24),
        export(dates, "Store ID", 0..24),
        export("# a: 20250301", "x", 0..24),
        export("# a: 20250324\n# b: 20250301", "x", 0..24),
        // These could be two weeks or two months.
        export("# a: 20250127\n# b: 20250205", "x", 0..2),
        format!("{dates}\nx,users\n{hours}"),
    ] {
        let error = refusal(&text);
        assert!(matches!(error, SeriesError::NoTime), "{error}");
        assert!(error.to_string().contains("index"));
    }
}
