#!/usr/bin/python3
"""Measures the share of levels that `skulk solve` decides. It exits with 1 if a run fails or two answers disagree."""
import argparse
import math
import re
import shutil
import sys
from pathlib import Path

from decided.campaign import Campaign
from decided.faults import faults_of
from decided.program import Program
from decided.results import read_results
from decided.tables import tables_of
from families import FAMILIES
from files import write_file


def program(text: str) -> Program:
    name, _, path = text.rpartition("=")
    if not shutil.which(path):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return Program(name or path, path)


def family(text: str) -> str:
    if text not in FAMILIES and not any(Path(text).glob("*.json")):
        raise argparse.ArgumentTypeError(f"{text} is neither a folder of levels nor one of {', '.join(FAMILIES)}")
    return text


def seeds(text: str) -> range:
    ends = re.fullmatch(r"(\d+)-(\d+)", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise argparse.ArgumentTypeError("give the first and the last, such as 0-99")
    return range(int(ends[1]), int(ends[2]) + 1)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("give a time above 0")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="solve the levels, and print the tables")
    run.add_argument("programs", metavar="[NAME=]PROGRAM", nargs="+", type=program,
                     help="the others are compared with the first")
    run.add_argument("--results", metavar="FILE", required=True, type=Path, help="where to write a line for each run")
    run.add_argument("--families", metavar="FAMILY", nargs="+", type=family, default=FAMILIES,
                     help=f"{', '.join(FAMILIES)} (default all), or a folder of levels")
    run.add_argument("--seeds", metavar="FIRST-LAST", type=seeds, default=range(100), help="default 0-99")
    run.add_argument("--timeout", metavar="SECONDS", type=seconds, default=1.0, help="for each run; default 1")
    run.add_argument("--threads", metavar="N", type=count, default=1, help="for each run; default 1")
    run.add_argument("--jobs", metavar="N", type=count, default=1, help="how many levels to run at once; default 1")
    run.add_argument("--certify", metavar="SECONDS", nargs="?", type=seconds, const=60.0,
                     help="run each proof again with --certify and this timeout; default 60")
    run.add_argument("--quality", action="store_true", help="run each solvable level again with --fastest")
    show = commands.add_parser("show", help="print the tables of earlier runs")
    show.add_argument("results", metavar="FILE", nargs="+", type=Path)
    for command in (run, show):
        command.add_argument("--plot", metavar="FILE.svg", type=Path, help="draw the share decided against time")
    return parser.parse_args()


def run_campaign(arguments: argparse.Namespace) -> None:
    programs: list[Program] = arguments.programs
    if len({each.name for each in programs}) < len(programs):
        raise ValueError("two programs have the same name; write NAME=PROGRAM")
    if arguments.certify and not any(each.can_certify for each in programs):
        raise ValueError("none of the programs has --certify")
    campaign = Campaign(programs, list(dict.fromkeys(arguments.families)), arguments.seeds, arguments.timeout,
                        arguments.threads, arguments.certify, arguments.quality)
    campaign.run(arguments.results, arguments.jobs)


def report(files: list[Path], plot: Path | None) -> int:
    results = read_results(files)
    faults = faults_of(results)
    print(tables_of(results), end="")
    print("\n".join(f"- {fault}" for fault in faults) or "No run failed, and no answers disagree.")
    if plot:
        # Only a plot needs matplotlib, which is slow to load.
        from decided.plot import plot_svg
        write_file(plot, plot_svg(results))
    return 1 if faults else 0


def main() -> int:
    arguments = parse_arguments()
    try:
        if arguments.command == "show":
            return report(arguments.results, arguments.plot)
        run_campaign(arguments)
        return report([arguments.results], arguments.plot)
    except (ImportError, OSError, ValueError) as error:
        print(f"measure.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("measure.py: interrupted; `show` prints the levels that were finished", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
