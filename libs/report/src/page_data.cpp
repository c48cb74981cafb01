#include "page_data.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "json_values.hpp"
#include "phrases.hpp"
#include "replay_page.hpp"
#include "route_moves.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

constexpr const char* kCalmDetail = "the guards keep to their patrols";
constexpr int kMostFrames = 1'000;
constexpr Tick kLeastHorizon = 4'000;
/// The page of an analysis that was cut short is already late, so it follows guards for about this many ticks in all,
/// unless its routes need more. A tick of a guard who runs a tree counts as many.
constexpr std::int64_t kHurriedGuardTicks = 2'000'000;
constexpr std::int64_t kTicksPerThought = 20;

/// The order of firings takes no account of aims and victims, in which two replays may differ.
using FiringKey = std::tuple<Firing, double, double, std::optional<GuardId>>;

std::vector<FiringKey> exact_key(const std::vector<Firing>& firings) {
  std::vector<FiringKey> key;
  key.reserve(firings.size());
  for (const Firing& one : firings)
    key.emplace_back(one, one.at.value_or(Vec2{}).x, one.at.value_or(Vec2{}).y, one.victim);
  return key;
}

class Page : ReplayData {
 public:
  Page(const World& world, const Analysis& analysis)
      : ReplayData(world), world_(world), level_(world.level()), analysis_(analysis), maps_(analysis.maps) {
    Tick latest = analysis.lateness.route.empty() ? 0 : analysis.lateness.route.back().tick;
    for (const Strategy& strategy : analysis.strategies) latest = std::max(latest, strategy.example.back().tick);
    for (const DeadEnd& dead_end : analysis.dead_ends.found) latest = std::max(latest, dead_end.route.back().tick);
    for (const AbilityFinding& finding : analysis.moves.abilities) {
      if (!finding.is_optional() || finding.route.empty()) continue;
      without_.push_back(&finding);
      latest = std::max(latest, finding.route.back().tick);
    }
    horizon_ = std::min(level_.last_tick(), std::max(kLeastHorizon, 2 * latest));
    if (analysis.is_cut_short) hurry();
    frame_ = std::max(1, (horizon_ + kMostFrames - 1) / kMostFrames);
  }

  std::string write() {
    const auto gate = [&](const ChokePoint& choke) -> OrderedJson {
      return {{"from", place(choke.gate.from)}, {"to", place(choke.gate.to)}, {"share", json_number(choke.share, 3)}};
    };
    const auto stop = [&](const auto& cells) -> OrderedJson {
      return {{"guard", index(cells.first)}, {"at", place(middle_cell(maps_.grid, cells.second))}};
    };
    return json_compact(finish(horizon_, {{"frame", frame_},
                                          {"gates", json_list(maps_.choke_points, gate)},
                                          {"stops", json_list(stops_by_guard(maps_), stop)},
                                          {"grid", grid()},
                                          {"replays", replays()}}));
  }

 private:
  /// Shows fewer strategies, and less of the time after the routes' ends.
  void hurry() {
    std::int64_t guards = 1;
    for (const Guard& guard : level_.guards) guards += guard.tree.empty() ? 1 : kTicksPerThought;
    const std::int64_t affordable = kHurriedGuardTicks / guards;
    strategies_shown_ = std::clamp<std::size_t>(affordable / std::max(horizon_, 1), 1, strategies_shown_);
    Tick needed = 1;
    const auto cover = [&](const Route& route) { needed = std::max(needed, route.empty() ? 0 : route.back().tick); };
    cover(analysis_.fastest);
    for (const AbilityFinding* finding : without_) cover(finding->route);
    cover(analysis_.lateness.route);
    for (const DeadEnd& dead_end : analysis_.dead_ends.found) cover(dead_end.route);
    for (std::size_t i = 0; i < std::min(analysis_.strategies.size(), strategies_shown_); ++i)
      cover(analysis_.strategies[i].example);
    horizon_ = std::min(horizon_, std::max(needed, static_cast<Tick>(affordable)));
  }

