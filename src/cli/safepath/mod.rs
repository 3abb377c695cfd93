//! `gridwright safepath`: the menu, and the commands for scripts.

mod batch;
mod directions;
mod field;
mod flags;
mod grid_flags;
mod map;
mod path;
mod query;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_app::map::report::search_fault;

use self::flags::{RouteFlags, SceneFlags};
use crate::cli::front_end::open_world;
use crate::options::DisplayOptions;
use crate::output::{ForceFlag, note};

/// Plan a cheapest safe path on a level, a robot's map or an endless grid, past guards, fences,
/// sensors, cameras, spotlights, quicksand, lookouts on patrol and doors.
///
/// With no command it opens the menu. X grows to the east and Y to the south.
#[derive(Args, Default)]
#[command(after_help = "Examples:
  gridwright safepath
  gridwright safepath --grid level.png --moves 8 --tui
  gridwright safepath path --world base.json --from 3,5 --to 7,1")]
pub struct Safepath {
    #[command(subcommand)]
    command: Option<Command>,
    /// Make the menu's quicksand and guards' names repeat.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where the agent starts, in the menu's saved scene and on the full screen.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    /// Its objective there.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,
    /// Open the live map on the full screen, in place of the menu.
    #[arg(long)]
    tui: bool,
    #[command(flatten)]
    display: DisplayOptions,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    scene: SceneFlags,
}

#[derive(Subcommand)]
enum Command {
    Path(path::PathArgs),
    Directions(directions::DirectionsArgs),
    Map(map::MapArgs),
    Field(field::FieldArgs),
    Batch(batch::Batch),
}

impl Safepath {
    /// Runs the command, or the menu.
    pub fn run(self) -> Result<()> {
        self.check()?;
        if self.command.is_some() && self.seed.is_some() {
            note(
                "warning: --seed is for the obstacles that the menu adds, so it has no effect here.",
            );
        }
        let places = match &self.command {
            None => self.from.iter().chain(&self.to).collect(),
            Some(Command::Path(args)) => args.places(),
            Some(Command::Directions(args)) => args.places(),
            Some(Command::Map(args)) => args.places(),
            Some(Command::Field(args)) => args.places(),
            Some(Command::Batch(_)) => Vec::new(),
        };
        let mut opened = self.scene.open(&places)?;
        opened.set_ends(self.from.as_deref(), &self.to)?;
        self.route.apply(&mut opened.scene);
        // The menu and the editor open a world with a fault, since they can mend it.
        if self.command.is_some() {
            opened.scene.check().map_err(search_fault)?;
        }
        match self.command {
            None => open_world(
                self.tui,
                self.display,
                opened.into_opening(self.seed, self.force.force),
            ),
            Some(Command::Path(args)) => args.run(opened),
            Some(Command::Directions(args)) => args.run(&opened),
            Some(Command::Map(args)) => args.run(&opened),
            Some(Command::Field(args)) => args.run(&opened),
            Some(Command::Batch(args)) => args.run(opened),
        }
    }

    /// Refuses flags that do not go with the command.
    fn check(&self) -> Result<()> {
        let cause = match self.command {
            None if self.scene.reads_standard_input() => {
                "the menu and the full screen need standard input for themselves, so name a file in place of -"
            }
            Some(Command::Batch(ref batch))
                if batch.reads_standard_input() && self.scene.reads_standard_input() =>
            {
                "the level and the queries cannot both come from standard input, so name a file for one of them"
            }
            Some(_) if self.from.is_some() || !self.to.is_empty() => {
                "--from and --to go after the command's name"
            }
            Some(_) if self.tui => "--tui does not go with a subcommand",
            Some(Command::Directions(_) | Command::Map(_) | Command::Field(_))
                if self.route != RouteFlags::default() =>
            {
                "--nearest, --fewest-turns and --least-seen choose a path, and this command finds none"
            }
            _ => return Ok(()),
        };
        Err(bad_input(cause))
    }
}
