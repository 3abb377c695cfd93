//! Tiled's `.tmx` files.

use roxmltree::{Document, Node, ParsingOptions};

use super::map::{Data, Layer, Map};
use crate::Invalid;
use crate::error::quoted;

/// How many of the groups around a layer are part of its name.
const GROUP_LIMIT: usize = 16;

pub(super) fn parse(text: &str) -> Result<Map, Invalid> {
    // Early versions of Tiled name a DTD.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options);
    let document = document.map_err(|cause| Invalid::new(cause.to_string()))?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(Invalid::new("its root is not <map>"));
    }
    let layers = root.descendants().filter(|node| node.has_tag_name("layer"));
    let layers = layers.map(|node| Ok((name(node), layer(node, root)?)));
    Ok(Map {
        orientation: root.attribute("orientation").map(str::to_owned),
        is_infinite: matches!(root.attribute("infinite"), Some("1" | "true")),
        layers: layers.collect::<Result<_, Invalid>>()?,
    })
}

fn name(layer: Node<'_, '_>) -> String {
    let path = layer
        .ancestors()
        .take_while(|node| !node.has_tag_name("map"));
    let names = path
        .take(GROUP_LIMIT + 1)
        .map(|node| node.attribute("name").unwrap_or_default());
    let mut names: Vec<&str> = names.collect();
    names.reverse();
    names.join("/")
}

fn layer(node: Node<'_, '_>, map: Node<'_, '_>) -> Result<Layer, Invalid> {
    let side = |key: &str| {
        let number = node
            .attribute(key)
            .or(map.attribute(key))
            .and_then(|text| text.trim().parse().ok());
        number.ok_or_else(|| Invalid::new(format!("a layer has no {key}")))
    };
    let data = node.children().find(|child| child.has_tag_name("data"));
    let data = data.ok_or_else(|| Invalid::new("a layer has no <data>"))?;
    let text = || {
        data.children()
            .filter(Node::is_text)
            .filter_map(|part| part.text())
            .collect()
    };
    Ok(Layer {
        size: [side("width")?, side("height")?],
        data: match data.attribute("encoding") {
            Some("csv") => Data::Csv(text()),
            Some("base64") => Data::Base64 {
                text: text(),
                compression: data.attribute("compression").unwrap_or_default().to_owned(),
            },
            Some(other) => {
                return Err(Invalid::new(format!(
                    "the encoding {} is unknown",
                    quoted(other)
                )));
            }
            None => {
                let tiles = data.children().filter(|child| child.has_tag_name("tile"));
                Data::Csv(
                    tiles
                        .flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","])
                        .collect(),
                )
            }
        },
    })
}
