//! Windows bitmaps of any depth, plain or run-length encoded.

use super::bitmap::{Bitmap, cut_short, scaled, undecodable};
use crate::Invalid;

/// The length of the file's own header, after which the image's header starts.
const FILE_HEADER: usize = 14;
/// The length of the oldest header, whose sizes have two bytes and whose colours have three.
const CORE_HEADER: usize = 12;
/// Where the masks of red, green, blue and alpha are, if the file has them.
const MASKS: usize = 54;

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap, Invalid> {
    let field = |at: usize, length: usize| {
        bytes
            .get(at..at + length)
            .map(little_endian)
            .ok_or_else(cut_short)
    };
    let (data_start, header) = (field(10, 4)? as usize, field(FILE_HEADER, 4)? as usize);
    let (width, height, depth, compression) = match header {
        CORE_HEADER => (field(18, 2)?, field(20, 2)? as i32, field(24, 2)?, 0),
        40..=124 => (
            field(18, 4)?,
            field(22, 4)? as i32,
            field(28, 2)?,
            field(30, 4)?,
        ),
        _ => return Err(undecodable("its kind of header is unknown")),
    };
    let mut bitmap = Bitmap::new(width as usize, height.unsigned_abs() as usize, 4)?;
    let (width, depth) = (bitmap.width, depth as usize);
    let data = bytes.get(data_start..).ok_or_else(cut_short)?;
    let masks = match (depth, compression) {
        (1 | 2 | 4 | 8, 0) | (8, 1) | (4, 2) => None,
        (16, 0) => Some([0x7c00, 0x3e0, 0x1f, 0]),
        (24 | 32, 0) => Some([0xff_0000, 0xff00, 0xff, 0]),
        (16 | 32, 3) => {
            let mask = |index: usize| field(MASKS + 4 * index, 4);
            let alpha = if header >= 56 { mask(3)? } else { 0 };
            Some([mask(0)?, mask(1)?, mask(2)?, alpha])
        }
        _ => return Err(undecodable("its depth or its compression is unknown")),
    };
    let palette = bytes
        .get(FILE_HEADER + header..data_start)
        .unwrap_or_default();
    let palette: Vec<&[u8]> = palette
        .chunks_exact(if header == CORE_HEADER { 3 } else { 4 })
        .take(256)
        .collect();
    let colour = |value: u32| match (masks, palette.get(value as usize)) {
        (Some(masks), _) => Ok(masks.map(|mask| channel(value, mask))),
        (None, Some(bgr)) => Ok([bgr[2], bgr[1], bgr[0], u8::MAX]),
        (None, None) => Err(undecodable("a pixel's colour is not in the palette")),
    };

    let expanded;
    let (data, depth, stride) = match compression {
        1 | 2 => {
            expanded = expand_runs(data, depth, width, bitmap.height).ok_or_else(cut_short)?;
            (&expanded[..], 8, width)
        }
        _ => (data, depth, (width * depth).div_ceil(32) * 4),
    };
    for y in 0..bitmap.height {
        // The bottom row comes first, unless the height is negative.
        let start = stride * if height > 0 { bitmap.height - 1 - y } else { y };
        let row = data
            .get(start..start + (width * depth).div_ceil(8))
            .ok_or_else(cut_short)?;
        for x in 0..width {
            bitmap.samples.extend(colour(value_at(row, x, depth))?);
        }
    }
    Ok(bitmap)
}

fn little_endian(bytes: &[u8]) -> u32 {
    (bytes.iter().rev()).fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// The value of one pixel of a row that has `depth` bits for each.
fn value_at(row: &[u8], x: usize, depth: usize) -> u32 {
    let bit = x * depth;
    match depth {
        ..8 => u32::from(row[bit / 8] >> (8 - depth - bit % 8)) & ((1 << depth) - 1),
        _ => little_endian(&row[bit / 8..][..depth / 8]),
    }
}

/// The bits under a mask, as a sample. Without a mask for alpha, a pixel is opaque.
fn channel(value: u32, mask: u32) -> u8 {
    let shift = mask.trailing_zeros();
    match mask {
        0 => u8::MAX,
        _ => scaled((value & mask) >> shift, mask >> shift),
    }
}

/// A byte for each pixel of run-length encoded data, or `None` if the data ends too soon. The
/// pixels that it skips have the palette's first colour.
fn expand_runs(mut data: &[u8], depth: usize, width: usize, height: usize) -> Option<Vec<u8>> {
    let (mut pixels, mut x, mut y) = (vec![0; width * height], 0, 0);
    let mut take = |length: usize| data.split_off(..length);
    while y < height {
        let pair = take(2)?;
        let (count, values, period) = match [pair[0], pair[1]].map(usize::from) {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                let jump = take(2)?;
                (x, y) = (x + usize::from(jump[0]), y + usize::from(jump[1]));
                continue;
            }
            [0, count] => (count, take((count * depth).div_ceil(16) * 2)?, count),
            [count, _] => (count, &pair[1..], 8 / depth),
        };
        for index in 0..count.min(width.saturating_sub(x)) {
            pixels[y * width + x + index] = value_at(values, index % period, depth) as u8;
        }
        x = width.min(x + count);
    }
    Some(pixels)
}
