//! Safepath's menu.

mod drawing;
mod menu;
mod questions;
pub mod replies;

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_app::maps::Units;
use gridwright_app::maps::{kinds, words};
use gridwright_app::text::printable;
use gridwright_planner::{Answer, Cell, Kind, Map, Planner, World};
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use self::drawing::Drawing;
use self::menu::{Action, Menu};
use super::console::{Console, on_terminal, until_input_ends};
use crate::output::{note, say};
use crate::safepath::files;
use crate::safepath::files::scene;

const CURRENT_LOCATION: &str = "Enter your current location (X,Y):";

/// Runs the menu until the user leaves or the input ends. `file` is where the world came from.
pub fn run(
    console: &mut Console,
    world: World,
    file: Option<PathBuf>,
    seed: Option<u64>,
) -> Result<()> {
    let random = Pcg64::seed_from_u64(seed.unwrap_or_else(crate::seed::fresh));
    let mut conversation = Conversation {
        console,
        random,
        saved: world.clone(),
        world,
        file,
        planner: None,
        last_query: None,
    };
    until_input_ends(conversation.run())
}

struct Conversation<'a> {
    console: &'a mut Console,
    random: Pcg64,
    world: World,
    /// The file last loaded or saved, and what it held.
    file: Option<PathBuf>,
    saved: World,
    /// The planner of the world as it is now, once one was needed.
    planner: Option<Planner>,
    last_query: Option<[Cell; 2]>,
}

