//! The owner's requests: what the home screen and the history show, and new boards.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use gridwright_engine::Theme;
use gridwright_rules::{Game, Rules, Specials, TimeControl, Variant};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::board::{Board, DiscKind};
use super::job::{Job, Outcome};
use super::message::Address;
use crate::coach::{self, Lesson, Progress};
use crate::fault::bad_input;
use crate::friend::Invitations;
use crate::history::worlds::KeptWorld;
use crate::history::{Entry, History, HistoryItem, SAVE_LIMIT, is_archive, own_side, when};
use crate::new_game::Settings;
use crate::rating::LevelChoice;
use crate::secret::Secret;
use crate::session::Session;
use crate::target::{Id, Target};
use crate::task::Finding;
use crate::text::sentence;
use crate::view::Tone;
use crate::{notation, puzzles, words};

/// How many unfinished games, and how many analyses, the home screen lists.
const RECENT_GAMES: usize = 4;
const RECENT_ANALYSES: usize = 2;
const ROWS_PER_PAGE: usize = 50;

/// A request of the owner's.
#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Request {
    /// What the home screen shows.
    Lobby,
    /// Checks the settings, remembers them, and puts them in words.
    Configure { settings: Settings },
    /// Starts something. `name` is the host's, for a friend game.
    Start {
        kind: Activity,
        settings: Settings,
        name: String,
    },
    /// Opens a save: on the analysis board if it has variations, and otherwise as a game. A whole
    /// history is added to this one.
    Upload { text: String },
    /// Opens a save that a link holds. That is always on the analysis board.
    Linked { text: String },
    /// The whole history as one file.
    Export,
    /// Adds such a file to the history, and says what was new.
    Import { text: String },
    /// Deletes a kept world.
    DeleteWorld { id: String },
    /// The ratings, and so many pages of the games or of the analyses.
    History { analyses: bool, pages: usize },
    /// Goes on with a game or an analysis of the history, or reviews a finished game.
    Open { id: Id },
    /// Where the player stands in one game. With `review`, one more of their games is reviewed
    /// first, which takes a moment.
    Progress {
        #[cfg_attr(test, ts(type = "string"))]
        game: Variant,
        review: bool,
    },
    /// Opens the lesson on a theme, or puzzles on it.
    Learn {
        #[cfg_attr(test, ts(type = "string"))]
        game: Variant,
        #[cfg_attr(test, ts(type = "string"))]
        theme: Theme,
        puzzles: bool,
    },
    /// Deletes one. If friends are playing it, their link stops working.
    Delete { id: Id },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Activity {
    Computer,
    Two,
    Friend,
    Analysis,
    Puzzles,
    Mistakes,
}

