//! How each form looks and moves. Its skeleton is in the `growth` crate.

use glam::{Vec2, Vec3, vec2, vec3};
use growth::Form;
use paint::Rgb;
use raster::Canvas;

use super::bark::{self, Coat};
use super::leaves::{self, Blade};
use super::sprays::{self, Spray};
use crate::chance::Dice;

pub(super) struct Species {
    pub blade: Blade,
    /// Over an oak's.
    pub leaf_length: f32,
    /// What is added to the site's green: a turn of its hue in degrees, a factor of its chroma, and how
    /// far its shade is lifted.
    pub green: (f32, f32, f32),
    /// How much its oldest leaves dry, over an oak's.
    pub withering: f32,
    pub foliage: Foliage,
    pub bark: Bark,
    pub motion: Motion,
    /// The heart and the rim of a petal.
    pub blossom: [Rgb; 2],
    /// How far its roots spread, over an oak's.
    pub roots: f32,
    /// How much ivy its bark holds, over an oak's.
    pub ivy: f32,
    pub has_acorn: bool,
    pub shedding: Shedding,
}

pub(super) struct Foliage {
    pub paint: fn(&Spray, &mut Dice) -> Canvas,
    /// A spray's radius, over an oak's.
    pub size: f32,
    /// The most sprays that it bears.
    pub most: usize,
    /// How far apart the sprays of its first flush stand, in radii.
    pub flush_gap: f32,
    /// How far it hangs below its twig, in radii.
    pub hang: f32,
    /// How far it may stray from its twig, and by how many radians it may tilt.
    pub stray: Vec2,
    pub tilt: f32,
    /// How much each axis counts when sprays are spaced out and gathered into clumps.
    pub metric: Vec3,
}

/// By daylight.
pub(super) struct Bark {
    pub coats: &'static [Coat],
    pub ridge: Rgb,
    pub furrow: Rgb,
    pub twig: Rgb,
    /// The share of ridge in wood too thin to show a grain.
    pub smooth: f32,
}

/// Each is in a full gust.
pub(super) struct Motion {
    /// How far and how fast a bough swings, over an oak's.
    pub sway: f32,
    pub tempo: f32,
    /// How far a spray leans, trembles and swings in slow waves, in radians.
    pub lean: f32,
    pub flutter: f32,
    pub wave: f32,
    /// How much paler it flashes as its leaves turn.
    pub shimmer: f32,
}

/// Which twigs a tree drops as it outgrows them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shedding {
    None,
    /// Those that spring from its stem.
    Stem,
    /// Those of its great limbs too, and all that is deep inside its crown.
    Shaded,
}

const OAK: Species = Species {
    blade: leaves::lobed,
    leaf_length: 1.0,
    green: (0.0, 1.0, 0.0),
    withering: 1.0,
    foliage: Foliage {
        paint: sprays::bunches,
        size: 1.0,
        flush_gap: 0.46,
        most: 3200,
        hang: 0.0,
        stray: vec2(1.0, 0.7),
        tilt: 0.3,
        metric: vec3(1.0, 1.5, 0.75),
    },
    bark: Bark {
        coats: &bark::FURROWS,
        ridge: Rgb::hex(0xae8c6a),
        furrow: Rgb::hex(0x54403a),
        twig: Rgb::hex(0x8a6644),
        smooth: 0.42,
    },
    motion: Motion { sway: 1.0, tempo: 1.0, lean: 0.03, flutter: 0.12, wave: 0.0, shimmer: 0.04 },
    blossom: [Rgb::hex(0xf490b0), Rgb::hex(0xffb0cc)],
    roots: 1.0,
    ivy: 1.0,
    has_acorn: true,
    shedding: Shedding::Shaded,
};

const CLASSIC: Species = Species { shedding: Shedding::None, ..OAK };

const WILLOW: Species = Species {
    blade: leaves::lance,
    leaf_length: 1.05,
    green: (5.0, 0.88, 0.17),
    withering: 0.3,
    foliage: Foliage {
        paint: sprays::tress,
        size: 0.86,
        flush_gap: 0.8,
        most: 900,
        hang: 2.6,
        stray: vec2(0.9, 0.5),
        tilt: 0.03,
        metric: vec3(1.15, 0.75, 0.7),
    },
    bark: Bark {
        coats: &bark::FURROWS,
        ridge: Rgb::hex(0xa89880),
        furrow: Rgb::hex(0x443a36),
        twig: Rgb::hex(0xb49c48),
        smooth: 0.42,
    },
    motion: Motion { sway: 0.6, tempo: 0.7, lean: -0.1, flutter: 0.015, wave: 0.11, shimmer: 0.03 },
    blossom: [Rgb::hex(0xf8a8c0), Rgb::hex(0xffd0e0)],
    roots: 0.8,
    ivy: 1.0,
    has_acorn: false,
    shedding: Shedding::Stem,
};

const PINE: Species = Species {
    blade: leaves::needles,
    leaf_length: 1.0,
    green: (5.0, 0.9, -0.04),
    withering: 0.5,
    foliage: Foliage {
        paint: sprays::pad,
        size: 1.25,
        flush_gap: 0.95,
        most: 3200,
        hang: 0.0,
        stray: vec2(1.1, 0.45),
        tilt: 0.07,
        metric: vec3(0.8, 2.6, 0.5),
    },
    bark: Bark {
        coats: &bark::PLATES,
        ridge: Rgb::hex(0xd88c60),
        furrow: Rgb::hex(0x54302c),
        twig: Rgb::hex(0x84503a),
        smooth: 0.5,
    },
    motion: Motion { sway: 0.7, tempo: 1.25, lean: 0.01, flutter: 0.025, wave: 0.0, shimmer: 0.02 },
    roots: 0.85,
    has_acorn: false,
    shedding: Shedding::Stem,
    ..OAK
};

const BIRCH: Species = Species {
    blade: leaves::toothed,
    leaf_length: 0.62,
    green: (3.0, 1.0, 0.0),
    withering: 0.3,
    foliage: Foliage {
        paint: sprays::tassels,
        size: 1.05,
        flush_gap: 0.6,
        most: 600,
        hang: 0.3,
        stray: vec2(0.6, 0.6),
        tilt: 0.2,
        metric: vec3(1.0, 1.15, 0.6),
    },
    bark: Bark {
        coats: &bark::SCARS,
        ridge: Rgb::hex(0xffffff),
        furrow: Rgb::hex(0x2c282c),
        twig: Rgb::hex(0x5c4040),
        smooth: 0.92,
    },
    motion: Motion { sway: 1.2, tempo: 1.0, lean: -0.05, flutter: 0.17, wave: 0.0, shimmer: 0.13 },
    roots: 0.0,
    ivy: 0.4,
    has_acorn: false,
    shedding: Shedding::Stem,
    ..OAK
};

impl Species {
    pub fn of(form: Form) -> &'static Self {
        match form {
            Form::Oak => &OAK,
            Form::Classic => &CLASSIC,
            Form::Willow => &WILLOW,
            Form::Pine => &PINE,
            Form::Birch => &BIRCH,
        }
    }
}
