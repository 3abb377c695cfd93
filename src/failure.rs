//! The one place that turns an error into a message and an exit status.

use std::io;
use std::process::ExitCode;

use gridwright_app::fault::BadInput;

use crate::output;

/// Prints the error and gives its status. A closed pipe is no failure: the reader has had enough.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
