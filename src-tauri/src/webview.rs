//! The system's webview, which a Windows PC may lack.

use std::sync::LazyLock;

use engine::Alert;
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;

/// It is asked once: without one, Tauri puts up a dialog of its own for each window that it is asked for.
pub fn version() -> Option<&'static str> {
    static VERSION: LazyLock<Option<String>> = LazyLock::new(|| {
        let version = tauri::webview_version();
        if cfg!(windows) { version.ok() } else { Some(version.unwrap_or_default()) }
    });
    VERSION.as_deref()
}

pub fn missing() -> Alert {
    Alert {
        title: "Living Tree shows a still picture".into(),
        body: "The animation and the settings need Microsoft's WebView2 Runtime. Install it from \
               https://aka.ms/webview2, then start Living Tree again."
            .into(),
    }
}

pub fn explain(app: &AppHandle) {
    let Alert { title, body } = missing();
    app.dialog().message(body).title(title).show(drop);
}
