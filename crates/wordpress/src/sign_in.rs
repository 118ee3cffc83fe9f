//! Application Passwords: asking for one, checking it and giving it back.

use url::Url;
use web::Request;

use crate::login::check_destination;
use crate::{Address, Api, Client, Failure, Login};

/// Marks the passwords that our approval flow created, which are the only ones we may revoke.
const APP_ID: &str = "6f1d3c0e-52b7-4c1a-9e84-7a3b5d20c9f6";
const APPROVAL_PATH: &str = "wp-admin/authorize-application.php";

impl Api {
    /// Fails if no password could work here, which spares the site a failed log-in.
    pub fn check_sign_in(&self) -> Result<(), Failure> {
        if self.root.wordpress_com_site().is_some() {
            return Err(Failure::WordPressCom);
        }
        check_destination(&self.address, &self.root.0)?;
        if self.index.passwords_disabled { Err(Failure::PasswordsDisabled) } else { Ok(()) }
    }

    /// Whether the approval page will hand a password back to a port on this computer. A live site
    /// before 7.0 shows a dead end instead, and one under development does not.
    pub fn can_hand_back_password(&self) -> bool {
        let is_local =
            |name: &str| [".local", ".test", ".localhost"].iter().any(|it| name.ends_with(it));
        self.major_version >= Some(7)
            || self.address.is_loopback()
            || self.address.url().domain().is_some_and(is_local)
    }

    /// What signing in adds on this site, and whose account that takes.
    pub fn sign_in_offer(&self) -> String {
        let visits = self
            .index
            .counters()
            .map(|it| format!("Real visits from {} need {}.", it.provider.name(), it.role));
        let plugin =
            self.index.has_plugin.then(|| "OpenStation's figures need any account.".to_owned());
        let core =
            "Waiting comments need someone who may write posts, and Site Health an administrator."
                .to_owned();
        let access = self
            .closed
            .then(|| "This site shows its figures only to people who are signed in.".to_owned());
        access.into_iter().chain(visits).chain(plugin).chain([core]).collect::<Vec<_>>().join(" ")
    }

    /// The page on which the user approves a new password. Some versions of WordPress refuse an
    /// `app_name` that was used before.
    pub fn approval_page(&self, app_name: &str) -> Result<Url, Failure> {
        self.check_sign_in()?;
        let named = self.index.approval_page.clone().filter(is_fit_for_a_password);
        Ok(for_app(named.unwrap_or_else(|| approval_page_of(&self.address)), app_name))
    }
}

impl Client {
    /// [`Api::approval_page`], also where a closed index does not name it. WordPress may live in a
    /// folder or on a host of its own, and redirects a bare `/wp-admin` there.
    pub async fn find_approval_page(&self, api: &Api, app_name: &str) -> Result<Url, Failure> {
        let guess = api.approval_page(app_name)?;
        let admin =
            api.address.url().join("wp-admin").ok().filter(|_| api.index.approval_page.is_none());
        let Some(admin) = admin else { return Ok(guess) };
        let Ok(reply) = self.send(Request::page(admin), None).await else { return Ok(guess) };
        let landed = reply.0.url;
        let wanted = landed.query_pairs().find(|(key, _)| key == "redirect_to");
        let admin = wanted.and_then(|(_, url)| Url::parse(&url).ok()).unwrap_or(landed);
        let is_wordpress =
            ["/wp-admin/", "/wp-login.php"].iter().any(|it| admin.path().ends_with(it));
        Ok(match is_wordpress && is_fit_for_a_password(&admin) {
            true => for_app(approval_page_of(&Address::containing(admin)), app_name),
            false => guess,
        })
    }

    /// Checks a password with one request. Public routes answer a wrong password with 200.
    pub async fn verify(&self, api: &Api, login: &Login) -> Result<(), Failure> {
        api.check_sign_in()?;
        let reply =
            self.get(api.root.url("wp/v2/users/me", &[("_fields", "id")]), Some(login)).await?;
        let failure = match reply.object() {
            Ok(user) if user.get("id").is_some() => return Ok(()),
            Ok(_) => Failure::Garbled,
            Err(failure) => failure,
        };
        let Some(error) = reply.rest_error().filter(|_| failure == Failure::Closed) else {
            return Err(failure);
        };
        Err(match error.code.as_str() {
            "application_passwords_disabled" => Failure::PasswordsDisabled,
            "application_passwords_disabled_for_user" => Failure::PasswordsDisabledForUser,
            "incorrect_password" | "invalid_username" | "invalid_email" => Failure::PasswordRefused,
            // WordPress answers 403 only to someone whom it has recognised.
            _ if error.status == 403 => Failure::SignInForbidden,
            // A closed index has not told whether passwords are on.
            _ if api.closed && api.index.approval_page.is_none() => Failure::NotLetIn,
            _ => Failure::PasswordRefused,
        })
    }

    /// Revokes the password, unless the user made it by hand and may be using it elsewhere. It fails
    /// if the site will not say which of the two it is.
    pub async fn revoke(&self, api: &Api, login: &Login) -> Result<(), Failure> {
        let url =
            |end: &str| api.root.url(&format!("wp/v2/users/me/application-passwords/{end}"), &[]);
        let about = self.get(url("introspect"), Some(login)).await?.object()?;
        let is_uuid = |text: &&str| text.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
        let uuid = about["uuid"].as_str().filter(is_uuid).ok_or(Failure::Garbled)?;
        if about["app_id"] != APP_ID {
            return Ok(());
        }
        let answer = self.send(Request::delete(url(uuid)), Some(login)).await?.object()?;
        if answer["deleted"] == true { Ok(()) } else { Err(Failure::Garbled) }
    }
}

/// The user is about to log in there.
fn is_fit_for_a_password(url: &Url) -> bool {
    web::is_web(url) && Address::containing(url.clone()).is_private()
}

fn approval_page_of(wordpress: &Address) -> Url {
    let mut url = wordpress.url().clone();
    url.set_path(&format!("{}{APPROVAL_PATH}", url.path()));
    url
}

fn for_app(mut page: Url, app_name: &str) -> Url {
    web::strip_credentials(&mut page);
    page.query_pairs_mut().extend_pairs([("app_name", app_name), ("app_id", APP_ID)]);
    page
}
