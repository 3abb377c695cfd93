//! The map's screen: its state, and what the keys do. `mouse`, `questions` and `view` do the rest.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use gridwright_app::maps::kinds;
use gridwright_app::text::printable;
use gridwright_planner::{Cell, Direction, FieldType, Kind, Sight, Value, World};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::editor::{Edit, Editor, End};
use super::keeper::Keeper;
use super::mouse::{Drag, LegendItem};
use super::questions::Question;
use super::route::Route;
use super::tool::{Draft, Thing, Tool};
use super::viewport::{Viewport, within_limits};
use super::{help, view};
use crate::tui::context::Context;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{notice, with_vi_keys};

/// The spots that one key pans by.
const PAN: i64 = 8;

/// What the map opens with.
#[derive(Default)]
pub struct Opening {
    pub world: World,
    pub world_file: Option<PathBuf>,
    pub grid_file: Option<PathBuf>,
    pub ends: [Option<Cell>; 2],
    pub seed: Option<u64>,
}

/// The live map.
pub struct MapScreen {
    context: Context,
    pub(super) editor: Editor,
    pub(super) route: Route,
    keeper: Keeper,
    pub(super) viewport: Viewport,
    /// Whether the next draw, which knows the room that there is, zooms to the whole world.
    pub(super) fit_next: bool,
    pub(super) canvas: Canvas,
    pub(super) cursor: Cell,
    pub(super) tool: Tool,
    pub(super) drag: Option<Drag>,
    pub(super) legend: Vec<(Rect, LegendItem)>,
    pub(super) dialog: Option<(Question, Dialog)>,
    pub(super) notice: Line<'static>,
    /// The file last opened or saved.
    pub(super) file: Option<PathBuf>,
    random: Pcg64,
}

impl MapScreen {
    pub fn new(context: &Context, opening: Opening) -> Self {
        Self {
            context: context.clone(),
            editor: Editor::new(opening.world, opening.ends),
            route: Route::default(),
            keeper: Keeper::new(context, opening.grid_file),
            viewport: Viewport::default(),
            fit_next: true,
            canvas: Canvas::default(),
            cursor: Cell::default(),
            tool: Tool::Browse,
            drag: None,
            legend: Vec::new(),
            dialog: None,
            notice: Line::default(),
            file: opening.world_file,
            random: Pcg64::seed_from_u64(opening.seed.unwrap_or_else(crate::seed::fresh)),
        }
    }

    /// Makes an edit, and says what was done.
    pub(super) fn edit(&mut self, edit: Edit, done: &str) {
        self.notice = match self.editor.edit(edit) {
            Ok(()) => notice::news(done),
            Err(cause) => notice::refusal(cause),
        };
    }

    /// The obstacle or wall that shows in the cursor's spot.
    pub(super) fn sight(&self) -> Sight {
        let mut view = self.viewport;
        view.pin(self.cursor, (0, 0));
        self.editor.world().overview(view.square(0, 0), 1, 1)[0]
    }

    /// What shows in the cursor's spot and can be picked up.
    pub(super) fn thing(&self) -> Option<Thing> {
        let spot = |cell: Cell| self.viewport.spot_of(cell);
        let is_here = |&end: &End| self.editor.end(end).map(spot) == Some(spot(self.cursor));
        match (End::BOTH.into_iter().rfind(is_here), self.sight()) {
            (Some(end), _) => Some(Thing::End(end)),
            (None, Sight::Obstacle(index)) => Some(Thing::Obstacle(index)),
            (None, _) => None,
        }
    }

    pub(super) fn arm(&mut self, kind: Kind) {
        let draft = Draft::new(kind, &mut self.random);
        self.go_on(draft);
    }

