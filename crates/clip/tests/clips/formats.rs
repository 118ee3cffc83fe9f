//! What a viewer sees.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use living_tree_clip::Format;
use raster::Picture;
use tempfile::{TempDir, tempdir};

use crate::{Size, noise, picture, save_all};

const SIZE: Size = [241, 135];
const SKY_ROWS: usize = 80;

/// A sky with a glow, made `dusk` levels warmer, over leaves whose colours go with the `season`.
fn landscape(dusk: f32, season: usize) -> Picture {
    let mut random = fastrand::Rng::with_seed(1);
    picture(SIZE, |x, y| {
        let (grain, leaf) = (random.f32(), [random.u8(..120), random.u8(..120), random.u8(..60)]);
        if y >= SKY_ROWS + 4 {
            return [leaf[0] + (season * 9 % 130) as u8, leaf[1] + 90, leaf[2]];
        }
        let low = y as f32 / SKY_ROWS as f32;
        let glow = (-(x as f32 - 60.0).hypot(y as f32 - 40.0).powi(2) / 2500.0).exp();
        [50.0 + 70.0 * low + 50.0 * glow + dusk, 125.0 + 50.0 * low + 35.0 * glow, 215.0 - dusk]
            .map(|level| (level + grain) as u8)
    })
}

/// A red square that crosses stripes of strong colours, resting from frame 5 to 9 and from 14 on.
fn crossing(index: usize) -> Picture {
    let left = 11 * (index.min(5) + index.clamp(9, 14) - 9);
    picture(SIZE, |x, y| match (x.wrapping_sub(left), y.wrapping_sub(37)) {
        (..40, ..40) => [220, 30, 40],
        _ => [[20, 160, 50], [40, 110, 220], [250, 250, 245], [8, 8, 12]][x / 64],
    })
}

fn saved(name: &str, count: usize, paint: impl Fn(usize) -> Picture + Sync) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    save_all(&path, count, paint).unwrap();
    (folder, path)
}

/// Runs a command line in which `FILE` stands for `path`. It must have no complaint.
fn run(line: &str, path: &Path) -> Vec<u8> {
    let mut words = line.split(' ').map(|word| word.replace("FILE", path.to_str().unwrap()));
    let output = Command::new(words.next().unwrap()).args(words).output().expect(line);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaint.is_empty(), "{line}: {complaint}");
    output.stdout
}

fn ask(line: &str, path: &Path) -> String {
    String::from_utf8(run(line, path)).unwrap().trim().into()
}

/// Each frame's RGB bytes. ffmpeg reads no animated WebP.
fn decode(path: &Path, [width, height]: Size) -> Vec<Vec<u8>> {
    let line = match Format::of(path).unwrap() {
        Format::Webp => "convert FILE -coalesce -depth 8 rgb:-",
        _ => {
            "ffmpeg -v error -i FILE -vsync passthrough -sws_flags +accurate_rnd+full_chroma_int \
             -f rawvideo -pix_fmt rgb24 -"
        }
    };
    run(line, path).chunks(width * height * 3).map(Vec::from).collect()
}

