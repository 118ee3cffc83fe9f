//! The benchmark's table. `docs/performance.md` gives the method and the figures.

use anyhow::Result;
use clap::ValueEnum;

use crate::figures::Figures;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// Growth, frame preparation and the stream, in Rust alone
    Native,
    /// The oak against the floor: frames, memory, stream and start
    Oak,
    /// A covered wallpaper against an idle page
    Paused,
    /// A wallpaper that has let go, gentle motion, and the first picture of a second start
    Resting,
    /// A grove of 200 sites against the floor
    Grove,
    /// A time-lapse against single pictures
    Timelapse,
    /// Watching 200 sites, of which 20 hang
    Watch,
    /// Each land, species and season against the summer oak in the valley
    Worlds,
    /// The other scenes, 4K and three monitors
    Others,
}

/// No parts means all.
pub fn run(parts: &[Part], json: bool) -> Result<()> {
    let mut figures = Figures::new();
    for part in Part::value_variants().iter().filter(|it| parts.is_empty() || parts.contains(it)) {
        figures.extend(match part {
            Part::Native => crate::native::measure()?,
            #[cfg(target_os = "linux")]
            Part::Oak => crate::app::measure::oak(),
            #[cfg(target_os = "linux")]
            Part::Paused => crate::app::measure::paused(),
            #[cfg(target_os = "linux")]
            Part::Resting => crate::app::resting::measure(),
            #[cfg(target_os = "linux")]
            Part::Grove => crate::app::grove::measure(),
            #[cfg(target_os = "linux")]
            Part::Timelapse => crate::app::clips::measure(),
            #[cfg(target_os = "linux")]
            Part::Watch => crate::app::watch::measure(),
            #[cfg(target_os = "linux")]
            Part::Worlds => crate::app::worlds::measure(),
            #[cfg(target_os = "linux")]
            Part::Others => crate::app::measure::others(),
            #[cfg(not(target_os = "linux"))]
            _ => anyhow::bail!(
                "Only the native part runs outside Linux: `cargo xtask bench native`."
            ),
        });
    }
    let figure = |name| figures.iter().find(|(key, _)| key == name).map(|(_, value)| *value);
    if let Some((prepare, floor)) = figure("prepareMs").zip(figure("floorFrameCpuMs")) {
        figures.push(("prepareRatio".into(), prepare / floor));
    }
    if json {
        println!("{:#}", serde_json::Value::from_iter(figures));
    } else {
        figures.iter().for_each(|(key, value)| println!("{key:<32}{value:>12.4}"));
    }
    Ok(())
}
