//! What every command does at the edges: closed pipes, endless input and files that cannot be written.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Folder, PROGRAM, run};

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = Folder::new();
    folder.run("lineup test 4,4 --save g.json", "").ok();
    folder.write("input", "1,1 2,2\n");
    for arguments in [
        "",
        "--help",
        "lineup",
        "lineup test 4",
        "lineup best 4 --level easy",
        "lineup match easy random --games 2",
        "connect4 --mode hvh",
        "show g.json",
        "review g.json --time-ms 10",
        "solve 4455",
        "safepath",
        "safepath path --from 0,0 --to 9,9",
        "safepath directions --at 0,0",
        "safepath map --from 0,0 --to 9,9",
        "safepath batch input",
        "completions bash",
        "man",
    ] {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .current_dir(folder.path(""));
        let ran = command
            .stdin(Stdio::null())
            .stdout(closed)
            .output()
            .unwrap();
        assert!(
            ran.status.success() && ran.stderr.is_empty(),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn a_line_over_the_limit_is_refused_by_every_reader() {
    for arguments in [
        "",
        "lineup test",
        "connect4 --mode hvh",
        "solve",
        "safepath",
        "safepath batch",
    ] {
        run(arguments, "4".repeat(1_000_001)).refused("over the limit of 1 MB");
    }
}

#[test]
fn a_short_first_answer_is_heard_while_the_pipe_stays_open() {
    let mut command = Command::new(PROGRAM);
    command.args(["lineup", "--mode", "hvh"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "Player 2's turn"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_save_spares_what_is_no_writable_file() {
    let folder = Folder::new();
    folder.write("locked.json", "old");
    let mut permissions = folder.path("locked.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.json"), permissions).unwrap();
    for (file, cause) in [("locked.json", "read-only"), (".", "not a plain file")] {
        let ran = folder.run(&format!("lineup --mode hvh --save {file}"), "4\n");
        assert!(
            ran.status == 1 && ran.err.contains(cause) && ran.out.is_empty(),
            "{ran:?}"
        );
    }
    assert_eq!(folder.read("locked.json"), "old");
}

#[cfg(unix)]
#[test]
fn a_save_through_a_link_keeps_the_link() {
    let folder = Folder::new();
    folder.write("real.json", "old");
    std::os::unix::fs::symlink("real.json", folder.path("link.json")).unwrap();
    folder
        .run("lineup test 4 --save link.json --force", "")
        .ok();
    assert!(folder.path("link.json").is_symlink() && folder.read("real.json").contains("O4"));
}

#[cfg(unix)]
#[test]
fn a_save_to_standard_output_adds_to_a_log() {
    let folder = Folder::new();
    for name in ["/dev/stdout", "-"] {
        folder.write("log", "earlier\n");
        let log = std::fs::File::options()
            .append(true)
            .open(folder.path("log"));
        let mut command = Command::new(PROGRAM);
        command.args(["lineup", "test", "4", "--save", name]);
        command.current_dir(folder.path("")).stdout(log.unwrap());
        assert!(command.status().unwrap().success());
        let log = folder.read("log");
        assert!(
            log.starts_with("earlier\n") && log.contains("\"version\""),
            "{log}"
        );
    }
}

#[test]
fn a_usage_error_shows_escape_sequences_as_text() {
    for arguments in [
        "safepath path --to 1,1 --from '\x1b]0;x\x07'",
        "'\x1b]0;x\x07'",
        "lineup '--\x1b]0;x\x07'",
    ] {
        let ran = run(arguments, "");
        assert!(!ran.err.contains(['\x1b', '\x07']), "{ran:?}");
        ran.refused(r"\u{1b}]0;x\u{7}");
    }
}

#[test]
fn man_pages_name_values_and_cite_only_pages_that_are_written() {
    let folder = Folder::new();
    folder.run("man --dir pages", "").ok();
    let page = folder.read("pages/gridwright-safepath-directions.1");
    for heading in ["SYNOPSIS", "OPTIONS"] {
        let section = page.split(".SH ").find(|part| part.starts_with(heading));
        assert!(section.unwrap().contains("X,Y"), "{page}");
    }
    let top = folder.run("man", "").ok();
    assert_eq!(top, folder.read("pages/gridwright.1"));
    for page in std::fs::read_dir(folder.path("pages")).unwrap() {
        let text = std::fs::read_to_string(page.unwrap().path()).unwrap();
        for cited in text.lines().filter_map(|line| line.strip_suffix("(1)")) {
            let file = format!("pages/{}.1", cited.replace('\\', ""));
            assert!(folder.path(&file).exists(), "{file}");
        }
    }
}
