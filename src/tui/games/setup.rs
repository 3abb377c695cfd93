//! The screen that sets up a game.

use gridwright_app::games::{Controller, words};
use gridwright_app::study::{AnalysisBoard, LevelChoice, Rating};
use gridwright_app::text::sentence;
use gridwright_rules::{Computer, Disc, Game, Level, Player, Rules, Specials};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::files::{file_key, load_dialog};
use super::rules_help::rules_help;
use crate::launch::Launch;
use crate::tui::context::Context;
use crate::tui::destination::Destination;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::{KEY, MUTED, SELECTED};
use crate::tui::widgets::dialog::{Dialog, Reply};
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{cycle, inside, is_click, middle, notice, panel, pointer, with_vi_keys};

const LABEL_WIDTH: usize = 16;

/// A row of the form.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Opponent,
    Level,
    First,
    Rows,
    Cols,
    Line,
    Special(Disc),
    Start,
}

/// The choices for a new game. The rules are valid after every key.
pub struct SetupScreen {
    launch: Launch,
    against_computer: bool,
    level: LevelChoice,
    /// The rating by which `auto` picks a level.
    rating: Rating,
    computer_side: Player,
    rules: Rules,
    selected: Field,
    rows: Vec<(Rect, Field)>,
    load: Option<Dialog>,
}

impl SetupScreen {
    pub fn new(context: &Context, launch: Launch) -> Self {
        Self {
            against_computer: true,
            level: launch.level,
            rating: context.history().rating(launch.variant),
            computer_side: Player::Two,
            rules: Rules::standard(launch.variant),
            selected: Field::Opponent,
            rows: Vec::new(),
            load: None,
            launch,
        }
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Opponent];
        if self.against_computer {
            fields.extend([Field::Level, Field::First]);
        }
        fields.extend([Field::Rows, Field::Cols]);
        if self.rules.is_adjustable() {
            fields.push(Field::Line);
            fields.extend(Specials::STANDARD.iter().map(Field::Special));
        }
        fields.push(Field::Start);
        fields
    }

    fn select(&mut self, by: isize) {
        let fields = self.fields();
        let now = fields.iter().position(|&field| field == self.selected);
        self.selected = fields[cycle(now.unwrap_or(0), by, fields.len())];
    }

    fn change(&mut self, by: isize) {
        let rules = self.rules;
        let changed = match self.selected {
            Field::Opponent => return self.against_computer ^= true,
            Field::First => return self.computer_side = self.computer_side.opponent(),
            Field::Level => {
                let all: Vec<LevelChoice> = LevelChoice::all().collect();
                let now = all.iter().position(|&level| level == self.level);
                return self.level = all[cycle(now.unwrap_or(0), by, all.len())];
            }
            Field::Rows => resized(rules, by, 0).or_else(|| resized(rules, by, by)),
            Field::Cols => resized(rules, 0, by).or_else(|| resized(rules, by, by)),
            Field::Line => {
                let length = rules.win_length().saturating_add_signed(by);
                rules.with_win_length(length.min(rules.cols())).ok()
            }
            Field::Special(disc) => {
                let wanted = |&kind: &Disc| rules.specials().contains(kind) != (kind == disc);
                rules
                    .with_specials(Specials::STANDARD.iter().filter(wanted).collect())
                    .ok()
            }
            Field::Start => None,
        };
        self.rules = changed.unwrap_or(rules);
    }

    /// A field's name, its value, and a remark on it.
    fn describe(&self, field: Field) -> (String, String, String) {
        let either = |first: bool, yes: &str, no: &str| if first { yes } else { no }.to_owned();
        let goal = words::goal(self.rules);
        let (name, value, remark) = match field {
            Field::Opponent => (
                "Opponent",
                either(self.against_computer, "computer", "a person"),
                goal,
            ),
            Field::Level => {
                let level = self.resolved_level();
                let (name, manner) = (words::level_name(level), words::level(level));
                match self.level {
                    LevelChoice::Auto => (
                        "Level",
                        format!("auto: {}", level.number()),
                        format!(
                            "Auto follows your rating ({}). Level {name}: {manner}.",
                            self.rating
                        ),
                    ),
                    _ => ("Level", name, sentence(manner)),
                }
            }
            Field::First => (
                "Who starts",
                either(self.computer_side == Player::Two, "you", "computer"),
                goal,
            ),
            Field::Rows => ("Rows", self.rules.rows().to_string(), goal),
            Field::Cols => ("Columns", self.rules.cols().to_string(), goal),
            Field::Line => ("Discs in a line", self.rules.win_length().to_string(), goal),
            Field::Special(disc) => {
                let name = format!("{}{} discs", disc.letter(), &disc.name()[1..]);
                let value = either(self.rules.specials().contains(disc), "two each", "none");
                return (name, value, format!("It {}.", words::effect(disc)));
            }
            Field::Start => ("Start the game", String::new(), goal),
        };
        (name.to_owned(), value, remark)
    }

    fn row(&self, field: Field) -> Line<'static> {
        let (name, value, _) = self.describe(field);
        let selected = field == self.selected;
        let style = if selected { SELECTED } else { Style::new() };
        if field == Field::Start {
            return Line::from(Span::styled(format!("[ {name} ]"), style)).centered();
        }
        let arrows = if selected { KEY } else { MUTED };
        Line::from(vec![
            Span::raw(format!("{name:<LABEL_WIDTH$}")),
            Span::styled("‹ ", arrows),
            Span::styled(format!("{value:^12}"), style),
            Span::styled(" ›", arrows),
        ])
        .centered()
    }

    /// The box, the form and the remark under it. The box keeps one height, so that no row moves
    /// from under the pointer.
    fn parts(&self, area: Rect) -> [Rect; 3] {
        let form_height = if self.rules.is_adjustable() { 11 } else { 7 };
        let frame = middle(area, 56, form_height + 7);
        let padding = u16::from(inside(frame).height >= form_height + 4);
        let heights = [padding, form_height, padding].map(Constraint::Length);
        let rows = Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)]));
        let [_, form, _, below] = rows.areas(inside(frame));
        [frame, form, below]
    }

    fn resolved_level(&self) -> Level {
        self.level.resolve(self.rating, self.rules.variant())
    }

    fn start(&mut self, controller: Controller) -> Flow {
        let unsettled = Launch::new(self.launch.variant);
        let mut launch = std::mem::replace(&mut self.launch, unsettled);
        (launch.controller, launch.level) = (Some(controller), self.level);
        Flow::Replace(Box::new(Destination::Game(Box::new(launch))))
    }

    fn start_new(&mut self) -> Flow {
        let computer = Computer::new(self.computer_side, self.resolved_level(), self.launch.seed);
        self.start(Controller::new(
            self.rules,
            self.against_computer.then_some(computer),
        ))
    }

    fn load_key(&mut self, mut dialog: Dialog, key: KeyEvent) -> Flow {
        let Launch {
            keeper, variant, ..
        } = &mut self.launch;
        match file_key(&mut dialog, key, |_| false).map(|file| keeper.open(&file, *variant)) {
            Reply::Cancelled => return Flow::Stay,
            Reply::Open => {}
            Reply::Entered(Ok(controller)) => {
                // A saved game keeps its level in a rematch.
                self.level = controller
                    .save()
                    .computer
                    .map_or(self.level, |c| c.level.into());
                return self.start(controller);
            }
            Reply::Entered(Err(error)) => dialog.refuse(error),
        }
        self.load = Some(dialog);
        Flow::Stay
    }
}

