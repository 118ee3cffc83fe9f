//! The system's own notifications.

use std::sync::mpsc::{Sender, channel};
use std::thread;

use engine::Alert;
use notify_rust::Notification;
use tauri::AppHandle;

/// Shows each alert that it is sent, on a thread of its own, since a daemon may hang.
pub fn start(app: &AppHandle) -> Sender<Alert> {
    let ((sender, alerts), app) = (channel::<Alert>(), app.clone());
    thread::spawn(move || {
        for alert in alerts {
            let mut notification = Notification::new();
            notification.appname("Living Tree").summary(&alert.title).body(&alert.body);
            adapt(&mut notification, &app);
            if let Err(error) = notification.show() {
                log::warn!("A notification could not be shown: {error}");
            }
        }
    });
    sender
}

/// Most daemons read a body as markup, and none a summary.
#[cfg(target_os = "linux")]
fn adapt(notification: &mut Notification, app: &AppHandle) {
    let capabilities = notify_rust::get_capabilities().ok();
    if capabilities.is_none_or(|all| all.iter().any(|it| it == "body-markup")) {
        notification.body = html_escape::encode_text(&notification.body).into_owned();
    }
    if let Ok(icon) =
        crate::handle::engine(app).library().save_icon(include_bytes!("../../icons/128x128.png"))
    {
        notification.icon(&icon.to_string_lossy());
    }
}

/// Windows drops the toasts of an id that no installed shortcut has. Without one they show as PowerShell's.
#[cfg(windows)]
fn adapt(notification: &mut Notification, app: &AppHandle) {
    if tauri::utils::platform::bundle_type().is_some() {
        notification.app_id(&app.config().identifier);
    }
}

/// Only the first call counts, and it fails for a program that is in no bundle.
#[cfg(target_os = "macos")]
fn adapt(_: &mut Notification, app: &AppHandle) {
    let _ = notify_rust::set_application(&app.config().identifier);
}
