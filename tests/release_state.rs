//! A state folder that the last release wrote, through its prompts, its full screen and its page.
//!
//! Beside it stands what that release's `history --json` printed for it.

use std::fs;
use std::path::Path;

use gridwright_app::analysis::words::lines;
use gridwright_app::controller::Controller;
use gridwright_app::friend::{FriendController, Invitations, Person};
use gridwright_app::history::History;
use gridwright_app::history::worlds::Worlds;
use gridwright_app::session::Session;
use gridwright_app::target::Target;
use gridwright_app::view::View;
use gridwright_rules::Variant;
use gridwright_store::folder::StateFolder;
use jiff::Timestamp;
use serde_json::Value;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let (from, name) = entry.map(|e| (e.path(), e.file_name())).unwrap();
        match from.is_dir() {
            true => copy(&from, &to.join(name)),
            false => drop(fs::copy(&from, to.join(name)).unwrap()),
        }
    }
}

fn view(history: &History, target: Target) -> View {
    let now = Timestamp::now();
    Session::open(history, target, now).unwrap().view(now)
}

#[test]
fn the_releases_state_folder_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    copy(&stored.join("state-0.1.0"), home.path());
    let then = fs::read_to_string(stored.join("state-0.1.0.history.json")).unwrap();
    let then: Value = serde_json::from_str(&then).unwrap();
    let history = History::new(StateFolder::at(home.path()));

    let listing = history.list();
    assert_eq!(listing.damaged, [""; 0]);
    assert_eq!(serde_json::to_value(&listing.games).unwrap(), then["games"]);
    let rating = listing.puzzle_rating(Variant::Connect4).points();
    assert_eq!(rating, then["ratings"]["connect4"]["puzzle_rating"]);
    assert_eq!(listing.attempts.len(), 2);

    let tree = |target| lines(&view(&history, target).moves);
    let open = |id, review| tree(history.target(id, review).unwrap());
    let mut analyses: Vec<_> = listing
        .analyses
        .iter()
        .map(|e| open(&e.id, false))
        .collect();
    analyses.sort();
    let reviewed = "1:1 2:4 3:1 (3:6 4:6) 4:4 5:1 6:7 7:1";
    assert_eq!(analyses, [reviewed, "1:4 2:4 3:3 (3:5 4:6)"]);
    assert_eq!(open(&listing.games[1].id, false), reviewed);
    // The release kept an analysis of the full screen among the games.
    assert_eq!(open(&listing.games[3].id, true), "1:4 2:4 3:5 (3:3)");
    assert!(
        history
            .open(&listing.games[2].id)
            .unwrap()
            .details
            .auto_level
    );

    let tables = history.storage.list("web/tables").unwrap();
    let shown = tables.iter().map(|file| {
        let name = file.trim_end_matches(".json").parse().unwrap();
        let shown = view(&history, history.table(&name).unwrap());
        shown.game.turns().len()
    });
    assert_eq!(Vec::from_iter(shown), [4, 2, 0, 7, 0, 4]);

    let (invitations, now) = (Invitations::new(history.clone()), Timestamp::now());
    let mut friends = FriendController::open(&invitations, invitations.all()[0], now).unwrap();
    friends.refresh(now).unwrap();
    assert_eq!(friends.series().guest(), "ab".repeat(16).parse().ok());
    let shown = friends.view(Some(Person::Guest), now);
    assert_eq!((shown.moves.len(), &*shown.status), (3, "Your turn"));
    assert_eq!(history.list().games[0], listing.games[0]);
    assert_eq!(history.list().games.len(), listing.games.len());

    let worlds = Worlds::new(history.storage.clone());
    let world = worlds.open(&worlds.list().worlds[0].id).unwrap();
    assert_eq!(world.scene.world.obstacles().len(), 1);
}

/// What a user can tell of a history.
fn contents(history: &History) -> Value {
    let listing = history.list_with_worlds();
    let scene = |id| history.worlds().open(id).unwrap().scene.to_json();
    let worlds = Vec::from_iter(listing.worlds.iter().map(|world| scene(&world.id)));
    let rating = listing.puzzle_rating(Variant::Connect4).points();
    let saves = listing.games.iter().chain(&listing.analyses);
    let mut saves = Vec::from_iter(saves.map(|entry| entry.save.to_json()));
    saves.sort();
    // An analysis that only a table held takes its date from that file, so it is left out here.
    let dates = Vec::from_iter(listing.games.iter().map(|entry| entry.date));
    serde_json::json!([saves, dates, listing.attempts.len(), rating, worlds])
}

#[test]
fn an_exported_history_comes_in_whole_and_only_once_and_a_damaged_one_not_at_all() {
    let home = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    copy(&stored.join("state-0.1.0"), &home.path().join("old"));
    let history = |name: &str| History::new(StateFolder::at(&home.path().join(name)));
    let (old, now) = (history("old"), Timestamp::now());
    let version_1 = fs::read_to_string(stored.join("history-1.json")).unwrap();
    for (name, text) in [("kept", version_1), ("fresh", old.export().unwrap())] {
        let new = history(name);
        let damaged = text.replace("gridwright-world", "other");
        assert!(new.import(&damaged, now).is_err());
        assert!(new.list().games.is_empty());
        new.import(&text, now).unwrap();
        let again = new.import(&text, now).unwrap();
        assert_eq!(again, "Added 0 saves, 0 puzzles and 0 worlds.");
        assert_eq!(contents(&new), contents(&old));
    }
}
