//! Groves of invented sites.

use chrono::DateTime;
use raster::Picture;
use scenes::{GroveOptions, GroveSite, Land, Options, SceneKind, Size, Standing, Subject};

use crate::pictures::at_hour;
use crate::sheet::{site, tile};
use crate::worlds::{LANDS, SPECIES};

const NAMES: [&str; 12] = [
    "Harbour Bakery",
    "Field Notes",
    "Moss Pottery",
    "Surf School",
    "Town Choir",
    "Bike Kitchen",
    "Old Mill Inn",
    "Chess Club",
    "Slow Cooking",
    "Night Sky Log",
    "Seed Library",
    "Rowing Club",
];

const TROUBLES: [(Standing, &str); 3] =
    [(Standing::Down, "Server error"), (Standing::Ailing, "Slow"), (Standing::Down, "No answer")];

/// `troubled` of the `count` sites are down or ailing.
pub fn grove(count: usize, troubled: usize, land: Land, hour: f64, size: Size) -> Picture {
    let tree = |index: usize| {
        let trouble = (index < troubled).then(|| TROUBLES[index % TROUBLES.len()]);
        GroveSite {
            id: format!("site-{index}"),
            name: NAMES[index % NAMES.len()].into(),
            group: None,
            snapshot: site(index as i64, 200 + (3300 + 1370 * index as u32) % 4000).snapshot,
            form: SPECIES[(index + index / 5) % SPECIES.len()],
            state: trouble.map_or(Standing::Well, |it| it.0),
            trouble: trouble.map(|it| it.1.into()),
            has_news: index % 11 == 7,
        }
    };
    let subject = Subject { grove: (0..count).map(tree).collect(), ..site(0, 0) };
    let grove = GroveOptions { land, ..GroveOptions::default() };
    let options = Options { scene: SceneKind::Grove, grove, ..at_hour(hour) };
    scenes::picture(&subject, &options, size, DateTime::UNIX_EPOCH)
}

/// A row for each land, with none, one or several in trouble, by day or by night.
pub fn by_lands(count: usize, size: Size) -> Picture {
    let picture = |index: usize| {
        let troubled = [0, 1, count.div_ceil(2).min(6)][index % 3];
        grove(count, troubled, LANDS[index / 2], [15.0, 23.0][index % 2], size)
    };
    tile(&Vec::from_iter((0..2 * LANDS.len()).map(picture)), 2)
}
