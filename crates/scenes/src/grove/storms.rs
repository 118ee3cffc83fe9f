//! A storm over each tree whose site is down, and a grey cloud over each that ails.

use glam::{Vec2, vec2};
use growth::hash32;
use paint::{Frame, Group, Rgb, Sprite, Stamp, Texture, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::Standing;
use super::bounds::Bounds;
use super::planting::Tree;
use crate::chance::{Dice, Noise};
use crate::easing::{lerp, phase, smoothstep};
use crate::mosaic::Mosaic;
use crate::sky::{Light, cumulus};
use crate::view::View;

/// The height of a cloud over its width.
const HEAP: f32 = 0.4;
/// The narrowest and the widest storm, in design units.
const WIDTHS: [f32; 2] = [150.0, 500.0];
/// With more trouble than this, clouds share their shapes and shrink to leave each other room.
const FEW: usize = 10;

/// Drops fall in this many groups, each a little after the last, for this many design units.
const SHOWERS: usize = 6;
const FALL: f32 = 46.0;
/// Sideways for each unit of fall.
const SLANT: f32 = 0.14;

/// The half-width of the soft stamps, in texels.
const SOFT: f32 = 48.0;

#[derive(Clone, Copy)]
enum Part {
    Gloom,
    Halo,
    Thunderhead,
    Cloud,
    Veil,
    Drop,
    Flash,
    Bolt,
}

/// The groups, which the showers follow.
const STILL: usize = 0;
const ADRIFT: usize = 1;
const LIGHTNING: usize = 2;

pub(super) struct Storms {
    view: View,
    texture: Texture,
    /// A cloud and a bolt, and the width that they were baked for.
    shapes: Vec<(Stamp, Stamp, f32)>,
    soft: Stamp,
    veil: Stamp,
    drop: Stamp,
    /// How much crowding has shrunk them.
    size: f32,
    behind: Mosaic<Part>,
    before: Mosaic<Part>,
}

fn troubled(trees: &[Tree]) -> impl Iterator<Item = &Tree> {
    trees.iter().filter(|tree| tree.entry.state.is_trouble())
}

impl Storms {
    pub fn new(trees: &[Tree], view: &View) -> Self {
        let mut atlas = Atlas::new((1400.0 * view.unit) as u32);
        let size = (FEW as f32 / troubled(trees).count() as f32).powf(0.3).min(1.0);
        let shape = |tree: &Tree| {
            let dice = &mut Dice::new(hash32(&tree.entry.id), "storm");
            let width = (size * width(tree.height, view)).clamp(8.0, 1100.0);
            let cloud = atlas.add(cumulus(vec2(1.0, HEAP) * width, dice));
            (cloud, atlas.add(bolt(0.42 * width, dice)), width)
        };
        let shapes = troubled(trees).take(FEW).map(shape).collect();
        let tail = vec2(SLANT, 1.0) * -22.0 * view.unit;
        let mut drop = Canvas::new(tail - 2.0 * view.unit, Vec2::splat(2.0 * view.unit));
        let half = Vec2::X * (0.9 * view.unit).max(0.5);
        let streak = Outline::from(tail).line(-half).line(half);
        drop.fill_graded(&streak, tail, Vec2::ZERO, &[Ink(Rgb::WHITE, 0.1), Ink::tone(1.0)]);
        let soft = Canvas::around(SOFT)
            .shade(|at| Ink(Rgb::WHITE, smoothstep(1.0, 0.15, at.length() / SOFT)));
        let [soft, veil, drop] = [soft, veil(), drop].map(|it| atlas.add(it));
        let texture = atlas.finish().into();
        let [behind, before] = [(); 2].map(|()| Mosaic::sprites([], &texture));
        Self { view: *view, texture, shapes, soft, veil, drop, size, behind, before }
    }

    /// The box around the cloud of a tree in trouble.
    pub fn cloud(&self, tree: &Tree) -> Bounds {
        let (crown, is_down) = (tree.bounds(), tree.entry.state == Standing::Down);
        let width =
            self.size * width(crown.size().x, &self.view) * if is_down { 1.0 } else { 0.66 };
        let half = vec2(0.5, 0.5 * HEAP) * width;
        let base = crown.at(0.5, 0.0) - Vec2::Y * width * if is_down { 0.17 } else { 0.07 };
        Bounds::around((base - Vec2::Y * half.y).max(half).min(self.view.size - half), half)
    }

    /// They must be lit again afterwards.
    pub fn gather(&mut self, trees: &[Tree]) {
        let (mut glooms, mut clouds, mut before) = (Vec::new(), Vec::new(), Vec::new());
        for (tree, &(heap, bolt, baked)) in troubled(trees).zip(self.shapes.iter().cycle()) {
            let (cloud, crown) = (self.cloud(tree), tree.bounds());
            let (base, width) = (cloud.at(0.5, 1.0), cloud.size().x);
            let heap = Sprite::new(heap, base).scaled(width / baked).in_group(ADRIFT);
            let soft = |at: Vec2, half: Vec2| Sprite::new(self.soft, at).stretched(half / SOFT);
            if tree.entry.state == Standing::Ailing {
                let half = 0.66 * crown.size() + 16.0 * self.view.unit;
                glooms.extend(
                    (self.size == 1.0).then(|| (soft(crown.at(0.5, 0.42), half), Part::Halo)),
                );
                clouds.push((heap, Part::Cloud));
                continue;
            }
            let drop = tree.foot.y - base.y;
            let reach = vec2(0.8 * width.max(crown.size().x), 0.75 * drop);
            if self.size == 1.0 {
                glooms
                    .push((soft(base + Vec2::Y * 0.5 * drop, reach).in_group(STILL), Part::Gloom));
            }
            let top = base - Vec2::Y * 0.06 * width;
            let veil = Sprite::new(self.veil, top).stretched(vec2(0.5 * width, drop / 1.9) / SOFT);
            glooms.push((veil, Part::Veil));
            clouds.push((heap, Part::Thunderhead));

            let mut dice = Dice::new(hash32(&tree.entry.id), "rain");
            let root = base + vec2(dice.sign() * 0.13, -0.03) * width;
            let flash = soft(root + Vec2::Y * 0.06 * width, vec2(0.36, 0.3) * width);
            before.push((flash.in_group(LIGHTNING), Part::Flash));
            before.push((
                Sprite::new(bolt, root).scaled(width / baked).in_group(LIGHTNING),
                Part::Bolt,
            ));
            let unit = self.view.unit;
            for index in 0..(self.size * (width * drop).powf(0.7) / unit.powf(1.4) / 20.0) as usize
            {
                let down = 10.0 * unit + dice.unit() * (drop - FALL * unit).max(0.0);
                let at = base + vec2(dice.spread(0.4) * width + SLANT * down, down);
                let sprite = Sprite::new(self.drop, at).scaled(dice.within(0.6..1.1));
                before.push((sprite.in_group(LIGHTNING + 1 + index % SHOWERS), Part::Drop));
            }
        }
        self.behind = Mosaic::sprites(glooms.into_iter().chain(clouds), &self.texture);
        self.before = Mosaic::sprites(before, &self.texture);
    }

    pub fn relight(&mut self, light: &Light) {
        // In the dark a storm is lit from within, or it would not be found.
        let dark = smoothstep(3.0, -8.0, light.heavens.elevation);
        let at_hour = |day: u32, night: u32| {
            (Rgb::hex(day) * light.palette.key.mix(Rgb::WHITE, 0.5)).mix(Rgb::hex(night), dark)
        };
        let tint = |part: &Part| match part {
            Part::Gloom => Tint::flat(at_hour(0x1c2648, 0x080a20), 0.56),
            Part::Halo => Tint::flat(at_hour(0xf8e0b0, 0xb89468), lerp(0.62, 0.5, dark)),
            Part::Thunderhead => {
                Tint::new(at_hour(0x8488a8, 0x9c98c8), at_hour(0x24263e, 0x3a3460), 1.0)
            }
            Part::Cloud => Tint::new(at_hour(0xd4d0d0, 0xb4b4c8), at_hour(0x6c708c, 0x585c80), 1.0),
            Part::Veil => Tint::new(at_hour(0x8c98b8, 0x7c78ac), at_hour(0x343a58, 0x403c6c), 0.78),
            Part::Drop => Tint::flat(at_hour(0xe4ecff, 0xc8ccf4), 0.8),
            Part::Flash => Tint::glow(Rgb::hex(0xffc880), lerp(0.2, 0.34, dark)),
            Part::Bolt => Tint::new(Rgb::hex(0xfffce8), Rgb::hex(0xffb840), 1.0),
        };
        self.behind.relight(tint);
        self.before.relight(tint);
    }

    /// `trees` draws those in trouble, which stand before their clouds and behind their rain.
    pub fn draw(&self, frame: &mut Frame, time: f64, trees: impl FnOnce(&mut Frame)) {
        if self.shapes.is_empty() {
            return;
        }
        let unit = self.view.unit;
        let adrift = vec2(4.0 * phase(time, 0.07).sin(), 1.5 * phase(time, 0.11).sin()) * unit;
        // It smoulders and never flashes, since this sits behind someone's work.
        let lightning = lerp(0.3, 1.0, smoothstep(-0.6, 0.7, phase(time, 0.17).cos()));
        let showers = (0..SHOWERS).map(|index| {
            let fallen = (2.6 * time + index as f64 / SHOWERS as f64).fract() as f32;
            Group::moved(vec2(SLANT, 1.0) * FALL * unit * fallen, 4.0 * fallen * (1.0 - fallen))
        });
        let own = [Group::STILL, Group::moved(adrift, 1.0), Group::moved(adrift, lightning)];
        let first = frame.add_groups(own.into_iter().chain(showers));
        frame.add(&self.behind.draw, first);
        trees(frame);
        frame.add(&self.before.draw, first);
    }
}

/// That of the storm over a crown, both in pixels.
fn width(crown: f32, view: &View) -> f32 {
    (0.7 * crown + 70.0 * view.unit).clamp(WIDTHS[0] * view.unit, WIDTHS[1] * view.unit)
}

/// Rain as it is seen from afar, hanging from its pivot.
fn veil() -> Canvas {
    let noise = Noise::smooth(7);
    Canvas::new(vec2(-SOFT, 0.0), vec2(1.3, 2.0) * SOFT).shade(|at| {
        let (across, down) = ((at.x - SLANT * at.y) / SOFT, at.y / (2.0 * SOFT));
        let streaks = noise.rough(7.0 * across, 0.6 * down, 0.7);
        let body =
            smoothstep(0.95, 0.55, across.abs()) * smoothstep(1.0, 0.35, down + 0.15 * streaks);
        Ink(Rgb::WHITE * (0.15 + 0.7 * down + 0.3 * streaks), body * (0.85 + 0.2 * streaks))
    })
}

/// Forked lightning that hangs from its pivot.
fn bolt(length: f32, dice: &mut Dice) -> Canvas {
    const JOINTS: usize = 7;
    let mut canvas = Canvas::new(vec2(-0.7, -0.1) * length, vec2(0.7, 1.1) * length);
    let mut crooked = |from: Vec2, way: Vec2| -> Vec<Vec2> {
        let joint = |index: usize| {
            let kink = [1.0, -1.0][index % 2] * dice.within(0.02..0.13) * f32::from(index > 0);
            from + way * (index as f32 + dice.spread(0.25)).max(0.0) / JOINTS as f32
                + way.perp() * kink
        };
        (0..=JOINTS).map(joint).collect()
    };
    let main = crooked(Vec2::ZERO, vec2(-0.1, 1.0) * length);
    let fork = crooked(main[2], vec2(0.36, 0.42) * length);
    let girth = 0.11 * length.powf(0.68);
    for (spread, ink) in [(2.6, Ink::tone(0.0).faded(0.35)), (1.0, Ink::tone(1.0))] {
        for (joints, girth) in [(&main, girth), (&fork, 0.55 * girth)] {
            for (index, pair) in joints.windows(2).enumerate() {
                let taper = 1.0 - 0.8 * index as f32 / JOINTS as f32;
                canvas.stroke(&Outline::from(pair[0]).line(pair[1]), spread * girth * taper, ink);
            }
        }
    }
    canvas
}
