//! What a WordPress site's reply means.

use html5gum::{Token, Tokenizer};
use serde_json::Value;
use url::Url;
use web::{Response, is_web};

use crate::{Failure, json};

const API_RELATION: &str = "https://api.w.org/";
/// The link is in the page's head, and a parsed tag can take many times its text.
const MAX_HEAD_BYTES: usize = 1 << 20;

pub(crate) struct Reply(pub Response);

/// The shape of a REST error.
pub(crate) struct RestError {
    pub code: String,
    pub status: u16,
}

impl Reply {
    /// The object in the body, whatever `Content-Type` says, or why this reply is not an answer.
    pub fn object(&self) -> Result<Value, Failure> {
        self.check()?;
        json::find(&self.0.text).object.and_then(json::parse).ok_or(Failure::Garbled)
    }

    /// The same for a list.
    pub fn list(&self) -> Result<Vec<Value>, Failure> {
        self.check()?;
        match json::find(&self.0.text).list.and_then(json::parse) {
            Some(Value::Array(items)) => Ok(items),
            _ => Err(Failure::Garbled),
        }
    }

    /// The same for a bare number, which may follow a notice.
    pub fn number(&self) -> Result<f64, Failure> {
        self.check()?;
        let last_line = self.0.text.trim().lines().last().unwrap_or_default();
        last_line
            .trim_matches(['"', ' '])
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite())
            .ok_or(Failure::Garbled)
    }

    /// As the generator tag of a page gives it.
    pub fn major_version(&self) -> Option<u32> {
        let (_, rest) = self.0.text.split_once(r#"<meta name="generator" content="WordPress "#)?;
        rest.split(['.', '"']).next()?.parse().ok()
    }

    /// Fails if the server is turning requests away or is broken.
    pub fn check_health(&self) -> Result<(), Failure> {
        match (self.0.status, self.0.retry_after_seconds()) {
            _ if self.0.headers.contains_key("cf-mitigated") => Err(Failure::Firewall),
            (429, retry_after_seconds) => Err(Failure::RateLimited { retry_after_seconds }),
            (503, Some(retry_after_seconds)) => Err(Failure::Maintenance { retry_after_seconds }),
            (status @ 500.., _) => Err(Failure::ServerError { status }),
            _ => Ok(()),
        }
    }

    fn check(&self) -> Result<(), Failure> {
        self.check_health()?;
        let error = self.rest_error();
        let status = error.as_ref().map_or(self.0.status, |error| error.status);
        match (error, status) {
            _ if self.is_login_page() => Err(Failure::Private),
            (Some(_), 401 | 403) if self.is_from_wordpress_com() => {
                Err(Failure::PrivateOnWordPressCom)
            }
            (Some(_), 401 | 403) => Err(Failure::Closed),
            (Some(_), status @ 500..) => Err(Failure::ServerError { status }),
            (_, 404) => Err(Failure::NoRoute),
            (None, 200..300) => Ok(()),
            (None, 401) => Err(Failure::Guarded),
            (None, 403 | 406 | 418) => Err(Failure::Firewall),
            _ => Err(Failure::Garbled),
        }
    }

    pub fn is_past_last_page(&self) -> bool {
        self.rest_error().is_some_and(|error| error.code.ends_with("invalid_page_number"))
    }

    /// Plugins rename the log-in page, but it is still told where to send the visitor back to.
    pub fn is_login_page(&self) -> bool {
        let url = &self.0.url;
        url.path().ends_with("/wp-login.php")
            || url.query_pairs().any(|(key, _)| key == "redirect_to")
    }

    /// Its one API serves every site, and so has the site's name in each address.
    fn is_from_wordpress_com(&self) -> bool {
        let url = &self.0.url;
        url.path().starts_with("/wp/v2/sites/")
            || url
                .query_pairs()
                .any(|(key, route)| key == "rest_route" && route.starts_with("/sites/"))
    }

    /// Output before the headers turns every status into 200, so the body has the last word.
    pub fn rest_error(&self) -> Option<RestError> {
        let body = json::parse(json::find(&self.0.text).object?)?;
        body.get("message")?;
        let status = body["data"]["status"].as_u64().and_then(|status| status.try_into().ok());
        // WordPress.com calls the code `error` in places.
        let code = body["code"]
            .as_str()
            .or(body["error"].as_str().filter(|_| self.is_from_wordpress_com()))?;
        Some(RestError { code: code.to_owned(), status: status.unwrap_or(self.0.status) })
    }

    /// The size of the collection that this is one page of.
    pub fn total(&self) -> Option<u32> {
        self.0.header("x-wp-total")?.parse().ok()
    }

    /// The API root that this page names, in a header or in its HTML.
    pub fn api_link(&self) -> Option<Url> {
        let Response { url: page, headers, text, .. } = &self.0;
        let href = (headers.get_all("link").iter())
            .find_map(|header| api_href_in_header(&String::from_utf8_lossy(header.as_bytes())))
            .or_else(|| api_href_in_html(&text[..text.floor_char_boundary(MAX_HEAD_BYTES)]))?;
        let mut root = page.join(&href).ok().filter(is_web)?;
        // Behind a proxy, WordPress may not know that it is on https.
        if page.scheme() == "https" {
            root.set_scheme("https").ok()?;
        }
        Some(root)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(status: u16, headers: &[(&'static str, &str)], text: &str) -> Reply {
        let header =
            |&(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
        Reply(Response {
            url: "https://myblog.com/hello/".parse().unwrap(),
            status,
            headers: headers.iter().map(header).collect(),
            text: text.into(),
        })
    }

    #[test]
    fn an_error_body_counts_even_under_a_200() {
        let body = r#"Notice {"code":"rest_forbidden","message":"Nein","data":{"status":401}}"#;
        assert_eq!(reply(200, &[], body).list(), Err(Failure::Closed));
    }

    #[test]
    fn retry_after_may_be_a_date_on_the_sites_own_clock() {
        let headers = [
            ("date", "Wed, 21 Oct 2015 07:28:00 GMT"),
            ("retry-after", "Wed, 21 Oct 2015 07:33:00 GMT"),
        ];
        let failure = reply(429, &headers, "").list().unwrap_err();
        assert_eq!(failure.retry_after_seconds(), Some(300));
    }

    #[test]
    fn the_api_link_is_told_from_other_links() {
        let header = r#"</a,b.css>; rel=preload, </wp-json/>; rel="https://api.w.org/""#;
        let html = "<link rel=icon href=/i.png><LINK href='/wp-json/' rel='https://api.w.org/'>";
        let insecure = [("link", r#"<http://myblog.com/wp-json/>; rel="https://api.w.org/""#)];
        for page in
            [reply(200, &[("link", header)], ""), reply(404, &[], html), reply(200, &insecure, "")]
        {
            assert_eq!(page.api_link().unwrap().as_str(), "https://myblog.com/wp-json/");
        }
    }
}
