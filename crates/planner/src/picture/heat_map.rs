//! A distance field as a PNG image.

use super::canvas::round_stride;
use super::font;
use super::ground::brief;
use crate::{Cell, DistanceField, Georeference, Planner, Rect};

/// Small fields are enlarged, by a whole factor, to about this many pixels.
const COMFORTABLE_SIDE: u64 = 900;
const LARGEST_CELL: u64 = 40;
/// In a longer field, a pixel shows the least cost of a square of cells.
const LONGEST_SIDE: u64 = 5000;

const BORDER: u32 = 16;
const SCALE_WIDTH: u32 = 230;
const BAR: (u32, u32) = (20, 240);
/// The side of one pixel of the font.
const DOT: u32 = 2;
const TEXT_HEIGHT: u32 = font::HEIGHT * DOT;

type Rgb = [u8; 3];

const PAPER: Rgb = [255, 255, 255];
const INK: Rgb = [29, 35, 48];
const NOT_REACHED: Rgb = [232, 234, 238];
const BLOCKED: Rgb = [150, 155, 166];
const START: Rgb = [232, 56, 13];

/// From near to far. They grow darker all the way, so the order shows without colour too.
const RAMP: [[f64; 3]; 5] = [
    [250.0, 232.0, 60.0],
    [100.0, 200.0, 100.0],
    [35.0, 145.0, 140.0],
    [60.0, 80.0, 140.0],
    [65.0, 10.0, 85.0],
];

/// A distance field in colours, with a scale beside it.
///
/// ```
/// use gridwright_planner::{Cell, Grid, HeatMap, Planner, Watch, World};
///
/// let mut world = World::default();
/// world.set_grid(Some(Grid::new(8, 8)?));
/// let planner = Planner::new(&world);
/// let field = planner.distances(&[Cell::new(0, 0)], None, Watch::default())?;
/// assert!(HeatMap::new(&field, &planner).to_png().starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct HeatMap<'a> {
    field: &'a DistanceField,
    planner: &'a Planner,
    metres: Option<Georeference>,
}

impl<'a> HeatMap<'a> {
    /// A heat map of a field, with the cells that are blocked for the planner that made it. It
    /// leaves out the solid wall around a grid.
    pub fn new(field: &'a DistanceField, planner: &'a Planner) -> Self {
        Self {
            field,
            planner,
            metres: None,
        }
    }

    /// Gives the scale in metres.
    pub fn metres(mut self, georeference: Georeference) -> Self {
        self.metres = Some(georeference);
        self
    }

    /// The bytes of the PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let (whole, grid) = (self.field.bounds(), self.planner.world().grid());
        let bounds = grid
            .and_then(|grid| grid.open_bounds().intersection(whole))
            .unwrap_or(whole);
        let side = bounds.width().max(bounds.height());
        let block = side.div_ceil(LONGEST_SIDE);
        let zoom = ((COMFORTABLE_SIDE + side / 2) / side).clamp(1, LARGEST_CELL) as u32;
        let [columns, rows] =
            [bounds.width(), bounds.height()].map(|cells| cells.div_ceil(block) as u32);
        let (width, height) = (columns * zoom, rows * zoom);
        let scale_height = BAR.1 + 10 * TEXT_HEIGHT;
        let size = (
            width + 3 * BORDER + SCALE_WIDTH,
            height.max(scale_height) + 2 * BORDER,
        );
        let mut image = RgbImage {
            width: size.0,
            height: size.1,
            pixels: vec![PAPER; size.0 as usize * size.1 as usize],
        };

        let reached = self
            .field
            .costs()
            .filter(|&cost| cost > 0.0 && cost.is_finite());
        let greatest = reached.reduce(f64::max).unwrap_or(1.0);
        let mut starts = Vec::new();
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let [x, y] = [column, row].map(|spots| (u64::from(spots) * block) as i64);
            let first = Cell::new(bounds.left + x, bounds.top + y);
            let last = Cell::new(first.x + block as i64 - 1, first.y + block as i64 - 1);
            let costs = Rect::spanning(first, bounds.nearest(last))
                .cells()
                .filter_map(|cell| self.field.cost(cell));
            let least = costs.reduce(f64::min);
            let colour = match least {
                Some(cost) => ramp(cost / greatest),
                None if self.planner.blocks(first) == Ok(true) => BLOCKED,
                None => NOT_REACHED,
            };
            let corner = (BORDER + column * zoom, BORDER + row * zoom);
            fill(&mut image, corner, (zoom, zoom), colour);
            starts.extend((least == Some(0.0)).then_some(corner));
        }
        // A start is drawn large enough to find.
        let spread = 7_u32.saturating_sub(zoom) / 2;
        for (x, y) in starts {
            let side = zoom + 2 * spread;
            fill(&mut image, (x - spread, y - spread), (side, side), START);
        }
        self.draw_scale(&mut image, width + 2 * BORDER, greatest);
        image
            .to_png()
            .expect("an image of this size can be encoded in memory")
    }

    fn draw_scale(&self, image: &mut RgbImage, left: u32, greatest: f64) {
        let (title, greatest) = match self.metres {
            Some(metres) => ("metres", greatest * metres.resolution()),
            None => ("cost", greatest),
        };
        write(image, (left, BORDER), title);
        let (top, text_left) = (BORDER + 2 * TEXT_HEIGHT, left + BAR.0 + 10);
        for y in 0..=BAR.1 {
            let colour = ramp(f64::from(y) / f64::from(BAR.1));
            fill(image, (left, top + y), (BAR.0, 1), colour);
        }
        // The last round cost gives way to the greatest if their labels would touch.
        let stride = round_stride(greatest / 6.0);
        let round = (0..6).map(|count| f64::from(count) * stride);
        for cost in round
            .filter(|&cost| cost < 0.92 * greatest)
            .chain([greatest])
        {
            let y = top + (cost / greatest * f64::from(BAR.1)) as u32;
            fill(image, (left + BAR.0, y), (5, 1), INK);
            write(image, (text_left, y - TEXT_HEIGHT / 2), &brief(cost));
        }
        let keys = [
            (START, "start"),
            (NOT_REACHED, "not reached"),
            (BLOCKED, "blocked"),
        ];
        for (line, (colour, meaning)) in (1..).zip(keys) {
            let y = top + BAR.1 + 2 * TEXT_HEIGHT * line;
            fill(image, (left, y), (BAR.0, TEXT_HEIGHT), colour);
            write(image, (text_left, y), meaning);
        }
    }
}

struct RgbImage {
    width: u32,
    height: u32,
    pixels: Vec<Rgb>,
}

impl RgbImage {
    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// The colour for a share of the greatest cost.
fn ramp(share: f64) -> Rgb {
    let place = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let index = (place as usize).min(RAMP.len() - 2);
    let (from, to, along) = (RAMP[index], RAMP[index + 1], place - index as f64);
    [0, 1, 2].map(|channel| (from[channel] + along * (to[channel] - from[channel])) as u8)
}

fn fill(image: &mut RgbImage, (left, top): (u32, u32), (width, height): (u32, u32), colour: Rgb) {
    for y in top..image.height.min(top + height) {
        for x in left..image.width.min(left + width) {
            image.pixels[(y * image.width + x) as usize] = colour;
        }
    }
}

fn write(image: &mut RgbImage, (left, top): (u32, u32), text: &str) {
    for (x, y) in font::pixels(text) {
        fill(image, (left + x * DOT, top + y * DOT), (DOT, DOT), INK);
    }
}
