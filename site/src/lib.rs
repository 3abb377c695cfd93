//! The application as a WebAssembly module. `web/site/module.js` is the other end.
//!
//! A call is JSON that the host writes into a buffer from [`allocate`], and each answer is JSON
//! that goes to the host's `emit`. One instance holds the controllers, and others run their jobs.

mod calls;

use std::cell::RefCell;
use std::panic;

use gridwright_solver::DataFile;

use self::calls::{Output, State};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn emit(text: *const u8, length: usize);
    /// Milliseconds since 1970.
    safe fn time() -> f64;
    /// Seconds by which the local time is ahead of UTC.
    safe fn offset() -> i32;
    safe fn random() -> u32;
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static STATE: RefCell<State> = {
        panic::set_hook(Box::new(|cause| send(&Output::Panic { cause: cause.to_string() })));
        RefCell::new(State::new(offset()))
    };
}

fn send(output: &Output) {
    let text = serde_json::to_vec(output).expect("it holds only text and numbers");
    emit(text.as_ptr(), text.len());
}

fn now() -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(time() as i64).unwrap_or_default()
}

fn random_bytes() -> [u8; 16] {
    std::array::from_fn(|_| random() as u8)
}

/// Makes room for the bytes of the next call, and gives their address.
#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Carries out the call that those bytes hold.
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    STATE.with_borrow_mut(|state| state.call(&INPUT.take()));
}

/// Takes those bytes as the solver's book, or else as its network.
#[unsafe(no_mangle)]
pub extern "C" fn supply(is_book: bool) {
    let file = if is_book {
        DataFile::Book
    } else {
        DataFile::Network
    };
    file.supply(INPUT.take());
}
