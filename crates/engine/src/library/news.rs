//! Finding a site's new posts and comments, and keeping them for a day.

use chrono::{DateTime, Utc};
use growth::Snapshot;
use settings::{News, NewsKind, Record};
use wordpress::{Client, Field, Origin, Reading};

use crate::remarks::FRESH;
use crate::{Library, SiteState, milestones};

/// Beyond this, the oldest of a kind are added together.
const MAX_NEWS: usize = 24;

impl Library {
    /// The titles of the newest post and of the newest comment's post, for those that are new.
    pub(super) async fn news_titles(
        &self,
        known: &SiteState,
        reading: &Reading,
    ) -> [Option<String>; 2] {
        let [posts, comments] = gains(&known.record, reading);
        let client =
            (posts > 0 || comments > 0).then(|| Client::new(known.site.certificate.as_deref()));
        let Some(Ok(client)) = client else { return [None, None] };
        let login = self.login_if_needed(known, reading).await;
        [
            if posts > 0 { client.newest_post_title(reading, login.as_ref()).await } else { None },
            if comments > 0 {
                client.newest_comment_subject(reading, login.as_ref()).await
            } else {
                None
            },
        ]
    }

    pub(crate) fn mark_news_seen(&self, known: &SiteState) -> SiteState {
        self.change(known, |state| {
            for news in state.record.news.iter_mut().filter(|it| known.record.news.contains(it)) {
                news.seen = true;
            }
        })
    }
}

/// Takes a reading into a site's record, with all that follows from it.
pub(super) fn take_reading(
    SiteState { site, record }: &mut SiteState,
    reading: Reading,
    titles: [Option<String>; 2],
) {
    let at = reading.read_at;
    // The settings alone must tell which sites are namesakes.
    let seeded = site.identity.as_ref().map(|identity| site.address.title_for(identity));
    site.present_name = Some(reading.title()).filter(|it| seeded.is_some_and(|old| old != *it));
    let found =
        [NewsKind::Post, NewsKind::Comment].into_iter().zip(gains(record, &reading)).zip(titles);
    let news = found.map(|((kind, count), title)| News { kind, count, at, title, seen: false });
    record.news.extend(news.filter(|it| it.count > 0));
    tidy(&mut record.news, at);
    milestones::take(record, &reading, gains(record, &reading));
    record.upkeep.take(&site.address, record.reading.as_ref(), &reading);
    record.succeed(reading);
}

fn tidy(news: &mut Vec<News>, now: DateTime<Utc>) {
    news.retain(|it| (now - it.at).abs() < FRESH);
    while news.len() > MAX_NEWS {
        let oldest = news.remove(0);
        if let Some(next) =
            news.iter_mut().find(|it| (it.kind, it.seen) == (oldest.kind, oldest.seen))
        {
            next.count = next.count.saturating_add(oldest.count);
        }
    }
}

/// Only two true counts of the same thing tell of news. Posts that return from a backup are none.
fn gains(record: &Record, new: &Reading) -> [u32; 2] {
    let is_comparable =
        |old: &&Reading| old.content_name() == new.content_name() && !record.upkeep.is_emptied();
    let Some(old) = record.reading.as_ref().filter(is_comparable) else { return [0; 2] };
    let gain = |field, count: fn(&Snapshot) -> u32| {
        let is_counted =
            [old, new].iter().all(|it| it.sources.get(&field) == Some(&Origin::Measured));
        if is_counted { count(&new.snapshot).saturating_sub(count(&old.snapshot)) } else { 0 }
    };
    [
        gain(Field::TotalPosts, |it| it.total_posts),
        gain(Field::TotalComments, |it| it.total_comments),
    ]
}
