//! Adding many sites at once, from a list of addresses or from an export.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use futures_util::{StreamExt, stream};
use growth::Identity;
use roster::{Line, RosterError};
use scenes::Land;
use serde::Serialize;
use settings::{Export, ExportError, Site, SiteId};
use ts_rs::TS;
use wordpress::{Address, Depth, Failure};

use super::polling::connect;
use crate::error::MAX_SITES;
use crate::{Error, Library, SiteState};

/// They may all be on one host.
const SITES_AT_ONCE: usize = 8;

/// Sites that are to be added.
#[derive(Debug)]
pub struct Incoming(Content);

#[derive(Debug)]
enum Content {
    List(Vec<Line>),
    Export(Export),
}

/// What became of one line of a list, or of one site of an export.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Arrival {
    pub line: usize,
    /// The address as it was given. Plain text.
    pub text: String,
    pub outcome: Outcome,
    /// What went wrong, and what to do.
    pub message: Option<String>,
    pub site: Option<SiteId>,
    pub can_add_anyway: bool,
    /// The name that the list gave it.
    pub name: Option<String>,
    /// Its place among all that came, since several may share a line.
    #[serde(skip)]
    pub(crate) index: usize,
    /// The site as it would be kept, and why it could not be read.
    #[serde(skip)]
    unread: Option<Box<(Site, Failure)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Added,
    /// Although it could not be read.
    AddedAnyway,
    Duplicate,
    Failed,
    NotAnAddress,
}

impl Incoming {
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Ok(Self(Content::List(roster::read(text.as_bytes())?)))
    }

    /// Each is taken for an address, as a lone one would be.
    pub fn from_addresses(typed: &[String]) -> Self {
        Self(Content::List((1..).zip(typed).map(|(number, it)| Line::typed(number, it)).collect()))
    }

    pub fn from_file(path: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { path: path.into(), cause };
        let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
        let mut start = (&file).take(roster::MAX_BYTES as u64 + 1);
        start.read_to_end(&mut bytes).map_err(unreadable)?;
        if !Export::begins_like_one(&bytes) {
            return Ok(Self(Content::List(roster::read(&bytes)?)));
        }
        if file.metadata().map_err(unreadable)?.len() > Export::MAX_BYTES {
            return Err(ExportError::TooLarge.into());
        }
        (&file).take(Export::MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        match Export::read(&bytes)? {
            export if export.sites.len() > MAX_SITES => {
                Err(RosterError::TooLong(export.sites.len()).into())
            }
            export => Ok(Self(Content::Export(export))),
        }
    }

    /// How many arrivals there will be.
    pub fn count(&self) -> usize {
        match &self.0 {
            Content::List(lines) => lines.len(),
            Content::Export(export) => export.sites.len(),
        }
    }
}

impl Arrival {
    pub(super) fn new(index: usize, line: usize, text: String, outcome: Outcome) -> Self {
        let (message, site, name, unread) = Default::default();
        Self { line, text, outcome, message, site, can_add_anyway: false, name, index, unread }
    }

    pub(super) fn with(self, result: Result<SiteId, Error>) -> Self {
        match result {
            Ok(id) => Self { site: Some(id), ..self },
            Err(Error::Duplicate) => Self { outcome: Outcome::Duplicate, message: None, ..self },
            Err(error) => {
                Self { outcome: Outcome::Failed, message: Some(error.to_string()), ..self }
            }
        }
    }
}

