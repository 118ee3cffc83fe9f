//! One arm as dabs: the stroke that the data drew, and the fin of filaments that it carries.

use std::f32::consts::TAU;

use glam::Vec2;
use paint::Tint;

use super::arm::{Arm, Station};
use super::brushes::{Brushes, Filament, luminous};
use super::dab::{Coat, Dab};
use super::palette::{EMBER, GLOW, Pigment};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};

// Lengths are units of the tank.

/// The share of a stroke's width that its bright core takes.
const CORE: f32 = 0.27;

const FILAMENT_GAP: f32 = 2.7;

/// The length of filaments with no energy and with the most.
const FIN: (f32, f32) = (42.0, 60.0);

/// A fin swells and narrows in lobes about this long.
const LOBE: f32 = 120.0;

/// A fin widens over this length. A founder's takes longer, being webbed to its neighbours.
const ROOT: f32 = 90.0;
const FOUNDER_ROOT: f32 = 190.0;

/// It narrows again over this length.
const POINT: f32 = 80.0;

/// The angle between a filament and its arm at the tip and elsewhere, in radians.
const RAKE: (f32, f32) = (0.6, 1.4);

/// One filament in so many ends in a bead, and shows a single record's colour and energy.
const STAMEN_EVERY: usize = 3;

/// How bright the others are beside it.
const BARB_STRENGTH: f32 = 0.54;

/// The wide, faint light that an arm casts into the water.
const HAZE_GAP: f32 = 27.0;
const HAZE_RADIUS: f32 = 58.0;
const HAZE_STRENGTH: f32 = 0.07;

/// The light close around the stroke.
const HALO_GAP: f32 = 5.0;
const HALO_RADIUS: f32 = 7.0;
const HALO_STRENGTH: f32 = 0.11;

/// The least distance between pearls.
const BEAD_GAP: f32 = 5.0;

/// Of the mildest shock and of the worst.
const EMBER_RADIUS: (f32, f32) = (22.0, 38.0);
const TENDRIL: (f32, f32) = (85.0, 115.0);

pub(super) fn paint(arm: &Arm, index: usize, brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let mut dice = Dice::of(0, index);
    haze(arm, brushes, dabs);
    fin(arm, brushes, &mut dice, dabs);
    stroke(arm, brushes, dabs);
    beads(arm, brushes, dabs);
    scars(arm, brushes, index, &mut dice, dabs);
}

fn haze(arm: &Arm, brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let mut add = |station: Station, radius: f32, strength: f32| {
        let sprite = brushes.haze(station.at, radius);
        let tint = Tint::glow(station.pigment.light(), strength * station.exposure);
        dabs.push(Dab { coat: Coat::Haze, born: station.born, sprite, tint });
    };
    for station in arm.stations(HAZE_GAP) {
        add(station, arm.layout.unit * HAZE_RADIUS.min(1.2 * station.room), HAZE_STRENGTH);
    }
    for station in arm.stations(HALO_GAP) {
        add(station, HALO_RADIUS * arm.layout.unit + 2.5 * station.radius, HALO_STRENGTH);
    }
}

fn fin(arm: &Arm, brushes: &Brushes, dice: &mut Dice, dabs: &mut Vec<Dab>) {
    let (phase, lobe) = (dice.angle(), LOBE * dice.within(0.8..1.3));
    let generation = 0.9f32.powi(arm.branch.generation.min(4) as i32);
    let root_length = if arm.branch.parent.is_none() { FOUNDER_ROOT } else { ROOT };
    for (index, station) in arm.stations(FILAMENT_GAP).enumerate() {
        let Station { born, at, forward, .. } = station;
        let root = lerp(0.15, 1.0, smoothstep(0.0, root_length, station.behind));
        let point = lerp(0.15, 1.0, (station.ahead / POINT).min(1.0).sqrt());
        let fullness = lerp(FIN.0, FIN.1, station.energy) * generation * root * point;
        for side in [-1.0, 1.0] {
            let wave = phase + TAU * station.behind / lobe + 0.7 * side;
            let is_stamen = index % STAMEN_EVERY == 0;
            let stretch = if is_stamen { 1.14 + 0.4 * station.spike } else { 1.0 };
            let length = (fullness * (0.76 + 0.24 * wave.sin()) * stretch).min(0.9 * station.room);
            let rake =
                lerp(RAKE.0, RAKE.1, smoothstep(0.0, POINT, station.ahead)) + 0.16 * wave.cos();
            let reach = Vec2::from_angle(side * rake).rotate(forward) * length;
            let (shape, pigment, strength) = if is_stamen {
                (Filament::Stamen, station.fleck, 1.0)
            } else {
                (Filament::Barb, station.pigment, BARB_STRENGTH)
            };
            dabs.push(Dab {
                coat: Coat::Filaments,
                born,
                sprite: brushes.filament(shape, at, reach * arm.layout.unit, side),
                tint: luminous(
                    pigment.core(),
                    pigment.light(),
                    strength * station.exposure * point,
                ),
            });
        }
    }
}

