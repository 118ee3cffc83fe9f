//! Which of Explorer's windows a wallpaper belongs in.

pub(crate) const PROGMAN: &str = "Progman";
pub(crate) const ICONS: &str = "SHELLDLL_DefView";
pub(crate) const WORKER: &str = "WorkerW";

/// A window with its direct children. Lists of them run from front to back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Window {
    pub handle: isize,
    pub class: String,
    pub children: Vec<Window>,
    /// `WS_EX_NOREDIRECTIONBITMAP`, which marks the layout that came with Windows 11 24H2.
    pub is_raised: bool,
    pub is_visible: bool,
    pub process: u32,
}

impl Window {
    fn child(&self, class: &str) -> Option<isize> {
        self.children.iter().find(|child| child.class == class).map(|child| child.handle)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    /// Inside a top-level worker that lies behind the icons.
    Classic { worker: isize },
    /// A layered child of Progman, between the icons and the worker that paints the wallpaper.
    Raised { progman: isize, icons: isize, worker: isize },
}

impl Host {
    /// `None` until Explorer has split its desktop.
    pub fn among(top_level: &[Window]) -> Option<Self> {
        let progman = top_level.iter().find(|window| window.class == PROGMAN)?;
        if progman.is_raised {
            let (icons, worker) = progman.child(ICONS).zip(progman.child(WORKER))?;
            return Some(Self::Raised { progman: progman.handle, icons, worker });
        }
        let behind_icons = top_level.iter().skip_while(|it| it.child(ICONS).is_none()).skip(1);
        // Many programs keep hidden helpers of this class.
        let mut workers = behind_icons
            .filter(|it| it.class == WORKER && it.is_visible && it.process == progman.process);
        workers.next().map(|worker| Self::Classic { worker: worker.handle })
    }

    /// The window that ours go down with.
    pub fn parent(self) -> isize {
        let (Self::Classic { worker: parent } | Self::Raised { progman: parent, .. }) = self;
        parent
    }

    /// Stays with a host whose window lives, whatever has been restacked or is missing for a moment.
    pub fn after(known: Option<Self>, top_level: &[Window]) -> Option<Self> {
        let found = Self::among(top_level);
        let known = known.filter(|it| top_level.iter().any(|window| window.handle == it.parent()));
        found.filter(|it| known.is_none_or(|known| known.parent() == it.parent())).or(known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(handle: isize, class: &str, children: &[Window]) -> Window {
        Window {
            handle,
            class: class.into(),
            children: children.into(),
            is_visible: true,
            ..Window::default()
        }
    }

    #[test]
    fn before_24h2_it_is_the_worker_behind_the_icons() {
        let (icons, stray) = ([window(9, ICONS, &[])], window(1, WORKER, &[]));
        assert_eq!(Host::among(&[stray.clone(), window(4, PROGMAN, &icons)]), None);
        let split =
            [stray, window(2, WORKER, &icons), window(3, WORKER, &[]), window(4, PROGMAN, &[])];
        assert_eq!(Host::among(&split), Some(Host::Classic { worker: 3 }));
        assert_eq!(Host::among(&split[..3]), None, "Explorer has not started");
    }

    #[test]
    fn a_hidden_or_foreign_worker_is_passed_over_and_a_living_host_is_kept() {
        let (front, progman) =
            (window(2, WORKER, &[window(9, ICONS, &[])]), window(4, PROGMAN, &[]));
        let worker = |handle| window(handle, WORKER, &[]);
        let (hidden, foreign) =
            (Window { is_visible: false, ..worker(5) }, Window { process: 7, ..worker(6) });
        let desktop = [front.clone(), hidden, foreign, worker(3), progman.clone()];
        let known = Host::after(None, &desktop);
        assert_eq!(known, Some(Host::Classic { worker: 3 }));
        assert_eq!(
            Host::after(known, &[worker(3), front.clone(), worker(8), progman.clone()]),
            known
        );
        assert_eq!(
            Host::after(known, &[front, worker(8), progman]),
            Some(Host::Classic { worker: 8 })
        );
    }

    #[test]
    fn from_24h2_it_is_progman_itself() {
        let children = [window(9, ICONS, &[]), window(8, WORKER, &[])];
        let desktop = |children| {
            [Window { is_raised: true, ..window(4, PROGMAN, children) }, window(1, WORKER, &[])]
        };
        assert_eq!(Host::among(&desktop(&children[..1])), None);
        let raised = Host::Raised { progman: 4, icons: 9, worker: 8 };
        assert_eq!(Host::among(&desktop(&children)), Some(raised));
        assert_eq!(Host::after(Some(raised), &desktop(&children[..1])), Some(raised));
        let replaced = [window(9, ICONS, &[]), window(7, WORKER, &[])];
        let after = Host::after(Some(raised), &desktop(&replaced));
        assert_eq!(after, Some(Host::Raised { progman: 4, icons: 9, worker: 7 }));
    }
}
