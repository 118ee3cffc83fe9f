//! Trunk, roots, limbs and twigs, as ribbons shaded like cylinders.

use glam::{Vec2, Vec3, vec2};
use paint::{Draw, Frame, Image, Mesh, Rgb, Rib, RibbonPoint, THREAD_RADIUS, Texture, Tint};

use super::bark::{self, bark};
use super::body::Body;
use super::body::SLABS;
use super::boughs::Boughs;
use super::clumps::Clumps;
use super::growing::Ribbon;
use super::limbs::{Knot, strokes};
use super::occlusion::Occlusion;
use super::pigment::Pigment;
use super::species::Bark;
use crate::chance::Noise;
use crate::easing::{lerp, smoothstep};

/// In daylight: moss, and the green of a seedling's stem.
const MOSS: Rgb = Rgb::hex(0x7c9440);
const STEM: Rgb = Rgb::hex(0x8ca048);

/// A stretch of one stroke that lies in one slab.
struct Piece {
    slab: usize,
    knots: Vec<Knot>,
    ribs: Vec<Rib>,
    is_snow: bool,
}

impl Piece {
    /// The ridge of snow that lies on it, where it is level and stout enough to hold any.
    fn snow(&self, body: &Body) -> Option<Self> {
        let last = self.ribs.len() - 1;
        let ridge = |(index, (rib, knot)): (usize, (&Rib, &Knot))| {
            let holds =
                smoothstep(0.5, 0.85, rib.across.y.abs()) * smoothstep(0.9, 1.0, knot.opacity);
            let is_clear =
                index > 0 && index < last && body.foot.y - rib.centre.y > 3.0 * body.trunk_radius();
            let depth =
                body.snow * holds * f32::from(is_clear) * (0.5 * rib.radius).min(5.0 * body.unit);
            let upwards = rib.across * -rib.across.y.signum();
            Rib { centre: rib.centre + upwards * (rib.radius - 0.2 * depth), radius: depth, ..*rib }
        };
        let ribs: Vec<Rib> = self.ribs.iter().zip(&self.knots).enumerate().map(ridge).collect();
        let is_deep = |rib: &Rib| rib.radius > 2.0 * body.unit;
        let lies = ribs.iter().position(is_deep)? - 1..=ribs.iter().rposition(is_deep)? + 1;
        let (knots, mut ribs) = (self.knots[lies.clone()].to_vec(), ribs[lies].to_vec());
        [0, ribs.len() - 1].into_iter().for_each(|end| ribs[end].radius = 0.0);
        Some(Self { slab: self.slab, knots, ribs, is_snow: true })
    }

    fn is_twig(&self) -> bool {
        // Snow is drawn with the limb that it lies on.
        !self.is_snow && self.ribs.iter().all(|rib| rib.radius < THREAD_RADIUS)
    }

    /// How many solid vertices lie across it, unless it is a thread.
    fn columns(&self) -> Option<usize> {
        match self.ribs[0].radius {
            _ if self.is_twig() => None,
            _ if self.is_snow => Some(2),
            ..8.0 => Some(3),
            ..16.0 => Some(5),
            _ => Some(7),
        }
    }

    fn add_to(&self, mesh: &mut Mesh) -> Vec<RibbonPoint> {
        match self.columns() {
            Some(columns) => mesh.add_ribbon(&self.ribs, columns),
            None => mesh.add_thread(&self.ribs),
        }
    }
}

/// The twigs or the limbs of one slab.
struct Part {
    draw: Draw,
    /// The pieces in the mesh, with their vertices.
    ribbons: Vec<(usize, Vec<RibbonPoint>)>,
}

pub(super) struct Wood {
    pieces: Vec<Piece>,
    slabs: Vec<[Part; 2]>,
    twig_texture: Texture,
    bark: Texture,
    colors: &'static Bark,

    dapples: Noise,
    unit: f32,
    foot: Vec2,
    girth: f32,
    /// 1 for a green seedling, 0 once it has bark.
    tenderness: f32,
}

