//! Judges from a page's frame times how much it can draw.

use paint::Report;
use scenes::{Options, Quality};

/// A GPU paints a frame in a few milliseconds. The best of this many samples is held against that.
const PAINT_SAMPLES: u32 = 8;
const GPU_BASE_MS: f32 = 6.0;
const GPU_MS_PER_MEGAPIXEL: f32 = 3.0;

/// Frames are counted over this long, so that one hiccup decides nothing.
const SPELL_SECONDS: f32 = 5.0;
/// Shares of the frames that reached the screen. Between the two, nothing changes.
const STRUGGLING: f32 = 0.75;
const AT_EASE: f32 = 0.95;
/// How long to be at ease before stepping up. It doubles each time that turns out to be a mistake.
const FIRST_PATIENCE_SECONDS: f32 = 30.0;
const MAX_PATIENCE_SECONDS: f32 = 3600.0;

/// The most frames a second, the most detail and the share of the resolution.
const STEPS: [(u32, Quality, f32); 6] = [
    (60, Quality::High, 1.0),
    (30, Quality::High, 1.0),
    (20, Quality::High, 1.0),
    (20, Quality::Low, 1.0),
    (15, Quality::Low, 0.75),
    (10, Quality::Low, 0.5),
];

#[derive(Debug, Default)]
pub(crate) struct Gauge {
    slow_paints: u32,
    has_gpu: bool,
    step: usize,
    is_spent: bool,
    spell: Spell,
    seconds_at_ease: f32,
    mistakes: i32,
    is_on_trial: bool,
}

/// What has been counted since the last judgement.
#[derive(Debug, Default)]
struct Spell {
    seconds: f32,
    frames_sent: f32,
    frames_drawn: f32,
}

impl Gauge {
    /// Takes a report, with the frames and the seconds of the batch that answers it.
    pub fn measure(&mut self, report: &Report, frames: usize, seconds: f32) {
        // Every Mac that the app runs on has one.
        self.has_gpu |= report.has_gpu == Some(true) || cfg!(target_os = "macos");
        if report.has_gpu == Some(false) {
            self.slow_paints = PAINT_SAMPLES;
        } else if let Some(paint_ms) = report.paint_ms {
            let megapixels = report.width as f32 * report.height as f32 / 1e6;
            self.has_gpu |= paint_ms <= GPU_BASE_MS + GPU_MS_PER_MEGAPIXEL * megapixels;
            self.slow_paints += 1;
        }
        if self.spell.seconds >= SPELL_SECONDS {
            let spell = std::mem::take(&mut self.spell);
            self.end_spell(spell.seconds, spell.frames_drawn / spell.frames_sent);
        } else {
            self.spell.seconds += seconds;
            self.spell.frames_sent += frames as f32;
            self.spell.frames_drawn += report.frames_drawn as f32;
        }
    }

    fn end_spell(&mut self, seconds: f32, share_drawn: f32) {
        self.seconds_at_ease =
            if share_drawn >= AT_EASE { self.seconds_at_ease + seconds } else { 0.0 };
        let patience =
            (FIRST_PATIENCE_SECONDS * 2_f32.powi(self.mistakes)).min(MAX_PATIENCE_SECONDS);
        if share_drawn < STRUGGLING {
            self.mistakes += i32::from(std::mem::take(&mut self.is_on_trial));
            self.is_spent = self.step + 1 == STEPS.len();
            self.step = (self.step + 1).min(STEPS.len() - 1);
        } else if self.seconds_at_ease >= patience {
            self.mistakes = if self.is_on_trial { 0 } else { self.mistakes };
            self.is_on_trial = self.step > 0;
            self.is_spent = false;
            self.seconds_at_ease = 0.0;
            self.step = self.step.saturating_sub(1);
        }
    }

    /// Whether animating is not worth what it costs here.
    pub fn lacks_gpu(&self) -> bool {
        self.is_spent || (!self.has_gpu && self.slow_paints >= PAINT_SAMPLES)
    }

