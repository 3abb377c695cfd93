//! How work is run from Python: without the GIL, stoppable by Ctrl-C, and with Python's errors.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridwright_app::advice::Syntax;
use gridwright_app::fault::BadInput;
use gridwright_app::text::printable;
use gridwright_planner::SearchError;
use gridwright_solver::MemoryError;
use gridwright_store::replace::NotReplaced;
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How often Python may run its signal handlers during a long call.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// Runs `work` on another thread, while this one waits without the GIL and listens for signals.
/// If a handler raises an error, as Ctrl-C's does, the flag is set and that error is returned.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    let cancel = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(cancel)
            })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            cancel.store(signals.is_err(), Relaxed);
            let result = worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.map(|()| result)
        })
    })
}

/// A fault in what the caller gave.
pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(printable(format_args!("{cause:#}")))
}

/// The exception that Python has for this kind of error.
pub fn exception(error: anyhow::Error) -> PyErr {
    let message = printable(format_args!("{error:#}"));
    if error.is::<BadInput>() {
        PyValueError::new_err(message)
    } else if error.is::<MemoryError>() {
        PyMemoryError::new_err(message)
    } else {
        PyRuntimeError::new_err(message)
    }
}

/// Why a search failed, with advice that names Python's arguments.
pub fn search_fault(error: SearchError) -> anyhow::Error {
    Syntax::Python.search_fault(error)
}

/// A failure to write a file.
pub fn os_error(error: anyhow::Error) -> PyErr {
    let message = printable(format_args!("{error:#}"));
    match error.is::<NotReplaced>() {
        true => PyFileExistsError::new_err(message + "; pass force=True to replace it"),
        false => PyOSError::new_err(message),
    }
}

/// A value as JSON, which the Python side turns into its own types.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it holds only text and numbers")
}
