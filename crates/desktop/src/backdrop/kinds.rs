//! Where each desktop keeps its wallpaper, through its own command.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{BackdropError, Group, Registry, plasma};
use crate::Monitor;

const XFCE_ZOOMED: &str = "5";

/// A desktop whose own wallpaper we can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BackdropKind {
    Xfce,
    Mate,
    Kde,
    /// Plasma on Wayland, with a wallpaper type of ours that can turn [`SeeThrough`](crate::SeeThrough).
    KdeWayland,
    Gnome,
    Cinnamon,
    Windows,
}

impl BackdropKind {
    /// One that draws its wallpaper and its icons in one opaque X11 window, by that window's class in
    /// lower case.
    #[cfg(target_os = "linux")]
    pub(crate) fn of_class(class: &str) -> Option<Self> {
        let programs =
            [("xfdesktop", Self::Xfce), ("caja", Self::Mate), ("plasmashell", Self::Kde)];
        programs.into_iter().find(|(name, _)| class.contains(name)).map(|(_, desktop)| desktop)
    }

    /// The others have one picture for all monitors.
    pub fn has_picture_per_monitor(self) -> bool {
        matches!(self, Self::Xfce | Self::Kde | Self::KdeWayland)
    }

    /// Whether the desktop at times shows its own wallpaper in place of our window, as in an overview.
    pub fn shows_beside_window(self) -> bool {
        matches!(self, Self::Gnome | Self::Cinnamon | Self::KdeWayland)
    }

    pub(super) fn settings_for(
        self,
        monitor: &Monitor,
        picture: &Path,
    ) -> Result<Vec<Group>, BackdropError> {
        let path = picture.display().to_string();
        let uri = url::Url::from_file_path(picture).map(String::from).unwrap_or_default();
        // GVariant's text format reads a JSON string.
        let [quoted_path, quoted_uri] = [&path, &uri].map(|text| json!(text).to_string());
        let zoomed = |key, value| group("", &[(key, value), ("picture-options", "'zoom'")]);
        Ok(match self {
            Self::Xfce => xfce_settings(monitor, &path)?,
            Self::Mate => vec![zoomed("picture-filename", &quoted_path)],
            Self::Cinnamon => vec![zoomed("picture-uri", &quoted_uri)],
            Self::Gnome => {
                let mut settings = zoomed("picture-uri", &quoted_uri);
                // GNOME 42 brought it.
                let dark = "picture-uri-dark";
                settings.extend(self.get(dark).is_ok().then(|| (dark.into(), quoted_uri.clone())));
                vec![settings]
            }
            Self::Kde => plasma::picture_settings(monitor, &uri)?,
            Self::KdeWayland => plasma::see_through_settings(monitor, &uri)?,
            Self::Windows => vec![group("", &[("path", &path)])],
        })
    }

    fn gsettings(self, verb: &str, arguments: &[&str]) -> Result<String, BackdropError> {
        let schema = match self {
            Self::Mate => "org.mate.background",
            Self::Cinnamon => "org.cinnamon.desktop.background",
            _ => "org.gnome.desktop.background",
        };
        run("gsettings", &[&[verb, schema], arguments].concat())
    }
}

impl Registry for BackdropKind {
    fn get(&self, key: &str) -> Result<Option<String>, BackdropError> {
        match self {
            Self::Xfce => {
                let is_set = xfconf(&["--list"])?.lines().any(|line| line == key);
                is_set.then(|| xfconf(&["--property", key])).transpose()
            }
            Self::Mate | Self::Gnome | Self::Cinnamon => self.gsettings("get", &[key]).map(Some),
            Self::Kde | Self::KdeWayland => plasma::get(key),
            #[cfg(windows)]
            Self::Windows => crate::windows::wallpaper().map(Some).map_err(BackdropError::new),
            #[cfg(not(windows))]
            Self::Windows => Ok(None),
        }
    }

    fn set(&self, key: &str, value: Option<&str>) -> Result<(), BackdropError> {
        match (self, value) {
            (Self::Xfce, Some(value)) => {
                let kind = match key.rsplit('/').next() {
                    Some("image-style") => "int",
                    Some("backdrop-cycle-enable") => "bool",
                    _ => "string",
                };
                xfconf(&["--property", key, "--create", "--type", kind, "--set", value]).map(drop)
            }
            (Self::Xfce, None) => xfconf(&["--property", key, "--reset"]).map(drop),
            (Self::Mate | Self::Gnome | Self::Cinnamon, Some(value)) => {
                self.gsettings("set", &[key, value])?;
                // Without its service, gsettings warns and still reports success.
                let is_lost = value.contains(super::Backdrop::PICTURE_PREFIX)
                    && !super::is_ours(self.get(key)?);
                if is_lost { Err(BackdropError::new("gsettings stored nothing")) } else { Ok(()) }
            }
            (Self::Mate | Self::Gnome | Self::Cinnamon, None) => {
                self.gsettings("reset", &[key]).map(drop)
            }
            (Self::Kde | Self::KdeWayland, value) => plasma::set(key, value.unwrap_or_default()),
            #[cfg(windows)]
            (Self::Windows, value) => {
                crate::windows::set_wallpaper(value.unwrap_or_default()).map_err(BackdropError::new)
            }
            #[cfg(not(windows))]
            (Self::Windows, _) => Err(BackdropError::new("this is not Windows")),
        }
    }
}

pub(super) fn group(prefix: &str, settings: &[(&str, &str)]) -> Group {
    settings.iter().map(|(name, value)| (format!("{prefix}{name}"), value.to_string())).collect()
}

fn xfce_settings(monitor: &Monitor, picture: &str) -> Result<Vec<Group>, BackdropError> {
    let workspaces = format!("/backdrop/screen0/monitor{}/workspace", monitor.name);
    let keys = xfconf(&["--list"])?;
    let known = keys.lines().filter_map(|key| key.strip_prefix(&workspaces)?.split('/').next());
    let settings =
        [("last-image", picture), ("image-style", XFCE_ZOOMED), ("backdrop-cycle-enable", "false")];
    let numbers: BTreeSet<_> = known.chain(["0"]).collect();
    Ok(numbers.iter().map(|number| group(&format!("{workspaces}{number}/"), &settings)).collect())
}

fn xfconf(arguments: &[&str]) -> Result<String, BackdropError> {
    run("xfconf-query", &[&["--channel", "xfce4-desktop"], arguments].concat())
}

pub(super) fn run(program: &str, arguments: &[&str]) -> Result<String, BackdropError> {
    let failure = |why: &str| BackdropError(format!("{program}: {}", why.trim()));
    let output = Command::new(program)
        .args(arguments)
        .output()
        .map_err(|error| failure(&error.to_string()))?;
    let [said, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        Ok(said.trim_end_matches('\n').to_owned())
    } else {
        Err(failure(&complaint))
    }
}
