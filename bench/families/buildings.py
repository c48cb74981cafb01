"""Buildings of rooms. Sentries keep the doors on the way to the goal, and bottles lie near the sentries.

Figures are compared from one release to the next by size and seed, so the order of the random draws must not change.
"""
import math
import random
from collections.abc import Iterator
from itertools import combinations

from .plan import Json, Point, Rect, bearing, longest_way, middle, running_time

ROOMS = {"small": 4, "medium": 9, "large": 20}
HALF_WALL = 0.2

Room = tuple[int, int, int, int]


def split_into_rooms(rng: random.Random, count: int) -> list[Room]:
    width = round(math.sqrt(count * 110) * rng.uniform(1, 1.4))
    rooms = [(0, 0, width, round(count * 110 / width))]
    while len(rooms) < count:
        x0, y0, x1, y1 = room = max(rooms, key=lambda r: (r[2] - r[0]) * (r[3] - r[1]))
        rooms.remove(room)
        share = rng.uniform(0.4, 0.6)
        x, y = round(x0 + (x1 - x0) * share), round(y0 + (y1 - y0) * share)
        rooms += [(x0, y0, x, y1), (x, y0, x1, y1)] if x1 - x0 > y1 - y0 else [(x0, y0, x1, y), (x0, y, x1, y1)]
    return sorted(rooms)


def possible_doors(rng: random.Random, rooms: list[Room]) -> Iterator[tuple[int, int, Rect]]:
    for (i, a), (j, b) in combinations(enumerate(rooms), 2):
        x0, y0, x1, y1 = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
        half = rng.choice((0.7, 1, 1.25))
        if x0 == x1 and y1 - y0 >= 4:
            y = rng.randint(y0 + 2, y1 - 2)
            yield i, j, (x0 - 0.5, y - half, x0 + 0.5, y + half)
        elif y0 == y1 and x1 - x0 >= 4:
            x = rng.randint(x0 + 2, x1 - 2)
            yield i, j, (x - half, y0 - 0.5, x + half, y0 + 0.5)


def choose_doors(rng: random.Random, rooms: list[Room]) -> dict[tuple[int, int], Rect]:
    """A spanning tree, and a few loops."""
    doors, group = list(possible_doors(rng, rooms)), list(range(len(rooms)))
    chosen: dict[tuple[int, int], Rect] = {}
    rng.shuffle(doors)
    for i, j, rect in doors:
        if group[i] != group[j] or rng.random() < 0.15:
            group = [group[i] if g == group[j] else g for g in group]
            chosen[i, j] = chosen[j, i] = rect
    return chosen