  template <class Value>
  [[nodiscard]] OrderedJson layer(Value value) const {
    NumberPacker packer;
    for (std::size_t cell = 0; cell < maps_.grid.size(); ++cell) {
      if (maps_.is_floor[cell]) packer.add(static_cast<std::uint64_t>(value(cell)));
    }
    return packer.letters();
  }

  [[nodiscard]] OrderedJson grid() const {
    NumberPacker floor;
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
    OrderedJson members{{"corner", json_point(maps_.grid.corner)},
                        {"cell", json_number(maps_.grid.cell)},
                        {"columns", maps_.grid.columns},
                        {"rows", maps_.grid.rows},
                        {"floor", floor.letters()}};
    if (maps_.has_watch) {
      members["watched"] = layer([&](std::size_t cell) { return std::ceil(100 * maps_.watched[cell]); });
      members["safe"] = layer([&](std::size_t cell) { return maps_.is_safe[cell] ? 1 : 0; });
    }
    members["heat"] = layer([&](std::size_t cell) { return std::ceil(100 * maps_.heat[cell] - 1e-4F); });
    if (!maps_.spreads.empty()) members["winning"] = layer(winning_share);
    members["stopped"] = layer(stopper);
    if (!maps_.watched_standing.empty())
      members["standing"] = layer([&](std::size_t cell) { return std::ceil(100 * maps_.watched_standing[cell]); });
    if (!maps_.throws.empty()) add_throws(members);
    return members;
  }

  /// Many cells share an aim and a time, so each holds a number, from 1, in a list of those.
  void add_throws(OrderedJson& members) const {
    std::vector<std::string> aims;
    members["throws"] = layer([&](std::size_t cell) -> std::ptrdiff_t {
      const std::optional<Throw>& one = maps_.throws[cell];
      if (!one) return 0;
      const std::string words =
          fmt::format("throw {} at {}, at {}", level_.id_of(one->distraction),
                      show_within_storey(level_, one->flight.to, 1), show_time(level_, one->tick));
      const std::ptrdiff_t number = std::ranges::find(aims, words) - aims.begin();
      if (number == std::ssize(aims)) aims.push_back(words);
      return number + 1;
    });
    members["aims"] = aims;
  }

  /// For each cell of the floor, a count, and then the frames from each change to the next.
  [[nodiscard]] OrderedJson timetable(const Timetable& table) const {
    if (table.empty()) return nullptr;
    NumberPacker packer;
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
    return packer.letters();
  }

  /// By member. Most crews do the same in every replay, and are played once.
  const std::vector<std::size_t>& tracks_of(CrewId id, std::vector<Firing> firings) {
    const Crew& crew = world_.guards().crews()[index(id)];
    std::erase_if(firings, [&](const Firing& firing) { return !firing.can_change(crew); });
    const auto [entry, is_new] = crew_tracks_.try_emplace({id, exact_key(firings)});
    if (!is_new) return entry->second;
    std::vector<Glide> glides;
    Playback(world_.guards(), id).glide(firings, horizon_ + 1, glides);
    std::vector<std::vector<Glide>> by_member(crew.guards.size());
    for (const Glide& glide : glides) by_member[glide.member].push_back(glide);
    for (std::size_t member = 0; member < by_member.size(); ++member)
      entry->second.push_back(add_track(by_member[member], member));
    return entry->second;
  }

  std::vector<std::size_t> tracks_after(const std::vector<Firing>& firings) {
    std::vector<std::size_t> numbers(level_.guards.size());
    for (std::size_t crew = 0; crew < world_.guards().crews().size(); ++crew) {
      const std::vector<GuardId>& members = world_.guards().crews()[crew].guards;
      const std::vector<std::size_t>& tracks = tracks_of(static_cast<CrewId>(crew), firings);
      for (std::size_t member = 0; member < members.size(); ++member) numbers[index(members[member])] = tracks[member];
    }
    return numbers;
  }

