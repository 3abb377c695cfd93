//! The cell-by-cell search, for small boxes and for grids with slow cells.

use super::Query;
use super::buckets::Buckets;
use super::terrain::{Effort, Terrain};
use crate::{Direction, Path, SearchError};

/// The first of the best paths in the dictionary order N, S, E, W. Both ends must be unblocked.
pub(crate) fn search(terrain: &Terrain, query: Query<'_>) -> Result<Option<Path>, SearchError> {
    let window = terrain.window();
    let to_go = efforts_to_objective(terrain, query)?;
    let whole = to_go[window.position(query.from)];
    if whole == Effort::ENDLESS {
        return Ok(None);
    }
    let mut path = Path::at(query.from);
    while path.end() != query.to {
        let here = path.end();
        let best = Direction::ALL
            .map(|way| here.moved(way, 1))
            .into_iter()
            .find(|&next| {
                let step = terrain.ground(next).effort();
                step.is_some_and(|step| {
                    step + to_go[window.position(next)] == to_go[window.position(here)]
                })
            });
        path.extend_to(best.expect("a reached cell was reached from a neighbour"));
    }
    Ok(Some(path.costing(whole.cost)))
}

/// A* backward from the objective. It goes on through ties, so the effort is exact for every cell
/// of every best path.
fn efforts_to_objective(terrain: &Terrain, query: Query<'_>) -> Result<Vec<Effort>, SearchError> {
    let window = terrain.window();
    let mut to_go = vec![Effort::ENDLESS; window.area() as usize];
    to_go[window.position(query.to)] = Effort::steps(0);
    let mut open = Buckets::new();
    open.push(Effort::steps(query.to.steps_to(query.from)), query.to);
    while let Some((bound, cell)) = open.pop() {
        query.check_cancelled()?;
        if bound > to_go[window.position(query.from)] {
            break;
        }
        let rest = to_go[window.position(cell)];
        let is_stale = bound != rest + Effort::steps(cell.steps_to(query.from));
        let Some(step) = terrain.ground(cell).effort().filter(|_| !is_stale) else {
            continue;
        };
        for before in Direction::ALL.map(|way| cell.moved(way, 1)) {
            if terrain.ground(before).effort().is_some()
                && rest + step < to_go[window.position(before)]
            {
                to_go[window.position(before)] = rest + step;
                open.push(
                    rest + step + Effort::steps(before.steps_to(query.from)),
                    before,
                );
            }
        }
    }
    Ok(to_go)
}
