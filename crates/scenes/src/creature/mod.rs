//! The data creature: a time series grown into an organism, shown as a luminous specimen print.

mod arm;
mod body;
mod brushes;
mod dab;
mod frond;
mod ground;
mod heart;
mod label;
mod layout;
mod lights;
mod options;
mod palette;
mod player;
mod tempo;
mod web;

use std::sync::Arc;

use chrono::DateTime;
use glam::UVec2;
use growth::{Creature, Row, Series};
use paint::{Draw, Frame};
use serde_json::{Value, json};

use self::body::Body;
use self::brushes::Brushes;
use self::label::Label;
use self::layout::Layout;
use self::lights::Lights;
pub use self::options::{CreatureOptions, Specimen, Transport};
use self::player::Player;
use crate::scene::{Change, Pace, Parts, Scene, Work, unpack, work};
use crate::sky::Heavens;
use crate::{Options, Subject};

pub(crate) struct CreatureScene {
    tools: Arc<Tools>,
    specimen: Specimen,
    has_label: bool,
    creature: Arc<Creature>,
    body: Body,
    lights: Lights,
    label: Label,
    player: Player,
}

/// What stays the same for every creature on one surface.
struct Tools {
    layout: Layout,
    brushes: Brushes,
    ground: Draw,
}

/// A new label and, if the series has changed, the creature that goes with it.
struct Renewed {
    grown: Option<(Arc<Creature>, Body, Lights)>,
    label: Label,
}

impl Tools {
    fn grow(&self, specimen: &Specimen) -> (Arc<Creature>, Body, Lights) {
        let creature = Creature::grow(&specimen.series, self.layout.aspect);
        let creature = if specimen.alive { creature } else { creature.withered() };
        let body = Body::new(&creature, &self.layout, &self.brushes, &self.ground);
        let lights = Lights::new(&creature, specimen.alive, &self.layout, &self.brushes);
        (Arc::new(creature), body, lights)
    }
}

impl CreatureScene {
    pub fn new(subject: &Subject, options: &Options, size: UVec2) -> Self {
        let (specimen, has_label) = (subject.specimen.clone(), options.creature.label);
        let layout = Layout::new(size);
        let brushes = Brushes::new(layout.unit);
        let tools = Tools { ground: ground::ground(&layout, &brushes), layout, brushes };
        let (creature, body, lights) = tools.grow(&specimen);
        Self {
            label: Label::new(&specimen, &creature, has_label, &layout),
            player: Player::new(creature.steps.len(), options.creature, options.transport),
            tools: Arc::new(tools),
            specimen,
            has_label,
            creature,
            body,
            lights,
        }
    }

    /// Carries the player over from the old series to `new`, whose creature is in place already.
    fn carry_on(&mut self, new: &Series) {
        let old = &self.specimen.series;
        let is_same = old.stem == new.stem && new.rows.starts_with(&old.rows);
        // Rows that join a stem rescale it, so they make another creature.
        if is_same && (1..=old.rows.len()).contains(&old.stem) {
            self.player.extend(self.creature.steps.len());
        } else {
            self.player.restart(self.creature.steps.len());
        }
    }
}

pub(crate) fn inspect(Specimen { series, alive, offline, .. }: &Specimen) -> Value {
    let time = |row: Option<&Row>| DateTime::from_timestamp_millis(row?.time_ms);
    json!({
        "rows": series.rows.len(),
        "first": time(series.rows.first()),
        "last": time(series.rows.last()),
        "energyMax": series.rows.iter().map(|row| row.energy).reduce(f64::max),
        // Any tank gives the same steps.
        "steps": Creature::grow(series, 1.0).steps.len(),
        "alive": alive,
        "offline": offline,
    })
}

impl Scene for CreatureScene {
    fn slow_work(&self, subject: &Subject, options: &Options) -> Option<Work> {
        let has_label = options.creature.label;
        if subject.specimen == self.specimen && has_label == self.has_label {
            return None;
        }
        let specimen = subject.specimen.clone();
        let is_other =
            specimen.series != self.specimen.series || specimen.alive != self.specimen.alive;
        let (tools, old) = (Arc::clone(&self.tools), Arc::clone(&self.creature));
        Some(work(move || {
            let grown = is_other.then(|| tools.grow(&specimen));
            let creature = grown.as_ref().map_or(&old, |(creature, ..)| creature);
            Renewed { label: Label::new(&specimen, creature, has_label, &tools.layout), grown }
        }))
    }

    fn install(&mut self, parts: Parts) {
        let Renewed { grown, label } = unpack(parts);
        self.label = label;
        if let Some((creature, body, lights)) = grown {
            self.creature = creature;
            self.body = body;
            self.lights = lights;
        }
    }

    fn show(&mut self, subject: &Subject, options: &Options) {
        if subject.specimen.series != self.specimen.series {
            self.carry_on(&subject.specimen.series);
        }
        self.specimen = subject.specimen.clone();
        self.has_label = options.creature.label;
        self.player.obey(options.creature, options.transport);
    }

    fn settle(&mut self) {
        self.player.finish();
    }

    fn step(&mut self, seconds: f32) {
        self.player.step(seconds);
    }

    fn prepare(&mut self, _: &Heavens) -> Change {
        let is_replay = self.player.is_due_to_replay();
        if is_replay {
            self.player.restart(self.creature.steps.len());
        }
        self.body.prepare(self.player.position());
        self.label.prepare(&self.creature, self.player.position());
        if is_replay { Change::Cut } else { Change::Eased }
    }

    fn draw(&self) -> Frame {
        let (mut frame, position) = (Frame::default(), self.player.position());
        self.body.draw(&mut frame, position);
        self.lights.draw_glows(&mut frame, position);
        self.lights.draw_tips(&mut frame, &self.creature, position);
        self.label.draw(&mut frame, position);
        frame
    }

    fn progress(&self) -> Option<f32> {
        Some((self.player.position() / self.creature.steps.len().max(1) as f32).min(1.0))
    }

    fn pace(&self) -> Pace {
        self.player.pace()
    }
}
