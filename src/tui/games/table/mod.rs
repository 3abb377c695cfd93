//! What every screen with a grid shares: the board, the disc in hand, and plays in motion.

mod animation;
mod board;
mod hands;
mod parts;
mod picture;
mod sprite;

use std::time::Instant;

use gridwright_app::games::{Played, words};
use gridwright_app::text::sentence;
use gridwright_engine::Value;
use gridwright_rules::{Cell, Column, Disc, Game, IllegalPlay, Play, Player, Position, Row, Rules};
use gridwright_rules::{Specials, Status};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use self::animation::Animation;
use self::board::{Board, Scene};
pub use self::hands::Hands;
pub use self::parts::Parts;
use self::picture::Picture;
pub use self::picture::{Advice, Sign};
pub use self::sprite::Sprites;
use crate::tui::context::Context;
use crate::tui::theme::{self, ACCENT, BAD, BOLD, SELECTED};
use crate::tui::widgets::help::entry;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{cycle, is_click, pointer, with_vi_keys};

/// With more columns than this, one digit cannot name each.
const DIGIT_COLUMNS: usize = 9;
const PAGE_ROWS: isize = 5;

/// What an input at the table came to.
pub enum Gesture {
    /// The aim or the view moved.
    Aimed,
    /// The user wants to make this play.
    Drop(Play),
    /// It cannot be done, for this reason.
    Refused(String),
}

/// What is drawn on and under the grid, besides its discs.
#[derive(Default)]
pub struct Overlay {
    /// Whether the disc in hand hangs over its column, and its effect is marked.
    pub aiming: bool,
    /// The value of every play, best first. The first is marked.
    pub values: Vec<(Play, Value)>,
    pub signs: Vec<(Cell, Sign)>,
}

/// A grid on screen, and the disc that the user holds over it.
pub struct Table {
    rules: Rules,
    pub sprites: Sprites,
    animate: bool,
    board: Board,
    hands: Hands,
    /// The disc in hand and the column that it hangs over.
    pub aim: Play,
    animation: Animation,
}