impl Library {
    /// Stores each site as soon as it has been read, so dropping this future keeps those. `anyway`
    /// also keeps those that cannot be read now. The active site stays what it was.
    pub async fn add_several(
        &self,
        incoming: Incoming,
        anyway: bool,
        mut tell: impl FnMut(Arrival),
    ) -> Result<(), Error> {
        let mut lines = match incoming.0 {
            Content::List(lines) => lines,
            Content::Export(export) => return self.unpack(&export, tell).await,
        };
        // A group has one spelling, whatever its capitals in the list.
        let mut groups: Vec<_> =
            self.settings()?.sites.into_iter().flat_map(|it| it.group).collect();
        for group in lines.iter_mut().flat_map(|line| &mut line.group) {
            match groups.iter().find(|it| it.to_lowercase() == group.to_lowercase()) {
                Some(known) => group.clone_from(known),
                None => groups.push(group.clone()),
            }
        }
        let mut keys = self.keys_with_room_for(lines.iter().flat_map(|it| &it.address))?;
        let is_new = |line: &Line| line.address.as_ref().is_ok_and(|it| keys.insert(it.key()));
        let newness: Vec<_> = lines.iter().map(is_new).collect();
        let mut arrivals = stream::iter(lines.into_iter().zip(newness).enumerate())
            .map(|(index, (line, is_new))| self.arrive(index, line, is_new))
            .buffer_unordered(SITES_AT_ONCE);
        let mut added = Vec::new();
        while let Some(mut arrival) = arrivals.next().await {
            if anyway {
                arrival = self.keep_anyway(arrival);
            }
            added.extend(arrival.site.clone().map(|id| (arrival.index, id)));
            tell(arrival);
        }
        added.sort_by_key(|(index, _)| *index);
        let added: Vec<_> = added.into_iter().map(|(_, id)| id).collect();
        // They were stored in the order in which they answered.
        self.files().edit(|settings| {
            settings.sites.sort_by_cached_key(|site| added.iter().position(|id| *id == site.id));
        })?;
        self.visit_now(&added, || {}).await.map(drop)
    }

    /// The keys of the list's addresses, if it can also hold these.
    pub(super) fn keys_with_room_for<'a>(
        &self,
        addresses: impl Iterator<Item = &'a Address>,
    ) -> Result<HashSet<String>, Error> {
        let keys: HashSet<_> = self.settings()?.sites.iter().map(|it| it.address.key()).collect();
        let new: HashSet<_> = addresses.map(Address::key).filter(|it| !keys.contains(it)).collect();
        match keys.len() + new.len() {
            total if total > MAX_SITES => Err(Error::NoRoom(total)),
            _ => Ok(keys),
        }
    }

    async fn arrive(&self, index: usize, line: Line, is_new: bool) -> Arrival {
        let Line { number, text, address, name, group } = line;
        let arrival =
            Arrival { name: name.clone(), ..Arrival::new(index, number, text, Outcome::Added) };
        let site = match address {
            Ok(_) if !is_new => return arrival.with(Err(Error::Duplicate)),
            Ok(address) => Site { name, group, ..Site::new(SiteId::random(), address) },
            Err(error) => {
                let message = Some(error.to_string());
                return Arrival { outcome: Outcome::NotAnAddress, message, ..arrival };
            }
        };
        let added = self.read_and_store(site.clone()).await;
        let unread = match &added {
            Err(error @ Error::Site { failure, .. }) if error.can_add_anyway() => {
                Some(Box::new((site, failure.clone())))
            }
            _ => None,
        };
        Arrival { can_add_anyway: unread.is_some(), unread, ..arrival }.with(added)
    }

    async fn read_and_store(&self, site: Site) -> Result<SiteId, Error> {
        let (client, api) = connect(&site.address, None).await?;
        let address = api.address.clone();
        if self.settings()?.site_at(&address).is_some() {
            return Err(Error::Duplicate);
        }
        let reading = client.read(api, None, None, Depth::Full, self.now()).await;
        let reading = reading.map_err(Error::at(&address))?;
        // A name that the site gives itself is left free to change.
        let name = site.name.filter(|name| *name != reading.title());
        Ok(self.store(Site { address, name, ..site }, Ok(reading), false)?.site.id)
    }

    /// Stores the site of a line that failed, if it is one that may come back.
    pub(crate) fn keep_anyway(&self, mut arrival: Arrival) -> Arrival {
        let Some((site, failure)) = arrival.unread.take().map(|it| *it) else { return arrival };
        let kept = self.store_unread(site, failure).map(|state| state.site.id);
        Arrival { outcome: Outcome::AddedAnyway, can_add_anyway: false, ..arrival }.with(kept)
    }

    /// Its tree is seeded by its first reading, whenever that comes.
    pub(super) fn store_unread(&self, site: Site, failure: Failure) -> Result<SiteState, Error> {
        let seed = Identity { site_url: site.address.key(), ..Identity::default() }.seed();
        self.store(Site { land: Land::of_seed(seed), ..site }, Err(failure), false)
    }
}
