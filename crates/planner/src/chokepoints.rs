//! The cells that every way to the objective passes through.

use std::collections::BTreeSet;

use crate::search::surface::{Medium, Surface};
use crate::{Cell, Map, Rect, Scene, SearchError, Watch};

impl Scene {
    /// The cells, other than the ends, that every way through the waypoints to an objective passes
    /// through, in that order. Lookouts and doors do not count. It is empty if there is no way.
    ///
    /// ```
    /// use gridwright_planner::{Cell, Grid, Scene, Watch};
    ///
    /// let mut scene = Scene::default();
    /// scene.world.set_grid(Some(Grid::from_costs(3, 2, [1, 1, 1, 1, 0, 1])?));
    /// (scene.start, scene.objectives) = (Some(Cell::new(0, 0)), vec![Cell::new(2, 0)]);
    /// assert_eq!(scene.chokepoints(Watch::default())?, [Cell::new(1, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chokepoints(&self, watch: Watch<'_>) -> Result<Vec<Cell>, SearchError> {
        let (Some(start), world) = (self.start, self.world.unchanging_part()) else {
            return Ok(Vec::new());
        };
        (self.places()).try_for_each(|cell| cell.checked().map(drop))?;
        // Two rings of cells around an endless world's obstacles are as good as any more.
        let frame = || {
            (self.places().map(Rect::from).chain(world.bounds())).fold(start.into(), Rect::union)
        };
        let window = (self.travel.window(&world)?).unwrap_or_else(|| frame().grown(2));
        if window.area() > Map::CELL_LIMIT {
            return Err(SearchError::NeedsBox(
                "chokepoints across more than 25,000,000 cells",
            ));
        }
        let surface = Surface::new(
            &world,
            self.travel,
            Medium::at(&world, start),
            window,
            watch,
        )?;
        let (mut from, mut cells) = (start, Vec::new());
        for ends in self.via.chunks(1).chain([&self.objectives[..]]) {
            let Some(leg) = cut_vertices(&surface, from, ends, watch)? else {
                return Ok(Vec::new());
            };
            cells.extend(leg.into_iter().map(|position| surface.cell(position)));
            from = ends[0];
        }
        let mut left_out: BTreeSet<Cell> = self.objectives.iter().copied().chain([start]).collect();
        cells.retain(|&cell| left_out.insert(cell));
        Ok(cells)
    }
}

/// The positions that every way from a cell to any of the ends passes through, with the first.
///
/// It takes one path, and floods the rest of the surface from each of its cells in turn. A cell is
/// on every way if no flood from an earlier one has come out beyond it.
fn cut_vertices(
    surface: &Surface,
    from: Cell,
    ends: &[Cell],
    watch: Watch<'_>,
) -> Result<Option<Vec<usize>>, SearchError> {
    const END: u32 = u32::MAX;
    if surface.blocks(from) {
        return Ok(None);
    }
    let start = surface.position(from);
    let neighbours = |here: usize| {
        (surface.moves().headings().iter()).filter_map(move |&way| surface.step(here, way))
    };
    let open_ends =
        || (ends.iter().filter(|&&end| !surface.blocks(end))).map(|&end| surface.position(end));

    // A breadth-first search from the ends notes, for each cell, the next one toward them.
    let mut marks = vec![0; surface.len()];
    let mut front: Vec<usize> = open_ends().collect();
    front.iter().for_each(|&end| marks[end] = END);
    while marks[start] == 0 {
        watch.visit(front.len() as u64)?;
        if front.is_empty() {
            return Ok(None);
        }
        for here in std::mem::take(&mut front) {
            for next in neighbours(here) {
                if marks[next] == 0 {
                    marks[next] = here as u32;
                    front.push(next);
                }
            }
        }
    }
    let onward = |&here: &usize| (marks[here] != END).then(|| marks[here] as usize);
    let mut path: Vec<usize> = std::iter::successors(Some(start), onward).collect();
    path.pop();

    // Now a mark is a place on the path, counted from 1. A flooded cell counts as the first.
    marks.fill(0);
    open_ends().for_each(|end| marks[end] = END);
    (1..)
        .zip(&path)
        .for_each(|(place, &here)| marks[here] = place);
    let (mut furthest, mut cuts) = (1, Vec::new());
    for (place, &cell) in (1..).zip(&path) {
        watch.check_cancelled()?;
        cuts.extend((furthest == place).then_some(cell));
        let mut flood = vec![cell];
        while let Some(here) = flood.pop() {
            for next in neighbours(here) {
                furthest = furthest.max(marks[next]);
                if marks[next] == 0 {
                    marks[next] = 1;
                    flood.push(next);
                }
            }
        }
    }
    Ok(Some(cuts))
}
