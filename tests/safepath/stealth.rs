//! The commands among lookouts, doors and keys.

use serde_json::json;

use crate::common::Folder;

const HALL: &str = "--grid hall.txt --world hall.json";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("facility.txt", include_str!("facility.txt"));
    folder.write("two-guards.json", include_str!("two-guards.json"));
    folder.write("hall.txt", ".....\n#=#=#\n");
    folder.write(
        "hall.json",
        r#"{"obstacles": [{"type": "lookout", "at": [2, 1], "sweep": ["n", "s"], "pause": 1, "angle": 10, "range": 3, "name": "Bo"}]}"#,
    );
    folder
}

#[test]
fn a_path_waits_from_any_tick_in_every_form() {
    let folder = folder();
    let run = |flags: &str, input: &str| folder.run(&format!("safepath {flags} {HALL}"), input);
    let path = |flags: &str| run(&format!("path --from 1,0 --to 3,0 {flags}"), "");
    assert!(path("").ok().ends_with(":\nHEE\n"));
    assert_eq!(path("--points").ok(), "1,0\n1,0\n2,0\n3,0\n");
    assert_eq!(
        path("--tick 3 --json --explain").json(),
        json!({"status": "found", "cost": 4, "steps": 2, "ticks": 4, "path": "2H2E", "end": [3, 0], "chokepoints": [[2, 0]]})
    );
    assert_eq!(
        run("batch --tick 4", "1,0 3,0\n2,0 3,0\n").ok(),
        "3 1H2E\nstart_blocked\n"
    );
    assert_eq!(run("map", "").ok(), "..e..\n#=@=#\n");
    assert_eq!(run("map --tick 2", "").ok(), ".....\n#=@=#\n");
    let ways = |tick: u8| {
        run(&format!("directions --at 1,0 --json --tick {tick}"), "").json()["directions"].clone()
    };
    assert_eq!([0, 1].map(ways), ["W", "EW"]);
}

#[test]
fn an_agent_in_view_is_told_by_whom_and_may_go_least_seen() {
    let folder = folder();
    let path = |flags: &str| {
        folder.run(
            &format!("safepath path {HALL} --from 2,0 --to 4,0 --tick 4 {flags}"),
            "",
        )
    };
    let said = path("--explain").ok();
    assert!(
        said.contains("2,0 is seen at tick 4 by obstacle 1: lookout Bo at 2,1"),
        "{said}"
    );
    assert_eq!(path("--least-seen --json").json()["seen"], json!([4]));
    assert!(
        path("--least-seen")
            .ok()
            .ends_with("EE\nThe agent is in view at tick 4.\n")
    );
}

#[test]
fn what_cannot_be_answered_is_refused_with_the_reason() {
    let folder = folder();
    folder.write(
        "wall.json",
        r#"{"obstacles": [{"type": "door", "at": [0, 1], "open": 1, "shut": 1}]}"#,
    );
    let run = |flags: &str| folder.run(&format!("safepath {flags}"), "1,0 3,0\n");
    for command in [
        "field --from 0,0",
        "path --from 0,0 --to 1,0 --fewest-turns",
        "batch --margin 1",
    ] {
        run(&format!("{command} {HALL}"))
            .refused("cannot take time into account, and obstacle 1 (lookout) moves");
    }
    for command in [
        "map --from 0,0 --to 1,1",
        "batch",
        "directions --at 0,0",
        "path --from 0,0 --to 1,0",
    ] {
        run(&format!("{command} --world hall.json")).refused("--within");
        run(&format!("{command} --grid hall.txt --world wall.json"))
            .refused(r#"obstacle 1 (door): field "at""#);
    }
}

#[test]
fn where_no_single_removal_helps_a_smallest_set_is_named() {
    let flags = "--grid facility.txt --legend D=free --legend L=free --world two-guards.json --from 2,14 --to 36,2 --explain";
    let run = |more: &str| folder().run(&format!("safepath path {flags} {more}"), "");
    assert_eq!(
        run("--json").json()["remove_together"],
        json!({"obstacles": [1, 2], "cost": 46})
    );
    assert!(run("").ok().ends_with(
        "Remove the guard (obstacle 1) and the guard (obstacle 2), and the cost is 46.\n"
    ));
}
