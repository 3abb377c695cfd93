//! `gridwright history`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_app::history::worlds::{KeptWorld, WorldListing, Worlds};
use gridwright_app::history::{Entry, History, Listing, when};
use gridwright_app::rating::Rating;
use gridwright_app::text::printable;
use gridwright_rules::Variant;
use serde::Serialize;

use super::review::ReviewFlags;
use super::safepath::kept;
use crate::cli::prompts;
use crate::cli::prompts::console::{Console, until_input_ends};
use crate::options::{self, DisplayOptions, GameOptions};
use crate::output::{self, note, on_terminal, say};
use crate::tui;

/// A terminal shows this many games, unless all are asked for.
const LATEST: usize = 20;
/// The rating graph has a bar for each of this many of the latest rated games.
const GRAPH_BARS: usize = 60;

/// List your games, your ratings, your analyses and your Safepath worlds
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
    /// Go on with an unfinished game, an analysis such as a1, or a world such as w1
    #[command(after_help = "Example:\n  gridwright history continue --tui")]
    Continue {
        /// The game's number in the list, or its id [default: the latest unfinished one]
        game: Option<String>,
        /// Play on the full screen
        #[arg(long)]
        tui: bool,
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Show your accuracy over time, and the commonest reasons for your mistakes
    #[command(after_help = "Example:\n  gridwright history weaknesses")]
    Weaknesses,
    /// Print the name of the file of a game, an analysis or a world
    #[command(after_help = "Example:\n  gridwright history path 1")]
    Path {
        /// The game's number in the list, or its id
        game: String,
    },
    /// Delete games, analyses or worlds; the ratings are then worked out without them
    #[command(after_help = "Example:\n  gridwright history delete 3 4")]
    Delete {
        /// Each game's number in the list, or its id
        #[arg(required = true)]
        games: Vec<String>,
    },
}

#[derive(Serialize)]
struct HistoryJson<'a> {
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
            return tui::history(DisplayOptions {
                ascii: self.ascii,
                ..DisplayOptions::default()
            });
        }
        let history = options::history();
        let kept_worlds = Worlds::new(history.storage().clone());
        // Even for a script, the listing takes over the analyses that an earlier release left.
        let (mut listing, mut worlds) =
            (history.clone().recording(true).list(), kept_worlds.list());
        listing.damaged.append(&mut worlds.damaged);
        let is_world = |name: &String| WorldListing::is_name(name);
        for damage in &listing.damaged {
            note(format_args!("warning: {damage}"));
        }
        match &self.command {
            None if self.json => crate::output::say_json(&to_json(&listing, &worlds)),
            None => {
                let is_cut = !self.all && io::stdout().is_terminal();
                let shown = if is_cut { LATEST } else { usize::MAX };
                write_games(&listing.games, shown)?;
                self.write_ratings(&listing)?;
                write_analyses(&listing.analyses, shown)?;
                kept::print_table(&worlds, shown)
            }
            Some(HistoryCommand::Continue {
                game: Some(name),
                tui,
                display,
            }) if is_world(name) => kept::resume(&kept_worlds, worlds.find(name)?, *tui, *display),
            Some(HistoryCommand::Path { game: name }) if is_world(name) => {
                say(kept_worlds.locate(&worlds.find(name)?.id)?)
            }
            Some(HistoryCommand::Weaknesses) => super::learn::print_weaknesses(&history, &listing),
            Some(HistoryCommand::Review { game, flags }) => {
                let entry = listing.find(game)?;
                history.count_as_helped(&entry.id)?;
                flags.review(entry.save.clone(), Some(&entry.id), None)
            }
            Some(HistoryCommand::Continue { game, tui, display }) => {
                let latest = || listing.unfinished().next();
                let entry = match game {
                    Some(game) => listing.find(game)?,
                    None => latest().ok_or_else(|| bad_input("no game is unfinished"))?,
                };
                resume(&history, entry, *tui, *display)
            }
            Some(HistoryCommand::Path { game }) => say(printable(
                history.storage().locate(&listing.find(game)?.id.key()),
            )),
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

    /// Where the player stands in each game, and their rating over time.
    fn write_ratings(&self, listing: &Listing) -> Result<()> {
        say("")?;
        for &variant in Variant::ALL {
            output::say_wrapped(&listing.summary(variant))?;
            let ratings = listing.ratings(variant);
            let latest = &ratings[ratings.len().saturating_sub(GRAPH_BARS)..];
            if let [(from, first), .., (to, last)] = latest {
                let bars = sparkline(&Vec::from_iter(latest.iter().map(|r| r.1)), self.ascii);
                let (from, to) = (when(*from), when(*to));
                say(format_args!(
                    "  {from:.10}  {first} {bars} {last}  {to:.10}"
                ))?;
            }
        }
        match listing.games.iter().all(Entry::is_unfinished) {
            true => Ok(()),
            false => say("`gridwright history weaknesses` shows your commonest mistakes."),
        }
    }
}

