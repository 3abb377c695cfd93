//! Decides who may ask for what, before any route runs.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

use super::address::Site;
use super::auth::{Auth, Visitor};
use super::limits;
use super::refusal::Refusal;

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

/// Refuses other hosts and origins, notes the [`Visitor`], and adds the safety headers.
pub async fn site(
    State((site, auth)): State<(Site, Arc<Auth>)>,
    mut request: Request,
    next: Next,
) -> Response {
    let visitor = visitor(request.headers(), &auth);
    request.extensions_mut().insert(visitor);
    let mut response = match check_site(&site, &request) {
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
pub async fn owner(request: Request, next: Next) -> Response {
    match request.extensions().get() {
        Some(Visitor::Owner(_)) => next.run(request).await,
        _ => Refusal::needs_link().into_response(),
    }
}

/// A session key comes in `Authorization` or, because a browser cannot set that for a WebSocket, in
/// the list of protocols. It is never a cookie, which a browser would send unasked, and to every
/// other port of this computer too.
fn visitor(headers: &HeaderMap, auth: &Auth) -> Visitor {
    let names = [header::AUTHORIZATION, header::SEC_WEBSOCKET_PROTOCOL];
    let mut values = names.iter().filter_map(|n| headers.get(n)?.to_str().ok());
    let key = values.find_map(|value| value.rsplit([' ', ',']).next()?.parse().ok());
    key.map_or(Visitor::Anonymous, |key| auth.visitor(key))
}

/// Reads a request's body, unless it is too large or too slow.
async fn bytes(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        let cause = format!("the request is over the limit of {} kB", limit / 1000);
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
pub async fn json<T: DeserializeOwned>(body: Body, limit: usize) -> Result<T, Refusal> {
    let malformed = |cause| Refusal::bad_request(format_args!("the request is malformed: {cause}"));
    let value = serde_json::from_slice(&bytes(body, limit).await?).map_err(malformed)?;
    // From a value, an error such as impossible rules is a sentence without a line and a column.
    serde_json::from_value(value).map_err(Refusal::bad_request)
}
