//! The questions before a game.

use anyhow::{Result, anyhow};
use gridwright_app::history::{Entry, History, when};
use gridwright_app::new_game::{First, Settings};
use gridwright_app::rating::LevelChoice;
use gridwright_app::target::Target;
use gridwright_app::text::sentence;
use gridwright_app::words;
use gridwright_rules::{Level, Rules, TimeControl, Variant};
use gridwright_store::saves;

use super::conversation::unless_refused;
use crate::cli::prompts::console::{Choice, Console};
use crate::options::GameOptions;
use crate::output::say;

/// The list of games to continue shows this many. `gridwright history` has the rest.
const GAMES_TO_CONTINUE: usize = 9;

/// What the players chose to do.
pub enum Start {
    Open(Box<Target>),
    /// Testing mode, with its list of plays.
    Test(String),
}

#[derive(Clone, Copy)]
enum Opening {
    New,
    Load,
    Test,
    Continue,
}

/// Asks whether to start a game, load one or test, and then for what that needs.
pub fn start(console: &mut Console, history: &History, options: &mut GameOptions) -> Result<Start> {
    let variant = options.variant;
    let listing = history.is_recording().then(|| history.list());
    let unfinished = listing.iter().flat_map(|listing| listing.unfinished());
    let unfinished = unfinished.filter(|entry| entry.variant() == variant);
    let unfinished: Vec<&Entry> = unfinished.take(GAMES_TO_CONTINUE).collect();
    let openings = [
        ("new", "start a new game", Opening::New),
        ("load", "go on with a saved game", Opening::Load),
        ("test", "testing mode: make a list of plays", Opening::Test),
        (
            "continue",
            "go on with an unfinished game",
            Opening::Continue,
        ),
    ];
    let openings = &openings[..openings.len() - usize::from(unfinished.is_empty())];
    loop {
        let target = match console.choose(format_args!("Welcome to {variant}."), openings)? {
            Opening::New => Some(settings(console, variant)?.target(history, options.seed)),
            Opening::Load => load(console, options)?,
            Opening::Continue => {
                let id = &choose_game(console, &unfinished)?.id;
                unless_refused(history.target(id, false))?
            }
            Opening::Test => {
                let list = console.ask("Enter the plays, with commas between them:")?;
                return Ok(Start::Test(list));
            }
        };
        if let Some(target) = target {
            return Ok(Start::Open(Box::new(target)));
        }
    }
}

fn load(console: &mut Console, options: &mut GameOptions) -> Result<Option<Target>> {
    while let Some(file) = console.ask_for_file("File to load (Enter goes back):")? {
        if let Some(save) = unless_refused(saves::load_as(&file, options.variant))? {
            options.files.loaded_from(&file);
            return Ok(Some(Target::loaded(save)));
        }
    }
    Ok(None)
}

fn choose_game<'a>(console: &mut Console, games: &[&'a Entry]) -> Result<&'a Entry> {
    for (entry, number) in games.iter().zip(1_usize..) {
        say(format_args!(
            "  {number}) {}  {}",
            when(entry.date),
            entry.title()
        ))?;
    }
    console.ask_until(format_args!("Choose 1 to {} [1]:", games.len()), |answer| {
        let chosen = match answer.parse::<usize>() {
            Ok(number) => games.get(number.wrapping_sub(1)).copied(),
            Err(_) => games.first().copied().filter(|_| answer.is_empty()),
        };
        chosen.ok_or_else(|| format!("'{answer:.40}' is not one of the choices."))
    })
}

