//! The lettering below the frame. The middle is left free for the stage's caption.

use chrono::{DateTime, Datelike, Month, Utc};
use glam::{Vec2, vec2};
use growth::Creature;
use paint::{Draw, Frame, Group, Rgb, Sprite, Stamp, Texture, Tint};
use raster::{Atlas, Face, Type, Typesetter};

use super::Specimen;
use super::layout::Layout;
use super::palette::LETTERING;
use super::player::AFTERGLOW;
use crate::easing::smoothstep;

/// The size of the title and of all else, as shares of the surface's short side.
const TITLE: f32 = 0.0185;
const SMALL: f32 = 0.0125;

/// The share of the frame's width that the title and the credit may take.
const MEASURE: f32 = 0.58;

pub(super) struct Label {
    words: Draw,
    calendar: Option<Calendar>,
    steps: f32,
}

impl Label {
    pub fn new(specimen: &Specimen, creature: &Creature, is_shown: bool, layout: &Layout) -> Self {
        let (short, width) = (layout.size.min_element() as f32, layout.high.x - layout.low.x);
        let style = |size: f32, measure: f32| Type {
            face: Face::Serif,
            size: (size * short).max(8.0),
            color: Rgb::WHITE,
            measure: (measure * width).min(2.0 * short).max(16.0),
            is_centred: false,
        };
        let (title, small) = (style(TITLE, MEASURE), style(SMALL, MEASURE));
        let first_line = (layout.high.y + 0.95 * title.size).round();
        let second_line = (first_line + 1.1 * title.line_height()).round();

        let (mut atlas, mut typesetter) = (Atlas::new(1024), Typesetter::default());
        let mut words = Vec::new();
        let last = specimen.series.rows.last();
        if let Some(notice) = specimen.notice.as_ref().filter(|_| last.is_none()) {
            let style = Type { is_centred: true, ..style(TITLE, MEASURE) };
            let stamp = atlas.add(typesetter.set(notice, &style));
            let corner = (layout.low + layout.high - vec2(style.measure, stamp.size().y)) / 2.0;
            words.push((Sprite::new(stamp, corner.round()), 0.8));
        }
        if let Some(credit) = &specimen.credit {
            let stamp = atlas.add(typesetter.set(credit, &small));
            words.push((Sprite::new(stamp, vec2(layout.low.x, second_line)), 0.62));
        }
        let last = last.filter(|_| is_shown);
        if let Some(last) = last {
            let line = one_line(&specimen.title, &title, &mut typesetter);
            let stamp = atlas.add(typesetter.set(&line, &title));
            words.push((Sprite::new(stamp, vec2(layout.low.x, first_line)), 0.88));
            let stamp = atlas.add(typesetter.set(&status(specimen, last.time_ms), &small));
            // On the title's baseline.
            let top = (first_line + title.size - small.size).round();
            words.push((ending_at(stamp, vec2(layout.high.x, top)), 0.74));
        }
        let mut stamps = |texts: Vec<String>| -> Vec<Stamp> {
            let style = Type { measure: 8.0 * small.size, ..small };
            texts.iter().map(|text| atlas.add(typesetter.set(text, &style))).collect()
        };
        let glyphs = last.map(|_| {
            let months = std::iter::successors(Some(Month::January), |month| Some(month.succ()));
            let digits = stamps((0..10).map(|digit| digit.to_string()).collect());
            (digits, stamps(months.take(12).map(|month| month.name()[..3].to_owned()).collect()))
        });

        let texture = Texture::from(atlas.finish());
        let lettered = |(sprite, opacity)| (sprite, Tint::new(LETTERING, Rgb::BLACK, opacity));
        let words = Draw::tinted(words.into_iter().map(lettered), &texture);
        let calendar = glyphs.map(|(digits, months)| Calendar {
            digits,
            months,
            end: vec2(layout.high.x, second_line),
            advance: (0.62 * small.size).round(),
            shown_ms: None,
            draw: Draw::sprites([], &texture),
        });
        Self { words, calendar, steps: creature.steps.len() as f32 }
    }

    pub fn prepare(&mut self, creature: &Creature, position: f32) {
        let step = creature.steps.get(position as usize).or(creature.steps.last());
        if let (Some(calendar), Some(step)) = (&mut self.calendar, step) {
            calendar.set(step.time_ms);
        }
    }

    pub fn draw(&self, frame: &mut Frame, position: f32) {
        frame.add(&self.words, 0);
        if let Some(calendar) = &self.calendar {
            let opacity = smoothstep(AFTERGLOW, 0.0, position - self.steps);
            frame.add_in(&calendar.draw, Group::faded(opacity));
        }
    }
}

/// The current record's date. It changes often, so it is made of sprites in fixed cells.
struct Calendar {
    digits: Vec<Stamp>,
    months: Vec<Stamp>,
    /// The top right.
    end: Vec2,
    advance: f32,
    shown_ms: Option<i64>,
    draw: Draw,
}

impl Calendar {
    fn set(&mut self, time_ms: i64) {
        if self.shown_ms.replace(time_ms) == Some(time_ms) {
            return;
        }
        let date = date(time_ms);
        let cell = |cells: f32| (self.end - Vec2::X * self.advance * cells).round();
        let number = |number: u32, last_cell: f32| {
            let digits = &self.digits;
            (0..=number.max(1).ilog10()).map(move |place| {
                let digit = digits[(number / 10u32.pow(place) % 10) as usize];
                Sprite::new(digit, cell(last_cell + place as f32))
            })
        };
        let month = Sprite::new(self.months[date.month0() as usize], cell(7.9));
        let sprites = number(date.day(), 9.5).chain([month]).chain(number(date.year_ce().1, 1.0));
        self.draw = Draw::sprites(sprites, &self.draw.texture);
        self.draw.relight_evenly(Tint::flat(LETTERING, 0.62));
    }
}

fn date(time_ms: i64) -> DateTime<Utc> {
    let limit = if time_ms < 0 { DateTime::<Utc>::MIN_UTC } else { DateTime::<Utc>::MAX_UTC };
    DateTime::from_timestamp_millis(time_ms).unwrap_or(limit)
}

fn status(specimen: &Specimen, last_ms: i64) -> String {
    let state = if specimen.alive { "alive · last fed" } else { "quiet since" };
    let network = if specimen.offline { " · offline" } else { "" };
    format!("{state} {}{network}", date(last_ms).format("%-d %B %Y"))
}

fn one_line(text: &str, style: &Type, typesetter: &mut Typesetter) -> String {
    let with_room_for_dots = Type { measure: style.measure - 1.2 * style.size, ..*style };
    match &typesetter.lines(text, &with_room_for_dots)[..] {
        [first, _, ..] => format!("{first}…"),
        _ => text.to_owned(),
    }
}

fn ending_at(stamp: Stamp, top_right: Vec2) -> Sprite {
    Sprite::new(stamp, top_right - Vec2::X * (stamp.size().x - stamp.pivot.x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_gives_the_last_date_and_the_state() {
        let status = |alive, offline| {
            status(&Specimen { alive, offline, ..Specimen::default() }, 1_709_251_199_000)
        };
        assert_eq!(status(false, false), "quiet since 29 February 2024");
        assert_eq!(status(true, false), "alive · last fed 29 February 2024");
        assert_eq!(status(true, true), "alive · last fed 29 February 2024 · offline");
    }
}
