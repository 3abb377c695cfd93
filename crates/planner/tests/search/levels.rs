//! Costs, water, diagonals, margins, boxes and every question, alone and together.

use std::sync::atomic::{AtomicBool, AtomicU64};

use gridwright_planner::{
    Cell, Grid, Moves, Plan, Planner, Rect, RouteQuery, SearchError, Tile, Travel, Watch, World,
};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::level_oracle::{Level, Question, Tally};
use crate::worlds::*;

pub fn any<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

/// A tile from one of several families of cost.
pub fn any_tile(random: &mut Pcg64, family: usize) -> Tile {
    match (random.random_range(0..8), family) {
        (0..2, _) | (_, 0) => Tile::Wall,
        (2, _) => any(random, &[Tile::Water, Tile::FREE]),
        (_, 1) => Tile::Ground(random.random_range(1..4).into()),
        (_, 2) => Tile::Ground(any(random, &[0.1, 0.2, 0.3, 1.5])),
        (_, 3) => Tile::Ground(any(random, &[2.0, 700.0, 1_000_000.0])),
        _ => Tile::Ground(f64::from(random.random_range(1..9000)) / 1000.0),
    }
}

/// A grid with specks and boxes of other tiles.
pub fn any_grid(random: &mut Pcg64, side: usize, family: usize) -> Grid {
    let (width, height) = (random.random_range(1..=side), random.random_range(1..=side));
    let density = any(random, &[0.0, 0.02, 0.1, 0.3, 0.9]) / if family == 0 { 3.0 } else { 1.0 };
    let tile = |_| match random.random_bool(density) {
        true => any_tile(random, family),
        false => Tile::FREE,
    };
    let mut grid = Grid::from_tiles(width, height, (0..width * height).map(tile)).unwrap();
    for _ in 0..random.random_range(0..side / 2) {
        let corner = cell_in(random, grid.bounds());
        let other = cell_in(random, Rect::around(corner, side as u32 / 4));
        let area = Rect::spanning(corner, other).intersection(grid.bounds());
        grid.fill(area.unwrap(), any_tile(random, family)).unwrap();
    }
    grid
}

fn any_travel(random: &mut Pcg64, area: Rect) -> Travel {
    let travel = Travel::default()
        .with_moves(any(random, &[Moves::Four, Moves::Eight]))
        .with_margin(any(random, &[0.0, 0.0, 0.0, 0.0, 0.5, 1.0, 1.5, 2.25]));
    let far_corner = cell_in(random, Rect::around(area.bottom_right(), 5));
    match random.random_bool(0.25) {
        true => travel.with_box(Rect::spanning(cell_in(random, area), far_corner)),
        false => travel,
    }
}

fn any_question(random: &mut Pcg64, planner: &Planner, area: Rect) -> Question {
    let counts = [any(random, &[0, 0, 0, 1, 3]), any(random, &[1, 1, 1, 2, 5])];
    let mut place = |_| {
        let mut cells = (0..5).map(|_| cell_in(random, area));
        let open = cells.find(|&cell| !planner.blocks(cell).unwrap());
        open.unwrap_or_else(|| cell_in(random, Rect::around(area.top_left(), 3)))
    };
    Question {
        start: place(0),
        via: (0..counts[0]).map(&mut place).collect(),
        objectives: (0..counts[1]).map(&mut place).collect(),
        nearest: random.random_bool(0.3),
        fewest_turns: random.random_bool(0.3),
    }
}

fn ask(planner: &mut Planner, question: &Question) -> Plan {
    let query = RouteQuery::to_any(question.start, &question.objectives)
        .via(&question.via)
        .nearest(question.nearest)
        .fewest_turns(question.fewest_turns);
    planner.route(&query).unwrap()
}

/// Checks an answer against the oracle, which searches only `frame`.
#[track_caller]
fn check(planner: &mut Planner, frame: Rect, question: &Question) -> Plan {
    let plan = ask(planner, question);
    let (world, travel) = (planner.world(), planner.travel());
    let level = Level::new(world, travel, frame, question.start);
    assert_eq!(level.fault(question, &plan), None, "{travel:?} {world:?}");
    plan
}

