import functools
import random

import numpy as np
import pytest

import gridwright as gw

BOARD = np.zeros((6, 7), dtype=int)
BOARD[5, 2:5] = 2, 1, 1
BOARD[4, 3] = 2
COLUMNS = [-5, -5, -2, -3, -4, -2, -2]


@functools.cache
def minimax(board):
    """The score of a small board, given as a string, by trying every play."""
    game = gw.Game("connect4", position=board)
    scores = []
    for play in game.legal_plays():
        game.play(play)
        if game.result == "ongoing":
            scores.append(-minimax(str(game)))
        else:
            scores.append(0 if game.result == "tie" else 1 + int((game.board == 0).sum()) // 2)
        game.undo()
    return max(scores)


def random_games(count, discs, start="empty"):
    rng, games = random.Random(discs), []
    while len(games) < count:
        game = gw.Game("connect4", position=start)
        while game.result == "ongoing" and len(game.moves) < discs:
            game.play(rng.choice(game.legal_plays()))
        if game.result == "ongoing":
            games.append(game)
    return games


@pytest.mark.parametrize(
    "position",
    [
        "4453",
        "O4 O4 O5 O3",
        "ddec",
        "https://connect4.gamesolver.org/?pos=4453",
        "......./......./......./......./...O.../..OXX..",
        gw.Game("connect4", position="4453"),
        gw.Game("connect4", position=BOARD.astype(float)),
        BOARD,
        BOARD.tolist(),
        BOARD.ravel().tolist(),
        BOARD.astype(">f4"),
        np.asfortranarray(BOARD, dtype=np.uint8),
        BOARD[::-1].copy()[::-1],
        BOARD.repeat(2, axis=1)[:, ::2],
    ],
)
def test_every_form_and_layout_has_the_same_scores(position):
    assert (gw.solve(position), gw.solve(position, weak=True)) == (-2, -1)
    assert gw.analyze(position) == COLUMNS
    assert gw.solve_many([position, "empty"]).tolist() == [-2, 1]


def test_scores_agree_with_minimax():
    games = random_games(12, discs=12, start="...../...../...../.....")
    expected = [minimax(str(game)) for game in games]
    assert len(set(expected)) > 2
    assert gw.solve_many(np.array([game.board for game in games])).tolist() == expected


def test_a_batch_keeps_its_order_in_any_container():
    games = random_games(30, discs=24)
    boards = np.array([game.board for game in games])
    scores = [gw.solve(game) for game in games]
    for batch in (
        boards,
        np.asfortranarray(boards),
        boards.reshape(-1, 42),
        np.array([str(game) for game in games]),
        (",".join(game.moves) for game in games),
    ):
        assert gw.solve_many(batch).tolist() == scores
    assert gw.solve_many(boards, weak=True).tolist() == np.sign(scores).tolist()
    columns = np.array([gw.analyze(game) for game in games], dtype=float)
    assert np.isnan(columns).any()
    np.testing.assert_array_equal(gw.analyze_many(boards), columns)


def test_an_empty_batch_keeps_its_shape():
    assert gw.solve_many([]).shape == (0,)
    assert gw.analyze_many([]).shape == (0, 7)
    assert gw.analyze_many(np.zeros((0, 4, 5))).shape == (0, 5)


def test_a_size_comes_from_the_board_or_the_arguments():
    assert gw.analyze("1111", rows=4, cols=4) == gw.analyze("#.../@.../#.../@...")
    assert gw.analyze([0] * 20, rows=4, cols=5) == gw.analyze(np.zeros((4, 5)))
    with pytest.raises(ValueError, match="at index 1: every board must have 7 columns"):
        gw.analyze_many(["44", np.zeros((4, 4))])


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("448", "no column 8"),
        ("4444444", "column 4 is full"),
        ("1212121", "already won"),
        ("", "no position"),
        ("4\ud800", "play 1"),
        (4453, "a string or a"),
        (None, "real numbers"),
        (BOARD[::-1], "floating"),
        (BOARD * 2, r"only 0, 1 and 2, .* but \(4, 3\)"),
        (BOARD + 256, "only 0, 1 and 2"),
        (np.full((6, 7), np.nan), "only 0, 1 and 2"),
        (BOARD.clip(0, 1), "counts"),
        (np.zeros((2, 2)), "4"),
        (np.zeros(41), "has 41"),
        ([[0, 0], [0]], "rectangular"),
        (gw.Game("lineup"), "for Connect 4"),
    ],
)
def test_a_bad_position_names_its_cause_and_its_index(position, cause):
    with pytest.raises(ValueError, match=cause):
        gw.solve(position)
    with pytest.raises(ValueError, match=f"at index 2: .*{cause}"):
        gw.analyze_many(["44", BOARD, position])


@pytest.mark.parametrize("plays", ["4453", "44536", "4", "empty", "444444333333"])
def test_other_programs_boards_give_the_same_scores(plays):
    game = gw.Game("connect4", position=plays)
    board, mover, expected = game.board, game.next_player, gw.analyze(plays)
    mine, theirs = board == mover, board == 3 - mover
    signed, planes = mine.astype(int) - theirs, np.stack([mine, theirs], axis=-1)
    for array, arguments in [
        (signed, {"to_move": 1}),
        (-signed, {"to_move": -1}),
        (signed.ravel(), {"to_move": 1}),
        (signed[::-1], {"to_move": 1, "bottom_first": True}),
        (board[::-1], {"bottom_first": True}),
        ((3 - board) % 3, {"to_move": 2}),
        (planes, {}),
        (planes[..., ::-1], {"to_move": 1}),
        (np.moveaxis(planes, -1, 0).astype(np.float32), {}),
    ]:
        assert gw.analyze(array, **arguments) == expected
        assert gw.solve_many(np.stack([array] * 2), **arguments).tolist() == [gw.solve(plays)] * 2


def test_a_signed_board_needs_to_move_only_where_the_counts_leave_it_open():
    def signed(plays):
        return np.choose(gw.Game("connect4", position=plays).board, [0, 1, -1])

    assert gw.solve(signed("445")) == gw.solve(-signed("445")) == gw.solve("445")
    with pytest.raises(ValueError, match=r"at index 1: .*to_move=1 or to_move=-1"):
        gw.solve_many(np.stack([signed("445"), signed("4453")]))
    with pytest.raises(ValueError, match="two planes of 0 and 1"):
        gw.solve(np.ones((6, 7, 2)))
    with pytest.raises(ValueError, match="bottom_first=True"):
        gw.solve(signed("445")[::-1])


def test_a_bad_batch_is_refused():
    boards = np.zeros((5000, 6, 7))
    boards[4500, 0, 0] = 1
    for batch, cause in [
        (boards, "at index 4500: .*floating"),
        ("4453", "give a list"),
        (boards[np.newaxis], "shape"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gw.solve_many(batch)
    with pytest.raises(ValueError, match="rows must be a whole number"):
        gw.solve("44", rows=-1)
