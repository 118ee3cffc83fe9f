//! Requests to one site.

use url::Url;
use web::{Http, Request, Secret};

use crate::login::check_destination;
use crate::reply::Reply;
use crate::{Failure, Login};

/// Talks to one site.
pub struct Client(Http);

impl Client {
    /// Trusts the system's authorities and, if given, one more certificate in PEM format.
    pub fn new(certificate: Option<&str>) -> Result<Self, Failure> {
        Ok(Self(Http::trusting(certificate)?))
    }

    pub(crate) async fn get(&self, url: Url, login: Option<&Login>) -> Result<Reply, Failure> {
        self.send(Request::data(url), login).await
    }

    pub(crate) async fn send(
        &self,
        request: Request<'_>,
        login: Option<&Login>,
    ) -> Result<Reply, Failure> {
        if let Some(login) = login {
            check_destination(&login.site, &request.url)?;
        }
        let secret = login.map(|it| Secret { user: &it.user, password: it.password.reveal() });
        Ok(Reply(self.0.send(Request { secret, ..request }).await?))
    }
}
