//! How each monitor is doing, and why.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Surface;
use crate::hub::Hub;
use crate::rules::{Medium, Reason, Verdict};

/// One monitor, as `status` and the settings window show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MonitorStatus {
    pub name: String,
    pub state: MonitorState,
    /// Why it is not moving at its full rate.
    pub reasons: Vec<Reason>,
    /// The state and its reasons, in words.
    pub summary: String,
    /// Drawn so far.
    #[ts(type = "number")]
    pub frames: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum MonitorState {
    Live,
    Still,
    Paused,
}

impl MonitorStatus {
    pub(crate) fn of_all(hub: &Hub) -> Vec<Self> {
        let state = hub.state();
        let status = |name: &String| {
            let playback = hub.surfaces.get(&Surface::of(name))?;
            Some(Self::new(name, state.verdict(name), playback.is_limited(), playback.frames()))
        };
        state.monitors.iter().filter_map(status).collect()
    }

    fn new(name: &str, verdict: Verdict, is_limited: bool, frames: u64) -> Self {
        let (state, word) = match verdict.medium {
            _ if verdict.paused => (MonitorState::Paused, "paused"),
            Medium::Page => (MonitorState::Live, "live"),
            _ => (MonitorState::Still, "still"),
        };
        let mut reasons = verdict.reasons;
        reasons.extend(is_limited.then_some(Reason::Slow));
        // Why it would be still or slow is no reason for a pause.
        let told = if verdict.paused { &reasons[..verdict.pause_reasons] } else { &reasons };
        let summary = match told.iter().map(Reason::to_string).collect::<Vec<_>>() {
            why if why.is_empty() => word.to_owned(),
            why => format!("{word} ({})", why.join("; ")),
        };
        Self { name: name.into(), state, reasons, summary, frames }
    }
}
