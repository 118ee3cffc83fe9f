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
    /// What last went wrong with showing it, while that still has its effect.
    #[serde(default)]
    pub problem: Option<String>,
    /// Whether its webview and its scene have been freed, after a long pause.
    #[serde(default)]
    pub released: bool,
    /// Whether small things move in its still.
    #[serde(default)]
    pub gentle: bool,
    /// Its left, top, width and height on the desktop.
    #[serde(default)]
    pub area: Option<[i32; 4]>,
}

/// What is really on a monitor, as its windows tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    /// `None` while nothing of ours is on screen.
    pub showing: Option<Medium>,
    /// What last went wrong.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum MonitorState {
    Live,
    Still,
    Paused,
    /// Nothing of ours is on screen.
    Blank,
}

impl MonitorStatus {
    pub(crate) fn of_all(hub: &Hub) -> Vec<Self> {
        let state = hub.state();
        let status = |name: &String| {
            let playback = hub.surfaces.get(&Surface::of(name))?;
            let verdict = state.verdict(name);
            // A scene in an ordinary window has nobody to tell.
            let as_wanted = Presence { showing: Some(verdict.medium), problem: None };
            let presence = state.presences.get(name).cloned().unwrap_or(as_wanted);
            let status =
                Self::new(name, verdict, presence, playback.is_limited(), playback.scene().stirs());
            let place = state.desk.layout.iter().position(|(other, _)| other == name);
            let area = place.and_then(|place| state.desk.areas.get(place)).copied();
            Some(Self { frames: playback.frames(), area, ..status })
        };
        state.monitors.iter().filter_map(status).collect()
    }

    fn new(
        name: &str,
        verdict: Verdict,
        presence: Presence,
        is_limited: bool,
        scene_stirs: bool,
    ) -> Self {
        let Presence { showing, problem } = presence;
        let (state, word) = match showing {
            None if problem.is_some() || !verdict.paused => (MonitorState::Blank, "blank"),
            _ if verdict.paused => (MonitorState::Paused, "paused"),
            Some(Medium::Page) => (MonitorState::Live, "live"),
            Some(Medium::Nothing) => (MonitorState::Blank, "blank"),
            _ => (MonitorState::Still, "still"),
        };
        let released = verdict.is_released && showing != Some(Medium::Page);
        let gentle = verdict.is_gentle && state == MonitorState::Still && scene_stirs;
        let word = if gentle { "still, with gentle motion" } else { word };
        let mut reasons = verdict.reasons;
        reasons.extend(is_limited.then_some(Reason::Slow));
        let has_fallen_back =
            reasons.iter().any(|it| matches!(it, Reason::PageFailed | Reason::WindowFailed));
        let problem = problem.filter(|_| has_fallen_back || showing != Some(verdict.medium));
        if state == MonitorState::Blank {
            reasons = vec![if problem.is_some() { Reason::Failing } else { Reason::Starting }];
        } else if !verdict.paused && (released || showing != Some(verdict.medium)) {
            reasons = vec![Reason::Starting];
        }
        // Why it would be still or slow is no reason for a pause.
        let is_paused = state == MonitorState::Paused;
        let told = if is_paused { &reasons[..verdict.pause_reasons] } else { &reasons };
        let summary = match told.iter().map(Reason::to_string).collect::<Vec<_>>() {
            why if why.is_empty() => word.to_owned(),
            why => format!("{word} ({})", why.join("; ")),
        };
        Self {
            name: name.into(),
            state,
            reasons,
            summary,
            frames: 0,
            problem,
            released,
            gentle,
            area: None,
        }
    }
}

#[test]
fn it_tells_what_is_on_screen_and_not_what_was_wanted() {
    let told = |showing, problem: Option<&str>, paused: bool| {
        let reasons = Vec::from_iter(paused.then_some(Reason::Covered));
        let verdict =
            Verdict { paused, pause_reasons: reasons.len(), reasons, ..Verdict::default() };
        let presence = Presence { showing, problem: problem.map(Into::into) };
        let status = MonitorStatus::new("left", verdict, presence, false, true);
        format!("{}{}", status.summary, status.problem.unwrap_or_default())
    };
    assert_eq!(told(None, None, false), "blank (starting)");
    assert_eq!(told(None, None, true), "paused (covered by windows)");
    assert_eq!(told(None, Some("!"), true), "blank (nothing reaches the screen)!");
    assert_eq!(told(Some(Medium::Window), None, false), "still (starting)");
    assert_eq!(told(Some(Medium::Page), Some("!"), false), "live");
}
