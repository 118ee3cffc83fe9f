use living_tree_series::Columns;

use crate::{channels, energies, read, refusal, try_read};

fn controls() -> impl Iterator<Item = char> {
    let bidi = ('\u{202A}'..='\u{202E}').chain('\u{2066}'..='\u{2069}');
    bidi.chain('\u{80}'..='\u{9F}').chain(['\u{7}', '\u{1B}', '\u{7F}'])
}

#[test]
fn names_lose_their_controls() {
    for c in controls() {
        let table = read(&format!("date,rain {c}fall\n2024-01-01,1\n2024-01-02,2"));
        assert_eq!(channels(&table)[0], "rain fall", "{c:?}");
    }
}

#[test]
fn messages_lose_their_controls() {
    let plain = "date,v\n2024-01-01,1\n2024-01-02,2";
    for c in controls().filter(|c| !c.is_whitespace()) {
        let wanted = Columns { energy: Some(format!("sn{c}ow")), ..Columns::default() };
        for (error, quoted) in [
            (refusal(&format!("date,v\n2024-01-01,1 k{c}g\n2024-01-02,2 lb")), "\"kg\""),
            (refusal(&format!("{plain},\"oo{c}ps\n2024-01-03,3\n")), "\"oops\""),
            (try_read(plain, &wanted).unwrap_err(), "\"snow\""),
        ] {
            assert!(error.to_string().contains(quoted), "{:?}", error.to_string());
        }
    }
}

#[test]
fn bidi_controls_do_not_spoil_a_cell() {
    let table = read("date,v\n\u{202A}2024-01-01\u{202C},\u{2066}-\u{2069}5\n2024-01-02,2");
    assert_eq!(energies(&table), [-5.0, 2.0]);
}
