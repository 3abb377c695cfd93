//! The analysis board, the review, puzzles and the history.

use gridwright_app::notation;
use gridwright_app::puzzles::{self, PuzzleSeries};
use gridwright_app::rating::Rating;
use gridwright_engine::{Engine, PuzzleRequest};
use gridwright_rules::{Computer, Level, Play, Player, Rules, Save, Variant};
use gridwright_store::saves;
use insta::assert_snapshot;

use super::games::for_two;
use super::*;

const CONNECT4: Variant = Variant::Connect4;

fn save(variant: Variant, plays: &str) -> Save {
    let game = notation::read(Rules::standard(variant), plays).unwrap();
    Save::new(game, None)
}

fn open(plays: &str) -> Driver {
    let target = Target::analysis(save(CONNECT4, plays).game);
    Driver::board(Theme::new(false, true), target)
}

fn copied(driver: &mut Driver) -> String {
    driver.keys("c").app.take_copied().unwrap()
}

/// An ending in which every value is proved at once, whatever the engine's tuning.
const ENDING: &str = "7,3,6,5,4,2,7,1,5,7,6,4,4,4,5";

#[test]
fn the_best_play_is_marked_also_when_every_play_loses() {
    let mut driver = open(ENDING);
    let screen = driver.wait_until_idle();
    assert!(
        screen.contains("★ 6  loses in") && screen.contains("6★"),
        "{screen}"
    );
    // The coach's words are left out, so that a change in them does not fail this.
    let top = |(width, height, lines)| {
        let screen = driver.at(width, height);
        screen.lines().take(lines).collect::<Vec<_>>().join("\n")
    };
    assert_snapshot!([(80, 24, 18), (40, 16, 7)].map(top).join("\n"));
    assert!(!driver.keys("v").text().contains('★'));
}

#[test]
fn threats_are_drawn() {
    let screen = open("171727").keys("v").text();
    assert!(screen.contains("!○") && !screen.contains("●!"), "{screen}");
}

#[test]
fn a_variation_keeps_the_main_line_and_is_saved() {
    let mut driver = open("4453");
    assert!(driver.keys("hh67").text().contains("└ 3. 6 7"));
    assert_eq!(copied(&mut driver), "4,4,6,7");
    assert_eq!(copied(driver.keys("kl")), "4,4,5,3");

    let file = driver.folder.path().join("lines.json");
    driver.keys("s").paste(file.to_str().unwrap()).keys("\n");
    let saved = saves::load(&file).unwrap();
    assert_eq!(notation::line(&saved.game), "4,4,5,3");
    assert_eq!(saved.variations.len(), 1);
    assert!(!driver.keys("q").app.is_running());
}

#[test]
fn any_form_of_position_can_be_pasted() {
    let mut driver = Driver::home();
    driver
        .keys("52")
        .paste("https://connect4.gamesolver.org/?pos=4453");
    assert_eq!(copied(&mut driver), "4,4,5,3");
    let empty = "|   |   |   |   |   |   |   |\r";
    driver.paste(&(empty.repeat(5) + "|   |   | O | X |   |   |   |\r"));
    let board = "......./......./......./......./......./..#@...";
    assert_eq!(copied(&mut driver), board);
    assert!(
        driver
            .paste("Ann quit")
            .text()
            .contains("Cannot read the paste")
    );
    assert!(driver.text().contains("Ann quit"));
    assert_eq!(copied(driver.keys("\x1bu")), "4,4,5,3");
}

#[test]
fn a_position_is_set_up_disc_by_disc() {
    let mut driver = Driver::home();
    assert!(
        driver
            .keys("52S445\n")
            .text()
            .contains("Not a possible position")
    );
    driver.keys("dj3\n");
    assert!(copied(&mut driver).ends_with("...@.../..#@..."));
}

#[test]
fn a_review_opens_at_the_largest_swing_with_the_better_line_and_a_retry() {
    // Player 1 misses the win in column 1, and Player 2 takes the one in column 7.
    let mut driver = for_two(CONNECT4);
    let screen = driver.keys("17171727R").wait_for("Accuracy");
    assert!(
        screen.contains("Play 7 of 8") && screen.contains("2??") && screen.contains("better"),
        "{screen}"
    );
    assert_eq!(copied(driver.keys("i")), "1,7,1,7,1,7,1");
    assert!(driver.keys("r1").text().contains("You win!"));
    driver.keys("\x1bt").wait_for("In the game you played");
}

