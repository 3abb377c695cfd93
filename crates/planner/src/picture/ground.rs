//! The layers under the obstacles: costs, water, walls, the margin and the agent's reach.

use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path as Outline};

use super::canvas::{Canvas, rounded};
use super::legend::{LegendPanel, Sample};
use crate::{Cell, Grid, Rect, Tile};

const WALL: &str = "#b4b8c0";
/// A wall must be darker than the dearest of shaded costs, and dark where it may be a thin line.
const DARK_WALL: &str = "#4b5160";
/// A block with some wall in it, so that a wall is never too thin to see.
const SOME_WALL: &str = "#9ba0ab";
const WATER: &str = "#a9d3f0";
const GLASS: &str = "#8fe0dc";

/// The most shades of cost that the eye can match with the legend.
const SHADE_LIMIT: usize = 9;
const CHEAPEST: [f64; 3] = [255.0, 255.0, 255.0];
const DEAREST: [f64; 3] = [186.0, 124.0, 70.0];

/// Cells of one paint.
pub(super) struct Layer {
    class: &'static str,
    paint: String,
    meaning: String,
}

impl Layer {
    pub(super) fn new(class: &'static str, paint: &str, meaning: &str) -> Self {
        Self {
            class,
            paint: paint.to_owned(),
            meaning: meaning.to_owned(),
        }
    }
}

/// Draws each block of cells in the layer that `layer_of` gives, and lists the layers that show in
/// the legend. A block is one cell, unless cells are far too small to see.
pub(super) fn draw(
    canvas: &Canvas,
    layers: &[Layer],
    layer_of: impl Fn(Rect) -> Option<usize>,
    legend: &mut LegendPanel,
) -> Group {
    let (window, block) = (canvas.window, (1.0 / canvas.scale).max(1.0) as usize);
    let block_at = |x: i64, y: i64| {
        let last = Cell::new(x + block as i64 - 1, y + block as i64 - 1);
        Rect::spanning(Cell::new(x, y), window.nearest(last))
    };
    // Each run of blocks is a stroke one block wide, placed from the end of the layer's last one.
    let mut strokes = vec![(String::from("M0 .5"), 0, 0); layers.len()];
    for (row, y) in (0_i64..).zip(window.rows().step_by(block)) {
        let cells = window
            .columns()
            .step_by(block)
            .map(|x| layer_of(block_at(x, y)));
        let mut column = 0;
        for run in cells.collect::<Vec<_>>().chunk_by(PartialEq::eq) {
            let length = run.len() as i64;
            if let Some(layer) = run[0] {
                let (text, pen_column, pen_row) = &mut strokes[layer];
                let (east, south) = (column - *pen_column, row - *pen_row);
                write!(text, "m{east} {south}h{length}").expect("a string takes any text");
                (*pen_column, *pen_row) = (column + length, row);
            }
            column += length;
        }
    }
    let [left, top, ..] = canvas.area_of(window, 0.0).map(rounded);
    let placed = format!(
        "translate({left} {top}) scale({})",
        canvas.scale * block as f64
    );
    let mut group = Group::new()
        .set("transform", placed)
        .set("fill", "none")
        .set("shape-rendering", "crispEdges");
    for (layer, (text, ..)) in layers
        .iter()
        .zip(strokes)
        .filter(|(_, stroke)| stroke.1 > 0)
    {
        let outline = Outline::new().set("class", layer.class).set("d", text);
        group.append(outline.set("stroke", layer.paint.as_str()));
        legend.add(Sample::Area(layer.paint.clone()), &layer.meaning);
    }
    group
}

/// Draws the tiles of a grid, or just its walls and glass, to go over what covers them.
pub(super) fn draw_grid(
    canvas: &Canvas,
    grid: &Grid,
    walls_only: bool,
    legend: &mut LegendPanel,
) -> Group {
    let bands = cost_bands(grid);
    let wall = if bands.len() > 1 || !canvas.shows_cells() {
        DARK_WALL
    } else {
        WALL
    };
    let mut layers = vec![
        Layer::new("wall", wall, "wall"),
        Layer::new("water", WATER, "water"),
        Layer::new("glass", GLASS, "glass"),
        Layer::new("some-wall", SOME_WALL, "partly wall"),
    ];
    layers.extend((0..).zip(&bands).map(|(index, &(least, most))| {
        let depth = f64::from(index) / (bands.len() as f64 - 1.0).max(1.0);
        let channel = |at: usize| (CHEAPEST[at] + depth * (DEAREST[at] - CHEAPEST[at])) as u8;
        Layer {
            class: "cost",
            paint: format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2)),
            meaning: match least == most {
                true => format!("cost {}", brief(least)),
                false => format!("cost {} to {}", brief(least), brief(most)),
            },
        }
    }));
    let is_plain = bands == [(1.0, 1.0)];
    let layer_of = |block: Rect| match grid.tile(block.top_left()) {
        Tile::Wall => Some(0),
        Tile::Glass => Some(2),
        Tile::Water | Tile::Ground(_) if walls_only => None,
        Tile::Water => Some(1),
        Tile::Ground(_) if block.area() > 1 && grid.touches(block) => Some(3),
        Tile::Ground(_) if is_plain => None,
        Tile::Ground(cost) => Some(3 + bands.partition_point(|&(least, _)| least <= cost)),
    };
    draw(canvas, &layers, layer_of, legend)
}

/// The least and the greatest cost of each shade. A few costs get a shade each, and more share
/// shades that are spaced by equal factors.
fn cost_bands(grid: &Grid) -> Vec<(f64, f64)> {
    let mut costs: Vec<f64> = Vec::new();
    for tile in grid.tiles() {
        match tile {
            Tile::Ground(cost) if !costs.contains(&cost) => costs.push(cost),
            _ => continue,
        }
        if costs.len() > SHADE_LIMIT {
            let (least, most) = grid.cost_range().unwrap_or((1.0, 1.0));
            let factor = (most.ln() - least.ln()) / SHADE_LIMIT as f64;
            let edge = |index: usize| match index {
                0 => least,
                _ => (least.ln() + factor * index as f64).exp(),
            };
            return (0..SHADE_LIMIT)
                .map(|index| (edge(index), edge(index + 1)))
                .collect();
        }
    }
    costs.sort_by(f64::total_cmp);
    costs.into_iter().map(|cost| (cost, cost)).collect()
}

/// A number to three significant digits, or whole if it has more in front of its point.
pub(super) fn brief(number: f64) -> String {
    match number.abs() {
        100.0.. => format!("{number:.0}"),
        1e-6.. | 0.0 => format!("{number:.2e}")
            .parse()
            .unwrap_or(number)
            .to_string(),
        _ => format!("{number:.2e}"),
    }
}