impl Conversation<'_> {
    fn run(&mut self) -> Result<()> {
        let menu = Menu::new(&kinds());
        loop {
            say(&menu)?;
            match self.console.ask_until("Enter code:", |code| {
                menu.action(code).ok_or("Invalid option.")
            })? {
                Action::Add(kind) => self.add(kind)?,
                Action::Directions => replies::directions(
                    &self.world.clone().into(),
                    Units::Cells,
                    questions::cell(self.console, CURRENT_LOCATION)?,
                )?,
                Action::Map => replies::map(&self.ask_for_map()?)?,
                Action::Path => self.find_path()?,
                Action::ViewPath => self.view_path()?,
                Action::List => self.list()?,
                Action::Remove => self.remove()?,
                Action::Save => self.save()?,
                Action::Load => self.load()?,
                Action::Exit => return Ok(()),
            }
            if on_terminal() {
                say("")?;
            }
        }
    }

    fn edit(&mut self) -> &mut World {
        self.planner = None;
        &mut self.world
    }

    fn add(&mut self, kind: Kind) -> Result<()> {
        let obstacle = loop {
            let values = kind.fields().iter().map(|field| match field.prompt() {
                Some(prompt) => questions::value(self.console, field, prompt),
                None => Ok(field
                    .pick(self.random.next_u64())
                    .expect("a field with no prompt is picked")),
            });
            match kind.build(values.collect::<Result<_>>()?) {
                Ok(obstacle) => break obstacle,
                Err(cause) => say(printable(cause))?,
            }
        };
        match self.edit().add(obstacle.clone()) {
            Err(cause) => note(format_args!("The obstacle was not added: {cause}.")),
            Ok(()) if on_terminal() => say(format_args!("Added {}.", printable(obstacle)))?,
            Ok(()) => {}
        }
        Ok(())
    }

    fn ask_for_map(&mut self) -> Result<Map> {
        loop {
            let top_left = questions::cell(
                self.console,
                "Enter the location of the top-left cell of the map (X,Y):",
            )?;
            let bottom_right = questions::cell(
                self.console,
                "Enter the location of the bottom-right cell of the map (X,Y):",
            )?;
            match self.world.map(top_left, bottom_right) {
                Ok(map) => return Ok(map),
                Err(cause) => say(questions::complaint("Invalid map specification.", &cause))?,
            }
        }
    }

    fn find_path(&mut self) -> Result<()> {
        let from = questions::cell(self.console, CURRENT_LOCATION)?;
        let to = questions::cell(self.console, "Enter the location of your objective (X,Y):")?;
        self.last_query = Some([from, to]);
        self.search([from, to]).map_or(Ok(()), |answer| {
            replies::path(
                &scene(&self.world, [from, to]),
                Units::Cells,
                &answer.into(),
            )
        })
    }

    /// Searches again, so that the path shown is safe in the world as it is now.
    fn view_path(&mut self) -> Result<()> {
        let Some(ends) = self.last_query else {
            return say("There is no path to show yet. Find one with p.");
        };
        match self.search(ends) {
            Some(Answer::Found(path)) => {
                Drawing::of_path(&self.world, &path).print()?;
                say(words::cost(&path.into(), Units::Cells))
            }
            Some(refusal) => {
                replies::path(&scene(&self.world, ends), Units::Cells, &refusal.into())
            }
            None => Ok(()),
        }
    }

    /// A search that fails is reported, and the menu goes on with its world.
    fn search(&mut self, [from, to]: [Cell; 2]) -> Option<Answer> {
        let planner = self
            .planner
            .get_or_insert_with(|| Planner::new(&self.world));
        planner
            .path(from, to)
            .inspect_err(|cause| note(format_args!("error: {cause}")))
            .ok()
    }

    fn list(&self) -> Result<()> {
        if self.world.obstacles().is_empty() {
            return say("There are no obstacles.");
        }
        let mut numbered = (1..).zip(self.world.obstacles());
        numbered.try_for_each(|(number, obstacle)| {
            say(format_args!("{number}. {}", printable(obstacle)))
        })
    }

    fn remove(&mut self) -> Result<()> {
        /// A longer list is shown only when it is asked for.
        const SHORT_LIST: usize = 20;
        let count = self.world.obstacles().len();
        if count <= SHORT_LIST {
            self.list()?;
        }
        if count == 0 {
            return Ok(());
        }
        let question = format!(
            "Enter the number of the obstacle to remove (1 to {count}), or nothing to keep all:"
        );
        let number = self
            .console
            .ask_until(question, |answer| match answer.parse() {
                Ok(number) if (1..=count).contains(&number) => Ok(Some(number)),
                _ if answer.is_empty() => Ok(None),
                _ => Err(questions::INVALID_INPUT),
            })?;
        number.map_or(Ok(()), |number| {
            say(format_args!(
                "Removed {}.",
                printable(self.edit().remove(number - 1))
            ))
        })
    }

    fn save(&mut self) -> Result<()> {
        let Some(file) = self
            .console
            .ask_for_file("Enter the file to save to, or nothing to go back:")?
        else {
            return Ok(());
        };
        let is_another_file = file.exists() && self.file.as_ref() != Some(&file);
        if is_another_file && !self.agrees("That file exists. Replace it? (y/N)")? {
            return Ok(());
        }
        match files::save_world(&file, &self.world) {
            Ok(()) => self.now_matches(&file, "Saved", "to"),
            Err(cause) => say(printable(format_args!(
                "The world was not saved: {cause:#}"
            ))),
        }
    }

    fn load(&mut self) -> Result<()> {
        let Some(file) = self
            .console
            .ask_for_file("Enter the file to load, or nothing to go back:")?
        else {
            return Ok(());
        };
        let loaded = match files::load_world(&file) {
            Ok(loaded) => loaded,
            Err(cause) => return say(printable(format_args!("The world is unchanged: {cause:#}"))),
        };
        let has_changes = self.world.obstacles() != self.saved.obstacles();
        if has_changes && !self.agrees("This world has unsaved changes. Replace it? (y/N)")? {
            return Ok(());
        }
        self.edit().take_obstacles_from(loaded);
        self.now_matches(&file, "Loaded", "from")
    }

    /// Asks before something is lost. A script is not asked, so its questions never vary.
    fn agrees(&mut self, question: &str) -> Result<bool> {
        Ok(!on_terminal() || self.console.confirm(question, Some(false))?)
    }

    fn now_matches(&mut self, file: &Path, verb: &str, preposition: &str) -> Result<()> {
        (self.file, self.saved) = (Some(file.to_owned()), self.world.clone());
        let count = self.world.obstacles().len();
        let plural = if count == 1 { "" } else { "s" };
        say(format_args!(
            "{verb} {count} obstacle{plural} {preposition} {}.",
            printable(file.display())
        ))
    }
}
