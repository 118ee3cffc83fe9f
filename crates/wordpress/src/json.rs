//! Finds the JSON in a reply, at a cost that follows the reply's size whatever its shape.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// How many items of the outermost list or object are kept. We never ask for more than 100.
const MAX_ITEMS: usize = 128;
/// How many values are kept within each of those. A parsed value can take 80 times its text.
const MAX_VALUES_PER_ITEM: usize = 1000;

/// What plugins print around an answer, with where each ends. JSON in there is not the answer.
const ASIDES: [(&str, &str); 3] = [("<script", "</script"), ("<style", "</style"), ("<!--", "-->")];

/// The longest object and the longest list of objects in a text. PHP notices may stand on either
/// side of the answer, and may hold brackets of their own.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Found<'a> {
    pub object: Option<&'a str>,
    pub list: Option<&'a str>,
}

/// Reads each byte once, and builds nothing.
pub(crate) fn find(text: &str) -> Found<'_> {
    let mut found = Found::default();
    let mut rest = text;
    while let Some(start) = rest.find(['{', '[', '<']) {
        rest = &rest[start..];
        let length = if starts_with(rest, "<html") || starts_with(rest, "<body") {
            // An answer may come before a web page, but is never part of one.
            length_through(rest, "</html")
        } else if rest.starts_with('<') {
            let aside = ASIDES.iter().find(|(opening, _)| starts_with(rest, opening));
            aside.map_or(1, |(_, closing)| length_through(rest, closing))
        } else {
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            match values.next() {
                Some(Ok(_)) => found.consider(&rest[..values.byte_offset()]),
                // The parts of a value that is broken or cut short are not the answer.
                Some(Err(error)) if !error.is_eof() => offset_of(&error, rest).max(1),
                _ => break,
            }
        };
        rest = &rest[rest.ceil_char_boundary(length)..];
    }
    found
}

impl<'a> Found<'a> {
    /// Returns the length of `json`.
    fn consider(&mut self, json: &'a str) -> usize {
        let longest = match json.strip_prefix('[') {
            None => &mut self.object,
            Some(items) if items.trim_start().starts_with(['{', ']']) => &mut self.list,
            Some(_) => return json.len(),
        };
        if longest.is_none_or(|longest| json.len() >= longest.len()) {
            *longest = Some(json);
        }
        json.len()
    }
}

fn starts_with(text: &str, tag: &str) -> bool {
    text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
}

fn length_through(text: &str, closing: &str) -> usize {
    let mut windows = text.as_bytes().windows(closing.len());
    let at = windows.position(|window| window.eq_ignore_ascii_case(closing.as_bytes()));
    at.map_or(text.len(), |at| at + closing.len())
}

/// The place of the byte that the parser stopped at.
fn offset_of(error: &serde_json::Error, text: &str) -> usize {
    let lines_before = text.split_inclusive('\n').take(error.line() - 1);
    (lines_before.map(str::len).sum::<usize>() + error.column()).saturating_sub(1)
}

/// As much of `json` as we could have a use for.
pub(crate) fn parse(json: &str) -> Option<Value> {
    Pruned { values_left: None }.deserialize(&mut serde_json::Deserializer::from_str(json)).ok()
}

/// Builds a [`Value`] and skips what lies past the limits.
struct Pruned<'a> {
    /// `None` for the outermost value, whose items each get an allowance of their own.
    values_left: Option<&'a mut usize>,
}

impl Pruned<'_> {
    /// How to read the next item, unless `kept` are enough.
    fn next<'b>(&'b mut self, kept: usize, allowance: &'b mut usize) -> Option<Pruned<'b>> {
        let left = match &mut self.values_left {
            Some(left) => &mut **left,
            None if kept < MAX_ITEMS => {
                *allowance = MAX_VALUES_PER_ITEM;
                allowance
            }
            None => return None,
        };
        *left = left.checked_sub(1)?;
        Some(Pruned { values_left: Some(left) })
    }
}

impl<'de> DeserializeSeed<'de> for Pruned<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Pruned<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let (mut items, mut allowance) = (Vec::new(), 0);
        while let Some(seed) = self.next(items.len(), &mut allowance) {
            let Some(item) = list.next_element_seed(seed)? else { return Ok(items.into()) };
            items.push(item);
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Value, A::Error> {
        let (mut entries, mut allowance) = (Map::new(), 0);
        while let Some(key) = object.next_key::<String>()? {
            match self.next(entries.len(), &mut allowance) {
                Some(seed) => drop(entries.insert(key, object.next_value_seed(seed)?)),
                None => drop(object.next_value::<IgnoredAny>()?),
            }
        }
        Ok(entries.into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn the_answer_is_told_from_what_plugins_print() {
        for noise in [
            "Notice: sizes[0] in {closure}()<br>\n",
            r#"<script>dataLayer = [{"page": "long, long, long"}];</script>"#,
            r#"<!-- cached [{"at": "12:00, in 0.2 seconds"}] -->"#,
            r#"<html><body>[{"gallery": "of many pictures"}]</body></html>"#,
        ] {
            for text in [format!("{noise}[]"), format!("[]{noise}")] {
                assert_eq!(find(&text), Found { list: Some("[]"), object: None }, "{text}");
            }
        }
    }

    #[test]
    fn no_part_of_a_broken_value_is_an_answer() {
        // At one parse for each bracket, this one would outlast any test run.
        let nested = format!("{}{}x", "[".repeat(100_000), r#"{"a":0},"#.repeat(500_000));
        for text in [r#"[{"id":1},{"id":2},{"i"#, "[{},\n{},\n{} x", &nested] {
            assert_eq!(find(text), Found::default());
        }
    }

    #[test]
    fn a_huge_value_is_pruned_but_keeps_its_later_keys() {
        let many = vec![json!({ "a": 0 }); 5000];
        let pruned = parse(&json!({ "bulk": many, "name": "Fern" }).to_string()).unwrap();
        assert_eq!(
            (pruned["bulk"].as_array().unwrap().len(), &pruned["name"]),
            (500, &json!("Fern"))
        );
        let list = parse(&json!(many).to_string()).unwrap();
        assert_eq!(list, json!(many[..MAX_ITEMS]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn json_survives_any_notice_around_it(
            before in r"([a-zé <>/:\n]|\[0\]|\{closure\}|\{\n|\[\]|\{\}|\]|\}){0,40}",
            after in r"\PC{0,9}",
            name in r"\PC{0,20}",
        ) {
            let value = json!({ "name": name, "namespaces": [] });
            let text = format!("{before}{value}{after}");
            prop_assert_eq!(find(&text).object.and_then(parse), Some(value));
        }
    }
}
