//! A plain window with a picture.

use std::cell::RefCell;
use std::rc::Rc;

use desktop::Monitor;
use gtk::prelude::*;
use gtk::{cairo, glib};
use paint::{Image, Patch};

use super::{frame_probe, is_xwayland, output_of, place, unit_of};
use crate::{Error, TITLE, Way, bgrx, page_area};

pub(crate) struct Still {
    window: gtk::Window,
    /// On X11 it is the server's, so that a repaint sends nothing but what has changed.
    canvas: Rc<RefCell<Option<cairo::Surface>>>,
    monitor: Monitor,
    /// Pixels for each of GTK's units.
    scale: f64,
    /// Where the picture's top left lies in the window, in those units.
    origin: (f64, f64),
}

impl Still {
    pub fn new(monitor: &Monitor) -> Result<Self, Error> {
        let window =
            gtk::Window::builder().title(TITLE).decorated(false).app_paintable(true).build();
        // Alt+F4 on an empty desktop must not leave the app running with nothing to show.
        window.connect_delete_event(|_, _| glib::Propagation::Stop);
        let canvas = Rc::<RefCell<Option<cairo::Surface>>>::default();
        let shown = Rc::clone(&canvas);
        window.connect_draw(move |_, context| {
            let _ = shown.borrow().as_ref().map(|canvas| lay(context, canvas, (0.0, 0.0)));
            glib::Propagation::Stop
        });
        let (output, area) = (output_of(monitor), page_area(monitor));
        let unit = f64::from(output.as_ref().map_or(1, unit_of));
        Ok(Self {
            window,
            canvas,
            monitor: monitor.clone(),
            scale: output.map_or(1, |output| output.scale_factor()).into(),
            origin: (
                f64::from(monitor.area.x - area.x) / unit,
                f64::from(monitor.area.y - area.y) / unit,
            ),
        })
    }

    pub fn show(&mut self, picture: &Image, way: Way) -> Result<(), Error> {
        if !self.window.is_visible() {
            place(&self.window, &self.monitor, page_area(&self.monitor), way)?;
            if is_xwayland() {
                frame_probe::watch(&self.window, self.monitor.area);
            }
        }
        let refused = |why: &dyn ToString| Error::Refused(why.to_string());
        let native = self.window.window().ok_or_else(|| refused(&"its window has gone"))?;
        // A window on Wayland learns of its output's scale only once it has been seen there.
        let side = |pixels: u32| pixels.div_ceil(native.scale_factor().unsigned_abs()) as i32;
        let canvas = native.create_similar_surface(
            cairo::Content::Color,
            side(picture.width),
            side(picture.height),
        );
        let canvas = canvas.ok_or_else(|| refused(&"there is no memory for its picture"))?;
        canvas.set_device_scale(self.scale, self.scale);
        self.paste(&canvas, picture, self.origin).map_err(|error| refused(&error))?;
        self.canvas.replace(Some(canvas));
        self.window.queue_draw();
        Ok(())
    }

    pub fn patch(&mut self, patches: &[Patch]) {
        let Some(canvas) = self.canvas.borrow().clone() else { return };
        for Patch { corner, image } in patches {
            let [x, y, width, height] = [corner.x, corner.y, image.width, image.height]
                .map(|it| f64::from(it) / self.scale);
            let (x, y) = (x + self.origin.0, y + self.origin.1);
            let _ = self.paste(&canvas, image, (x, y));
            self.window.queue_draw_area(x as i32, y as i32, width as i32 + 2, height as i32 + 2);
        }
    }

    fn paste(
        &self,
        canvas: &cairo::Surface,
        image: &Image,
        at: (f64, f64),
    ) -> Result<(), cairo::Error> {
        let (width, height) = (image.width as i32, image.height as i32);
        let source = cairo::ImageSurface::create_for_data(
            bgrx(image),
            cairo::Format::Rgb24,
            width,
            height,
            4 * width,
        )?;
        source.set_device_scale(self.scale, self.scale);
        let context = cairo::Context::new(canvas)?;
        context.rectangle(
            at.0,
            at.1,
            f64::from(width) / self.scale,
            f64::from(height) / self.scale,
        );
        context.clip();
        lay(&context, &source, at)
    }
}

fn lay(
    context: &cairo::Context,
    source: &cairo::Surface,
    (x, y): (f64, f64),
) -> Result<(), cairo::Error> {
    context.set_operator(cairo::Operator::Source);
    context.set_source_surface(source, x, y)?;
    context.paint()
}

impl Drop for Still {
    #[expect(unsafe_code, reason = "closing politely is what the window refuses")]
    fn drop(&mut self) {
        self.canvas.take();
        // SAFETY: nothing else holds the window, and it is not used again.
        unsafe { self.window.destroy() };
    }
}
