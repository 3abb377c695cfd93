//! The owner's requests: what the home screen and the history show, and new tables.

mod history;
mod setup;

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use gridwright_app::games::{Controller, words};
use gridwright_app::study::LevelChoice;
use gridwright_app::text::sentence;
use gridwright_rules::{Computer, Game, Player, Rules, Save, Specials, Variant};
use gridwright_store::web::{Pacing, Sitting, read_upload};
use serde::{Deserialize, Serialize};

pub use self::history::{delete, history, open};
use self::setup::Setup;
pub use self::setup::rules;
use super::refusal::{Refusal, blocking};
use super::tables::{self, TableKey, game::new_game};
use super::view::Held;
use super::{Shared, guard, limits};

/// How many unfinished games the home screen lists.
const CONTINUED: usize = 4;

type Answer<T> = Result<Json<T>, Refusal>;

/// The address of a table on the page.
#[derive(Serialize)]
pub struct Destination {
    to: String,
}

#[derive(Serialize)]
pub struct Lobby {
    games: Vec<GameChoice>,
    levels: Vec<LevelEntry>,
    specials: Vec<Held>,
    unfinished: Vec<history::Row>,
}

#[derive(Serialize)]
struct GameChoice {
    id: &'static str,
    name: String,
    adjustable: bool,
}

#[derive(Serialize)]
struct LevelEntry {
    id: String,
    name: String,
    description: String,
}

/// What to start.
#[derive(Deserialize)]
struct Start {
    kind: Kind,
    rules: Setup,
    level: String,
    first: First,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Computer,
    Two,
    Friend,
    Analysis,
    Puzzles,
    Mistakes,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum First {
    Me,
    Opponent,
    Random,
}

pub async fn lobby(State(shared): State<Arc<Shared>>) -> Answer<Lobby> {
    let game = |&variant: &Variant| GameChoice {
        id: variant.id(),
        name: variant.to_string(),
        adjustable: Rules::standard(variant).is_adjustable(),
    };
    let level = |choice: LevelChoice| {
        let (name, description) = match choice {
            LevelChoice::Auto => ("Auto".to_owned(), "the level that suits your rating"),
            LevelChoice::Fixed(level) => (words::level_name(level), words::level(level)),
        };
        let id = choice.to_string();
        LevelEntry {
            id,
            name,
            description: sentence(description),
        }
    };
    blocking(move || {
        shared.archivist.finish();
        let history = shared.store.history();
        let unfinished = history.unfinished(CONTINUED);
        Ok(Json(Lobby {
            games: Variant::ALL.iter().map(game).collect(),
            levels: LevelChoice::all().map(level).collect(),
            specials: Specials::STANDARD
                .iter()
                .map(|disc| Held::new(disc, 0))
                .collect(),
            unfinished: history::rows(&history, &unfinished),
        }))
    })
    .await
}

pub async fn start(State(shared): State<Arc<Shared>>, body: Body) -> Answer<Destination> {
    let start: Start = guard::json(body).await?;
    let to = blocking(move || begin(&shared, &start)).await?;
    Ok(Json(Destination { to }))
}

fn begin(shared: &Shared, start: &Start) -> Result<String, Refusal> {
    let (rules, seed) = (
        start.rules.rules().map_err(Refusal::bad_request)?,
        crate::seed::fresh(),
    );
    let (empty, history) = (Save::new(Game::new(rules), None), shared.store.history());
    let own_side = match start.first {
        First::Me => Player::One,
        First::Opponent => Player::Two,
        First::Random => Player::BOTH[(crate::seed::fresh() % 2) as usize],
    };
    let sitting = match start.kind {
        Kind::Friend => return invite(shared, rules, own_side, &start.name),
        Kind::Two => new_game(&Controller::new(rules, None), Pacing::Fixed),
        Kind::Computer => {
            let choice = start.level.parse().map_err(Refusal::bad_request)?;
            let level = history.level(choice, rules.variant());
            let computer = Computer::new(own_side.opponent(), level, seed);
            let pacing = match choice {
                LevelChoice::Auto => Pacing::Auto,
                LevelChoice::Fixed(_) => Pacing::Fixed,
            };
            new_game(&Controller::new(rules, Some(computer)), pacing)
        }
        Kind::Analysis => tables::study(empty, false),
        Kind::Puzzles | Kind::Mistakes => {
            let mistakes = matches!(start.kind, Kind::Mistakes);
            // This says so now if there are no games to draw on.
            history.training(rules, mistakes, seed)?;
            Sitting::Puzzles {
                save: empty,
                mistakes,
                seed,
            }
        }
    };
    Ok(tables::create(&shared.store, &sitting)?)
}

/// At the limit, the link of the finished game that was played longest ago makes room.
fn invite(shared: &Shared, rules: Rules, side: Player, name: &str) -> Result<String, Refusal> {
    let (store, limit) = (&shared.store, limits::FRIEND_GAMES);
    if store.invitation_count() >= limit {
        let is_spent = |&invitation: &_| {
            let is_over = store
                .friend_game(invitation)
                .is_ok_and(|r| r.game.is_over());
            is_over && !shared.rooms.is_open(&TableKey::Friend(invitation))
        };
        let spent = store.invitations().into_iter().find(is_spent);
        let spent = spent.ok_or(Refusal::full(format_args!(
            "there are {limit} unfinished friend games, which is the limit: delete one from the history"
        )))?;
        store.update_copies(spent)?;
        store.end_invitation(spent)?;
    }
    Ok(format!("friend/{}", store.invite(rules, side, name)?))
}

/// Opens a save: on the analysis board if it has variations, and otherwise as the game that it is.
pub async fn upload(State(shared): State<Arc<Shared>>, body: Body) -> Answer<Destination> {
    let bytes = guard::bytes(body, limits::SAVE_BYTES).await?;
    blocking(move || {
        let refuse = |cause| Refusal::bad_request(format_args!("cannot open the file: {cause}"));
        let save = read_upload(&bytes).map_err(refuse)?;
        let sitting = match save.variations.is_empty() {
            true => new_game(&Controller::resume(save), Pacing::Fixed),
            false => tables::study(save, false),
        };
        let to = tables::create(&shared.store, &sitting)?;
        Ok(Json(Destination { to }))
    })
    .await
}
