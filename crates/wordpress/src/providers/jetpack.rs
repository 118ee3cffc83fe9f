//! Jetpack's count of views.

use serde_json::Value;

use super::TRAFFIC_DAYS;
use crate::api::JETPACK_STATS;
use crate::fields::number;
use crate::figures::{Provider, ProviderRecord};
use crate::routes::Routes;
use crate::{Api, Depth, Failure, Field, Origin, Reading};

/// A user who was turned away is tried again only in a full read.
pub(crate) fn is_worth_asking(api: &Api, previous: Option<&Reading>, depth: Depth) -> bool {
    let failure = previous.and_then(|previous| previous.failure_of(Provider::Jetpack));
    api.index.has_jetpack && (depth == Depth::Full || !failure.is_some_and(Failure::is_lasting))
}

pub(crate) async fn read(routes: &Routes<'_>) -> Result<ProviderRecord, Failure> {
    let stats = routes.get_signed_in(JETPACK_STATS, &[("range", "day")]).await?.object()?;
    // When WordPress.com fails it, Jetpack answers 200 with no days.
    let views = recent_views(&stats).ok_or(Failure::Garbled)?;
    let mut record = ProviderRecord::default();
    // The route sends zeros when the Stats module is off, so a zero measures nothing.
    if views > 0.0 {
        record.set(Field::Traffic, views, Origin::Measured, routes.now);
    }
    Ok(record)
}

/// Jetpack sends a row a day, with the columns named in `fields`. It promises no order.
pub(crate) fn recent_views(stats: &Value) -> Option<f64> {
    let fields = stats["day"]["fields"].as_array()?;
    let column = |name: &str| fields.iter().position(|field| field == name);
    let (views, period) = (column("views")?, column("period"));
    let mut days: Vec<_> = stats["day"]["data"].as_array()?.iter().collect();
    days.sort_by_key(|row| row[period?].as_str());
    let recent = days.iter().rev().take(TRAFFIC_DAYS as usize);
    recent.filter_map(|row| number(&row[views])).reduce(|sum, views| sum + views)
}
