//! Pictures to share.

use super::*;

fn card(name: &str) -> Card {
    let figures = vec![("640".into(), "posts".into()), ("1,300".into(), "comments".into())];
    Card { name: name.into(), address: "fern.example".into(), figures }
}

fn shared(subject: &Subject, size: Size, card: Option<&Card>) -> Picture {
    picture_to_share(subject, &at(11.0), size, card, NOW)
}

#[test]
fn a_card_covers_nothing_and_keeps_its_margins_whatever_the_name() {
    let long = "The Riverside Veterinary Hospital ".repeat(9);
    for (width, height) in [(400, 210), (300, 300), (234, 506)] {
        let size = Size::new(width, height).unwrap();
        let nameless = shared(&oak(), size, Some(&card(""))).0;
        let paper = nameless.pixel(0, height - 1);
        let top = (0..height).find(|&y| nameless.pixel(0, y) == paper).unwrap();
        let scene = picture(&oak(), &at(11.0), Size::new(width, top).unwrap(), NOW).0;
        for name in ["Fern & Oak", &long, "京都の庭", "مدونة الحديقة"] {
            let image = shared(&oak(), size, Some(&card(name))).0;
            assert!(image.pixels.starts_with(&scene.pixels) && image != nameless, "{name}");
            let margins = [0, 4, width - 5, width - 1];
            assert!((top..height).all(|y| margins.iter().all(|&x| image.pixel(x, y) == paper)));
        }
    }
}

#[test]
fn a_shared_picture_has_no_trouble_in_it_and_any_size() {
    let rainy = Subject { weather: Weather::Rain, ..oak() };
    assert!(shared(&rainy, small(), None) == picture(&oak(), &at(11.0), small(), NOW));
    for (width, height) in [(1, 1), (9, 400), (900, 7)] {
        let image = shared(&oak(), Size::new(width, height).unwrap(), Some(&card("Fern"))).0;
        assert_eq!((image.width, image.height), (width, height));
    }
}
