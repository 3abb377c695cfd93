//! Safepath's menu.

mod files;
mod menu;
mod questions;

use anyhow::Result;
use gridwright_app::fault::BadInput;
use gridwright_app::map::report::{RouteReport, search_fault};
use gridwright_app::map::{Command, Edit, MapController, Opening};
use gridwright_app::text::{printable, sentence};
use gridwright_planner::{Cell, Kind, Plan, Scene, SearchError};
use jiff::Timestamp;

use self::menu::{Action, Menu};
use super::console::{Console, on_terminal, until_input_ends};
use crate::cli::map_printer::{self, Drawing, RouteFormat, watched};
use crate::output::{self, note, say};

const CURRENT_LOCATION: &str = "Enter your current location (X,Y):";

/// Runs the menu until the user leaves or the input ends.
pub fn run(console: &mut Console, opening: &Opening) -> Result<()> {
    let history = on_terminal().then(|| crate::options::history().worlds());
    let controller = MapController::new(opening.clone(), history, crate::seed::fresh());
    let mut conversation = Conversation {
        console,
        map: controller.without_undo(),
        opening,
        last_ends: None,
    };
    let outcome = conversation.run();
    if outcome.is_err() && on_terminal() && conversation.map.document().is_unsaved() {
        match conversation.map.would_lose_work() {
            true => while !conversation.may_exit().unwrap_or(true) {},
            false => note(
                "The world is not saved, but it is kept: `gridwright history continue w1` opens it.",
            ),
        }
    }
    until_input_ends(outcome)
}

struct Conversation<'a> {
    console: &'a mut Console,
    map: MapController,
    opening: &'a Opening,
    /// The start and the objective that `p` was last given. Asking is no change to the world.
    last_ends: Option<[Cell; 2]>,
}

