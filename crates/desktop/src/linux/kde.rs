//! KDE, over D-Bus. On Wayland KWin tells of windows only to a script that runs inside it.

use std::io::Write;
use std::sync::Arc;

use parking_lot::Mutex;
use tempfile::NamedTempFile;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;

use super::Result;
use super::buses::{Object, PATIENCE};
use crate::{BackdropKind, Pane, Rect, Survey};

pub(super) const KWIN: Object = Object("org.kde.KWin", "/KWin");
const SCRIPTING: Object = Object(KWIN.0, "/Scripting");
const PLASMA: Object = Object("org.kde.plasmashell", "/PlasmaShell");
const EVERYWHERE: Rect = Rect { x: -(1 << 20), y: -(1 << 20), width: 1 << 21, height: 1 << 21 };
const SCRIPT_NAME: &str = "living-tree";

/// What a script prints, or `None` if Plasma is not running.
pub(crate) fn evaluate_in_plasma(script: &str) -> zbus::Result<Option<String>> {
    let Ok(bus) = Builder::session()?.method_timeout(5 * PATIENCE).build() else { return Ok(None) };
    if life_of(&bus, PLASMA.0).is_none() {
        return Ok(None);
    }
    let interface = Some("org.kde.PlasmaShell");
    match bus.call_method(Some(PLASMA.0), PLASMA.1, interface, "evaluateScript", &script) {
        Ok(reply) => Ok(Some(reply.body().deserialize::<&str>()?.trim_end().to_owned())),
        Err(_) if life_of(&bus, PLASMA.0).is_none() => Ok(None),
        Err(error) => Err(error),
    }
}

/// A number that tells one run of a service from the next, or `None` if it is not running.
fn life_of(bus: &Connection, service: &str) -> Option<u32> {
    let daemon = Object("org.freedesktop.DBus", "/org/freedesktop/DBus");
    let owner: String = daemon.call(bus, daemon.0, "GetNameOwner", &service)?;
    owner.rsplit('.').next()?.parse().ok()
}

/// What the script last told.
#[derive(Clone, Default)]
struct Panes(Arc<Mutex<Option<Vec<Pane>>>>);

#[zbus::interface(name = "org.livingtree.Panes", spawn = false)]
impl Panes {
    fn tell(&self, panes: &str) {
        *self.0.lock() = serde_json::from_str(panes).ok();
        crate::announce_change();
    }
}

pub(super) struct Kwin {
    bus: Connection,
    panes: Panes,
    /// The run of KWin that has been given the script, and the file, which it reads at its leisure.
    loaded: Option<(u32, NamedTempFile)>,
}

impl Kwin {
    pub fn connect() -> Option<Self> {
        let panes = Panes::default();
        let builder = Builder::session().ok()?.method_timeout(PATIENCE);
        let bus = builder.serve_at("/", panes.clone()).ok()?.build().ok()?;
        Some(Self { bus, panes, loaded: None })
    }

    pub fn survey(&mut self, survey: &mut Survey) -> Result<()> {
        let [kwin, plasma] = [KWIN.0, PLASMA.0].map(|service| life_of(&self.bus, service));
        survey.shell = [kwin, plasma].map(Option::unwrap_or_default);
        survey.backdrop = plasma.map(|_| BackdropKind::KdeWayland);
        let Some(kwin) = kwin else { return Ok(()) };
        if self.loaded.as_ref().is_none_or(|(life, _)| *life != kwin) {
            self.load(kwin)?;
        }
        survey.panes.clone_from(&self.panes.0.lock());
        // Scripts do not hear of Show Desktop. It lifts Plasma's desktop, and leaves our surface below.
        survey.is_raised = KWIN.property(&self.bus, KWIN.0, "showingDesktop") == Some(true);
        if survey.is_raised {
            survey.panes = Some(vec![Pane { area: EVERYWHERE, is_frameless: false }]);
        }
        Ok(())
    }

    fn load(&mut self, life: u32) -> Result<()> {
        *self.panes.0.lock() = None;
        let service = self.bus.unique_name().ok_or("the bus has given no name")?;
        let mut file = NamedTempFile::with_suffix(".js")?;
        let (process, script) = (std::process::id(), include_str!("kwin.js"));
        write!(file, "const SERVICE = '{service}', PID = {process};\n{script}")?;
        // After a crash, an earlier one is still there.
        self.unload();
        let arguments = (file.path().to_string_lossy().into_owned(), SCRIPT_NAME);
        let number =
            SCRIPTING.call::<i32>(&self.bus, "org.kde.kwin.Scripting", "loadScript", &arguments);
        number.filter(|&number| number >= 0).ok_or("KWin did not take our script")?;
        SCRIPTING.call::<()>(&self.bus, "org.kde.kwin.Scripting", "start", &());
        self.loaded = Some((life, file));
        Ok(())
    }

    fn unload(&self) {
        SCRIPTING.call::<bool>(&self.bus, "org.kde.kwin.Scripting", "unloadScript", &SCRIPT_NAME);
    }
}

impl Drop for Kwin {
    fn drop(&mut self) {
        self.unload();
    }
}
