//! What an analysis board shows, and which actions it offers.

use std::collections::HashMap;

use gridwright_engine::{Mark, PlayReview};
use gridwright_rules::Player;

use super::reason::Shown;
use super::review::ReviewState;
use super::tree::Visit;
use super::{AnalysisController, Opinion, words as review_words};
use crate::command::Command;
use crate::controller::Controller;
use crate::notation;
use crate::view::{Action, Kind, Marker, MarkerKind, Move, ReviewView, View};
use crate::words::{self, Names};

pub(super) fn of(board: &AnalysisController) -> View {
    let (game, position) = (&board.study.game, board.position());
    let (names, judged) = (Names::in_game(&board.study.origin), board.judged_in_view());
    let mut view = View::new(Kind::Analysis, game, names, None);
    view.review = board.review().map(|review| review_view(board, review));
    let kind = if view.review.is_some() {
        "Review"
    } else {
        "Analysis"
    };
    view.title = format!("{kind}: {}", view.title);
    view.status = heading(board, judged);
    view.busy = board.task().is_some();
    view.moves = moves(board);
    view.markers = Marker::threats(position).collect();
    view.position = Some(notation::line(game));
    let in_line = board.reason_in_line();
    if let Some(shown) = &in_line {
        let (made, length) = (shown.made, shown.reason.line.len());
        view.status = format!("The line that shows why: play {made} of {length}");
        view.note(review_words::comment(shown.judged));
        explain(board, &mut view);
    } else if board.opinion != Opinion::Hidden {
        advise(board, judged, &mut view);
    }
    if position.next_player().is_none() {
        view.note(words::status(position));
        view.note(words::tie_reason(position).unwrap_or_default());
    }
    let has_begun = !game.turns().is_empty();
    let goes_on = !board.study.tree.children(board.study.cursor).is_empty();
    view.steps = vec![
        Action::new("To the start", Command::Start).enabled(has_begun),
        Action::new("Back", Command::Back).enabled(has_begun),
        Action::new("Forward", Command::Forward).enabled(goes_on),
        Action::new("To the end", Command::End).enabled(goes_on),
    ];
    view.actions = actions(board, &view);
    view
}

/// Draws the cells of the reason in view, and says what its name means.
fn explain(board: &AnalysisController, view: &mut View) {
    if let Some(Shown { reason, .. }) = board.reason_in_view() {
        let kind = MarkerKind::Reason;
        view.markers
            .extend(reason.cells.iter().map(|&cell| Marker { cell, kind }));
        view.explain(reason.theme.meaning());
    }
}

/// Adds the review's word on the play in view, and the engine's on the position.
fn advise(board: &AnalysisController, judged: Option<&PlayReview>, view: &mut View) {
    let game = &board.study.game;
    if let Some(judged) = judged {
        let losing = board.finished_review().and_then(|found| found.losing_play);
        let mut comment = review_words::comment(judged);
        if losing == Some(game.turns().len() - 1) {
            comment.insert_str(0, "This is the losing play. ");
        }
        view.note(comment);
    }
    explain(board, view);
    let better = judged.and_then(|judged| judged.better);
    if let Some((play, _)) = better.filter(|_| board.opinion == Opinion::Usual) {
        let before = game.position_after(game.turns().len() - 1);
        return (view.markers).extend(Marker::play(MarkerKind::Better, play, &before));
    }
    view.valued = true;
    if let Some(insight) = board.insight() {
        view.show_values(&insight.analysis);
        // Beside a comment on the last play, the advice must say that it is for the other player.
        let lead = match view.notes.is_empty() {
            true => String::new(),
            false => format!("For {}: ", view.side),
        };
        view.note(lead + &insight.hint.reason);
    }
}

fn heading(board: &AnalysisController, judged: Option<&PlayReview>) -> String {
    let (study, game) = (&board.study, &board.study.game);
    let Some(turn) = game.turns().last() else {
        return format!("The start: {}", words::status(game.position()));
    };
    let number = game.turns().len();
    let place = match study.is_in_variation() {
        true => format!("Play {number}, in a variation"),
        false => format!("Play {number} of {}", study.main_line().len()),
    };
    let play = words::named_play(game.rules().variant(), turn.play);
    let mark = judged.and_then(|j| j.mark).map_or("", Mark::symbol);
    format!("{place}: {} played {play}{mark}", turn.player)
}

