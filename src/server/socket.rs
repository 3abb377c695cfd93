//! Carries messages between a visitor's WebSocket and their room.

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use gridwright_app::api::ServerMessage;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::guard::Connection;
use super::limits;
use super::room::Membership;

/// The library's buffers are made for bulk. Ours hold a command, or are not needed.
const BUFFER_BYTES: usize = 1024;

/// Accepts a WebSocket for messages of up to `limit` bytes. It is sent `greeting` first, and ends
/// once `is_revoked` holds.
pub fn accept(
    upgrade: WebSocketUpgrade,
    limit: usize,
    connection: Connection,
    membership: Membership,
    greeting: Option<ServerMessage>,
    is_revoked: impl Fn() -> bool + Send + 'static,
) -> Response {
    let upgrade = upgrade
        .protocols(["gridwright"])
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(limit)
        .max_message_size(limit);
    upgrade.on_upgrade(async move |mut socket| {
        if let Some(greeting) = greeting {
            send(&mut socket, greeting.to_json().into()).await;
        }
        let code = carry(&mut socket, limit, membership, is_revoked).await;
        let (code, reason) = (code.unwrap_or(close_code::NORMAL), Default::default());
        send(
            &mut socket,
            Message::Close(Some(CloseFrame { code, reason })),
        )
        .await;
        drop(connection);
    })
}

/// Carries messages until either side leaves, stalls, breaks a limit or is signed out. It gives the
/// code to close with, unless that is the normal one.
async fn carry(
    socket: &mut WebSocket,
    limit: usize,
    mut membership: Membership,
    is_revoked: impl Fn() -> bool,
) -> Option<u16> {
    let mut heartbeat = interval(limits::HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    heartbeat.reset();
    let mut unanswered = 0;
    loop {
        let outgoing = tokio::select! {
            // The room goes first, so that a visitor's own commands cannot fill their outbox.
            biased;
            message = membership.messages.recv() => message?,
            incoming = socket.recv() => {
                unanswered = 0;
                match incoming? {
                    Ok(Message::Text(text)) => match serde_json::from_str(&text) {
                        _ if is_revoked() => return Some(close_code::POLICY),
                        Ok(message) => {
                            membership.command(message).await;
                            continue;
                        }
                        Err(_) => refused("The server does not know that command.".to_owned()),
                    },
                    Ok(_) => continue,
                    Err(_) => {
                        let limit = limit / 1000;
                        let cause = format!("A message must be text of at most {limit} kB.");
                        send(socket, refused(cause).into()).await?;
                        return Some(close_code::SIZE);
                    }
                }
            }
            _ = heartbeat.tick() => {
                if is_revoked() {
                    return Some(close_code::POLICY);
                }
                (unanswered < limits::MISSED_HEARTBEATS).then(|| unanswered += 1)?;
                // A browser answers a ping even for a page that it has put to sleep, but does not
                // show it to the page. So the page gets a message too.
                send(socket, Message::Ping(Default::default())).await?;
                ServerMessage::Heartbeat.to_json()
            }
        };
        send(socket, outgoing.into()).await?;
    }
}

fn refused(message: String) -> String {
    ServerMessage::Refused { message }.to_json()
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    let sent = timeout(limits::STALL, socket.send(message)).await;
    sent.ok()?.ok()
}
