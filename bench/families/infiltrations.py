"""The buildings, with no bottles and a player who has every move: paces, grace, stones, a whistle and takedowns.

The plan and the guards are those of the building with the same size and seed. As there, the order of the random draws
must not change.
"""
import random

from .buildings import HALF_WALL, Building
from .plan import Json, middle


class Infiltration:
    def __init__(self, size: str, seed: int) -> None:
        self.building = Building(size, seed)
        self.name = f"{size} infiltration {seed}"
        self.rng = random.Random(self.name)

    def player(self) -> Json:
        rng = self.rng
        return {"start": self.building.start, "crouch": {"speed": rng.choice((1, 1.2, 1.5))},
                "run": {"speed": rng.choice((5, 6)), "heard": rng.choice((5, 6, 8))},
                "takedown": {"reach": rng.choice((1.2, 1.5)), "uses": rng.choice((1, 2, 3)),
                             "bodies": rng.random() < 0.5}}

    def carried(self) -> list[Json]:
        rng = self.rng
        things = [{"id": "stone", "throw": rng.choice((8, 10, 12)), "uses": rng.choice((1, 2, 3)),
                   "delay": rng.choice((0, 0.5)), "noise": {"range": rng.randint(5, 8)}}]
        if rng.random() < 0.3:
            things.append({"id": "whistle", "noise": {"range": rng.randint(6, 9)}})
        return things

    def loud_floors(self) -> list[Json]:
        rooms = [room for room in self.building.rooms[1:] if self.rng.random() < 0.2]
        return [{"rect": list(room), "heard": self.rng.randint(4, 7)} for room in rooms]

    def ducts(self) -> list[Json]:
        """Some doors that have no guard in or through them are half blocked."""
        building = self.building
        on_way = {building.doors[a, b] for a, b in zip(building.way, building.way[1:])}
        pacers = [guard for guard in building.guards if guard["id"].startswith("pacer")]
        rooms = {int(guard["id"].split()[1]) for guard in pacers}
        return [{"rect": list(rect), "blocks": "standing"} for (a, b), rect in building.doors.items()
                if a < b and rect not in on_way and not rooms & {a, b} and self.rng.random() < 0.3]

    def lock(self) -> Json:
        """The last door may need a card, which a guard who walks before it carries."""
        building = self.building
        before = [guard["id"] for guard in building.guards
                  if "patrol" in guard and int(guard["id"].split()[1]) in building.way[:-1]]
        if len(building.way) < 2 or not before or self.rng.random() < 0.6:
            return {}
        x0, y0, x1, y1 = rect = building.doors[building.way[-2], building.way[-1]]
        x, y = middle(rect)
        posts = ([x, y0], [x, y1]) if x1 - x0 < y1 - y0 - HALF_WALL else ([x0, y], [x1, y])
        return {"keys": [{"id": "card", "carried_by": self.rng.choice(before)}],
                "doors": [{"id": "last door", "from": posts[0], "to": posts[1], "if": "card"}]}

    def level(self) -> Json:
        rng = self.rng
        level = self.building.level()
        for watcher in level["guards"] + level["cameras"]:
            watcher["crouch_range"] = round(watcher["range"] * rng.choice((0.5, 0.6, 0.75)), 1)
        for guard in level["guards"]:
            guard["immune"] = rng.random() < 0.15
        for table in level["walls"]:
            table["blocks"] = rng.choice(("low", "low", "both"))
        for cover in level["cover"]:
            cover["crouch"] = rng.random() < 0.5
        return {**level, "name": self.name, "player": self.player(), "distractions": self.carried(),
                "grace": rng.choice((0, 0.3, 0.5, 1)), "loud": self.loud_floors(),
                "walls": level["walls"] + self.ducts(), **self.lock()}