fn write_games(games: &[Entry], shown: usize) -> Result<()> {
    if games.is_empty() {
        return say(
            "No games yet. Every game that you play on a terminal or on the web page is kept here.",
        );
    }
    let mut out = output::stdout();
    let mut row = |[number, date, game, opponent, result, rating]: [String; 6]| {
        let row =
            format!("{number:>4}  {date:16}  {game:13}  {opponent:16}  {result:12}  {rating}");
        writeln!(out, "{}", row.trim_end())
    };
    row(["No.", "Date", "Game", "Opponent", "Result", "Rating"].map(str::to_owned))?;
    for (entry, number) in games.iter().zip(1_usize..).take(shown) {
        let rating = entry.rating.map(|r| r.to_string()).unwrap_or_default();
        let (number, date) = (number.to_string(), when(entry.date));
        row([
            number,
            date,
            entry.game(),
            entry.opponent(),
            entry.result(),
            rating,
        ])?;
    }
    out.flush()?;
    say_rest(games.len(), shown)?;
    let mut ratings = games.iter().take(shown).filter_map(|entry| entry.rating);
    match ratings.any(Rating::is_provisional) {
        true => say("A rating with a ? rests on too few games to be sure."),
        false => Ok(()),
    }
}

fn write_analyses(analyses: &[Entry], shown: usize) -> Result<()> {
    if !analyses.is_empty() {
        say(format_args!("\n{:>4}  {:16}  Analysis", "No.", "Date"))?;
    }
    for (entry, number) in analyses.iter().zip(1_usize..).take(shown) {
        let (name, date) = (format!("a{number}"), when(entry.date));
        say(format_args!("{name:>4}  {date}  {}", entry.title()))?;
    }
    say_rest(analyses.len(), shown)
}

fn say_rest(count: usize, shown: usize) -> Result<()> {
    match count.saturating_sub(shown) {
        0 => Ok(()),
        more => say(format_args!("... and {more} more, which --all lists.")),
    }
}

fn to_json<'a>(listing: &'a Listing, worlds: &'a WorldListing) -> HistoryJson<'a> {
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
    HistoryJson {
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

fn resume(
    history: &History,
    entry: &Entry,
    on_full_screen: bool,
    display: DisplayOptions,
) -> Result<()> {
    if !entry.is_unfinished() && !entry.id.is_analysis() {
        return Err(bad_input(
            "that game is over: `gridwright history review` opens it",
        ));
    }
    let target = history.target(&entry.id, false)?;
    let options = GameOptions::new(entry.variant(), Some(target), display);
    match on_full_screen {
        true => tui::board(options, None),
        false => prompts::games::run(&mut Console::open()?, options),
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
        let question = format!("{} (y/n)", entry.delete_question());
        if let Some(console) = console
            && !console.confirm(question, None)?
        {
            continue;
        }
        history.delete(&entry.id)?;
        say(format_args!(
            "Deleted {}, of {}.",
            entry.title(),
            when(entry.date)
        ))?;
    }
    Ok(())
}
