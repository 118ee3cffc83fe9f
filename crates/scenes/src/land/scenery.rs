//! A land as coats of paint, back to front, and the few things that move in it.

use glam::{Affine2, Vec2, vec2};
use paint::{Clip, Draw, Frame, Group, Tint};

use super::Colors;
use super::skyline::Skyline;
use crate::meadow::Knoll;
use crate::mosaic::Mosaic;
use crate::view::View;
use crate::wind::Wind;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stratum {
    /// Behind the knoll.
    Far,
    /// On it.
    Near,
}

type Coat = Box<dyn FnMut(&mut Frame, &Colors) + Send>;

/// Something that is drawn in every frame, over the cached land and behind the tree.
pub(super) trait Mover: Send {
    fn relight(&mut self, colors: &Colors);
    fn draw(&self, frame: &mut Frame, wind: &Wind);
}

/// Water in which the tree shows.
#[derive(Clone)]
pub(crate) struct Mirror {
    /// Takes a point of the tree to its image.
    pub transform: Affine2,
    /// The rows that are water from edge to edge.
    pub rows: std::ops::Range<f32>,
}

pub(crate) struct Scenery {
    pub skyline: Skyline,
    pub mirror: Option<Mirror>,
    coats: Vec<(Stratum, Coat)>,
    movers: Vec<Box<dyn Mover>>,
}

impl Scenery {
    pub(super) fn new(view: &View, knoll: &Knoll) -> Self {
        let mut skyline = Skyline::new(view);
        for x in view.columns(16.0) {
            let top = vec2(x, knoll.rows(x).start - 70.0 * view.unit);
            skyline.include(top, top);
        }
        Self { skyline, mirror: None, coats: Vec::new(), movers: Vec::new() }
    }

    pub(super) fn add<T: Send + 'static>(
        &mut self,
        stratum: Stratum,
        mut mosaic: Mosaic<T>,
        tint: impl Fn(&T, &Colors) -> Tint + Send + 'static,
    ) {
        self.skyline.include_draw(&mosaic.draw);
        let coat =
            move |frame: &mut Frame, colors: &Colors| mosaic.paint(frame, |it| tint(it, colors));
        self.coats.push((stratum, Box::new(coat)));
    }

    /// Shows the last coat upside down below a row, in water that has been painted before it.
    pub(super) fn reflect(&mut self, waterline: f32, squash: f32, opacity: f32) {
        let Some((stratum, mut coat)) = self.coats.pop() else { return };
        let flip = flipped(waterline, squash);
        let with_image = move |frame: &mut Frame, colors: &Colors| {
            let first = frame.draws.len();
            coat(frame, colors);
            let first_group =
                frame.add_groups([Group::new(flip, opacity * (1.0 - 0.6 * colors.year.snow))]);
            let below = Clip::rows(waterline.floor()..f32::MAX);
            let own: Vec<Draw> = frame.draws.drain(first..).collect();
            frame.draws.extend(own.iter().map(|it| Draw {
                first_group,
                clip: below,
                ..it.clone()
            }));
            let above = Clip::rows(0.0..waterline.floor());
            frame.draws.extend(own.into_iter().map(|it| Draw { clip: above, ..it }));
        };
        self.coats.push((stratum, Box::new(with_image)));
    }

    pub(super) fn add_mover(&mut self, mover: impl Mover + 'static) {
        self.movers.push(Box::new(mover));
    }

    /// Adds its coats, lit, to the frame of a cached layer.
    pub fn paint(&mut self, frame: &mut Frame, stratum: Stratum, colors: &Colors) {
        let coats = self.coats.iter_mut().filter(|(own, _)| *own == stratum);
        coats.for_each(|(_, coat)| coat(frame, colors));
    }

    pub fn relight(&mut self, colors: &Colors) {
        self.movers.iter_mut().for_each(|mover| mover.relight(colors));
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        self.movers.iter().for_each(|mover| mover.draw(frame, wind));
    }
}

/// Upside down about a row.
pub(super) fn flipped(waterline: f32, squash: f32) -> Affine2 {
    let offset = Vec2::Y * waterline * (1.0 + squash);
    Affine2::from_scale_angle_translation(vec2(1.0, -squash), 0.0, offset)
}
