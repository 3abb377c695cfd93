use gridwright_rules::{Game, Play, Player, Rules, Status, Variant};

use super::Person::{Guest, Host};
use super::*;
use crate::fault::BadInput;
use crate::history::History;
use crate::new_game::Settings;
use crate::storage::{MemoryStorage, Storage};
use crate::view::View;

const REMATCH: Command = Command::Offer {
    offer: Offer::Rematch,
};
const TAKE_BACK: Command = Command::Offer {
    offer: Offer::TakeBack,
};

fn secret(byte: u8) -> Secret {
    Secret::from_bytes([byte; 16])
}

fn join(name: &str, seat: u8) -> Command {
    Command::Join {
        name: name.into(),
        seat: secret(seat),
    }
}

fn answer(offer: Offer, agrees: bool) -> Command {
    Command::Answer { offer, agrees }
}

fn play(text: &str) -> Command {
    Command::Play {
        play: text.parse().unwrap(),
    }
}

/// A server with one friend game, on a clock that the test moves.
struct Server {
    storage: MemoryStorage,
    invitations: Invitations,
    game: FriendController,
    now: Timestamp,
}

impl Server {
    fn inviting(variant: Variant, clock: Option<&str>) -> Self {
        let (storage, now) = (
            MemoryStorage::default(),
            Timestamp::from_second(1 << 30).unwrap(),
        );
        let invitations = Invitations::new(History::new(storage.clone()));
        let mut settings = Settings::standard(variant);
        settings.clock = clock.map(|clock| clock.parse().unwrap());
        invitations
            .create(secret(1), &settings, "Ada".into(), 0, now)
            .unwrap();
        let game = FriendController::open(&invitations, secret(1), now).unwrap();
        Self {
            storage,
            invitations,
            game,
            now,
        }
    }

    /// Ada and Ben, after these plays of Connect 4.
    fn after(plays: &str, clock: Option<&str>) -> Self {
        let mut server = Self::inviting(Variant::Connect4, clock);
        server.send(None, join(" Ben ", 2)).unwrap();
        plays
            .chars()
            .for_each(|column| server.play(&column.to_string()));
        server
    }

    fn view(&self, person: Person) -> View {
        self.game.view(Some(person), self.now)
    }

    fn around(&self, person: Option<Person>) -> FriendView {
        self.game
            .surround(&mut self.game.view(person, self.now), person, &[])
    }

    fn send(&mut self, from: impl Into<Option<Person>>, command: Command) -> Result<()> {
        let at = self.view(Host).at;
        self.game.answer(from.into(), &at, command, self.now)
    }

    fn play(&mut self, text: &str) {
        let mover = Person::BOTH
            .into_iter()
            .find(|&person| self.view(person).can_play);
        self.send(mover, play(text)).unwrap();
    }

    #[track_caller]
    fn refuses(&mut self, from: impl Into<Option<Person>>, command: Command, cause: &str) {
        let before = format!("{:?}", self.game.series);
        let error = self.send(from, command).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(format!("{:?}", self.game.series), before);
    }

    /// Lets time pass while the server runs, which meets each deadline.
    fn run(&mut self, seconds: i64) {
        let end = self.now + SignedDuration::from_secs(seconds);
        while self.game.deadline() <= end {
            self.now = self.now.max(self.game.deadline());
            self.game.refresh(self.now).unwrap();
        }
        self.now = end;
    }

    /// Kills the server, and starts it again so many seconds later.
    fn restart(self, seconds: i64) -> Self {
        drop(self.game);
        let now = self.now + SignedDuration::from_secs(seconds);
        let game = FriendController::open(&self.invitations, secret(1), now).unwrap();
        Self { game, now, ..self }
    }

    /// The seconds that Player 1 and Player 2 have left.
    fn clocks(&self) -> [u32; 2] {
        self.view(Host)
            .seats
            .map(|seat| seat.clock.unwrap().millis / 1000)
    }

    fn plays(&self) -> usize {
        self.view(Host).moves.len()
    }

    fn history(&self) -> &History {
        &self.invitations.history
    }
}

#[test]
fn a_seat_is_taken_once_under_a_name_that_fits() {
    let server = &mut Server::inviting(Variant::LineUp, None);
    server.refuses(Host, Command::Resign, "begins when");
    server.refuses(None, join(&"é".repeat(25), 2), "24 characters");
    server.refuses(None, join("a\u{202e}b", 2), "one line");
    server.send(None, join(&"é".repeat(24), 2)).unwrap();
    server.send(None, join("again", 2)).unwrap();
    server.refuses(None, join("Cy", 3), "taken");
    server.refuses(None, play("4"), "watching");
}

#[test]
fn the_host_frees_a_seat_and_the_next_guest_plays_on_with_its_time() {
    let mut server = Server::after("445", Some("1+0"));
    server.refuses(Guest, Command::FreeSeat, "only the host");
    server.run(10);
    server.send(Host, Command::FreeSeat).unwrap();
    server.run(600);
    let mut server = server.restart(0);
    assert_eq!(server.game.series().guest(), None);
    assert_eq!(
        server.around(None).joining.unwrap(),
        "Ada invites you to play Connect 4, with a 1+0 clock"
    );
    server.send(None, join("Cy", 3)).unwrap();
    server.run(5);
    assert_eq!(
        (server.clocks(), &*server.view(Host).status),
        ([60, 45], "Cy's turn")
    );
}

