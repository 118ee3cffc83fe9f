//! The pages' commands, through Tauri. `build.rs` and `capabilities` say which page may call what.

use std::path::PathBuf;

use ::commands::{Host, Reply};
use engine::Problem;
use tauri::ipc::{Invoke, InvokeBody, InvokeResponseBody};
use tauri::{Manager, Window, Wry, async_runtime};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

use crate::handle::engine;
use crate::windows::surface_of;
use crate::{browser, login, webview};

type Result<T> = std::result::Result<T, Problem>;

pub fn handle(Invoke { message, resolver, .. }: Invoke) -> bool {
    let InvokeBody::Json(arguments) = message.payload().clone() else { return false };
    let (name, host) = (message.command().to_owned(), Caller(message.webview().window()));
    // Slow work stays off both the event loop and the threads that poll.
    let answer = async_runtime::spawn_blocking(move || {
        let app = host.0.app_handle();
        let surface = surface_of(app, host.0.label());
        ::commands::answer(&engine(app), &host, surface, &name, arguments)
    });
    resolver.respond_async(async move {
        Ok(match answer.await.map_err(Problem::new)?? {
            Reply::Json(text) => InvokeResponseBody::Json(text),
            Reply::Bytes(bytes) => InvokeResponseBody::Raw(bytes),
        })
    });
    true
}

/// The window whose page has called.
struct Caller(Window);

impl Caller {
    fn dialog(&self, title: &str) -> FileDialogBuilder<Wry> {
        self.0.dialog().file().set_parent(&self.0).set_title(title)
    }
}

fn into_path(choice: Option<FilePath>) -> Result<Option<PathBuf>> {
    choice.map(|it| it.into_path().map_err(Problem::new)).transpose()
}

impl Host for Caller {
    /// Wayland always answers with the origin. The garden ignores a pointer that never moves.
    fn pointer(&self) -> Option<[f32; 2]> {
        let window = &self.0;
        let (pointer, corner) = (window.cursor_position().ok()?, window.inner_position().ok()?);
        let size = window.inner_size().ok()?.cast::<f32>();
        // On macOS the pointer is in the first screen's pixels, and the window in its own screen's.
        let rescale = match cfg!(target_os = "macos") {
            true => window.scale_factor().ok()? / window.primary_monitor().ok()??.scale_factor(),
            false => 1.0,
        };
        Some([
            ((pointer.x * rescale) as f32 - corner.x as f32) / size.width,
            ((pointer.y * rescale) as f32 - corner.y as f32) / size.height,
        ])
    }

    fn screen_size(&self) -> Option<[u32; 2]> {
        Some((*self.0.current_monitor().ok()??.size()).into())
    }

    fn choose_file(&self, title: &str, extensions: &[&str]) -> Result<Option<PathBuf>> {
        let mut dialog = self.dialog(title);
        // macOS merges the filters, and would offer no way to another kind of file.
        if !cfg!(target_os = "macos") {
            dialog =
                dialog.add_filter("Tables and lists", extensions).add_filter("All files", &["*"]);
        }
        into_path(dialog.blocking_pick_file())
    }

    fn choose_path(&self, title: &str, name: &str) -> Result<Option<PathBuf>> {
        let (paths, extension) = (self.0.path(), name.rsplit('.').next().unwrap_or_default());
        let is_table = matches!(extension, "csv" | "json");
        let folder = if is_table { paths.document_dir() } else { paths.picture_dir() };
        let dialog = self.dialog(title).set_file_name(name);
        let dialog = dialog.set_directory(folder.or_else(|_| paths.home_dir()).unwrap_or_default());
        into_path(dialog.add_filter(extension.to_uppercase(), &[extension]).blocking_save_file())
    }

    fn choose_folder(&self, title: &str) -> Result<Option<PathBuf>> {
        into_path(self.dialog(title).blocking_pick_folder())
    }

    fn close_window(&self) {
        let _ = self.0.close();
    }

    fn open_in_browser(&self, url: &str) -> std::io::Result<()> {
        browser::open(url)
    }

    fn starts_at_login(&self) -> Result<bool> {
        login::is_on(self.0.app_handle()).map_err(Problem::new)
    }

    fn set_start_at_login(&self, on: bool) -> Result<()> {
        let explain = |error| Problem::new(format!("Start at login could not be changed: {error}"));
        login::set(self.0.app_handle(), on).map_err(explain)
    }

    fn webview(&self) -> &str {
        webview::version().unwrap_or_default()
    }
}
