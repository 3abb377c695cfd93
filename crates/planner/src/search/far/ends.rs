//! The best path of a scene: a run from the start, with help from the objective's end.

use super::run::{Outcome, Run};
use super::scene::Scene;
use super::stretches::Flood;
use crate::SearchError;
use crate::search::Query;
use crate::search::terrain::Effort;

/// The most walked cells that a search may hold, at 17 bytes each.
pub(crate) const CELL_LIMIT: usize = 100_000_000;

/// How many nodes are expanded for each stretch that the flood from the objective takes.
const FLOOD_PACE: u32 = 8;

/// How many nodes each of two runs expands in its turn.
const TURN: u32 = 32;

/// The best path of a scene whose ends are unblocked, if it has one that takes at most `ceiling`.
pub(super) fn best_path(
    scene: &Scene<'_>,
    query: Query<'_>,
    ceiling: Effort,
) -> Result<Option<Outcome>, SearchError> {
    let mut run = Run::new(scene, query, ceiling);
    if scene.walks_any {
        let (from, to) = (query.to, query.from);
        let back = Run::new(scene, Query { from, to, ..query }, Effort::ENDLESS);
        search_from_both_ends(&mut run, back)?;
    } else {
        search_with_flood(&mut run, query)?;
    }
    run.outcome()
}

/// The flood soon ends the search for an objective that is shut in.
fn search_with_flood(run: &mut Run<'_>, query: Query<'_>) -> Result<(), SearchError> {
    let [Ok(start), Ok(objective)] = [query.from, query.to].map(|end| run.stretches.holding(end))
    else {
        return Ok(());
    };
    let mut flood = Flood::new(start, objective);
    while run.advance(FLOOD_PACE)? && !flood.runs_dry(&mut run.stretches) {}
    Ok(())
}

/// A lone run that has gone round one zone turns back into every zone behind it, since it cannot
/// know that it must come out again. The run from the objective knows. The two take turns until
/// they have met, and then the first goes on, through just the tiles that a best path may cross.
///
/// Where they meet affects only the time: `back` gives a ceiling and floors, and never the path.
fn search_from_both_ends<'a>(run: &mut Run<'a>, back: Run<'a>) -> Result<(), SearchError> {
    let mut back = Some(back);
    while run.advance(TURN)? {
        if run.cell_count() + back.as_ref().map_or(0, Run::cell_count) > CELL_LIMIT {
            return Err(SearchError::TooManyCells);
        }
        if let Some(opposite) = &mut back {
            let goes_on = opposite.advance(TURN)?;
            run.meet(opposite);
            if let Some(done) = back.take_if(|back| !goes_on || run.has_closed_with(back)) {
                run.learn(done);
            }
        }
    }
    Ok(())
}
