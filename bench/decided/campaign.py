"""Runs every program on every level, and keeps the results."""
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from families import FAMILIES, write_level

from .program import Program
from .results import CERTIFY, FASTEST, PLAIN, Run, write_runs

SECONDS_BETWEEN_SAVES = 10


@dataclass(frozen=True)
class Campaign:
    programs: list[Program]
    families: list[str]  # Names of generated families, or folders of levels.
    seeds: range
    timeout: float
    threads: int
    certify_timeout: float | None
    measures_quality: bool

    def levels(self, scratch: Path) -> list[tuple[str, int, Path]]:
        """Each with its number in its family. The families take turns, so a run that is cut short has some of each."""
        columns = []
        for family in self.families:
            files = ([write_level(scratch, family, seed) for seed in self.seeds] if family in FAMILIES
                     else sorted(Path(family).glob("*.json")))
            columns.append([(family, number, file) for number, file in enumerate(files)])
        return [level for row in zip_longest(*columns) for level in row if level]

    def measure(self, family: str, number: int, level: Path) -> list[Run]:
        # Who goes first changes from level to level, since the first meets the coldest caches.
        first = number % len(self.programs)
        turns = self.programs[first:] + self.programs[:first]
        plain = {program: program.solve(family, level, PLAIN, self.timeout, self.threads) for program in turns}
        runs = [plain[program] for program in self.programs]
        for program in turns:
            if self.certify_timeout and plain[program].outcome == "impossible" and program.can_certify:
                runs.append(program.solve(family, level, CERTIFY, self.certify_timeout, self.threads))
            if self.measures_quality and any(run.status == "solved" for run in plain.values()):
                runs.append(program.solve(family, level, FASTEST, self.timeout, self.threads))
        return runs

    def run(self, results: Path, jobs: int) -> None:
        runs: list[Run] = []
        saved_at = time.monotonic()
        # A path that cannot be written should fail before the work.
        write_runs(results, runs)
        with TemporaryDirectory() as scratch:
            levels = self.levels(Path(scratch))
            pool = ThreadPoolExecutor(jobs)
            try:
                for done, of_level in enumerate(pool.map(lambda level: self.measure(*level), levels), 1):
                    runs += of_level
                    if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                        write_runs(results, runs)
                        saved_at = time.monotonic()
                        print(f"{done} of {len(levels)} levels", file=sys.stderr)
            finally:
                write_runs(results, runs)
                pool.shutdown(cancel_futures=True)
