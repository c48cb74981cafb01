#include "search/safe_interval_search.hpp"

#include <bit>
#include <utility>
#include "tuning.hpp"

namespace skulk::solver {
namespace {

std::uint64_t key_of(NodeId node, int span) { return (std::uint64_t{node} + 1) << 20 | static_cast<unsigned>(span); }

TickBits window(Tick earliest, Tick latest) {
  return tick_bits(earliest % kSpan, std::min(latest - earliest / kSpan * kSpan, kSpan - 1));
}

constexpr auto kLater = [](const auto& a, const auto& b) { return a.rank > b.rank; };

}  // namespace

SafeIntervalSearch::SafeIntervalSearch(const Setting& setting, Timeline& timeline, const std::vector<Tick>& ticks_left)
    : setting_(setting), timeline_(timeline), ticks_left_(ticks_left), slots_(256) {
  states_.reserve(64);
  heap_.reserve(128);
}

void SafeIntervalSearch::add_source(NodeId node, Tick tick, StateId number) {
  // The start may be nearer to a cone than rounding allows, and is known to be safe.
  if (states_.empty()) open_ticks(node, tick / kSpan) |= window(tick, tick);
  offer({.from = number, .to = node, .earliest = tick, .latest = tick, .is_source = true}, Roadmap::kNoWay);
}

SafeIntervalSearch::Slot& SafeIntervalSearch::probe(NodeId node, int span) {
  const std::uint64_t key = key_of(node, span);
  std::size_t at = key * 0x9e3779b97f4a7c15 >> std::countl_zero(slots_.size() - 1);
  while (slots_[at].key != key && slots_[at].key != 0) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

TickBits& SafeIntervalSearch::open_ticks(NodeId node, int span) {
  if (2 * slots_used_ > slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.key != 0) probe(static_cast<NodeId>((slot.key >> 20) - 1), static_cast<int>(slot.key & 0xfffff)) = slot;
    }
  }
  Slot& slot = probe(node, span);
  if (slot.key == 0) {
    slot = {key_of(node, span), timeline_.safe_ticks(setting_.roadmap.place(node), span)};
    ++slots_used_;
  }
  return slot.open;
}

/// Queues a move for its earliest arrival that is not already known to be of no use.
void SafeIntervalSearch::offer(Move move, Tick deadline) {
  const Tick left = ticks_left_[move.to];
  // Cutting corners beats the roadmap's distances by up to a sixth.
  move.latest = std::min(move.latest, deadline - (setting_.style.any_angle ? left - left / 6 : left));
  for (; move.earliest <= move.latest; move.earliest = (move.earliest / kSpan + 1) * kSpan) {
    const Slot& slot = probe(move.to, move.earliest / kSpan);
    const TickBits open = window(move.earliest, move.latest) & (slot.key == 0 ? ~TickBits{0} : slot.open);
    if (open == 0) continue;
    move.earliest = move.earliest / kSpan * kSpan + std::countr_zero(open);
    // The serial number makes the order total, and takes the newest of equals first.
    const std::uint64_t estimate = 4 * move.earliest + setting_.style.greed * left;
    move.rank = estimate << 32 | ~++moves_offered_;
    heap_.push_back(move);
    std::push_heap(heap_.begin(), heap_.end(), kLater);
    return;
  }
}

bool SafeIntervalSearch::passable(const Move& move, Tick arrival) {
  const bool only_ends_count = move.ticks == 1 && timeline_.only_ends_count();
  if (move.ticks == 0 || (only_ends_count && !move.cuts_corner)) return true;
  const Vec2 from = setting_.roadmap.place(states_[move.from].node);
  const Vec2 to = setting_.roadmap.place(move.to);
  if (move.cuts_corner && !setting_.mobility.can_walk(from, to)) return false;
  return timeline_.unseen(from, arrival - move.ticks, to, arrival);
}

std::optional<SafeIntervalSearch::StateId> SafeIntervalSearch::step(Tick deadline) {
  std::pop_heap(heap_.begin(), heap_.end(), kLater);
  Move move = heap_.back();
  heap_.pop_back();

  const Tick arrival = move.earliest;
  const int bit = arrival % kSpan;
  TickBits& open = open_ticks(move.to, arrival / kSpan);
  if ((open >> bit & 1) == 0 || arrival > deadline) {
    offer(move, deadline);
    return std::nullopt;
  }
  if (!passable(move, arrival)) {
    // A cone that lies across a link tends to stay there, so later departures are tried ever more sparsely.
    move.earliest += 1 << std::min<int>(move.failures++, 4);
    offer(move, deadline);
    return std::nullopt;
  }

  const int run = std::countr_one(open >> bit);
  open &= ~tick_bits(bit, bit + run - 1);
  const auto id = static_cast<StateId>(states_.size());
  states_.push_back({move.to, arrival, arrival + run - 1, arrival - move.ticks, move.from, move.is_source});
  // The next span, if the run reaches it, is got to by waiting.
  move.earliest = arrival + run + (bit + run == kSpan ? 1 : 0);
  offer(move, deadline);
  expand(id, deadline);
  return id;
}

void SafeIntervalSearch::expand(StateId id, Tick deadline) {
  const State here = states_[id];
  const Roadmap& roadmap = setting_.roadmap;
  if ((here.until + 1) % kSpan == 0) offer({0, id, here.node, 1, here.until + 1, here.until + 1}, deadline);
  const bool may_cut = setting_.style.any_angle && !here.is_source && !is_wait(id);
  for (const Roadmap::Link& link : roadmap.links(here.node)) {
    offer({0, id, link.to, link.ticks, here.arrival + link.ticks, here.until + link.ticks}, deadline);
    if (!may_cut || link.to == states_[here.parent].node) continue;
    const Vec2 before = roadmap.place(states_[here.parent].node);
    const Tick ticks = std::max(1, setting_.mobility.ticks_for(distance(before, roadmap.place(link.to))));
    const Tick arrival = here.departure + ticks;
    if (ticks <= tuning::kLongestShortcut && arrival <= here.arrival + link.ticks) {
      offer({0, here.parent, link.to, ticks, arrival, arrival, 0, true}, deadline);
    }
  }
}

const SafeIntervalSearch::State& SafeIntervalSearch::trace_back(StateId id, Route& reversed) const {
  const auto add = [&](Tick tick, NodeId node) {
    if (reversed.empty() || tick < reversed.back().tick) reversed.push_back({tick, setting_.roadmap.place(node)});
  };
  for (; !states_[id].is_source; id = states_[id].parent) {
    if (is_wait(id) && !reversed.empty()) continue;
    add(states_[id].arrival, states_[id].node);
    if (!is_wait(id)) add(states_[id].departure, states_[states_[id].parent].node);
  }
  add(states_[id].arrival, states_[id].node);
  return states_[id];
}

void SafeIntervalSearch::stop() {
  heap_ = std::vector<Move>();
  slots_ = std::vector<Slot>();
}

std::size_t SafeIntervalSearch::bytes() const {
  return states_.capacity() * sizeof(State) + heap_.capacity() * sizeof(Move) + slots_.size() * sizeof(Slot);
}

}  // namespace skulk::solver
