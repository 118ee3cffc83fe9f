//! Sprites of one kind whose number follows a figure of the site.

use paint::{Draw, Frame, Pose, Sprite, Texture, Tint};

use crate::easing::smoothstep;

/// How long newcomers take to appear, and leavers to go.
const CHANGE_SECONDS: f32 = 3.0;

pub(crate) struct Member<T> {
    /// It shows while the flock's count exceeds this.
    pub rank: usize,
    pub sprite: Sprite,
    pub traits: T,
}

/// Every member has its place from the start, so a change of count moves none of the others.
pub(crate) struct Flock<T> {
    /// Back to front.
    members: Vec<Member<T>>,
    shown: Vec<usize>,
    previous_count: usize,
    count: usize,
    progress: f32,
    draw: Draw,
}

impl<T> Flock<T> {
    /// It shows nothing until it is given a count and lit.
    pub fn new(members: Vec<Member<T>>, texture: &Texture) -> Self {
        let draw = Draw::sprites([], texture);
        Self { members, shown: Vec::new(), previous_count: 0, count: 0, progress: 1.0, draw }
    }

    /// Its poses bend it like a stalk.
    pub fn bending(mut self) -> Self {
        self.draw.style.bends = true;
        self
    }

    pub fn members(&self) -> &[Member<T>] {
        &self.members
    }

    /// The flock must be lit again afterwards.
    pub fn set_count(&mut self, count: usize) {
        self.set_count_where(count, |_| true);
    }

    /// Leaves out the members, by index, that would not be seen.
    pub fn set_count_where(&mut self, count: usize, is_visible: impl Fn(usize) -> bool) {
        if count != self.count {
            self.previous_count = self.count;
            self.count = count;
            self.progress = 0.0;
        }
        let (_, reach) = self.counts();
        let is_shown = |&index: &usize| self.members[index].rank < reach && is_visible(index);
        let shown: Vec<usize> = (0..self.members.len()).filter(is_shown).collect();
        if shown != self.shown {
            let sprites = shown.iter().map(|&index| self.members[index].sprite);
            self.draw =
                Draw { style: self.draw.style, ..Draw::sprites(sprites, &self.draw.texture) };
            self.shown = shown;
        }
    }

    pub fn step(&mut self, seconds: f32) {
        self.progress = (self.progress + seconds / CHANGE_SECONDS).min(1.0);
    }

    pub fn is_changing(&self) -> bool {
        self.progress < 1.0
    }

    /// How many members are wholly there, and how many at least partly.
    pub fn counts(&self) -> (usize, usize) {
        let other = if self.is_changing() { self.previous_count } else { self.count };
        (self.count.min(other), self.count.max(other))
    }

    fn shown(&self) -> impl Iterator<Item = &Member<T>> {
        self.shown.iter().map(|&index| &self.members[index])
    }

    /// The members that are drawn and will stay, with their colours.
    pub fn lit(&self) -> impl Iterator<Item = (&Member<T>, Tint)> {
        let lit = self.shown().zip(self.draw.tints.iter().copied());
        lit.filter(|(member, _)| member.rank < self.count)
    }

    pub fn texture(&self) -> &Texture {
        &self.draw.texture
    }

    pub fn relight(&mut self, tint: impl Fn(&T) -> Tint) {
        self.draw.relight(self.shown.iter().map(|&index| tint(&self.members[index].traits)));
    }

    /// `pose` is also told how present the member is, from 0 to 1.
    pub fn draw(&self, frame: &mut Frame, first_group: u16, pose: impl Fn(&T, f32) -> Pose) {
        let arrived = smoothstep(0.0, 1.0, self.progress);
        let poses = self.shown().map(|member| {
            let presence = match (member.rank < self.previous_count, member.rank < self.count) {
                (true, true) => 1.0,
                (false, true) => arrived,
                (true, false) => 1.0 - arrived,
                (false, false) => 0.0,
            };
            pose(&member.traits, presence)
        });
        frame.add_posed(&self.draw, first_group, poses);
    }
}