/// Enter always takes the standard answer, and clocks add no question unless they are asked for, so
/// that a script's answers mean the same in every run.
fn settings(console: &mut Console, variant: Variant) -> Result<Settings> {
    let mut settings = Settings::standard(variant);
    let modes = [
        ("hvh", "human against human", Some(false)),
        ("hvc", "human against computer", Some(true)),
        (
            "clock",
            "first set the clocks, which are off by default",
            None,
        ),
    ];
    settings.computer = match console.choose("Who plays?", &modes)? {
        Some(computer) => computer,
        None => {
            settings.clock = clock(console)?;
            console.choose("Who plays?", &modes[..2])? == Some(true)
        }
    };
    if settings.computer {
        let choice = |&level: &Level| (level.name(), words::level(level), level.into());
        let levels: Vec<Choice<LevelChoice>> = Level::ALL.iter().map(choice).collect();
        let title =
            "How well should the computer play? You may also type level 1 to level 12, or auto.";
        settings.level = console.choose_or(title, &levels, |typed| {
            (typed.starts_with("level") || typed == "auto").then(|| typed.parse().map_err(sentence))
        })?;
        let sides = [
            ("human", "you are Player 1", First::Me),
            ("computer", "you are Player 2", First::Opponent),
        ];
        settings.first = console.choose("Who starts?", &sides)?;
    }
    settings.rules = rules(console, variant)?;
    Ok(settings)
}

fn clock(console: &mut Console) -> Result<Option<TimeControl>> {
    let usual = TimeControl::USUAL
        .map(|control| control.to_string())
        .join(", ");
    let question = format_args!("Minutes + seconds for each play, such as {usual} [none]:");
    console.ask_until(question, |answer| match answer {
        "" | "none" => Ok(None),
        _ => answer.parse().map(Some).map_err(sentence),
    })
}

fn rules(console: &mut Console, variant: Variant) -> Result<Rules> {
    let mut rules = size(console, Rules::standard(variant))?;
    if !rules.is_adjustable() {
        return Ok(rules);
    }
    if let Some(warning) = words::awkward_line(rules) {
        say(sentence(warning))?;
        say("You may choose a shorter one.")?;
        rules = line(console, rules)?;
    }
    if console.confirm(
        "Change the special discs or the line? (y/n) [n]",
        Some(false),
    )? {
        let question = "Special discs: none, or some of boring, magnetic, exploding [all]:";
        rules = change(console, question, rules, |answer| {
            Ok(rules.with_specials(answer.parse()?)?)
        })?;
        rules = line(console, rules)?;
        if let Some(warning) = words::awkward_line(rules) {
            say(sentence(warning))?;
        }
    }
    Ok(rules)
}

/// Asks the size of the grid. Enter keeps that of `usual`.
pub fn size(console: &mut Console, usual: Rules) -> Result<Rules> {
    let (rows, cols) = (usual.rows(), usual.cols());
    let question = format!("Size of the grid, as rows x columns [{rows}x{cols}]:");
    change(console, &question, usual, |answer| {
        let answer = answer.to_lowercase().replace("by", "x");
        let sides = answer.split(['x', '×', '*', ',', ' ']);
        let sides: Vec<&str> = sides.filter(|side| !side.is_empty()).collect();
        let [rows, cols] = sides[..] else {
            return Err(anyhow!("give the rows and the columns, such as 7x8"));
        };
        Ok(Rules::new(usual.variant(), number(rows)?, number(cols)?)?)
    })
}

fn line(console: &mut Console, rules: Rules) -> Result<Rules> {
    let (most, now) = (rules.cols(), rules.win_length());
    let question = format!("Discs in a winning line, 4 to {most} [{now}]:");
    change(console, &question, rules, |answer| {
        Ok(rules.with_win_length(number(answer)?)?)
    })
}

/// Asks for a change to the rules. Enter leaves them as they are.
fn change(
    console: &mut Console,
    question: &str,
    rules: Rules,
    read: impl Fn(&str) -> Result<Rules>,
) -> Result<Rules> {
    console.ask_until(question, |answer| match answer {
        "" => Ok(rules),
        _ => read(answer).map_err(sentence),
    })
}

fn number(text: &str) -> Result<usize> {
    text.parse()
        .map_err(|_| anyhow!("'{text:.40}' is not a whole number from 4 to 64"))
}
