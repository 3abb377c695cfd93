//! Takes over the terminal, listens to it, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::{panic, process, thread};

use anyhow::Result;
use gridwright_app::fault::bad_input;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::prelude::CrosstermBackend;

use crate::prompts::console::on_terminal;

/// The status with which Rust ends after a panic.
const PANIC_STATUS: i32 = 101;

/// A reason for the main loop to wake.
pub enum Event {
    Input(io::Result<event::Event>),
    /// Another thread has news for a screen.
    Wake,
    /// The process was told to end.
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
}

/// Whether there is a terminal that can show the full screen.
pub fn is_available() -> bool {
    on_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The terminal in full-screen mode. Dropping it restores the terminal.
///
/// Ratatui's own clean-up is never run: it panics if the terminal has been closed.
pub struct Terminal(ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Terminal {
    /// Enters the full screen, and sends all input and signals to `events`.
    pub fn enter(events: &Sender<Event>) -> Result<Self> {
        if !is_available() {
            let fault = match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
                (false, _) => "standard input is not one",
                (_, false) => "standard output is not one",
                _ => "TERM says that this one is dumb",
            };
            return Err(bad_input(format_args!(
                "--tui needs a terminal, and {fault}: leave out --tui to use the prompts"
            )));
        }
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = Self(ManuallyDrop::new(ratatui::Terminal::new(backend)?));
        restore_on_panic();
        forward_signals(events.clone())?;
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        let events = events.clone();
        thread::spawn(move || while events.send(Event::Input(event::read())).is_ok() {});
        Ok(terminal)
    }

    /// Draws one frame.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.0.draw(|frame| paint(frame.buffer_mut())).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// A terminal that has gone needs no restoring, so errors are ignored.
fn restore() {
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = disable_raw_mode();
}

/// A panic on any thread ends the process, or the screen would go on over a restored terminal.
fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        process::exit(PANIC_STATUS);
    }));
}

#[cfg(unix)]
fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ = events.send(Event::Signal(signal));
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn forward_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}

/// Ends with the status that shells give a process killed by this signal.
pub fn die_by(signal: i32) -> ! {
    process::exit(128 + signal)
}
