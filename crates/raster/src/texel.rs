//! Reading and writing one pixel, which is where painting spends its time. So the four channels share
//! a vector: SSE2 or NEON, which every processor that we build for has.

use bytemuck::cast;
use glam::{Vec2, Vec4};
use paint::Image;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8, u32x8};

/// Channels run from 0 to 255.
#[inline(always)]
pub(crate) fn sample(texture: &Image, at: Vec2, nearest: bool) -> Vec4 {
    let Image { width, height, pixels } = texture;
    if let [only] = pixels[..] {
        return unpack(only);
    }
    let fetch = |x: usize, y: usize| pixels[y * *width as usize + x];
    if nearest {
        return unpack(fetch(wrap(floor(at.x), *width), wrap(floor(at.y), *height)));
    }
    // In 256ths of a texel, as a GPU's are, and counted from the first texel's centre.
    let place = f32x4::from([at.x, at.y, 0.0, 0.0]) * 256.0 - 128.0;
    let [x, y, ..] = place.fast_round_int().to_array();
    let ((left, right), (top, bottom)) = (pair(x >> 8, *width), pair(y >> 8, *height));
    let corners = [fetch(left, top), fetch(left, bottom), fetch(right, top), fetch(right, bottom)];
    // Much of a stamp is clear.
    if cast::<_, u128>(corners) == 0 {
        return Vec4::ZERO;
    }
    let (corners, share) = (cast::<_, u8x16>(corners), u16::from(x as u8));
    let rows =
        u16x8::from_u8x16_low(corners) * (256 - share) + u16x8::from_u8x16_high(corners) * share;
    let [above, below] = floats(rows);
    above * (f32::from(256 - u16::from(y as u8)) / 65536.0) + below * (f32::from(y as u8) / 65536.0)
}

/// Two pixels of 16 bits a channel.
#[inline(always)]
fn floats(channels: u16x8) -> [Vec4; 2] {
    let whole: [i32x4; 2] = cast(u32x8::from(channels));
    whole.map(|pixel| Vec4::from_array(pixel.round_float().to_array()))
}

#[inline(always)]
pub(crate) fn unpack(pixel: [u8; 4]) -> Vec4 {
    floats(u16x8::from_u8x16_low(cast([pixel, [0; 4], [0; 4], [0; 4]])))[0]
}

/// It rounds, and clamps from 0 to 255.
#[inline(always)]
pub(crate) fn pack(color: Vec4) -> [u8; 4] {
    let whole = f32x4::from(color.to_array()).fast_round_int();
    let narrow = i16x8::from_i32x8_saturate(cast([whole; 2]));
    cast::<_, [[u8; 4]; 4]>(u8x16::narrow_i16x8(narrow, narrow))[0]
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
