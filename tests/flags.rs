//! The commands and flags of the last release, which scripts rely on.

use std::process::Command;

#[test]
fn every_command_and_flag_of_the_release_is_still_there() {
    for line in include_str!("cases/flags.txt").lines() {
        let words = line.split(' ').skip(1);
        let (flags, command): (Vec<_>, Vec<_>) = words.partition(|word| word.starts_with('-'));
        let mut program = Command::new(env!("CARGO_BIN_EXE_gridwright"));
        let help = program.args(&command).arg("-h").output().unwrap();
        assert!(help.status.success(), "{command:?} is gone");
        let help = String::from_utf8(help.stdout).unwrap();
        let listed: Vec<&str> = help.split([' ', ',', '\n']).collect();
        for flag in flags {
            assert!(listed.contains(&flag), "{command:?} has lost {flag}");
        }
    }
}
