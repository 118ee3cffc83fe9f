//! The one line of words on the wallpaper.

use checkup::{Condition, Finding, FindingId};
use chrono::{DateTime, Datelike, Local, TimeDelta, TimeZone, Utc};
use scenes::{Remark, Tone};
use settings::{News, NewsKind};

use crate::{SiteState, milestones};

/// A shorter spell of not knowing is not worth a word.
const UNKNOWN_FOR: TimeDelta = TimeDelta::hours(1);
/// News that has waited this long to be seen came while the user was away.
const AWAY: TimeDelta = TimeDelta::minutes(10);
/// How long news stays marked on the tree.
pub(crate) const FRESH: TimeDelta = TimeDelta::days(1);
const MAX_NAME_CHARS: usize = 60;

impl SiteState {
    /// An outage is all there is to say. News may interrupt a warning, which can last for weeks.
    pub(crate) fn remark(&self, now: DateTime<Utc>) -> Option<Remark> {
        let trouble = self.trouble_remark(now);
        if trouble.as_ref().is_some_and(|it| it.tone == Tone::Down) {
            return trouble;
        }
        let unseen: Vec<_> = self.record.news.iter().filter(|it| !it.seen).collect();
        let glad = |text| Remark { text, tone: Tone::News };
        let feast = || self.milestone(now).map(|it| milestones::words(&self.distinct_title(), it));
        news_words(&unseen, now).map(glad).or(trouble).or_else(|| feast().map(glad))
    }

    /// How many posts and comments are less than a day old.
    pub(crate) fn fresh_counts(&self, now: DateTime<Utc>) -> [u32; 2] {
        let fresh: Vec<_> =
            self.record.news.iter().filter(|it| (now - it.at).abs() < FRESH).collect();
        counts(&fresh)
    }

    pub(crate) fn trouble_remark(&self, now: DateTime<Utc>) -> Option<Remark> {
        let name = self.distinct_title();
        let since = |at| moment(at, &now.with_timezone(&Local));
        let (text, tone) = match (self.condition(), self.trouble()) {
            (Condition::Well, _) => return None,
            (Condition::Down, finding) => {
                (self.sentence(&name, finding?, &since(finding?.since)), Tone::Down)
            }
            (Condition::Ailing, finding) => {
                (self.sentence(&name, finding?, &since(finding?.since)), Tone::Warning)
            }
            (Condition::Unknown, blocked) => {
                let (at, why) = match blocked {
                    Some(finding) => (finding.since, "it keeps this app out"),
                    None => {
                        (self.record.checkup.offline_since()?, "this computer seems to be offline")
                    }
                };
                (now - at >= UNKNOWN_FOR).then(|| {
                    (format!("{name} cannot be checked since {}: {why}", since(at)), Tone::Unknown)
                })?
            }
        };
        Some(Remark { text, tone })
    }

    fn sentence(&self, name: &str, finding: &Finding, since: &str) -> String {
        let down = |why: &str| format!("{name} has been down since {since}: {why}");
        let has_been = |how: &str| format!("{name} has been {how} since {since}");
        match (finding.id, self.record.checkup.certificate_expires()) {
            (FindingId::Unreachable, _) => down("it cannot be reached from this computer"),
            (FindingId::ServerError, _) => down("its home page shows an error"),
            (FindingId::BlankPage, _) => down("its home page is blank"),
            (FindingId::NotTheSite, _) => down("something else answers at its address"),
            (FindingId::CertificateInvalid, _) => down("browsers do not trust its certificate"),
            (FindingId::Emptied, _) => has_been("missing most of its posts"),
            (FindingId::PhpErrors, _) => has_been("showing PHP errors"),
            (FindingId::CertificateExpiring, Some(end)) => {
                format!("The certificate of {name} expires on {}", end.format("%-d %B"))
            }
            (id, _) => has_been(id.headline()),
        }
    }
}

/// A time as people say it after "since".
pub(crate) fn moment<Zone: TimeZone>(at: DateTime<Utc>, now: &DateTime<Zone>) -> String {
    let (at, today) = (at.with_timezone(&now.timezone()).naive_local(), now.date_naive());
    let format = match (today - at.date()).num_days() {
        0 => "%H:%M",
        1 => "%H:%M yesterday",
        2..7 => "%H:%M on %A",
        _ if at.year() == today.year() => "%-d %B",
        _ => "%-d %B %Y",
    };
    at.format(format).to_string()
}

pub(crate) fn news_words(news: &[&News], now: DateTime<Utc>) -> Option<String> {
    let title = news.last()?.title.as_deref().map(shortened);
    let new =
        |count: u32, what: &str| format!("{count} new {what}{}", if count == 1 { "" } else { "s" });
    let is_old = now - news[0].at >= AWAY;
    let words = match (counts(news), title) {
        ([1, 0], Some(title)) => return Some(format!("New post: {title}")),
        ([0, 1], Some(title)) => return Some(format!("New comment on {title}")),
        ([posts, 0], _) => new(posts, "post"),
        ([0, comments], _) => new(comments, "comment"),
        ([posts, comments], _) => {
            format!("{} and {}", new(posts, "post"), new(comments, "comment"))
        }
    };
    Some(if is_old { format!("{words} while you were away") } else { words })
}

fn counts(news: &[&News]) -> [u32; 2] {
    [NewsKind::Post, NewsKind::Comment].map(|kind| {
        news.iter().filter(|it| it.kind == kind).fold(0, |sum, it| it.count.saturating_add(sum))
    })
}

/// So that a long name or title cannot push the point out of the line.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}

#[test]
fn a_time_is_told_in_the_users_zone_as_people_say_it() {
    let now = DateTime::parse_from_rfc3339("2026-12-29T00:30:00+01:00").unwrap();
    let told =
        [0, 1, 72, 240, 9000].map(|hours| moment(now.to_utc() - TimeDelta::hours(hours), &now));
    assert_eq!(
        told,
        ["00:30", "23:30 yesterday", "00:30 on Saturday", "19 December", "19 December 2025"]
    );
}
