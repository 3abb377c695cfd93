//! All that the page shows of Safepath's editor.

use serde::Serialize;

use crate::map::files::extensions;
use crate::map::{
    Drawing, Form, MapController, Message, Prompt, Raster, TimeBar, Tool, corners, tool_name, words,
};
use crate::text::printable;

/// The editor at one moment.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView {
    /// What opens this scene again, after `map/`.
    address: String,
    title: String,
    contents: String,
    /// The first and the last cell of the grid.
    grid: Option<[[f64; 2]; 2]>,
    /// The grid's ground, if it has changed.
    ground: Option<Raster>,
    /// The cells to bring into view, if the whole world is to be shown now.
    fit: Option<[[f64; 2]; 2]>,
    drawing: Drawing,
    #[cfg_attr(
        test,
        ts(type = "{ first: number, last: number, tick: number, is_playing: boolean } | null")
    )]
    time: Option<TimeBar>,
    kinds: Vec<&'static str>,
    tool: &'static str,
    /// Whether the tool waits for a direction.
    wants_direction: bool,
    /// The paint, and the side of the brush.
    brush: (String, u8),
    /// The cursor's place, and what is there.
    at_cursor: (String, String),
    /// Which of `remove`, `change` and `draw_patrol` can be done there.
    choices: Vec<&'static str>,
    notice: Option<Message>,
    status: Vec<Message>,
    figures: Vec<(&'static str, Message)>,
    form: Option<Form>,
    prompt: Option<Prompt>,
    /// Whether the route is that of the scene as it is now.
    is_planned: bool,
    has_removal: bool,
    /// The endings of the files that open.
    extensions: Vec<&'static str>,
}

impl MapView {
    pub(super) fn new(
        map: &MapController,
        address: String,
        ground: Option<Raster>,
        is_fitting: bool,
    ) -> Self {
        let (view, scene) = (map.view_without_canvas(), map.scene());
        Self {
            address,
            title: printable(
                map.document()
                    .name()
                    .unwrap_or_else(|| "A new world".to_owned()),
            ),
            contents: words::contents(scene),
            grid: scene.world.grid().map(|grid| corners(grid.bounds())),
            ground,
            fit: is_fitting.then(|| corners(map.bounds())),
            drawing: map.drawing(),
            time: view.time,
            kinds: view.kinds.iter().map(|kind| kind.name()).collect(),
            tool: tool_name(&view.tool),
            wants_direction: match &view.tool {
                Tool::Place(draft) => draft.wants_direction(),
                tool => matches!(tool, Tool::Patrol(_, drawn) if drawn.len() == 1),
            },
            brush: (words::tile(view.brush.tile), view.brush.size as u8),
            at_cursor: (view.units.place(view.cursor), view.at_cursor),
            choices: map.choices(),
            notice: view.notice,
            status: view.status,
            figures: view.figures,
            form: view.form,
            prompt: map.prompt(),
            is_planned: map.is_planned(),
            has_removal: view.has_removal,
            extensions: extensions().collect(),
        }
    }
}
