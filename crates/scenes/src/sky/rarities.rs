//! Small things that cross the sky now and then: a skein of geese, a shooting star, a rainbow.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use paint::{Clip, Draw, Frame, Group, Image, Rgb, Sprite, Tint, Vertex};
use raster::{Atlas, Canvas, Ink, Outline};

use super::Light;
use crate::calendar::Year;
use crate::chance::Dice;
use crate::easing::{lerp, phase, smoothstep};
use crate::view::View;

/// Each has one chance to come in a spell of this many seconds.
const SKEIN_SPELL: f64 = 420.0;
const METEOR_SPELL: f64 = 150.0;

const GEESE: usize = 11;
/// Design units a second.
const GOOSE_SPEED: f32 = 17.0;
const METEOR_SECONDS: f32 = 0.9;

/// From the inside out. The ends are clear.
const BOW: [u32; 7] = [0xffffff, 0xa070f0, 0x50b0ff, 0x70f080, 0xfff060, 0xff7060, 0xff7060];
const BOW_STEPS: usize = 48;

pub(crate) struct Rarities {
    view: View,
    seed: u32,
    skein_chance: f32,
    geese: Draw,
    meteor: Draw,
    rainbow: Draw,
    daylight: f32,
    darkness: f32,
}

impl Rarities {
    pub fn new(view: &View, year: &Year, seed: u32) -> Self {
        let mut atlas = Atlas::new(1);
        let goose = atlas.add(goose(7.0 * view.unit));
        let tail = Vec2::NEG_X * 110.0 * view.unit;
        let mut streak = Canvas::new(tail - 3.0, Vec2::splat(3.0 + view.unit));
        let head = Outline::from(tail).line((0.0, -view.unit)).line((0.0, view.unit));
        streak.fill_graded(&head, tail, Vec2::ZERO, &[Ink(Rgb::WHITE, 0.0), Ink::tone(1.0)]);
        let streak = atlas.add(streak);
        let texture = atlas.finish().into();
        let geese = (0..GEESE).map(|index| Sprite::new(goose, Vec2::ZERO).in_group(index));

        let centre = vec2(view.focus - 150.0 * view.unit * view.handedness, view.row(150.0));
        let arc = (0..=BOW_STEPS).flat_map(|step| {
            let way = Vec2::from_angle(-PI * step as f32 / BOW_STEPS as f32) * view.unit;
            (0..BOW.len())
                .map(move |band| Vertex::plain(centre + way * (790.0 + 9.0 * band as f32)))
        });
        let rainbow = Draw::grid(BOW.len(), arc, &Image::white().into());
        Self {
            view: *view,
            seed,
            skein_chance: lerp(0.12, 0.75, year.autumn),
            geese: Draw::sprites(geese, &texture),
            meteor: Draw::sprites([Sprite::new(streak, Vec2::ZERO)], &texture),
            rainbow: Draw { clip: Clip::rows(0.0..view.horizon), ..rainbow },
            daylight: 0.0,
            darkness: 0.0,
        }
    }

    pub fn relight(&mut self, light: &Light) {
        self.daylight = smoothstep(-5.0, 0.0, light.heavens.elevation) * light.clarity;
        self.darkness = smoothstep(0.7, 1.0, light.night) * light.clarity;
        self.geese.relight_evenly(Tint::flat(light.palette.haze * 0.45, 0.85));
        self.meteor.relight([Tint::glow(Rgb::hex(0xe0ecff), 0.9)]);
        let bands = BOW.iter().enumerate().map(|(band, &color)| {
            let is_edge = band == 0 || band == BOW.len() - 1;
            Tint::flat(light.on(Rgb::hex(color), 1.0), if is_edge { 0.0 } else { 0.34 })
        });
        self.rainbow.relight(bands.cycle().take(BOW.len() * (BOW_STEPS + 1)));
    }

    /// `relief` is how strong the rainbow is, from 0 to 1.
    pub fn draw(&self, frame: &mut Frame, time: f64, relief: f32) {
        if self.daylight * relief > 0.0 {
            frame.add_in(&self.rainbow, Group::faded(self.daylight * relief));
        }
        if self.daylight > 0.0 {
            self.draw_skein(frame, time);
        }
        if self.darkness > 0.0 {
            self.draw_meteor(frame, time);
        }
    }

    /// The dice of the present spell, and the seconds since it began.
    fn spell(&self, time: f64, length: f64) -> (Dice, f32) {
        (Dice::of(self.seed ^ length as u32, (time / length) as usize), (time % length) as f32)
    }

    fn draw_skein(&self, frame: &mut Frame, time: f64) {
        let (view, (mut dice, seconds)) = (&self.view, self.spell(time, SKEIN_SPELL));
        let flown = GOOSE_SPEED * seconds - 20.0;
        if !dice.chance(self.skein_chance) || flown > view.breadth() + 200.0 {
            return;
        }
        let lead = vec2(flown * view.unit, view.horizon * dice.within(0.22..0.5));
        let opacity = self.daylight * smoothstep(SKEIN_SPELL as f32, 400.0, seconds);
        let first = frame.add_groups((0..GEESE).map(|index| {
            let (rank, side) = (index.div_ceil(2) as f32, [1.0, -0.55][index % 2]);
            let place = vec2(-19.0, 8.0 * side) * rank + dice.in_disc() * 3.0;
            let beat = (phase(time, 1.3) + dice.angle()).sin();
            let wings = vec2(1.0, 0.35 + 0.65 * beat);
            Group::new(
                Affine2::from_scale_angle_translation(wings, 0.0, lead + place * view.unit),
                opacity,
            )
        }));
        frame.add(&self.geese, first);
    }

    fn draw_meteor(&self, frame: &mut Frame, time: f64) {
        let (view, (mut dice, seconds)) = (&self.view, self.spell(time, METEOR_SPELL));
        let burnt = (seconds - dice.within(10.0..140.0)) / METEOR_SECONDS;
        if (0.0..1.0).contains(&burnt) && dice.chance(0.6) {
            let start = vec2(dice.unit() * view.size.x, dice.within(0.05..0.35) * view.horizon);
            let angle = PI / 2.0 + dice.sign() * dice.within(0.8..1.25);
            let at = start + Vec2::from_angle(angle) * 230.0 * view.unit * burnt;
            let opacity = self.darkness * (PI * burnt).sin();
            frame.add_in(
                &self.meteor,
                Group::new(Affine2::from_angle_translation(angle, at), opacity),
            );
        }
    }
}

/// Far off, with its wings raised.
fn goose(span: f32) -> Canvas {
    let mut canvas = Canvas::around(1.3 * span + 2.0);
    canvas.transform = Affine2::from_scale(Vec2::splat(span));
    for side in [-1.0, 1.0] {
        let wing = Outline::from(Vec2::ZERO).curve((0.35 * side, -0.7), (side, -0.6));
        canvas.stroke(&wing, 0.2, Ink::tone(0.0));
    }
    canvas.fill(&Outline::oval(Vec2::ZERO, (0.3, 0.2)), Ink::tone(0.0));
    canvas
}
