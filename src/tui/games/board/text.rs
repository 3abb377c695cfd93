//! The words under the board.

use gridwright_app::view::{Kind, Tone, View};
use ratatui::text::{Line, Span};

use crate::tui::games::grid::GridWidget;
use crate::tui::theme::{self, BOLD, MUTED, SELECTED};
use crate::tui::widgets::notice;

/// Where things stand, and what the disc in hand would do or is worth.
pub fn heading(view: &View, grid: &GridWidget, is_aiming: bool) -> Line<'static> {
    let (status, active) = (&view.status, view.seats.iter().find(|seat| seat.active));
    let standing = match (view.kind, active) {
        (Kind::Analysis | Kind::Editor, _) => Span::styled(status.clone(), BOLD),
        (_, Some(seat)) if view.can_play => {
            let text = format!("{} {status}", grid.sprites.mark(seat.side));
            Span::styled(text, theme::side(seat.side).patch(BOLD))
        }
        _ if view.busy => Span::styled(format!("{}…", status.trim_end_matches('.')), MUTED),
        _ => Span::styled(
            format!(" {status} "),
            SELECTED.patch(theme::tone(view.tone)),
        ),
    };
    let aimed = view.values.iter().find(|value| value.play == grid.aim);
    let forecast = grid.forecast(view.game.position());
    let detail = match (view.kind, aimed, forecast.filter(|_| is_aiming)) {
        (Kind::Analysis, _, Some(forecast)) => return forecast.into(),
        (Kind::Game, ..) if view.can_play && view.busy => {
            Span::styled("Weighing the plays…", MUTED)
        }
        (Kind::Game, Some(value), _) => value.sentence.clone().into(),
        (Kind::Game | Kind::Puzzle, _, Some(forecast)) => forecast,
        _ => return standing.into(),
    };
    Line::from(vec![standing, "  ".into(), detail])
}

/// What there is to say, the most pressing first, apart from what stands beside the board.
pub fn paragraphs(
    view: &View,
    notice: &Line<'static>,
    aside: Option<&String>,
) -> Vec<Line<'static>> {
    let warning = view.warning.iter().map(notice::refusal);
    let notes = view.notes.iter().filter(|&note| Some(note) != aside);
    let notes = notes.map(notice::plain);
    let summary = view.review.iter().flat_map(|review| &review.summary);
    let is_at_an_end = !view.can_play || view.game.turns().is_empty();
    // The first sentence names the play that lost the game, which is worth seeing everywhere.
    let summary = summary.take(if is_at_an_end { usize::MAX } else { 1 });
    let summary = summary.map(|line| Line::styled(line.clone(), MUTED));
    let first = [notice.clone()].into_iter().chain(warning);
    first.chain(notes).chain(summary).collect()
}

/// A mark for each of the latest tries at puzzles that fit in a width.
pub fn tries(tries: &[Tone], width: u16) -> Line<'static> {
    let mark = |&tone: &Tone| {
        let mark = match tone {
            Tone::Good => "✓ ",
            Tone::Plain => "~ ",
            Tone::Bad => "× ",
        };
        Span::styled(mark, theme::tone(tone))
    };
    let hidden = tries.len().saturating_sub(usize::from(width / 2));
    tries[hidden..].iter().map(mark).collect()
}