impl Table {
    pub fn new(context: &Context, rules: Rules) -> Self {
        Self {
            rules,
            sprites: Sprites::new(context.theme, rules.variant()),
            animate: context.animate,
            board: Board::default(),
            hands: Hands::default(),
            aim: Play::ordinary(Column::from_index(rules.cols() / 2)),
            animation: Animation::default(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Shows a play being made, after any that are still moving.
    pub fn show_play(&mut self, played: &Played) {
        if self.animate {
            self.animation.add(played, Instant::now());
        }
        self.board.show(played.turn.landed);
    }

    /// Scrolls a cell into view.
    pub fn show_cell(&mut self, cell: Cell) {
        self.board.show(cell);
    }

    pub fn aim_at(&mut self, column: Column, position: &Position) {
        self.aim.column = column;
        let top = Cell::new(column, Row::from_index(self.rules.rows() - 1));
        self.board
            .show(position.grid().landing(column).unwrap_or(top));
    }

    /// Moves the aim to the nearest column that is not full, if its own is.
    pub fn aim_at_open_column(&mut self, position: &Position) {
        let (grid, aim) = (position.grid(), self.aim.column);
        let open = grid.columns().filter(|&c| grid.landing(c).is_some());
        let nearest = open.min_by_key(|column| column.index().abs_diff(aim.index()));
        self.aim_at(nearest.unwrap_or(aim), position);
    }

    /// Moves the aim some columns to the right, or to the left if negative.
    pub fn move_aim(&mut self, by: isize, position: &Position) {
        let next = cycle(self.aim.column.index(), by, self.rules.cols());
        self.aim_at(Column::from_index(next), position);
    }

    /// Notes that the user has made a play, so that the next disc is an ordinary one again.
    pub fn dropped(&mut self, play: Play) {
        self.aim.disc = Disc::Ordinary;
        if play.column.index() < self.rules.cols() {
            self.aim.column = play.column;
        }
    }

    /// Shows the position as it is now, at once.
    pub fn skip_animation(&mut self) {
        self.animation = Animation::default();
    }

    pub fn update(&mut self, now: Instant) {
        self.animation.advance(now);
    }

    /// When the picture next changes, if a play is moving.
    pub fn next_update(&self) -> Option<Instant> {
        self.animation.scene().map(|&(_, end)| end)
    }

    /// Handles a key that aims, chooses a disc, drops it or scrolls.
    pub fn key(&mut self, code: KeyCode, position: &Position) -> Option<Gesture> {
        let cols = self.rules.cols();
        match with_vi_keys(code) {
            KeyCode::Left => self.move_aim(-1, position),
            KeyCode::Right => self.move_aim(1, position),
            KeyCode::Home => self.aim_at(Column::from_index(0), position),
            KeyCode::End => self.aim_at(Column::from_index(cols - 1), position),
            KeyCode::Up | KeyCode::BackTab => self.step_disc(-1),
            KeyCode::Down | KeyCode::Tab => self.step_disc(1),
            KeyCode::PageUp => self.board.scroll(PAGE_ROWS),
            KeyCode::PageDown => self.board.scroll(-PAGE_ROWS),
            KeyCode::Enter | KeyCode::Char(' ') => return Some(Gesture::Drop(self.aim)),
            KeyCode::Esc if self.aim.disc != Disc::Ordinary => self.aim.disc = Disc::Ordinary,
            KeyCode::Char(digit @ '1'..='9') if self.has_digits() => {
                let column = Column::from_index(digit as usize - '1' as usize);
                return Some(Gesture::Drop(Play::new(self.aim.disc, column)));
            }
            KeyCode::Char('1'..='9') => {
                let cause = "on a grid this wide, aim at the column instead";
                return Some(Gesture::Refused(cause.to_owned()));
            }
            KeyCode::Char(letter) => return Disc::from_letter(letter).map(|d| self.choose(d)),
            _ => return None,
        }
        Some(Gesture::Aimed)
    }

    /// Handles the mouse over the grid and the hands.
    pub fn mouse(&mut self, mouse: MouseEvent) -> Option<Gesture> {
        let point = pointer(mouse);
        match (mouse.kind, self.board.column_at(point)) {
            (MouseEventKind::ScrollUp, _) => self.board.scroll(1),
            (MouseEventKind::ScrollDown, _) => self.board.scroll(-1),
            (MouseEventKind::Moved, Some(column)) => self.aim.column = column,
            _ if !is_click(mouse) => return None,
            (_, Some(column)) => {
                self.skip_animation();
                return Some(Gesture::Drop(Play::new(self.aim.disc, column)));
            }
            (_, None) => return self.hands.disc_at(point).map(|disc| self.choose(disc)),
        }
        Some(Gesture::Aimed)
    }

    /// The column drawn at a point of the screen.
    pub fn column_at(&self, point: ratatui::layout::Position) -> Option<Column> {
        self.board.column_at(point)
    }

    /// Whether a digit can name each column.
    pub fn has_digits(&self) -> bool {
        self.rules.cols() <= DIGIT_COLUMNS
    }

    /// Whether some rows are out of view.
    pub fn scrolls(&self) -> bool {
        self.board.rows_in_view() < self.rules.rows()
    }

    fn choose(&mut self, disc: Disc) -> Gesture {
        if !self.rules.discs().any(|kind| kind == disc) {
            return Gesture::Refused(format!("this game has no {disc} discs"));
        }
        self.aim.disc = disc;
        Gesture::Aimed
    }

    /// Up and down go through the kinds of disc, or scroll if there is only one.
    fn step_disc(&mut self, by: isize) {
        let discs: Vec<Disc> = self.rules.discs().collect();
        let now = discs.iter().position(|&disc| disc == self.aim.disc);
        self.aim.disc = discs[cycle(now.unwrap_or(0), by, discs.len())];
        if discs.len() == 1 {
            self.board.scroll(-by);
        }
    }

    pub fn lay_out(&mut self, board: Rect, hands: Rect, with_values: bool) {
        self.board.lay_out(self.rules, with_values, board);
        self.hands = Hands::new(self.rules, hands);
    }

    /// Draws a game as it stands, or the play that is moving.
    pub fn draw(&self, game: &Game, overlay: &Overlay, buffer: &mut Buffer) {
        let position = game.position();
        let next = position.next_player();
        let (picture, overlay) = match self.animation.scene() {
            Some((moving, _)) => (moving.clone(), &Overlay::default()),
            None => {
                let mut picture = Picture::at_rest(position, game.turns().last());
                if overlay.aiming {
                    picture.preview(position, self.aim);
                }
                picture.add_signs(&overlay.signs);
                (picture, overlay)
            }
        };
        let scene = Scene {
            holder: next.filter(|_| overlay.aiming),
            next,
            values: &overlay.values,
            ..self.scene(&picture)
        };
        self.board.draw(&scene, buffer);
        let count = |player: Player, disc: Disc| position.hand(player).count(disc);
        self.draw_hands(count, next, buffer);
    }

    /// Draws discs that need not make a position, with one of `holder`'s in hand.
    pub fn draw_loose(
        &self,
        owner: impl Fn(Cell) -> Option<Player>,
        holder: Player,
        buffer: &mut Buffer,
    ) {
        let picture = Picture::new(self.rules, owner);
        let scene = Scene {
            holder: Some(holder),
            ..self.scene(&picture)
        };
        self.board.draw(&scene, buffer);
    }

    /// Draws the hands, and marks the disc that `holder` has chosen.
    pub fn draw_hands(
        &self,
        count: impl Fn(Player, Disc) -> usize,
        holder: Option<Player>,
        buffer: &mut Buffer,
    ) {
        let chosen = holder.map(|player| (player, self.aim.disc));
        self.hands.draw(count, chosen, self.sprites, buffer);
    }

    /// A picture with nothing over or under it.
    fn scene<'a>(&self, picture: &'a Picture) -> Scene<'a> {
        Scene {
            picture,
            sprites: self.sprites,
            aim: self.aim,
            holder: None,
            next: None,
            values: &[],
            variant: self.rules.variant(),
        }
    }

    /// Words on how a game stands, in the style of that standing.
    pub fn standing(&self, status: Status, words: &str) -> Span<'static> {
        match status {
            Status::Next(player) => Span::styled(
                format!("{} {words}", self.sprites.mark(player)),
                theme::side(player).patch(BOLD),
            ),
            Status::Won(player) => {
                Span::styled(format!(" {words} "), theme::side(player).patch(SELECTED))
            }
            Status::Tie => Span::styled(format!(" {words} "), SELECTED),
        }
    }

