//! Reasons on the board, the course, themes and weaknesses.

use gridwright_app::coach::{self, Exercise, Lesson, Progress};
use gridwright_app::puzzles;
use gridwright_app::view::MarkerKind;
use gridwright_engine::{Theme, Value};
use gridwright_rules::{Disc, Play, Player, Position, Save, Status};

use super::*;

fn exercises(variant: Variant) -> impl Iterator<Item = Exercise> {
    Lesson::all(variant).flat_map(move |lesson| lesson.exercises(variant))
}

/// Whether a player wins within so many more of their plays, by trying everything in the rules.
fn is_won(position: &Position, winner: Player, plays: u32) -> bool {
    let mut after = (position.legal_plays().into_iter()).map(|p| position.after(p).unwrap());
    match position.status() {
        Status::Next(_) if plays == 0 => false,
        Status::Next(player) if player == winner => after.any(|at| is_won(&at, winner, plays - 1)),
        Status::Next(_) => after.all(|at| is_won(&at, winner, plays)),
        status => status == Status::Won(winner),
    }
}

fn progress(user: &User, variant: Variant) -> Progress {
    Progress::of(&user.history, &user.history.list(), variant)
}

fn reviewing(plays: &str) -> User {
    let mut user = User::playing(against_easy(C4));
    let mut review = user.script(plays).follow(Command::Review);
    review.think();
    review
}

#[test]
fn every_task_is_proved() {
    let mut solver = Engine::new(Effort::default());
    for exercise in Variant::ALL.iter().flat_map(|&variant| exercises(variant)) {
        let (puzzle, name) = (exercise.puzzle(), exercise.prompt());
        let (position, first) = (puzzle.game.position(), puzzle.solution[0]);
        let player = position.next_player().unwrap();
        let wins =
            |play: Play, plays: u32| is_won(&position.after(play).unwrap(), player, plays - 1);
        let Some(length) = puzzle.wins_in else {
            // The same plays under the rules that the solver takes.
            let plain = game(C4, &notation::line(&puzzle.game).replace('O', ""));
            let analysis = solver.analysis(plain.position(), &AtomicBool::new(false));
            for found in analysis.unwrap().plays {
                assert_eq!(
                    matches!(found.value, Value::Loss(_)),
                    found.play != first,
                    "{name}"
                );
            }
            continue;
        };
        assert!(
            wins(first, length) && !is_won(position, player, length - 1),
            "{name}"
        );
        if let Theme::SpecialDisc(disc) = puzzle.themes[0] {
            let mut winners = position
                .legal_plays()
                .into_iter()
                .filter(|&p| wins(p, length));
            assert!(
                disc != Disc::Ordinary && winners.all(|p| p.disc == disc),
                "{name}"
            );
        }
        let mut game = puzzle.game.clone();
        let last = puzzle
            .solution
            .iter()
            .map(|&play| game.play(play).unwrap().landed)
            .last();
        assert_eq!(game.position().status(), Status::Won(player), "{name}");
        match puzzle.themes[0] {
            Theme::OddThreat => assert_eq!(last.unwrap().row.number() % 2, 1, "{name}"),
            Theme::EvenThreat => assert_eq!(last.unwrap().row.number() % 2, 0, "{name}"),
            _ => {}
        }
    }
}

#[test]
fn the_course_leads_from_the_first_lesson_to_the_last_and_is_remembered() {
    for &variant in Variant::ALL {
        let mut user = User::new(Lesson::named(variant, "1").unwrap().target(variant, &[]));
        // A wrong answer costs nothing.
        user.plays("1").think().send(Command::Retry);
        for exercise in exercises(variant) {
            user = user.restarted();
            assert_eq!(user.view().title, exercise.title());
            assert!(user.notes().contains(&exercise.lesson.text));
            while user.view().can_play {
                let view = user.view();
                let best = user
                    .engine
                    .analysis(view.game.position(), &AtomicBool::new(false));
                let is_start = view.game == exercise.puzzle().game;
                let play = if is_start {
                    exercise.puzzle().solution[0]
                } else {
                    best.unwrap().best.play
                };
                user.send(Command::Play { play });
                user.think();
            }
            assert_eq!(user.view().status, "Solved", "{}", exercise.prompt());
            match exercise.next() {
                Some(_) => drop(user.send(Command::Next)),
                None => assert!(user.refusal(Command::Next).contains("last task")),
            }
        }
        assert!(
            progress(&user, variant)
                .lessons
                .iter()
                .all(|lesson| lesson.done)
        );
        assert!(
            user.history
                .attempts()
                .iter()
                .all(|attempt| attempt.rating.is_none())
        );
        let mut practice = user.follow(Command::Practise);
        assert!(practice.think().view().title.ends_with("odd threat"));
    }
}

