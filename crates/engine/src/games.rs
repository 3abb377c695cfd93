//! Many games side by side, stepped together, as a program that trains a network needs them.

use gridwright_rules::{Game, IllegalPlay, Play, Player, Position, Rules};

use crate::board::{Board, Hand, Kind, Layout, Move, MoveResult, with_board};

/// Games under one set of rules. Each starts again as soon as it ends.
///
/// An *action* is `disc * cols + column`, where `disc` counts the kinds of disc in play from 0.
///
/// ```
/// use gridwright_engine::Games;
/// use gridwright_rules::{Rules, Variant};
///
/// let mut games = Games::new(Rules::standard(Variant::Connect4), 2);
/// for action in [0, 1, 0, 1, 0, 1] {
///     games.step(&[action, action])?;
/// }
/// let step = games.step(&[0, 6])?;
/// assert_eq!((step.rewards, step.done), (vec![1.0, 0.0], vec![true, false]));
/// # Ok::<(), gridwright_engine::IllegalAction>(())
/// ```
pub struct Games {
    boards: Box<dyn Boards>,
    state: State,
}

/// What a step led to in each game.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// 1 if the player who has just played won, -1 if they lost, and otherwise 0.
    pub rewards: Vec<f32>,
    /// Whether the game ended.
    pub done: Vec<bool>,
}

/// Why a step was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalAction {
    /// There are so many actions for so many games.
    #[error("there are {0} actions, but {1} games")]
    Count(usize, usize),
    /// In the game at this index, the action is not below the number of actions.
    #[error(
        "at index {0}: there is no action {1}, since they are counted from 0 and there are {2}"
    )]
    Unknown(usize, i64, usize),
    /// In the game at this index, the action is a play that cannot be made.
    #[error("at index {0}: action {1} is the play {2}, but {3}")]
    Play(usize, i64, Play, IllegalPlay),
}

/// One position of each game, as one of its players sees it.
#[derive(Clone)]
struct Observations {
    /// Row by row from the top left: 1 for that player's disc, -1 for the opponent's, or 0.
    cells: Vec<i8>,
    /// That player's hand, and the opponent's.
    hands: Vec<[Hand; 2]>,
}

/// All but the bitboards. It is laid out as the arrays that callers get, so those are quick to make.
struct State {
    rules: Rules,
    /// The play that each action stands for.
    actions: Vec<Move>,
    /// For the player to move.
    current: Observations,
    /// For the player who ended the game.
    finished: Observations,
    masks: Vec<i8>,
    players: Vec<Player>,
    plays: Vec<Vec<Move>>,
}

/// The bitboards of all games, in whichever layout suits their grid.
trait Boards: Send + Sync {
    fn step(&mut self, state: &mut State, actions: &[i64]) -> Step;
}

impl Games {
    /// So many games on the empty grid.
    pub fn new(rules: Rules, count: usize) -> Self {
        let start = Position::new(rules);
        let actions: Vec<Move> = start.legal_plays().into_iter().map(Move::of).collect();
        let current = Observations {
            cells: vec![0; count * rules.rows() * rules.cols()],
            hands: vec![[Hand::of(start.hand(Player::One)); 2]; count],
        };
        let state = State {
            rules,
            finished: current.clone(),
            current,
            masks: vec![1; count * actions.len()],
            actions,
            players: vec![Player::One; count],
            plays: vec![Vec::new(); count],
        };
        let boards = with_board!(&start, Player::One, |board| {
            Box::new((*board, vec![*board; count])) as Box<dyn Boards>
        });
        Self { boards, state }
    }

    /// Makes one play in each game. If any is illegal, no game changes.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step, IllegalAction> {
        let (count, width) = (self.players().len(), self.state.actions.len());
        if actions.len() != count {
            return Err(IllegalAction::Count(actions.len(), count));
        }
        let is_legal = |(&action, mask): (&i64, &[i8])| {
            usize::try_from(action).is_ok_and(|action| mask.get(action) == Some(&1))
        };
        let mut choices = actions.iter().zip(self.masks().chunks_exact(width));
        let Some(index) = choices.position(|choice| !is_legal(choice)) else {
            return Ok(self.boards.step(&mut self.state, actions));
        };
        let action = actions[index];
        let known = usize::try_from(action).ok().filter(|&known| known < width);
        let known = known.ok_or(IllegalAction::Unknown(index, action, width))?;
        let play = self.state.actions[known].play();
        let cause = self.game(index).position().after(play).err();
        let cause = cause.expect("the mask follows the rules");
        Err(IllegalAction::Play(index, action, play, cause))
    }

    /// The action that stands for a play, if its disc and its column are in these games.
    pub fn action_of(&self, play: Play) -> Option<usize> {
        (self.state.actions.iter()).position(|action| action.play() == play)
    }

    /// Whose turn it is in each game.
    pub fn players(&self) -> &[Player] {
        &self.state.players
    }

    /// For each game and action, 1 if it is legal and 0 if not.
    pub fn masks(&self) -> &[i8] {
        &self.state.masks
    }

    /// For each game, row and column, the planes that the player to move sees. The top row is first.
    ///
    /// The first plane marks that player's discs, and the second the opponent's. In LineUp, the
    /// player's count of each kind of disc follows, and then the opponent's.
    pub fn planes(&self) -> Vec<i16> {
        self.state.current.planes(self.state.rules)
    }

    /// The same for the end of the last game that finished at each index, as the player who made its
    /// last play sees it. Until one has finished, it is the empty grid.
    pub fn final_planes(&self) -> Vec<i16> {
        self.state.finished.planes(self.state.rules)
    }

    /// The game that is under way at an index, which must be one of theirs.
    pub fn game(&self, index: usize) -> Game {
        let mut game = Game::new(self.state.rules);
        for play in &self.state.plays[index] {
            game.play(play.play()).expect("it was legal before");
        }
        game
    }
}

