//! The server's routes. They are no public interface, and change with the page.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, Router, middleware};
use gridwright_app::api::{self, Address, Api, ServerMessage};
use gridwright_app::secret::Secret;
use jiff::Timestamp;
use serde::Deserialize;

use super::address::Site;
use super::auth::{Auth, Proof, SignedIn, Visitor};
use super::guard::{self, Connection};
use super::refusal::{Refusal, blocking};
use super::room::{Rooms, Visit};
use super::{assets, limits, socket};

/// What every request shares.
pub struct Shared {
    pub site: Site,
    pub auth: Arc<Auth>,
    pub api: Api,
    pub rooms: Arc<Rooms>,
}

type App = State<Arc<Shared>>;
type Reply<T> = Result<Json<T>, Refusal>;

pub fn router(shared: Arc<Shared>) -> Router {
    let guarded = (shared.site.clone(), shared.auth.clone());
    Router::new()
        .route("/api", post(request))
        .route("/api/browsers", get(browsers))
        .route("/api/browsers/{id}", delete(sign_out))
        .route_layer(middleware::from_fn(guard::owner))
        .route("/api/sign-in", post(sign_in))
        .route("/api/challenge", post(challenge))
        .route("/api/boards/{*address}", get(board))
        .fallback(assets::file)
        .layer(middleware::from_fn_with_state(guarded, guard::site))
        .with_state(shared)
}

async fn request(State(shared): App, body: Body) -> Reply<api::Response> {
    let request = guard::json(body, limits::OWNER_BODY_BYTES).await?;
    blocking(move || Ok(Json(shared.api.handle(request, Timestamp::now())?))).await
}

#[derive(Deserialize)]
struct SignIn {
    link: String,
    name: String,
}

/// Exchanges the printed link for a token.
async fn sign_in(State(shared): App, body: Body) -> Reply<Secret> {
    let SignIn { link, name } = guard::json(body, limits::BODY_BYTES).await?;
    let link = link.parse().map_err(|_| Refusal::needs_link())?;
    let token = blocking(move || Ok(shared.auth.sign_in(link, &name)?)).await?;
    token.map(Json).ok_or_else(Refusal::needs_link)
}

/// Shows that the server knows a browser's token.
async fn challenge(State(shared): App, headers: HeaderMap, body: Body) -> Reply<Proof> {
    let challenge = guard::json(body, limits::BODY_BYTES).await?;
    let proof = blocking(move || {
        // The guard has checked that this is one of the server's own origins.
        let origin = headers.get(header::ORIGIN).and_then(|o| o.to_str().ok());
        Ok(shared.auth.prove(&challenge, origin.unwrap_or_default()))
    });
    proof.await?.map(Json).ok_or_else(Refusal::needs_link)
}

async fn browsers(
    State(shared): App,
    Extension(asker): Extension<Visitor>,
) -> Reply<Vec<SignedIn>> {
    blocking(move || Ok(Json(shared.auth.signed_in(asker)))).await
}

async fn sign_out(
    State(shared): App,
    Extension(asker): Extension<Visitor>,
    Path(id): Path<Secret>,
) -> Reply<()> {
    blocking(move || Ok(Json(shared.auth.sign_out(id, asker)?))).await
}

/// Admits a visitor to a screen with a board. A plain request gets the same refusals as a
/// WebSocket, which is how the page learns of them.
async fn board(
    State(shared): App,
    Path(path): Path<String>,
    Extension(connection): Extension<Connection>,
    Extension(visitor): Extension<Visitor>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let is_owner = matches!(visitor, Visitor::Owner(_));
    let reviewed = path.strip_suffix("/review");
    let incomplete = "this link leads to no game: it is incomplete";
    let address = match reviewed.unwrap_or(&path).parse() {
        Ok(Address::Table(_) | Address::Map(..)) if !is_owner => return Err(Refusal::needs_link()),
        Ok(address) => address,
        Err(_) => return Err(Refusal::new(StatusCode::NOT_FOUND, incomplete)),
    };
    let (in_review, is_probe) = (reviewed.is_some(), upgrade.is_err());
    let visit = Visit {
        visitor,
        in_review,
        is_probe,
    };
    let membership = shared.rooms.enter(address.clone(), visit).await?;
    let Ok(upgrade) = upgrade else {
        return Ok(Json(()).into_response());
    };
    let is_hosting = is_owner && matches!(address, Address::Friend(_));
    let greeting = is_hosting.then(|| ServerMessage::Invitation(shared.site.invitation(&address)));
    let is_revoked = move || shared.auth.is_revoked(visitor);
    // The files that are dropped on a map come through its socket.
    let limit = match address {
        Address::Map(..) => limits::OWNER_BODY_BYTES,
        _ => limits::BODY_BYTES,
    };
    Ok(socket::accept(
        upgrade, limit, connection, membership, greeting, is_revoked,
    ))
}
