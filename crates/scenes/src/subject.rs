//! What a scene is about.

use std::sync::Arc;

use growth::{Form, Post, Snapshot};

use crate::{GroveSite, Land, Milestone, Specimen};

/// A signal beside the hormones. It changes the sky and never the skeleton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weather {
    #[default]
    Clear,
    /// The site answers, but not with its home page.
    Rain,
    /// The site cannot be reached.
    Mist,
}

/// One line of words on how a site is, or on what is new there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Plain text.
    pub text: String,
    pub tone: Tone,
}

/// What kind of thing a remark tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Down,
    Warning,
    Unknown,
    News,
}

/// A site's latest posts, newest first. They travel apart from its snapshot, so that no single post
/// can shape its tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posts {
    /// Plain text that says whose they are.
    pub byline: String,
    pub list: Vec<Post>,
}

impl Posts {
    /// One post, of which nothing else is known.
    pub fn titled(title: &str) -> Self {
        Self { byline: String::new(), list: vec![Post { title: title.into(), ..Post::default() }] }
    }

    /// For the demo and snapshot files, which have no posts.
    pub fn sample() -> Self {
        let post = |(title, words, sections, tags): (&str, u32, u32, u32)| Post {
            title: title.into(),
            words: Some(words),
            sections: Some(sections),
            tags: Some(tags),
        };
        let list = [
            ("What the Hedgerow Knows", 1700, 6, 4),
            ("A Short Note on Rain", 260, 1, 1),
            ("Twelve Ways to Keep a Notebook, and One to Lose It", 2400, 12, 6),
            ("First Frost", 700, 3, 2),
        ];
        Self { byline: "Sample titles".into(), list: list.map(post).into() }
    }
}

/// All that a scene may show of a site.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub posts: Posts,
    pub specimen: Specimen,
    pub snapshot: Snapshot,
    pub form: Form,
    pub land: Land,
    pub weather: Weather,
    /// Plain text, shown quietly at the bottom.
    pub caption: Option<String>,
    /// It takes the caption's place.
    pub remark: Option<Remark>,
    /// How many posts, and how many comments, are marked as new.
    pub fresh: [u32; 2],
    /// All of the user's sites, in the order of their list. Only the grove shows them.
    pub grove: Arc<[GroveSite]>,
    /// What the tree is decked out for.
    pub milestone: Option<Milestone>,
}

impl From<Snapshot> for Subject {
    /// A site for which nothing has been chosen: an oak, in the land of its seed.
    fn from(snapshot: Snapshot) -> Self {
        Self {
            land: Land::of_seed(snapshot.identity.seed()),
            ..Self::new(snapshot, Form::default())
        }
    }
}

impl Subject {
    pub fn new(snapshot: Snapshot, form: Form) -> Self {
        Self {
            posts: Posts::sample(),
            specimen: Specimen::default(),
            snapshot,
            form,
            land: Land::default(),
            weather: Weather::Clear,
            caption: None,
            remark: None,
            fresh: [0; 2],
            grove: Arc::default(),
            milestone: None,
        }
    }

    /// Without the day's weather, words and marks, which would outlast their truth in a picture that
    /// is kept.
    pub fn fit_to_publish(self) -> Self {
        let grove = self.grove.iter().map(GroveSite::fit_to_publish).collect();
        let (weather, remark, fresh, milestone) = Default::default();
        Self { weather, remark, fresh, milestone, grove, ..self }
    }

    /// Even a paused picture is drawn again if not, since it must not look well while its site is not.
    pub fn has_same_trouble(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.remark.as_ref().filter(|it| it.tone != Tone::News));
        let [own_sites, other_sites] =
            [self, other].map(|it| it.grove.iter().filter_map(GroveSite::concern));
        self.weather == other.weather && own == others && own_sites.eq(other_sites)
    }

    pub fn is_same_tree(&self, other: &Self) -> bool {
        self.form == other.form && self.snapshot.identity == other.snapshot.identity
    }
}
