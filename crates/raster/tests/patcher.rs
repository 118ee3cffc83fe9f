//! Patches against whole frames.

use glam::{UVec2, Vec2, vec2};
use living_tree_raster::{Painter, Patcher, Picture};
use paint::{Draw, Frame, Group, Image, Sprite, Stamp, Texture, Tint};

#[test]
fn patching_frame_after_frame_gives_what_painting_each_whole_does() {
    let size = UVec2::new(90, 60);
    let speckled = |size: UVec2, alpha: u8| Image {
        width: size.x,
        height: size.y,
        pixels: (0..size.element_product())
            .map(|it| [(it * 37 % u32::from(alpha)) as u8, 9, 40, alpha])
            .collect(),
    };
    let whole = |size: UVec2, alpha| {
        let sprite = Sprite::new(Stamp::whole(size), Vec2::ZERO);
        Draw::tinted([(sprite, Tint::PLAIN)], &Texture::from(speckled(size, alpha)))
    };
    let (ground, flier) = (whole(size, 255), whole(UVec2::new(9, 5), 180));
    let mut backdrop = Frame::default();
    backdrop.add(&ground, 0);
    let Picture(mut shown) = Painter::default().paint(&backdrop, size);
    let mut patcher = Patcher::new(Picture(shown.clone()));
    for beat in 0..40 {
        let (mut alone, mut all) = (Frame::default(), backdrop.clone());
        // They cross, leave by the edges and come and go.
        for index in 0..beat % 5 {
            let (time, index) = (beat as f32, index as f32);
            let at =
                vec2(3.3 * time - 20.0 + 4.0 * index, 30.0 + 36.0 * (0.3 * time + index).sin());
            for frame in [&mut alone, &mut all] {
                frame.add_in(&flier, Group::magnified(1.3, at, 0.8));
            }
        }
        let patches = patcher.patches(&alone);
        assert!(patches.iter().map(|it| it.image.pixels.len()).sum::<usize>() < 2000);
        patches.iter().for_each(|patch| shown.paste(&patch.image, patch.corner.as_ivec2()));
        assert!(shown == Painter::default().paint(&all, size).0, "{beat}");
    }
}
