#include "proof/visited.hpp"

#include "tuning.hpp"

namespace skulk::solver::proof {
namespace {

/// All that the future of the guards and the facts depends on. The tick is no part of it, but for the timers' phases.
std::string key_of(const Branch& branch, const Rules& rules) {
  std::string key;
  const auto append = [&](std::span<const std::byte> bytes) {
    const std::size_t end = key.size();
    key.resize(end + bytes.size());
    std::memcpy(&key[end], bytes.data(), bytes.size());
  };
  const auto append_number = [&](std::size_t number) { append(std::as_bytes(std::span(&number, 1))); };
  append_number(branch.next_action);
  for (const Watch& watch : branch.watches) {
    append_number(watch.state ? 1 + watch.state->size() : 0);
    if (watch.state) append(watch.state->bytes());
  }
  const auto append_all = [&](const std::vector<Occurrence>& to_come) {
    for (const Occurrence one : to_come) {
      append_number(one.tick - branch.tick);
      append_number(index(one.action));
    }
  };
  const RuleState& state = branch.sheets.front().state;
  if (rules.named_facts() != 0) {
    append_number(branch.loose);
    for (const TickTimer& timer : rules.timers())
      append_number((timer.fact & branch.loose) != 0 ? 0 : timer.phase(branch.tick));
    append_number(state.lapses.size());
    append_all(state.lapses);
  }
  append_all(state.pending);
  return key;
}

}  // namespace

Visited::Visited(const GameRules& rules, const RasterLevel& raster)
    : rules_(rules), raster_(raster), exact_(rules.world.rules().named_facts() & ~rules.game.presumed) {
  for (const ActionId id : rules.world.rules().objectives())
    exact_ |= rules[id].hearers.empty() ? 0 : rules.world.rules()[id].facts();
}

bool Visited::is_as_good(const RuleState& one, const RuleState& other) const {
  if ((other.facts & ~one.facts) != 0 || ((one.facts ^ other.facts) & exact_) != 0 ||
      ((one.in_force ^ other.in_force) & exact_) != 0 || one.inside != other.inside)
    return false;
  if (one.meter > other.meter || one.takedowns > other.takedowns || one.throws > other.throws ||
      (other.blinded & ~one.blinded) != 0 || one.bodies != other.bodies)
    return false;
  // The objectives come last. To have spent one is to have done it, which the facts tell.
  const std::size_t distractions = one.uses_left.size() - rules_.world.rules().objectives().size();
  for (std::size_t i = 0; i < distractions; ++i) {
    // More uses of what is forced may be better or worse.
    if (rules_.moves[i].is_forced ? one.uses_left[i] != other.uses_left[i] : one.uses_left[i] < other.uses_left[i])
      return false;
  }
  return true;
}

void Visited::take_out(const Visit& visit, Tick tick, Sheet& sheet) const {
  const Rules& rules = rules_.world.rules();
  const Sheet& earlier = visit.sheet;
  std::erase_if(sheet.arrivals, [&](Arrival arrival) {
    return std::ranges::binary_search(earlier.arrivals, Arrival{arrival.tick - tick + visit.tick, arrival.passage});
  });
  std::optional<PackedPlane> fewer;
  for (std::size_t i = 0; i < sheet.clocks.size(); ++i) {
    const Action& action = rules[rules.holds()[i]];
    if (action.trigger == Trigger::kHold && (action.facts() & ~earlier.state.facts) == 0) continue;
    for (const Cell at : sheet.clocks[i].ahead_of(earlier.clocks[i])) {
      if (!fewer) fewer = earlier.cells;
      fewer->erase(raster_.grid, at);
    }
  }
  sheet.cells.erase(fewer ? *fewer : earlier.cells);
}

Work Visited::claim(Branch& branch) {
  // Within a period a sheet holds the player at several ticks, and those cells must stay together.
  if (branch.tick % raster_.period != 0) return 0;
  // Nothing is entered or left at tick 0, so the rest of that tick cannot stand for the rest of a later one.
  if (branch.tick == 0 && branch.next_action < rules_.moves.size()) return 0;
  if (bytes_ > tuning::kVisitedBytes) make_room();
  const auto [found, is_new] = entries_.try_emplace(key_of(branch, rules_.world.rules()));
  Entry& entry = found->second;
  entry.has_recurred = !is_new;
  std::size_t added = is_new ? found->first.size() + 2 * sizeof(Entry) : 0;
  std::size_t compared = 0;
  for (Sheet& sheet : branch.sheets) {
    for (const Visit& visit : entry.visits) {
      compared += sizeof(Visit);
      if (visit.tick > branch.tick || !is_as_good(visit.sheet.state, sheet.state)) continue;
      compared += sheet.bytes();
      take_out(visit, branch.tick, sheet);
      if (sheet.empty()) break;
    }
  }
  std::erase_if(branch.sheets, [](const Sheet& sheet) { return sheet.empty(); });
  for (const Sheet& sheet : branch.sheets) added += entry.visits.emplace_back(Visit{branch.tick, sheet}).sheet.bytes();
  entry.bytes += added;
  bytes_ += added;
  return cost::kFork + static_cast<Work>(added + compared) / cost::kBytesCopied;
}

/// Most states never come again. To forget one only costs work.
void Visited::make_room() {
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.has_recurred; });
  bytes_ = 0;
  for (const auto& [key, entry] : entries_) bytes_ += entry.bytes;
  if (bytes_ < tuning::kVisitedBytes / 4 * 3) return;
  entries_.clear();
  bytes_ = 0;
}

}  // namespace skulk::solver::proof