fn mean_error(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// The largest step in the sky that the painter did not put there, as the eye sees it: between the
/// mean errors of two strips of 16 by 4 pixels that lie one on the other.
fn banding(shown: &[u8], meant: &[u8]) -> f64 {
    let error = |left: usize, top: usize, channel: usize| {
        let places = (0..64).map(|n| ((top + n / 16) * SIZE[0] + left + n % 16) * 3 + channel);
        places.map(|at| f64::from(shown[at]) - f64::from(meant[at])).sum::<f64>() / 64.0
    };
    let mut worst = 0.0_f64;
    for (left, channel) in (0..SIZE[0] / 16 * 3).map(|n| (n / 3 * 16, n % 3)) {
        for top in 0..SKY_ROWS - 8 {
            worst = worst.max((error(left, top, channel) - error(left, top + 4, channel)).abs());
        }
    }
    worst
}

#[test]
fn a_gif_or_webp_shows_every_frame_for_its_time_and_loops() {
    for (name, most_error, looping) in
        [("a.GIF", 0.2, &b"NETSCAPE2.0\x03\x01\0\0"[..]), ("a.webp", 3.0, b"\0\0\0\xff\0\0ANMF")]
    {
        let (_folder, path) = saved(name, 20, crossing);
        let centiseconds = ask("identify -format %T, FILE", &path);
        assert_eq!(centiseconds, "5,5,5,5,5,25,5,5,5,5,30,", "{name}");
        let frames = decode(&path, SIZE);
        assert_eq!(frames.len(), 11);
        for (shown, index) in frames.iter().zip((0..=5).chain(10..)) {
            let error = mean_error(shown, &crossing(index).rgb());
            assert!(error < most_error, "{name} {index} {error}");
        }
        assert!(fs::read(path).unwrap().windows(looping.len()).any(|it| it == looping));
    }
}

#[test]
fn a_gifs_sky_has_no_bands_while_it_changes() {
    let paint = |index: usize| landscape(index as f32 * 0.7, index);
    let frames = decode(&saved("a.gif", 30, paint).1, SIZE);
    assert_eq!(frames.len(), 30);
    for (index, shown) in frames.iter().enumerate() {
        let meant = paint(index).rgb();
        let [bands, error] = [banding(shown, &meant), mean_error(shown, &meant)];
        assert!(bands < 2.0 && error < 5.0, "{index} {bands} {error}");
    }
    let meant = paint(0).rgb();
    let in_steps_of_six: Vec<_> = meant.iter().map(|level| level / 6 * 6).collect();
    assert!(banding(&in_steps_of_six, &meant) > 2.0);
}

#[test]
fn what_is_still_does_not_crawl_while_the_seasons_turn() {
    for name in ["a.gif", "a.webp"] {
        let frames = decode(&saved(name, 14, |index| landscape(0.0, index)).1, SIZE);
        let sky = SKY_ROWS * SIZE[0] * 3;
        assert_eq!(frames.len(), 14);
        assert!(frames.iter().all(|frame| frame[..sky] == frames[0][..sky]), "{name}");
    }
}

#[test]
fn a_webp_can_be_read_however_little_of_it_rests() {
    let paint = |index: usize| {
        let Picture(mut image) = noise([160, 160], index);
        let resting = |at: usize| at / 160 < 64 && at % 160 < 16 * (index / 2);
        (0..160 * 160).filter(|&at| resting(at)).for_each(|at| image.pixels[at] = [128; 4]);
        Picture(image)
    };
    assert_eq!(decode(&saved("a.webp", 12, paint).1, [160, 160]).len(), 12);
}

#[test]
fn a_change_too_slow_for_any_one_frame_still_arrives() {
    for name in ["a.gif", "a.webp"] {
        let paint = |index: usize| picture([32, 32], |_, _| [60 + index as u8, 120, 200]);
        let frames = decode(&saved(name, 60, paint).1, [32, 32]);
        assert!(mean_error(frames.last().unwrap(), &paint(59).rgb()) < 3.0, "{name}");
    }
}

#[test]
fn a_gif_leaves_no_specks_where_leaves_have_passed() {
    let sky = picture([64, 64], |_, _| [120, 170, 220]);
    let paint = |index| {
        let mut random = fastrand::Rng::with_seed(1);
        let leaves = picture([64, 64], |_, _| [100 + random.u8(..40), 150 + random.u8(..40), 220]);
        if index == 0 { leaves } else { sky.clone() }
    };
    let frames = decode(&saved("a.gif", 2, paint).1, [64, 64]);
    assert!(frames[1].iter().zip(sky.rgb()).all(|(shown, meant)| shown.abs_diff(meant) <= 7));
}

#[test]
fn an_mp4_plays_anywhere_in_its_own_colours_whatever_its_name() {
    let (_folder, path) = saved("-y concat:a|b %d 'ö'.mp4", 45, crossing);
    let entries = "stream=codec_name,width,height,pix_fmt,color_range,color_space,\
        avg_frame_rate,start_time,duration,nb_frames";
    assert_eq!(
        ask(&format!("ffprobe -v error -of csv=p=0 -show_entries {entries} FILE"), &path),
        "h264,242,136,yuv420p,tv,bt709,30/1,0.000000,1.500000,45"
    );
    let bytes = fs::read(&path).unwrap();
    let place = |name: &[u8]| bytes.windows(4).position(|it| it == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"));
    let frames = decode(&path, [242, 136]);
    assert_eq!(frames.len(), 45);
    for (index, shown) in frames.iter().enumerate() {
        let rows = shown.chunks(242 * 3).take(135);
        let shown: Vec<_> = rows.flat_map(|row| &row[..241 * 3]).copied().collect();
        let error = mean_error(&shown, &crossing(index).rgb());
        assert!(error < 2.5, "{index} {error}");
    }
}

#[test]
fn the_least_and_the_thinnest_clips_can_be_read() {
    for (name, step) in [("a.gif", 1), ("a.webp", 1), ("a.mp4", 2)] {
        for (size, count) in [([1, 1], 1), ([1, 37], 3), ([37, 1], 3)] {
            let (_folder, path) = saved(name, count, |index| noise(size, index));
            let frames = decode(&path, size.map(|side: usize| side.next_multiple_of(step)));
            assert_eq!(frames.len(), count, "{name} {size:?}");
        }
    }
}
