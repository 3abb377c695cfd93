//! `gridwright history`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_app::games::Controller;
use gridwright_app::history::worlds::{KeptWorld, WorldListing, Worlds};
use gridwright_app::study::{Entry, Listing, Rating};
use gridwright_rules::Variant;
use gridwright_store::folder::StateFolder;
use gridwright_store::history::History;
use serde::Serialize;

use super::review::ReviewFlags;
use super::safepath::kept;
use crate::cli::prompts;
use crate::cli::prompts::console::{Console, until_input_ends};
use crate::launch::Launch;
use crate::looks::Looks;
use crate::output::{self, note, on_terminal, say};
use crate::tui;

/// A terminal shows this many games, unless all are asked for.
const LATEST: usize = 20;
/// The rating graph has a bar for each of this many of the latest rated games.
const GRAPH_BARS: usize = 60;

/// List the games that you have played, your ratings, and your Safepath worlds
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  gridwright history
  gridwright history review 1
  gridwright history continue w1 --tui
  gridwright history delete 3 4"
)]
pub struct HistoryArgs {
    #[command(subcommand)]
    command: Option<HistoryCommand>,
    /// List every game on a terminal too, and not only the latest 20
    #[arg(long)]
    all: bool,
    /// Print the history as JSON
    #[arg(long)]
    json: bool,
    /// Open the history on the full screen
    #[arg(long, conflicts_with_all = ["json", "all"])]
    tui: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

#[derive(Subcommand)]
enum HistoryCommand {
    /// Judge each play of a game
    #[command(after_help = "Example:\n  gridwright history review 2")]
    Review {
        /// The game's number in the list, or its id
        #[arg(default_value = "1")]
        game: String,
        #[command(flatten)]
        flags: ReviewFlags,
    },
    /// Go on with an unfinished game, or with a world such as w1
    #[command(after_help = "Example:\n  gridwright history continue --tui")]
    Continue {
        /// The game's number in the list, or its id [default: the latest unfinished one]
        game: Option<String>,
        /// Play on the full screen
        #[arg(long)]
        tui: bool,
        #[command(flatten)]
        looks: Looks,
    },
    /// Print the name of a game's or a world's file, which is an ordinary save
    #[command(after_help = "Example:\n  gridwright history path 1")]
    Path {
        /// The game's number in the list, or its id
        game: String,
    },
    /// Delete games or worlds; the ratings are then worked out without them
    #[command(after_help = "Example:\n  gridwright history delete 3 4")]
    Delete {
        /// Each game's number in the list, or its id
        #[arg(required = true)]
        games: Vec<String>,
    },
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    listing: &'a Listing,
    ratings: BTreeMap<&'static str, Standing>,
    worlds: &'a [KeptWorld],
}

#[derive(Serialize)]
struct Standing {
    rating: Rating,
    provisional: bool,
    level: usize,
    puzzle_rating: Rating,
}

impl HistoryArgs {
    /// Lists the history, or does something with games of it.
    pub fn run(self) -> Result<()> {
        if self.tui {
            return tui::history(Looks {
                ascii: self.ascii,
                ..Looks::default()
            });
        }
        let history = History::of_user();
        let kept_worlds = Worlds::new(std::sync::Arc::new(StateFolder::of_user()));
        let (mut listing, mut worlds) = (history.list(), kept_worlds.list());
        listing.damaged.append(&mut worlds.damaged);
        let is_world = |name: &String| WorldListing::is_name(name);
        for damage in &listing.damaged {
            note(format_args!("warning: {damage}"));
        }
        match &self.command {
            None if self.json => crate::output::say_json(&answer(&listing, &worlds)),
            None => {
                self.write_table(&listing)?;
                let is_cut = !self.all && io::stdout().is_terminal();
                kept::print_table(&worlds, if is_cut { LATEST } else { usize::MAX })
            }
            Some(HistoryCommand::Continue {
                game: Some(name),
                tui,
                looks,
            }) if is_world(name) => kept::resume(&kept_worlds, worlds.find(name)?, *tui, *looks),
            Some(HistoryCommand::Path { game: name }) if is_world(name) => {
                say(kept_worlds.locate(&worlds.find(name)?.id)?)
            }
            Some(HistoryCommand::Review { game, flags }) => {
                let id = &listing.find(game)?.id;
                let save = match on_terminal() {
                    true => history.open_for_study(id)?,
                    false => history.open(id)?,
                };
                flags.review(&save, None)
            }
            Some(HistoryCommand::Continue { game, tui, looks }) => {
                let latest = || listing.games.iter().find(|entry| entry.is_unfinished());
                let entry = match game {
                    Some(game) => listing.find(game)?,
                    None => latest().ok_or_else(|| bad_input("no game is unfinished"))?,
                };
                resume(history, entry, *tui, *looks)
            }
            Some(HistoryCommand::Path { game }) => {
                say(history.path(&listing.find(game)?.id)?.display())
            }
            Some(HistoryCommand::Delete { games }) => {
                let (names, games): (Vec<_>, Vec<_>) =
                    games.iter().partition(|name| is_world(name));
                let entries = games.iter().map(|game| listing.find(game));
                let chosen = names.iter().map(|name| worlds.find(name));
                let (entries, chosen) = (
                    entries.collect::<Result<_>>()?,
                    chosen.collect::<Result<_>>()?,
                );
                let console = &mut on_terminal().then(Console::open).transpose()?;
                let deleted = delete(&history, console, entries);
                until_input_ends(deleted.and_then(|()| kept::delete(&kept_worlds, console, chosen)))
            }
        }
    }

