//! Safepath's commands for scripts.

#[path = "safepath/any_angle.rs"]
mod any_angle;
#[path = "safepath/batch.rs"]
mod batch;
#[path = "safepath/bodies.rs"]
mod bodies;
mod common;
#[path = "safepath/levels.rs"]
mod levels;
#[path = "safepath/stealth.rs"]
mod stealth;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Folder, PROGRAM, run};
use serde_json::{Value, json};

const GRID: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n";

/// A folder with a world of every kind, and a grid.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("w.json", include_str!("safepath/world-v1.json"));
    folder.write("g.map", GRID);
    folder
}

/// Saved quicksand must keep its cells, so neither file may ever change.
#[test]
fn a_version_1_world_opens_with_the_same_cells() {
    let map = folder()
        .run("safepath map --world w.json --from -10,-8 --to 39,12", "")
        .ok();
    assert!(
        map.lines()
            .eq(include_str!("safepath/world-v1.txt").lines()),
        "{map}"
    );
}

#[test]
fn path_gives_each_status() {
    let folder = folder();
    let path = |flags: &str| {
        folder
            .run(&format!("safepath path --json {flags}"), "")
            .json()
    };
    let found = |cost: u64, steps: u64, path: &str, end: [i64; 2]| json!({"status": "found", "cost": cost, "steps": steps, "path": path, "end": end});
    assert_eq!(
        path("--world w.json --from 3,5 --to 7,1"),
        found(10, 10, "1N5E3N1W", [7, 1])
    );
    assert_eq!(
        path("--world w.json --from -6,7 --to -6,8"),
        found(5, 1, "1S", [-6, 8])
    );
    assert_eq!(path("--from -3,-5 --to -3,-5"), found(0, 0, "", [-3, -5]));
    assert_eq!(
        path("--world w.json --from 2,1 --to 2,1"),
        json!({"status": "start_blocked"})
    );
    assert_eq!(
        path("--grid g.map --from 0,0 --to 0,-1"),
        json!({"status": "objective_blocked"})
    );
    assert_eq!(
        path("--grid g.map --from 0,0 --to 2,0"),
        found(6, 6, "2S2E2N", [2, 0])
    );
    assert_eq!(
        path("--grid g.map --world w.json --from 0,0 --to 2,0"),
        json!({"status": "no_path"})
    );
}

#[test]
fn directions_and_maps_take_a_world_and_a_grid() {
    let folder = folder();
    let run = |command: &str| {
        folder.run(
            &format!("safepath --grid g.map {command} --world w.json"),
            "",
        )
    };
    assert_eq!(
        run("directions --at 2,2 --json").json(),
        json!({"blocked": false, "directions": "W"})
    );
    assert_eq!(
        run("directions --at -1,0 --json").json(),
        json!({"blocked": true, "directions": ""})
    );
    assert_eq!(
        run("directions --at 2,0").ok(),
        "You cannot safely move in any direction. Abort mission.\n"
    );
    assert_eq!(
        run("map --from -1,1 --to 4,3").ok(),
        "#.#g#.\n#...#.\n####ff\n"
    );
}

#[test]
fn far_worlds_have_their_known_costs() {
    let folder = Folder::new();
    for line in include_str!("safepath/far.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        folder.write("w.json", case["world"].to_string());
        let answer = folder
            .run(
                &format!(
                    "safepath path --world w.json --from {} --to {} --json",
                    case["from"], case["to"]
                ),
                "",
            )
            .json();
        let status = if case["cost"].is_null() {
            "no_path"
        } else {
            "found"
        };
        assert_eq!(
            (&answer["status"], &answer["cost"]),
            (&json!(status), &case["cost"]),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("w.json", include_str!("safepath/world-1000.json"));
    folder.write("queries", include_str!("safepath/world-1000.queries"));
    let batch = |threads: u32| {
        folder
            .run(
                &format!("safepath batch queries --world w.json --threads {threads}"),
                "",
            )
            .ok()
    };
    let answers = batch(1);
    assert_eq!(
        answers.lines().filter(|line| line.contains(' ')).count(),
        14
    );
    assert_eq!(batch(3), answers);
}

#[test]
fn a_batch_reports_a_bad_line_and_goes_on() {
    let lines = "version 1\n0\tg.map\t5\t3\t0\t0\t2\t0\t4.8\n\n0,0 4,0\nhello\n1,0 0,0\n0,0 0,0\n"
        .repeat(200);
    for threads in [1, 2] {
        let run = folder().run(
            &format!("safepath batch --grid g.map --threads {threads}"),
            lines.clone(),
        );
        assert_eq!(
            run.out,
            "6 2S2E2N\nno_path\ninvalid\nstart_blocked\n0\n".repeat(200)
        );
        run.refused("line 1398: a query is X,Y X,Y");
    }
}

#[test]
fn a_batch_answers_each_query_as_it_arrives_and_ends_with_its_reader() {
    for threads in ["1", "2"] {
        let mut command = Command::new(PROGRAM);
        command.args(["safepath", "batch", "--threads", threads]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut questions = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for steps in 1..4 {
            writeln!(questions, "0,0 {steps},0").unwrap();
            assert_eq!(
                answers.next().unwrap().unwrap(),
                format!("{steps} {steps}E")
            );
        }
        drop(answers);
        while writeln!(questions, "0,0 1,1").is_ok() {}
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn pictures_are_written_beside_the_answer() {
    let folder = folder();
    let out = folder
        .run(
            "safepath path --world w.json --from 3,5 --to 7,1 --svg p.svg",
            "",
        )
        .ok();
    assert_eq!(
        out,
        "The following path will take you to the objective:\nNEEEEENNNW\n"
    );
    assert!(
        folder.read("p.svg").contains("<polyline")
            && folder.read("p.svg").contains("path, cost 10")
    );
    let out = folder
        .run(
            "safepath map --world w.json --from -900000,-900000 --to 900000,0 --svg m.svg",
            "",
        )
        .ok();
    assert!(out.is_empty() && folder.read("m.svg").contains("<polygon"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    run("safepath path --from 0,0 --to 10000001,0", "")
        .refused("between -10,000,000 and 10,000,000");
    run("safepath path --from 0 --to 1,1", "").refused("written X,Y");
    run("safepath map --from 1,1 --to 0,0", "").refused("top-left corner must come first");
    run("safepath map --from 0,0 --to 5000,4999", "").refused("25,000,000 cells");
    run("safepath batch --threads 0", "").refused("--threads");
    run("safepath --world none.json", "").refused("cannot read none.json");
    folder()
        .run("safepath --world g.map", "")
        .refused("g.map: it is not JSON");
    folder()
        .run("safepath --grid w.json", "")
        .refused("w.json: line 1: a Moving AI map starts");
}
