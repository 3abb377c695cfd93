//! The full-screen front end: a stack of screens, redrawn only when something happens.

mod app;
mod context;
mod destination;
mod events;
mod games;
mod history;
mod home;
mod lessons;
mod prompts;
mod routes;
mod safepath;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod windows_keys;
mod worker;

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use gridwright_engine::Effort;
use gridwright_store::saves::OpenBoard;

use self::app::App;
use self::context::Context;
pub use self::destination::{Destination, Tab};
use self::events::Event;
use self::terminal::Terminal;
pub use self::terminal::is_available;
use self::theme::Theme;
use crate::options::{self, DisplayOptions, GameOptions};

/// Opens a screen, or else the home screen.
pub fn open(display: DisplayOptions, first: Option<Destination>) -> Result<()> {
    run(display, Effort::default(), first)
}

/// Opens a board, or else the set-up screen of a game.
pub fn board(display: DisplayOptions, mut options: GameOptions) -> Result<()> {
    let effort = options.effort;
    let first = match options.target.take() {
        Some(target) => {
            let board = OpenBoard::open(&options::history(), target, options.files)?;
            Destination::Board(Box::new(board), options.file_name)
        }
        None => Destination::Setup(Box::new(options)),
    };
    run(display, effort, Some(first))
}

/// Runs with the home screen at the bottom of the stack, and `first` on top of it.
fn run(display: DisplayOptions, effort: Effort, first: Option<Destination>) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut terminal = Terminal::enter()?;
    let reader = events::listen(&sender)?;
    let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let context = Context {
        theme: Theme::new(display.ascii, colour),
        animate: !display.no_animation,
        history: options::history(),
        events: sender,
    };
    let mut app = App::new(&context, effort, first);
    let outcome = drive(&mut app, &mut terminal, &events);
    events::main_loop_ended();
    drop(terminal);
    let prompts = app.prompts();
    app.close()?;
    if let Some(arguments) = prompts {
        // On Windows this process lives on, and must not take the prompts' keys.
        if cfg!(windows) {
            let _ = reader.join();
        }
        return prompts::start(arguments, display.ascii);
    }
    match outcome {
        Ok(None) => Ok(()),
        Ok(Some(signal)) => events::die_by(signal),
        Err(_) if !is_available() => events::die_by(events::HANG_UP),
        Err(error) => Err(error),
    }
}

/// Draws and waits until the user quits, or until a signal, which it gives.
fn drive(app: &mut App, terminal: &mut Terminal, events: &Receiver<Event>) -> Result<Option<i32>> {
    while app.is_running() {
        app.update(Instant::now());
        app.lay_out(terminal.fit_window()?);
        terminal.draw(|buffer| app.draw(buffer))?;
        let first = match terminal.next_check().or(app.next_update()) {
            Some(time) => events
                .recv_timeout(time.saturating_duration_since(Instant::now()))
                .ok(),
            None => Some(events.recv()?),
        };
        // All that has piled up is handled before the next draw, so input never lags behind.
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Input(input) => app.input(input?),
                Event::Signal(signal) => return Ok(Some(signal)),
                Event::Suspend => terminal.suspend(),
                Event::Redraw => terminal.clear()?,
                Event::Wake => {}
            }
            if let Some(text) = app.take_copied() {
                terminal.copy(&text);
            }
        }
    }
    Ok(None)
}
