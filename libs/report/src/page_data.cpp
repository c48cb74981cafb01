#include "page_data.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "json_values.hpp"
#include "phrases.hpp"
#include "playlist.hpp"
#include "replay_page.hpp"
#include "route_moves.hpp"
#include "skulk/report/words.hpp"
#include "timetable_packer.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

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

/// For so many ticks of a replay or several, a page that is already late can afford to follow the guards.
Tick hurried_ticks(const Level& level) {
  std::int64_t guards = 1;
  for (const Guard& guard : level.guards) guards += guard.tree.empty() ? 1 : kTicksPerThought;
  return static_cast<Tick>(kHurriedGuardTicks / guards);
}

Tick horizon_after(const Level& level, Tick latest) {
  return std::min(level.last_tick(), std::max(kLeastHorizon, 2 * latest));
}

std::size_t most_replays_of_a_kind(const Level& level, const Analysis& analysis) {
  if (!analysis.is_cut_short) return kMostStrategiesShown;
  const Tick each = horizon_after(level, analysis.fastest.empty() ? 0 : analysis.fastest.back().tick);
  return std::clamp<std::size_t>(hurried_ticks(level) / std::max(each, 1), 1, kMostStrategiesShown);
}

class Page : ReplayData {
 public:
  Page(const World& world, const Analysis& analysis, std::span<const Cue> cues)
      : ReplayData(world),
        world_(world),
        level_(world.level()),
        analysis_(analysis),
        maps_(analysis.maps),
        cues_(cues),
        playlist_(world, analysis, cues, most_replays_of_a_kind(level_, analysis)) {
    Tick latest = 1;
    for (const Showing& one : playlist_.showings())
      latest = std::max(latest, one.route.empty() ? 0 : one.route.back().tick);
    for (const Cue& cue : cues) latest = std::max(latest, cue.finding.tick.value_or(0));
    horizon_ = horizon_after(level_, latest);
    if (analysis.is_cut_short) horizon_ = std::min(horizon_, std::max(latest, hurried_ticks(level_)));
    frame_ = std::max(1, (horizon_ + kMostFrames - 1) / kMostFrames);
  }

  std::string write() {
    const auto gate = [&](const ChokePoint& choke) -> OrderedJson {
      return {{"from", place(choke.gate.from)}, {"to", place(choke.gate.to)}, {"share", json_number(choke.share, 3)}};
    };
    const auto stop = [&](const auto& cells) -> OrderedJson {
      return {{"guard", index(cells.first)}, {"at", place(middle_cell(maps_.grid, cells.second))}};
    };
    const auto ruling = [](const GuardFinding& finding) { return ruling_on(finding).name; };
    OrderedJson own{{"frame", frame_},
                    {"gates", json_list(maps_.choke_points, gate)},
                    {"stops", blames_guards() ? json_list(stops_by_guard(maps_), stop) : OrderedJson::array()},
                    {"grid", grid()},
                    {"rooms", rooms()},
                    {"rulings", json_list(analysis_.guards, ruling)},
                    {"cues", json_list(cues_, [&](const Cue& one) { return cue(one); })},
                    {"replays", json_list(playlist_.showings(), [&](const Showing& one) { return replay(one); })}};
    TimetablePacker timetables(maps_.is_floor, frame_, horizon_);
    own["waves"] = json_list(waves_, [&](const Spread* spread) -> OrderedJson {
      return {{"reachable", timetables.add(spread->reachable)}, {"winning", timetables.add(spread->winning)}};
    });
    own["timetables"] = timetables.list();
    return json_compact(finish(horizon_, std::move(own)));
  }

 private:
  /// Where only time runs out, no guard keeps the player out for good.
  [[nodiscard]] bool blames_guards() const {
    return !analysis_.explanation || analysis_.explanation->cause != Cause::kClock;
  }

  [[nodiscard]] OrderedJson cue(const Cue& one) const {
    const std::optional<std::size_t> showing = playlist_.showing_of(&one - cues_.data());
    OrderedJson json = cue_of(showing, one.finding);
    if (!one.map.empty()) json["map"] = one.map;
    if (one.finding.tick && !showing) json["isPlaceOnly"] = true;
    if (!one.guards.empty()) json["guards"] = json_list(one.guards, [](GuardId guard) { return index(guard); });
    return json;
  }

  [[nodiscard]] OrderedJson rooms() const {
    OrderedJson all = OrderedJson::array();
    for (const Room& room : level_.rooms) {
      const Box box = bounds_of(room.shape);
      if (!room.is_hallway) all.push_back({{"name", room.id}, {"at", place(lerp(box.low, box.high, 0.5))}});
    }
    return all;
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
      return guard && blames_guards() ? index(*guard) + 1 : 0;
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

  OrderedJson replay(const Showing& one) {
    const auto appointment = [](const analysis::Appointment& kept) -> OrderedJson {
      return {
          {"first", kept.ticks.first}, {"last", kept.ticks.last}, {"id", kept.id}, {"isTakedown", kept.is_takedown}};
    };
    OrderedJson json = replay_of(one.route, one.firings, shown_meter(world_, one.route), horizon_);
    json.update({{"group", one.group},
                 {"title", one.title},
                 {"detail", one.detail},
                 {"ending", one.ending},
                 {"tracks", tracks_after(one.firings)},
                 {"appointments", json_list(one.appointments, appointment)}});
    if (one.note) json["note"] = note(one.note->words, one.note->at);
    if (one.spread == nullptr) return json;
    const std::size_t wave = std::ranges::find(waves_, one.spread) - waves_.begin();
    if (wave == waves_.size()) waves_.push_back(one.spread);
    json["wave"] = wave;
    return json;
  }

  const World& world_;
  const Level& level_;
  const Analysis& analysis_;
  const Maps& maps_;
  std::span<const Cue> cues_;
  Playlist playlist_;
  Tick horizon_ = 0;  // The last tick that can be shown.
  Tick frame_ = 1;    // The waves are kept for one tick in this many.
  std::vector<const Spread*> waves_;
  std::map<std::pair<CrewId, std::vector<FiringKey>>, std::vector<std::size_t>> crew_tracks_;
};

}  // namespace

std::string page_data(const World& world, const Analysis& analysis, std::span<const Cue> cues) {
  return Page(world, analysis, cues).write();
}

}  // namespace skulk
