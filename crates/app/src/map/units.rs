//! Places, lengths and costs as the user gives and gets them: in cells, or in metres.

use gridwright_planner::{Argument, Cell, CostText, Georeference, Invalid, Rect, Route, Scene};

/// What the user's numbers count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Units {
    /// Cells, with Y down.
    #[default]
    Cells,
    /// Metres in a ROS map's own frame, with Y up.
    Metres(Georeference),
}

impl Units {
    /// Metres if they are wanted, which takes a scene on a ROS map.
    pub fn of(scene: &Scene, in_metres: bool) -> Result<Self, Invalid> {
        match scene.georeference {
            _ if !in_metres => Ok(Self::Cells),
            Some(georeference) => Ok(Self::Metres(georeference)),
            None => Err(
                Invalid::new("metres need a ROS map, which gives the size of a cell")
                    .with_remedy([Argument::Grid], "with its .yaml"),
            ),
        }
    }

    /// What ties cells to metres, if these are metres.
    pub fn georeference(self) -> Option<Georeference> {
        match self {
            Self::Cells => None,
            Self::Metres(georeference) => Some(georeference),
        }
    }

    /// Reads `X,Y`. Spaces and a pair of brackets make no difference.
    pub fn cell(self, text: &str) -> Result<Cell, Invalid> {
        let Self::Metres(metres) = self else {
            return text.parse();
        };
        let [x, y] = Self::metres(text)?;
        metres.cell_at(x, y)
    }

    /// Reads `X,Y` as a point of the grid. Only in metres can that be off a cell's centre.
    pub fn grid_point(self, text: &str) -> Result<[f64; 2], Invalid> {
        match self {
            Self::Cells => text.parse().map(|cell| self.point(cell)),
            Self::Metres(metres) => Self::metres(text).map(|[x, y]| metres.point_at(x, y)),
        }
    }

    fn metres(text: &str) -> Result<[f64; 2], Invalid> {
        let text = text.trim();
        let inside = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
        let bare = inside('(', ')').or_else(|| inside('[', ']'));
        let numbers = bare.unwrap_or(text).split_once(',');
        match numbers.map(|(x, y)| [x, y].map(|part| part.trim().parse())) {
            Some([Ok(x), Ok(y)]) => Ok([x, y]),
            _ => Err(Invalid::new(
                "a place is two numbers of metres, written X,Y with decimal points",
            )),
        }
    }

    /// Reads `X,Y:X,Y`, two opposite corners in either order.
    pub fn rect(self, text: &str) -> Result<Rect, Invalid> {
        let (first, second) = text
            .split_once(':')
            .ok_or_else(|| Invalid::new("a box is two corners, written X,Y:X,Y"))?;
        Ok(Rect::spanning(self.cell(first)?, self.cell(second)?))
    }

    /// The X and Y of a cell. In metres, those are of its centre.
    pub fn point(self, cell: Cell) -> [f64; 2] {
        match self {
            Self::Cells => [cell.x as f64, cell.y as f64],
            Self::Metres(metres) => metres.centre_of(cell),
        }
    }

    /// The X and Y of a route's start, of each of its turns and of its end.
    pub fn corners(self, route: &Route) -> Vec<[f64; 2]> {
        let mut points = route.points();
        if let Self::Metres(metres) = self {
            (points.iter_mut()).for_each(|point| *point = metres.metres_at(*point));
        }
        points
    }

    /// A cell as `X,Y`, which [`Units::cell`] reads back.
    pub fn place(self, cell: Cell) -> String {
        let [x, y] = self.point(cell);
        format!("{x},{y}")
    }

    /// A length or a cost that the user gave, in cells.
    pub fn length(self, given: f64) -> f64 {
        self.georeference()
            .map_or(given, |metres| metres.to_cells(given))
    }

    /// A margin that the user gave, in cells. It refuses one under a cell, which would keep the
    /// agent out of none. `has_metres` tells whether the user could have given it in metres.
    pub fn margin(self, given: f64, has_metres: bool) -> Result<f64, Invalid> {
        let (cells, cell) = (self.length(given), self.cost(1.0).0);
        if !(cells > 0.0 && cells < 1.0) {
            return Ok(cells);
        }
        let unit = self.georeference().map_or(" cell", |_| self.suffix());
        let refusal = Invalid::new(format!(
            "a margin is measured between the centres of cells, so one under {cell}{unit} has no effect"
        ));
        Err(match has_metres && self == Self::Cells {
            true => refusal.with_remedy([Argument::Metres], "if it is in metres"),
            false => refusal,
        })
    }

    /// A cost or a length in cells, as the user gets it.
    pub fn cost(self, cells: f64) -> CostText {
        let metres = self.georeference();
        CostText(metres.map_or(cells, |metres| metres.to_metres(cells)))
    }

    /// What they are called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Metres(_) => "metres",
        }
    }

    /// What follows a cost in a sentence.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Cells => "",
            Self::Metres(_) => " m",
        }
    }
}
