//! What `inspect` prints for a tree.

use growth::{Budgets, Hormones, Skeleton};
use serde_json::{Value, json};

use crate::Subject;

pub(crate) fn inspect(subject: &Subject) -> Value {
    let site = &subject.snapshot;
    let (skeleton, budgets) =
        (Skeleton::grow(site.identity.seed(), subject.form), Budgets::of(site));
    let nodes = skeleton.nodes().iter().map(|node| {
        let parent = node.parent.map_or(-1, |parent| parent as i64);
        json!([node.position.x, node.position.y, parent, node.depth, node.position.z])
    });
    json!({
        "seed": site.identity.seed(),
        "hormones": Hormones::of(site),
        "canopyHue": site.identity.canopy_hue(),
        "leafBudget": budgets.leaves,
        "flowerCount": budgets.flowers,
        "butterflyCount": budgets.butterflies,
        "nodes": Value::from_iter(nodes),
        "shown": skeleton.shown(site.site_age_days),
    })
}
