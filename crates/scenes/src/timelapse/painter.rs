//! One frame of a clip, back to front.

use glam::{UVec2, Vec2, vec2};
use paint::{Draw, Frame, Group, Sprite, Stamp, Tint};
use raster::{Painter, Picture};

use super::Timelapse;
use super::backdrop::{Backdrop, Shadow};
use super::lettering::{self, Lettering, Role};
use super::seasons::Blend;
use crate::easing::{lerp, smoothstep};
use crate::plant::Growth;
use crate::tree::reflection;
use crate::wind::Wind;

/// The share of the growth in which the view draws back from the grass. After it the ground is still.
const DRAWING_BACK: f32 = 0.3;

/// Paints any frame of a [`Timelapse`], the same whatever it painted before.
pub struct TimelapsePainter<'a> {
    clip: &'a Timelapse,
    painter: Painter,
    lettering: Lettering,
    /// The last one that was needed, with the tree that it leads to.
    growth: Option<(usize, Growth)>,
}

/// What all parts of a frame go by.
#[derive(Clone, Copy)]
struct Moment {
    /// In seconds.
    time: f32,
    age_days: f32,
    /// The tree that is being grown towards, and how much of the way that has come.
    next: usize,
    share: f32,
    ending: f32,
    season: Blend,
    /// Magnifies the knoll.
    ground: Group,
    /// Where that puts the tree's foot.
    foot: Vec2,
}

impl<'a> TimelapsePainter<'a> {
    pub(super) fn new(clip: &'a Timelapse) -> Self {
        let lettering = Lettering::new(clip.setting.view);
        Self { clip, painter: Painter::default(), lettering, growth: None }
    }

    /// An index past the end gives the last frame.
    pub fn paint(&mut self, index: usize) -> Picture {
        let (clip, mut frame) = (self.clip, Frame::default());
        let Timelapse { trees, backdrops, setting, .. } = clip;
        let moment = clip.moment(index);
        let younger = moment.next.checked_sub(1).map(|it| &trees[it]);
        let older = &trees[moment.next];
        self.growth.take_if(|(next, _)| *next != moment.next);
        let (_, growth) = self.growth.get_or_insert_with(|| {
            (moment.next, Growth::new(younger.map(|it| &it.likeness), &older.likeness))
        });
        let shadow = older.shadow.after(younger.map(|it| &it.shadow), moment.share);

        let tree = clip.tree(growth, &moment);
        if let Some(mirror) = &backdrops[0].mirror {
            let (view, light) = (&setting.view, &setting.light);
            reflection::paint(&mut frame, mirror, tree.clone(), moment.foot, view, light);
        }
        clip.draw_knoll(&mut frame, &shadow, &moment);
        append(&mut frame, tree);
        clip.draw_meadow(&mut frame, &shadow, &moment);
        self.draw_words(&mut frame, &moment);
        self.painter.paint_over(&frame, Backdrop::distance(backdrops, moment.season, &setting.sky))
    }

    fn draw_words(&mut self, frame: &mut Frame, moment: &Moment) {
        let Timelapse { life, clock, site, trees, .. } = self.clip;
        let (running, title) =
            (smoothstep(0.4, 0.0, moment.ending), smoothstep(0.4, 1.0, moment.ending));
        let marks = trees.iter().flat_map(|tree| &tree.garlands).map(|(mark, _)| {
            (Role::Milestone, mark.milestone.words(), running * mark.shown(moment.time))
        });
        let figures = [
            (Role::Date, lettering::date(life, clock, moment.age_days), running),
            (Role::Count, lettering::count(life, moment.age_days), running),
        ];
        self.lettering.draw(frame, figures.into_iter().chain(marks));
        let [totals, since] =
            lettering::summary(life, site).map(|(role, text)| (role, text, title));
        self.lettering.draw(frame, [(Role::Name, life.name.clone(), title), totals, since]);
    }
}

impl Timelapse {
    fn moment(&self, index: usize) -> Moment {
        let Self { clock, setting, .. } = self;
        let time =
            clock.length * (index.min(self.frame_count - 1) + 1) as f32 / self.frame_count as f32;
        let (progress, ending) = (clock.progress(time), clock.ending(time));
        let (next, share) = if ending > 0.0 {
            (self.trees.len() - 1, ending)
        } else {
            clock.stages.towards(progress)
        };
        let closeness = lerp(1.0, setting.closeness, smoothstep(DRAWING_BACK, 0.0, progress));
        let pivot = vec2(setting.stand.foot.x, setting.view.size.y);
        let ground = Group::magnified(closeness, pivot * (1.0 - closeness), 1.0);
        let foot = ground.transform().transform_point2(setting.stand.foot);
        let (age_days, season) = (clock.age(time), self.seasons.at(time));
        Moment { time, age_days, next, share, ending, season, ground, foot }
    }

