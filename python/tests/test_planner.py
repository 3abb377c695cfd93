import copy
import heapq
import itertools
import json
import math
import pickle
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import gridwright as gw

INF = math.inf
COSTS = np.array([[1, 0, 1, 1], [1, 0, 1, 0], [1, 1, 1, 1]])


def dijkstra(costs, start, moves):
    """The cost of reaching every cell, by the textbook."""

    def is_free(row, col):
        return 0 <= row < costs.shape[0] and 0 <= col < costs.shape[1] and costs[row, col] > 0

    field, queue = np.full(costs.shape, INF), [(0.0, *start)] * bool(is_free(*start))
    while queue:
        cost, row, col = heapq.heappop(queue)
        if field[row, col] < INF:
            continue
        field[row, col] = cost
        for r, c in itertools.product((row - 1, row, row + 1), (col - 1, col, col + 1)):
            length = math.hypot(r - row, c - col)
            if (
                is_free(r, c)
                and is_free(r, col)
                and is_free(row, c)
                and (moves == 8 or length == 1)
            ):
                heapq.heappush(queue, (cost + length * costs[r, c], r, c))
    return field


def png(pixels):
    """A grey PNG file."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *pixels.shape[::-1], 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + bytes(row) for row in pixels.tolist())))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def bmp(pixels):
    """A 24-bit BMP file, for a width that needs no padding."""
    data = pixels[::-1].repeat(3).astype(np.uint8).tobytes()
    header = struct.pack("<IIIIiiHH24x", 54 + len(data), 0, 54, 40, *pixels.shape[::-1], 1, 24)
    return b"BM" + header + data


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("values", [(0, 1, 1, 1), (0, 1, 2, 9), (0, 0.25, 1.5, 7.1)])
def test_paths_and_fields_agree_with_dijkstra(moves, values):
    rng = np.random.default_rng(moves)
    costs = rng.choice(values, (13, 21))
    planner, places = gw.Planner(costs, moves=moves), np.argwhere(np.ones_like(costs))
    for _ in range(4):
        start = rng.choice(np.argwhere(costs))
        field = dijkstra(costs, tuple(start), moves)
        np.testing.assert_allclose(planner.distances([start]), field, rtol=1e-6)
        routes = planner.paths([start] * len(places), places)
        found = [INF if route is None else route.cost for route in routes]
        np.testing.assert_allclose(found, field.ravel(), rtol=1e-6)

        end = places[np.argmax(np.where(field < INF, field, -1))]
        route = planner.path(start, end)
        assert route.points[[0, -1]].tolist() == [start.tolist(), end.tolist()]
        lengths = np.hypot(*np.diff(route.points, axis=0).T)
        assert lengths @ costs[tuple(route.points[1:].T)] == pytest.approx(route.cost)

        place, cost = rng.choice(places), rng.choice(values)
        costs[tuple(place)] = cost
        planner.set_cost(place, cost)


@pytest.mark.parametrize(
    "costs",
    [
        *(COSTS.astype(name) for name in ("?", "i1", "u1", "u2", "i4", "u8", "f2", "f4", ">f8")),
        COSTS.tolist(),
        np.asfortranarray(COSTS),
        COSTS[::-1, ::-1].copy()[::-1, ::-1],
        COSTS.repeat(2, axis=0)[::2],
        np.frombuffer(b"\0" + COSTS.astype("i8").tobytes(), "i8", offset=1).reshape(3, 4),
        np.where(COSTS, 1, INF),
        np.where(COSTS, 1, -3),
    ],
)
def test_every_type_and_layout_gives_the_same_grid(costs):
    planner = gw.Planner(costs)
    np.testing.assert_array_equal(planner.costs, np.where(COSTS, 1, INF))
    assert str(planner.path((0, 0), (0, 3))) == "2S2E2N1E"


@pytest.mark.parametrize(
    ("name", "content", "legend"),
    [
        ("a.map", b"type octile\nheight 3\nwidth 4\nmap\n.@..\n.T.@\n....\n", None),
        ("a.txt", b".#..\n.#.x\n....\n", {"x": "wall"}),
        ("a.csv", b"\xef\xbb\xbf1,,1,1\r\n1,inf,1,-1\r\n1,1,1,1\r\n", None),
        ("a.tsv", b"0\t1\t0\t0\n0\t1\t0\t1\n0\t0\t0\t0\n", {1: "wall"}),
        ("a.pgm", b"P5 4 3 1\n" + COSTS.astype(np.uint8).tobytes(), None),
        ("a.png", png(COSTS * 255), None),
        ("a.bmp", bmp(COSTS * 255), None),
        (
            "a.json",
            b'{"version": 2, "grid": {"rows": [".#..", ".#.#", "...."]}, "obstacles": []}',
            None,
        ),
    ],
)
def test_every_format_gives_the_same_grid(name, content, legend, tmp_path):
    (tmp_path / name).write_bytes(content)
    planner = gw.Planner.load(tmp_path / name, legend=legend)
    np.testing.assert_array_equal(planner.costs, np.where(COSTS, 1, INF))


def test_a_doubtful_file_opens_with_the_arguments_that_its_refusal_names(tmp_path):
    for name, text, costs in [
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n.Z\n", [[1, INF]]),
        ("a.csv", "-1,-1,17\n", [[1, 1, INF]]),
        ("b.csv", "1,2,3,4\n5,5,5,5\n", [[5, 5, 5, 5]]),
        ("c.csv", "2;1.250\n", [[2, 1.25]]),
    ]:
        (tmp_path / name).write_text(text)
        with pytest.raises(ValueError, match="Pass") as refusal:
            gw.Planner.load(tmp_path / name)
        arguments = str(refusal.value).split(". Pass ")[1].split(" if ")[0]
        planner = gw.Planner.load(tmp_path / name, **eval(f"dict({arguments})"))
        assert planner.costs.tolist() == costs
    with pytest.warns(UserWarning, match="no cell has"):
        gw.Planner.load(tmp_path / "a.map", legend={"Z": 2, "Q": 3})
    with pytest.raises(ValueError, match="cannot read"):
        gw.Planner.load(tmp_path / "missing.csv")
    with pytest.raises(ValueError, match="under 1 cell"):
        gw.Planner(COSTS, margin=0.22)


def test_saving_replaces_only_a_world_unless_it_is_forced(tmp_path):
    notes, planner = tmp_path / "notes.json", gw.Planner(COSTS)
    notes.write_text("mine")
    with pytest.raises(FileExistsError, match="force=True"):
        planner.save(notes)
    assert notes.read_text() == "mine"
    planner.save(notes, force=True)
    planner.save(notes)
    assert gw.Planner.load(notes).shape == planner.shape


def test_levels_from_other_tools(tmp_path):
    for dtype in ["f2", ">f4", "f8", "i1", "u2", "i8"]:
        costs = np.array([[1, 2, 0], [1, 7, 3]], dtype)
        np.save(tmp_path / "a.npy", np.asfortranarray(costs))
        assert gw.Planner.load(tmp_path / "a.npy").costs.tolist() == [[1, 2, INF], [1, 7, 3]]
    layers = [{"name": name, "width": 2, "height": 1, "data": [0, 9]} for name in "AB"]
    (tmp_path / "a.json").write_text(json.dumps({"layers": layers}))
    with pytest.raises(ValueError, match='layer="A" or layer="B"'):
        gw.Planner.load(tmp_path / "a.json")
    assert gw.Planner.load(tmp_path / "a.json", layer="B").costs.tolist() == [[1, INF]]
    (tmp_path / "a.txt").write_text("S#E\n...\n")
    planner = pickle.loads(pickle.dumps(gw.Planner.load(tmp_path / "a.txt", places="SE")))
    assert planner.places == {"S": (0, 0), "E": (0, 2)}
    assert planner.path("S", "E").cost == 4


def test_masks_and_the_result_of_nonzero_are_never_misread():
    masked = np.ma.masked_equal(COSTS, 0)
    for costs in [masked, list(masked), [[1, 1], masked[0, :2]]]:
        with pytest.raises(ValueError, match="mask"):
            gw.Planner(costs)
    mask = np.zeros((4, 4), bool)
    mask[0, 1] = mask[2, 3] = True
    planner = gw.Planner(np.ones((4, 4)), within=(np.array([0, 0]), np.array([3, 3])))
    for call in [planner.distances, lambda places: planner.path((0, 0), places)]:
        with pytest.raises(ValueError, match="argwhere"):
            call(np.nonzero(mask))
    np.testing.assert_array_equal(planner.distances(np.argwhere(mask)) == 0, mask)


def test_the_questions():
    planner = gw.Planner(np.ones((5, 8)))
    assert planner.path((0, 0), [(4, 7), (3, 1)]).points[-1].tolist() == [3, 1]
    assert planner.path((0, 0), (0, 2), via=[(4, 1)]).cost == 10
    assert planner.path((0, 0), (4, 7), fewest_turns=True).turns == 1
    assert planner.path((2, 2), (2, 2)).points.tolist() == [[2, 2]]
    assert planner.directions((0, 7)) == ["S", "W"]
    near = planner.path((0, 0), (2, 20), nearest=True)
    assert (near.status, near.points[-1].tolist()) == ("nearest", [2, 7])
    assert planner.distances([(0, 0), (0, 7)], limit=2)[0].tolist() == [0, 1, 2, INF, INF, 2, 1, 0]


def test_a_margin_and_a_box_confine_the_agent():
    expected = np.full((5, 8), INF)
    expected[1:4, 1:7] = np.add.outer(range(3), range(6))
    for movement in ({"margin": 1}, {"within": [(3, 6), (1, 1)]}):
        field = gw.Planner(np.ones((5, 8)), **movement).distances((1, 1))
        np.testing.assert_array_equal(field, expected)
    field = gw.Planner(within=[(-1, -2), (1, 3)]).distances((-1, -2))
    np.testing.assert_array_equal(field, expected[1:4, 1:7])


@pytest.mark.parametrize(
    "obstacle",
    [
        {"type": "guard", "at": (0, 5), "name": "Ada"},
        {"type": "fence", "from_": (-1, 5), "to": (2, 5)},
        {"type": "sensor", "at": (1, 5), "range": 1.5},
        {"type": "camera", "at": (0, 5), "facing": "n"},
        {"type": "spotlight", "at": (2, 5), "facing": "n", "range": 2},
        {"type": "quicksand", "at": (0, 5), "range": 4, "depth": 5, "seed": 7},
    ],
)
def test_every_obstacle_makes_a_detour(obstacle):
    planner = gw.Planner()
    assert planner.add_obstacle(**obstacle) == 0
    assert planner.obstacles == [obstacle]
    assert planner.path((0, 0), (0, 10)).cost > 10
    planner.remove_obstacle(0)
    assert planner.path((0, 0), (0, 10)).cost == 10


def test_an_explanation_names_what_to_remove():
    planner = gw.Planner(COSTS)
    assert planner.explain((0, 0), (0, 3)) is None
    planner.add_obstacle("guard", at=(2, 3))
    planner.add_obstacle("guard", at=(2, 1))
    assert planner.explain((0, 0), (0, 3)) == gw.Explanation([1], [(1, 7)], complete=True)


def test_copies_pickles_and_saves_hold_the_whole_scene(tmp_path):
    planner = gw.Planner(np.arange(30).reshape(5, 6) / 7, moves=8, within=[(0, 1), (4, 5)])
    planner.add_obstacle("guard", at=(2, 2))
    planner.save(tmp_path / "scene.json")
    field = planner.distances((1, 1))
    for other in (
        copy.copy(planner),
        pickle.loads(pickle.dumps(planner)),
        gw.Planner.load(tmp_path / "scene.json"),
    ):
        np.testing.assert_array_equal(other.distances((1, 1)), field)
        other.set_cost((1, 2), 0)
    np.testing.assert_array_equal(planner.distances((1, 1)), field)


def test_a_route_can_be_pickled():
    route = gw.Planner(COSTS).path((0, 0), (0, 3))
    other = pickle.loads(pickle.dumps(route))
    assert (repr(other), str(other), other.turns) == (repr(route), "2S2E2N1E", 3)
    np.testing.assert_array_equal(other.points, route.points)


def test_a_world_file_has_its_own_question_and_lies_on_a_grid(tmp_path):
    (tmp_path / "a.txt").write_text("...\n...\n")
    (tmp_path / "world.json").write_text(
        '{"version": 2, "start": [0, 0], "objective": [2, 0],'
        ' "obstacles": [{"type": "guard", "at": [1, 0]}]}'
    )
    planner = gw.Planner.load(tmp_path / "a.txt", world=tmp_path / "world.json")
    assert str(planner.path()) == "1S2E1N"


def test_threads_may_share_a_planner():
    planner = gw.Planner(np.ones((30, 30)))

    def cost(row):
        planner.set_cost((row, 29), 2)
        return planner.path((0, 0), (row, 0)).cost

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cost, range(30))) == list(range(30))
    assert planner.costs.sum() == 930


def test_a_notebook_draws_the_route():
    planner = gw.Planner(COSTS)
    bare, drawn = planner._repr_svg_(), planner.path((0, 0), (0, 3))._repr_svg_()
    assert len(list(ElementTree.fromstring(drawn).iter())) > len(
        list(ElementTree.fromstring(bare).iter())
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: gw.Planner([[1.0, 1.0], [math.nan, 1.0]]), r"at \(1, 0\)"),
        (lambda _: gw.Planner([[1.0, 1e7]]), r"at \(0, 1\).*1,000,000"),
        (lambda _: gw.Planner([1, 1]), "two dimensions"),
        (lambda _: gw.Planner(np.ones((0, 3))), "at least one row"),
        (lambda _: gw.Planner(np.broadcast_to(1, (10**6, 10**6))), "at most"),
        (lambda _: gw.Planner("a.map"), "Planner.load"),
        (lambda _: gw.Planner([["a"]]), "real numbers"),
        (lambda _: gw.Planner(np.ma.masked_equal(COSTS, 0)), "mask"),
        (lambda _: gw.Planner(COSTS, moves=6), "4 or 8"),
        (lambda _: gw.Planner(COSTS, margin=-1), "margin"),
        (lambda _: gw.Planner().distances((0, 0)), "within="),
        (lambda _: gw.Planner().set_cost((0, 0), 1), "grid"),
        (lambda planner: planner.path((0, 0), (3, 0)), "outside the grid"),
        (lambda planner: planner.path((-1, 0), (0, 0)), "outside the grid"),
        (lambda planner: planner.path((0.5, 0), (0, 0)), "whole numbers"),
        (lambda planner: planner.path((0, 0, 0), (0, 0)), "one place"),
        (lambda planner: planner.path(), "a start and an objective"),
        (lambda planner: planner.paths([(0, 0)] * 2, [(0, 0), (9, 9)]), "at index 1"),
        (lambda planner: planner.paths([(0, 0)], []), "1 starts"),
        (lambda planner: planner.distances([]), "at least one"),
        (lambda planner: planner.distances((0, 0), limit=math.nan), "limit"),
        (lambda planner: planner.set_cost((0, 0), math.nan), "cost"),
        (lambda planner: planner.add_obstacle("moat", at=(0, 0)), "moat"),
        (lambda planner: planner.add_obstacle("sensor", at=(0, 0)), "range"),
        (lambda planner: planner.remove_obstacle(0), "no obstacle"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, cause):
    planner = gw.Planner(COSTS)
    with pytest.raises(ValueError, match=cause):
        call(planner)
    assert (planner.obstacles, planner.path((0, 0), (0, 3)).cost) == ([], 7)


@pytest.mark.parametrize("dtype", ["float32", "float64", "uint8", "int32", "int64"])
@pytest.mark.parametrize("longest_run", [1, 20, 200])
def test_runs_of_any_length_give_the_arrays_costs(dtype, longest_run):
    rng = np.random.default_rng(longest_run)
    runs = rng.integers(0, 4, 4000).repeat(rng.integers(1, longest_run + 1, 4000))
    costs = runs[: 37 * 101].reshape(37, 101).astype(dtype)
    np.testing.assert_array_equal(gw.Planner(costs).costs, np.where(costs, costs, np.inf))
    spoilt = costs.astype(float)
    spoilt[20, 30] = np.nan
    with pytest.raises(ValueError, match=r"at \(20, 30\)"):
        gw.Planner(spoilt)
