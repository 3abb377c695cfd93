//! The program has no panic to provoke, so this test runs itself on a terminal and makes one.

#[path = "../../../tests/common/pty.rs"]
mod pty;

use super::*;

#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    if std::env::var_os("PANIC_NOW").is_some() {
        let _terminal = Terminal::enter().unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        unreachable!("the panic ends the process");
    }
    let (program, home) = (std::env::current_exe().unwrap(), TempDir::new().unwrap());
    let arguments = "a_panic_on_any_thread --nocapture";
    let variables = [("PANIC_NOW", "1")];
    let mut terminal = pty::Terminal::start(
        program.to_str().unwrap(),
        home.path(),
        arguments,
        &variables,
    );
    assert_eq!(terminal.status(), 101);
    terminal.assert_restored();
    assert!(terminal.parser.screen().contents().contains("on purpose"));
}
