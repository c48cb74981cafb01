"""Says whether a stealth level can be beaten unseen. Every search releases the GIL."""

from os import PathLike
from typing import Any, Literal, Mapping, Sequence, final

import numpy as np
from numpy.typing import NDArray

__version__: str

_Status = Literal["solved", "impossible", "undecided"]
_Gait = Literal["crouching", "still", "walking", "running"]

class InputError(ValueError):
    """A mistake in a level. The message has its line, cause and fix."""

@final
class Level:
    @staticmethod
    def open(path: str | PathLike[str]) -> Level: ...
    @staticmethod
    def parse(level: str | Mapping[str, Any]) -> Level: ...
    def without(self, distraction: str) -> Level:
        """It also takes the id of a key, a switch or a link, and the words crouch, run, takedown and throw."""
    @property
    def tick(self) -> float: ...
    def guards_at(self, tick: int, route: Sequence[Keyframe] | None = ...) -> NDArray[np.float64]:
        """A row of x, y and facing for each guard, after what `route` has done to them by then.

        It is NaN for one in a link. One who is down is where it fell.
        """
    def guards_down_at(self, tick: int, route: Sequence[Keyframe]) -> list[bool]:
        """For each row of `guards_at`. A guard is down from the tick after its takedown."""
    @property
    def storeys(self) -> list[str]: ...
    def guard_storeys_at(self, tick: int, route: Sequence[Keyframe] | None = ...) -> list[str | None]:
        """The storey of each row of `guards_at`. It is None in a link, and in a level with no storeys."""

@final
class Keyframe:
    def __init__(
        self,
        tick: int,
        at: tuple[float, float],
        use: Sequence[str] = ...,
        *,
        take: str | None = ...,
        storey: str | None = ...,
        aim: tuple[float, float] | None = ...,
        takedown: str | None = ...,
    ) -> None: ...
    @property
    def tick(self) -> int: ...
    @property
    def at(self) -> tuple[float, float]: ...
    @property
    def use(self) -> list[str]: ...
    @property
    def take(self) -> str | None:
        """The link that leads from here to the next keyframe."""
    @property
    def storey(self) -> str | None:
        """With none, it is that of the keyframe before, or else the first."""
    @property
    def aim(self) -> tuple[float, float] | None:
        """Where what is thrown here lands."""
    @property
    def takedown(self) -> str | None:
        """The guard that is taken down here."""

@final
class Solution:
    @property
    def status(self) -> _Status: ...
    @property
    def route(self) -> list[Keyframe]: ...
    @property
    def arrival(self) -> float | None: ...
    @property
    def certified(self) -> bool:
        """It is impossible, and the second prover that `certify` asks for has confirmed that."""
    @property
    def no_route_with_margin(self) -> float | None:
        """If undecided: it is proved that no route keeps this many metres clear of the guards' sight."""
    @property
    def tight_at(self) -> tuple[float, float] | None:
        """The tight place, where `no_route_with_margin` is given."""
    @property
    def tight_storey(self) -> str | None: ...
    @property
    def open_lure(self) -> tuple[str, str] | None:
        """If undecided: a guard, and a thrown or carried distraction that can reach it, which may be why."""
    @property
    def json(self) -> str: ...

@final
class Analysis:
    """Its maps are indexed [row, column], with row 0 at the bottom. They show the first storey."""

    def on_storey(self, storey: str) -> Analysis:
        """The same, but its maps and its corner are of another storey."""
    @property
    def status(self) -> _Status: ...
    @property
    def complete(self) -> bool:
        """False if the timeout cut it short."""
    @property
    def findings(self) -> list[str]: ...
    @property
    def needed(self) -> list[str]:
        """The distractions, keys, switches and links without which there is no route, and then such moves."""
    @property
    def speed_slack(self) -> float: ...
    @property
    def sight_slack(self) -> float: ...
    @property
    def corner(self) -> tuple[float, float]: ...
    @property
    def cell(self) -> float: ...
    @property
    def floor(self) -> NDArray[np.bool_]: ...
    @property
    def safe(self) -> NDArray[np.bool_]: ...
    @property
    def winning(self) -> NDArray[np.bool_]: ...
    @property
    def watched(self) -> NDArray[np.float32]:
        """All NaN if there was no time to work it out, and then no cell is `safe`."""
    @property
    def heat(self) -> NDArray[np.float32]: ...
    @property
    def json(self) -> str: ...

def solve(
    level: Level,
    *,
    timeout: float = ...,
    threads: int = ...,
    fastest: bool = ...,
    margin: float = ...,
    certify: bool = ...,
) -> Solution:
    """`margin` is how many metres the player must keep from all that guards see, up to 100."""

def analyze(
    level: Level, *, timeout: float = ..., threads: int = ..., routes: int = ..., seed: int = ..., margin: float = ...
) -> Analysis: ...
def verify(level: Level, route: Sequence[Keyframe], *, margin: float = ...) -> str | None:
    """The first break of a rule, in words, or None if the route is legal."""

def gaits(level: Level, route: Sequence[Keyframe]) -> list[_Gait]:
    """How the player gets to each tick, from 0 to the route's end or the time limit. The route need not be legal."""

def meter(level: Level, route: Sequence[Keyframe], *, margin: float = ...) -> list[int]:
    """The meter at each of those ticks. The player is caught when it is over the level's grace, in ticks."""
