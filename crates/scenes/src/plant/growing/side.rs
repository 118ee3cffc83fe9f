//! One of the two trees of a growth, bent to the shape of a moment.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use paint::{Draw, Mesh, Rib, Shared, THREAD_RADIUS, Tint};

use super::likeness::{IVY, Likeness, Name, Sprig};
use super::reach::{Reach, Tip, reaches, tips};
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};

/// In shares of the way: how long a sprig takes to open or to go, and how long to take its twin's place.
const OPENING: f32 = 0.6;
const SUCCEEDING: f32 = 0.36;

/// The share of the way by which the sprigs that come are ahead of those that go, so that the crown
/// never thins.
const OVERLAP: f32 = 0.2;

/// One of the two trees, with what it needs to know of the other.
pub(super) struct Side {
    pub own: Arc<Likeness>,
    reaches: Vec<Reach>,
    /// For each layer and sprig: where its twin in the other tree is, from the foot.
    twins: Vec<Vec<Option<Vec2>>>,
    /// The other's over its own.
    pub zoom: f32,
    leaf_length: f32,
}

/// A side at one moment.
pub(super) struct Bent<'a> {
    side: &'a Side,
    tips: Vec<Tip>,
    /// How near it is to being itself, 0 to 1, and how near the view is to its own.
    nearness: f32,
    view: f32,
    snow: f32,
}

impl Side {
    pub fn new(own: &Arc<Likeness>, other: Option<&Likeness>) -> Self {
        let mut places = HashMap::<Name, Vec<Vec2>>::new();
        if let Some(other) = other {
            for sprig in other.layers.iter().flat_map(|(_, sprigs)| sprigs) {
                places
                    .entry(sprig.name)
                    .or_default()
                    .push(Vec2::from(sprig.sprite.at) - other.foot);
            }
        }
        let reaches = reaches(own, other);
        let twin = |sprig: &Sprig| {
            let strayed = Vec2::from(sprig.sprite.at) - own.foot - own.nodes[sprig.node].at;
            let gap = |at: &Vec2| at.distance(reaches[sprig.node].at + strayed);
            places.get(&sprig.name)?.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        Self {
            twins: own.layers.iter().map(|(_, it)| it.iter().map(twin).collect()).collect(),
            zoom: other.map_or(1.0, |other| other.scale / own.scale),
            leaf_length: other.map_or(1.0, |other| other.leaf_length / own.leaf_length),
            own: Arc::clone(own),
            reaches,
        }
    }

    pub fn bent(&self, nearness: f32, view: f32, snow: f32) -> Bent<'_> {
        Bent {
            side: self,
            tips: tips(&self.own, &self.reaches, nearness, view),
            nearness,
            view,
            snow,
        }
    }
}

