"""A small Connect 4 bot for the 6×7 grid that speaks UGI. Copy it, and improve `choose`.

gridwright connect4 match easy 'cmd:python3 examples/bot.py'
"""

import sys

ROWS = 6
COLS = 7
MARKS = {"@": 1, "X": 1, "#": 2, "O": 2}

# Each column is a stack of discs from the bottom up. A disc is its player's number, 1 or 2.
Board = list[list[int]]


def to_move(board: Board) -> int:
    """Whose turn it is."""
    return 1 + sum(map(len, board)) % 2


def has_line(board: Board, player: int) -> bool:
    """Whether the player has four in a line."""
    cells = {
        (x, y) for x, stack in enumerate(board) for y, disc in enumerate(stack) if disc == player
    }
    return any(
        all((x + n * right, y + n * up) in cells for n in range(4))
        for x, y in cells
        for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )


def after(board: Board, column: int, player: int) -> Board:
    """The board with one more disc."""
    return [[*stack, player] if x == column else stack for x, stack in enumerate(board)]


def choose(board: Board) -> int:
    """Wins if it can, or else blocks, or else plays near the centre without giving a win away."""
    me = to_move(board)
    opponent = 3 - me

    def merit(column: int) -> tuple[bool, bool, bool, int]:
        mine = after(board, column, me)
        gives_away = len(mine[column]) < ROWS and has_line(after(mine, column, opponent), opponent)
        blocks = has_line(after(board, column, opponent), opponent)
        return has_line(mine, me), blocks, not gives_away, -abs(column - COLS // 2)

    return max((x for x in range(COLS) if len(board[x]) < ROWS), key=merit)


def read_position(words: list[str]) -> Board:
    """Reads `startpos` or `fen BOARD`, and then perhaps `moves O4 O5 ...`."""
    rows = words[1].split("/")[::-1] if words[0] == "fen" else []
    board = [[MARKS[row[x]] for row in rows if row[x] in MARKS] for x in range(COLS)]
    plays = words[words.index("moves") + 1 :] if "moves" in words else []
    for play in plays:
        board = after(board, int(play.lstrip("Oo")) - 1, to_move(board))
    return board


def result(board: Board) -> str:
    """How the game stands, in the protocol's words."""
    for player in (1, 2):
        if has_line(board, player):
            return f"p{player}win"
    return "draw" if all(len(stack) == ROWS for stack in board) else "none"


def main() -> None:
    """Answers each line of standard input. Every answer must be flushed."""
    board = read_position(["startpos"])
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name Example bot\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", *words]:
                board = read_position(words)
            case ["go", *_]:
                print(f"bestmove O{choose(board) + 1}", flush=True)
            case ["query", "p1turn"]:
                print("response", str(to_move(board) == 1).lower(), flush=True)
            case ["query", "gameover"]:
                print("response", str(result(board) != "none").lower(), flush=True)
            case ["query", "result"]:
                print("response", result(board), flush=True)
            case ["quit"]:
                break


if __name__ == "__main__":
    main()
