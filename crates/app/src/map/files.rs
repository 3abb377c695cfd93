//! World files and grid files. Every failure to load one is bad input that names the file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridwright_planner::{
    Argument, Cell, Grid, GridFile, Invalid, Legend, ReadOptions, RosMap, Scene, WorldOptions,
};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Loaded, TypedFile, Units, UserFile, kinds};
use crate::advice::Syntax;
use crate::fault::bad_input;
use crate::text::{STANDARD_STREAM, decode, input_name};

/// The largest file that is read, in bytes.
pub const FILE_LIMIT: u64 = 200_000_000;

/// The user's files: those on a disk, or those that were dropped on the page.
pub trait Files {
    /// A file's bytes. Every failure is bad input that names the file.
    fn bytes(&self, path: &Path) -> Result<Vec<u8>>;
    /// Whether a plain file is there, which can be read more than once.
    fn is_file(&self, path: &Path) -> bool;
    /// A file as it is now.
    fn user_file(&self, path: &Path) -> UserFile;
    /// Hears why a grid was refused, with the remedies that the error only puts in words.
    fn note_refusal(&self, _refusal: &Invalid) {}
}

/// How files are read.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// What the grid file does not say about itself.
    pub grid: ReadOptions,
    /// Whether the user gives places in metres.
    pub metres: bool,
    /// How a refusal names the options that settle it.
    pub syntax: Syntax,
}

/// A scene that was put together from a world file, a grid file, both or neither.
#[derive(Clone, Debug, Default)]
pub struct LoadedScene {
    /// The world file's scene, on the grid file's grid.
    pub scene: Scene,
    /// The cell of each symbol that was named as a place.
    pub places: Vec<(String, Cell)>,
    /// What the user should be told.
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// A kind of grid file.
#[derive(Clone, Copy, PartialEq)]
enum GridFormat {
    MovingAi,
    Text,
    Csv,
    Image,
    Ros,
    NumPy,
    Tiled,
    Ldtk,
}

const EXTENSIONS: &[(&str, GridFormat)] = &[
    ("map", GridFormat::MovingAi),
    ("txt", GridFormat::Text),
    ("csv", GridFormat::Csv),
    ("tsv", GridFormat::Csv),
    ("png", GridFormat::Image),
    ("pgm", GridFormat::Image),
    ("bmp", GridFormat::Image),
    ("yaml", GridFormat::Ros),
    ("yml", GridFormat::Ros),
    ("npy", GridFormat::NumPy),
    ("tmx", GridFormat::Tiled),
    ("tmj", GridFormat::Tiled),
    ("ldtk", GridFormat::Ldtk),
    ("ldtkl", GridFormat::Ldtk),
];

/// The extensions of world files and of every format of grid.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    std::iter::once("json").chain(EXTENSIONS.iter().map(|&(extension, _)| extension))
}