  OrderedJson replay(const std::string& title, const std::string& detail, const Route& keyframes,
                     const Spread* spread) {
    const std::vector<Firing> firings = spread != nullptr ? spread->firings : firings_of(level_, keyframes);
    OrderedJson note;
    const std::optional<Spread::End> end = spread != nullptr ? spread->end : std::nullopt;
    const std::optional<Lateness::Slip>& slip = analysis_.lateness.tightest;
    if (end) note = ReplayData::note("last seen, by " + level_.guards[index(end->seen_by)].id, end->at);
    if (slip && &keyframes == &analysis_.lateness.route) note = ReplayData::note("tightest moment", slip->moment.at);
    return json_merged(replay_of(title, detail, keyframes, firings, shown_meter(world_, keyframes), horizon_),
                       {{"tracks", tracks_after(firings)},
                        {"note", note},
                        {"reachable", spread != nullptr ? timetable(spread->reachable) : nullptr},
                        {"winning", spread != nullptr ? timetable(spread->winning) : nullptr}});
  }

  void add_dead_ends(OrderedJson& all) {
    const std::vector<DeadEnd>& found = analysis_.dead_ends.found;
    for (const DeadEnd& dead_end : std::span(found).first(std::min(found.size(), strategies_shown_))) {
      OrderedJson one =
          replay("Dead end · " + dead_end.id, "after this the level cannot be won", dead_end.route, nullptr);
      one["note"] = note("dead end", dead_end.route.back().at);
      one["lost"] = true;
      all.push_back(std::move(one));
    }
  }

  void add_routes_without(OrderedJson& all) {
    constexpr std::array kWhat{"crouching", "running", "a takedown", "a throw"};
    for (const AbilityFinding* finding : without_) {
      const Route& route = finding->route;
      const char* what = kWhat[index(finding->ability)];
      all.push_back(replay(fmt::format("Without {} · {}", what, show_time(level_, route.back().tick)),
                           fmt::format("it can be won without {}", what), route, nullptr));
    }
  }

  OrderedJson replays() {
    OrderedJson all = OrderedJson::array();
    for (std::size_t i = 0; i < std::min(analysis_.strategies.size(), strategies_shown_); ++i) {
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
      add_routes_without(all);
      add_dead_ends(all);
      if (analysis_.is_cut_short && !lateness.tightest && lateness.at_least == 0) return all;
      all.push_back(replay("Most forgiving · " + show_time(level_, lateness.route.back().tick),
                           fmt::format("the player may react {} late", show_time(level_, lateness.at_least)),
                           lateness.route, nullptr));
      return all;
    }
    if (maps_.spreads.empty()) all.push_back(replay("No distraction", kCalmDetail, {}, nullptr));
    for (const Spread& spread : maps_.spreads) {
      if (spread.firings.empty()) {
        all.push_back(replay("No distraction", kCalmDetail, {}, &spread));
        continue;
      }
      const Firing& first = spread.firings.front();
      const std::string when = "at its first chance, " + show_time(level_, first.tick);
      all.push_back(first.victim
                        ? replay("Without " + level_.guards[index(*first.victim)].id, "taken down " + when, {}, &spread)
                        : replay("With " + level_.id_of(first.distraction), "fired " + when, {}, &spread));
    }
    return all;
  }

  const World& world_;
  const Level& level_;
  const Analysis& analysis_;
  const Maps& maps_;
  std::vector<const AbilityFinding*> without_;  // Those whose routes do without their abilities.
  Tick horizon_ = 0;                            // The last tick that can be shown.
  Tick frame_ = 1;                              // The waves are kept for one tick in this many.
  std::size_t strategies_shown_ = kMostStrategiesShown;
  std::map<std::pair<CrewId, std::vector<FiringKey>>, std::vector<std::size_t>> crew_tracks_;
};

}  // namespace

std::string page_data(const World& world, const Analysis& analysis) { return Page(world, analysis).write(); }

}  // namespace skulk
