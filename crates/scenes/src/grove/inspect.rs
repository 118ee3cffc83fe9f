//! What `inspect` prints for the grove.

use chrono::Datelike;
use glam::{UVec2, Vec2};
use serde_json::{Value, json};

use super::hillside::{Hillside, Vantage};
use super::planting::{Tree, plant};
use super::roster::roster;
use super::studio;
use super::watch::Watch;
use crate::still::TIMELESS_DATE;
use crate::view::View;
use crate::{Options, Subject};

const SCREEN: UVec2 = UVec2::new(1280, 720);

/// Of more sites than there is room for, it gives those of `options.date`.
pub(crate) fn inspect(subject: &Subject, options: &Options) -> Value {
    let day = options.date.unwrap_or(TIMELESS_DATE).num_days_from_ce().unsigned_abs();
    let entries = roster(&subject.grove, day as usize);
    let (view, land) = (View::new(SCREEN, options.placement), options.grove.land);
    let trees = plant(&entries, &Hillside::new(view, land, Vantage::of(entries.len())), land);
    let orders = trees.iter().map(|it| it.order(Watch::Afternoon, view.handedness, 0.0)).collect();
    let row = |(tree, portrait)| {
        let tree = Tree { portrait: Some(portrait), ..tree };
        let (bounds, entry) = (tree.bounds(), tree.entry);
        let [low, high] = [bounds.low, bounds.high]
            .map(|at| ((at / view.size).clamp(Vec2::ZERO, Vec2::ONE).as_dvec2() * 1e4).floor());
        json!({
            "id": entry.id,
            "name": entry.name,
            "state": entry.state,
            "box": ([low.x, low.y, high.x - low.x, high.y - low.y].map(|it| it / 1e4)),
            "sample": entry.is_sample,
        })
    };
    json!({ "trees": Value::from_iter(trees.into_iter().zip(studio::paint_now(orders)).map(row)) })
}
