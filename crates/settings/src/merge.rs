//! Saves only what has changed, so that all else in a file stays as a person or a later version
//! wrote it.

use std::collections::HashMap;

use serde_json::Value;

/// `original` with the changes that lead from `before` to `after`, and with the keys that it lacks.
/// `before` is what was understood of it. Items of lists are matched by their `id`.
pub(crate) fn merge(original: Value, before: &Value, after: &Value) -> Value {
    match (original, before, after) {
        (Value::Object(mut merged), Value::Object(before), Value::Object(after)) => {
            merged.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, after) in after {
                let value = match (merged.remove(key), before.get(key)) {
                    (Some(original), Some(before)) => merge(original, before, after),
                    _ => after.clone(),
                };
                merged.insert(key.clone(), value);
            }
            merged.into()
        }
        (Value::Array(original), Value::Array(before), Value::Array(after))
            if before != after && before.iter().chain(after).all(|item| id(item).is_some()) =>
        {
            merge_items(original, before, after).into()
        }
        (original, before, after) if before == after => original,
        (_, _, after) => after.clone(),
    }
}

/// Items that were not understood follow the others.
fn merge_items(original: Vec<Value>, before: &[Value], after: &[Value]) -> Vec<Value> {
    let (mut understood, mut others) = (HashMap::new(), Vec::new());
    let mut before = before.iter().peekable();
    for item in original {
        match before.next_if(|before| id(before) == id(&item)) {
            Some(before) => drop(understood.insert(id(before), (item, before))),
            None => others.push(item),
        }
    }
    let merged = after.iter().map(|after| match understood.remove(&id(after)) {
        Some((original, before)) => merge(original, before, after),
        None => after.clone(),
    });
    merged.chain(others).collect()
}

fn id(item: &Value) -> Option<&str> {
    item.get("id")?.as_str()
}
