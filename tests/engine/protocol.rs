//! `engine`, and `match` against other programs.

use serde_json::json;

use crate::common::{Folder, PROGRAM, run};

#[test]
fn the_engine_takes_the_flags_for_the_rules() {
    let script = "ugi\r\n\r\nposition startpos moves 9 1 9 1 9 1\r\ngo depth 2\r\n";
    let out = run("lineup engine --cols 9 --win 4 --specials none", script).ok();
    assert!(
        out.contains("\nugiok\n") && out.ends_with(" pv O9\nbestmove O9\n"),
        "{out}"
    );
    run("connect4 engine --win 5", "").refused("always four");
}

#[test]
fn a_match_against_our_own_engine_is_recorded_without_replacing_a_game() {
    let folder = Folder::new();
    let program = format!(
        "cmd:{} lineup engine --level 1",
        shlex::try_quote(PROGRAM).unwrap()
    );
    let program = shlex::try_quote(&program).unwrap();
    let arguments =
        format!("lineup match medium {program} --games 3 --time-ms 60000 --record a/b --json");
    let result = folder.run(&arguments, "").json();
    assert_eq!(result["forfeits"], json!([0, 0]));
    let mut wins = 0;
    for (number, winner) in [(1, "player1"), (2, "player2"), (3, "player1")] {
        let state = folder
            .run(&format!("show a/b/game-000{number}.json --json"), "")
            .json();
        assert_ne!(state["result"], "ongoing");
        wins += u64::from(state["result"] == winner);
    }
    assert_eq!(result["wins"], wins);

    let first = folder.read("a/b/game-0001.json");
    folder
        .run("connect4 match 1 2 --games 2 --record a/b", "")
        .ok();
    assert_eq!(folder.read("a/b/game-0001.json"), first);
    let last = folder.read("a/b/game-0005.json");
    assert!(last.contains("connect4") && last.contains("\"level 2\""));
}

#[test]
fn a_program_that_cannot_start_is_bad_input() {
    run("connect4 match 1 cmd:no-such-program", "").refused("cannot run 'cmd:no-such-program'");
    run("connect4 match 1 cmd:", "").refused("the command is empty");
    run("connect4 match 1 bot.py", "").refused("cmd:COMMAND");
}

#[cfg(unix)]
mod faults {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// A bot that runs `on_go`. Its helper keeps standard error open for as long as it lives, so a
    /// run ends only once the match has left no process behind.
    fn bot(on_go: &str) -> Folder {
        let folder = Folder::new();
        let cases = format!("ugi) echo ugiok;; isready) echo readyok;; go*) {on_go};;");
        let script =
            format!("sleep 900 >/dev/null &\nwhile read line; do case $line in {cases} esac; done");
        folder.write("bot.sh", script);
        folder
    }

    #[test]
    fn a_fault_loses_its_game_and_the_match_goes_on() {
        for (on_go, time, cause) in [
            ("exit 3", 60_000, "crashed"),
            (
                "echo bestmove O9",
                60_000,
                "illegal play, 'O9': there is no column 9",
            ),
            ("echo bestmove", 60_000, "illegal play"),
            ("sleep 900", 1, "no bestmove within 1001 ms"),
            ("yes info", 1, "missed its deadline"),
        ] {
            let folder = bot(on_go);
            let arguments = format!(
                "connect4 match 1 'cmd:sh bot.sh' --games 2 --time-ms {time} --record . --json"
            );
            let ran = folder.run(&arguments, "");
            assert_eq!(ran.err.matches(cause).count(), 2, "{ran:?}");
            let result = ran.json();
            assert_eq!(
                (&result["wins"], &result["forfeits"]),
                (&json!(2), &json!([0, 2]))
            );
            assert!(folder.read("game-0002.json").contains("\"resigned\": 1"));
        }
    }

    #[test]
    fn an_interrupted_match_leaves_no_process_behind() {
        let folder = bot("echo thinking >&2; sleep 900");
        let mut child = Command::new(PROGRAM)
            .args([
                "connect4",
                "match",
                "1",
                "cmd:sh bot.sh",
                "--time-ms",
                "900000",
            ])
            .current_dir(folder.path(""))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut errors = BufReader::new(child.stderr.take().unwrap());
        errors.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        errors.read_to_end(&mut Vec::new()).unwrap();
        assert!(!child.wait().unwrap().success());
    }
}

#[test]
fn a_program_that_ends_before_its_first_handshake_is_bad_input() {
    let program = format!("cmd:{} --version", shlex::try_quote(PROGRAM).unwrap());
    let played = run(
        &format!("connect4 match {} 4", shlex::try_quote(&program).unwrap()),
        "",
    );
    assert_eq!(played.out, "");
    played.refused("cannot play, because it crashed");
}

#[test]
fn every_go_is_answered_and_never_for_a_stale_position() {
    let script = "position startpos moves 1 2 1 2 1 2\nposition startpos moves 9\nquery p1turn\n\
                  go depth 2\nposition startpos moves 3 2 3 2 3 2\ngo depth x\ngo depth 2\n";
    let out = run("connect4 engine", script).ok();
    let answers: Vec<&str> = out
        .lines()
        .filter(|line| !line.starts_with("info"))
        .collect();
    let wanted = [
        "response true",
        "bestmove none",
        "bestmove none",
        "bestmove O3",
    ];
    assert_eq!(answers, wanted);
}
