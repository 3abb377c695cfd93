//! The editor's questions: how each is put, and what its answer does.

use anyhow::{Context, Result, ensure};
use gridwright_planner::{Field, FieldType, Placed, Tile, Value};
use serde::Serialize;

use super::{MapController, Question};
use crate::map::edit::missing_keys;
use crate::map::fields::with_field;
use crate::map::{Document, Draft, Edit, Opening, Setting, words};
use crate::text::printable;

/// A number on offer reaches this many spots, so that it suits the zoom.
const OFFERED_SPOTS: i64 = 3;

/// The width and height that are offered for a new grid. They fit a terminal of 80×24.
const OFFERED_GRID: [i64; 2] = [24, 16];

/// A question as it is put to the user.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prompt {
    /// What it is about.
    pub title: &'static str,
    /// The question.
    pub text: String,
    /// An answer to start from.
    pub offer: String,
}

/// A list of values, each of which the user can choose and change.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    /// What they belong to.
    pub title: &'static str,
    /// Each one's name and value.
    pub rows: Vec<(&'static str, String)>,
}

/// What the form lists.
#[derive(Clone, Copy)]
pub enum List {
    Settings,
    /// The fields of the obstacle at this index.
    Fields(usize),
}

/// The answer that leaves a field out.
const NONE: &str = "none";

fn typed(value: &Value) -> String {
    if *value == Value::Absent {
        NONE.to_owned()
    } else {
        printable(value)
    }
}

impl MapController {
    /// The form that is open.
    pub fn form(&self) -> Option<Form> {
        let (title, rows) = match self.list? {
            List::Settings => {
                let row = |one: &Setting| (one.name(), one.value(self.scene(), self.units()));
                ("Settings", Setting::ALL.iter().map(row).collect())
            }
            List::Fields(index) => {
                let obstacle = self.obstacle(index).ok()?;
                let keys = obstacle.kind().fields().iter().map(Field::key);
                let rows = keys.zip(obstacle.values().iter().map(typed));
                (obstacle.kind().name(), rows.collect())
            }
        };
        Some(Form { title, rows })
    }

    pub(super) fn obstacle(&self, index: usize) -> Result<&Placed> {
        let obstacle = self.scene().world.obstacles().get(index);
        obstacle.context("that obstacle has gone")
    }

    pub(super) fn choose(&mut self, row: usize) -> Result<()> {
        let Some(List::Fields(index)) = self.list else {
            return self.set(*Setting::ALL.get(row).context("there is no such setting")?);
        };
        let field = self.obstacle(index)?.kind().fields().get(row);
        let field = *field.context("there is no such field")?;
        self.question = Some(Question::Value(index, field));
        Ok(())
    }

    pub(super) fn set(&mut self, setting: Setting) -> Result<()> {
        if setting == Setting::Units {
            let has_metres = self.scene().georeference.is_some();
            ensure!(has_metres, "only a ROS map has metres");
            self.document.metres ^= true;
        } else if setting.question(self.units()).is_some() {
            self.question = Some(Question::Setting(setting));
        } else {
            self.edit(Edit::Set(setting, String::new()))?;
        }
        Ok(())
    }