impl Wood {
    pub fn new(body: &Body, boughs: &Boughs) -> Self {
        let mut pieces = Vec::new();
        for (index, knots) in strokes(body, boughs).iter().enumerate() {
            let ribs = ribs(knots, 37.0 * index as f32 % 128.0 * body.unit);
            let mut start = 0;
            for run in knots[1..].chunk_by(|a, b| body.slab(a.at.z) == body.slab(b.at.z)) {
                // Thick wood fades out past the end of its slab, or it would show a sawn end over the
                // leaves of the slab behind.
                let (end, overlap) =
                    (start + run.len(), if run[0].radius > 3.0 * body.unit { 2 } else { 0 });
                let range = start.saturating_sub(overlap)..=(end + overlap).min(knots.len() - 1);
                let faded = range.clone().map(|index| {
                    let beyond = start.saturating_sub(index).max(index.saturating_sub(end)) as f32;
                    Knot { opacity: knots[index].opacity * (1.0 - beyond / 2.0), ..knots[index] }
                });
                pieces.push(Piece {
                    slab: body.slab(run[0].at.z),
                    knots: faded.collect(),
                    ribs: ribs[range].to_vec(),
                    is_snow: false,
                });
                pieces.extend(pieces[pieces.len() - 1].snow(body));
                start = end;
            }
        }
        Self {
            pieces,
            slabs: Vec::new(),
            twig_texture: Image::threads(bark::GROUND_TONE).into(),
            bark: bark(body.species.bark.coats, body.unit).into(),
            colors: &body.species.bark,

            dapples: Noise::smooth(body.seed),
            unit: body.unit,
            foot: body.foot,
            girth: body.trunk_radius(),
            tenderness: smoothstep(40.0, 0.0, body.age_days),
        }
    }

    /// Meshes all but what leaves hide. The wood must be lit again afterwards.
    pub fn show_uncovered(&mut self, occlusion: Option<&Occlusion>) {
        let hides = |at: Vec2, slab: usize| occlusion.is_some_and(|it| it.hides(at, slab));
        let is_hidden = |piece: &Piece| {
            let hidden = piece.ribs.iter().filter(|rib| hides(rib.centre, piece.slab)).count();
            piece.ribs[0].radius < 2.2 * self.unit && hidden == piece.ribs.len()
        };
        let part = |slab: usize, is_twig: bool| {
            let mut mesh = Mesh::default();
            let shown = self.pieces.iter().enumerate().filter(|(_, piece)| {
                piece.slab == slab && piece.is_twig() == is_twig && !is_hidden(piece)
            });
            let ribbon = |(index, piece): (usize, &Piece)| {
                let mut triangles = std::mem::take(&mut mesh.triangles);
                let points = piece.add_to(&mut mesh);
                let shows = |&corner: &u32| !hides(mesh.vertices[corner as usize].at.into(), slab);
                triangles.extend(mesh.triangles.iter().filter(|it| it.iter().any(shows)));
                mesh.triangles = triangles;
                (index, points)
            };
            let ribbons = shown.map(ribbon).collect();
            let texture = if is_twig { &self.twig_texture } else { &self.bark };
            Part { draw: Draw::mesh(mesh, texture), ribbons }
        };
        self.slabs = (0..SLABS).map(|slab| [part(slab, true), part(slab, false)]).collect();
    }

    pub fn relight(&mut self, pigment: &Pigment, clumps: &Clumps) {
        let mut slabs = std::mem::take(&mut self.slabs);
        for Part { draw, ribbons } in slabs.iter_mut().flatten() {
            draw.relight(ribbons.iter().flat_map(|(piece, points)| {
                let Piece { knots, ribs, is_snow, .. } = &self.pieces[*piece];
                // From a lower angle than the true one, or the crown would keep all sun off the trunk.
                let direction = pigment.light.direction * Vec3::new(1.0, 0.5, 1.0);
                let open = |knot: &Knot| {
                    let open = vec2(
                        clumps.openness(knot.at, direction, None),
                        1.0 - clumps.gloom(knot.at),
                    );
                    Vec2::ONE.lerp(open, pigment.mood.shade * (1.0 - self.tenderness))
                };
                let (openness, wood): (Vec<Vec2>, _) = (knots.iter().map(open).collect(), &*self);
                points.iter().map(move |point| {
                    if *is_snow {
                        let top = 0.5 - 0.5 * point.side * ribs[point.rib].across.y.signum();
                        let tone = 0.4 + 0.35 * top + 0.25 * openness[point.rib].x;
                        return Tint::flat(pigment.snow(tone), point.coverage);
                    }
                    wood.tint(
                        point,
                        &knots[point.rib],
                        &ribs[point.rib],
                        openness[point.rib],
                        pigment,
                    )
                })
            }));
        }
        self.slabs = slabs;
    }

