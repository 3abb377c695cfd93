use std::path::Path;

use gridwright_planner::{Cell, Fence, Georeference, Grid, Guard, Moves, Rect, Scene, Tile};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::overview::Window;
use super::*;

fn on_grid(side: usize) -> MapController {
    let mut opening = Opening::default();
    opening
        .scene
        .world
        .set_grid(Some(Grid::new(side, side).unwrap()));
    MapController::new(&opening, 1)
}

fn open(file: &str, contents: Contents) -> Command {
    Command::Open(Loaded {
        file: file.into(),
        contents,
        inputs: Vec::new(),
        warnings: Vec::new(),
    })
}

fn guard(x: i64) -> Command {
    Command::Add(Guard::new(Cell::new(x, 0)).unwrap())
}

fn any_command(random: &mut Pcg64) -> Command {
    let [a, b] =
        [(); 2].map(|()| Cell::new(random.random_range(-2..10), random.random_range(-2..10)));
    let (index, area) = (random.random_range(0..4), Rect::spanning(a, b));
    let tile = [Tile::Wall, Tile::Water, Tile::FREE, Tile::Ground(2.5)][index];
    let marker = [
        Marker::Start,
        Marker::Waypoint(index / 2),
        Marker::Objective(index / 2),
    ];
    match random.random_range(0..24) {
        0 | 1 => guard(a.x),
        2..=4 => Command::Add(Fence::new(a, Cell::new(a.x + 5, a.y)).unwrap()),
        5 => Command::Move(index, [a.x, a.y]),
        6 => Command::Remove(index),
        7..=9 => Command::CutGate(index, area),
        10..=12 => Command::Mark(marker[random.random_range(0..3)], (b.x > 0).then_some(a)),
        13..=17 => Command::Paint(area, tile),
        18 => Command::Set(Setting::Margin(a.x as f64)),
        19 => Command::Set(Setting::Moves(Moves::Eight)),
        20 => Command::Clear,
        21 => Command::New(Grid::new(index * 3, 7).ok()),
        22 => open("a.json", Contents::World(Box::default())),
        _ => open("a.map", Contents::Grid(Grid::new(6, 6).unwrap(), None)),
    }
}

/// The obvious undo keeps a copy of everything after each command.
#[test]
fn undo_and_redo_agree_with_a_list_of_copies() {
    for seed in 0..40 {
        let (mut controller, mut random) = (on_grid(8), Pcg64::seed_from_u64(seed));
        let copy = |controller: &MapController| {
            let document = controller.document();
            (
                document.id,
                document.scene.clone(),
                document.file.clone(),
                document.is_unsaved(),
            )
        };
        let (mut copies, mut now) = (vec![copy(&controller)], 0);
        for _ in 0..150 {
            let before = controller.revision();
            match random.random_range(0..5) {
                0 => now -= usize::from(controller.apply(Command::Undo).is_ok()),
                1 => now += usize::from(controller.apply(Command::Redo).is_ok()),
                _ => {
                    let _ = controller.apply(any_command(&mut random));
                    if controller.revision() != before {
                        now += 1;
                        copies.splice(now.., [copy(&controller)]);
                    }
                }
            }
            assert_eq!(copy(&controller), copies[now], "seed {seed}");
        }
    }
}

#[test]
fn one_undo_takes_back_a_whole_stroke_of_any_size() {
    for reach in [1, 290] {
        let mut controller = on_grid(600);
        controller.apply(guard(1)).unwrap();
        let before = controller.scene().clone();
        controller
            .apply(Command::Paint(Cell::new(0, 0).into(), Tile::FREE))
            .unwrap();
        for (x, reach) in [(5, 0), (300, reach), (598, 1)] {
            let dab = Rect::around(Cell::new(x, 300), reach);
            controller.apply(Command::PaintOn(dab, Tile::Wall)).unwrap();
        }
        let after = controller.scene().clone();
        for (command, scene) in [
            (Command::Undo, &before),
            (Command::Redo, &after),
            (Command::Undo, &before),
        ] {
            controller.apply(command).unwrap();
            assert!(controller.scene() == scene && before != after);
        }
    }
}

