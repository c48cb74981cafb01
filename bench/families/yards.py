"""Open yards, crossed from west to east against a tight clock.

Fences cut the yard into lots. Keepers stand in the gates and answer bells by script, guards with long sight walk and
watch the lots, and cameras sweep them. There are few walls, so the player hides behind crates and tarpaulins, in
bushes and in shade.
"""
import math
import random

from .plan import Json, Point, Rect, bearing, running_time

HALF_FENCE = 0.1
# Solids stand this far apart, so that they never cut off a part of the yard.
AISLE = 1.2


def gap(a: Rect, b: Rect) -> float:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def rect_around(centre: Point, width: float, height: float) -> Rect:
    x, y = centre
    return [round(v, 2) for v in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)]


class Yard:
    def __init__(self, seed: int) -> None:
        self.name = f"yard {seed}"
        self.rng = rng = random.Random(self.name)
        self.height = rng.randint(18, 30)
        self.borders = [0]
        for _ in range(rng.choice((2, 2, 3))):
            self.borders.append(self.borders[-1] + rng.randint(16, 22))
        lots = range(len(self.borders) - 1)
        self.start = [1.5, rng.randint(2, self.height - 2)]
        self.goal = [self.borders[-1] - 1.5, rng.randint(2, self.height - 2)]
        self.walls: list[Json] = []
        self.cover: list[Json] = []
        self.shadows: list[Json] = []
        self.guards: list[Json] = []
        self.cameras: list[Json] = []
        self.bells: list[Json] = []
        self.routines: dict[str, list[Json]] = {}
        gates = [self.add_fence(x) for x in self.borders[1:-1]]
        for lot in lots:
            self.clutter(lot)
        for lot, gates_out in enumerate(gates):
            for gate in gates_out:
                if rng.random() < 0.75:
                    self.add_keeper(lot, gate)
        for lot in lots:
            self.watch(lot)
        self.loot: list[Json] = []
        stops = [self.start, *(gates_out[0] for gates_out in gates), self.goal]
        if rng.random() < 0.4:
            self.loot.append({"id": "strongbox", "at": self.spot(lots[-1]), "hold": rng.choice((0, 1, 2))})
            stops.insert(-1, self.loot[0]["at"])
        self.time_limit = 5 * math.ceil((5 + running_time(stops) * rng.uniform(1.2, 2.5)) / 5)

    def anywhere(self, lot: int, inset: float) -> Point:
        return [round(self.rng.uniform(self.borders[lot] + inset, self.borders[lot + 1] - inset), 1),
                round(self.rng.uniform(inset, self.height - inset), 1)]

    def spot(self, lot: int, from_start: float = 0) -> Point:
        """Somewhere to stand, at least `from_start` away from the player's start."""
        while True:
            point = self.anywhere(lot, 1)
            is_clear = all(gap(point * 2, wall["rect"]) >= 0.6 for wall in self.walls)
            if is_clear and math.dist(point, self.start) >= from_start:
                return point

    def add_fence(self, x: int) -> list[Point]:
        """Returns the middles of its gates."""
        rng, half_way = self.rng, self.height // 2
        spans = rng.choice(([(3, self.height - 3)], [(3, half_way - 3), (half_way + 3, self.height - 3)]))
        gates: list[Point] = [[x, rng.randint(*span)] for span in spans]
        half_gate = rng.choice((1, 1.5, 2))
        ends = [0, *(y + side * half_gate for _, y in gates for side in (-1, 1)), self.height]
        for low, high in zip(ends[::2], ends[1::2]):
            self.walls.append({"rect": [x - HALF_FENCE, low, x + HALF_FENCE, high], "blocks": "movement"})
        return gates

    def place(self, lot: int, width: float, height: float, blocks: str) -> Rect | None:
        """Puts a wall down either way round, unless the place drawn for it is taken."""
        size = (width, height)[::self.rng.choice((1, -1))]
        rect = rect_around(self.anywhere(lot, max(size) / 2 + AISLE), *size)
        if any(gap(rect, other) < AISLE for other in (self.start * 2, self.goal * 2, *(w["rect"] for w in self.walls))):
            return None
        self.walls.append({"rect": rect, "blocks": blocks})
        return rect

    def clutter(self, lot: int) -> None:
        rng = self.rng
        if rng.random() < 0.6 and (shed := self.place(lot, rng.randint(4, 6), rng.randint(3, 4), "both")):
            self.shadows.append({"rect": [shed[0], shed[3], shed[2], shed[3] + 2.5], "sight": 0.3})
        for _ in range(rng.randint(2, 6)):
            self.place(lot, rng.choice((1.2, 1.2, 2.4)), 1.2, "both")
        for _ in range(rng.randint(0, 2)):
            self.place(lot, rng.randint(3, 5), 0.2, "sight")
        for _ in range(rng.randint(0, 2)):
            self.cover.append({"rect": rect_around(self.spot(lot), 1.6, 1.6)})
        if rng.random() < 0.5:
            self.shadows.append({"rect": rect_around(self.anywhere(lot, 3), rng.randint(4, 6), rng.randint(4, 6))})

    def add_keeper(self, lot: int, gate: Point) -> None:
        rng, number = self.rng, len(self.guards) + 1
        post, answer, bell = f"post {number}", f"answer {number}", f"bell {number}"
        glance, pause = rng.choice((0, 30, 50)), rng.randint(2, 4)
        self.routines[post] = [{"move": gate}, {"face": 180 - glance}, {"wait": pause},
                               {"face": 180 + glance}, {"wait": pause}]
        if glance == 0:
            self.routines[post][1:] = [{"face": 180, "next": "stop"}]
        rope = self.spot(lot)
        # The bell hangs by its rope, or is rung from afar.
        rings_at = rng.choice((rope, self.spot(lot), self.spot(lot + 1)))
        self.routines[answer] = [{"move": rings_at, "speed": rng.choice((1.5, 2.5))},
                                 {"wait": rng.randint(2, 6), "next": rng.choice((post, post, post, "stop"))}]
        self.bells.append({"id": bell, "at": rope, "delay": rng.choice((0, 0, 2, 4)), "uses": rng.choice((1, 1, 2))})
        self.guards.append({"id": f"keeper {number}", "at": gate, "facing": 180, "fov": rng.choice((70, 90, 110)),
                            "range": rng.randint(8, 12), "touch": 1, "patrol": post, "on": {bell: answer}})

    def watch(self, lot: int) -> None:
        rng = self.rng
        for _ in range(rng.choice((1, 1, 2))):
            name, sight = f"watchman {len(self.guards) + 1}", rng.randint(10, 15)
            # No designer lets the player be seen before the first step.
            at = self.spot(lot, from_start=min(sight + 1, 14))
            sight = min(sight, math.floor(math.dist(at, self.start)) - 1)
            if rng.random() < 0.7:
                stops = [self.spot(lot, from_start=6) for _ in range(rng.randint(1, 3))] + [at]
                self.routines[name] = []
                for stop in stops:
                    self.routines[name] += [{"move": stop}, {"wait": rng.randint(1, 3)}]
            else:
                first, turn = rng.randrange(0, 360, 30), rng.choice((90, 120, -90, -120))
                self.routines[name] = [{"move": at}]
                for facing in range(0, 360 if turn > 0 else -360, turn):
                    self.routines[name] += [{"face": (first + facing) % 360, "turn_rate": 60}, {"wait": 2}]
            guard: Json = {"id": name, "at": at, "fov": rng.choice((60, 75, 90)), "range": sight, "patrol": name}
            if self.bells and rng.random() < 0.3:
                answer = f"{name} answers"
                self.routines[answer] = [{"move": self.spot(lot)}, {"wait": rng.randint(2, 5), "next": name}]
                guard["on"] = {rng.choice(self.bells)["id"]: answer}
            self.guards.append(guard)
        if rng.random() < 0.6:
            corner = [self.borders[lot + 1] - 0.4, rng.choice((0.4, self.height - 0.4))]
            centre = [(self.borders[lot] + self.borders[lot + 1]) / 2, self.height / 2]
            self.cameras.append({"id": f"camera {lot + 1}", "at": corner, "facing": bearing(corner, centre),
                                 "sweep": rng.choice((60, 90)), "turn_rate": rng.choice((15, 20, 30)),
                                 "range": rng.randint(10, 14)})

    def level(self) -> Json:
        return {"skulk": 1, "name": self.name, "time_limit": self.time_limit,
                "floor": [{"rect": [0, 0, self.borders[-1], self.height]}], "walls": self.walls,
                "cover": self.cover, "shadows": self.shadows, "player": {"start": self.start},
                "goal": {"at": self.goal}, "objectives": self.loot, "distractions": self.bells,
                "routines": self.routines, "guards": self.guards, "cameras": self.cameras}