    /// `open` is how much of the sun, and how much of the sky, the crown lets through.
    fn tint(
        &self,
        point: &RibbonPoint,
        knot: &Knot,
        rib: &Rib,
        open: Vec2,
        pigment: &Pigment,
    ) -> Tint {
        let light = pigment.light;
        let side = 0.94 * point.side;
        let normal = (rib.across * side).extend((1.0 - side * side).sqrt());
        let at = (rib.centre + rib.across * side * rib.radius) / self.unit;
        let flecks = smoothstep(
            0.25,
            0.75,
            open.x * lerp(0.5, 1.0, open.y) + 0.42 * self.dapples.at(at.x / 34.0, at.y / 17.0),
        );
        let sun = smoothstep(0.05, 0.6, normal.dot(light.direction * Vec3::new(1.25, 0.8, 1.0)))
            * lerp(0.1, 1.0, flecks)
            * light.contrast;

        let height = (self.foot.y - knot.at.y) / self.girth;
        // A white stem is dark and rough at its foot.
        let stool = smoothstep(4.0, 0.8, height) * smoothstep(0.6, 0.9, self.colors.smooth);
        let damp = smoothstep(2.6, 0.0, height)
            * smoothstep(-0.3, 0.5, self.dapples.at(at.x / 22.0 + 50.0, at.y / 40.0));
        let Bark { ridge: pale, furrow, twig, smooth, .. } = *self.colors;
        let grain = smoothstep(1.5, lerp(22.0, 3.0, smooth), rib.radius / self.unit);
        // Wood warms towards its tips.
        let youth = smoothstep(3.0, 1.2, rib.radius / self.unit);
        // Light thrown up by the meadow keeps the shaded side alive.
        let bounce = light.palette.grass.at(0.7)
            * 0.1
            * smoothstep(0.35, 1.0, normal.y.max(normal.x * -light.direction.x.signum()));
        let fill = lerp(0.58, 1.0, open.y) * lerp(0.8, 1.0, normal.z) * (1.0 - 0.18 * normal.y);
        let color = |ridge: f32| {
            let bark = furrow
                .mix(
                    pale,
                    lerp(smooth, ridge, grain)
                        * (1.0
                            - stool
                                * smoothstep(-0.4, 0.1, self.dapples.at(at.x / 4.0, at.y / 16.0))),
                )
                .mix(twig, youth)
                .mix(MOSS * lerp(0.55, 1.0, ridge), 0.6 * damp * grain * (1.0 - stool));
            // White bark is bright even in shade.
            let exposure = lerp(sun, 1.0, (0.4 * self.tenderness).max(1.15 * (smooth - 0.55)));
            Rgb((light.on(bark.mix(STEM, self.tenderness), exposure) * lerp(fill, 1.0, exposure)).0
                + bounce.0)
        };
        Tint::new(color(1.0), color(0.0), point.coverage * knot.opacity)
    }

    /// The twigs and the limbs of each slab, as they were last lit.
    pub fn ribbons(&self) -> Vec<[(Texture, Vec<Ribbon>); 2]> {
        let part = |Part { draw, ribbons }: &Part| {
            let mut tints = draw.tints.iter().copied();
            let ribbon = |(piece, points): &(usize, Vec<RibbonPoint>)| {
                let piece = &self.pieces[*piece];
                let joints = piece.knots.iter().map(|knot| knot.joint);
                Ribbon {
                    ribs: piece.ribs.iter().copied().zip(joints).collect(),
                    columns: piece.columns(),
                    tints: tints.by_ref().take(points.len()).collect(),
                    is_snow: piece.is_snow,
                }
            };
            (draw.texture.clone(), ribbons.iter().map(ribbon).collect())
        };
        self.slabs.iter().map(|parts| parts.each_ref().map(part)).collect()
    }

    pub fn draw(&self, frame: &mut Frame, slab: usize, boughs: u16) {
        self.slabs.get(slab).into_iter().flatten().for_each(|part| frame.add(&part.draw, boughs));
    }
}

/// `column` is where on the bark tile the stroke starts.
fn ribs(knots: &[Knot], column: f32) -> Vec<Rib> {
    let centre = |index: usize| knots[index.min(knots.len() - 1)].at.truncate();
    let mut length = 0.0;
    let rib = |(index, knot): (usize, &Knot)| {
        let (before, after) = (centre(index.saturating_sub(1)), centre(index + 1));
        length += before.distance(centre(index));
        let across = (after - before).normalize_or(Vec2::NEG_Y).perp();
        Rib {
            centre: centre(index),
            across,
            radius: knot.radius,
            group: knot.bough,
            texel: vec2(column, length),
        }
    };
    knots.iter().enumerate().map(rib).collect()
}
