//! Making sense of what a site sends back, noise and all.

use chrono::{DateTime, Utc};
use html5gum::{Token, Tokenizer};
use reqwest::header::{HeaderMap, LINK};
use serde_json::{Deserializer, Value};
use url::Url;

use crate::Failure;
use crate::address::is_web;

const API_RELATION: &str = "https://api.w.org/";
/// Bounds the work on a body that is all brackets.
const MAX_FALSE_STARTS: usize = 1000;
const MAX_RETRY_AFTER_SECONDS: i64 = 86_400;

pub(crate) struct Reply {
    /// After redirects.
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

/// The shape of a REST error.
struct RestError {
    code: String,
    status: u16,
}

impl Reply {
    /// The body's JSON, whatever `Content-Type` says, or why this reply is not an answer.
    pub fn json(&self) -> Result<Value, Failure> {
        self.check_health()?;
        match (self.rest_error(), self.status) {
            (Some(RestError { status: 401 | 403, .. }), _) => Err(Failure::Closed),
            (Some(RestError { status: status @ 500.., .. }), _) => {
                Err(Failure::ServerError { status })
            }
            (Some(_), _) => Err(Failure::Garbled),
            (None, 200..300) => find_json(&self.text).ok_or(Failure::Garbled),
            (None, 401) => Err(Failure::Guarded),
            (None, 403 | 406 | 418) => Err(Failure::Firewall),
            (None, _) => Err(Failure::Garbled),
        }
    }

    /// Fails if the whole site is turning requests away, so that asking more would be rude.
    pub fn check_health(&self) -> Result<(), Failure> {
        match (self.status, self.retry_after_seconds()) {
            _ if self.headers.contains_key("cf-mitigated") => Err(Failure::Firewall),
            (429, retry_after_seconds) => Err(Failure::RateLimited { retry_after_seconds }),
            (503, Some(retry_after_seconds)) => Err(Failure::Maintenance { retry_after_seconds }),
            (status @ 500.., _) => Err(Failure::ServerError { status }),
            _ => Ok(()),
        }
    }

    pub fn is_past_last_page(&self) -> bool {
        self.rest_error().is_some_and(|error| error.code.ends_with("invalid_page_number"))
    }

    /// Output before the headers turns every status into 200, so the body has the last word.
    fn rest_error(&self) -> Option<RestError> {
        let body = find_json(&self.text).filter(|body| body.get("message").is_some())?;
        let status = body["data"]["status"].as_u64().and_then(|status| status.try_into().ok());
        Some(RestError {
            code: body["code"].as_str()?.to_owned(),
            status: status.unwrap_or(self.status),
        })
    }

    /// The size of the collection that this is one page of.
    pub fn total(&self) -> Option<u32> {
        self.header("x-wp-total")?.parse().ok()
    }

    /// The API root that this page names, in a header or in its HTML.
    pub fn api_link(&self) -> Option<Url> {
        let headers = self.headers.get_all(LINK).iter();
        let href = headers
            .filter_map(|header| api_href_in_header(&String::from_utf8_lossy(header.as_bytes())))
            .next()
            .or_else(|| api_href_in_html(&self.text))?;
        self.url.join(&href).ok().filter(is_web)
    }

    fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().ok()?.trim())
    }

    pub fn retry_after_seconds(&self) -> Option<u32> {
        let date = |text| DateTime::parse_from_rfc2822(text).ok().map(|date| date.to_utc());
        let value = self.header("retry-after")?;
        // The site's clock may disagree with ours.
        let sent = self.header("date").and_then(date).unwrap_or_else(Utc::now);
        let seconds = value.parse().ok().or_else(|| Some((date(value)? - sent).num_seconds()))?;
        Some(seconds.clamp(0, MAX_RETRY_AFTER_SECONDS) as u32)
    }
}

fn api_href_in_header(header: &str) -> Option<String> {
    let mut links = header.split('<').filter_map(|link| link.split_once('>'));
    links.find(|(_, parameters)| parameters.contains(API_RELATION)).map(|(href, _)| href.into())
}

fn api_href_in_html(html: &str) -> Option<String> {
    Tokenizer::new(html).flatten().find_map(|token| {
        let Token::StartTag(tag) = token else { return None };
        let attribute = |name: &[u8]| Some(String::from_utf8_lossy(tag.attributes.get(name)?));
        (tag.name.as_slice() == b"link" && attribute(b"rel")? == API_RELATION)
            .then(|| attribute(b"href").map(String::from))?
    })
}

/// The longest object or list of objects in `text`. PHP notices and cache comments may stand on
/// either side of it, and may hold brackets of their own.
fn find_json(text: &str) -> Option<Value> {
    let mut longest = (0, None);
    let mut rest = text;
    for _ in 0..MAX_FALSE_STARTS {
        let Some(start) = rest.find(['{', '[']) else { break };
        let mut values = Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let (value, length) = match values.next() {
            Some(Ok(value)) => (value, values.byte_offset()),
            // What is left is one value that was cut short. Its parts are not the answer.
            Some(Err(error)) if error.is_eof() => break,
            _ => (Value::Null, 1),
        };
        let is_list = value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
        if (is_list || value.is_object()) && length >= longest.0 {
            longest = (length, Some(value));
        }
        rest = &rest[start + length..];
    }
    longest.1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn reply(status: u16, headers: &[(&'static str, &str)], text: &str) -> Reply {
        let header =
            |&(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
        Reply {
            url: "https://myblog.com/hello/".parse().unwrap(),
            status,
            headers: headers.iter().map(header).collect(),
            text: text.into(),
        }
    }

    #[test]
    fn an_empty_list_is_found_after_a_notice_with_brackets() {
        assert_eq!(find_json("Notice: sizes[0] in {closure}()<br>\n[]"), Some(json!([])));
    }

    #[test]
    fn a_reply_that_was_cut_short_is_not_an_answer() {
        assert_eq!(find_json(r#"[{"id":1},{"id":2},{"i"#), None);
    }

    #[test]
    fn an_error_body_counts_even_under_a_200() {
        let body = r#"Notice {"code":"rest_forbidden","message":"Nein","data":{"status":401}}"#;
        assert_eq!(reply(200, &[], body).json(), Err(Failure::Closed));
    }

    #[test]
    fn retry_after_may_be_a_date_on_the_sites_own_clock() {
        let headers = [
            ("date", "Wed, 21 Oct 2015 07:28:00 GMT"),
            ("retry-after", "Wed, 21 Oct 2015 07:33:00 GMT"),
        ];
        let failure = reply(429, &headers, "").json().unwrap_err();
        assert_eq!(failure.retry_after_seconds(), Some(300));
    }

    #[test]
    fn the_api_link_is_told_from_other_links() {
        let header = r#"</a,b.css>; rel=preload, </wp-json/>; rel="https://api.w.org/""#;
        let html = "<link rel=icon href=/i.png><LINK href='/wp-json/' rel='https://api.w.org/'>";
        for page in [reply(200, &[("link", header)], ""), reply(404, &[], html)] {
            assert_eq!(page.api_link().unwrap().as_str(), "https://myblog.com/wp-json/");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn json_survives_any_notice_around_it(
            before in r"([a-zé <>/:]|\[0\]|\{closure\}|\[\]|\{\}|\]|\}){0,40}",
            after in r"\PC{0,9}",
            name in r"\PC{0,20}",
        ) {
            let value = json!({ "name": name, "namespaces": [] });
            prop_assert_eq!(find_json(&format!("{before}{value}{after}")), Some(value));
        }
    }
}
