import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import gridwright as gw


def test_special_discs_change_the_board_and_the_hands():
    game = gw.Game("lineup", position="O4,O5")
    game.play("b4")
    assert game.board[-1].tolist() == [0, 0, 0, 1, 2, 0, 0]
    assert game.hands[0] == {"ordinary": 15, "boring": 1, "magnetic": 2, "exploding": 2}
    assert str(game) == "......./......./......./......./......./...@#.. 2 15,1,2,2 14,2,2,2"
    assert len(game.legal_plays()) == 4 * 7
    assert game.undo() == "B4"
    assert game == gw.Game("lineup", position="45")


def test_strings_count_from_one_and_integers_from_zero():
    game = gw.Game("connect4")
    for play in ("4", "O4", 3, np.int64(3)):
        game.play(play)
    assert game.moves == ["O4"] * 4
    assert game.board[:, 3].tolist() == [0, 0, 2, 1, 2, 1]


def test_the_rules_can_be_chosen():
    game = gw.Game("lineup", 8, 9, specials=["boring"], win=5)
    assert (game.name, game.board.shape, game.discs, game.win) == ("lineup", (8, 9), "OB", 5)
    assert gw.Game("connect4").hands is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "chess"}, "not a game"),
        ({"rows": 2}, "rows"),
        ({"rows": 10**30}, "rows"),
        ({"cols": 7.5}, "cols"),
        ({"specials": "sticky"}, "sticky"),
        ({"position": "O4,O9"}, "play 2"),
        ({"position": "12121212"}, "game is over"),
    ],
)
def test_bad_rules_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gw.Game(**arguments)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("1", "full"),
        (0, "full"),
        ("8", "no column 8"),
        (7, "0 to 6"),
        (-1, "0 to 6"),
        ("B2", "boring"),
    ],
)
def test_an_illegal_play_changes_nothing(play, cause):
    game = gw.Game("connect4", position="111111")
    with pytest.raises(ValueError, match=cause):
        game.play(play)
    assert game == gw.Game("connect4", position="111111")


def test_a_finished_game_has_no_plays():
    game = gw.Game("connect4", position="1212121")
    assert (game.result, game.next_player, game.legal_plays()) == ("player1", None, [])
    for call in (game.best, game.values, lambda: game.play(3)):
        with pytest.raises(ValueError, match="over"):
            call()
    with pytest.raises(ValueError, match="nothing to undo"):
        gw.Game().undo()


def test_the_engine_finds_a_win_and_repeats_with_a_seed():
    choice = gw.Game("lineup", position="171717").best(time_ms=20)
    assert (choice.col, choice.proved, choice.line) == (0, True, [choice.play])
    plays = [gw.Game().best("random", seed=seed).play for seed in range(9)]
    assert plays == [gw.Game().best(1, seed=seed).play for seed in range(9)]
    assert len(set(plays)) > 1
    with pytest.raises(ValueError, match="not a level"):
        gw.Game().best(13)


def test_values_in_connect4_are_the_solvers():
    game = gw.Game("connect4", position="4453")
    values = game.values(time_ms=1)
    assert all(value.proved for value in values)
    assert {value.col: value.score for value in values} == dict(enumerate(gw.analyze(game)))
    assert values[0].score == game.best().score == -2


def test_a_review_finds_the_losing_play():
    game = gw.Game("connect4", position="4455372")
    review = game.review(time_ms=1)
    assert [play["play"] for play in review["plays"]] == game.moves
    assert review["plays"][review["losing_play"] - 1]["player"] == 2


@pytest.mark.parametrize("position", ["O4,E4,M3", str(gw.Game(position="O4,B4"))])
def test_copies_pickles_and_saves_are_equal_and_apart(position, tmp_path):
    game = gw.Game(position=position)
    game.save(tmp_path / "game.json")
    for other in (
        game.copy(),
        copy.copy(game),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        gw.Game.load(tmp_path / "game.json"),
    ):
        assert other == game
        other.play(0)
        assert other != game


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "bad.json").write_text("{")
    for name in ("bad.json", "missing.json"):
        with pytest.raises(ValueError, match=name):
            gw.Game.load(tmp_path / name)
    with pytest.raises(OSError, match="cannot write"):
        gw.Game().save(tmp_path / "missing" / "game.json")


def test_a_notebook_draws_every_cell():
    svg = ElementTree.fromstring(gw.Game("connect4", position="445")._repr_svg_())
    fills = [circle.get("fill") for circle in svg.findall("{*}circle[@r='16']")]
    assert sorted(fills.count(fill) for fill in set(fills)) == [1, 2, 39]


def test_a_save_destroys_no_other_work(tmp_path):
    file = tmp_path / "game.json"
    gw.Game("connect4", position="44").save(file)
    gw.Game("connect4", position="445").save(file)
    with pytest.raises(FileExistsError, match="force=True"):
        gw.Game("connect4", position="3").save(file)
    loaded = gw.Game.load(file)
    loaded.undo()
    loaded.play(loaded.legal_plays()[0])
    loaded.save(file)
    file.write_text("notes")
    with pytest.raises(FileExistsError, match="not a saved game"):
        loaded.save(file)
    assert file.read_text() == "notes"
    loaded.save(file, force=True)
    assert gw.Game.load(file).name == "connect4"
