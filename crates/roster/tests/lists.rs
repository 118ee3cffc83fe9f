//! Lists as people really have them.

use living_tree_roster::{Line, MAX_BYTES, RosterError, as_text, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each line as `address name/group`, or `!text` if it has no address.
fn sites(text: impl AsRef<[u8]>) -> Vec<String> {
    let told = |line: Line| match line.address {
        Ok(address) => {
            let name = line.name.map(|it| format!(" {it}")).unwrap_or_default();
            format!("{address}{name}{}", line.group.map(|it| format!("/{it}")).unwrap_or_default())
        }
        Err(_) => format!("!{}", line.text),
    };
    read(text.as_ref()).unwrap().into_iter().map(told).collect()
}

#[test]
fn a_table_gives_the_same_sites_however_it_was_saved() {
    let clean = "Name,URL\nAcme Dental,https://acme.com\n\"Fern, Oak\",https://fern.org/blog\n";
    let expected = ["https://acme.com Acme Dental", "https://fern.org/blog Fern, Oak"];
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sites(utf16), expected);
    for saved in [
        clean,
        &clean.replace('\n', "\r"),
        &format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n,\r\n")),
        &format!("Our sites,\nExported 2026-12-01,\n\n{clean}"),
        &format!("agency.com\n{clean}Name,URL\n"),
        "sep=;\nName;URL\nAcme Dental;acme.com/\nFern, Oak;fern.org/blog/wp-admin/",
        "URL\tNAME\nHTTPS://ACME.COM\tAcme Dental\nFERN.ORG/BLOG\tFern, Oak",
        " Name , URL \n Acme  Dental , acme.com \n  \"Fern, Oak\" ,\u{a0}fern.org/blog",
        "Name,URL\nAcme Dental,acme.com\nFern, Oak,fern.org/blog",
        "Acme Dental|acme.com\nFern, Oak|fern.org/blog",
        "Kunde;Seite\nAcme Dental;acme.com\nFern, Oak;fern.org/blog",
        "#,friendly_name,Admin URL,Site URL,IP address,Uptime,WordPress,Contact,Notes\n\
         1,Acme Dental,https://admin.acme.com,acme.com,192.0.2.1,99.9,6.4.2,a@acme.com,\"two\nlines\"\n\
         2,\"Fern, Oak\",https://admin.fern.org,fern.org/blog,192.0.2.2,100,6.5,b@fern.org,",
    ] {
        assert_eq!(sites(saved), expected, "{saved}");
    }
}

#[test]
fn a_typed_list_loses_no_address() {
    for typed in [
        "a.com\nb.org\nc.net",
        "a.com b.org  c.net",
        "a.com, b.org,c.net,",
        "a.com; b.org\nc.net",
        "# Clients\n- a.com\n2. b.org # slow\n\n• <c.net>\n",
        "My sites\n\na.com\nb.org\nc.net",
        "\"a.com\nb.org\nc.net",
    ] {
        assert_eq!(sites(typed), ["https://a.com", "https://b.org", "https://c.net"], "{typed}");
    }
    assert_eq!(sites("a.com - Acme\nlocalhost:81"), ["https://a.com Acme", "http://localhost:81"]);
}

#[test]
fn a_bad_line_is_told_by_its_number_and_stops_nothing() {
    let list =
        "htp:/oops\r\n\r\na.com\r\n\r\n\r\nno such thing\nhttps://me:secret@b.org\n42\nc.net";
    let told =
        ["!htp:/oops", "https://a.com", "!no such thing", "!…@b.org", "!42", "https://c.net"];
    assert_eq!(sites(list), told);
    let numbers: Vec<_> = read(list.as_bytes()).unwrap().iter().map(|it| it.number).collect();
    assert_eq!(numbers, [1, 3, 6, 7, 8, 9]);
    assert_eq!(
        sites("Site,Address,Group\nAcme,,Shops\nFern,fern.org,Blogs"),
        ["!Acme", "https://fern.org Fern/Blogs"]
    );
}

#[test]
fn a_column_of_states_is_not_taken_for_names() {
    assert_eq!(sites("a.com,up\nb.org,up\nc.net,up")[0], "https://a.com");
    assert_eq!(sites("URL,Notes\na.com,Call them\nb.org,Unpaid")[0], "https://a.com");
}

#[test]
fn a_list_that_cannot_be_used_says_why() {
    let long: String = (0..1001).map(|it| format!("site{it}.com\n")).collect();
    for (bytes, error) in [
        (&b""[..], RosterError::NoAddress),
        (b"Name,Price\nTea,4.50", RosterError::NoAddress),
        (b"PK\x03\x04\0\0a.com", RosterError::NotText),
        (b"Name,URL\nAcme,a.com\nCaf\xe9,b.org", RosterError::NotUtf8(3)),
        (long.as_bytes(), RosterError::TooLong(1001)),
        (&vec![b'a'; MAX_BYTES + 1], RosterError::TooLarge),
    ] {
        assert_eq!(read(bytes), Err(error));
    }
    assert_eq!(sites(b"URL,Notes\na.com,Caf\xe9"), ["https://a.com"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_is_a_formula_and_it_reads_back_the_same(name in "[-=+@;a-c']{1,8}") {
        let cell = as_text(&name);
        prop_assert!(cell.split(';').all(|part| !part.starts_with(['=', '+', '-', '@'])));
        let lines = read(format!("Name,URL\n\"{cell}\",a.com").as_bytes()).unwrap();
        prop_assert_eq!(lines[0].name.as_ref(), Some(&name));
    }

    #[test]
    fn any_text_gives_lines_that_are_in_it_or_a_reason(text in "([a-cü#\" ,;\t\r\n]|a\\.com|URL){0,40}") {
        let count = text.split(['\r', '\n']).count();
        for line in read(text.as_bytes()).into_iter().flatten() {
            prop_assert!((1..=count).contains(&line.number));
        }
    }
}
