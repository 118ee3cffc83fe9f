//! `cargo xtask fuzz` runs this once for each parser, which `FUZZ_PARSER` names. Whatever a parser
//! accepts is also put to use, because a panic further on is as bad.

#![no_main]

mod seeds;

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use checkup::{Blame, Checkup, Tally};
use chrono::{DateTime, Utc};
use growth::{Creature, Hormones, Series};
use paint::{Decoder, Frame, Texture};
use series::Columns;
use settings::{Entry, Export, Store, StoreError};
use web::Visit;

const NOW: DateTime<Utc> = DateTime::from_timestamp(1_800_000_000, 0).unwrap();

static PARSER: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_PARSER").unwrap());

libfuzzer_sys::fuzz_target!(init: seeds::sow(&PARSER), |bytes: &[u8]| match PARSER.as_str() {
    "replies" => reply(&String::from_utf8_lossy(bytes)),
    "snapshots" => snapshot(bytes),
    "settings" => settings(bytes),
    "series" => series(bytes),
    "pages" => page(&String::from_utf8_lossy(bytes)),
    "imports" => import(bytes),
    "journal" => journal(bytes),
    _ => wire(bytes),
});

fn reply(message: &str) {
    wordpress::fuzz::response(message).inspect(feeds::fuzz::parse_reply);
    wordpress::fuzz::parse_reply(message);
}

fn page(message: &str) {
    let Some(response) = wordpress::fuzz::response(message) else { return };
    let (site, mut checkup) = ("example.com".parse().unwrap(), Checkup::default());
    let visit =
        Visit { response, is_cut: false, wait: Duration::ZERO, certificate: None, server: None };
    if let Ok(seen) = checkup::judge(&site, &Ok(visit), checkup::Api::Disowns, NOW) {
        (0..2).for_each(|_| checkup.take(&site, &seen, Blame::Site, true));
        assert!(checkup.findings().all(|it| !it.message.contains(text::is_steering)));
    }
}

fn import(bytes: &[u8]) {
    for line in roster::read(bytes).into_iter().flatten() {
        assert!(line.name.iter().chain([&line.text]).all(|it| !it.contains(text::is_steering)));
    }
    let Ok(export) = Export::read(bytes) else { return };
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().into(), folder.path().into(), drop);
    for (packed, site) in export.sites.iter().filter_map(|it| Some((it, it.site()?))) {
        store.unpack(packed, &site.id).unwrap();
        black_box((site.title(), store.past(&site.id).unwrap().counts()));
        store.pack(&[site], None).unwrap();
    }
}

fn journal(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().into(), folder.path().into(), drop);
    fs::create_dir(folder.path().join("journal")).unwrap();
    fs::write(folder.path().join("journal/a.jsonl"), bytes).unwrap();
    let journal = store.journal(&"a".to_owned().try_into().unwrap());
    let uptimes = journal
        .history(None, NOW.date_naive(), 90)
        .unwrap()
        .days
        .into_iter()
        .flat_map(|it| it.uptime);
    let all = journal.reliability(None, NOW).unwrap().map(|it| it.uptime);
    assert!(uptimes.chain(all).all(|it| (0.0..=1.0).contains(&it)));
    // A line that is torn costs no later one.
    let entry = Entry::Day(Tally { day: NOW.date_naive(), ..Tally::default() });
    journal.append(std::slice::from_ref(&entry)).unwrap();
    assert_eq!(journal.entries().unwrap().last(), Some(entry));
}

fn snapshot(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    if let Ok(snapshot) = wordpress::read_snapshot_file(file.path()) {
        let Hormones { health01, vitality01, wind01, .. } = Hormones::of(&snapshot);
        assert!([health01, vitality01, wind01].iter().all(|it| (0.0..=1.0).contains(it)));
        black_box(snapshot.identity.seed());
    }
}

/// Saving a change must keep all the rest.
fn settings(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().into(), folder.path().into(), drop);
    fs::write(store.settings_path(), bytes).unwrap();
    let changed = store.update(|settings| {
        black_box((
            settings.preferences.options(),
            settings.active().map(|site| site.address.label()),
        ));
        settings.preferences.caption ^= true;
        Ok::<_, StoreError>(settings.clone())
    });
    match changed {
        Ok(changed) => assert_eq!(store.settings().unwrap(), changed),
        Err(StoreError::Newer { .. }) => {
            assert_eq!(fs::read(store.settings_path()).unwrap(), bytes)
        }
        Err(error) => panic!("{error}"),
    }
}

fn series(bytes: &[u8]) {
    match series::parse_series(bytes, &Columns::default()) {
        Ok(table) => {
            assert!(table.rows.is_sorted_by_key(|row| row.time_ms));
            // Growing takes a hundred times as long as parsing.
            if bytes.len().is_multiple_of(16) {
                black_box(Creature::grow(&Series::whole(table.rows), 16.0 / 9.0));
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

fn wire(bytes: &[u8]) {
    let frames = Decoder::default().decode(bytes).map(|batch| batch.frames).unwrap_or_default();
    if let Some(frame) = frames.last().filter(|frame| has_small_layers(frame)) {
        black_box(raster::Painter::default().paint(frame, [16, 16].into()));
    }
}

/// A huge layer is valid, and only slow.
fn has_small_layers(frame: &Frame) -> bool {
    frame.draws.iter().all(|draw| match &draw.texture {
        Texture::Layer(layer) => layer.size.max_element() <= 128 && has_small_layers(&layer.frame),
        _ => true,
    })
}