impl Conversation<'_> {
    fn run(&mut self) -> Result<()> {
        let mut menu = Menu::new(&self.map.kinds());
        say(&menu)?;
        loop {
            match self.console.ask_until("Enter code:", |code| {
                menu.action(code).ok_or("Invalid option.")
            })? {
                Action::Add(kind) => self.add(kind)?,
                Action::Directions => self.directions()?,
                Action::Map => self.show_map()?,
                Action::Path => self.find_path()?,
                Action::ViewPath => self.view_path()?,
                Action::List => self.list()?,
                Action::Remove => self.remove()?,
                Action::Save => self.save()?,
                Action::Load => self.load()?,
                Action::Exit if self.may_exit()? => return Ok(()),
                Action::Exit => {}
            }
            if let Err(failure) = self.map.store() {
                note(sentence(failure));
            }
            menu = Menu::new(&self.map.kinds());
            match on_terminal() {
                true => say(format_args!("\n{}", menu.compact()))?,
                false => say(&menu)?,
            }
        }
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        self.map.apply(command, Timestamp::now())
    }

    /// Changes the world, and gives what was done.
    fn edit(&mut self, edit: Edit) -> Result<String> {
        self.apply(Command::Edit(edit))?;
        Ok((self.map.notice()).map_or_else(String::new, |done| done.text.clone()))
    }

    fn ask_for_cell(&mut self, prompt: &str) -> Result<Cell> {
        questions::cell(self.console, self.map.units(), prompt)
    }

    fn add(&mut self, kind: Kind) -> Result<()> {
        let units = self.map.units();
        let obstacle = loop {
            let values = kind.fields().iter().map(|field| match field.prompt() {
                Some(prompt) => questions::value(self.console, units, field, prompt),
                None => Ok(field
                    .pick(self.map.random())
                    .expect("a field with no prompt is picked")),
            });
            match kind.build(values.collect::<Result<_>>()?) {
                Ok(obstacle) => break obstacle,
                Err(cause) => say(printable(cause))?,
            }
        };
        match self.edit(Edit::Add(obstacle)) {
            Err(cause) => note(format_args!("The obstacle was not added: {cause}.")),
            Ok(done) if on_terminal() => say(done)?,
            Ok(_) => {}
        }
        Ok(())
    }

    fn directions(&mut self) -> Result<()> {
        let at = self.ask_for_cell(CURRENT_LOCATION)?;
        match map_printer::directions(self.map.scene(), self.map.units(), at, false) {
            Err(cause) if cause.is::<BadInput>() => note(format_args!("error: {cause}")),
            other => other?,
        }
        Ok(())
    }

    fn show_map(&mut self) -> Result<()> {
        loop {
            let first =
                self.ask_for_cell("Enter the location of the top-left cell of the map (X,Y):")?;
            let last =
                self.ask_for_cell("Enter the location of the bottom-right cell of the map (X,Y):")?;
            let Scene { world, tick, .. } = self.map.scene();
            match world.at(*tick).and_then(|world| world.map(first, last)) {
                Ok(map) => return map_printer::map(&map, self.map.units()),
                Err(cause) => say(questions::complaint("Invalid map specification.", &cause))?,
            }
        }
    }

    /// The scene, with the ends of the last `p` in place of its own markers.
    fn asked_scene(&self) -> Scene {
        let mut scene = self.map.scene().clone();
        if let Some([from, to]) = self.last_ends {
            (scene.start, scene.via, scene.objectives) = (Some(from), Vec::new(), vec![to]);
        }
        scene
    }

    fn find_path(&mut self) -> Result<()> {
        let from = self.ask_for_cell(CURRENT_LOCATION)?;
        let to = self.ask_for_cell("Enter the location of your objective (X,Y):")?;
        self.last_ends = Some([from, to]);
        let (scene, units) = (self.asked_scene(), self.map.units());
        self.search(&scene).map_or(Ok(()), |plan| {
            let report = RouteReport::new(&scene, units, &plan);
            map_printer::route(&mut output::stdout(), report, RouteFormat::default())
        })
    }

    /// Searches again, so that the path shown is safe in the world as it is now.
    fn view_path(&mut self) -> Result<()> {
        let (scene, units) = (self.asked_scene(), self.map.units());
        if scene.query().is_none() {
            return say("There is no path to show yet. Find one with p.");
        }
        let Some(plan) = self.search(&scene) else {
            return Ok(());
        };
        let (report, mut why) = (RouteReport::new(&scene, units, &plan), None);
        if !report.is_found() {
            say(report.headline())?;
            let explain = |cancel: &_| watched("Explaining", |_| scene.explain(cancel));
            why = reported(self.console.interruptibly(explain)).flatten();
        }
        Drawing::of_answer(&scene, plan.route(), why.as_ref()).print(units)?;
        let causes = report.explained(why.as_ref()).causes(0);
        report.figures().into_iter().chain(causes).try_for_each(say)
    }

    fn search(&mut self, scene: &Scene) -> Option<Plan> {
        let (query, planner) = (scene.query()?, self.map.planner());
        reported(self.console.interruptibly(|cancel| {
            watched("Planning", |watch| {
                let query = query.watch(watch.cancelled_by(cancel));
                planner?.clone().route(&query)
            })
        }))
    }

    fn list(&self) -> Result<()> {
        let obstacles = self.map.scene().world.obstacles();
        if obstacles.is_empty() {
            return say("There are no obstacles.");
        }
        (1..).zip(obstacles).try_for_each(|(number, obstacle)| {
            say(format_args!("{number}. {}", printable(obstacle)))
        })
    }

    fn remove(&mut self) -> Result<()> {
        /// A longer list is shown only when it is asked for.
        const SHORT_LIST: usize = 20;
        let count = self.map.scene().world.obstacles().len();
        if count <= SHORT_LIST {
            self.list()?;
        }
        if count == 0 {
            return Ok(());
        }
        let question = format!(
            "Enter the number of the obstacle to remove (1 to {count}), or nothing to keep all:"
        );
        let read = |answer: &str| match answer.parse() {
            Ok(number) if (1..=count).contains(&number) => Ok(Some(number)),
            _ if answer.is_empty() => Ok(None),
            _ => Err(questions::INVALID_INPUT),
        };
        let number = self.console.ask_until(question, read)?;
        number.map_or(Ok(()), |number| say(self.edit(Edit::Remove(number - 1))?))
    }

    /// A script is not asked, so its questions never vary.
    fn may_exit(&mut self) -> Result<bool> {
        let question = "This world has unsaved changes. Save it first? (y/n)";
        let is_at_risk = on_terminal() && self.map.document().is_unsaved();
        if !is_at_risk || !self.console.confirm(question, None)? {
            return Ok(true);
        }
        self.save()?;
        Ok(!self.map.document().is_unsaved())
    }
}

/// A search that fails or is stopped is reported, and the menu goes on with its world.
fn reported<T>(searched: Option<Result<T, SearchError>>) -> Option<T> {
    match searched {
        Some(Ok(found)) => return Some(found),
        Some(Err(cause)) => note(format_args!("error: {}", search_fault(cause))),
        None => note("The search was stopped."),
    }
    None
}
