//! The history: its ratings and its games, which can be opened and deleted.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use gridwright_app::games::state;
use gridwright_app::study::{Entry, GameId};
use gridwright_rules::{Status, Variant};
use gridwright_store::history::History;
use gridwright_store::web::{Pacing, Sitting};
use serde::{Deserialize, Serialize};

use super::{Answer, Destination};
use crate::server::refusal::{Refusal, blocking};
use crate::server::view::Tone;
use crate::server::{Shared, tables};

const GAMES_PER_PAGE: usize = 50;

#[derive(Serialize)]
pub struct Overview {
    ratings: Vec<Progress>,
    games: Vec<Row>,
    total: usize,
    damaged: Vec<String>,
}

/// The rating in one game.
#[derive(Serialize)]
struct Progress {
    game: String,
    rating: String,
    summary: String,
    points: Vec<i32>,
}

/// One game of the list.
#[derive(Serialize)]
pub struct Row {
    id: GameId,
    game: String,
    opponent: String,
    result: String,
    tone: Tone,
    when: String,
    plays: usize,
    rating: Option<i32>,
    grid: Vec<String>,
}

#[derive(Deserialize)]
pub struct Extent {
    pages: usize,
}

pub fn rows(history: &History, entries: &[Entry]) -> Vec<Row> {
    let row = |entry: &Entry| {
        Some(Row {
            id: entry.id.clone(),
            game: entry.game(),
            opponent: entry.opponent.clone(),
            result: entry.result(),
            tone: entry
                .side
                .map_or(Tone::Plain, |_| Tone::of(entry.status, entry.side)),
            when: entry.when(),
            plays: entry.plays,
            rating: entry.rating.map(|rating| rating.points()),
            grid: history
                .open(&entry.id)
                .ok()?
                .game
                .position()
                .grid()
                .to_rows(),
        })
    };
    entries.iter().filter_map(row).collect()
}

pub async fn history(
    State(shared): State<Arc<Shared>>,
    Query(extent): Query<Extent>,
) -> Answer<Overview> {
    blocking(move || {
        shared.archivist.finish();
        let history = shared.store.history();
        let listing = history.list();
        let progress = |&variant: &Variant| Progress {
            game: variant.to_string(),
            rating: listing.rating(variant).to_string(),
            summary: listing.summary(variant),
            points: listing
                .ratings(variant)
                .into_iter()
                .map(|(_, points)| points)
                .collect(),
        };
        let total = listing.games.len();
        let shown = extent.pages.saturating_mul(GAMES_PER_PAGE).min(total);
        Ok(Json(Overview {
            ratings: Variant::ALL.iter().map(progress).collect(),
            games: rows(&history, &listing.games[..shown]),
            total,
            damaged: listing.damaged,
        }))
    })
    .await
}

/// Goes on with an unfinished game, and reviews a finished one.
pub async fn open(
    State(shared): State<Arc<Shared>>,
    Path(id): Path<String>,
) -> Answer<Destination> {
    let id: GameId = id.parse().map_err(Refusal::bad_request)?;
    let to = blocking(move || {
        let (store, save) = (&shared.store, shared.store.history().open(&id)?);
        let sitting = match state::status(&save) {
            Status::Next(_) => match store.invitation_of(&id) {
                Some(invitation) => return Ok(format!("friend/{invitation}")),
                None => Sitting::KeptGame(id, Pacing::Fixed),
            },
            _ => tables::study(save, true),
        };
        Ok(tables::create(store, &sitting)?)
    });
    Ok(Json(Destination { to: to.await? }))
}

/// Deletes a game. If friends are playing it, their link stops working.
pub async fn delete(State(shared): State<Arc<Shared>>, Path(id): Path<String>) -> Answer<()> {
    let id: GameId = id.parse().map_err(Refusal::bad_request)?;
    blocking(move || {
        if let Some(invitation) = shared.store.invitation_of(&id) {
            shared.store.end_invitation(invitation)?;
        }
        Ok(Json(shared.store.history().delete(&id)?))
    })
    .await
}
