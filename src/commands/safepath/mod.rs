//! `gridwright safepath`: the menu, and the commands for scripts.

mod batch;
mod query;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_app::maps::words;
use gridwright_planner::{Answer, Cell, Picture, Planner, Rect, World};
use gridwright_store::write::write_file;

use crate::looks::Looks;
use crate::output::{self, say};
use crate::prompts::safepath::replies;
use crate::prompts::{self, console::Console};
use crate::safepath::files;
use crate::tui::{self, Opening};

/// Plan a cheapest safe path past guards, fences, sensors, cameras, spotlights and quicksand.
///
/// With no command it opens the menu. X grows to the east and Y to the south.
#[derive(Args, Default)]
#[command(after_help = "Examples:
  gridwright safepath
  gridwright safepath --world base.json
  gridwright safepath path --world base.json --from 3,5 --to 7,1")]
pub struct Safepath {
    #[command(subcommand)]
    command: Option<Command>,
    /// A world file of obstacles.
    #[arg(long, value_name = "FILE", global = true)]
    world: Option<PathBuf>,
    /// A Moving AI map of walls. All outside it is blocked.
    #[arg(long, value_name = "FILE.map", global = true)]
    grid: Option<PathBuf>,
    /// Make the menu's quicksand and guards' names repeat.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Open the live map on the full screen, in place of the menu.
    #[arg(long)]
    tui: bool,
    #[command(flatten)]
    looks: Looks,
}

#[derive(Subcommand)]
enum Command {
    Path(PathArgs),
    Directions(DirectionsArgs),
    Map(MapArgs),
    Batch(batch::Batch),
}

impl Safepath {
    /// Runs the command, or the menu.
    pub fn run(self) -> Result<()> {
        let world = self.load()?;
        match self.command {
            None if self.tui => tui::map(
                self.looks,
                Opening {
                    world,
                    world_file: self.world,
                    grid_file: self.grid,
                    seed: self.seed,
                    ..Opening::default()
                },
            ),
            Some(_) if self.tui => Err(bad_input("--tui does not go with a subcommand")),
            None => prompts::safepath::run(&mut Console::open()?, world, self.world, self.seed),
            Some(Command::Path(args)) => args.run(&world),
            Some(Command::Directions(args)) => args.run(&world),
            Some(Command::Map(args)) => args.run(&world),
            Some(Command::Batch(args)) => args.run(&world),
        }
    }

    fn load(&self) -> Result<World> {
        let mut world = self
            .world
            .as_deref()
            .map(files::load_world)
            .transpose()?
            .unwrap_or_default();
        world.set_grid(self.grid.as_deref().map(files::load_grid).transpose()?);
        Ok(world)
    }
}

/// Find a cheapest path, or prove that there is none.
#[derive(Args)]
#[command(after_help = "Example:
  gridwright safepath path --world base.json --from -3,-5 --to 7,1 --svg route.svg")]
struct PathArgs {
    /// Where the agent starts.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Cell,
    /// The objective.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Cell,
    /// Print the answer as JSON.
    #[arg(long)]
    json: bool,
    /// Also draw the world and the path in this file.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl PathArgs {
    fn run(self, world: &World) -> Result<()> {
        let ends = [self.from, self.to];
        let answer = Planner::new(world).path(self.from, self.to)?;
        if let Some(file) = &self.svg {
            files::save_answer_picture(file, world, ends, &answer)?;
        }
        if !self.json {
            return replies::path(world, ends, &answer);
        }
        // A path can take many megabytes and needs no escapes, so it is written as it is read.
        let mut out = output::stdout();
        write!(out, r#"{{"status": "{}""#, words::status(&answer))?;
        if let Answer::Found(path) = &answer {
            write!(
                out,
                r#", "cost": {}, "steps": {}, "path": "{path}""#,
                path.cost(),
                path.steps()
            )?;
        }
        writeln!(out, "}}")?;
        Ok(out.flush()?)
    }
}

/// Show the ways in which the agent can step safely.
#[derive(Args)]
#[command(after_help = "Example:
  gridwright safepath directions --world base.json --at 2,2 --json")]
struct DirectionsArgs {
    /// Where the agent is.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Cell,
    /// Print the answer as JSON.
    #[arg(long)]
    json: bool,
}

impl DirectionsArgs {
    fn run(self, world: &World) -> Result<()> {
        if !self.json {
            return replies::directions(world, self.at);
        }
        let safe = world.safe_directions(self.at);
        let (blocked, letters) = (safe.is_none(), words::letters(&safe.unwrap_or_default()));
        say(format_args!(
            r#"{{"blocked": {blocked}, "directions": "{letters}"}}"#
        ))
    }
}

/// Draw the cells between two corners.
#[derive(Args)]
#[command(after_help = "Example:
  gridwright safepath map --world base.json --from -7,-1 --to 15,11")]
struct MapArgs {
    /// The top-left cell.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Cell,
    /// The bottom-right cell.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Cell,
    /// Also draw the map in this file. A map that is too large for letters is drawn only there.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl MapArgs {
    fn run(self, world: &World) -> Result<()> {
        let map = match world.map(self.from, self.to) {
            Ok(map) => Some(map),
            Err(cause) if cause.breaks_limit() && self.svg.is_some() => {
                output::note(format_args!("Only the picture is made: {cause}."));
                None
            }
            Err(cause) => {
                return Err(bad_input(format_args!(
                    "Invalid map specification. The cause: {cause}"
                )));
            }
        };
        if let Some(file) = &self.svg {
            write_file(
                file,
                Picture::new(world)
                    .window(Rect::spanning(self.from, self.to))
                    .to_svg(),
            )?;
        }
        map.as_ref().map_or(Ok(()), replies::map)
    }
}
