#include "skulk/world/mobility.hpp"

namespace skulk {

Mobility::Mobility(const Level& level, const Terrain& terrain)
    : floor_(terrain.crawlable()),
      gates_(gates_of(level)),
      crawlways_(crawlways_of(level)),
      radius_(level.player.radius),
      stride_(level.player.run ? level.player.run->speed * level.tick.count() : level.stride()),
      ticks_per_metre_(1 / stride_) {
  const std::optional<double> crouch = level.player.crouch_speed;
  paces_[pace_count_++] =
      crouch ? Pace{Gait::kCrouching, std::min(*crouch * level.tick.count(), level.stride())} : Pace{Gait::kStill, 0};
  for (const Pace pace : {Pace{Gait::kWalking, level.stride()}, Pace{Gait::kRunning, stride_}}) {
    if (pace.stride > paces().back().stride) paces_[pace_count_++] = pace;
  }
  const auto put_down_at = [&](Vec2 at) {
    const auto is_near = [&](const Gate& gate) {
      return gate.is_in_way({at, at}, clearance()) && !gate.is_in_way({at, at}, radius_ - tolerance::kStartAtWall);
    };
    if (!floor_.keeps_clear(at, clearance()) || std::any_of(gates_.begin(), gates_.end(), is_near))
      pressed_.push_back(at);
  };
  put_down_at(level.player.start);
  for (std::size_t i = 0; i < level.links.size(); ++i) {
    const Link& link = level.links[i];
    const auto id = static_cast<LinkId>(i);
    const auto add = [&](Vec2 from, Vec2 to) {
      passages_.push_back({id, link.id, {from, link.radius}, to, level.link_ticks(id), link.condition});
      put_down_at(to);
    };
    if (link.takes_player) add(link.from, link.to);
    if (link.takes_player && !link.is_one_way) add(link.to, link.from);
  }
}

bool Mobility::is_clear(const Segment& leg, double slack) const {
  return floor_.keeps_clear(leg, radius_ - (slack < 0 && is_pressed(leg) ? tolerance::kLenient : slack));
}

Gait Mobility::gait_of(const Segment& leg, Tick ticks, double slack) const {
  const double metres = length(leg.span());
  for (const Pace& pace : paces()) {
    // To move at all is not to be still.
    if (metres <= pace.stride * ticks + (pace.stride > 0 ? std::max(slack, tolerance::kStrictSpeed) : 0))
      return pace.gait;
  }
  return paces().back().gait;
}

std::optional<Mobility::GateHit> Mobility::first_gate_hit(const Keyframe& from, const Keyframe& to,
                                                          const FactHistory& facts, double slack) const {
  std::optional<GateHit> first;
  const Tick begin = from.take.empty() ? from.tick : to.tick;
  const auto walk = [&](Tick a, Tick b) {
    return Segment{position_between(from, to, a), position_between(from, to, b)};
  };
  const auto test = [&](const Gate& gate) {
    if (!meets(gate, walk(begin, to.tick), slack)) return;
    facts.any_phase(begin, to.tick, gate.condition.facts(), [&](Tick closes, Tick last, FactSet then) {
      const Tick before = std::max(closes - 1, begin);
      Tick hit = std::min(last + 1, to.tick);
      if (!gate.is_closed(then) || !meets(gate, walk(before, hit), slack)) return false;
      for (Tick clear = before; hit - clear > 1;) {
        const Tick middle = clear + (hit - clear) / 2;
        (meets(gate, walk(before, middle), slack) ? hit : clear) = middle;
      }
      if (!first || hit < first->tick) first = {hit, &gate};
      return true;
    });
  };
  std::ranges::for_each(gates_, test);
  if (!crawlways_.empty() && gait_of(from, to, slack) != Gait::kCrouching) std::ranges::for_each(crawlways_, test);
  return first;
}

bool Mobility::is_in_time(const Segment& leg, Tick ticks, double slack) const {
  return length(leg.span()) <= stride_ * ticks + std::max(slack, tolerance::kStrictSpeed);
}

Tick Mobility::fewest_ticks_between(const Disc& from, const Disc& to) const {
  const auto on_foot = [&](const Disc& a, const Disc& b) {
    const double gap = distance(a.centre, b.centre) - a.radius - b.radius - 2 * tolerance::kProofMargin;
    return static_cast<Tick>(std::clamp(std::ceil(gap / longest_stride()), 0.0, kFarTicks));
  };
  // A way that takes links goes through a first one, and comes out of a last one.
  auto into = static_cast<Tick>(kFarTicks);
  auto out = into;
  for (const Passage& passage : passages_) {
    into = std::min(into, on_foot(from, passage.entry) + passage.ticks);
    out = std::min(out, on_foot({passage.exit, 0}, to));
  }
  return std::min(on_foot(from, to), into + out);
}

}  // namespace skulk
