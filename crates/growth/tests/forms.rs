//! The forms that we grow ourselves: frozen, and never malformed.

use glam::DVec3;
use living_tree_growth::{Form, Joint, Skeleton};

/// FNV-1a over every bit of every node, and over how many show on some days.
fn fingerprint(seed: u32, form: Form) -> u64 {
    let skeleton = Skeleton::grow(seed, form);
    let nodes = skeleton.nodes().iter().flat_map(|node| {
        let [x, y, z] = node.position.to_array().map(f64::to_bits);
        [x, y, z, node.parent.unwrap_or(0) as u64, node.depth.into()]
    });
    let counts = [0, 7, 29, 30, 180, 730, 1825, 3650].map(|days| skeleton.shown(days).len() as u64);
    let bytes = nodes.chain(counts).flat_map(u64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

// A stored site keeps its skeleton in every release. If this fails, add a form; do not edit these.
#[test]
fn skeletons_are_frozen() {
    assert_eq!(
        [0, 1, 2_647_223_841, u32::MAX].map(|seed| fingerprint(seed, Form::Oak)),
        [
            0x6e17_66f4_cb79_4446,
            0xd301_6c42_4ff6_822e,
            0x4279_f50b_044f_cd84,
            0xa3e0_20a0_973d_1f0a
        ]
    );
    assert_eq!(
        [Form::Willow, Form::Pine, Form::Birch]
            .map(|form| [1, u32::MAX].map(|seed| fingerprint(seed, form))),
        [
            [0x82d4_75de_c14b_aeb2, 0x72de_b257_ce12_a23e],
            [0x1110_0fd6_b13d_287e, 0xefe3_2c19_7c50_93af],
            [0x031f_f604_c7c4_4777, 0x504a_e23a_8aa3_9d10]
        ]
    );
}

fn bounds(joints: &[Joint]) -> (DVec3, DVec3) {
    joints.iter().fold((DVec3::ZERO, DVec3::ZERO), |(low, high), joint| {
        (low.min(joint.position), high.max(joint.position))
    })
}

/// What is measured of each tree, and the range in which it looks like its kind.
fn measurements(
    skeleton: &Skeleton,
    form: Form,
) -> Vec<(&'static str, f64, std::ops::RangeInclusive<f64>)> {
    let joints = skeleton.reveal(3650);
    let count = joints.len() as f64;
    let (low, high) = bounds(&joints);
    let (young_low, young_high) = bounds(&skeleton.reveal(730));
    let (width, height) = (high.x - low.x, -low.y);
    let share = |holds: &dyn Fn(&Joint) -> bool| {
        joints.iter().filter(|joint| holds(joint)).count() as f64 / count
    };
    let mut children = vec![0; joints.len()];
    joints.iter().filter_map(|joint| joint.parent).for_each(|parent| children[parent] += 1);
    let lowest_twig = joints
        .iter()
        .filter(|joint| joint.position.x.abs() > 110.0)
        .map(|joint| -joint.position.y)
        .fold(f64::MAX, f64::min);
    let column_share =
        |column: i32| share(&|joint| ((joint.position.x - low.x) / width * 5.0) as i32 == column);
    let slowest_day =
        (0..120).map(|day| skeleton.shown(day + 1).len() - skeleton.shown(day).len()).min();
    let falling = |joint: &Joint| {
        let step = joint.position - joints[joint.parent.unwrap_or(0)].position;
        step.y > 0.8 * step.length()
    };
    let stems = |joint: &&Joint| {
        let is_above = |joint: &Joint| -joint.position.y > 0.12 * height;
        is_above(joint) && !is_above(&joints[joint.parent.unwrap()]) && joint.carried > 100
    };
    // Oak, willow, pine, birch.
    let of = |ranges: [(f64, f64); 4]| {
        let (least, most) = ranges[[Form::Oak, Form::Willow, Form::Pine, Form::Birch]
            .iter()
            .position(|it| *it == form)
            .unwrap()];
        least..=most
    };
    vec![
        (
            "nodes",
            count,
            of([(3500.0, 8500.0), (3500.0, 8500.0), (2000.0, 9500.0), (2000.0, 8500.0)]),
        ),
        ("nodes shown at ten years", count / skeleton.nodes().len() as f64, 1.0..=1.0),
        ("height", height, 680.0..=1200.0),
        (
            "width over height",
            width / height,
            of([(0.85, 1.9), (0.75, 1.7), (0.6, 1.7), (0.4, 1.0)]),
        ),
        (
            "depth over width",
            (high.z - low.z) / width,
            of([(0.35, 0.95), (0.25, 0.95), (0.2, 0.95), (0.25, 1.1)]),
        ),
        (
            "share left of the foot",
            share(&|joint| joint.position.x < 0.0),
            of([(0.28, 0.72), (0.2, 0.8), (0.2, 0.8), (0.2, 0.8)]),
        ),
        (
            "share in the emptiest fifth",
            (0..5).map(column_share).fold(1.0, f64::min),
            of([(0.02, 0.2), (0.02, 0.2), (0.02, 0.2), (0.005, 0.2)]),
        ),
        (
            "share that are tips",
            share(&|joint| joint.carried == 1),
            of([(0.15, 0.35), (0.1, 0.35), (0.15, 0.35), (0.15, 0.35)]),
        ),
        (
            "share that hang",
            share(&falling),
            of([(0.0, 0.15), (0.35, 0.8), (0.0, 0.02), (0.05, 0.35)]),
        ),
        (
            "stems",
            joints.iter().filter(stems).count() as f64,
            of([(1.0, 2.0), (1.0, 1.0), (1.0, 1.0), (2.0, 3.0)]),
        ),
        (
            "most children",
            children.into_iter().max().unwrap().into(),
            of([(2.0, 3.0), (2.0, 4.0), (2.0, 20.0), (2.0, 4.0)]),
        ),
        (
            "clearance under the crown",
            lowest_twig / height,
            of([(0.08, 0.4), (0.05, 0.4), (0.08, 0.5), (0.08, 0.5)]),
        ),
        (
            "breadth at two years",
            (young_high.x - young_low.x) / width,
            of([(0.35, 0.85), (0.35, 1.0), (0.35, 1.0), (0.35, 1.0)]),
        ),
        (
            "height at two years",
            -young_low.y / height,
            of([(0.55, 0.92), (0.55, 1.0), (0.55, 1.0), (0.55, 1.0)]),
        ),
        ("nodes of the sprout", skeleton.shown(0).len() as f64, 2.0..=3.0),
        ("nodes added on the slowest early day", slowest_day.unwrap() as f64, 1.0..=2.0),
    ]
}

#[test]
fn two_thousand_of_each_differ_and_none_is_malformed() {
    let forms = [Form::Oak, Form::Willow, Form::Pine, Form::Birch];
    assert_eq!(forms.map(faults), [[""; 0]; 4]);
}

fn faults(form: Form) -> Vec<&'static str> {
    let measure = |half: u32| {
        (0..1000_u32)
            .map(|index| {
                measurements(
                    &Skeleton::grow((2 * index + half).wrapping_mul(2_654_435_761), form),
                    form,
                )
            })
            .collect::<Vec<_>>()
    };
    let trees = std::thread::scope(|scope| {
        [0, 1]
            .map(|half| scope.spawn(move || measure(half)))
            .map(|thread| thread.join().unwrap())
            .concat()
    });
    let mut faults = Vec::new();
    for (index, (name, _, allowed)) in trees[0].iter().enumerate() {
        let values = trees.iter().map(|tree| tree[index].1);
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        println!("{form}, {name}: {least:.2} to {most:.2}");
        let is_uniform = ["height", "width over height"].contains(name)
            && most < if form == Form::Oak { 1.3 } else { 1.2 } * least;
        if !allowed.contains(&least) || !allowed.contains(&most) || is_uniform {
            faults.push(*name);
        }
    }
    faults
}
