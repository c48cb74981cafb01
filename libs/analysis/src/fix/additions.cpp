// The edits that add a piece of cover or a guard.

#include <fmt/core.h>

#include <utility>

#include "fix/ladders.hpp"
#include "fix/tuning.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk::fixing {
namespace {

/// Sizes are in steps of `place_step`.
constexpr int kLongestCover = 24;
constexpr int kLongestSight = 24;
constexpr int kWidestWay = 24;

/// The member that puts something on a place's storey, and the words for that.
std::pair<std::string, std::string> storey_of(const Level& level, Vec2 at) {
  if (level.storeys.size() < 2) return {};
  const std::string& name = level.storeys[index(storey_at(level, at))].name;
  return {R"(, "storey": )" + json_quoted(name), " on " + in_quotes(name)};
}

void add_cover_round(const Draft& draft, const std::vector<Vec2>& seen_at, Vec2 middle, Ladders& ladders) {
  const Level& level = draft.level();
  const double step = place_step(level);
  const auto [member, on_storey] = storey_of(level, middle);
  const Box& plane = draft.world().terrain().crawlable().bounds();
  const Vec2 offset = middle - within_storey(level, middle);
  const Box floor{to_step(plane.low - offset, 0.001), to_step(plane.high - offset, 0.001)};
  Ladder ladder;
  for (int reach = 0; reach <= kLongestCover; ++reach) {
    Box box;
    for (const Vec2 at : seen_at) {
      if (distance(at, middle) <= reach * step && storey_at(level, at) == storey_at(level, middle))
        box.add(within_storey(level, at));
    }
    box = box.padded(1.2 * step);
    const auto [low, high] = Box{to_step(box.low, step), to_step(box.high, step)}.clipped(floor);
    const std::string value = joined(R"({"rect": [)", low.x, ", ", low.y, ", ", high.x, ", ", high.y, "]", member, "}");
    if (std::max(high.x - low.x, high.y - low.y) > kLongestCover * step) break;
    if (!ladder.rungs.empty() && ladder.rungs.back().settings.front().value == value) continue;
    ladder.rungs.push_back({Change::Kind::kNewCover,
                            {{"", {"cover"}, value, true}},
                            fmt::format("add {:g} by {:g} m of cover from {} to {}{}", high.x - low.x, high.y - low.y,
                                        show_point(low), show_point(high), on_storey),
                            tuning::kPerAddition + (high.x - low.x) * (high.y - low.y) / tuning::kWholeCover});
  }
  ladders.push_back(std::move(ladder));
}

struct Post {
  Vec2 at;
  Degrees facing;
  double width = 0;  // Of the way there.
  bool is_on_intended = false;
};

/// How many steps of floor there are in a direction.
int room_toward(const Region& floor, Vec2 from, Vec2 step) {
  int steps = 0;
  while (steps < kWidestWay && floor.covers(Segment{from, from + step * (steps + 1.0)})) ++steps;
  return steps;
}

/// In the middle of the way, where that is narrowest across, and looking back along it.
std::optional<Post> post_near(const Region& floor, Vec2 at, Vec2 came_from, double step) {
  std::optional<Post> best;
  for (const double angle : {0, 90, 45, 135}) {
    const Vec2 across = direction({angle}) * (step / 2);
    const int left = room_toward(floor, at, across);
    const int right = room_toward(floor, at, -across);
    const double width = (left + right) * step / 2;
    const Vec2 middle = to_step(at + across * ((left - right) / 2.0), step);
    if ((best && best->width <= width) || !floor.encloses(middle) || !floor.keeps_clear(middle, step / 2)) continue;
    best = {middle, normalized({angle + (cross(across, came_from - at) > 0 ? 90 : -90)}), width};
  }
  return best;
}

std::vector<Post> posts_along(const Draft& draft, const Route& unwanted, const Route& intended) {
  const double step = place_step(draft.level());
  const auto is_near_intended = [&](Vec2 at) {
    for (std::size_t i = 1; i < intended.size(); ++i) {
      if (distance_squared(Segment{intended[i - 1].at, intended[i].at}, at) < square(4 * step)) return true;
    }
    return false;
  };
  std::vector<Post> posts;
  Vec2 last = unwanted.front().at;
  for (Tick tick = 1; tick <= unwanted.back().tick; ++tick) {
    const Vec2 at = position_at(unwanted, tick);
    if (distance(at, last) < step) continue;
    std::optional<Post> post = post_near(draft.world().terrain().walkable(), at, std::exchange(last, at), step);
    if (!post || distance(post->at, unwanted.front().at) < 8 * step) continue;
    post->is_on_intended = is_near_intended(post->at);
    posts.push_back(*post);
  }
  // A guard on the intended way too will do only if it can be drawn off.
  std::ranges::stable_sort(posts, {}, [](const Post& post) { return post.width * (post.is_on_intended ? 2 : 1); });
  std::vector<Post> apart;
  for (const Post& post : posts) {
    const auto is_near = [&](const Post& other) { return distance(other.at, post.at) < 5 * step; };
    if (apart.size() < tuning::kNewPosts && std::ranges::none_of(apart, is_near)) apart.push_back(post);
  }
  return apart;
}

std::string unused_id(const Draft& draft) {
  std::string id = "new sentry";
  for (int number = 2; find_id(draft.level().guards, id); ++number) id = joined("new sentry ", number);
  return id;
}

}  // namespace

