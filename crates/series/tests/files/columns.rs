use growth::Row;
use living_tree_series::{Columns, SeriesError};

use crate::{energies, read, times, try_read};

const STATION: &str = "\
    n;Station ID;updated;date;QN_3;height;Lat;Gust (km/h);Wind dir;rain;sky;temp;sun\n\
    1;17;2024-03-02;2024-01-01;1;38;50.1;61;270;0.5;grey;4;2\n\
    2;18;2024-03-01;2024-01-02;9;38;50.2;35;90;0;blue;6;7\n";

fn wanted(json: &str) -> Columns {
    serde_json::from_str(json).unwrap()
}

#[test]
fn the_first_three_measured_columns_are_chosen() {
    let table = read(STATION);
    let chosen = r#"{"time": "date", "energy": "Gust (km/h)", "direction": "Wind dir",
        "mass": "rain", "colour": "temp"}"#;
    assert_eq!(table.chosen, wanted(chosen));
    let time_ms = 1_704_067_200_000;
    let row = Row { time_ms, direction: Some(270.0), energy: 61.0, mass: 0.5, colour: 4.0 };
    assert_eq!(table.rows[0], row);
    assert_eq!(table.time_columns, ["updated", "date"]);
    let offered = ["n", "Lat", "Gust (km/h)", "Wind dir", "rain", "temp", "sun"];
    assert_eq!(table.number_columns, offered);
    assert_eq!(try_read(STATION, &table.chosen).unwrap(), table);
}

#[test]
fn too_few_columns_are_used_again() {
    let row = read("date,a,b\n2024-01-01,1,2\n2024-01-02,3,4").rows[0];
    assert_eq!((row.energy, row.mass, row.colour, row.direction), (1.0, 2.0, 1.0, None));
}

#[test]
fn an_event_has_its_magnitude_as_energy_and_its_longitude_as_direction() {
    let text = "time,latitude,longitude,depth,mag\n2024-01-01,3,140,35,4.8\n2024-01-02,8,-70,10,5";
    let row = read(text).rows[0];
    assert_eq!((row.energy, row.mass, row.direction), (4.8, 35.0, Some(140.0)));
}

#[test]
fn a_direction_may_be_a_point_of_the_compass() {
    let table = read("date,direction,speed\n2024-01-01,NNE,5\n2024-01-02,W,7");
    assert_eq!([table.rows[0].direction, table.rows[1].direction], [Some(22.5), Some(270.0)]);
}

#[test]
fn names_are_matched_forgivingly() {
    let table =
        try_read(STATION, &wanted(r#"{"time": " UPDATED", "energy": "sun", "mass": "gust"}"#));
    let table = table.unwrap();
    assert_eq!(times(&table), ["2024-03-01", "2024-03-02"]);
    assert_eq!((table.rows[0].energy, table.rows[0].mass, table.rows[0].colour), (7.0, 35.0, 0.0));
}

#[test]
fn a_constant_column_is_used_if_asked_for() {
    let table = try_read(STATION, &wanted(r#"{"energy": "height"}"#)).unwrap();
    assert_eq!(energies(&table), [38.0, 38.0]);
}

#[test]
fn a_wrong_column_is_explained() {
    let error = |json| try_read(STATION, &wanted(json)).unwrap_err();
    let unknown = error(r#"{"colour": "snow"}"#).to_string();
    assert!(unknown.contains(r#"no column "snow""#) && unknown.contains(r#""rain", "sky""#));
    assert!(matches!(error(r#"{"energy": "sky"}"#), SeriesError::NotNumbers { .. }));
    assert!(matches!(error(r#"{"time": "rain"}"#), SeriesError::NotTime { .. }));
}

#[test]
fn naming_a_column_picks_its_table() {
    let text = "day,a\n2024-01-01,1\n2024-01-02,2\n2024-01-03,3\n\nmonth,b\n2024-01,7\n2024-02,8";
    assert_eq!(energies(&read(text)), [1.0, 2.0, 3.0]);
    assert_eq!(energies(&try_read(text, &wanted(r#"{"energy": "b"}"#)).unwrap()), [7.0, 8.0]);
}

#[test]
fn a_column_that_rarely_changes_is_not_constant() {
    let row = |n: i64| format!("{},{},{n}\n", 1_700_000_000 + n, u8::from(n == 2222));
    let table = read(&format!("time,rain,other\n{}", (0..5000).map(row).collect::<String>()));
    assert_eq!(energies(&table).iter().sum::<f64>(), 1.0);
}
