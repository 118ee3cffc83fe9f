//! GTK, on X11 or on Wayland's layer shell.

mod layer_shell;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use desktop::{Monitor, Rect, Session, Watcher};
use gtk::prelude::*;
use gtk::{cairo, gdk, glib};
use paint::Image;

use crate::{Error, Look, TITLE, bgrx};

/// The variables that [`connect`] has set, with the values that the user had.
static REPLACED: OnceLock<Vec<(&str, Option<OsString>)>> = OnceLock::new();

/// Starts GTK on the right backend. Call it before any other thread is started.
pub fn connect() -> Result<Watcher, Error> {
    #[cfg(target_env = "gnu")]
    return_freed_memory();
    let session = Session::detect().ok_or(Error::NoDisplay)?;
    // A failed start of GTK may leave threads behind, so the environment is changed only once.
    REPLACED.get_or_init(|| set_variables(session));
    gtk::init().map_err(|_| Error::NoDisplay)?;
    Ok(Watcher::new(session))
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

/// Left to itself, glibc keeps the tens of megabytes that building a scene needs for a moment.
#[cfg(target_env = "gnu")]
#[expect(unsafe_code, reason = "the allocator is tuned only through C")]
fn return_freed_memory() {
    // SAFETY: both take any number, at any time.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

pub fn look() -> Look {
    Look {
        monitors: monitors().iter().map(describe).filter(|it| !it.size_px.contains(&0)).collect(),
        reduced_motion: gtk::Settings::default().is_some_and(|it| !it.is_gtk_enable_animations()),
        host: 0,
    }
}

pub fn attach(window: &impl IsA<gtk::Window>, monitor: &Monitor) -> Result<(), Error> {
    let window: &gtk::Window = window.as_ref();
    let output = output_of(monitor).ok_or_else(|| Error::Refused("its monitor has gone".into()))?;
    let place = output.geometry();
    window.set_default_size(place.width(), place.height());
    window.set_accept_focus(false);
    window.set_focus_on_map(false);
    if is_wayland() {
        layer_shell::attach(window, &output)?;
    } else {
        // "Keep below" is left out on purpose: Mutter ranks it above the desktop type, which would
        // lift the window over the icons.
        window.set_type_hint(gdk::WindowTypeHint::Desktop);
        window.stick();
        window.set_skip_taskbar_hint(true);
        window.set_skip_pager_hint(true);
        window.move_(place.x(), place.y());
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

fn is_wayland() -> bool {
    gdk::Display::default().is_some_and(|display| display.backend().is_wayland())
}

fn monitors() -> Vec<gdk::Monitor> {
    let Some(display) = gdk::Display::default() else { return Vec::new() };
    (0..display.n_monitors()).filter_map(|number| display.monitor(number)).collect()
}

fn output_of(monitor: &Monitor) -> Option<gdk::Monitor> {
    monitors().into_iter().find(|output| describe(output).area == monitor.area)
}

fn describe(output: &gdk::Monitor) -> Monitor {
    let scaled = |rect: gdk::Rectangle, by: i32| Rect {
        x: rect.x() * by,
        y: rect.y() * by,
        width: rect.width() * by,
        height: rect.height() * by,
    };
    // X11 places windows in pixels, and Wayland in GTK's own units.
    let unit = if is_wayland() { 1 } else { output.scale_factor() };
    let pixels = scaled(output.geometry(), output.scale_factor());
    Monitor {
        name: output.model().map_or_else(|| "Monitor".into(), Into::into),
        area: scaled(output.geometry(), unit),
        work_area: scaled(output.workarea(), unit),
        notch: 0,
        size_px: [pixels.width, pixels.height].map(i32::unsigned_abs),
    }
}

pub(crate) struct Still {
    window: gtk::Window,
    view: gtk::Image,
    monitor: Monitor,
}

impl Still {
    pub fn new(monitor: &Monitor) -> Result<Self, Error> {
        let view = gtk::Image::new();
        let window = gtk::Window::builder().title(TITLE).decorated(false).child(&view).build();
        // Alt+F4 on an empty desktop must not leave the app running with nothing to show.
        window.connect_delete_event(|_, _| glib::Propagation::Stop);
        Ok(Self { window, view, monitor: monitor.clone() })
    }

    pub fn show(&mut self, picture: &Image) -> Result<(), Error> {
        let (width, height) = (picture.width as i32, picture.height as i32);
        let surface = cairo::ImageSurface::create_for_data(
            bgrx(picture),
            cairo::Format::Rgb24,
            width,
            height,
            4 * width,
        )
        .map_err(|error| Error::Refused(error.to_string()))?;
        let scale = f64::from(output_of(&self.monitor).map_or(1, |output| output.scale_factor()));
        surface.set_device_scale(scale, scale);
        self.view.set_from_surface(Some(&surface));
        if self.window.is_visible() { Ok(()) } else { attach(&self.window, &self.monitor) }
    }
}

impl Drop for Still {
    #[expect(unsafe_code, reason = "closing politely is what the window refuses")]
    fn drop(&mut self) {
        // SAFETY: nothing else holds the window, and it is not used again.
        unsafe { self.window.destroy() };
    }
}
