//! When a wallpaper moves, slows, stands still or stops.

use std::fmt;

use desktop::{BackdropKind, Sight, Signals};
use serde::{Deserialize, Serialize};
use settings::{Icons, Preferences};
use ts_rs::TS;

use crate::Mode;

/// Frames a second on battery, and where windows may be hiding the wallpaper unnoticed.
const THRIFTY_FRAME_RATE: u32 = 15;

/// Why a wallpaper is not moving at its full rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    User,
    Covered,
    Fullscreen,
    Locked,
    DisplayOff,
    Idle,
    Asking,
    Icons,
    PowerSaver,
    ReducedMotion,
    NoGpu,
    NoWebgl,
    NoWebview,
    PageFailed,
    WindowFailed,
    Battery,
    CoverUnknown,
    Slow,
    Starting,
    Failing,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::User => "as you chose",
            Self::Covered => "covered by windows",
            Self::Fullscreen => "an app is fullscreen",
            Self::Locked => "the screen is locked",
            Self::DisplayOff => "the display is off",
            Self::Idle => "nobody is at the computer",
            Self::Asking => "choose icons or animation in the settings",
            Self::Icons => "keeping the desktop's icons",
            Self::PowerSaver => "power saver is on",
            Self::ReducedMotion => "the system asks for less motion",
            Self::NoGpu => "no graphics acceleration",
            Self::NoWebgl => "WebGL is missing",
            Self::NoWebview => "WebView2 is missing",
            Self::PageFailed => "the animation could not be shown, and will be tried again",
            Self::WindowFailed => "as the desktop's own wallpaper, since no window could be shown",
            Self::Starting => "starting",
            Self::Failing => "nothing reaches the screen",
            Self::Battery => "slower on battery",
            Self::CoverUnknown => "slower, as covering cannot be detected on this desktop",
            Self::Slow => "simpler, as frames were late",
        })
    }
}

/// What shows a monitor's scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    /// A webview.
    #[default]
    Page,
    /// A plain window with a picture.
    Window,
    /// A picture, as the desktop's own wallpaper.
    Backdrop(BackdropKind),
    Nothing,
}

/// All that bears on one monitor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Circumstances {
    pub mode: Mode,
    pub paused_by_hand: bool,
    /// `None` if the desktop will not tell.
    pub sight: Option<Sight>,
    pub signals: Signals,
    pub icon_desktop: Option<BackdropKind>,
    pub backdrop: Option<BackdropKind>,
    pub lacks_gpu: bool,
    pub lacks_webgl: bool,
    pub lacks_webview: bool,
    pub page_fails: bool,
    pub window_fails: bool,
    pub backdrop_fails: bool,
    /// Whether it has been paused for long enough to let go of all but a picture.
    pub is_released: bool,
}

/// What the windows are to do on one monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub medium: Medium,
    /// A desktop whose own wallpaper is to be the still as well.
    pub companion: Option<BackdropKind>,
    pub is_paused: bool,
    /// Whether the monitor is known to be lit and uncovered, so that a page there must get its frames.
    pub is_in_view: bool,
    /// Whether small things are to move in the plain window's picture.
    pub is_gentle: bool,
    pub is_released: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub medium: Medium,
    pub companion: Option<BackdropKind>,
    pub is_out_of_view: bool,
    /// Whether only one of the icons and the animation can be had.
    pub is_icons_or_animation: bool,
    pub paused: bool,
    pub is_gentle: bool,
    pub is_released: bool,
    pub max_frame_rate: Option<u32>,
    pub reasons: Vec<Reason>,
    /// How many of the first reasons are for the pause.
    pub pause_reasons: usize,
}

