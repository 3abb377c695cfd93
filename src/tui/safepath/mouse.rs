//! What the mouse does on the map.

use gridwright_planner::{Cell, Kind};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::text::Line;

use super::editor::End;
use super::screen::MapScreen;
use super::tool::Tool;
use crate::tui::widgets::{is_click, pointer};

/// What a held left button is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// This cell stays under the pointer.
    Pan(Cell),
    /// Letting go anywhere but on this cell uses the tool.
    Tool(Cell),
}

/// A row of the legend, which a click picks up.
#[derive(Clone, Copy)]
pub enum LegendItem {
    Kind(Kind),
    End(End),
}

impl MapScreen {
    pub(super) fn point(&mut self, mouse: MouseEvent) {
        let listed = self
            .legend
            .iter()
            .find(|(row, _)| row.contains(pointer(mouse)));
        match (listed, self.viewport.cell_at(pointer(mouse))) {
            (Some(&(_, LegendItem::Kind(kind))), _) if is_click(mouse) => self.arm(kind),
            (Some(&(_, LegendItem::End(end))), _) if is_click(mouse) => {
                self.tool = Tool::SetEnd(end)
            }
            (_, Some(cell)) => self.point_at(cell, mouse.kind),
            _ => {}
        }
    }

    fn point_at(&mut self, cell: Cell, kind: MouseEventKind) {
        let browsing = matches!(self.tool, Tool::Browse);
        match (kind, self.drag) {
            (MouseEventKind::Down(MouseButton::Left), _) => {
                (self.cursor, self.notice) = (cell, Line::default());
                self.use_tool();
                self.drag = match self.tool {
                    Tool::Browse => browsing.then_some(Drag::Pan(cell)),
                    _ => Some(Drag::Tool(cell)),
                };
            }
            (MouseEventKind::Drag(_), Some(Drag::Pan(held))) => {
                self.viewport.pin(held, self.viewport.spot_of(cell));
            }
            (MouseEventKind::Up(MouseButton::Left), Some(Drag::Tool(from))) => {
                (self.cursor, self.drag) = (cell, None);
                if cell != from || matches!(self.tool, Tool::Move(..)) {
                    self.use_tool();
                }
            }
            (MouseEventKind::Down(MouseButton::Right), _) if browsing => {
                self.cursor = cell;
                self.remove();
            }
            (MouseEventKind::Down(MouseButton::Right), _) => self.tool = Tool::Browse,
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) => {
                self.cursor = cell;
                self.viewport.zoom(kind == MouseEventKind::ScrollUp, cell);
            }
            (MouseEventKind::Moved | MouseEventKind::Drag(_), _) if !browsing => self.cursor = cell,
            _ => {}
        }
    }
}
