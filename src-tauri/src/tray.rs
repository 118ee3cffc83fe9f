//! The tray icon and its menu.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use engine::{Action, Choices, Troubled};
use scenes::SceneKind;
use settings::SiteId;
use tauri::image::Image;
use tauri::menu::{CheckMenuItem, IsMenuItem, Menu, MenuBuilder, MenuItem, Submenu};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Result, Wry};

use crate::handle::engine;

/// A longer list is split into submenus of this many sites, in alphabetical order.
const SITES_PER_MENU: usize = 25;
const MAX_NAME_CHARS: usize = 48;
/// For each of the two names in the title of such a submenu.
const MAX_RANGE_CHARS: usize = 20;
/// On Linux the tick is only text. muda 0.22 clones a real tick's `Rc` on the tray's own thread
/// while the main thread drops it, which now and then corrupts the heap.
const HAS_REAL_TICKS: bool = !cfg!(target_os = "linux");

const ICON: Image<'_> = tauri::include_image!("../icons/64x64.png");
/// The menu names no more sites in trouble than this.
const MAX_TROUBLED: usize = 8;

pub struct Tray {
    icon: TrayIcon,
    /// Replacing a menu closes it, so that is done only when it would differ.
    shown: Option<Choices>,
    /// A click toggles a real tick by itself, even if it was the chosen one.
    was_clicked: Arc<AtomicBool>,
}

impl Tray {
    pub fn new(app: &AppHandle) -> Result<Self> {
        let was_clicked = Arc::new(AtomicBool::new(false));
        let clicks = Arc::clone(&was_clicked);
        let icon = TrayIconBuilder::new()
            .icon(ICON)
            .tooltip("Living Tree")
            .on_menu_event(move |app, event| {
                clicks.store(HAS_REAL_TICKS, Ordering::Relaxed);
                choose(app, event.id().as_ref());
            })
            .build(app)?;
        Ok(Self { icon, shown: None, was_clicked })
    }

    pub fn update(&mut self, app: &AppHandle) -> Result<()> {
        let choices = engine(app).choices();
        if self.was_clicked.swap(false, Ordering::Relaxed) || self.shown.as_ref() != Some(&choices)
        {
            self.icon.set_menu(Some(menu(app, &choices)?))?;
            let was = self.shown.as_ref().map_or(&[][..], |shown| &shown.troubled);
            if was != choices.troubled {
                self.icon.set_icon(Some(icon(choices.troubled.first())))?;
                self.icon.set_tooltip(Some(tooltip(&choices.troubled)))?;
            }
            self.shown = Some(choices);
        }
        Ok(())
    }
}

/// Trouble puts a bead in the corner: red with a bar for a site that is down, and plain amber otherwise.
fn icon(worst: Option<&Troubled>) -> Image<'static> {
    let Some(Troubled { is_down, .. }) = worst else { return ICON };
    let (side, mut rgba) = (ICON.width(), ICON.rgba().to_vec());
    let color = if *is_down { [0xe0, 0x32, 0x28, 0xff] } else { [0xf5, 0xb0, 0x20, 0xff] };
    for (index, pixel) in (0..).zip(rgba.chunks_exact_mut(4)) {
        // In radii of the bead, from its centre.
        let [x, y] = [index % side, index / side].map(|at| (at as f32 / side as f32 - 0.7) / 0.29);
        let is_white = x.hypot(y) > 0.84 || (*is_down && x.abs() < 0.5 && y.abs() < 0.16);
        if x.hypot(y) <= 1.0 {
            pixel.copy_from_slice(&if is_white { [0xff; 4] } else { color });
        }
    }
    Image::new_owned(rgba, side, ICON.height())
}

/// It names no site: Linux may read it as markup, and Windows drops an `&`.
fn tooltip(troubled: &[Troubled]) -> String {
    let down = troubled.iter().filter(|it| it.is_down).count();
    match troubled {
        [] => "Living Tree".into(),
        [only] => format!("Living Tree: {}", only.headline),
        _ if down == 0 => format!("Living Tree: {} sites need attention", troubled.len()),
        _ => format!("Living Tree: {down} down, of {} sites that need attention", troubled.len()),
    }
}

