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
        let mut workers = behind_icons.filter(|window| window.class == WORKER);
        workers.next().map(|worker| Self::Classic { worker: worker.handle })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(handle: isize, class: &str, children: &[Window]) -> Window {
        Window { handle, class: class.into(), children: children.into(), is_raised: false }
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
    fn from_24h2_it_is_progman_itself() {
        let children = [window(9, ICONS, &[]), window(8, WORKER, &[])];
        let desktop = |children| {
            [Window { is_raised: true, ..window(4, PROGMAN, children) }, window(1, WORKER, &[])]
        };
        assert_eq!(Host::among(&desktop(&children[..1])), None);
        let raised = Host::Raised { progman: 4, icons: 9, worker: 8 };
        assert_eq!(Host::among(&desktop(&children)), Some(raised));
    }
}
