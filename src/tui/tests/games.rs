//! The screens of the games.

use gridwright_rules::{Computer, Details, Game, Level, Player, Rules, Save, Variant};
use insta::assert_snapshot;

use super::*;

pub fn game(theme: Theme, rules: Rules, computer: Option<Computer>) -> Driver {
    Driver::board(
        theme,
        Target::new_game(Game::new(rules), computer, Details::default()),
    )
}

pub fn for_two(variant: Variant) -> Driver {
    game(Theme::new(false, true), Rules::standard(variant), None)
}

fn against(level: Level) -> Driver {
    let computer = Computer::new(Player::Two, level, 1);
    game(
        Theme::new(false, true),
        Rules::standard(Variant::LineUp),
        Some(computer),
    )
}

/// The latest game in the history.
fn kept(driver: &Driver) -> Save {
    driver.history().list().games.remove(0).save
}

fn plays(driver: &Driver) -> Vec<String> {
    let game = kept(driver).game;
    game.turns().iter().map(|t| t.play.to_string()).collect()
}

#[test]
fn set_up() {
    let mut driver = Driver::home();
    assert_snapshot!(driver.keys("1").text());
    driver.keys("jhhhhjjlljjhjl\n1");
    let (save, rules) = (kept(&driver), kept(&driver).game.rules());
    assert_eq!(save.computer.unwrap().level, Level::Hard);
    assert_eq!((rules.rows(), rules.cols(), rules.win_length()), (8, 8, 5));
    assert_eq!(rules.specials().to_string(), "magnetic,exploding");
    assert!(driver.keys("\x1b1").text().contains("9 (hard)"));
}

#[test]
fn a_game_at_several_sizes() {
    let mut driver = for_two(Variant::LineUp);
    driver.keys("4534445eh");
    assert_snapshot!(
        [(80, 24), (120, 36), (44, 18)]
            .map(|(w, h)| driver.at(w, h))
            .join("\n")
    );
}

#[test]
fn the_end_in_ascii_and_a_rematch() {
    let mut driver = game(
        Theme::new(true, false),
        Rules::standard(Variant::Connect4),
        None,
    );
    assert_snapshot!(driver.keys("1122334").text());
    let screen = driver.keys("n1122334").text();
    assert!(screen.contains("Player 1 leads the series 2-0"), "{screen}");
}

#[test]
fn a_large_grid_scrolls_to_the_aim() {
    let rules = Rules::new(Variant::Connect4, 64, 64).unwrap();
    let mut driver = game(Theme::new(false, true), rules, None);
    assert_snapshot!(driver.press(KeyCode::End).keys(&"\n".repeat(20)).text());
}

#[test]
fn the_mouse_plays_and_presses_keys() {
    let mut driver = for_two(Variant::LineUp);
    let (x, y) = driver.find("·");
    driver.click("·").click("magnetic");
    for x in [x + 7, x] {
        driver.mouse(MouseEventKind::Down(MouseButton::Left), (x, y));
    }
    driver.click("undo");
    assert_eq!(plays(&driver), ["O1", "M2"]);
}

#[test]
fn a_key_ends_the_animation_and_counts() {
    let mut driver = for_two(Variant::LineUp);
    assert!(driver.keys("4b4").app.next_update().is_some());
    assert!(driver.keys("l").app.next_update().is_none());
    driver.keys("\n");
    assert_eq!(plays(&driver), ["O4", "B4", "O5"]);
}

#[test]
fn plays_typed_while_the_computer_thinks_are_kept() {
    let mut driver = against(Level::Easy);
    driver.keys("1m7b26u").wait_until_idle();
    let made = plays(&driver);
    assert_eq!([&made[0], &made[2], &made[4]], ["O1", "M7", "B2"]);
}

#[test]
fn undo_cancels_the_computer() {
    let mut driver = against(Level::Best);
    driver.keys("4").app.update(Instant::now());
    let screen = driver.keys("u").text();
    assert!(screen.contains("Your turn") && !screen.contains("thinking"));
    assert!(plays(&driver).is_empty());
}

#[test]
fn the_coach_hints_values_and_reviews() {
    let mut driver = for_two(Variant::LineUp);
    driver.keys("171727H").wait_for("Hint:");
    driver.keys("v").wait_for("7★");
    let mut driver = for_two(Variant::LineUp);
    driver.keys("1727374R").wait_for("Accuracy");
}