    /// Lowers what is asked for to what can be drawn, and says whether that changed anything.
    pub fn limit(&self, options: &mut Options, report: &mut Report) -> bool {
        let (frame_rate, quality, resolution) = STEPS[self.step];
        // A painting is kept pixel for pixel, so a smaller size would crop it.
        let resolution = if options.scene.keeps_painting() { 1.0 } else { resolution };
        let is_limited = frame_rate < options.frame_rate.min(60)
            || quality < options.quality
            || resolution < 1.0;
        options.frame_rate = options.frame_rate.min(frame_rate);
        options.quality = options.quality.min(quality);
        [report.width, report.height] =
            [report.width, report.height].map(|side| (side as f32 * resolution).ceil() as u32);
        is_limited
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL_HD: Report = Report {
        cursor: 1,
        width: 1920,
        height: 1080,
        frames_drawn: 0,
        reduced_motion: false,
        paint_ms: None,
        lacks_webgl: false,
        has_gpu: None,
    };

    /// Plays a machine that paints so many megapixels a second. Gives the rate and width of each second.
    fn play(gauge: &mut Gauge, megapixels_a_second: f32, seconds: u32) -> Vec<(u32, u32)> {
        let second = |_| {
            let (mut options, mut report) = (Options::default(), FULL_HD);
            gauge.limit(&mut options, &mut report);
            let possible = megapixels_a_second * 1e6 / (report.width * report.height) as f32;
            let frames_drawn = options.frame_rate.min(possible as u32);
            gauge.measure(&Report { frames_drawn, ..FULL_HD }, options.frame_rate as usize, 1.0);
            (options.frame_rate, report.width)
        };
        (0..seconds).map(second).collect()
    }

    #[test]
    fn it_steps_down_under_load_and_all_the_way_up_after() {
        let mut gauge = Gauge::default();
        assert!(play(&mut gauge, 100.0, 100).iter().all(|&it| it == (30, 1920)));
        assert_eq!(play(&mut gauge, 20.0, 40).last(), Some(&(15, 1440)));
        assert!(!gauge.lacks_gpu());
        assert_eq!(play(&mut gauge, 100.0, 200).last(), Some(&(30, 1920)));
        play(&mut gauge, 2.0, 60);
        assert!(gauge.lacks_gpu(), "a still is the last resort");
    }

    #[test]
    fn a_machine_between_two_steps_tries_the_higher_ever_more_rarely() {
        let seconds = play(&mut Gauge::default(), 42.0, 4 * 3600);
        let changes =
            |seconds: &[(u32, u32)]| seconds.windows(2).filter(|it| it[0] != it[1]).count();
        assert!(
            (1..=2).contains(&changes(&seconds[3 * 3600..])),
            "{}",
            changes(&seconds[3 * 3600..])
        );
    }

    #[test]
    fn a_painting_keeps_its_size_at_every_step() {
        let mut gauge = Gauge::default();
        play(&mut gauge, 2.0, 60);
        let mut options = Options { scene: scenes::SceneKind::Undergrowth, ..Options::default() };
        let mut report = FULL_HD;
        assert!(gauge.limit(&mut options, &mut report));
        assert_eq!((options.frame_rate, report.width, report.height), (10, 1920, 1080));
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn a_renderer_that_names_itself_needs_no_timing() {
        for has_gpu in [true, false] {
            let mut gauge = Gauge::default();
            let paint_ms = Some(if has_gpu { 90.0 } else { 1.0 });
            for _ in 0..PAINT_SAMPLES {
                gauge.measure(&Report { has_gpu: Some(has_gpu), paint_ms, ..FULL_HD }, 0, 0.0);
                assert_eq!(gauge.lacks_gpu(), !has_gpu);
            }
        }
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn one_quick_frame_proves_a_gpu() {
        let lacks_gpu = |times: &[f32]| {
            let mut gauge = Gauge::default();
            for &ms in times {
                gauge.measure(&Report { paint_ms: Some(ms), ..FULL_HD }, 0, 0.0);
            }
            gauge.lacks_gpu()
        };
        assert!(lacks_gpu(&[30.0; 8]) && !lacks_gpu(&[30.0; 7]));
        assert!(!lacks_gpu(&[90.0, 40.0, 4.0, 40.0, 40.0, 40.0, 40.0, 40.0]));
    }
}
