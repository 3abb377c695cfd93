//! The native part of the Python package. It only converts values and calls the other crates.
//! The classes and functions that users see, with their docstrings, are in `gridwright/`.

mod calls;
mod costs;
mod flow;
mod game;
mod games;
mod movement;
mod places;
mod planner;
mod route;
mod shared;
mod solver;
mod view;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::flow::Flow;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::games::Games;
    #[pymodule_export]
    use crate::places::Places;
    #[pymodule_export]
    use crate::planner::Planner;
    #[pymodule_export]
    use crate::route::Route;
    #[pymodule_export]
    use crate::solver::Request;

    #[pymodule_export]
    const FULL_COLUMN: i32 = crate::solver::FULL_COLUMN;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
