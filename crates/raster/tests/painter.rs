//! The CPU painter against values worked out by hand.

use glam::{UVec2, Vec2, uvec2, vec2};
use living_tree_raster::*;
use paint::*;

fn paint(draws: Vec<Draw>, size: UVec2) -> Image {
    Painter::default().paint(&Frame { draws, ..Frame::default() }, size).0
}

fn rectangle(low: Vec2, high: Vec2, texel: [u8; 4], tint: Tint) -> Draw {
    let sprite =
        Sprite::new(Stamp { region: [0, 0, 1, 1], pivot: Vec2::ZERO }, low).stretched(high - low);
    let texture = Image { width: 1, height: 1, pixels: vec![texel] }.into();
    Draw::tinted([(sprite, tint)], &texture)
}

fn ink(image: &Image) -> f32 {
    image.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

#[test]
fn one_formula_gives_two_tones_and_glow() {
    let pixel = |texel, tint| {
        let beneath = rectangle(Vec2::ZERO, Vec2::ONE, [100, 100, 100, 255], Tint::PLAIN);
        paint(vec![beneath, rectangle(Vec2::ZERO, Vec2::ONE, texel, tint)], UVec2::ONE).pixels[0]
    };
    let two_tone = Tint::new(Rgb::hex(0xff0000), Rgb::hex(0x0000ff), 1.0);
    assert_eq!(pixel([51, 51, 51, 255], two_tone), [51, 0, 204, 255]);
    assert_eq!(pixel([51, 51, 51, 51], two_tone), [131, 80, 80, 255]);
    assert_eq!(pixel([255; 4], Tint::glow(Rgb::hex(0x1020ff), 1.0)), [116, 132, 255, 255]);
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let corner = |index: u32| {
        vec2((index % 9) as f32, (index / 9) as f32) * 40.0 - 20.0
            + Vec2::from_angle(index as f32) * 11.0
    };
    let mut sheet =
        Draw::grid(9, (0..81).map(|index| Vertex::plain(corner(index))), &Image::white().into());
    sheet.relight([Tint::glow(Rgb::hex(0x101010), 1.0); 81]);
    assert!(paint(vec![sheet], uvec2(250, 250)).pixels.iter().all(|pixel| pixel[0] == 16));
}

#[test]
fn a_ribbon_holds_its_true_area_even_when_thinner_than_a_pixel() {
    for (radius, columns) in
        [(0.2, None), (0.8, None), (1.7, None), (3.4, None), (1.7, Some(2)), (9.0, Some(9))]
    {
        let along = vec2(0.8, 0.6);
        let rib = |distance: f32| Rib {
            centre: along * distance + 20.0,
            across: along.perp(),
            radius,
            group: 0,
            texel: Vec2::ZERO,
        };
        let mut mesh = Mesh::default();
        let ribs = [0.0, 50.0, 100.0].map(rib);
        let (points, texture) = match columns {
            Some(columns) => (mesh.add_ribbon(&ribs, columns), Image::white()),
            None => (mesh.add_thread(&ribs), Image::threads(1.0)),
        };
        let mut draw = Draw::mesh(mesh, &texture.into());
        draw.relight(points.iter().map(|point| Tint::flat(Rgb::WHITE, point.coverage)));
        let area = ink(&paint(vec![draw], uvec2(128, 128)));
        assert!((area / (200.0 * radius) - 1.0).abs() < 0.04, "radius {radius} covers {area}");
    }
}

#[test]
fn a_copied_layer_is_the_layer_drawn_opaque() {
    let square = rectangle(vec2(2.0, 4.0), vec2(6.0, 9.0), [0, 90, 0, 128], Tint::PLAIN);
    let frame = Frame { draws: vec![square], ..Frame::default() };
    let layer = Layer { origin: uvec2(1, 3), size: uvec2(7, 7), frame }.into_draw();
    for (clip, side) in
        [(Clip::NONE, 12), (Clip([3, 5, 5, 8]), 12), (Clip::NONE, 5), (Clip([9, 0, 12, 12]), 12)]
    {
        let copied = Draw { clip, ..layer.clone() }.copied();
        let drawn = Draw { style: Style { copies: false, ..copied.style }, ..copied.clone() };
        assert_eq!(paint(vec![copied], uvec2(side, side)), paint(vec![drawn], uvec2(side, side)));
    }
}

#[test]
fn a_layer_shows_as_its_draws_would_and_a_clip_cuts_it() {
    let square = rectangle(vec2(2.0, 4.0), vec2(6.0, 9.0), [0, 90, 0, 128], Tint::PLAIN);
    let frame = Frame { draws: vec![square.clone()], ..Frame::default() };
    let layer = Layer { origin: uvec2(1, 3), size: uvec2(7, 7), frame }.into_draw();
    assert_eq!(paint(vec![layer.clone()], uvec2(10, 10)), paint(vec![square], uvec2(10, 10)));
    let clipped = paint(vec![Draw { clip: Clip::rows(0.0..6.0), ..layer }], uvec2(10, 10));
    assert_eq!(clipped.pixels.iter().filter(|pixel| pixel[1] == 90).count(), 4 * 2);
}

#[test]
fn dither_keeps_a_shade_between_two_steps() {
    let mut draw = rectangle(
        Vec2::ZERO,
        Vec2::splat(64.0),
        [41, 41, 41, 255],
        Tint::new(Rgb::hex(0x404040), Rgb::BLACK, 1.0),
    );
    draw.style.dither = true;
    let mean = paint(vec![draw], uvec2(64, 64))
        .pixels
        .iter()
        .map(|pixel| f32::from(pixel[0]))
        .sum::<f32>()
        / 4096.0;
    assert!((mean - 41.0 * 64.0 / 255.0).abs() < 0.04, "{mean}");
}

#[test]
fn a_stamp_comes_out_of_the_atlas_where_it_was_drawn() {
    let mut atlas = Atlas::new(4);
    let stamps = [3.0, 9.0, 5.0].map(|radius| {
        let mut canvas = Canvas::around(20.0);
        canvas.fill(&Outline::oval((4.0, -2.0), (radius, radius)), Ink::tone(1.0));
        atlas.add(canvas)
    });
    let sprite = Sprite::new(stamps[0], Vec2::splat(10.0));
    let draw = Draw::tinted([(sprite, Tint::PLAIN)], &atlas.finish().into());
    let image = paint(vec![draw], uvec2(30, 30));
    assert_eq!((image.pixel(14, 8), image.pixel(10, 10)), ([255; 4], [0; 4]));
    assert!((ink(&image) - 9.0 * std::f32::consts::PI).abs() < 1.0);
    assert_eq!(stamps[0].size(), Vec2::splat(8.0));
}

#[test]
fn text_is_drawn_as_typed_markup_and_all() {
    let style =
        Type { face: Face::Sans, size: 20.0, color: Rgb::WHITE, measure: 400.0, is_centred: false };
    let inked = |text: &str| ink(&Typesetter::default().set(text, &style).finish().0);
    assert!(inked("oak") > 30.0, "is a font installed?");
    assert!(inked("<b>oak</b>") > 2.0 * inked("oak"));
    assert_eq!(inked("\u{7}\n"), 0.0);
}

#[test]
fn any_script_is_shaped_and_emoji_keep_their_colours() {
    let style = Type {
        face: Face::Serif,
        size: 30.0,
        color: Rgb::BLACK,
        measure: 300.0,
        is_centred: false,
    };
    let mut typesetter = Typesetter::default();
    let mut set = |text: &str| typesetter.set(text, &style).finish().0;
    // Missing glyphs would all be the same box.
    // macOS 15 has no Chinese font that others can read, but it has Japanese ones.
    let [one, another] = if cfg!(target_os = "macos") { ["き", "も"] } else { ["森", "家"] };
    assert!(set(one) != set(another), "is a CJK font installed?");
    assert!(
        set("🌳").pixels.iter().any(|[red, green, ..]| green.saturating_sub(30) > *red),
        "is an emoji font installed?"
    );
    // Joined Arabic letters take other forms than ones that an invisible mark keeps apart.
    assert!(set("ججج") != set("ج\u{200C}ج\u{200C}ج"));
    assert_eq!(typesetter.lines(&"m".repeat(25), &style).concat().len(), 25);
}
