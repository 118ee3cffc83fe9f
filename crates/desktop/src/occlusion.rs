//! Whether windows hide a monitor's wallpaper.

use serde::Deserialize;

use crate::{Monitor, Survey};

/// Tiled windows leave gaps and borders, through which nobody looks at a wallpaper.
const COVERED_SHARE: f64 = 0.95;

/// In the units that the system places windows in, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn between(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            x: left,
            y: top,
            width: right.saturating_sub(left),
            height: bottom.saturating_sub(top),
        }
    }

    pub fn corner(self) -> [i32; 2] {
        [self.x, self.y]
    }

    fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    fn overlap(self, other: Self) -> Option<Self> {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Some(Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom))
            .filter(|it| it.width > 0 && it.height > 0)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.overlap(other) == Some(other)
    }

    /// How much of it lies under at least one of `others`, from 0 to 1.
    fn share_under(self, others: impl Iterator<Item = Self>) -> f64 {
        let mut parts: Vec<_> = others.filter_map(|other| other.overlap(self)).collect();
        parts.sort_by_key(|part| part.y);
        let mut edges: Vec<_> = parts.iter().flat_map(|part| [part.x, part.right()]).collect();
        edges.sort_unstable();
        let mut area = 0.0;
        for column in edges.windows(2) {
            let mut reached = self.y;
            for part in parts.iter().filter(|it| it.x <= column[0] && column[1] <= it.right()) {
                let height = (part.bottom() - part.y.max(reached)).max(0);
                area += f64::from(height) * f64::from(column[1] - column[0]);
                reached = reached.max(part.bottom());
            }
        }
        area / (f64::from(self.width) * f64::from(self.height)).max(1.0)
    }
}

/// A window that hides what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Pane {
    pub area: Rect,
    /// Whether it counts as a fullscreen app on a monitor that it fills.
    pub is_frameless: bool,
}

/// What the system tells one of our own windows of whether any of it can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// Of the window's monitor.
    pub area: Rect,
    pub is_seen: bool,
}

impl Survey {
    /// Where windows cannot be listed, the glimpses stand in for them. Where they can, one sheet over
    /// the whole of a monitor that is seen all the same must be clear, and an overlay over one that
    /// is not seen must be solid.
    pub fn heed(&mut self, glimpses: &[Glimpse]) {
        let Some(panes) = &mut self.panes else {
            let hidden = glimpses.iter().filter(|glimpse| !glimpse.is_seen);
            let panes = hidden.map(|&Glimpse { area, .. }| Pane { area, is_frameless: false });
            self.panes = Some(panes.collect());
            return;
        };
        for &Glimpse { area, is_seen } in glimpses {
            if is_seen {
                panes.retain(|pane| !pane.area.contains(area));
            } else if self.overlays.iter().any(|overlay| overlay.contains(area)) {
                panes.push(Pane { area, is_frameless: true });
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    pub covered: bool,
    pub fullscreen: bool,
}

impl Sight {
    pub fn of(monitor: &Monitor, panes: &[Pane]) -> Self {
        let Monitor { area, notch, .. } = *monitor;
        // The menu bar ends a few points below the housing, and fullscreen apps start there.
        let whole = Rect::between(area.x, area.y + notch + notch / 4, area.right(), area.bottom());
        let fills = |pane: &Pane| pane.area.contains(whole);
        let share = monitor.work_area.share_under(panes.iter().map(|pane| pane.area));
        Self {
            covered: share >= COVERED_SHARE,
            fullscreen: panes.iter().any(|pane| pane.is_frameless && fills(pane)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn sight(panes: &[([i32; 4], bool)]) -> (bool, bool) {
        let monitor = Monitor {
            name: "left of the first".into(),
            area: Rect::between(-1000, 0, 0, 600),
            work_area: Rect::between(-1000, 0, 0, 540),
            notch: 32,
            size_px: [1000, 600],
        };
        let pane = |&([left, top, right, bottom], is_frameless): &([i32; 4], bool)| Pane {
            area: Rect::between(left, top, right, bottom),
            is_frameless,
        };
        let sight = Sight::of(&monitor, &panes.iter().map(pane).collect::<Vec<_>>());
        (sight.covered, sight.fullscreen)
    }

    #[test]
    fn one_window_or_several_cover_a_monitor_but_not_its_neighbour() {
        let (left, right) = (([-1000, 0, -505, 540], false), ([-495, 0, 0, 540], false));
        assert_eq!(sight(&[]), (false, false));
        assert_eq!(sight(&[left, left]), (false, false));
        assert_eq!(sight(&[left, right]), (true, false));
        assert_eq!(sight(&[([-1000, 0, 0, 600], false)]), (true, false));
        assert_eq!(sight(&[([-1000, 0, 0, 600], true)]), (true, true));
        assert!(sight(&[([-1000, 37, 0, 600], true)]).1, "below the notch");
        assert_eq!(sight(&[([0, 0, 1920, 1080], true)]), (false, false));
        assert_eq!(sight(&[([i32::MIN, i32::MIN, i32::MAX, -1], true)]), (false, false));
    }

    #[test]
    fn our_own_windows_word_replaces_a_missing_list_and_unmasks_a_clear_sheet() {
        let area = Rect::between(0, 0, 100, 100);
        let pane = |top| Pane { area: Rect::between(0, top, 100, 100), is_frameless: false };
        let heeded = |panes, is_seen| {
            let mut survey = Survey { panes, ..Survey::default() };
            survey.heed(&[Glimpse { area, is_seen }]);
            survey.panes.unwrap()
        };
        assert_eq!([heeded(None, true), heeded(None, false)], [vec![], vec![pane(0)]]);
        let (sheet, under_the_menu_bar) = (pane(0), pane(3));
        assert_eq!(heeded(Some(vec![sheet, under_the_menu_bar]), true), [under_the_menu_bar]);
        assert_eq!(heeded(Some(vec![sheet]), false), [sheet]);
        assert_eq!(heeded(Some(vec![]), false), []);
        for is_seen in [false, true] {
            let mut survey =
                Survey { panes: Some(vec![]), overlays: vec![area], ..Survey::default() };
            survey.heed(&[Glimpse { area, is_seen }]);
            assert_eq!(survey.panes.unwrap().is_empty(), is_seen);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..Default::default() })]
        #[test]
        fn the_share_equals_a_count_of_pixels(
            rects in prop::collection::vec((-5..25, -5..25, 0..20, 0..20), 0..8),
        ) {
            let rects: Vec<_> = rects.into_iter().map(|(x, y, width, height)| Rect { x, y, width, height }).collect();
            let is_under = |n: &i32| {
                rects.iter().any(|it| (it.x..it.right()).contains(&(n % 20)) && (it.y..it.bottom()).contains(&(n / 20)))
            };
            let counted = (0..400).filter(is_under).count() as f64 / 400.0;
            prop_assert_eq!(Rect::between(0, 0, 20, 20).share_under(rects.iter().copied()), counted);
        }
    }
}
