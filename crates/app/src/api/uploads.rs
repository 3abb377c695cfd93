//! Files that were dropped on the map, and the question for one that can be read in several ways.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use gridwright_planner::{Argument, Grid, Invalid, Legend, Remedy, Scene};
use jiff::Timestamp;
use serde::Serialize;

use crate::advice::Syntax;
use crate::fault::bad_input;
use crate::map::files::Files;
use crate::map::{
    Command, Loaded, MapController, Raster, TypedFile, Units, UserFile, Viewport, words,
};
use crate::text::{printable, sentence};

/// The most bytes of all files together. As Base64 they must fit one request.
pub(super) const UPLOAD_LIMIT: usize = 14_000_000;
/// The most readings that are offered, and the spots on each side of their previews.
const MOST_READINGS: usize = 12;
const PREVIEW_SPOTS: u16 = 160;

/// Why a file is ambiguous, and the ways to read it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FileQuestion"))]
pub struct Question {
    cause: String,
    readings: Vec<Reading>,
}

/// One way to read a file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reading {
    label: String,
    /// What opens the file that way.
    flags: String,
    /// The grid, unless a further question comes first.
    preview: Option<Raster>,
}

pub(super) struct Uploads {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The last refusal of a grid.
    refusal: RefCell<Option<Invalid>>,
}

impl Files for Uploads {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let name = path.display();
        let missing = || {
            bad_input(format_args!(
                "{name} is missing, so choose both files together"
            ))
        };
        let file = self
            .files
            .iter()
            .find(|(known, _)| Some(known.as_os_str()) == path.file_name());
        file.map(|(_, bytes)| bytes.clone()).ok_or_else(missing)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.iter().any(|(known, _)| known == path)
    }

    fn user_file(&self, path: &Path) -> UserFile {
        let path = path.file_name().unwrap_or_default().into();
        UserFile { path, stamp: None }
    }

    fn note_refusal(&self, refusal: &Invalid) {
        self.refusal.replace(Some(refusal.clone()));
    }
}

impl Uploads {
    pub fn new(files: Vec<(String, String)>) -> Result<Self> {
        let size: usize = files.iter().map(|(_, text)| text.len() / 4 * 3).sum();
        let limit = UPLOAD_LIMIT / 1_000_000;
        ensure!(
            size <= UPLOAD_LIMIT + 3 * files.len(),
            "that is over the limit of {limit} MB"
        );
        let decode = |(name, text): (String, String)| {
            let name = Path::new(&name).file_name().context("a file has no name")?;
            anyhow::Ok((name.into(), BASE64_STANDARD.decode(text)?))
        };
        let files = files.into_iter().map(decode).collect::<Result<_>>()?;
        let refusal = RefCell::default();
        Ok(Self { files, refusal })
    }

    /// Opens a file that names others, then any other grid, and then any world. It gives the
    /// question to ask if the first is ambiguous.
    pub fn open_in(
        &self,
        map: &mut MapController,
        mut flags: &str,
        mut keeps: bool,
        now: Timestamp,
    ) -> Result<Option<Question>> {
        let has = |path: &Path, endings: &[&str]| {
            let ending = path.extension().unwrap_or_default();
            endings
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        };
        let mut left = Vec::from_iter(self.files.iter().map(|(path, _)| path.as_path()));
        let order = |path: &&Path| (!has(path, &["yaml", "yml", "ldtk"]), has(path, &["json"]));
        while let Some(path) = left.iter().copied().min_by_key(order) {
            let blank = Scene::default();
            let current = if keeps { map.scene() } else { &blank };
            let loaded = match self.read(path, flags, current) {
                Ok(loaded) => loaded,
                Err(cause) => {
                    let cause = cause.context("that does not open");
                    return self.question(path, flags).map(Some).ok_or(cause);
                }
            };
            left.retain(|&other| other != path && !loaded.inputs.iter().any(|read| read == other));
            map.apply(Command::Import(Box::new(loaded), keeps), now)?;
            (flags, keeps) = ("", true);
        }
        Ok(None)
    }

    fn read(&self, path: &Path, flags: &str, current: &Scene) -> Result<Loaded> {
        self.refusal.take();
        let answer = format!("file {}", flags.trim());
        let typed = TypedFile::parse(answer.trim(), &Legend::default())?;
        ensure!(typed.name == "file", "write flags such as --legend '~=5'");
        (self as &dyn Files).open(path, &typed, current, Units::Cells)
    }

    fn question(&self, path: &Path, flags: &str) -> Option<Question> {
        let refusal = self
            .refusal
            .take()
            .filter(|refusal| !refusal.remedies().is_empty())?;
        let reading = |remedy: &Remedy| {
            let flags = format!("{flags} {}", Syntax::Flags.spell(&remedy.arguments));
            let loaded = self.read(path, &flags, &Scene::default()).ok();
            let phrases: Option<Vec<_>> = remedy.arguments.iter().map(in_words).collect();
            // The meaning of a symbol speaks for itself.
            let is_legend = matches!(remedy.arguments[..], [Argument::Legend(..), ..]);
            let condition = if is_legend { "" } else { &remedy.condition };
            let label = format!("{} {condition}", words::list(&phrases?));
            Some(Reading {
                label: printable(sentence(label.trim())),
                preview: loaded.and_then(|loaded| loaded.scene.world.grid().map(preview)),
                flags: flags.trim().to_owned(),
            })
        };
        let readings = Vec::from_iter(
            refusal
                .remedies()
                .iter()
                .take(MOST_READINGS)
                .flat_map(reading),
        );
        let cause = printable(format_args!("{}: {}", path.display(), sentence(&refusal)));
        (!readings.is_empty()).then_some(Question { cause, readings })
    }
}

fn in_words(argument: &Argument) -> Option<String> {
    Some(match argument {
        Argument::Legend(symbol, meaning) if symbol == "other" => format!("all else as {meaning}"),
        Argument::Legend(symbol, meaning) => format!("“{symbol}” as {meaning}"),
        Argument::SkipRows(count) => format!("{} left out", crate::words::count(*count, "top row")),
        Argument::SkipColumns(count) => {
            format!("{} left out", crate::words::count(*count, "column"))
        }
        Argument::Decimal(mark) => format!("“{mark}” as the decimal mark"),
        Argument::Layer(name) => format!("the layer “{name}”"),
        Argument::Map(name) => format!("the level “{name}”"),
        _ => return None,
    })
}

fn preview(grid: &Grid) -> Raster {
    let [width, height] = [grid.bounds().width(), grid.bounds().height()];
    let scale = width.max(height).div_ceil(PREVIEW_SPOTS.into());
    let [columns, rows] = [width, height].map(|side| side.div_ceil(scale) as u16);
    let (origin, scale) = (grid.bounds().top_left(), scale as i64);
    Raster::of_grid(
        grid,
        Viewport {
            origin,
            scale,
            columns,
            rows,
        },
    )
}
