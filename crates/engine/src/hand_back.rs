//! Signing in with one approval: WordPress sends the browser to a port on this computer, with the new
//! password.

use std::time::{Duration, Instant};

use tiny_http::{Header, Response, Server};
use url::Url;
use wordpress::Api;

use crate::{Credentials, Error};

/// Long enough to find a password and a second factor.
const PATIENCE: Duration = Duration::from_secs(600);
/// How long the browser gets to fetch the page that takes the password out of its address bar.
const FAREWELL: Duration = Duration::from_secs(2);

/// A sign-in that waits for the user's approval in the browser.
pub struct Approval {
    /// The page to open.
    pub page: String,
    /// The server, and the path that only this approval knows. `None` if the site would refuse to hand
    /// the password back.
    door: Option<(Server, String)>,
}

impl Approval {
    pub(crate) fn new(mut page: Url, api: &Api) -> Self {
        let open = || {
            let secret = format!("/{:016x}{:016x}", getrandom::u64().ok()?, getrandom::u64().ok()?);
            Some((Server::http("127.0.0.1:0").ok()?, secret))
        };
        let door = api.can_hand_back_password().then(open).flatten();
        if let Some((server, secret)) = &door {
            page.query_pairs_mut()
                .append_pair("success_url", &format!("http://{}{secret}", server.server_addr()));
        }
        Self { page: page.into(), door }
    }

    /// It blocks until the user has decided. `None` means that the password has to be pasted.
    pub fn wait(self) -> Result<Option<Credentials>, Error> {
        let Some((server, secret)) = self.door else { return Ok(None) };
        let end = Instant::now() + PATIENCE;
        while let Ok(Some(request)) =
            server.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            let (path, query) = request.url().split_once('?').unwrap_or_default();
            if path != secret {
                let _ = request.respond(Response::empty(404));
                continue;
            }
            let value = |name| {
                url::form_urlencoded::parse(query.as_bytes())
                    .find(|(key, _)| key == name)
                    .map(|(_, it)| it.into_owned())
            };
            let given = value("user_login").zip(value("password"));
            let onwards = Header::from_bytes("Location", "/").expect("the header is ASCII");
            let _ = request.respond(Response::empty(303).with_header(onwards));
            if let Ok(Some(request)) = server.recv_timeout(FAREWELL) {
                let _ = request.respond(Response::from_string(
                    "You can close this tab and go back to Living Tree.",
                ));
            }
            let (user, password) = given.ok_or(Error::NotApproved)?;
            return Ok(Some(Credentials { user, password: password.into() }));
        }
        Ok(None)
    }
}
