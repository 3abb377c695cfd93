//! The flags that describe a scene, which the commands, the menu and the full screen share.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridwright_app::advice::Syntax;
use gridwright_app::fault::bad_input;
use gridwright_app::map::files::LoadOptions;
use gridwright_app::map::report::check_picture_name;
use gridwright_app::map::{Body, Opening, Units};
use gridwright_planner::{Argument, Cell, Diagonals, Invalid, Legend, Moves, Scene, Travel};
use gridwright_store::STANDARD_STREAM;
use gridwright_store::replace::{FileKind, OutputFile};
use gridwright_store::worlds::DISK;

use super::grid_flags::GridFlags;
use crate::output::{ForceFlag, note};

/// The level, and how the agent moves in it.
#[derive(Args, Default)]
#[command(next_help_heading = "The level and the movement", about = None, long_about = None)]
pub struct SceneFlags {
    /// A world file: obstacles, or a whole scene. - is standard input.
    #[arg(long, value_name = "FILE", global = true)]
    world: Option<PathBuf>,
    /// A grid: a Moving AI .map, .txt, .csv, .tsv, .npy, .png, .pgm, .bmp, a ROS map's .yaml,
    /// Tiled's .tmx or .tmj, or LDtk's .ldtk.
    #[arg(long, value_name = "FILE", global = true)]
    grid: Option<PathBuf>,
    /// 4 for straight steps, which is the default, 8 for diagonal ones too, or any for straight legs at any angle.
    #[arg(long, value_name = "4|8|any", global = true)]
    moves: Option<Moves>,
    /// Which places beside a diagonal step must be open: both-free, the default, one-free or always.
    #[arg(long, value_name = "RULE", global = true)]
    diagonals: Option<Diagonals>,
    /// The agent is a disc, which stays more than R from every blocked square.
    #[arg(long, value_name = "R", global = true, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// The agent covers N by N cells, and its place is the top-left one.
    #[arg(long, value_name = "N", global = true, allow_negative_numbers = true, value_parser = size)]
    size: Option<u32>,
    /// Prefer to keep a gap of D between the agent's edge and the walls.
    #[arg(long, value_name = "D", global = true, allow_negative_numbers = true)]
    clearance: Option<f64>,
    /// How much more a cell costs when that gap is nothing. The default is 4.
    #[arg(long, value_name = "W", global = true, allow_negative_numbers = true)]
    clearance_weight: Option<f64>,
    /// Keep more than R away from every blocked cell, centre to centre.
    #[arg(long, value_name = "R", global = true, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// With a ROS map, give places, lengths and costs in metres, with Y up.
    #[arg(long, alias = "meters", global = true)]
    metres: bool,
    /// Stay in the box between two corners.
    #[arg(
        long,
        value_name = "X,Y:X,Y",
        global = true,
        allow_hyphen_values = true
    )]
    within: Option<String>,
    /// Start at this tick of the patrols, sweeps and timed doors, in place of 0.
    #[arg(long, value_name = "T", global = true, allow_negative_numbers = true)]
    tick: Option<u64>,
    #[command(flatten)]
    reading: GridFlags,
}

fn size(text: &str) -> Result<u32, &'static str> {
    (text.trim().parse()).map_err(|_| "a size is a whole number of cells from 1 up")
}

/// Which route is wanted.
#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct RouteFlags {
    /// If the objective cannot be reached, go as near to it as possible. From too near a wall, get
    /// clear first.
    #[arg(long)]
    nearest: bool,
    /// Among the cheapest paths, take one with the fewest turns.
    #[arg(long)]
    fewest_turns: bool,
    /// Let lookouts see the agent, for as few ticks as possible.
    #[arg(long)]
    least_seen: bool,
}

impl RouteFlags {
    /// Adds the flags that are set to what the scene asks for.
    pub fn apply(self, scene: &mut Scene) {
        scene.nearest |= self.nearest;
        scene.fewest_turns |= self.fewest_turns;
        scene.least_seen |= self.least_seen;
    }
}

/// The scene that the flags describe, and where it came from.
pub struct Opened {
    /// The files' scene, with the flags in place of its own settings.
    pub scene: Scene,
    /// What the user's places and costs count.
    pub units: Units,
    /// The value of `--world`.
    pub world_file: Option<PathBuf>,
    /// The value of `--grid`.
    pub grid_file: Option<PathBuf>,
    /// The values of `--legend`.
    pub legend: Legend,
    /// Whether `--moves` was given.
    pub is_moves_given: bool,
    /// The cell of each symbol that was given as a place.
    places: Vec<(String, Cell)>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// What has been said of them, which the full screen hides and so says again.
    warnings: Vec<String>,
}

impl SceneFlags {
    /// Whether the world or the grid comes from standard input.
    pub fn reads_standard_input(&self) -> bool {
        let mut files = self.world.iter().chain(&self.grid);
        files.any(|file| file == Path::new(STANDARD_STREAM))
    }

