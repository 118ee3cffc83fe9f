//! GTK, on X11 or on Wayland's layer shell.

mod frame_probe;
mod layer_shell;
mod memory;
mod still;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use desktop::{Monitor, Rect, Session, Watcher};
use gtk::prelude::*;
use gtk::{cairo, gdk, glib};

pub use self::memory::{calm_webkit_allocator, free_webkit_leftovers};
pub(crate) use self::still::Still;
use crate::{Error, Look, Way, page_area};

/// The variables that [`connect`] has set, with the values that the user had.
static REPLACED: OnceLock<Vec<(&str, Option<OsString>)>> = OnceLock::new();

/// A window as Tauri gives it.
pub type Native = gtk::ApplicationWindow;

static SESSION: OnceLock<Session> = OnceLock::new();

/// GDK says one of these, and then ends the process at once.
const LAST_WORDS: [&str; 5] = [
    "Fatal IO error",
    "Error reading events from display",
    "Error flushing display",
    "dispatching to Wayland display",
    "Lost connection to Wayland compositor",
];
/// A Wayland window that is wholly clear may be given no frames.
const VEILED_OPACITY: f64 = 0.01;

/// Starts GTK on the right backend. Call it before any other thread is started.
pub fn connect() -> Result<Watcher, Error> {
    memory::return_what_is_freed();
    let session = Session::detect().ok_or(Error::NoDisplay)?;
    // A failed start of GTK may leave threads behind, so the environment is changed only once.
    REPLACED.get_or_init(|| set_variables(session));
    gtk::init().map_err(|_| Error::NoDisplay)?;
    if let Some(screen) = gdk::Screen::default() {
        screen.connect_monitors_changed(|_| desktop::announce_change());
    }
    if let Some(settings) = gtk::Settings::default() {
        settings.connect_gtk_enable_animations_notify(|_| desktop::announce_change());
    }
    Ok(Watcher::new(*SESSION.get_or_init(|| session)))
}

/// A log-out may take the display away before any signal comes. Call it only once.
pub fn on_display_lost(react: impl Fn() + Send + Sync + 'static) {
    glib::log_set_writer_func(move |level, fields| {
        let mut messages = fields.iter().filter(|field| field.key() == "MESSAGE");
        let message = messages.find_map(|field| field.value_str()).unwrap_or_default();
        if LAST_WORDS.iter().any(|words| message.contains(words)) {
            react();
        }
        glib::log_writer_default(level, fields)
    });
}

pub(crate) fn is_xwayland() -> bool {
    SESSION.get() == Some(&Session::XWayland)
}

/// What another program needs put back, so that it starts as if the user had started it.
pub fn replaced_variables() -> &'static [(&'static str, Option<OsString>)] {
    REPLACED.get().map_or(&[], Vec::as_slice)
}

fn set_variables(session: Session) -> Vec<(&'static str, Option<OsString>)> {
    let is_wayland = session == Session::LayerShell;
    // It outranks what GTK is told in code, and GNOME's and others' sessions often set it.
    let mut variables = vec![("GDK_BACKEND", if is_wayland { "wayland" } else { "x11" })];
    // The pages do so little that compiling their scripts would only cost memory.
    variables.push(("JSC_useJIT", "0"));
    variables.extend(memory::allocator_variables());
    // NVIDIA's driver otherwise leaves the window blank, or breaks the Wayland protocol.
    let cures = ["WEBKIT_DMABUF_RENDERER_FORCE_SHM", "__NV_DISABLE_EXPLICIT_SYNC"];
    if Path::new("/sys/module/nvidia").exists()
        && env::var_os("WEBKIT_DISABLE_DMABUF_RENDERER").is_none()
    {
        variables
            .extend(cures.into_iter().filter(|it| env::var_os(it).is_none()).map(|it| (it, "1")));
    }
    let originals = variables.iter().map(|&(name, _)| (name, env::var_os(name))).collect();
    for (name, value) in variables {
        #[expect(unsafe_code, reason = "GTK and WebKit take these from the environment only")]
        // SAFETY: so far the only other thread is that of WebKit's allocator, which reads none.
        unsafe {
            env::set_var(name, value)
        };
    }
    originals
}

