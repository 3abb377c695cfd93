//! When a search trains a [`Guide`]. Most end long before. One that goes on stops to train, and then
//! starts again from the root with all that it has proved.

use super::training::Training;
use super::{Compiled, NullWindow, RootResult, SearchContext, root};
use crate::SolveError;
use crate::board::Shape;
use crate::guide::Guide;

/// How long a search goes without a guide, and how long it then trains one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    plain_nodes: u64,
    games: u64,
}

impl Schedule {
    /// Both parts take minutes. A guide saves half to two thirds of the nodes of a shorter search,
    /// which does not pay for its training.
    pub const USUAL: Self = Self {
        plain_nodes: 400_000_000,
        games: 2_000_000,
    };

    /// Searches `root` for a caller.
    pub fn search<S: Shape>(
        self,
        context: &SearchContext,
        compiled: &Compiled<S>,
        root: &NullWindow<S>,
    ) -> Result<RootResult, SolveError> {
        let mut guide: Option<Guide> = None;
        loop {
            let last_node = match guide {
                None if !S::IS_STANDARD => context.nodes().saturating_add(self.plain_nodes),
                _ => u64::MAX,
            };
            if let Some(answer) =
                root::search_until(context, compiled, root, guide.as_ref(), last_node)?
            {
                return Ok(answer);
            }
            guide = Some(Training::new(context, compiled, root).run(self.games));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::*;
    use crate::board::{AssetSet, Large, Medium, Small, Word};
    use crate::machine::Portable;
    use crate::search::parallel::POLL_NODES;
    use crate::search::{Shared, Tables};
    use crate::{Limits, Position, Size};

    fn shared<S: Shape>(threads: usize) -> Shared {
        let tables = Tables::new(1 << 20, threads, S::Assets::WORDS).unwrap();
        Shared::new(tables, threads.try_into().unwrap())
    }

    /// By how much a new guide favours the first player after each first play.
    fn trained<S: Shape>(shape: &S, target: i32, threads: usize, games: u64) -> Vec<f32> {
        let shared = shared::<S>(threads);
        let window = NullWindow::new(
            shape,
            shape.layout().node_of(S::Word::NONE, S::Word::NONE),
            target,
        );
        let context = SearchContext::new(&shared, Limits::NONE);
        let guide = Training::new(&context, &Compiled::new(*shape, Portable), &window).run(games);
        let (layout, root) = (guide.layout(), window.turn(guide.layout()));
        let plays = crate::guide::GuideKernel::plays(&Portable, &guide, &root, layout.cells);
        let (mover, opponent) = (root.mover(), root.mover().other());
        let lead = |play: &crate::guide::Play| play.costs.of(opponent) - play.costs.of(mover);
        plays.iter().map(lead).collect()
    }

    /// Compares guided and plain searches of random positions with so many `empty` cells.
    fn check<S: Shape + Debug>(new: fn(Size) -> S, (rows, cols): (usize, usize), empty: usize) {
        let size = Size::new(rows, cols).unwrap();
        let (shape, mut random) = (new(size), Pcg64::seed_from_u64(7));
        let mut guided_searches = 0;
        while guided_searches < 3 {
            let mut position = Position::empty(size);
            let node = |position: &Position| position.node(shape.layout());
            for _ in 0..20 * size.cells() {
                let column = size.columns().choose(&mut random).unwrap();
                if let Ok(next) = position.play(column)
                    && next.discs() + empty <= size.cells()
                    && shape
                        .layout()
                        .first_bounds(&node(&next))
                        .decide(1)
                        .is_none()
                {
                    position = next;
                }
            }
            if position.discs() + empty < size.cells() {
                continue;
            }
            let root = NullWindow::new(&shape, node(&position), random.random_range(-1..=2));
            let search = |threads, plain_nodes| {
                let shared = shared::<S>(threads);
                let context = SearchContext::new(&shared, Limits::NONE);
                let schedule = Schedule {
                    plain_nodes,
                    games: 100,
                };
                let answer = schedule.search(&context, &Compiled::new(shape, Portable), &root);
                (answer.unwrap().bound >= root.target, context.nodes())
            };
            let (plain, nodes) = search(1, u64::MAX);
            if nodes > 2 * POLL_NODES {
                assert_eq!(search(1, 0).0, plain, "{position:?}");
                assert_eq!(search(2, 0).0, plain, "{position:?}");
                guided_searches += 1;
            }
        }
    }

    #[test]
    fn a_guide_changes_no_result() {
        check(Small::<8>::new, (6, 6), 28);
        check(Small::<16>::new, (4, 9), 28);
        check(Medium::<8>::new, (8, 8), 34);
        check(Large::new, (9, 9), 40);
    }

    #[test]
    fn a_guide_learns_that_the_first_player_draws_5x5_and_cannot_win() {
        let shape = Small::<8>::new(Size::new(5, 5).unwrap());
        let lead_in_the_middle = |target| trained(&shape, target, 1, 12_000)[2];
        let leads = [0, 1].map(lead_in_the_middle);
        assert!(leads[0] > 5.0 && leads[1] < -5.0, "{leads:?}");
    }

    #[test]
    fn a_guide_is_the_same_on_any_number_of_threads() {
        let shape = Small::<8>::new(Size::new(6, 6).unwrap());
        assert_eq!(trained(&shape, 0, 1, 500), trained(&shape, 0, 3, 500));
    }

    #[test]
    fn training_stops_at_the_limits_of_the_search() {
        let size = Size::new(8, 8).unwrap();
        let (shape, shared) = (Medium::<8>::new(size), shared::<Medium<8>>(2));
        let root = NullWindow::new(&shape, Position::empty(size).node(shape.layout()), 0);
        let context = SearchContext::new(&shared, Limits::NONE.nodes(20_000));
        let schedule = Schedule {
            plain_nodes: 0,
            games: 1 << 40,
        };
        let result = schedule.search(&context, &Compiled::new(shape, Portable), &root);
        assert_eq!(result.unwrap_err(), SolveError::OutOfNodes);
        assert!(context.nodes() < 40_000);
    }
}
