//! Places as people type them.

use living_tree_places::Place;

#[track_caller]
fn assert_at(name: &str, latitude: f64, longitude: f64) {
    let place = Place::named(name).unwrap_or_else(|| panic!("{name} is unknown"));
    let miss = (place.latitude - latitude).hypot(place.longitude - longitude);
    assert!(miss < 0.3, "{name} is at {place:?}");
}

#[test]
fn towns_are_found_in_any_case_spelling_and_script() {
    assert_at("Bergen", 60.39, 5.32);
    assert_at("Delhi", 28.65, 77.23);
    assert_at(" san  francisco ", 37.77, -122.42);
    assert_at("Porto Alegre", -30.03, -51.23);
    for munich in ["München", "Mu\u{308}nchen", "MUENCHEN", "munich", "Munich, Germany"] {
        assert_at(munich, 48.14, 11.58);
    }
    assert_at("Tromsø", 69.65, 18.96);
    assert_at("Москва", 55.75, 37.62);
    assert_at("北京", 39.91, 116.4);
    assert_at("St. Louis", 38.63, -90.2);
}

#[test]
fn two_of_one_name_are_told_apart() {
    assert_at("Portland", 45.52, -122.68);
    for maine in ["Portland, Maine", "portland,ME", "Portland, Maine, USA"] {
        assert_at(maine, 43.66, -70.26);
    }
    assert_at("Cambridge, UK", 52.2, 0.12);
    assert_at("London, Canada", 42.98, -81.23);
    assert_at("Córdoba, Spain", 37.89, -4.77);
}

#[test]
fn each_suggestion_names_a_place_of_its_own() {
    for typed in ["springf", "Portland", "cord", "San Jos", "Cambridge, u"] {
        let names = Place::suggestions(typed);
        let places: Vec<Place> = names.iter().map(|it| Place::named(it).unwrap()).collect();
        assert!((2..=8).contains(&names.len()), "{typed}: {names:?}");
        assert!((1..places.len()).all(|it| !places[..it].contains(&places[it])), "{names:?}");
    }
    assert_eq!(Place::suggestions("Bergen")[0], "Bergen, Norway");
    assert_eq!(Place::suggestions("münch")[0], "Munich, Germany");
}

#[test]
fn a_time_zones_city_means_that_zone() {
    for zone in Place::names() {
        let city = zone.rsplit('/').next().unwrap().replace('_', " ");
        assert!(
            Place::named(zone).is_some() && Place::named(&city) == Place::named(zone),
            "{zone}"
        );
    }
}

#[test]
fn what_is_no_place_is_refused() {
    for name in ["", " , ", "Middle-earth", "Bergen, Peru", "91,0", "0,181", "NaN,0", "🌳🌳?"] {
        assert_eq!((Place::named(name), Place::suggestions(name).len()), (None, 0), "{name}");
    }
}
