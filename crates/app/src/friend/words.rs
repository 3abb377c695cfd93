//! What is said about a friend game. The viewer is one of its two people, or else a watcher.

use super::{FriendGame, Offer, Person};
use crate::games::words;
use crate::narration::YOUR_TURN;

fn name(game: &FriendGame, person: Person) -> String {
    words::side(game.controller(), game.side(person))
}

/// Whose turn it is, how the game ended, or what it waits for.
pub fn standing(game: &FriendGame, viewer: Option<Person>) -> String {
    let next = game.controller().next_player();
    match viewer {
        Some(_) if !game.has_begun() => "Waiting for your friend".to_owned(),
        None if !game.has_begun() => "The seat is free".to_owned(),
        Some(viewer) if next == Some(game.side(viewer)) => YOUR_TURN.to_owned(),
        _ => words::standing(game.controller()),
    }
}

/// What a visitor is told while the guest's seat is free.
pub fn invitation(game: &FriendGame) -> String {
    let (controller, host) = (game.controller(), game.side(Person::Host));
    let variant = controller.rules().variant();
    match controller.save().details.names[host.index()] {
        Some(_) => format!("{} invites you to play {variant}", name(game, Person::Host)),
        None => format!("You are invited to play {variant}"),
    }
}

/// Who sits in a seat, and whether they are connected.
pub fn presence(
    game: &FriendGame,
    person: Person,
    viewer: Option<Person>,
    connected: bool,
) -> &'static str {
    match person {
        _ if viewer == Some(person) => "You",
        Person::Guest if !game.has_begun() => "Not here yet",
        _ if connected => "Connected",
        _ => "Disconnected",
    }
}

/// The question that an offer puts to the other person.
pub fn question(game: &FriendGame, asker: Person, offer: Offer) -> String {
    let asker = name(game, asker);
    match offer {
        Offer::TakeBack => format!("{asker} asks to take back their last play."),
        Offer::Rematch => format!("{asker} offers a rematch."),
    }
}

/// What became of the viewer's own offer, or that the viewer is only watching.
pub fn remark(game: &FriendGame, viewer: Option<Person>) -> Option<String> {
    let Some(viewer) = viewer else {
        return game.has_begun().then(|| "You are watching.".to_owned());
    };
    let other = name(game, viewer.other());
    let own = |&(asker, offer): &(Person, Offer)| (asker == viewer).then_some(offer);
    let noun = |offer: Offer| match offer {
        Offer::TakeBack => "take-back",
        Offer::Rematch => "rematch",
    };
    match game.offer.as_ref().and_then(own) {
        Some(offer) => Some(format!("You have asked {other} for a {}.", noun(offer))),
        None => (game.declined.iter().find_map(own))
            .map(|offer| format!("{other} declined the {}.", noun(offer))),
    }
}
