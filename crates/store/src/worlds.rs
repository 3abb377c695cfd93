//! World files and grid files. Every failure to load one is bad input that names the file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_app::fault::bad_input;
use gridwright_app::map::kinds;
use gridwright_planner::{Georeference, Grid, GridFile, Invalid, Legend, RosMap, Scene};

use crate::STANDARD_STREAM;
use crate::read::{MB, input_name, read_bytes, read_file};
use crate::write::write_file;

const FILE_LIMIT: u64 = 200 * MB;

/// A grid, and what came with it.
#[derive(Clone, Debug)]
pub struct LoadedGrid {
    /// The cells.
    pub grid: Grid,
    /// Where they lie in metres, for a ROS map.
    pub georeference: Option<Georeference>,
    /// What the user should be told. Each names the file.
    pub warnings: Vec<String>,
    /// The file, and a ROS map's image.
    pub files: Vec<PathBuf>,
}

/// A scene that was put together from a world file, a grid file, both or neither.
#[derive(Clone, Debug, Default)]
pub struct LoadedScene {
    /// The world file's scene, on the grid file's grid.
    pub scene: Scene,
    /// What the user should be told.
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

fn fault_in(path: &Path) -> impl Fn(Invalid) -> anyhow::Error {
    move |cause| bad_input(format_args!("{}: {cause}", input_name(path)))
}

/// A kind of grid file.
#[derive(Clone, Copy)]
enum GridFormat {
    MovingAi,
    Text,
    Csv,
    Image,
    Ros,
}

/// The format that a file's extension stands for, in either case.
fn format_of(path: &Path) -> Option<GridFormat> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    Some(match extension.as_str() {
        "map" => GridFormat::MovingAi,
        "txt" => GridFormat::Text,
        "csv" | "tsv" => GridFormat::Csv,
        "png" | "pgm" | "bmp" => GridFormat::Image,
        "yaml" | "yml" => GridFormat::Ros,
        _ => return None,
    })
}

/// Whether the file's extension is that of a grid.
pub fn is_grid_file(path: &Path) -> bool {
    format_of(path).is_some()
}

/// Reads a world file of any version, or standard input for `-`.
pub fn load_scene(path: &Path) -> Result<Scene> {
    let text = read_file(path, FILE_LIMIT);
    let looks_like_json = |text: &String| text.trim_start().starts_with('{');
    let is_grid = path.is_file() && is_grid_file(path) && !text.as_ref().is_ok_and(looks_like_json);
    if is_grid && text.is_err() {
        return Err(bad_input(format_args!(
            "{} is not a world file. {MAYBE_A_GRID}",
            path.display()
        )));
    }
    Scene::from_json(&text?, &kinds()).map_err(|cause| match is_grid {
        true => bad_input(format_args!("{}. {MAYBE_A_GRID}", fault_in(path)(cause))),
        false => fault_in(path)(cause),
    })
}

const MAYBE_A_GRID: &str = "If it is a grid, open it with --grid";

/// Writes a world file in one step, unless it would be too large to load again.
pub fn save_scene(path: &Path, scene: &Scene) -> Result<()> {
    let (text, limit) = (scene.to_json(), FILE_LIMIT / MB);
    ensure!(
        text.len() as u64 <= FILE_LIMIT,
        "the world would be over the limit of {limit} MB"
    );
    write_file(path, text)
}

/// Reads a grid file in the format of its extension. Any other extension is a Moving AI map.
pub fn load_grid(path: &Path, legend: &Legend) -> Result<LoadedGrid> {
    let mut files = vec![path.to_owned()];
    let text = || read_file(path, FILE_LIMIT);
    let file = match format_of(path) {
        Some(GridFormat::Text) => GridFile::from_text(&text()?, legend),
        Some(GridFormat::Csv) => GridFile::from_csv(&text()?, legend),
        Some(GridFormat::Image) => GridFile::from_image(&read_bytes(path, FILE_LIMIT)?, legend),
        Some(GridFormat::Ros) => {
            let map = RosMap::from_yaml(&text()?).map_err(fault_in(path))?;
            let image = beside(path, map.image());
            let file = read_bytes(&image, FILE_LIMIT)
                .and_then(|bytes| map.read(&bytes, legend).map_err(fault_in(&image)));
            files.push(image);
            Ok(file.map_err(|cause| bad_input(format_args!("{}: {cause}", path.display())))?)
        }
        Some(GridFormat::MovingAi) => GridFile::from_moving_ai(&text()?, legend),
        None => {
            let is_unknown = path.extension().is_some() && path.is_file();
            // A photograph or a workbook is no text, and would be no map as UTF-8 either.
            let is_binary = || read_bytes(path, FILE_LIMIT).is_ok_and(|bytes| bytes.contains(&0));
            let file = text()
                .map_err(|cause| match is_unknown && is_binary() {
                    true => fault_in(path)(Invalid::new("it is not a Moving AI map")),
                    false => cause,
                })
                .and_then(|text| GridFile::from_moving_ai(&text, legend).map_err(fault_in(path)));
            Ok(file.map_err(|cause| match is_unknown {
                true => bad_input(format_args!("{cause}. {OTHER_FORMATS}")),
                false => cause,
            })?)
        }
    };
    let file = file.map_err(fault_in(path))?;
    let name = input_name(path);
    Ok(LoadedGrid {
        grid: file.grid,
        georeference: file.georeference,
        warnings: file
            .warnings
            .iter()
            .map(|one| format!("{name}: {one}"))
            .collect(),
        files,
    })
}

const OTHER_FORMATS: &str = "A grid of another format must end in .txt, .csv, .tsv, .png, .pgm, \
    .bmp, .yaml or .yml, and a world opens with --world";

/// The file that `name` stands for when it is written in `file`. It is never standard input.
fn beside(file: &Path, name: &str) -> PathBuf {
    let path = file.with_file_name(name);
    match path == Path::new(STANDARD_STREAM) {
        true => Path::new(".").join(path),
        false => path,
    }
}

/// Reads a world file and lays it on a grid file. The grid takes the place of the world's own.
pub fn load(world: Option<&Path>, grid: Option<&Path>, legend: &Legend) -> Result<LoadedScene> {
    if world == grid && world == Some(Path::new(STANDARD_STREAM)) {
        return Err(bad_input(
            "only one of the world and the grid can come from standard input",
        ));
    }
    if grid.is_none() && !legend.is_empty() {
        return Err(bad_input(
            "--legend gives meanings to the symbols of a file, so it needs --grid",
        ));
    }
    let mut loaded = LoadedScene {
        scene: world.map(load_scene).transpose()?.unwrap_or_default(),
        files: Vec::from_iter(world.map(Path::to_owned)),
        warnings: Vec::new(),
    };
    if let Some(path) = grid {
        let file = load_grid(path, legend)?;
        if let (Some(world), Some(_)) = (world, loaded.scene.world.grid()) {
            let [grid, world] = [path, world].map(input_name);
            loaded
                .warnings
                .push(format!("{grid} takes the place of the grid in {world}"));
        }
        loaded.scene.world.set_grid(Some(file.grid));
        loaded.scene.georeference = file.georeference;
        loaded.warnings.extend(file.warnings);
        loaded.files.extend(file.files);
    }
    Ok(loaded)
}