class Building:
    def __init__(self, size: str, seed: int) -> None:
        self.name = f"{size} {seed}"
        self.rng = rng = random.Random(self.name)
        self.rooms = split_into_rooms(rng, ROOMS[size])
        self.doors = choose_doors(rng, self.rooms)
        self.way, reachable = longest_way(self.doors)
        self.tables = [[x - 1, y - 0.6, x + 1, y + 0.6] for x, y in map(middle, self.rooms) if rng.random() < 0.6]
        self.start, self.goal = self.spot(0), self.spot(self.way[-1])
        self.guards: list[Json] = []
        self.cameras: list[Json] = []
        self.bottles: list[Json] = []
        self.alarms: list[Json] = []
        self.cover: list[Json] = []
        for a, b in zip(self.way, self.way[1:]):
            is_wanted = rng.random() < (0.25 if size == "large" else 0.45)
            if is_wanted and math.dist(middle(self.doors[a, b]), self.start) > 7:
                self.add_sentry(a, b)
        for room in reachable[1:]:
            self.add_patrol(room)
            self.furnish(room)
        loot = rng.sample(reachable[1:], rng.choice((0, 1, 1, 2))) if len(reachable) > 2 else []
        self.safes = [{"id": f"safe {room}", "at": self.spot(room), "hold": rng.choice((0, 1, 3))} for room in loot]

    def spot(self, room: int) -> Point:
        """Somewhere clear of the walls and of the place for a table."""
        x0, y0, x1, y1 = self.rooms[room]
        while True:
            point = [round(self.rng.uniform(x0 + 1, x1 - 1), 1), round(self.rng.uniform(y0 + 1, y1 - 1), 1)]
            if math.dist(point, middle(self.rooms[room])) > 1.9:
                return point

    def add_sentry(self, before: int, beyond: int) -> None:
        rng, at = self.rng, middle(self.doors[before, beyond])
        self.guards.append({
            "id": f"sentry {len(self.guards) + 1}", "at": at, "facing": bearing(at, middle(self.rooms[before])),
            "fov": rng.choice((70, 90, 110)), "range": rng.randint(5, 7), "touch": 1})
        lands = self.spot(rng.choice((before, before, beyond)))
        self.bottles.append({
            "id": f"bottle {len(self.bottles) + 1}", "at": self.spot(before),
            "uses": rng.choice((1, 1, 2)), "delay": rng.choice((0, 0.5, 1)),
            "noise": {"at": lands, "range": math.ceil(math.dist(lands, at)) + rng.randint(1, 4)}})

    def add_patrol(self, room: int) -> None:
        rng = self.rng
        x0, y0, x1, y1 = self.rooms[room]
        eyes = {"fov": rng.choice((70, 90, 110)), "range": rng.randint(5, 9), "speed": rng.choice((1.2, 1.5, 1.8))}
        kind = rng.random()
        if kind < 0.45:
            corners = [[x0 + 1.5, y0 + 1.5], [x1 - 1.5, y0 + 1.5], [x1 - 1.5, y1 - 1.5], [x0 + 1.5, y1 - 1.5]]
            patrol = {"points": corners[::rng.choice((1, -1))], "wait": rng.choice((0, 1, 2))}
            self.guards.append({"id": f"rounder {room}", "patrol": patrol, **eyes})
        elif kind < 0.8:
            other = rng.choice([b for a, b in self.doors if a == room and b] + [room])
            patrol = {"points": [self.spot(room), self.spot(other)], "mode": "back-and-forth",
                      "wait": rng.randint(1, 4)}
            self.guards.append({"id": f"pacer {room}", "patrol": patrol, **eyes})

    def furnish(self, room: int) -> None:
        rng = self.rng
        x0, y0, x1, y1 = self.rooms[room]
        if rng.random() < 0.3:
            at = [rng.choice((x0 + 0.4, x1 - 0.4)), rng.choice((y0 + 0.4, y1 - 0.4))]
            self.cameras.append({"id": f"camera {room}", "at": at, "facing": bearing(at, middle(self.rooms[room])),
                                 "range": rng.randint(7, 10)})
        if rng.random() < 0.3:
            x, y = self.spot(room)
            self.cover.append({"rect": [round(v, 1) for v in (x - 0.6, y - 0.6, x + 0.6, y + 0.6)]})
        if rng.random() < 0.08:
            self.alarms.append({"id": f"loose board {room}", "at": self.spot(room), "radius": 1,
                                "noise": {"range": 10}})

    def level(self) -> Json:
        doorways = [middle(self.doors[a, b]) for a, b in zip(self.way, self.way[1:])]
        direct = running_time([self.start, *doorways, self.goal])
        floor: list[Rect] = [[x0 + HALF_WALL, y0 + HALF_WALL, x1 - HALF_WALL, y1 - HALF_WALL]
                             for x0, y0, x1, y1 in self.rooms]
        floor += [rect for (a, b), rect in self.doors.items() if a < b]
        return {"skulk": 1, "name": self.name,
                "time_limit": 10 * math.ceil((20 + direct * (3 + 2 * len(self.safes))) / 10),
                "floor": [{"rect": rect} for rect in floor], "walls": [{"rect": rect} for rect in self.tables],
                "cover": self.cover, "player": {"start": self.start}, "goal": {"at": self.goal},
                "objectives": self.safes, "distractions": self.bottles, "alarms": self.alarms,
                "guards": self.guards, "cameras": self.cameras}
