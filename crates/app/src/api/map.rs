//! Safepath on the page: one tab's editor.

use std::cell::RefCell;
use std::ptr;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Cell, Scene, World};
use jiff::Timestamp;

use super::job::{Job, Outcome};
use super::lobby::Api;
use super::map_view::MapView;
use super::message::{ClientMessage, Navigation, ServerMessage};
use super::screen::{Answer, Screen, Viewer};
use super::uploads::Uploads;
use crate::command;
use crate::controller::not_here;
use crate::friend::Person;
use crate::history::worlds::world_text;
use crate::map::{Command, MapController, MapRequest, Opening, Raster, UserFile, Viewport, kinds};

/// The scenes that come with the program, by name. A first visit opens the first.
const EXAMPLES: [(&str, &str); 3] = [
    ("building", include_str!("../../data/building.json")),
    ("warehouse", include_str!("../../data/warehouse.json")),
    ("maze", include_str!("../../data/maze.json")),
];
/// The names of the world that was changed last, and of an empty, endless one.
const LATEST: &str = "latest";
const BLANK: &str = "blank";
/// The most spots that the page can ask to see.
const MOST_SPOTS: usize = 1 << 20;

/// An editor, and what its page already has.
pub struct MapScreen {
    map: MapController,
    /// What the page looks at. It pans and zooms by itself, so this overrules the controller.
    viewport: Viewport,
    sent: RefCell<Sent>,
}

#[derive(Default)]
struct Sent {
    /// The controller's count of requests to show the whole world.
    fits: Option<u64>,
    ground: Option<(Viewport, World)>,
}

impl MapScreen {
    /// Opens an example or a kept world.
    pub fn open(api: &Api, name: &str) -> Result<Self> {
        let worlds = api.history.worlds();
        let kept = (name == LATEST).then(|| worlds.list().worlds);
        let name = kept.as_ref().map_or(name, |kept| {
            kept.first().map_or(EXAMPLES[0].0, |world| &world.id)
        });
        let opening = match EXAMPLES.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Opening {
                scene: Scene::from_json(text, &kinds())?,
                world_file: Some(UserFile {
                    path: format!("{name}.json").into(),
                    stamp: None,
                }),
                ..Opening::default()
            },
            None if name == BLANK => Opening::default(),
            None => worlds.open(name)?.into(),
        };
        Ok(Self {
            map: MapController::new(opening, Some(worlds), api.seed()),
            viewport: Viewport::default(),
            sent: RefCell::default(),
        })
    }

    fn apply(&mut self, request: MapRequest, now: Timestamp) -> Result<Option<Navigation>> {
        let map = &mut self.map;
        match request {
            MapRequest::Edit { input } => map.apply(input.command(map)?, now)?,
            MapRequest::Look {
                origin: [x, y],
                scale,
                columns,
                rows,
            } => {
                let spots = usize::from(columns) * usize::from(rows);
                ensure!(spots <= MOST_SPOTS && scale > 0, "that view is too large");
                let (origin, scale) = (Cell::new(x.into(), y.into()), scale.into());
                self.viewport = Viewport {
                    origin,
                    scale,
                    columns,
                    rows,
                };
            }
            MapRequest::Open {
                files,
                flags,
                keeps,
            } => {
                let question = Uploads::new(files)?.open_in(map, &flags, keeps, now)?;
                return Ok(question.map(Navigation::Ask));
            }
            MapRequest::Download { svg } => {
                let file = map.document().offered_file();
                let file = file.with_extension(if svg { "svg" } else { "json" });
                let name = file.file_name().unwrap_or_default().display().to_string();
                let text = match svg {
                    true => map
                        .picture()
                        .context("the route is still being worked out")?,
                    false => world_text(map.scene())?,
                };
                return Ok(Some(Navigation::Download { name, text }));
            }
        }
        Ok(None)
    }
}

impl Screen for MapScreen {
    fn arrive(&mut self, _: Viewer, _: Timestamp) -> Result<()> {
        self.sent.take();
        Ok(())
    }

    /// The ground and the world's bounds are there only when they are new to the page.
    fn view(&self, _: Viewer, _: &[Person], _: Timestamp) -> ServerMessage {
        let (map, sent) = (&self.map, &mut *self.sent.borrow_mut());
        let world = &map.scene().world;
        let address = |world: &World| world.grid().map(ptr::from_ref);
        // The copy that is kept shares its grid, so no other grid can take that one's address.
        let before = sent.ground.replace((self.viewport, world.clone()));
        let is_known = before.is_some_and(|(viewport, known)| {
            viewport == self.viewport && address(&known) == address(world)
        });
        let grid = world.grid().filter(|_| !is_known);
        let is_fitting = sent.fits.replace(map.fits()) != Some(map.fits());
        let name = map.document().name().unwrap_or_default();
        let example = EXAMPLES
            .iter()
            .find(|(known, _)| name == format!("{known}.json"));
        let unkept = || example.map_or(BLANK, |(name, _)| name).to_owned();
        let view = MapView::new(
            map,
            map.document().kept_id().unwrap_or_else(unkept),
            grid.map(|grid| Raster::of_grid(grid, self.viewport)),
            is_fitting,
        );
        ServerMessage::Map(Box::new(view))
    }

    fn carry_out(&mut self, _: Viewer, message: ClientMessage, now: Timestamp) -> Result<Answer> {
        let command::Command::Map { request } = message.command else {
            return Err(not_here());
        };
        let outcome = self.apply(request, now);
        self.map.look_at(self.viewport);
        if let Some(task) = self.map.store_task() {
            task.run(&AtomicBool::new(false), |finding| self.map.accept(finding));
        }
        Ok((Vec::new(), outcome?))
    }

    fn job(&self, _: Viewer) -> Option<Job> {
        self.map.task().map(Job::Map)
    }

    fn accept(&mut self, _: Person, outcome: Outcome, _: Timestamp) {
        if let Outcome::Map(finding) = outcome {
            self.map.accept(*finding);
        }
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.map.deadline()
    }

    fn refresh(&mut self, now: Timestamp) -> Result<bool> {
        self.map.apply(Command::Refresh, now)?;
        self.map.look_at(self.viewport);
        Ok(true)
    }

    fn close(&mut self, _: Timestamp) {
        drop(self.map.store());
    }

    fn must_stay_open(&self) -> bool {
        self.map.would_lose_work()
    }
}
