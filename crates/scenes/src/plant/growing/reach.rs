//! Where the joints of a tree of one age are, on the way from another age.

use glam::Vec2;

use super::likeness::Likeness;
use crate::easing::lerp;

/// The radius of a shoot that has just begun, in design units.
const SHOOT: f32 = 0.5;

/// What becomes of a node in a tree of the other age.
pub(super) struct Reach {
    /// From the foot. A node that the other tree lacks is where it would be.
    pub at: Vec2,
    radius: f32,
    /// The shares of the way at which its segment begins to grow, and is whole. Both are 0 if the
    /// other tree has it.
    pub begins: f32,
    ends: f32,
}

impl Reach {
    pub fn is_new(&self) -> bool {
        self.ends > 0.0
    }
}

/// A node at one moment.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    /// From the foot.
    pub at: Vec2,
    /// Over its own radius.
    pub girth: f32,
    /// How much of its segment there is, 0 to 1.
    pub grown: f32,
}

/// Each shoot that `other` lacks sets out when its parent is whole, and takes all the time that is
/// left, so that none appears at once.
pub(super) fn reaches(own: &Likeness, other: Option<&Likeness>) -> Vec<Reach> {
    let nodes = &own.nodes;
    let length = |index: usize, parent: usize| nodes[index].at.distance(nodes[parent].at).max(1e-3);
    let mut longest_beyond = vec![0.0_f32; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            let beyond = length(index, parent) + longest_beyond[index];
            longest_beyond[parent] = longest_beyond[parent].max(beyond);
        }
    }
    let zoom = other.map_or(1.0, |other| other.scale / own.scale);
    let others = other.map_or(&[][..], |other| &other.nodes);
    let mut reaches: Vec<Reach> = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let same = others.binary_search_by_key(&node.number, |it| it.number).map(|it| &others[it]);
        let radius = node.radius.min(SHOOT * own.unit);
        reaches.push(match (same, node.parent) {
            (Ok(same), _) => Reach { at: same.at, radius: same.radius, begins: 0.0, ends: 0.0 },
            (Err(_), None) => Reach { at: node.at, radius, begins: 0.0, ends: 0.0 },
            (Err(_), Some(parent)) => {
                let (length, begins) = (length(index, parent), reaches[parent].ends);
                let at = reaches[parent].at + (node.at - nodes[parent].at) * zoom;
                let ends = lerp(begins, 1.0, length / (length + longest_beyond[index]));
                Reach { at, radius, begins, ends }
            }
        });
    }
    reaches
}

/// `share` is how much of the way the wood has come, and `drawn_back` how much of it the view has.
pub(super) fn tips(own: &Likeness, reaches: &[Reach], share: f32, drawn_back: f32) -> Vec<Tip> {
    let through = |from: f32, to: f32| match share {
        _ if share >= to => 1.0,
        _ => ((share - from) / (to - from)).max(0.0),
    };
    let mut tips: Vec<Tip> = Vec::with_capacity(reaches.len());
    for (node, reach) in own.nodes.iter().zip(reaches) {
        let (whole, grown) =
            (reach.at.lerp(node.at, drawn_back), through(reach.begins, reach.ends));
        tips.push(Tip {
            at: node.parent.map_or(whole, |parent| tips[parent].at.lerp(whole, grown)),
            girth: lerp(reach.radius / node.radius, 1.0, through(reach.begins, 1.0)),
            grown,
        });
    }
    tips
}
