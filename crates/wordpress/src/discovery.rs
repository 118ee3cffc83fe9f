//! From an address to the site's API, without credentials.

use serde_json::Value;
use url::Url;
use web::Request;

use crate::address::is_same_host;
use crate::api::{JETPACK_STATS, Root};
use crate::reply::Reply;
use crate::{Address, Api, Client, Failure, Index, Login, languages};

/// Where an API may be, with the page of the site that it would belong to.
struct Candidate {
    root: Root,
    page: Url,
}

impl Client {
    pub async fn discover(&self, address: &Address) -> Result<Api, Failure> {
        self.rediscover(address, None).await
    }

    /// `known` is where the API was before. It is tried last, if the site no longer leads to one.
    pub(crate) async fn rediscover(
        &self,
        address: &Address,
        known: Option<&Api>,
    ) -> Result<Api, Failure> {
        let page = self.send(Request::page(address.url().clone()), None).await;
        let api = match page.and_then(|page| page.check_health().map(|()| page)) {
            Ok(page) => Api {
                major_version: page.major_version(),
                ..self.find_from(&page, address, known).await?
            },
            // A site that is being built, or whose separate front end is away, may have an open API.
            Err(failure) if failure.may_spare_the_api() => {
                let probe = self.probe(&guesses(address.url())[0]).await;
                probe.ok().filter(|api| !api.closed).ok_or(failure)?
            }
            Err(failure) => return Err(failure),
        };
        languages::widen(self, api, address).await
    }

    /// The API that answers at the site's own address, wherever its front page leads. `known` is where
    /// it was before.
    pub async fn api_at(&self, address: &Address, known: Option<&Api>) -> Result<Api, Failure> {
        let earlier =
            known.filter(|api| api.root.wordpress_com_site().is_none() && api.address == *address);
        let earlier =
            earlier.map(|api| Candidate { root: api.root.clone(), page: address.url().clone() });
        let mut failure = Failure::NotWordPress;
        for candidate in guesses(address.url()).into_iter().chain(earlier) {
            match self.probe(&candidate).await {
                // Where it has been redirected is where the site now is.
                Ok(api) if !is_same_server(&api.root.0, &candidate.root.0) => {
                    return Ok(Api { address: Address::containing(api.root.0.clone()), ..api });
                }
                Ok(api) => return Ok(api),
                Err(Failure::Garbled | Failure::NoRoute) => {}
                Err(other) => failure = other,
            }
        }
        Err(failure)
    }

    async fn find_from(
        &self,
        page: &Reply,
        typed: &Address,
        known: Option<&Api>,
    ) -> Result<Api, Failure> {
        let landed = &page.0.url;
        let link = page.api_link().map(|link| Candidate { root: Root(link), page: landed.clone() });
        let mut failure = match link {
            _ if page.is_login_page() => Failure::Private,
            Some(_) => Failure::Garbled,
            None if typed.is_on_wordpress_com() => Failure::PrivateOnWordPressCom,
            None => Failure::NotWordPress,
        };
        // A front page may redirect to a language, a log-in form or a headless site's front end, so
        // the typed address counts too.
        let mut bases = vec![Address::containing(landed.clone()), typed.clone()];
        bases.dedup();
        let earlier =
            known.map(|api| Candidate { root: api.root.clone(), page: typed.url().clone() });
        let mut candidates: Vec<_> =
            link.into_iter().chain(bases.iter().flat_map(|base| guesses(base.url()))).collect();
        candidates
            .extend(earlier.filter(|it| candidates.iter().all(|other| other.root != it.root)));

        let mut rest = &candidates[..];
        while let [candidate, others @ ..] = rest {
            rest = others;
            match self.probe(candidate).await {
                Ok(api) => return Ok(api),
                Err(Failure::Garbled | Failure::NoRoute) => {}
                Err(other) if other.is_about_one_route() || other == Failure::Unreachable => {
                    failure = other
                }
                Err(other) => {
                    // That server is in trouble, and is not pressed. Another may still have the API.
                    let is_elsewhere =
                        |it: &Candidate| !is_same_server(&it.root.0, &candidate.root.0);
                    rest = &rest[rest.iter().position(is_elsewhere).ok_or(other.clone())?..];
                    failure = other;
                }
            }
        }
        Err(failure)
    }

    async fn probe(&self, Candidate { root, page }: &Candidate) -> Result<Api, Failure> {
        let reply = self.get(root.index_url(), None).await?;
        let answer = reply.object();
        let root = Root::from_index_url(reply.0.url);
        let (closed, index) = match answer {
            Ok(json) => (false, self.describe(&root, &json, None).await.ok_or(Failure::Garbled)?),
            Err(Failure::Closed) => (true, Index::default()),
            Err(failure) => return Err(failure),
        };
        Ok(Api {
            address: front_page(page, &root, &index),
            root,
            closed,
            index,
            language: None,
            major_version: None,
        })
    }

    /// What an index says. WooCommerce registers Jetpack's namespace too, so that alone proves
    /// nothing, and the stats route is asked whether it is there.
    pub(crate) async fn describe(
        &self,
        root: &Root,
        json: &Value,
        login: Option<&Login>,
    ) -> Option<Index> {
        let mut index = Index::from_json(json)?;
        if !index.has_jetpack && Index::has_namespace(json, "jetpack/v4") {
            let reply = self.get(root.url(JETPACK_STATS, &[]), login).await;
            index.has_jetpack =
                matches!(reply.and_then(|it| it.object()), Ok(_) | Err(Failure::Closed));
        }
        Some(index)
    }
}

/// The first works whatever the site's permalinks are.
fn guesses(base: &Url) -> Vec<Candidate> {
    let roots = ["?rest_route=/", "wp-json/"].into_iter().filter_map(|root| base.join(root).ok());
    roots.map(|root| Candidate { root: Root(root), page: base.clone() }).collect()
}

/// The site's own address, given some page of it. A page can name an API on any host, and that
/// must not make the other host the one that is trusted with the password.
fn front_page(page: &Url, root: &Root, index: &Index) -> Address {
    let is_own = root.wordpress_com_site().is_none() && is_same_server(&root.0, page);
    let mut url = if is_own { root.0.clone() } else { page.clone() };
    let home = index.home.as_deref().and_then(|home| Url::parse(home).ok());
    match home.filter(|home| is_same_server(home, &url)) {
        Some(home) => url.set_path(home.path()),
        None if !is_own => url.set_path("/"),
        None => {}
    }
    Address::containing(url)
}

fn is_same_server(a: &Url, b: &Url) -> bool {
    is_same_host(a, b) && a.port() == b.port()
}