/// A planner on a grid with some obstacles, the grid's bounds, and its family of costs.
fn any_level(random: &mut Pcg64, side: usize) -> (Planner, Rect, usize) {
    let family = any(random, &[0, 0, 1, 1, 2, 3, 4]);
    let grid = any_grid(random, side, family);
    let (area, count) = (grid.bounds(), any(random, &[0, 0, 2, 5]));
    let mut world = scatter(random, area, count, side as i64 / 6, "gfsqqqq");
    world.set_grid(Some(grid));
    let planner = Planner::with_travel(&world, any_travel(random, area));
    (planner.unwrap(), area, family)
}

fn compare_on_grid(mut random: Pcg64, side: usize, questions: usize) {
    let (mut planner, area, _) = any_level(&mut random, side);
    let mut prepared = Planner::with_travel(planner.world(), planner.travel()).unwrap();
    prepared.prepare();
    for _ in 0..questions {
        let question = any_question(&mut random, &planner, area);
        let plan = check(&mut planner, area, &question);
        assert_eq!(
            ask(&mut prepared, &question),
            plan,
            "preparation changes no answer"
        );
    }
}

#[test]
fn every_question_on_small_grids() {
    seeds(500).for_each(|random| compare_on_grid(random, 20, 5));
}

#[test]
fn every_question_on_larger_grids() {
    seeds(16).for_each(|random| compare_on_grid(random, 90, 5));
}

/// Many single routes from one start: prepared, not prepared, and in the middle of preparing.
fn compare_routes(random: &mut Pcg64, world: &World, travel: Travel, routes: usize) {
    let area = world.grid().unwrap().bounds();
    let [mut planner, mut prepared, mut preparing] =
        [(); 3].map(|()| Planner::with_travel(world, travel).unwrap());
    prepared.prepare();
    let start = free_cell_in(random, world, area);
    let level = Level::new(world, travel, area, start);
    let tallies = level.tallies(start, &[], false);
    for round in 0..routes {
        let end = cell_in(
            random,
            if round % 4 == 0 {
                Rect::around(start, 9)
            } else {
                area
            },
        );
        let question = Question {
            start,
            objectives: vec![end],
            ..Question::default()
        };
        let plan = ask(&mut planner, &question);
        let found = plan.route().map(|route| level.walk(route, &question));
        assert_eq!(
            found.as_ref(),
            tallies.get(&end),
            "{question:?} {travel:?} {world:?}"
        );
        (preparing.prepare_as_it_pays(Some(2 * round), Watch::default())).unwrap();
        assert_eq!(ask(&mut preparing, &question), plan);
        assert_eq!(
            ask(&mut prepared, &question),
            plan,
            "preparation changes no answer"
        );
    }
}

#[test]
fn routes_over_mostly_plain_ground() {
    for mut random in seeds(200) {
        let side = any(&mut random, &[30, 30, 30, 45, 45, 70, 150]);
        let mut grid = any_grid(&mut random, side, 0);
        let (area, family) = (grid.bounds(), any(&mut random, &[1, 2, 3]));
        for _ in 0..any(&mut random, &[0, 0, 3, 30]) {
            let patch = Rect::around(cell_in(&mut random, area), any(&mut random, &[0, 0, 1, 2]));
            grid.fill(
                patch.intersection(area).unwrap(),
                any_tile(&mut random, family),
            )
            .unwrap();
        }
        let mix = any(&mut random, &["ffs", "fsqq"]);
        let mut world = scatter(&mut random, area, 6, side as i64 / 8, mix);
        world.set_grid(Some(grid));
        let travel = Travel::default().with_moves(any(&mut random, &[Moves::Four, Moves::Eight]));
        compare_routes(&mut random, &world, travel, 60);
    }
}

#[test]
fn routes_among_specks_and_along_wide_halls() {
    for mut random in seeds(16) {
        let (width, height, density) = any(
            &mut random,
            &[(120, 100, 0.1), (700, 25, 0.002), (20, 600, 0.01)],
        );
        let costs = (0..width * height).map(|_| u8::from(!random.random_bool(density)));
        let grid = Grid::from_costs(width, height, costs).unwrap();
        let mix = any(&mut random, &["f", "fqq"]);
        let mut world = scatter(&mut random, grid.bounds(), 6, 9, mix);
        world.set_grid(Some(grid));
        let travel = Travel::default().with_moves(any(&mut random, &[Moves::Four, Moves::Eight]));
        compare_routes(&mut random, &world, travel, 80);
    }
}

