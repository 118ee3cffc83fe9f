//! HTTP within the limits, and the one place where a password is put on the wire.

use std::error::Error;
use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT, LOCATION};
use reqwest::{Certificate, Method, Response, redirect};
use url::Url;

use crate::address::strip_credentials;
use crate::login::check_destination;
use crate::reply::Reply;
use crate::{Failure, Login};

const MAX_BODY_BYTES: usize = 8 << 20;
const MAX_REDIRECTS: usize = 5;
/// For a whole exchange, redirects and body included.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const USER_AGENT: &str = concat!("LivingTree/", env!("CARGO_PKG_VERSION"), " (desktop wallpaper)");

/// Talks to one site.
pub struct Client(reqwest::Client);

impl Client {
    /// Trusts the system's authorities and, if given, one more certificate in PEM format.
    pub fn new(certificate: Option<&str>) -> Result<Self, Failure> {
        let extra = certificate.map(|pem| Certificate::from_pem(pem.as_bytes())).transpose();
        reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .redirect(redirect::Policy::none())
            .tls_certs_merge(extra.map_err(|_| Failure::BadCertificate)?)
            .build()
            .map(Self)
            .map_err(|_| Failure::NoTls)
    }

    pub(crate) async fn get(&self, url: Url, login: Option<&Login>) -> Result<Reply, Failure> {
        self.send(Method::GET, url, login).await
    }

    pub(crate) async fn send(
        &self,
        method: Method,
        mut url: Url,
        login: Option<&Login>,
    ) -> Result<Reply, Failure> {
        let deadline = Instant::now() + TIME_LIMIT;
        for _ in 0..=MAX_REDIRECTS {
            strip_credentials(&mut url);
            let mut request = self
                .0
                .request(method.clone(), url.clone())
                .header(ACCEPT, "application/json, */*;q=0.8")
                .timeout(deadline.saturating_duration_since(Instant::now()));
            if let Some(login) = login {
                check_destination(&login.site, &url)?;
                request = request.basic_auth(&login.user, Some(login.password.reveal()));
            }
            let response = request.send().await.map_err(classify)?;
            match redirect_target(&response) {
                Some(target) => url = target,
                None => return read_reply(response).await,
            }
        }
        Err(Failure::Redirects)
    }
}

fn redirect_target(response: &Response) -> Option<Url> {
    let location =
        response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    response.url().join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

async fn read_reply(mut response: Response) -> Result<Reply, Failure> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(classify)? {
        if body.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(Failure::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Reply {
        url: response.url().clone(),
        status: response.status().as_u16(),
        headers: response.headers().clone(),
        text: encoding_rs::UTF_8.decode(&body).0.into_owned(),
    })
}

/// Neither reqwest nor native-tls has a type for these causes, so their wording has to tell.
fn classify(error: reqwest::Error) -> Failure {
    let causes = || std::iter::successors(error.source(), |&cause| cause.source());
    let tls = causes().find_map(|cause| cause.downcast_ref::<native_tls::Error>());
    match tls {
        _ if error.is_timeout() => Failure::Timeout,
        Some(tls) if tls.to_string().contains("certificate") => Failure::Untrusted,
        Some(_) => Failure::NoTls,
        None if causes().any(|cause| cause.to_string().starts_with("dns error")) => {
            Failure::NoSuchHost
        }
        None => Failure::Unreachable,
    }
}
