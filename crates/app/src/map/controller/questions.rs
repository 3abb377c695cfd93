//! The editor's questions: how each is put, and what its answer does.

use anyhow::{Context, Result, ensure};
use gridwright_planner::Tile;

use super::{MapController, Question};
use crate::map::{Document, Draft, Edit, Opening, Setting, words};

/// A number on offer reaches this many spots, so that it suits the zoom.
const OFFERED_SPOTS: i64 = 3;

/// The width and height that are offered for a new grid. They fit a terminal of 80×24.
const OFFERED_GRID: [i64; 2] = [24, 16];

/// A question as it is put to the user.
#[derive(Clone)]
pub struct Prompt {
    /// What it is about.
    pub title: &'static str,
    /// The question.
    pub text: String,
    /// An answer to start from.
    pub offer: String,
}

impl MapController {
    pub(super) fn set(&mut self, setting: Setting) -> Result<()> {
        if setting == Setting::Units {
            ensure!(
                self.scene().georeference.is_some(),
                "only a ROS map has metres"
            );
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
            Question::GoTo => (
                "Go to",
                format!("X,Y in {}:", units.name()),
                units.place(self.cursor),
            ),
            Question::Paint => {
                let text = "The cost of entering a cell, or wall, water or free:";
                (
                    "Paint",
                    text.to_owned(),
                    match self.brush.tile {
                        Tile::Ground(cost) => cost.to_string(),
                        other => words::tile(other),
                    },
                )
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
        let field = draft.wanted()?;
        let text = (field.prompt()).map_or_else(|| format!("Its {}:", field.key()), str::to_owned);
        let suited = (OFFERED_SPOTS * self.viewport.scale).to_string();
        let offer = match draft.old_value() {
            Some(old) => old.to_string(),
            None if field.parse(&suited).is_ok() => suited,
            None => OFFERED_SPOTS.to_string(),
        };
        Some((draft.kind().name(), text, offer))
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
                self.continue_draft(draft.with(field.parse(answer)?))?;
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
