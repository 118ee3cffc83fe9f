//! The desktop's own wallpaper. Our still goes there where no window of ours can be seen, and the
//! user's comes back afterwards.

mod kinds;
mod plasma;
mod see_through;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::kinds::BackdropKind;
pub use self::see_through::SeeThrough;
use crate::Monitor;

#[derive(Debug, thiserror::Error)]
#[error("The desktop's wallpaper setting could not be reached: {0}")]
pub struct BackdropError(String);

impl BackdropError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The settings that we have changed, with what the user had. It is stored before they change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backdrop {
    desktop: BackdropKind,
    /// By the setting that names a picture.
    changes: BTreeMap<String, Originals>,
}

/// The user's values of a picture's setting and of those that go with it. `None` was not set.
type Originals = BTreeMap<String, Option<String>>;

/// A place where wallpaper settings are read and written.
trait Registry {
    fn get(&self, key: &str) -> Result<Option<String>, BackdropError>;
    fn set(&self, key: &str, value: Option<&str>) -> Result<(), BackdropError>;
}

/// Settings with the values that we want, the picture's first.
type Group = Vec<(String, String)>;

impl Backdrop {
    pub fn new(desktop: BackdropKind) -> Self {
        Self { desktop, changes: BTreeMap::new() }
    }

    pub fn desktop(&self) -> BackdropKind {
        self.desktop
    }

    /// Shows `picture` on a monitor. `keep` must store this record, or else nothing is changed.
    pub fn show<E: From<BackdropError>>(
        &mut self,
        monitor: &Monitor,
        picture: &Path,
        keep: impl FnOnce(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let desktop = self.desktop;
        self.change(&desktop, &desktop.settings_for(monitor, picture)?, keep)
    }

    /// Brings back the user's pictures, except where they have chosen another since.
    pub fn restore(&self) -> Result<(), BackdropError> {
        self.change_back(&self.desktop)?;
        if self.desktop == BackdropKind::KdeWayland {
            see_through::uninstall();
        }
        Ok(())
    }

    fn change<E: From<BackdropError>>(
        &mut self,
        registry: &impl Registry,
        groups: &[Group],
        keep: impl FnOnce(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        for group in groups {
            let picture_key = &group[0].0;
            if !is_ours(registry.get(picture_key)?) {
                let earlier = self.changes.get(picture_key);
                // A new choice of the user's may have left our picture in another of the settings.
                let original = |(key, _): &(String, _)| match registry.get(key)? {
                    value if is_ours(value.clone()) => {
                        Ok((key.clone(), earlier.and_then(|it| it.get(key).cloned()).flatten()))
                    }
                    value => Ok((key.clone(), value)),
                };
                let originals = group.iter().map(original).collect::<Result<_, BackdropError>>()?;
                self.changes.insert(picture_key.clone(), originals);
            }
        }
        keep(self)?;
        Ok(groups.iter().flatten().try_for_each(|(key, value)| registry.set(key, Some(value)))?)
    }

    fn change_back(&self, registry: &impl Registry) -> Result<(), BackdropError> {
        for (picture_key, originals) in &self.changes {
            let is_untouched = is_ours(registry.get(picture_key)?);
            // The picture's setting goes last, so that a restoring that is cut short can be done again.
            let (picture, others): (Vec<_>, Vec<_>) =
                originals.iter().partition(|(key, _)| *key == picture_key);
            for (key, value) in others.into_iter().chain(picture) {
                if is_untouched || is_ours(registry.get(key)?) {
                    registry.set(key, value.as_deref())?;
                }
            }
        }
        Ok(())
    }

    /// The name of each picture that is given to [`Self::show`] must start with this.
    pub const PICTURE_PREFIX: &str = "living-tree-still-";
}

fn is_ours(picture: Option<String>) -> bool {
    picture
        .is_some_and(|path| path.contains(Backdrop::PICTURE_PREFIX) || path == see_through::PLUGIN)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    type Table = RefCell<BTreeMap<String, String>>;

    impl Registry for Table {
        fn get(&self, key: &str) -> Result<Option<String>, BackdropError> {
            Ok(self.borrow().get(key).cloned())
        }

        fn set(&self, key: &str, value: Option<&str>) -> Result<(), BackdropError> {
            match value {
                Some(value) => self.borrow_mut().insert(key.into(), value.into()),
                None => self.borrow_mut().remove(key),
            };
            Ok(())
        }
    }

    fn with_picture(path: &str) -> Table {
        RefCell::new([("image".into(), path.into())].into())
    }

    fn show(backdrop: &mut Backdrop, table: &Table, is_disk_full: bool) {
        let picture = format!("/{}a.png", Backdrop::PICTURE_PREFIX);
        let group = vec![("image".into(), picture), ("style".into(), "zoom".into())];
        let keep =
            |_: &Backdrop| if is_disk_full { Err(BackdropError("full".into())) } else { Ok(()) };
        assert_eq!(backdrop.change(table, &[group], keep).is_err(), is_disk_full);
    }

    #[test]
    fn the_users_latest_own_picture_comes_back_and_never_one_of_ours() {
        let (mut backdrop, table) = (Backdrop::new(BackdropKind::Xfce), with_picture("cat.jpg"));
        show(&mut backdrop, &table, false);
        show(&mut backdrop, &table, false);
        assert_eq!(table.borrow()["style"], "zoom");
        backdrop.change_back(&table).unwrap();
        assert_eq!(table, with_picture("cat.jpg"));

        table.set("image", Some("dog.jpg")).unwrap();
        show(&mut backdrop, &table, false);
        backdrop.change_back(&table).unwrap();
        assert_eq!(table, with_picture("dog.jpg"));
    }

    #[test]
    fn a_picture_chosen_meanwhile_stays() {
        let (mut backdrop, table) = (Backdrop::new(BackdropKind::Xfce), with_picture("cat.jpg"));
        show(&mut backdrop, &table, false);
        table.set("image", Some("dog.jpg")).unwrap();
        backdrop.change_back(&table).unwrap();
        assert_eq!(table.borrow()["image"], "dog.jpg");
    }

    #[test]
    fn a_new_light_picture_leaves_none_of_ours_as_the_dark_one() {
        let picture = format!("/{}a.png", Backdrop::PICTURE_PREFIX);
        let groups = [kinds::group("", &[("image", &picture), ("dark", &picture)])];
        for is_shown_again in [false, true] {
            let (mut backdrop, table) =
                (Backdrop::new(BackdropKind::Gnome), with_picture("cat.jpg"));
            let keep = |_: &Backdrop| Ok::<_, BackdropError>(());
            table.set("dark", Some("owl.jpg")).unwrap();
            backdrop.change(&table, &groups, keep).unwrap();
            table.set("image", Some("dog.jpg")).unwrap();
            if is_shown_again {
                backdrop.change(&table, &groups, keep).unwrap();
            }
            backdrop.change_back(&table).unwrap();
            assert!(table.borrow().values().eq(["owl.jpg", "dog.jpg"]), "{table:?}");
        }
    }

    #[test]
    fn nothing_changes_unless_the_original_could_be_stored() {
        let table = with_picture("cat.jpg");
        show(&mut Backdrop::new(BackdropKind::Xfce), &table, true);
        assert_eq!(table, with_picture("cat.jpg"));
    }
}
