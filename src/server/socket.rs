//! Admits a visitor to a table, and carries messages between their WebSocket and its room.

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use gridwright_store::web::Secret;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::auth::Visitor;
use super::guard::Connection;
use super::message::News;
use super::refusal::{Refusal, blocking};
use super::room::{self, Place};
use super::tables::{TableKey, friend};
use super::{Shared, limits};

/// The library's buffers are made for bulk. Ours hold a command, or are not needed.
const BUFFER_BYTES: usize = 1024;

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

/// One of the owner's tables.
pub async fn table(
    State(shared): State<Arc<Shared>>,
    Path(name): Path<String>,
    Extension(connection): Extension<Connection>,
    Extension(visitor): Extension<Visitor>,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let cause = "this board is no longer kept, but every game that was played is in the history";
    let name = name
        .parse()
        .ok()
        .filter(|name| shared.store.has_table(name));
    let key = TableKey::Own(name.ok_or(Refusal::new(StatusCode::NOT_FOUND, cause))?);
    seat(&shared, key, visitor, connection, upgrade).await
}

/// A friend game, for anybody who has its invitation.
pub async fn friend(
    State(shared): State<Arc<Shared>>,
    Path(secret): Path<String>,
    Extension(connection): Extension<Connection>,
    Extension(visitor): Extension<Visitor>,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let key = TableKey::Friend(invitation(&shared, &secret)?);
    seat(&shared, key, visitor, connection, upgrade).await
}

/// A player's own review of a friend game that is over.
pub async fn review(
    State(shared): State<Arc<Shared>>,
    Path(secret): Path<String>,
    Extension(connection): Extension<Connection>,
    Extension(visitor): Extension<Visitor>,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let (invitation, store) = (invitation(&shared, &secret)?, shared.store.clone());
    let key = blocking(move || {
        let key = friend::review_key(&store, invitation, visitor);
        key.map_err(|cause| Refusal::new(StatusCode::FORBIDDEN, cause))
    });
    seat(&shared, key.await?, visitor, connection, upgrade).await
}

fn invitation(shared: &Shared, secret: &str) -> Result<Secret, Refusal> {
    let cause = "this link leads to no game: it is incomplete, or the game has been deleted";
    let known = secret
        .parse()
        .ok()
        .filter(|&s| shared.store.is_invitation(s));
    known.ok_or(Refusal::new(StatusCode::NOT_FOUND, cause))
}

/// A plain request gets the same refusals as a WebSocket, which is how the page learns of them.
async fn seat(
    shared: &Arc<Shared>,
    key: TableKey,
    visitor: Visitor,
    connection: Connection,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let place = room::enter(shared, key, visitor).await?;
    let Ok(upgrade) = upgrade else {
        return Ok(Json(()).into_response());
    };
    let upgrade = upgrade
        .protocols(["gridwright"])
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(limits::BODY_BYTES)
        .max_message_size(limits::BODY_BYTES);
    let shared = shared.clone();
    Ok(upgrade.on_upgrade(async move |socket| {
        carry(socket, place, || shared.auth.is_revoked(visitor)).await;
        drop(connection);
    }))
}

/// Carries messages until either side leaves, stalls, breaks a limit or is signed out.
async fn carry(
    mut socket: WebSocket,
    mut place: Place,
    is_revoked: impl Fn() -> bool,
) -> Option<()> {
    let mut heartbeat = interval(limits::HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    heartbeat.reset();
    let mut unanswered = 0;
    loop {
        let outgoing = tokio::select! {
            // News goes first, so that a visitor's own commands cannot fill their outbox.
            biased;
            news = place.news.recv() => news?,
            incoming = socket.recv() => {
                unanswered = 0;
                match incoming? {
                    Ok(Message::Text(text)) => match serde_json::from_str(&text) {
                        _ if is_revoked() => return None,
                        Ok(command) => {
                            place.command(command).await;
                            continue;
                        }
                        Err(_) => refused("The server does not know that command.".to_owned()),
                    },
                    Ok(_) => continue,
                    Err(_) => {
                        let limit = limits::BODY_BYTES / 1000;
                        let cause = format!("A message must be text of at most {limit} kB.");
                        return send(&mut socket, refused(cause).into()).await;
                    }
                }
            }
            _ = heartbeat.tick() => {
                (unanswered < limits::MISSED_HEARTBEATS).then(|| unanswered += 1)?;
                // A browser answers a ping even for a page that it has put to sleep, but does not
                // show it to the page. So the page gets a message too.
                send(&mut socket, Message::Ping(Default::default())).await?;
                News::Beat.to_json()
            }
        };
        if is_revoked() {
            return None;
        }
        send(&mut socket, outgoing.into()).await?;
    }
}

fn refused(message: String) -> String {
    News::Refused { message }.to_json()
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(limits::STALL, socket.send(message))
        .await
        .ok()?
        .ok()
}
