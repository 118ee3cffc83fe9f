//! How a site's posts spread over the years, which only `living-tree snapshot` prints.

use chrono::{DateTime, Datelike};
use growth::BranchHint;

use crate::failure::unless_asked_to_pause;
use crate::fields::MAX_BRANCHES;
use crate::reading::posts_route;
use crate::routes::Routes;
use crate::{Client, Depth, Failure, Field, Login, Origin, Reading, is_plausible_epoch};

impl Client {
    /// Fills in `branches`. That takes a request a year and nothing grows from it, so polls do not.
    pub async fn read_branches(
        &self,
        mut reading: Reading,
        login: Option<&Login>,
    ) -> Result<Reading, Failure> {
        if reading.from_plugin {
            return Ok(reading);
        }
        let (api, now) = (reading.api.clone(), reading.read_at);
        let routes = Routes { client: self, api, login, depth: Depth::Full, now };
        let Some(counts) = unless_asked_to_pause(posts_by_year(&routes, &reading).await)? else {
            return Ok(reading);
        };
        let busiest = f64::from(counts.iter().copied().max().unwrap_or(1));
        let round = |share: f64| (share.min(1.0) * 1000.0).round() / 1000.0;
        let hint = |(depth, count)| {
            let share = f64::from(count) / busiest;
            BranchHint { depth, girth: round(share), length: round(share + 0.2) }
        };
        reading.snapshot.branches = (0..).zip(counts).map(hint).collect();
        reading.sources.insert(Field::Branches, Origin::Measured);
        Ok(reading)
    }
}

async fn posts_by_year(routes: &Routes<'_>, reading: &Reading) -> Result<Vec<u32>, Failure> {
    let route = posts_route(reading.content.as_ref());
    let epoch = reading.snapshot.identity.install_epoch;
    let start =
        DateTime::from_timestamp(epoch, 0).filter(|_| is_plausible_epoch(epoch, routes.now));
    let start = start.ok_or(Failure::Undated)?;
    if !routes.filters_by_date(route).await? {
        return Err(Failure::Undated);
    }
    let mut counts = Vec::new();
    for year in start.year()..=routes.now.year() {
        let after = format!("{}-12-31T23:59:59Z", year - 1);
        let before = format!("{}-01-01T00:00:00Z", year + 1);
        let count = routes.count(route, &[("after", &after), ("before", &before)]).await?;
        counts.extend(count.filter(|&count| count > 0));
        if counts.len() == MAX_BRANCHES {
            break;
        }
    }
    Ok(counts)
}
