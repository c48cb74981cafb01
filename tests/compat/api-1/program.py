"""A program of someone who used the Python module of version 0.1. It uses every name, and is run in this folder."""

import json
import math
from pathlib import Path
from typing import Callable

import numpy as np
import skulk


def raises(kind: type[Exception], action: Callable[[], object]) -> bool:
    try:
        action()
    except kind:
        return True
    return False


assert isinstance(skulk.__version__, str) and issubclass(skulk.InputError, ValueError)
level = skulk.Level.open(path="level.json")
text = Path("level.json").read_text()
for same in skulk.Level.open(Path("level.json")), skulk.Level.parse(level=text), skulk.Level.parse(json.loads(text)):
    assert same.tick == level.tick == 0.1
assert level.guards_at(tick=10).tolist() == [[9, 1, 180]] and level.guards_at(0).dtype == np.float64
assert raises(skulk.InputError, lambda: skulk.Level.parse({"skulk": 1, "flor": []}))
assert raises(ValueError, lambda: level.without("drum")) and raises(ValueError, lambda: skulk.solve(level, timeout=-1))

solution: skulk.Solution = skulk.solve(level=level, timeout=600, threads=1, fastest=False)
route = solution.route
assert solution.status == "solved" == json.loads(solution.json)["status"]
assert solution.arrival is not None and math.isclose(solution.arrival, route[-1].tick * level.tick)
assert (route[0].tick, route[0].at) == (0, (1, 1)) and [use for frame in route for use in frame.use] == ["bell"]
assert skulk.verify(level=level, route=[skulk.Keyframe(tick=k.tick, at=k.at, use=k.use) for k in route]) is None
assert isinstance(skulk.verify(level, [skulk.Keyframe(0, (1, 1)), skulk.Keyframe(100, (15, 1), [])]), str)
assert skulk.solve(level, timeout=0.05, fastest=True).status in ("solved", "undecided")

without = skulk.solve(level.without(distraction="bell"), timeout=600)
assert (without.status, without.route, without.arrival) == ("impossible", [], None)
assert skulk.analyze(level.without("bell")).status == "impossible"

analysis: skulk.Analysis = skulk.analyze(level=level, timeout=600, threads=2, routes=20, seed=7)
assert analysis.status == "solved" == json.loads(analysis.json)["status"] and analysis.needed == ["bell"]
assert analysis.findings and all(isinstance(words, str) for words in analysis.findings)
assert 0 < analysis.speed_slack < 1 and analysis.sight_slack >= 0
assert analysis.floor.dtype == analysis.safe.dtype == analysis.winning.dtype == np.bool_
assert analysis.watched.dtype == analysis.heat.dtype == np.float32
assert len({a.shape for a in (analysis.floor, analysis.safe, analysis.winning, analysis.watched, analysis.heat)}) == 1


def cell_at(x: float, y: float) -> tuple[int, int]:
    return int((y - analysis.corner[1]) / analysis.cell), int((x - analysis.corner[0]) / analysis.cell)


assert analysis.floor[cell_at(9, 8)] and not analysis.floor[cell_at(2, 8)]
assert analysis.safe[cell_at(1, 1)] and analysis.winning[cell_at(1, 1)] and analysis.heat[cell_at(1, 1)] > 0
assert analysis.watched[cell_at(7, 1)] > 0.99 and not analysis.safe[cell_at(7, 1)]
