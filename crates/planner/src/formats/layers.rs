//! What the files of level editors share: named layers, whose cells each hold a tile or none.

use std::collections::HashMap;

use super::grid_file::GridFile;
use super::legend::Legend;
use super::lookup::Lookup;
use crate::error::quoted;
use crate::grid::GridBuilder;
use crate::{Argument, Invalid, Tile};

/// The most names that a refusal lists.
const LISTED_LIMIT: usize = 100;

/// The item that has the wanted name, or the only one. `noun` says what the items are.
///
/// A name that comes again gets a count, as in `Walls (2)`. Letter case, and the folder in a name
/// such as `Group/Walls`, matter only where they tell two items apart.
pub(super) fn choose<T>(
    mut items: Vec<(String, T)>,
    wanted: &Option<String>,
    noun: &str,
    argument: fn(String) -> Argument,
) -> Result<T, Invalid> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for (name, _) in &mut items {
        let count = counts
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if *count > 1 {
            *name = format!("{name} ({count})");
        }
    }
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut found = (0..items.len()).filter(|&index| fits(&items[index].0));
        found.next().filter(|_| found.next().is_none())
    };
    let index = match wanted {
        None => only(&|_| true),
        Some(wanted) => only(&|name| name == wanted).or_else(|| {
            let wanted = wanted.trim().to_lowercase();
            let in_folder = format!("/{wanted}");
            only(&|name| {
                name.trim().to_lowercase() == wanted || name.to_lowercase().ends_with(&in_folder)
            })
        }),
    };
    if let Some(index) = index {
        return Ok(items.swap_remove(index).1);
    }
    let refusal = Invalid::new(match (wanted, items.len()) {
        (_, 0) => format!("it has no {noun}"),
        (Some(wanted), _) => format!("it has no one {noun} named {}", quoted(wanted)),
        (None, count) => format!("it has {count} {noun}s"),
    });
    let names = items.into_iter().take(LISTED_LIMIT);
    Err(names.fold(refusal, |refusal, (name, _)| {
        refusal.with_remedy([argument(name)], "")
    }))
}

/// The grid of a layer. A cell without a tile is free, and any other is wall, unless the legend
/// says otherwise. `blank` is the number that the format writes for no tile.
pub(super) fn read_layer(
    [width, height]: [usize; 2],
    numbers: &[u32],
    blank: u32,
    legend: &Legend,
) -> Result<GridFile, Invalid> {
    let (mut grid, legend) = (GridBuilder::new(width, height)?, Lookup::new(legend, &[]));
    if numbers.len() != width * height {
        return Err(Invalid::new(format!(
            "the layer is {width} by {height} cells, but its data has {}",
            numbers.len()
        )));
    }
    for run in numbers.chunk_by(|a, b| a == b) {
        let named = legend.number(run[0].into());
        let tile = match run[0] == blank {
            true => named.or_else(|| legend.empty()).unwrap_or(Tile::FREE),
            false => named.or_else(|| legend.other()).unwrap_or(Tile::Wall),
        };
        run.iter().for_each(|_| grid.push(tile));
    }
    GridFile::new(grid.finish(), &legend)
}
