//! One exchange, and the one place where a password is put on the wire.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use reqwest::header::{ACCEPT, CONTENT_ENCODING, LOCATION};
use reqwest::{Certificate, Method, redirect};
use tower::util::MapFutureLayer;
use url::Url;

use crate::{HttpError, Response, connecting};

const MAX_BODY_BYTES: usize = 8 << 20;
pub(crate) const PAGE_TYPES: &str = "text/html, */*;q=0.8";
pub(crate) const MAX_REDIRECTS: usize = 5;
/// For a whole exchange, redirects and body included.
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// Long enough to span the requests of one poll, and short enough to hold no server's slot for long.
const IDLE_CONNECTION: Duration = Duration::from_secs(4);
/// How old a client must be before a failure has it made anew.
const RENEWAL: Duration = Duration::from_secs(120);
const USER_AGENT: &str = concat!("LivingTree/", env!("CARGO_PKG_VERSION"), " (desktop wallpaper)");

/// By the extra certificate that each trusts. Making one loads the system's certificates, which
/// takes ten times the CPU of a whole poll.
static CLIENTS: Mutex<BTreeMap<Option<String>, Http>> = Mutex::new(BTreeMap::new());

/// Makes requests. All that trust the same certificates share their connections.
#[derive(Clone)]
pub struct Http {
    pub(crate) client: reqwest::Client,
    made_at: Instant,
}

pub struct Request<'a> {
    pub method: Method,
    pub url: Url,
    pub accept: &'static str,
    /// It follows no redirect to another origin.
    pub secret: Option<Secret<'a>>,
}

/// For HTTP's basic authentication.
#[derive(Clone, Copy)]
pub struct Secret<'a> {
    pub user: &'a str,
    pub password: &'a str,
}

impl Request<'_> {
    /// For an API's answer.
    pub fn data(url: Url) -> Self {
        Self { method: Method::GET, url, accept: "application/json, */*;q=0.8", secret: None }
    }

    /// For a page as a reader gets it. Page caches pass over a request that prefers JSON.
    pub fn page(url: Url) -> Self {
        Self { accept: PAGE_TYPES, ..Self::data(url) }
    }

    pub fn delete(url: Url) -> Self {
        Self { method: Method::DELETE, ..Self::data(url) }
    }
}

impl Http {
    /// Trusts the system's authorities and, if given, one more certificate in PEM format.
    pub fn trusting(certificate: Option<&str>) -> Result<Self, HttpError> {
        let mut clients = CLIENTS.lock();
        let key = certificate.map(str::to_owned);
        if let Some(http) = clients.get(&key) {
            return Ok(http.clone());
        }
        let extra = certificate.map(|pem| Certificate::from_pem(pem.as_bytes())).transpose();
        let client = reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .redirect(redirect::Policy::none())
            .tls_info(true)
            .connector_layer(MapFutureLayer::new(connecting::timed))
            .pool_idle_timeout(IDLE_CONNECTION)
            .tls_certs_merge(extra.map_err(|_| HttpError::BadCertificate)?)
            .build()
            .map_err(|_| HttpError::LocalTls)?;
        Ok(clients.entry(key).or_insert(Self { client, made_at: Instant::now() }).clone())
    }

    pub async fn send(&self, request: Request<'_>) -> Result<Response, HttpError> {
        let Request { method, mut url, accept, secret } = request;
        let deadline = Instant::now() + TIME_LIMIT;
        let mut visited = Vec::new();
        while visited.len() <= MAX_REDIRECTS {
            strip_credentials(&mut url);
            let mut builder = (self.client.request(method.clone(), url.clone()))
                .header(ACCEPT, accept)
                .timeout(deadline.saturating_duration_since(Instant::now()));
            if let Some(Secret { user, password }) = secret {
                builder = builder.basic_auth(user, Some(password));
            }
            let response = builder.send().await.inspect_err(|_| forget_old_clients())?;
            let Some(target) = redirect_target(&response) else { return read(response).await };
            if secret.is_some() && target.origin() != url.origin() {
                return Err(HttpError::LeavesOrigin);
            }
            let is_downgrade = url.scheme() == "https" && target.scheme() == "http";
            visited.push(url);
            url = if is_downgrade { stay_secure(target, &visited)? } else { target };
        }
        Err(HttpError::TooManyRedirects)
    }
}

/// A client keeps the system's proxy and certificates as they were when it was made, and a failure
/// may be due to a change in those.
pub(crate) fn forget_old_clients() {
    CLIENTS.lock().retain(|_, http| http.made_at.elapsed() < RENEWAL);
}

pub fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// A site may put credentials in a link or a redirect, and they are not ours to send or store.
pub fn strip_credentials(url: &mut Url) {
    // These fail only for URLs that cannot have credentials.
    let _ = url.set_username("");
    let _ = url.set_password(None);
}

/// Plain http is never used unasked. A server that only names http on its way to `www.` or to a
/// final slash is followed over https.
fn stay_secure(mut target: Url, visited: &[Url]) -> Result<Url, HttpError> {
    strip_credentials(&mut target);
    let mut secure = target.clone();
    let has_twin = target.port().is_none() && secure.set_scheme("https").is_ok();
    if has_twin && !visited.contains(&secure) {
        Ok(secure)
    } else {
        Err(HttpError::Downgraded(target))
    }
}

pub(crate) fn redirect_target(response: &reqwest::Response) -> Option<Url> {
    let location =
        response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    response.url().join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

pub(crate) fn check_packing(response: &reqwest::Response) -> Result<(), HttpError> {
    // The header is still there only if reqwest has not undone it. Some servers put a charset in it.
    match response.headers().get(CONTENT_ENCODING).and_then(|it| it.to_str().ok()) {
        Some(name @ ("br" | "zstd" | "compress")) => Err(HttpError::Encoding(name.into())),
        _ => Ok(()),
    }
}

async fn read(mut response: reqwest::Response) -> Result<Response, HttpError> {
    check_packing(&response)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(of_body)? {
        if body.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(HttpError::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Response::of(&response, &body))
}

/// Bytes that make no sense are the decompressor's complaint. A broken connection has other kinds.
fn of_body(error: reqwest::Error) -> HttpError {
    let is_nonsense = std::iter::successors(error.source(), |&cause| cause.source())
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::InvalidInput));
    if is_nonsense { HttpError::Encoding("damaged gzip or deflate".into()) } else { error.into() }
}

#[test]
fn a_redirect_to_http_is_followed_only_as_far_as_it_leads_back_to_https() {
    let url = |text: &str| Url::parse(text).unwrap();
    let visited = [url("https://myblog.com/")];
    let follow = |target| stay_secure(url(target), &visited);
    assert_eq!(follow("http://www.myblog.com/"), Ok(url("https://www.myblog.com/")));
    for target in ["http://myblog.com/", "http://myblog.com:8080/"] {
        assert_eq!(follow(target), Err(HttpError::Downgraded(url(target))));
    }
}
