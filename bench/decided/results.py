"""The raw results: one line of JSON for each run of `skulk solve`."""
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from files import write_file

PLAIN, CERTIFY, FASTEST = "plain", "certify", "fastest"
VERDICTS = ("solved", "impossible")
# `skulk` prints times to the microsecond, and a zero has no logarithm.
LEAST_SECONDS = 1e-6


@dataclass(frozen=True)
class Run:
    program: str
    family: str
    level: str
    mode: str
    timeout: float
    threads: int
    status: str  # One of VERDICTS, "undecided" or "failed".
    search_seconds: float = 0
    peak_bytes: int = 0
    arrival: float | None = None
    lower_bound: float | None = None
    no_route_with_margin: float | None = None
    certified: bool = False
    error: str = ""

    @property
    def outcome(self) -> str:
        """A verdict that came after the timeout does not count."""
        return self.status if self.status in VERDICTS and self.search_seconds <= self.timeout else "undecided"

    @property
    def is_decided(self) -> bool:
        return self.outcome in VERDICTS

    @property
    def seconds(self) -> float:
        """Giving up early must not look like speed."""
        return max(self.search_seconds, LEAST_SECONDS if self.is_decided else self.timeout)


class Results:
    """Runs, by family and program in the order in which those first appear."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.families = list(dict.fromkeys(run.family for run in runs))
        self.programs = list(dict.fromkeys(run.program for run in runs))

    def of(self, family: str, program: str, mode: str = PLAIN) -> dict[str, Run]:
        """By level."""
        return {run.level: run for run in self.runs if (run.family, run.program, run.mode) == (family, program, mode)}

    def by_level(self) -> dict[tuple[str, str], list[Run]]:
        levels: dict[tuple[str, str], list[Run]] = {}
        for run in self.runs:
            levels.setdefault((run.family, run.level), []).append(run)
        return levels

    def conditions(self) -> str:
        run = next(run for run in self.runs if run.mode == PLAIN)
        return f"{run.timeout:g} s on {'one thread' if run.threads == 1 else f'{run.threads} threads'}"


def write_runs(path: Path, runs: Iterable[Run]) -> None:
    write_file(path, "".join(json.dumps(asdict(run)) + "\n" for run in runs))


def read_results(paths: list[Path]) -> Results:
    runs = []
    for path in paths:
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            try:
                runs.append(Run(**json.loads(line)))
            except (TypeError, ValueError) as error:
                raise ValueError(f"{path}:{number}: this is not the result of a run") from error
    conditions = {(run.timeout, run.threads) for run in runs if run.mode == PLAIN}
    if len(conditions) != 1:
        raise ValueError("these results differ in timeout or threads" if conditions else "there are no results")
    if len({(run.program, run.family, run.level, run.mode) for run in runs}) < len(runs):
        raise ValueError("these results hold the same run twice")
    return Results(runs)
