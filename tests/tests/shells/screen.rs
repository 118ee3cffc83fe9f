//! Judging a desktop by its pixels, since the order of its windows has been seen to lie.

use std::ops::{Deref, Range};
use std::thread::sleep;
use std::time::Duration;

use living_tree_tests::{Screenshot, Shell, wait_until};
use serde_json::json;

const WIDTH: usize = 960;
const HEIGHT: usize = 600;

type Area = (Range<usize>, Range<usize>);
/// Clear of every panel.
const ICONS: Area = (0..240, 34..300);
const MIDDLE: Area = (240..WIDTH, 40..HEIGHT - 50);
/// Just below and to the right of where [`Screen::click`] clicks.
const MENU: Area = (330..430, 110..140);

pub struct Screen {
    shell: Shell,
    /// As the user had it.
    before: Screenshot,
}

impl Deref for Screen {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        &self.shell
    }
}

fn pixels(picture: &Screenshot, (columns, rows): Area) -> impl Iterator<Item = &[u8]> {
    let row = move |y| {
        picture.0[3 * (y * WIDTH + columns.start)..3 * (y * WIDTH + columns.end)].chunks(3)
    };
    rows.flat_map(row)
}

fn is_alike((a, b): &(&[u8], &[u8])) -> bool {
    a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) < 12)
}

fn share_alike(a: &Screenshot, b: &Screenshot, area: Area) -> f64 {
    let alike = pixels(a, area.clone()).zip(pixels(b, area.clone())).filter(is_alike).count();
    alike as f64 / (area.0.len() * area.1.len()) as f64
}

/// Neither the user's wallpaper nor a shadow on it has any green.
fn is_icon(pixel: &[u8]) -> bool {
    pixel[1] > 100
}

impl Screen {
    pub fn start(name: &str) -> Self {
        let shell = Shell::start(name, &[("SIZE", &format!("{WIDTH}x{HEIGHT}"))]);
        shell.set_preferences(json!({ "hour": 12 }));
        let mut before = shell.screenshot();
        wait_until("the icons to settle", || {
            sleep(Duration::from_secs(1));
            let earlier = std::mem::replace(&mut before, shell.screenshot());
            let count = |area| pixels(&before, area).filter(|it| is_icon(it)).count();
            count(ICONS) > 500 && count(MIDDLE) == 0 && share_alike(&before, &earlier, ICONS) == 1.0
        });
        shell.keep_picture("before");
        Self { shell, before }
    }

    pub fn has_tree(&self, picture: &Screenshot) -> bool {
        picture.green_pixels() > WIDTH * HEIGHT / 12
            && share_alike(picture, &self.before, MIDDLE) < 0.05
    }

    pub fn has_icons(&self, picture: &Screenshot) -> bool {
        let pairs = pixels(&self.before, ICONS).zip(pixels(picture, ICONS));
        let icons: Vec<_> = pairs.filter(|(before, _)| is_icon(before)).collect();
        icons.iter().filter(|pair| is_alike(pair)).count() > icons.len() * 6 / 10
    }

    pub fn has_users_wallpaper(&self, picture: &Screenshot) -> bool {
        share_alike(picture, &self.before, MIDDLE) > 0.98
    }

    /// Waits for a picture that lasts, since a shell may take a moment to do harm.
    #[track_caller]
    pub fn expect(&self, what: &str, holds: impl Fn(&Screenshot) -> bool) {
        wait_until(what, || {
            (0..3).all(|_| {
                sleep(Duration::from_millis(600));
                holds(&self.screenshot())
            })
        });
        self.keep_picture(what);
    }

    /// The picture changes, and `status` agrees.
    #[track_caller]
    pub fn expect_motion(&self) {
        self.wait_for_states(&["live"]);
        self.wait_for_frames(5);
        let first = self.screenshot();
        wait_until("motion", || share_alike(&first, &self.screenshot(), MIDDLE) < 0.999);
    }

    pub fn click(&self, button: u8) {
        self.act(&format!(
            "outer xdotool mousemove 310 90 sleep 0.3 mousemove 320 100 sleep 0.3 click {button}"
        ));
    }

    pub fn open_and_close_menu(&self) {
        let plain = self.screenshot();
        self.click(3);
        self.expect("a menu", |now| self.has_tree(now) && share_alike(now, &plain, MENU) < 0.2);
        self.act("outer xdotool key Escape");
        self.expect("no menu", |now| share_alike(now, &plain, MENU) > 0.5);
    }
}
