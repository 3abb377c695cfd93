//! Draws a puzzle.

use gridwright_app::study::{Stage, Training};
use gridwright_rules::{Game, Rules, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::tui::games::table::{Hands, Overlay, Parts, Table};
use crate::tui::theme::{ACCENT, BAD, GOOD, MUTED, SELECTED};
use crate::tui::widgets::middle;

/// The parts of the screen, and the sections of its side: the hands and the session.
pub fn parts(rules: Rules, area: Rect) -> (Parts, [Rect; 2]) {
    let parts = Parts::new(rules, area);
    (
        parts,
        parts.sections([Hands::height(rules, !parts.is_narrow()), 0]),
    )
}

pub fn draw(
    training: &Training,
    table: &Table,
    scores: &[f64],
    notice: &Line,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (view, (parts, [hands, session])) = (training.view(), parts(table.rules(), area));
    if view.number == 0 {
        let waiting = Paragraph::new(view.prompt)
            .centered()
            .wrap(Wrap { trim: true });
        return waiting.render(middle(area, 60, 4), buffer);
    }
    let title = match training.puzzle() {
        Some(_) => format!("Puzzle {}", view.number),
        None => "Puzzles".to_owned(),
    };
    parts.draw_frames(&[(hands, "Hands"), (session, &title)], buffer);
    let overlay = Overlay {
        aiming: view.stage == Stage::Solving,
        ..Overlay::default()
    };
    table.draw(
        training.game().unwrap_or(&Game::new(table.rules())),
        &overlay,
        buffer,
    );

    let mut about = vec![Line::raw(view.summary), streak(scores, session.width)];
    if let Some(puzzle) = training.puzzle().filter(|_| view.stage.ending().is_some()) {
        about.push(Line::styled(format!("Difficulty {}", puzzle.rating), MUTED));
        about.extend(
            view.themes
                .into_iter()
                .map(|theme| Line::styled(theme, ACCENT)),
        );
    }
    Paragraph::new(about)
        .wrap(Wrap { trim: true })
        .render(session, buffer);

    let ending = view.stage.ending().unwrap_or_default();
    let badge = |style| Span::styled(format!(" {ending} "), SELECTED.patch(style));
    let mut text = vec![notice.clone(), view.verdict.into()];
    let heading = match (view.stage, view.side) {
        (Stage::Solved, _) => badge(GOOD),
        (Stage::Failed, _) => badge(BAD),
        (Stage::Slower | Stage::Shown, _) => badge(ACCENT),
        (_, Some(side)) => table.standing(Status::Next(side), &view.prompt),
        (Stage::Making, _) => Span::styled(format!("{}…", view.prompt), MUTED),
        (_, None) => return parts.say(Line::default(), vec![view.prompt.into()], buffer),
    };
    text.extend((view.stage == Stage::Checking).then(|| Line::styled("Checking…", MUTED)));
    let forecast = training
        .game()
        .and_then(|game| table.forecast(game.position()));
    text.extend(forecast.filter(|_| overlay.aiming).map(Line::from));
    parts.say(heading.into(), text, buffer);
}

/// A mark for each of the latest tries that fit in a width.
fn streak(scores: &[f64], width: u16) -> Line<'static> {
    let mark = |&score: &f64| match score {
        1.0.. => Span::styled("✓ ", GOOD),
        0.5.. => Span::styled("~ ", ACCENT),
        _ => Span::styled("× ", BAD),
    };
    let hidden = scores.len().saturating_sub(usize::from(width / 2));
    scores[hidden..].iter().map(mark).collect()
}
