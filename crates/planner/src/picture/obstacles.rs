//! The obstacles of a picture.

use svg::Node;
use svg::node::element::{Element, Group, Text, Title};

use super::canvas::{Canvas, label, paint, plain};
use super::marks::ALERT;
use crate::{Lookout, Placed, Rect, Shape, Value, World};

/// An obstacle that shows.
pub(super) struct Shown<'a> {
    pub(super) obstacle: &'a Placed,
    /// Its cells that no other obstacle hides, if cells are large enough to see.
    cells: Vec<Rect>,
}

/// The unchanging obstacles that show, each after those that it hides.
pub(super) fn in_view<'a>(canvas: &Canvas, world: &'a World) -> Vec<Shown<'a>> {
    let window = canvas.window;
    let count = if canvas.shows_cells() {
        window.area() as usize
    } else {
        0
    };
    let (mut is_hidden, mut left_to_show) = (vec![false; count], count);
    let mut shown = Vec::new();
    for index in world.painting_order().into_iter().rev() {
        let obstacle = &world.obstacles()[index];
        if obstacle.kind().needs_box() {
            continue;
        }
        let mut cells: Vec<Rect> = Vec::new();
        if left_to_show > 0 {
            obstacle.cells_in(window, |part| {
                for cell in part.cells() {
                    if std::mem::replace(&mut is_hidden[window.position(cell)], true) {
                        continue;
                    }
                    left_to_show -= 1;
                    match cells.last_mut() {
                        Some(run) if run.top == cell.y && run.right + 1 == cell.x => run.right += 1,
                        _ => cells.push(cell.into()),
                    }
                }
            });
        }
        let shows_as_shape = !canvas.shows_cells() && obstacle.extent().within(window).is_some();
        if shows_as_shape || !cells.is_empty() {
            shown.push(Shown { obstacle, cells });
        }
    }
    shown.reverse();
    shown
}

fn shapes(obstacle: &Placed) -> Vec<Shape> {
    obstacle
        .shapes()
        .unwrap_or_else(|| vec![obstacle.outline()])
}

fn outlines(canvas: &Canvas, obstacle: &Placed) -> impl Iterator<Item = Element> {
    shapes(obstacle)
        .into_iter()
        .filter_map(|shape| canvas.shape(shape))
}

impl Shown<'_> {
    pub(super) fn draw(&self, canvas: &Canvas, has_tooltip: bool) -> Group {
        let kind = self.obstacle.kind();
        let mut group = Group::new()
            .set("class", kind.name())
            .set("fill", paint(kind.colour()));
        if has_tooltip {
            group.append(Title::new(plain(&self.obstacle.to_string())));
        }
        let is_exact = self.obstacle.shapes().is_some() && !canvas.shows_cells();
        for mut element in outlines(canvas, self.obstacle) {
            element.assign("stroke", paint(kind.colour()));
            element.assign("fill-opacity", if is_exact { "0.5" } else { "0.15" });
            group.append(element);
        }
        if !self.cells.is_empty() {
            let cells = canvas.boxes(self.cells.iter().copied());
            group.append(cells.set("fill-opacity", "0.7"));
        }
        group
    }
}

/// The name of a guard, a lookout or a key, or that of a door's key. A patrol walks away from its
/// cell, so it gets none.
pub(super) fn name_label(canvas: &Canvas, obstacle: &Placed) -> Option<Text> {
    let name = (obstacle.values().iter()).find(|value| matches!(value, Value::Name(_)))?;
    let place = obstacle.extent().within(canvas.window)?.top_left();
    let walks = obstacle
        .downcast::<Lookout>()
        .is_some_and(|one| one.stops().len() > 1);
    (!walks).then(|| canvas.caption(place, -canvas.scale / 2.0 - 3.0, &name.to_string()))
}

/// The outline of an obstacle of the barrier. The one to remove is tinted too.
pub(super) fn highlight(canvas: &Canvas, obstacle: &Placed, is_to_remove: bool) -> Group {
    let (class, opacity) = match is_to_remove {
        true => ("barrier remove", "0.45"),
        false => ("barrier", "0"),
    };
    let group = Group::new()
        .set("class", class)
        .set("stroke", ALERT)
        .set("stroke-width", 2.5)
        .set("fill", ALERT)
        .set("fill-opacity", opacity);
    outlines(canvas, obstacle).fold(group, Group::add::<Element>)
}

/// The number of an obstacle, counted from 1, in the middle of what shows of it.
pub(super) fn number_label(canvas: &Canvas, index: usize, obstacle: &Placed) -> Option<Group> {
    let part = shapes(obstacle).last()?.within(canvas.window)?;
    let [left, top, width, height] = canvas.area_of(part, 0.0);
    let (x, y) = (left + width / 2.0, top + height / 2.0);
    let number = (index + 1).to_string();
    let half = 5.0 + 3.5 * number.len() as f64;
    let plate = super::canvas::rectangle(x - half, y - 8.5, 2.0 * half, 17.0).set("rx", 8.5);
    let plate = plate.set("fill", "white").set("stroke", ALERT);
    let text = label(x, y + 4.0, &number)
        .set("text-anchor", "middle")
        .set("font-size", 11)
        .set("font-weight", "bold")
        .set("fill", ALERT);
    Some(Group::new().add(plate).add(text))
}
