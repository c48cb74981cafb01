import sys
import threading
import time

import skulk

level = skulk.Level.open(sys.argv[1])
solution = skulk.solve(level)
assert solution.status == "solved" and solution.arrival == solution.route[-1].tick * level.tick
assert skulk.verify(level, solution.route) is None
assert "fuse box" in str(skulk.verify(level.without("fuse box"), solution.route))
assert skulk.verify(level, [skulk.Keyframe(0, solution.route[0].at)]) is not None
assert not solution.certified and solution.no_route_with_margin is None and solution.tight_at is None
assert "within 50 m" in str(skulk.verify(level, solution.route, margin=50))
assert skulk.solve(level, margin=50, certify=True).status == skulk.analyze(level, margin=50).status == "impossible"
try:
    skulk.solve(level, margin=-1)
    raise AssertionError("it was accepted")
except ValueError as error:
    assert "margin" in str(error)

analysis = skulk.analyze(level, routes=20)
assert analysis.needed == ["fuse box"] and 0 < analysis.speed_slack < 1
assert analysis.watched.shape == analysis.floor.shape and not analysis.watched[analysis.safe].any()
x, y = solution.route[-1].at
assert analysis.heat[int((y - analysis.corner[1]) / analysis.cell), int((x - analysis.corner[0]) / analysis.cell)] > 0
assert level.guards_at(10).shape == (4, 3)

house = skulk.Level.parse({
    "skulk": 1, "time_limit": 10, "storeys": ["ground", "loft"],
    "floor": [{"rect": [0, 0, 6, 2]}, {"rect": [0, 0, 6, 2], "storey": "loft"}],
    "player": {"start": [1, 1]}, "goal": {"at": [5, 1], "storey": "loft"},
    "links": [{"id": "ladder", "from": [1, 1], "to": {"at": [1, 1], "storey": "loft"}}],
    "guards": [{"id": "maid", "at": [3, 1.9], "storey": "loft", "facing": 90, "touch": 0}]})
climb = [skulk.Keyframe(0, (1, 1), take="ladder"), skulk.Keyframe(10, (1, 1), storey="loft"),
         skulk.Keyframe(30, (5, 1))]
assert skulk.verify(house, climb) is None and "taken away" in str(skulk.verify(house.without("ladder"), climb))
route = skulk.solve(house).route
assert skulk.verify(house, route) is None and route[-1].storey == "loft" and route[-1].at[0] < 6
assert [keyframe.take for keyframe in route if keyframe.take] == ["ladder"]
assert house.guards_at(0).tolist() == [[3, 1.9, 90]] and house.guard_storeys_at(0) == house.storeys[1:]
loft = skulk.analyze(house, routes=5).on_storey("loft")
assert loft.needed == ["ladder"]
assert loft.winning[int((1 - loft.corner[1]) / loft.cell), int((5 - loft.corner[0]) / loft.cell)]

yard = skulk.Level.parse({
    "skulk": 1, "time_limit": 60, "floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 30, 6]}],
    "player": {"start": [1, 1], "takedown": {"reach": 1.4}}, "goal": {"at": [29, 5]},
    "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 8, "look": 6}}],
    "guards": [{"id": "sentry", "at": [12, 5], "facing": 180, "range": 4, "touch": 1.2, "immune": True},
               {"id": "porter", "at": [25, 5], "range": 2, "touch": 0.9, "on": {"stone": None}}]})
raid = skulk.solve(yard, timeout=600)
route = [skulk.Keyframe(one.tick, one.at, one.use, aim=one.aim, takedown=one.takedown) for one in raid.route]
assert raid.open_lure is None and skulk.verify(yard, route) is None
assert all(skulk.verify(yard.without(word), route) for word in ("throw", "takedown"))
[throw], [grab] = [one for one in route if one.aim], [one for one in route if one.takedown]
assert "aim=(" in repr(throw) and "takedown='porter'" in repr(grab)
assert yard.guards_at(throw.tick + 20, route)[0, 0] < yard.guards_at(throw.tick + 20)[0, 0]
assert [yard.guards_down_at(grab.tick + later, route) for later in (0, 1)] == [[False, False], [False, True]]
assert yard.guards_at(grab.tick + 1, route)[1].tolist() == [25, 5, 0]

hall = skulk.Level.parse({
    "skulk": 1, "grace": 0.2, "floor": [{"rect": [0, 0, 20, 4]}], "goal": {"at": [19, 1]},
    "player": {"start": [5, 1], "crouch": {"speed": 1}, "run": {}},
    "guards": [{"id": "g", "at": [10, 1], "facing": 180, "range": 6, "crouch_range": 2}]})
crawl = skulk.Level.parse({
    "skulk": 1, "time_limit": 10, "floor": [{"rect": [0, 0, 6, 2]}], "goal": {"at": [5, 1]},
    "player": {"start": [1, 1], "crouch": {}, "run": {}}, "walls": [{"rect": [3, 0, 4, 2], "blocks": "standing"}]})
assert skulk.analyze(crawl, routes=5).needed == ["crouch"]
peek = [skulk.Keyframe(tick, (x, 1)) for tick, x in [(0, 5), (2, 5.6), (3, 5.5), (4, 5)]]
assert skulk.gaits(hall, peek) == ["crouching", "walking", "walking", "crouching", "running"]
assert skulk.meter(hall, peek) == [0, 1, 2, 1, 2]
for broken in (peek[:0], peek[::-1], [skulk.Keyframe(0, (5, 1), storey="attic")]):
    try:
        skulk.meter(hall, broken)
        raise AssertionError("it was accepted")
    except ValueError as error:
        assert "must rise" in str(error)

try:
    skulk.Level.parse({"skulk": 1, "flor": []})
    raise AssertionError("it was accepted")
except skulk.InputError as error:
    assert 'did you mean "floor"?' in str(error)

# If the search held the GIL, this thread would not get to count while it ran.
search = threading.Thread(target=lambda: skulk.solve(level, timeout=1, threads=1, fastest=True))
search.start()
counted = 0
while search.is_alive():
    counted += 1
    time.sleep(0.001)
assert counted > 30