fn menu(app: &AppHandle, choices: &Choices) -> Result<Menu<Wry>> {
    let mut listed: Vec<_> = choices.sites.iter().collect();
    listed.sort_by_cached_key(|(_, name)| name.to_lowercase());
    let sites = Submenu::new(app, "Site", !listed.is_empty())?;
    for group in listed.chunks(SITES_PER_MENU) {
        let mut parent = sites.clone();
        if listed.len() > SITES_PER_MENU {
            let [first, last] = [0, group.len() - 1].map(|at| label(&group[at].1, MAX_RANGE_CHARS));
            parent = Submenu::new(app, format!("{first} – {last}"), true)?;
            sites.append(&parent)?;
        }
        for (id, name) in group {
            let is_shown = choices.shown_site.as_ref() == Some(id);
            parent.append(&*choice(app, format!("site:{id}"), name, is_shown)?)?;
        }
    }
    let scenes = Submenu::new(app, "Scene", true)?;
    for scene in SceneKind::ALL {
        scenes.append(&*choice(
            app,
            format!("scene:{scene}"),
            scene.title(),
            scene == choices.scene,
        )?)?;
    }
    let (pause_id, pause) = if choices.paused { ("resume", "Resume") } else { ("pause", "Pause") };
    let mut menu = MenuBuilder::new(app);
    for Troubled { id, name, headline, .. } in choices.troubled.iter().take(MAX_TROUBLED) {
        menu = menu
            .text(format!("trouble:{id}"), format!("{}: {headline}", label(name, MAX_NAME_CHARS)));
    }
    if choices.troubled.len() > MAX_TROUBLED {
        menu = menu
            .text("settings:more", format!("And {} more…", choices.troubled.len() - MAX_TROUBLED));
    }
    if !choices.troubled.is_empty() {
        menu = menu.separator();
    }
    menu.items(&[&sites, &scenes])
        .text(pause_id, pause)
        .separator()
        .text("settings", "Settings…")
        .text("quit", "Quit")
        .build()
}

fn choice(
    app: &AppHandle,
    id: String,
    text: &str,
    chosen: bool,
) -> Result<Box<dyn IsMenuItem<Wry>>> {
    let text = label(text, MAX_NAME_CHARS);
    Ok(if HAS_REAL_TICKS {
        Box::new(CheckMenuItem::with_id(app, id, text, true, chosen, None::<&str>)?)
    } else {
        let tick = if chosen { " ✓" } else { "" };
        Box::new(MenuItem::with_id(app, id, text + tick, true, None::<&str>)?)
    })
}

/// In a menu, a single `&` marks a shortcut.
fn label(text: &str, max_chars: usize) -> String {
    cut(text, max_chars).replace('&', "&&")
}

fn cut(text: &str, max_chars: usize) -> String {
    match text.chars().count() > max_chars {
        true => format!("{}…", text.chars().take(max_chars - 1).collect::<String>().trim_end()),
        false => text.to_owned(),
    }
}

fn choose(app: &AppHandle, id: &str) {
    let engine = engine(app);
    let action = match id.split_once(':').unwrap_or((id, "")) {
        ("site", site) => {
            SiteId::try_from(site.to_owned()).ok().map(|site| Action::Select { site })
        }
        // The window opens with the worst first.
        ("trouble", _) => return engine.open_settings(),
        ("scene", scene) => {
            Some(Action::SetPreference { path: "scene".into(), value: scene.into() })
        }
        ("pause" | "resume", _) => Some(Action::Pause { paused: id == "pause" }),
        ("settings", _) => return engine.open_settings(),
        ("quit", _) => return engine.quit(),
        _ => None,
    };
    if let Some(action) = action {
        tauri::async_runtime::spawn(async move {
            if let Err(error) = engine.act(action).await {
                engine.notify(error.to_string());
            }
        });
    }
}

#[test]
fn a_name_that_is_cut_says_so() {
    assert_eq!(label("Nettle Brewery & Sons", 8), "Nettle…");
    assert_eq!(label("Fern & Oak", 10), "Fern && Oak");
}
