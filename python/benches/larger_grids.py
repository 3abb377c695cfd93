"""Times `solve` on middle games of the larger grids, in two builds of the program.

    python python/benches/larger_grids.py [--seed N] [--count N] OLD NEW

A random game has uniformly random plays that do not lose at once. A played game is level 6 against
itself, after four random plays. Both programs must give the same scores.
"""

import argparse
import random
import resource
import statistics
import subprocess

import gridwright as gw

# Rows and columns, and the discs of a random and of a played position.
GRIDS = [(6, 8, 16, 15), (7, 8, 21, 20), (8, 8, 28, 26), (7, 9, 28, 27), (9, 9, 44, 42)]


def can_win(game: gw.Game) -> bool:
    """Whether the player to move makes a line with some play."""
    for play in game.legal_plays():
        game.play(play)
        result = game.result
        game.undo()
        if result != "ongoing":
            return True
    return False


def middle_game(rows: int, cols: int, discs: int, is_played: bool, rng: random.Random) -> str:
    """A position in which the player to move cannot win at once."""
    game = gw.Game("connect4", rows, cols)
    while len(game.moves) < discs:
        plays = rng.sample(game.legal_plays(), len(game.legal_plays()))
        if is_played and len(game.moves) >= 4:
            plays = [game.best(6, seed=rng.getrandbits(32)).play]
        for play in plays:
            game.play(play)
            if not can_win(game):
                break
            game.undo()
        else:
            game = gw.Game("connect4", rows, cols)
    return "".join(play[1:] for play in game.moves)


def timed(program: str, rows: int, cols: int, positions: str) -> tuple[float, str]:
    """The processor time of one process that solves the positions, and what it prints."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [program, "solve", f"--rows={rows}", f"--cols={cols}", "--threads=1"]
    output = subprocess.check_output(command, input=positions, text=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def main() -> None:
    """Prints a row for each grid and kind of game, and the geometric means."""
    parser = argparse.ArgumentParser(description="Times two builds on the larger grids.")
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    for is_played, kind in [(False, "random"), (True, "played")]:
        ratios = []
        for rows, cols, *discs in GRIDS:
            count = range(options.count)
            games = "\n".join(
                middle_game(rows, cols, discs[is_played], is_played, rng) for _ in count
            )
            old, old_scores = timed(options.old, rows, cols, games)
            new, new_scores = timed(options.new, rows, cols, games)
            if old_scores != new_scores:
                raise SystemExit(f"{rows}×{cols}: the scores differ")
            ratios.append(old / new)
            print(f"{rows}×{cols} {kind}: {old:.2f} s, {new:.2f} s, {old / new:.2f}×", flush=True)
        print(f"{kind}: {statistics.geometric_mean(ratios):.2f}×")


if __name__ == "__main__":
    main()
