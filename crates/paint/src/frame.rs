//! The draw list: what one frame shows, back to front.

use glam::{Mat2, UVec2};

use crate::{Draw, Geometry, Group, Pose, Shared, Sprite, Stamp, Texture, Tint};

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub groups: Vec<Group>,
    pub poses: Vec<Pose>,
    pub draws: Vec<Draw>,
}

impl Default for Frame {
    /// An empty frame whose first group holds still.
    fn default() -> Self {
        Self { groups: vec![Group::STILL], poses: Vec::new(), draws: Vec::new() }
    }
}

impl Frame {
    /// Returns the `first_group` for draws whose geometry counts these groups from 0.
    pub fn add_groups(&mut self, groups: impl IntoIterator<Item = Group>) -> u16 {
        let first = self.groups.len() as u16;
        self.groups.extend(groups);
        debug_assert!(self.groups.len() <= Group::MAX_COUNT);
        first
    }

    pub fn add(&mut self, draw: &Draw, first_group: u16) {
        self.push(Draw { first_group, ..draw.clone() });
    }

    /// Adds a draw in a group of its own.
    pub fn add_in(&mut self, draw: &Draw, group: Group) {
        let first = self.add_groups([group]);
        self.add(draw, first);
    }

    /// Adds sprites with one pose each. While none of them shows, a painter is sent nothing of them.
    pub fn add_posed(&mut self, draw: &Draw, first_group: u16, poses: impl Iterator<Item = Pose>) {
        let first = self.poses.len();
        self.poses.extend(poses);
        debug_assert_eq!(self.poses.len() - first, draw.geometry.count());
        if self.poses[first..].iter().any(|pose| pose.shows()) {
            self.push(Draw { first_group, first_pose: Some(first as u32), ..draw.clone() });
        } else {
            self.poses.truncate(first);
        }
    }

    /// The area that blended draws cover, counting overlaps and what lies off the surface.
    pub fn blended_pixels(&self) -> f32 {
        let area = |draw: &Draw| -> f32 {
            let group = |index: u32| {
                self.groups[index as usize + usize::from(draw.first_group)].transform()
            };
            match &*draw.geometry {
                Geometry::Sprites(sprites) => {
                    let quad = |(index, sprite): (usize, &Sprite)| {
                        let pose = draw
                            .first_pose
                            .map_or(Pose::REST, |first| self.poses[first as usize + index]);
                        let axes = group(sprite.group).matrix2
                            * pose.matrix(false)
                            * Mat2::from_cols_array(&sprite.axes);
                        let rows =
                            sprite.region[3].min(draw.clip.0[3].saturating_sub(draw.clip.0[1]));
                        axes.determinant().abs() * f32::from(sprite.region[2]) * f32::from(rows)
                    };
                    sprites.iter().enumerate().map(quad).sum()
                }
                Geometry::Mesh(mesh) => {
                    let at = |corner: u32| {
                        let vertex = mesh.vertices[corner as usize];
                        group(vertex.group).transform_point2(vertex.at.into())
                    };
                    mesh.triangles
                        .iter()
                        .map(|&[a, b, c]| (at(b) - at(a)).perp_dot(at(c) - at(a)).abs() / 2.0)
                        .sum()
                }
            }
        };
        self.draws.iter().filter(|draw| !draw.style.opaque).map(area).sum()
    }

    fn push(&mut self, draw: Draw) {
        if draw.geometry.count() > 0 {
            self.draws.push(draw);
        }
    }
}

/// A frame that each painter renders once into a texture of its own, starting from transparent.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The surface's pixel that is the texture's top left.
    pub origin: UVec2,
    pub size: UVec2,
    pub frame: Frame,
}

impl Layer {
    /// A draw that shows the layer where it was drawn, pixel for pixel.
    pub fn into_draw(self) -> Draw {
        let sprite = Sprite::new(Stamp::whole(self.size), self.origin.as_vec2());
        let texture = Texture::Layer(Shared::new(self));
        let mut draw = Draw::tinted([(sprite, Tint::PLAIN)], &texture);
        draw.style.nearest = true;
        draw
    }
}
