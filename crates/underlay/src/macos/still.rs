//! A plain window with a picture.

use std::ptr;

use desktop::Monitor;
use objc2::rc::Retained;
use objc2::{AnyThread, MainThreadOnly};
use objc2_app_kit::{
    NSBackingStoreType, NSImage, NSImageScaling, NSImageView, NSWindow, NSWindowStyleMask,
};
use objc2_core_foundation::CFData;
use objc2_core_graphics::{
    CGBitmapInfo, CGColorRenderingIntent, CGColorSpace, CGDataProvider, CGImage, CGImageAlphaInfo,
    CGImageByteOrderInfo, kCGColorSpaceSRGB,
};
use objc2_foundation::{NSPoint, NSRect, NSSize, NSString};
use paint::{Image, Patch};

use super::{main_thread, place};
use crate::{Error, TITLE, Way, bgrx, flip};

pub(crate) struct Still {
    window: Retained<NSWindow>,
    view: Retained<NSImageView>,
    /// A `CGImage` cannot be changed, so patches lie over it as small views of their own.
    patches: Vec<Retained<NSImageView>>,
    monitor: Monitor,
}

impl Still {
    pub fn new(monitor: &Monitor) -> Result<Self, Error> {
        let view = image_view();
        // SAFETY: closing would release the window a second time, which is turned off at once.
        let window = unsafe {
            let window = NSWindow::initWithContentRect_styleMask_backing_defer(
                NSWindow::alloc(main_thread()),
                NSRect::ZERO,
                NSWindowStyleMask::Borderless,
                NSBackingStoreType::Buffered,
                false,
            );
            window.setReleasedWhenClosed(false);
            window
        };
        window.setTitle(&NSString::from_str(TITLE));
        view.setWantsLayer(true);
        window.setContentView(Some(&view));
        Ok(Self { window, view, patches: Vec::new(), monitor: monitor.clone() })
    }

    pub fn show(&mut self, picture: &Image, _: Way) -> Result<(), Error> {
        let size = NSSize::new(self.monitor.area.width.into(), self.monitor.area.height.into());
        let image = native(picture, size)
            .ok_or_else(|| Error::Refused("there is no memory for its picture".into()))?;
        self.view.setImage(Some(&image));
        self.patch(&[]);
        place(&self.window, &self.monitor);
        Ok(())
    }

    pub fn patch(&mut self, patches: &[Patch]) {
        let spare = self.patches.split_off(patches.len().min(self.patches.len()));
        spare.iter().for_each(|view| view.removeFromSuperview());
        while self.patches.len() < patches.len() {
            let view = image_view();
            self.view.addSubview(&view);
            self.patches.push(view);
        }
        let points = f64::from(self.monitor.area.width) / f64::from(self.monitor.size_px[0]);
        for (view, Patch { corner, image }) in self.patches.iter().zip(patches) {
            let area =
                [corner.x, corner.y, image.width, image.height].map(|it| points * f64::from(it));
            let [x, y, width, height] = flip(area, self.monitor.area.height.into());
            view.setFrame(NSRect::new(NSPoint::new(x, y), NSSize::new(width, height)));
            view.setImage(native(image, NSSize::new(width, height)).as_deref());
        }
    }
}

fn image_view() -> Retained<NSImageView> {
    let view = NSImageView::new(main_thread());
    view.setImageScaling(NSImageScaling::ScaleAxesIndependently);
    view
}

/// `size` is in points.
fn native(picture: &Image, size: NSSize) -> Option<Retained<NSImage>> {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let pixels = CGDataProvider::with_cf_data(Some(&CFData::from_bytes(&bgrx(picture))));
    let layout =
        CGBitmapInfo(CGImageAlphaInfo::NoneSkipFirst.0 | CGImageByteOrderInfo::Order32Little.0);
    // SAFETY: the name is a constant of the framework, and a null decode array is allowed.
    let image = unsafe {
        let colours = CGColorSpace::with_name(Some(kCGColorSpaceSRGB));
        let intent = CGColorRenderingIntent::RenderingIntentDefault;
        CGImage::new(
            width,
            height,
            8,
            32,
            4 * width,
            colours.as_deref(),
            layout,
            pixels.as_deref(),
            ptr::null(),
            false,
            intent,
        )
    }?;
    Some(NSImage::initWithCGImage_size(NSImage::alloc(), &image, size))
}

impl Drop for Still {
    fn drop(&mut self) {
        self.window.close();
    }
}
