//! Clocks, on a time that only the tests move.

use std::time::Duration;

use gridwright_app::task::Task;
use gridwright_rules::{Clock, Details, Player, Save};

use super::*;

fn timed(settings: Settings, control: &str) -> User {
    let clock = Some(control.parse().unwrap());
    User::playing(Settings { clock, ..settings })
}

fn left(user: &User) -> [u32; 2] {
    user.view().seats.map(|seat| seat.clock.unwrap().millis)
}

#[test]
fn the_clocks_start_after_each_sides_first_play_and_each_play_adds_time() {
    let mut user = timed(for_two(C4), "3+2");
    user.wait(500_000).plays("4").wait(500_000).plays("4");
    assert_eq!(left(&user), [180_000; 2]);
    assert_eq!(left(user.wait(5000)), [175_000, 180_000]);
    assert_eq!(left(user.plays("3").wait(1000)), [177_000, 179_000]);
    // A system clock that is set back gives nobody time.
    assert_eq!(left(user.wait(-60_000)), [177_000, 180_000]);
}

#[test]
fn a_player_whose_time_runs_out_loses_and_a_late_play_is_not_made() {
    for late in [Command::Refresh, play("3"), Command::Undo, Command::Close] {
        let mut user = timed(against_easy(C4), "1+0");
        let due = user.script("4 4").now + SignedDuration::from_mins(1);
        assert_eq!(user.session.deadline(), Some(due));
        user.wait(59_999).send(Command::Refresh);
        assert_eq!(user.view().status, "Your turn");
        user.wait(1).send(late);
        assert_eq!(
            user.view().status,
            "You ran out of time. The computer wins."
        );
        assert_eq!(user.games(), [(2, "lost".into(), true)]);
        assert_eq!(user.restarted().view().status, user.view().status);
        assert_eq!(user.session.deadline(), None);
    }
}

#[test]
fn the_clock_stops_while_the_game_is_closed_and_a_save_keeps_it() {
    let mut user = timed(for_two(C4), "1+0");
    user.plays("4 4").wait(10_000).send(Command::Close);
    assert_eq!(user.session.deadline(), None);
    let mut later = user.wait(86_400_000).restarted();
    assert_eq!(left(later.wait(1000)), [49_000, 60_000]);

    let file = later.session.save(later.now).unwrap().to_json();
    let loaded = later.open(Target::loaded(Save::parse(&file).unwrap()));
    assert_eq!(left(&loaded), [49_000, 60_000]);

    later.follow(Command::Analyze);
    later.wait(600_000).send(Command::Refresh);
    assert_eq!(left(later.wait(1000)), [48_000, 60_000]);
}

#[test]
fn a_take_back_returns_no_time_and_after_a_loss_on_time_drops_the_clocks() {
    let mut user = timed(for_two(C4), "1+0");
    user.plays("4 4")
        .wait(10_000)
        .plays("3")
        .wait(5000)
        .send(Command::Undo);
    assert_eq!(left(user.wait(1000)), [49_000, 55_000]);
    user.wait(49_000).send(Command::Refresh);
    assert!(said(&user.send(Command::Undo)).contains("without clocks"));
    assert!(
        user.wait(600_000).plays("5").view().seats[0]
            .clock
            .is_none()
    );
}

#[test]
fn a_rematch_has_full_clocks() {
    let mut user = timed(for_two(C4), "1+1");
    user.plays("4 4").wait(60_000).send(Command::Refresh);
    user.send(Command::Rematch);
    assert_eq!(left(user.wait(5000)), [60_000; 2]);
    assert!(user.notes().contains("Player 2 leads"));
}

#[test]
fn after_a_pass_the_same_clock_runs_on() {
    let rules = Rules::standard(Variant::LineUp);
    use rand::{SeedableRng, seq::IndexedRandom};
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    // A random game, up to a play after which the same player goes again.
    let (start, last, side) = 'found: loop {
        let mut game = Game::new(rules);
        while let Some(&play) = game.position().legal_plays().choose(&mut random) {
            let (before, side) = (game.clone(), game.play(play).unwrap().player);
            if game.position().next_player() == Some(side) {
                break 'found (before, play, side);
            }
        }
    };
    let mut details = Details::default();
    details.clock = Some(Clock::new("1+2".parse().unwrap()));
    let mut user = User::new(Target::new_game(start, None, details));
    user.wait(5000).send(Command::Play { play: last });
    let left = left(user.wait(1000));
    assert_eq!(
        (left[side.index()], left[side.opponent().index()]),
        (56_000, 60_000)
    );
    assert!(user.notes().contains("goes again"));
}

#[test]
fn the_computer_is_given_a_small_part_of_its_time_and_can_lose_on_time() {
    let mut user = timed(against_easy(C4), "1+0");
    let task = user.script("4 4 3").session.task().unwrap();
    let Task::Play(_, computer, Some(time)) = task else {
        panic!("{task:?}");
    };
    assert_eq!((computer.side, time), (Player::Two, Duration::from_secs(3)));
    // The task stays the same while the clock runs, or the search would begin again and again.
    user.wait(1000).send(Command::Refresh);
    assert_eq!(user.session.task(), Some(task));
    assert_eq!(
        user.wait(59_000).think().view().status,
        "The computer ran out of time. You win!"
    );
}
