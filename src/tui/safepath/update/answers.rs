//! Acts on the answers to the editor's dialogs.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridwright_app::map::{Command, Setting, report, words};
use gridwright_store::read::typed_path;
use gridwright_store::scenes::open_typed;
use gridwright_store::worlds::save_scene;
use gridwright_store::write::{is_stream, write_file};
use ratatui::crossterm::event::KeyEvent;

use super::super::chore::{Chore, Done};
use super::super::state::{Overlay, Question, State};
use super::actions;
use crate::tui::widgets::dialog::{Dialog, Reply};
use crate::tui::widgets::notice;

/// A chore that ends within this time is never shown as waiting.
const BRIEF_WAIT: Duration = Duration::from_millis(200);

/// What follows an answer.
enum Next {
    Close,
    /// The dialog has warned that a file would be replaced.
    AskAgain,
    Wait(Chore),
}

pub fn key(state: &mut State, question: Question, mut dialog: Dialog, key: KeyEvent) {
    let next = match dialog.key(key) {
        Reply::Cancelled => Next::Close,
        Reply::Open => Next::AskAgain,
        Reply::Entered(answer) => {
            take(state, &question, &answer, &mut dialog).unwrap_or_else(|error| {
                dialog.refuse(error);
                Next::AskAgain
            })
        }
    };
    match next {
        Next::Close => {}
        Next::AskAgain => state.overlay = Some(Overlay::Asking(question, dialog)),
        Next::Wait(chore) => {
            state.overlay = Some(Overlay::Waiting(chore, question, dialog));
            collect(state, BRIEF_WAIT);
        }
    }
}

fn take(state: &mut State, question: &Question, answer: &str, dialog: &mut Dialog) -> Result<Next> {
    let units = state.controller.units();
    match question {
        Question::Field(draft) => {
            let field = draft.wanted().context("nothing was asked")?;
            actions::go_on(state, draft.clone().with(field.parse(answer)?));
        }
        Question::GoTo => actions::jump(state, units.cell(answer)?),
        Question::Paint => state.brush.tile = words::read_tile(answer)?,
        Question::AddGrid(tool) => {
            actions::try_to(state, Command::AddGrid(words::read_grid(answer)?))?;
            (state.tool, state.fit_next) = (tool.clone(), true);
        }
        Question::NewWorld => {
            let is_endless = answer.eq_ignore_ascii_case("endless");
            let grid = (!is_endless).then(|| words::read_grid(answer));
            actions::try_to(state, Command::New(grid.transpose()?))?;
        }
        Question::Margin => {
            let margin = words::read_margin(answer, units)?;
            actions::try_to(state, Command::Set(Setting::Margin(margin)))?;
        }
        Question::Within => {
            let within = words::read_box(answer, units)?;
            actions::try_to(state, Command::Set(Setting::Within(within)))?;
        }
        Question::Open => {
            let (name, legend) = (answer.to_owned(), state.keeper.legend().clone());
            let open = move |_: &_| {
                let loaded = open_typed(&name, &legend).context("not opened")?;
                Ok(Done::Opened(loaded))
            };
            let doing = format!("Opening {answer}");
            return Ok(Next::Wait(Chore::start(&state.context, doing, open)));
        }
        Question::Save | Question::Export => {
            return write(state, matches!(question, Question::Save), answer, dialog);
        }
    }
    Ok(Next::Close)
}

/// Starts to write the scene or its picture, once the user has agreed to what that replaces.
fn write(state: &State, is_scene: bool, answer: &str, dialog: &mut Dialog) -> Result<Next> {
    let file = typed_path(answer);
    ensure!(!is_stream(&file), "that is not a plain file");
    let would_replace = match is_scene {
        true => state.keeper.save_would_replace(&state.controller, &file)?,
        false => {
            report::check_picture_name(&file, "svg")?;
            state.keeper.picture_would_replace(&file)?
        }
    };
    if would_replace && !dialog.may_replace(&file) {
        return Ok(Next::AskAgain);
    }
    let (scene, units) = (state.controller.scene().clone(), state.controller.units());
    let doing = format!("Writing {answer}");
    Ok(Next::Wait(Chore::start(
        &state.context,
        doing,
        move |cancel| {
            if is_scene {
                return save_scene(&file, &scene).map(|()| Done::Saved(file));
            }
            let plan = scene.plan(gridwright_planner::Watch::default().cancelled_by(cancel))?;
            let why = scene.explain(cancel)?;
            write_file(
                &file,
                report::picture(&scene, units, plan.as_ref(), why.as_ref()),
            )?;
            Ok(Done::Exported(file))
        },
    )))
}

/// Takes the result of the chore, if there is one within this time.
pub fn collect(state: &mut State, patience: Duration) {
    let Some(Overlay::Waiting(chore, ..)) = &state.overlay else {
        return;
    };
    if let Some(result) = chore.wait(patience)
        && let Some(Overlay::Waiting(_, question, mut dialog)) = state.overlay.take()
        && let Err(error) = result.and_then(|done| finish(state, done))
    {
        dialog.refuse(error);
        state.overlay = Some(Overlay::Asking(question, dialog));
    }
}

pub fn finish(state: &mut State, done: Done) -> Result<()> {
    match done {
        Done::Opened(loaded) => {
            let warnings = loaded.warnings.clone();
            actions::try_to(state, Command::Open(loaded))?;
            if !warnings.is_empty() {
                state.notice = notice::refusal(words::warnings(&warnings));
            }
        }
        Done::Saved(file) => {
            state.keeper.saved_to(&mut state.controller, &file);
            let (file, contents) = (file.display(), words::contents(state.controller.scene()));
            state.notice = notice::news(format_args!("Saved to {file}: {contents}."));
        }
        Done::Exported(file) => {
            state.notice = notice::news(format_args!("Exported to {}.", file.display()));
        }
    }
    Ok(())
}
