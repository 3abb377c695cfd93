//! Tiled's `.tmj` files.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::map::{Data, Layer, Map};
use crate::Invalid;

#[derive(Deserialize)]
struct File<'a> {
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    #[serde(borrow)]
    layers: Vec<AnyLayer<'a>>,
}

/// A layer of tiles, of objects or of an image, or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct AnyLayer<'a> {
    name: String,
    width: usize,
    height: usize,
    compression: String,
    /// A list of numbers, or text in Base64. Only a tile layer of a finite map has it.
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    layers: Vec<AnyLayer<'a>>,
}

pub(super) fn parse(text: &str) -> Result<Map, Invalid> {
    let file: File<'_> =
        serde_json::from_str(text).map_err(|cause| Invalid::new(cause.to_string()))?;
    let mut layers = Vec::new();
    collect(file.layers, "", &mut layers);
    Ok(Map {
        orientation: file.orientation,
        is_infinite: file.infinite,
        layers,
    })
}

fn collect(group: Vec<AnyLayer<'_>>, prefix: &str, found: &mut Vec<(String, Layer)>) {
    for layer in group {
        let name = format!("{prefix}{}", layer.name);
        collect(layer.layers, &format!("{name}/"), found);
        let Some(json) = layer.data else { continue };
        let data = match serde_json::from_str(json.get()) {
            Ok(text) => Data::Base64 {
                text,
                compression: layer.compression,
            },
            Err(_) => Data::Csv(json.get().trim_matches(['[', ']']).to_owned()),
        };
        let size = [layer.width, layer.height];
        found.push((name, Layer { size, data }));
    }
}
