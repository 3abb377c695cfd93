//! The one place that turns an error into a message and an exit status.

use std::io;
use std::process::ExitCode;

use gridwright_app::fault::BadInput;
use gridwright_store::replace::NotReplaced;

use crate::output::{self, FORCE_ADVICE};

/// Prints the error and gives its status. A closed pipe is no failure: the reader has had enough.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let is_refusal = error.is::<NotReplaced>();
    let advice = if is_refusal { FORCE_ADVICE } else { "" };
    output::note(format_args!("error: {error:#}{advice}"));
    let is_users_fault = is_refusal || error.is::<BadInput>();
    ExitCode::from(if is_users_fault { 2 } else { 1 })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