#[test]
fn a_take_back_needs_a_yes_and_its_question_names_every_play_that_goes() {
    let (server, yes) = (
        &mut Server::after("4456", None),
        answer(Offer::TakeBack, true),
    );
    server.refuses(Guest, yes.clone(), "no such offer");
    server.send(Host, TAKE_BACK).unwrap();
    server.refuses(Host, yes.clone(), "no such offer");
    assert_eq!(
        server.around(Some(Guest)).question.unwrap().0,
        "Ada asks to take back their last play, column 5. Your reply, column 6, goes too."
    );
    server.send(Guest, yes).unwrap();
    assert_eq!(server.plays(), 2);
}

#[test]
fn a_declined_offer_says_so_and_can_be_made_again_soon() {
    let server = &mut Server::after("1212121", None);
    server.send(Host, REMATCH).unwrap();
    server.send(Guest, answer(Offer::Rematch, false)).unwrap();
    let note = "Ben declined the rematch. You can ask again in a few seconds.";
    assert_eq!(server.view(Host).notes[0], note);
    server.refuses(Host, REMATCH, "just declined");
    server.run(10);
    assert!(server.view(Host).action(&REMATCH).is_some());
    server.send(Host, REMATCH).unwrap();
}

#[test]
fn a_rematch_swaps_the_sides_and_keeps_the_score_through_a_restart() {
    let mut server = Server::after("121212", None);
    server.refuses(Host, REMATCH, "not over");
    server.send(Guest, Command::Resign).unwrap();
    assert_eq!(server.view(Host).status, "Ben resigned. Ada wins!");
    server.send(Host, REMATCH).unwrap();
    server.send(Guest, REMATCH).unwrap();
    let mut server = server.restart(0);
    server.run(0);
    assert!(server.view(Guest).can_play);
    assert!(
        server
            .view(Host)
            .notes
            .contains(&"Ada leads the series 1–0.".into())
    );
    let mut results = Vec::from_iter(server.history().list().games.iter().map(|g| g.result()));
    results.sort();
    assert_eq!(results, ["unfinished", "won"]);
}

#[test]
fn a_command_that_is_sent_again_is_carried_out_once() {
    let mut server = Server::after("", None);
    let (first, now) = (server.view(Host).at, server.now);
    server.play("4");
    server.play("5");
    server
        .game
        .answer(Some(Host), &first, play("4"), now)
        .unwrap();
    assert!(
        server
            .game
            .answer(Some(Host), &first, play("3"), now)
            .is_err()
    );
    assert_eq!(server.plays(), 2);

    // A resignation holds although the game has gone on, but not in the next game.
    for _ in 0..2 {
        server
            .game
            .answer(Some(Host), &first, Command::Resign, now)
            .unwrap();
    }
    assert_eq!(server.view(Host).status, "Ada resigned. Ben wins!");
    server.send(Host, REMATCH).unwrap();
    server.send(Guest, REMATCH).unwrap();
    assert!(
        server
            .game
            .answer(Some(Host), &first, Command::Resign, now)
            .is_err()
    );
}

#[test]
fn what_cannot_be_stored_does_not_count() {
    let mut server = Server::after("4", None);
    server.storage.set_failing(true);
    server.refuses(Guest, play("4"), "could not store");
    server.run(20);
    server.storage.set_failing(false);
    server.run(5);
    assert_eq!(server.history().list().games[0].save.game.turns().len(), 1);
    assert_eq!(server.restart(0).plays(), 1);
}

#[test]
fn a_flag_falls_while_nobody_is_connected() {
    let mut server = Server::after("4", Some("1+2"));
    server.run(600);
    server.play("4");
    assert_eq!(server.clocks(), [60, 60]);
    server.run(9);
    server.play("5");
    server.game.close(server.now);
    assert!(server.game.is_timed());
    server.run(59);
    assert_eq!(server.clocks(), [53, 1]);
    server.run(1);
    assert_eq!(server.history().list().games[0].result(), "won");
    let mut server = server.restart(5);
    assert_eq!(server.view(Guest).status, "Ben ran out of time. Ada wins!");
    server.refuses(Guest, play("1"), "over");
}

#[test]
fn a_play_after_the_flag_is_too_late_even_before_the_server_has_looked() {
    let mut server = Server::after("44", Some("0.1+0"));
    server.now += SignedDuration::from_secs(7);
    assert!(server.send(Host, play("4")).is_err());
    assert_eq!(server.view(Host).status, "Ada ran out of time. Ben wins!");
}

#[test]
fn the_time_when_the_server_is_down_or_asleep_counts_against_nobody() {
    let mut server = Server::after("44", Some("1+0"));
    server.run(20);
    let mut server = server.restart(3);
    assert_eq!(server.clocks(), [40, 60]);
    server.run(10);
    server.now += SignedDuration::from_hours(8);
    assert!(server.game.refresh(server.now).unwrap());
    server.run(4);
    server.play("5");
    assert_eq!(server.restart(86_400).clocks(), [26, 60]);
}

