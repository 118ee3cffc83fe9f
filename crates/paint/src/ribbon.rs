//! Tapered strokes with soft edges, as meshes.

use glam::{UVec2, Vec2, vec2};

use crate::{Image, Mesh, Vertex};

/// The thickest ribbon that may be a thread, in pixels.
pub const THREAD_RADIUS: f32 = 3.5;

/// The texture of threads: each row is the cross-section of one, from the thinnest to the thickest.
const SECTIONS: UVec2 = UVec2::new(17, 7);

/// One cross-section of a ribbon.
#[derive(Clone, Copy, Debug)]
pub struct Rib {
    pub centre: Vec2,
    /// Unit vector across the ribbon.
    pub across: Vec2,
    pub radius: f32,
    pub group: usize,
    /// The texel under the centre line.
    pub texel: Vec2,
}

/// What a caller needs to colour one vertex of a ribbon.
#[derive(Clone, Copy, Debug)]
pub struct RibbonPoint {
    /// Index into the ribs.
    pub rib: usize,
    /// From −1 to 1, in the direction of `across`.
    pub side: f32,
    /// 0 on the fringe. A ribbon thinner than a pixel keeps a pixel's width and loses this instead.
    pub coverage: f32,
}

impl Rib {
    /// How far from the centre the ink ends.
    fn fringe(&self) -> f32 {
        self.radius.max(0.5) + 0.5
    }

    fn coverage(&self) -> f32 {
        (2.0 * self.radius).min(1.0)
    }
}

impl Image {
    /// The texture for [`Mesh::add_thread`], in one tone from 0 to 1.
    pub fn threads(tone: f32) -> Self {
        let texel = |index: u32| {
            let place = UVec2::new(index % SECTIONS.x, index / SECTIONS.x);
            let share = place.as_vec2() / (SECTIONS - 1).as_vec2();
            let fringe = 1.0 + share.y * (THREAD_RADIUS - 0.5);
            let alpha = 255.0 * (fringe * (1.0 - (2.0 * share.x - 1.0).abs())).min(1.0);
            [tone, tone, tone, 1.0].map(|channel| (channel * alpha).round() as u8)
        };
        let pixels = (0..SECTIONS.element_product()).map(texel).collect();
        Self { width: SECTIONS.x, height: SECTIONS.y, pixels }
    }
}

impl Mesh {
    /// Adds a thin ribbon whose soft edges come from its texture, so that it needs a third of the
    /// triangles, and describes each new vertex.
    pub fn add_thread(&mut self, ribs: &[Rib]) -> Vec<RibbonPoint> {
        let edge = |index: usize, side: f32| {
            let rib = &ribs[index];
            let share = vec2((side + 1.0) / 2.0, (rib.fringe() - 1.0) / (THREAD_RADIUS - 0.5));
            let vertex = Vertex {
                at: (rib.centre + rib.across * side * rib.fringe()).into(),
                texel: (0.5 + share * (SECTIONS - 1).as_vec2()).into(),
                group: rib.group as u32,
            };
            // Its colours are those of where the solid part ends.
            let side = side * (rib.radius - 0.5).clamp(0.0, 1.0);
            (vertex, RibbonPoint { rib: index, side, coverage: rib.coverage() })
        };
        let edges = (0..ribs.len()).flat_map(|index| [edge(index, -1.0), edge(index, 1.0)]);
        let (vertices, points): (Vec<_>, _) = edges.unzip();
        self.add_grid(2, vertices);
        points
    }

    /// Adds a ribbon with two or more `columns` of solid vertices, and describes each new vertex.
    pub fn add_ribbon(&mut self, ribs: &[Rib], columns: usize) -> Vec<RibbonPoint> {
        let mut points = Vec::with_capacity(ribs.len() * (columns + 2));
        let mut vertices = Vec::with_capacity(points.capacity());
        for (index, rib) in ribs.iter().enumerate() {
            let (solid, fringe) = ((rib.radius - 0.5).max(0.0), rib.fringe());
            let mut add = |side: f32, reach: f32, coverage: f32| {
                points.push(RibbonPoint { rib: index, side, coverage });
                vertices.push(Vertex {
                    at: (rib.centre + rib.across * side * reach).into(),
                    // A texture wraps round a cylinder, so it crowds towards the edges.
                    texel: (rib.texel + Vec2::X * (0.9 * side).asin() * rib.radius).into(),
                    group: rib.group as u32,
                });
            };
            add(-1.0, fringe, 0.0);
            for column in 0..columns {
                let side = (2 * column + 1) as f32 - columns as f32;
                add(side / (columns - 1) as f32, solid, rib.coverage());
            }
            add(1.0, fringe, 0.0);
        }
        self.add_grid(columns + 2, vertices);
        points
    }
}
