//! Whether a site is well and, if it is not, why, since when and what to do.
//!
//! A [`Visitor`] fetches the home page as a reader gets it, and [`judge`], a pure function, says what
//! is wrong with it. A site's [`Checkup`] takes in one [`Observation`] after another, and decides which
//! [`Finding`]s to believe.

mod blame;
mod certificate;
mod checkup;
mod fault;
mod finding;
mod judge;
mod observation;
mod page;
mod scores;
mod site_files;
mod upkeep;
mod visit;

pub use blame::{Blame, Witnesses};
pub use checkup::{Checkup, MAX_RETRY_AFTER, Tally};
pub use finding::{Condition, Finding, FindingId, Level};
pub use judge::{Api, judge};
pub use observation::Observation;
pub use scores::Scores;
pub use upkeep::Upkeep;
pub use visit::Visitor;
