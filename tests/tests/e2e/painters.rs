//! The WebGL painter in the real webview, held against the CPU painter.

use growth::{Form, Snapshot};
use living_tree_tests::{Desktop, WebDriver};
use paint::{Decoder, Report};
use raster::Painter;
use scenes::{Land, Options, SceneKind, Season, Stage, Subject, Weather};
use serde_json::json;

use crate::LIVE;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;

/// Plays batches on a canvas of its own and returns the last frame's rows, top first.
const PAINT: &str = "
    const { Painter } = await import('./painter.js');
    const { decode } = await import('./wire.js');
    const gl = document.createElement('canvas').getContext('webgl2', { alpha: false, antialias: false });
    const painter = new Painter(gl);
    let batch;
    for (const hex of args[0]) {
      batch = decode(Uint8Array.from(hex.match(/../g), (byte) => parseInt(byte, 16)).buffer);
      painter.apply(batch);
    }
    painter.paint(batch, batch.frames.at(-1));
    const pixels = new Uint8Array(4 * batch.width * batch.height);
    gl.readPixels(0, 0, batch.width, batch.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    if (gl.getError()) throw new Error('WebGL reported an error');
    const row = (y) => [...pixels.subarray(4 * y * batch.width, 4 * (y + 1) * batch.width)].filter((_, at) => at % 4 < 3);
    return Array.from({ length: batch.height }, (_, y) => row(batch.height - 1 - y)).flat().join();";

/// The mean difference of a channel, and the share of channels that differ plainly.
fn difference(a: &[u8], b: &[u8]) -> (f32, f32) {
    let gaps: Vec<u32> = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b).into()).collect();
    let count = gaps.len() as f32;
    (
        gaps.iter().sum::<u32>() as f32 / count,
        gaps.iter().filter(|&&gap| gap > 8).count() as f32 / count,
    )
}

fn agrees((mean, plain): (f32, f32)) -> bool {
    mean < 0.5 && plain < 0.001
}

#[test]
fn both_painters_draw_the_same_bytes_alike() {
    let desktop = Desktop::start(320, 200);
    let page = WebDriver::start(&desktop, LIVE);
    page.turn_to("wallpaper");
    desktop.cli(&["pause"]).succeeds();

    let demo = Subject::new(Snapshot::demo(), Form::Oak);
    let captioned =
        Subject { caption: Some("Fern & Oak".into()), weather: Weather::Rain, ..demo.clone() };
    let sample = Subject { specimen: engine::LoadedSeries::sample().specimen, ..demo.clone() };
    let [coast, highland, river] =
        [(Land::Coast, Form::Pine), (Land::Highland, Form::Birch), (Land::River, Form::Willow)]
            .map(|(land, form)| Subject { land, form, ..demo.clone() });
    // Each land, in winter; growing in by day; rain and text at dusk; half-way through a cross-fade into the night; a
    // patched painting; a cover as it blossoms; magnified pixel art; and a creature half grown.
    for (scene, subject, hours, batches) in [
        (SceneKind::Tree, &coast, [23.0, 23.0], 2),
        (SceneKind::Tree, &highland, [15.0, 15.0], 2),
        (SceneKind::Tree, &river, [10.0, 10.0], 22),
        (SceneKind::Tree, &demo, [11.0, 11.0], 12),
        (SceneKind::Tree, &captioned, [18.3, 18.3], 1),
        (SceneKind::Tree, &demo, [17.0, 23.0], 26),
        (SceneKind::Undergrowth, &demo, [0.0, 0.0], 15),
        (SceneKind::Cover, &demo, [0.0, 0.0], 36),
        (SceneKind::Forest, &demo, [7.0, 7.0], 5),
        (SceneKind::Creature, &sample, [0.0, 0.0], 90),
    ] {
        let season = if subject.land == Land::Valley { Season::Summer } else { Season::Winter };
        let at = |hour| Options { scene, season, hour: Some(hour), ..Options::default() };
        let (mut stage, mut decoder) =
            (Stage::new(subject.clone(), at(hours[0])), Decoder::default());
        let (mut stream, mut last) = (Vec::new(), None);
        for batch in 0..batches {
            stage.wanted.options = at(hours[usize::from(batch + 3 >= batches)]);
            let report = Report {
                cursor: decoder.cursor(),
                width: WIDTH,
                height: HEIGHT,
                ..Report::default()
            };
            let bytes = stage.pull(&report, chrono::DateTime::UNIX_EPOCH);
            last = Some(decoder.decode(&bytes).unwrap());
            stream.push(bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
        }
        let last = last.unwrap();
        let cpu = Painter::default().paint(last.frames.last().unwrap(), last.size).rgb();
        let webgl = page.run(PAINT, &[json!(stream)]);
        let webgl: Vec<u8> =
            webgl.as_str().unwrap().split(',').map(|byte| byte.parse().unwrap()).collect();

        assert_eq!(webgl.len(), cpu.len());
        let (same, shifted) = (difference(&webgl, &cpu), difference(&webgl[3..], &cpu));
        println!("{scene} at {hours:?}: {same:?}; shifted by a pixel: {shifted:?}");
        assert!(agrees(same) && !agrees(shifted));
    }
}