pub fn look() -> Look {
    Look {
        monitors: monitors().iter().map(describe).filter(|it| !it.size_px.contains(&0)).collect(),
        reduced_motion: gtk::Settings::default().is_some_and(|it| !it.is_gtk_enable_animations()),
        host: 0,
        glimpses: is_xwayland().then(frame_probe::glimpses).flatten(),
    }
}

#[deprecated(note = "use `place_page` and `unveil`")]
pub fn attach(window: &impl IsA<gtk::Window>, monitor: &Monitor) -> Result<(), Error> {
    place_page(window, monitor, Way::First).map(|()| unveil(window, monitor))
}

pub fn place_page(
    window: &impl IsA<gtk::Window>,
    monitor: &Monitor,
    way: Way,
) -> Result<(), Error> {
    let window: &gtk::Window = window.as_ref();
    memory::slow_scavenger();
    if is_wayland() {
        window.set_opacity(VEILED_OPACITY);
    } else {
        // Opacity would need a compositor.
        let pixel = cairo::RectangleInt::new(0, 0, 1, 1);
        window.shape_combine_region(Some(&cairo::Region::create_rectangle(&pixel)));
    }
    place(window, monitor, page_area(monitor), way)
}

pub fn unveil(window: &impl IsA<gtk::Window>, monitor: &Monitor) {
    let window: &gtk::Window = window.as_ref();
    if is_wayland() {
        window.set_opacity(1.0);
    } else {
        window.shape_combine_region(None);
    }
    window.queue_resize();
    if is_xwayland() {
        frame_probe::watch(window, monitor.area);
    }
}

fn place(window: &gtk::Window, monitor: &Monitor, area: Rect, way: Way) -> Result<(), Error> {
    let output = output_of(monitor).ok_or_else(|| Error::Refused("its monitor has gone".into()))?;
    let unit = unit_of(&output);
    window.set_default_size(area.width / unit, area.height / unit);
    window.set_accept_focus(false);
    window.set_focus_on_map(false);
    if is_wayland() {
        layer_shell::attach(window, &output, way)?;
    } else {
        // Never both: Mutter ranks "keep below" above the desktop type, and so over the icons.
        match way {
            Way::First => window.set_type_hint(gdk::WindowTypeHint::Desktop),
            Way::Second => window.set_keep_below(true),
        }
        window.stick();
        window.set_skip_taskbar_hint(true);
        window.set_skip_pager_hint(true);
        window.move_(area.x / unit, area.y / unit);
    }
    window.input_shape_combine_region(Some(&cairo::Region::create()));
    window.show_all();
    Ok(())
}

pub fn on_web_process_gone(view: &impl IsA<glib::Object>, react: impl Fn() + 'static) {
    view.connect_local("web-process-terminated", false, move |_| {
        react();
        None
    });
}

/// Nothing of ours outlives its windows here.
pub fn leave() {}

pub fn is_wayland() -> bool {
    gdk::Display::default().is_some_and(|display| display.backend().is_wayland())
}

fn monitors() -> Vec<gdk::Monitor> {
    let Some(display) = gdk::Display::default() else { return Vec::new() };
    (0..display.n_monitors()).filter_map(|number| display.monitor(number)).collect()
}

fn output_of(monitor: &Monitor) -> Option<gdk::Monitor> {
    monitors().into_iter().find(|output| describe(output).area == monitor.area)
}

/// X11 places windows in pixels, and Wayland in GTK's own units.
fn unit_of(output: &gdk::Monitor) -> i32 {
    if is_wayland() { 1 } else { output.scale_factor() }
}

fn describe(output: &gdk::Monitor) -> Monitor {
    let scaled = |rect: gdk::Rectangle, by: i32| Rect {
        x: rect.x() * by,
        y: rect.y() * by,
        width: rect.width() * by,
        height: rect.height() * by,
    };
    let unit = unit_of(output);
    let pixels = scaled(output.geometry(), output.scale_factor());
    Monitor {
        name: output.model().map_or_else(|| "Monitor".into(), Into::into),
        area: scaled(output.geometry(), unit),
        work_area: scaled(output.workarea(), unit),
        notch: 0,
        size_px: [pixels.width, pixels.height].map(i32::unsigned_abs),
    }
}
