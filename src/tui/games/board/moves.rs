//! The tree of plays as text: the main line, with each variation indented where it branches off.

use gridwright_app::command::NodeId;
use gridwright_app::view::Move;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::tui::theme::{self, BOLD, MUTED, SELECTED};

/// Variations nested deeper than this are indented no further.
const DEEPEST_INDENT: usize = 3;

/// The plays that are in view, each in its place.
#[derive(Default)]
pub struct MoveList(Vec<(Rect, Option<NodeId>, Span<'static>)>);

impl MoveList {
    /// Breaks the plays into lines, and scrolls to the one in view. Each line starts with the
    /// number of its first play.
    pub fn new(moves: &[Move], area: Rect) -> Self {
        let mut lines: Vec<Vec<(Option<NodeId>, Span)>> = Vec::new();
        let (mut used, mut depth, mut current) = (0, usize::MAX, 0);
        for play in moves {
            let width = play.text.len() + 1;
            if play.opens || play.depth != depth || used + width > usize::from(area.width) + 1 {
                let branch = match (play.depth, play.opens) {
                    (0, _) => "",
                    (_, true) => "└",
                    (_, false) => " ",
                };
                let indent = play.depth.min(DEEPEST_INDENT) + usize::from(play.depth > 0);
                let lead = format!("{branch:>indent$}{:>2}.", play.number);
                (used, depth) = (lead.chars().count() + 1, play.depth);
                lines.push(vec![(None, Span::styled(lead, MUTED))]);
            }
            let mut style = theme::side(play.side);
            if play.current {
                (style, current) = (style.patch(SELECTED), lines.len() - 1);
            } else if play.mark.is_some() {
                style = style.patch(BOLD);
            }
            used += width;
            let line = lines.last_mut().expect("the first play began a line");
            line.push((play.node, Span::styled(play.text.clone(), style)));
        }
        let height = usize::from(area.height);
        let first = current
            .saturating_sub(height / 2)
            .min(lines.len().saturating_sub(height));
        let mut list = Self::default();
        for (line, row) in lines.into_iter().skip(first).zip(area.rows()) {
            let mut x = row.x;
            for (id, span) in line {
                let place = Rect::new(x, row.y, span.width() as u16, 1);
                x = place.right() + 1;
                list.0.push((place.intersection(row), id, span));
            }
        }
        list
    }

    /// The play at a point of the screen.
    pub fn play_at(&self, point: Position) -> Option<NodeId> {
        self.0.iter().find(|(place, ..)| place.contains(point))?.1
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        for (place, _, span) in &self.0 {
            span.render(*place, buffer);
        }
    }
}
