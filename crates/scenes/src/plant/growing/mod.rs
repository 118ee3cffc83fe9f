//! A tree at an age between two whole days.
//!
//! Both days' trees are bent to the shape of the moment, which their common skeleton decides. The older
//! one's shoots lengthen and its leaves open while the younger one's give way, so each end is exactly
//! that day's tree.

mod likeness;
mod reach;
mod side;
mod stages;

use std::sync::Arc;

use glam::{Affine2, Vec2};
use paint::{Draw, Frame, Group};

pub(crate) use self::likeness::Likeness;
use self::likeness::{BLOSSOM, IVY};
pub(super) use self::likeness::{Name, Node, Ribbon, Sprig};
use self::side::{Bent, Side};
pub(crate) use self::stages::Stages;
use super::body::SLABS;
use crate::easing::{lerp, smoothstep};

/// The two trees' leaves take turns this often in each slab, so that few of the back lie over the front.
const BANDS: usize = 4;

/// The shares of the way by which the older tree's wood is in place, and the younger's has faded from it.
const WOOD_CHANGES: [f32; 2] = [0.1, 0.35];

/// The growth from one tree, or from bare ground, to an older one.
pub(crate) struct Growth {
    younger: Option<Side>,
    older: Side,
}

/// The wood at one moment. It is most of a frame's bytes, and can serve for the moments around it.
pub(crate) struct Timber {
    share: f32,
    /// The twigs and then the limbs of each slab: the older tree's, and the younger's while it shows.
    parts: Vec<(Draw, Option<Draw>)>,
}

impl Growth {
    pub fn new(younger: Option<&Arc<Likeness>>, older: &Arc<Likeness>) -> Self {
        Self {
            younger: younger.map(|younger| Side::new(younger, Some(older))),
            older: Side::new(older, younger.map(Arc::as_ref)),
        }
    }

    pub fn joints(&self) -> usize {
        self.older.own.nodes.len()
    }

    /// Pixels for each unit of the skeleton. Its inverse moves evenly, so that the tree's top does.
    pub fn scale(&self, share: f32) -> f32 {
        self.older.own.scale / lerp(1.0 / self.older.zoom, 1.0, share)
    }

    /// A `share` of the way. `snow` is how much of the trees' snow lies.
    pub fn timber(&self, share: f32, snow: f32) -> Timber {
        let (younger, older) = self.bent(share, snow);
        let younger = younger.filter(|_| share < WOOD_CHANGES[1]);
        let part = |index: usize| {
            let wood = |bent: &Bent| bent.wood(index / 2, index % 2);
            (wood(&older), younger.as_ref().map(wood))
        };
        Timber { share, parts: (0..2 * SLABS).map(part).collect() }
    }

    /// The whole tree a `share` of the way, moved by `place`.
    pub fn draw(&self, frame: &mut Frame, timber: &Timber, share: f32, snow: f32, place: Affine2) {
        let (younger, older) = self.bent(share, snow);
        let (foot, zoom) = (self.older.own.foot, self.scale(share) / self.scale(timber.share));
        let zoomed = place
            * Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, foot * (1.0 - zoom));
        let [placed, faded] = WOOD_CHANGES;
        let first = frame.add_groups([
            Group::new(place, 1.0),
            Group::new(zoomed, smoothstep(0.0, placed, share).max(f32::from(younger.is_none()))),
            Group::new(zoomed, smoothstep(faded, 0.7 * placed, share)),
        ]);
        let draw_layer = |frame: &mut Frame, layer: usize, bands: usize| {
            for band in 0..bands {
                if let Some(younger) = &younger {
                    frame.add(&younger.sprigs(layer, band, bands, false), first);
                }
                frame.add(&older.sprigs(layer, band, bands, true), first);
            }
        };
        for (slab, parts) in timber.parts.chunks(2).enumerate() {
            for (older, younger) in parts {
                frame.add(older, first + 1);
                younger.iter().for_each(|younger| frame.add(younger, first + 2));
            }
            if slab == SLABS / 2 {
                draw_layer(frame, IVY, 1);
            }
            draw_layer(frame, slab, BANDS);
        }
        draw_layer(frame, BLOSSOM, 1);
    }

    /// The younger and the older.
    fn bent(&self, share: f32, snow: f32) -> (Option<Bent<'_>>, Bent<'_>) {
        let view = share * self.scale(share) / self.older.own.scale;
        let younger = self.younger.as_ref().map(|it| it.bent(1.0 - share, 1.0 - view, snow));
        (younger, self.older.bent(share, view, snow))
    }
}
