//! The lock, the battery and power saver, from stand-ins for their services on a real bus.

use living_tree_tests::{Desktop, program, wait_until};
use serde_json::json;
use zbus::blocking::connection::Builder;

struct Battery;

#[zbus::interface(name = "org.freedesktop.UPower")]
impl Battery {
    #[zbus(property)]
    fn on_battery(&self) -> bool {
        true
    }
}

struct Profiles;

#[zbus::interface(name = "net.hadess.PowerProfiles")]
impl Profiles {
    #[zbus(property)]
    fn active_profile(&self) -> &str {
        "power-saver"
    }
}

struct ScreenSaver(bool);

#[zbus::interface(name = "org.gnome.ScreenSaver")]
impl ScreenSaver {
    fn get_active(&self) -> bool {
        self.0
    }
}

#[test]
fn it_slows_on_battery_stands_still_under_power_saver_and_stops_when_locked() {
    let desktop = Desktop::start(320, 200);
    desktop.set_preferences(json!({ "frameRate": 20, "rules": { "noGpu": false } }));
    let address = format!("unix:path={}", desktop.path("run/bus").display());
    fn serve(
        address: &str,
        name: &str,
        object: impl zbus::object_server::Interface,
    ) -> zbus::blocking::Connection {
        let builder = Builder::address(address)
            .unwrap()
            .serve_at(format!("/{}", name.replace('.', "/")), object);
        builder.unwrap().name(name).unwrap().build().unwrap()
    }
    let saver = serve(&address, "org.gnome.ScreenSaver", ScreenSaver(false));
    let battery = serve(&address, "org.freedesktop.UPower", Battery);
    let mut command = desktop.command(program("living-tree-desktop"));
    let app =
        desktop.start_app_by(command.arg("--background").env("DBUS_SYSTEM_BUS_ADDRESS", &address));
    desktop.wait_for_states(&["live battery"]);
    assert!(desktop.cli(&["status"]).stdout.contains("live (slower on battery)"));
    battery.close().unwrap();

    let profiles = serve(&address, "net.hadess.PowerProfiles", Profiles);
    desktop.wait_for_states(&["still powerSaver"]);
    wait_until("the webview to end", || app.web_processes().is_empty());
    profiles.close().unwrap();
    desktop.wait_for_frames(10);

    let lock = |is_locked: bool| {
        let path = "/org/gnome/ScreenSaver";
        saver.object_server().interface::<_, ScreenSaver>(path).unwrap().get_mut().0 = is_locked;
        saver
            .emit_signal(None::<&str>, path, "org.gnome.ScreenSaver", "ActiveChanged", &is_locked)
            .unwrap();
    };
    lock(true);
    desktop.wait_for_status("/monitors/0/reasons/0", "locked");
    desktop.wait_until_frames_stop(0);
    lock(false);
    desktop.wait_for_frames(10);
}
