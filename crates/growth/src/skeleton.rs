//! A tree's canonical nodes, and the part of them that an age reveals.

use std::str::FromStr;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::age::MATURE_DAYS;
use crate::{birch, classic, oak, pine, willow};

/// Which kind of tree a seed grows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// Three-dimensional, lobed and gnarled.
    #[default]
    Oak,
    /// The flat tree of OpenStation's wallpaper.
    Classic,
    /// A leaning, split trunk under a fountain of hanging strands.
    Willow,
    /// A bare, bent stem under flat tiers.
    Pine,
    /// Two or three slender stems and a tall crown.
    Birch,
}

impl FromStr for Form {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// The root is at the origin, up is −y and z points at the viewer. A tree is about 900 high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub position: DVec3,
    /// Always born earlier; `None` for the root.
    pub parent: Option<usize>,
    /// Forks between here and the root.
    pub depth: u8,
}

/// A revealed node with its girth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// Index into [`Skeleton::nodes`].
    pub number: usize,
    pub position: DVec3,
    /// Index into the revealed joints.
    pub parent: Option<usize>,
    /// Revealed nodes at or above this one.
    pub carried: u32,
    pub radius: f64,
    /// How freely it bends: 0 at the root, towards 1 at the tips.
    pub compliance: f64,
}

/// How thick a form's wood is.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Girth {
    /// What the trunk's radius gains in ten years.
    gain: f64,
    /// The power of its age by which it does so. With a lower one, a young tree is stouter.
    pace: f64,
    /// Of Murray's law. With a higher one, limbs stay thick for longer.
    exponent: f64,
}

#[derive(Clone, Debug, PartialEq)]
enum Schedule {
    Calendar { birth_days: Vec<u32>, girth: Girth },
    Classic { kept: Vec<usize> },
}

/// The fully grown tree of one seed and form.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    nodes: Vec<Node>,
    schedule: Schedule,
}

impl Skeleton {
    pub fn grow(seed: u32, form: Form) -> Self {
        let dated = |(nodes, birth_days), gain, pace, exponent| Self {
            nodes,
            schedule: Schedule::Calendar { birth_days, girth: Girth { gain, pace, exponent } },
        };
        match form {
            Form::Oak => dated(oak::grow(seed), 53.0, 0.66, 1.85),
            Form::Willow => dated(willow::grow(seed), 47.0, 0.56, 1.62),
            Form::Pine => dated(pine::grow(seed), 35.0, 0.46, 1.8),
            Form::Birch => dated(birch::grow(seed), 26.0, 0.38, 2.0),
            Form::Classic => {
                let (nodes, kept) = classic::grow(seed);
                Self { nodes, schedule: Schedule::Classic { kept } }
            }
        }
    }

    /// In order of birth.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The numbers of the nodes that show at this age, ascending. A later day never hides one.
    pub fn shown(&self, days: u32) -> Vec<usize> {
        match &self.schedule {
            Schedule::Calendar { birth_days, .. } => {
                (0..birth_days.partition_point(|&day| day <= days)).collect()
            }
            Schedule::Classic { kept } => classic::shown(&self.nodes, kept, days),
        }
    }

    /// The tree as it stands at this age, parents before children.
    pub fn reveal(&self, days: u32) -> Vec<Joint> {
        self.with_girth(&self.shown(days), days)
    }

    pub(crate) fn with_girth(&self, shown: &[usize], days: u32) -> Vec<Joint> {
        let parent_of = |number: usize| shown.binary_search(&self.nodes[number].parent?).ok();
        let parents: Vec<Option<usize>> = shown.iter().map(|&number| parent_of(number)).collect();
        let mut carried = vec![1; shown.len()];
        let mut tips = vec![0; shown.len()];
        for (index, parent) in parents.iter().enumerate().rev() {
            tips[index] = tips[index].max(1);
            if let Some(parent) = *parent {
                carried[parent] += carried[index];
                tips[parent] += tips[index];
            }
        }
        // Murray's law over tips, or over segments, which also tapers an unforked twig.
        let (trunk, load, exponent, thinnest) = match self.schedule {
            Schedule::Calendar { girth, .. } => {
                let maturity = f64::from(days.min(MATURE_DAYS)) / f64::from(MATURE_DAYS);
                (0.9 + girth.gain * libm::pow(maturity, girth.pace), &carried, girth.exponent, 0.45)
            }
            Schedule::Classic { .. } => (classic::trunk_radius(days), &tips, 2.2, 0.7),
        };
        let joint = |(index, &number): (usize, &usize)| {
            let share = f64::from(load[index]) / f64::from(load[0]);
            let radius = (trunk * libm::pow(share, 1.0 / exponent)).max(thinnest);
            Joint {
                number,
                position: self.nodes[number].position,
                parent: parents[index],
                carried: carried[index],
                radius,
                compliance: libm::pow(1.0 - (radius / trunk).min(1.0), 1.6),
            }
        };
        shown.iter().enumerate().map(joint).collect()
    }
}
