//! Which of a system's windows count as cover. Each system's rule is tested on all of them.

#[cfg(any(windows, test))]
pub(crate) mod win32 {
    use crate::{Pane, Rect};

    /// Explorer's desktop and taskbars, and the invisible sheets of its task view.
    const SHELL_CLASSES: [&str; 5] = [
        "Progman",
        "WorkerW",
        "Shell_TrayWnd",
        "Shell_SecondaryTrayWnd",
        "XamlExplorerHostIslandWindow",
    ];

    /// A visible top-level window.
    #[derive(Clone, Default)]
    pub struct Window {
        pub class: String,
        pub frame: Rect,
        pub is_minimized: bool,
        pub is_maximized: bool,
        pub has_caption: bool,
        /// On another virtual desktop, or a suspended store app.
        pub is_cloaked: bool,
        /// Overlays of games and recorders fill the screen and hide nothing.
        pub is_see_through: bool,
        /// A tool window, one that takes no focus, or one with holes: how other overlays are made.
        pub is_overlay: bool,
    }

    impl Window {
        pub fn pane(&self) -> Option<Pane> {
            let is_absent =
                self.is_minimized || self.is_cloaked || self.is_see_through || self.is_overlay;
            (!is_absent && !SHELL_CLASSES.contains(&self.class.as_str())).then_some(Pane {
                area: self.frame,
                // With a hidden taskbar, a maximized window fills its monitor too.
                is_frameless: !(self.is_maximized && self.has_caption),
            })
        }
    }

    #[test]
    fn only_solid_windows_of_other_programs_cover() {
        let app = || Window { class: "Notepad".into(), ..Window::default() };
        assert!(app().pane().unwrap().is_frameless);
        let maximized = Window { is_maximized: true, has_caption: true, ..app() };
        assert!(!maximized.pane().unwrap().is_frameless);
        for window in [
            Window { is_minimized: true, ..app() },
            Window { is_cloaked: true, ..app() },
            Window { is_see_through: true, ..app() },
            Window { is_overlay: true, ..app() },
            Window { class: "WorkerW".into(), ..app() },
        ] {
            assert_eq!(window.pane(), None);
        }
    }
}

#[cfg(any(target_os = "macos", test))]
pub(crate) mod quartz {
    use crate::{Pane, Rect};

    /// Below it lie the desktop and its icons. Above are the Dock and overlays, which fill the screen
    /// and are mostly clear.
    const APP_LAYER: i32 = 0;
    const DOCK_LAYER: i32 = 20;

    pub fn pane(bounds: Rect, layer: i32, alpha: f64) -> Option<Pane> {
        (layer == APP_LAYER && alpha > 0.99).then_some(Pane { area: bounds, is_frameless: true })
    }

    /// The Dock's own window always fills the screen.
    pub fn is_overlay(layer: i32, alpha: f64) -> bool {
        layer > APP_LAYER && layer != DOCK_LAYER && alpha > 0.99
    }

    #[test]
    fn the_dock_the_icons_overlays_and_faded_windows_cover_nothing() {
        let covers = |(layer, alpha)| pane(Rect::default(), layer, alpha).is_some();
        let windows = [(0, 1.0), (3, 1.0), (20, 1.0), (-2147483603, 1.0), (0, 0.5)];
        assert_eq!(windows.map(covers), [true, false, false, false, false]);
        assert_eq!(
            windows.map(|(layer, alpha)| is_overlay(layer, alpha)),
            [false, true, false, false, false]
        );
    }
}

#[cfg(any(target_os = "linux", test))]
pub(crate) mod ewmh {
    use crate::{Pane, Rect};

    /// A window that the window manager lists.
    #[derive(Clone, Default)]
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only the test is built"))]
    pub struct Window {
        pub id: u32,
        pub is_ours: bool,
        pub has_alpha: bool,
        /// With its title bar and borders.
        pub frame: Rect,
        /// Mapped and not minimized.
        pub is_shown: bool,
        /// `None` if it is on all workspaces.
        pub workspace: Option<u32>,
        pub is_desktop: bool,
        pub is_fullscreen: bool,
    }

    impl Window {
        /// Some window managers keep other workspaces' windows mapped, for their previews.
        pub fn pane(&self, current_workspace: u32) -> Option<Pane> {
            let is_here = self.workspace.is_none_or(|workspace| workspace == current_workspace);
            (self.is_shown && is_here && !self.is_desktop)
                .then_some(Pane { area: self.frame, is_frameless: self.is_fullscreen })
        }
    }

    #[test]
    fn only_shown_windows_of_this_workspace_cover() {
        let sticky = || Window { is_shown: true, ..Window::default() };
        let windows = [
            sticky(),
            Window { workspace: Some(1), ..sticky() },
            Window { workspace: Some(0), ..sticky() },
            Window { is_shown: false, ..sticky() },
            Window { is_desktop: true, ..sticky() },
        ];
        assert_eq!(windows.map(|it| it.pane(1).is_some()), [true, true, false, false, false]);
    }
}

#[cfg(any(target_os = "linux", test))]
pub(crate) mod sway {
    use serde::Deserialize;

    use crate::{Pane, Rect};

    /// The tree that sway's IPC gives: a root, outputs, workspaces, containers and windows.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    pub struct Node {
        pub name: Option<String>,
        pub rect: Rect,
        pub nodes: Vec<Node>,
        floating_nodes: Vec<Node>,
        /// Only a window has it, and it is false on a hidden workspace or tab.
        visible: Option<bool>,
        fullscreen_mode: Option<u8>,
        deco_rect: Rect,
        /// Only an output has it.
        pub dpms: Option<bool>,
    }

    impl Node {
        pub fn panes(&self) -> Vec<Pane> {
            let Rect { x, y, width, height } = self.rect;
            let title_bar = self.deco_rect.height;
            let own = (self.visible == Some(true)).then_some(Pane {
                area: Rect { x, y: y - title_bar, width, height: height + title_bar },
                is_frameless: self.fullscreen_mode.is_some_and(|mode| mode > 0),
            });
            let children = self.nodes.iter().chain(&self.floating_nodes).flat_map(Self::panes);
            own.into_iter().chain(children).collect()
        }
    }

    #[test]
    fn visible_windows_cover_with_their_title_bars() {
        let rect = |y, height| serde_json::json!({ "x": 0, "y": y, "width": 80, "height": height });
        let tree = serde_json::json!({ "nodes": [{ "fullscreen_mode": 1, "rect": rect(0, 60),
            "nodes": [{ "visible": false, "rect": rect(0, 60) }],
            "floating_nodes": [{ "visible": true, "rect": rect(20, 40), "deco_rect": rect(0, 20) }],
        }]});
        let panes = serde_json::from_value::<Node>(tree).unwrap().panes();
        assert_eq!(panes, [Pane { area: Rect::between(0, 0, 80, 60), is_frameless: false }]);
    }
}
