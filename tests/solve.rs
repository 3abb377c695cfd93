//! `gridwright solve` and `gridwright bench`, through the real program.

mod common;
#[path = "solve/notation.rs"]
mod notation;
#[cfg(unix)]
#[path = "common/pty.rs"]
mod pty;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Folder, PROGRAM, run};
use serde_json::json;

/// A drawn game that fills the 4×4 grid.
const FULL: &str = "1212212134344343";

#[test]
fn positions_are_answered_in_order_in_each_notation() {
    assert_eq!(
        run("solve empty 4455 4,4,5,5 '4, 4' EMPTY", "").ok(),
        "empty 1\n4455 18\n4,4,5,5 18\n4,4 1\nEMPTY 1\n"
    );
}

#[test]
fn analysis_scores_each_column() {
    assert_eq!(
        run("solve --analyze empty", "").ok(),
        "empty -2 -1 0 1 0 -1 -2\n"
    );
    assert_eq!(
        run("solve --analyze --weak empty", "").ok(),
        "empty -1 -1 0 1 0 -1 -1\n"
    );
    assert_eq!(
        run("solve --analyze 444444", "").ok().split(' ').nth(4),
        Some("-")
    );
    assert_eq!(
        run("solve --weak 4455 44553", "").ok(),
        "4455 1\n44553 -1\n"
    );
}

#[test]
fn a_full_grid_is_a_draw() {
    let arguments = format!("solve --rows 4 --cols 4 {FULL}");
    assert_eq!(run(&arguments, "").ok(), format!("{FULL} 0\n"));
    assert_eq!(
        run(&format!("{arguments} --analyze --json"), "").json(),
        json!({"position": FULL, "score": 0, "nodes": 0, "columns": [null, null, null, null]})
    );
}

#[test]
fn json_counts_the_nodes_that_the_book_saves() {
    let searched = run("solve --json --no-book 4455", "").json();
    assert!(searched["score"] == 18 && searched["nodes"].as_u64().unwrap() > 0);
    assert_eq!(
        run("solve --json 4455", "").json(),
        json!({"position": "4455", "score": 18, "nodes": 0})
    );
}

#[test]
fn above_nine_columns_only_commas_separate_plays() {
    assert_eq!(
        run("solve --cols 12 10,10,11,11,12,12", "").ok(),
        "10,10,11,11,12,12 33\n"
    );
    run("solve --cols 12 4455", "").refused("there is no column 4455");
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let text = "\u{feff} 4455\t18 \r\n\r\n  \r\n4, 4, 5 ,5 18\r\nempty";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), utf16] {
        assert_eq!(run("solve", bytes).ok(), "4455 18\n4,4,5,5 18\nempty 1\n");
    }
    assert_eq!(run("solve", "").ok(), "");
}

#[test]
fn bad_lines_are_named_and_the_rest_are_solved() {
    let run = run(
        "solve",
        "48\n\n4444444\n4455\n1212121\n40\n4 4 5\n4\x1b\n4,,4\n",
    );
    assert_eq!(run.status, 2);
    assert_eq!(
        run.out,
        "48 invalid\n4444444 invalid\n4455 18\n1212121 invalid\n40 invalid\n4 invalid\n4\\u{1b} invalid\n4,,4 invalid\n"
    );
    for cause in [
        "line 1: play 2: there is no column 8",
        "line 3: play 7: column 4 is full",
        "line 5: play 7: the game is already won",
        "line 6: play 2: \"0\" is not a column",
        "line 7: spaces do not separate plays",
        "line 9: play 2: \"\" is not a column",
        "7 positions of 8 are invalid",
    ] {
        assert!(run.err.contains(cause), "{cause} is not in {}", run.err);
    }
}

#[test]
fn a_bad_position_is_still_json() {
    let run = run("solve --json 9", "");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&run.out).unwrap(),
        json!({"position": "9", "score": null, "nodes": 0, "error": "play 1: there is no column 9"})
    );
    run.refused("argument 1: play 1");
}

#[test]
fn a_line_past_the_limit_ends_the_input_after_the_earlier_answers() {
    let run = run("solve", format!("4455\n{}", "4".repeat(1_100_000)));
    assert_eq!(run.out, "4455 18\n");
    run.refused("line 2 is over the limit");
}

#[test]
fn flags_out_of_range_are_refused() {
    for flags in [
        "--rows 3",
        "--cols 3",
        "--rows 12 --cols 10",
        "--rows 18446744073709551615",
    ] {
        run(&format!("solve {flags} empty"), "").refused("at most 128");
    }
    for flags in ["--threads 0", "--threads 257", "--memory 0"] {
        run(&format!("solve {flags} empty"), "").refused("invalid value");
    }
    let run = run("solve --memory 4000000000 empty", "");
    assert!(
        run.status == 1 && run.err.contains("cannot allocate a table of"),
        "{run:?}"
    );
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads() {
    let batch: String = (0..343)
        .map(|n| {
            format!(
                "44444433335555{}{}{}\n",
                n % 7 + 1,
                n / 7 % 7 + 1,
                n / 49 + 1
            )
        })
        .collect();
    let alone = run("solve --threads 1", batch.as_str());
    assert_eq!(alone.out.lines().count(), 343);
    assert_eq!(run("solve --threads 7 --memory 1", batch), alone);
}

#[test]
fn statistics_go_to_standard_error() {
    let run = run("solve --stats --no-book 4455", "");
    assert!(run.err.contains(" nodes in ") && run.err.ends_with("nodes/s\n"));
    assert_eq!(run.ok(), "4455 18\n");
}

#[test]
fn each_answer_comes_at_once_and_a_closed_pipe_ends_it_quietly() {
    let mut child = Command::new(PROGRAM)
        .arg("solve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, answer) in [("4455", "4455 18"), ("4", "4 -1")] {
        writeln!(input, "{position}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    while input.write_all(b"4455 18\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_checkpoint_keeps_proofs_for_the_next_run_and_spares_other_files() {
    let folder = Folder::new();
    let solve = "solve --rows 8 --cols 6 --weak --json --threads 1 3 --checkpoint";
    let [first, second] = [(); 2].map(|()| folder.run(&format!("{solve} kept"), "").json());
    assert_eq!(first["score"], second["score"]);
    assert!(
        second["nodes"].as_u64() < first["nodes"].as_u64(),
        "{first} {second}"
    );

    let kept = folder.read("kept");
    folder.run("solve 4455 --checkpoint kept", "").ok();
    assert_eq!(folder.read("kept"), kept);

    folder.write("notes", "other work");
    folder
        .run(&format!("{solve} notes"), "")
        .refused("not a checkpoint");
    assert_eq!(folder.read("notes"), "other work");
    folder.run(&format!("{solve} -"), "").refused("plain file");
}

/// A change in this count is a change in the search: make it on purpose.
#[test]
fn the_bench_searches_the_same_nodes_everywhere() {
    let out = run("bench", "").ok();
    assert!(
        out.lines().last().unwrap().starts_with("1139841 nodes in"),
        "{out}"
    );
}
