//! A decoded image.

use std::fmt::Display;

use crate::grid::GridBuilder;
use crate::{Grid, Invalid, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub(crate) colour: [u8; 3],
    pub(crate) alpha: u8,
}

impl Pixel {
    pub(super) const fn opaque(colour: [u8; 3]) -> Self {
        Self {
            colour,
            alpha: u8::MAX,
        }
    }

    /// Its luma by the weights of Rec. 601.
    pub(crate) fn grey(self) -> u8 {
        let [red, green, blue] = self.colour.map(u32::from);
        ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }
}

/// The pixels of an image, row by row from the top.
pub(crate) struct Bitmap {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The samples in a pixel: grey, grey and alpha, RGB or RGBA.
    pub(super) channels: usize,
    pub(super) samples: Vec<u8>,
}

impl Bitmap {
    /// An image whose samples are still to come. It refuses a size that no grid can have.
    pub(super) fn new(width: usize, height: usize, channels: usize) -> Result<Self, Invalid> {
        GridBuilder::check_size(width, height)?;
        Ok(Self {
            width,
            height,
            channels,
            samples: Vec::new(),
        })
    }

    pub(super) fn sample_count(&self) -> usize {
        self.width * self.height * self.channels
    }

    pub(super) fn pixels(&self) -> impl Iterator<Item = Pixel> {
        let pixel = |samples: &[u8]| {
            let (colour, alpha) = match *samples {
                [grey] => ([grey; 3], u8::MAX),
                [grey, alpha] => ([grey; 3], alpha),
                [red, green, blue] => ([red, green, blue], u8::MAX),
                [red, green, blue, alpha] => ([red, green, blue], alpha),
                _ => unreachable!("a pixel has one to four samples"),
            };
            Pixel { colour, alpha }
        };
        self.samples.chunks_exact(self.channels).map(pixel)
    }

    /// The grid that has each pixel's meaning.
    pub(crate) fn to_grid(&self, meaning: impl Fn(Pixel) -> Tile) -> Result<Grid, Invalid> {
        let mut grid = GridBuilder::new(self.width, self.height)?;
        // Neighbours are mostly alike, so the last pixel's meaning is kept.
        let mut last: Option<(Pixel, Tile)> = None;
        for pixel in self.pixels() {
            last.take_if(|(earlier, _)| *earlier != pixel);
            grid.push(last.get_or_insert_with(|| (pixel, meaning(pixel))).1);
        }
        Ok(grid.finish())
    }
}

/// A sample of 0 to `most`, as one of 0 to 255.
pub(super) fn scaled(sample: u32, most: u32) -> u8 {
    ((u64::from(sample) * 255 + u64::from(most / 2)) / u64::from(most)) as u8
}

pub(super) fn cut_short() -> Invalid {
    Invalid::new("the image is cut short")
}

pub(super) fn undecodable(cause: impl Display) -> Invalid {
    Invalid::new(format!("the image cannot be decoded: {cause}"))
}
