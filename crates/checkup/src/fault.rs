//! Each thing that can be wrong, with its words and its advice.

use chrono::{DateTime, Utc};
use wordpress::Address;

use crate::{Finding, FindingId};

const ASK_THE_HOST: &str = "Open the site in a browser. If it does not load there either, ask your host whether the server is running.";
const RECOVER: &str = "A plugin or the theme is the usual cause, often just after an update. Look for WordPress's recovery link in the administrator's e-mail, or ask your host for the error log.";
const RENEW: &str =
    "Renew it in your host's control panel, or ask your host why it is not renewed automatically.";
const LET_US_IN: &str =
    "Open the site in a browser. If it is fine, ask your host to allow the user agent LivingTree.";

/// What one visit or reading shows. It becomes a [`Finding`] once it is believed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    NameGone,
    Silent,
    /// These two are the same, with nothing to show that this computer is online.
    SilentFromHere,
    NameGoneFromHere,
    NoTls,
    Status(u16),
    RedirectLoop,
    CriticalError,
    DatabaseError,
    Unfinished,
    Blank,
    Parked,
    Suspended,
    Missing(u16),
    Installer,
    /// With its host.
    Stranger(String),
    NotWordPress,
    CertificateExpired,
    CertificateForOtherName,
    CertificateChainBroken,
    CertificateUntrusted,
    Maintenance,
    CertificateExpiring(DateTime<Utc>),
    HiddenByPage,
    HiddenByHeader,
    HiddenByRobotsFile,
    /// With the median wait in milliseconds.
    Slow(u32),
    PhpErrors,
    Emptied {
        before: u32,
        left: u32,
    },
    MixedContent,
    NoTitle,
    NoDescription,
    NoSitemap,
    /// With the tests' labels.
    SiteHealth(Vec<String>),
    Moderation(u32),
    Firewall,
    RateLimit,
    Forbidden,
    Password,
    Unreadable,
}

impl Fault {
    pub fn id(&self) -> FindingId {
        self.words().0
    }

    pub fn finding(&self, site: &Address, since: DateTime<Utc>) -> Finding {
        let (id, message, advice) = self.words();
        let link = self.admin_page().map(|page| format!("{site}/wp-admin/{page}"));
        Finding { id, level: id.level(), message, advice: advice.into(), link, since }
    }

