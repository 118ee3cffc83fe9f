//! The grove: all of the user's sites as one wood.

mod site;

use serde_json::{Value, json};

pub use self::site::{GroveOptions, GroveSite, Standing};
use crate::{Options, Subject};

pub(crate) fn inspect(subject: &Subject, _: &Options) -> Value {
    let tree = |it: &GroveSite| json!({ "id": it.id, "name": it.name, "state": it.state });
    json!({ "trees": Value::from_iter(subject.grove.iter().map(tree)) })
}