#[test]
fn every_theme_leads_to_a_lesson_and_to_puzzles() {
    let history = History::new(MemoryStorage::default());
    let opens = |target| Session::open(&history, target, Timestamp::UNIX_EPOCH).is_ok();
    for theme in Theme::ALL {
        for &variant in Variant::ALL {
            let is_possible = variant != C4 || theme.general() != Theme::AnySpecialDisc;
            assert_eq!(Lesson::on(variant, theme).is_ok(), is_possible, "{theme}");
            assert_eq!(
                opens(puzzles::practice(variant, theme, 1)),
                is_possible,
                "{theme}"
            );
        }
    }
}

#[test]
fn one_command_steps_through_the_line_of_a_reason_and_back() {
    let mut user = reviewing("1 4 1 5 7 3 7 6");
    user.send(Command::MainLine { plays: 5 });
    let cells = |user: &User| {
        user.view()
            .markers
            .iter()
            .filter(|m| m.kind == MarkerKind::Reason)
            .count()
    };
    assert!(
        user.notes().contains("This lets the computer"),
        "{}",
        user.notes()
    );
    assert!(user.notes().contains(Theme::DoubleThreat.meaning()));
    for _ in 0..3 {
        user.send(Command::ReasonLine);
        assert_eq!(cells(&user), 2);
    }
    assert_eq!(
        user.view().game.position().status(),
        Status::Won(Player::Two)
    );
    assert!(
        user.follow(Command::Lesson)
            .view()
            .title
            .ends_with("Double threats")
    );
    user.send(Command::ReasonLine);
    assert_eq!(user.line(), "1,4,1,5,7");
}

#[test]
fn weaknesses_come_from_the_players_own_side_and_are_kept() {
    let mut user = User::playing(against_easy(C4));
    user.script("4 1 4 1 7 1 7 1");
    assert_eq!(progress(&user, C4).waiting, 1);
    let review_next = || {
        coach::review_next(
            &user.history,
            &user.history.list(),
            C4,
            &AtomicBool::new(false),
        )
    };
    user.storage.set_failing(true);
    assert!(review_next().is_err());
    user.storage.set_failing(false);
    assert!(review_next().unwrap() && !review_next().unwrap());
    let found = progress(&user, C4);
    assert_eq!((found.waiting, found.accuracy.len()), (0, 1));
    assert!(
        found
            .weaknesses
            .iter()
            .any(|topic| topic.theme == Theme::MissedBlock)
    );
    assert!(progress(&user, Variant::LineUp).weaknesses.is_empty());
}

#[test]
fn a_stored_summary_of_version_1_reads() {
    let line = include_str!("../stored/reviews-1.jsonl");
    assert!(coach::Summary::parse(line).is_some());
    assert!(coach::Summary::parse(&line.replace("41", "4100")).is_none());
}

#[test]
fn nobody_is_blamed_for_the_random_opening_of_a_match() {
    let mut save = Save::new(game(C4, "1177"), None);
    for (names, accuracy) in [(["best", "level 4"], false), (["Ada", "4"], true)] {
        save.details.names = names.map(|name| Some(name.to_owned()));
        let mut user = User::new(Target::study(save.clone(), None, true));
        let review = user.think().view().review.unwrap().result.unwrap();
        assert_eq!(review.1.accuracy[0].is_some(), accuracy);
        assert_eq!(review.1.plays[0].mark.is_some(), accuracy);
    }
}
