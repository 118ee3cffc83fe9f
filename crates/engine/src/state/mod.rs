//! What the running app knows, and what follows from it. Nothing here touches a file or a socket.

mod facts;
mod plans;
mod setbacks;

pub use self::facts::Tuning;
#[cfg(test)]
pub(crate) use self::facts::with_sites;
pub(crate) use self::facts::{Desk, State};
pub(crate) use self::plans::Plan;
pub(crate) use self::setbacks::Failed;
