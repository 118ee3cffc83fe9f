//! Which clouds each kind of day has.

use glam::{Vec2, vec2};

use self::Kind::{Cirrus, Cumulus, Mackerel, Stratus};
use super::outlook::Cloudscape;

/// From the highest to the lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Cirrus,
    Mackerel,
    Stratus,
    Cumulus,
}

/// A cloud's kind, its share of the way from the open edge at the start, its height over the horizon
/// as a share of the sky, its size in design units, and its nearness.
pub(super) type Berth = (Kind, f32, f32, Vec2, f32);

const CLEAR: [Berth; 4] = [
    (Cumulus, 0.2, 0.55, vec2(260.0, 62.0), 0.9),
    (Cumulus, 0.08, 0.13, vec2(300.0, 44.0), 0.06),
    (Cumulus, 0.3, 0.2, vec2(190.0, 40.0), 0.1),
    (Cumulus, 0.95, 0.14, vec2(340.0, 60.0), 0.1),
];
const FAIR: [Berth; 11] = [
    (Cumulus, 0.02, 0.14, vec2(220.0, 46.0), 0.06),
    (Cumulus, 0.2, 0.12, vec2(260.0, 54.0), 0.08),
    (Cumulus, 0.42, 0.15, vec2(200.0, 40.0), 0.08),
    (Cumulus, 0.94, 0.15, vec2(280.0, 62.0), 0.1),
    (Cumulus, 0.12, 0.28, vec2(270.0, 80.0), 0.24),
    (Cumulus, 0.34, 0.33, vec2(310.0, 92.0), 0.3),
    (Cumulus, 0.98, 0.38, vec2(300.0, 88.0), 0.34),
    (Cumulus, 0.05, 0.58, vec2(380.0, 118.0), 0.6),
    (Cumulus, 0.55, 0.82, vec2(220.0, 56.0), 0.62),
    (Cumulus, 0.33, 0.66, vec2(440.0, 140.0), 0.8),
    (Cumulus, 0.86, 0.72, vec2(400.0, 120.0), 0.85),
];
const TOWERS: [Berth; 9] = [
    (Cirrus, 0.36, 0.66, vec2(700.0, 150.0), 0.3),
    (Cirrus, 0.66, 0.8, vec2(520.0, 110.0), 0.35),
    (Cumulus, 0.0, 0.17, vec2(300.0, 34.0), 0.06),
    (Cumulus, 0.8, 0.1, vec2(380.0, 56.0), 0.08),
    (Cumulus, 1.02, 0.08, vec2(520.0, 170.0), 0.14),
    (Cumulus, 0.28, 0.07, vec2(620.0, 310.0), 0.2),
    (Cumulus, 0.48, 0.3, vec2(260.0, 36.0), 0.1),
    (Cumulus, 0.9, 0.68, vec2(330.0, 62.0), 0.55),
    (Cumulus, 0.09, 0.56, vec2(500.0, 116.0), 0.8),
];
const MACKEREL: [Berth; 4] = [
    (Mackerel, 0.33, 0.66, vec2(1150.0, 360.0), 0.3),
    (Mackerel, 0.86, 0.76, vec2(720.0, 230.0), 0.36),
    (Stratus, 0.14, 0.2, vec2(640.0, 44.0), 0.08),
    (Stratus, 0.92, 0.24, vec2(520.0, 40.0), 0.1),
];
const CIRRUS: [Berth; 6] = [
    (Cirrus, 0.2, 0.72, vec2(900.0, 280.0), 0.34),
    (Cirrus, 0.26, 0.46, vec2(760.0, 170.0), 0.24),
    (Cirrus, 0.62, 0.84, vec2(640.0, 160.0), 0.4),
    (Cirrus, 0.92, 0.58, vec2(620.0, 190.0), 0.3),
    (Stratus, 0.1, 0.22, vec2(560.0, 36.0), 0.08),
    (Cumulus, 0.95, 0.1, vec2(340.0, 60.0), 0.1),
];
const HAZE: [Berth; 6] = [
    (Stratus, 0.1, 0.2, vec2(860.0, 56.0), 0.07),
    (Stratus, 0.88, 0.22, vec2(780.0, 60.0), 0.09),
    (Stratus, 0.3, 0.33, vec2(900.0, 80.0), 0.16),
    (Stratus, 0.1, 0.52, vec2(820.0, 104.0), 0.3),
    (Stratus, 0.86, 0.6, vec2(760.0, 96.0), 0.34),
    (Cumulus, 0.26, 0.09, vec2(420.0, 110.0), 0.04),
];

/// One screenful of sky.
pub(super) fn fleet(cloudscape: Cloudscape) -> &'static [Berth] {
    match cloudscape {
        Cloudscape::Clear => &CLEAR,
        Cloudscape::Fair => &FAIR,
        Cloudscape::Towers => &TOWERS,
        Cloudscape::Mackerel => &MACKEREL,
        Cloudscape::Cirrus => &CIRRUS,
        Cloudscape::Haze => &HAZE,
    }
}