/// A session with its first puzzle made, and that puzzle's solution.
fn puzzle() -> (Driver, Vec<Play>) {
    let (rules, mut engine) = (Rules::standard(CONNECT4), Engine::new(Effort::default()));
    let request = PuzzleRequest::ANY.rating(Rating::first_at_puzzles().points());
    let first = PuzzleSeries::new(rules, 3).make(&mut engine, request, &false.into());
    let mut driver = Driver::board(Theme::new(false, true), puzzles::target(rules, false, 3));
    driver.wait_for("Puzzle 1");
    (driver, first.unwrap().solution)
}

#[test]
fn a_solved_puzzle_raises_the_rating_and_leads_to_the_next() {
    let (mut driver, solution) = puzzle();
    assert!(driver.keys("a").text().contains("Answer first"));
    for play in solution.iter().step_by(2) {
        driver.keys(&play.column.to_string()).wait_until_idle();
    }
    driver.wait_for(" Solved ");
    let rating = driver.history().list().puzzle_rating(CONNECT4);
    assert!(rating.points() > Rating::first_at_puzzles().points());
    driver.keys("\n").wait_for("Puzzle 2");
}

#[test]
fn giving_up_shows_the_solution_and_counts() {
    let (mut driver, _) = puzzle();
    assert!(driver.keys("S").text().contains("The solution is"));
    assert_eq!(driver.history().list().attempts[0].score, 0.0);
    assert!(driver.keys("la").text().contains("Analysis"));
}

#[test]
fn the_history_lists_rates_reviews_and_deletes() {
    let mut driver = Driver::home();
    for plays in ["1212121", "71212121", "44"] {
        let mut save = save(CONNECT4, plays);
        save.computer = Some(Computer::new(Player::Two, Level::Medium, 1));
        save.details.rated = true;
        driver.history().add(&save, jiff::Timestamp::now()).unwrap();
        tick();
    }
    let screen = driver.keys("6").text();
    for text in [
        "won",
        "lost",
        "unfinished",
        "level 6",
        "▄",
        "after 2 rated games",
    ] {
        assert!(screen.contains(text), "no {text} in\n{screen}");
    }
    assert!(driver.keys("j\n").text().contains("Review: Connect 4"));
    assert!(driver.keys("\x1bd\n").text().contains("(y/n)"));
    assert!(driver.keys("y").text().contains("Deleted"));
    assert_eq!(driver.history().list().games.len(), 2);
}

#[test]
fn continue_lists_every_unfinished_game() {
    let mut driver = Driver::home();
    for keys in ["l\n1", "\n12", "\n123", "\n1234"] {
        driver.keys(&format!("2{keys}\x1b"));
    }
    let screen = driver.text();
    assert!(
        screen.contains("play 4") && !screen.contains("play 1"),
        "{screen}"
    );
    assert!(driver.keys("m").text().matches("two players").count() == 4);
    assert!(
        driver
            .press(KeyCode::End)
            .keys("\n")
            .text()
            .contains("Player 2's turn")
    );
}

#[test]
fn continue_leads_back_to_an_analysis() {
    let mut driver = Driver::home();
    let screen = driver.keys("5244h5\x1b").text();
    assert!(screen.contains("analysis of 2 plays, 2 lines"), "{screen}");
    assert!(driver.keys("c").text().contains("└ 2. 5"));
}

#[test]
fn a_wrong_answer_is_refuted_and_can_be_tried_again() {
    let (mut driver, solution) = puzzle();
    let before = driver.text();
    let wrong = (1..=7)
        .map(|column| column.to_string())
        .filter(|c| *c != solution[0].column.to_string());
    let mut answers = wrong.map(|column| driver.keys(&column).wait_until_idle());
    let screen = answers.find(|screen| !screen.contains("is full")).unwrap();
    assert!(screen.contains("try again"), "{screen}");
    let discs = |screen: &str| screen.matches('▝').count();
    let refuted = if screen.contains("slower") { 1 } else { 2 };
    assert_eq!(discs(&screen), discs(&before) + refuted, "{screen}");
    assert_eq!(discs(&driver.keys("\n").text()), discs(&before));
}