    /// What the special disc in hand would do, or why the aim is no legal play.
    pub fn forecast(&self, position: &Position) -> Option<Span<'static>> {
        match position.clone().play(self.aim) {
            Ok(turn) => words::forecast(&turn).map(|text| Span::styled(text, ACCENT)),
            Err(IllegalPlay::GameOver) => None,
            Err(cause) => Some(Span::styled(sentence(cause), BAD)),
        }
    }

    /// The keys that drop a disc at once and choose its kind, where the game has them.
    pub fn keys(&self) -> Vec<Key> {
        let (cols, mut keys) = (self.rules.cols(), Vec::new());
        if self.has_digits() {
            keys.push(Key::group(&format!("1-{cols}"), "drop"));
        }
        if self.rules.specials() != Specials::NONE {
            keys.push(Key::group(&self.disc_letters(), "disc"));
        }
        keys
    }

    /// The help on choosing a disc, where there is a choice.
    pub fn disc_help(&self) -> Vec<Line<'static>> {
        match self.rules.specials() {
            Specials::NONE => Vec::new(),
            _ => vec![
                entry(
                    &self.disc_letters(),
                    "choose a disc; so do Tab and a click on it",
                ),
                entry("", "the grid marks what it would remove (×) and move (↑ ↓)"),
            ],
        }
    }

    fn disc_letters(&self) -> String {
        let letter = |disc: Disc| disc.letter().to_lowercase().to_string();
        Vec::from_iter(self.rules.discs().map(letter)).join(" ")
    }
}
