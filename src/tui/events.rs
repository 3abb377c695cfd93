//! What wakes the main loop, and the threads that listen for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, process, thread};

use crossterm::event::{self, KeyModifiers};

use super::{terminal, windows_keys};

/// The number of SIGHUP.
pub const HANG_UP: i32 = 1;
/// The number of SIGINT.
const INTERRUPT: i32 = 2;
/// How often a silent terminal is checked for having closed, which need not send a signal.
const HANG_UP_CHECK: Duration = Duration::from_millis(400);
/// The keys of a paste on Windows follow each other within this time.
const PASTE_GAP: Duration = Duration::from_millis(2);
/// How long the main loop has to answer Ctrl-C or a signal, before the process ends without it.
const GRACE: Duration = Duration::from_millis(1500);

/// Whether the main loop has ended, and is now closing the screens.
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

/// A reason for the main loop to wake.
pub enum Event {
    Input(io::Result<event::Event>),
    /// Another thread has news for a screen.
    Wake,
    /// Ctrl-L: draw everything again.
    Redraw,
    /// Ctrl-Z: go back to the shell for a while.
    Suspend,
    /// The process was told to end, or its terminal closed.
    Signal(i32),
}

/// Sends all input and signals to `events`. The thread that reads input ends soon after
/// [`main_loop_ended`].
pub fn listen(events: &Sender<Event>) -> io::Result<JoinHandle<()>> {
    #[cfg(unix)]
    forward_signals(events.clone())?;
    let events = events.clone();
    Ok(thread::spawn(move || {
        while !HAS_ENDED.load(Ordering::SeqCst) {
            match read_input() {
                Ok(inputs) if inputs.is_empty() && !terminal::is_available() => {
                    return drop(events.send(end_by(HANG_UP)));
                }
                Ok(inputs) => inputs
                    .into_iter()
                    .for_each(|input| drop(events.send(event_of(input)))),
                Err(error) => return drop(events.send(Event::Input(Err(error)))),
            }
        }
    }))
}

/// The next input, or none if the terminal stays silent for a while.
fn read_input() -> io::Result<Vec<event::Event>> {
    let mut inputs = Vec::new();
    if event::poll(HANG_UP_CHECK)? {
        inputs.push(event::read()?);
        if cfg!(windows) {
            while event::poll(PASTE_GAP)? {
                inputs.push(event::read()?);
            }
            inputs = windows_keys::translate(inputs);
        }
    }
    Ok(inputs)
}

fn event_of(input: event::Event) -> Event {
    if let event::Event::Key(key) = &input
        && key.modifiers.contains(KeyModifiers::CONTROL)
    {
        match key.code.as_char() {
            Some('l') => return Event::Redraw,
            Some('z') => return Event::Suspend,
            Some('c') => start_watchdog(INTERRUPT),
            _ => {}
        }
    }
    Event::Input(Ok(input))
}

#[cfg(unix)]
fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ = events.send(match signal {
                SIGTSTP => Event::Suspend,
                _ if HAS_ENDED.load(Ordering::SeqCst) && signal == SIGINT => die_by(signal),
                _ => end_by(signal),
            });
        }
    });
    Ok(())
}

fn end_by(signal: i32) -> Event {
    start_watchdog(signal);
    Event::Signal(signal)
}

/// Ends the process if the main loop is stuck, for example in reading a file that never ends. Files
/// are replaced in one step, so none is left half written.
fn start_watchdog(signal: i32) {
    thread::spawn(move || {
        thread::sleep(GRACE);
        if !HAS_ENDED.load(Ordering::SeqCst) {
            let _no_more_frames = io::stdout().lock();
            terminal::restore();
            die_by(signal);
        }
    });
}

/// Tells the watchdog that the main loop has ended, so that saving may take as long as it needs.
pub fn main_loop_ended() {
    HAS_ENDED.store(true, Ordering::SeqCst);
}

/// Ends with the status that shells give a process killed by this signal.
pub fn die_by(signal: i32) -> ! {
    process::exit(128 + signal)
}
