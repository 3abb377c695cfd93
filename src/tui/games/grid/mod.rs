//! The grid of any board: its discs, the disc in hand, and plays in motion.

mod animation;
mod areas;
mod hands;
mod picture;
mod sprite;
mod viewport;

use std::time::Instant;

use gridwright_app::controller::Played;
use gridwright_app::text::sentence;
use gridwright_app::view::{Kind, View};
use gridwright_app::words;
use gridwright_rules::{
    Cell, Column, Disc, Grid, IllegalPlay, Play, Player, Position, Row, Rules, Specials,
};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use self::animation::Animation;
pub use self::areas::Areas;
pub use self::hands::Hands;
use self::picture::Picture;
pub use self::sprite::Sprites;
use self::viewport::{Scene, Viewport};
use crate::tui::context::Context;
use crate::tui::theme::{ACCENT, BAD};
use crate::tui::widgets::help::entry;
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{cycle, is_click, pointer, with_vi_keys};

/// With more columns than this, one digit cannot name each.
const DIGIT_COLUMNS: usize = 9;
const PAGE_ROWS: isize = 5;

/// What an input on the grid came to.
pub enum Gesture {
    /// The aim or the view moved.
    Aimed,
    /// The user wants to make this play.
    Drop(Play),
    /// It cannot be done, for this reason.
    Refused(String),
}

/// A grid on screen, and the disc that the user holds over it.
pub struct GridWidget {
    rules: Rules,
    pub sprites: Sprites,
    animate: bool,
    viewport: Viewport,
    /// The name of the position that was last scrolled into view.
    at: String,
    hands: Hands,
    /// The disc in hand and the column that it hangs over.
    pub aim: Play,
    animation: Animation,
}

impl GridWidget {
    pub fn new(context: &Context, rules: Rules) -> Self {
        Self {
            rules,
            sprites: Sprites::new(context.theme, rules.variant()),
            animate: context.animate,
            viewport: Viewport::default(),
            at: String::new(),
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
        self.viewport.show(played.turn.landed);
    }

    /// Follows a view to another position. The aim starts over an open column, and the last play of
    /// an analysis or else the cell under the aim scrolls into sight.
    pub fn follow(&mut self, view: &View) {
        let before = std::mem::replace(&mut self.at, view.at.clone());
        if before == view.at {
            return;
        }
        // During a game the aim stays put, or an Enter that was typed ahead would go elsewhere.
        let may_move = before.is_empty() || view.kind == Kind::Puzzle;
        let (grid, aim) = (&view.grid, self.aim.column);
        let is_open = |&column: &Column| !may_move || grid.landing(column).is_some();
        let nearest =
            (grid.columns().filter(is_open)).min_by_key(|c| c.index().abs_diff(aim.index()));
        self.aim_at(nearest.unwrap_or(aim), grid);
        if let (Kind::Analysis, Some(turn)) = (view.kind, view.game.turns().last()) {
            self.viewport.show(turn.landed);
        }
    }

    pub fn aim_at(&mut self, column: Column, grid: &Grid) {
        self.aim.column = column;
        let top = Cell::new(column, Row::from_index(self.rules.rows() - 1));
        self.viewport.show(grid.landing(column).unwrap_or(top));
    }

    /// Moves the aim some columns to the right, or to the left if negative.
    fn move_aim(&mut self, by: isize, grid: &Grid) {
        let next = cycle(self.aim.column.index(), by, self.rules.cols());
        self.aim_at(Column::from_index(next), grid);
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
    pub fn key(&mut self, code: KeyCode, grid: &Grid) -> Option<Gesture> {
        let cols = self.rules.cols();
        match with_vi_keys(code) {
            KeyCode::Left => self.move_aim(-1, grid),
            KeyCode::Right => self.move_aim(1, grid),
            KeyCode::Home => self.aim_at(Column::from_index(0), grid),
            KeyCode::End => self.aim_at(Column::from_index(cols - 1), grid),
            KeyCode::Up | KeyCode::BackTab => self.step_disc(-1),
            KeyCode::Down | KeyCode::Tab => self.step_disc(1),
            KeyCode::PageUp => self.viewport.scroll(PAGE_ROWS),
            KeyCode::PageDown => self.viewport.scroll(-PAGE_ROWS),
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
        match (mouse.kind, self.viewport.column_at(point)) {
            (MouseEventKind::ScrollUp, _) => self.viewport.scroll(1),
            (MouseEventKind::ScrollDown, _) => self.viewport.scroll(-1),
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
        self.viewport.column_at(point)
    }

    /// Whether a digit can name each column.
    pub fn has_digits(&self) -> bool {
        self.rules.cols() <= DIGIT_COLUMNS
    }

    /// Whether some rows are out of view.
    pub fn scrolls(&self) -> bool {
        self.viewport.rows_in_view() < self.rules.rows()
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
            self.viewport.scroll(-by);
        }
    }

    pub fn lay_out(&mut self, board: Rect, hands: Rect, with_values: bool) {
        self.viewport.lay_out(self.rules, with_values, board);
        self.hands = Hands::new(self.rules, hands);
    }

    /// Draws a view's grid and hands, or the play that is moving. While the user is aiming, the disc
    /// in hand hangs over its column, and what it would do is marked.
    pub fn draw(&self, view: &View, is_aiming: bool, buffer: &mut Buffer) {
        let (position, moving) = (view.game.position(), self.animation.scene());
        let picture = match moving {
            Some((picture, _)) => picture.clone(),
            None if view.kind == Kind::Editor => Picture::of_grid(&view.grid),
            None => {
                let mut picture = Picture::at_rest(position, view.game.turns().last());
                if is_aiming {
                    picture.preview(position, self.aim);
                }
                picture.add_markers(&view.markers);
                picture
            }
        };
        let scene = Scene {
            picture: &picture,
            sprites: self.sprites,
            aim: self.aim,
            holder: (is_aiming && moving.is_none()).then_some(view.side),
            next: position.next_player(),
            values: if moving.is_none() { &view.values } else { &[] },
            variant: self.rules.variant(),
        };
        self.viewport.draw(&scene, buffer);
        let count = |player: Player, disc: Disc| {
            let mut hand = view.seats[player.index()].hand.iter();
            hand.find(|held| held.0 == disc).map_or(0, |held| held.1)
        };
        let chosen = (view.kind != Kind::Editor).then_some((view.side, self.aim.disc));
        self.hands.draw(count, chosen, self.sprites, buffer);
    }

    /// What the special disc in hand would do, or why the aim is no legal play.
    pub fn forecast(&self, position: &Position) -> Option<Span<'static>> {
        match position.clone().play(self.aim) {
            Ok(turn) => words::effect_of(&turn).map(|text| Span::styled(text, ACCENT)),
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
