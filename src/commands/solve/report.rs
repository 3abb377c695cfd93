//! The answer for one position, as text or as JSON.

use std::io::Write;

use anyhow::Result;
use gridwright_solver::{Limits, Outcome, Position, Score, SolveError, Solver};
use serde::Serialize;

use super::request::Request;

/// What is asked of every position.
#[derive(Clone, Copy)]
pub struct Query {
    pub analyze: bool,
    pub weak: bool,
}

/// One line of output. Its fields are those of the JSON.
#[derive(Default, Serialize)]
pub struct Report {
    position: String,
    /// None, for an invalid position.
    score: Option<i32>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    origin: String,
}

impl Report {
    /// Solves the request's position, if it is valid.
    pub fn new(request: Request, query: Query, solver: &Solver) -> Result<Self> {
        let findings = match request.position {
            Ok(position) => Self::solve(&position, query, solver)?,
            Err(cause) => Self {
                error: Some(cause),
                ..Self::default()
            },
        };
        Ok(Self {
            position: request.text,
            origin: request.origin,
            ..findings
        })
    }

    fn solve(position: &Position, query: Query, solver: &Solver) -> Result<Self, SolveError> {
        let of_score = |score, nodes| Self {
            score: Some(score),
            nodes,
            ..Self::default()
        };
        let of_columns = |columns: Vec<Option<i32>>, nodes| {
            // With every column full, the game is drawn.
            let best = columns.iter().flatten().copied().max().unwrap_or(0);
            Self {
                columns: Some(columns),
                ..of_score(best, nodes)
            }
        };
        Ok(match (query.analyze, query.weak) {
            (false, false) => {
                let solved = solver.solve(position, Limits::NONE)?;
                of_score(solved.value.value(), solved.nodes)
            }
            (false, true) => {
                let solved = solver.solve_weak(position, Limits::NONE)?;
                of_score(solved.value.value(), solved.nodes)
            }
            (true, false) => {
                let solved = solver.analyze(position, Limits::NONE)?;
                of_columns(
                    solved
                        .value
                        .iter()
                        .map(|score| score.map(Score::value))
                        .collect(),
                    solved.nodes,
                )
            }
            (true, true) => {
                let solved = solver.analyze_weak(position, Limits::NONE)?;
                of_columns(
                    solved
                        .value
                        .iter()
                        .map(|sign| sign.map(Outcome::value))
                        .collect(),
                    solved.nodes,
                )
            }
        })
    }

    /// Where an invalid position was, and what is wrong with it.
    pub fn complaint(&self) -> Option<String> {
        self.error
            .as_ref()
            .map(|cause| format!("{}: {cause}", self.origin))
    }

    /// Writes the line.
    pub fn write(&self, out: &mut impl Write, json: bool) -> Result<()> {
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        write!(out, "{}", gridwright_app::text::printable(&self.position))?;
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
