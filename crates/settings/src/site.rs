//! One site of the list.

use std::fmt;

use checkup::FindingId;
use growth::{Form, Identity};
use scenes::Land;
use serde::{Deserialize, Serialize};
use text::one_line;
use ts_rs::TS;
use wordpress::Address;

/// An entry of the user's list: what was chosen for a site. What it has said is in its [`crate::Record`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    pub id: SiteId,
    pub address: Address,
    /// What seeded the tree. It is taken at the first connection and changes only on request.
    pub identity: Option<Identity>,
    #[serde(default)]
    pub form: Form,
    /// A site from before there were lands has none stored, and stays in the valley.
    #[serde(default)]
    pub land: Land,
    pub account: Option<Account>,
    /// One more certificate to trust for this site, in PEM format.
    pub certificate: Option<String>,
    /// The ids of the findings that colour nothing. They are text, so that a later version's stay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub muted: Vec<String>,
    /// Whether its home page is left alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unwatched: bool,
    /// The user's own name for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What it now calls itself, if that is not its identity's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub present_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Whether it is left out when sites take turns on the wallpaper.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skips_turn: bool,
    /// Whether another site of the list had the same title when that was read.
    #[serde(skip)]
    pub has_namesake: bool,
}

impl Site {
    pub fn new(id: SiteId, address: Address) -> Self {
        Self {
            id,
            address,
            identity: None,
            form: Form::default(),
            land: Land::default(),
            account: None,
            certificate: None,
            muted: Vec::new(),
            unwatched: false,
            name: None,
            present_name: None,
            group: None,
            skips_turn: false,
            has_namesake: false,
        }
    }

    /// What it is called, as one line of plain text.
    pub fn title(&self) -> String {
        let named = [&self.name, &self.present_name].into_iter().flatten().map(|it| one_line(it));
        let seeded = self.identity.iter().map(|identity| self.address.title_for(identity));
        named.chain(seeded).find(|it| !it.is_empty()).unwrap_or_else(|| self.address.label())
    }

    /// One that is shown without being added. It finds its last good tree again by its id.
    pub fn guest(address: &Address) -> Self {
        let hash = Identity { site_url: address.key(), ..Identity::default() }.seed();
        Self::new(SiteId(format!("guest-{hash:08x}")), address.clone())
    }

    pub fn mutes(&self, finding: FindingId) -> bool {
        self.muted.iter().any(|id| id.parse() == Ok(finding))
    }

    pub fn is_guest(&self) -> bool {
        self.id == Self::guest(&self.address).id
    }
}

/// The password is in the keyring, under the site's id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub user: String,
    /// Once refused, a password is not tried again: failed log-ins get people locked out.
    #[serde(default)]
    pub refused: bool,
}

/// Letters, digits and hyphens, so that it can name a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct SiteId(String);

impl SiteId {
    pub fn random() -> Self {
        Self(format!("{:016x}", fastrand::u64(..)))
    }
}

impl TryFrom<String> for SiteId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        let is_safe = id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if is_safe && (1..=64).contains(&id.len()) {
            Ok(Self(id))
        } else {
            Err("a site's id must be 1 to 64 letters, digits or hyphens")
        }
    }
}

impl fmt::Display for SiteId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
