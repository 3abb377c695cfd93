//! The page's files, which are part of the program.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

/// Each file's path under `web`, and its text.
const FILES: &[(&str, &str)] = files![
    "api.js",
    "auth.js",
    "hmac.js",
    "http.js",
    "screens/browsers.js",
    "board/art.js",
    "board/board.js",
    "board/controls.js",
    "board/effects.js",
    "board/marks.js",
    "dom.js",
    "icon.svg",
    "icons.js",
    "index.html",
    "main.js",
    "notices.js",
    "panels/actions.js",
    "panels/entry.js",
    "panels/friend.js",
    "panels/graph.js",
    "panels/guide.js",
    "panels/moves.js",
    "panels/seats.js",
    "panels/setup.js",
    "screens/history.js",
    "screens/home.js",
    "screens/table.js",
    "socket.js",
    "style/base.css",
    "style/board.css",
    "style/lobby.css",
    "style/table.css",
];

/// Answers every request that no route has taken.
pub async fn file(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let path = if path.is_empty() { "index.html" } else { path };
    let is_reading = [Method::GET, Method::HEAD].contains(&method);
    let found = FILES.iter().find(|(name, _)| *name == path && is_reading);
    let &(_, text) = found.ok_or(Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let tag = format!("\"{:x}\"", hasher.finish());
    let is_cached = headers
        .get(header::IF_NONE_MATCH)
        .is_some_and(|has| *has == tag);
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    Ok(match is_cached {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, text).into_response(),
    })
}
