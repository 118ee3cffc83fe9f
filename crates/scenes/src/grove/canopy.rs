//! The trees as they are drawn: a few sheets of portraits, each a mesh that bends in the wind.

use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Layer, Mesh, Rgb, Shared, Sprite, Stamp, Texture, Tint, Vertex};
use strum::VariantArray;

use super::Standing;
use super::hillside::{Hillside, SEED};
use super::planting::Tree;
use super::portrait::Portrait;
use super::screen::Screen;
use super::sway::Sway;
use super::watch::Watch;
use crate::chance::{Dice, Noise};
use crate::easing::smoothstep;
use crate::land::Colors;
use crate::mosaic::Mosaic;

/// The wood is drawn in about this many calls.
const SHEETS: usize = 16;
/// In texels. Every graphics card takes a texture this wide.
const WIDEST_SHEET: u32 = 4000;

/// What white becomes deep among the crowns, and under a storm.
const UNDERSTOREY: Rgb = Rgb::hex(0x4470a8);
const DRENCHED: Rgb = Rgb::hex(0xd0dcf4);

/// What the light needs to know of one vertex.
struct Spot {
    at: Vec2,
    foot: Vec2,
    /// From 0 at the foot to 1 at the top.
    rise: f32,
    nearness: f32,
    watch: Watch,
    state: Standing,
}

/// Portraits side by side. A painter puts them together itself, so it is sent only those that it lacks.
struct Sheet {
    portraits: Vec<Arc<Portrait>>,
    corners: Vec<UVec2>,
    texture: Texture,
}

impl Sheet {
    fn new(portraits: Vec<Arc<Portrait>>) -> Self {
        let (mut frame, mut corners) = (Frame::default(), Vec::new());
        let (mut corner, mut size) = (UVec2::ONE, UVec2::ONE);
        for portrait in &portraits {
            if corner.x > 1 && corner.x + portrait.size.x > WIDEST_SHEET {
                corner = UVec2::new(1, size.y);
            }
            let sprite = Sprite::new(Stamp::whole(portrait.size), corner.as_vec2());
            let texture = Texture::Image(portrait.image.clone());
            frame.add(&Draw::tinted([(sprite, Tint::PLAIN)], &texture), 0);
            corners.push(corner);
            size = size.max(corner + portrait.size + 1);
            corner.x += portrait.size.x + 1;
        }
        let texture = Texture::Layer(Shared::new(Layer { origin: UVec2::ZERO, size, frame }));
        Self { portraits, corners, texture }
    }

    fn holds(&self, portraits: &[Arc<Portrait>]) -> bool {
        self.portraits.iter().map(Arc::as_ptr).eq(portraits.iter().map(Arc::as_ptr))
    }

    /// `trees` are back to front. Those of later calls with the same `screen` must be behind these.
    fn mesh(&self, trees: &[&Tree], sway: &Sway, screen: &mut Screen) -> Mosaic<Spot> {
        let (mut mesh, mut parts) = (Mesh::default(), Vec::new());
        for ((tree, portrait), corner) in trees.iter().zip(&self.portraits).zip(&self.corners).rev()
        {
            let (bounds, foot) = (tree.bounds(), tree.foot);
            let (height, across) = (foot.y - bounds.low.y, (portrait.size.x / 36).clamp(1, 14));
            let mut dice = Dice::new(portrait.order.likeness.site.identity.seed(), "sway");
            let texels = portrait.outline.iter().flat_map(|&[left, right]| {
                (0..=across).map(move |step| left.lerp(right, step as f32 / across as f32))
            });
            // A small tree moves as one, and the boughs of a large one each in their own time.
            let (own_beat, boughs) = (dice.below(3), Noise::smooth(dice.seed()));
            let vertices = texels.map(|texel| {
                let at = bounds.low + bounds.size() * texel / portrait.size.as_vec2();
                let offset = (at - foot) / height.max(1.0);
                let rise = (-offset.y).clamp(0.0, 1.0);
                let freedom = (offset.length() * smoothstep(0.05, 0.4, rise)).min(1.0).powf(1.7);
                let bough = 3.0 + 2.5 * boughs.at(3.0 * offset.x, 3.0 * offset.y);
                let beat = if across > 6 { bough as usize } else { own_beat };
                let (watch, state) = (portrait.order.watch, tree.entry.state);
                parts.push(Spot { at, foot, rise, nearness: tree.nearness, watch, state });
                let group = sway.group(foot, height, freedom, beat);
                Vertex { group, ..Vertex::new(at, texel + corner.as_vec2()) }
            });
            let nearer = std::mem::take(&mut mesh.triangles);
            mesh.add_grid(across as usize + 1, vertices);
            let corner = |index: u32| Vec2::from(mesh.vertices[index as usize].at);
            mesh.triangles.retain(|it| screen.shows(tree, it.map(corner)));
            mesh.triangles.extend(nearer);
            screen.add(tree);
        }
        Mosaic { draw: Draw::mesh(mesh, &self.texture), parts }
    }
}

