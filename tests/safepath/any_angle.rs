//! Legs at any angle, and routes given by their corners.

use serde_json::json;

use crate::common::Folder;

const ROS: &str = "--grid lab.yaml --metres --moves any";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("hall.txt", "..#..\n..#..\n.....\n");
    folder.write("mud.txt", "..#..\n..#..\n..3..\n");
    folder.write("lab.pgm", "P2 4 2 255 254 0 254 254 254 254 254 254");
    folder.write(
        "lab.yaml",
        "image: lab.pgm\nresolution: 0.1\norigin: [-0.2, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    );
    folder
}

fn run(folder: &Folder, arguments: &str) -> String {
    folder.run(&format!("safepath {arguments}"), "").ok()
}

#[test]
fn a_route_at_any_angle_is_its_corners() {
    let (folder, path) = (folder(), "path --moves any --from 0,0 --to 4,0");
    assert_eq!(
        run(&folder, &format!("{path} --grid hall.txt")),
        "The following path will take you to the objective:\n0,0 1.5,1.5 2.5,1.5 4,0\n"
    );
    for flag in ["--corners", "--points"] {
        let lines = run(&folder, &format!("{path} --grid hall.txt {flag}"));
        assert_eq!(lines, "0,0\n1.5,1.5\n2.5,1.5\n4,0\n");
    }
    let json = |grid: &str| {
        folder
            .run(&format!("safepath {path} --json --grid {grid}"), "")
            .json()
    };
    assert_eq!(
        json("hall.txt"),
        json!({"status": "found", "cost": 5.242641, "length": 5.242641, "exact": true, "end": [4, 0],
            "corners": [[0, 0], [1.5, 1.5], [2.5, 1.5], [4, 0]]})
    );
    let muddy = json("mud.txt");
    assert_eq!(muddy["exact"], false);
    assert!(muddy["cost"].as_f64() > muddy["length"].as_f64());
    let batch = folder.run(
        "safepath batch --grid hall.txt --moves any",
        "0,0 4,0\n0,0 0,0\n0,0 2,0",
    );
    assert_eq!(
        batch.ok(),
        "5.242641 0,0 1.5,1.5 2.5,1.5 4,0\n0 0,0\nobjective_blocked\n"
    );
}

#[test]
fn steps_can_be_given_by_their_corners() {
    let (folder, path) = (
        folder(),
        "path --grid mud.txt --from 0,2 --to 4,1 --corners",
    );
    assert_eq!(run(&folder, path), "0,2\n3,2\n3,1\n4,1\n");
    assert_eq!(
        folder.run(&format!("safepath {path} --json"), "").json(),
        json!({"status": "found", "cost": 7, "length": 5, "steps": 5, "path": "3E1N1E", "end": [4, 1],
            "corners": [[0, 2], [3, 2], [3, 1], [4, 1]]})
    );
    let batch = folder.run("safepath batch --grid mud.txt --corners", "0,2 4,1");
    assert_eq!(batch.ok(), "7 0,2 3,2 3,1 4,1\n");
}

#[test]
fn in_metres_the_ends_are_the_very_points() {
    let (folder, corners) = (folder(), "-0.17,1.18 -0.1,1.1 0,1.1 0.1,1.123");
    let lines = format!("{}\n", corners.replace(' ', "\n"));
    let path = format!("path {ROS} --corners");
    assert_eq!(
        run(&folder, &format!("{path} --from -0.17,1.18 --to 0.1,1.123")),
        lines
    );
    let batch = folder.run(&format!("safepath batch {ROS}"), "-0.17,1.18 0.1,1.123");
    assert_eq!(batch.ok(), format!("0.308912 {corners}\n"));

    let scene = r#"{"unit": "metres", "start": [-0.17, 1.18], "objective": [0.1, 1.123], "moves": "any", "obstacles": []}"#;
    folder.write("scene.json", scene);
    for flags in ["", "--from -0.17,1.18", "--to 0.1,1.123"] {
        let path = format!("path --grid lab.yaml --metres --world scene.json --corners {flags}");
        assert_eq!(run(&folder, &path), lines);
    }
}

#[test]
fn what_needs_steps_is_refused() {
    for (arguments, cause) in [
        ("field --from 0,0", "needs 4 or 8 moves"),
        (
            "path --from 0,0 --to 4,0 --fewest-turns",
            "are for 4 or 8 moves",
        ),
        ("batch --fewest-turns", "are for 4 or 8 moves"),
        (
            "path --from 0,0 --to 4,0 --diagonals always",
            "8 directions",
        ),
    ] {
        let arguments = format!("safepath {arguments} --grid hall.txt --moves any");
        folder().run(&arguments, "").refused(cause);
    }
}
