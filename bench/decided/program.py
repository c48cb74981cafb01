"""Runs one `skulk` program on one level."""
import json
import os
import signal
import subprocess
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from .results import PLAIN, Run

EXIT_CODES = {"solved": 0, "impossible": 1, "undecided": 3}
# A child's own peak, as the kernel reports it, is never below that of its parent, and Python's is larger than Skulk's.
PEAK_MEMORY = ["/usr/bin/time", "--quiet", "--format", "\n%M"]
GRACE_SECONDS = 30


@dataclass(frozen=True)
class Program:
    name: str
    path: str

    @cached_property
    def can_certify(self) -> bool:
        return "--certify" in subprocess.run([self.path, "solve", "--help"], capture_output=True, text=True).stdout

    def solve(self, family: str, level: Path, mode: str, timeout: float, threads: int) -> Run:
        failed = Run(self.name, family, level.stem, mode, timeout, threads, "failed")
        command = [self.path, "solve", str(level), "--json", "--timeout", str(timeout), "--threads", str(threads)]
        if mode != PLAIN:
            command.append(f"--{mode}")
        # In a group of its own it misses Ctrl-C, to which it would answer "undecided".
        with subprocess.Popen(PEAK_MEMORY + command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              errors="replace", process_group=0) as process:
            try:
                output, errors = process.communicate(timeout=2 * timeout + GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                return replace(failed, error="it ran far past its timeout")
        message, _, kibibytes = errors.rstrip().rpartition("\n")
        failed = replace(failed, peak_bytes=1024 * int(kibibytes),
                         error=f"exit {process.returncode}: {' '.join(message.split()) or 'no answer'}")
        try:
            answer = json.loads(output)
            if EXIT_CODES[answer["status"]] != process.returncode:
                return failed
            return replace(failed, error="", status=answer["status"], search_seconds=answer["search_seconds"],
                           arrival=answer.get("arrival"), lower_bound=answer.get("lower_bound"),
                           no_route_with_margin=answer.get("no_route_with_margin"),
                           certified=answer.get("certified") is True)
        except (KeyError, TypeError, ValueError):
            return failed
