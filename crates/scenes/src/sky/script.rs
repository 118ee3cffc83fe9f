//! The colour script: every colour outdoors answers to this table.

use paint::{Ramp, Rgb};

use crate::easing::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    /// From the horizon to the zenith.
    pub sky: Ramp,
    /// From deep shade to full light.
    pub leaf: Ramp,
    pub grass: Ramp,
    /// The sky around the sun.
    pub glow: Rgb,
    pub cloud_top: Rgb,
    pub cloud_belly: Rgb,
    /// The farthest hills.
    pub haze: Rgb,
    /// What white looks like in full light, and in shade.
    pub key: Rgb,
    pub fill: Rgb,
}

const fn palette(sky: [u32; 5], leaf: [u32; 5], grass: [u32; 5], rest: [u32; 6]) -> Palette {
    let [glow, cloud_top, cloud_belly, haze, key, fill] = rest;
    Palette {
        sky: Ramp::hex(sky),
        leaf: Ramp::hex(leaf),
        grass: Ramp::hex(grass),
        glow: Rgb::hex(glow),
        cloud_top: Rgb::hex(cloud_top),
        cloud_belly: Rgb::hex(cloud_belly),
        haze: Rgb::hex(haze),
        key: Rgb::hex(key),
        fill: Rgb::hex(fill),
    }
}

const NIGHT: Palette = palette(
    [0x3a5c8a, 0x244374, 0x162c58, 0x0d1a40, 0x070e2a],
    [0x060f20, 0x0d263c, 0x17424f, 0x30696c, 0x7cb4ac],
    [0x071424, 0x0d2636, 0x17404c, 0x2b5f64, 0x578c8a],
    [0x4a6c9a, 0x46659a, 0x223c6c, 0x27456f, 0x8aa8d0, 0x2a3a62],
);
const BLUE_HOUR: Palette = palette(
    [0xa07f9e, 0x5a5c9c, 0x344488, 0x1f2e6c, 0x121c4c],
    [0x0a1428, 0x11263c, 0x1d3e50, 0x345f6a, 0x638e96],
    [0x0b182c, 0x132a3e, 0x204252, 0x365e68, 0x5d8488],
    [0xe09a88, 0x6f70ac, 0x454480, 0x424a84, 0x8e9cc8, 0x343c6a],
);
const DUSK: Palette = palette(
    [0xf7a872, 0xd67f8e, 0x8a68a4, 0x4c4f94, 0x283372],
    [0x11162e, 0x1c2a42, 0x33464e, 0x62665a, 0xb08a70],
    [0x121a30, 0x1f2f42, 0x384a4e, 0x606858, 0x9a846a],
    [0xffb060, 0x7f6aa4, 0xf0948c, 0x75609a, 0xd0a0a0, 0x484670],
);
const SUNSET: Palette = palette(
    [0xffd08a, 0xf9a583, 0xc08fa8, 0x7678b4, 0x3f569c],
    [0x171f36, 0x253d44, 0x58643a, 0xc49c3c, 0xffcc70],
    [0x1b2a3c, 0x334a42, 0x6b7638, 0xb39c3e, 0xf5c466],
    [0xffe2a0, 0xffc8a0, 0x9a7aaa, 0x9c7cac, 0xffc088, 0x5c567e],
);
const GOLDEN_HOUR: Palette = palette(
    [0xffe6b0, 0xf0d2b2, 0xacbccc, 0x6f9cd0, 0x4274ba],
    [0x142a38, 0x234c44, 0x557e38, 0xb0b23c, 0xf8e07a],
    [0x1c3a40, 0x37603e, 0x78923a, 0xbdb846, 0xf6dc7c],
    [0xfff0c0, 0xfff0d0, 0xb0a8c4, 0xa4aac8, 0xffe4b0, 0x66708e],
);
const DAY: Palette = palette(
    [0xeef4e6, 0xbfe2ee, 0x86c2ea, 0x529ede, 0x2f76c8],
    [0x12333c, 0x1e5548, 0x3c8042, 0x80b044, 0xd4e478],
    [0x1b4644, 0x357344, 0x66a240, 0xa4c84c, 0xdfe886],
    [0xfffbe8, 0xfffcf0, 0xa0bce0, 0x86b2dc, 0xfffaea, 0x74889e],
);
const FIRST_LIGHT: Palette = palette(
    [0xf6c6a0, 0xc9a0b4, 0x7f84b8, 0x48609f, 0x263a78],
    [0x0f1a32, 0x192f46, 0x2c4c56, 0x527268, 0x98a08c],
    [0x111f34, 0x1c3448, 0x305256, 0x527266, 0x8c9a88],
    [0xffcf98, 0x8c88b8, 0xeaa8a8, 0x6c74a8, 0xc4b4c0, 0x465078],
);
const SUNRISE: Palette = palette(
    [0xffe4b4, 0xf8c4b4, 0xbcb0d0, 0x7c9cd0, 0x4a72b6],
    [0x15283e, 0x22464c, 0x477248, 0x9caa52, 0xf8dc94],
    [0x1b3446, 0x30564e, 0x5c844e, 0xa2ae5c, 0xeedc9a],
    [0xfff0c8, 0xffe0cc, 0xa89cc8, 0xa4a2cc, 0xffdcb8, 0x606a90],
);