#[test]
fn undoing_an_open_brings_back_the_earlier_file() {
    let mut controller = on_grid(3);
    controller.saved_to(Path::new("first.json"));
    controller.apply(guard(1)).unwrap();
    controller
        .apply(open("other.json", Contents::World(Box::default())))
        .unwrap();
    assert!(!controller.document().is_unsaved());
    controller.apply(Command::Undo).unwrap();
    assert_eq!(controller.document().name().unwrap(), "first.json");
    assert!(controller.document().is_unsaved());
}

#[test]
fn obstacles_go_over_a_grid_file_and_a_scene_replaces_all() {
    let mut controller = MapController::new(&Opening::default(), 1);
    let mut scene = Scene::default();
    scene
        .world
        .add(Guard::new(Cell::new(1, 1)).unwrap())
        .unwrap();
    controller
        .apply(open(
            "a.map",
            Contents::Grid(Grid::new(4, 3).unwrap(), None),
        ))
        .unwrap();
    let done = controller.apply(open("a.json", Contents::World(Box::new(scene.clone()))));
    assert_eq!(
        done.unwrap(),
        "Opened a.json: 1 obstacle and a grid of 4 by 3."
    );

    scene.start = Some(Cell::new(9, 9));
    controller
        .apply(open("b.json", Contents::World(Box::new(scene.clone()))))
        .unwrap();
    assert_eq!(*controller.scene(), scene);
}

#[test]
fn a_line_of_spots_has_no_gap() {
    let window = Window {
        origin: Cell::default(),
        scale: 1,
        columns: 1,
        rows: 1,
    };
    for to in Rect::around(Cell::default(), 7).cells() {
        let line = Vec::from_iter(window.line(Cell::default(), to));
        assert_eq!((line[0], line[line.len() - 1]), ((0, 0), (to.x, to.y)));
        assert!(line.is_sorted_by(|a, b| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1));
    }
}

#[test]
fn axes_in_metres_have_round_labels_where_those_places_are() {
    let metres = Georeference::new(0.05, [-1.0, -1.0, 0.0], 40).unwrap();
    let window = Window {
        origin: Cell::default(),
        scale: 3,
        columns: 13,
        rows: 13,
    };
    let ticks = |axis, gap| window.ticks(Units::Metres(metres), axis, gap);
    let labelled = |spot: u16, label: &str| (spot, label.to_owned());
    assert_eq!(ticks(0, 5), [labelled(0, "-1"), labelled(6, "0")]);
    assert_eq!(
        ticks(1, 2),
        [labelled(3, "0.5"), labelled(6, "0"), labelled(9, "-0.5")]
    );
}

#[test]
fn a_grid_that_misses_the_box_is_refused_since_its_file_would_not_open() {
    let mut controller = MapController::new(&Opening::default(), 1);
    let within = Rect::around(Cell::new(-9, -9), 2);
    controller
        .apply(Command::Set(Setting::Within(Some(within))))
        .unwrap();
    assert!(
        controller
            .apply(Command::AddGrid(Grid::new(3, 3).unwrap()))
            .is_err()
    );
}

#[test]
fn what_is_typed_is_read_or_refused() {
    assert_eq!(words::read_tile(" Wall ").unwrap(), Tile::Wall);
    assert_eq!(words::read_tile("2.5").unwrap(), Tile::Ground(2.5));
    for text in ["0", "-1", "nan", "inf", "1e7", "2,5", "sand"] {
        assert!(words::read_tile(text).is_err(), "{text}");
    }
    assert_eq!(words::read_grid("4 X 3").unwrap(), Grid::new(4, 3).unwrap());
    for text in ["4", "0x3", "4x3x2", "99999999999x99999999999"] {
        assert!(words::read_grid(text).is_err(), "{text}");
    }
}
