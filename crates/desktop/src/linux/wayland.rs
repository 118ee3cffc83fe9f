//! The little that any Wayland compositor tells.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    Event, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;

use super::{IDLE_MS, Result};

/// `None` if there is no compositor.
pub(super) fn has_layer_shell() -> Option<bool> {
    let (globals, _) = registry_queue_init::<Idleness>(&Connection::connect_to_env().ok()?).ok()?;
    Some(
        globals
            .contents()
            .with_list(|list| list.iter().any(|it| it.interface == "zwlr_layer_shell_v1")),
    )
}

#[derive(Clone, Default)]
pub(super) struct Idleness(Arc<AtomicBool>);

impl Idleness {
    pub fn watch() -> Self {
        let idleness = Self::default();
        let listener = idleness.clone();
        thread::spawn(move || {
            if let Err(error) = listener.listen() {
                log::info!("The compositor does not tell when the user is idle: {error}");
            }
        });
        idleness
    }

    pub fn is_idle(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn listen(mut self) -> Result<()> {
        let (globals, mut queue) = registry_queue_init(&Connection::connect_to_env()?)?;
        let handle = queue.handle();
        let notifier: ExtIdleNotifierV1 = globals.bind(&handle, 1..=1, ())?;
        let seat: WlSeat = globals.bind(&handle, 1..=1, ())?;
        notifier.get_idle_notification(IDLE_MS, &seat, &handle, ());
        loop {
            queue.blocking_dispatch(&mut self)?;
        }
    }
}

impl Dispatch<ExtIdleNotificationV1, ()> for Idleness {
    fn event(
        idleness: &mut Self,
        _: &ExtIdleNotificationV1,
        event: Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        idleness.0.store(matches!(event, Event::Idled), Ordering::Relaxed);
        crate::announce_change();
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Idleness {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Idleness: ExtIdleNotifierV1);
delegate_noop!(Idleness: ignore WlSeat);
