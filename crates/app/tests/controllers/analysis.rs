//! Analyses and reviews, of which nothing is ever lost.

use std::collections::BTreeSet;

use gridwright_app::analysis::words::lines;
use gridwright_app::view::MarkerKind;
use gridwright_rules::{Disc, Player};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::*;

fn board(variant: Variant, plays: &str) -> User {
    User::new(Target::analysis(game(variant, plays)))
}

fn paste(text: &str) -> Command {
    let text = text.to_owned();
    Command::Paste { text }
}

fn tree(user: &User) -> String {
    lines(&user.view().moves)
}

/// The tree of each analysis in the history, newest first.
fn kept(user: &User) -> Vec<String> {
    let analyses = user.history.list().analyses.into_iter();
    let open = |id| user.open(user.history.target(&id, false).unwrap());
    analyses.map(|entry| tree(&open(entry.id))).collect()
}

#[test]
fn variations_are_read_out_as_in_chess() {
    let mut user = board(C4, "4453");
    for line in ["4411", "44127", "42"] {
        user.send(paste(line));
    }
    assert_eq!(tree(&user), "1:4 2:4 (2:2) 3:5 (3:1 4:1 (4:2 5:7)) 4:3");
    user.send(Command::Promote);
    assert!(tree(&user).starts_with("1:4 2:2 (2:4"));
    user.send(Command::Delete);
    assert!(tree(&user).starts_with("1:4 2:4 3:5"));
    user.send(Command::Undo);
    assert_eq!(user.line(), "4,2");
}

#[test]
fn an_analysis_is_in_the_history_from_its_first_change() {
    let mut user = board(C4, "4453");
    user.think().send(Command::Start);
    assert!(kept(user.plays("4 4")).is_empty());
    assert_eq!(kept(user.plays("1")), ["1:4 2:4 3:5 (3:1) 4:3"]);
    let mut later = user.restarted();
    assert_eq!(later.line(), "4,4,1");
    assert_eq!(kept(later.plays("2")).len(), 1);
    assert!(user.games().is_empty());
}

#[test]
fn wandering_loses_no_play() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    use Command::*;
    let steps = [
        Back,
        Back,
        Forward,
        Start,
        End,
        NextVariation,
        PreviousVariation,
        Promote,
    ];
    for &variant in Variant::ALL {
        let (mut user, mut visited) = (board(variant, ""), BTreeSet::new());
        for _ in 0..200 {
            let command = match user
                .view()
                .game
                .position()
                .legal_plays()
                .choose(&mut random)
            {
                Some(&play) if random.random_bool(0.5) => Play { play },
                _ => steps.choose(&mut random).unwrap().clone(),
            };
            let _ = user.session.apply(command, user.now);
            visited.extend((!user.view().game.turns().is_empty()).then(|| user.line()));
        }
        assert_eq!(kept(&user), [tree(&user)]);
        let mut later = user.restarted();
        let lines = later.view().moves.into_iter().map(|listed| {
            later.send(GoTo {
                node: listed.node.unwrap(),
            });
            later.line()
        });
        assert_eq!(lines.collect::<BTreeSet<_>>(), visited);
    }
}

#[test]
fn undo_after_a_paste_takes_back_one_play_and_can_be_redone() {
    let mut user = board(C4, "");
    user.send(paste("4453"));
    user.plays("1 2 7").send(Command::Undo);
    assert_eq!(user.line(), "4,4,5,3,1,2");
    for command in [Command::Undo, Command::Redo] {
        for _ in 0..3 {
            user.send(command.clone());
        }
    }
    user.send(Command::Redo);
    assert_eq!(kept(&user), ["1:4 2:4 3:5 4:3 5:1 6:2 7:7"]);
    assert!(user.refusal(paste("4,4,99")).contains("99"));
}

#[test]
fn a_set_up_wipes_no_line() {
    let mut user = board(Variant::LineUp, "");
    let before = tree(user.plays("4"));
    user.send(Command::Edit);
    user.send(Command::Finish);
    assert_eq!(tree(&user), before);

    user.wait(1000).send(Command::Edit);
    let brush = |side| Command::Brush { side: Some(side) };
    user.send(brush(Player::One));
    assert_eq!(user.plays("4").session.unsaved(), Some("the position"));
    assert!(user.session.apply(Command::Finish, user.now).is_err());
    user.send(brush(Player::Two));
    let (side, disc) = (Player::Two, Disc::Magnetic);
    user.plays("1").send(Command::Hand {
        side,
        disc,
        count: 1,
    });
    assert!(said(&user.send(Command::Finish)).contains("earlier one is in the history"));
    let expected = game(Variant::LineUp, "O4,M1,O4");
    assert_eq!(user.view().game.position(), expected.position());
    assert_eq!(kept(&user), ["No plays have been made.", &before]);
    user.send(Command::Undo);
    assert_eq!(kept(user.wait(1000).plays("5"))[0], "1:O4 2:O5");
    assert_eq!(kept(&user).len(), 2);
}

