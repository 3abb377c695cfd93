//! What a session of puzzles shows, and which actions it offers.

use super::current::{Current, Stage};
use super::{PuzzleController, words};
use crate::coach::Exercise;
use crate::command::Command;
use crate::text::{printable, sentence};
use crate::view::{Action, Kind, Marker, MarkerKind, Tone, View};
use crate::words::{Names, named_play};

pub(super) fn of(session: &PuzzleController) -> View {
    let mut view = match &session.current {
        Some(current) => of_puzzle(current, session.number),
        None => without_puzzle(session),
    };
    view.subtitle = summary(session);
    view.tries.clone_from(&session.tries);
    let exercise = Exercise::of(&session.set);
    match (exercise, &session.current, session.set.theme) {
        (Some(exercise), Some(current), _) => teach(&mut view, exercise, current),
        (.., Some(theme)) => view.title += &format!(", {theme}"),
        _ => {}
    }
    let warning = |cause| {
        sentence(format_args!(
            "your tries are not kept in the history: {cause}"
        ))
    };
    view.warning = session.failure.as_ref().map(warning).map(printable);
    view
}

/// Turns the view of a puzzle into that of a lesson's task.
fn teach(view: &mut View, exercise: Exercise, current: &Current) {
    (view.title, view.subtitle) = (exercise.title(), exercise.subtitle());
    let (lesson, next) = (exercise.lesson, exercise.next());
    view.notes.clear();
    view.tries.clear();
    view.note(&current.verdict);
    match (current.stage, next) {
        (Stage::Solved, None) => view.note("That was the last task of the course."),
        (Stage::Solved, _) => {}
        _ => {
            view.explain(&lesson.text);
            view.note(exercise.prompt());
        }
    }
    if lesson.shows_threats {
        view.markers
            .extend(Marker::threats(current.game.position()));
    }
    view.actions.retain_mut(|action| {
        if action.command != Command::Next {
            return action.command != Command::Lesson;
        }
        let is_same = next.is_some_and(|next| next.lesson == lesson);
        action.label = if is_same { "Next task" } else { "Next lesson" }.to_owned();
        next.is_some()
    });
    if current.stage == Stage::Solved {
        let practise = Action::new("Puzzles on this", Command::Practise);
        view.actions.push(practise.primary(next.is_none()));
    }
}

fn without_puzzle(session: &PuzzleController) -> View {
    let game = &session.set.save.game;
    let mut view = View::new(Kind::Puzzle, game, Names::numbered(), None);
    (view.title, view.can_play) = (format!("Puzzles: {}", view.title), false);
    match session.source.task(session.wanted_rating()) {
        Ok(task) => (view.status, view.busy) = (task.doing().to_owned(), true),
        Err(reason) => view.status = reason.to_owned(),
    }
    view.actions = vec![Action::new("Go back", Command::Leave).primary(!view.busy)];
    view
}

fn of_puzzle(current: &Current, number: usize) -> View {
    let (puzzle, game) = (&current.puzzle, &current.game);
    let side = puzzle.game.position().next_player();
    let names = side.map_or_else(Names::numbered, Names::against_computer);
    let mut view = View::new(Kind::Puzzle, game, names, side);
    view.title = format!("Puzzle {number}: {}", view.title);
    view.can_play = current.stage == Stage::Solving;
    view.busy = current.stage == Stage::Checking;
    let instead = current.instead.map(|play| {
        let play = named_play(game.rules().variant(), play);
        format!(" In the game you played {play}.")
    });
    (view.status, view.tone) = match current.stage {
        Stage::Solved => ("Solved".to_owned(), Tone::Good),
        Stage::Slower => ("A slower win".to_owned(), Tone::Plain),
        Stage::Failed => ("Not this one".to_owned(), Tone::Bad),
        Stage::Shown => ("Solution".to_owned(), Tone::Plain),
        _ => (
            words::goal(puzzle) + &instead.unwrap_or_default(),
            Tone::Plain,
        ),
    };
    view.note(&current.verdict);
    if matches!(current.stage, Stage::Solved | Stage::Shown) {
        let about = [format!("difficulty {}", puzzle.rating)];
        let about = [&about[..], &words::themes(puzzle)].concat();
        view.note(sentence(about.join(", ")));
    }
    let marker = |play| Marker::play(MarkerKind::Best, play, game.position());
    view.markers.extend(current.hinted.and_then(marker));
    view.actions = actions(current);
    if current.is_over() && !puzzle.themes.is_empty() {
        view.actions.push(Action::new("Lesson", Command::Lesson));
    }
    view
}

/// The puzzle rating, and how the session has gone.
fn summary(session: &PuzzleController) -> String {
    let scored = session.current.as_ref().and_then(|c| c.scored.as_ref());
    let change = scored.map(|text| format!(" ({text})")).unwrap_or_default();
    let rating = format!(
        "Your puzzle rating is {}{change}.",
        session.rating.in_words()
    );
    let solved = session.tries.iter().filter(|&&t| t == Tone::Good).count();
    let tally = format!("Solved {solved} of {}.", session.tries.len());
    match (session.set.mistakes, session.tries.is_empty()) {
        (true, true) => "Puzzles from your own games are not rated.".to_owned(),
        (true, false) => tally,
        (false, true) => rating,
        (false, false) => format!("{rating} {tally}"),
    }
}

fn actions(current: &Current) -> Vec<Action> {
    let can_step = !current.to_show.is_empty();
    let solution = Action::new("Solution", Command::Solution);
    let next = Action::new("Next puzzle", Command::Next);
    let retry = Action::new("Try again", Command::Retry);
    let step = Action::new("Show next play", Command::Forward).enabled(can_step);
    let analyze = Action::new("Analyze", Command::Analyze);
    match current.stage {
        Stage::Solving | Stage::Checking => [Action::new("Hint", Command::Hint), solution, next]
            .map(|action| action.enabled(current.stage == Stage::Solving))
            .into(),
        Stage::Failed | Stage::Slower => vec![retry.primary(true), step, solution, next, analyze],
        Stage::Shown => vec![
            step.primary(can_step),
            next.primary(!can_step),
            retry,
            analyze,
        ],
        Stage::Solved => vec![next.primary(true), retry, analyze],
    }
}
