//! Version 1 of the JSON save.

use serde::{Deserialize, Serialize};

use super::{Save, SaveError, damaged, replay};
use crate::{Computer, Game, Level, Play, Player, Rules, Specials, Variant};

const FORMAT: &str = "gridwright-game";
const VERSION: u64 = 1;

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    game: String,
    rows: usize,
    cols: usize,
    win_length: usize,
    specials: Vec<String>,
    mode: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    computer: Option<ComputerEntry>,
    moves: Vec<String>,
    #[serde(default)]
    undone: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ComputerEntry {
    player: usize,
    level: String,
    seed: u64,
}

pub(super) fn write(Save { game, computer }: &Save) -> String {
    let rules = game.rules();
    let file = File {
        format: FORMAT.into(),
        version: VERSION,
        game: rules.variant().id().into(),
        rows: rules.rows(),
        cols: rules.cols(),
        win_length: rules.win_length(),
        specials: rules.specials().iter().map(|d| d.to_string()).collect(),
        mode: if computer.is_some() { "hvc" } else { "hvh" }.into(),
        computer: computer.map(|computer| ComputerEntry {
            player: computer.side.number(),
            level: computer.level.to_string(),
            seed: computer.seed,
        }),
        moves: game.turns().iter().map(|t| t.play.to_string()).collect(),
        undone: game.undone().map(|play| play.to_string()).collect(),
    };
    serde_json::to_string_pretty(&file).expect("it holds only text and numbers") + "\n"
}

pub(super) fn read(text: &str) -> Result<Save, SaveError> {
    let header: Header = serde_json::from_str(text).map_err(damaged)?;
    if !header.format.is_some_and(|format| is(&format, FORMAT)) {
        return Err(SaveError::NotASave);
    }
    match header.version {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => return Err(SaveError::Newer(newer)),
        _ => return Err(damaged("it has no known version")),
    }
    let file: File = serde_json::from_str(text).map_err(damaged)?;
    Ok(Save::new(file.game()?, file.computer()?))
}

impl File {
    fn rules(&self) -> Result<Rules, SaveError> {
        let variant = [Variant::LineUp, Variant::Connect4]
            .into_iter()
            .find(|variant| is(&self.game, variant.id()))
            .ok_or_else(|| damaged("\"game\" must be lineup or connect4"))?;
        let specials = match self.specials[..] {
            [] => Specials::NONE,
            _ => self.specials.join(",").parse().map_err(damaged)?,
        };
        Rules::new(variant, self.rows, self.cols)
            .and_then(|rules| rules.with_win_length(self.win_length))
            .and_then(|rules| rules.with_specials(specials))
            .map_err(damaged)
    }

    fn game(&self) -> Result<Game, SaveError> {
        let mut game = Game::new(self.rules()?);
        for (text, number) in self.moves.iter().chain(&self.undone).zip(1_usize..) {
            text.parse::<Play>()
                .map_err(|cause| cause.to_string())
                .and_then(|play| replay(&mut game, play))
                .map_err(|cause| damaged(format_args!("play {number} ({text:.40}): {cause}")))?;
        }
        game.rewind(self.moves.len());
        Ok(game)
    }

    fn computer(&self) -> Result<Option<Computer>, SaveError> {
        let entry = match &self.computer {
            None if is(&self.mode, "hvh") => return Ok(None),
            Some(entry) if is(&self.mode, "hvc") => entry,
            _ => return Err(damaged("\"mode\" must be hvh, or hvc with a \"computer\"")),
        };
        let side = Player::BOTH
            .into_iter()
            .find(|player| player.number() == entry.player)
            .ok_or_else(|| damaged("the computer's \"player\" must be 1 or 2"))?;
        let level: Level = entry.level.parse().map_err(damaged)?;
        Ok(Some(Computer::new(side, level, entry.seed)))
    }
}

/// Whether a value is this word, in any letter case.
fn is(value: &str, word: &str) -> bool {
    value.trim().eq_ignore_ascii_case(word)
}
