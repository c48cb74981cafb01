"""Tile maps: rooms and junctions on a grid, joined by straight corridors, some with a niche to step into.

Patrols walk the corridors. Posted guards hold corridors on the way to the goal, and leave for a noise or, by script,
for a lever. Pressure plates raise the alarm, and keys lie in the rooms.
"""
import math
import random
from itertools import accumulate, product

from .plan import Json, Point, bearing, longest_way, running_time

Tile = tuple[int, int]

# From a room's middle tile to its furthest wall.
ROOM_REACH = 4


def centre_of(tile: Tile) -> Point:
    return [tile[0] + 0.5, tile[1] + 0.5]


def block(x0: int, y0: int, x1: int, y1: int) -> list[Tile]:
    return list(product(range(x0, x1 + 1), range(y0, y1 + 1)))


class TileMap:
    def __init__(self, seed: int) -> None:
        self.name = f"tiles {seed}"
        self.rng = rng = random.Random(self.name)
        xs, ys = (list(accumulate([ROOM_REACH + 1] + [rng.randint(11, 14) for _ in range(count - 1)]))
                  for count in (rng.randint(3, 4), rng.randint(2, 4)))
        self.width, self.height = xs[-1] + ROOM_REACH + 2, ys[-1] + ROOM_REACH + 2
        self.hubs = list(product(xs, ys))
        self.links = self.choose_links(len(ys))
        self.way, _ = longest_way(self.links)
        self.letters: dict[Tile, str] = {}
        for a, b in self.links:
            if a < b:
                self.dig_corridor(self.hubs[a], self.hubs[b])
        is_room = [hub in (0, self.way[-1]) or rng.random() < 0.7 for hub in range(len(self.hubs))]
        self.places = [self.dig_room(hub) if is_room[i] else [hub] for i, hub in enumerate(self.hubs)]
        self.start, self.goal = self.spot(0), self.spot(self.way[-1])
        self.guards: list[Json] = []
        self.distractions: list[Json] = []
        self.alarms: list[Json] = []
        self.routines: dict[str, list[Json]] = {}
        held = [link for link in zip(self.way[1:], self.way[2:]) if rng.random() < 0.35]
        for before, beyond in held:
            self.add_post(before, beyond)
        for a, b in self.links:
            if 0 < a < b and (a, b) not in held and (b, a) not in held:
                self.watch_corridor(a, b)
        rooms = [hub for hub in range(1, len(self.hubs)) if is_room[hub]]
        self.keys = [{"id": f"key {room}", "at": self.spot(room), "hold": rng.choice((0, 0, 2))}
                     for room in rng.sample(rooms, min(len(rooms), rng.choice((0, 1, 1, 2, 3))))]
        direct = running_time([self.start, *(centre_of(self.hubs[hub]) for hub in self.way), self.goal])
        self.time_limit = 10 * math.ceil((15 + direct * (rng.uniform(1.5, 3) + 1.5 * len(self.keys))) / 10)

    def choose_links(self, rows: int) -> list[tuple[int, int]]:
        """A spanning tree and some loops, with each link both ways round."""
        count = len(self.hubs)
        neighbours = [(a, a + 1) for a in range(count) if (a + 1) % rows] + [(a, a + rows) for a in range(count - rows)]
        self.rng.shuffle(neighbours)
        group, links = list(range(count)), []
        for a, b in neighbours:
            if group[a] != group[b] or self.rng.random() < 0.35:
                group = [group[a] if g == group[b] else g for g in group]
                links += [(a, b), (b, a)]
        return links

    def dig(self, tiles: list[Tile]) -> None:
        self.letters.update(dict.fromkeys(tiles, "."))

    def dig_corridor(self, a: Tile, b: Tile) -> None:
        rng, runs_east = self.rng, a[1] == b[1]
        low, high = rng.choice(((0, 0), (0, 1), (0, 1), (-1, 1)))
        self.dig(block(a[0], a[1] + low, b[0], b[1] + high) if runs_east
                 else block(a[0] + low, a[1], b[0] + high, b[1]))
        if rng.random() < 0.6:
            x, y, side = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2, rng.choice((low - 2, high + 1))
            self.dig(block(x, y + side, x, y + side + 1) if runs_east else block(x + side, y, x + side + 1, y))

    def dig_room(self, hub: Tile) -> list[Tile]:
        """Returns the tiles that can be stood on."""
        rng, (x, y) = self.rng, hub
        west, south, east, north = (rng.randint(2, ROOM_REACH - 1) + (rng.random() < 0.3) for _ in range(4))
        tiles = block(x - west, y - south, x + east, y + north)
        self.dig(tiles)
        # Pillars and wells keep off the lines that patrols walk, and leave a way round by the walls.
        for dx, dy in product((-2, 2), repeat=2):
            if (x + dx * 3 // 2, y + dy * 3 // 2) in tiles and rng.random() < 0.5:
                self.letters[x + dx, y + dy] = rng.choice("@@@W")
        return [tile for tile in tiles if self.letters[tile] == "."]

    def spot(self, hub: int) -> Point:
        return centre_of(self.rng.choice(self.places[hub]))

    def along(self, a: int, b: int, tiles: int) -> Point:
        """The place that many tiles from one hub toward another."""
        (x0, y0), (x1, y1) = self.hubs[a], self.hubs[b]
        return centre_of((x0 + tiles * ((x1 > x0) - (x1 < x0)), y0 + tiles * ((y1 > y0) - (y1 < y0))))

    def eyes(self) -> Json:
        return {"fov": self.rng.choice((60, 90, 90, 120)), "range": self.rng.randint(4, 7)}

    def add_post(self, before: int, beyond: int) -> None:
        rng, number = self.rng, len(self.guards) + 1
        at = self.along(before, beyond, rng.randint(5, 7))
        facing = bearing(at, centre_of(self.hubs[before]))
        guard = {"id": f"warden {number}", "at": at, "facing": facing, "touch": 0.8, **self.eyes()}
        earlier = self.way[self.way.index(before) - 1]
        # A junction has nowhere to hide, so there the lure lies a room further back.
        lure = self.spot(before if len(self.places[before]) > 1 else earlier)
        drawn_to = self.spot(rng.choice([before] + [b for a, b in self.links if a == before and b != beyond]))
        if rng.random() < 0.5:
            self.distractions.append({
                "id": f"stone {number}", "at": lure, "uses": rng.choice((1, 1, 2)), "delay": rng.choice((0.5, 1)),
                "noise": {"at": drawn_to, "range": math.ceil(math.dist(drawn_to, at)) + 1, "look": rng.randint(2, 5)}})
        else:
            lever, post, check = f"lever {number}", f"post {number}", f"check {number}"
            self.routines[post] = [{"move": at}, {"face": facing, "next": "stop"}]
            self.routines[check] = [{"move": drawn_to}, {"wait": rng.randint(3, 8), "next": post}]
            self.distractions.append({"id": lever, "at": lure, "delay": rng.choice((0, 0, 3))})
            guard.update(patrol=post, on={lever: check})
        self.guards.append(guard)

    def watch_corridor(self, a: int, b: int) -> None:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.45:
            onward = [c for hub, c in self.links if hub == b and c not in (0, a)]
            beat = [a, b] + ([rng.choice(onward)] if onward and rng.random() < 0.5 else [])
            points = [centre_of(self.hubs[hub]) for hub in beat[::rng.choice((1, -1))]]
            self.guards.append({"id": f"patrol {a}-{b}", "speed": rng.choice((1, 1.5, 2)), **self.eyes(),
                                "patrol": {"points": points, "mode": "back-and-forth", "wait": rng.randint(0, 3)}})
        elif kind < 0.6:
            self.alarms.append({"id": f"plate {a}-{b}", "at": self.along(a, b, 5), "radius": 0.8,
                                "noise": {"range": rng.randint(10, 16)}})

    def level(self) -> Json:
        rows = ["".join(self.letters.get((x, y), "@") for x in range(self.width)) for y in reversed(range(self.height))]
        return {"skulk": 1, "name": self.name, "time_limit": self.time_limit, "map": {"rows": rows},
                "player": {"start": self.start}, "goal": {"at": self.goal}, "objectives": self.keys,
                "distractions": self.distractions, "alarms": self.alarms, "routines": self.routines,
                "guards": self.guards}
