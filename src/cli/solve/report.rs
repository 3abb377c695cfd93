//! The answer for one position, as text or as JSON.

use std::io::Write;

use anyhow::Result;
use gridwright_app::solve::{AnySizeSolver, Query};
use gridwright_app::text::{printable, to_json};
use gridwright_solver::Limits;
use serde::Serialize;

use super::request::{Origin, Request};

/// One line of output. Its fields are those of the JSON.
#[derive(Serialize)]
pub struct Report {
    position: String,
    /// None, for an invalid position.
    score: Option<i32>,
    pub nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    origin: Origin,
}

impl Report {
    /// Solves the request's position, if it is valid.
    pub fn new(request: Request, query: Query, solver: &AnySizeSolver) -> Result<Self> {
        let (solution, error) = match request.position {
            Ok(position) => (Some(solver.solve(&position, query, Limits::NONE)?), None),
            Err(cause) => (None, Some(cause.to_string())),
        };
        Ok(Self {
            position: request.text,
            score: solution.as_ref().map(|solution| solution.score),
            nodes: solution.as_ref().map_or(0, |solution| solution.nodes),
            columns: solution.and_then(|solution| solution.columns),
            error,
            origin: request.origin,
        })
    }

    /// Where an invalid position was, and what is wrong with it.
    pub fn complaint(&self) -> Option<String> {
        let ((kind, number), cause) = (self.origin, self.error.as_ref()?);
        Some(format!("{kind} {number}: {cause}"))
    }

    /// Writes the line.
    pub fn write(&self, out: &mut impl Write, json: bool) -> Result<()> {
        if json {
            return Ok(writeln!(out, "{}", to_json(self))?);
        }
        write!(out, "{}", printable(&self.position))?;
        match (&self.columns, self.score) {
            (Some(columns), _) => {
                for column in columns {
                    match column {
                        Some(score) => write!(out, " {score}")?,
                        None => write!(out, " -")?,
                    }
                }
            }
            (None, Some(score)) => write!(out, " {score}")?,
            (None, None) => write!(out, " invalid")?,
        }
        Ok(writeln!(out)?)
    }
}
