//! X11 and Wayland, with the session's state from D-Bus.

mod buses;
mod kde;
mod stacking;
mod sway;
mod wayland;
mod x11;
mod x11_events;

use std::env;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use self::buses::Buses;
pub(crate) use self::buses::network;
use self::kde::Kwin;
pub(crate) use self::kde::evaluate_in_plasma;
use self::stacking::Stacking;
use self::sway::Sway;
use self::wayland::Idleness;
use self::x11::X11;
use self::x11_events::Heard;
use crate::{BackdropKind, Survey};

/// How a wallpaper gets behind the windows here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Session {
    X11,
    /// Wayland with `zwlr_layer_shell_v1`.
    LayerShell,
    /// Wayland without it, as on GNOME. Most windows are hidden from X11 there.
    XWayland,
}

impl Session {
    /// `None` if there is no sign of a display.
    pub fn detect() -> Option<Self> {
        Self::choose(wayland::has_layer_shell(), env::var_os("DISPLAY").is_some())
    }

    /// `layer_shell` is `None` without Wayland.
    fn choose(layer_shell: Option<bool>, has_x11: bool) -> Option<Self> {
        match layer_shell {
            Some(true) => Some(Self::LayerShell),
            Some(false) => has_x11.then_some(Self::XWayland),
            None => has_x11.then_some(Self::X11),
        }
    }
}

pub struct Watcher {
    session: Session,
    buses: Buses,
    x11: Option<X11>,
    heard: Option<Arc<Heard>>,
    stacking: Stacking,
    sway: Option<Sway>,
    kwin: Option<Kwin>,
    /// Of the desktops that are known by their name alone.
    backdrop: Option<BackdropKind>,
    idleness: Option<Idleness>,
}

impl Watcher {
    pub fn new(session: Session) -> Self {
        let is_wayland = session == Session::LayerShell;
        let names = env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
        let kinds = [("Cinnamon", BackdropKind::Cinnamon), ("GNOME", BackdropKind::Gnome)];
        Self {
            session,
            kwin: (is_wayland && names.contains("KDE")).then(Kwin::connect).flatten(),
            backdrop: kinds
                .into_iter()
                .find(|(name, _)| names.contains(name))
                .map(|(_, kind)| kind),
            buses: Buses::watch(),
            x11: (!is_wayland).then(X11::connect).flatten(),
            heard: (!is_wayland).then(x11_events::watch),
            stacking: Stacking::default(),
            sway: is_wayland.then(Sway::find).flatten(),
            idleness: is_wayland.then(Idleness::watch),
        }
    }

    /// On X11 it also keeps our windows in their place and out of the way of clicks.
    pub fn survey(&mut self) -> Survey {
        let mut survey =
            Survey { signals: self.buses.signals(), backdrop: self.backdrop, ..Survey::default() };
        let outcome = match (&self.x11, &self.sway, &mut self.kwin) {
            (Some(x11), ..) => x11.survey(&mut survey, &mut self.stacking),
            (_, Some(sway), _) => sway.survey(&mut survey),
            (.., Some(kwin)) => kwin.survey(&mut survey),
            (None, None, None) => Ok(()),
        };
        if let Err(error) = outcome {
            log::debug!("The desktop's windows cannot be listed: {error}");
        }
        if let Some(heard) = &self.heard {
            survey.shell[0] = heard.manager_changes.load(Ordering::Relaxed);
            survey.is_announced =
                self.session == Session::X11 && heard.is_listening.load(Ordering::Relaxed);
        }
        if self.session == Session::XWayland {
            survey.panes = None;
            survey.signals.idle = self.buses.is_gnome_idle();
        } else if survey.panes.is_none() {
            survey.signals.idle = self.idleness.as_ref().is_some_and(Idleness::is_idle);
        }
        survey
    }
}

/// After this long without input, nobody is taken to be looking.
const IDLE_MS: u32 = 3 * 60 * 1000;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[test]
fn layer_shell_is_preferred_and_gnome_goes_through_xwayland() {
    assert_eq!(Session::choose(Some(true), true), Some(Session::LayerShell));
    assert_eq!(Session::choose(Some(false), true), Some(Session::XWayland));
    assert_eq!(Session::choose(None, true), Some(Session::X11));
    assert_eq!(Session::choose(Some(false), false), None);
}
