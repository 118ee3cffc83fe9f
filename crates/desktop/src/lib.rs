//! What the desktop tells: what covers each monitor, whether anyone is there, and who draws the icons.
//!
//! It links no toolkit. The decisions are pure and compile everywhere; a module for each system
//! only gathers the facts.

mod backdrop;
mod changes;
#[cfg(windows)]
pub mod console;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod network;
mod occlusion;
mod panes;
#[cfg(windows)]
mod windows;

pub use backdrop::{Backdrop, BackdropError, BackdropKind, SeeThrough};
pub use changes::{announce_change, on_change};
#[cfg(target_os = "linux")]
pub use linux::{Session, Watcher};
#[cfg(target_os = "macos")]
pub use macos::Watcher;
pub use network::Network;
pub use occlusion::{Glimpse, Pane, Rect, Sight};
#[cfg(windows)]
pub use windows::Watcher;

#[deprecated(note = "use `BackdropKind`")]
pub type IconDesktop = BackdropKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// No other monitor has the same.
    pub name: String,
    pub area: Rect,
    /// Without panels and docks.
    pub work_area: Rect,
    /// The height of a camera housing, which fullscreen apps stay below.
    pub notch: i32,
    /// The width and height of a sharp picture.
    pub size_px: [u32; 2],
}

/// The state of the whole session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signals {
    pub locked: bool,
    pub display_off: bool,
    pub on_battery: bool,
    pub power_saver: bool,
    pub reduced_motion: bool,
    /// No input for some minutes. It is watched only where windows cannot be seen.
    pub idle: bool,
    /// GNOME's overview is open, which leaves our windows out.
    pub in_overview: bool,
}

/// One look at the desktop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The windows that hide what is behind them, or `None` if the desktop will not tell.
    pub panes: Option<Vec<Pane>>,
    /// Windows that may be clear or solid, such as a screen saver. Only a [`Glimpse`] can tell.
    pub overlays: Vec<Rect>,
    pub signals: Signals,
    /// Set where one opaque window holds both the wallpaper and the icons.
    pub icon_desktop: Option<BackdropKind>,
    /// The desktop's own wallpaper, where that can be set and is not `icon_desktop`.
    pub backdrop: Option<BackdropKind>,
    /// Whether a window of ours lies under an opaque desktop.
    pub is_buried: bool,
    /// Whether the desktop lies over all windows, which would show through it if it were see-through.
    pub is_raised: bool,
    /// The class of the largest of `panes`, on Windows. An unseen overlay is found by it.
    pub largest_pane: Option<String>,
    /// Changes when the window manager or the icons' program starts anew.
    pub shell: [u32; 2],
    /// Connectors' names by their monitors' areas, where the toolkit knows only models.
    pub connectors: Vec<(Rect, String)>,
    /// Whether every change to the windows is announced. If not, some are found only by looking.
    pub is_announced: bool,
}

impl Survey {
    /// Gives each monitor its connector's name, or else numbers twins from left to right.
    pub fn name(&self, mut monitors: Vec<Monitor>) -> Vec<Monitor> {
        monitors.sort_by_key(|monitor| monitor.area.corner());
        // A mirror shows the same windows as its original.
        monitors.dedup_by_key(|monitor| monitor.area);
        let mut models = Vec::new();
        for monitor in &mut monitors {
            // The toolkit may go on giving an output's old corner, but it knows the size.
            let size = |area: &Rect| (area.width, area.height);
            let is_free = |it: &&(Rect, String)| !models.contains(&it.1);
            let alike = self
                .connectors
                .iter()
                .filter(is_free)
                .filter(|it| size(&it.0) == size(&monitor.area));
            let connector = alike.min_by_key(|it| it.0 != monitor.area).or_else(|| {
                self.connectors.iter().find(|it| it.0.corner() == monitor.area.corner())
            });
            let model = connector.map_or(&monitor.name, |(_, name)| name).clone();
            monitor.name = match models.iter().filter(|other| **other == model).count() {
                0 => model.clone(),
                earlier => format!("{model} ({})", earlier + 1),
            };
            models.push(model);
        }
        monitors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_get_names_of_their_own_and_mirrors_count_once() {
        let at = |x| {
            let area = Rect { x, y: 0, width: 100, height: 100 };
            Monitor { name: "U2720".into(), area, work_area: area, notch: 0, size_px: [100, 100] }
        };
        let named = Survey::default().name(vec![at(0), at(100), at(-100), at(0)]);
        let names: Vec<_> = named.iter().map(|it| (it.area.x, it.name.as_str())).collect();
        assert_eq!(names, [(-100, "U2720"), (0, "U2720 (2)"), (100, "U2720 (3)")]);

        let connectors = vec![(at(100).area, "DP-2".into()), (at(0).area, "DP-1".into())];
        let survey = Survey { connectors, ..Survey::default() };
        // The second has moved, and the toolkit has not heard.
        for corners in [[0, 100], [0, 50]] {
            let names = survey.name(corners.map(at).into()).into_iter().map(|it| it.name);
            assert!(names.eq(["DP-1", "DP-2"]));
        }
    }
}
