//! The cross-fade that covers a cut.

use glam::UVec2;
use paint::{Draw, Frame, Group, Layer};

use crate::easing::smoothstep;

pub(crate) const FADE_SECONDS: f32 = 1.4;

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
