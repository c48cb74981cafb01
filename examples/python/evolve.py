"""Moves guards about until a level needs its distraction, and the player may be only so much slower."""

import argparse
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import skulk

SPEED = 3.0
TOLERANCE = 0.04


@dataclass(frozen=True)
class Guard:
    x: float
    y: float
    facing: float

    def mutated(self, dice: random.Random) -> "Guard":
        step = dice.choice([0.3, 1.0, 4.0])
        x = min(max(self.x + dice.gauss(0, step), 5), 23)
        y = min(max(self.y + dice.gauss(0, step), 0.5), 11.5)
        return Guard(round(x, 1), round(y, 1), round(self.facing + dice.gauss(0, 25 * step)) % 360)


def level_with(guards: list[Guard], speed: float = SPEED) -> dict[str, Any]:
    return {
        "skulk": 1,
        "name": "Evolved",
        "time_limit": 25,
        "floor": [{"rect": [0, 0, 24, 12]}],
        "walls": [{"rect": [14, 0, 15, 5]}, {"rect": [14, 7, 15, 12]}, {"rect": [7, 4, 9, 8]}],
        "player": {"start": [1, 6], "speed": speed},
        "goal": {"at": [23, 6]},
        "distractions": [{"id": "bottle", "at": [2, 10], "noise": {"at": [12, 1], "range": 9}}],
        "guards": [{"id": f"guard {i}", "at": [g.x, g.y], "facing": g.facing} for i, g in enumerate(guards, 1)],
    }


def status(level: skulk.Level) -> str:
    return skulk.solve(level, timeout=0.25, threads=1).status


def speed_slack(guards: list[Guard]) -> float:
    """The largest share by which the player can be slower, and a route still be found."""
    low, high = 0.0, 1.0
    for _ in range(5):
        middle = (low + high) / 2
        if status(skulk.Level.parse(level_with(guards, SPEED * (1 - middle)))) == "solved":
            low = middle
        else:
            high = middle
    return low


def cost(guards: list[Guard], wanted: float) -> float:
    """Below 1, the level is proved to need the bottle, and this is how far its slack is off."""
    try:
        level = skulk.Level.parse(level_with(guards))
    except skulk.InputError:
        return 4
    if status(level) != "solved":
        return 3
    if status(level.without("bottle")) != "impossible":
        return 2
    return abs(speed_slack(guards) - wanted)


def evolve(wanted: float, seed: int, generations: int) -> list[Guard] | None:
    dice = random.Random(seed)
    best = [Guard(dice.uniform(5, 23), dice.uniform(1, 11), dice.uniform(0, 360)).mutated(dice) for _ in range(3)]
    least = cost(best, wanted)
    # The solver releases the GIL, so threads use every core.
    with ThreadPoolExecutor() as pool:
        for generation in range(generations):
            brood = [[g.mutated(dice) if dice.random() < 0.5 else g for g in best] for _ in range(8)]
            for child, child_cost in zip(brood, pool.map(lambda guards: cost(guards, wanted), brood)):
                if child_cost <= least:
                    best, least = child, child_cost
            print(f"generation {generation}: {least:.2f}", file=sys.stderr)
            if least <= TOLERANCE:
                return best
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slack", type=float, default=0.5, help="how much slower the player may be, from 0 to 1")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=300)
    arguments = parser.parse_args()
    guards = evolve(arguments.slack, arguments.seed, arguments.generations)
    if guards is None:
        sys.exit("No such level was found. Try another seed, or more generations.")
    print(json.dumps(level_with(guards) | {"expect": {"needs": ["bottle"]}}))


if __name__ == "__main__":
    main()
