//! The agent's body, in flags and in world files.

use serde_json::{Value, json};

use crate::common::Folder;

/// Two rooms, with a door of one cell in row 1 and one of three cells in rows 5 to 7.
const ROOMS: &str =
    "....#....\n.........\n....#....\n....#....\n....#....\n.........\n.........\n.........\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("rooms.txt", ROOMS);
    folder.write("corner.txt", ".#.\n#..\n...\n");
    folder
}

fn path(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(
        &folder
            .run(&format!("safepath path --json {flags}"), "")
            .ok(),
    )
    .unwrap()
}

#[test]
fn flags_and_a_world_file_give_the_same_body() {
    let folder = folder();
    for (flags, fields, cost) in [
        ("", "", 6.0),
        ("--size 2", r#""size": 2,"#, 14.0),
        ("--radius 1", r#""radius": 1,"#, 16.0),
        (
            "--clearance 1 --clearance-weight 2",
            r#""clearance": 1, "clearance_weight": 2,"#,
            6.0 + 0.5 + (1.0 - 0.5_f64.sqrt()).powi(2) * 4.0,
        ),
    ] {
        folder.write("w.json", format!(r#"{{{fields} "obstacles": []}}"#));
        let answer = path(
            &folder,
            &format!("--grid rooms.txt --from 1,1 --to 7,1 {flags}"),
        );
        assert!(
            (answer["cost"].as_f64().unwrap() - cost).abs() < 1e-6,
            "{answer}"
        );
        assert_eq!(
            path(
                &folder,
                "--grid rooms.txt --world w.json --from 1,1 --to 7,1"
            ),
            answer
        );
        let batch = folder.run(
            &format!("safepath batch --grid rooms.txt --json {flags}"),
            "1,1 7,1\n",
        );
        assert_eq!(serde_json::from_str::<Value>(&batch.ok()).unwrap(), answer);
    }
}

#[test]
fn a_flag_replaces_what_it_contradicts_in_a_world_file() {
    let folder = folder();
    folder.write(
        "w.json",
        r#"{"radius": 1, "moves": 8, "diagonals": "always", "obstacles": []}"#,
    );
    let flags = "--grid rooms.txt --world w.json --from 1,1 --to 7,1 --size 2 --moves 4";
    assert_eq!(path(&folder, flags)["cost"], 14);
}

#[test]
fn each_rule_for_diagonals() {
    let folder = folder();
    for (rule, ways) in [
        ("both-free", "S E SE"),
        ("one-free", "S E NE SE SW"),
        ("always", "S E NE NW SE SW"),
    ] {
        let flags = format!("--grid corner.txt --at 1,1 --moves 8 --diagonals {rule} --json");
        let answer = folder.run(&format!("safepath directions {flags}"), "").ok();
        assert_eq!(
            serde_json::from_str::<Value>(&answer).unwrap()["directions"],
            ways
        );
    }
}

#[test]
fn a_robot_against_a_wall_escapes_only_with_nearest() {
    let (folder, flags) = (folder(), "--grid rooms.txt --radius 1 --from 0,3 --to 1,5");
    assert_eq!(path(&folder, flags), json!({"status": "start_blocked"}));
    let told = folder
        .run(&format!("safepath path {flags} --explain"), "")
        .ok();
    assert!(
        told.contains("0,3 is too near a blocked cell for the radius of 1."),
        "{told}"
    );
    let answer = path(&folder, &format!("{flags} --nearest"));
    assert_eq!(
        (&answer["path"], &answer["escaped"]),
        (&json!("1E2S"), &json!(true))
    );
}

#[test]
fn a_field_to_a_goal_pays_for_the_goal_and_not_for_the_start() {
    let folder = folder();
    folder.write("row.txt", "5.3\n");
    assert_eq!(
        folder
            .run("safepath field --grid row.txt --to 0,0", "")
            .ok(),
        "0,5,6\n"
    );
    assert_eq!(
        folder
            .run("safepath field --grid row.txt --from 0,0", "")
            .ok(),
        "0,1,4\n"
    );
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    let folder = folder();
    folder.write(
        "old.json",
        r#"{"version": 2, "radius": 1, "obstacles": []}"#,
    );
    folder.write("half.json", r#"{"size": 1.5, "obstacles": []}"#);
    for (flags, reason) in [
        ("--radius 1 --size 2", "cannot be both"),
        ("--radius -1", "from 0 up"),
        ("--size 1.5", "whole number"),
        ("--diagonals always", "8 directions"),
        (
            "--moves 8 --diagonals never",
            "both-free, one-free or always",
        ),
        ("--clearance-weight 2", "needs a clearance"),
        ("--world old.json", "needs version 3"),
        ("--world half.json", "whole number"),
        ("--radius 1", "--within"),
    ] {
        let refusal = folder.run(&format!("safepath path --from 0,0 --to 1,1 {flags}"), "");
        assert!(
            refusal.status == 2 && refusal.err.contains(reason),
            "{flags}: {}",
            refusal.err
        );
    }
}
