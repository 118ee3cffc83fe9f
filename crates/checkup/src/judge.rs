//! What is wrong with a home page. Nothing here does I/O or reads a clock.

use chrono::{DateTime, Utc};
use url::Url;
use web::{HttpError, Visit};
use wordpress::Address;

use crate::Observation;
use crate::certificate::Validity;
use crate::fault::Fault;
use crate::observation::KnownPage;
use crate::page::Page;

/// Words in the title or heading of what hosts and registrars put in a site's place.
const SUSPENDED: [&str; 8] = [
    "account suspended",
    "account has been suspended",
    "account is suspended",
    "site suspended",
    "site has been suspended",
    "site is suspended",
    "hosting suspended",
    "service suspended",
];
const PARKED: [&str; 12] = [
    "domain has expired",
    "domain expired",
    "domain is expired",
    "domain name has expired",
    "domain is for sale",
    "domain may be for sale",
    "domain for sale",
    "buy this domain",
    "domain is parked",
    "parked domain",
    "domain parking",
    "parked free",
];
/// A page with no more text than this says one thing only.
const SHORT_PAGE_BYTES: usize = 600;

/// What the site's API has said for a page that does not look like its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    NotAsked,
    /// It answers as this site's, or has vouched for the same page before.
    Vouches,
    /// It is gone, or another site's.
    Disowns,
}

/// Judges one visit to `site`, which began `at` that time. It is `Err`, with a hash of the page, if
/// only the API can tell whether the page is the site's and that has not been asked.
pub fn judge(
    site: &Address,
    visit: &Result<Visit, HttpError>,
    api: Api,
    at: DateTime<Utc>,
) -> Result<Observation, u32> {
    let visit = match visit {
        Ok(visit) => visit,
        Err(error) => {
            return Ok(Observation { at, faults: vec![of_error(error)], ..Observation::default() });
        }
    };
    let response = &visit.response;
    let page = Page::read(&response.text);
    let is_own_server = is_same_server(site.url(), &response.url);
    let mut observation = Observation {
        at,
        is_unchanged: response.status == 304,
        server: visit.server,
        is_from_portal: response.status == 511,
        retry_after_seconds: response
            .retry_after_seconds()
            .filter(|_| matches!(response.status, 429 | 503)),
        certificate: visit.certificate.as_deref().and_then(Validity::of),
        ..Observation::default()
    };
    if let Some(fault) = reason_for_no_page(visit, &page).filter(|_| !observation.is_unchanged) {
        observation.faults.push(fault);
        return Ok(observation);
    }

    let looks_like_its_own = is_own_server && (page.is_by_wordpress || names_api(visit));
    let hash = growth::hash32(&format!("{} {}", response.url.authority(), page.title));
    match api {
        _ if looks_like_its_own || observation.is_unchanged => {}
        Api::NotAsked => return Err(hash),
        Api::Vouches => observation.known_page.vouched = Some(hash),
        Api::Disowns => {
            let stranger =
                (!is_own_server).then(|| Fault::Stranger(response.url.authority().into()));
            observation
                .faults
                .push(placeholder(&page.text).or(stranger).unwrap_or(Fault::NotWordPress));
            return Ok(observation);
        }
    }
    let header = |name| response.header(name).filter(|it| it.len() < 200).map(str::to_owned);
    Ok(Observation {
        faults: if observation.is_unchanged { Vec::new() } else { flaws(visit, &page, at) },
        wait_ms: Some(visit.wait.as_millis() as u32),
        known_page: KnownPage {
            etag: header("etag"),
            last_modified: header("last-modified"),
            ..observation.known_page
        },
        ..observation
    })
}

pub(crate) fn is_same_server(one: &Url, other: &Url) -> bool {
    let host = |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
    host(one) == host(other) && one.port() == other.port()
}

fn of_error(error: &HttpError) -> Fault {
    match error {
        HttpError::NoSuchHost => Fault::NameGone,
        HttpError::Unreachable | HttpError::Timeout => Fault::Silent,
        HttpError::NoTls | HttpError::Downgraded(_) => Fault::NoTls,
        HttpError::Expired => Fault::CertificateExpired,
        HttpError::WrongName => Fault::CertificateForOtherName,
        HttpError::UnknownIssuer => Fault::CertificateChainBroken,
        HttpError::Untrusted | HttpError::BadCertificate => Fault::CertificateUntrusted,
        HttpError::TooManyRedirects | HttpError::LeavesOrigin => Fault::RedirectLoop,
        HttpError::LocalTls | HttpError::TooLarge | HttpError::Encoding(_) => Fault::Unreadable,
    }
}

fn names_api(visit: &Visit) -> bool {
    let mut links = visit.response.headers.get_all("link").iter();
    links.any(|link| String::from_utf8_lossy(link.as_bytes()).contains("https://api.w.org/"))
}

