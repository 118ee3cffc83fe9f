//! Headings in the plane, in radians, through `libm`.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

pub(crate) fn towards(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    dvec2(cos, sin)
}

pub(crate) fn angle(direction: DVec2) -> f64 {
    libm::atan2(direction.y, direction.x)
}

/// The same angle, from −π to π.
pub(crate) fn wrap(angle: f64) -> f64 {
    angle - TAU * libm::round(angle / TAU)
}
