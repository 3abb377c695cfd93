//! The stack of screens, the frame around them and the keys that work everywhere.

use std::time::Instant;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::context::Context;
use super::home::Home;
use super::screen::{Flow, Screen};
use super::theme::{BOLD, KEY, MUTED, Theme};
use super::widgets::help::Help;
use super::widgets::keys::{Key, KeyBar};

const SMALLEST: Size = Size::new(40, 16);

/// The whole full screen, apart from the terminal that shows it.
pub struct App {
    theme: Theme,
    /// The home screen is first, and the screen in view is last.
    stack: Vec<Box<dyn Screen>>,
    help: Option<Help>,
    key_bar: KeyBar,
    running: bool,
    /// The first failure to write a closed screen's work, which is reported on exit.
    closed: Result<()>,
}

impl App {
    pub fn new(context: &Context, first: Option<Box<dyn Screen>>) -> Self {
        let home: Box<dyn Screen> = Box::new(Home::new(context));
        Self {
            theme: context.theme,
            stack: [home].into_iter().chain(first).collect(),
            help: None,
            key_bar: KeyBar::default(),
            running: true,
            closed: Ok(()),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Closes every screen.
    pub fn close(mut self) -> Result<()> {
        while !self.stack.is_empty() {
            self.pop();
        }
        self.closed
    }

    pub fn update(&mut self, now: Instant) {
        self.top().update(now);
    }

    pub fn next_update(&mut self) -> Option<Instant> {
        self.top().next_update()
    }

    pub fn input(&mut self, event: Event) {
        match event {
            _ if !self.running => {}
            // Windows reports releases too, which would make each key act twice.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            _ => {}
        }
    }

    fn key(&mut self, key: KeyEvent) {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let typing = self.top().is_typing();
        match (key.code, &mut self.help) {
            (KeyCode::Char('c'), _) if control => self.running = false,
            // A line feed is Enter too: it is what arrives when typing runs ahead of the program.
            (KeyCode::Char('j'), _) if control => self.key(KeyCode::Enter.into()),
            (_, Some(help)) => {
                if !help.key(key.code) {
                    self.help = None;
                }
            }
            _ if control && !typing => {}
            _ => match self.top().key(key) {
                Flow::Pass => self.common_key(key.code),
                flow => self.follow(flow),
            },
        }
    }

    fn common_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char('?') | KeyCode::F(1) => self.help = Some(Help::new(self.top().help())),
            KeyCode::Char('q') => self.running = false,
            KeyCode::Esc if self.stack.len() > 1 => {
                self.pop();
                self.top().resume();
            }
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        if let Some(code) = self.key_bar.clicked(mouse) {
            self.key(code.into());
        } else if let Some(help) = &mut self.help {
            if !help.mouse(mouse) {
                self.help = None;
            }
        } else {
            let flow = self.top().mouse(mouse);
            self.follow(flow);
        }
    }

    fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay | Flow::Pass => {}
            Flow::Push(screen) => self.stack.push(screen),
            Flow::Replace(screen) => {
                self.pop();
                self.stack.push(screen);
            }
        }
    }

    fn pop(&mut self) {
        let closed = self.stack.pop().map_or(Ok(()), |mut screen| screen.close());
        if self.closed.is_ok() {
            self.closed = closed;
        }
    }

    fn top(&mut self) -> &mut dyn Screen {
        self.stack.last_mut().expect("home stays").as_mut()
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        if area.width < SMALLEST.width || area.height < SMALLEST.height {
            self.key_bar = KeyBar::default();
            let notice = format!("Window too small: it needs {SMALLEST}. q quits.");
            let notice = Paragraph::new(notice).wrap(Wrap { trim: true });
            return notice.render(area, buffer);
        }
        let rows = [1, area.height - 3, 2].map(Constraint::Length);
        let [title, body, keys] = Layout::vertical(rows).areas(area);
        Line::from(vec![
            Span::styled(" Gridwright", KEY),
            Span::styled(" │ ", MUTED),
            Span::styled(self.top().title(), BOLD),
        ])
        .render(title, buffer);
        self.top().draw(body, buffer);
        if let Some(help) = &mut self.help {
            help.draw(body, buffer);
        }
        let (own, common) = self.keys();
        self.key_bar = KeyBar::draw(own, common, keys, buffer);
        self.theme.enforce(buffer);
    }

    /// The keys of what is in view, and those that are never left out.
    fn keys(&mut self) -> (Vec<Key>, Vec<Key>) {
        if self.help.is_some() {
            return (Help::keys(), Vec::new());
        }
        if self.top().is_typing() {
            return (self.top().keys(), Vec::new());
        }
        let back = (self.stack.len() > 1).then_some(Key::named("Esc", KeyCode::Esc, "back"));
        let common = [Key::letter('?', "help"), Key::letter('q', "quit")];
        (self.top().keys(), back.into_iter().chain(common).collect())
    }
}