impl Observations {
    fn planes(&self, rules: Rules) -> Vec<i16> {
        let marks = |&cell: &i8| [i16::from(cell > 0), i16::from(cell < 0)];
        if !rules.has_hands() {
            return Vec::from_iter(self.cells.iter().map(marks)).into_flattened();
        }
        let kinds: Vec<Kind> = rules.discs().map(|disc| Kind::ALL[disc as usize]).collect();
        let (area, depth) = (rules.rows() * rules.cols(), 2 + 2 * kinds.len());
        // Each cell is written in one piece of a fixed size, whose excess the next overwrites.
        let mut piece = [0; 2 + 2 * Kind::ALL.len()];
        let mut planes = vec![0; self.cells.len() * depth + piece.len()];
        let mut next = 0;
        for (cells, hands) in self.cells.chunks_exact(area).zip(&self.hands) {
            let counts = hands
                .iter()
                .flat_map(|hand| kinds.iter().map(|&kind| hand.count(kind)));
            (piece[2..].iter_mut().zip(counts)).for_each(|(plane, count)| *plane = count as i16);
            for cell in cells {
                planes[next..][..piece.len()].copy_from_slice(&piece);
                planes[next..][..2].copy_from_slice(&marks(cell));
                next += depth;
            }
        }
        planes.truncate(next);
        planes
    }
}

/// The empty board, and each game's.
impl<L: Layout> Boards for (Board<L>, Vec<Board<L>>) {
    fn step(&mut self, state: &mut State, actions: &[i64]) -> Step {
        let (start, boards) = (self.0, &mut self.1);
        let (rows, cols) = (start.layout.shape().rows, start.layout.shape().cols);
        let (area, width) = (rows * cols, state.actions.len());
        let (mut rewards, mut done) = (vec![0.0; boards.len()], vec![false; boards.len()]);
        for (index, (board, &action)) in boards.iter_mut().zip(actions).enumerate() {
            let cells = &mut state.current.cells[index * area..][..area];
            let masks = &mut state.masks[index * width..][..width];
            let play = state.actions[action as usize];
            let (column, row) = (play.column(), board.height(play.column()));
            let result;
            (*board, result) = board.after(play);
            let has_passed = result == MoveResult::Reply;
            let movers = if has_passed { board.swapped() } else { *board };

            if play.kind() == Kind::Ordinary {
                cells[(rows - 1 - row) * cols + column] = 1;
            } else {
                for column in column.saturating_sub(1)..cols.min(column + 2) {
                    let [mine, theirs] = movers.column(column);
                    for row in 0..rows {
                        let cell = (mine >> row & 1) as i8 - (theirs >> row & 1) as i8;
                        cells[(rows - 1 - row) * cols + column] = cell;
                    }
                }
            }
            state.plays[index].push(play);
            match result {
                MoveResult::Reply => state.players[index] = state.players[index].opponent(),
                // This cancels the change of view that all games get below.
                MoveResult::Again => change_view(cells),
                MoveResult::Won | MoveResult::Lost | MoveResult::Tie => {
                    let is = |outcome| f32::from(result == outcome);
                    (rewards[index], done[index]) =
                        (is(MoveResult::Won) - is(MoveResult::Lost), true);
                    state.finished.cells[index * area..][..area].copy_from_slice(cells);
                    state.finished.hands[index] = movers.hands;
                    cells.fill(0);
                    masks.fill(1);
                    state.plays[index].clear();
                    (*board, state.players[index]) = (start, Player::One);
                }
            }
            if state.rules.has_hands() {
                state.current.hands[index] = board.hands;
                for (masks, plays) in masks
                    .chunks_exact_mut(cols)
                    .zip(state.actions.chunks_exact(cols))
                {
                    let has_disc = board.hands[0].has(plays[0].kind());
                    for (mask, &top) in masks.iter_mut().zip(&cells[..cols]) {
                        *mask = i8::from(has_disc && top == 0);
                    }
                }
            } else {
                masks[column] = i8::from(board.height(column) < rows);
            }
        }
        change_view(&mut state.current.cells);
        Step { rewards, done }
    }
}

fn change_view(cells: &mut [i8]) {
    cells.iter_mut().for_each(|cell| *cell = -*cell);
}
