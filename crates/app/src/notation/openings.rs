//! A file of the positions that a match's games start from.

use anyhow::Result;
use gridwright_rules::{Game, Rules};

use super::{Reader, SolverReader, trimmed};
use crate::fault::bad_input;

const MOST_OPENINGS: usize = 100_000;

/// Reads one position a line, in any notation. Blank lines and lines that start with `# ` are left
/// out, and in Connect 4 a score may follow a position. Every error is bad input.
pub fn openings(rules: Rules, text: &str) -> Result<Vec<Game>> {
    let solver = SolverReader::new(Some(rules.rows()), Some(rules.cols())).ok();
    let solver = solver.filter(|_| rules.is_plain());
    let (reader, mut games) = (Reader::new(rules).keeping_size(), Vec::new());
    let lines = text.lines().flat_map(|line| line.split('\r')).map(trimmed);
    for (line, number) in lines.zip(1..) {
        if line.is_empty() || line.starts_with("# ") {
            continue;
        }
        let refuse = |cause: String| bad_input(format_args!("line {number}: {cause}"));
        let line = solver.map_or(line, |solver| solver.without_score(line));
        let game = reader.read_strictly(line);
        let game = game.map_err(|cause| refuse(format!("{cause:#}")))?;
        if game.rules() != rules {
            return Err(refuse("it has other rules than the match".to_owned()));
        } else if game.position().next_player().is_none() {
            return Err(refuse("the game is already over".to_owned()));
        } else if games.len() == MOST_OPENINGS {
            return Err(refuse(format!("the limit is {MOST_OPENINGS} openings")));
        }
        games.push(game);
    }
    match games.is_empty() {
        true => Err(bad_input("it holds no opening")),
        false => Ok(games),
    }
}
