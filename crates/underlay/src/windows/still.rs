//! A static control that shows a bitmap, which needs no window procedure of ours.

use desktop::Monitor;
use paint::{Image, Patch};
use windows::Win32::Foundation::{HWND, LPARAM, RECT, WPARAM};
use windows::Win32::Graphics::Gdi::*;
use windows::Win32::System::LibraryLoader::GetModuleHandleW;
use windows::Win32::UI::WindowsAndMessaging::*;
use windows::core::{HSTRING, w};

use super::place;
use crate::{Error, TITLE, Way, bgrx};

const SS_BITMAP: WINDOW_STYLE = WINDOW_STYLE(0x0E);

pub(crate) struct Still {
    window: HWND,
    bitmap: HBITMAP,
    monitor: Monitor,
}

impl Still {
    pub fn new(monitor: &Monitor) -> Result<Self, Error> {
        // SAFETY: the class is the system's, and the strings outlive the call.
        let window = unsafe {
            let (program, style) = (GetModuleHandleW(None)?.into(), WS_POPUP | SS_BITMAP);
            let window = CreateWindowExW(
                WS_EX_TOOLWINDOW,
                w!("Static"),
                None,
                style,
                0,
                0,
                1,
                1,
                None,
                None,
                Some(program),
                None,
            )?;
            // At creation, the text of such a control would be taken for the name of a resource.
            let _ = SetWindowTextW(window, &HSTRING::from(TITLE));
            window
        };
        Ok(Self { window, bitmap: HBITMAP::default(), monitor: monitor.clone() })
    }

    pub fn has_gone(&self) -> bool {
        // SAFETY: it takes any handle.
        !unsafe { IsWindow(Some(self.window)) }.as_bool()
    }

    pub fn show(&mut self, picture: &Image, way: Way) -> Result<(), Error> {
        let is_first = self.bitmap.is_invalid();
        let pixels = bgrx(picture);
        // SAFETY: `pixels` holds as many 32-bit pixels as is said, and they are copied.
        let bitmap = unsafe {
            CreateBitmap(
                picture.width as i32,
                picture.height as i32,
                1,
                32,
                Some(pixels.as_ptr().cast()),
            )
        };
        if bitmap.is_invalid() {
            return Err(Error::Refused("there is no memory for its picture".into()));
        }
        self.swap(bitmap);
        if is_first { place(self.window, &self.monitor, way) } else { Ok(()) }
    }

    /// It draws into the bitmap that the control really shows, which may be its own copy of ours.
    pub fn patch(&mut self, patches: &[Patch]) {
        // SAFETY: the bitmap is selected only during this call, on the control's own thread, and each
        // header describes the pixels beside it.
        unsafe {
            let shown = SendMessageW(
                self.window,
                STM_GETIMAGE,
                Some(WPARAM(IMAGE_BITMAP.0 as usize)),
                None,
            );
            let context = CreateCompatibleDC(None);
            let stock = SelectObject(context, HGDIOBJ(shown.0 as *mut _));
            for Patch { corner, image } in patches {
                let [x, y, width, height] =
                    [corner.x, corner.y, image.width, image.height].map(|it| it as i32);
                let header = BITMAPINFOHEADER {
                    biSize: size_of::<BITMAPINFOHEADER>() as u32,
                    biWidth: width,
                    // A negative height has the rows run from the top.
                    biHeight: -height,
                    biPlanes: 1,
                    biBitCount: 32,
                    ..Default::default()
                };
                let (info, pixels) =
                    (BITMAPINFO { bmiHeader: header, ..Default::default() }, bgrx(image));
                SetDIBitsToDevice(
                    context,
                    x,
                    y,
                    image.width,
                    image.height,
                    0,
                    0,
                    0,
                    image.height,
                    pixels.as_ptr().cast(),
                    &info,
                    DIB_RGB_COLORS,
                );
                let area = RECT { left: x, top: y, right: x + width, bottom: y + height };
                let _ = InvalidateRect(Some(self.window), Some(&area), false);
            }
            SelectObject(context, stock);
            let _ = DeleteDC(context);
        }
    }

    fn swap(&mut self, bitmap: HBITMAP) {
        let old = std::mem::replace(&mut self.bitmap, bitmap);
        let (kind, new) = (WPARAM(IMAGE_BITMAP.0 as usize), LPARAM(bitmap.0 as isize));
        // SAFETY: the control no longer uses what it hands back. That is a copy of ours if it made one,
        // and then both are ours to delete.
        unsafe {
            let returned =
                SendMessageW(self.window, STM_SETIMAGE, Some(kind), Some(new)).0 as *mut _;
            if returned != old.0 {
                let _ = DeleteObject(HGDIOBJ(returned));
            }
            let _ = DeleteObject(old.into());
        }
    }
}

impl Drop for Still {
    fn drop(&mut self) {
        self.swap(HBITMAP::default());
        // SAFETY: it is our window, on our thread. If it went with Explorer, the call just fails.
        let _ = unsafe { DestroyWindow(self.window) };
    }
}