/// Why a reader does not get the site's page, whoever's the API is.
fn reason_for_no_page(visit: &Visit, page: &Page) -> Option<Fault> {
    let response = &visit.response;
    let (status, path) = (response.status, response.url.path());
    let is_short = page.text.len() < SHORT_PAGE_BYTES && !page.has_articles;
    let is_themed = page.is_by_wordpress || page.has_articles;

    if response.headers.contains_key("cf-mitigated")
        || (status >= 400 && page.title.starts_with("just a moment"))
    {
        return Some(Fault::Firewall);
    }
    if path.ends_with("/wp-admin/install.php")
        || path.ends_with("/wp-admin/setup-config.php")
        || page.is_installer
    {
        return Some(Fault::Installer);
    }
    if path.ends_with("/suspendedpage.cgi") || status == 402 {
        return Some(Fault::Suspended);
    }
    if !is_themed && (status >= 400 || !names_api(visit)) {
        let said = if is_short { &page.text } else { &page.heading };
        if let Some(fault) = placeholder(&page.title).or(placeholder(said)) {
            return Some(fault);
        }
    }
    if status == 503 && response.retry_after_seconds().is_some() {
        return Some(Fault::Maintenance);
    }
    let is_bare = is_short
        && !is_themed
        && ["", "database error", "maintenance", "wordpress › error"]
            .contains(&page.title.as_str());
    let says = |words: &str| {
        (page.is_error_page && page.text.contains(words))
            || (is_bare && page.text.starts_with(words))
    };
    Some(match status {
        _ if says("briefly unavailable for scheduled maintenance") => Fault::Maintenance,
        _ if says("error establishing a database connection") => Fault::DatabaseError,
        _ if says("there has been a critical error") => Fault::CriticalError,
        429 => Fault::RateLimit,
        401 => Fault::Password,
        403 => Fault::Forbidden,
        404 | 410 => Fault::Missing(status),
        400..500 => Fault::Firewall,
        // WordPress translates its error page, so the markup has to tell.
        _ if page.is_error_page || prints(page, &["Fatal error", "Parse error"]) => {
            Fault::CriticalError
        }
        300.. => Fault::Status(status),
        _ if path.ends_with("/wp-login.php") => Fault::Password,
        _ if is_blank(visit, page) => Fault::Blank,
        _ if page.is_by_wordpress && page.is_unfinished() && !visit.is_cut => Fault::Unfinished,
        _ => return None,
    })
}

fn placeholder(text: &str) -> Option<Fault> {
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    has_any(&SUSPENDED).then_some(Fault::Suspended).or(has_any(&PARKED).then_some(Fault::Parked))
}

/// A script may yet fill an empty body, so a page that has one is not blank.
fn is_blank(visit: &Visit, page: &Page) -> bool {
    let is_empty = page.text.is_empty() && !page.has_media;
    let has_no_markup =
        !visit.response.text.contains('<') || visit.response.text.trim_start().starts_with("<!--");
    is_empty && (has_no_markup || page.has_head_or_body) && !visit.is_cut
}

/// Whether PHP has printed a message of one of these kinds: "Warning: … in FILE on line 42".
fn prints(page: &Page, kinds: &[&str]) -> bool {
    let text = &page.stray_text;
    text.match_indices(".php on line ").any(|(at, _)| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(2000))..at];
        kinds.iter().any(|kind| before.contains(&format!("{kind}:")))
    })
}

/// What is wrong with a page that readers do get.
fn flaws(visit: &Visit, page: &Page, now: DateTime<Utc>) -> Vec<Fault> {
    let response = &visit.response;
    let headers = response.headers.get_all("x-robots-tag").iter().filter_map(|it| it.to_str().ok());
    let is_html = response.header("content-type").is_none_or(|kind| kind.contains("html"));
    let flaws = [
        (page.robots.iter().any(|rules| bars_everyone(rules, now)), Fault::HiddenByPage),
        (
            headers.into_iter().any(|rules| bars_everyone(&rules.to_lowercase(), now)),
            Fault::HiddenByHeader,
        ),
        (prints(page, &["Warning", "Notice", "Deprecated"]), Fault::PhpErrors),
        (response.url.scheme() == "https" && page.loads_over_http, Fault::MixedContent),
        (is_html && page.title.is_empty(), Fault::NoTitle),
        (is_html && !page.has_description, Fault::NoDescription),
    ];
    flaws.into_iter().filter(|(applies, _)| *applies).map(|(_, fault)| fault).collect()
}

/// Rules that follow a robot's name, as in `otherbot: noindex, nofollow`, are for that robot alone.
fn bars_everyone(rules: &str, now: DateTime<Utc>) -> bool {
    if let Some((_, date)) = rules.split_once("unavailable_after:") {
        let date = date.trim().to_uppercase();
        let day = date.get(..10).and_then(|day| format!("{day}T23:59:59Z").parse().ok());
        let end = DateTime::parse_from_rfc2822(&date).ok().map(|it| it.to_utc()).or(day);
        if end.is_some_and(|end| end < now) {
            return true;
        }
    }
    let is_for_all = |rule: &&str| {
        rule.split_once(':')
            .is_none_or(|(name, _)| name.starts_with("max-") || name == "unavailable_after")
    };
    let general =
        rules.split(',').map(str::trim).take_while(is_for_all).filter(|rule| !rule.contains(':'));
    general.flat_map(str::split_whitespace).any(|rule| matches!(rule, "noindex" | "none"))
}