fn stroke(arm: &Arm, brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let pieces = arm.branch.vertices.len() - 1;
    for piece in 0..pieces {
        let step = arm.branch.born + piece;
        let pigment = Pigment::of(&arm.creature.steps[step]);
        let radii = (arm.radius(piece), arm.radius((piece + 1).min(pieces - 1)));
        let chord = arm.branch.vertices[piece].distance(arm.branch.vertices[piece + 1]);
        for (coat, width, color) in
            [(Coat::Stroke, 1.0, pigment.rgb()), (Coat::Core, CORE, pigment.core())]
        {
            let thinnest = 0.3 * arm.layout.unit;
            let longest = 4.0 * (width * radii.0.min(radii.1)).max(thinnest);
            let count = (chord as f32 * arm.layout.unit / longest).ceil().max(1.0);
            for dash in 0..count as usize {
                let shares = [dash, dash + 1].map(|end| end as f32 / count);
                let [from, to] = shares.map(|share| arm.layout.place(arm.point(piece, share)));
                let radius = (width * lerp(radii.0, radii.1, shares[0])).max(thinnest);
                dabs.push(Dab {
                    coat,
                    born: step as f32 + shares[0],
                    sprite: brushes.dash(from, to, radius),
                    tint: Tint::flat(color, 1.0),
                });
            }
        }
    }
}

/// A string of glassy pearls sheathes the stroke. They swell with mass.
fn beads(arm: &Arm, brushes: &Brushes, dabs: &mut Vec<Dab>) {
    let (unit, mut along) = (arm.layout.unit, 0.0);
    while along < arm.length() {
        let Station { born, at, radius, mass, exposure, pigment, .. } = arm.station(along);
        let radius = radius * lerp(1.25, 1.55, mass) + 0.9 * unit;
        dabs.push(Dab {
            coat: Coat::Beads,
            born,
            sprite: brushes.pearl(at, radius),
            tint: luminous(pigment.core(), pigment.light() * 0.75, 0.6 + 0.3 * exposure),
        });
        along += (2.1 * radius / unit).max(BEAD_GAP);
    }
}

/// A shock leaves an ember and a pair of tendrils where it struck.
fn scars(arm: &Arm, brushes: &Brushes, index: usize, dice: &mut Dice, dabs: &mut Vec<Dab>) {
    let unit = arm.layout.unit;
    for shock in arm.creature.shocks.iter().filter(|shock| shock.branch == index) {
        let station = arm.station(arm.distances[shock.step - arm.branch.born]);
        let (at, severity) = (station.at, shock.severity as f32);
        let mut add = |coat, sprite, tint| {
            dabs.push(Dab { coat, born: shock.step as f32, sprite, tint });
        };
        let ember = brushes.haze(at, unit * lerp(EMBER_RADIUS.0, EMBER_RADIUS.1, severity));
        add(Coat::Haze, ember, Tint::glow(GLOW, 0.5 * station.exposure));
        for side in [-1.0, 1.0] {
            let length = lerp(TENDRIL.0, TENDRIL.1, severity) * dice.within(0.8..1.1);
            let reach = Vec2::from_angle(side * dice.within(0.7..1.1)).rotate(station.forward)
                * length.min(1.2 * station.room);
            let tendril = brushes.filament(Filament::Tendril, at, reach * unit, side);
            add(Coat::Filaments, tendril, luminous(EMBER, GLOW, 0.9));
        }
        add(Coat::Beads, brushes.haze(at, 12.0 * unit), Tint::flat(GLOW, 0.45));
        let pearl = brushes.pearl(at, 0.7 * station.radius + unit * lerp(2.6, 4.6, severity));
        add(Coat::Jewels, pearl, Tint::new(EMBER, GLOW * 0.8, 1.0));
    }
}