#[test]
fn routes_over_ground_of_many_costs() {
    for mut random in seeds(24) {
        let family = any(&mut random, &[1, 2, 3, 4]);
        let (side, patch) = (60, any(&mut random, &[1, 6]));
        let tiles: Vec<Tile> = (0..side * side)
            .map(|_| any_tile(&mut random, family))
            .collect();
        let tile = |at: usize| tiles[at / side / patch * side + at % side / patch];
        let grid = Grid::from_tiles(side, side, (0..side * side).map(tile)).unwrap();
        let mut world = scatter(&mut random, grid.bounds(), 2, 9, "q");
        world.set_grid(Some(grid));
        let travel = Travel::default().with_moves(any(&mut random, &[Moves::Four, Moves::Eight]));
        compare_routes(&mut random, &world, travel, 40);
    }
}

#[test]
fn every_question_in_a_box_of_an_endless_world() {
    for mut random in seeds(200) {
        let area = Rect::around(Cell::new(-900, 40), 9);
        let world = scatter(
            &mut random,
            Rect::around(Cell::new(-900, 40), 12),
            8,
            4,
            "ggffsqqql",
        );
        let travel = any_travel(&mut random, area).with_box(area);
        let mut planner = Planner::with_travel(&world, travel).unwrap();
        for _ in 0..4 {
            let question = any_question(&mut random, &planner, area);
            check(&mut planner, area, &question);
        }
    }
}

#[test]
fn diagonals_turns_waypoints_and_objectives_in_an_endless_world() {
    for mut random in seeds(50) {
        let reach = any(&mut random, &[6, 6, 6, 34]);
        let area = Rect::around(ORIGIN, reach);
        let world = scatter(&mut random, area, 9, i64::from(reach) / 3, "gfffssqqqqlc");
        let moves = any(&mut random, &[Moves::Four, Moves::Eight]);
        let mut planner =
            Planner::with_travel(&world, Travel::default().with_moves(moves)).unwrap();
        let mut question = any_question(&mut random, &planner, area);
        question.nearest = false;
        let bounds = world.bounds().unwrap().union(area);
        let corners = [bounds.top_left(), bounds.bottom_right()].map(|cell| Rect::around(cell, 6));
        check(&mut planner, corners[0].union(corners[1]), &question);
    }
}

#[test]
fn a_changed_cell_gives_the_answers_of_a_new_planner() {
    for mut random in seeds(60) {
        let side = any(&mut random, &[20, 20, 30, 30, 30, 30, 30, 80]);
        let (mut planner, area, family) = any_level(&mut random, side);
        let (untouched, world) = (planner.clone(), planner.world().clone());
        for round in 0..8 {
            if round % 3 == 0 {
                planner.prepare();
            }
            let tiles = [Tile::FREE, any_tile(&mut random, family), Tile::Ground(0.5)];
            let tile = tiles[any(&mut random, &[0, 0, 0, 1, 1, 1, 1, 1, 2])];
            planner.set_tile(cell_in(&mut random, area), tile).unwrap();
            let question = any_question(&mut random, &planner, area);
            let mut new = Planner::with_travel(planner.world(), planner.travel()).unwrap();
            assert_eq!(
                check(&mut planner, area, &question),
                ask(&mut new, &question)
            );
        }
        assert_eq!(untouched.world(), &world);
    }
}