/// The sun's elevation in degrees, and the palettes of morning and evening there.
const SCRIPT: [(f32, Palette, Palette); 6] = [
    (-17.0, NIGHT, NIGHT),
    (-9.5, BLUE_HOUR, BLUE_HOUR),
    (-4.0, FIRST_LIGHT, DUSK),
    (1.5, SUNRISE, SUNSET),
    (10.0, GOLDEN_HOUR, GOLDEN_HOUR),
    (25.0, DAY, DAY),
];

impl Palette {
    pub fn at(elevation: f32, east: f32) -> Self {
        let next = SCRIPT.partition_point(|row| row.0 < elevation).clamp(1, SCRIPT.len() - 1);
        let evening = smoothstep(0.25, -0.25, east);
        let [(low, before), (high, after)] = [next - 1, next]
            .map(|row| (SCRIPT[row].0, SCRIPT[row].1.blend(&SCRIPT[row].2, evening)));
        before.blend(&after, ((elevation - low) / (high - low)).clamp(0.0, 1.0))
    }

    /// Under a lid of cloud: grey, dim and flat.
    pub fn overcast(&self) -> Self {
        let grey = |color: Rgb| color.shift(0.0, 0.16) * Rgb::hex(0xe2f0ff);
        let lid = grey(self.sky.at(0.3));
        let dull = |ramp: Ramp| Ramp::from_fn(|tone| ramp.at(0.08 + 0.6 * tone).shift(0.12, 0.75));
        Self {
            sky: Ramp::from_fn(|height| {
                lid * Rgb::hex(0xfffff0).mix(Rgb::hex(0x687890), height.sqrt())
            }),
            leaf: dull(self.leaf),
            grass: dull(self.grass),
            glow: lid,
            cloud_top: lid * Rgb::hex(0xbcc6d0),
            cloud_belly: lid * Rgb::hex(0x667690),
            haze: lid * Rgb::hex(0x98acbc),
            key: grey(self.key) * 0.74,
            fill: grey(self.fill),
        }
    }

    /// In fog the colour drains from everything, and what is left is cold, so that nobody takes it for
    /// a fine morning.
    pub fn misty(&self) -> Self {
        let cold = |color: Rgb| color.shift(0.0, 0.0) * Rgb::hex(0xd8ecff);
        // Even at night it is pale enough to be told from a clear sky.
        let fog = (cold(self.sky.at(0.3)) * 0.84).mix(Rgb::hex(0x7c8a98), 0.3);
        let veiled = |ramp: Ramp, share: f32| {
            Ramp::from_fn(|tone| {
                let color = ramp.at(0.62 * tone);
                color.mix(cold(color), 0.82).mix(fog, share)
            })
        };
        Self {
            sky: Ramp::from_fn(|height| fog * (1.04 - 0.3 * height)),
            leaf: veiled(self.leaf, 0.24),
            grass: veiled(self.grass, 0.2),
            glow: fog,
            cloud_top: fog * 0.92,
            cloud_belly: fog * 0.88,
            haze: fog,
            key: cold(self.key) * 0.66,
            fill: cold(self.fill).mix(fog, 0.4),
        }
    }

    pub fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            sky: self.sky.blend(&other.sky, share),
            leaf: self.leaf.blend(&other.leaf, share),
            grass: self.grass.blend(&other.grass, share),
            glow: self.glow.blend(other.glow, share),
            cloud_top: self.cloud_top.blend(other.cloud_top, share),
            cloud_belly: self.cloud_belly.blend(other.cloud_belly, share),
            haze: self.haze.blend(other.haze, share),
            key: self.key.blend(other.key, share),
            fill: self.fill.blend(other.fill, share),
        }
    }
}
