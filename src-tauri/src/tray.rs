//! The tray icon and its menu.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use engine::{Action, Event, Overview};
use scenes::SceneKind;
use settings::{Preferences, SiteId};
use tauri::menu::{CheckMenuItem, IsMenuItem, Menu, MenuBuilder, MenuItem, Submenu};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Result, Wry};

use crate::engine;

/// A longer list is split into submenus of this many sites, in alphabetical order.
const SITES_PER_MENU: usize = 25;
const MAX_NAME_CHARS: usize = 48;
/// On Linux the tick is only text. muda 0.22 clones a real tick's `Rc` on the tray's own thread
/// while the main thread drops it, which now and then corrupts the heap.
const HAS_REAL_TICKS: bool = !cfg!(target_os = "linux");

pub struct Tray {
    icon: TrayIcon,
    /// Replacing a menu closes it, so that is done only when it would differ.
    shown: Option<Contents>,
    /// A click toggles a real tick by itself, even if it was the chosen one.
    was_clicked: Arc<AtomicBool>,
}

#[derive(PartialEq)]
struct Contents {
    sites: Vec<(String, SiteId, bool)>,
    scene: SceneKind,
    paused: bool,
}

impl Tray {
    pub fn new(app: &AppHandle) -> Result<Self> {
        let was_clicked = Arc::new(AtomicBool::new(false));
        let clicks = Arc::clone(&was_clicked);
        let icon = TrayIconBuilder::new()
            .icon(tauri::include_image!("../icons/64x64.png"))
            .tooltip("Living Tree")
            .on_menu_event(move |app, event| {
                clicks.store(HAS_REAL_TICKS, Ordering::Relaxed);
                choose(app, event.id().as_ref());
            })
            .build(app)?;
        Ok(Self { icon, shown: None, was_clicked })
    }

    pub fn update(&mut self, app: &AppHandle) -> Result<()> {
        let contents = Contents::of(engine(app).overview());
        if self.was_clicked.swap(false, Ordering::Relaxed) || self.shown.as_ref() != Some(&contents)
        {
            self.icon.set_menu(Some(contents.menu(app)?))?;
            self.shown = Some(contents);
        }
        Ok(())
    }
}

impl Contents {
    fn of(Overview { sites, preferences, paused, .. }: Overview) -> Self {
        let mut sites: Vec<_> = sites.into_iter().map(|it| (it.name, it.id, it.active)).collect();
        sites.sort_by_cached_key(|(name, ..)| name.to_lowercase());
        Self { sites, scene: preferences.scene, paused }
    }

    fn menu(&self, app: &AppHandle) -> Result<Menu<Wry>> {
        let sites = Submenu::new(app, "Site", !self.sites.is_empty())?;
        for group in self.sites.chunks(SITES_PER_MENU) {
            let mut parent = sites.clone();
            if let [(first, ..), .., (last, ..)] | [(first @ last, ..)] = group
                && self.sites.len() > SITES_PER_MENU
            {
                parent =
                    Submenu::new(app, format!("{} – {}", label(first, 12), label(last, 12)), true)?;
                sites.append(&parent)?;
            }
            for (name, id, active) in group {
                parent.append(&*choice(app, format!("site:{id}"), name, *active)?)?;
            }
        }
        let scenes = Submenu::new(app, "Scene", true)?;
        for scene in SceneKind::ALL {
            let mut name = scene.to_string();
            name[..1].make_ascii_uppercase();
            scenes.append(&*choice(app, format!("scene:{scene}"), &name, scene == self.scene)?)?;
        }
        let (pause_id, pause) = if self.paused { ("resume", "Resume") } else { ("pause", "Pause") };
        MenuBuilder::new(app)
            .items(&[&sites, &scenes])
            .text(pause_id, pause)
            .separator()
            .text("settings", "Settings…")
            .text("quit", "Quit")
            .build()
    }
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
    text.chars().take(max_chars).collect::<String>().replace('&', "&&")
}

fn choose(app: &AppHandle, id: &str) {
    let engine = engine(app);
    let action = match id.split_once(':').unwrap_or((id, "")) {
        ("site", site) => {
            SiteId::try_from(site.to_owned()).ok().map(|site| Action::Select { site })
        }
        ("scene", scene) => scene.parse().ok().map(|scene| {
            let from = engine.overview().preferences;
            Action::Prefer { to: Preferences { scene, ..from.clone() }.into(), from: from.into() }
        }),
        ("pause" | "resume", _) => Some(Action::Pause { paused: id == "pause" }),
        ("settings", _) => return engine.emit(Event::OpenSettings),
        ("quit", _) => return engine.emit(Event::Quit),
        _ => None,
    };
    if let Some(action) = action {
        tauri::async_runtime::spawn(async move {
            if let Err(error) = engine.act(action).await {
                log::warn!("{error}");
            }
        });
    }
}
