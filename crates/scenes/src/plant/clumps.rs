//! The crown as a few soft masses. Light falls on these, not on single leaves.

use glam::{Vec2, Vec3, vec3};

use super::body::Body;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::sky::Light;

const MAX_CLUMPS: usize = 24;

/// Rows on screen for each pixel of depth on the ground.
const FORESHORTENING: f32 = 0.125;

pub(super) struct Clump {
    pub centre: Vec3,
    pub radii: Vec3,
    /// From −1 to 1: shifts its tone and hue, and decides how early it yellows.
    pub temper: f32,
}

pub(super) struct Clumps {
    clumps: Vec<Clump>,
    crown: Clump,
    metric: Vec3,
}

impl Clumps {
    /// Clusters the points that bear leaves, which reach `margin` beyond them.
    pub fn new(points: &[Vec3], margin: f32, body: &Body) -> Self {
        let (seed, metric) = (body.seed, body.species.foliage.metric);
        let count = ((0.6 * (points.len() as f32).sqrt()) as usize).clamp(1, MAX_CLUMPS);
        let around = |members: &[Vec3], temper: f32| {
            let centre = members.iter().sum::<Vec3>() / members.len() as f32;
            let variance = members.iter().map(|&at| (at - centre) * (at - centre)).sum::<Vec3>()
                / members.len() as f32;
            Clump { centre, radii: variance.powf(0.5) * 1.75 + margin, temper }
        };
        let mut centres = farthest_apart(points, count, metric);
        let mut clumps = Vec::new();
        for _ in 0..5 {
            let mut members = vec![Vec::new(); centres.len()];
            points
                .iter()
                .for_each(|&at| members[nearest(centres.iter().copied(), at, metric)].push(at));
            let filled = members.iter().enumerate().filter(|(_, members)| !members.is_empty());
            clumps = filled
                .map(|(index, members)| around(members, Dice::of(seed, index).spread(1.0)))
                .collect();
            centres = clumps.iter().map(|clump| clump.centre).collect();
        }
        Self { clumps, crown: around(points, 0.0), metric }
    }

    pub fn nearest(&self, at: Vec3) -> usize {
        nearest(self.clumps.iter().map(|clump| clump.centre), at, self.metric)
    }

    pub fn get(&self, clump: usize) -> &Clump {
        &self.clumps[clump]
    }

    /// How light the foliage at a point is, 0 to 1, from the sun, the sky and the ground.
    pub fn tone(&self, at: Vec3, clump: usize, light: &Light) -> f32 {
        let (own, crown) = (self.clumps[clump].local(at), self.crown.local(at));
        let normal = (0.76 * own.clamp_length_max(1.0) * vec3(1.0, 1.15, 0.7)
            + 0.3 * crown.clamp_length_max(1.0))
        .normalize_or_zero();
        let open = self.openness(at, light.direction, Some(clump));
        let sun = smoothstep(-0.2, 0.8, normal.dot(light.direction)) * lerp(0.58, 1.0, open);
        let sky = 0.5 - 0.5 * normal.y;
        let bounce = smoothstep(0.55, 1.0, normal.y.max(-normal.dot(light.direction)))
            * smoothstep(0.3, 1.1, crown.length());
        let depth = smoothstep(-0.9, 0.7, crown.z);
        // The open sky on the far side models what the sun does not reach.
        let skylight = (light.direction * vec3(-1.0, 0.0, 0.0) + vec3(0.0, -0.8, 0.3)).normalize();
        let fill = smoothstep(0.25, 0.9, normal.dot(skylight)) * (1.0 - sun);
        let tone = 0.02
            + 0.13 * fill
            + 0.53 * sun * lerp(0.7, 1.0, light.contrast)
            + 0.3 * sky
            + 0.11 * bounce
            + 0.07 * depth;
        // A painter mixes a few tones, not a gradient.
        lerp(tone, (5.0 * tone).round() / 5.0, 0.3) + 0.035 * self.clumps[clump].temper
    }

    /// The share of light from `direction` that gets through the clumps to a point.
    pub fn openness(&self, at: Vec3, direction: Vec3, except: Option<usize>) -> f32 {
        let others = self.clumps.iter().enumerate().filter(|(index, _)| Some(*index) != except);
        let blocked = others.map(|(_, clump)| {
            let (from, along) = (clump.local(at), (direction / clump.radii).normalize());
            let closest = from + along * (-from.dot(along)).max(0.0);
            smoothstep(1.15, 0.2, closest.length_squared())
        });
        (-1.25 * blocked.sum::<f32>()).exp()
    }

    /// How close a point lies under or among leaves, 0 to 1.
    pub fn gloom(&self, at: Vec3) -> f32 {
        let nearest =
            self.clumps.iter().map(|clump| (clump.local(at) * vec3(1.0, 0.62, 0.45)).length());
        smoothstep(1.75, 0.75, nearest.fold(f32::MAX, f32::min))
    }

    /// How deep the tree's shadow lies on a point of the ground, 0 to 1.
    pub fn shadow(&self, at: Vec2, body: &Body, light: &Light) -> f32 {
        // Always a little towards the viewer, where more of it can be seen, and never endless.
        let towards_light =
            vec3((light.direction.x / -light.direction.y).clamp(-1.1, 1.1) * 0.72, -1.0, -0.16);
        let ground = vec3(at.x, body.foot.y, (at.y - body.foot.y) / FORESHORTENING);
        let leaves = 1.0 - self.openness(ground, towards_light, None).powi(2);

        let height = ((body.foot.x - at.x) / towards_light.x).clamp(0.0, 0.45 * body.height());
        let off_trunk =
            (ground + towards_light * height - body.foot.extend(0.0)).with_y(0.0).length();
        leaves.max(smoothstep(2.6, 0.8, off_trunk / body.trunk_radius()))
    }
}

impl Clump {
    /// Of length 1 on its surface.
    pub fn local(&self, at: Vec3) -> Vec3 {
        (at - self.centre) / self.radii
    }
}

fn gap(a: Vec3, b: Vec3, metric: Vec3) -> f32 {
    ((a - b) * metric).length_squared()
}

fn nearest(centres: impl Iterator<Item = Vec3>, at: Vec3, metric: Vec3) -> usize {
    centres
        .map(|centre| gap(centre, at, metric))
        .enumerate()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0, |(index, _)| index)
}

fn farthest_apart(points: &[Vec3], count: usize, metric: Vec3) -> Vec<Vec3> {
    let mut gaps = vec![f32::INFINITY; points.len()];
    let next = |_| {
        let farthest =
            gaps.iter().zip(points).max_by(|a, b| a.0.total_cmp(b.0)).map(|(_, &at)| at)?;
        gaps.iter_mut()
            .zip(points)
            .for_each(|(least, &at)| *least = least.min(gap(at, farthest, metric)));
        Some(farthest)
    };
    (0..count).filter_map(next).collect()
}
