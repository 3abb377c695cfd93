//! Images: a pixel for each cell.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::legend::Lookup;
use super::{GridFile, Legend, Rows};
use crate::{Invalid, Tile};

/// A pixel is light from this grey up, and opaque from this alpha up.
const HALF: u8 = 128;

impl GridFile {
    /// Reads a PNG, PGM or BMP image. Light pixels are free, and dark or transparent ones are
    /// wall. An image of too many pixels is refused before it is decoded.
    pub fn from_image(bytes: &[u8], legend: &Legend) -> Result<Self, Invalid> {
        let legend = Lookup::new(legend);
        let rows = read(bytes, |pixel| {
            let (class, own) = match pixel.grey() {
                _ if pixel.alpha < HALF => {
                    return legend.text("transparent").unwrap_or(Tile::Wall);
                }
                ..HALF => ("dark", Tile::Wall),
                _ => ("light", Tile::FREE),
            };
            let named = legend.colour(pixel.colour).or_else(|| legend.text(class));
            named.unwrap_or(own)
        })?;
        Ok(Self::new(rows, None, &legend))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pixel {
    pub(super) colour: [u8; 3],
    pub(super) alpha: u8,
}

impl Pixel {
    /// Its luma by the weights of Rec. 601.
    pub(super) fn grey(self) -> u8 {
        let [red, green, blue] = self.colour.map(u32::from);
        ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }
}

/// Decodes an image, and gives each pixel its meaning.
pub(super) fn read(bytes: &[u8], meaning: impl Fn(Pixel) -> Tile) -> Result<Rows, Invalid> {
    let format = image::guess_format(bytes).ok();
    let format = format
        .filter(|format| format.reading_enabled())
        .ok_or_else(|| Invalid::new("it is not a PNG, PGM or BMP image"))?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    let mut rows = Rows::new(width as usize, height as usize)?;

    // Neighbours are mostly alike, so the last pixel's meaning is kept.
    let mut last: Option<(Pixel, Tile)> = None;
    let mut push = |colour: [u8; 3], alpha: u8| {
        let pixel = Pixel { colour, alpha };
        last.take_if(|(earlier, _)| *earlier != pixel);
        rows.push(last.get_or_insert_with(|| (pixel, meaning(pixel))).1);
    };
    match DynamicImage::from_decoder(decoder).map_err(undecodable)? {
        DynamicImage::ImageLuma8(greys) => greys.iter().for_each(|&grey| push([grey; 3], u8::MAX)),
        other => {
            for &image::Rgba([red, green, blue, alpha]) in other.into_rgba8().pixels() {
                push([red, green, blue], alpha);
            }
        }
    }
    Ok(rows)
}

fn undecodable(cause: ImageError) -> Invalid {
    match cause {
        ImageError::IoError(_) => Invalid::new("the image is cut short"),
        ImageError::Limits(_) => Invalid::limit("the image is too large"),
        cause => Invalid::new(format!("the image cannot be decoded: {cause}")),
    }
}
