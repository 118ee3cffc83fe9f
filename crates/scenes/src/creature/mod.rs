//! The data creature: a time series grown into an organism, shown as a luminous specimen print.

mod arm;
mod body;
mod brushes;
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

use glam::UVec2;
use growth::Creature;
use paint::{Draw, Frame};

use self::body::Body;
use self::brushes::Brushes;
use self::label::Label;
use self::layout::Layout;
use self::lights::Lights;
pub use self::options::{CreatureOptions, Specimen, Transport};
use self::player::Player;
use crate::scene::{Change, Pace, Scene};
use crate::sky::Heavens;
use crate::{Options, Subject};

pub(crate) struct CreatureScene {
    layout: Layout,
    brushes: Brushes,
    ground: Draw,
    specimen: Specimen,
    has_label: bool,
    creature: Creature,
    body: Body,
    lights: Lights,
    label: Label,
    player: Player,
}

impl CreatureScene {
    pub fn new(subject: &Subject, options: &Options, size: UVec2) -> Self {
        let (specimen, has_label) = (subject.specimen.clone(), options.creature.label);
        let layout = Layout::new(size);
        let (brushes, creature) = (Brushes::new(layout.unit), grow(&specimen, &layout));
        let ground = ground::ground(&layout, &brushes);
        Self {
            body: Body::new(&creature, &layout, &brushes, &ground),
            lights: Lights::new(&creature, specimen.alive, &layout, &brushes),
            label: Label::new(&specimen, &creature, has_label, &layout),
            player: Player::new(creature.steps.len(), options.creature, options.transport),
            layout,
            brushes,
            ground,
            specimen,
            has_label,
            creature,
        }
    }

    fn feed(&mut self, specimen: &Specimen) {
        let (old, new) = (&self.specimen.series, &specimen.series);
        let is_same = old.stem == new.stem && new.rows.starts_with(&old.rows);
        let has_eaten = new.rows.len() > old.rows.len();
        // Rows that join a stem rescale it, so they make another creature.
        let is_extended = is_same && (1..=old.rows.len()).contains(&old.stem);

        self.creature = grow(specimen, &self.layout);
        self.body = Body::new(&self.creature, &self.layout, &self.brushes, &self.ground);
        self.lights = Lights::new(&self.creature, specimen.alive, &self.layout, &self.brushes);
        match (is_same, has_eaten) {
            (true, false) => {}
            _ if is_extended => self.player.extend(self.creature.steps.len()),
            _ => self.player.restart(self.creature.steps.len()),
        }
    }
}

fn grow(specimen: &Specimen, layout: &Layout) -> Creature {
    let creature = Creature::grow(&specimen.series, layout.aspect);
    if specimen.alive { creature } else { creature.withered() }
}

impl Scene for CreatureScene {
    fn show(&mut self, subject: &Subject, options: &Options) -> Change {
        let (specimen, has_label) = (&subject.specimen, options.creature.label);
        let is_changed = *specimen != self.specimen || has_label != self.has_label;
        if specimen.series != self.specimen.series || specimen.alive != self.specimen.alive {
            self.feed(specimen);
        }
        self.player.obey(options.creature, options.transport);
        if !is_changed {
            return Change::Eased;
        }
        (self.specimen, self.has_label) = (specimen.clone(), has_label);
        self.label = Label::new(specimen, &self.creature, has_label, &self.layout);
        Change::Cut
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
