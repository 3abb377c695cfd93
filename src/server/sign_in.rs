//! The routes by which a browser signs in, is recognised, and is signed out.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use gridwright_store::web::Secret;
use serde::Deserialize;

use super::auth::{Proof, SignedIn, Visitor};
use super::refusal::{Refusal, blocking};
use super::{Shared, guard};

#[derive(Deserialize)]
struct SignIn {
    link: String,
    name: String,
}

/// Exchanges the printed link for a token.
pub async fn sign_in(
    State(shared): State<Arc<Shared>>,
    body: Body,
) -> Result<Json<Secret>, Refusal> {
    let SignIn { link, name } = guard::json(body).await?;
    let link = link.parse().map_err(|_| Refusal::needs_link())?;
    let token = blocking(move || Ok(shared.auth.sign_in(link, &name)?)).await?;
    token.map(Json).ok_or_else(Refusal::needs_link)
}

/// Shows that the server knows a browser's token.
pub async fn challenge(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Proof>, Refusal> {
    let challenge = guard::json(body).await?;
    let proof = blocking(move || {
        // The guard has checked that this is one of the server's own origins.
        let origin = headers.get(header::ORIGIN).and_then(|o| o.to_str().ok());
        Ok(shared.auth.prove(&challenge, origin.unwrap_or_default()))
    });
    proof.await?.map(Json).ok_or_else(Refusal::needs_link)
}

/// Lists the owner's browsers.
pub async fn browsers(
    State(shared): State<Arc<Shared>>,
    Extension(asker): Extension<Visitor>,
) -> Result<Json<Vec<SignedIn>>, Refusal> {
    blocking(move || Ok(Json(shared.auth.browsers(asker)))).await
}

/// Signs one of them out.
pub async fn sign_out(
    State(shared): State<Arc<Shared>>,
    Extension(asker): Extension<Visitor>,
    Path(id): Path<Secret>,
) -> Result<Json<()>, Refusal> {
    blocking(move || Ok(Json(shared.auth.sign_out(id, asker)?))).await
}
