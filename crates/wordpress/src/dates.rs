//! The dates that a site gives, and those that we ask about.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use serde_json::Value;

/// 1971-01-01. Anything earlier is a zero date or a failed conversion.
pub(crate) const FIRST_PLAUSIBLE: DateTime<Utc> = DateTime::from_timestamp(31_536_000, 0).unwrap();

/// WordPress sorts and filters by local time, so its answers may be off by as much as any zone.
pub(crate) const ZONE_SLACK: TimeDelta = TimeDelta::days(1);

pub fn is_plausible_epoch(epoch: i64, now: DateTime<Utc>) -> bool {
    (FIRST_PLAUSIBLE.timestamp()..=now.timestamp()).contains(&epoch)
}

/// Whole days since `epoch`, or 0 if that is no real date.
pub fn age_days(epoch: i64, now: DateTime<Utc>) -> u32 {
    if is_plausible_epoch(epoch, now) { ((now.timestamp() - epoch) / 86_400) as u32 } else { 0 }
}

/// When an item was published, or a user registered, unless that is no real date or lies ahead.
/// Importers often leave `date_gmt` at zero, and then the local date is the best there is.
pub(crate) fn date_of(item: &Value, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
    let texts =
        ["date_gmt", "date", "registered_date"].into_iter().filter_map(|it| item[it].as_str());
    texts.filter_map(parse).find(|&date| date >= FIRST_PLAUSIBLE).filter(|&date| date <= now)
}

pub(crate) fn dates_of(items: &[Value], now: DateTime<Utc>) -> Vec<DateTime<Utc>> {
    items.iter().filter_map(|item| date_of(item, now)).collect()
}

pub(crate) fn is_newest_first(dates: &[DateTime<Utc>]) -> bool {
    dates.is_sorted_by(|newer, older| *newer + ZONE_SLACK >= *older)
}

/// As `before` and `after` take it.
pub(crate) fn bound(time: DateTime<Utc>) -> String {
    time.format("%Y-%m-%dT%H:%M:%SZ").to_string()
}

/// A post's `date_gmt` has no zone, and a user's `registered_date` has one.
fn parse(text: &str) -> Option<DateTime<Utc>> {
    text.parse().or_else(|_| text.parse::<NaiveDateTime>().map(|date| date.and_utc())).ok()
}
