//! ROS occupancy maps: a YAML file that names an image and says how to read it.
//!
//! The rules are those of Nav2's map server, down to its 32-bit arithmetic, which decides the greys
//! that lie on a threshold. The one exception is the grey that savers write for unexplored space.

use yaml_serde::{Mapping, Value as Yaml};

use super::grid_file::GridFile;
use super::image::{self, Pixel, UNEXPLORED};
use super::legend::Legend;
use super::lookup::Lookup;
use crate::error::{at_most, quoted};
use crate::{Georeference, Invalid, Tile};

/// A real file has some 150 bytes. The time to parse YAML grows with the square of its nesting.
const BYTE_LIMIT: u64 = 20_000;

const KEYS: [&str; 7] = [
    "image",
    "resolution",
    "origin",
    "negate",
    "occupied_thresh",
    "free_thresh",
    "mode",
];

/// The YAML half of a ROS occupancy map. The caller fetches the image that it names.
///
/// ```
/// use gridwright_planner::{Cell, Legend, RosMap};
///
/// let map = RosMap::from_yaml(
///     "image: lab.pgm\nresolution: 0.5\norigin: [-1, 0, 0]\n\
///      negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196",
/// )?;
/// assert_eq!(map.image(), "lab.pgm");
/// let file = map.read(b"P2 3 1 255 254 205 0", &Legend::default())?;
/// assert_eq!(file.georeference.unwrap().cell_at(-0.9, 0.2)?, Cell::new(0, 0));
/// assert!(!file.grid.is_wall(Cell::new(0, 0)) && file.grid.is_wall(Cell::new(1, 0)));
/// # Ok::<(), gridwright_planner::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RosMap {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    negate: bool,
    occupied_threshold: f32,
    free_threshold: f32,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

impl RosMap {
    /// Reads the YAML file. As in Nav2, every key but `mode` is needed.
    pub fn from_yaml(text: &str) -> Result<Self, Invalid> {
        let subject = "the YAML file of a ROS map has";
        at_most(text.len() as u64, BYTE_LIMIT, subject, "bytes")?;
        let yaml = yaml_serde::from_str(text)
            .map_err(|cause| Invalid::new(format!("it is not YAML: {cause}")))?;
        let Yaml::Mapping(file) = yaml else {
            return Err(Invalid::new(format!(
                "a ROS map is lines of KEY: VALUE, with the keys {}",
                KEYS.join(", ")
            )));
        };
        check_spelling(&file)?;
        let threshold = |key| {
            read_key(&file, key, "a number from 0 to 1", |yaml| {
                Some(number(yaml)? as f32).filter(|share| (0.0..=1.0).contains(share))
            })
        };
        let map = Self {
            image: read_key(&file, "image", "the name of a file", |yaml| {
                scalar(yaml).filter(|name| !name.is_empty())
            })?,
            resolution: read_key(&file, "resolution", Georeference::RESOLUTIONS, |yaml| {
                number(yaml).filter(|&size| Georeference::new(size, [0.0; 3], 1).is_ok())
            })?,
            origin: read_key(&file, "origin", "three numbers, as [X, Y, YAW]", origin)?,
            negate: read_key(&file, "negate", "0 or 1", truth)?,
            occupied_threshold: threshold("occupied_thresh")?,
            free_threshold: threshold("free_thresh")?,
            mode: match file.contains_key("mode") {
                true => read_key(&file, "mode", "trinary, scale or raw", mode)?,
                false => Mode::Trinary,
            },
        };
        if map.free_threshold > map.occupied_threshold || map.free_threshold == 1.0 {
            return Err(Invalid::new(
                "\"free_thresh\" must be below \"occupied_thresh\", or walls would be free",
            ));
        }
        Ok(map)
    }

    /// The path of the image. Unless it is absolute, it starts from the YAML file's folder.
    pub fn image(&self) -> &str {
        &self.image
    }

