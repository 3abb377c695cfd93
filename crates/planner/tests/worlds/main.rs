//! Obstacles, views and files, through the public interface.

mod editors;
mod explanations;
mod formats;
mod pictures;
mod scenes;

use gridwright_planner::{Cell, Grid, Picture, Planner, Rect, Registry, Sight, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const ALL_KINDS: &str = r#"{"format": "gridwright-world", "version": 1, "obstacles": [
  {"type": "guard", "at": [2, 1], "name": "Ada"},
  {"type": "fence", "from": [3, 3], "to": [7, 3]},
  {"type": "sensor", "at": [4, 9], "range": 2.5},
  {"type": "camera", "at": [0, -5], "facing": "n"},
  {"type": "spotlight", "at": [9, 9], "facing": "e", "range": 4},
  {"type": "quicksand", "at": [-6, 8], "range": 3, "depth": 5, "seed": 7}
]}
"#;

const SMALL_GRID: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nTOW.\n";

fn read(text: &str) -> Result<World, String> {
    World::from_json(text, &Registry::default()).map_err(|cause| cause.to_string())
}

fn world(obstacles: &str) -> Result<World, String> {
    read(&format!(r#"{{"obstacles": [{obstacles}]}}"#))
}

#[test]
fn a_file_is_written_as_it_was_read() {
    assert_eq!(read(ALL_KINDS).unwrap().to_json(), ALL_KINDS);
    assert_eq!(read(&World::default().to_json()), Ok(World::default()));
    let odd = world(
        r#"{"type": "guard", "at": [0, 0], "name": "\"\\\u001b é"},
        {"type": "quicksand", "at": [0, 0], "range": 1e-300, "depth": 0.1, "seed": 18446744073709551615}"#,
    );
    assert_eq!(read(&odd.clone().unwrap().to_json()), odd);
}

#[test]
fn case_spaces_and_left_out_fields_make_no_difference() {
    assert_eq!(
        world(
            r#"{"Type": " Camera", "AT": [1.0, -2], "facing ": "North"}, {"type": "quicksand", "at": [0, 0], "range": 2, "depth": 3}"#
        ),
        world(
            r#"{"type": "camera", "at": [1, -2], "facing": "n"}, {"type": "quicksand", "at": [0, 0], "range": 2, "depth": 3, "seed": 0.0}"#
        ),
    );
    assert!(
        world(r#"{"type": "guard", "at": [1, 2]}"#)
            .unwrap()
            .to_json()
            .contains(r#""name": ""#)
    );
}

#[test]
fn a_fault_names_the_obstacle_the_field_and_the_cause() {
    for (obstacle, fault) in [
        (
            r#"{"type": "sensor", "at": [0, 0], "rnage": 2}"#,
            r#"(sensor): unknown field "rnage"; the fields are type, at, range"#,
        ),
        (
            r#"{"type": "sensor", "at": [0, 0]}"#,
            r#"field "range" is missing"#,
        ),
        (
            r#"{"type": "sensor", "at": [0, 0], "range": 0}"#,
            r#""range" is 0: the range must be above 0 and at most 10,000,000"#,
        ),
        (
            r#"{"type": "sensor", "at": [0, 0], "range": 1e999}"#,
            "at most 10,000,000",
        ),
        (
            r#"{"type": "sensor", "at": [0, 0], "range": "2"}"#,
            r#""range" is "2": it must be a number"#,
        ),
        (
            r#"{"type": "guard", "at": [0, 0], "at": [1, 1]}"#,
            r#"field "at" is given twice"#,
        ),
        (
            r#"{"type": "guard", "at": [0.5, 0]}"#,
            r#""at" is [0.5, 0]: a cell is two whole numbers"#,
        ),
        (
            r#"{"type": "guard", "at": [0, 0, 0]}"#,
            "a cell is two whole numbers",
        ),
        (
            r#"{"type": "guard", "at": [10000001, 0]}"#,
            "between -10,000,000 and 10,000,000",
        ),
        (
            r#"{"type": "guard", "at": [0, 0], "name": 7}"#,
            r#""name" is 7: it must be text"#,
        ),
        (
            r#"{"type": "fence", "from": [0, 0], "to": [1, 1]}"#,
            r#"fields "from", "to": Fences must be horizontal"#,
        ),
        (
            r#"{"type": "camera", "at": [0, 0], "facing": "up"}"#,
            r#""facing" is "up": a direction is n, s, e or w"#,
        ),
        (
            r#"{"type": "quicksand", "at": [0, 0], "range": 1000.5, "depth": 1}"#,
            "at most 1,000",
        ),
        (
            r#"{"type": "quicksand", "at": [0, 0], "range": 1, "depth": 1, "seed": -1}"#,
            r#""seed" is -1"#,
        ),
        (
            r#"{"type": "moat"}"#,
            r#""type" is "moat": the types are guard, fence"#,
        ),
        ("[]", "it must be an object"),
    ] {
        let error =
            world(&format!(r#"{{"type": "guard", "at": [0, 0]}}, {obstacle}"#)).unwrap_err();
        assert!(
            error.starts_with("obstacle 2") && error.contains(fault),
            "{error}"
        );
    }
    for (text, fault) in [
        (
            r#"{"version": 4, "layers": []}"#,
            "reads only versions 1 to 3",
        ),
        (r#"{"format": "gridwright-game"}"#, "a world has the format"),
        (r#"{"obstacels": []}"#, r#"unknown field "obstacels""#),
        ("{}", r#""obstacles" is missing"#),
        ("{\n\"obstacles\": [,]}", "line 2 column"),
    ] {
        assert!(read(text).unwrap_err().contains(fault), "{text}");
    }
    let too_many = world(&vec!["0"; World::OBSTACLE_LIMIT + 1].join(","));
    assert!(
        too_many
            .unwrap_err()
            .contains("limit of 1,000,000 obstacles")
    );
}

#[test]
fn ranges_are_decided_exactly() {
    let covers =
        |obstacle: &str, x, y| world(obstacle).unwrap().obstacles()[0].covers(Cell::new(x, y));
    let sensor = r#"{"type": "sensor", "at": [4, 4], "range": 2.5}"#;
    assert!(covers(sensor, 3, 6) && !covers(sensor, 2, 6));
    let huge = r#"{"type": "sensor", "at": [0, 0], "range": 10000000}"#;
    assert!(
        covers(huge, 6_000_000, 8_000_000)
            && covers(huge, 10_000_000, 0)
            && !covers(huge, 10_000_000, 1)
    );
    let lamp = |range: &str| {
        format!(r#"{{"type": "spotlight", "at": [0, 0], "facing": "w", "range": {range}}}"#)
    };
    assert!(
        covers(&lamp("2.5"), -5, 0) && !covers(&lamp("2.49"), -5, 0) && covers(&lamp("0.2"), 2, 0)
    );
}

#[test]
fn quicksand_thins_out_with_distance() {
    let world = world(r#"{"type": "quicksand", "at": [0, 0], "range": 199, "depth": 2}"#).unwrap();
    let mut rings = [(0.0, 0.0); 5];
    for cell in Rect::around(Cell::new(0, 0), 200).cells() {
        let (distance, is_sand) = (
            (cell.x as f64).hypot(cell.y as f64),
            world.obstacles()[0].covers(cell),
        );
        if distance > 199.0 {
            assert!(!is_sand);
            continue;
        }
        let (found, expected) = &mut rings[distance as usize / 40];
        (*found, *expected) = (
            *found + f64::from(is_sand),
            *expected + 1.0 - distance / 200.0,
        );
    }
    assert!(
        rings
            .iter()
            .all(|(found, expected)| (found / expected - 1.0).abs() < 0.03),
        "{rings:?}"
    );
}

#[test]
fn maps_and_overviews_agree_with_single_cells() {
    let mut world = read(ALL_KINDS).unwrap();
    world
        .add(world.obstacles()[5].moved(10, -3).unwrap())
        .unwrap();
    let window = Rect::spanning(Cell::new(-10, -10), Cell::new(19, 13));
    for grid in [None, SMALL_GRID.parse().ok()] {
        world.set_grid(grid);
        // Quicksand is the one kind that does not block, and all others lie over it.
        let sight = |cell: Cell| {
            let sand = world.obstacles().iter().rposition(|one| one.covers(cell));
            (world.blocker(cell).or(sand.map(Sight::Obstacle))).unwrap_or(Sight::Free)
        };
        let sights: Vec<Sight> = window.cells().map(sight).collect();
        assert_eq!(world.overview(window.top_left().into(), 30, 24), sights);
        let letters = sights.iter().map(|sight| match *sight {
            Sight::Free => '.',
            Sight::Wall => '#',
            Sight::Obstacle(index) => world.obstacles()[index].kind().letter(),
        });
        let map = world.map(window.top_left(), window.bottom_right()).unwrap();
        assert_eq!(map.rows().collect::<String>(), letters.collect::<String>());
    }
}

#[test]
fn thin_obstacles_show_from_afar() {
    let world = world(
        r#"{"type": "guard", "at": [-1, -1]}, {"type": "fence", "from": [5, 0], "to": [1000000, 0]}"#,
    );
    let first = Rect::spanning(Cell::new(-1_000_000, -1_000_000), Cell::new(-1, -1));
    let (guard, fence) = (Sight::Obstacle(0), Sight::Obstacle(1));
    assert_eq!(
        world.unwrap().overview(first, 3, 2),
        [guard, Sight::Free, Sight::Free, Sight::Free, fence, fence]
    );
}

#[test]
fn a_grid_is_read_as_people_save_it() {
    let grid: Grid = SMALL_GRID.parse().unwrap();
    let walls: Vec<bool> = grid
        .bounds()
        .cells()
        .map(|cell| grid.is_wall(cell))
        .collect();
    assert_eq!(walls, [false, false, false, true, true, true, true, false]);
    assert_eq!(SMALL_GRID.replace('\n', "\r").parse().as_ref(), Ok(&grid));
    assert_eq!(
        "\r\nWIDTH  4\r\n Height 2 \r\nMap\r\n.GS@  \r\n\r\nTOW.\r\n    \r\n".parse(),
        Ok(grid)
    );
    for (text, fault) in [
        (
            "height 2\nwidth 2\nmap\n..\n...\n",
            "line 5: the row has 3 cells, but the width is 2",
        ),
        (
            "height 2\nwidth 2\nmap\n..\n",
            "the height is 2, but the rows end after 1",
        ),
        (
            "height 1\nwidth 2\nmap\n..\n..\n",
            "line 5: there are more rows",
        ),
        ("height 5001\nwidth 5000\nmap\n", "at most 25,000,000 cells"),
        ("height 0\nwidth 2\nmap\n", "no cells"),
        ("..\n", "line 1: a Moving AI map starts with"),
    ] {
        assert!(
            text.parse::<Grid>()
                .unwrap_err()
                .to_string()
                .contains(fault),
            "{text}"
        );
    }
}

#[test]
fn a_picture_of_a_huge_world_is_small_and_keeps_names_as_text() {
    let world = world(
        r#"{"type": "sensor", "at": [0, 0], "range": 9000000},
        {"type": "guard", "at": [9999999, 5], "name": "<script>&\u0000"}"#,
    );
    let svg = Picture::of_scene(&world.unwrap().into()).to_svg();
    assert!(svg.len() < 5000 && svg.contains("<circle") && svg.contains("Legend"));
    assert!(svg.contains("&lt;script&gt;&amp;\u{fffd}") && !svg.contains("<script"));
}

/// Set `GRIDWRIGHT_ROUNDS` to try that many times more.
#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("GRIDWRIGHT_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut random = Pcg64::seed_from_u64(1);
    let scraps = [
        "", "-", "0", "9", "999999", ".", "e9", "e-9", "\"", "[", "]", "{", "}", ",", "\n", " ",
        "é", "null", "@",
    ];
    let mut opened = 0;
    for _ in 0..3000 * rounds {
        let mut damage = |text: &str| {
            let mut parts: Vec<String> = text.chars().map(String::from).collect();
            for _ in 0..random.random_range(1..3) {
                let at = random.random_range(0..parts.len());
                parts[at].truncate(random.random_range(0..2) * 9);
                parts[at] += scraps[random.random_range(0..scraps.len())];
            }
            parts.concat()
        };
        let (world, grid) = (read(&damage(ALL_KINDS)), damage(SMALL_GRID).parse());
        let Ok(mut world) = world else { continue };
        assert_eq!(read(&world.to_json()).as_ref(), Ok(&world));
        world.set_grid(grid.ok());
        Planner::new(&world)
            .path(Cell::new(0, 0), Cell::new(12, 14))
            .unwrap();
        Picture::of_scene(&world.into()).to_svg();
        opened += 1;
    }
    assert!(opened > 30, "{opened}");
}
