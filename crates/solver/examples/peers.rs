//! Times solvers against each other, as whole processes and in turn.
//!
//! ```text
//! peers ROUNDS FILE... -- NAME=COMMAND...
//! ```
//!
//! Each file has lines of `POSITION SCORE`. Each command, split at spaces, gets the positions on
//! standard input and must print the same lines, or the run fails. `NAME!FILE=COMMAND` leaves one
//! file out for that solver. The result is a Markdown table of median seconds, with each solver's
//! time over the first one's.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

type Failure = Box<dyn Error>;

const USAGE: &str = "usage: peers ROUNDS FILE... -- NAME=COMMAND...";

struct Contestant<'a> {
    name: &'a str,
    left_out: &'a str,
    command: &'a str,
    /// The median time for each file so far.
    medians: Vec<Option<f64>>,
}

impl<'a> Contestant<'a> {
    fn parse(argument: &'a str) -> Option<Self> {
        let (label, command) = argument.split_once('=')?;
        let (name, left_out) = label.split_once('!').unwrap_or((label, ""));
        Some(Self {
            name,
            left_out,
            command,
            medians: Vec::new(),
        })
    }

    /// The seconds from start to exit, if the output is `expected`.
    fn time(&self, expected: &str) -> Result<f64, Failure> {
        let positions: String = expected
            .split_whitespace()
            .step_by(2)
            .flat_map(|position| [position, "\n"])
            .collect();
        let mut words = self.command.split_whitespace();
        let mut command = Command::new(words.next().ok_or(USAGE)?);
        command
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());

        let start = Instant::now();
        let mut child = command
            .spawn()
            .map_err(|cause| format!("cannot run {}: {cause}", self.name))?;
        let mut input = child.stdin.take().ok_or("no pipe")?;
        thread::spawn(move || input.write_all(positions.as_bytes()));
        let output = child.wait_with_output()?;
        let seconds = start.elapsed().as_secs_f64();

        if !String::from_utf8(output.stdout)?
            .split_whitespace()
            .eq(expected.split_whitespace())
        {
            return Err(format!("{} gave other scores", self.name).into());
        }
        Ok(seconds)
    }
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut parts = arguments.splitn(2, |argument| argument == "--");
    let (Some([rounds, files @ ..]), Some(commands @ [_, ..])) = (parts.next(), parts.next())
    else {
        return Err(USAGE.into());
    };
    let contestants = commands.iter().map(|argument| Contestant::parse(argument));
    let mut contestants = contestants.collect::<Option<Vec<_>>>().ok_or(USAGE)?;

    for file in files {
        let expected =
            fs::read_to_string(file).map_err(|cause| format!("cannot read {file}: {cause}"))?;
        let mut times = vec![Vec::new(); contestants.len()];
        for _ in 0..rounds.parse()? {
            for (contestant, times) in contestants.iter().zip(&mut times) {
                if contestant.left_out != file {
                    times.push(contestant.time(&expected)?);
                }
            }
        }
        for (contestant, mut times) in contestants.iter_mut().zip(times) {
            times.sort_by(f64::total_cmp);
            eprintln!("{file}, {}: {times:.3?}", contestant.name);
            contestant.medians.push(times.get(times.len() / 2).copied());
        }
    }
    print_table(files, &contestants);
    Ok(())
}

fn print_table(files: &[String], contestants: &[Contestant]) {
    println!("| Seconds | {} |", files.join(" | "));
    println!("|---|{}", "---|".repeat(files.len()));
    for contestant in contestants {
        let cell = |medians: (&Option<f64>, &Option<f64>)| match medians {
            (Some(own), Some(first)) => format!("{own:.3} ({:.2}×)", own / first),
            (Some(own), None) => format!("{own:.3}"),
            (None, _) => "not run".to_owned(),
        };
        let cells: Vec<_> = contestant
            .medians
            .iter()
            .zip(&contestants[0].medians)
            .map(cell)
            .collect();
        println!("| {} | {} |", contestant.name, cells.join(" | "));
    }
}