fn moves(board: &AnalysisController) -> Vec<Move> {
    let (study, judged) = (&board.study, board.judged().unwrap_or_default());
    let marks = judged.iter().map(|play| play.mark);
    let marks: HashMap<_, _> = study.main_line().into_iter().zip(marks).collect();
    let describe = |visit: Visit| {
        let mark = marks.get(&visit.id).copied().flatten();
        Move {
            node: Some(visit.id),
            number: visit.number,
            side: visit.edge.player,
            text: review_words::marked(study.game.rules().variant(), visit.edge.play, mark),
            mark,
            depth: visit.depth,
            opens: visit.opens,
            current: visit.id == study.cursor,
        }
    };
    let visits = study.tree.reading_order().into_iter();
    visits.map(describe).collect()
}

fn review_view(board: &AnalysisController, review: &ReviewState) -> ReviewView {
    let Some(result) = &review.result else {
        let (judged, total) = (review.judged, review.game.turns().len());
        return ReviewView {
            progress: Some(format!("Reviewing… {judged} of {total}")),
            ..ReviewView::default()
        };
    };
    let (game, found) = &**result;
    let for_player_1 = |judged: &PlayReview| match judged.player {
        Player::One => judged.value.advantage(),
        Player::Two => -judged.value.advantage(),
    };
    let (origin, mut losing) = (&board.study.origin, review_words::losing_play(game, found));
    if origin.game.turns() == game.turns() && origin.status() != game.position().status() {
        losing = format!("{} {losing}", Names::in_game(origin).standing(origin));
    }
    let mut summary = vec![losing];
    summary.extend(review_words::summary(game.rules().variant(), found));
    ReviewView {
        progress: None,
        graph: found.plays.iter().map(for_player_1).collect(),
        current: (board.judged_in_view()).map(|_| board.study.game.turns().len() - 1),
        summary,
        result: Some(result.clone()),
    }
}

/// The actions that matter where the board stands. The others would only crowd them.
#[rustfmt::skip]
fn actions(board: &AnalysisController, view: &View) -> Vec<Action> {
    let (has_begun, in_variation) = (!view.game.turns().is_empty(), board.study.is_in_variation());
    let is_reviewed = board.judged().is_ok();
    let has_marks = view.moves.iter().any(|listed| listed.mark.is_some());
    let has_better = board.judged_in_view().is_some_and(|judged| !judged.better_line.is_empty());
    let (shown, in_line) = (board.reason_in_view(), board.reason_in_line().is_some());
    let has_line = shown.as_ref().is_some_and(|shown| in_line || shown.made < shown.reason.line.len());
    let why = shown.as_ref().map_or("Show why", |shown| shown.label(in_line));
    let action = Action::new;
    let all = [
        (has_marks, action(why, Command::ReasonLine).enabled(has_line).primary(has_line)),
        (has_marks, action("Lesson", Command::Lesson).enabled(shown.is_some())),
        (is_reviewed, action("Better line", Command::BetterLine).enabled(has_better).primary(has_better && !has_line)),
        (has_marks, action("Earlier mistake", Command::PreviousMistake).enabled(board.previous_mistake().is_ok())),
        (has_marks, action("Next mistake", Command::NextMistake).enabled(board.next_mistake().is_ok())),
        (is_reviewed, action("Retry", Command::Retry).enabled(has_begun)),
        (board.practise().is_ok(), action("Practise", Command::Practise)),
        (!is_reviewed, action("Best play", Command::PlayBest).enabled(board.insight().is_some())),
        (view.review.is_none(), action("Review", Command::Review).enabled(!view.moves.is_empty())),
        (in_variation, action("Make main", Command::Promote)),
        (!board.undo.is_empty(), action("Undo", Command::Undo)),
        (!board.redo.is_empty(), action("Redo", Command::Redo)),
        (true, Action::values(view.valued)),
        (true, action("Play on", Command::PlayOn).enabled(view.can_play)),
        (!is_reviewed, action("Set up", Command::Edit)),
        (in_variation || !is_reviewed, action("Delete", Command::Delete).enabled(has_begun)),
        (true, action("Download", Command::Download)),
    ];
    all.into_iter().filter_map(|(is_offered, action)| is_offered.then_some(action)).collect()
}
