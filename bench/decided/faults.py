"""Finds the runs that failed, and the answers that cannot both be true."""
from collections.abc import Iterator

from .results import PLAIN, Results, Run

ROUNDING_SECONDS = 1e-6


def who(run: Run) -> str:
    return run.program if run.mode == PLAIN else f"{run.program} --{run.mode}"


def faults_of_level(runs: list[Run]) -> Iterator[str]:
    for run in runs:
        if run.status == "failed":
            yield f"{who(run)} failed with {run.error}"
    routes = [(run.arrival, who(run)) for run in runs if run.arrival is not None]
    if not routes:
        return
    arrival, finder = min(routes)
    for run in runs:
        if run.status == "impossible":
            yield f"{who(run)} says impossible, but {finder} has a route"
        elif run.lower_bound is not None and run.lower_bound > arrival + ROUNDING_SECONDS:
            yield f"{who(run)} has a lower bound of {run.lower_bound:g} s, but {finder} arrives at {arrival:g} s"


def faults_of(results: Results) -> list[str]:
    return [f"{level}: {fault}" for (_, level), runs in results.by_level().items() for fault in faults_of_level(runs)]