impl dyn Files + '_ {
    fn text(&self, path: &Path) -> Result<String> {
        decode(path, &self.bytes(path)?)
    }

    /// The format that a file's extension stands for, in either case. Tiled and LDtk can also save as
    /// `.json`, which only its keys tell from a world.
    fn format_of(&self, path: &Path) -> Option<GridFormat> {
        #[derive(Deserialize)]
        struct Keys {
            layers: Option<IgnoredAny>,
            levels: Option<IgnoredAny>,
        }
        let extension = path.extension()?;
        if extension.eq_ignore_ascii_case("json") && self.is_file(path) {
            let keys: Keys = serde_json::from_str(&self.text(path).ok()?).ok()?;
            return (keys.layers.map(|_| GridFormat::Tiled))
                .or(keys.levels.map(|_| GridFormat::Ldtk));
        }
        let known = EXTENSIONS
            .iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        known.map(|&(_, format)| format)
    }

    /// Whether the file is a grid, going by its extension.
    pub fn is_grid_file(&self, path: &Path) -> bool {
        self.format_of(path).is_some()
    }

    /// Reads a world file of any version, or standard input for `-`.
    pub fn read_scene(&self, path: &Path, options: WorldOptions, syntax: Syntax) -> Result<Scene> {
        let scene = self.text(path).and_then(|text| {
            let scene = Scene::from_json_with(&text, &kinds(), options);
            scene.map_err(|cause| in_file(path, syntax.describe(&cause)))
        });
        scene.map_err(|fault| {
            if !(self.is_file(path) && self.is_grid_file(path)) {
                return fault;
            }
            let grid = syntax.spell(&[Argument::Grid]);
            bad_input(format!("{fault}. If it is a grid, open it with {grid}"))
        })
    }

    /// Reads the grid file that a stored world names. The releases that stored only its name took
    /// unknown letters of a Moving AI map as wall, so the world must still open that way.
    pub fn reopen_grid(&self, path: &Path) -> Result<Option<Grid>> {
        let is_map = matches!(self.format_of(path), None | Some(GridFormat::MovingAi));
        let legend = Legend::from_entries(is_map.then_some("other=wall"))?;
        let loaded = self.read_grid(path, &(&legend).into(), Syntax::Flags)?;
        Ok(loaded.scene.world.grid().cloned())
    }

    /// Reads a grid file in the format of its extension. Any other extension is a Moving AI map.
    fn read_grid(&self, path: &Path, options: &ReadOptions, syntax: Syntax) -> Result<LoadedScene> {
        let fault = |file: &Path, cause: Invalid| {
            self.note_refusal(&cause);
            in_file(file, syntax.describe(&cause))
        };
        let text = || self.text(path);
        let bytes = || self.bytes(path);
        let (mut files, mut warnings) = (vec![path.to_owned()], Vec::new());
        let format = self.format_of(path);
        check_options(format.unwrap_or(GridFormat::MovingAi), options, syntax)
            .map_err(|cause| in_file(path, cause))?;
        let file = match format {
            Some(GridFormat::Text) => GridFile::from_text(&text()?, options),
            Some(GridFormat::Csv) => GridFile::from_csv(&text()?, options),
            Some(GridFormat::Image) => GridFile::from_image(&bytes()?, &options.legend),
            Some(GridFormat::Ros) => {
                let map = RosMap::from_yaml(&text()?).map_err(|cause| fault(path, cause))?;
                let image = self.image_of(path, map.image(), &mut warnings);
                let file = self.bytes(&image).and_then(|bytes| {
                    (map.read(&bytes, &options.legend)).map_err(|cause| fault(&image, cause))
                });
                files.push(image);
                Ok(file.map_err(|cause| in_file(path, cause))?)
            }
            Some(GridFormat::NumPy) => GridFile::from_npy(&bytes()?, &options.legend),
            Some(GridFormat::Tiled) => GridFile::from_tiled(&text()?, options),
            Some(GridFormat::Ldtk) => GridFile::from_ldtk(&text()?, options, |name| {
                let level = beside(path, name);
                let text = self.text(&level);
                files.push(level);
                text.map_err(|cause| Invalid::new(cause.to_string()))
            }),
            None if path.extension().is_some() && self.is_file(path) => {
                // A photograph or a workbook is no text, and would be no map as UTF-8 either.
                let text = match text() {
                    Err(_) if bytes()?.contains(&0) => String::new(),
                    text => text?,
                };
                GridFile::from_moving_ai(&text, options).map_err(|cause| match cause.remedies() {
                    [] => Invalid::new(format!("{cause}. {}", other_formats(syntax))),
                    _ => cause,
                })
            }
            Some(GridFormat::MovingAi) | None => GridFile::from_moving_ai(&text()?, options),
        };
        let mut file = file.map_err(|cause| fault(path, cause))?;
        warnings.append(&mut file.warnings);
        let place = |symbol: &String| Some((symbol.clone(), file.place(symbol)?));
        let named = |warning: &String| format!("{}: {warning}", input_name(path));
        let places = options.places.iter().filter_map(place).collect();
        let mut scene = Scene::default();
        scene.world.set_grid(Some(file.grid));
        scene.georeference = file.georeference;
        Ok(LoadedScene {
            scene,
            places,
            warnings: warnings.iter().map(named).collect(),
            files,
        })
    }

    /// The image of a ROS map. Savers write its path on their own machine, so if nothing is there, it
    /// is the image of that name beside the YAML file.
    fn image_of(&self, yaml: &Path, written: &str, warnings: &mut Vec<String>) -> PathBuf {
        let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
        let [named, near] = [written, name].map(|path| beside(yaml, path));
        if self.is_file(&named) || !self.is_file(&near) {
            return named;
        }
        warnings.push(format!(
            "there is no {written}, so the image is {}",
            near.display()
        ));
        near
    }

    /// Reads a world file and lays it on a grid file. The grid takes the place of the world's own.
    pub fn load(
        &self,
        world: Option<&Path>,
        grid: Option<&Path>,
        options: &LoadOptions,
    ) -> Result<LoadedScene> {
        let syntax = options.syntax;
        if world == grid && world == Some(Path::new(STANDARD_STREAM)) {
            return Err(bad_input(
                "only one of the world and the grid can come from standard input",
            ));
        }
        if grid.is_none() && options.grid != ReadOptions::default() {
            return Err(bad_input(format_args!(
                "a legend, like any other setting for reading a grid, needs {}",
                syntax.spell(&[Argument::Grid])
            )));
        }
        let loaded = grid.map(|path| self.read_grid(path, &options.grid, syntax));
        let mut loaded = loaded.transpose()?.unwrap_or_default();
        let Some(world) = world else {
            return Ok(loaded);
        };
        let world_options = WorldOptions {
            georeference: loaded.scene.georeference,
            keeps_own_grid: false,
            user_has_metres: options.metres,
        };
        let mut scene = self.read_scene(world, world_options, syntax)?;
        if let Some(grid) = grid {
            if scene.world.grid().is_some() {
                let [grid, world] = [grid, world].map(input_name);
                (loaded.warnings).push(format!("{grid} takes the place of the grid in {world}"));
            }
            loaded.scene.world.take_obstacles_from(scene.world);
            (scene.world, scene.georeference) = (loaded.scene.world, loaded.scene.georeference);
        }
        loaded.files.insert(0, world.to_owned());
        Ok(LoadedScene { scene, ..loaded })
    }

    /// Reads the world or the grid that a person has chosen. A world in metres is laid on the grid of
    /// the `current` scene, unless it has its own.
    pub fn open(
        &self,
        file: &Path,
        typed: &TypedFile,
        current: &Scene,
        units: Units,
    ) -> Result<Loaded> {
        let world = || {
            ensure!(!typed.has_flags, "a world takes no flags");
            let options = WorldOptions {
                georeference: current.georeference,
                keeps_own_grid: true,
                user_has_metres: units != Units::Cells,
            };
            anyhow::Ok(Loaded {
                scene: self.read_scene(file, options, Syntax::Flags)?,
                is_grid: false,
                file: self.user_file(file),
                inputs: vec![self.user_file(file).path],
                warnings: Vec::new(),
            })
        };
        let grid = || {
            let loaded = self.read_grid(file, &typed.options, Syntax::Flags)?;
            let mut scene = loaded.scene;
            let units = Units::of(&scene, units != Units::Cells).unwrap_or_default();
            let place = |text: &String| {
                let marked = loaded.places.iter().find(|(symbol, _)| symbol == text);
                marked.map_or_else(|| units.cell(text), |&(_, cell)| Ok(cell))
            };
            scene.start = typed.from.as_ref().map(place).transpose()?;
            scene.objectives = typed.to.iter().map(place).collect::<Result<_, _>>()?;
            let inputs = loaded.files.iter().map(|file| self.user_file(file).path);
            anyhow::Ok(Loaded {
                scene,
                is_grid: true,
                file: self.user_file(file),
                inputs: inputs.collect(),
                warnings: loaded.warnings,
            })
        };
        // A world or a Moving AI map may have any extension, which only decides whose fault is told.
        let seems_grid = typed.has_flags || self.is_grid_file(file);
        match (self.is_file(file), seems_grid) {
            (true, true) => grid().or_else(|fault| world().map_err(|_| fault)),
            (true, false) => world().or_else(|fault| grid().map_err(|_| fault)),
            (false, true) => grid(),
            (false, false) => world(),
        }
    }
}

