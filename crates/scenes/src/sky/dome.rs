//! The sky behind the clouds: its gradient, the stars, the sun and the moon.

use glam::{UVec2, Vec2, vec2};
use paint::{Clip, Draw, Frame, Group, Layer, Pose, Rgb, Sprite, Tint};
use raster::{Atlas, Canvas, Ink, Outline};

use super::night_lights::{NightLights, milky_way_at};
use super::{Clouds, Light, Outlook, glow, moon};
use crate::chance::{Dice, Noise};
use crate::easing::{bell, phase, smoothstep};
use crate::mosaic::Mosaic;
use crate::view::View;

const GRADIENT_ROWS: usize = 44;
const SUN_RADIUS: f32 = 27.0;
const MOON_RADIUS: f32 = 36.0;

/// Stars for each million square design units of sky.
const STAR_DENSITY: f32 = 1500.0;

/// The brightest stars are drawn every frame, so that they can twinkle.
const TWINKLING: usize = 36;

struct Star {
    at: Vec2,
    color: Rgb,
    brightness: f32,
}

pub(crate) struct Dome {
    view: View,
    /// The first row that the land hides from edge to edge.
    bottom: f32,
    gradient: Mosaic<Vec2>,
    stars: Vec<Star>,
    steady_stars: Draw,
    twinkling_stars: Draw,
    night_lights: NightLights,
    sun: Draw,
    moon: Option<(f32, Draw)>,
    layer: Option<Draw>,
    is_starry: bool,
}

impl Dome {
    pub fn new(view: &View, bottom: f32, seed: u32, outlook: &Outlook) -> Self {
        let rows = (0..=GRADIENT_ROWS).map(|row| bottom.ceil() * row as f32 / GRADIENT_ROWS as f32);
        let gradient = Mosaic::wash(view, rows);

        let mut atlas = Atlas::new(256);
        let faint = atlas.add(glow((1.7 * view.unit).max(1.3), 1.0));
        let bright = atlas.add(bright_star(view.unit.max(0.4)));
        let halo = atlas.add(glow(96.0, 3.0));
        let radius = SUN_RADIUS * view.unit;
        let disc = Canvas::around(1.2 * radius)
            .shade(|at| Ink(Rgb::WHITE, smoothstep(1.1, 0.94, at.length() / radius)));
        let sun = [
            Sprite::new(halo, Vec2::ZERO).scaled(1.9 * view.unit),
            Sprite::new(atlas.add(disc), Vec2::ZERO),
        ];
        let texture = atlas.finish().into();
        let sun = Draw::sprites(sun, &texture).dithered();

        let stars = scatter_stars(view, seed);
        let (twinkling, steady) = stars.split_at(TWINKLING);
        let twinkling = twinkling
            .iter()
            .map(|star| Sprite::new(bright, star.at).scaled(0.3 + 0.7 * star.brightness));
        let steady = steady.iter().map(|star| Sprite::new(faint, star.at));
        Self {
            view: *view,
            bottom: bottom.ceil().max(1.0),
            gradient,
            steady_stars: Draw::sprites(steady, &texture),
            twinkling_stars: Draw::sprites(twinkling, &texture),
            stars,
            night_lights: NightLights::new(view, outlook),
            sun,
            moon: None,
            layer: None,
            is_starry: false,
        }
    }

    pub fn relight(&mut self, light: &Light, clouds: &Clouds) {
        let mut frame = Frame::default();
        self.gradient.paint(&mut frame, |&at| Tint::flat(light.sky_at(at), 1.0));
        self.is_starry = light.night * light.clarity > 0.0;
        if self.is_starry {
            self.night_lights.paint(&mut frame, light);
            self.add_stars(&mut frame, light);
            self.add_moon(&mut frame, light);
        }
        let sunshine = smoothstep(-4.0, -1.0, light.heavens.elevation) * light.clarity;
        let halo = Tint::new(light.palette.glow.mix(Rgb::WHITE, 0.45), Rgb::BLACK, 0.85 * sunshine);
        self.sun.relight([
            halo,
            Tint::flat(Rgb::hex(0xfffef6).mix(Rgb::hex(0xfffcd8), light.low_sun), sunshine),
        ]);
        frame.add_in(&self.sun, Group::moved(light.sun_at, 1.0));
        clouds.paint_overcast(&mut frame, light);

        let size = vec2(self.view.size.x, self.bottom).as_uvec2();
        self.layer = Some(Layer { origin: UVec2::ZERO, size, frame }.into_draw().copied());
    }

