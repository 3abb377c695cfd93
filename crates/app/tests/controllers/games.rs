//! Games: ratings, series, taps, and a store that fails or that others change.

use gridwright_app::new_game::{Field, First, NewGame};
use gridwright_app::rating::Rating;
use gridwright_app::view::MarkerKind;
use gridwright_app::words;
use gridwright_rules::{Details, Player, Status};

use super::*;

#[test]
fn nothing_is_kept_until_a_person_plays_and_a_script_keeps_nothing() {
    let first = First::Opponent;
    let mut user = User::playing(Settings {
        first,
        ..against_easy(C4)
    });
    user.think().send(Command::Close);
    assert!(user.games().is_empty());
    assert_eq!(user.restarted().view().subtitle, "Rated game");

    let history = user.history.clone().recording(false);
    user.session = Session::open(&history, user.session.target(), user.now).unwrap();
    assert!(user.plays("4").games().is_empty());
}

#[test]
fn a_continued_game_keeps_its_place_and_moves_the_rating() {
    let mut user = User::playing(against_easy(C4)).script("1 2").restarted();
    assert!(
        user.script("1 2 1 2 1")
            .notes()
            .contains("Your rating is now")
    );
    assert_eq!(user.view().status, "You win!");
    assert_eq!(user.games(), [(7, "won".into(), true)]);
    let listing = user.history.list();
    assert!(listing.rating(C4).points() > Rating::first(C4).points());
    assert!(
        listing.items(true)[0]
            .delete_question()
            .contains("Connect 4 6x7 against level 3")
    );
    user.history.delete(&listing.games[0].id).unwrap();
    assert_eq!(user.history.list().rating(C4), Rating::first(C4));
}

#[test]
fn any_help_costs_an_unfinished_game_its_rating() {
    let on = Command::Values { on: true };
    for help in [
        Command::Hint,
        on,
        Command::Undo,
        Command::Analyze,
        Command::Review,
    ] {
        let mut user = User::playing(against_easy(C4));
        assert!(said(&user.script("4 4 4 4").send(help)).contains("no longer rated"));
        assert!(!user.games()[0].2);
    }
    let mut user = User::playing(against_easy(C4));
    user.script(WIN).send(Command::Review);
    assert!(user.games()[0].2);
    let file = user.session.save(user.now).unwrap();
    assert_eq!(
        user.open(Target::loaded(file)).view().subtitle,
        "Unrated game"
    );
}

#[test]
fn a_review_from_the_history_unrates_the_game_in_every_window() {
    let mut user = User::playing(against_easy(C4));
    let id = user.script("1 2").history.list().games[0].id.clone();
    user.history.target(&id, true).unwrap();
    assert_eq!(user.script("1").games(), [(3, "unfinished".into(), false)]);
}

#[test]
fn undo_and_redo_at_the_end_add_no_copy_and_another_play_begins_a_new_game() {
    let mut user = User::playing(against_easy(C4));
    user.script(WIN);
    for _ in 0..3 {
        assert!(said(&user.send(Command::Undo)).contains("The result stands"));
        user.send(Command::Redo);
        user.send(Command::Undo);
        user.plays("1");
    }
    assert_eq!(user.games(), [(7, "won".into(), true)]);
    assert_eq!(user.view().subtitle, "Rated game");
    user.send(Command::Undo);
    let expected = [(7, "unfinished".into(), false), (7, "won".into(), true)];
    assert_eq!(user.plays("7").games(), expected);
}

#[test]
fn a_game_that_was_deleted_elsewhere_is_no_longer_rated() {
    for command in [Command::Refresh, play("3")] {
        let mut user = User::playing(against_easy(C4));
        let id = user.script("1 2").history.list().games[0].id.clone();
        user.history.delete(&id).unwrap();
        user.send(command.clone());
        assert_eq!(user.view().subtitle, "Unrated game");
        assert_eq!(user.games().len(), usize::from(command != Command::Refresh));
    }
}

#[test]
fn two_copies_that_type_on_both_keep_their_plays_and_a_tap_follows_the_other() {
    let mut first = User::playing(against_easy(C4));
    let (mut second, mut page) = (first.script("4 4").restarted(), first.restarted());
    first.script("1 1 1");
    second.script("7 7 7 7");
    let expected = [
        (5, "unfinished".into(), true),
        (6, "unfinished".into(), false),
    ];
    assert_eq!(first.games(), expected);
    let at = page.view().at;
    assert!(page.session.answer(&at, play("2"), page.now).is_err());
    assert_eq!(page.line(), "4,4,1,1,1");
}

#[test]
fn a_play_that_cannot_be_stored_stands_and_is_stored_later() {
    let mut user = User::playing(for_two(C4));
    user.plays("1").storage.set_failing(true);
    assert_eq!(
        user.plays("2 1 2 1 2 1").session.unsaved(),
        Some("the game")
    );
    let view = user.view();
    assert!(view.warning.as_ref().unwrap().contains("no space"));
    assert!(view.action(&Command::Rematch).unwrap().confirm.is_some());
    user.storage.set_failing(false);
    user.send(Command::Close);
    assert!(user.session.unsaved().is_none() && user.view().warning.is_none());
    assert_eq!(user.games(), [(7, "Player 1 won".into(), false)]);
}

