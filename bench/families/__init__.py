"""Levels of the kinds that designers make. Nothing is tuned, so some are easy, some tight and some impossible."""
import json
from pathlib import Path

from files import write_file

from .buildings import ROOMS, Building
from .tiles import TileMap
from .yards import Yard

FAMILIES = (*ROOMS, "yards", "tiles")


def level_text(family: str, seed: int) -> str:
    design: Building | Yard | TileMap = (
        Yard(seed) if family == "yards" else TileMap(seed) if family == "tiles" else Building(family, seed))
    return json.dumps(design.level()) + "\n"


def write_level(folder: Path, family: str, seed: int) -> Path:
    path = folder / f"{family}-{seed}.json"
    write_file(path, level_text(family, seed))
    return path
