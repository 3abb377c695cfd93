//! Draws the screen on which a game is played.

use gridwright_app::games::words;
use gridwright_engine::Value;
use gridwright_rules::{Column, IllegalPlay, Rules, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::board::{Board, Scene};
use super::coach::Question;
use super::picture::Picture;
use super::play::PlayScreen;
use super::side;
use super::sprite::Sprites;
use crate::tui::theme::{self, ACCENT, BOLD, MUTED, SELECTED};
use crate::tui::widgets::notice;

const SIDE_WIDTH: u16 = 28;
/// In a narrower window the side panel becomes a strip under the board.
const WIDE: u16 = 60;
const MESSAGE_LINES: u16 = 3;

/// The parts of a screen with a board.
pub struct Parts {
    pub board: Rect,
    /// A tall panel beside the board, or three lines under it.
    pub side: Rect,
    pub message: Rect,
}

impl Parts {
    /// Gives the board all that it can use, and keeps the rest close to it.
    pub fn new(rules: Rules, area: Rect) -> Self {
        let length = Constraint::Length;
        if area.width < WIDE {
            let rows = [Constraint::Fill(1), length(3), length(2)];
            let [board, side, message] = Layout::vertical(rows).areas(area);
            let [side, message] = [side, message].map(|part| part.inner(Margin::new(1, 0)));
            return Self {
                board,
                side,
                message,
            };
        }
        let room = Size::new(area.width - SIDE_WIDTH, area.height - MESSAGE_LINES);
        let size = Board::size(rules, room);
        let side_width = (area.width - size.width).min(SIDE_WIDTH + 8);
        let [whole] = Layout::horizontal([length((size.width + side_width + 2).max(80))])
            .flex(Flex::Center)
            .areas(area);
        let rows = [size.height.max(18).min(room.height), MESSAGE_LINES].map(length);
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
        self.side.y > self.board.y
    }

    /// Writes a heading and a text under the board. A long text takes the heading's line, and
    /// then the board's lowest ones.
    pub fn say(&self, heading: Line, text: Line, buffer: &mut Buffer) {
        let (area, text) = (self.message, Paragraph::new(text).wrap(Wrap { trim: true }));
        let needed = (text.line_count(area.width) as u16).min(area.bottom() - self.board.y);
        let height = needed.max(area.height - 1);
        let space = Rect::new(area.x, area.bottom() - height, area.width, height);
        heading.render(area, buffer);
        Clear.render(space, buffer);
        text.render(space, buffer);
    }
}

pub fn lay_out(screen: &mut PlayScreen, area: Rect) {
    let rules = screen.controller.rules();
    let parts = Parts::new(rules, area);
    screen.board.lay_out(rules, screen.show_values, parts.board);
    screen.hand_rows = side::hand_rows(rules, &parts);
}

pub fn draw(screen: &PlayScreen, area: Rect, buffer: &mut Buffer) {
    let (position, aim) = (screen.controller.position(), screen.aim);
    let sprites = Sprites::new(screen.context.theme, position.rules().variant());
    let moving = screen.animation.as_ref().and_then(|a| a.scene());
    let aiming = moving.is_none() && screen.is_humans_turn();
    let mut picture = match moving {
        Some((picture, _)) => picture.clone(),
        None => Picture::at_rest(position, screen.controller.game().turns().last()),
    };
    if aiming {
        picture.preview(position, aim);
    }
    let values = values(screen);
    let scene = Scene {
        picture: &picture,
        sprites,
        cursor: position.next_player().map(|_| aim.column),
        in_hand: position
            .next_player()
            .filter(|_| aiming)
            .map(|p| (p, aim.disc)),
        values: &values,
        variant: position.rules().variant(),
    };
    let parts = Parts::new(position.rules(), area);
    screen.board.draw(&scene, buffer);
    side::draw(&screen.controller, sprites, aim.disc, &parts, buffer);
    parts.say(
        status(screen, sprites, &values),
        screen.notice.clone(),
        buffer,
    );
    if let Some((_, dialog)) = &screen.dialog {
        dialog.draw(area, buffer);
    }
}

/// The value of the disc in hand in each column, if they are switched on and known.
fn values(screen: &PlayScreen) -> Vec<(Column, Value)> {
    let known = screen.values.iter().flatten();
    known
        .filter(|(play, _)| screen.show_values && play.disc == screen.aim.disc)
        .map(|&(play, value)| (play.column, value))
        .collect()
}

/// Whose turn it is and what their play would do, or the result and the score.
fn status(screen: &PlayScreen, sprites: Sprites, values: &[(Column, Value)]) -> Line<'static> {
    let position = screen.controller.position();
    let (words, variant) = (words::status(position), position.rules().variant());
    let score = || format!("  {}", words::score(variant, screen.controller.score()));
    let spans = match position.status() {
        Status::Next(player) => vec![
            Span::styled(
                format!("{} {words}  ", sprites.mark(player)),
                theme::side(player).patch(BOLD),
            ),
            detail(screen, values),
        ],
        Status::Won(player) => vec![
            Span::styled(format!(" {words} "), theme::side(player).patch(SELECTED)),
            score().into(),
        ],
        Status::Tie => vec![Span::styled(format!(" {words} "), SELECTED), score().into()],
    };
    Line::from(spans)
}

fn detail(screen: &PlayScreen, values: &[(Column, Value)]) -> Span<'static> {
    let aim = screen.aim;
    let busy = match screen.coach.question() {
        Some(Question::Play(_)) => Some("The computer is thinking…"),
        Some(Question::Hint) => Some("Looking for the best play…"),
        Some(Question::Values) => Some("Weighing the columns…"),
        None => None,
    };
    let value = values.iter().find(|(column, _)| *column == aim.column);
    match (busy, value, screen.controller.position().clone().play(aim)) {
        (Some(busy), ..) => Span::styled(busy, MUTED),
        (_, Some(&(column, value)), _) => {
            let value = words::value(screen.controller.rules().variant(), value);
            format!("Column {column} {value}.").into()
        }
        (.., Ok(turn)) => Span::styled(words::forecast(&turn).unwrap_or_default(), ACCENT),
        (.., Err(IllegalPlay::GameOver)) => Span::default(),
        (.., Err(cause)) => {
            let refusal = notice::refusal(cause);
            Span::styled(refusal.to_string(), refusal.style)
        }
    }
}
