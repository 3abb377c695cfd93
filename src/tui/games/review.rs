//! The screen that steps through a game, with the engine's word on each play.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use gridwright_app::games::words;
use gridwright_engine::Review;
use gridwright_rules::{Game, Turn};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::board::{Board, Scene};
use super::coach::Coach;
use super::graph::Graph;
use super::picture::Picture;
use super::sprite::Sprites;
use super::view::Parts;
use crate::tui::context::Context;
use crate::tui::events::Event;
use crate::tui::job::Job;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::{self, BAD, BOLD, KEY, MUTED};
use crate::tui::widgets::help::{entry, heading};
use crate::tui::widgets::keys::Key;
use crate::tui::widgets::{inside, is_click, panel, pointer, with_vi_keys};

/// A game with at least one play, under review.
pub struct ReviewScreen {
    game: Game,
    sprites: Sprites,
    /// The index of the play in view.
    current: usize,
    /// Whether the user has stepped, so that the finished review must not jump.
    stepped: bool,
    board: Board,
    graph: Graph,
    job: Option<Job<Review>>,
    judged: Arc<AtomicUsize>,
    review: Option<Review>,
}

impl ReviewScreen {
    pub fn new(context: &Context, coach: &Coach, game: &Game) -> Self {
        let judged = Arc::new(AtomicUsize::new(0));
        let (copy, count, events) = (game.clone(), Arc::clone(&judged), context.events.clone());
        let progress = move |done: usize| {
            count.store(done, Ordering::Relaxed);
            let _ = events.send(Event::Wake);
        };
        let mut screen = Self {
            game: game.clone(),
            sprites: Sprites::new(context.theme, game.rules().variant()),
            current: 0,
            stepped: false,
            board: Board::default(),
            graph: Graph::default(),
            job: Some(coach.spawn(move |engine, cancel| engine.review(&copy, progress, cancel))),
            judged,
            review: None,
        };
        screen.go_to(0);
        screen
    }

    fn go_to(&mut self, index: usize) {
        self.current = index.min(self.game.turns().len() - 1);
        self.board.show(self.turn().landed);
    }

    fn step_to(&mut self, index: usize) {
        self.stepped = true;
        self.go_to(index);
    }

    fn turn(&self) -> &Turn {
        &self.game.turns()[self.current]
    }

    fn losing_play(&self) -> Option<usize> {
        self.review.as_ref()?.losing_play
    }

    fn list_entry(&self, index: usize) -> Line<'static> {
        let turn = &self.game.turns()[index];
        let judged = self.review.as_ref().map(|review| &review.plays[index]);
        let flag = match judged {
            _ if self.losing_play() == Some(index) => "!",
            Some(play) if play.better.is_some() => "?",
            _ => " ",
        };
        let play = words::play(self.game.rules().variant(), turn.play);
        let value = judged
            .map(|play| words::value(self.game.rules().variant(), play.value))
            .unwrap_or_default();
        Line::from(vec![
            Span::styled(if index == self.current { "›" } else { " " }, KEY),
            Span::styled(format!("{:>2} ", index + 1), MUTED),
            Span::styled(
                format!("{}{play:>3}", self.sprites.mark(turn.player)),
                theme::side(turn.player),
            ),
            Span::styled(flag, BAD.patch(BOLD)),
            Span::raw(format!(" {}", value.trim_start_matches("looks "))),
        ])
    }

    fn panels(area: Rect) -> [Rect; 2] {
        let graph = Constraint::Length(area.height / 4 * 2 + 2);
        Layout::vertical([graph, Constraint::Fill(1)]).areas(area)
    }

    fn draw_side(&self, area: Rect, buffer: &mut Buffer) {
        let [graph, list] = Self::panels(area);
        panel("Who was ahead", graph, buffer);
        if let Some(review) = &self.review {
            self.graph.draw(review, self.current, self.sprites, buffer);
        }
        self.draw_list(panel("Plays", list, buffer), buffer);
    }

    fn draw_list(&self, area: Rect, buffer: &mut Buffer) {
        let (count, height) = (self.game.turns().len(), usize::from(area.height));
        let first = self
            .current
            .saturating_sub(height / 2)
            .min(count.saturating_sub(height));
        let entries = (first..count)
            .take(height)
            .map(|index| self.list_entry(index));
        Text::from_iter(entries).render(area, buffer);
    }

    /// The play in view, and the word on it.
    fn message(&self) -> (Line<'static>, Line<'static>) {
        let (turn, count) = (self.turn(), self.game.turns().len());
        let play = words::play(self.game.rules().variant(), turn.play);
        let what = format!(
            "Play {} of {count}: {} played {play}",
            self.current + 1,
            turn.player
        );
        let mut first = Line::from(Span::styled(what, theme::side(turn.player).patch(BOLD)));
        let Some(review) = &self.review else {
            let done = self.judged.load(Ordering::Relaxed);
            return (
                first,
                Line::styled(format!("Reviewing… {done} of {count}"), MUTED),
            );
        };
        let judged = &review.plays[self.current];
        first.push_span(format!(
            ", which {}.",
            words::value(self.game.rules().variant(), judged.value)
        ));
        (first, Line::raw(judged.comment.clone()))
    }
}

