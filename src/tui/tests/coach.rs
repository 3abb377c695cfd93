//! Lessons, reasons and weaknesses.

use gridwright_app::notation;
use gridwright_rules::{Rules, Save, Variant};

use super::*;

#[test]
fn a_solved_task_shows_in_the_course() {
    let mut driver = Driver::home();
    driver.keys("L2\n").find("A disc falls");
    assert!(driver.keys("6").wait_until_idle().contains("Solved"));
    driver.keys("\n").find("Task 2 of 3");
    driver.keys("\x1b").find("1 of 3 done");
    for size in [(40, 16), (120, 40)] {
        assert!(driver.at(size.0, size.1).contains("Four in a line"));
    }
}

#[test]
fn a_reason_is_drawn_and_leads_to_its_line_and_its_lesson() {
    let game = notation::read(Rules::standard(Variant::Connect4), "4455326").unwrap();
    let target = Target::study(Save::new(game, None), None, true);
    let mut driver = Driver::board(Theme::new(false, true), target);
    let screen = driver.wait_until_idle();
    assert!(
        screen.contains("A double threat is") && screen.contains('{'),
        "{screen}"
    );
    driver.keys("ww").find("play 3 of 4");
    driver.keys("T").find("Double threats");
}