    /// Takes what was made for the tree's usual foot to where that now is.
    fn at_foot(&self, moment: &Moment, size: f32, opacity: f32) -> Group {
        Group::magnified(size, moment.foot - size * self.setting.stand.foot, opacity)
    }

    fn tree(&self, growth: &Growth, moment: &Moment) -> Frame {
        let mut frame = Frame::default();
        let lying = |(index, share): (usize, f32)| share * self.seasons.years[index].snow;
        let snow = moment.season.parts().map(lying).sum::<f32>() / self.most_snow.max(1e-6);
        let (timber, place) = (growth.timber(moment.share, snow), self.at_foot(moment, 1.0, 1.0));
        growth.draw(&mut frame, &timber, moment.share, snow, place.transform());
        for tree in &self.trees {
            for (mark, garland) in tree.garlands.iter().filter(|it| it.0.shown(moment.time) > 0.0) {
                // It keeps to its twigs as the view draws back. Canes are not tied to any.
                let zoom = growth.scale(moment.share) / tree.likeness.scale;
                let size = if garland.has_canes { 1.0 } else { zoom };
                let group = frame.add_groups([self.at_foot(moment, size, 1.0)]);
                let calm = Wind::new(0.0, 0.0, 0.0, &self.setting.view);
                garland.draw(&mut frame, group, &calm, mark.shown(moment.time));
            }
        }
        frame
    }

    fn draw_knoll(&self, frame: &mut Frame, shadow: &Shadow, moment: &Moment) {
        let setting = &self.setting;
        let corner = (UVec2::Y * setting.knoll_top).as_vec2();
        // Without its first row, into which filtering would wrap the last.
        let [width, height] = setting.knoll_size().to_array().map(|side| side as u16);
        let stamp = Stamp { region: [0, 1, width, height - 1], pivot: Vec2::NEG_Y };
        let sprite = Sprite::new(stamp, corner);
        let knoll = Backdrop::knoll(&self.backdrops, moment.season, shadow, setting);
        let mut draw = Draw::tinted([(sprite, Tint::PLAIN)], &knoll.into());
        draw.style.nearest = moment.ground == Group::STILL;
        frame.add_in(&draw, moment.ground);

        // The sprout's mound sinks into the grass, and today's litter comes last.
        let mound = smoothstep(70.0, 25.0, moment.age_days) * smoothstep(1.0, 0.5, moment.ending);
        let size = lerp(0.55, 1.0, smoothstep(25.0, 0.0, moment.age_days));
        for (tree, size, opacity) in [(0, size, mound), (self.trees.len() - 1, 1.0, moment.ending)]
        {
            for draw in &self.trees[tree].litter {
                frame.add_in(draw, self.at_foot(moment, size, opacity));
            }
        }
    }

    fn draw_meadow(&self, frame: &mut Frame, shadow: &Shadow, moment: &Moment) {
        let [posts, ..] = self.life.totals_at(moment.age_days.into());
        // Categories have no dates, so they follow the posts.
        let earned = (posts as f32 / self.site.total_posts.max(1) as f32).min(1.0).powf(0.4);
        let drifts = self.most_drifts * lerp(earned, 1.0, moment.ending);
        let depth = shadow
            .at(self.setting.stand.foot + Vec2::Y * 20.0 * self.setting.view.unit, &self.setting);
        let girth = |tree: usize| self.trees[tree].likeness.trunk_radius();
        let trunk = lerp(girth(moment.next.saturating_sub(1)), girth(moment.next), moment.share);
        let hem_size = lerp(0.2, 1.0, (trunk / girth(self.trees.len() - 1)).min(1.0));
        let ground = frame.add_groups([moment.ground]);
        for (index, share) in moment.season.parts() {
            let Backdrop { hems, meadow, .. } = &self.backdrops[index];
            let share = (2.0 * share).min(1.0);
            for (hem, opacity) in hems.iter().zip([share, share * depth.min(1.0)]) {
                frame.add_in(hem, self.at_foot(moment, hem_size, opacity));
            }
            meadow.draw_flowers(frame, ground, drifts, share);
        }
        self.backdrops[self.backdrops.len() - 1].meadow.draw_visitors(frame, 0.0, moment.ending);
    }
}

fn append(frame: &mut Frame, other: Frame) {
    let (first_group, first_pose) = (frame.add_groups(other.groups), frame.poses.len() as u32);
    frame.poses.extend(other.poses);
    frame.draws.extend(other.draws.into_iter().map(|draw| Draw {
        first_group: first_group + draw.first_group,
        first_pose: draw.first_pose.map(|first| first_pose + first),
        ..draw
    }));
}
