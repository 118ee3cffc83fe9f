//! A title grown into a tree. Every branch draws from streams of its own, so the rest of a post can
//! make the tree fuller or barer but cannot move any of it.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::Random;
use crate::angles::towards;
use crate::hash::mix;
use crate::random::fnv1a;

/// A branch shorter than this ends in blossom.
const SHORTEST: f64 = 0.014;

/// Where the trunk's limbs fan out to, in the order in which they are earned.
const LIMB_OFFSETS: [f64; 4] = [-1.0, 1.0, 0.0, 0.5];

/// What a cover grows from. A figure that is not known has no effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// Plain text.
    pub title: String,
    pub words: Option<u32>,
    pub sections: Option<u32>,
    pub tags: Option<u32>,
}

/// In the unit square, with the foot at (0.5, 1). Most crowns overflow it sideways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: DVec2,
    pub to: DVec2,
    pub width: f64,
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blossom {
    pub at: DVec2,
    pub radius: f64,
    /// One in eight takes the theme's accent colour.
    pub is_accent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cover {
    pub lines: Vec<Line>,
    pub blossoms: Vec<Blossom>,
}

struct Branch {
    key: u32,
    from: DVec2,
    heading: f64,
    length: f64,
    weight: f64,
    depth: u32,
}

impl Cover {
    /// `influence`, from 0 to 1, is how much say the post's figures have.
    pub fn grow(post: &Post, influence: f64) -> Self {
        let score = |figure: Option<u32>, low: f64, high: f64| {
            let score =
                figure.map_or(0.0, |figure| 2.0 * (f64::from(figure) - low) / (high - low) - 1.0);
            score.clamp(-1.0, 1.0) * influence.clamp(0.0, 1.0)
        };
        let depth_limit = 9.0 + score(post.words, 200.0, 2000.0);
        let density = 1.0 + 0.4 * score(post.tags, 0.0, 6.0);

        let seed = fnv1a(post.title.bytes().map(u32::from));
        let mut random = Random::new(seed);
        let lean = (random.unit() - 0.5) * 0.5;
        let limbs = ((3.0 + score(post.sections, 1.0, 9.0) + random.unit()) as usize).clamp(2, 4);

        let mut cover = Self { lines: Vec::new(), blossoms: Vec::new() };
        let trunk = Branch {
            key: mix(seed),
            from: dvec2(0.5, 1.0),
            heading: -FRAC_PI_2,
            length: 0.2,
            weight: 2.4,
            depth: 0,
        };
        let mut stack = vec![trunk];
        while let Some(Branch { key, from, heading, length, weight, depth }) = stack.pop() {
            let to = from + towards(heading) * length;
            cover.lines.push(Line { from, to, width: 0.0055 * weight, depth });
            let (mut shape, mut ending) = (Random::new(key), Random::new(mix(key ^ 0xB100)));
            if f64::from(depth) + ending.unit() >= depth_limit || length < SHORTEST {
                cover.add_blossoms(to, key, density, &mut ending);
                continue;
            }
            let offsets: &[f64] = match depth {
                0 => &LIMB_OFFSETS[..limbs],
                _ if shape.unit() < 0.16 => &[0.0],
                _ if shape.unit() < 0.86 => &[-0.5, 0.5],
                _ => &[-1.0, 0.0, 1.0],
            };
            stack.extend(offsets.iter().zip(1..).map(|(offset, number)| Branch {
                key: mix(key.wrapping_add(number)),
                from: to,
                heading: heading
                    + offset * (0.32 + 0.28 * shape.unit())
                    + 0.4 * lean
                    + 0.22 * (shape.unit() - 0.5),
                length: length * (0.72 + 0.12 * shape.unit()),
                weight: (0.7 * weight).max(0.4),
                depth: depth + 1,
            }));
        }
        cover
    }

    fn add_blossoms(&mut self, end: DVec2, key: u32, density: f64, random: &mut Random) {
        let count = ((1.0 + (4.0 * random.unit()).floor()) * density + random.unit()) as u32;
        self.blossoms.extend((0..count.max(1)).map(|index| Blossom {
            at: end + dvec2(random.unit() - 0.5, random.unit() - 0.5) * 0.022,
            radius: 0.004 + 0.005 * random.unit(),
            is_accent: mix(key ^ index).is_multiple_of(8),
        }));
    }
}
