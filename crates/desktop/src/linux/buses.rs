//! The lock, the battery, the network and the user's wishes, from D-Bus. All but the network are asked
//! again only when a signal says that something has changed.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use zbus::blocking::connection::Builder;
use zbus::blocking::{Connection, MessageIterator};
use zbus::message::Type;
use zbus::zvariant::{DynamicDeserialize, DynamicType, OwnedValue};

use super::IDLE_MS;
use super::kde::KWIN;
use crate::{Network, Signals};

pub(super) const PATIENCE: Duration = Duration::from_secs(2);

const SCREEN_SAVERS: [&str; 5] = [
    "org.freedesktop.ScreenSaver",
    "org.gnome.ScreenSaver",
    "org.cinnamon.ScreenSaver",
    "org.mate.ScreenSaver",
    "org.xfce.ScreenSaver",
];
const UPOWER: Object = Object("org.freedesktop.UPower", "/org/freedesktop/UPower");
const POWER_PROFILES: Object = Object("net.hadess.PowerProfiles", "/net/hadess/PowerProfiles");
const LOGIN: Object = Object("org.freedesktop.login1", "/org/freedesktop/login1/session/auto");
const NETWORK: Object = Object("org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager");
const PORTAL: Object = Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
const DISPLAYS: Object =
    Object("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig");
const GNOME: Object = Object("org.gnome.Shell", "/org/gnome/Shell");
const IDLE: Object = Object("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");

pub(super) struct Buses {
    /// What the system bus and the session bus last said.
    heard: [Arc<Mutex<Signals>>; 2],
    session: Option<Connection>,
}

impl Buses {
    pub fn watch() -> Self {
        let [system, session] = [Builder::system(), Builder::session()]
            .map(|builder| builder.and_then(|it| it.method_timeout(PATIENCE).build()).ok());
        let system_services = vec![UPOWER.0, POWER_PROFILES.0, LOGIN.0];
        let session_services =
            [&SCREEN_SAVERS[..], &[PORTAL.0, DISPLAYS.0, GNOME.0, KWIN.0]].concat();
        let heard = [
            follow(system, system_services, ask_system),
            follow(session.clone(), session_services, ask_session),
        ];
        Self { heard, session }
    }

    pub fn signals(&self) -> Signals {
        let [system, session] = self.heard.each_ref().map(|heard| *heard.lock());
        Signals {
            locked: system.locked || session.locked,
            power_saver: system.power_saver || session.power_saver,
            on_battery: system.on_battery,
            ..session
        }
    }

    pub fn is_gnome_idle(&self) -> bool {
        let idle_ms =
            self.session.as_ref().and_then(|bus| IDLE.call(bus, IDLE.0, "GetIdletime", &()));
        idle_ms >= Some(u64::from(IDLE_MS))
    }
}

pub(crate) fn network() -> Network {
    static BUS: LazyLock<Option<Connection>> =
        LazyLock::new(|| Builder::system().and_then(|it| it.method_timeout(PATIENCE).build()).ok());
    let ask = |name| NETWORK.property::<u32>(BUS.as_ref()?, NETWORK.0, name);
    // One that does not answer is not asked twice.
    ask("Connectivity").map_or_else(Network::default, |connectivity| Network {
        // None, a portal, and limited; 0 is unknown and 4 full.
        lacks_internet: (1..=3).contains(&connectivity),
        // Yes, and guessed yes.
        is_metered: matches!(ask("Metered"), Some(1 | 3)),
    })
}

fn ask_system(bus: &Connection) -> Signals {
    let session = |name| LOGIN.property::<bool>(bus, "org.freedesktop.login1.Session", name);
    let profile = POWER_PROFILES.property::<String>(bus, POWER_PROFILES.0, "ActiveProfile");
    Signals {
        // A session is not active while another user has the screen.
        locked: session("LockedHint") == Some(true) || session("Active") == Some(false),
        on_battery: UPOWER.property(bus, UPOWER.0, "OnBattery") == Some(true),
        power_saver: profile.as_deref() == Some("power-saver"),
        ..Signals::default()
    }
}

fn ask_session(bus: &Connection) -> Signals {
    let is_active = |name: &str| {
        let path = format!("/{}", name.replace('.', "/"));
        Object(name, &path).call(bus, name, "GetActive", &()) == Some(true)
    };
    let key = ("org.freedesktop.appearance", "reduced-motion");
    let motion = PORTAL.call::<OwnedValue>(bus, "org.freedesktop.portal.Settings", "ReadOne", &key);
    let monitor = "org.freedesktop.portal.PowerProfileMonitor";
    Signals {
        locked: SCREEN_SAVERS.into_iter().any(is_active),
        display_off: DISPLAYS.property::<i32>(bus, DISPLAYS.0, "PowerSaveMode") > Some(0),
        power_saver: PORTAL.property(bus, monitor, "power-saver-enabled") == Some(true),
        in_overview: GNOME.property(bus, GNOME.0, "OverviewActive") == Some(true),
        reduced_motion: motion.is_some_and(|value| u32::try_from(value) == Ok(1)),
        ..Signals::default()
    }
}

/// Asks now, and again whenever one of `services` signals, comes or goes.
fn follow(
    bus: Option<Connection>,
    services: Vec<&'static str>,
    ask: fn(&Connection) -> Signals,
) -> Arc<Mutex<Signals>> {
    let heard = Arc::<Mutex<Signals>>::default();
    let Some(bus) = bus else { return heard };
    // A full queue of messages would block the answers, so one thread listens and another asks.
    let (nudge, nudges) = std::sync::mpsc::sync_channel(1);
    let messages = MessageIterator::from(&bus);
    thread::spawn(move || {
        for _ in messages.flatten().filter(|it| it.message_type() == Type::Signal) {
            let _ = nudge.try_send(());
        }
    });
    let latest = Arc::clone(&heard);
    thread::spawn(move || {
        let daemon = Object("org.freedesktop.DBus", "/org/freedesktop/DBus");
        for name in services {
            for rule in
                [format!("sender='{name}'"), format!("member='NameOwnerChanged',arg0='{name}'")]
            {
                daemon.call::<()>(&bus, daemon.0, "AddMatch", &format!("type='signal',{rule}"));
            }
        }
        for () in [()].into_iter().chain(nudges) {
            let signals = ask(&bus);
            *latest.lock() = signals;
            crate::announce_change();
        }
    });
    heard
}

/// A service's name and a path in it.
pub(super) struct Object<'a>(pub &'a str, pub &'a str);

impl Object<'_> {
    /// `None` if the service is not running. Asking never starts it.
    pub fn call<T: for<'d> DynamicDeserialize<'d>>(
        &self,
        bus: &Connection,
        interface: &str,
        method: &str,
        arguments: &(impl Serialize + DynamicType),
    ) -> Option<T> {
        let proxy = zbus::blocking::Proxy::new(bus, self.0, self.1, interface).ok()?;
        proxy
            .call_with_flags(method, zbus::proxy::MethodFlags::NoAutoStart.into(), arguments)
            .ok()?
    }

    pub fn property<T: TryFrom<OwnedValue>>(
        &self,
        bus: &Connection,
        interface: &str,
        name: &str,
    ) -> Option<T> {
        let value: OwnedValue =
            self.call(bus, "org.freedesktop.DBus.Properties", "Get", &(interface, name))?;
        value.try_into().ok()
    }
}
