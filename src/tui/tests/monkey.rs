//! Seeded random input at random sizes: nothing panics, and the theme's limits always hold.

use gridwright_rules::{Rules, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use ratatui::style::Color;

use super::*;

const KEYS: [KeyCode; 10] = [
    KeyCode::Enter,
    KeyCode::Enter,
    KeyCode::Enter,
    KeyCode::Esc,
    KeyCode::Home,
    KeyCode::End,
    KeyCode::PageUp,
    KeyCode::PageDown,
    KeyCode::Tab,
    KeyCode::Backspace,
];
const PASTES: [&str; 4] = [
    "4,4,5,3",
    "Ann quit\r\x1b[2J",
    "......../......../......../......../......../......../..#@....",
    "",
];
const MOUSE: [MouseEventKind; 6] = [
    MouseEventKind::Down(MouseButton::Left),
    MouseEventKind::Drag(MouseButton::Left),
    MouseEventKind::Up(MouseButton::Left),
    MouseEventKind::Moved,
    MouseEventKind::ScrollUp,
    MouseEventKind::ScrollDown,
];

/// `letters` must hold no key that saves, or a file would be written outside the test's folder.
pub fn feed_random_input(driver: &mut Driver, seed: u64, letters: &[u8]) {
    let mut random = Pcg64::seed_from_u64(seed);
    for _ in 0..120 {
        let place = (random.random_range(0..100), random.random_range(0..30));
        match random.random_range(0..10) {
            0 => driver.size = place,
            1 => driver.size = (40 + place.0 / 3, 16 + place.1 / 6),
            // A click on the bar of keys could save.
            2 | 3 if place.1 + 2 >= driver.size.1 => {}
            2 | 3 => _ = driver.mouse(*MOUSE.choose(&mut random).unwrap(), place),
            4 if random.random_ratio(1, 4) => _ = driver.paste(PASTES.choose(&mut random).unwrap()),
            4 | 5 => _ = driver.press(*KEYS.choose(&mut random).unwrap()),
            _ => {
                _ = driver.press(KeyCode::Char(
                    (*letters.choose(&mut random).unwrap()).into(),
                ))
            }
        }
        driver.app.update(Instant::now());
        for cell in driver.draw().content {
            assert!(cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
        }
    }
}

#[test]
fn the_games_survive_anything() {
    let sizes = [
        (Variant::LineUp, 6, 7),
        (Variant::LineUp, 6, 40),
        (Variant::Connect4, 30, 28),
    ];
    for (seed, (variant, rows, cols)) in (0..9).zip(sizes.into_iter().cycle()) {
        let rules = Rules::new(variant, rows, cols).unwrap();
        feed_random_input(
            &mut games::game(Theme::new(true, false), rules, None),
            seed,
            b"12345678hjklobmeurvHRLnXya?",
        );
    }
}

#[test]
fn the_study_screens_survive_anything() {
    let analysis = b"1234567hhjklobme ,.dd+uRR!nNirptcvgSSyL";
    let scenes: [(&str, &[u8]); 5] = [
        ("51", analysis),
        ("524455R", analysis),
        ("41", b"1234567hlobme rnHSay"),
        ("42", b"1234567hl rnHSay"),
        ("2l\n1212121n4\x1b6", b"jkhlRdy4"),
    ];
    for (seed, (opening, letters)) in (0..10).zip(scenes.into_iter().cycle()) {
        let mut driver = Driver::new(Theme::new(true, false), |_| None);
        feed_random_input(driver.keys(opening), seed, letters);
    }
}
