//! What the running app tells another process.

use serde::{Deserialize, Serialize};

use crate::hub::Hub;
use crate::{MonitorStatus, Shown};

/// The answer to every request on the control socket.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Status {
    pub running: bool,
    pub monitors: Vec<MonitorStatus>,
    pub shown: Option<Shown>,
}

impl Status {
    pub(crate) fn of(hub: &Hub) -> Self {
        let shown = Shown::of(&hub.state(), hub.library.now());
        Self { running: true, monitors: MonitorStatus::of_all(hub), shown: Some(shown) }
    }
}
