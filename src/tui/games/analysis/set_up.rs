//! Setting up a position disc by disc, in place of the analysis board.

use anyhow::{Result, bail};
use gridwright_app::games::words;
use gridwright_app::study::PositionEditor;
use gridwright_rules::{Disc, Player, Position};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::tui::context::Context;
use crate::tui::games::table::{Gesture, Hands, Parts, Table};
use crate::tui::theme::{self, BOLD, GOOD, KEY, MUTED};
use crate::tui::widgets::dialog::Reply;
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{is_click, notice, pointer, with_vi_keys};

/// Discs being arranged, and whose disc is dropped next.
pub struct SetUp {
    editor: PositionEditor,
    table: Table,
    holder: Player,
    /// Where the two players are listed.
    players: Rect,
    refusal: Line<'static>,
}

impl SetUp {
    pub fn new(context: &Context, position: &Position) -> Self {
        Self {
            editor: PositionEditor::new(position),
            table: Table::new(context, position.rules()),
            holder: position.next_player().unwrap_or(Player::One),
            players: Rect::ZERO,
            refusal: Line::default(),
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::named("Enter", KeyCode::Enter, "done"),
            Key::group("←→", "aim"),
            Key::named("Space", KeyCode::Char(' '), "drop"),
            Key::named("Tab", KeyCode::Tab, "other side"),
            Key::letter('d', "take off"),
            Key::letter('c', "clear"),
        ];
        if self.editor.rules().specials().iter().next().is_some() {
            keys.extend([Key::group("b m e", "spend"), Key::letter('t', "whose turn")]);
        }
        keys
    }

    #[rustfmt::skip]
    pub fn help(&self) -> Vec<Line<'static>> {
        vec![
            heading("Setting up"),
            entry("← → h l", "aim"),
            entry("Space 1-9", "drop a disc; so does a click"),
            entry("Tab ↑ ↓", "take the other side's discs"),
            entry("d", "take the top disc off; so do Backspace and a right click"),
            entry("c", "clear the grid"),
            entry("b m e", "in LineUp, spend one of that side's special discs, or refill"),
            entry("t", "whose turn it is, where the counts leave that open"),
            entry("Enter Esc", "analyse the position; go back without it"),
        ]
    }

    /// Handles a key, and gives the position once it is finished.
    pub fn key(&mut self, code: KeyCode) -> Reply<Position> {
        let done = match with_vi_keys(code) {
            KeyCode::Esc => return Reply::Cancelled,
            KeyCode::Enter => match self.editor.position() {
                Ok(position) => return Reply::Entered(position),
                Err(error) => Err(error),
            },
            code => self.edit(code),
        };
        self.refusal = done.err().map(notice::refusal).unwrap_or_default();
        Reply::Open
    }

    fn edit(&mut self, code: KeyCode) -> Result<()> {
        let fresh = Position::new(self.editor.rules());
        match (code, code.as_char().and_then(Disc::from_letter)) {
            (KeyCode::Tab | KeyCode::BackTab | KeyCode::Up | KeyCode::Down, _) => {
                self.holder = self.holder.opponent();
            }
            (KeyCode::Char('d') | KeyCode::Backspace | KeyCode::Delete, _) => {
                self.editor.remove_top(self.table.aim.column)?;
            }
            (KeyCode::Char('c'), _) => self.editor.clear(),
            (KeyCode::Char('t'), _) => self.editor.set_next(self.editor.next().opponent())?,
            (_, Some(disc)) if fresh.rules().specials().contains(disc) => {
                let full = fresh.hand(self.holder).count(disc);
                let left = self.editor.hand(self.holder, disc).checked_sub(1);
                self.editor
                    .set_hand(self.holder, disc, left.unwrap_or(full));
            }
            _ => {
                let gesture = self.table.key(code, &fresh);
                self.follow(gesture)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, gesture: Option<Gesture>) -> Result<()> {
        self.table.aim.disc = Disc::Ordinary;
        match gesture {
            Some(Gesture::Drop(play)) => {
                let landing = self.editor.grid().landing(play.column);
                self.editor.drop_disc(play.column, self.holder)?;
                self.table.dropped(play);
                landing.inspect(|&cell| self.table.show_cell(cell));
            }
            Some(Gesture::Refused(cause)) => bail!(cause),
            Some(Gesture::Aimed) | None => {}
        }
        Ok(())
    }

    pub fn mouse(&mut self, mouse: MouseEvent) {
        let done = if is_click(mouse) && self.players.contains(pointer(mouse)) {
            self.holder = Player::BOTH[usize::from(mouse.row > self.players.y)];
            Ok(())
        } else if mouse.kind == MouseEventKind::Down(MouseButton::Right) {
            let column = self.table.column_at(pointer(mouse));
            column.map_or(Ok(()), |column| self.editor.remove_top(column))
        } else {
            let gesture = self.table.mouse(mouse);
            self.follow(gesture)
        };
        self.refusal = done.err().map(notice::refusal).unwrap_or_default();
    }

    /// The parts of the screen, and the sections of its side: the players and the hands.
    fn parts(&self, area: Rect) -> (Parts, [Rect; 2]) {
        let parts = Parts::new(self.editor.rules(), area);
        let [players, hands, _] = parts.sections([2, Hands::height(self.editor.rules(), true), 0]);
        (parts, [players, hands])
    }

    pub fn lay_out(&mut self, area: Rect) {
        let (parts, [players, hands]) = self.parts(area);
        self.players = players;
        self.table.lay_out(parts.board, hands, false);
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (parts, [players, hands]) = self.parts(area);
        parts.draw_frames(&[(players, "Discs of"), (hands, "Hands")], buffer);
        self.table
            .draw_loose(|cell| self.editor.owner(cell), self.holder, buffer);
        self.table
            .draw_hands(|player, disc| self.editor.hand(player, disc), None, buffer);
        let name = |player: Player| {
            let name = format!("{} {player}", self.table.sprites.mark(player));
            Line::from(vec![
                Span::styled(if player == self.holder { "› " } else { "  " }, KEY),
                Span::styled(name, theme::side(player).patch(BOLD)),
            ])
        };
        Text::from_iter(Player::BOTH.map(name)).render(players, buffer);
        let (heading, text) = match self.editor.position() {
            Ok(position) => (
                Line::styled("Ready: Enter analyses it", GOOD),
                notice::news(words::status(&position)),
            ),
            Err(cause) => (
                Line::styled("Not a possible position yet", BOLD),
                notice::refusal(cause).style(MUTED),
            ),
        };
        let text = if self.refusal.width() > 0 {
            self.refusal.clone()
        } else {
            text
        };
        parts.say(heading, vec![text], buffer);
    }
}
