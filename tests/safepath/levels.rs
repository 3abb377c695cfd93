//! The commands on real levels: grid files, movement, questions, scenes and output files.

use serde_json::json;

use crate::common::Folder;

fn moving_ai(row: &str) -> String {
    format!("type octile\nheight 1\nwidth {}\nmap\n{row}\n", row.len())
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("open.txt", ".....\n.....\n.....\n.....\n.....\n");
    folder.write("split.txt", "..#..\n..#..\n");
    folder.write(
        "w.json",
        r#"{"obstacles": [{"type": "fence", "from": [2, 0], "to": [2, 4]}]}"#,
    );
    for name in ["photo.jpg", "photo.png"] {
        folder.write(name, b"\xff\xd8\xff\xe0\0");
    }
    folder.write(
        "latin.json",
        b"{\"obstacles\": [{\"type\": \"guard\", \"at\": [0, 0], \"name\": \"Ren\xe9\"}]}",
    );
    std::fs::create_dir(folder.path("maps")).unwrap();
    folder.write("maps/lab.pgm", "P2 4 2 255 254 0 254 254 254 254 254 205");
    folder.write(
        "maps/lab.YAML",
        "image: lab.pgm\nresolution: 0.1\norigin: [-0.2, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    );
    folder
}

fn path(folder: &Folder, flags: &str) -> serde_json::Value {
    folder
        .run(&format!("safepath path --json {flags}"), "")
        .json()
}

#[test]
fn emitters_are_free_water_is_for_swimmers_and_other_letters_are_refused() {
    let folder = Folder::new();
    for (name, row) in [
        ("emitter.map", "..E.."),
        ("water.map", ".WWW"),
        ("odd", ".XX."),
    ] {
        folder.write(name, moving_ai(row));
    }
    assert_eq!(
        path(&folder, "--grid emitter.map --from 0,0 --to 4,0")["cost"],
        4
    );
    assert_eq!(
        path(&folder, "--grid water.map --from 1,0 --to 3,0")["cost"],
        2
    );
    assert_eq!(
        path(&folder, "--grid water.map --from 0,0 --to 3,0")["status"],
        "objective_blocked"
    );
    assert_eq!(
        path(&folder, "--grid water.map --from 0,0 --to 3,0 --legend W=2")["cost"],
        6
    );
    assert_eq!(
        folder.run("safepath map --grid water.map", "").ok(),
        ".~~~\n"
    );
    let swimmer = folder.run("safepath directions --grid water.map --at 1,0 --json", "");
    assert_eq!(swimmer.json(), json!({"blocked": false, "directions": "E"}));
    folder
        .run("safepath map --grid odd", "")
        .refused("--legend X=wall");
}

#[test]
fn a_doubtful_file_opens_with_the_first_flags_that_its_refusal_names() {
    let folder = Folder::new();
    for (name, contents, map) in [
        ("tiled.csv", "-1,-1,-1\n-1,17,-1\n", "...\n.#.\n"),
        ("ldtk.csv", "0,0,0,\n0,1,2", "...\n.##\n"),
        ("header.csv", "1,2,3,4\n5,0,7,5\n", ".#..\n"),
        ("index.csv", "0,5\n1,5\n2,5\n", ".\n.\n.\n"),
        ("marks.csv", "2;1.250\n", "..\n"),
        ("top.csv", "x,x\n2,3\n", "##\n..\n"),
        ("quote.txt", ".'.\n", ".#.\n"),
        ("padded.txt", ".#.\n   \n", ".#.\n###\n"),
        ("mask.pgm", "P2 2 1 255 0 1", ".#\n"),
    ] {
        folder.write(name, contents);
        let refused = folder.run(&format!("safepath map --grid {name}"), "");
        assert_eq!((refused.status, refused.out.as_str()), (2, ""), "{name}");
        let (_, advice) = refused.err.split_once(". Add ").unwrap();
        let flags = advice
            .split(" if ")
            .next()
            .unwrap()
            .split(" or ")
            .next()
            .unwrap();
        let run = folder.run(&format!("safepath map --grid {name} {flags}"), "");
        assert_eq!((run.err.as_str(), run.out.as_str()), ("", map), "{name}");
    }
}

#[test]
fn a_level_editors_file_opens_by_its_layer_and_its_level() {
    let folder = Folder::new();
    let layer = |name: &str, data: &str| {
        format!(r#"{{"name": "{name}", "width": 2, "height": 1, "data": {data}}}"#)
    };
    let map = format!(
        r#"{{"layers": [{}, {}]}}"#,
        layer("Ground", "[1, 1]"),
        layer("My walls", "[0, 5]")
    );
    for name in ["level.tmj", "level.json"] {
        folder.write(name, &map);
        let run = |flags: &str| folder.run(&format!("safepath map {flags} {name}"), "");
        run("--grid").refused("--layer Ground or --layer 'My walls'");
        assert_eq!(run("--layer 'My walls' --grid").ok(), ".#\n");
        run("--map A --grid").refused("--map A has no meaning");
        run("--world").refused("open it with --grid");
    }
    let level =
        |name: &str| format!(r#"{{"identifier": "{name}", "externalRelPath": "{name}.ldtkl"}}"#);
    folder.write(
        "game.ldtk",
        format!(r#"{{"levels": [{}, {}]}}"#, level("A"), level("B")),
    );
    folder.write(
        "B.ldtkl",
        r#"{"layerInstances": [{"__identifier": "Walls", "__type": "IntGrid",
        "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1, 0]}]}"#,
    );
    let run = |flags: &str| folder.run(&format!("safepath map --grid game.ldtk {flags}"), "");
    run("").refused("--map A or --map B");
    run("--map A").refused("cannot read A.ldtkl");
    assert_eq!(run("--map B").ok(), "#.\n");
}

#[test]
fn a_place_may_be_a_symbol_of_the_grid() {
    let folder = folder();
    folder.write("maze.txt", "S#E\n...\n");
    let run = |command: &str| folder.run(&format!("safepath {command} --grid maze.txt"), "");
    assert_eq!(run("path --from S --to E --json").json()["path"], "1S2E1N");
    assert_eq!(run("field --from E --legend S=2").ok(), "5,,0\n3,2,1\n");
    run("path --from S --to 2,1").refused("--legend E=free");
    run("path --from S --via E --to X").refused("no cell is \"X\"");
    let picture = folder.run("safepath directions --grid maps/lab.pgm --at S", "");
    picture.refused("only a grid in text");
}

#[test]
fn the_menu_opens_a_file_with_the_flags_after_its_name() {
    let folder = folder();
    folder.write("maze.txt", "Maze\nS#E\n...\n");
    let input = "o\nmaze.txt --skip-rows 1 --from S --to E\nw\nmaze.json\nx\n";
    folder.run("safepath", input).ok();
    assert_eq!(path(&folder, "--world maze.json")["path"], "1S2E1N");

    let guard = r#"{"unit": "metres", "obstacles": [{"type": "guard", "at": [0.05, 1.05]}]}"#;
    folder.write("guard.json", guard);
    let input = "o\nguard.json\nm\n0,0\n3,1\nx\n";
    assert!(
        folder
            .run("safepath --grid maps/lab.YAML", input)
            .ok()
            .contains(".#..\n..g#\n")
    );
}

#[test]
fn a_ros_image_that_is_not_at_its_path_is_taken_from_beside_the_map() {
    let folder = folder();
    for written in ["/home/nobody/lab.pgm", r"C:\maps\lab.pgm"] {
        let yaml = folder.read("maps/lab.YAML").replace("lab.pgm", written);
        folder.write("maps/moved.yaml", yaml);
        let run = folder.run("safepath map --grid maps/moved.yaml", "");
        assert!(
            run.err.contains(&format!("there is no {written}")),
            "{run:?}"
        );
        assert_eq!(run.ok(), ".#..\n...#\n");
    }
}

#[test]
fn obstacles_on_a_ros_map_are_in_the_unit_that_their_file_states() {
    let run = |head: &str, at: &str| {
        let world = format!(r#"{{{head} "obstacles": [{{"type": "guard", "at": {at}}}]}}"#);
        folder().run(
            "safepath map --grid maps/lab.YAML --metres --world -",
            world,
        )
    };
    assert_eq!(
        run(r#""unit": "metres","#, "[0.05, 1.05]").ok(),
        ".#..\n..g#\n"
    );
    assert_eq!(run(r#""version": 2,"#, "[2, 1]").ok(), ".#..\n..g#\n");
    run("", "[2, 1]").refused("\"unit\"");
}

#[test]
fn a_cell_outside_the_grid_is_blocked_and_said_to_be_outside() {
    for (command, answer) in [
        ("path --from 0,0 --to 9,0", "The objective is blocked"),
        ("path --from 9,0 --to 0,0 --json", "start_blocked"),
        ("directions --at 9,0", "compromised"),
        ("directions --at 9,0 --json", "true"),
        ("field --from 9,0 --from 0,0", "0,1,,,\n1,2,,,\n"),
    ] {
        let run = folder().run(&format!("safepath {command} --grid split.txt"), "");
        assert!(
            run.err
                .contains("9,0 is outside the grid, which is 5 by 2 cells"),
            "{run:?}"
        );
        assert!(run.ok().contains(answer));
    }
}

#[test]
fn a_blocked_waypoint_is_named() {
    let run = folder().run(
        "safepath path --grid split.txt --from 0,0 --via 1,1 --via 2,1 --to 1,0 --json",
        "",
    );
    assert_eq!(
        run.err,
        "The waypoint 2,1 is blocked by a wall of the grid.\n"
    );
    assert_eq!(run.json(), json!({"status": "objective_blocked"}));
}

#[test]
fn each_question_has_its_answer() {
    let folder = folder();
    let open = |flags: &str| path(&folder, &format!("--grid open.txt {flags}"));
    assert_eq!(open("--from 0,0 --to 4,4 --to 0,3")["end"], json!([0, 3]));
    assert_eq!(
        open("--from 0,0 --via 4,0 --via 0,0 --to 0,1")["path"],
        "4E4W1S"
    );
    assert_eq!(
        open("--from 0,0 --to 1,1 --moves 8 --points")["points"],
        json!([[0, 0], [1, 1]])
    );
    assert_eq!(
        open("--from 1,1 --to 0,1 --margin 1")["status"],
        "objective_blocked"
    );
    assert_eq!(
        open("--from 1,1 --to 1,2 --margin 1 --within 1,1:1,2")["cost"],
        1
    );
    assert_eq!(
        open("--world w.json --from 0,0 --to 4,0 --nearest --explain"),
        json!({"status": "nearest", "cost": 1, "steps": 1, "path": "1E", "end": [1, 0],
            "barrier": [1], "remove": [{"obstacle": 1, "cost": 4}]})
    );
    assert_eq!(
        path(&folder, "--grid split.txt --from 0,0 --to 4,0 --explain"),
        json!({"status": "no_path", "barrier": [], "remove": []})
    );
    let text = |flags: &str| folder.run(&format!("safepath path {flags}"), "").ok();
    assert_eq!(text("--from 0,0 --to -2,0 --points"), "0,0\n-1,0\n-2,0\n");
    assert!(text("--from 0,0 --to 2,0 --moves 8").ends_with("\n2E\n"));
}

#[test]
fn a_ros_map_is_asked_and_answered_in_metres() {
    let folder = folder();
    let run = |command: &str| {
        folder.run(
            &format!("safepath --grid maps/lab.YAML --metres {command}"),
            "",
        )
    };
    assert_eq!(
        run("path --from -0.2,1.1 --to 0.15,1.15 --json").ok(),
        "{\"status\": \"found\", \"cost\": 0.500000, \"steps\": 5, \"path\": \"1S2E1N1E\", \"end\": [0.150000, 1.150000]}\n"
    );
    assert_eq!(
        run("field --from -0.2,1.1 --limit 0.3").ok(),
        "0,,,\n0.100000,0.200000,0.300000,\n"
    );
    assert_eq!(run("map --from -0.2,1 --to -0.1,1.1").ok(), ".#\n..\n");
    assert!(
        run("directions --at -0.2,1 --margin 0.1")
            .ok()
            .contains("compromised")
    );
    run("map --svg maps/lab.pgm").refused("the picture is SVG");
    folder
        .run("safepath map --grid open.txt --metres", "")
        .refused("need a ROS map");
    std::fs::remove_file(folder.path("maps/lab.pgm")).unwrap();
    run("map").refused("lab.pgm");
}

#[test]
fn a_scene_from_standard_input_supplies_what_the_flags_leave_out() {
    let scene = r#"{"start": [0, 0], "via": [2, 0], "objective": [1, 1], "moves": 8, "margin": 0.5, "grid": {"rows": ["...", "..."]}}"#;
    let run = |flags: &str| Folder::new().run(&format!("safepath --world - {flags}"), scene);
    assert_eq!(run("path --json").json()["path"], "2E1SW");
    assert_eq!(run("path --json --to 0,1").json()["path"], "1S");
    assert_eq!(run("path --json --moves 4").json()["cost"], 4);
    assert_eq!(run("field --moves 4").ok(), "0,1,2\n1,2,3\n");
    run("").refused("standard input");
}

#[test]
fn a_picture_never_replaces_an_input_and_may_go_to_standard_output() {
    let folder = folder();
    let world = folder.read("w.json");
    for command in [
        "path --from 0,0 --to 1,1 --svg",
        "map --svg",
        "field --from 0,0 --png",
    ] {
        for input in ["./w.json", "open.txt"] {
            let run = folder.run(
                &format!("safepath --world w.json --grid open.txt {command} {input}"),
                "",
            );
            run.refused("is an input");
        }
    }
    assert_eq!(folder.read("w.json"), world);
    for command in ["path --from 0,0 --to 1,1", "map"] {
        let svg = folder
            .run(&format!("safepath --grid open.txt {command} --svg -"), "")
            .ok();
        assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n"));
    }
    assert!(!folder.path("-").exists());
    folder
        .run(
            "safepath field --grid open.txt --from 0,0 --png heat.png",
            "",
        )
        .ok();
    assert!(
        std::fs::read(folder.path("heat.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_question_that_cannot_be_answered_names_the_way_out() {
    for (command, cause) in [
        ("path --from 0,0 --to 1,1 --margin 1", "--within"),
        ("path --from 0,0 --to 1,1 --nearest", "--within"),
        ("path --from 0,0 --to 9000,9000 --moves 8", "--within"),
        ("field --from 0,0", "--within"),
        (
            "field --grid split.txt --from 2,0",
            "2,0 is blocked by a wall",
        ),
        ("path --from 0,0 --to 1,1 --svg x.PNG", "name it x.svg"),
        ("map --grid open.txt --svg x.pdf", "name it x.svg"),
        (
            "field --grid open.txt --from 0,0 --png x.svg",
            "name it x.png",
        ),
        ("path --to 1,1", "--from"),
        ("map", "corners"),
        ("map --within 0,0", "X,Y:X,Y"),
        ("map --grid open.txt --margin -1", "--margin"),
        ("map --grid maps/lab.YAML --margin 0.22", "Add --metres"),
        (
            "map --grid maps/lab.YAML --metres --margin 0.05",
            "under 0.1 m",
        ),
        ("map --legend x=2", "needs --grid"),
        (
            "map --grid maps/lab.pgm --skip-rows 1",
            "--skip-rows 1 has no meaning",
        ),
        ("map --grid open.txt --legend x", "SYMBOL=COST"),
        ("--legend x=2 map --grid open.txt --legend=y=2", "same side"),
        ("directions --grid maps/lab.YAML --at 0.1,1", "Add --metres"),
        (
            "map --grid photo.jpg",
            "photo.jpg: it is not a Moving AI map",
        ),
        ("map --world photo.png", "open it with --grid"),
        ("map --world latin.json", "line 1 is not UTF-8"),
        ("map --world open.txt", "open it with --grid"),
        ("--nearest map --grid open.txt", "--nearest"),
        ("field --grid open.txt --from 0,0 --limit nan", "--limit"),
    ] {
        folder()
            .run(&format!("safepath {command}"), "")
            .refused(cause);
    }
}

#[test]
fn without_a_route_there_are_no_points() {
    let run = folder().run(
        "safepath path --grid split.txt --from 0,0 --to 4,0 --points",
        "",
    );
    assert_eq!(run.err, "There is no safe path to the objective.\n");
    assert_eq!(run.ok(), "");
}
