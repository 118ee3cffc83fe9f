//! Fetching a page as a reader does, and timing it.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::tls::TlsInfo;
use url::Url;

use crate::connecting::timing_connections;
use crate::http::{MAX_REDIRECTS, PAGE_TYPES, check_packing, forget_old_clients, redirect_target};
use crate::{Http, HttpError, Response, strip_credentials};

/// For the headers, redirects included. A reader has left long before.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);
/// For the body, which is then judged on what has come.
const BODY_LIMIT: Duration = Duration::from_secs(10);
/// Of a film or a download, the start tells all that we need.
const MAX_BINARY_BYTES: usize = 16 << 10;

/// A page, as far as it was read.
pub struct Visit {
    pub response: Response,
    /// Whether the body was too long or too slow, or broke off.
    pub is_cut: bool,
    /// From the last request to its first byte, less the time to connect.
    pub wait: Duration,
    /// In DER format.
    pub certificate: Option<Vec<u8>>,
    /// Who answered, unless that was a proxy.
    pub server: Option<IpAddr>,
}

impl Http {
    /// It carries no password, so it follows redirects anywhere, as a browser would.
    pub async fn visit(
        &self,
        mut url: Url,
        headers: &[(&str, &str)],
        max_bytes: usize,
    ) -> Result<Visit, HttpError> {
        let deadline = Instant::now() + ANSWER_LIMIT;
        for _ in 0..=MAX_REDIRECTS {
            strip_credentials(&mut url);
            let request = self.client.get(url.clone()).header(ACCEPT, PAGE_TYPES);
            let request =
                headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
            let start = Instant::now();
            let (sent, connecting) =
                timing_connections(tokio::time::timeout_at(deadline.into(), request.send())).await;
            let response =
                sent.map_err(|_| HttpError::Timeout)?.inspect_err(|_| forget_old_clients())?;
            match redirect_target(&response) {
                Some(target) => url = target,
                None => {
                    return read(response, start.elapsed().saturating_sub(connecting), max_bytes)
                        .await;
                }
            }
        }
        Err(HttpError::TooManyRedirects)
    }
}

async fn read(
    mut response: reqwest::Response,
    wait: Duration,
    max_bytes: usize,
) -> Result<Visit, HttpError> {
    check_packing(&response)?;
    let kind = response.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok());
    let is_text = kind.is_none_or(|kind| kind.starts_with("text/") || kind.contains("xml"));
    let max_bytes = if is_text { max_bytes } else { max_bytes.min(MAX_BINARY_BYTES) };
    let mut body = Vec::new();
    let read_all = async {
        while let Some(chunk) = response.chunk().await.ok()? {
            let room = max_bytes - body.len();
            body.extend_from_slice(&chunk[..chunk.len().min(room)]);
            (chunk.len() <= room).then_some(())?;
        }
        Some(())
    };
    let is_cut = tokio::time::timeout(BODY_LIMIT, read_all).await.ok().flatten().is_none();
    let port = response.url().port_or_known_default();
    Ok(Visit {
        is_cut,
        wait,
        certificate: response
            .extensions()
            .get::<TlsInfo>()
            .and_then(|it| it.peer_certificate())
            .map(Vec::from),
        server: response.remote_addr().filter(|it| Some(it.port()) == port).map(|it| it.ip()),
        response: Response::of(&response, &body),
    })
}