#[test]
fn no_double_tap_makes_a_play() {
    let mut user = User::playing(for_two(C4));
    let tap = |user: &mut User, at: &str, column| user.session.answer(at, play(column), user.now);
    let start = user.view().at;
    tap(&mut user, &start, "4").unwrap();
    // The second half of a double tap, and a held key, come after the new view has.
    for _ in 0..5 {
        let at = user.wait(150).view().at;
        tap(&mut user, &at, "4").unwrap();
    }
    // After a reconnection, the same tap is known and another is refused.
    tap(user.wait(5000), &start, "4").unwrap();
    assert!(tap(user.wait(5000), &start, "5").is_err());
    assert_eq!(user.line(), "4");
    let at = user.view().at;
    tap(user.wait(5000), &at, "4").unwrap();
    assert_eq!(user.line(), "4,4");

    let mut user = User::playing(against_easy(C4));
    let at = user.plays("4").view().at;
    assert!(tap(&mut user, &at, "1").is_err());
    assert_eq!(user.think().view().moves.len(), 2);
}

#[test]
fn plays_typed_ahead_count_in_turn_until_one_is_refused() {
    let mut user = User::playing(against_easy(Variant::LineUp));
    user.plays("1 M7 B2 6").send(Command::Undo);
    let moves = user.think().view().moves;
    let own: Vec<_> = moves.iter().step_by(2).map(|m| m.text.as_str()).collect();
    assert_eq!(own, ["O1", "M7", "B2"]);
    assert_eq!(user.plays("3 9 4").think().view().moves.len(), 8);
}

#[test]
fn the_series_names_the_winner_and_outlasts_a_restart() {
    let mut user = User::playing(for_two(C4));
    user.plays(WIN).send(Command::Rematch);
    let mut user = user.plays("1").restarted();
    assert_eq!(user.plays("2 1 2 1 2 1").view().status, "Player 1 wins!");
    assert!(user.notes().contains("Player 1 leads the series 2–0."));
}

#[test]
fn against_the_computer_a_rematch_swaps_sides_and_auto_outlasts_a_restart() {
    let mut user = User::playing(Settings::standard(C4))
        .script("1 2")
        .restarted();
    assert!(user.refusal(Command::Rematch).contains("not over"));
    user.send(Command::Resign);
    assert_eq!(user.view().status, "You resigned. The computer wins.");
    let before = user.session.save(user.now).unwrap().computer.unwrap();
    user.send(Command::Rematch);
    let after = user.session.save(user.now).unwrap().computer.unwrap();
    assert!(after.side == Player::One && after.level < before.level);
    assert!(user.notes().contains("The computer leads the series 1–0."));
    assert_eq!(user.view().subtitle, "Rated game");
}

#[test]
fn the_reply_keeps_the_sentence_about_the_players_own_special_disc() {
    let mut user = User::playing(against_easy(Variant::LineUp));
    let notes = user.script("O4 O4 E4 O1").notes();
    assert!(notes.contains("The explosion destroys 1 other disc. The computer plays O1"));
}

#[test]
fn values_point_to_a_special_disc_that_is_best() {
    let start = game(Variant::LineUp, "2,5,3,6,4,7,4");
    let mut user = User::new(Target::new_game(start, None, Details::default()));
    user.send(Command::Values { on: true });
    let best = MarkerKind::Best("B4".parse().unwrap());
    assert_eq!(user.think().view().markers[0].kind, best);
    assert!(user.notes().contains("uses the boring disc"));
}

#[test]
fn a_tie_by_two_lines_says_so() {
    use rand::{SeedableRng, seq::IndexedRandom};
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut games = std::iter::repeat_with(|| {
        let mut game = game(Variant::LineUp, "");
        while let Some(&play) = game.position().legal_plays().choose(&mut random) {
            game.play(play).unwrap();
        }
        game
    });
    let is_wanted =
        |g: &Game| g.position().status() == Status::Tie && g.position().lines().len() > 1;
    let user = User::new(Target::new_game(
        games.find(is_wanted).unwrap(),
        None,
        Details::default(),
    ));
    assert!(
        user.notes()
            .starts_with("That play left both players with a line.")
    );
}

#[test]
fn the_set_up_remembers_each_games_settings() {
    let history = History::new(MemoryStorage::default());
    let mut form = NewGame::open(&history, Variant::LineUp);
    for field in [
        Field::Cols,
        Field::Cols,
        Field::Clock,
        Field::Level,
        Field::Line,
    ] {
        form.apply(field, 1);
    }
    form.start(1);
    assert_eq!(
        NewGame::open(&history, Variant::LineUp).settings,
        form.settings
    );
    assert_eq!(form.settings.rules.cols(), 9);
    assert_eq!(NewGame::open(&history, C4).settings, Settings::standard(C4));
}

#[test]
fn the_goal_names_only_the_lines_that_fit() {
    let goal = |rows, cols| words::goal(Rules::new(Variant::LineUp, rows, cols).unwrap());
    assert!(goal(10, 12).ends_with("and it fits only level."));
    assert!(goal(11, 11).ends_with("no such line fits."));
}

#[test]
fn a_demonstration_ends_with_a_win_and_each_special_disc_acts() {
    for &variant in Variant::ALL {
        let (game, _) = words::demonstration(variant).pop().unwrap();
        assert_eq!(game.position().status(), Status::Won(Player::One));
        let mut effects = game.turns().iter().filter_map(|turn| turn.steps.first());
        assert!(effects.all(|step| step.removed.len() + step.moved.len() > 1));
    }
}
