//! Which tips are born and pruned, and when. It depends on the data alone, never on the tank.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Step;
use super::bend::bends;
use super::noise::{Purpose, noise};

const MAX_TIPS: usize = 14;

/// Nothing is pruned while this few are live.
const FEW_TIPS: usize = 8;

/// A stem with few shocks will hardly branch, so it starts with more tips.
const MOST_FOUNDERS: usize = 10;
const SHOCKS_PER_FOUNDER: usize = 5;

/// The chance that a late step with no mass prunes a founder, times the stem's steps. Early steps
/// prune less, since a founder lost then would leave a side of the tank bare.
const PRUNING: f64 = 1.6;

/// A child leaves its parent at an angle between these, in radians.
const OFFSETS: (f64, f64) = (0.6, 1.1);

/// The width of the range of a step's random turn, in radians.
const JITTER: f64 = 0.12;

/// Where a spike in the data struck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shock {
    pub step: usize,
    /// The one that it split, or would have if there had been room.
    pub branch: usize,
    pub severity: f64,
}

/// The life of one tip.
pub(super) struct Life {
    pub parent: Option<usize>,
    pub generation: u32,
    pub born: usize,
    /// Its first heading, from its parent's if it has one.
    pub offset: f64,
    /// For each step that it lives: the push with the jitter, and the bend.
    pub turns: Vec<(f64, f64)>,
}

pub(super) struct Lineage {
    /// In order of birth.
    pub lives: Vec<Life>,
    pub shocks: Vec<Shock>,
}

impl Lineage {
    pub fn new(steps: &[Step], stem: usize) -> Self {
        let stem_shocks = steps[..stem].iter().filter(|step| step.shock.is_some()).count();
        let founders = MOST_FOUNDERS.saturating_sub(stem_shocks / SHOCKS_PER_FOUNDER).max(FEW_TIPS);
        let (mut lives, mut shocks, mut live) = (Vec::<Life>::new(), Vec::new(), Vec::new());
        for (index, (step, bend)) in steps.iter().zip(bends(steps, stem)).enumerate() {
            let life = |parent, generation, offset| Life {
                parent,
                generation,
                born: index,
                offset,
                turns: Vec::new(),
            };
            if live.is_empty() {
                live.extend(lives.len()..lives.len() + founders);
                let heading = |founder| TAU * founder as f64 / founders as f64 - FRAC_PI_2;
                lives.extend((0..founders).map(|founder| life(None, 0, heading(founder))));
            }
            if let Some(severity) = step.shock {
                let pick = noise(index, 0, Purpose::Parent) * live.len() as f64;
                let parent = live[(pick as usize).min(live.len() - 1)];
                shocks.push(Shock { step: index, branch: parent, severity });
                if live.len() < MAX_TIPS {
                    live.push(lives.len());
                    lives.push(life(Some(parent), lives[parent].generation + 1, offset(index)));
                }
            }
            let mut spare = live.len().saturating_sub(FEW_TIPS);
            live.retain(|&branch| {
                let Life { generation, born, .. } = lives[branch];
                let frailty = step.youth * (1.0 - step.mass) * (1.0 + f64::from(generation));
                let is_pruned = spare > 0
                    && born < index
                    && noise(index, branch, Purpose::Pruning) < PRUNING * frailty / stem as f64;
                spare -= usize::from(is_pruned);
                !is_pruned
            });
            for &branch in &live {
                // The founders veer alike, as a whorl. Every other child mirrors them.
                let is_mirrored = branch >= founders && branch % 2 == 1;
                let side = if is_mirrored { -1.0 } else { 1.0 };
                let jitter = JITTER * (noise(index, branch, Purpose::Jitter) - 0.5);
                lives[branch].turns.push((side * step.push + jitter, side * bend));
            }
        }
        Self { lives, shocks }
    }
}

fn offset(step: usize) -> f64 {
    let angle = OFFSETS.0 + (OFFSETS.1 - OFFSETS.0) * noise(step, 0, Purpose::Offset);
    if noise(step, 0, Purpose::Side) < 0.5 { angle } else { -angle }
}
