//! The two primitives: instanced sprites and triangle meshes.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2};

use crate::Stamp;

/// A textured quad at rest. The texel `t` of its region lands on
/// `group(at + pose(axes · (t − pivot)))`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    pub at: [f32; 2],
    pub pivot: [f32; 2],
    /// Pixels for each texel: a 2×2 matrix, column by column.
    pub axes: [f32; 4],
    pub region: [u16; 4],
    /// Index into the frame's groups.
    pub group: u32,
}

impl Sprite {
    /// The stamp at its baked size, in the first group.
    pub fn new(stamp: Stamp, at: Vec2) -> Self {
        Self {
            at: at.into(),
            pivot: stamp.pivot.into(),
            axes: Mat2::IDENTITY.to_cols_array(),
            region: stamp.region,
            group: 0,
        }
    }

    /// A negative factor mirrors.
    pub fn stretched(self, factors: Vec2) -> Self {
        self.transformed(Mat2::from_diagonal(factors))
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec2::splat(factor))
    }

    /// Positive is clockwise.
    pub fn turned(self, radians: f32) -> Self {
        self.transformed(Mat2::from_angle(radians))
    }

    pub fn in_group(self, group: usize) -> Self {
        Self { group: group as u32, ..self }
    }

    /// From the texels of its region, counted from their corner, to where they lie in its group.
    pub fn placement(&self, pose: Mat2) -> Affine2 {
        let axes = pose * Mat2::from_cols_array(&self.axes);
        Affine2::from_mat2_translation(axes, Vec2::from(self.at) - axes * Vec2::from(self.pivot))
    }

    /// The corners of the box around it at rest.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let (placement, half) = (
            self.placement(Mat2::IDENTITY),
            Vec2::new(self.region[2].into(), self.region[3].into()) / 2.0,
        );
        let (middle, reach) = (placement.transform_point2(half), placement.matrix2.abs() * half);
        (middle - reach, middle + reach)
    }

    fn transformed(self, matrix: Mat2) -> Self {
        Self { axes: (matrix * Mat2::from_cols_array(&self.axes)).to_cols_array(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub at: [f32; 2],
    /// In texels.
    pub texel: [f32; 2],
    /// Index into the frame's groups.
    pub group: u32,
}

impl Vertex {
    /// In the first group.
    pub fn new(at: Vec2, texel: Vec2) -> Self {
        Self { at: at.into(), texel: texel.into(), group: 0 }
    }

    /// An untextured vertex in the first group.
    pub fn plain(at: Vec2) -> Self {
        Self::new(at, Vec2::splat(0.5))
    }
}

/// Triangles. Painters do not antialias, so a soft edge is a fringe of transparent vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a sheet of quads whose `vertices` come in runs of `run`, drawn run after run.
    pub fn add_grid(&mut self, run: usize, vertices: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        let corners = first..self.vertices.len().saturating_sub(run);
        for corner in corners.filter(|corner| (corner - first) % run != run - 1) {
            let (near, far) = (corner as u32, (corner + run) as u32);
            self.triangles.extend([[near, near + 1, far], [near + 1, far + 1, far]]);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    Sprites(Vec<Sprite>),
    Mesh(Mesh),
}

impl Geometry {
    /// The number of sprites or vertices, each of which takes one tint.
    pub fn count(&self) -> usize {
        match self {
            Self::Sprites(sprites) => sprites.len(),
            Self::Mesh(mesh) => mesh.vertices.len(),
        }
    }
}
