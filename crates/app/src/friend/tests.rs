use gridwright_rules::Variant;

use super::Person::{Guest, Host};
use super::*;

fn after(plays: &str) -> FriendGame {
    let mut game = FriendGame::new(Rules::standard(Variant::Connect4), Player::One);
    game.act(Host, &Act::Sit("Ada".into())).unwrap();
    game.act(Guest, &Act::Sit(" Ben ".into())).unwrap();
    for (column, person) in plays.chars().zip([Host, Guest].into_iter().cycle()) {
        let play = column.to_string().parse().unwrap();
        game.act(person, &Act::Play(play)).unwrap();
    }
    game
}

#[track_caller]
fn refused(game: &mut FriendGame, person: Person, act: Act, cause: &str) {
    let before = format!("{game:?}");
    let error = game.act(person, &act).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
    assert_eq!(format!("{game:?}"), before);
}

#[test]
fn a_seat_is_taken_once_under_a_name_that_fits() {
    let game = &mut FriendGame::new(Rules::standard(Variant::LineUp), Player::One);
    game.act(Host, &Act::Sit(String::new())).unwrap();
    refused(game, Host, Act::Resign, "begins when");
    refused(game, Guest, Act::Sit("é".repeat(25)), "24 characters");
    refused(game, Guest, Act::Sit("a\u{202e}b".into()), "one line");
    game.act(Guest, &Act::Sit("é".repeat(24))).unwrap();
    refused(game, Guest, Act::Sit("Cy".into()), "taken");
}

#[test]
fn a_take_back_needs_the_other_persons_yes() {
    let (game, yes) = (&mut after("4455"), Act::Answer(Offer::TakeBack, true));
    refused(game, Guest, yes.clone(), "no such offer");
    game.act(Host, &Act::Offer(Offer::TakeBack)).unwrap();
    refused(game, Host, yes.clone(), "no such offer");
    refused(game, Guest, Act::Answer(Offer::Rematch, true), "no such");
    game.act(Guest, &yes).unwrap();
    assert_eq!(game.controller().game().turns().len(), 2);
}

#[test]
fn an_offer_lasts_for_one_position_and_is_made_once_in_it() {
    let (game, ask) = (&mut after("4"), Act::Offer(Offer::TakeBack));
    refused(game, Guest, ask.clone(), "no play");
    game.act(Host, &ask).unwrap();
    game.act(Guest, &Act::Answer(Offer::TakeBack, false))
        .unwrap();
    let remark = words::remark(game, Some(Host));
    assert_eq!(remark.unwrap(), "Ben declined the take-back.");
    refused(game, Host, ask.clone(), "declined");

    game.act(Guest, &Act::Play("4".parse().unwrap())).unwrap();
    game.act(Host, &ask).unwrap();
    game.act(Host, &Act::Play("4".parse().unwrap())).unwrap();
    assert_eq!(game.offer(), None);
}

#[test]
fn a_rematch_swaps_the_sides_and_keeps_the_score() {
    let (game, offer) = (&mut after("121212"), Act::Offer(Offer::Rematch));
    refused(game, Host, offer.clone(), "not over");
    game.act(Guest, &Act::Resign).unwrap();
    assert_eq!(words::standing(game, None), "Ben resigned. Ada wins!");
    game.act(Host, &offer).unwrap();
    game.act(Guest, &offer).unwrap();
    assert_eq!((game.round(), game.side(Guest)), (2, Player::One));
    assert_eq!(game.controller().score().wins, [0, 1]);
    assert_eq!(game.host_copy().details.names, [Some("Ben".into()), None]);
}
