//! The screen that sets up a game.

use anyhow::Result;
use gridwright_app::new_game::{FieldView, NewGame};
use gridwright_app::target::Target;
use gridwright_app::words;
use gridwright_rules::Game;
use gridwright_store::saves::{self, OpenBoard, SaveFiles};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::files::{ask_for_save, typed_file};
use super::rules_help::rules_help;
use crate::options::GameOptions;
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::{KEY, MUTED, SELECTED};
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{
    cycle, inside, is_click, middle, notice, panel, row_under, with_vi_keys, wrapped,
};

const LABEL_WIDTH: usize = 16;

/// The form for a new game. The row after its last setting starts the game.
pub struct SetupScreen {
    context: Context,
    form: NewGame,
    seed: u64,
    files: SaveFiles,
    selected: usize,
    rows: Vec<Rect>,
}

impl SetupScreen {
    pub fn new(context: &Context, options: GameOptions) -> Self {
        Self {
            context: context.clone(),
            form: NewGame::open(&context.history, options.variant),
            seed: options.seed,
            files: options.files,
            selected: 0,
            rows: Vec::new(),
        }
    }

    fn change(&mut self, by: isize) {
        if let Some(row) = self.form.view().get(self.selected) {
            self.form.apply(row.field, by);
        }
    }

    /// The box, the form and the remark under it. The box keeps one height, so that no row moves
    /// from under the pointer.
    fn areas(&self, area: Rect) -> [Rect; 3] {
        let form_height = if self.form.settings.rules.is_adjustable() {
            11
        } else {
            8
        };
        let frame = middle(area, 56, form_height + 7);
        let padding = u16::from(inside(frame).height >= form_height + 4);
        let heights = [padding, form_height, padding].map(Constraint::Length);
        let rows = Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)]));
        let [_, form, _, below] = rows.areas(inside(frame));
        [frame, form, below]
    }

    fn open(&self, target: Target) -> Result<Flow> {
        let board = OpenBoard::open(&self.context.history, target, self.files.clone())?;
        let board = Destination::Board(Box::new(board), None);
        Ok(Flow::Replace(Box::new(board)))
    }

    fn start(&self) -> Flow {
        self.open(self.form.start(self.seed)).unwrap_or(Flow::Stay)
    }
}

fn row(field: Option<&FieldView>, is_selected: bool) -> Line<'static> {
    let (style, arrows) = match is_selected {
        true => (SELECTED, KEY),
        false => (Style::new(), MUTED),
    };
    let spans = match field {
        Some(FieldView { label, value, .. }) => vec![
            Span::raw(format!("{label:<LABEL_WIDTH$}")),
            Span::styled("‹ ", arrows),
            Span::styled(format!("{value:^12}"), style),
            Span::styled(" ›", arrows),
        ],
        None => vec![Span::styled("[ Start the game ]", style)],
    };
    Line::from(spans).centered()
}

impl Screen for SetupScreen {
    fn title(&self) -> String {
        self.form.settings.rules.variant().to_string()
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::named("Enter", KeyCode::Enter, "start"),
            Key::group("↑↓", "choose"),
            Key::group("←→", "change"),
            Key::letter('L', "load"),
            Key::letter('a', "analyze"),
        ]
    }

    fn help(&self) -> Vec<Line<'static>> {
        let mut lines = rules_help(self.form.settings.rules);
        lines.extend([
            heading("Keys"),
            entry("↑ ↓ j k", "choose a setting"),
            entry("← → h l", "change it; so does a click on its arrows"),
            entry("Enter", "start the game; the settings are remembered"),
            entry("a", "open the analysis board with these rules"),
            entry("L", "load a saved game instead"),
        ]);
        lines
    }

    fn lay_out(&mut self, area: Rect) {
        let [_, form, _] = self.areas(area);
        let settings = form.rows().take(self.form.view().len());
        self.rows = settings.chain(form.rows().next_back()).collect();
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let ([frame, _, below], fields) = (self.areas(area), self.form.view());
        panel("New game", frame, buffer);
        for (index, &place) in self.rows.iter().enumerate() {
            row(fields.get(index), index == self.selected).render(place, buffer);
        }
        let (rules, chosen) = (self.form.settings.rules, fields.get(self.selected));
        let remark = match words::awkward_line(rules) {
            Some(warning) => notice::refusal(format_args!("{warning}: choose a shorter one")),
            None => Line::styled(
                chosen.map_or(words::goal(rules), |f| f.remark.clone()),
                MUTED,
            ),
        };
        wrapped(remark).centered().render(below, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        let count = self.form.view().len() + 1;
        match with_vi_keys(key.code) {
            KeyCode::Up | KeyCode::BackTab => self.selected = cycle(self.selected, -1, count),
            KeyCode::Down | KeyCode::Tab => self.selected = cycle(self.selected, 1, count),
            KeyCode::Left => self.change(-1),
            KeyCode::Right | KeyCode::Char(' ') => self.change(1),
            KeyCode::Enter => return self.start(),
            KeyCode::Char('a') => {
                let empty = Target::analysis(Game::new(self.form.settings.rules));
                return Destination::board(&self.context, empty).map_or(Flow::Stay, Flow::from);
            }
            KeyCode::Char('L') => return ask_for_save(),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn answer(&mut self, text: &str, _dialog: &mut Dialog) -> Result<Flow> {
        let file = typed_file(text)?;
        let save = saves::load_as(&file, self.form.settings.rules.variant())?;
        self.files.loaded_from(&file);
        self.open(Target::loaded(save))
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let Some(index) = row_under(mouse, &self.rows).filter(|_| is_click(mouse)) else {
            return Flow::Stay;
        };
        if index + 1 == self.rows.len() {
            return self.start();
        }
        self.selected = index;
        // The row is centred, and its left arrow stands at the middle.
        let row = self.rows[index];
        match i32::from(mouse.column) - i32::from(row.x + row.width / 2) {
            -1..=3 => self.change(-1),
            4.. => self.change(1),
            _ => {}
        }
        Flow::Stay
    }
}