impl Circumstances {
    pub fn judge(self, preferences: &Preferences) -> Verdict {
        let (Self { mode, signals, .. }, rules) = (self, preferences.rules);
        let (sight, is_blind) = (self.sight.unwrap_or_default(), self.sight.is_none());
        let may_hold_back = mode != Mode::Live;
        let backdrop = self.backdrop.filter(|_| !self.backdrop_fails);
        // A Plasma that refuses our wallpaper type is as opaque as it is on X11.
        let is_plasma_opaque =
            self.backdrop_fails && self.backdrop == Some(BackdropKind::KdeWayland);
        let opaque = self.icon_desktop.or(is_plasma_opaque.then_some(BackdropKind::Kde));
        let icon_desktop = opaque.filter(|_| may_hold_back && preferences.icons != Icons::Hide);
        let is_asking = icon_desktop.is_some() && preferences.icons == Icons::Ask;
        let pauses = applying([
            (self.paused_by_hand, Reason::User),
            (rules.covered && sight.covered, Reason::Covered),
            (rules.fullscreen && sight.fullscreen, Reason::Fullscreen),
            (rules.locked && signals.locked, Reason::Locked),
            (rules.display_off && signals.display_off, Reason::DisplayOff),
            (rules.idle && is_blind && signals.idle, Reason::Idle),
            (is_asking, Reason::Asking),
        ]);
        let is_chosen = mode == Mode::Still || (mode == Mode::Auto && preferences.still);
        let mut stills = applying([
            (is_chosen || mode == Mode::Gentle, Reason::User),
            (icon_desktop.is_some() && !is_asking, Reason::Icons),
            (may_hold_back && rules.power_saver && signals.power_saver, Reason::PowerSaver),
            (
                may_hold_back && rules.reduced_motion && signals.reduced_motion,
                Reason::ReducedMotion,
            ),
            (may_hold_back && rules.no_gpu && self.lacks_gpu, Reason::NoGpu),
            (self.lacks_webgl, Reason::NoWebgl),
            (self.lacks_webview, Reason::NoWebview),
            (self.page_fails, Reason::PageFailed),
        ]);
        let last_resort = opaque.or(backdrop).filter(|_| self.window_fails && !self.backdrop_fails);
        let medium = match icon_desktop {
            Some(_) if is_asking => Medium::Nothing,
            Some(desktop) => Medium::Backdrop(desktop),
            None if stills.is_empty() && !self.is_released => Medium::Page,
            None if backdrop == Some(BackdropKind::KdeWayland) => {
                Medium::Backdrop(BackdropKind::KdeWayland)
            }
            None => last_resort.map_or(Medium::Window, |desktop| {
                stills.push(Reason::WindowFailed);
                Medium::Backdrop(desktop)
            }),
        };
        // The other reasons ask for no motion, or for no work.
        let is_about_means = |it: &Reason| {
            use Reason::*;
            matches!(it, NoGpu | NoWebgl | NoWebview | PageFailed) || (*it == User && !is_chosen)
        };
        let is_gentle = medium == Medium::Window
            && !self.is_released
            && !stills.is_empty()
            && stills.iter().all(is_about_means);
        let has_window = matches!(medium, Medium::Page | Medium::Window);
        let may_slow = may_hold_back && medium == Medium::Page;
        let slowings = applying([
            (may_slow && rules.battery && signals.on_battery, Reason::Battery),
            (may_slow && rules.covered && is_blind, Reason::CoverUnknown),
        ]);
        let paused = !pauses.is_empty();
        let max_frame_rate = (!slowings.is_empty()).then_some(THRIFTY_FRAME_RATE);
        let pause_reasons = pauses.len();
        let mut reasons = pauses;
        let others = stills.into_iter().chain(slowings);
        reasons.extend(others.filter(|&it| it != Reason::User || !self.paused_by_hand));
        Verdict {
            medium,
            companion: backdrop.filter(|desktop| has_window && desktop.shows_beside_window()),
            is_out_of_view: self.sight != Some(Sight::default())
                || signals.locked
                || signals.display_off,
            is_icons_or_animation: opaque.is_some(),
            paused,
            is_gentle,
            is_released: self.is_released,
            max_frame_rate,
            reasons,
            pause_reasons,
        }
    }
}

