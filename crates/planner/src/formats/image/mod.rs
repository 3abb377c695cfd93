//! Images: a pixel for each cell.

mod bitmap;
mod bmp;
mod png;
mod pnm;

use self::bitmap::Bitmap;
pub(super) use self::bitmap::Pixel;
use super::grid_file::GridFile;
use super::legend::Legend;
use super::lookup::Lookup;
use crate::{Argument, Invalid, Tile};

/// A pixel is light from this grey up, and opaque from this alpha up.
const HALF: u8 = 128;

/// What the map savers of ROS write for space that the robot has not seen.
pub(super) const UNEXPLORED: Pixel = Pixel::opaque([205; 3]);

impl GridFile {
    /// Reads a PNG, PGM or BMP image. Light pixels are free, and dark or transparent ones are
    /// wall. An image of too many pixels is refused before it is decoded.
    ///
    /// An image of only black, white and the grey 205 is a robot's map, where that grey is
    /// `unknown`, and so wall.
    pub fn from_image(bytes: &[u8], legend: &Legend) -> Result<Self, Invalid> {
        let (bitmap, lookup) = (decode(bytes)?, Lookup::new(legend, &[]));
        let saved_greys = [0, 205, 254, 255].map(|grey| Pixel::opaque([grey; 3]));
        let is_robot_map = bitmap.pixels().all(|pixel| saved_greys.contains(&pixel));
        let grid = bitmap.to_grid(|pixel| {
            let (class, own) = match pixel.grey() {
                _ if pixel.alpha < HALF => {
                    return lookup.text("transparent").unwrap_or(Tile::Wall);
                }
                _ if is_robot_map && pixel == UNEXPLORED => ("unknown", Tile::Wall),
                ..HALF => ("dark", Tile::Wall),
                _ => ("light", Tile::FREE),
            };
            let named = lookup.colour(pixel.colour).or_else(|| lookup.text(class));
            named.or_else(|| lookup.other()).unwrap_or(own)
        })?;
        let file = Self::new(grid, &lookup)?;
        match legend.is_empty() && file.is_all_wall() {
            true => no_floor(&bitmap).map_or(Ok(file), Err),
            false => Ok(file),
        }
    }
}

/// The refusal of a picture that is all wall although its pixels differ, such as black lines on a
/// transparent ground, or a mask of the greys 0 and 1.
fn no_floor(bitmap: &Bitmap) -> Option<Invalid> {
    let symbol = |pixel: Pixel| match pixel.colour {
        _ if pixel.alpha < HALF => "transparent".to_owned(),
        [red, green, blue] => format!("#{red:02x}{green:02x}{blue:02x}"),
    };
    let first = bitmap.pixels().next()?;
    let is_clear = |pixel: Pixel| pixel.alpha < HALF;
    let differs = |&pixel: &Pixel| match is_clear(first) {
        true => !is_clear(pixel),
        false => pixel.colour != first.colour || is_clear(pixel),
    };
    let symbols = [first, bitmap.pixels().find(differs)?].map(symbol);
    let refusal = Invalid::new("no pixel is light, so nothing shows which are the floor");
    Some(symbols.iter().fold(refusal, |refusal, symbol| {
        refusal.with_remedy([Argument::free(symbol)], "")
    }))
}

/// Decodes an image in the format that its first bytes name.
pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, Invalid> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::decode(bytes),
        [b'B', b'M', ..] => bmp::decode(bytes),
        [b'P', kind @ b'1'..=b'6', rest @ ..] => pnm::decode(*kind, rest),
        _ => Err(Invalid::new("it is not a PNG, PGM or BMP image")),
    }
}
