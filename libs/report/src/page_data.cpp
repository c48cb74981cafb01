#include "page_data.hpp"

#include <functional>
#include <map>
#include <utility>

#include "json_text.hpp"
#include "phrases.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

using namespace json;

constexpr std::size_t kMostStrategies = 8;
constexpr int kMostFrames = 1'000;
constexpr Tick kLeastHorizon = 4'000;

/// Whole numbers, five bits to a letter, lowest first. The sixth bit says that more follow.
class Packer {
 public:
  void add(std::uint64_t value) {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; value >= 32; value >>= 5) letters_ += kLetters[32 + value % 32];
    letters_ += kLetters[value];
  }
  [[nodiscard]] std::string finish() const { return fmt::format("\"{}\"", letters_); }

 private:
  std::string letters_;
};

class Page {
 public:
  Page(const World& world, const Analysis& analysis)
      : world_(world), level_(world.level()), analysis_(analysis), maps_(analysis.maps) {
    decimals_ = level_.player.radius < 0.05 ? 4 : 2;
    Tick latest = analysis.lateness.route.empty() ? 0 : analysis.lateness.route.back().tick;
    for (const Strategy& strategy : analysis.strategies) latest = std::max(latest, strategy.example.back().tick);
    horizon_ = std::min(level_.last_tick(), std::max(kLeastHorizon, 2 * latest));
    frame_ = std::max(1, (horizon_ + kMostFrames - 1) / kMostFrames);
  }

  std::string write() {
    const Terrain& terrain = world_.terrain();
    const auto shade = [&](const Shade& dark) {
      return one_line({{"hides", boolean(dark.hides)}, {"sight", number(dark.sight)}, {"rings", rings(dark.area)}});
    };
    const auto guard = [](const Guard& g) {
      return one_line({{"id", text(g.id)},
                       {"fov", number(g.eyes.fov.value)},
                       {"range", number(g.eyes.range)},
                       {"touch", number(g.eyes.touch)},
                       {"camera", boolean(g.is_camera)}});
    };
    const auto gate = [&](const ChokePoint& choke) {
      return one_line(
          {{"from", place(choke.gate.from)}, {"to", place(choke.gate.to)}, {"share", number(choke.share, 3)}});
    };
    const auto stop = [&](const auto& cells) {
      return one_line(
          {{"guard", std::to_string(index(cells.first))}, {"at", place(middle_cell(maps_.grid, cells.second))}});
    };
    const std::string all_replays = replays();
    return one_line(
        {{"tick", number(level_.tick.count())},
         {"ticks", std::to_string(horizon_)},
         {"frame", std::to_string(frame_)},
         {"radius", number(level_.player.radius)},
         {"floor", rings(terrain.walkable())},
         {"open", &terrain.open_to_sight() == &terrain.walkable() ? "null" : rings(terrain.open_to_sight())},
         {"curtains", rings(terrain.curtains())},
         {"shades", list(terrain.shades(), shade)},
         {"guards", list(level_.guards, guard)},
         {"marks", marks()},
         {"gates", list(maps_.choke_points, gate)},
         {"stops", list(stops_by_guard(maps_), stop)},
         {"grid", grid()},
         {"replays", all_replays},
         {"tracks", list(tracks_, [](const std::string* track) { return *track; })}});
  }

 private:
  [[nodiscard]] std::string place(Vec2 at) const { return point(at, decimals_); }

  [[nodiscard]] std::string rings(const Region& region) const {
    return list(region.rings(), [&](const Polygon& ring) { return list(ring, [&](Vec2 at) { return place(at); }); });
  }

  [[nodiscard]] std::string mark(const char* kind, const std::string& id, const Disc& disc) const {
    return one_line({{"kind", text(kind)},
                     {"id", text(id)},
                     {"at", place(disc.centre)},
                     {"radius", number(disc.radius, decimals_)}});
  }

  [[nodiscard]] std::string marks() const {
    std::vector<std::string> all{mark("start", "start", {level_.player.start, level_.player.radius}),
                                 mark("goal", "goal", level_.goal)};
    for (const Objective& objective : level_.objectives) all.push_back(mark("objective", objective.id, objective.area));
    for (const Distraction& distraction : level_.distractions) {
      if (distraction.uses == 0) continue;
      all.push_back(mark(distraction.is_alarm ? "alarm" : "distraction", distraction.id, distraction.area));
      if (distraction.noise) all.push_back(mark("earshot", "", distraction.noise->earshot));
    }
    return list(all, std::identity());
  }