impl Screen for ReviewScreen {
    fn title(&self) -> String {
        match self.losing_play() {
            Some(index) => format!("Review: play {} lost the game", index + 1),
            None => "Review".to_owned(),
        }
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::group("←→", "step"),
            Key::group("Home End", "first, last"),
        ];
        keys.extend(self.losing_play().map(|_| Key::letter('!', "losing play")));
        keys
    }

    fn help(&self) -> Vec<Line<'static>> {
        vec![
            heading("Review"),
            "Each value is for the player who made the play. \"Wins\", \"loses\" and \"ties\" are \
             proved; \"better\", \"even\" and \"worse\" are estimates. In the list, ! marks the \
             play that lost the game, and ? one that had a clearly better alternative."
                .into(),
            "The graph goes up while Player 1 is ahead, and down while Player 2 is.".into(),
            Line::default(),
            heading("Keys"),
            entry("← → h l", "step back and forward; so do ↑ ↓ and the wheel"),
            entry(
                "Home End",
                "the first play, the last play; or click on the graph",
            ),
            entry("!", "the play that lost the game"),
            entry("Esc", "back to the game"),
        ]
    }

    fn lay_out(&mut self, area: Rect) {
        let parts = Parts::new(self.game.rules(), area);
        self.board.lay_out(self.game.rules(), false, parts.board);
        self.graph = match parts.is_narrow() {
            true => Graph::default(),
            false => Graph::new(inside(Self::panels(parts.side)[0]), self.game.turns().len()),
        };
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let position = self.game.position_after(self.current + 1);
        let picture = Picture::at_rest(&position, Some(self.turn()));
        let scene = Scene {
            picture: &picture,
            sprites: self.sprites,
            cursor: Some(self.turn().play.column),
            in_hand: None,
            values: &[],
            variant: self.game.rules().variant(),
        };
        let parts = Parts::new(self.game.rules(), area);
        self.board.draw(&scene, buffer);

        if parts.is_narrow() {
            self.draw_list(parts.side, buffer);
        } else {
            self.draw_side(parts.side, buffer);
        }
        let (heading, text) = self.message();
        parts.say(heading, text, buffer);
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        self.step_to(match with_vi_keys(key.code) {
            KeyCode::Left | KeyCode::Up => self.current.saturating_sub(1),
            KeyCode::Right | KeyCode::Down | KeyCode::Char(' ') => self.current + 1,
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Char('!') => self.losing_play().unwrap_or(self.current),
            _ => return Flow::Pass,
        });
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Flow {
        match (mouse.kind, self.graph.play_at(pointer(mouse))) {
            (MouseEventKind::ScrollUp, _) => self.step_to(self.current.saturating_sub(1)),
            (MouseEventKind::ScrollDown, _) => self.step_to(self.current + 1),
            (_, Some(index)) if is_click(mouse) => self.step_to(index),
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, _: Instant) {
        if let Some(review) = Job::finish(&mut self.job) {
            if let Some(losing) = review.losing_play.filter(|_| !self.stepped) {
                self.go_to(losing);
            }
            self.review = Some(review);
        }
    }
}
