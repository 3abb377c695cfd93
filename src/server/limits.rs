//! The server's limits. `docs/web.md` states each of them.

use std::time::Duration;

/// Open connections, WebSockets included.
pub const CONNECTIONS: usize = 2048;
/// Screens with a board that are open. Each has a thread.
pub const ROOMS: usize = 1024;
/// Signed-in browsers. A further one signs out the oldest.
pub const BROWSERS: usize = 50;
/// Watchers of one game. They never take a player's place.
pub const WATCHERS: usize = 24;
/// Tabs of one player on one board. A further one pushes out the oldest, which may well be dead.
pub const TABS: usize = 8;
/// The analyses that run at once, and also the other tasks of the engine.
pub const ENGINE_TASKS: usize = 4;

/// The bytes of a request's line and headers.
pub const HEAD_BYTES: usize = 16_000;
/// The bytes of a request's body, and of a WebSocket message.
pub const BODY_BYTES: usize = 64_000;
/// The bytes of a request of the owner's, which may hold the largest save as a JSON string.
pub const OWNER_BODY_BYTES: usize = 20_000_000;

/// How long a request's head, its body, or one message to a browser may take.
pub const STALL: Duration = Duration::from_secs(10);
/// How long a connection may carry plain requests.
pub const CONNECTION_LIFE: Duration = Duration::from_secs(60);
/// How often a WebSocket is checked. The page's `socket.js` counts on it.
pub const HEARTBEAT: Duration = Duration::from_secs(5);
/// How many checks in a row a browser may leave unanswered before it counts as gone.
pub const MISSED_HEARTBEATS: u32 = 3;
