//! The line under the map that plays, pauses and steps through the ticks.

use gridwright_app::map::{Command, TimeBar};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::tui::theme::{GOOD, KEY, MUTED};

/// The button, the track and the label. The label has room for the last tick, so nothing shifts.
fn parts(bar: TimeBar, area: Rect) -> [Rect; 3] {
    let (fill, length) = (Constraint::Fill(1), Constraint::Length);
    let longest = label(bar.last, bar.last).len() as u16;
    let widths = [length(7), fill, length(longest)];
    Layout::horizontal(widths)
        .spacing(1)
        .horizontal_margin(1)
        .areas(area)
}

fn label(tick: u64, last: u64) -> String {
    format!("tick {tick} of {last}")
}

pub fn draw(bar: TimeBar, area: Rect, buffer: &mut Buffer) {
    let [button, track, text] = parts(bar, area);
    let action = if bar.is_playing { " pause" } else { " play" };
    (Span::styled("p", KEY) + Span::raw(action)).render(button, buffer);
    let room = u64::from(track.width.saturating_sub(1));
    let done = (bar.tick - bar.first) * room / (bar.last - bar.first).max(1);
    let behind = Span::styled("━".repeat(done as usize) + "◆", GOOD);
    (behind + Span::styled("─".repeat((room - done) as usize), MUTED)).render(track, buffer);
    let label = Line::raw(label(bar.tick, bar.last));
    label.right_aligned().render(text, buffer);
}

/// What a click, or else a drag, at a column of the screen does.
pub fn command(bar: TimeBar, area: Rect, column: u16, is_drag: bool) -> Command {
    let [_, track, _] = parts(bar, area);
    if column < track.x && !is_drag {
        return Command::Play;
    }
    let (done, room) = (column.saturating_sub(track.x), track.width.max(2) - 1);
    Command::Seek(bar.first + (u64::from(done) * (bar.last - bar.first)).div_ceil(room.into()))
}