#[test]
fn a_take_back_gives_no_time_back_and_starts_the_askers_clock() {
    let mut server = Server::after("44", Some("1+0"));
    server.run(10);
    server.play("5");
    server.run(4);
    server.send(Host, TAKE_BACK).unwrap();
    server.run(2);
    server.send(Guest, answer(Offer::TakeBack, true)).unwrap();
    server.run(8);
    assert_eq!(server.clocks(), [42, 54]);
    assert_eq!(server.restart(60).clocks(), [42, 54]);
}

/// A game of LineUp whose last play is followed by a pass, and a play that is legal twice then.
fn plays_to_a_pass() -> (Vec<Play>, Play) {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    let random = &mut rand_pcg::Pcg64::seed_from_u64(1);
    loop {
        let mut game = Game::new(Rules::standard(Variant::LineUp));
        while let Some(&play) = game.position().legal_plays().choose(random) {
            let mover = game.play(play).unwrap().player;
            if game.position().next_player() == Some(mover) && game.position().after(play).is_ok() {
                return (game.turns().iter().map(|turn| turn.play).collect(), play);
            }
        }
    }
}

#[test]
fn after_a_pass_the_same_clock_runs_on_and_a_double_tap_plays_once() {
    let mut server = Server::inviting(Variant::LineUp, Some("3+0"));
    server.send(None, join("Ben", 2)).unwrap();
    let (plays, again) = plays_to_a_pass();
    for play in &plays {
        server.run(1);
        server.play(&play.to_string());
    }
    server.play(&again.to_string());
    assert_eq!(server.plays(), plays.len());

    let (mut expected, mover) = (
        server.clocks(),
        server.view(Host).moves.last().unwrap().side,
    );
    server.run(7);
    expected[mover.index()] -= 7;
    assert_eq!(server.clocks(), expected);
    server.play(&again.to_string());
    assert_eq!(server.plays(), plays.len() + 1);
}

#[test]
fn a_copy_follows_its_journal_but_loses_no_play_from_the_terminal() {
    let mut server = Server::after("4", None);
    server.run(5);
    let id = server.game.series().copy_id().unwrap();
    let mut played_on = server.history().open(&id).unwrap();
    played_on.game.play("1".parse().unwrap()).unwrap();
    server.history().put(&id, &played_on, server.now).unwrap();
    let mut server = server.restart(0);
    server.run(5);
    assert_eq!(server.history().list().games.len(), 1);

    server.play("7");
    server.run(5);
    let saves = Vec::from_iter(
        server
            .history()
            .list()
            .games
            .into_iter()
            .map(|game| game.save),
    );
    assert!(saves.len() == 2 && saves.contains(&played_on));
    assert!(saves.contains(&server.game.series().copy_for(Host)));
}

#[test]
fn deleting_the_latest_game_ends_the_link() {
    let mut server = Server::after("4", None);
    server
        .history()
        .delete(&server.game.series().copy_id().unwrap())
        .unwrap();
    server.refuses(Guest, play("4"), "deleted this game");
    assert!(server.game.refresh(server.now).is_err());
    assert!(
        server
            .invitations
            .read(secret(1))
            .unwrap_err()
            .is::<BadInput>()
    );
    assert_eq!(server.storage.list("web/friends").unwrap(), [""; 0]);
}

#[test]
fn half_a_line_is_dropped_and_a_bad_line_is_named() {
    let server = Server::after("4", None);
    let key = format!("web/friends/{}.jsonl", secret(1));
    let torn = server.storage.read(&key).unwrap().unwrap() + "{\"guest\":{\"play\":\"O";
    server.storage.write(&key, &torn).unwrap();
    let mut server = server.restart(0);
    server.play("5");
    let server = server.restart(0);
    assert_eq!(server.plays(), 2);
    server
        .storage
        .append(&key, "{\"guest\":{\"play\":\"O5\"}}")
        .unwrap();
    let error = server.invitations.read(secret(1)).unwrap_err();
    assert_eq!(
        format!("{error:#}"),
        "this game's file is damaged: line 7: it is not your turn"
    );
}

#[test]
fn a_journal_of_each_version_opens() {
    let text = include_str!("../../tests/stored/friend-game-1.jsonl");
    let series = replay(text, |_| ()).unwrap();
    assert_eq!((series.round, series.game.save.game.turns().len()), (2, 1));
    assert_eq!(
        series.guest(),
        "0123456789abcdef0123456789abcdef".parse().ok()
    );
    let newer = replay(&text.replacen("\"version\":1", "\"version\":3", 1), |_| ());
    assert!(newer.unwrap_err().to_string().contains("newer"));

    let save = replay(
        include_str!("../../tests/stored/friend-game-2.jsonl"),
        |_| (),
    )
    .unwrap()
    .copy_for(Host);
    assert_eq!(save.status(), Status::Won(Player::One));
    assert_eq!(
        save.details
            .clock
            .unwrap()
            .left
            .map(|left| left.as_millis()),
        [58_500, 0]
    );
}
