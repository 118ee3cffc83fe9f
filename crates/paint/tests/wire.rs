//! The wire format, from both ends.

use std::time::Duration;

use glam::{UVec2, Vec2, uvec2, vec2};
use living_tree_paint::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Posed sprites over a cached layer that holds a mesh.
fn frame() -> Frame {
    let texture = Texture::from(Image { width: 2, height: 1, pixels: vec![[1, 2, 3, 4], [5; 4]] });
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(Vertex::plain);
    let mut inner = Frame::default();
    inner.add(&Draw::grid(2, corners, &texture), 0);

    let mut frame = Frame::default();
    frame.add(&Layer { origin: uvec2(0, 3), size: uvec2(8, 5), frame: inner }.into_draw(), 0);
    let sprite = Sprite::new(Stamp { region: [0, 0, 2, 1], pivot: Vec2::X }, vec2(3.5, 4.0));
    let mut sprites = Draw::sprites([sprite, sprite.turned(1.0).in_group(1)], &texture);
    sprites.relight([Tint::PLAIN, Tint::glow(Rgb::hex(0x804020), 0.5)]);
    (sprites.style.bends, sprites.clip) = (true, Clip::rows(1.0..6.0));
    let first = frame.add_groups([Group::moved(Vec2::X, 0.5), Group::STILL]);
    frame.add_posed(&sprites, first, [Pose::REST, Pose::new(0.2, 1.5, 0.5, 1.1)].into_iter());
    frame
}

fn batch(frames: Vec<Frame>) -> Batch {
    Batch {
        size: UVec2::splat(8),
        interval_ms: 33.0,
        frames,
        rest: Rest::For(Duration::from_secs(2)),
    }
}

/// Sends a batch, checks that it arrives whole, and returns its length.
fn send(encoder: &mut Encoder, decoder: &mut Decoder, batch: &Batch) -> usize {
    let bytes = encoder.encode(batch, decoder.cursor());
    assert_eq!(decoder.decode(&bytes).unwrap(), *batch);
    bytes.len()
}

#[test]
fn retained_data_crosses_once_and_relighting_sends_only_colours() {
    let (encoder, decoder) = (&mut Encoder::default(), &mut Decoder::default());
    let mut frame = frame();
    send(encoder, decoder, &batch(vec![frame.clone()]));
    let steady = send(encoder, decoder, &batch(vec![frame.clone()]));
    // The header, three counts, and one frame of three groups, two poses and two draws.
    assert_eq!(steady, 28 + 12 + (4 + 3 * 32) + (4 + 2 * 4) + (4 + 2 * 28));

    let held = decoder.held();
    frame.draws[1].relight([Tint::PLAIN; 2]);
    // One id freed, and one record of two tints.
    assert_eq!(send(encoder, decoder, &batch(vec![frame])), steady + 4 + (12 + 2 * 8));
    assert_eq!(decoder.held(), held);
}

#[test]
fn what_no_frame_uses_is_freed_but_a_pause_frees_nothing() {
    let (encoder, decoder) = (&mut Encoder::default(), &mut Decoder::default());
    send(encoder, decoder, &batch(vec![frame()]));
    send(encoder, decoder, &batch(Vec::new()));
    assert_eq!(decoder.held(), 8);
    send(encoder, decoder, &batch(vec![Frame::default()]));
    assert_eq!(decoder.held(), 0);
}

#[test]
fn sprites_are_not_sent_until_one_of_them_shows() {
    let sprites = &frame().draws[1];
    let held = |poses: [Pose; 2]| {
        let (mut frame, mut decoder) = (Frame::default(), Decoder::default());
        let first = frame.add_groups([Group::STILL; 2]);
        frame.add_posed(sprites, first, poses.into_iter());
        let poses = frame.poses.len();
        send(&mut Encoder::default(), &mut decoder, &batch(vec![frame]));
        (poses, decoder.held())
    };
    assert_eq!(held([Pose::scaled(0.0), Pose::faded(0.0)]), (0, 0));
    assert_eq!(held([Pose::scaled(0.0), Pose::faded(0.01)]), (2, 3));
}

#[test]
fn a_painter_that_reloads_or_misses_a_batch_is_sent_everything() {
    let (encoder, decoder) = (&mut Encoder::default(), &mut Decoder::default());
    let batch = batch(vec![frame()]);
    let whole = send(encoder, decoder, &batch);
    encoder.encode(&batch, decoder.cursor());
    assert_eq!(send(encoder, decoder, &batch), whole);
    assert_eq!(send(encoder, &mut Decoder::default(), &batch), whole);
}

#[test]
fn a_batch_cut_anywhere_is_refused() {
    let bytes = Encoder::default().encode(&batch(vec![frame()]), 0);
    for length in 0..bytes.len() {
        assert_eq!(Decoder::default().decode(&bytes[..length]).err(), Some(WireError::Truncated));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_bytes_are_refused_or_give_frames_with_sound_indexes(at: prop::sample::Index, byte: u8) {
        let mut bytes = Encoder::default().encode(&batch(vec![frame()]), 0);
        *at.get_mut(&mut bytes) = byte;
        let mut decoder = Decoder::default();
        match decoder.decode(&bytes) {
            // Measuring a frame follows every index in it.
            Ok(batch) => batch.frames.iter().for_each(|frame| _ = frame.blended_pixels()),
            Err(_) => prop_assert_eq!(decoder.cursor(), 0),
        }
    }
}

#[test]
fn an_image_crosses_in_as_few_channels_as_it_has() {
    let length = |odd_one: [u8; 4]| {
        let mut pixels: Vec<_> = (0..=224).map(|grey| [grey, grey, grey, 255]).collect();
        pixels[200] = odd_one;
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(Vertex::plain);
        let draw = Draw::grid(2, corners, &Image { width: 15, height: 15, pixels }.into());
        let frame = Frame { draws: vec![draw], ..Frame::default() };
        send(&mut Encoder::default(), &mut Decoder::default(), &batch(vec![frame]))
    };
    let [one, two, four] = [[9, 9, 9, 255], [9, 9, 9, 99], [9, 8, 9, 255]].map(length);
    assert_eq!([two - one, four - two], [224, 448]);
}

#[test]
fn a_tiled_image_sends_only_the_pixels_that_changed() {
    let (encoder, decoder) = (&mut Encoder::default(), &mut Decoder::default());
    let mut tiled = Tiled::new(uvec2(60, 40), [9; 4], None);
    let mut frame = frame();
    let mut show = |tiled: &Tiled| {
        frame.draws[1].texture = Texture::Tiled(Shared::new(tiled.clone()));
        let bytes = encoder.encode(&batch(vec![frame.clone()]), decoder.cursor());
        assert_eq!(
            decoder.decode(&bytes).unwrap().frames[0].draws[1].texture,
            tiled.to_image().into()
        );
        bytes.len()
    };
    show(&tiled);
    let unchanged = show(&tiled);
    tiled.edit(5, |tile, _| tile.pixels[18..21].fill([1; 4]));
    // One patch: its corner, size and count, and three pixels.
    assert_eq!(show(&tiled), unchanged + 20 + 3 * 4);
}
