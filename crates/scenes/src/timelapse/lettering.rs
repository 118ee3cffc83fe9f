//! The words in a clip's corner: the running date and count, and at last the site's name.

use chrono::Days;
use glam::{Vec2, vec2};
use growth::Snapshot;
use paint::{Draw, Frame, Group, Rgb, Sprite, Tint};
use raster::{Atlas, Face, Type, Typesetter};

use super::Life;
use super::clock::Clock;
use super::milestone::counted;
use crate::easing::along;
use crate::view::View;

const WHITE: Rgb = Rgb::hex(0xfffdf4);
const GOLD: Rgb = Rgb::hex(0xffe48c);
const SHADOW: Rgb = Rgb::hex(0x0c2c58);

/// From the corner, in design units.
const MARGIN: Vec2 = vec2(64.0, 48.0);

/// How much larger the words are in a small clip, by its pixels for each design unit.
const ENLARGEMENT: [(f32, f32); 2] = [(0.25, 1.4), (0.6, 1.0)];

/// A day or a month that passes more quickly than this, in seconds, is left out of the date.
const QUICKEST_DAY: f32 = 0.08;
const QUICKEST_MONTH: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Date,
    Count,
    Milestone,
    Name,
    Since,
}

/// Sets lines of words, and keeps the last of each role.
pub(super) struct Lettering {
    view: View,
    typesetter: Typesetter,
    lines: Vec<Line>,
}

struct Line {
    role: Role,
    text: String,
    draw: Draw,
    height: f32,
}

impl Lettering {
    pub fn new(view: View) -> Self {
        Self { view, typesetter: Typesetter::default(), lines: Vec::new() }
    }

    /// One under another, each with its opacity.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        lines: impl IntoIterator<Item = (Role, String, f32)>,
    ) {
        let mut top = MARGIN.y * self.view.unit;
        for (role, text, opacity) in lines.into_iter().filter(|line| line.2 > 0.0) {
            self.lines.retain(|line| line.role != role || line.text == text);
            let index = self.lines.iter().position(|line| line.role == role).unwrap_or_else(|| {
                let line = self.set(role, text);
                self.lines.push(line);
                self.lines.len() - 1
            });
            frame.add_in(&self.lines[index].draw, Group::moved(Vec2::Y * top.round(), opacity));
            top += self.lines[index].height;
        }
    }

    fn set(&mut self, role: Role, text: String) -> Line {
        let (view, unit) = (&self.view, self.view.unit * along(&ENLARGEMENT, self.view.unit));
        let (face, size, color) = match role {
            Role::Date => (Face::Serif, 54.0, WHITE),
            Role::Name => (Face::Serif, 76.0, WHITE),
            Role::Milestone => (Face::Serif, 42.0, GOLD),
            Role::Count | Role::Since => (Face::Sans, 31.0, WHITE),
        };
        let margin = MARGIN.x * view.unit;
        let measure = (view.size.x - 2.0 * margin).min(820.0 * unit).max(1.0);
        let mut style = Type { face, size: size * unit, color, measure, is_centred: false };
        // A long name is set smaller before it is broken.
        let mut rows = self.typesetter.lines(&text, &style).len();
        while role == Role::Name && rows > 1 && style.size > 46.0 * unit {
            style.size *= 0.88;
            rows = self.typesetter.lines(&text, &style).len();
        }
        let mut atlas = Atlas::new(1);
        let stamp = atlas.add(self.typesetter.set(&text, &style));
        let from_right = view.size.x - margin - stamp.size().x + stamp.pivot.x;
        let at = Vec2::X * if view.handedness > 0.0 { margin } else { from_right }.round();
        let shadow = Sprite::new(stamp, at + vec2(0.8, 1.6) * unit);
        let sprites = [(shadow, Tint::flat(SHADOW, 0.4)), (Sprite::new(stamp, at), Tint::PLAIN)];
        let height = rows as f32 * style.line_height() + 5.0 * unit;
        Line { role, text, draw: Draw::tinted(sprites, &atlas.finish().into()), height }
    }
}

/// With no more detail than there is time to read.
pub(super) fn date(life: &Life, clock: &Clock, age_days: f32) -> String {
    let format = match clock.seconds_a_day(age_days.floor()) {
        day if day >= QUICKEST_DAY || life.days() == 0 => "%-d %B %Y",
        day if 30.0 * day >= QUICKEST_MONTH => "%B %Y",
        _ => "%Y",
    };
    let day = life.began.checked_add_days(Days::new(age_days as u64));
    day.unwrap_or(life.today).format(format).to_string()
}

pub(super) fn count(life: &Life, age_days: f32) -> String {
    let [posts, _, comments] = life.totals_at(age_days.floor().into());
    let about = if life.is_estimated { "about " } else { "" };
    format!("{about}{}", totals(posts as u32, comments as u32, about))
}

pub(super) fn summary(life: &Life, site: &Snapshot) -> [(Role, String); 2] {
    [
        (Role::Count, totals(site.total_posts, site.total_comments, "")),
        (Role::Since, format!("Growing since {}", life.began.format("%B %Y"))),
    ]
}

fn totals(posts: u32, comments: u32, about: &str) -> String {
    match comments {
        0 => counted(posts, "post"),
        _ => format!("{} · {about}{}", counted(posts, "post"), counted(comments, "comment")),
    }
}
