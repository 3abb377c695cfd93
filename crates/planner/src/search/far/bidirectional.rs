//! One round of the far search: A* from the start, with help from the objective's end.

use super::astar::{AStar, Graph};
use super::cost::Cost;
use super::free_space::FreeSpace;
use super::intervals::{Flood, Intervals};
use super::tiles::Tiles;
use super::trace::trace;
use crate::search::Query;
use crate::search::graph_search::Side;
use crate::{Route, SearchError};

/// How many steps the search takes for each interval that the flood from the objective takes.
const FLOOD_PACE: u32 = 12;

/// How many steps each of two searches takes in its turn.
const TURN: u32 = 1024;

/// An interval takes about as long to find as this many cells take to walk.
const CELLS_PER_INTERVAL: usize = 32;

/// The best path of one round.
pub(super) struct Best {
    pub(super) path: Route,
    /// What it costs beyond the steps of a straight way, with both ends as plain ground.
    pub(super) excess: Cost,
    /// What the round took, counted in walked cells.
    pub(super) work: u64,
}

/// The best path between unblocked ends, if there is one whose excess is at most `ceiling`.
pub(super) fn best_path(
    space: &FreeSpace<'_>,
    query: Query<'_>,
    ceiling: Cost,
    cell_limit: usize,
) -> Result<Option<Best>, SearchError> {
    let ends = [query.from, query.to];
    let graph = &mut Graph {
        space,
        intervals: Intervals::new(space, ends),
        tiles: Tiles::new(space, ends),
    };
    let mut forward = AStar::new(graph, Side::Forward, ends, ceiling);
    if space.walks_any {
        search_from_both_ends(&mut forward, graph, query, cell_limit)?;
    } else {
        search_with_flood(&mut forward, graph, query)?;
    }
    let Some((waypoints, excess)) = forward.waypoints(graph) else {
        return Ok(None);
    };
    Ok(Some(Best {
        path: trace(&waypoints, query)?,
        excess,
        work: (graph.tiles.cell_count() + graph.intervals.len() * CELLS_PER_INTERVAL) as u64,
    }))
}

/// The flood soon ends the search for an objective that is shut in.
fn search_with_flood(
    forward: &mut AStar,
    graph: &mut Graph<'_>,
    query: Query<'_>,
) -> Result<(), SearchError> {
    let [Ok(start), Ok(objective)] = [query.from, query.to].map(|end| graph.intervals.holding(end))
    else {
        return Ok(());
    };
    let mut flood = Flood::new(start, objective);
    while forward.advance(graph, FLOOD_PACE) && !flood.runs_dry(&mut graph.intervals) {
        query.watch.check_cancelled()?;
    }
    Ok(())
}

/// A lone search that has gone round one zone turns back into every zone behind it, since it cannot
/// know that it must come out again. The search from the objective knows. The two take turns until
/// they have met, and then the first goes on, through just the tiles that a best path may cross.
///
/// Where they meet affects only the time: the backward search gives bounds, and never the path.
fn search_from_both_ends(
    forward: &mut AStar,
    graph: &mut Graph<'_>,
    query: Query<'_>,
    cell_limit: usize,
) -> Result<(), SearchError> {
    let ends = [query.to, query.from];
    let mut backward = Some(AStar::new(graph, Side::Backward, ends, forward.ceiling));
    let mut counted = 0;
    while forward.advance(graph, TURN) {
        let cells = graph.tiles.cell_count();
        if cells > cell_limit {
            return Err(SearchError::TooManyCells);
        }
        query
            .watch
            .visit((cells - std::mem::replace(&mut counted, cells)) as u64)?;
        if let Some(search) = &mut backward {
            let goes_on = search.advance(graph, TURN);
            if !goes_on && !search.has_finished() {
                break;
            }
            forward.ceiling = forward.ceiling.min(search.ceiling);
            if !goes_on || graph.tiles.levels.iter().sum::<u64>() >= forward.ceiling.total {
                backward = None;
            }
        }
    }
    Ok(())
}
