//! The places and lengths of a world file, which are in cells or in metres.

use serde_json::value::RawValue;

use super::json::{Object, list, number, text};
use crate::{Argument, Cell, Georeference, Invalid};

/// The most places in a list.
const PLACE_LIMIT: usize = 1_000_000;

/// What a world file is read with. See [`Scene::from_json_with`](crate::Scene::from_json_with).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldOptions {
    /// Where the grid under the obstacles lies.
    pub georeference: Option<Georeference>,
    /// Whether a grid in the file takes the place of that one, and not the other way round.
    pub keeps_own_grid: bool,
    /// Whether the user gives other places in metres. Obstacles in a file that states neither a
    /// version nor a unit are then refused, since they may have been meant either way.
    pub user_has_metres: bool,
}

/// What the numbers of a file count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Cells,
    Metres(Georeference),
}

impl Unit {
    pub(super) fn of(
        file: &Object<'_>,
        georeference: Option<Georeference>,
    ) -> Result<Self, Invalid> {
        let unit = file.optional("unit", |unit| {
            match text(unit)?.trim().to_lowercase().as_str() {
                "cells" => Ok(Self::Cells),
                "metres" | "meters" => georeference.map(Self::Metres).ok_or_else(|| {
                    Invalid::new("metres need a ROS map, which gives the size of a cell")
                        .with_remedy([Argument::Grid], "with its .yaml")
                }),
                _ => Err(Invalid::new(r#"it must be "cells" or "metres""#)),
            }
        })?;
        Ok(unit.unwrap_or(Self::Cells))
    }

    /// Reads `[X, Y]`. Scripts often write a whole number as `3.0`, which will do.
    pub(super) fn cell(self, json: &RawValue) -> Result<Cell, Invalid> {
        match (self, serde_json::from_str::<[f64; 2]>(json.get())) {
            (Self::Metres(metres), Ok([x, y])) => metres.cell_at(x, y),
            (Self::Metres(_), Err(_)) => {
                Err(Invalid::new("a place is two numbers, written [X, Y]"))
            }
            (Self::Cells, Ok([x, y])) if x.fract() == 0.0 && y.fract() == 0.0 => {
                Cell::new(x as i64, y as i64).checked()
            }
            (Self::Cells, _) => Err(Invalid::new("a cell is two whole numbers, written [X, Y]")),
        }
    }

    /// Reads one place, or a list of them.
    pub(super) fn cells(self, json: &RawValue) -> Result<Vec<Cell>, Invalid> {
        let inside = json.get().strip_prefix('[').unwrap_or_default();
        if !inside.trim_start().starts_with(['[', ']']) {
            return Ok(vec![self.cell(json)?]);
        }
        let items = list(json, PLACE_LIMIT, "cells")?;
        items.into_iter().map(|item| self.cell(item)).collect()
    }

    /// Reads one place or a list of them, as points that need not be the centres of cells.
    pub(super) fn points(self, json: &RawValue) -> Result<Vec<[f64; 2]>, Invalid> {
        let points = serde_json::from_str(json.get())
            .or_else(|_| serde_json::from_str(json.get()).map(|only| vec![only]))
            .map_err(|_| Invalid::new("a point is two numbers, written [X, Y]"))?;
        Ok(match self {
            Self::Cells => points,
            Self::Metres(metres) => points.iter().map(|&[x, y]| metres.point_at(x, y)).collect(),
        })
    }

    /// Reads a length, and gives it in cells.
    pub(super) fn length(self, json: &RawValue) -> Result<f64, Invalid> {
        number(json).map(|length| match self {
            Self::Cells => length,
            Self::Metres(metres) => metres.to_cells(length),
        })
    }
}
