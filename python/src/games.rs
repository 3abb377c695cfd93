//! Many games at once.

use std::num::NonZeroUsize;
use std::time::Duration;

use gridwright_engine::{Effort, Engine, Step};
use gridwright_rules::Level;
use gridwright_store::batch;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::calls::{interruptibly, value_error};
use crate::game::Game;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Its arrays are flat, and the Python side gives them their shapes.
#[pyclass(module = "gridwright._native")]
pub struct Games(gridwright_engine::Games);

#[pymethods]
impl Games {
    /// So many games under the rules of `like`.
    #[new]
    fn new(like: &Game, count: usize) -> Self {
        Self(gridwright_engine::Games::new(like.game().rules(), count))
    }

    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let py = actions.py();
        let Step { rewards, done } = self.0.step(actions.as_slice()?).map_err(value_error)?;
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, done),
        ))
    }

    fn planes<'py>(&self, py: Python<'py>) -> Array<'py, i16> {
        PyArray1::from_vec(py, self.0.planes())
    }

    fn final_planes<'py>(&self, py: Python<'py>) -> Array<'py, i16> {
        PyArray1::from_vec(py, self.0.final_planes())
    }

    fn masks<'py>(&self, py: Python<'py>) -> Array<'py, i8> {
        PyArray1::from_slice(py, self.0.masks())
    }

    fn players<'py>(&self, py: Python<'py>) -> Array<'py, i8> {
        let players = self.0.players().iter();
        PyArray1::from_iter(py, players.map(|player| player.number() as i8))
    }

    fn game(&self, index: usize) -> Game {
        Game::of(self.0.game(index))
    }

    fn best<'py>(
        &self,
        py: Python<'py>,
        level: &str,
        time_ms: u64,
        seed: u64,
    ) -> PyResult<Array<'py, i64>> {
        let level: Level = level.parse().map_err(value_error)?;
        let indices = Vec::from_iter(0..self.0.players().len());
        let effort = Effort::new(Duration::from_millis(time_ms), NonZeroUsize::MIN);
        let actions = interruptibly(py, |cancel| {
            batch::map(&indices, Effort::default().threads, || {
                let mut engine = Engine::new(effort);
                move |&index: &usize| {
                    // Games in the same position must not all get the same play.
                    let (game, seed) = (self.0.game(index), seed ^ (index as u64) << 32);
                    let choice = engine.choose(game.position(), level, seed, cancel);
                    let action = choice.and_then(|choice| self.0.action_of(choice.play));
                    action.map(|action| action as i64).ok_or("it was cancelled")
                }
            })
        })?;
        let actions = actions.map_err(|(_, cause)| value_error(cause))?;
        Ok(PyArray1::from_vec(py, actions))
    }
}
