//! The rules that the home screen's form describes, and a short game that shows them.

use anyhow::{Context, Result};
use axum::Json;
use axum::body::Body;
use gridwright_app::games::words;
use gridwright_app::narration::{self, Names};
use gridwright_app::text::sentence;
use gridwright_rules::{Rules, Variant};
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::server::refusal::Refusal;
use crate::server::view::Board;
use crate::server::{guard, message};

/// The form's fields.
#[derive(Deserialize)]
pub struct Setup {
    game: String,
    rows: usize,
    cols: usize,
    win: Option<usize>,
    specials: Vec<String>,
}

impl Setup {
    pub fn rules(&self) -> Result<Rules> {
        let variant = Variant::ALL
            .iter()
            .find(|variant| variant.id() == self.game);
        let rules = Rules::new(
            *variant.context("there is no such game")?,
            self.rows,
            self.cols,
        )?;
        let specials = self.specials.iter().map(|name| message::disc(name));
        let rules = rules.with_specials(specials.collect::<Result<_>>()?)?;
        Ok(rules.with_win_length(self.win.unwrap_or(rules.win_length()))?)
    }
}

#[derive(Serialize)]
pub struct Preview {
    goal: String,
    warning: Option<String>,
    win: usize,
    demo: Vec<Scene>,
}

#[derive(Serialize)]
struct Scene {
    board: Board,
    caption: String,
}

/// Checks the rules, and puts them in words.
pub async fn rules(body: Body) -> Answer<Preview> {
    let setup: Setup = guard::json(body).await?;
    let rules = setup.rules().map_err(Refusal::bad_request)?;
    let scene = |(game, caption)| Scene {
        board: Board::new(&game, &Names::numbered()),
        caption,
    };
    let demo = narration::demonstration(rules.variant());
    Ok(Json(Preview {
        goal: words::goal(rules),
        warning: words::awkward_line(rules).map(sentence),
        win: rules.win_length(),
        demo: demo.into_iter().map(scene).collect(),
    }))
}