    /// Reads the files, and prints their warnings. `places` are the values of the command's flags
    /// that take a place, since a symbol among them marks a free cell of the grid.
    pub fn open(self, places: &[&String]) -> Result<Opened> {
        let mut grid = self.reading.options()?;
        if self.grid.is_some() {
            grid.add_places(places.iter().map(|place| place.as_str()));
        }
        let options = LoadOptions {
            grid,
            metres: self.metres,
            syntax: Syntax::Flags,
        };
        let loaded = DISK.load(self.world.as_deref(), self.grid.as_deref(), &options)?;
        for warning in &loaded.warnings {
            note(format_args!("warning: {warning}."));
        }
        let mut scene = loaded.scene;
        let units = Units::of(&scene, self.metres).map_err(|cause| Syntax::Flags.refusal(cause))?;
        scene.travel.moves = self.moves.unwrap_or(scene.travel.moves);
        let body = Body {
            radius: self.radius,
            size: self.size,
            diagonals: self.diagonals,
            clearance: self.clearance,
            clearance_weight: self.clearance_weight,
        };
        let travel = body.replace_in(scene.travel, units, scene.georeference.is_some());
        scene.travel =
            (travel.and_then(Travel::checked)).map_err(|cause| Syntax::Flags.refusal(cause))?;
        if let Some(margin) = self.margin {
            let cells = units.margin(margin, scene.georeference.is_some());
            scene.travel.margin = cells.map_err(refusal("--margin", margin))?;
            scene.planner().map_err(refusal("--margin", margin))?;
        }
        scene.tick = self.tick.unwrap_or(scene.tick);
        if let Some(text) = &self.within {
            scene.travel.within = Some(units.rect(text).map_err(refusal("--within", text))?);
            scene.planner().map_err(refusal("--within", text))?;
        }
        Ok(Opened {
            scene,
            units,
            world_file: self.world,
            grid_file: self.grid,
            legend: options.grid.legend,
            is_moves_given: self.moves.is_some(),
            places: loaded.places,
            inputs: loaded.files,
            warnings: loaded.warnings,
        })
    }
}

impl Opened {
    /// What the menu and the editor start from.
    pub fn into_opening(self, seed: Option<u64>, force: bool) -> Opening {
        // The world's file is the first that is read.
        let grid_files = self.inputs.iter().skip(self.world_file.iter().len());
        Opening {
            scene: self.scene,
            metres: self.units != Units::Cells,
            world_file: self.world_file.as_deref().map(|file| DISK.user_file(file)),
            grid_files: grid_files.map(|file| DISK.user_file(file).path).collect(),
            legend: self.legend,
            force,
            seed,
            warnings: self.warnings,
            ..Opening::default()
        }
    }

    /// Reads the place that was given to a flag.
    pub fn cell(&self, flag: &str, text: &str) -> Result<Cell> {
        if let Some(&(_, cell)) = self.places.iter().find(|(symbol, _)| symbol == text) {
            return Ok(cell);
        }
        let metres = Units::of(&self.scene, true);
        let with_hint = |cause: Invalid| match metres.and_then(|metres| metres.cell(text)) {
            Ok(_) => cause.with_remedy([Argument::Metres], "if it is in metres"),
            Err(_) => cause,
        };
        let cell = self.units.cell(text).map_err(with_hint);
        cell.map_err(refusal(flag, text))
    }

    /// Reads the places that were given to a repeated flag.
    pub fn cells(&self, flag: &str, texts: &[String]) -> Result<Vec<Cell>> {
        texts.iter().map(|text| self.cell(flag, text)).collect()
    }

    /// Gives the scene the ends of `--from` and `--to`, as far as they were given.
    pub fn set_ends(&mut self, from: Option<&str>, to: &[String]) -> Result<()> {
        if let Some(from) = from {
            self.scene.start = Some(self.cell("--from", from)?);
        }
        if !to.is_empty() {
            self.scene.objectives = self.cells("--to", to)?;
        }
        Ok(())
    }

    /// Checks the file for a picture, if there is one, before the work begins.
    pub fn picture_file(
        &self,
        file: Option<&Path>,
        kind: FileKind,
        force: ForceFlag,
    ) -> Result<Option<OutputFile>> {
        let check = |file: &Path| {
            check_picture_name(file, if kind == FileKind::Png { "png" } else { "svg" })?;
            force.output_file(file, kind, self.inputs.iter().map(PathBuf::as_path))
        };
        file.map(check).transpose()
    }
}

/// Whether a picture goes to `-`, and so has standard output to itself.
pub fn takes_standard_output(picture: Option<&Path>) -> bool {
    picture == Some(Path::new(STANDARD_STREAM))
}

fn refusal(flag: &str, value: impl Display) -> impl FnOnce(Invalid) -> anyhow::Error {
    move |cause| {
        let cause = Syntax::Flags.describe(&cause);
        bad_input(format!("invalid value '{value}' for '{flag}': {cause}"))
    }
}