fn applying<const N: usize>(rules: [(bool, Reason); N]) -> Vec<Reason> {
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, reason)| reason).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn in_view() -> Circumstances {
        Circumstances { sight: Some(Sight::default()), ..Circumstances::default() }
    }

    type Change = fn(&mut Circumstances);

    /// Each rule's setting, what sets it off, and whether it pauses, stands still and slows down.
    const RULES: [(&str, Change, Reason, [bool; 3]); 8] = [
        (
            "covered",
            |it| it.sight.as_mut().unwrap().covered = true,
            Reason::Covered,
            [true, false, false],
        ),
        (
            "fullscreen",
            |it| it.sight.as_mut().unwrap().fullscreen = true,
            Reason::Fullscreen,
            [true, false, false],
        ),
        ("locked", |it| it.signals.locked = true, Reason::Locked, [true, false, false]),
        (
            "displayOff",
            |it| it.signals.display_off = true,
            Reason::DisplayOff,
            [true, false, false],
        ),
        (
            "powerSaver",
            |it| it.signals.power_saver = true,
            Reason::PowerSaver,
            [false, true, false],
        ),
        (
            "reducedMotion",
            |it| it.signals.reduced_motion = true,
            Reason::ReducedMotion,
            [false, true, false],
        ),
        ("noGpu", |it| it.lacks_gpu = true, Reason::NoGpu, [false, true, false]),
        ("battery", |it| it.signals.on_battery = true, Reason::Battery, [false, false, true]),
    ];

    #[test]
    fn each_rule_has_its_effect_its_reason_and_its_setting() {
        for (setting, change, reason, effects) in RULES {
            let mut now = in_view();
            change(&mut now);
            let Verdict { medium, paused, max_frame_rate, reasons, .. } =
                now.judge(&Preferences::default());
            assert_eq!(
                [paused, medium == Medium::Window, max_frame_rate.is_some()],
                effects,
                "{setting}"
            );
            assert_eq!(reasons, [reason]);
            let turned_off =
                serde_json::from_value(json!({ "rules": { setting: false } })).unwrap();
            let unruled = Verdict { is_out_of_view: false, ..now.judge(&turned_off) };
            assert_eq!(unruled, Verdict::default(), "{setting}");

            let by_hand = Circumstances { paused_by_hand: true, ..now }.judge(&turned_off);
            assert!(by_hand.paused && by_hand.reasons == [Reason::User]);
            let live = Circumstances { mode: Mode::Live, ..now }.judge(&Preferences::default());
            assert_eq!(
                (live.medium, live.max_frame_rate, live.paused),
                (Medium::Page, None, paused)
            );
        }
    }

    #[test]
    fn a_desktop_that_will_not_tell_gets_fewer_frames_and_none_when_idle() {
        let idle = Signals { idle: true, ..Signals::default() };
        let judge = |sight, signals| {
            Circumstances { sight, signals, ..in_view() }.judge(&Preferences::default())
        };
        let blind = judge(None, Signals::default());
        assert_eq!((blind.max_frame_rate, blind.reasons), (Some(15), vec![Reason::CoverUnknown]));
        assert!(!blind.paused && judge(None, idle).paused && !judge(in_view().sight, idle).paused);
    }

    #[test]
    fn what_fails_gives_way_to_the_next_and_the_last_is_tried_for_ever() {
        let mut now = Circumstances { backdrop: Some(BackdropKind::Windows), ..in_view() };
        let mut after = |change: Change| {
            change(&mut now);
            let Verdict { medium, reasons, companion, .. } = now.judge(&Preferences::default());
            assert_eq!(companion, None, "Windows' wallpaper is touched only as the last resort");
            (medium, reasons)
        };
        assert_eq!(after(|it| it.page_fails = true), (Medium::Window, vec![Reason::PageFailed]));
        assert_eq!(
            after(|it| it.window_fails = true),
            (
                Medium::Backdrop(BackdropKind::Windows),
                vec![Reason::PageFailed, Reason::WindowFailed]
            )
        );
        assert_eq!(after(|it| it.backdrop_fails = true).0, Medium::Window);
    }

    #[test]
    fn plasma_on_wayland_asks_nothing_unless_it_refuses_our_wallpaper() {
        let kind = BackdropKind::KdeWayland;
        let plasma = Circumstances { backdrop: Some(kind), ..in_view() };
        let judge = |now: Circumstances| {
            let verdict = now.judge(&Preferences::default());
            (verdict.medium, verdict.companion)
        };
        assert_eq!(judge(plasma), (Medium::Page, Some(kind)));
        assert_eq!(
            judge(Circumstances { lacks_gpu: true, ..plasma }),
            (Medium::Backdrop(kind), None)
        );
        assert_eq!(
            judge(Circumstances { backdrop_fails: true, ..plasma }),
            (Medium::Nothing, None)
        );
    }

    #[test]
    fn neither_icons_nor_the_users_wallpaper_are_touched_before_asking() {
        let xfce = Circumstances { icon_desktop: Some(BackdropKind::Xfce), ..in_view() };
        let media = |now: Circumstances| {
            [Icons::Ask, Icons::Keep, Icons::Hide]
                .map(|icons| now.judge(&Preferences { icons, ..Preferences::default() }).medium)
        };
        let backdrop = Medium::Backdrop(BackdropKind::Xfce);
        assert_eq!(media(xfce), [Medium::Nothing, backdrop, Medium::Page]);
        assert_eq!(
            media(Circumstances { mode: Mode::Still, ..xfce }),
            [Medium::Nothing, backdrop, Medium::Window]
        );
        assert_eq!(media(Circumstances { mode: Mode::Still, ..in_view() }), [Medium::Window; 3]);
    }
}