impl Bent<'_> {
    pub fn wood(&self, slab: usize, part: usize) -> Draw {
        let (texture, ribbons) = &self.side.own.wood[slab][part];
        let (mut mesh, mut tints, mut ribs) = (Mesh::default(), Vec::new(), Vec::new());
        for ribbon in ribbons.iter().filter(|it| !it.is_snow || self.snow > 0.0) {
            // The first rib that has not grown closes the shoot.
            let grown = ribbon.ribs.iter().take_while(|it| self.tips[it.1].grown > 0.0).count();
            if grown == 0 {
                continue;
            }
            ribs.clear();
            let across = ribbon.tints.chunks(ribbon.tints.len() / ribbon.ribs.len());
            for (&(rib, node), across) in ribbon.ribs.iter().zip(across).take(grown + 1) {
                let mut bent = self.rib(rib, node);
                bent.radius *= if ribbon.is_snow { self.snow } else { 1.0 };
                if ribbon.columns.is_none() {
                    bent.radius = bent.radius.min(THREAD_RADIUS);
                }
                // Wood thinner than a pixel is fainter instead.
                let opacity = (bent.radius / rib.radius.clamp(1e-3, 0.5)).min(1.0);
                tints.extend(across.iter().map(|tint| faded(*tint, opacity)));
                ribs.push(bent);
            }
            match ribbon.columns {
                Some(columns) => mesh.add_ribbon(&ribs, columns),
                None => mesh.add_thread(&ribs),
            };
        }
        Draw { tints: Shared::new(tints), ..Draw::mesh(mesh, texture) }
    }

    fn rib(&self, rib: Rib, node: usize) -> Rib {
        let Likeness { nodes, foot, .. } = &*self.side.own;
        let (tip, at) = (self.tips[node], rib.centre - *foot);
        let (centre, girth) = match nodes[node].parent {
            // Roots spread as the trunk thickens.
            None => (at * tip.girth, tip.girth),
            Some(parent) => {
                let (from, chord) = (nodes[parent].at, nodes[node].at - nodes[parent].at);
                let along =
                    ((at - from).dot(chord) / chord.length_squared().max(1e-6)).clamp(0.0, 1.0);
                let aside = (at - from - chord * along) * lerp(self.side.zoom, 1.0, self.view);
                let is_sequel = nodes[node].radius > 0.7 * nodes[parent].radius;
                let base = if is_sequel { self.tips[parent].girth } else { tip.girth };
                let girth = lerp(base, tip.girth, along) * smoothstep(0.0, 0.2, tip.grown);
                (self.tips[parent].at.lerp(tip.at, along) + aside * tip.grown, girth)
            }
        };
        Rib { centre: *foot + centre, radius: rib.radius * girth, group: 0, ..rib }
    }

    pub fn sprigs(&self, layer: usize, band: usize, bands: usize, is_older: bool) -> Draw {
        let Side { own, reaches, twins, .. } = self.side;
        let (texture, sprigs) = &own.layers[layer];
        let size = if layer == IVY { 1.0 } else { lerp(self.side.leaf_length, 1.0, self.nearness) };
        let place = |index: usize| {
            let Sprig { name, node, sprite, tint } = sprigs[index];
            let at = Vec2::from(sprite.at) - own.foot;
            // Each has its own time, which its twin shares. They are spread to the very ends of the way,
            // or the crown would stir and rest by turns.
            let lot = Dice::of(0, name.number()).unit();
            let lot = if is_older { lot } else { 1.0 - lot };
            let through = |lot: f32, span: f32| {
                let middle = lot * (1.0 - OVERLAP);
                let (from, to) = ((middle - span / 2.0).max(0.0), (middle + span / 2.0).min(1.0));
                ((self.nearness - from) / (to - from)).clamp(0.0, 1.0)
            };
            let (at, opened, opacity) = match twins[layer][index] {
                Some(twin) => (twin.lerp(at, self.view), 1.0, through(lot, SUCCEEDING)),
                None => {
                    let waits = 0.5 * f32::from(reaches[node].is_new());
                    let left = 1.0 - through(lerp(lot, reaches[node].begins, waits), OPENING);
                    let opened = 1.0 - left * left;
                    (self.tips[node].at + (at - own.nodes[node].at) * opened, opened, 1.0)
                }
            };
            let lies = if matches!(name, Name::Snow(_)) { self.snow } else { 1.0 };
            let mut sprite = sprite.scaled(size * opened * lies.sqrt()).in_group(0);
            sprite.at = (own.foot + at).into();
            let opacity = opacity * smoothstep(0.0, 0.5, lies);
            (opened * opacity > 0.0).then(|| (sprite, faded(tint, opacity)))
        };
        let [first, end] = [band, band + 1].map(|band| sprigs.len() * band / bands);
        Draw::tinted((first..end).filter_map(place), texture)
    }
}

fn faded(tint: Tint, opacity: f32) -> Tint {
    let fade = |color: [u8; 4]| color.map(|channel| (f32::from(channel) * opacity + 0.5) as u8);
    if opacity < 1.0 { Tint { light: fade(tint.light), shade: fade(tint.shade) } } else { tint }
}
