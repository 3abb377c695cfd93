//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, process};

use anyhow::Result;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use gridwright_app::fault::bad_input;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::prelude::CrosstermBackend;
use ratatui::{TerminalOptions, Viewport};

use crate::output::on_terminal;

/// The status with which Rust ends after a panic.
const PANIC_STATUS: i32 = 101;
/// The size of a terminal that reports none, as a serial line does.
const USUAL_SIZE: (u16, u16) = (80, 24);
/// How often a job in the background checks whether it has the terminal again.
const FOREGROUND_CHECK: Duration = Duration::from_millis(200);

/// Whether the terminal is in full-screen mode. Any thread may have to end that.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether there is a terminal that can show the full screen.
pub fn is_available() -> bool {
    on_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Fails with the reason, if there is no such terminal.
fn check_available() -> Result<()> {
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
    Ok(())
}

/// The terminal in full-screen mode. Dropping it restores the terminal.
pub struct Terminal {
    /// Ratatui's own clean-up is never run: it panics if the terminal has been closed.
    frames: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    window: Rect,
}

impl Terminal {
    /// Enters the full screen.
    pub fn enter() -> Result<Self> {
        check_available()?;
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let options = TerminalOptions {
            viewport: Viewport::Fixed(Rect::ZERO),
        };
        let terminal = Self {
            frames: ManuallyDrop::new(ratatui::Terminal::with_options(backend, options)?),
            window: Rect::ZERO,
        };
        restore_on_panic();
        take()?;
        Ok(terminal)
    }

    /// Follows a change in the window's size, and gives the space that the next frame has.
    pub fn fit_window(&mut self) -> io::Result<Rect> {
        let (width, height) = match terminal::size()? {
            (0, _) | (_, 0) => USUAL_SIZE,
            size => size,
        };
        let window = Rect::new(0, 0, width, height);
        let returned = !is_taken() && jobs::is_in_foreground();
        if returned {
            take()?;
        }
        if returned || window != self.window {
            self.window = window;
            self.clear()?;
        }
        Ok(window)
    }

    /// Wipes the window, so that the next frame is sent whole.
    pub fn clear(&mut self) -> io::Result<()> {
        if is_taken() {
            execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))?;
            self.frames.resize(self.window)?;
        }
        Ok(())
    }

    /// Draws one frame, unless the shell has the terminal.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        if is_taken() {
            self.frames.draw(|frame| paint(frame.buffer_mut()))?;
        }
        Ok(())
    }

    /// Asks the terminal to put text on the clipboard (OSC 52). Not all do, and none answers.
    pub fn copy(&self, text: &str) {
        let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Gives the terminal back to the shell, and stops until the job is continued.
    pub fn suspend(&self) {
        restore();
        jobs::stop();
    }

    /// When to look again whether the shell has given the terminal back, if it has it.
    pub fn next_check(&self) -> Option<Instant> {
        (!is_taken()).then(|| Instant::now() + FOREGROUND_CHECK)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn is_taken() -> bool {
    TAKEN.load(Ordering::SeqCst)
}

fn take() -> io::Result<()> {
    enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The old Windows console cannot mark a paste, and works without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Leaves the full screen. A terminal that has gone needs no restoring, so errors are ignored.
pub fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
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

/// The shell's job control.
#[cfg(unix)]
mod jobs {
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

    pub fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(std::io::stdin()).map_or(true, |group| group == getpgrp())
    }

    /// A job that leads its session has no shell to continue it, so it does not stop.
    pub fn stop() {
        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            let _ = kill_current_process_group(Signal::STOP);
        }
    }
}

#[cfg(not(unix))]
mod jobs {
    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn stop() {}
}