    /// Adds a finished draft to the world, or asks for its next field.
    pub(super) fn go_on(&mut self, draft: Draft) {
        self.tool = Tool::Browse;
        match (draft.build(), draft.wanted().map(|field| field.holds())) {
            (Some(Ok(new)), _) => match draft.replaces() {
                Some(index) => self.edit(
                    Edit::Replace(index, new.clone()),
                    &format!("Changed to {new}."),
                ),
                None => {
                    let end = self.editor.world().obstacles().len();
                    self.edit(Edit::Insert(end, new.clone()), &format!("Added {new}."));
                }
            },
            (Some(Err(cause)), _) => self.notice = notice::refusal(cause),
            (None, Some(FieldType::Cell | FieldType::Direction)) => self.tool = Tool::Place(draft),
            (None, _) => self.ask(Question::Field(draft)),
        }
    }

    /// Uses the tool at the cursor, as Enter and a click do.
    pub(super) fn use_tool(&mut self) {
        match std::mem::take(&mut self.tool) {
            Tool::Browse => {
                self.tool = self
                    .thing()
                    .map_or(Tool::Browse, |t| Tool::Move(t, self.cursor))
            }
            Tool::Place(draft) => self.go_on(draft.pointed_at(self.cursor).unwrap_or(draft)),
            Tool::Move(_, from) if from == self.cursor => {}
            Tool::SetEnd(end) | Tool::Move(Thing::End(end), _) => self.set_end(end),
            Tool::Move(Thing::Obstacle(index), from) => {
                let (east, south) = (self.cursor.x - from.x, self.cursor.y - from.y);
                match self.editor.world().obstacles()[index].moved(east, south) {
                    Ok(new) => {
                        self.edit(Edit::Replace(index, new.clone()), &format!("Moved: {new}."))
                    }
                    Err(cause) => self.notice = notice::refusal(cause),
                }
            }
        }
    }

    fn set_end(&mut self, end: End) {
        self.edit(Edit::SetEnd(end, Some(self.cursor)), "");
    }

    pub(super) fn remove(&mut self) {
        match self.thing() {
            Some(Thing::End(end)) => self.edit(Edit::SetEnd(end, None), ""),
            Some(Thing::Obstacle(index)) => {
                let done = format!("Removed {}.", self.editor.world().obstacles()[index]);
                self.edit(Edit::Remove(index), &done);
            }
            None => self.notice = notice::news("There is nothing here to remove."),
        }
    }

    fn change(&mut self) {
        match self.sight() {
            Sight::Obstacle(index) => self.go_on(Draft::change(
                index,
                &self.editor.world().obstacles()[index],
            )),
            _ => self.notice = notice::news("There is no obstacle here to change."),
        }
    }

    /// Moves the cursor. If it is panning, the map moves under it.
    fn step(&mut self, way: Direction, panning: bool) {
        let spot = self.viewport.spot_of(self.cursor);
        let distance = self.viewport.scale() * if panning { PAN } else { 1 };
        self.cursor = within_limits(self.cursor.moved(way, distance));
        if panning {
            self.viewport.pin(self.cursor, spot);
        }
    }

    /// Handles a key that moves the cursor or the view, which works with any tool.
    fn travel(&mut self, key: KeyEvent) -> bool {
        let (code, capital) = match key.code {
            KeyCode::Char(letter) => (
                KeyCode::Char(letter.to_ascii_lowercase()),
                letter.is_uppercase(),
            ),
            other => (other, false),
        };
        match (arrow(code), key.code) {
            (Some(way), _) => {
                self.step(way, capital || key.modifiers.contains(KeyModifiers::SHIFT))
            }
            (_, KeyCode::PageUp) => self.step(Direction::North, true),
            (_, KeyCode::PageDown) => self.step(Direction::South, true),
            (_, KeyCode::Char('+' | '=')) => self.viewport.zoom(true, self.cursor),
            (_, KeyCode::Char('-' | '_')) => self.viewport.zoom(false, self.cursor),
            (_, KeyCode::Char('0') | KeyCode::Home) => self.fit_next = true,
            (_, KeyCode::Char('g')) => self.ask(Question::GoTo),
            _ => return false,
        }
        true
    }

