//! A lit plant at rest, taken apart so that each piece can be moved with the joint that bears it.

use glam::Vec2;
use paint::{Rib, Sprite, Texture, Tint};

use crate::plant::body::SLABS;

/// The layers of sprites are the slabs of leaves, and then these two.
pub(super) const IVY: usize = SLABS;
pub(super) const BLOSSOM: usize = SLABS + 1;

pub(crate) struct Likeness {
    pub(in crate::plant) foot: Vec2,
    /// Pixels for each unit of the skeleton.
    pub scale: f32,
    pub(in crate::plant) leaf_length: f32,
    pub(in crate::plant) unit: f32,
    /// Parents before children, and so in order of their numbers.
    pub(in crate::plant) nodes: Vec<Node>,
    /// The twigs and the limbs of each slab.
    pub(in crate::plant) wood: Vec<[(Texture, Vec<Ribbon>); 2]>,
    pub(in crate::plant) layers: Vec<(Texture, Vec<Sprig>)>,
}

impl Likeness {
    pub fn trunk_radius(&self) -> f32 {
        self.nodes[0].radius
    }
}

pub(in crate::plant) struct Node {
    /// In the skeleton.
    pub number: usize,
    pub parent: Option<usize>,
    /// From the foot.
    pub at: Vec2,
    pub radius: f32,
}

pub(in crate::plant) struct Ribbon {
    /// Each with the node that it lies on the way to.
    pub ribs: Vec<(Rib, usize)>,
    /// None for a thread.
    pub columns: Option<usize>,
    /// Rib by rib.
    pub tints: Vec<Tint>,
    pub is_snow: bool,
}

/// What makes a sprig the same one at another age.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::plant) enum Name {
    /// By its place on the stem, counted from the tip.
    SeedLeaf(usize),
    /// By its rank.
    Ivy(usize),
    // The rest go by the numbers of their nodes.
    Leaves(usize),
    Flush(usize),
    Snow(usize),
    Blossom(usize),
}

impl Name {
    pub fn number(self) -> usize {
        let (Self::SeedLeaf(number)
        | Self::Ivy(number)
        | Self::Leaves(number)
        | Self::Flush(number)
        | Self::Snow(number)
        | Self::Blossom(number)) = self;
        number
    }
}

pub(in crate::plant) struct Sprig {
    pub name: Name,
    pub node: usize,
    pub sprite: Sprite,
    pub tint: Tint,
}
