//! Explanations, against removing each obstacle in turn.

use std::sync::atomic::AtomicBool;

use gridwright_planner::{
    Cell, Explanation, Fence, Grid, Guard, Moves, Placed, Plan, Quicksand, Rect, Scene,
    SearchError, Sensor, Watch, World,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn explain(scene: &Scene) -> Option<Explanation> {
    scene.explain(&AtomicBool::new(false)).unwrap()
}

/// The cost with only some of the obstacles, if there is a path.
fn cost_with(scene: &Scene, keeps: impl Fn(usize) -> bool) -> Option<f64> {
    let mut trial = scene.clone();
    // An explanation is about the question as asked, without an escape from too near a wall.
    trial.nearest = false;
    for index in (0..scene.world.obstacles().len())
        .rev()
        .filter(|&index| !keeps(index))
    {
        trial.world.remove(index);
    }
    match trial.plan(Watch::default()).unwrap() {
        Some(Plan::Found(route)) => Some(route.cost()),
        _ => None,
    }
}

fn random_scene(random: &mut Pcg64) -> Scene {
    let mut scene = Scene::default();
    let costs = (0..100).map(|_| [0.0, 2.5, 1.0, 1.0][random.random_range(0..24).min(3)]);
    let grid = Grid::from_costs(10, 10, costs).unwrap();
    match random.random() {
        true => scene.world.set_grid(Some(grid)),
        false => scene.travel.within = Some(Rect::spanning(Cell::new(0, 0), Cell::new(9, 9))),
    }
    scene.travel.moves = [Moves::Four, Moves::Eight][random.random_range(0..2)];
    scene.travel.margin = [0.0, 0.0, 1.0][random.random_range(0..3)];
    scene.nearest = random.random();
    let mut cell = || Cell::new(random.random_range(0..10), random.random_range(0..10));
    (scene.start, scene.objectives) = (Some(cell()), vec![cell()]);
    for number in 0..9 {
        let (at, other) = (cell(), cell());
        let obstacle = match number {
            0 => Quicksand::new(at, 3.0, 4.0, 1),
            1 => Sensor::new(at, 1.5),
            2 | 3 => Guard::new(at),
            4..7 => Fence::new(at, Cell::new(at.x, other.y)),
            _ => Fence::new(at, Cell::new(other.x, at.y)),
        };
        obstacle
            .into_iter()
            .for_each(|one| scene.world.add(one).unwrap());
    }
    scene
}

#[test]
fn the_barrier_is_minimal_and_the_removals_are_all_that_help() {
    let (mut random, mut with_a_choice) = (Pcg64::seed_from_u64(3), 0);
    for _ in 0..300 {
        let scene = random_scene(&mut random);
        let Some(why) = explain(&scene) else {
            assert!(cost_with(&scene, |_| true).is_some());
            continue;
        };
        assert!(why.complete && cost_with(&scene, |index| why.barrier.contains(&index)).is_none());
        for spared in &why.barrier {
            let keeps = |index| index != *spared && why.barrier.contains(&index);
            assert!(cost_with(&scene, keeps).is_some());
        }
        let each = 0..scene.world.obstacles().len();
        let helps = each.filter_map(|gone| Some((gone, cost_with(&scene, |index| index != gone)?)));
        let mut expected: Vec<(usize, f64)> = helps.collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        let removals = why.removals.iter().map(|one| (one.obstacle, one.cost));
        assert_eq!(removals.collect::<Vec<_>>(), expected);
        assert_eq!(
            why.opened.map(|route| route.cost()),
            (expected.first().map(|best| best.1)).or(why.smallest.map(|set| set.cost))
        );
        with_a_choice += usize::from(expected.len() > 1);
    }
    assert!(with_a_choice > 10, "{with_a_choice}");
}

/// A corridor that a line of guards closes.
fn line_of_guards(count: i64) -> Scene {
    let mut world = World::default();
    world.set_grid(Some(Grid::new(3, count as usize).unwrap()));
    let guards = (0..count).map(|y| Guard::new(Cell::new(1, y)).unwrap());
    guards.for_each(|guard: Placed| world.add(guard).unwrap());
    let mut scene = Scene::from(world);
    (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(2, 0)]);
    scene
}

#[test]
fn past_the_work_limit_the_lists_are_incomplete() {
    let why = explain(&line_of_guards(1200)).unwrap();
    assert!(!why.complete && !why.removals.is_empty() && why.barrier.len() < 1200);
}

#[test]
fn an_explanation_can_be_cancelled() {
    let cancelled = line_of_guards(5).explain(&AtomicBool::new(true));
    assert_eq!(cancelled, Err(SearchError::Cancelled));
}

#[test]
fn in_an_endless_world_a_barrier_holds_just_the_obstacles_that_cut_the_way() {
    let mut scene = Scene::default();
    let far = Sensor::new(Cell::new(50, 50), 9.0);
    let guards =
        [(0, -1), (0, 1), (1, 1), (1, 0), (-1, 0)].map(|(x, y)| Guard::new(Cell::new(x, y)));
    for obstacle in std::iter::once(far).chain(guards) {
        scene.world.add(obstacle.unwrap()).unwrap();
    }
    (scene.start, scene.objectives) = (Some(Cell::new(-500, 9)), vec![Cell::new(0, 0)]);
    assert_eq!(explain(&scene).unwrap().barrier, [1, 2, 4, 5]);
    scene.objectives = vec![Cell::new(9, 9)];
    assert_eq!(explain(&scene), None);
}