    /// Reads the image. Occupied and unknown cells are wall, and an occupancy *n* below 100 costs
    /// 1 + *n* / 10.
    pub fn read(&self, image: &[u8], legend: &Legend) -> Result<GridFile, Invalid> {
        let legend = Lookup::new(legend, &[]);
        let grid = image::decode(image)?.to_grid(|pixel| {
            let (class, own) = match self.occupancy(pixel) {
                None => (Some("unknown"), Tile::Wall),
                Some(100) => (Some("occupied"), Tile::Wall),
                Some(0) => (Some("free"), Tile::FREE),
                Some(occupancy) => (None, Tile::Ground(f64::from(10 + occupancy) / 10.0)),
            };
            let named = legend.colour(pixel.colour).or_else(|| legend.text(class?));
            named.or_else(|| legend.other()).unwrap_or(own)
        })?;
        let mut file = GridFile::new(grid, &legend)?;
        let height = file.grid.bounds().height();
        file.georeference = Some(Georeference::new(self.resolution, self.origin, height)?);
        Ok(file)
    }

    /// The occupancy from 0 to 100, unless it is unknown.
    fn occupancy(&self, pixel: Pixel) -> Option<u8> {
        if self.mode == Mode::Raw {
            return Some(pixel.grey()).filter(|&occupancy| occupancy <= 100);
        }
        let shade = f32::from(pixel.grey()) / 255.0;
        let darkness = if self.negate { shade } else { 1.0 - shade };
        let (free, occupied) = (self.free_threshold, self.occupied_threshold);
        match self.mode {
            _ if pixel.alpha < u8::MAX => None,
            // Several releases of ROS 2 save a `free_thresh` by which this grey would be free.
            Mode::Trinary if !self.negate && pixel == UNEXPLORED => None,
            _ if darkness <= free => Some(0),
            _ if darkness >= occupied => Some(100),
            Mode::Scale => Some(((darkness - free) / (occupied - free) * 100.0).round() as u8),
            _ => None,
        }
    }
}

/// Refuses a key that was meant as one of [`KEYS`]. Nav2 passes over any other, and so do we.
fn check_spelling(file: &Mapping) -> Result<(), Invalid> {
    for (key, value) in file {
        let key = scalar(key).unwrap_or_default();
        let alike = KEYS.iter().find(|known| known.eq_ignore_ascii_case(&key));
        let meant = alike.copied().or(mode(value).map(|_| "mode"));
        if let Some(meant) = meant.filter(|&meant| meant != key) {
            return Err(Invalid::new(format!(
                "the key {} has no meaning in a ROS map; write \"{meant}\"",
                quoted(&key)
            )));
        }
    }
    Ok(())
}

fn read_key<T>(
    file: &Mapping,
    key: &str,
    expected: &str,
    read: impl FnOnce(&Yaml) -> Option<T>,
) -> Result<T, Invalid> {
    let yaml = file.get(key).ok_or_else(|| {
        Invalid::new(format!(
            "the key \"{key}\" is missing; it must be {expected}"
        ))
    })?;
    read(yaml).ok_or_else(|| Invalid::new(format!("the key \"{key}\" must be {expected}")))
}

/// A value as text. Nav2 converts text to the type that it needs, with or without quotes.
fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) => Some(text.clone()),
        Yaml::Number(number) => Some(number.to_string()),
        Yaml::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

fn number(yaml: &Yaml) -> Option<f64> {
    let number: f64 = scalar(yaml)?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// An old saver writes a yaw of 0 as `-nan`.
fn origin(yaml: &Yaml) -> Option<[f64; 3]> {
    let [x, y, yaw] = yaml.as_sequence()?.as_slice() else {
        return None;
    };
    let is_nan = scalar(yaw)?
        .to_lowercase()
        .trim_start_matches(['-', '.'])
        .starts_with("nan");
    let yaw = if is_nan { 0.0 } else { number(yaw)? };
    Some([number(x)?, number(y)?, yaw])
}

fn truth(yaml: &Yaml) -> Option<bool> {
    match scalar(yaml)?.to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        other => other.parse::<i32>().ok().map(|number| number != 0),
    }
}

fn mode(yaml: &Yaml) -> Option<Mode> {
    match scalar(yaml)?.to_lowercase().as_str() {
        "trinary" => Some(Mode::Trinary),
        "scale" => Some(Mode::Scale),
        "raw" => Some(Mode::Raw),
        _ => None,
    }
}
