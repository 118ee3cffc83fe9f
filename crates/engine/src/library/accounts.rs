//! Signing in and out.

use settings::SiteId;
use url::Url;
use wordpress::{Api, Client, Depth};

use super::polling::connect;
use crate::{Connection, Error, Library, SiteState, Warning};

impl Library {
    /// The page on which the user can make a password for this app.
    pub async fn approval_page(&self, connection: Connection) -> Result<String, Error> {
        Ok(self.find_approval_page(connection).await?.0.into())
    }

    /// With the API of the site that it is for.
    pub(crate) async fn find_approval_page(
        &self,
        connection: Connection,
    ) -> Result<(Url, Api), Error> {
        let address = connection.address.parse()?;
        let settings = self.settings()?;
        let stored = || settings.site_at(&address)?.certificate.clone();
        let (client, api) =
            connect(&address, connection.certificate.or_else(stored).as_deref()).await?;
        let (computer, time) = (gethostname::gethostname(), self.now().format("%F %T"));
        let app_name = format!("Living Tree on {} ({time})", computer.display());
        Ok((client.find_approval_page(&api, &app_name).await.map_err(Error::at(&address))?, api))
    }

    pub(crate) async fn sign_out(&self, id: &SiteId) -> Result<Vec<Warning>, Error> {
        let signed_in = self.stored_state(id)?;
        let site = self.edit(id, |site| site.account = None)?;
        let warnings = self.give_up_password(&signed_in).await;
        self.poll(SiteState { site, record: signed_in.record }, Depth::Quick).await;
        Ok(warnings)
    }

    /// Gives up every password and removes every stored file.
    pub async fn erase(&self) -> Result<Vec<Warning>, Error> {
        self.restore_backdrop()?;
        let mut warnings = Vec::new();
        for site in &self.settings()?.sites {
            warnings.extend(self.give_up_password(&self.state_of(site)?).await);
        }
        self.files().erase()?;
        Ok(warnings)
    }

    /// Revokes the site's password if our approval flow made it, and takes it out of the keyring.
    pub(super) async fn give_up_password(&self, state: &SiteState) -> Vec<Warning> {
        let SiteState { site, record } = state;
        if site.account.is_none() {
            return Vec::new();
        }
        let revoke = async {
            let (login, reading) =
                (self.passwords.login_for(state).await.found()?, record.reading.as_ref()?);
            Client::new(site.certificate.as_deref()).ok()?.revoke(&reading.api, &login).await.ok()
        };
        let mut warnings = Vec::new();
        if !state.is_refused() && revoke.await.is_none() {
            warnings.push(Warning::NotRevoked);
        }
        if self.passwords.delete(&site.id).await.is_err() {
            warnings.push(Warning::NotDeleted(site.id.clone()));
        }
        warnings
    }
}
