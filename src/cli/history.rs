//! `gridwright history`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use gridwright_app::fault::bad_input;
use gridwright_app::history::{Entry, History, HistoryItem, Listing, when};
use gridwright_app::map::files::FILE_LIMIT;
use gridwright_app::rating::Rating;
use gridwright_app::text::{input_name, printable};
use gridwright_rules::Variant;
use gridwright_store::documents;
use gridwright_store::read::read_file;
use gridwright_store::replace::FileKind;
use jiff::Timestamp;
use serde::Serialize;

use super::front_end::{open_board, open_world};
use super::review::ReviewFlags;
use crate::cli::prompts::console::{Console, until_input_ends};
use crate::options::{self, DisplayOptions, GameOptions};
use crate::output::{self, ForceFlag, note, on_terminal, say};
use crate::tui::{self, Destination, Tab};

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
    /// Write the whole history as one file, which the page and `history import` take in
    #[command(after_help = "Example:\n  gridwright history export history.json")]
    Export {
        /// The file to write, or - for standard output
        file: PathBuf,
        #[command(flatten)]
        force: ForceFlag,
    },
    /// Add the games, analyses, puzzles and worlds of a file that the page or `history export` wrote
    #[command(after_help = "Example:\n  gridwright history import history.json")]
    Import {
        /// The file to read, or - for standard input
        file: PathBuf,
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
            let display = DisplayOptions::new(self.ascii, false);
            return tui::open(display, Some(Destination::History(Tab::Games)));
        }
        let history = options::history();
        // Even for a script, the listing takes over the analyses that an earlier release left.
        let listing = history.clone().recording(true).list_with_worlds();
        for damage in &listing.damaged {
            note(format_args!("warning: {damage}"));
        }
        match &self.command {
            None if self.json => crate::output::say_json(&to_json(&listing)),
            None => {
                let is_cut = !self.all && io::stdout().is_terminal();
                let shown = if is_cut { LATEST } else { usize::MAX };
                write_games(&listing.games, shown)?;
                self.write_ratings(&listing)?;
                let analyses = listing.analyses.iter().map(|e| (e.date, e.title()));
                write_list("Analysis", 'a', analyses, shown)?;
                let worlds = listing.worlds.iter().map(|world| {
                    let state = if world.unsaved { ", not saved" } else { "" };
                    (world.changed, world.title() + state)
                });
                write_list("Safepath world", 'w', worlds, shown)
            }
            Some(HistoryCommand::Export { file, force }) => force
                .output_file(file, FileKind::History, [])?
                .write(history.export()?),
            Some(HistoryCommand::Import { file }) => {
                let added = history.import(&read_file(file, FILE_LIMIT)?, Timestamp::now());
                say(added.with_context(|| input_name(file))?)
            }
            Some(HistoryCommand::Weaknesses) => super::learn::print_weaknesses(&history, &listing),
            Some(HistoryCommand::Review { game, flags }) => {
                let entry = listing.find(game)?;
                history.count_as_helped(&entry.id)?;
                flags.review(entry.save.clone(), Some(&entry.id), None)
            }
            Some(HistoryCommand::Continue { game, tui, display }) => {
                let latest = || listing.unfinished().next().map(Into::into);
                let item = match game {
                    Some(name) => listing.item(name)?,
                    None => latest().ok_or_else(|| bad_input("no game is unfinished"))?,
                };
                resume(&history, item, *tui, *display)
            }
            Some(HistoryCommand::Path { game }) => say(printable(match listing.item(game)? {
                HistoryItem::Board(entry) => history.storage.locate(&entry.id.key()),
                HistoryItem::World(world) => history.worlds().locate(&world.id)?,
            })),
            Some(HistoryCommand::Delete { games }) => {
                let items = games.iter().map(|name| listing.item(name));
                until_input_ends(delete(&history, items.collect::<Result<_>>()?))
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

/// The analyses or the worlds, whose numbers follow a letter.
fn write_list(
    heading: &str,
    letter: char,
    rows: impl ExactSizeIterator<Item = (Timestamp, String)>,
    shown: usize,
) -> Result<()> {
    let count = rows.len();
    if count > 0 {
        say(format_args!("\n{:>4}  {:16}  {heading}", "No.", "Date"))?;
    }
    for ((date, title), number) in rows.zip(1_usize..).take(shown) {
        let name = format!("{letter}{number}");
        say(format_args!("{name:>4}  {}  {title}", when(date)))?;
    }
    say_rest(count, shown)
}

fn say_rest(count: usize, shown: usize) -> Result<()> {
    match count.saturating_sub(shown) {
        0 => Ok(()),
        more => say(format_args!("... and {more} more, which --all lists.")),
    }
}

fn to_json(listing: &Listing) -> HistoryJson<'_> {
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
    HistoryJson { listing, ratings }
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

fn resume(history: &History, item: HistoryItem, tui: bool, display: DisplayOptions) -> Result<()> {
    match item {
        HistoryItem::World(world) => {
            let opening = documents::resume(&history.worlds(), &world.id)?;
            for warning in opening.warnings.iter().filter(|_| !tui) {
                note(format_args!("warning: {warning}."));
            }
            open_world(tui, display, opening)
        }
        HistoryItem::Board(entry) if entry.is_unfinished() || entry.id.is_analysis() => {
            let target = history.target(&entry.id, false)?;
            let options = GameOptions::new(entry.variant(), Some(target));
            open_board(tui, display, options)
        }
        HistoryItem::Board(_) => Err(bad_input(
            "that game is over: `gridwright history review` opens it",
        )),
    }
}

/// An item's number changes as others are added, so a person is shown what it means first.
fn delete(history: &History, mut items: Vec<HistoryItem>) -> Result<()> {
    let mut console = on_terminal().then(Console::open).transpose()?;
    items.sort_by(|a, b| a.id().cmp(b.id()));
    items.dedup_by(|a, b| a.id() == b.id());
    for item in items {
        let question = format!("{} (y/n)", item.delete_question());
        if console
            .as_mut()
            .map_or(Ok(true), |c| c.confirm(question, None))?
        {
            say(item.delete(history)?)?;
        }
    }
    Ok(())
}
