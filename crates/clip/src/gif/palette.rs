//! A frame's 255 colours, and the mix of two of them that stands for any other.

use std::array::from_fn;

/// The index of a pixel that is left as it was.
pub const CLEAR: u8 = 255;
const SAMPLES: usize = 20_000;
/// How many times as much a smooth pixel counts. More gives finer skies and coarser leaves.
const SMOOTH_WEIGHT: f32 = 12.0;
const CACHE_BITS: u32 = 16;

pub struct Palette {
    colours: Vec<[u8; 4]>,
    /// The same, a channel at a time, which lets the processor compare several at once.
    planes: [[f32; 256]; 3],
    /// Answers by a hash of the colour, with the colour. An alpha of 0 marks a free slot.
    mixes: Vec<([u8; 4], Mix)>,
    /// Answers by the high five bits of each channel, or `CLEAR`.
    nearest: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Mix {
    /// The lower index first, so that a pattern runs on where the nearest becomes the other.
    pair: [u8; 2],
    /// The second one's part.
    sixteenths: u8,
}

impl Palette {
    /// Splits the colours again and again where they are most spread. A `slack` of 0 marks a smooth pixel.
    pub fn of(pixels: &[[u8; 4]], slacks: &[u8]) -> Self {
        // A step that divided the width would see only some columns.
        let scattered = |n: usize| (n as f64 * 0.618_033_988_749_895).fract() * pixels.len() as f64;
        let sample = |at: usize| Sample {
            colour: channels(pixels[at]),
            weight: if slacks[at] == 0 { SMOOTH_WEIGHT } else { 1.0 },
        };
        let samples = (0..SAMPLES).map(|n| sample(scattered(n) as usize)).collect();
        let mut clusters = vec![Cluster::of(samples)];
        while clusters.len() < CLEAR.into() {
            let spreads = clusters.iter().map(|it| it.spread).enumerate();
            let widest = spreads.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 > 0.5);
            let Some((widest, _)) = widest else { break };
            let halves = clusters.swap_remove(widest).split();
            clusters.extend(halves);
        }
        let rounded = |it: &Cluster| {
            let [r, g, b] = it.mean.map(|channel| channel.round() as u8);
            [r, g, b, 255]
        };
        let mut colours: Vec<_> = clusters.iter().map(rounded).collect();
        colours.sort_by_key(|&[r, g, b, _]| u16::from(r) + 2 * u16::from(g) + u16::from(b));
        let level = |index: usize, channel: usize| colours[index.min(colours.len() - 1)][channel];
        let planes = [0, 1, 2].map(|channel| from_fn(|index| level(index, channel).into()));
        let mixes = vec![Default::default(); 1 << CACHE_BITS];
        Self { colours, planes, mixes, nearest: vec![CLEAR; 1 << 15] }
    }

    pub fn colour(&self, index: u8) -> [u8; 4] {
        self.colours[usize::from(index)]
    }

    /// As a GIF has it.
    pub fn table(&self) -> Vec<u8> {
        let mut table: Vec<_> = self.colours.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        table.resize(256 * 3, 0);
        table
    }

    /// The nearest to within a few levels, which makes for far fewer searches.
    pub fn near(&mut self, colour: [u8; 4]) -> u8 {
        let [r, g, b, _] = colour.map(|channel| usize::from(channel >> 3));
        let slot = r << 10 | g << 5 | b;
        if self.nearest[slot] == CLEAR {
            self.nearest[slot] = self.find_nearest(channels(colour.map(|it| it & !7 | 4)));
        }
        self.nearest[slot]
    }

    /// `threshold` is from 0 to 15.
    pub fn dithered(&mut self, [r, g, b, _]: [u8; 4], threshold: u8) -> u8 {
        let colour = [r, g, b, 255];
        let slot = u32::from_le_bytes(colour).wrapping_mul(0x9E37_79B1) >> (32 - CACHE_BITS);
        if self.mixes[slot as usize].0 != colour {
            self.mixes[slot as usize] = (colour, self.find_mix(channels(colour)));
        }
        let Mix { pair, sixteenths } = self.mixes[slot as usize].1;
        pair[usize::from(threshold < sixteenths)]
    }

    fn find_nearest(&self, wanted: [f32; 3]) -> u8 {
        self.cheapest(|colour| dot(minus(colour, wanted), minus(colour, wanted)))
    }

    fn find_mix(&self, wanted: [f32; 3]) -> Mix {
        /// What the grain of a mix costs, against an error in its mean.
        const GRAIN: f32 = 0.15;
        /// What a far colour costs however seldom it is used. Less, and pink specks show in a blue sky.
        const SPECK: f32 = 0.01;
        let nearest = self.find_nearest(wanted);
        let start = channels(self.colour(nearest));
        let error = minus(wanted, start);
        let part_and_cost = |other: [f32; 3]| {
            let step = minus(other, start);
            let (gain, length) = (dot(error, step).max(0.0), dot(step, step));
            let part = gain / length.max(1.0);
            let grain = GRAIN * (1.0 - part) * gain + SPECK * length;
            (part, dot(error, error) - gain * part + grain)
        };
        let other = self.cheapest(|other| part_and_cost(other).1.max(0.0));
        let part = (part_and_cost(channels(self.colour(other))).0 * 16.0).round() as u8;
        let sixteenths = if nearest <= other { part } else { 16 - part };
        Mix { pair: [nearest.min(other), nearest.max(other)], sixteenths }
    }

    /// The first colour of the least `cost`, which must not be negative.
    fn cheapest(&self, cost: impl Fn([f32; 3]) -> f32) -> u8 {
        let [r, g, b] = &self.planes;
        // Such floats sort as their bits do, and the lowest of those can carry the index.
        let key =
            |it: usize| cost([r[it], g[it], b[it]]).to_bits() as i32 & 0x7FFF_FF00 | it as i32;
        (0..256).map(key).fold(i32::MAX, i32::min) as u8
    }
}

#[derive(Clone, Copy)]
struct Sample {
    colour: [f32; 3],
    weight: f32,
}

struct Cluster {
    samples: Vec<Sample>,
    mean: [f64; 3],
    /// The weighted sum of squares along the channel where that is largest.
    spread: f32,
    channel: usize,
}

impl Cluster {
    fn of(samples: Vec<Sample>) -> Self {
        let (mut weight, mut sums, mut squares) = (0.0, [0.0; 3], [0.0; 3]);
        for sample in &samples {
            weight += f64::from(sample.weight);
            for (channel, level) in sample.colour.into_iter().enumerate() {
                sums[channel] += f64::from(sample.weight * level);
                squares[channel] += f64::from(sample.weight * level * level);
            }
        }
        let spread = |it: usize| squares[it] - sums[it] * sums[it] / weight;
        let channel = (0..3).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or_default();
        let mean = sums.map(|sum| sum / weight);
        Self { samples, mean, spread: spread(channel) as f32, channel }
    }

    /// Some samples lie on each side of the mean, since there is a spread.
    fn split(self) -> [Self; 2] {
        let is_low = |it: &Sample| f64::from(it.colour[self.channel]) < self.mean[self.channel];
        <[_; 2]>::from(self.samples.iter().copied().partition::<Vec<_>, _>(is_low)).map(Self::of)
    }
}

fn channels([r, g, b, _]: [u8; 4]) -> [f32; 3] {
    [r.into(), g.into(), b.into()]
}

fn minus(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