#[test]
fn saving_asks_before_it_replaces_and_loading_names_a_fault() {
    let mut driver = for_two(Variant::LineUp);
    let file = driver.folder.path().join("notes");
    std::fs::write(&file, "mine").unwrap();
    let name = file.to_str().unwrap();
    assert!(
        driver
            .keys(&format!("4Ly{name}\n"))
            .text()
            .contains("Cannot load")
    );
    assert!(
        driver
            .keys(&format!("\x1bs{name}\n"))
            .text()
            .contains("exists")
    );
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "mine");
    driver.keys(&format!("\n5Ly{name}\n"));
    assert!(driver.text().contains("Loaded"));
    driver.keys("6");
    assert_eq!(plays(&driver), ["O4", "O6"]);
}

#[test]
fn continue_opens_the_last_game() {
    let mut driver = for_two(Variant::Connect4);
    assert!(
        driver
            .keys("44\x1b")
            .text()
            .contains("Connect 4 6x7 for two, play 2")
    );
    driver.keys("\n5");
    assert_eq!(plays(&driver), ["O4", "O4", "O5"]);
}

#[test]
fn a_game_that_nobody_has_touched_is_not_kept() {
    let computer = Computer::new(Player::One, Level::Easy, 1);
    let rules = Rules::standard(Variant::Connect4);
    let mut driver = game(Theme::new(false, true), rules, Some(computer));
    driver.wait_for("Your turn");
    assert!(!driver.keys("\x1b").text().contains("Continue"));
}

#[test]
fn loading_asks_before_it_drops_plays() {
    let mut driver = for_two(Variant::Connect4);
    assert!(driver.keys("L").text().contains("File name"));
    assert!(driver.keys("\x1b4L\n").text().contains("(y/n)"));
    assert!(!driver.keys("n").text().contains("File name"));
}

#[test]
fn a_paste_makes_no_play() {
    let mut driver = for_two(Variant::Connect4);
    assert!(
        driver
            .paste("4453 quit")
            .text()
            .contains("paste was ignored")
    );
    assert!(driver.app.is_running() && driver.history().list().games.is_empty());
}

#[test]
fn an_estimate_is_said_of_the_position_and_not_of_the_play() {
    let screen = for_two(Variant::LineUp).keys("v").wait_for("your position");
    assert!(!screen.contains("Column 4 looks"), "{screen}");
}

#[test]
fn stacked_discs_do_not_touch() {
    let mut driver = for_two(Variant::Connect4);
    let screen = driver.keys("12121").text();
    let column = |line: &str| line.strip_prefix('│')?.chars().nth(3);
    let stack: String = screen.lines().filter_map(column).collect();
    assert!(stack.ends_with("▄█▄█▄█"), "{screen}");
}

#[test]
fn auto_is_the_default_and_a_rematch_swaps_sides_and_follows_the_rating() {
    let mut driver = Driver::home();
    assert!(driver.keys("2").text().contains("auto"));
    driver.keys("\n4").wait_for("The computer plays");
    let first = kept(&driver).computer.unwrap();
    driver.keys("Xy").wait_for("Your rating is now");
    let screen = driver.keys("n").wait_for("The computer plays");
    assert!(screen.contains("Rated game"), "{screen}");
    driver.keys("4");
    let second = kept(&driver).computer.unwrap();
    assert_eq!(second.side, Player::One);
    assert!(second.level < first.level);
}

#[test]
fn quitting_asks_first_when_the_game_could_not_be_stored() {
    let mut driver = for_two(Variant::Connect4);
    std::fs::write(driver.folder.path().join("games"), "in the way").unwrap();
    assert!(driver.keys("4").text().contains("not kept in the history"));
    assert!(
        driver
            .keys("q")
            .text()
            .contains("Quit without saving the game?")
    );
    let file = driver.folder.path().join("game.txt");
    driver.keys("ns").paste(file.to_str().unwrap()).keys("\n");
    assert!(!driver.keys("q").app.is_running());
}

#[test]
fn the_set_up_offers_clocks_which_stand_beside_the_players() {
    let mut driver = Driver::home();
    let screen = driver.keys("2lkkll\n").text();
    assert_eq!(screen.matches("3:00").count(), 2, "{screen}");
    assert!(driver.app.next_update().is_none());
    driver.keys("44").text();
    assert!(driver.app.next_update().is_some());
}

#[test]
fn a_double_click_makes_one_play_on_the_board_and_none_on_the_way_to_it() {
    let mut driver = Driver::home();
    let click = MouseEventKind::Down(MouseButton::Left);
    let start = driver.keys("2l").find("Start the game");
    driver.mouse(click, start).draw();
    driver.mouse(click, start);
    assert!(driver.history().list().games.is_empty());
    let column = driver.find("·");
    driver.mouse(click, column).mouse(click, column);
    assert_eq!(plays(&driver), ["O1"]);
}