  template <class Value>
  [[nodiscard]] std::string layer(Value value) const {
    Packer packer;
    for (std::size_t cell = 0; cell < maps_.grid.size(); ++cell) {
      if (maps_.is_floor[cell]) packer.add(static_cast<std::uint64_t>(value(cell)));
    }
    return packer.finish();
  }

  [[nodiscard]] std::string grid() const {
    Packer floor;
    for (std::size_t cell = 0, previous = 0; cell < maps_.grid.size(); ++cell) {
      if (maps_.is_floor[cell]) floor.add(cell - std::exchange(previous, cell));
    }
    const auto winning_share = [&](std::size_t cell) {
      double ticks = 0;
      for (const Stay stay : maps_.winning[cell]) ticks += stay.last + 1 - stay.first;
      return std::ceil(100 * ticks / (level_.last_tick() + 1));
    };
    const auto stopper = [&](std::size_t cell) {
      const std::optional<GuardId> guard = maps_.stopped_by.empty() ? std::nullopt : maps_.stopped_by[cell];
      return guard ? index(*guard) + 1 : 0;
    };
    return one_line({{"corner", point(maps_.grid.corner)},
                     {"cell", number(maps_.grid.cell)},
                     {"columns", std::to_string(maps_.grid.columns)},
                     {"rows", std::to_string(maps_.grid.rows)},
                     {"floor", floor.finish()},
                     {"watched", layer([&](std::size_t cell) { return std::ceil(100 * maps_.watched[cell]); })},
                     {"safe", layer([&](std::size_t cell) { return maps_.is_safe[cell] ? 1 : 0; })},
                     {"heat", layer([&](std::size_t cell) { return std::ceil(100 * maps_.heat[cell] - 1e-4F); })},
                     {"winning", layer(winning_share)},
                     {"stopped", layer(stopper)}});
  }

  /// For each cell of the floor, a count, and then the frames from each change to the next.
  [[nodiscard]] std::string timetable(const Timetable& table) const {
    if (table.empty()) return "null";
    Packer packer;
    std::vector<int> changes;
    for (std::size_t cell = 0; cell < table.size(); ++cell) {
      if (!maps_.is_floor[cell]) continue;
      changes.clear();
      for (const Stay stay : table[cell]) {
        const int first = (stay.first + frame_ - 1) / frame_;
        const int end = std::min(stay.last, horizon_) / frame_ + 1;
        if (first < end) changes.insert(changes.end(), {first, end});
      }
      packer.add(changes.size());
      int previous = 0;
      for (const int change : changes) packer.add(change - std::exchange(previous, change));
    }
    return packer.finish();
  }

  /// Each guard's poses as a flat list of tick, x, y and facing, between which it moves evenly. Replays share them.
  std::string tracks_after(const std::vector<Firing>& firings) {
    std::vector<std::size_t> numbers(level_.guards.size());
    std::vector<Glide> glides;
    for (std::size_t crew = 0; crew < world_.guards().crews().size(); ++crew) {
      const std::vector<GuardId>& members = world_.guards().crews()[crew].guards;
      glides.clear();
      Playback(world_.guards(), static_cast<CrewId>(crew)).glide(firings, horizon_ + 1, glides);
      for (std::size_t member = 0; member < members.size(); ++member) {
        const auto [entry, is_new] = known_tracks_.try_emplace(track_of(glides, member), tracks_.size());
        if (is_new) tracks_.push_back(&entry->first);
        numbers[index(members[member])] = entry->second;
      }
    }
    return list(numbers, [](std::size_t number) { return std::to_string(number); });
  }

