#include "staged/rehearsal.hpp"

#include <bit>

#include "tuning.hpp"

namespace skulk::rrt {

/// Dijkstra's search, over the ways out of links.
Rehearsal::Rehearsal(const Site& site, const Temper& temper, const Progress& from, const FactHistory& facts)
    : site_(site), temper_(temper), facts_(facts), stops_{stop_at(from)} {
  std::vector<std::optional<Progress>> best(site.entrances.size());
  std::vector<bool> is_settled(best.size());
  for (;;) {
    std::pair<double, std::size_t> nearest{kInfinity, 0};
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (is_settled[i]) continue;
      std::optional<Progress>& known = best[i];
      std::optional<Progress> through = walk(stops_.back(), site.entrances[i], 0);
      if (through && (!known || through->cost < known->cost)) known = std::move(through);
      if (known) nearest = std::min(nearest, {known->cost, i});
    }
    if (nearest.first == kInfinity) return;
    is_settled[nearest.second] = true;
    stops_.push_back(stop_at(best[nearest.second].value()));
  }
}

std::optional<Progress> Rehearsal::visit(const Landmark& landmark, Tick pause) const {
  std::optional<Progress> best;
  for (const Stop& stop : stops_) {
    std::optional<Progress> there = walk(stop, landmark, pause);
    if (there && (!best || there->cost < best->cost)) best = std::move(there);
  }
  return best;
}

Rehearsal::Stop Rehearsal::stop_at(Progress progress) const {
  Gates closed;
  for (const Gate& gate : site_.mobility.gates()) {
    if (!first_opening(gate, facts_, progress.tick + 1, temper_.horizon)) closed.push_back(&gate);
  }
  return {std::move(progress), std::move(closed)};
}

std::optional<Progress> Rehearsal::walk(const Stop& from, const Landmark& landmark, Tick pause) const {
  const Progress& before = from.progress;
  for (Gates closed = from.closed;;) {
    const std::shared_ptr<const Way> way = site_.atlas.way(closed, before.at, landmark);
    if (!way) return std::nullopt;
    const std::variant<Tick, const Gate*> end = follow(*way, before.tick);
    if (const auto* gate = std::get_if<const Gate*>(&end)) {
      closed.insert(std::ranges::upper_bound(closed, *gate), *gate);
      continue;
    }
    const std::optional<Tick> done = landmark.first_done(facts_, std::get<Tick>(end) + pause, temper_.horizon);
    if (!done || *done > temper_.horizon) return std::nullopt;
    const Vec2 place = landmark.area.centre;
    planning::Random whims(temper_.seed,
                           std::bit_cast<std::uint64_t>(place.x) * 3 + std::bit_cast<std::uint64_t>(place.y));
    const Tick tick = *done + landmark.ticks_to_leave();
    Progress after{landmark.passage != nullptr ? landmark.passage->exit : way->end.at, tick,
                   before.cost + (tick - before.tick) * (1 + temper_.whim * square(whims.share())) + dread_of(*way),
                   before.legs};
    after.legs.push_back({&landmark, way, pause, *done - before.tick - landmark.hold - ticks_for(way->metres)});
    return after;
  }
}

std::variant<Tick, const Gate*> Rehearsal::follow(const Way& way, Tick departure) const {
  for (const Way::Crossing& crossing : way.crossings) {
    const Tick arrival = departure + ticks_for(crossing.enters);
    const std::optional<Tick> opening = first_opening(*crossing.gate, facts_, std::max(arrival, departure + 1),
                                                      temper_.horizon, ticks_for(crossing.leaves - crossing.enters));
    if (!opening) return crossing.gate;
    departure += *opening - arrival;
  }
  return departure + ticks_for(way.metres);
}

Tick Rehearsal::ticks_for(double metres) const {
  return site_.mobility.ticks_for(std::max(metres, 0.0) / temper_.haste);
}

double Rehearsal::dread_of(const Way& way) const {
  const double reach = tuning::kSetbackReach.count() * site_.level.player.speed;
  double weight = 0;
  for (const Setback& setback : temper_.setbacks) {
    const auto is_near = [&](const Segment& line) { return distance_squared(line, setback.at) < square(reach); };
    weight += std::ranges::any_of(way.lines, is_near) ? setback.weight : 0;
  }
  return weight * (tuning::kSetbackDetour / site_.level.tick);
}

}  // namespace skulk::rrt
