//! Worlds on a grid of walls.

use gridwright_planner::{Answer, Cell, Planner, Rect, World};
use rand::Rng;
use rand_pcg::Pcg64;

use crate::oracle::Oracle;
use crate::worlds::*;

/// Puts the world on a grid in which one cell in `1 / density` is a wall.
fn on_grid(random: &mut Pcg64, mut world: World, area: Rect, density: f64) -> World {
    let mut text = format!(
        "type octile\nheight {}\nwidth {}\nmap\n",
        area.height(),
        area.width()
    );
    for _ in 0..area.height() {
        text.extend((0..area.width()).map(|_| {
            if random.random_bool(density) {
                '@'
            } else {
                '.'
            }
        }));
        text.push('\n');
    }
    world.set_grid(Some(text.parse().unwrap()));
    world
}

fn compare(random: &mut Pcg64, side: i64, mix: &str, queries: usize) {
    let area = Rect::spanning(
        Cell::new(0, 0),
        Cell::new(random.random_range(0..side), random.random_range(0..side)),
    );
    let (count, density) = (
        random.random_range(0..12),
        [0.0, 0.02, 0.1, 0.25, 0.35][random.random_range(0..5)],
    );
    let world = scatter(random, area, count, side / 8, mix);
    let world = on_grid(random, world, area, density);
    compare_on(random, &world, area, queries);
}

fn compare_on(random: &mut Pcg64, world: &World, area: Rect, queries: usize) {
    let (mut plain, mut prepared) = (Planner::new(world), Planner::new(world));
    prepared.prepare();
    let oracle = Oracle::new(world, area);
    for _ in 0..3 {
        let from = free_cell_in(random, world, area);
        let efforts = oracle.from(from);
        for _ in 0..queries {
            let to = free_cell_in(random, world, area);
            let answer = plain.path(from, to).unwrap();
            efforts.check(to, &answer);
            assert_eq!(
                prepared.path(from, to).unwrap(),
                answer,
                "preparation changes no answer"
            );
        }
    }
}

#[test]
fn small_grids() {
    seeds(600).for_each(|mut random| compare(&mut random, 24, "gffsl", 12));
}

#[test]
fn grids_with_corners_by_the_thousand() {
    seeds(40).for_each(|mut random| compare(&mut random, 140, "ffsssl", 40));
}

#[test]
fn grids_with_specks_by_the_thousand() {
    for mut random in seeds(8) {
        let area = Rect::spanning(Cell::new(0, 0), Cell::new(149, 119));
        let density = random.random_range(0.06..0.28);
        let world = scatter(&mut random, area, 4, 12, "fs");
        let world = on_grid(&mut random, world, area, density);
        compare_on(&mut random, &world, area, 150);
    }
}

#[test]
fn grids_with_quicksand_and_cameras() {
    seeds(200).for_each(|mut random| compare(&mut random, 32, "gfsqqqqqqc", 4));
}

#[test]
fn ties_lean_as_the_manual_says() {
    let area = Rect::spanning(Cell::new(0, 0), Cell::new(99, 99));
    let fenced = world_of([fence(Cell::new(3, 3), Cell::new(7, 3))]);
    for (world, expected) in [(World::default(), "4N4E"), (fenced, "1N5E3N1W")] {
        let world = on_grid(&mut seeds(1).next().unwrap(), world, area, 0.0);
        let answer = Planner::new(&world)
            .path(Cell::new(3, 5), Cell::new(7, 1))
            .unwrap();
        assert!(
            matches!(&answer, Answer::Found(path) if path.to_string() == expected),
            "{answer:?}"
        );
    }
}

#[test]
fn a_very_long_grid_and_its_outside() {
    let area = Rect::spanning(Cell::new(0, 0), Cell::new(69_999, 1));
    let world = on_grid(
        &mut seeds(1).next().unwrap(),
        world_of([guard(Cell::new(5, 0))]),
        area,
        0.0,
    );
    let mut planner = Planner::new(&world);
    let answer = planner.path(Cell::new(0, 0), Cell::new(69_999, 0)).unwrap();
    assert!(matches!(answer, Answer::Found(path) if path.cost() == 70_001));
    assert_eq!(
        planner.path(Cell::new(0, -1), Cell::new(0, 0)),
        Ok(Answer::StartBlocked)
    );
    assert_eq!(
        planner.path(Cell::new(0, 0), Cell::new(70_000, 0)),
        Ok(Answer::ObjectiveBlocked)
    );
}
