//! A tree's canonical nodes, and the part of them that an age reveals.

use std::str::FromStr;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{classic, oak};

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

#[derive(Clone, Debug, PartialEq)]
enum Schedule {
    Oak { birth_days: Vec<u32> },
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
        match form {
            Form::Oak => {
                let (nodes, birth_days) = oak::grow(seed);
                Self { nodes, schedule: Schedule::Oak { birth_days } }
            }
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
            Schedule::Oak { birth_days } => {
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
            Schedule::Oak { .. } => (oak::trunk_radius(days), &carried, 1.85, 0.45),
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
