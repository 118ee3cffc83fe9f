//! What a server sent.

use chrono::{DateTime, Utc};
use reqwest::header::HeaderMap;
use url::Url;

const MAX_RETRY_AFTER_SECONDS: i64 = 86_400;

/// A whole reply, whatever its status.
pub struct Response {
    /// After redirects.
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Response {
    pub(crate) fn of(response: &reqwest::Response, body: &[u8]) -> Self {
        Self {
            url: response.url().clone(),
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: encoding_rs::UTF_8.decode(body).0.into_owned(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().ok()?.trim())
    }

    pub fn retry_after_seconds(&self) -> Option<u32> {
        let date = |text| DateTime::parse_from_rfc2822(text).ok().map(|date| date.to_utc());
        let value = self.header("retry-after")?;
        // The server's clock may disagree with ours.
        let sent = self.header("date").and_then(date).unwrap_or_else(Utc::now);
        let seconds = value.parse().ok().or_else(|| Some((date(value)? - sent).num_seconds()))?;
        Some(seconds.clamp(0, MAX_RETRY_AFTER_SECONDS) as u32)
    }
}
