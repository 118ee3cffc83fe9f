//! The gtk-layer-shell library. Its Rust crate needs an older GTK crate than Tauri's, and loading it
//! by hand also lets the app start on X11 without it.
#![expect(unsafe_code, reason = "it is a C library")]

use std::env;
use std::ffi::{c_char, c_int};
use std::sync::LazyLock;

use gtk::ffi::GtkWindow;
use gtk::gdk;
use gtk::gdk::ffi::GdkMonitor;
use gtk::prelude::*;
use libloading::Library;

use crate::{Error, Way};

const BACKGROUND: c_int = 0;
const BOTTOM: c_int = 1;
/// Reaches under panels, and moves nothing.
const IGNORE_OTHERS: c_int = -1;

// SAFETY: the library runs nothing as it loads.
static LIBRARY: LazyLock<Option<Library>> =
    LazyLock::new(|| unsafe { Library::new("libgtk-layer-shell.so.0") }.ok());

/// The window must not have been realized.
pub(super) fn attach(window: &gtk::Window, output: &gdk::Monitor, way: Way) -> Result<(), Error> {
    let library = LIBRARY.as_ref().ok_or(Error::NoLayerShell)?;
    let (window, output) = (window.as_ptr(), output.as_ptr());
    type Set<T> = unsafe extern "C" fn(*mut GtkWindow, T);
    type Anchor = unsafe extern "C" fn(*mut GtkWindow, c_int, c_int);
    // SAFETY: the signatures are those of gtk-layer-shell.h, and both objects outlive the calls.
    let configure = || unsafe {
        library.get::<unsafe extern "C" fn(*mut GtkWindow)>("gtk_layer_init_for_window")?(window);
        library.get::<Set<*mut GdkMonitor>>("gtk_layer_set_monitor")?(window, output);
        library.get::<Set<c_int>>("gtk_layer_set_layer")?(window, layer(way));
        library.get::<Set<c_int>>("gtk_layer_set_exclusive_zone")?(window, IGNORE_OTHERS);
        library.get::<Set<*const c_char>>("gtk_layer_set_namespace")?(
            window,
            c"living-tree".as_ptr(),
        );
        for edge in 0..4 {
            library.get::<Anchor>("gtk_layer_set_anchor")?(window, edge, 1);
        }
        Ok::<_, libloading::Error>(())
    };
    configure().map_err(|_| Error::NoLayerShell)
}

/// The background layer is hidden by swaybg. On niri the bottom layer scrolls along.
fn layer(way: Way) -> c_int {
    match env::var("LIVING_TREE_LAYER").as_deref() {
        Ok("background") => BACKGROUND,
        _ if way == Way::Second => BACKGROUND,
        Err(_) if env::var_os("NIRI_SOCKET").is_some() => BACKGROUND,
        _ => BOTTOM,
    }
}