#[derive(Default)]
pub(super) struct Canopy {
    sheets: Vec<Sheet>,
    /// Back to front.
    wood: Vec<Mosaic<Spot>>,
    /// The crowns of the trees in trouble once more, so that no other hides them.
    troubled: Vec<Mosaic<Spot>>,
}

impl Canopy {
    /// It keeps each sheet whose portraits have not changed, and must be lit again afterwards.
    pub fn arrange(&mut self, trees: &[Tree], hillside: &Hillside, sway: &Sway) {
        let mut old = std::mem::take(&mut self.sheets);
        let mut lay = |trees: &[&Tree], screen: &mut Screen| {
            let portraits: Vec<_> = trees.iter().filter_map(|it| it.portrait.clone()).collect();
            let kept = old.iter().position(|sheet| sheet.holds(&portraits));
            let sheet = kept.map_or_else(|| Sheet::new(portraits), |index| old.swap_remove(index));
            let mesh = sheet.mesh(trees, sway, screen);
            self.sheets.push(sheet);
            mesh
        };
        let run = hillside.vantage.plots.div_ceil(SHEETS);
        let mut painted: Vec<&Tree> = trees.iter().filter(|it| it.portrait.is_some()).collect();
        painted.sort_by_key(|tree| tree.depth);
        let (runs, mut screen) =
            (painted.chunk_by(|a, b| a.depth / run == b.depth / run), Screen::new(&hillside.view));
        self.wood = runs.rev().map(|it| lay(it, &mut screen)).collect();
        self.wood.reverse();
        painted.retain(|tree| tree.entry.state.is_trouble());
        // The smaller of two is the one that could be lost.
        painted.sort_by(|a, b| b.bounds().size().y.total_cmp(&a.bounds().size().y));
        let mut screen = Screen::new(&hillside.view);
        self.troubled = painted.chunks(run).rev().map(|it| lay(it, &mut screen)).collect();
        self.troubled.reverse();
    }

    pub fn relight(&mut self, colors: &Colors, hillside: &Hillside) {
        let (light, loft) = (colors.light, hillside.vantage.loft);
        let grades: Vec<[Rgb; 2]> = Watch::VARIANTS.iter().map(|it| it.grade(light)).collect();
        let pools = Noise::smooth(SEED);
        let tint = |spot: &Spot, opacity: f32| {
            // Light lies over a wood in broad pools, and little of it reaches down between the crowns.
            let place = spot.foot.lerp(spot.at, 0.5) / hillside.view.unit / vec2(430.0, 150.0);
            let pool = smoothstep(0.1, -0.5, pools.at(place.x, place.y));
            let low = smoothstep(0.88, 0.25, spot.rise);
            let shade = loft * loft * (0.42 * pool + 0.62 * low * (1.0 - 0.4 * pool));
            let shade = Rgb::WHITE.mix(UNDERSTOREY, shade * (1.0 - 0.45 * light.night));
            let [white, black] = grades[spot.watch as usize].map(|color| match spot.state {
                Standing::Down => color.mix(color * DRENCHED, 1.0 - light.night),
                Standing::Ailing => color,
                Standing::Well | Standing::Unknown => {
                    hillside.aired(color * shade, spot.at, spot.nearness, colors)
                }
            });
            Tint::new(white, black, opacity)
        };
        self.wood.iter_mut().for_each(|it| it.relight(|spot| tint(spot, 1.0)));
        for crowns in &mut self.troubled {
            crowns.relight(|spot| tint(spot, smoothstep(0.0, 0.25, spot.rise)));
        }
    }

    /// `sway` is the first of the groups of a [`Sway`].
    pub fn draw(&self, frame: &mut Frame, sway: u16) {
        self.wood.iter().for_each(|it| frame.add(&it.draw, sway));
    }

    pub fn draw_troubled(&self, frame: &mut Frame, sway: u16) {
        self.troubled.iter().for_each(|it| frame.add(&it.draw, sway));
    }
}
