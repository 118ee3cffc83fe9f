//! The app without its windows: the user's sites, polling them, and what each window shows.

mod action;
mod args;
pub mod control;
mod engine;
mod error;
mod gauge;
mod library;
mod meal;
mod overview;
mod rules;
mod schedule;
mod state;
mod tree;

pub use action::Action;
pub use args::{Launch, Mode, Source, SourceArgs};
pub use engine::{Engine, Event, MonitorStatus, Painted, Surface};
pub use error::{Error, Problem, Remedy};
pub use library::{Connection, Credentials, Detail, Library, Warning};
pub use meal::Meal;
pub use overview::{Overview, Shown, ShownKind, SignIn, SiteSummary};
pub use rules::Medium;
pub use schedule::is_asked_to_wait;
pub use tree::Tree;
