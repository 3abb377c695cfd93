//! The page's files, which are part of the program.

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use gridwright_app::view::key;

use super::refusal::Refusal;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

/// Answers every request that no route has taken.
pub async fn file(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let path = if path.is_empty() { "index.html" } else { path };
    let kind = match path.rsplit('.').next() {
        _ if ![Method::GET, Method::HEAD].contains(&method) => None,
        Some("html") => Some("text/html; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        _ => None,
    };
    let missing = Refusal::new(StatusCode::NOT_FOUND, "there is no such page");
    let (kind, file) = kind.zip(Files::get(path)).ok_or(missing)?;
    let tag = format!("\"{}\"", key(&file.metadata.sha256_hash()));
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
        false => (headers, file.data).into_response(),
    })
}