#[test]
fn a_reviews_variations_are_there_when_the_game_is_opened_again() {
    let mut user = User::playing(for_two(C4));
    let mut review = user.plays("1 4 1 4 1 7 1").follow(Command::Review);
    review.think().send(Command::MainLine { plays: 2 });
    let lines = tree(review.plays("6 6"));
    let id = user.history.list().games[0].id.clone();
    let mut again = user.open(user.history.target(&id, false).unwrap());
    assert_eq!(tree(again.think()), lines);
    assert_eq!(tree(user.follow(Command::Review).think()), lines);
    user.history.delete(&id).unwrap();
    assert_eq!(kept(&user).len(), 1);
}

#[test]
fn two_windows_on_one_analysis_lose_no_line() {
    let mut first = board(C4, "");
    let (mut second, mut page) = (first.plays("4").restarted(), first.restarted());
    first.plays("1");
    second.plays("7");
    assert_eq!(kept(&first), ["1:4 2:7", "1:4 2:1"]);
    let at = page.view().at;
    page.session.answer(&at, play("2"), page.now).unwrap();
    assert!(kept(&first).contains(&"1:4 2:1 (2:2)".to_owned()));
}

#[test]
fn an_analysis_that_cannot_be_stored_warns_and_is_stored_later() {
    let mut user = board(C4, "");
    user.storage.set_failing(true);
    assert_eq!(user.plays("4").session.unsaved(), Some("the analysis"));
    assert!(user.view().warning.is_some());
    user.send(paste("......./......./......./......./......./..#@..."));
    user.storage.set_failing(false);
    user.send(Command::Close);
    assert!(user.session.unsaved().is_none() && kept(&user).contains(&"1:4".to_owned()));
}

#[test]
fn a_review_opens_at_the_players_own_mistake_and_retries_on_their_side() {
    // The computer misses its win at play 8, and the player fails to block at plays 7 and 9.
    let mut user = User::playing(against_easy(C4));
    let mut review = user.script("4 1 4 1 7 1 7 6 7 1").follow(Command::Review);
    let view = review.think().view();
    assert_eq!(view.game.turns().last().unwrap().player, Player::One);
    assert!(view.review.unwrap().summary[0].contains("lost the game is number"));

    // The better play and the values are different players', so only one of them is shown.
    let is_better = |m: &gridwright_app::view::Marker| matches!(m.kind, MarkerKind::Better(_));
    assert!(view.markers.iter().any(is_better) && view.values.is_empty());
    review.send(Command::Values { on: true });
    assert!(!review.view().markers.iter().any(is_better) && !review.view().values.is_empty());

    for (plays, kept) in [(7, 6), (8, 8), (10, 8)] {
        review.send(Command::MainLine { plays });
        let view = review.follow(Command::Retry).view();
        assert_eq!((view.side, view.moves.len()), (Player::One, kept));
        assert_eq!(view.subtitle, "Unrated game");
    }
    review.send(Command::MainLine { plays: 7 });
    review.send(Command::BetterLine);
    assert_eq!(review.line(), "4,1,4,1,7,1,1");
}

#[test]
fn practise_is_offered_only_for_own_mistakes_and_ends_with_a_way_back() {
    let mut user = User::playing(against_easy(C4));
    let mut review = user.script("4 1 4 1 4 1 4").follow(Command::Review);
    assert!(review.think().view().action(&Command::Practise).is_none());

    let mut user = User::playing(for_two(C4));
    let mut review = user.plays("1 4 1 4 1 7 1").follow(Command::Review);
    let mut puzzles = review.think().follow(Command::Practise);
    while puzzles.think().view().can_play {
        puzzles.send(Command::Next);
    }
    assert!(puzzles.view().action(&Command::Leave).unwrap().primary);
    assert!(matches!(
        puzzles.send(Command::Leave).then,
        Some(Then::Leave)
    ));
}

#[test]
fn the_best_play_is_marked_when_every_play_loses() {
    let view = board(C4, "736542715764445").think().view();
    assert!(view.values.iter().all(|v| v.words.starts_with("loses")));
    let best = MarkerKind::Best("6".parse().unwrap());
    assert!(view.markers.iter().any(|marker| marker.kind == best));
}
