//! A site's address, from whatever a person types or pastes.

use std::fmt;
use std::str::FromStr;

use growth::Identity;
use serde::{Deserialize, Serialize};
use text::one_line;
use url::{Host, Url};
use web::{is_web, strip_credentials};

const MAX_LENGTH: usize = 2000;

/// A path stops naming the site at the first of these.
const WORDPRESS_PARTS: [&str; 4] = ["wp-admin", "wp-login.php", "wp-json", "index.php"];

/// An http or https URL with no credentials, query or fragment, whose path ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(Url);

/// These never repeat the input, which may hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("Enter your site's address, such as myblog.com.")]
    Empty,
    #[error("That is not a web address. Enter one such as myblog.com.")]
    Malformed,
    #[error("Only http:// and https:// addresses work. Enter one such as myblog.com.")]
    Scheme,
    #[error("Leave names and passwords out of the address. Enter one such as myblog.com.")]
    Credentials,
}

impl Address {
    pub fn url(&self) -> &Url {
        &self.0
    }

    /// The address as people write it: no `https://`, no final slash and no punycode.
    pub fn label(&self) -> String {
        let (host, _) = idna::domain_to_unicode(self.0.host_str().unwrap_or_default());
        let port = self.0.port().map(|port| format!(":{port}")).unwrap_or_default();
        format!("{host}{port}{}", self.0.path().trim_end_matches('/'))
    }

    /// With its scheme, and with no punycode.
    pub fn readable(&self) -> String {
        format!("{}://{}", self.0.scheme(), self.label())
    }

    /// A site's name as one line of plain text, or this address if it has none.
    pub fn title_for(&self, identity: &Identity) -> String {
        let name = one_line(&html_escape::decode_html_entities(&identity.site_name));
        if name.is_empty() { self.label() } else { name }
    }

    /// Equal for all spellings of one site, whatever the scheme, `www.` or capitals.
    pub fn key(&self) -> String {
        self.label().trim_start_matches("www.").to_lowercase()
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.0)
    }

    /// Whether a password sent here is safe from others on the network.
    pub(crate) fn is_private(&self) -> bool {
        self.0.scheme() == "https" || self.is_loopback()
    }

    /// Whether `url` names the same machine, give or take `www.`.
    pub fn has_host_of(&self, url: &Url) -> bool {
        is_same_host(&self.0, url)
    }

    pub fn has_origin_of(&self, url: &Url) -> bool {
        self.0.origin() == url.origin()
    }

    /// The same place over plain http, if this address is https.
    pub fn over_http(&self) -> Option<Self> {
        let mut url = self.0.clone();
        (url.scheme() == "https" && url.set_scheme("http").is_ok()).then_some(Self(url))
    }

    pub(crate) fn is_on_wordpress_com(&self) -> bool {
        self.0.domain().is_some_and(|name| name.ends_with(".wordpress.com"))
    }

    pub(crate) fn with_path_of(mut self, other: &Self) -> Self {
        self.0.set_path(other.0.path());
        self
    }

    /// The site that a page, an admin screen or an API root belongs to.
    pub(crate) fn containing(mut url: Url) -> Self {
        let is_wordpress = |part: &str| WORDPRESS_PARTS.contains(&part.to_lowercase().as_str());
        let parts = url.path().split('/').filter(|part| !part.is_empty());
        let path: String =
            parts.take_while(|part| !is_wordpress(part)).flat_map(|part| [part, "/"]).collect();
        url.set_path(&format!("/{path}"));
        url.set_query(None);
        url.set_fragment(None);
        strip_credentials(&mut url);
        Self(url)
    }
}

pub(crate) fn is_same_host(a: &Url, b: &Url) -> bool {
    let [a_name, b_name] =
        [a, b].map(|url| url.host_str().map(|host| host.trim_start_matches("www.")));
    a_name == b_name || (is_loopback(a) && is_loopback(b))
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || "\"<>\u{feff}".contains(c));
        if typed.is_empty() {
            return Err(AddressError::Empty);
        }
        let parse = |text: &str| Url::parse(text).map_err(|_| AddressError::Malformed);
        let has_scheme =
            typed.split_once("://").is_some_and(|(head, _)| !head.contains(['/', '?']));
        let url = if typed.len() > MAX_LENGTH {
            return Err(AddressError::Malformed);
        } else if has_scheme {
            parse(typed)?
        } else {
            // Development servers on this computer seldom speak TLS.
            let plain = parse(&format!("http://{typed}"))?;
            if is_loopback(&plain) { plain } else { parse(&format!("https://{typed}"))? }
        };
        if !is_web(&url) {
            return Err(AddressError::Scheme);
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err(AddressError::Credentials);
        }
        Ok(Self::containing(url))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

impl TryFrom<String> for Address {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn address(typed: &str) -> Address {
        typed.parse().unwrap()
    }

    #[test]
    fn what_people_type_is_understood() {
        for (typed, meant) in [
            ("myblog.com", "https://myblog.com"),
            ("  HTTP://MyBlog.COM/ \n", "http://myblog.com"),
            ("\u{a0}<myblog.com>", "https://myblog.com"),
            ("myblog.com:8443/Blog//", "https://myblog.com:8443/Blog"),
            ("myblog.com/blog/wp-admin/post.php?post=3#top", "https://myblog.com/blog"),
            ("myblog.com/wp-login.php?redirect_to=https://myblog.com/", "https://myblog.com"),
            ("myblog.com/wp-json/wp/v2/posts", "https://myblog.com"),
            ("localhost:8080", "http://localhost:8080"),
        ] {
            assert_eq!(address(typed).to_string(), meant);
        }
    }

    #[test]
    fn international_names_connect_in_punycode_and_show_in_unicode() {
        let typed = address("Bücher.example");
        assert_eq!(typed, address("xn--bcher-kva.example"));
        assert_eq!(typed.url().host_str(), Some("xn--bcher-kva.example"));
        assert_eq!(typed.label(), "bücher.example");
    }

    #[test]
    fn each_kind_of_bad_address_is_named() {
        for (typed, error) in [
            (" ", AddressError::Empty),
            ("my blog", AddressError::Malformed),
            ("https://", AddressError::Malformed),
            ("ftp://myblog.com", AddressError::Scheme),
            ("https://me:secret@myblog.com", AddressError::Credentials),
        ] {
            assert_eq!(typed.parse::<Address>(), Err(error), "{typed}");
        }
    }

    #[test]
    fn spellings_of_one_site_share_a_key() {
        assert_eq!(address("http://www.myblog.com/").key(), address("MyBlog.com").key());
        assert_ne!(address("myblog.com/shop").key(), address("myblog.com").key());
    }

    #[test]
    fn only_https_and_this_computer_are_private() {
        assert!(address("myblog.com").is_private());
        assert!(address("http://[::1]:8080").is_private());
        assert!(!address("http://myblog.com").is_private());
        assert!(!address("http://localhost.myblog.com").is_private());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_stored_address_reads_back_the_same(typed in "(https?://)?[a-zü.]{1,9}(/\\PC{0,9}){0,3}") {
            if let Ok(address) = typed.parse::<Address>() {
                prop_assert_eq!(address.to_string().parse(), Ok(address));
            }
        }
    }
}
