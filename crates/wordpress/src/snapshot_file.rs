//! Snapshot files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use growth::Snapshot;
use serde_json::Value;
use strum::VariantArray;

use crate::Field;
use crate::fields::is_absent;

const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is larger than 1 MB, the limit for a snapshot file")]
    TooLarge,
    #[error("it is not valid JSON: {0}")]
    Syntax(serde_json::Error),
    #[error("it is not valid UTF-8 text; save it as UTF-8")]
    Encoding,
    #[error(r#"it must be one JSON object with a "siteUrl", as `living-tree snapshot` prints"#)]
    NoSiteUrl,
    #[error(r#""{key}" is {found}, but must be {expected}"#)]
    Value { key: &'static str, found: String, expected: &'static str },
}

pub fn read_snapshot_file(path: &Path) -> Result<Snapshot, FileError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(FileError::TooLarge) } else { parse(&bytes) }
}

fn parse(bytes: &[u8]) -> Result<Snapshot, FileError> {
    // The name is part of the seed, so one wrong letter would grow another tree.
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
        return Err(FileError::Encoding);
    };
    let json: Value = serde_json::from_str(&text).map_err(FileError::Syntax)?;
    let mut snapshot = Snapshot::default();
    for &field in Field::VARIANTS {
        let (key, value) = (field.key(), &json[field.key()]);
        if !is_absent(value) && field.set(&mut snapshot, value).is_none() {
            let found = text::one_line(&value.to_string()).chars().take(40).collect();
            return Err(FileError::Value { key, found, expected: field.expected() });
        }
    }
    if snapshot.identity.site_url.trim().is_empty() {
        return Err(FileError::NoSiteUrl);
    }
    Ok(snapshot)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_written_snapshot_reads_back_in_utf8_and_utf16() {
        let text = format!("\u{feff}{}\r\n", serde_json::to_string(&Snapshot::demo()).unwrap());
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(text.as_bytes()).unwrap(), Snapshot::demo());
        assert_eq!(parse(&utf16).unwrap(), Snapshot::demo());
    }

    #[test]
    fn loose_missing_and_extra_fields_are_accepted() {
        let text = r#"{"siteUrl": "u", "siteName": 1984, "totalPosts": " 12 ", "totalTags": -3,
            "traffic": null, "seoHealth": false, "performance": "7", "branches": {}, "new": 1}"#;
        let mut expected = Snapshot { total_posts: 12, performance: 1.0, ..Snapshot::default() };
        expected.identity.site_url = "u".into();
        expected.identity.site_name = "1984".into();
        assert_eq!(parse(text.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn a_broken_file_says_what_is_wrong() {
        let cases: [(&[u8], &str); 6] = [
            (br#"{"siteUrl": "u", "installEpoch": 1720354897000}"#, "not milliseconds"),
            (br#"{"siteUrl": "u", "totalPosts": "1,200"}"#, r#""totalPosts" is "1,200""#),
            (br#"{"siteUrl": "u",}"#, "line 1 column 17"),
            (br#"{"totalPosts": 3}"#, "siteUrl"),
            (b"[]", "one JSON object"),
            (b"{\"siteUrl\": \"caf\xe9\"}", "UTF-8"),
        ];
        for (bytes, cause) in cases {
            let message = parse(bytes).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_number_reads_the_same_in_quotes_and_stays_in_range(number in -1e12..1e12) {
            let read = |value: String| {
                let text = format!(r#"{{"siteUrl":"u","traffic":{value},"seoHealth":{value}}}"#);
                parse(text.as_bytes()).unwrap()
            };
            let bare = read(format!("{number}"));
            prop_assert!((0.0..=1.0).contains(&bare.seo_health));
            prop_assert_eq!(bare, read(format!("\"{number}\"")));
        }
    }
}
