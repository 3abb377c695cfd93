//! `gridwright solve`.

mod progress;
mod report;
mod request;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use gridwright_app::fault::bad_input;
use gridwright_app::notation::SolverReader;
use gridwright_app::solve::{AnySizeSolver, Query};
use gridwright_solver::{Instructions, Options};
use gridwright_store::read::MB;
use progress::Progress;
use report::Report;

use crate::output;
use crate::parallel::{self, ThreadsFlag};

/// How many positions may be solved while an earlier one is awaited.
const POSITIONS_AHEAD: usize = 1024;

/// Give the exact score of Connect Four positions
///
/// A score is for the player to move: 0 for a draw, positive for a win and negative for a loss.
/// It is further from 0 the sooner the game ends.
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright solve 4453
  gridwright solve --analyze empty
  gridwright solve --rows 5 --cols 6 --weak 3,3,4
  gridwright solve ......./......./......./......./...O.../..OXX..
  gridwright solve --rows 8 --cols 8 --weak --memory 8000 --checkpoint 8x8.txt empty
  gridwright solve --json < positions.txt")]
pub struct SolveArgs {
    /// Plays such as 4453, 4,4,5,3 or empty, a board with / between its rows, or - for one a line from standard input [default: -]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Count the positions' columns from 0
    #[arg(long)]
    zero_based: bool,
    /// Give a score for each column, or - for a full one
    #[arg(long)]
    analyze: bool,
    /// Find only who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Rows of the grid: at least 4, with (rows + 1) × cols at most 128 [default: 6, or a board's own]
    #[arg(long, value_name = "R")]
    rows: Option<usize>,
    /// Columns of the grid: at least 4 [default: 7, or a board's own]
    #[arg(long, value_name = "C")]
    cols: Option<usize>,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// The size of the table of proofs, which is kept from one position to the next
    #[arg(long, default_value_t = 64, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    memory: u32,
    /// Keep a long search's progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Search without the opening book
    #[arg(long)]
    no_book: bool,
    /// Print nodes, time and nodes a second on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    processor: ProcessorFlag,
}

/// The flag that holds a search back from the processor's best instructions.
#[derive(Args)]
pub struct ProcessorFlag {
    /// Use nothing beyond these instructions [default: the best that the processor has]
    #[arg(long, value_name = "SET")]
    instructions: Option<InstructionSet>,
}

#[derive(Clone, Copy, ValueEnum)]
enum InstructionSet {
    Portable,
    Avx2,
    Avx512,
}

impl ProcessorFlag {
    /// The solver's default options, with this flag applied.
    pub fn options(&self) -> Options {
        let instructions = match self.instructions {
            None => return Options::default(),
            Some(InstructionSet::Portable) => Instructions::Portable,
            Some(InstructionSet::Avx2) => Instructions::Avx2,
            Some(InstructionSet::Avx512) => Instructions::Avx512,
        };
        Options::default().instructions(instructions)
    }
}

impl SolveArgs {
    /// Solves each position, and prints the answers in order as they become known.
    pub fn run(self) -> Result<()> {
        let start = Instant::now();
        let reader = SolverReader::new(self.rows, self.cols)?.zero_based(self.zero_based);
        let bytes = usize::try_from(u64::from(self.memory) * MB).unwrap_or(usize::MAX);
        let options = self
            .processor
            .options()
            .memory(bytes)
            .threads(self.threads.count())
            .book(!self.no_book);
        let solver = Arc::new(AnySizeSolver::new(reader.size(), options)?);
        let mut progress = Progress::new(&solver, self.checkpoint.as_deref())?;

        let query = Query {
            analyze: self.analyze,
            weak: self.weak,
        };
        let workers_solver = Arc::clone(&solver);
        let answers = parallel::in_order(
            request::all(self.positions, reader)?,
            solver.threads(),
            POSITIONS_AHEAD,
            move |request| Report::new(request?, query, &workers_solver),
        )?;

        let mut out = output::stdout();
        let (mut total, mut invalid, mut nodes) = (0_u64, 0_u64, 0);
        while let Some(pending) = parallel::next(&answers, || Ok(out.flush()?))? {
            let report = progress.wait(&pending, &mut out)?;
            let report = report.or_else(|error| out.flush().map_err(Into::into).and(Err(error)))?;
            report.write(&mut out, self.json)?;
            total += 1;
            nodes += report.nodes;
            if let Some(complaint) = report.complaint() {
                out.flush()?;
                output::note(complaint);
                invalid += 1;
            }
        }
        out.flush()?;
        progress.keep()?;
        if self.stats {
            output::note(speed(nodes, start.elapsed()));
        }
        match invalid {
            0 => Ok(()),
            1 => Err(bad_input(format_args!("1 position of {total} is invalid"))),
            _ => Err(bad_input(format_args!(
                "{invalid} positions of {total} are invalid"
            ))),
        }
    }
}

/// Nodes, time and nodes a second, as one line.
pub fn speed(nodes: u64, time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let rate = nodes as f64 / seconds.max(1e-9);
    format!("{nodes} nodes in {seconds:.3} s, {rate:.0} nodes/s")
}