  [[nodiscard]] std::string track_of(const std::vector<Glide>& glides, std::size_t member) const {
    std::string track;
    Tick tick = 0;
    Degrees facing{};
    const auto add = [&](const Pose& pose, Tick at) {
      track += fmt::format("{}{},{},{},{}", track.empty() ? "" : ",", at, number(pose.at.x, decimals_),
                           number(pose.at.y, decimals_), number(facing.value, 1));
    };
    for (const Glide& glide : glides) {
      if (glide.member != member) continue;
      facing = facing + turn_between(facing, glide.pose(0).facing);
      add(glide.pose(0), tick);
      tick += glide.ticks;
      facing = facing + glide.step.facing * (glide.ticks - 1);
      if (glide.ticks > 1) add(glide.pose(glide.ticks - 1), tick - 1);
    }
    return fmt::format("[{}]", track);
  }

  std::string replay(const std::string& title, const std::string& detail, const Route& keyframes,
                     const Spread* spread) {
    const std::vector<Firing> firings = spread != nullptr ? spread->firings : firings_of(level_, keyframes);
    const auto event = [&](const Firing& firing) {
      return one_line(
          {{"tick", std::to_string(firing.tick)}, {"id", text(level_.distractions[index(firing.distraction)].id)}});
    };
    const auto keyframe_data = [&](const Keyframe& frame) {
      return fmt::format("[{}, {}, {}]", frame.tick, number(frame.at.x, decimals_), number(frame.at.y, decimals_));
    };
    std::string note = "null";
    const std::optional<Spread::End> end = spread != nullptr ? spread->end : std::nullopt;
    const std::optional<Lateness::Slip>& slip = analysis_.lateness.tightest;
    if (end) note = mark("note", "last seen, by " + level_.guards[index(end->seen_by)].id, {end->at, 0});
    if (slip && &keyframes == &analysis_.lateness.route) note = mark("note", "tightest moment", {slip->moment.at, 0});
    return one_line({{"title", text(title)},
                     {"detail", text(detail)},
                     {"route", list(keyframes, keyframe_data)},
                     {"firings", list(firings, event)},
                     {"tracks", tracks_after(firings)},
                     {"note", note},
                     {"reachable", spread != nullptr ? timetable(spread->reachable) : "null"},
                     {"winning", spread != nullptr ? timetable(spread->winning) : "null"}});
  }

  std::string replays() {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < std::min(analysis_.strategies.size(), kMostStrategies); ++i) {
      const Strategy& strategy = analysis_.strategies[i];
      const auto spread =
          std::find_if(maps_.spreads.begin(), maps_.spreads.end(), [&](const Spread& s) { return s.strategy == i; });
      all.push_back(replay(
          fmt::format("Strategy {} · {} · {}", i + 1, strategy.share > 0 ? percent(strategy.share) : "not sampled",
                      show_time(level_, strategy.example.back().tick)),
          describe(level_, strategy), strategy.example, spread != maps_.spreads.end() ? &*spread : nullptr));
    }
    if (analysis_.verdict == Verdict::kSolved) {
      const Lateness& lateness = analysis_.lateness;
      all.push_back(replay("Fastest · " + show_time(level_, analysis_.fastest.back().tick),
                           "the quickest route that was found", analysis_.fastest, nullptr));
      all.push_back(replay("Most forgiving · " + show_time(level_, lateness.route.back().tick),
                           fmt::format("the player may react {} late", show_time(level_, lateness.at_least)),
                           lateness.route, nullptr));
      return list(all, std::identity());
    }
    for (const Spread& spread : maps_.spreads) {
      const bool is_calm = spread.firings.empty();
      all.push_back(
          replay(is_calm ? "No distraction" : "With " + level_.distractions[index(spread.firings[0].distraction)].id,
                 is_calm ? "the guards keep to their patrols"
                         : "fired at its first chance, " + show_time(level_, spread.firings[0].tick),
                 {}, &spread));
    }
    return list(all, std::identity());
  }

  const World& world_;
  const Level& level_;
  const Analysis& analysis_;
  const Maps& maps_;
  int decimals_ = 2;
  Tick horizon_ = 0;  // The last tick that can be shown.
  Tick frame_ = 1;    // The waves are kept for one tick in this many.
  std::map<std::string, std::size_t> known_tracks_;
  std::vector<const std::string*> tracks_;
};

}  // namespace

std::string page_data(const World& world, const Analysis& analysis) { return Page(world, analysis).write(); }

}  // namespace skulk
