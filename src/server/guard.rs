//! Decides who may ask for what, before any route runs.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use gridwright_store::web::Secret;
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

use super::refusal::Refusal;
use super::{Shared, Site, limits};

/// The headers of every response. The policy lets the page load only our files, and forbids the
/// browser to turn any string into markup or code.
const SAFETY: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("x-robots-tag", "noindex"),
];

/// The connection that a request came on.
#[derive(Clone)]
pub struct Connection {
    /// Our own end of it.
    pub arrived_at: IpAddr,
    /// Its place among the connections that are allowed, which a WebSocket goes on holding.
    pub _permit: Arc<OwnedSemaphorePermit>,
}

/// Refuses other hosts and origins, and adds the safety headers to every response.
pub async fn site(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match check_site(&shared.site, &request) {
        Ok(()) => next.run(request).await,
        Err(cause) => Refusal::new(StatusCode::FORBIDDEN, cause).into_response(),
    };
    for (name, value) in SAFETY {
        let entry = response.headers_mut().entry(name);
        entry.or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check_site(site: &Site, request: &Request) -> Result<(), &'static str> {
    let all = |name: &'static str| {
        let values = request.headers().get_all(name).iter();
        values.map(|value| value.to_str().unwrap_or_default())
    };
    let connection = request.extensions().get::<Connection>();
    let is_ours = |host: &str| connection.is_some_and(|c| site.is_our_host(host, c.arrived_at));
    let target = request.uri().authority();
    let host = match all("host").collect::<Vec<_>>()[..] {
        [host] if is_ours(host) && target.is_none_or(|target| is_ours(target.as_str())) => host,
        _ => {
            return Err(
                "this server does not answer to that name: to add one, start it with --url",
            );
        }
    };
    // A link from another site may open the page, but another site may not load any part of it.
    let is_embedded = all("sec-fetch-site").any(|from| !["same-origin", "none"].contains(&from))
        && all("sec-fetch-mode").all(|mode| mode != "navigate");
    if is_embedded || all("origin").any(|origin| !site.is_our_origin(origin, host)) {
        return Err("requests from another site are refused");
    }
    Ok(())
}

/// Lets only the owner through.
pub async fn owner(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    match Visitor::of(request.headers(), shared.owner).check_owner() {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    }
}

/// Who a request is from, by the secrets that it carries.
#[derive(Clone, Copy)]
pub struct Visitor {
    pub is_owner: bool,
    /// The secret that this browser has made for a friend game.
    pub seat: Option<Secret>,
}

impl Visitor {
    /// Secrets come in `Authorization` or, because a browser cannot set that for a WebSocket, in
    /// the list of protocols. They are never cookies, which a browser would send unasked, and to
    /// every other port of this computer too.
    pub fn of(headers: &HeaderMap, owner: Secret) -> Self {
        let names = [header::AUTHORIZATION, header::SEC_WEBSOCKET_PROTOCOL];
        let values = names
            .iter()
            .filter_map(|name| headers.get(name)?.to_str().ok());
        let words = values.flat_map(|value| value.split([' ', ',']));
        let secrets: Vec<Secret> = words.filter_map(|word| word.parse().ok()).collect();
        Self {
            is_owner: secrets.contains(&owner),
            seat: secrets.last().copied().filter(|&secret| secret != owner),
        }
    }

    pub fn check_owner(self) -> Result<(), Refusal> {
        let cause = "this needs the link that gridwright serve printed";
        let refusal = || Refusal::new(StatusCode::UNAUTHORIZED, cause);
        self.is_owner.then_some(()).ok_or_else(refusal)
    }
}

/// Reads a request's body, unless it is too large or too slow.
pub async fn bytes(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        let cause = match limit {
            ..1_000_000 => format!("the request is over the limit of {} kB", limit / 1000),
            _ => format!("the file is over the limit of {} MB", limit / 1_000_000),
        };
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(limits::STALL, axum::body::to_bytes(body, limit)).await;
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long");
    read.map_err(too_slow)?.map_err(|_| too_large())
}

/// Reads a request's body as JSON.
pub async fn json<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    let bytes = bytes(body, limits::BODY_BYTES).await?;
    serde_json::from_slice(&bytes)
        .map_err(|cause| Refusal::bad_request(format_args!("the request is malformed: {cause}")))
}
