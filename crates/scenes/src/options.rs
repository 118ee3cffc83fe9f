//! How the user wants a scene shown.

use chrono::NaiveDate;
use places::Place;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Transport;

/// Where the tree stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    Left,
    Centre,
    #[default]
    Right,
}

/// How much of the meadow moves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    #[default]
    Medium,
    High,
}

/// Something in a tree's picture that stands for a figure of its site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    /// All the wood.
    Trunk,
    Leaves,
    Blossom,
    Ivy,
    Flowers,
    Butterflies,
    Fireflies,
    /// The grass that moves.
    Wind,
}

/// Declares a struct that has every preference that reaches a scene, followed by fields of its own,
/// with `Default` and a conversion to [`Options`]. Both that and the stored preferences are made by
/// it, so a line here is all that such a preference needs.
#[doc(hidden)]
#[macro_export]
macro_rules! with_scene_preferences {
    ($(#[$attribute:meta])* pub struct $name:ident $own:tt) => {
        $crate::with_scene_preferences!($(#[$attribute])* $name $own {
            pub scene: $crate::SceneKind = Default::default(),
            pub placement: $crate::Placement = Default::default(),
            /// Holds the sun at this hour of an equinox, 12 being solar noon. `None` follows the sun.
            pub hour: Option<f64> = None,
            pub season: $crate::Season = Default::default(),
            /// Frames a second, 1 to 60.
            pub frame_rate: u32 = 30,
            pub quality: $crate::Quality = Default::default(),
            /// Shows the finished picture and redraws it only as the light or the site changes.
            pub still: bool = false,
            pub undergrowth: $crate::UndergrowthOptions = Default::default(),
            pub cover: $crate::CoverOptions = Default::default(),
            pub forest: $crate::ForestOptions = Default::default(),
            pub creature: $crate::CreatureOptions = Default::default(),
            pub grove: $crate::GroveOptions = Default::default(),
        });
    };
    (
        $(#[$attribute:meta])* $name:ident
        { $($(#[$own_doc:meta])* pub $own:ident: $own_type:ty = $own_default:expr,)* }
        { $($(#[$doc:meta])* pub $shared:ident: $type:ty = $default:expr,)* }
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $shared: $type,)*
            $($(#[$own_doc])* pub $own: $own_type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($shared: $default,)* $($own: $own_default,)* }
            }
        }

        impl $name {
            /// Options with these preferences, and the defaults for all else.
            #[doc(hidden)]
            pub fn to_scene_options(&self) -> $crate::Options {
                $crate::Options { $($shared: Clone::clone(&self.$shared),)* ..Default::default() }
            }
        }
    };
}

with_scene_preferences! {
    /// How a scene is shown. Numbers out of range are brought into it where they are used.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Options {
        /// Whose sun and seasons to follow; without one, the time zone's.
        pub place: Option<Place> = None,
        pub transport: Transport = Transport::default(),
        /// With `hour`, the day whose season, sky and moon a picture shows.
        pub date: Option<NaiveDate> = None,
        /// A tree's picture dims all but this.
        pub spotlight: Option<Feature> = None,
    }
}
