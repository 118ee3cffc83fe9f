//! What changes from frame to frame: the transforms of groups, and the poses of sprites.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2};

/// A transform and an opacity that many sprites and vertices share.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    /// A 2×2 matrix, column by column.
    axes: [f32; 4],
    offset: [f32; 2],
    pub opacity: f32,
    padding: f32,
}

impl Group {
    /// As many as fit in the smallest uniform buffer that WebGL2 allows.
    pub(crate) const MAX_COUNT: usize = 512;

    pub const STILL: Self =
        Self { axes: [1.0, 0.0, 0.0, 1.0], offset: [0.0; 2], opacity: 1.0, padding: 0.0 };

    pub fn new(transform: Affine2, opacity: f32) -> Self {
        let axes = transform.matrix2.to_cols_array();
        Self { axes, offset: transform.translation.into(), opacity, padding: 0.0 }
    }

    pub fn moved(offset: Vec2, opacity: f32) -> Self {
        Self::new(Affine2::from_translation(offset), opacity)
    }

    pub fn faded(opacity: f32) -> Self {
        Self { opacity, ..Self::STILL }
    }

    pub fn magnified(factor: f32, offset: Vec2, opacity: f32) -> Self {
        Self::new(Affine2::from_scale_angle_translation(Vec2::splat(factor), 0.0, offset), opacity)
    }

    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols_array(&self.axes), self.offset.into())
    }
}

/// How one sprite departs from its rest in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// Clockwise about the pivot, in 1/256 of a radian from 128.
    turn: u8,
    /// In 1/128.
    scale: u8,
    /// In 1/255.
    opacity: u8,
    /// Multiplies both colours, in 1/128.
    gain: u8,
}

impl Pose {
    pub const REST: Self = Self { turn: 128, scale: 128, opacity: 255, gain: 128 };

    /// `turn` saturates at half a radian either way, `scale` and `gain` at 2.
    pub fn new(turn: f32, scale: f32, opacity: f32, gain: f32) -> Self {
        Self {
            turn: (turn * 256.0 + 128.5) as u8,
            scale: (scale * 128.0 + 0.5) as u8,
            opacity: (opacity * 255.0 + 0.5) as u8,
            gain: (gain * 128.0 + 0.5) as u8,
        }
    }

    pub fn turned(turn: f32, scale: f32) -> Self {
        Self::new(turn, scale, 1.0, 1.0)
    }

    pub fn scaled(scale: f32) -> Self {
        Self::turned(0.0, scale)
    }

    pub fn faded(opacity: f32) -> Self {
        Self::new(0.0, 1.0, opacity, 1.0)
    }

    /// A bending sprite keeps its base line level, as a clump of grass does.
    pub fn matrix(self, bends: bool) -> Mat2 {
        let (sin, cos) = ((f32::from(self.turn) - 128.0) / 256.0).sin_cos();
        let across = if bends { Vec2::X } else { Vec2::new(cos, sin) };
        Mat2::from_cols(across, Vec2::new(-sin, cos)) * (f32::from(self.scale) / 128.0)
    }

    pub(crate) fn shows(self) -> bool {
        self.scale > 0 && self.opacity > 0
    }

    pub fn opacity(self) -> f32 {
        f32::from(self.opacity) / 255.0
    }

    pub fn gain(self) -> f32 {
        f32::from(self.gain) / 128.0
    }
}
