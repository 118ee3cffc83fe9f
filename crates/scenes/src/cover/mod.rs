//! Cover trees: each of the site's latest titles grows its own tree, in turn.

mod layout;
mod options;
mod plate;
mod svg;

use std::time::Duration;

use glam::UVec2;
use growth::Cover;
use paint::Frame;
use raster::Typesetter;
use serde_json::{Value, json};

use self::layout::Layout;
pub use self::options::{CoverOptions, Theme};
use self::plate::{GROWING_SECONDS, Plate};
pub use self::svg::cover_svg;
use crate::scene::{Change, Pace, Parts, Scene, Work, unpack, work};
use crate::sky::Heavens;
use crate::{Options, Posts, Subject};

/// How long each post has the screen.
const TURN_SECONDS: f32 = 180.0;

pub(crate) struct CoverScene {
    size: UVec2,
    options: Options,
    posts: Posts,
    turn: usize,
    seconds: f32,
    plate: Plate,
}

impl CoverScene {
    pub fn new(subject: &Subject, options: &Options, size: UVec2) -> Self {
        let posts = options.cover.posts(subject);
        Self {
            plate: plate(&posts, 0, options, size),
            size,
            options: options.clone(),
            posts,
            turn: 0,
            seconds: 0.0,
        }
    }
}

fn plate(posts: &Posts, turn: usize, options: &Options, size: UVec2) -> Plate {
    let typesetter = &mut Typesetter::default();
    Plate::new(
        &Layout::new(&posts.list[turn], &posts.byline, options, size, typesetter),
        typesetter,
    )
}

/// The plate of one post, and whether its tree grows in.
struct Turn {
    number: usize,
    plate: Plate,
    is_new: bool,
}

pub(crate) fn inspect(subject: &Subject, options: &Options) -> Value {
    let post = options.cover.posts(subject).list.remove(0);
    let Cover { lines, blossoms } = Cover::grow(&post, options.cover.influence);
    let lines = lines.iter().map(|it| [it.from.x, it.from.y, it.to.x, it.to.y, it.width]);
    let blossoms = blossoms.iter().map(|it| [it.at.x, it.at.y, it.radius]);
    json!({ "title": post.title, "lines": Value::from_iter(lines), "blossoms": Value::from_iter(blossoms) })
}

impl Scene for CoverScene {
    fn slow_work(&self, subject: &Subject, options: &Options) -> Option<Work> {
        let posts = options.cover.posts(subject);
        let count = posts.list.len();
        // A new post takes the screen at once. Any other change recolours the tree as it stands.
        let (number, is_new) =
            if posts.list[0].title != self.posts.list[0].title || self.turn >= count {
                (0, true)
            } else if self.seconds >= TURN_SECONDS && count > 1 {
                ((self.turn + 1) % count, true)
            } else if posts != self.posts || options.cover != self.options.cover {
                (self.turn, false)
            } else {
                return None;
            };
        let (options, size) = (options.clone(), self.size);
        Some(work(move || Turn { number, plate: plate(&posts, number, &options, size), is_new }))
    }

    fn install(&mut self, parts: Parts) {
        let Turn { number, plate, is_new } = unpack(parts);
        self.turn = number;
        self.plate = plate;
        if is_new {
            self.seconds = 0.0;
        }
    }

    fn show(&mut self, subject: &Subject, options: &Options) {
        self.posts = options.cover.posts(subject);
        self.options = options.clone();
    }

    fn settle(&mut self) {
        self.seconds = GROWING_SECONDS;
    }

    fn step(&mut self, seconds: f32) {
        self.seconds = (self.seconds + seconds).min(TURN_SECONDS);
    }

    fn prepare(&mut self, _: &Heavens) -> Change {
        Change::Eased
    }

    fn draw(&self) -> Frame {
        self.plate.draw(self.seconds)
    }

    fn pace(&self) -> Pace {
        match self.posts.list.len() {
            _ if self.seconds < GROWING_SECONDS => Pace::Frames(u32::MAX),
            1 => Pace::Never,
            _ => Pace::After(Duration::from_secs_f32(TURN_SECONDS - self.seconds + 0.1)),
        }
    }
}
