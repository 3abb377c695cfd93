//! `batch` on real levels: its forms of query and answer, its flags and its warnings.

use crate::common::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("ring.txt", ".....\n.###.\n.....\n");
    folder.write("split.txt", "..#..\n..#..\n");
    folder
}

#[test]
fn a_query_is_two_cells_four_numbers_or_a_scenario_row() {
    let input = "0,0 4,0\r\"0\";0.0;4;0;\rversion 1\r0\tring.map\t5\t3\t0\t0\t4\t0\t4\r";
    let run = folder().run("safepath batch --grid ring.txt", input);
    assert_eq!(run.err, "");
    assert_eq!(run.ok(), "4 4E\n".repeat(3));
}

#[test]
fn a_scenario_row_must_be_for_this_map_and_has_eight_moves() {
    let run = |flags: &str, name: &str, width: u32| {
        let row = format!("0\t{name}\t{width}\t2\t0\t0\t1\t1\t1.41421\n0,0 1,1\n");
        folder().run(&format!("safepath batch {flags}"), row)
    };
    for (flags, name, width, cause) in [
        ("--grid split.txt", "other.map", 5, "--any-map-name"),
        (
            "--grid split.txt --any-map-name",
            "split.map",
            6,
            "the grid is 5 by 2",
        ),
        ("", "split.map", 5, "there is no grid"),
    ] {
        let run = run(flags, name, width);
        assert_eq!(run.out, "invalid\n2 1S1E\n");
        run.refused(cause);
    }
    for (flags, name, answer) in [
        ("", r"maps\Split.map", "1.414214 1SE"),
        ("--any-map-name", "other.map", "1.414214 1SE"),
        ("--moves 4", "maps/split.map", "2 1S1E"),
    ] {
        let run = run(&format!("--grid split.txt {flags}"), name, 5);
        assert_eq!(run.ok(), format!("{answer}\n2 1S1E\n"));
    }
}

#[test]
fn cells_outside_the_grid_get_one_warning() {
    let run = folder().run("safepath batch --grid ring.txt", "0,0 9,9\n".repeat(600));
    assert!(run.err.lines().count() == 1 && run.err.contains("line 1: 9,9 is outside the grid"));
    assert_eq!(run.ok(), "objective_blocked\n".repeat(600));
}

#[test]
fn each_answer_is_that_of_path_with_the_same_flags() {
    let folder = folder();
    folder.write("costs.csv", "1,2.5,1,1,1\n1,9,0,3,1\n1,1,1,1,1\n");
    let queries = [
        ("0,0", "4,1"),
        ("0,0", "2,1"),
        ("3,1", "3,1"),
        ("7,7", "0,0"),
    ];
    let input: String = queries.map(|(from, to)| format!("{from} {to}\n")).concat();
    for flags in [
        "--grid costs.csv --moves 8 --points",
        "--grid split.txt --nearest",
        "--grid costs.csv --fewest-turns --within 0,0:4,1",
        "--within -5,-5:5,5 --margin 1",
    ] {
        let path = |(from, to)| {
            (folder.run(
                &format!("safepath path --json {flags} --from {from} --to {to}"),
                "",
            ))
            .ok()
        };
        let batch = folder.run(&format!("safepath batch --json {flags}"), input.as_str());
        assert_eq!(batch.ok(), queries.map(path).concat());
    }
}

#[test]
fn answers_in_text_have_decimals_diagonals_and_runs_of_any_length() {
    let input = "0,0 1,1\n0,0 -12,-12\n0,0 0,105\n0,0 1000,-1000\n0,0 0,0\n";
    assert_eq!(
        folder().run("safepath batch --moves 8", input).ok(),
        "1.414214 1SE\n16.970563 12NW\n105 105S\n1414.213562 1000NE\n0\n"
    );
    let nearest = folder().run(
        "safepath batch --grid split.txt --nearest",
        "0,0 4,0\n0,0 0,1\n",
    );
    assert_eq!(nearest.ok(), "nearest 1 1E\n1 1S\n");
}

#[test]
fn places_and_costs_may_be_in_metres() {
    let folder = folder();
    folder.write("lab.pgm", "P2 3 1 255 254 254 254");
    folder.write(
        "lab.yaml",
        "image: lab.pgm\nresolution: 0.25\norigin: [-0.5, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    );
    let run = folder.run(
        "safepath batch --grid lab.yaml --metres",
        "-0.4,1.1 0.1,1.1\n-0.4,1.1,-0.1,1.1\n",
    );
    assert_eq!(run.ok(), "0.500000 2E\n0.250000 1E\n");
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let folder = folder();
    folder
        .run("safepath batch --world -", "{}")
        .refused("cannot both come from standard input");
    for flags in ["--nearest", "--margin 1"] {
        let run = folder.run(&format!("safepath batch {flags}"), "0,0 1,1\n");
        assert_eq!(run.out, "");
        run.refused("--within");
    }
    let run = folder.run("safepath batch --json --moves 8", "x\n0,0 9000,9000\n");
    assert_eq!(run.out, "{\"status\": \"invalid\"}\n".repeat(2));
    run.refused("line 2: in an endless world");
}