    fn admin_page(&self) -> Option<&'static str> {
        match self {
            Self::HiddenByPage => Some("options-reading.php"),
            Self::Slow(_) | Self::SiteHealth(_) => Some("site-health.php"),
            Self::PhpErrors => Some("update-core.php"),
            Self::Emptied { .. } => Some("edit.php?post_status=trash"),
            Self::NoTitle | Self::MixedContent => Some("options-general.php"),
            Self::Moderation(_) => Some("edit-comments.php?comment_status=moderated"),
            _ => None,
        }
    }

    fn words(&self) -> (FindingId, String, &'static str) {
        use FindingId as Id;
        let say = |id, message: &str, advice| (id, message.to_owned(), advice);
        match self {
            Self::NameGone => say(
                Id::Unreachable,
                "The site's name does not resolve to any server.",
                "Ask your registrar whether the domain has expired, and check its DNS records.",
            ),
            Self::Silent => say(Id::Unreachable, "The server does not answer.", ASK_THE_HOST),
            Self::SilentFromHere => say(
                Id::Unreachable,
                "The site cannot be reached from this computer: its server does not answer.",
                "Check that other sites open here. If they do, ask your host whether the server is running.",
            ),
            Self::NameGoneFromHere => say(
                Id::Unreachable,
                "The site cannot be reached from this computer: its name does not resolve.",
                "Check that other sites open here. If they do, ask your registrar whether the domain has expired.",
            ),
            Self::NoTls => say(
                Id::Unreachable,
                "The server does not accept a secure (https) connection.",
                "Ask your host to turn https back on.",
            ),
            Self::Status(status) => say(
                Id::ServerError,
                &format!("The home page answers with a server error ({status})."),
                if matches!(status, 502..=504 | 520..) {
                    "The server behind the site is down or overloaded. If it lasts, ask your host."
                } else {
                    RECOVER
                },
            ),
            Self::RedirectLoop => say(
                Id::ServerError,
                "The home page redirects in a circle.",
                "Check that WordPress, your host and any proxy agree on the site's address, with or without www and https.",
            ),
            Self::CriticalError => {
                say(Id::ServerError, "The home page shows a critical error.", RECOVER)
            }
            Self::DatabaseError => say(
                Id::ServerError,
                "WordPress cannot connect to its database.",
                "Ask your host whether the database is running. If its password has changed, put the new one in wp-config.php.",
            ),
            Self::Unfinished => say(Id::ServerError, "The home page breaks off part-way.", RECOVER),
            Self::Blank => say(Id::BlankPage, "The home page is blank.", RECOVER),
            Self::Parked => say(
                Id::NotTheSite,
                "A parking page answers in place of the site. The domain may have expired.",
                "Renew the domain with your registrar, or check where it points.",
            ),
            Self::Suspended => say(
                Id::NotTheSite,
                "The host says that the account is suspended.",
                "Look for an e-mail from your host, and for an unpaid bill.",
            ),
            Self::Missing(status) => say(
                Id::NotTheSite,
                &format!("The home page is not found ({status})."),
                "Check with your host that the site's files are there, and that the domain points to them.",
            ),
            Self::Installer => say(
                Id::NotTheSite,
                "WordPress's installer answers in place of the site, so anyone could take it over.",
                "Restore the database or wp-config.php from a backup at once. Do not run the installer.",
            ),
            Self::Stranger(host) => say(
                Id::NotTheSite,
                &format!("The address redirects to {host}, which is not this site."),
                "If you have moved it, change its address here. If not, the domain may have expired or the site been broken into: ask your host.",
            ),
            Self::NotWordPress => say(
                Id::NotTheSite,
                "Something other than WordPress answers at this address.",
                "Open it in a browser. Check that the domain has not expired, and that it points to your host.",
            ),
            Self::CertificateExpired => say(
                Id::CertificateInvalid,
                "The site's certificate has expired, so browsers warn readers away.",
                RENEW,
            ),
            Self::CertificateForOtherName => say(
                Id::CertificateInvalid,
                "The site's certificate is for another name, so browsers warn readers away.",
                "Ask your host for a certificate that covers this address.",
            ),
            Self::CertificateChainBroken => say(
                Id::CertificateInvalid,
                "The site's certificate is not trusted: its intermediate certificate is missing, or its issuer unknown.",
                "Ask your host to install the full certificate chain.",
            ),
            Self::CertificateUntrusted => say(
                Id::CertificateInvalid,
                "The site's certificate is not trusted, so browsers warn readers away.",
                "Ask your host for a valid certificate. If you made it yourself, add the site again with its file.",
            ),
            Self::Maintenance => say(
                Id::Maintenance,
                "The site is down for maintenance.",
                "An update ends in a few minutes. If it lasts, delete the file .maintenance in WordPress's folder, or turn off the maintenance plugin.",
            ),
            Self::CertificateExpiring(end) => say(
                Id::CertificateExpiring,
                &format!("The site's certificate expires on {}.", end.format("%-d %B")),
                RENEW,
            ),
            Self::HiddenByPage => say(
                Id::Hidden,
                "The home page tells search engines to keep away.",
                "Under Settings > Reading, untick “Discourage search engines”. If it is not ticked, look in your SEO plugin.",
            ),
            Self::HiddenByHeader => say(
                Id::Hidden,
                "The server tells search engines to keep away, in an X-Robots-Tag header.",
                "Ask your host to remove the header. It is often left over from a staging site.",
            ),
            Self::HiddenByRobotsFile => say(
                Id::Hidden,
                "The site's robots.txt bars search engines.",
                "Remove the line “Disallow: /” from robots.txt.",
            ),
            Self::Slow(wait_ms) => say(
                Id::Slow,
                &format!(
                    "The home page takes {:.1} seconds to start loading.",
                    f64::from(*wait_ms) / 1000.0
                ),
                "Turn on a page cache, and try turning off the newest plugin. If neither helps, ask your host.",
            ),
            Self::PhpErrors => say(
                Id::PhpErrors,
                "PHP warnings are printed on the home page, where readers see them.",
                "Update the plugin or theme that they name, and set WP_DEBUG_DISPLAY to false in wp-config.php.",
            ),
            Self::Emptied { before, left } => say(
                Id::Emptied,
                &format!(
                    "Most of the site's posts and pages are gone: {left} are left of {before}."
                ),
                "Look in the trash, or restore a backup. If you removed them yourself, accept it here.",
            ),
            Self::MixedContent => say(
                Id::MixedContent,
                "The home page loads some files over http, which browsers may block.",
                "Check that both addresses under Settings > General start with https, and update old links.",
            ),
            Self::NoTitle => say(
                Id::NoTitle,
                "The home page has no title for search results and tabs.",
                "Give the site a title under Settings > General.",
            ),
            Self::NoDescription => say(
                Id::NoDescription,
                "The home page has no description for search results.",
                "WordPress adds none by itself. Any SEO plugin lets you write one.",
            ),
            Self::NoSitemap => say(
                Id::NoSitemap,
                "The site has no sitemap for search engines.",
                "WordPress makes one by itself, so check whether a plugin has turned it off.",
            ),
            Self::SiteHealth(labels) => say(
                Id::SiteHealth,
                &format!("Site Health reports: {}.", labels.join("; ")),
                "Open Tools > Site Health, which explains each.",
            ),
            Self::Moderation(1) => {
                say(Id::Moderation, "1 comment awaits approval.", "Approve it, or mark it as spam.")
            }
            Self::Moderation(count) => say(
                Id::Moderation,
                &format!("{count} comments await approval."),
                "Approve them, or mark them as spam.",
            ),
            Self::Firewall => say(
                Id::Blocked,
                "A firewall answers this app, so it cannot tell how the site is.",
                LET_US_IN,
            ),
            Self::RateLimit => say(
                Id::Blocked,
                "The site asks this app for fewer requests, so it cannot tell how the site is.",
                LET_US_IN,
            ),
            Self::Forbidden => say(
                Id::Blocked,
                "The home page is forbidden (403): either a firewall blocks this app, or the host has suspended the account.",
                LET_US_IN,
            ),
            Self::Password => say(
                Id::Blocked,
                "The home page asks for a password, so this app cannot tell how the site is.",
                "If that is as you want it, mute this.",
            ),
            Self::Unreadable => say(
                Id::Blocked,
                "The home page is packed in a way that this app cannot read.",
                "Check the compression settings of your cache plugin or host.",
            ),
        }
    }
}
