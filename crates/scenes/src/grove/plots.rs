//! Where trees can stand, and which tree stands where.

use std::collections::BTreeSet;

use glam::{UVec2, Vec2, vec2};
use growth::hash32;

use super::hillside::{Hillside, SEED, Vantage};
use super::roster::Entry;
use crate::chance::Dice;
use crate::easing::{lerp, smoothstep};
use crate::view::View;
use crate::{Land, Placement};

/// A few trees are composed by hand: the place of each, best first, and its size over the usual there.
const COMPOSED: [&[(f32, f32, f32)]; 4] = [
    &[(0.71, 0.4, 1.04), (0.3, 0.2, 0.8)],
    &[(0.73, 0.52, 1.16), (0.24, 0.42, 1.02), (0.455, 0.06, 0.76), (0.94, 0.08, 0.7)],
    &[
        (0.68, 0.62, 0.98),
        (0.26, 0.56, 0.92),
        (0.9, 0.26, 0.86),
        (0.435, 0.1, 0.84),
        (0.085, 0.12, 0.76),
        (0.565, 0.03, 0.7),
        (0.86, 0.78, 0.48),
    ],
    &[
        (0.665, 0.8, 0.66),
        (0.28, 0.76, 0.64),
        (0.91, 0.72, 0.62),
        (0.405, 0.32, 0.7),
        (0.79, 0.38, 0.68),
        (0.105, 0.5, 0.64),
        (0.57, 0.3, 0.68),
        (0.685, 0.06, 0.76),
        (0.21, 0.08, 0.7),
        (0.9, 0.12, 0.78),
        (0.47, 0.02, 0.68),
        (0.33, 0.03, 0.66),
        (0.8, 0.02, 0.7),
        (0.58, 0.01, 0.6),
        (0.05, 0.06, 0.6),
    ],
];

/// Places that stay open, and their half-axes: one by the path's foot, one up the hill, and the
/// shore, from which the land is seen.
const GLADES: [(Vec2, Vec2); 3] = [
    (vec2(0.42, 0.92), vec2(0.17, 0.3)),
    (vec2(0.72, 0.5), vec2(0.075, 0.17)),
    (vec2(0.16, 0.0), vec2(0.2, 0.2)),
];

/// No foot is further down, where docks and taskbars lie.
const LOWEST: f32 = 0.9;

/// Each plot is the roomiest of this many places.
const TRIES: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Plot {
    /// As [`Hillside::point`] takes it.
    pub place: Vec2,
    /// Of a grown tree, in design units.
    pub height: f32,
}

/// Best first. Screens of one shape have the same, whatever their pixels.
pub(super) fn survey(hillside: &Hillside, land: Land) -> Vec<Plot> {
    let aspect = (hillside.view.size.x / hillside.view.size.y).clamp(0.25, 8.0);
    let width = (1.12_f32.powf((aspect * 9.0 / 16.0).log(1.12).round()) * 1920.0) as u32;
    let view = View::new(UVec2::new(width, 1080), Placement::Right);
    let hillside = Hillside::new(view, land, hillside.vantage);
    let shore = if matches!(land, Land::Valley) { 0.1 } else { 0.34 } * f32::from(aspect > 1.0);
    let plot = |place: Vec2, size: f32| {
        let at = hillside.point(place);
        // Trees stay low along a shore, so that the water shows.
        let size = size
            * lerp(1.0 - 0.8 * shore * hillside.vantage.loft, 1.0, smoothstep(0.1, 0.5, place.x));
        let height = size * hillside.tree_height(hillside.nearness(at));
        // There must be room for a storm above it.
        let height = height.min(0.7 * at.y).min(0.56 * view.size.x);
        let margin = lerp(0.52, 0.16, hillside.vantage.loft) * height / view.size.x;
        Plot {
            place: place.with_x(place.x.clamp(margin, 1.0 - margin)),
            height: height / view.unit,
        }
    };
    if let Some(composed) = COMPOSED.iter().find(|it| it.len() == hillside.vantage.plots) {
        let inland = |x: f32| lerp(0.55 * shore * (1.0 - 1.4 * hillside.vantage.loft), 1.0, x);
        return composed.iter().map(|&(x, y, size)| plot(vec2(inland(x), y), size)).collect();
    }

    let mut dice = Dice::new(SEED, "plots");
    let mut plots: Vec<(Plot, Vec2)> = Vec::new();
    for _ in 0..hillside.vantage.plots {
        let mut try_one = |_| {
            let place = vec2(dice.unit(), lerp(0.015, LOWEST, dice.unit().powf(1.3)));
            let plot = plot(place, 1.0);
            let at = hillside.point(plot.place);
            let gap = |(other, other_at): &(Plot, Vec2)| {
                ((at - *other_at) * vec2(1.0, 1.7)).length() / (plot.height + other.height)
            };
            let is_open = hillside.off_path(at) < 0.3 * plot.height * view.unit
                || GLADES.iter().any(|&(middle, half)| ((place - middle) / half).length() < 1.0);
            (plots.iter().map(gap).fold(9.0, f32::min) * f32::from(!is_open), (plot, at))
        };
        let best = (0..TRIES).map(&mut try_one).max_by(|a, b| a.0.total_cmp(&b.0));
        plots.extend(best.map(|(_, plot)| plot));
    }
    plots.into_iter().map(|(plot, _)| plot).collect()
}

fn wish(name: &str) -> Vec2 {
    let mut dice = Dice::new(hash32(name), "wish");
    vec2(dice.unit(), LOWEST * dice.unit().powf(1.6))
}

fn apart(a: Vec2, b: Vec2) -> f32 {
    ((a - b) * vec2(1.8, 1.0)).length()
}

/// The index of each entry's plot. Each site wishes for a place of its own, or one by its group's, and
/// takes the nearest that is free. So it needs no memory to find the same one again.
pub(super) fn allot(entries: &[Entry], plots: &[Plot], vantage: Vantage) -> Vec<usize> {
    let groups: BTreeSet<&str> = entries.iter().filter_map(|it| it.group.as_deref()).collect();
    let mut is_free = vec![true; plots.len()];
    let mut allotted = vec![0; entries.len()];
    let mut hearts: Vec<Vec2> = Vec::new();
    for group in groups.into_iter().map(Some).chain([None]) {
        // Of a few places that its name gives, a group takes the farthest from those before it.
        let heart = group.and_then(|name| {
            let room = |at: &Vec2| hearts.iter().map(|it| apart(*at, *it)).fold(9.0, f32::min);
            let places =
                (0..12).map(|turn| wish(&format!("{turn}{name}")).lerp(vec2(0.5, 0.3), 0.2));
            places.max_by(|a, b| room(a).total_cmp(&room(b)))
        });
        hearts.extend(heart);
        let members = entries.iter().enumerate().filter(|(_, it)| it.group.as_deref() == group);
        for (index, entry) in members {
            let own = wish(&entry.id);
            let wish = heart.map_or(own, |heart| heart + 0.2 * (own - vec2(0.5, 0.3)));
            let cost = |&plot: &usize| {
                // A composition needs its first plots, so the others are taken only once those are.
                let is_spare = plots.len() <= COMPOSED[3].len() && plot >= vantage.fewest;
                apart(plots[plot].place, wish) + f32::from(is_spare) * (3.0 + 0.15 * plot as f32)
            };
            let free = (0..plots.len()).filter(|&plot| is_free[plot]);
            let plot = free.min_by(|a, b| cost(a).total_cmp(&cost(b)));
            allotted[index] = plot.expect("a vantage has a plot for each of its trees");
            is_free[allotted[index]] = false;
        }
    }
    allotted
}
