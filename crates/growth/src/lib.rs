//! How each scene's plants grow: no pixels, clock or I/O.
//!
//! A site emits [`Hormones`], never geometry. [`Skeleton::grow`] takes a seed and a form and nothing
//! else, and age only reveals the result. Transcendental functions come from `libm`, so that every
//! OS grows the same tree.

mod age;
mod angles;
mod birch;
mod calendar;
mod classic;
mod colony;
mod cover;
mod creature;
mod forest;
mod garden;
mod hash;
mod hormones;
mod oak;
mod pine;
mod random;
mod rhythm;
mod series;
mod skeleton;
mod snapshot;
mod timber;
mod willow;

pub use age::{age01, depth_cap};
pub use cover::{Blossom, Cover, Line, Post};
pub use creature::{Branch, Creature, Crowd, Shock, Step, Tank};
pub use forest::{Araucaria, Area, Distribution, Forest};
pub use garden::{Garden, Mark, Season, Tip};
pub use hormones::{Budgets, Hormones};
pub use random::{Random, hash32};
pub use rhythm::Rhythm;
pub use series::{Row, Series};
pub use skeleton::{Form, Joint, Node, Skeleton};
pub use snapshot::{BranchHint, Identity, Snapshot};
