"""Two buildings of nine rooms, one above the other, with keys, switches, timers and stairs.

The order of the random draws must not change, as for the buildings.
"""
import math
import random

from .buildings import Building
from .plan import Json, Point, Rect, longest_way, middle, running_time

STOREYS = ("ground", "upstairs")
LISTS = ("floor", "walls", "cover", "objectives", "distractions", "alarms", "guards", "cameras")


def across(doorway: Rect) -> tuple[Point, Point]:
    """The posts of a doorway, whose rect is a metre deep."""
    x, y = middle(doorway)
    is_in_upright_wall = math.isclose(doorway[2] - doorway[0], 1)
    return ([x, doorway[1]], [x, doorway[3]]) if is_in_upright_wall else ([doorway[0], y], [doorway[2], y])


def rooms_before(building: Building, doorway: tuple[int, int]) -> list[int]:
    """The rooms that can be reached from the first without going through a doorway."""
    return longest_way([pair for pair in building.doors if set(pair) != set(doorway)])[1]


class Manor:
    def __init__(self, seed: int) -> None:
        self.name = f"manor {seed}"
        self.rng = random.Random(self.name)
        self.buildings = [Building("medium", self.rng.randrange(10 ** 9)) for _ in STOREYS]
        self.lists: dict[str, list[Json]] = {
            name: [] for name in (*LISTS, "doors", "keys", "switches", "timers", "shadows", "links")}
        self.errands = 0.0  # Seconds of running for keys and buttons.
        for storey, building in zip(STOREYS, self.buildings):
            self.take_over(storey, building)
            self.bar_the_way(storey, building)
            self.wire(storey, building)
        self.add_links()

    def add(self, name: str, storey: str, thing: Json) -> None:
        self.lists[name].append({**thing, "storey": storey})

    def take_over(self, storey: str, building: Building) -> None:
        level = building.level()
        for name in LISTS:
            for thing in level[name]:
                self.add(name, storey, {**thing, "id": f"{storey} {thing['id']}"} if "id" in thing else thing)

    def bar_the_way(self, storey: str, building: Building) -> None:
        """Locks, timed gates and lasers in doorways on the way to the goal. Now and then a key is misplaced."""
        rng = self.rng
        for before, beyond in zip(building.way, building.way[1:]):
            doorway = building.doors[before, beyond]
            a, b = across(doorway)
            name, kind = f"{storey} {beyond}", rng.random()
            door = {"id": f"door {name}", "from": a, "to": b}
            if kind < 0.4:
                room = beyond if rng.random() < 0.05 else rng.choice(rooms_before(building, (before, beyond)))
                at = building.spot(room)
                self.add("keys", storey, {"id": f"key {name}", "at": at, "hold": rng.choice((0, 0, 1))})
                self.add("doors", storey, {**door, "if": f"key {name}", "shut": rng.random() < 0.5})
                self.errands += 2 * running_time([at, middle(doorway)])
            elif kind < 0.55:
                at = building.spot(before)
                lasts = math.ceil(running_time([at, middle(doorway)]) * rng.uniform(1, 3)) + 1
                self.add("switches", storey, {"id": f"button {name}", "at": at, "lasts": lasts})
                self.add("doors", storey, {**door, "if": f"button {name}"})
                self.errands += 2 * running_time([at, middle(doorway)])
            elif kind < 0.7:
                period = rng.choice((3, 4, 6))
                self.lists["timers"].append({"id": f"pulse {name}", "period": period, "on": [0, period - 1]})
                beam = [a[0] - 0.05, a[1] - 0.05, b[0] + 0.05, b[1] + 0.05]
                self.add("walls", storey, {"rect": beam, "blocks": "movement", "if": f"pulse {name}"})

    def wire(self, storey: str, building: Building) -> None:
        """A fuse for the storey's cameras, and a switch for the lights of one room."""
        rng = self.rng
        rooms = longest_way(building.doors)[1]
        cameras = [camera for camera in self.lists["cameras"] if camera["storey"] == storey]
        if cameras:
            timing = rng.choice(({}, {"lasts": 20}, {"toggle": True}))
            self.add("switches", storey,
                     {"id": f"{storey} fuse", "at": building.spot(rng.choice(rooms)), "hold": 1, **timing})
            for camera in cameras:
                camera["unless"] = f"{storey} fuse"
        room = rng.choice(building.way)
        self.add("switches", storey, {"id": f"{storey} lights", "at": building.spot(rng.choice(rooms))})
        self.add("shadows", storey, {"rect": building.rooms[room], "sight": 0.4, "if": f"{storey} lights"})

    def add_links(self) -> None:
        rng, (ground, upstairs) = self.rng, self.buildings

        def link(name: str, low: Point, high: Point) -> Json:
            return {"id": name, "from": {"at": high, "storey": STOREYS[1]}, "to": {"at": low, "storey": STOREYS[0]}}

        self.lists["links"].append({**link("stairs", ground.goal, upstairs.start), "seconds": 2})
        if rng.random() < 0.5:
            hatch = link("hatch", ground.spot(rng.choice(ground.way)), upstairs.spot(rng.choice(upstairs.way)))
            self.lists["links"].append({**hatch, "one_way": True})

    def level(self) -> Json:
        ground, upstairs = self.buildings
        seconds = sum(building.level()["time_limit"] for building in self.buildings) + 2 * self.errands
        return {"skulk": 1, "name": self.name, "storeys": list(STOREYS), "time_limit": 10 * math.ceil(seconds / 10),
                "player": {"start": ground.start}, "goal": {"at": upstairs.goal, "storey": STOREYS[1]}, **self.lists}
