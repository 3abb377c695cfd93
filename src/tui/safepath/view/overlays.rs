//! What lies over the map: a dialog, the settings, or a file that is being waited for.

use gridwright_app::map::{Units, words};
use gridwright_app::text::printable;
use gridwright_planner::Moves;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::super::state::{Button, Overlay, Row, State};
use crate::tui::theme::{BOLD, SELECTED};
use crate::tui::widgets::{middle, panel};

const WIDTH: u16 = 40;

pub fn draw(state: &State, area: Rect, buffer: &mut Buffer) {
    match &state.overlay {
        None => {}
        Some(Overlay::Asking(_, dialog)) => dialog.draw(area, buffer),
        Some(Overlay::Settings(chosen)) => {
            let lines = Row::ALL.map(|row| {
                let (name, value) = setting(state, row);
                let style = if row == *chosen { SELECTED } else { BOLD };
                Line::from(vec![
                    Span::styled(format!("{name:<13}"), style),
                    " ".into(),
                    value.into(),
                ])
            });
            Text::from_iter(lines).render(panel("Movement", settings_frame(area), buffer), buffer);
        }
        Some(Overlay::Waiting(chore, ..)) => {
            let line = Line::raw(printable(&chore.doing) + "…");
            let frame = middle(area, line.width().min(area.width.into()) as u16 + 4, 3);
            line.render(panel("Wait", frame, buffer), buffer);
        }
    }
}

/// The settings stand in a corner, so that the route can be seen to follow them.
fn settings_frame(area: Rect) -> Rect {
    let height = Row::ALL.len() as u16 + 2;
    Rect::new(area.right().saturating_sub(WIDTH), area.y, WIDTH, height).intersection(area)
}

/// The row of the settings at a point.
pub fn button_at(area: Rect, point: Position) -> Option<Button> {
    let mut rows = settings_frame(area)
        .inner(Margin::new(1, 1))
        .rows()
        .zip(Row::ALL);
    rows.find_map(|(line, row)| line.contains(point).then_some(Button::Setting(row)))
}

fn setting(state: &State, row: Row) -> (&'static str, String) {
    let (scene, units) = (state.controller.scene(), state.controller.units());
    let either = |on: bool, yes: &str, no: &str| if on { yes } else { no }.to_owned();
    let within = scene.travel.within.map(|area| words::corners(area, units));
    match row {
        Row::Moves => (
            "Moves",
            either(
                scene.travel.moves == Moves::Eight,
                "8 ways, with diagonals",
                "4 ways",
            ),
        ),
        Row::Margin => ("Margin", words::length(scene.travel.margin, units)),
        Row::Within => ("Stay within", within.unwrap_or_else(|| "no box".to_owned())),
        Row::FewestTurns => ("Fewest turns", either(scene.fewest_turns, "yes", "no")),
        Row::Nearest => (
            "If cut off",
            either(scene.nearest, "go as near as it can", "stay"),
        ),
        Row::Units => (
            "Units",
            either(matches!(units, Units::Cells), "cells", "metres"),
        ),
    }
}
