//! A request that is not carried out: its status, and a sentence that the page shows.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use gridwright_app::fault::BadInput;
use gridwright_app::text::sentence;
use serde::Serialize;

/// Why a request is refused.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        let error = sentence(cause);
        Self { status, error }
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn needs_link() -> Self {
        let cause = "this needs the link that gridwright serve printed";
        Self::new(StatusCode::UNAUTHORIZED, cause)
    }

    /// A limit has been reached. The page keeps trying.
    pub fn full(cause: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        match error.is::<BadInput>() {
            true => Self::bad_request(error),
            false => Self::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// Does work that touches files, away from the threads that carry every game's messages.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(anyhow::Error::from)?
}
