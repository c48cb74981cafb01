#!/usr/bin/python3
"""Writes generated levels as FOLDER/FAMILY-SEED.json. A family and a seed always give the same level."""
import argparse
import sys
from pathlib import Path

from families import FAMILIES, write_level


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("family", metavar="FAMILY", choices=FAMILIES, help=", ".join(FAMILIES))
    parser.add_argument("first", metavar="FIRST", type=int, help="the first seed")
    parser.add_argument("count", metavar="COUNT", type=int, help="how many levels")
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("COUNT must be 1 or more")
    try:
        for seed in range(arguments.first, arguments.first + arguments.count):
            write_level(arguments.folder, arguments.family, seed)
    except OSError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
