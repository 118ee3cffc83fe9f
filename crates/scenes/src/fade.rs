//! The cross-fade that covers a cut.

use glam::{UVec2, Vec2};
use paint::{Draw, Frame, Group, Layer, Sprite, Stamp, Tint};
use raster::Picture;

use crate::easing::smoothstep;

pub(crate) const FADE_SECONDS: f32 = 1.4;
const UNSEEN_SECONDS: f32 = 0.3;

#[derive(Default)]
pub(crate) struct Fade {
    /// Without the veil, so that cuts in quick succession do not nest without end.
    last_frame: Frame,
    last_size: UVec2,
    veil: Option<Veil>,
}

/// The last picture before a cut, fading away over what follows.
struct Veil {
    draw: Draw,
    age_seconds: f32,
}

impl Fade {
    pub fn is_fading(&self) -> bool {
        self.veil.is_some()
    }

    /// A picture of another size cannot be laid over the new one, so a resize has no fade.
    pub fn start(&mut self, size: UVec2) {
        let frame = std::mem::take(&mut self.last_frame);
        if size != self.last_size {
            self.veil = None;
        } else if !frame.draws.is_empty() {
            let draw = Layer { origin: UVec2::ZERO, size, frame }.into_draw();
            self.veil = Some(Veil { draw, age_seconds: 0.0 });
        }
    }

    /// From a picture that is on screen already. A page is kept out of sight for its first frames, so the
    /// fade waits for those.
    pub fn start_from(&mut self, Picture(mut image): Picture) {
        let size = UVec2::new(image.width, image.height);
        image.pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        let mut draw = Draw::tinted(
            [(Sprite::new(Stamp::whole(size), Vec2::ZERO), Tint::PLAIN)],
            &image.into(),
        );
        draw.style.nearest = true;
        self.last_size = size;
        self.veil = Some(Veil { draw, age_seconds: -UNSEEN_SECONDS });
    }

    /// What was last drawn, if it was of this size.
    pub fn last_frame(&self, size: UVec2) -> Option<&Frame> {
        Some(&self.last_frame).filter(|frame| self.last_size == size && !frame.draws.is_empty())
    }

    pub fn stop(&mut self) {
        self.veil = None;
    }

    pub fn step(&mut self, seconds: f32) {
        if let Some(veil) = &mut self.veil {
            veil.age_seconds += seconds;
            if veil.age_seconds >= FADE_SECONDS {
                self.veil = None;
            }
        }
    }

    /// Notes `frame` as the last one, and lays the veil over it.
    pub fn cover(&mut self, frame: &mut Frame, size: UVec2) {
        self.last_frame.clone_from(frame);
        self.last_size = size;
        if let Some(veil) = &self.veil {
            frame.add_in(&veil.draw, Group::faded(smoothstep(FADE_SECONDS, 0.0, veil.age_seconds)));
        }
    }
}