    /// The question that is open.
    pub fn prompt(&self) -> Option<Prompt> {
        let (scene, units) = (self.scene(), self.units());
        let size = |[width, height]: [i64; 2]| format!("{width}x{height}");
        let (title, text, offer) = match self.question.as_ref()? {
            Question::Field(draft) => self.field_prompt(draft)?,
            &Question::Value(index, field) => {
                let obstacle = self.obstacle(index).ok()?;
                let or_none = match field.holds() {
                    FieldType::Bearings => "as in n e or 180 225, or none",
                    _ => "or none",
                };
                let text = field_question(field).replace("nothing", NONE);
                let text = text.replace("if any", or_none);
                let offer = typed(obstacle.value(field.key())?);
                (obstacle.kind().name(), text, offer)
            }
            Question::GoTo => {
                let text = format!("X,Y in {}:", units.name());
                ("Go to", text, units.place(self.cursor))
            }
            Question::Paint => {
                let text = "The cost of entering a cell, or wall, glass, water or free:";
                let offer = match self.brush.tile {
                    Tile::Ground(cost) => cost.to_string(),
                    other => words::tile(other),
                };
                ("Paint", text.to_owned(), offer)
            }
            Question::AddGrid(_) => {
                let far = scene.world.bounds().map(|all| all.bottom_right());
                let sides = (scene.places().chain(far)).fold(OFFERED_GRID, |[x, y], cell| {
                    [x.max(cell.x + 1), y.max(cell.y + 1)]
                });
                let text =
                    "This needs a grid. It starts at 0,0, and all outside it is wall. Its size:";
                ("Add a grid", text.to_owned(), size(sides))
            }
            Question::NewWorld => {
                let text = "The size of its grid, or endless for a world without one:";
                ("New world", text.to_owned(), size(OFFERED_GRID))
            }
            &Question::Setting(setting) => {
                let offer = match (setting, scene.travel.within) {
                    (Setting::Within, None) => words::corners(self.viewport.cells(), units),
                    _ => setting.value(scene, units),
                };
                (setting.name(), setting.question(units)?, offer)
            }
        };
        Some(Prompt { title, text, offer })
    }

    fn field_prompt(&self, draft: &Draft) -> Option<(&'static str, String, String)> {
        let (field, title) = (draft.wanted()?, draft.kind().name());
        let is_label = field.holds() == FieldType::Label;
        if is_label && field.is_optional() {
            let door = "The name of its key, or the ticks for which it is open and then shut:";
            return Some((title, door.to_owned(), "3 5".to_owned()));
        }
        let suited = (OFFERED_SPOTS * self.viewport.scale).to_string();
        let offer = match draft.old_value() {
            _ if is_label => missing_keys(&self.scene().world)
                .pop()
                .map_or("red".to_owned(), |(_, name)| name),
            Some(old) => old.to_string(),
            None if field.parse(&suited).is_ok() => suited,
            None => OFFERED_SPOTS.to_string(),
        };
        Some((title, field_question(field), offer))
    }

    pub(super) fn answer(&mut self, answer: &str) -> Result<()> {
        let question = self.question.take().context("nothing was asked")?;
        let outcome = self.act_on(question.clone(), answer);
        outcome.inspect_err(|_| self.question = Some(question))
    }

    fn act_on(&mut self, question: Question, answer: &str) -> Result<()> {
        match question {
            Question::Field(draft) => {
                let field = draft.wanted().context("nothing was asked")?;
                self.continue_draft(draft.answered(field, answer)?)?;
            }
            Question::Value(index, field) => {
                let is_none = field.is_optional() && answer.eq_ignore_ascii_case(NONE);
                let value = field.parse(if is_none { "" } else { answer })?;
                let new = with_field(self.obstacle(index)?, field.key(), value)?;
                self.edit(Edit::Change(index, new))?;
            }
            Question::GoTo => self.jump(self.units().cell(answer)?)?,
            Question::Paint => self.brush.tile = words::read_tile(answer)?,
            Question::AddGrid(tool) => {
                self.edit(Edit::AddGrid(words::read_grid(answer)?))?;
                self.tool = tool;
                self.fit();
            }
            Question::NewWorld => {
                let mut new = Document::new(Opening::default());
                if !answer.eq_ignore_ascii_case("endless") {
                    new.scene.world.set_grid(Some(words::read_grid(answer)?));
                }
                self.switch_to(new, "Started a new world.".to_owned());
            }
            Question::Setting(setting) => self.edit(Edit::Set(setting, answer.to_owned()))?,
        }
        Ok(())
    }
}

fn field_question(field: Field) -> String {
    (field.prompt()).map_or_else(|| format!("Its {}:", field.key()), str::to_owned)
}
