//! What a notification says.

use checkup::{Finding, FindingId};
use chrono::{DateTime, Local, TimeDelta, Utc};
use settings::{AlertKinds, News, SiteId};

use super::Alert;
use crate::remarks::{moment, news_words};

/// Windows shows no more lines than this.
const MAX_LINES: usize = 4;

pub(super) enum Change {
    Down(Finding),
    Flapping(Finding),
    Back { after: TimeDelta, or_more: bool },
    Steady,
    Warning(Finding),
    Mended(FindingId),
    Comments(Vec<News>),
}

impl Change {
    pub fn is_among(&self, kinds: AlertKinds) -> bool {
        match self {
            Self::Down(_) | Self::Flapping(_) => kinds.down,
            Self::Back { .. } | Self::Steady => kinds.back,
            Self::Warning(_) | Self::Mended(_) => kinds.warnings,
            Self::Comments(_) => kinds.comments,
        }
    }

    fn alone(&self, name: &str, now: DateTime<Utc>) -> Alert {
        let since = |finding: &Finding| moment(finding.since, &now.with_timezone(&Local));
        let (title, body) = match self {
            Self::Down(it) => (
                format!("{name} is down"),
                format!("Since {}. {} {}", since(it), it.message, it.advice),
            ),
            Self::Flapping(it) => (
                format!("{name} keeps going down"),
                format!(
                    "{} You will not be told again until it has been steady for an hour.",
                    it.message
                ),
            ),
            Self::Back { after, or_more } => (
                format!("{name} is back"),
                format!("It was down for {}.", duration(*after, *or_more)),
            ),
            Self::Steady => {
                (format!("{name} is steady again"), "It has stayed up for an hour.".into())
            }
            Self::Warning(it) => {
                (format!("{name}: {}", it.id.headline()), format!("{} {}", it.message, it.advice))
            }
            Self::Mended(id) => (format!("{name}: {}", mended(*id)), String::new()),
            Self::Comments(news) => {
                let words = news_words(&news.iter().collect::<Vec<_>>(), now).unwrap_or_default();
                (format!("{name}: {words}"), String::new())
            }
        };
        Alert { title, body }
    }
}

/// A change, and whose it is.
pub(super) struct Told {
    pub site: SiteId,
    pub name: String,
    pub change: Change,
}

/// One for all of the changes.
pub(super) fn alert(mut all: Vec<Told>, now: DateTime<Utc>) -> Option<Alert> {
    let is_down = |it: &Told| matches!(it.change, Change::Down(_) | Change::Flapping(_));
    let alone = |it: &Told| it.change.alone(&it.name, now);
    all.sort_by_key(|it| !is_down(it));
    let (worst, count) = (all.first()?, all.len());
    if count == 1 {
        return Some(alone(worst));
    }
    let title = match all.iter().filter(|it| is_down(it)).count() {
        _ if all.iter().all(|it| it.site == worst.site) => alone(worst).title,
        down @ 2.. => format!("{down} sites are down"),
        1 => alone(worst).title,
        0 if all.iter().all(|it| matches!(it.change, Change::Back { .. })) => {
            format!("{count} sites are back")
        }
        0 => "News of your sites".into(),
    };
    let line = |told @ Told { name, change, .. }: &Told| match change {
        Change::Down(it) | Change::Flapping(it) | Change::Warning(it) => {
            format!("{name}: {}", it.message)
        }
        Change::Back { after, or_more } => {
            format!("{name} is back after {}.", duration(*after, *or_more))
        }
        _ => alone(told).title,
    };
    let shown = if count > MAX_LINES { MAX_LINES - 1 } else { count };
    let rest = (shown < count).then(|| format!("And {} more.", count - shown));
    let lines: Vec<_> = all[..shown].iter().map(line).chain(rest).collect();
    Some(Alert { title, body: lines.join("\n") })
}

fn mended(id: FindingId) -> &'static str {
    match id {
        FindingId::Maintenance => "back from maintenance",
        FindingId::Hidden => "open to search engines again",
        FindingId::Slow => "quick again",
        FindingId::CertificateExpiring => "certificate renewed",
        FindingId::PhpErrors => "the PHP errors are gone",
        _ => "mended",
    }
}

fn duration(time: TimeDelta, or_more: bool) -> String {
    match time.num_minutes() {
        ..1 if or_more => "an unknown time".into(),
        _ if or_more => format!("at least {}", duration(time, false)),
        ..1 => "less than a minute".into(),
        1 => "a minute".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", (minutes + 30) / 60),
        minutes => format!("{} days", (minutes + 720) / 1440),
    }
}
