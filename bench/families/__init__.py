"""Levels of the kinds that designers make. Nothing is tuned, so some are easy, some tight and some impossible."""
import json
from pathlib import Path

from files import write_file

from .buildings import ROOMS, Building
from .infiltrations import Infiltration
from .manors import Manor
from .tiles import TileMap
from .yards import Yard

FAMILIES = (*ROOMS, "yards", "tiles", "manors", "infiltrations")


def level_text(family: str, seed: int) -> str:
    designs: dict[str, type[Yard | TileMap | Manor]] = {"yards": Yard, "tiles": TileMap, "manors": Manor}
    if family == "infiltrations":
        return json.dumps(Infiltration("medium", seed).level()) + "\n"
    design = designs[family](seed) if family in designs else Building(family, seed)
    return json.dumps(design.level()) + "\n"


def write_level(folder: Path, family: str, seed: int) -> Path:
    path = folder / f"{family}-{seed}.json"
    write_file(path, level_text(family, seed))
    return path
