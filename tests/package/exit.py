"""Ends while daemon threads are in every call that releases the GIL, after a Ctrl-C has stopped an analysis."""

import signal
import sys
import threading
from typing import Callable

import skulk

level = skulk.Level.open(sys.argv[1])
route = skulk.solve(level).route
endless = float("inf")

signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    while True:
        skulk.analyze(level, timeout=endless, routes=100_000)
except KeyboardInterrupt:
    pass
assert not skulk.analyze(level, timeout=0).complete

calls: list[Callable[[], object]] = [
    lambda: skulk.solve(level, timeout=endless, fastest=True),
    lambda: skulk.analyze(level, timeout=endless, routes=100_000),
    lambda: skulk.solve(level),
    lambda: skulk.verify(level, route),
    lambda: skulk.Level.open(sys.argv[1]),
]
begun = threading.Barrier(len(calls) + 1)


def repeat(call: Callable[[], object]) -> None:
    begun.wait()
    while True:
        call()


for call in calls:
    threading.Thread(target=repeat, args=(call,), daemon=True).start()
begun.wait()
skulk.analyze(level, routes=20)
