//! The user's sites as the grove shows them.

use checkup::Condition;
use chrono::{DateTime, Utc};
use growth::Snapshot;
use scenes::{GroveSite, Remark, Standing, Subject, Tone};

use crate::SiteState;

/// All of these sites as one subject, from what is known of them.
pub fn grove_of<'a>(sites: impl IntoIterator<Item = &'a SiteState>, now: DateTime<Utc>) -> Subject {
    let sites: Vec<_> = sites.into_iter().collect();
    let grove = sites.iter().map(|site| member(site, now)).collect();
    Subject { grove, remark: remark(&sites, now), ..Snapshot::demo().into() }
}

fn member(state: &SiteState, now: DateTime<Utc>) -> GroveSite {
    let mut snapshot = state.snapshot(now);
    // These waver with each visit, by less than a small tree can show, and each change repaints it.
    for score in [&mut snapshot.seo_health, &mut snapshot.performance] {
        *score = (*score * 10.0).round() / 10.0;
    }
    GroveSite {
        id: state.site.id.to_string(),
        name: state.distinct_title(),
        group: state.site.group.clone(),
        snapshot: Snapshot { branches: Vec::new(), active_users: 0, ..snapshot },
        form: state.site.form,
        state: match state.condition() {
            Condition::Well => Standing::Well,
            Condition::Ailing => Standing::Ailing,
            Condition::Down => Standing::Down,
            Condition::Unknown => Standing::Unknown,
        },
        trouble: state.trouble().map(|finding| finding.id.headline().into()),
        has_news: state.fresh_counts(now) != [0; 2],
    }
}

/// One site's own words, or a count of several.
fn remark(sites: &[&SiteState], now: DateTime<Utc>) -> Option<Remark> {
    let remarks: Vec<_> = sites.iter().filter_map(|site| site.trouble_remark(now)).collect();
    let toned = |tone| remarks.iter().filter(move |it| it.tone == tone);
    let worrying: Vec<_> = toned(Tone::Down).chain(toned(Tone::Warning)).collect();
    let (told, verb) = match worrying.is_empty() {
        true => (toned(Tone::Unknown).collect(), "cannot be checked"),
        false => (worrying, "need attention"),
    };
    match told[..] {
        [] => None,
        [only] => Some(only.clone()),
        [worst, ..] => {
            let text = format!("{} of {} sites {verb}", told.len(), sites.len());
            Some(Remark { text, tone: worst.tone })
        }
    }
}
