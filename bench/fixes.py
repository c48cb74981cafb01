#!/usr/bin/python3
"""Measures how often and how soon `skulk fix` mends generated levels that are impossible. It exits with 1 if
`skulk verify` refuses the route of an edited level."""
import argparse
import itertools
import json
import math
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from families import FAMILIES, write_level


class Mending(NamedTuple):
    family: str
    seconds: float = math.inf
    kinds: tuple[str, ...] = ()
    is_playable: bool = False
    is_legal: bool = True


def skulk(program: str, *arguments: object, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *map(str, arguments)], input=given, capture_output=True, text=True)


def impossible_levels(program: str, folder: Path, family: str, first: int) -> Iterator[Path]:
    for seed in itertools.count(first):
        level = write_level(folder, family, seed)
        if skulk(program, "solve", level, "--json", "--timeout", 1).returncode == 1:
            yield level


def mend(program: str, family: str, level: Path, timeout: float) -> Mending:
    edited = level.with_suffix(".edited.json")
    answer = json.loads(skulk(program, "fix", level, "--json", "--timeout", timeout, "--apply", 1, "-o", edited).stdout)
    if not answer["edits"]:
        return Mending(family)
    edit = answer["edits"][0]
    route = json.dumps({"route": edit["route"]})
    check = skulk(program, "verify", edited, "-", "--margin", edit["margin"], given=route)
    return Mending(family, edit["found_after"], tuple(change["kind"] for change in edit["changes"]), edit["late"] > 0,
                   check.returncode == 0)


def row(name: str, mendings: list[Mending]) -> str:
    times = sorted(each.seconds for each in mendings)
    shares = (sum(map(math.isfinite, times)), sum(each.is_playable for each in mendings),
              sum(len(each.kinds) == 1 for each in mendings))
    cells = [name, str(len(times)), *(f"{count / len(times):.1%}" for count in shares),
             f"{statistics.median(times):.2f} s", f"{times[math.ceil(0.9 * len(times)) - 1]:.2f} s"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM")
    parser.add_argument("--families", metavar="FAMILY", nargs="+", choices=FAMILIES, default=FAMILIES[:3],
                        help="default small medium large")
    parser.add_argument("--first", metavar="SEED", type=int, default=0, help="default 0")
    parser.add_argument("--count", metavar="N", type=int, default=100, help="for each family; default 100")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, default=10, help="for each level; default 10")
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be 1 or more")
    with TemporaryDirectory() as folder:
        mendings = [mend(arguments.program, family, level, arguments.timeout) for family in arguments.families
                    for level in itertools.islice(
                        impossible_levels(arguments.program, Path(folder), family, arguments.first), arguments.count)]
    print("| family | levels | mended | with room for a person | by one change | median | 90% by |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for family in arguments.families:
        print(row(family, [each for each in mendings if each.family == family]))
    print(row("all", mendings))
    kinds = Counter(kind for each in mendings for kind in each.kinds)
    print("\nChanges:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    if illegal := sum(not each.is_legal for each in mendings):
        sys.exit(f"{parser.prog}: {illegal} routes are not legal")


if __name__ == "__main__":
    main()