/// The reply to a [`Request`].
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Response {
    /// The home screen.
    Lobby(Lobby),
    /// The settings in words.
    Preview(Preview),
    /// The history.
    History(Overview),
    /// The lessons and the weaknesses.
    Progress(Progress),
    /// The address to go to, a file's text, or a sentence.
    Text(String),
    /// There is nothing to show.
    Done,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    games: Vec<GameChoice>,
    levels: Vec<Choice>,
    clocks: Vec<Choice>,
    specials: Vec<DiscKind>,
    recent: Vec<Row>,
    /// The size of the largest save that opens, in bytes.
    save_limit: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameChoice {
    id: &'static str,
    name: String,
    adjustable: bool,
    settings: Settings,
    /// A short game that shows the rules, with a caption for each of its moments.
    demo: Vec<(Board, String)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    id: String,
    name: String,
    description: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    goal: String,
    warning: Option<String>,
    win: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    ratings: Vec<RatingHistory>,
    rows: Vec<Row>,
    total: usize,
    /// Each kept world's id, title, date and question before it is deleted.
    worlds: Vec<[String; 4]>,
    damaged: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RatingHistory {
    id: &'static str,
    game: String,
    rating: String,
    summary: String,
    /// The date and the rating after each rated game, oldest first.
    points: Vec<(String, i32)>,
}

/// One game or analysis of a list.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    id: Id,
    game: String,
    opponent: String,
    result: String,
    tone: Tone,
    when: String,
    plays: usize,
    rating: Option<i32>,
    grid: Vec<String>,
    delete_question: String,
}

impl Row {
    fn new(entry: &Entry) -> Self {
        let (save, is_analysis) = (&entry.save, entry.id.is_analysis());
        let own = own_side(save).filter(|_| !is_analysis);
        Self {
            id: entry.id.clone(),
            game: entry.game() + if is_analysis { " analysis" } else { "" },
            opponent: entry.opponent(),
            result: entry.result(),
            tone: own.map_or(Tone::Plain, |_| Tone::of(save.status(), own)),
            when: when(entry.date),
            plays: save.game.turns().len(),
            rating: entry.rating.map(|rating| rating.points()),
            grid: save.game.position().grid().to_rows(),
            delete_question: HistoryItem::from(entry).delete_question(),
        }
    }
}

/// The page's way to a history.
#[derive(Clone, Debug)]
pub struct Api {
    pub(super) history: History,
    random: fn() -> [u8; 16],
}

impl Api {
    /// `random` must give bytes that nobody can guess, since invitations are made of them.
    pub fn new(history: History, random: fn() -> [u8; 16]) -> Self {
        Self { history, random }
    }

    /// The friend games.
    pub fn invitations(&self) -> Invitations {
        Invitations::new(self.history.clone())
    }

    /// A seed that is short enough to pass through any JSON reader unchanged.
    pub(super) fn seed(&self) -> u64 {
        (u128::from_le_bytes((self.random)()) >> 88) as u64
    }

    /// Answers a request. A refusal is an error, whose text is for the user.
    pub fn handle(&self, request: Request, now: Timestamp) -> Result<Response> {
        let address = match request {
            Request::Lobby => return Ok(Response::Lobby(self.lobby())),
            Request::Configure { settings } => {
                settings.remember(&self.history);
                return Ok(Response::Preview(Preview {
                    goal: words::goal(settings.rules),
                    warning: words::awkward_line(settings.rules).map(sentence),
                    win: settings.rules.win_length(),
                }));
            }
            Request::History { analyses, pages } => {
                return Ok(Response::History(self.overview(analyses, pages)));
            }
            Request::Progress { game, review } => {
                let (history, listing) = (&self.history, self.history.list());
                if review {
                    coach::review_next(history, &listing, game, &AtomicBool::new(false))?;
                }
                return Ok(Response::Progress(Progress::of(history, &listing, game)));
            }
            Request::Learn {
                game,
                theme,
                puzzles,
            } => {
                let lesson = Lesson::on(game, theme)?;
                self.add_table(&match puzzles {
                    true => puzzles::practice(game, theme, self.seed()),
                    false => lesson.target(game, &self.history.attempts()),
                })?
            }
            Request::Delete { id } => {
                let invitations = self.invitations();
                let invitation = invitations.of_game(&id);
                self.history.delete(&id)?;
                invitation.map_or(Ok(()), |invitation| invitations.end(invitation))?;
                return Ok(Response::Done);
            }
            Request::Start {
                kind,
                settings,
                name,
            } => self.start(kind, settings, name, now)?,
            Request::Export => return Ok(Response::Text(self.history.export()?)),
            Request::Import { text } => {
                return Ok(Response::Text(self.history.import(&text, now)?));
            }
            Request::Upload { text } if is_archive(&text) => {
                self.history.import(&text, now)?;
                return Ok(Response::Text("history".to_owned()));
            }
            Request::DeleteWorld { id } => {
                return self.history.worlds().delete(&id).map(|()| Response::Done);
            }
            Request::Linked { text } => {
                let refuse = |cause| bad_input(format_args!("this link is damaged: {cause:#}"));
                let save = notation::read_save(&text).map_err(refuse)?;
                self.add_table(&Target::study(save, None, false))?
            }
            Request::Upload { text } => {
                let refuse = |cause| bad_input(format_args!("cannot open the file: {cause:#}"));
                let save = notation::read_save(&text).map_err(refuse)?;
                self.add_table(&match save.variations.is_empty() {
                    true => Target::loaded(save),
                    false => Target::study(save, None, false),
                })?
            }
            Request::Open { id } => match self.invitations().of_game(&id) {
                Some(invitation) => Address::Friend(invitation),
                None => self.add_table(&self.history.target(&id, false)?)?,
            },
        };
        Ok(Response::Text(address.to_string()))
    }

    /// The review that [`Request::Progress`] would wait for, for a transport that must not wait.
    pub fn next_review(&self, game: Variant) -> Option<Job> {
        coach::next_review(&self.history, &self.history.list(), game).map(Job::Board)
    }

    /// Takes in the outcome of such a review.
    pub fn accept_review(&self, outcome: Outcome) -> Result<()> {
        if let Outcome::Board(finding) = outcome
            && let Finding::Review(game, review) = *finding
        {
            coach::remember(&self.history, &game, &review)?;
        }
        Ok(())
    }

    /// Gives a board an address, which opens the same thing after a restart.
    pub(super) fn add_table(&self, target: &Target) -> Result<Address> {
        let name = format!("{:010x}", self.seed()).parse()?;
        self.history.keep_table(&name, target)?;
        Ok(Address::Table(name))
    }

    fn start(
        &self,
        kind: Activity,
        mut settings: Settings,
        name: String,
        now: Timestamp,
    ) -> Result<Address> {
        let (rules, seed) = (settings.rules, self.seed());
        self.add_table(&match kind {
            Activity::Friend => {
                let invitation = Secret::from_bytes((self.random)());
                self.invitations()
                    .create(invitation, &settings, name, seed, now)?;
                return Ok(Address::Friend(invitation));
            }
            Activity::Computer | Activity::Two => {
                settings.computer = kind == Activity::Computer;
                settings.target(&self.history, seed)
            }
            Activity::Analysis => Target::analysis(Game::new(rules)),
            Activity::Puzzles | Activity::Mistakes => {
                let target = puzzles::target(rules, kind == Activity::Mistakes, seed);
                // This says so now if there are no games to draw on.
                Session::open(&self.history, target.clone(), now)?;
                target
            }
        })
    }

    fn lobby(&self) -> Lobby {
        let game = |&variant: &Variant| GameChoice {
            id: variant.id(),
            name: variant.to_string(),
            adjustable: Rules::standard(variant).is_adjustable(),
            settings: Settings::remembered(&self.history, variant),
            demo: (words::demonstration(variant).into_iter())
                .map(|(game, caption)| (Board::of_game(&game), caption))
                .collect(),
        };
        let level = |choice: LevelChoice| {
            let (name, manner) = match choice {
                LevelChoice::Auto => ("Auto".to_owned(), "the level that suits your rating"),
                LevelChoice::Fixed(level) => (words::level_name(level), words::level(level)),
            };
            Choice {
                id: choice.to_string(),
                name,
                description: sentence(manner),
            }
        };
        let clock = |control: TimeControl| Choice {
            id: control.to_string(),
            name: control.to_string(),
            description: words::time_control(control),
        };
        let listing = self.history.list();
        let analyses = listing.analyses.iter().take(RECENT_ANALYSES);
        let recent = listing.unfinished().take(RECENT_GAMES).chain(analyses);
        Lobby {
            games: Variant::ALL.iter().map(game).collect(),
            levels: LevelChoice::all().map(level).collect(),
            clocks: TimeControl::USUAL.map(clock).into(),
            specials: Specials::STANDARD.iter().map(DiscKind::new).collect(),
            recent: recent.map(Row::new).collect(),
            save_limit: SAVE_LIMIT as u32,
        }
    }

    fn overview(&self, analyses: bool, pages: usize) -> Overview {
        let listing = self.history.list_with_worlds();
        let world = |world: &KeptWorld| {
            let question = HistoryItem::World(world.clone()).delete_question();
            [
                world.id.clone(),
                world.title(),
                when(world.changed),
                question,
            ]
        };
        let rating = |&variant: &Variant| RatingHistory {
            id: variant.id(),
            game: variant.to_string(),
            rating: listing.rating(variant).to_string(),
            summary: listing.summary(variant),
            points: (listing.ratings(variant).into_iter())
                .map(|(date, points)| (when(date), points))
                .collect(),
        };
        let entries = if analyses {
            &listing.analyses
        } else {
            &listing.games
        };
        let shown = entries.iter().take(pages.saturating_mul(ROWS_PER_PAGE));
        Overview {
            ratings: Variant::ALL.iter().map(rating).collect(),
            rows: shown.map(Row::new).collect(),
            total: entries.len(),
            worlds: listing.worlds.iter().map(world).collect(),
            damaged: listing.damaged,
        }
    }
}
