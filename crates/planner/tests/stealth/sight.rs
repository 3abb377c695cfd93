//! What is seen.

use gridwright_planner::{Cell, Grid, Lookout, Tile, View, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::{Level, any, is_clear, is_in_cone};
use crate::{read, rounds};

#[test]
fn a_view_holds_just_the_cells_with_a_clear_line() {
    for seed in rounds(300) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let walls = any(random, &[0.02, 0.1, 0.25, 0.5]);
        let tiles = (0..23 * 19).map(|_| match random.random_bool(walls) {
            true => Tile::Wall,
            false => any(random, &[Tile::FREE, Tile::Glass, Tile::Water]),
        });
        let grid = Grid::from_tiles(23, 19, tiles).unwrap();
        let eye = Cell::new(random.random_range(0..23), random.random_range(0..19));
        let range = any(random, &[0.0, 1.0, 2.5, 5.0, 13.0, 99.0, 99.0]);
        let facing = f64::from(random.random_range(-48..48)) * any(random, &[7.5, 45.0, 0.7]);
        let angle = any(
            random,
            &[360.0, 360.0, 350.0, 270.0, 180.0, 90.0, 60.0, 15.0, 0.1],
        );
        let view = View::default()
            .with_range(range)
            .unwrap()
            .with_cone(facing, angle)
            .unwrap();
        let mut world = World::default();
        world.set_grid(Some(grid.clone()));
        let visible = world.visible(eye, view, 0).unwrap();
        for (cell, is_seen) in grid.bounds().cells().zip(visible) {
            let clear = is_clear(eye, cell, |cell| grid.tile(cell) == Tile::Wall);
            let expected = clear && is_in_cone(eye, cell, range, facing, angle);
            assert_eq!(is_seen, expected, "seed {seed}, from {eye} to {cell}");
            assert_eq!(
                [world.sees(eye, cell, 0), world.sees(cell, eye, 0)],
                [Ok(clear), Ok(clear)]
            );
        }
    }
}

#[test]
fn the_world_at_a_tick_shows_what_is_seen_then() {
    for seed in rounds(200) {
        let level = Level::random(&mut Pcg64::seed_from_u64(seed));
        let world = level.scene().world;
        for tick in 0..12 {
            let shown = world.at(tick as u64).unwrap();
            let lookouts = || {
                shown
                    .obstacles()
                    .iter()
                    .filter(|one| one.downcast::<Lookout>().is_some())
            };
            for cell in level
                .cells()
                .filter(|&cell| !"#=".contains(level.tile(cell)))
            {
                let is_covered = lookouts().any(|one| one.covers(cell));
                assert_eq!(
                    is_covered,
                    level.is_seen(cell, tick),
                    "seed {seed}, {cell} at {tick}"
                );
            }
        }
    }
}

#[test]
fn a_map_tells_a_lookout_from_its_view_and_a_shut_door_from_an_open_one() {
    let obstacles = r#"{"type": "lookout", "at": [0, 1], "facing": "e", "range": 9, "angle": 10},
        {"type": "door", "at": [4, 1], "open": 1, "shut": 1}, {"type": "key", "at": [5, 0], "name": "a"}"#;
    let world = read(&["....#...", "#.=...#."], "", obstacles)
        .unwrap()
        .world;
    let rows = |world: &World| {
        let map = world.map(Cell::new(0, 0), Cell::new(7, 1)).unwrap();
        Vec::from_iter(map.rows().map(str::to_owned))
    };
    assert_eq!(rows(&world.at(0).unwrap()), ["....#k..", "@e=ene#."]);
    assert_eq!(rows(&world.at(1).unwrap()), ["....#k..", "@e=e|.#."]);
}
