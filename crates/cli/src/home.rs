//! The user's stored data, and their running app.

use std::sync::OnceLock;

use anyhow::Result;
use chrono::Utc;
use engine::Library;
use engine::control::{Control, Request};
use settings::Store;

use crate::output;

pub fn library() -> Result<Library> {
    Ok(Library::new(store()?, Utc::now))
}

pub fn control() -> Result<Control> {
    Ok(Control::of(&store()?))
}

/// A change is stored already, so an app that cannot be reached is only worth a warning.
pub fn tell_app(request: &Request) -> Result<()> {
    if let Err(error) = control()?.ask(request) {
        output::warn(error);
    }
    Ok(())
}

/// One for the whole run, so that it gives each warning once.
fn store() -> Result<Store> {
    static STORE: OnceLock<Store> = OnceLock::new();
    let store = Store::open(output::warn)?;
    Ok(STORE.get_or_init(|| store).clone())
}
