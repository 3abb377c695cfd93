//! The screens, driven without a terminal. `tests/terminal.rs` drives them through one.

mod coach;
mod games;
mod monkey;
#[cfg(unix)]
mod panic;
mod safepath;
mod study;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use gridwright_app::history::History;
use gridwright_app::target::Target;
use gridwright_store::folder::StateFolder;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event as Input, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::*;

/// Lets a millisecond pass, since the history orders games by the millisecond.
fn tick() {
    std::thread::sleep(Duration::from_millis(2));
}

struct Driver {
    app: App,
    events: Receiver<Event>,
    size: (u16, u16),
    folder: TempDir,
}

impl Driver {
    fn new(theme: Theme, first: impl FnOnce(&Context) -> Option<Destination>) -> Self {
        let (sender, events) = mpsc::channel();
        let folder = TempDir::new().unwrap();
        let context = Context {
            theme,
            animate: true,
            history: History::new(StateFolder::at(folder.path())),
            events: sender,
        };
        let effort =
            Effort::new(Duration::from_secs(600), 1.try_into().unwrap()).with_nodes(20_000);
        Self {
            app: App::new(&context, effort, first(&context)),
            events,
            size: (80, 24),
            folder,
        }
    }

    fn board(theme: Theme, target: Target) -> Self {
        Self::new(theme, |context| Destination::board(context, target).ok())
    }

    fn home() -> Self {
        Self::new(Theme::new(false, true), |_| None)
    }

    /// Types letters, with `\n` for Enter and `\x1b` for Esc.
    fn keys(&mut self, keys: &str) -> &mut Self {
        tick();
        for letter in keys.chars() {
            self.press(match letter {
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(letter),
            });
        }
        self
    }

    fn press(&mut self, code: KeyCode) -> &mut Self {
        self.app.input(Input::Key(code.into()));
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.app.input(Input::Paste(text.to_owned()));
        self
    }

    fn history(&self) -> History {
        History::new(StateFolder::at(self.folder.path()))
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        let modifiers = KeyModifiers::NONE;
        self.app.input(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        }));
        self
    }

    /// Where a text first stands on the screen.
    fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let place = |(y, line): (usize, &str)| {
            Some((line[..line.find(text)?].chars().count() as u16, y as u16))
        };
        let found = screen.lines().enumerate().find_map(place);
        found.unwrap_or_else(|| panic!("no {text} in\n{screen}"))
    }

    fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    fn draw(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.lay_out(buffer.area);
        self.app.draw(&mut buffer);
        buffer
    }

    /// The screen, once every animation has ended.
    fn text(&mut self) -> String {
        for _ in 0..3 {
            self.app.update(Instant::now() + Duration::from_secs(60));
        }
        let buffer = self.draw();
        let line = |row: Rect| {
            row.positions()
                .map(|p| buffer[p].symbol())
                .collect::<String>()
        };
        let lines = buffer
            .area
            .rows()
            .map(|row| line(row).trim_end().to_owned());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The screen, once it holds a text that another thread may have to work out.
    fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    /// The screen, once it no longer says that the engine is at work.
    fn wait_until_idle(&mut self) -> String {
        self.wait_until("end to the work", |screen| !screen.contains('…'))
    }

    fn wait_until(&mut self, what: &str, is_there: impl Fn(&str) -> bool) -> String {
        loop {
            let screen = self.text();
            if is_there(&screen) {
                return screen;
            }
            let woken = self.events.recv_timeout(Duration::from_secs(60));
            assert!(woken.is_ok(), "no {what} in\n{screen}");
        }
    }

    fn at(&mut self, width: u16, height: u16) -> String {
        self.size = (width, height);
        self.text()
    }
}

#[test]
fn home_at_several_sizes() {
    let mut driver = Driver::home();
    insta::assert_snapshot!(
        [(80, 24), (40, 16), (20, 4)]
            .map(|(w, h)| driver.at(w, h))
            .join("\n")
    );
}
