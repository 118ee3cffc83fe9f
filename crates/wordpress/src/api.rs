//! Where a site's REST API is, and what it says about itself.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use crate::Address;
use crate::fields::{cut_short, number};
use crate::provider::{COUNTERS, Counter, Provider};

pub(crate) const JETPACK_STATS: &str = "jetpack/v4/module/stats/data";

const INDEX_FIELDS: (&str, &str) = ("_fields", "name,home,namespaces,authentication,gmt_offset");

/// A site as discovery found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Api {
    /// The site's front page, after redirects.
    pub address: Address,
    pub(crate) root: Root,
    /// Whether visitors are refused.
    #[serde(default)]
    pub closed: bool,
    #[serde(default)]
    pub index: Index,
    /// Set if the site has several languages, and this root may show only that one.
    pub(crate) language: Option<String>,
    /// The first number of its version, if its front page tells.
    pub(crate) major_version: Option<u32>,
}

impl Api {
    /// The site's name as it is sent, unless the index is closed.
    pub fn name(&self) -> Option<&str> {
        self.index.name.as_deref()
    }
}

/// The API's description of the site. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Index {
    /// As sent: HTML-escaped.
    pub(crate) name: Option<String>,
    pub(crate) home: Option<String>,
    /// Whether OpenStation's routes are there.
    pub has_plugin: bool,
    /// Whether Jetpack's stats are there.
    pub has_jetpack: bool,
    /// The other plugins that count visits.
    pub(crate) counters: Vec<Provider>,
    /// How far the site's zone is ahead of UTC.
    pub(crate) zone_minutes: i16,
    pub(crate) passwords_disabled: bool,
    pub(crate) approval_page: Option<Url>,
}

impl Index {
    pub(crate) fn from_json(json: &Value) -> Option<Self> {
        ["name", "home", "namespaces", "routes"].iter().find_map(|key| json.get(key))?;
        let text = |key: &str| json[key].as_str().map(cut_short);
        let passwords = &json["authentication"]["application-passwords"];
        Some(Self {
            name: text("name"),
            home: text("home").filter(|home| !home.is_empty()),
            has_plugin: Self::has_namespace(json, "desktop-mode/v1"),
            has_jetpack: Self::has_namespace(json, COUNTERS[0].namespace),
            counters: COUNTERS[1..]
                .iter()
                .filter(|it| Self::has_namespace(json, it.namespace))
                .map(|it| it.provider)
                .collect(),
            zone_minutes: (number(&json["gmt_offset"]).unwrap_or(0.0).clamp(-24.0, 24.0) * 60.0)
                as i16,
            passwords_disabled: json.get("authentication").is_some() && passwords.is_null(),
            approval_page: passwords["endpoints"]["authorization"]
                .as_str()
                .and_then(|url| cut_short(url).parse().ok()),
        })
    }

    pub(crate) fn counters(&self) -> impl Iterator<Item = &'static Counter> {
        COUNTERS.iter().filter(|it| match it.provider {
            Provider::Jetpack => self.has_jetpack,
            other => self.counters.contains(&other),
        })
    }

    pub(crate) fn has_namespace(json: &Value, namespace: &str) -> bool {
        json["namespaces"].as_array().is_some_and(|all| all.iter().any(|one| one == namespace))
    }
}

/// `…/wp-json/`, `…/?rest_route=/`, or WordPress.com's `…/?rest_route=/sites/HOST`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Root(pub Url);

impl Root {
    pub fn index_url(&self) -> Url {
        let mut url = self.0.clone();
        url.query_pairs_mut().extend_pairs([INDEX_FIELDS]);
        url
    }

    /// The root that a request for [`Self::index_url`] was redirected to.
    pub fn from_index_url(mut url: Url) -> Self {
        remove_parameter(&mut url, INDEX_FIELDS.0);
        Self(url)
    }

    pub fn url(&self, route: &str, query: &[(&str, &str)]) -> Url {
        let mut url = self.0.clone();
        if let Some(site) = self.wordpress_com_site() {
            url.set_query(None);
            url.set_path(&route.replacen("wp/v2/", &format!("wp/v2/sites/{site}/"), 1));
        } else if self.rest_route().is_some() {
            remove_parameter(&mut url, "rest_route");
            url.query_pairs_mut().append_pair("rest_route", &format!("/{route}"));
        } else {
            url.set_path(&format!("{}/{route}", self.0.path().trim_end_matches('/')));
        }
        url.query_pairs_mut().extend_pairs(query);
        url
    }

    pub fn without(&self, parameter: &str) -> Self {
        let mut url = self.0.clone();
        remove_parameter(&mut url, parameter);
        Self(url)
    }

    pub fn wordpress_com_site(&self) -> Option<String> {
        Some(self.rest_route()?.strip_prefix("/sites/")?.trim_end_matches('/').to_owned())
    }

    fn rest_route(&self) -> Option<String> {
        self.0.query_pairs().find(|(key, _)| key == "rest_route").map(|(_, route)| route.into())
    }
}

fn remove_parameter(url: &mut Url, name: &str) {
    let kept: Vec<_> = url.query_pairs().into_owned().filter(|(key, _)| key != name).collect();
    url.set_query(None);
    if !kept.is_empty() {
        url.query_pairs_mut().extend_pairs(kept);
    }
}
