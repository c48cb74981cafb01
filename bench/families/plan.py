"""What the families share: points, rectangles, and ways through a graph."""
import math
from collections import deque
from collections.abc import Collection, Sequence
from typing import Any

Json = dict[str, Any]
Point = list[float]
Rect = Sequence[float]  # x0, y0, x1, y1

PLAYER_SPEED = 3


def middle(rect: Rect) -> Point:
    return [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2]


def bearing(a: Point, b: Point) -> int:
    return round(math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])))


def running_time(stops: Sequence[Point]) -> float:
    return sum(map(math.dist, stops, stops[1:])) / PLAYER_SPEED


def longest_way(links: Collection[tuple[int, int]]) -> tuple[list[int], list[int]]:
    """The shortest way from node 0 to the node furthest from it, and every node that can be reached."""
    came_from, queue = {0: 0}, deque([0])
    while queue:
        here = queue.popleft()
        for a, b in links:
            if a == here and b not in came_from:
                came_from[b] = here
                queue.append(b)
    way = [here]
    while way[-1] != 0:
        way.append(came_from[way[-1]])
    return way[::-1], sorted(came_from)
