//! Pictures and tables.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use gridwright_planner::{
    DistanceField, Explanation, HeatMap, Picture, Plan, Planner, Rect, Scene, Watch,
};

use crate::fault::bad_input;
use crate::map::Units;

/// Refuses a name that promises another format than the picture's own, which is `svg` or `png`.
pub fn check_picture_name(file: &Path, format: &str) -> anyhow::Result<()> {
    const FORMATS: [&str; 12] = [
        "svg", "svgz", "png", "jpg", "jpeg", "gif", "bmp", "webp", "pgm", "tif", "tiff", "pdf",
    ];
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == format || !FORMATS.iter().any(|&other| extension == other) {
        return Ok(());
    }
    let (kind, right) = (format.to_uppercase(), file.with_extension(format));
    Err(bad_input(format_args!(
        "the picture is {kind}, so name it {}",
        right.display()
    )))
}

/// An SVG picture of a scene, with its plan and the explanation of a refusal if it has them.
pub fn picture(
    scene: &Scene,
    units: Units,
    plan: Option<&Plan>,
    why: Option<&Explanation>,
) -> String {
    let picture = plan.into_iter().fold(in_units(scene, units), Picture::plan);
    why.into_iter().fold(picture, Picture::explanation).to_svg()
}

/// Plans a scene and draws it as SVG, with the explanation if there is no path.
pub fn planned_picture(
    scene: &Scene,
    units: Units,
    cancelled: &AtomicBool,
) -> anyhow::Result<String> {
    let plan = scene.plan(Watch::default().cancelled_by(cancelled))?;
    let why = scene.explain(cancelled)?;
    Ok(picture(scene, units, plan.as_ref(), why.as_ref()))
}

/// An SVG picture of some cells of a scene.
pub fn map_picture(scene: &Scene, units: Units, window: Rect) -> String {
    in_units(scene, units).window(window).to_svg()
}

fn in_units(scene: &Scene, units: Units) -> Picture<'_> {
    let metres = units.georeference().into_iter();
    metres.fold(Picture::of_scene(scene), Picture::metres)
}

/// A PNG heat map of a distance field.
pub fn heat_map(field: &DistanceField, planner: &Planner, units: Units) -> Vec<u8> {
    let metres = units.georeference().into_iter();
    metres
        .fold(HeatMap::new(field, planner), HeatMap::metres)
        .to_png()
}

/// Writes a distance field as CSV, with an empty field where there is no path.
pub fn write_csv(out: &mut impl Write, field: &DistanceField, units: Units) -> io::Result<()> {
    let width = field.bounds().width();
    for (column, cost) in (1..=width).cycle().zip(field.costs()) {
        match cost.is_finite() {
            true => write!(out, "{}", units.cost(cost))?,
            // Readers of CSV pass over a blank line.
            false if width == 1 => out.write_all(b"\"\"")?,
            false => {}
        }
        out.write_all(if column == width { b"\n" } else { b"," })?;
    }
    Ok(())
}
