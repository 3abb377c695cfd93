//! Finds the reachable cells that are closest to objectives which cannot be reached.

use rstar::RTree;

use crate::search::surface::{BLOCKED, Surface};
use crate::{Cell, SearchError, Watch};

/// The cells that can be reached from the open `start` and are closest in a straight line to any
/// of the objectives, none of which can be reached itself.
///
/// A diagonal step needs both cells beside it, so it reaches nothing that straight ones do not.
pub(crate) fn closest_reachable(
    surface: &Surface,
    start: Cell,
    objectives: &[Cell],
    watch: Watch<'_>,
) -> Result<Vec<Cell>, SearchError> {
    let tree = RTree::bulk_load(objectives.iter().map(|cell| [cell.x, cell.y]).collect());
    let (mut least, mut closest) = (i64::MAX, Vec::new());
    let mut is_seen = vec![false; surface.len()];
    let mut front = vec![surface.position(start)];
    is_seen[front[0]] = true;
    while !front.is_empty() {
        watch.visit(front.len() as u64)?;
        for here in std::mem::take(&mut front) {
            let stride = surface.stride();
            let mut is_at_edge = false;
            for next in [here - stride, here + stride, here + 1, here - 1] {
                if surface.ground(next) == BLOCKED {
                    is_at_edge = true;
                } else if !std::mem::replace(&mut is_seen[next], true) {
                    front.push(next);
                }
            }
            // Any other cell has a reachable neighbour that is closer.
            if is_at_edge {
                let cell = surface.cell(here);
                let squared = |[x, y]: &[i64; 2]| (x - cell.x).pow(2) + (y - cell.y).pow(2);
                let distance = (tree.nearest_neighbor(&[cell.x, cell.y])).map_or(i64::MAX, squared);
                if distance < least {
                    least = distance;
                    closest.clear();
                }
                closest.extend((distance == least).then_some(cell));
            }
        }
    }
    Ok(closest)
}
