//! The app without its windows: the user's sites, polling them, and what each window shows.
//!
//! [`Library`] is the stored list of sites, which the command line uses too. [`Engine`] is the running
//! app. `docs/architecture.md` has its parts, threads and locks.

mod action;
mod alerts;
mod args;
mod batches;
pub mod control;
mod covers;
mod deprecated;
mod diagnostics;
mod engine;
mod error;
mod gardens;
mod gauge;
mod grove;
mod hand_back;
mod health;
mod hub;
mod keepsakes;
mod last_picture;
mod library;
mod loaded_series;
mod milestones;
mod monitor_status;
mod news_reader;
mod overview;
mod playback;
mod poller;
mod release;
mod remarks;
mod rotation;
mod rules;
mod schedule;
mod scheduler;
mod series_watcher;
mod site_state;
mod site_summary;
mod state;
mod status;
mod stills;
mod surfaces;
#[cfg(test)]
mod tests;
mod threads;
mod thumbnails;
mod timeline;
mod watch;

pub use action::Action;
pub use alerts::Alert;
pub use args::{Launch, Mode, Source, SourceArgs};
pub use covers::covers_of;
#[expect(deprecated, reason = "they were released")]
pub use deprecated::{Meal, Tree, is_asked_to_wait};
pub use engine::{AdminPage, Engine};
pub use error::{Error, Problem, Remedy, Warning};
pub use grove::grove_of;
pub use hand_back::Approval;
pub use hub::Event;
pub use keepsakes::{Lifetime, clip_size, save_clip};
pub use library::{Arrival, Connection, Credentials, Detail, Incoming, Library, Outcome, Strip};
pub use loaded_series::LoadedSeries;
pub use monitor_status::{MonitorStatus, Presence};
pub use overview::{Choices, Overview, Shown, ShownKind, Troubled};
pub use rules::{Arrangement, Medium};
pub use site_state::SiteState;
pub use site_summary::{SignIn, SiteSummary};
pub use stills::{Painted, Still};
pub use surfaces::Surface;
pub use thumbnails::Choice;
pub use timeline::{Figures, Timeline};