void add_cover_ladders(const Draft& draft, const std::vector<Vec2>& seen_at, Vec2 guard, Ladders& ladders) {
  if (seen_at.empty()) return;
  const double step = place_step(draft.level());
  const auto ticks_near = [&](Vec2 at) {
    return std::ranges::count_if(seen_at, [&](Vec2 other) { return distance(at, other) < step; });
  };
  std::vector<Vec2> middles;
  for (const Vec2 middle :
       {*std::ranges::max_element(seen_at, {}, ticks_near),
        *std::ranges::min_element(seen_at, {}, [&](Vec2 at) { return distance(at, guard); }), seen_at.front()}) {
    if (std::ranges::any_of(middles, [&](Vec2 other) { return distance(other, middle) < 4 * step; })) continue;
    middles.push_back(middle);
    add_cover_round(draft, seen_at, middle, ladders);
  }
}

void add_sentry_ladders(const Draft& draft, const Route& unwanted, const Route& intended, Ladders& ladders) {
  if (unwanted.empty()) return;
  const Level& level = draft.level();
  const double step = place_step(level);
  const std::string id = unused_id(draft);
  for (const Post& post : posts_along(draft, unwanted, intended)) {
    const auto [member, on_storey] = storey_of(level, post.at);
    const Vec2 own = within_storey(level, post.at);
    // In a doorway, its reach must keep the player from slipping past its shoulder.
    const double touch = to_step(std::clamp(post.width / 2 + step / 2, step, 3 * step), step);
    Ladder& ladder = ladders.emplace_back();
    for (int steps = 8; steps <= kLongestSight; steps += 4) {
      const double range = to_step(steps * step, step);
      ladder.rungs.push_back(
          {Change::Kind::kNewGuard,
           {{id,
             {"guards"},
             joined(R"({"id": )", json_quoted(id), R"(, "at": )", editing::to_json(own), R"(, "facing": )",
                    post.facing.value, R"(, "fov": 90, "range": )", range, R"(, "touch": )", touch, member, "}"),
             true}},
           fmt::format("add a sentry at {}{}, facing {:g}°, with a range of {:g} m and a touch of {:g} m",
                       show_point(own), on_storey, post.facing.value, range, touch),
           tuning::kPerAddition + 0.5 * steps / kLongestSight});
    }
  }
}

}  // namespace skulk::fixing