/// Doors open and close in a level of rooms, while the planner prepares as a game's would.
#[test]
fn a_prepared_level_stays_exact_while_its_doors_move() {
    for mut random in seeds(40) {
        let (side, mud) = (
            any(&mut random, &[31, 43, 55]),
            any(&mut random, &[0.0, 0.01, 0.4, 0.4]),
        );
        let area = Rect::spanning(ORIGIN, Cell::new(side - 1, side - 1));
        // The widest rooms have too many doors for an overlay, and so get landmarks.
        let (room, gap) = any(&mut random, &[(6, 6), (9, 9), (12, 12), (30, 1)]);
        let is_wall = |cell: &Cell| cell.x % room == 0 || cell.y % room == 0;
        let doors = Vec::from_iter(
            area.cells()
                .filter(|cell| is_wall(cell) && (cell.x + cell.y + 4) % gap == 0),
        );
        let mut cost = |cell: Cell| match is_wall(&cell) {
            true => f64::from(doors.contains(&cell) && random.random_bool(0.6)),
            false => {
                if random.random_bool(mud) {
                    2.5
                } else {
                    1.0
                }
            }
        };
        let grid = Grid::from_costs(side as usize, side as usize, area.cells().map(&mut cost));
        let mut planner = planner_on(
            grid.unwrap(),
            any(&mut random, &[Moves::Four, Moves::Eight]),
        );
        for frame in 0..6 {
            let tiles = [Tile::FREE, Tile::FREE, Tile::Wall, Tile::Ground(4.0)];
            let changes: Vec<_> = (0..5)
                .map(|_| (any(&mut random, &doors), any(&mut random, &tiles)))
                .collect();
            planner.set_tiles(changes).unwrap();
            let mut new = Planner::with_travel(planner.world(), planner.travel()).unwrap();
            let start = free_cell_in(&mut random, planner.world(), area);
            let level = Level::new(planner.world(), planner.travel(), area, start);
            let (tallies, shared) = (level.tallies(start, &[], false), cell_in(&mut random, area));
            if frame == 1 {
                planner.prepare();
            }
            for left in (0..40).rev() {
                planner
                    .prepare_as_it_pays(Some(left), Watch::default())
                    .unwrap();
                let mut question = Question {
                    start,
                    objectives: vec![cell_in(&mut random, area)],
                    ..Question::default()
                };
                if left < 15 {
                    // A crowd has one goal. The new planner must not share a search as well.
                    (question.start, question.objectives, question.nearest) =
                        (question.objectives[0], vec![shared], true);
                    new = Planner::with_travel(planner.world(), planner.travel()).unwrap();
                }
                let plan = ask(&mut planner, &question);
                assert_eq!(plan, ask(&mut new, &question));
                if left >= 15 {
                    let found = plan.route().map(|route| level.walk(route, &question));
                    assert_eq!(found.as_ref(), tallies.get(&question.objectives[0]));
                }
            }
        }
    }
}

#[test]
fn the_fewest_turns_across_open_ground_take_no_search() {
    for (moves, expected) in [(Moves::Four, "999E700S"), (Moves::Eight, "700SE299E")] {
        let visited = AtomicU64::new(0);
        let query = RouteQuery::new(ORIGIN, Cell::new(999, 700)).fewest_turns(true);
        let mut planner = planner_on(Grid::new(1000, 1000).unwrap(), moves);
        let plan = planner.route(&query.watch(Watch::default().counting_in(&visited)));
        assert_eq!(plan.unwrap().route().unwrap().to_string(), expected);
        assert_eq!(visited.into_inner(), 0);
    }
}

#[test]
fn fields_and_headings() {
    for mut random in seeds(300) {
        let (planner, area, _) = any_level(&mut random, 20);
        let (world, travel) = (planner.world(), planner.travel());
        let starts = any_question(&mut random, &planner, area).objectives;
        let limit = any(&mut random, &[None, None, Some(0.0), Some(0.3), Some(7.0)]);
        let field = planner.distances(&starts, limit, Watch::default()).unwrap();
        let mut all = Vec::new();
        for &start in &starts {
            let level = Level::new(world, travel, area, start);
            let mut ways = travel.moves.headings().to_vec();
            ways.retain(|&way| level.step(start, way, false, Tally::default()).is_some());
            assert_eq!(
                planner.headings(start),
                Ok((!level.blocks(start)).then_some(ways))
            );
            all.push(level.tallies(start, &[], false));
        }
        for cell in area.cells() {
            let least = all.iter().filter_map(|tallies| tallies.get(&cell)).min();
            let expected = least.map(|tally| tally.0.value());
            match (
                field.cost(cell),
                expected.filter(|&cost| cost <= limit.unwrap_or(cost)),
            ) {
                (Some(found), Some(cost)) => assert!((found - cost).abs() <= 1e-11 * cost),
                (found, expected) => assert_eq!(found, expected, "at {cell}"),
            }
        }
    }
}

