//! Where the land meets the sky. Only there need the cached land be blended; the rest is copied.

use glam::{UVec2, Vec2, vec2};
use paint::{Clip, Draw, Frame, Geometry, Layer, Mesh, Tint, Vertex};

use crate::view::View;

/// The land is copied in this many upright bands, and its top is followed in this many steps to each.
const BANDS: usize = 6;
const STEPS: usize = 10;

pub(crate) struct Skyline {
    size: Vec2,
    /// For each step, the highest row with any land.
    tops: [f32; BANDS * STEPS],
    /// For each step, the row from which it is all land.
    solids: [f32; BANDS * STEPS],
}

impl Skyline {
    pub fn new(view: &View) -> Self {
        Self { size: view.size, tops: [view.size.y; _], solids: [view.size.y; _] }
    }

    fn edge(&self, step: usize) -> f32 {
        (self.size.x * step as f32 / (BANDS * STEPS) as f32).round()
    }

    /// Makes room for a box.
    pub(super) fn include(&mut self, low: Vec2, high: Vec2) {
        let step =
            |x: f32| ((x / self.size.x * self.tops.len() as f32) as usize).min(self.tops.len() - 1);
        let steps = step(low.x - 2.0)..=step(high.x + 2.0);
        self.tops[steps].iter_mut().for_each(|top| *top = top.min(low.y - 2.0));
    }

    pub fn include_draw(&mut self, draw: &Draw) {
        match &*draw.geometry {
            Geometry::Sprites(sprites) => {
                sprites
                    .iter()
                    .map(|it| it.bounds())
                    .for_each(|(low, high)| self.include(low, high));
            }
            Geometry::Mesh(mesh) => {
                for triangle in &mesh.triangles {
                    let [a, b, c] = triangle.map(|it| Vec2::from(mesh.vertices[it as usize].at));
                    self.include(a.min(b).min(c), a.max(b).max(c));
                }
            }
        }
    }

    /// Says that no sky shows below a line.
    pub fn fill_below(&mut self, row_at: impl Fn(f32) -> f32) {
        for step in 0..self.solids.len() {
            let columns = self.edge(step) as usize..=self.edge(step + 1) as usize;
            let lowest = columns.map(|x| row_at(x as f32)).fold(0.0, f32::max);
            self.solids[step] = self.solids[step].min(lowest + 3.0);
        }
    }

    /// The first row that the land hides from edge to edge.
    pub fn bottom(&self) -> f32 {
        self.solids.into_iter().fold(0.0, f32::max).ceil()
    }

    /// The draws that show `frame` as a cached layer. The last ones copy it.
    pub fn cache(&self, frame: Frame) -> Vec<Draw> {
        let highest = self.tops.into_iter().chain(self.solids).fold(self.size.y - 1.0, f32::min);
        let origin = UVec2::new(0, highest as u32);
        let land = Layer { origin, size: self.size.as_uvec2() - origin, frame }.into_draw();
        let (mut mesh, mut copies) = (Mesh::default(), Vec::<Draw>::new());
        let mut solids: Vec<f32> = self
            .solids
            .chunks(STEPS)
            .map(|band| band.iter().copied().fold(0.0, f32::max).ceil())
            .collect();
        // One copy is cheaper than several where that leaves little more to blend.
        let bottom = self.bottom();
        solids
            .iter_mut()
            .filter(|it| bottom - **it < 0.04 * self.size.y)
            .for_each(|it| *it = bottom);
        for (band, &solid) in solids.iter().enumerate() {
            for step in band * STEPS..(band + 1) * STEPS {
                let top = self.tops[step].floor().clamp(origin.y as f32, solid);
                let corners =
                    [step, step + 1].map(|it| [top, solid].map(|y| vec2(self.edge(it), y)));
                let vertex = |&at: &Vec2| Vertex::new(at, at - origin.as_vec2());
                mesh.add_grid(2, corners.as_flattened().iter().map(vertex));
            }
            let [left, right] = [band, band + 1].map(|it| self.edge(it * STEPS) as u16);
            match copies.last_mut().filter(|last| last.clip.0[1] == solid as u16) {
                Some(last) => last.clip.0[2] = right,
                None => {
                    let clip = Clip([left, solid as u16, right, self.size.y as u16]);
                    copies.push(Draw { clip, ..land.clone() }.copied());
                }
            }
        }
        let mut edge = Draw { style: land.style, ..Draw::mesh(mesh, &land.texture) };
        edge.relight_evenly(Tint::PLAIN);
        [edge].into_iter().chain(copies).collect()
    }
}
