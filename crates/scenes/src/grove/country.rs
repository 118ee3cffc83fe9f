//! The sky, the land and the wood's floor on one day: all of the grove that is no site's.

use std::sync::Arc;

use paint::{Draw, Frame};

use super::floor::Floor;
use super::hillside::{Hillside, SEED, Vantage};
use super::planting::Tree;
use super::shade::Shade;
use crate::calendar::Day;
use crate::land::{Colors, Scenery, Stratum};
use crate::sky::{Air, Clouds, Dome, Heavens, Light, Outlook, Rarities};
use crate::view::View;
use crate::wind::Wind;
use crate::{Land, Quality};

/// What a country is built for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Occasion {
    pub view: View,
    pub quality: Quality,
    pub land: Land,
    pub day: Day,
    pub vantage: Vantage,
}

pub(super) struct Country {
    pub occasion: Occasion,
    pub hillside: Arc<Hillside>,
    pub floor: Floor,
    /// That of the sky and the land, which end behind the hillside.
    far: View,
    outlook: Outlook,
    dome: Dome,
    clouds: Clouds,
    rarities: Rarities,
    scenery: Scenery,
    /// The scenery and the floor, each cached.
    land: Vec<Draw>,
    ground: Vec<Draw>,
}

impl Country {
    pub fn new(occasion: Occasion) -> Self {
        let Occasion { view, quality, land, day, vantage } = occasion;
        let (mut hillside, composition) = (Hillside::new(view, land, vantage), land.composition());
        let far = hillside.knoll.view.with_ground(composition.ground);
        let outlook = Outlook { milky_way: composition.milky_way, ..Outlook::of(&day, SEED) };
        let (clouds, (scenery, floor)) = rayon::join(
            || Clouds::new(&far, &outlook),
            || {
                let scenery = composition.compose(&mut hillside.knoll, &day, SEED);
                (scenery, Floor::new(&hillside, &day.year, quality))
            },
        );
        Self {
            dome: Dome::new(&far, scenery.skyline.bottom(), SEED, &outlook),
            rarities: Rarities::new(&far, &day.year, outlook.seed),
            hillside: Arc::new(hillside),
            land: Vec::new(),
            ground: Vec::new(),
            occasion,
            floor,
            far,
            outlook,
            clouds,
            scenery,
        }
    }

    /// Lights all that lies beyond the hillside, and returns the light for the rest.
    pub fn light_distance(&mut self, heavens: Heavens, time: f64) -> Light {
        let light = Light::new(heavens, Air::default(), &self.outlook, &self.far);
        self.dome.relight(&light, &self.clouds);
        self.clouds.relight(&light, time);
        self.rarities.relight(&light);
        let (mut frame, colors) = (Frame::default(), Colors::new(&light, &self.occasion.day.year));
        self.scenery.relight(&colors);
        self.scenery.paint(&mut frame, Stratum::Far, &colors);
        self.land = self.scenery.skyline.cache(frame);
        light
    }

    pub fn light_floor(&mut self, colors: &Colors, trees: &[Tree]) {
        let (mut frame, hillside) = (Frame::default(), &*self.hillside);
        let shade = Shade::cast(trees, hillside, colors.light);
        self.floor.paint(&mut frame, colors, hillside, &shade);
        self.scenery.paint(&mut frame, Stratum::Near, colors);
        frame.draws.iter().for_each(|draw| self.floor.skyline.include_draw(draw));
        self.ground = self.floor.skyline.cache(frame);
    }

    pub fn draw(&self, frame: &mut Frame, wind: &Wind) {
        self.dome.draw(frame, wind.time);
        self.clouds.draw(frame, wind.time);
        self.rarities.draw(frame, wind.time, 0.0);
        frame.draws.extend_from_slice(&self.land);
        self.scenery.draw(frame, wind);
        frame.draws.extend_from_slice(&self.ground);
    }
}