    fn add_stars(&mut self, frame: &mut Frame, light: &Light) {
        let view = &self.view;
        let tint = |star: &Star| {
            let above_haze = smoothstep(1.0, 0.5, star.at.y / view.horizon);
            let clear_of_moon =
                smoothstep(1.1, 3.5, star.at.distance(light.moon_at) / (MOON_RADIUS * view.unit));
            // Faint stars wait for a darker sky.
            let darkness =
                smoothstep(0.7 * (1.0 - star.brightness), 1.0, light.night) * light.clarity;
            // A star cannot be smaller than a pixel, so in a small picture it is dimmer instead.
            let dimming = (view.unit / 0.75).min(1.0).powf(1.4);
            Tint::glow(
                star.color,
                star.brightness * above_haze * clear_of_moon * darkness * dimming,
            )
        };
        self.twinkling_stars.relight(self.stars[..TWINKLING].iter().map(tint));
        self.steady_stars.relight(self.stars[TWINKLING..].iter().map(tint));
        frame.add(&self.steady_stars, 0);
    }

    fn add_moon(&mut self, frame: &mut Frame, light: &Light) {
        let elongation = light.heavens.moon;
        self.moon.take_if(|(baked, _)| (*baked - elongation).abs() > 0.02);
        let (_, draw) = self.moon.get_or_insert_with(|| {
            let mut atlas = Atlas::new(1);
            let stamp = atlas.add(moon::face(MOON_RADIUS * self.view.unit, elongation));
            (elongation, Draw::sprites([Sprite::new(stamp, Vec2::ZERO)], &atlas.finish().into()))
        });
        draw.relight([Tint::new(
            Rgb::WHITE,
            Rgb::BLACK,
            smoothstep(0.0, 0.6, light.night) * light.clarity,
        )]);
        frame.add_in(draw, Group::moved(light.moon_at, 1.0));
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        frame.draws.extend(
            self.layer.clone().map(|layer| Draw { clip: Clip::rows(0.0..self.bottom), ..layer }),
        );
        if self.is_starry {
            let twinkle = |index: usize| {
                (phase(time, 0.17 + 0.011 * index as f32) + 2.4 * index as f32).sin()
            };
            let poses = (0..TWINKLING).map(|index| Pose::faded(0.78 + 0.22 * twinkle(index)));
            frame.add_posed(&self.twinkling_stars, 0, poses);
        }
    }
}

/// The first are the brightest. Half of the rest crowd into a Milky Way.
fn scatter_stars(view: &View, seed: u32) -> Vec<Star> {
    let mut dice = Dice::new(seed, "stars");
    let clumps = Noise::smooth(dice.seed());
    let area = view.breadth() * view.horizon.max(0.0) / view.unit / 1e6;
    let star = |index: usize| {
        let mut share = vec2(dice.unit(), dice.unit());
        let mut brightness = if index < TWINKLING {
            dice.within(0.55..1.0)
        } else {
            0.14 + 0.8 * dice.unit().powi(4)
        };
        if index >= TWINKLING && index.is_multiple_of(2) {
            let across = dice.spread(0.1) + dice.spread(0.08);
            share.x = milky_way_at(share.y) + across * 1920.0 / view.breadth();
            brightness *=
                bell(across / 0.16) * (0.85 + 0.5 * clumps.at(14.0 * share.x, 7.0 * share.y));
        }
        let color = Rgb::hex(dice.pick(&[0xffffff, 0xcfe0ff, 0xcfe0ff, 0xffe9cc]));
        Star {
            at: vec2(view.column(share.x), share.y * view.horizon),
            color,
            brightness: brightness.min(1.0),
        }
    };
    (0..TWINKLING + (STAR_DENSITY * area) as usize).map(star).collect()
}

fn bright_star(unit: f32) -> Canvas {
    let mut canvas = glow(8.0 * unit, 4.0);
    for radii in [vec2(7.5, 0.45), vec2(0.45, 7.5)] {
        canvas.fill(&Outline::oval(Vec2::ZERO, radii * unit), Ink(Rgb::WHITE, 0.3));
    }
    canvas.fill(&Outline::oval(Vec2::ZERO, Vec2::splat(1.5 * unit)), Ink::tone(1.0));
    canvas
}
