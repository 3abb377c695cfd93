//! A Tiled map apart from its syntax, and the encodings of a layer's tiles.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::Invalid;
use crate::error::quoted;
use crate::grid::GridBuilder;

/// The bits of a tile's number that do not say how it is flipped or turned.
const TILE_BITS: u32 = 0x0fff_ffff;

pub(super) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) is_infinite: bool,
    /// The tile layers. A name starts with its groups', as in `Group/Walls`.
    pub(super) layers: Vec<(String, Layer)>,
}

pub(super) struct Layer {
    pub(super) size: [usize; 2],
    pub(super) data: Data,
}

/// A layer's tiles, as they are written. Only those of the chosen layer are decoded.
pub(super) enum Data {
    Csv(String),
    Base64 { text: String, compression: String },
}

impl Layer {
    /// The number of each cell's tile, with 0 for none.
    pub(super) fn tiles(&self) -> Result<Vec<u32>, Invalid> {
        let [width, height] = self.size;
        GridBuilder::check_size(width, height)?;
        // One tile too many is enough to refuse the layer.
        let limit = width * height + 1;
        match &self.data {
            Data::Csv(text) => {
                let fields = text.trim().split_terminator(',').map(str::trim).take(limit);
                let tile = |field: &str| {
                    field
                        .parse::<u32>()
                        .map_err(|_| damaged(format_args!("{} is no tile", quoted(field))))
                };
                fields.map(|field| Ok(tile(field)? & TILE_BITS)).collect()
            }
            Data::Base64 { text, compression } => {
                let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
                let bytes = decompress(&packed.map_err(damaged)?, compression, 4 * limit as u64)?;
                let tiles = bytes.as_chunks().0.iter();
                Ok(tiles
                    .map(|&tile| u32::from_le_bytes(tile) & TILE_BITS)
                    .collect())
            }
        }
    }
}

fn decompress(packed: &[u8], compression: &str, limit: u64) -> Result<Vec<u8>, Invalid> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(damaged)?),
        other => {
            return Err(damaged(format_args!(
                "the compression {} is unknown",
                quoted(other)
            )));
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(limit)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    Ok(bytes)
}

fn damaged(cause: impl Display) -> Invalid {
    Invalid::new(format!("the layer's data cannot be decoded: {cause}"))
}
