//! What to remove, and the chokepoints, against trying every choice.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use gridwright_planner::{Cell, Guard, Key, Plan, Rect, Scene, Watch};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::oracle::{Level, any};
use crate::{plan, rounds};

fn cost_without(scene: &Scene, removed: &[usize]) -> Option<f64> {
    let mut scene = scene.clone();
    removed
        .iter()
        .rev()
        .for_each(|&index| drop(scene.world.remove(index)));
    plan(&scene).route().map(|route| route.cost())
}

#[test]
fn the_smallest_set_opens_the_way_and_no_smaller_one_does() {
    let mut larger_sets = 0;
    for seed in rounds(400) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let level = Level::random(random);
        let (mut scene, cells) = (level.scene(), Vec::from_iter(level.cells()));
        (0..2).for_each(|_| {
            scene
                .world
                .add(Guard::new(any(random, &cells)).unwrap())
                .unwrap()
        });
        let Some(why) = scene.explain(&AtomicBool::new(false)).unwrap() else {
            assert!(matches!(plan(&scene), Plan::Found(_)));
            continue;
        };
        let all = scene.world.obstacles();
        let choices =
            Vec::from_iter((0..all.len()).filter(|&index| all[index].downcast::<Key>().is_none()));
        let subset = |bits: u32| {
            Vec::from_iter(
                (0..choices.len())
                    .filter(|at| bits >> at & 1 == 1)
                    .map(|at| choices[at]),
            )
        };
        let mut sets = Vec::from_iter((0..1 << choices.len()).map(subset));
        sets.sort_by_key(Vec::len);
        let least = sets
            .iter()
            .find(|set| cost_without(&scene, set).is_some())
            .map(Vec::len);
        assert!(why.complete);
        assert_eq!(
            why.smallest.as_ref().map(|set| set.obstacles.len()),
            least,
            "seed {seed}"
        );
        let singles = choices
            .iter()
            .filter(|&&one| cost_without(&scene, &[one]).is_some());
        assert_eq!(
            BTreeSet::from_iter(why.removals.iter().map(|one| &one.obstacle)),
            singles.collect()
        );
        if let Some(set) = why.smallest {
            assert_eq!(cost_without(&scene, &set.obstacles), Some(set.cost));
            larger_sets += u32::from(set.obstacles.len() > 1);
        }
    }
    assert!(larger_sets > 20, "{larger_sets}");
}

#[test]
fn a_chokepoint_is_a_cell_that_no_way_avoids() {
    let mut count = 0;
    for seed in rounds(500) {
        let level = Level::random(&mut Pcg64::seed_from_u64(seed));
        let joins =
            |from: Cell, ends: &[Cell], avoided: Option<Cell>| {
                let is_open = |cell: Cell| level.cost(cell).is_some();
                let (mut reached, mut left) = (BTreeSet::new(), vec![from]);
                while let Some(at) = left.pop() {
                    if is_open(at) && Some(at) != avoided && reached.insert(at) {
                        left.extend(Rect::around(at, 1).cells().filter(|to| {
                            to.x == at.x || to.y == at.y || level.passes_walls(at, *to)
                        }));
                    }
                }
                ends.iter().any(|end| reached.contains(end))
            };
        let has_way = |avoided: Option<Cell>| {
            let starts = [level.start].into_iter().chain(level.via.iter().copied());
            (starts.zip(level.via.chunks(1).chain([&level.objectives[..]])))
                .all(|(from, ends)| joins(from, ends, avoided))
        };
        let inner = level
            .cells()
            .filter(|cell| *cell != level.start && !level.objectives.contains(cell));
        let expected =
            BTreeSet::from_iter(inner.filter(|&cell| has_way(None) && !has_way(Some(cell))));
        let found = level.scene().chokepoints(Watch::default()).unwrap();
        assert_eq!(
            (found.len(), BTreeSet::from_iter(found)),
            (expected.len(), expected.clone()),
            "seed {seed}"
        );
        count += expected.len();
    }
    assert!(count > 200, "{count}");
}
