//! What a game at one screen shows, and which actions it offers.

use gridwright_engine::Hint;
use gridwright_rules::{Disc, Position};
use jiff::Timestamp;

use super::GameController;
use crate::command::Command;
use crate::controller::Controller;
use crate::view::{Action, Marker, MarkerKind, View};
use crate::words;

pub(super) fn of(game: &GameController, now: Timestamp) -> View {
    let (save, task) = (&game.state.save, game.task());
    let mut view = game.state.view(game.own_side(), now);
    view.subtitle = match (save.computer, game.is_rated()) {
        (None, _) => "Two players",
        (_, true) => "Rated game",
        (_, false) => "Unrated game",
    }
    .to_owned();
    if let Some(computer) = save.computer {
        let level = format!("level {}", words::level_name(computer.level));
        view.title += &format!(" against {level}");
        view.seats[computer.side.index()].detail = level;
        if let Some(rating) = game.rating.filter(|_| game.is_rated()) {
            view.seats[view.side.index()].detail = format!("rating {rating}");
        }
    }
    (view.busy, view.valued) = (task.is_some(), game.shows_values);
    if let Some(task) = task.filter(|_| !view.can_play) {
        view.status = task.doing().to_owned();
    }
    let mut pressing = Vec::from_iter(game.shown_hint().map(hint_sentence));
    if let Some(found) = game.advice.found.as_ref().filter(|_| game.shows_values) {
        view.show_values(&found.analysis);
        // A front end shows the values of one kind of disc at a time.
        if let Some(best) = view.values.first()
            && best.play.disc != Disc::Ordinary
            && game.shown_hint().is_none()
        {
            let (disc, worth) = (best.play.disc, &best.sentence);
            pressing.push(format!("The best play uses the {disc} disc. {worth}"));
        }
    }
    if let Some(hint) = game.shown_hint() {
        view.markers = hint_markers(hint, save.game.position());
    }
    pressing.extend(game.rating_note.clone());
    view.notes.splice(0..0, pressing);
    view.warning = game.record.warning("this game");
    view.actions = actions(game, &view);
    view
}

pub(super) fn hint_sentence(hint: &Hint) -> String {
    format!("Hint: {}", hint.reason)
}

/// A hint's play, and the threats that there are now or that its ideas make at once.
fn hint_markers(hint: &Hint, position: &Position) -> Vec<Marker> {
    // A special disc moves others, so its threats would be drawn on the wrong grid.
    let after = position.after(hint.play).ok();
    let after = after.filter(|_| hint.play.disc == Disc::Ordinary);
    let is_named = |marker: &Marker| hint.idea.iter().any(|i| i.cells.contains(&marker.cell));
    let made = after.iter().flat_map(Marker::threats).filter(is_named);
    let best = Marker::play(MarkerKind::Best, hint.play, position);
    Marker::threats(position).chain(made).chain(best).collect()
}

fn actions(game: &GameController, view: &View) -> Vec<Action> {
    let undo = Action::new("Undo", Command::Undo).enabled(game.undo_point().is_some());
    let review = Action::new("Review", Command::Review).enabled(!view.moves.is_empty());
    let download = Action::new("Download", Command::Download);
    if game.state.next_player().is_none() {
        let question = "This game is not kept anywhere. Start the next one all the same?";
        let rematch = Action::new("Rematch", Command::Rematch)
            .primary(true)
            .confirm(game.unsaved().map(|_| question.to_owned()));
        return vec![rematch, review, undo, download];
    }
    let question = match game.own_side() {
        Some(_) => "Give up this game?".to_owned(),
        None => format!("Give up this game as {}?", view.names.of(view.side)),
    };
    vec![
        Action::new("Hint", Command::Hint).enabled(view.can_play),
        Action::values(game.shows_values),
        undo,
        Action::new("Redo", Command::Redo).enabled(view.game.undone().len() > 0),
        Action::new("Analyze", Command::Analyze),
        Action::new("Resign", Command::Resign).confirm(Some(question)),
        download,
    ]
}