fn planner_on(grid: Grid, moves: Moves) -> Planner {
    let mut world = World::default();
    world.set_grid(Some(grid));
    Planner::with_travel(&world, Travel::default().with_moves(moves)).unwrap()
}

#[test]
fn costs_that_are_no_decimals_or_far_apart_in_size() {
    for mut random in seeds(60) {
        let costs = any(
            &mut random,
            &[[1.0 / 3.0, 0.7_f32.into()], [1e-300, 1e6], [5e-324, 1.0]],
        );
        let grid = Grid::from_costs(12, 12, (0..144).map(|_| any(&mut random, &costs)));
        let mut planner = planner_on(
            grid.unwrap(),
            any(&mut random, &[Moves::Four, Moves::Eight]),
        );
        let end = Cell::new(11, 9);
        let field = planner
            .distances(&[ORIGIN], None, Watch::default())
            .unwrap();
        for fewest_turns in [false, true, false] {
            let plan = planner.route(&RouteQuery::new(ORIGIN, end).fewest_turns(fewest_turns));
            let cost = plan.unwrap().route().unwrap().cost();
            planner.prepare();
            assert!((cost - field.cost(end).unwrap()).abs() <= 1e-10 * cost + 1e-290);
        }
    }
}

#[test]
fn an_endless_world_asks_for_a_box() {
    let (world, far) = (World::default(), Cell::new(5000, 5000));
    let (travel, query) = (Travel::default(), RouteQuery::new(ORIGIN, far));
    for (travel, query) in [
        (travel.with_moves(Moves::Eight), query),
        (travel.with_margin(0.5), query),
        (travel, query.fewest_turns(true)),
        (travel, query.nearest(true)),
    ] {
        let error = Planner::with_travel(&world, travel)
            .unwrap()
            .route(&query)
            .unwrap_err();
        assert!(matches!(error, SearchError::NeedsBox(_)));
        assert!(error.to_string().contains("a box is needed"));
    }
    let field = Planner::new(&world).distances(&[ORIGIN], None, Watch::default());
    assert!(matches!(field, Err(SearchError::NeedsBox(_))));
}

#[test]
fn what_is_out_of_range_is_refused() {
    let (world, travel) = (World::default(), Travel::default());
    for margin in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(Planner::with_travel(&world, travel.with_margin(margin)).is_err());
    }
    assert!(Planner::with_travel(&world, travel.with_box(Rect::around(ORIGIN, 5000))).is_err());
    for costs in [&[1.0][..], &[1.0; 3], &[1.0, f64::NAN], &[1.0, 1_000_001.0]] {
        assert!(Grid::from_costs(2, 1, costs.iter().copied()).is_err());
    }
    for cost in [0.0, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(Grid::from_tiles(1, 1, [Tile::Ground(cost)]).is_err());
    }
    assert!(Grid::new(0, 5).is_err() && Grid::new(usize::MAX, 2).is_err());

    let mut planner = planner_on(Grid::new(3, 3).unwrap(), Moves::Eight);
    let outside = travel.with_box(Cell::new(3, 0).into());
    assert!(Planner::with_travel(planner.world(), outside).is_err());
    assert!(planner.set_tile(Cell::new(3, 0), Tile::Wall).is_err());
    assert!(planner.route(&RouteQuery::to_any(ORIGIN, &[])).is_err());
    assert!(
        planner
            .distances(&[ORIGIN], Some(-1.0), Watch::default())
            .is_err()
    );
}

#[test]
fn a_watch_counts_cells_and_a_cancelled_planner_still_works() {
    let mut planner = planner_on(Grid::new(70, 50).unwrap(), Moves::Four);
    let (stop, visited) = (AtomicBool::new(true), AtomicU64::new(0));
    let cancelled = planner.distances(&[ORIGIN], None, Watch::default().cancelled_by(&stop));
    assert_eq!(cancelled, Err(SearchError::Cancelled));
    let field = planner.distances(&[ORIGIN], None, Watch::default().counting_in(&visited));
    assert_eq!(field.unwrap().cost(Cell::new(69, 49)), Some(118.0));
    assert_eq!(visited.into_inner(), 3500);
    assert!(planner.path(ORIGIN, Cell::new(5, 5)).is_ok());
}
