//! A report to paste into a request for help. It names no site and no user.

use std::collections::BTreeMap;
use std::env;

use serde_json::json;

use crate::Overview;
use crate::state::Desk;

pub(crate) fn report(overview: &Overview, desk: &Desk, webview: &str) -> String {
    let mut problems = BTreeMap::<_, u32>::new();
    for site in overview.sites.iter().filter(|site| site.problem.is_some()) {
        *problems.entry(&site.status).or_default() += 1;
    }
    let site = overview.shown.site.as_ref();
    let report = json!({
        "app": { "version": env!("CARGO_PKG_VERSION"), "webview": webview },
        "desktop": {
            "os": env::consts::OS,
            "arch": env::consts::ARCH,
            "name": env::var("XDG_CURRENT_DESKTOP").ok(),
            "session": env::var("XDG_SESSION_TYPE").ok(),
            "wallpaper": desk.icon_desktop.or(desk.backdrop),
            "sizes": desk.layout,
            "coveredBy": desk.covered_by,
        },
        "monitors": overview.monitors,
        "preferences": overview.preferences,
        "shown": {
            "kind": overview.shown.kind,
            "status": site.map(|site| &site.status),
            "signIn": site.map(|site| site.sign_in),
            "sources": overview.shown.sources,
        },
        "sites": { "count": overview.sites.len(), "problems": problems },
    });
    format!("{report:#}")
}