    fn browse(&mut self, code: KeyCode) -> Flow {
        match code {
            KeyCode::Char(digit @ '1'..='9') => {
                if let Some(&kind) = kinds().kinds().get(digit as usize - '1' as usize) {
                    self.arm(kind);
                    self.use_tool();
                }
            }
            KeyCode::Char('a') => self.set_end(End::Start),
            KeyCode::Char('x') => self.set_end(End::Objective),
            KeyCode::Char('m') => self.use_tool(),
            KeyCode::Char('c') => self.change(),
            KeyCode::Char('d') | KeyCode::Delete | KeyCode::Backspace => self.remove(),
            KeyCode::Char('u') if !self.editor.undo() => {
                self.notice = notice::news("There is nothing to undo.")
            }
            KeyCode::Char('r') if !self.editor.redo() => {
                self.notice = notice::news("There is nothing to redo.")
            }
            KeyCode::Char('u' | 'r') => {}
            KeyCode::Char('n') => self.edit(
                Edit::Obstacles(World::default()),
                "Cleared. u brings it back.",
            ),
            KeyCode::Char('o') => self.ask(Question::Open),
            KeyCode::Char('s') => self.ask(Question::Save),
            KeyCode::Char('e') => self.ask(Question::Export),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    /// The draft with the direction that this key names, if that is what it lacks.
    fn faced(&self, code: KeyCode) -> Option<Draft> {
        let Tool::Place(draft) = &self.tool else {
            return None;
        };
        let way = arrow(code).or_else(|| code.as_char()?.to_string().parse().ok())?;
        (draft.wanted()?.holds() == FieldType::Direction)
            .then(|| draft.clone().with(Value::Direction(way)))
    }
}

fn arrow(code: KeyCode) -> Option<Direction> {
    match with_vi_keys(code) {
        KeyCode::Up => Some(Direction::North),
        KeyCode::Down => Some(Direction::South),
        KeyCode::Right => Some(Direction::East),
        KeyCode::Left => Some(Direction::West),
        _ => None,
    }
}

impl Screen for MapScreen {
    fn title(&self) -> String {
        let count = self.editor.world().obstacles().len();
        let name = self.file.as_ref().and_then(|file| file.file_name());
        let name = name.map_or(String::new(), |name| {
            format!(" {},", printable(name.display()))
        });
        format!(
            "Safepath:{name} {count} obstacle{}",
            if count == 1 { "" } else { "s" }
        )
    }

    fn keys(&self) -> Vec<Key> {
        match &self.dialog {
            Some((_, dialog)) => dialog.keys(),
            None => help::keys(&self.tool),
        }
    }

    fn is_typing(&self) -> bool {
        self.dialog.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page()
    }

    fn lay_out(&mut self, area: Rect) {
        view::lay_out(self, area);
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        view::draw(self, area, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        (self.notice, self.drag) = (Line::default(), None);
        if let Some((question, dialog)) = self.dialog.take() {
            self.dialog_key(question, dialog, key);
        } else if let Some(draft) = self.faced(key.code) {
            self.go_on(draft);
        } else if !self.travel(key) {
            match (key.code, &self.tool) {
                (KeyCode::Enter | KeyCode::Char(' '), _) => self.use_tool(),
                (code, Tool::Browse) => return self.browse(code),
                (KeyCode::Char('m'), Tool::Move(..)) => self.use_tool(),
                (KeyCode::Esc | KeyCode::Char('u'), _) => self.tool = Tool::Browse,
                _ => return Flow::Pass,
            }
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.dialog {
            Some((_, dialog)) => dialog.paste(text),
            None => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        if self.dialog.is_none() {
            self.point(mouse);
        }
        Flow::Stay
    }

    fn update(&mut self, _: Instant) {
        self.route.follow(&self.editor, &self.context);
        if let Err(error) = self.keeper.follow(&self.editor) {
            self.notice = notice::refusal(error);
        }
    }

    fn close(&mut self) -> Result<()> {
        self.keeper.finish(&self.editor)
    }
}