fn in_file(path: &Path, cause: impl Display) -> anyhow::Error {
    bad_input(format_args!("{}: {cause:#}", input_name(path)))
}

/// Refuses an option that the format has no use for, since its user expects it to have an effect.
fn check_options(format: GridFormat, options: &ReadOptions, syntax: Syntax) -> Result<()> {
    use GridFormat::{Csv, Ldtk, MovingAi, Text, Tiled};
    let tables = &[Text, Csv];
    let given: [(Option<Argument>, &[GridFormat]); 5] = [
        (options.skip_rows.map(Argument::SkipRows), tables),
        (options.skip_columns.map(Argument::SkipColumns), tables),
        (options.decimal.map(Argument::Decimal), tables),
        (options.layer.clone().map(Argument::Layer), &[Tiled, Ldtk]),
        (options.map.clone().map(Argument::Map), &[Ldtk]),
    ];
    for (argument, formats) in given {
        if let Some(argument) = argument.filter(|_| !formats.contains(&format)) {
            let option = syntax.spell(&[argument]);
            bail!("{option} has no meaning for this format");
        }
    }
    let is_text = matches!(format, MovingAi | Text | Csv);
    if let Some(symbol) = options.places.first().filter(|_| !is_text) {
        bail!(
            "only a grid in text has places such as {symbol:?}, so give the place as two numbers"
        );
    }
    Ok(())
}

fn other_formats(syntax: Syntax) -> String {
    let extensions: Vec<&str> = extensions().skip(1).collect();
    format!(
        "A grid's name must end in the extension of its format (.{}), and a world opens with {}",
        extensions.join(", ."),
        syntax.spell(&[Argument::World])
    )
}

/// The file that `name` stands for when it is written in `file`. It is never standard input.
fn beside(file: &Path, name: &str) -> PathBuf {
    let path = file.with_file_name(name);
    match path == Path::new(STANDARD_STREAM) {
        true => Path::new(".").join(path),
        false => path,
    }
}
