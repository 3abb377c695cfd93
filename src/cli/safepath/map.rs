//! `gridwright safepath map`: the cells between two corners, in letters or as a picture.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwright_app::fault::bad_input;
use gridwright_app::map::{Units, report};
use gridwright_planner::{Cell, Rect};
use gridwright_store::replace::FileKind;

use super::flags::{Opened, takes_standard_output};
use crate::cli::map_printer;
use crate::output::{ForceFlag, note};

/// Draw the cells between two corners, or a whole grid.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright safepath map --world base.json --from -7,-1 --to 15,11
  gridwright safepath map --grid level.csv --svg level.svg")]
pub struct MapArgs {
    /// The top-left cell. The default is that of the grid, or of --within.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    /// The bottom-right cell. The default is that of the grid, or of --within.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<String>,
    /// Also draw the map in this file. With -, or if the map is too large, no letters are printed.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

impl MapArgs {
    /// The values of the flags that take a place.
    pub fn places(&self) -> Vec<&String> {
        self.from.iter().chain(&self.to).collect()
    }

    /// Prints the letters, and draws the picture if that is wanted.
    pub fn run(self, opened: &Opened) -> Result<()> {
        let Opened { scene, units, .. } = opened;
        let [from, to] = self.corners(opened)?;
        let world = scene.world.at(scene.tick).map_err(bad_input)?;
        let map = match world.map(from, to) {
            Ok(map) => Some(map),
            Err(cause) if cause.breaks_limit() && self.svg.is_some() => {
                note(format_args!("Only the picture is made: {cause}."));
                None
            }
            Err(cause) => {
                return Err(bad_input(format_args!(
                    "Invalid map specification. The cause: {cause}"
                )));
            }
        };
        let picture = opened.picture_file(self.svg.as_deref(), FileKind::Svg, self.force)?;
        if let Some(mut file) = picture {
            file.write(report::map_picture(scene, *units, Rect::spanning(from, to)))?;
        } else if let Some(cause) = scene.travel.closes_cells() {
            note(format_args!(
                "The letters do not show {cause}. Add --svg FILE to see it."
            ));
        }
        let map = map.filter(|_| !takes_standard_output(self.svg.as_deref()));
        map.map_or(Ok(()), |map| map_printer::map(&map, *units))
    }

    fn corners(&self, opened: &Opened) -> Result<[Cell; 2]> {
        let grid = opened.scene.world.grid().map(|grid| grid.bounds());
        let whole = opened.scene.travel.within.or(grid);
        let corner = |flag: &str, given: &Option<String>, default: Option<Cell>| match given {
            Some(text) => opened.cell(flag, text),
            None => default.ok_or_else(|| {
                bad_input("without a grid, a map needs its corners: add --from X,Y and --to X,Y")
            }),
        };
        let from = corner("--from", &self.from, whole.map(Rect::top_left))?;
        let to = corner("--to", &self.to, whole.map(Rect::bottom_right))?;
        // With Y up, people name the bottom-left corner first as often as the top-left one.
        let either_way = Rect::spanning(from, to);
        Ok(match opened.units {
            Units::Cells => [from, to],
            Units::Metres(_) => [either_way.top_left(), either_way.bottom_right()],
        })
    }
}
