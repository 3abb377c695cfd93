//! How a screen with a grid is divided: the board, the sections beside it and the message below.

use gridwright_rules::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::viewport::Viewport;
use crate::tui::theme::MUTED;
use crate::tui::widgets::{inside, panel, wrapped};

const SIDE_WIDTH: u16 = 29;
const WIDEST_SIDE: u16 = 40;
/// The side in a narrow window, where its sections have no frames.
const NARROW_SIDE_WIDTH: u16 = 17;
const WIDE: u16 = 60;
/// The height of the side, if the board is lower and the window allows.
const SIDE_HEIGHT: u16 = 22;

/// The areas of a screen with a board.
#[derive(Clone, Copy, Default)]
pub struct Areas {
    pub board: Rect,
    side: Rect,
    message: Rect,
}

impl Areas {
    /// Gives the board all that it can use, and keeps the rest close to it.
    pub fn new(rules: Rules, area: Rect) -> Self {
        let length = Constraint::Length;
        let (narrowest, widest) = match area.width < WIDE {
            true => (NARROW_SIDE_WIDTH, NARROW_SIDE_WIDTH),
            false => (SIDE_WIDTH, WIDEST_SIDE),
        };
        let message_lines = (area.height / 5).clamp(3, 5);
        let room = Size::new(area.width - narrowest, area.height - message_lines);
        let size = Viewport::size(rules, room);
        let side_width = (area.width - size.width).min(widest);
        let [whole] = Layout::horizontal([length((size.width + side_width + 2).max(80))])
            .flex(Flex::Center)
            .areas(area);
        let rows = [size.height.max(SIDE_HEIGHT).min(room.height), message_lines].map(length);
        let [top, message] = Layout::vertical(rows).flex(Flex::Center).areas(whole);
        let [board, side] =
            Layout::horizontal([Constraint::Fill(1), length(side_width)]).areas(top);
        Self {
            board,
            side,
            message: message.inner(Margin::new(1, 0)),
        }
    }

    pub fn is_narrow(&self) -> bool {
        self.side.width < SIDE_WIDTH
    }

    /// The lines that the side has in all.
    pub fn side_height(&self) -> u16 {
        self.side.height
    }

    /// Divides the side into sections with so many lines, from the top. The last also gets what is
    /// left over, and a section with no lines is left out.
    pub fn sections<const N: usize>(&self, heights: [u16; N]) -> [Rect; N] {
        let side = self.side;
        let (mut rest, divider) = match self.is_narrow() {
            true => (
                Rect::new(side.x + 1, side.y, side.width - 1, side.height),
                0,
            ),
            false => (inside(side), 1),
        };
        std::array::from_fn(|index| {
            let wanted = if index + 1 == N {
                u16::MAX
            } else {
                heights[index]
            };
            let height = wanted.min(rest.height);
            let section = Rect { height, ..rest };
            let used = (height + divider.min(height)).min(rest.height);
            (rest.y, rest.height) = (rest.y + used, rest.height - used);
            section
        })
    }

    /// Draws the frames and titles of the sections.
    pub fn draw_frames<'a>(
        &self,
        sections: impl Iterator<Item = (Rect, &'a str)>,
        buffer: &mut Buffer,
    ) {
        let shown = sections.filter(|(section, _)| !section.is_empty());
        for (index, (section, title)) in shown.enumerate().filter(|_| !self.is_narrow()) {
            let (side, y) = (self.side, section.y - 1);
            let frame = Rect::new(side.x, y, side.width, section.height + 2);
            panel(title, frame, buffer);
            if index > 0 {
                buffer.set_string(side.x, y, "├", MUTED);
                buffer.set_string(side.right() - 1, y, "┤", MUTED);
            }
        }
    }

    /// Writes a heading and paragraphs under the board. Those after the first are left out if they
    /// do not fit. A long first one takes the heading's line, and then the board's lowest ones.
    pub fn say(&self, heading: Line, paragraphs: Vec<Line>, buffer: &mut Buffer) {
        let area = self.message;
        let mut lines: Vec<Line> = paragraphs.into_iter().filter(|p| p.width() > 0).collect();
        let height_of = |lines: &[Line<'_>]| wrapped(lines.to_vec()).line_count(area.width) as u16;
        let heading_lines = height_of(std::slice::from_ref(&heading)).clamp(1, area.height);
        while lines.len() > 1 && heading_lines + height_of(&lines) > area.height {
            lines.pop();
        }
        let needed = height_of(&lines).min(area.bottom() - self.board.y);
        let height = needed.max(area.height - heading_lines);
        let space = Rect::new(area.x, area.bottom() - height, area.width, height);
        Paragraph::new(heading)
            .wrap(Wrap { trim: false })
            .render(area, buffer);
        // The margins too, or the edges of what it covers would run into its words.
        Clear.render(space.outer(Margin::new(1, 0)), buffer);
        wrapped(lines).render(space, buffer);
    }
}
