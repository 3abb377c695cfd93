//! Cuts lines and polygons to the page, because viewers fail on coordinates far outside it.

/// A place on the page.
pub(super) type Point = (f64, f64);

/// The part of a line through `points` that lies in a box, by Sutherland and Hodgman's method.
/// Where the line leaves the box, the result runs along the box's side. A polygon repeats its
/// first point at its end.
pub(super) fn clipped(mut points: Vec<Point>, [left, top, right, bottom]: [f64; 4]) -> Vec<Point> {
    let depths: [&dyn Fn(Point) -> f64; 4] = [
        &|(x, _)| x - left,
        &|(x, _)| right - x,
        &|(_, y)| y - top,
        &|(_, y)| bottom - y,
    ];
    let is_closed = points.len() > 2 && points.first() == points.last();
    for depth in depths {
        let mut kept = Vec::from_iter(points.first().copied().filter(|&first| depth(first) >= 0.0));
        for pair in points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let share = depth(from) / (depth(from) - depth(to));
                kept.push((
                    from.0 + share * (to.0 - from.0),
                    from.1 + share * (to.1 - from.1),
                ));
            }
            kept.extend((depth(to) >= 0.0).then_some(to));
        }
        if is_closed && kept.first() != kept.last() {
            kept.push(kept[0]);
        }
        points = kept;
    }
    points
}
