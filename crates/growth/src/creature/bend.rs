//! The big curves of the arms, which come from the data: a spell of like records bends them one way.

use super::Step;

/// How much of its value a running mean renews in a step, for a stem of [`USUAL_STEPS`]. Two in a row
/// feel about a month of days, and leave no corners.
const RENEWAL: f64 = 0.045;
const USUAL_STEPS: f64 = 730.0;

/// A spell that is this many times the stem's usual one bends as tightly as any can.
const STRONGEST: f64 = 2.4;

/// Weaker spells than this, in radians of push, are not magnified into curves.
const FAINTEST: f64 = 1e-3;

/// For each step, how its spell bends an arm: from −2.4 to 2.4, and about 1 either way as a rule.
/// It depends on no later step, and its scale on the stem alone.
pub(super) fn bends(steps: &[Step], stem: usize) -> Vec<f64> {
    let renewal = (RENEWAL * USUAL_STEPS / stem.max(1) as f64).min(0.1);
    let mut means = [0.0; 2];
    let spell = |step: &Step| {
        means[0] += renewal * (step.push - means[0]);
        means[1] += renewal * (means[0] - means[1]);
        means[1]
    };
    let spells: Vec<f64> = steps.iter().map(spell).collect();
    let usual = spells[..stem].iter().map(|it| it * it).sum::<f64>() / stem.max(1) as f64;
    let usual = libm::sqrt(usual).max(FAINTEST);
    spells.iter().map(|spell| STRONGEST * libm::tanh(spell / usual / STRONGEST)).collect()
}
