//! Which wood still stands, and which of it bears leaves. Both follow from the skeleton and the age.

use growth::Joint;

use super::species::{Shedding, Species};
use crate::easing::along;

/// Trees with fewer joints than these wear single leaves, and sprigs.
pub(super) const SEEDLING: usize = 14;
pub(super) const SAPLING: usize = 130;

/// Wood that carries no more segments than this is a twig.
const TWIG: u32 = 9;

/// By the number of joints: the most that leafy wood carries. A young tree has leaves well down its
/// limbs, or it would be tufts on sticks.
const LEAFY: [(f32, f32); 5] =
    [(129.0, 14.0), (130.0, 26.0), (1200.0, 30.0), (3000.0, 16.0), (5000.0, 9.0)];

/// By the number of joints: how many of the first-born are too far inside the crown for leaves.
const OUTGROWN: [(f32, f32); 4] = [(115.0, 0.0), (300.0, 55.0), (1000.0, 170.0), (5000.0, 1250.0)];

#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub is_leafy: bool,
    /// How many segments it still carries. With none it has been shed.
    pub carried: usize,
}

pub(super) fn standing(joints: &[Joint], species: &Species) -> Vec<Standing> {
    let (count, shedding, is_weeping) =
        (joints.len(), species.shedding, species.foliage.hang > 1.0);
    let (great_limb, outgrown) = match shedding {
        Shedding::None => (count, 0),
        Shedding::Stem if count < SAPLING => (count, 0),
        Shedding::Stem => (count / 3, 0),
        Shedding::Shaded => ((count / 42).max(SAPLING), along(&OUTGROWN, count as f32) as usize),
    };
    let most = match shedding {
        Shedding::None => TWIG.max(SEEDLING as u32),
        _ if is_weeping && count >= SAPLING => 70,
        _ => along(&LEAFY, count as f32) as u32,
    };
    let mut is_shed = vec![false; count];
    let mut standing = vec![Standing::default(); count];
    for (index, joint) in joints.iter().enumerate() {
        let Some(parent) = joint.parent else { continue };
        let is_overshadowed = joints[parent].carried as usize > great_limb || index < outgrown;
        is_shed[index] = is_shed[parent] || is_overshadowed && joint.carried <= TWIG;
        // A strand that hangs is painted whole, from where it begins to fall.
        let step = joint.position - joints[parent].position;
        let is_strand = is_weeping && count >= SAPLING && step.y > 0.8 * step.length();
        standing[index].is_leafy =
            !is_shed[index] && !is_strand && joint.carried <= most && index >= outgrown;
    }
    let is_bare = standing.iter().all(|it| !it.is_leafy);
    standing[count - 1].is_leafy |= is_bare;
    for (index, joint) in joints.iter().enumerate().rev() {
        let own = &mut standing[index];
        own.carried += usize::from(own.is_leafy || own.carried > 0);
        if let Some(parent) = joint.parent {
            standing[parent].carried += standing[index].carried;
        }
    }
    standing
}
