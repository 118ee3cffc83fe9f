//! Starting at login. The system's own entry is the only record of whether it is on.

use std::error::Error;

use settings::autostart;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Wry};
use tauri_plugin_autostart::{Builder, ManagerExt};

pub fn plugin() -> TauriPlugin<Wry> {
    Builder::new().app_name(autostart::NAME).arg(autostart::FLAG).build()
}

pub fn is_on(app: &AppHandle) -> Result<bool, Box<dyn Error>> {
    Ok(app.autolaunch().is_enabled()?)
}

pub fn set(app: &AppHandle, on: bool) -> Result<(), Box<dyn Error>> {
    match on {
        // The plugin writes the path as it is, where a space would split it. On Windows it would also
        // make the entry for every user, if it may.
        true if cfg!(windows) || autostart::needs_quotes()? => autostart::add_quoted()?,
        true => app.autolaunch().enable()?,
        false => autostart::remove()?,
    }
    #[cfg(target_os = "linux")]
    if on {
        let icon = include_bytes!("../../icons/64x64.png");
        autostart::describe(&crate::handle::engine(app).library().save_icon(icon)?)?;
    }
    Ok(())
}
