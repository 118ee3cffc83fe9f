//! Reading and writing one pixel, which is where painting spends its time.

use glam::{Vec2, Vec4};
use paint::Image;

/// The low byte of each 16 bits.
const LANES: u64 = 0x00FF_00FF_00FF_00FF;

/// Channels run from 0 to 255.
#[inline(always)]
pub(crate) fn sample(texture: &Image, at: Vec2, nearest: bool) -> Vec4 {
    let Image { width, height, pixels } = texture;
    if let [only] = pixels[..] {
        return unpack(only);
    }
    let fetch = |x: usize, y: usize| u32::from_le_bytes(pixels[y * *width as usize + x]);
    let bits = if nearest {
        fetch(wrap(floor(at.x), *width), wrap(floor(at.y), *height))
    } else {
        let [x, y] = (at * 256.0 - 127.5).to_array().map(floor);
        let ((left, right), (top, bottom)) = (pair(x >> 8, *width), pair(y >> 8, *height));
        let row = |y: usize| mix(spread(fetch(left, y)), spread(fetch(right, y)), x as u8);
        let mixed = mix(row(top), row(bottom), y as u8);
        (mixed | mixed >> 24) as u32
    };
    unpack(bits.to_le_bytes())
}

/// Gives each channel 16 bits, so that one multiplication serves all four.
#[inline(always)]
fn spread(texel: u32) -> u64 {
    let bits = u64::from(texel);
    (bits | bits << 24) & LANES
}

/// `share` is in 256ths, as a GPU's is.
#[inline(always)]
fn mix(from: u64, to: u64, share: u8) -> u64 {
    let share = u64::from(share);
    ((from * (256 - share) + to * share + 0x0080_0080_0080_0080) >> 8) & LANES
}

#[inline(always)]
pub(crate) fn unpack([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into())
}

/// Rounds by adding 2²³, which leaves the whole number in the lowest bits: casts go lane by lane.
#[inline(always)]
pub(crate) fn pack(color: Vec4) -> [u8; 4] {
    let shifted = color.min(Vec4::splat(255.0)) + 8_388_608.0;
    shifted.to_array().map(|channel| channel.to_bits() as u8)
}

/// `f32::floor` is a library call on baseline x86-64, and this runs for every pixel.
#[inline(always)]
pub(crate) fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.wrapping_sub((whole as f32 > value).into())
}

#[inline(always)]
fn wrap(index: i32, size: u32) -> usize {
    if (index as u32) < size { index as usize } else { index.rem_euclid(size as i32) as usize }
}

/// A texel and the next.
#[inline(always)]
fn pair(index: i32, size: u32) -> (usize, usize) {
    let first = wrap(index, size);
    (first, if first + 1 == size as usize { 0 } else { first + 1 })
}
