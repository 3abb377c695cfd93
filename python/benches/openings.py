"""Times every column's score against bitbully with its book, by the number of discs.

    pip install ./python bitbully
    python python/benches/openings.py [--checks N]

The positions are random, and in none can the player to move win at once. Our time includes reading
the position, and the peer gets its board ready-made. `--checks` compares the scores of so many more
positions of 11 discs, each of which reads up to seven entries of both books.
"""

import argparse
import random
import time

import bitbully

import gridwright as gw


def random_board(discs: int, rng: random.Random) -> tuple[str, bitbully.Board]:
    """The plays of a position, and the peer's board for it."""
    while True:
        board, plays = bitbully.Board(), ""
        while len(plays) < discs and not board.is_game_over():
            column = rng.choice(board.legal_moves())
            board.play(column)
            plays += str(column + 1)
        if not board.is_game_over() and not board.can_win_next():
            return plays or "empty", board


def race(peer: bitbully.BitBully, discs: int, count: int, rng: random.Random) -> None:
    """Prints the mean processor time of each side, and checks that their scores agree."""
    positions = [random_board(discs, rng) for _ in range(count)]
    began = time.process_time()
    ours = [gw.analyze(plays) for plays, _ in positions]
    between = time.process_time()
    theirs = [peer.score_all_moves(board) for _, board in positions]
    our_time, their_time = between - began, time.process_time() - between
    for (plays, _), scores, peers in zip(positions, ours, theirs, strict=True):
        if {col: score for col, score in enumerate(scores) if score is not None} != peers:
            raise SystemExit(f"{plays}: {scores} differs from {peers}")
    means = f"{1000 * our_time / count:.4f} | {1000 * their_time / count:.4f}"
    print(f"| {discs} | {means} | {their_time / our_time:.1f}× |", flush=True)


def main() -> None:
    """Prints a row for each number of discs."""
    parser = argparse.ArgumentParser(description="Times openings against bitbully's book.")
    parser.add_argument("--checks", type=int, default=0)
    options = parser.parse_args()
    peer, rng = bitbully.BitBully(opening_book="12-ply-dist"), random.Random(1)
    print("| Discs | Gridwright, ms | bitbully, ms | Ratio |\n|--:|--:|--:|--:|")
    for discs in [*range(15), 16, 20, 24, 28, 32]:
        count = 30 if discs < 4 or 12 <= discs <= 16 else 1000
        race(peer, discs, count, rng)
    if options.checks:
        race(peer, 11, options.checks, rng)


if __name__ == "__main__":
    main()
