//! PNG images.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Limits, Transformations};

use super::bitmap::{Bitmap, cut_short, scaled, undecodable};
use crate::{Invalid, Map};

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, Invalid> {
    // The decoder holds a row, and a grid may be one long row of eight bytes a pixel.
    let limits = Limits {
        bytes: 16 * Map::CELL_LIMIT as usize,
    };
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(fault)?.size();
    let mut bitmap = Bitmap::new(width as usize, height as usize, 1)?;
    let mut reader = decoder.read_info().map_err(fault)?;
    let (colour, depth) = reader.output_color_type();
    let is_wide = depth == BitDepth::Sixteen;
    bitmap.channels = colour.samples();
    bitmap.samples = vec![0; bitmap.sample_count() << usize::from(is_wide)];
    reader.next_frame(&mut bitmap.samples).map_err(fault)?;
    if is_wide {
        let narrow = |&pair: &[u8; 2]| scaled(u16::from_be_bytes(pair).into(), u16::MAX.into());
        bitmap.samples = bitmap.samples.as_chunks().0.iter().map(narrow).collect();
    }
    Ok(bitmap)
}

fn fault(cause: DecodingError) -> Invalid {
    match cause {
        DecodingError::IoError(_) => cut_short(),
        cause => undecodable(cause),
    }
}
