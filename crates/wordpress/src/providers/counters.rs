//! Plugins that count visits. Each is asked through the user's own site, and no other.

use chrono::{Days, TimeDelta};
use serde_json::Value;

use super::TRAFFIC_DAYS;
use crate::api::JETPACK_STATS;
use crate::fields::number;
use crate::figures::ProviderRecord;
use crate::provider::Provider;
use crate::routes::{Query, Routes};
use crate::{Failure, Field, Origin};

/// The views of the last 14 days and, where the plugin tells, who is online.
pub(crate) async fn read(
    counter: Provider,
    routes: &Routes<'_>,
) -> Result<ProviderRecord, Failure> {
    let today =
        (routes.now + TimeDelta::minutes(routes.api.index.zone_minutes.into())).date_naive();
    let (from, to) =
        ((today - Days::new((TRAFFIC_DAYS - 1).into())).to_string(), today.to_string());
    let object =
        async |route, query: &Query<'_>| routes.get_signed_in(route, query).await?.object();
    let (views, online) = match counter {
        Provider::Jetpack => {
            // When WordPress.com fails it, Jetpack answers 200 with no days.
            let views = jetpack_views(&object(JETPACK_STATS, &[("range", "day")]).await?)
                .ok_or(Failure::Garbled)?;
            // The route sends zeros when the Stats module is off, so a zero measures nothing.
            if views == 0.0 {
                return Ok(ProviderRecord::default());
            }
            (Some(views), None)
        }
        Provider::Koko => {
            let totals =
                object("koko-analytics/v1/totals", &[("start_date", &from), ("end_date", &to)])
                    .await?;
            let now = routes
                .get_signed_in("koko-analytics/v1/realtime", &[])
                .await
                .and_then(|it| it.number());
            // It counts the views of five minutes, not people.
            (number(&totals["pageviews"]), now.ok().map(|views| (views, Origin::Estimated)))
        }
        Provider::Burst => {
            let compared =
                object("burst/v1/data/compare", &[("date_start", &from), ("date_end", &to)])
                    .await?;
            let now = object("burst/v1/data/live-visitors", &[]).await.unwrap_or_default();
            (number(&compared["data"]["current"]["pageviews"]), measured(&now["data"]["visitors"]))
        }
        Provider::Matomo => {
            let query = [
                ("period", "range"),
                ("date", "last14"),
                ("apiModule", "Actions"),
                ("apiAction", "get"),
                ("format_metrics", "0"),
            ];
            let report = object("matomo/v1/api/processed_report", &query).await?;
            let now =
                routes.get_signed_in("matomo/v1/live/counters", &[("lastMinutes", "5")]).await;
            let now = now.and_then(|it| it.list()).unwrap_or_default();
            (
                number(&report["reportData"]["nb_pageviews"]),
                now.first().and_then(|it| measured(&it["visitors"])),
            )
        }
        Provider::SiteKit => {
            let query = [("metrics", "screenPageViews"), ("startDate", &from), ("endDate", &to)];
            let report =
                object("google-site-kit/v1/modules/analytics-4/data/report", &query).await?;
            (number(&report["totals"][0]["metricValues"][0]["value"]), None)
        }
        Provider::OpenStation | Provider::Core => (None, None),
    };
    let mut record = ProviderRecord::default();
    record.set(
        Field::Traffic,
        views.filter(|&views| views >= 0.0).ok_or(Failure::Garbled)?,
        Origin::Measured,
        routes.now,
    );
    if let Some((people, origin)) = online {
        record.set(Field::ActiveUsers, people, origin, routes.now);
    }
    Ok(record)
}

fn measured(value: &Value) -> Option<(f64, Origin)> {
    Some((number(value)?, Origin::Measured))
}

/// Jetpack sends a row a day, with the columns named in `fields`. It promises no order.
pub(crate) fn jetpack_views(stats: &Value) -> Option<f64> {
    let fields = stats["day"]["fields"].as_array()?;
    let column = |name: &str| fields.iter().position(|field| field == name);
    let (views, period) = (column("views")?, column("period"));
    let mut days: Vec<_> = stats["day"]["data"].as_array()?.iter().collect();
    days.sort_by_key(|row| row[period?].as_str());
    let recent = days.iter().rev().take(TRAFFIC_DAYS as usize);
    recent.filter_map(|row| number(&row[views])).reduce(|sum, views| sum + views)
}
