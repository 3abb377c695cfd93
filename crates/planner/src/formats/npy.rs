//! NumPy's `.npy` files: a line of Python that describes an array, and then its bytes.

use super::grid_file::GridFile;
use super::legend::Legend;
use super::lookup::{Lookup, needs_meaning};
use super::numbers::{Histogram, Numbers};
use crate::Invalid;
use crate::error::quoted;
use crate::grid::GridBuilder;

impl GridFile {
    /// Reads a NumPy array of two dimensions, of any real or bool type. Its numbers mean what they
    /// do in [`GridFile::from_csv`], with `False` as 0 and `True` as 1.
    pub fn from_npy(bytes: &[u8], legend: &Legend) -> Result<Self, Invalid> {
        let (array, legend) = (Array::parse(bytes)?, Lookup::new(legend, &[]));
        let mut grid = GridBuilder::new(array.width, array.height)?;
        let mut histogram = Histogram::default();
        for number in array.numbers().filter(|number| !number.is_nan()) {
            histogram.add(number, 1);
        }
        let (numbers, nan) = (Numbers::of(histogram, &legend)?, || legend.text("nan"));
        for number in array.numbers() {
            let tile = match number.is_nan() {
                true => (nan().or_else(|| legend.other()))
                    .ok_or_else(|| needs_meaning(Invalid::new("NaN is no cost"), "nan")),
                false => numbers.meaning(number),
            };
            let cell = grid.next_cell();
            grid.push(
                tile.map_err(|cause| cause.at(format_args!("row {}, column {}", cell.y, cell.x)))?,
            );
        }
        Self::new(grid.finish(), &legend)
    }
}

struct Array<'a> {
    width: usize,
    height: usize,
    is_column_major: bool,
    is_big_endian: bool,
    /// The bytes in one number.
    size: usize,
    /// Gives a number from its bits.
    convert: fn(u64) -> f64,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, Invalid> {
        let malformed = || Invalid::new("it is not an array as numpy.save writes it");
        let (length, rest) = match bytes.strip_prefix(b"\x93NUMPY").ok_or_else(malformed)? {
            [1, _, a, b, rest @ ..] => ([*a, *b, 0, 0], rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => ([*a, *b, *c, *d], rest),
            _ => return Err(malformed()),
        };
        let parts = rest.split_at_checked(u32::from_le_bytes(length) as usize);
        let (header, data) = parts.ok_or_else(malformed)?;
        let header = String::from_utf8_lossy(header)
            .replace('"', "'")
            .replace(' ', "");
        let value = |key: &str, end: char| {
            let (_, rest) = header
                .split_once(&format!("'{key}':"))
                .ok_or_else(malformed)?;
            Ok::<_, Invalid>(rest.split([end, '}']).next().unwrap_or(rest))
        };

        let shape = value("shape", ')')?
            .trim_start_matches('(')
            .split_terminator(',');
        let shape: Result<Vec<usize>, _> = shape
            .map(|side| side.trim_end_matches('L').parse())
            .collect();
        let shape = shape.map_err(|_| malformed())?;
        let [height, width] = shape[..] else {
            let count = shape.len();
            return Err(Invalid::new(format!(
                "a grid has 2 dimensions, and this array has {count}"
            )));
        };
        GridBuilder::check_size(width, height)?;
        let descr = value("descr", ',')?.trim_matches('\'');
        let (size, convert) = number_type(descr.trim_start_matches(['<', '>', '|', '=']))
            .ok_or_else(|| {
                Invalid::new(format!(
                    "its type is {}, and a grid needs real numbers or bools",
                    quoted(descr)
                ))
            })?;
        let data = data.get(..width * height * size);
        Ok(Self {
            width,
            height,
            is_column_major: value("fortran_order", ',')? == "True",
            is_big_endian: descr.starts_with('>'),
            size,
            convert,
            data: data.ok_or_else(|| Invalid::new("the array is cut short"))?,
        })
    }

    /// The numbers, row by row.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        cells.map(|(x, y)| {
            let index = if self.is_column_major {
                x * self.height + y
            } else {
                y * self.width + x
            };
            let bytes = self.data[index * self.size..][..self.size].iter();
            let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            (self.convert)(match self.is_big_endian {
                true => bytes.fold(0, append),
                false => bytes.rfold(0, append),
            })
        })
    }
}

type NumberType = (usize, fn(u64) -> f64);

/// The size of a type such as `f4`, and its conversion.
fn number_type(name: &str) -> Option<NumberType> {
    Some(match name {
        "b1" | "u1" => (1, |bits| bits as f64),
        "u2" => (2, |bits| bits as f64),
        "u4" => (4, |bits| bits as f64),
        "u8" => (8, |bits| bits as f64),
        "i1" => (1, |bits| (bits as i8).into()),
        "i2" => (2, |bits| (bits as i16).into()),
        "i4" => (4, |bits| (bits as i32).into()),
        "i8" => (8, |bits| bits as i64 as f64),
        "f2" => (2, half_precision),
        "f4" => (4, |bits| f32::from_bits(bits as u32).into()),
        "f8" => (8, f64::from_bits),
        _ => return None,
    })
}

fn half_precision(bits: u64) -> f64 {
    let size = match ((bits >> 10 & 31) as i32, (bits & 1023) as f64) {
        (31, 0.0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => fraction * 2_f64.powi(-24),
        (exponent, fraction) => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
