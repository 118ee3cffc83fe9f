//! Reads JSON so that a value that we do not know costs only its own field.
//!
//! serde's `DefaultOnError` would do less: it tells nobody, and falls back on the type's default
//! rather than the field's.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// Past this many bad values in one go, whole top-level fields are given up, to bound the work.
const MAX_SINGLE_REPAIRS: usize = 100;

/// A value that was passed over.
#[derive(Debug, PartialEq)]
pub(crate) struct Skipped {
    /// Such as `preferences.placement`. It has no indexes, which change as a list does.
    pub path: String,
    pub cause: String,
}

#[derive(Clone, PartialEq)]
enum Step {
    Key(String),
    Index(usize),
}

/// Leaves out each value that `T` cannot take, and each object that is incomplete without it.
/// It fails only if that would leave nothing.
pub(crate) fn read<T: DeserializeOwned>(
    mut json: Value,
    skipped: &mut Vec<Skipped>,
) -> Result<T, String> {
    let mut last_removed = Vec::new();
    for repairs in 0.. {
        let (mut path, cause) = match try_read(&json) {
            Ok(value) => return Ok(value),
            Err(fault) => fault,
        };
        path.extend(culprit::<T>(&json, &path, &cause));
        path.truncate(if repairs < MAX_SINGLE_REPAIRS { usize::MAX } else { 1 });
        remove(&mut json, &path).ok_or(cause.clone())?;
        // An object that goes with its one bad field is the same fault, not another.
        if last_removed.split_last().is_none_or(|(_, parent)| parent != path) {
            let keys = path.iter().filter_map(|step| match step {
                Step::Key(key) => Some(key.as_str()),
                Step::Index(_) => None,
            });
            skipped.push(Skipped { path: keys.collect::<Vec<_>>().join("."), cause });
        }
        last_removed = path;
    }
    unreachable!("each repair removes a value")
}

fn try_read<T: DeserializeOwned>(json: &Value) -> Result<T, (Vec<Step>, String)> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let steps = error.path().iter().map_while(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(Step::Key(key.clone())),
            Segment::Unknown => None,
        });
        (steps.collect(), error.inner().to_string())
    })
}

/// serde blames a whole object for a bad key, or for a bad value among its flattened fields. This
/// finds the one entry without which the fault is gone.
fn culprit<T: DeserializeOwned>(json: &Value, path: &[Step], cause: &str) -> Option<Step> {
    let mut json = json.clone();
    let keys: Vec<String> =
        at(&mut json, path)?.as_object()?.keys().take(MAX_SINGLE_REPAIRS).cloned().collect();
    for key in keys {
        let value = at(&mut json, path)?.as_object_mut()?.remove(&key)?;
        let is_cured = try_read::<T>(&json).err().is_none_or(|(other_path, other_cause)| {
            other_path != path
                || (other_cause != cause && !other_cause.starts_with("missing field"))
        });
        if is_cured {
            return Some(Step::Key(key));
        }
        at(&mut json, path)?.as_object_mut()?.insert(key, value);
    }
    None
}

fn at<'a>(json: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    path.iter().try_fold(json, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

fn remove(json: &mut Value, path: &[Step]) -> Option<Value> {
    let (last, parent) = path.split_last()?;
    match (at(json, parent)?, last) {
        (Value::Object(entries), Step::Key(key)) => entries.remove(key),
        (Value::Array(items), Step::Index(index)) if *index < items.len() => {
            Some(items.remove(*index))
        }
        _ => None,
    }
}
