//! Good inputs for the fuzzer to start from.

use std::fs;

use chrono::DateTime;
use growth::{Form, Snapshot};
use paint::Report;
use scenes::{Options, SceneKind, Stage, Subject};

const REPLIES: [&str; 7] = [
    "200\nlink: </wp-json/>; rel=\"https://api.w.org/\"\n\n<link rel='https://api.w.org/' href=/?rest_route=/>",
    "429\ndate: Wed, 21 Oct 2015 07:28:00 GMT\nretry-after: Wed, 21 Oct 2015 07:33:00 GMT\n\n{\"reason\":\"Slow down\"}",
    "401\n\nNotice: a[0] {\"code\":\"rest_forbidden\",\"message\":\"\",\"data\":{\"status\":401}}",
    "200\n\n{\"name\":\"A\",\"home\":\"https://a.example\",\"namespaces\":[\"wp/v2\"],\"authentication\":{},\"data\":[[\"2020-01-01\",3]],\"fields\":[\"period\",\"views\"]}",
    "200\nx-wp-total: 2\n\n[{\"date_gmt\":\"2020-01-01T10:00:00\",\"title\":{\"rendered\":\"A &amp; b\"},\"content\":\"<h2>c</h2>\",\"tags\":[1]},{\"date_gmt\":\"2021-03-01T00:00:00\"}]",
    "200\n\ntime,longitude,depth,mag,id\n2024-01-01T07:10:09.476Z,137.2,10,7.5,us1\n",
    "200\n\nlatitude,utc_offset_seconds\n40,3600\n\ntime,precipitation_sum (mm),temperature_2m_mean\n2024-01-01,0.4,NaN\n",
];

const SERIES: [&str; 7] = [
    "date,value\n2024-01-01,1\n2024-01-02,2.5\n2024-01-03,\n2024-01-04,-3e2\n",
    "# Sales\n\nTag;Umsatz;Wind (deg)\n31.01.2024;1.234,50 €;270\n30.01.2024;(12,00);N/A\n29.01.2024;5%;NW\n",
    "Year\tMonth\tDay\tHour\tRain\n1999\t12\t31\t23\t-99.9\n2000\t1\t1\t0\t4\n2000\t1\t2\t0\t5\n",
    "sep=,\nWhen,Total\n\"Jan 5, 2024 3:04 PM\",\"$1,200\"\n\"Feb 6, 2024 12:00 AM\",$7\nTotal,1207\n",
    "Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec\n1880,1,2,3,4,5,6,7,8,9,1,2,***\n1881,-.1,2,3,4,5,6,7,8,9,1,2,3\n",
    "timestamp,v\n1700000000,1\n1700003600,2\n\nquarter,w\n2020-Q1,3\n2020-W07,4\n",
    "time|decimal date|x\n2024-03-01T10:00:00+01:00|2024.16|1\n45352.5|2024.17|2\n",
];

const PAGES: [&str; 3] = [
    "200\nx-robots-tag: noindex\n\n<html><head><title>A &amp; b</title><meta name=robots content=none><link rel='https://api.w.org/' href=/wp-json/></head><body><article><h1>Hi</h1><img src=http://a.example/a.png></article>",
    "500\n\n<br /><b>Fatal error</b>: Uncaught Error in /a.php on line 3<body id=error-page><div class=wp-die-message>Error establishing a database connection",
    "503\nretry-after: 600\n\n<title>This domain has expired</title><h1>Briefly unavailable for scheduled maintenance</h1>",
];

const IMPORTS: [&str; 4] = [
    "# Clients\n- a.com Acme\n2. https://b.org/blog # slow\nlocalhost:81, c.net\n",
    "Our sites\r\n\r\nName;Site URL;Group\r\n\"Fern; Oak\";HTTPS://A.COM;Blogs\r\n'=1;b.org;\r\n",
    "name,url,status\nSmith, Jones,a.com,up\n \"two\nlines\",192.0.2.1,down\n",
    r#"{"kind":"living-tree sites","version":1,"activeSite":"a","sites":[{"site":{"id":"a","address":"a.com","name":"A"},
"record":{"failuresInARow":1},"past":{"posts":{"isFinished":true,"curve":{"2020-01-01":3}}},"journal":[{"is":"day","day":"2027-01-10"}]}]}"#,
];

const JOURNAL: &str = r#"{"is":"figures","day":"2027-01-10","totalPosts":3,"traffic":300,"estimated":["traffic"]}
{"is":"began","finding":"slow","level":"warning","at":"2027-01-10T10:00:00Z"}
{"is":"ended","finding":"slow","at":"2027-01-11T10:00:00Z"}
{"is":"day","day":"2027-01-10","upSeconds":80000,"downSeconds":60,"visits":280,"waitedMs":56000}
"#;

const SETTINGS: &str = r#"{"version":1,"activeSite":"a","later":[1],
"preferences":{"scene":"cover","hour":6.5,"place":"40.4, -3.7","frameRate":30,"rules":{"idle":false},
"pins":{"DP-1":{"site":"a","scene":"forest","later":2}},"diet":{"food":"file","columns":{"dateOrder":"dmy"}},
"undergrowth":{"pace":1.5},"cover":{"theme":"minimal"},"forest":{},"creature":{"speed":2}},
"sites":[{"id":"a","address":"https://bücher.example/blog","form":"classic","account":{"user":"u"},"later":{},
"identity":{"siteUrl":"u","siteName":"n","installEpoch":1}}]}"#;

/// Writes them into the folder `corpus`.
pub fn sow(parser: &str) {
    let seeds: Vec<Vec<u8>> = match parser {
        "replies" => REPLIES.map(Into::into).into(),
        "snapshots" => vec![include_bytes!("../../../tests/fixtures/snapshots/oak.json").into()],
        "settings" => vec![SETTINGS.into()],
        "series" => SERIES.map(Into::into).into(),
        "pages" => PAGES.map(Into::into).into(),
        "imports" => IMPORTS.map(Into::into).into(),
        "journal" => vec![JOURNAL.into()],
        _ => {
            [SceneKind::Cover, SceneKind::Undergrowth, SceneKind::Creature].map(first_batch).into()
        }
    };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed).unwrap();
    }
}

fn first_batch(scene: SceneKind) -> Vec<u8> {
    let options = Options { scene, frame_rate: 1, ..Options::default() };
    let mut stage = Stage::new(Subject::new(Snapshot::demo(), Form::Classic), options);
    stage.pull(&Report { width: 32, height: 32, ..Report::default() }, DateTime::UNIX_EPOCH)
}