/// The rules on a grid with so many more rows and columns, if that is allowed.
fn resized(rules: Rules, rows: isize, cols: isize) -> Option<Rules> {
    let rows = rules.rows().checked_add_signed(rows)?;
    let resized = Rules::new(
        rules.variant(),
        rows,
        rules.cols().checked_add_signed(cols)?,
    );
    resized
        .and_then(|new| new.with_specials(rules.specials()))
        .ok()
}

impl Screen for SetupScreen {
    fn title(&self) -> String {
        self.launch.variant.to_string()
    }

    fn keys(&self) -> Vec<Key> {
        self.load.as_ref().map(Dialog::keys).unwrap_or_else(|| {
            vec![
                Key::named("Enter", KeyCode::Enter, "start"),
                Key::group("↑↓", "choose"),
                Key::group("←→", "change"),
                Key::letter('L', "load"),
                Key::letter('a', "analyse"),
            ]
        })
    }

    fn is_typing(&self) -> bool {
        self.load.is_some()
    }

    fn help(&self) -> Vec<Line<'static>> {
        let mut lines = rules_help(self.rules);
        lines.extend([
            heading("Keys"),
            entry("↑ ↓ j k", "choose a setting"),
            entry("← → h l", "change it; so does a click on its arrows"),
            entry("Enter", "start the game"),
            entry("a", "open the analysis board with these rules"),
            entry("L", "load a saved game instead"),
        ]);
        lines
    }

    fn lay_out(&mut self, area: Rect) {
        let [_, form, _] = self.parts(area);
        self.rows = form.rows().zip(self.fields()).collect();
        if let (Some(start), Some(last)) = (self.rows.last_mut(), form.rows().next_back()) {
            start.0 = last;
        }
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let [frame, _, below] = self.parts(area);
        panel("New game", frame, buffer);
        for &(row, field) in &self.rows {
            self.row(field).render(row, buffer);
        }
        let remark = match words::awkward_line(self.rules) {
            Some(warning) => notice::refusal(format_args!("{warning}: choose a shorter one")),
            None => Line::styled(self.describe(self.selected).2, MUTED),
        };
        let remark = Paragraph::new(remark).centered().wrap(Wrap { trim: true });
        remark.render(below, buffer);
        if let Some(dialog) = &self.load {
            dialog.draw(area, buffer);
        }
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        if let Some(dialog) = self.load.take() {
            return self.load_key(dialog, key);
        }
        match with_vi_keys(key.code) {
            KeyCode::Up | KeyCode::BackTab => self.select(-1),
            KeyCode::Down | KeyCode::Tab => self.select(1),
            KeyCode::Left => self.change(-1),
            KeyCode::Right | KeyCode::Char(' ') => self.change(1),
            KeyCode::Enter => return self.start_new(),
            KeyCode::Char('a') => {
                return Destination::analysis(AnalysisBoard::of_game(Game::new(self.rules))).into();
            }
            KeyCode::Char('L') => self.load = Some(load_dialog()),
            _ => return Flow::Pass,
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str) -> Flow {
        match &mut self.load {
            Some(dialog) => dialog.paste(text),
            None => return Flow::Pass,
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        let hit = self
            .rows
            .iter()
            .find(|(row, _)| row.contains(pointer(mouse)));
        let Some(&(row, field)) = hit.filter(|_| is_click(mouse) && self.load.is_none()) else {
            return Flow::Stay;
        };
        if field == Field::Start {
            return self.start_new();
        }
        self.selected = field;
        // The row is centred, and its left arrow stands at the middle.
        match i32::from(mouse.column) - i32::from(row.x + row.width / 2) {
            -1..=3 => self.change(-1),
            4.. => self.change(1),
            _ => {}
        }
        Flow::Stay
    }
}