    fn write_table(&self, listing: &Listing) -> Result<()> {
        if listing.games.is_empty() {
            say(
                "No games yet. Every game that you play on a terminal or on the web page is kept here.",
            )?;
        }
        let is_cut = !self.all && io::stdout().is_terminal() && listing.games.len() > LATEST;
        let shown = if is_cut { LATEST } else { usize::MAX };
        let mut out = output::stdout();
        let mut row = |[number, date, game, opponent, result, rating]: [&str; 6]| {
            let row =
                format!("{number:>4}  {date:16}  {game:13}  {opponent:16}  {result:12}  {rating}");
            writeln!(out, "{}", row.trim_end())
        };
        if !listing.games.is_empty() {
            row(["No.", "Date", "Game", "Opponent", "Result", "Rating"])?;
        }
        for (entry, number) in listing.games.iter().zip(1_usize..).take(shown) {
            let rating = entry.rating.map(|r| r.to_string()).unwrap_or_default();
            let (number, opponent) = (number.to_string(), &entry.opponent);
            row([
                &number,
                &entry.when(),
                &entry.game(),
                opponent,
                &entry.result(),
                &rating,
            ])?;
        }
        if is_cut {
            writeln!(
                out,
                "... and {} more, which --all lists.",
                listing.games.len() - LATEST
            )?;
        }
        let mut ratings = listing
            .games
            .iter()
            .take(shown)
            .filter_map(|entry| entry.rating);
        if ratings.any(Rating::is_provisional) {
            writeln!(out, "A rating with a ? rests on too few games to be sure.")?;
        }
        writeln!(out)?;
        out.flush()?;
        for &variant in Variant::ALL {
            output::say_wrapped(&listing.summary(variant))?;
            let points: Vec<i32> = listing.ratings(variant).iter().map(|&(_, p)| p).collect();
            if let latest @ [first, .., last] = &points[points.len().saturating_sub(GRAPH_BARS)..] {
                say(format_args!(
                    "  {first} {} {last}",
                    sparkline(latest, self.ascii)
                ))?;
            }
        }
        Ok(())
    }
}

fn answer<'a>(listing: &'a Listing, worlds: &'a WorldListing) -> Answer<'a> {
    let standing = |&variant: &Variant| {
        let rating = listing.rating(variant);
        let standing = Standing {
            rating,
            provisional: rating.is_provisional(),
            level: rating.level(variant).number(),
            puzzle_rating: listing.puzzle_rating(variant),
        };
        (variant.id(), standing)
    };
    let ratings = Variant::ALL.iter().map(standing).collect();
    Answer {
        listing,
        ratings,
        worlds: &worlds.worlds,
    }
}

/// A bar for each figure, from the lowest figure to the highest.
fn sparkline(figures: &[i32], ascii: bool) -> String {
    let bars: Vec<char> = if ascii {
        "_.-~^"
    } else {
        "▁▂▃▄▅▆▇█"
    }
    .chars()
    .collect();
    let low = figures.iter().copied().min().unwrap_or_default();
    let span = figures.iter().map(|figure| figure.abs_diff(low)).max();
    let steps = span.unwrap_or_default() as usize + 1;
    let bar = |figure: &i32| bars[figure.abs_diff(low) as usize * bars.len() / steps];
    figures.iter().map(bar).collect()
}

fn resume(history: History, entry: &Entry, on_full_screen: bool, looks: Looks) -> Result<()> {
    if !entry.is_unfinished() {
        return Err(bad_input(
            "that game is over: `gridwright history review` opens it",
        ));
    }
    let mut launch = Launch {
        looks,
        ..Launch::new(entry.variant)
    };
    launch.controller = Some(match on_terminal() {
        true => {
            launch.keeper.keep_in(history);
            launch.keeper.resume(&entry.id)?
        }
        false => Controller::resume(history.open(&entry.id)?),
    });
    launch.level = entry.level.unwrap_or_default().into();
    match on_full_screen {
        true => tui::game(launch),
        false => prompts::games::run(&mut Console::open()?, launch),
    }
}

/// A game's number changes as others are played, so a person is shown what it means first.
fn delete(
    history: &History,
    console: &mut Option<Console>,
    mut entries: Vec<&Entry>,
) -> Result<()> {
    entries.sort_by_key(|entry| &entry.id);
    entries.dedup();
    for entry in entries {
        let game = format!("{}, of {}", entry.title(), entry.when());
        let warning = entry.deletion_warning().map(|text| format!(" {text}"));
        let question = format!("Delete {game}?{} (y/n)", warning.unwrap_or_default());
        if let Some(console) = console
            && !console.confirm(question, None)?
        {
            continue;
        }
        history.delete(&entry.id)?;
        say(format_args!("Deleted {game}."))?;
    }
    Ok(())
}
