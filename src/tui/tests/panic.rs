//! The program has no panic or hang to provoke, so these tests run themselves on a terminal and
//! make one.

#[path = "../../../tests/common/pty.rs"]
mod pty;

use super::*;

fn start_again(test: &str) -> pty::Terminal {
    let program = std::env::current_exe().unwrap();
    let (home, arguments) = (std::env::temp_dir(), format!("{test} --nocapture"));
    pty::Terminal::start(
        program.to_str().unwrap(),
        &home,
        &arguments,
        &[("FAIL_NOW", "1")],
    )
}

#[test]
fn ctrl_c_ends_a_main_loop_that_is_stuck() {
    if std::env::var_os("FAIL_NOW").is_some() {
        let (_terminal, (sender, _events)) = (Terminal::enter().unwrap(), mpsc::channel());
        events::listen(&sender).unwrap();
        println!("hanging now");
        loop {
            std::thread::park();
        }
    }
    let mut terminal = start_again("ctrl_c_ends_a_main_loop");
    assert_eq!(terminal.wait_for("hanging now").keys("\x03").status(), 130);
    terminal.assert_restored();
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    if std::env::var_os("FAIL_NOW").is_some() {
        let _terminal = Terminal::enter().unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        unreachable!("the panic ends the process");
    }
    let mut terminal = start_again("a_panic_on_any_thread");
    assert_eq!(terminal.status(), 101);
    terminal.assert_restored();
    assert!(terminal.parser.screen().contents().contains("on purpose"));
}
