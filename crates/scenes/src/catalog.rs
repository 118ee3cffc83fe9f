//! The table of scenes. All that the rest of the app knows of a particular scene is in its row.

use growth::Area;
use serde_json::Value;

use crate::calendar::Day;
use crate::scene::{Scene, SceneKey};
use crate::{Options, SavedGarden, SceneKind, Subject};
use crate::{cover, creature, forest, grove, tree, undergrowth};

/// What a scene shows beside a site's figures, and so what must be fetched for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// [`Subject::posts`].
    Posts,
    /// [`Subject::specimen`], whose growth can be held and sought with [`Options::transport`].
    Series,
    /// [`Subject::grove`].
    Sites,
}

type Build = fn(&Subject, &Options, SceneKey, Day, Option<SavedGarden>) -> Box<dyn Scene>;

pub(crate) struct Row {
    /// What people call it.
    title: &'static str,
    /// Makes a scene that is about to grow in.
    pub build: Build,
    inspect: fn(&Subject, &Options, Area) -> Value,
    needs: fn(&Options) -> Needs,
    /// Whether a scene that was built for one subject can go on to show the other.
    is_same_thing: fn(&Subject, &Subject) -> bool,
    /// Whether the scene writes the site's name itself, so that a caption would repeat it.
    pub names_site: fn(&Subject, &Options) -> bool,
    has_words: bool,
    has_sky: bool,
    stirs: bool,
    keeps_painting: bool,
    follows_pointer: bool,
}

impl SceneKind {
    pub(crate) fn row(self) -> Row {
        match self {
            Self::Tree => Row {
                title: "Tree",
                build: |subject, options, key, day, _| {
                    Box::new(tree::TreeScene::new(subject, options, key, day))
                },
                inspect: |subject, _, _| tree::inspect(subject),
                needs: |_| Needs::Nothing,
                is_same_thing: Subject::is_same_tree,
                names_site: |_, _| false,
                has_words: false,
                has_sky: true,
                stirs: true,
                keeps_painting: false,
                follows_pointer: false,
            },
            Self::Undergrowth => Row {
                title: "Undergrowth",
                build: |subject, options, key, _, saved| {
                    Box::new(undergrowth::UndergrowthScene::new(subject, options, key.size, saved))
                },
                inspect: |subject, options, _| undergrowth::inspect(subject, options),
                needs: |_| Needs::Nothing,
                // The garden is the user's own, whichever site is chosen.
                is_same_thing: |_, _| true,
                names_site: |_, _| false,
                has_words: true,
                has_sky: false,
                stirs: false,
                keeps_painting: true,
                follows_pointer: true,
            },
            Self::Cover => Row {
                title: "Covers",
                build: |subject, options, key, _, _| {
                    Box::new(cover::CoverScene::new(subject, options, key.size))
                },
                inspect: |subject, options, _| cover::inspect(subject, options),
                needs: |options| {
                    options.cover.title.as_ref().map_or(Needs::Posts, |_| Needs::Nothing)
                },
                is_same_thing: |a, b| {
                    a.is_same_tree(b) && a.posts.list.is_empty() == b.posts.list.is_empty()
                },
                names_site: |_, options| options.cover.title.is_none(),
                has_words: true,
                has_sky: false,
                stirs: false,
                keeps_painting: false,
                follows_pointer: false,
            },
            Self::Forest => Row {
                title: "Forest",
                build: |subject, options, key, _, _| {
                    Box::new(forest::ForestScene::new(subject, &options.forest, key.size))
                },
                inspect: forest::inspect,
                needs: |_| Needs::Nothing,
                is_same_thing: Subject::is_same_tree,
                names_site: |_, _| false,
                has_words: false,
                has_sky: true,
                stirs: false,
                keeps_painting: false,
                follows_pointer: false,
            },
            Self::Creature => Row {
                title: "Data creature",
                build: |subject, options, key, _, _| {
                    Box::new(creature::CreatureScene::new(subject, options, key.size))
                },
                inspect: |subject, _, _| creature::inspect(&subject.specimen),
                needs: |_| Needs::Series,
                is_same_thing: |a, b| a.specimen.is_from_same_source(&b.specimen),
                names_site: |subject, options| {
                    options.creature.label && subject.specimen.title.contains(&subject.posts.byline)
                },
                has_words: true,
                has_sky: false,
                stirs: false,
                keeps_painting: false,
                follows_pointer: false,
            },
            Self::Grove => Row {
                title: "Grove",
                build: |subject, options, key, day, _| {
                    Box::new(grove::GroveScene::new(subject, options, key, day))
                },
                inspect: |subject, options, _| grove::inspect(subject, options),
                needs: |_| Needs::Sites,
                // Trees come and go within it, whichever site is chosen.
                is_same_thing: |_, _| true,
                names_site: |_, _| false,
                has_words: true,
                has_sky: true,
                stirs: false,
                keeps_painting: false,
                follows_pointer: false,
            },
        }
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.row().title
    }

    /// Whether its picture needs a font.
    pub fn has_words(self) -> bool {
        self.row().has_words
    }

    /// Whether its picture changes with the hour.
    pub fn has_sky(self) -> bool {
        self.row().has_sky
    }

    /// Whether anything moves in its [`crate::Gentle`] picture.
    pub fn stirs(self) -> bool {
        self.row().stirs
    }

    /// Whether it paints a picture that lasts pixel for pixel, and is saved between runs.
    pub fn keeps_painting(self) -> bool {
        self.row().keeps_painting
    }

    pub fn follows_pointer(self) -> bool {
        self.row().follows_pointer
    }

    /// Whether the two differ only in their figures, as far as this scene shows.
    pub fn shows_same_thing(self, one: &Subject, other: &Subject) -> bool {
        (self.row().is_same_thing)(one, other)
    }
}

impl Options {
    /// What the chosen scene needs beside a site's figures.
    pub fn needs(&self) -> Needs {
        (self.scene.row().needs)(self)
    }
}

/// What grew, as JSON. Scripts rely on its keys. Only the forest, which is endless, needs `area`.
pub fn inspect(subject: &Subject, options: &Options, area: Area) -> Value {
    (options.scene.row().inspect)(subject, options, area)
}
