//! The disc that the arms spring from. It is a dial of the stem, read clockwise from the top.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use growth::Creature;
use paint::Tint;

use super::brushes::{Brushes, Filament, luminous};
use super::dab::{Coat, Dab};
use super::layout::Layout;
use super::palette::{DEEP, EMBER, GLOW, Pigment};
use crate::easing::lerp;

// Lengths are units of the tank.

const RADIUS: f32 = 28.0;
const NUCLEUS: f32 = 10.0;
const RAYS: usize = 96;

/// The length of a ray with no energy and with the most.
const RAY: (f32, f32) = (14.0, 40.0);

/// Each ring's radius, number of pearls and their radius, from the outside in.
const RINGS: [(f32, usize, f32); 3] = [(RADIUS, 48, 1.8), (21.0, 16, 3.9), (13.5, 24, 1.6)];

/// The steps in which the dial opens.
const OPENING: f32 = 10.0;

pub(super) fn dabs(creature: &Creature, layout: &Layout, brushes: &Brushes) -> Vec<Dab> {
    let mut dabs = Vec::new();
    let Some(founder) = creature.branches.first() else { return dabs };
    let (centre, unit) = (layout.place(founder.vertices[0]), layout.unit);
    let stem = &creature.steps[..=creature.steps.partition_point(|step| step.youth < 1.0)];
    // A direction on the dial, with the pigment and the highest energy of its part of the stem.
    let sector = |index: usize, count: usize| {
        let steps = &stem[index * stem.len() / count..(index + 1) * stem.len() / count];
        let colour = steps.iter().map(|step| step.colour).sum::<f64>() / steps.len() as f64;
        let energy = steps.iter().map(|step| step.energy).fold(0.0, f64::max);
        let direction = Vec2::from_angle(TAU * index as f32 / count as f32 - FRAC_PI_2);
        (direction, Pigment::new(colour as f32, 0.5), energy as f32)
    };
    let mut add = |coat, born, sprite, tint| dabs.push(Dab { coat, born, sprite, tint });

    let (_, pigment, _) = sector(0, 1);
    add(Coat::Haze, 0.0, brushes.haze(centre, 110.0 * unit), Tint::glow(pigment.light(), 0.2));
    add(
        Coat::Jewels,
        0.0,
        brushes.disc(centre, RADIUS * unit),
        Tint::flat(pigment.light() * 0.3, 0.9),
    );
    add(
        Coat::Jewels,
        0.0,
        brushes.pearl(centre, RADIUS * unit),
        luminous(pigment.light(), DEEP, 0.7),
    );
    for index in 0..RAYS {
        let (direction, pigment, energy) = sector(index, RAYS);
        let length = lerp(RAY.0, RAY.1, energy) * if index % 2 == 0 { 1.0 } else { 0.7 };
        let (root, reach) = (centre + direction * RADIUS * unit, direction * length * unit);
        let born = OPENING * index as f32 / RAYS as f32;
        let tint = luminous(pigment.core(), pigment.light(), 0.8);
        add(Coat::Filaments, born, brushes.filament(Filament::Ray, root, reach, 1.0), tint);
        add(Coat::Jewels, born + OPENING, brushes.disc(root + reach, 0.9 * unit), tint);
    }
    for (radius, count, size) in RINGS {
        for index in 0..count {
            let (direction, pigment, _) = sector(index, count);
            let pearl = brushes.pearl(centre + direction * radius * unit, size * unit);
            let tint = luminous(pigment.core(), pigment.light(), 1.0);
            add(Coat::Jewels, OPENING * radius / RADIUS, pearl, tint);
        }
    }
    add(Coat::Jewels, 0.0, brushes.haze(centre, 2.2 * NUCLEUS * unit), Tint::glow(GLOW, 0.7));
    add(Coat::Jewels, 0.0, brushes.pearl(centre, NUCLEUS * unit), Tint::new(EMBER, GLOW, 1.0));
    add(Coat::Jewels, 0.0, brushes.haze(centre, NUCLEUS * unit), Tint::glow(EMBER, 0.6));
    dabs
}
