//! Finds the lightest path in a [`Graph`] of corners, whatever the moves.
//!
//! A query is answered at once by A*. When it pays, the graph is contracted into a hierarchy whose
//! searches are stored as hub labels, and later each cell's edges are listed. The path is the same
//! at every stage.

mod a_star;
mod contraction;
mod end_edges;
mod graph;
mod hierarchy;
mod hierarchy_query;
mod hub_labels;
mod numbering;

pub(super) use self::graph::{
    ANY_REACH, Bearing, Graph, LEAST_TOLL, Point, SIDE_LIMIT, Side, Weight,
};
pub(super) use self::numbering::{Node, Numbering};

use self::a_star::AStar;
use self::contraction::Contraction;
use self::end_edges::EndEdges;
use self::hierarchy::Hierarchy;
use self::hierarchy_query::{HierarchyQuery, Prepared};
use self::hub_labels::{HubLabels, Labelling};
use super::preprocessing::{Budget, LazyPreprocessing, QueriesLeft, Work};
use crate::{SearchError, Watch};

/// The most work that a hierarchy may take for each cell. A contrived grid that needs more is
/// searched without one.
const WORK_LIMIT_PER_CELL: Work = 20_000;

/// The work that each stage takes for each node and side on an easy grid.
const NODE_WORK: Work = 3000;

/// About the work of finding the edges of both ends of a query.
const ENDS_WORK: Work = 3000;

/// What has been prepared for one graph.
#[derive(Clone, Default)]
pub(super) struct GraphSearch {
    labelled: LazyPreprocessing<(Hierarchy, HubLabels), Partial>,
    end_edges: LazyPreprocessing<EndEdges, EndEdges>,
}

/// How far the work on a hierarchy and its labels has come.
#[derive(Default)]
struct Partial {
    contraction: Option<Contraction>,
    hierarchy: Option<Hierarchy>,
    labelling: Option<Labelling>,
}

/// Tables that one thread reuses for its queries.
#[derive(Default)]
pub(crate) struct Scratch {
    a_star: AStar,
    hierarchy_query: HierarchyQuery,
    /// The nodes of the path that was found last.
    pub(super) points: Vec<Point>,
    /// What the last search took, if it was A*.
    pub(super) work: Work,
}

impl GraphSearch {
    /// Prepares what is expected to pay, for a graph of about so many nodes.
    pub(super) fn prepare(
        &self,
        graph: impl Graph,
        nodes: usize,
        queries_left: QueriesLeft,
        watch: Watch<'_>,
    ) -> Result<(), SearchError> {
        let price = || NODE_WORK * (nodes * graph.sides()) as Work;
        let limit = WORK_LIMIT_PER_CELL * (graph.size().0 * graph.size().1) as Work;
        let build = |partial: &mut Option<Partial>, budget: &mut Budget<'_>| {
            budget.limit = limit;
            let partial = partial.get_or_insert_default();
            let hierarchy = match &mut partial.hierarchy {
                Some(hierarchy) => hierarchy,
                none => none.insert(Hierarchy::new(graph, &mut partial.contraction, budget)?),
            };
            let labels = HubLabels::new(hierarchy, &mut partial.labelling, budget)?;
            Ok((partial.hierarchy.take().expect("it has been built"), labels))
        };
        (self.labelled).build_if_worthwhile(queries_left, price, watch, build)?;
        let Some((hierarchy, _)) = self.labelled.get() else {
            return Ok(());
        };
        let price = || price() + (graph.size().0 * graph.size().1) as Work;
        (self.end_edges).build_if_worthwhile(queries_left, price, watch, |partial, budget| {
            budget.limit = limit;
            EndEdges::new(graph, hierarchy, partial, budget)
        })
    }

    /// Puts the nodes of the lightest path in `scratch.points`, and tells which objective it
    /// reaches. A path has at least one node.
    #[inline]
    pub(super) fn search<G: Graph>(
        &self,
        graph: G,
        from: G::End,
        objectives: &[G::End],
        watch: Watch<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<usize>, SearchError> {
        let points = &mut scratch.points;
        points.clear();
        scratch.work = 0;
        if let (Some((hierarchy, labels)), &[to]) = (self.labelled.get(), objectives) {
            let prepared = Prepared {
                hierarchy,
                labels,
                end_edges: self.end_edges.get(),
            };
            let is_found = (scratch.hierarchy_query).search(graph, prepared, [from, to], points);
            self.end_edges.record(ENDS_WORK);
            return Ok(is_found.then_some(0));
        }
        let reached = (scratch.a_star).search(graph, (from, objectives), watch, points)?;
        scratch.work = scratch.a_star.work;
        self.labelled.record(scratch.work);
        Ok(reached)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use crate::{Cell, Grid, Moves, Planner, RouteQuery, Travel, World};

    #[test]
    fn labels_for_only_the_highest_nodes_change_no_answer() {
        let mut random = Pcg64::seed_from_u64(1);
        for moves in [Moves::Four, Moves::Eight, Moves::Any].repeat(4) {
            let mut costs =
                Vec::from_iter((0..50 * 50).map(|_| u8::from(random.random_bool(0.94))));
            costs[1275] = if moves == Moves::Any { 1 } else { 5 };
            let mut world = World::default();
            world.set_grid(Some(Grid::from_costs(50, 50, costs).unwrap()));
            let travel = Travel::default().with_moves(moves);
            let [mut plain, mut prepared] =
                [(); 2].map(|()| Planner::with_travel(&world, travel).unwrap());
            prepared.prepare();
            for _ in 0..150 {
                let [x, y, to_x, to_y] = [(); 4].map(|()| random.random_range(0..50));
                let query = RouteQuery::new(Cell::new(x, y), Cell::new(to_x, to_y));
                assert_eq!(prepared.route(&query), plain.route(&query));
            }
        }
    }
}
