//! OpenStation's own route, which gives a whole snapshot.

use growth::Snapshot;
use serde_json::json;
use strum::VariantArray;

use crate::fields::{cut_short, is_absent, number};
use crate::figures::ProviderRecord;
use crate::routes::Routes;
use crate::{Failure, Field, Origin};

/// Where the plugin has no source for one of these, or hides it from this user, it sends the default.
const MAY_BE_PLACEHOLDERS: [Field; 3] = [Field::Traffic, Field::SeoHealth, Field::Performance];

/// The plugin counts posts alone, so that count is left out if the site `has_other_content`.
pub(crate) async fn read(
    routes: &Routes<'_>,
    has_other_content: bool,
) -> Result<ProviderRecord, Failure> {
    let json = routes.get_signed_in("desktop-mode/v1/living-tree/snapshot", &[]).await?.object()?;
    if !json["siteUrl"].is_string() {
        return Err(Failure::Garbled);
    }
    let (mut record, defaults) = (ProviderRecord::default(), json!(Snapshot::default()));
    for &field in Field::VARIANTS {
        let value = &json[field.key()];
        let is_placeholder =
            MAY_BE_PLACEHOLDERS.contains(&field) && number(value) == number(&defaults[field.key()]);
        if !(is_absent(value)
            || is_placeholder
            || (has_other_content && field == Field::TotalPosts))
        {
            let value = value.as_str().map_or_else(|| value.clone(), |text| cut_short(text).into());
            record.set(field, value, Origin::Measured, routes.now);
        }
    }
    Ok(record)
}
