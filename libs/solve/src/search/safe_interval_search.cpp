#include "search/safe_interval_search.hpp"

#include <bit>
#include <utility>

#include "tuning.hpp"

namespace skulk::solver {
namespace {

constexpr auto kLater = [](const auto& a, const auto& b) { return a.rank > b.rank; };

TickBits bit_of(Tick tick) { return TickBits{1} << (static_cast<unsigned>(tick) % kSpan); }
int span_of(Tick tick) { return static_cast<int>(static_cast<unsigned>(tick) / kSpan); }
std::uint16_t narrow_meter(Tick meter) { return static_cast<std::uint16_t>(meter); }

}  // namespace

inline SafeIntervalSearch::Slot* SafeIntervalSearch::find(NodeId node, int span) const {
  if (span >= std::ssize(pages_) || pages_[span].empty()) return nullptr;
  Page* const page = pages_[span][node / kPageNodes];
  return page == nullptr ? nullptr : &(*page)[node % kPageNodes];
}

inline SafeIntervalSearch::Slot& SafeIntervalSearch::slot(NodeId node, int span) {
  if (Slot* const known = find(node, span)) return *known;
  std::pmr::polymorphic_allocator<> allocator(&memory_);
  if (span >= std::ssize(pages_)) pages_.resize(span + 4);
  if (pages_[span].empty()) {
    const std::size_t count = setting_.roadmap.size() / kPageNodes + 1;
    pages_[span] = {allocator.allocate_object<Page*>(count), count};
    std::fill(pages_[span].begin(), pages_[span].end(), nullptr);
    page_bytes_ += pages_[span].size_bytes();
  }
  page_bytes_ += sizeof(Page);
  return (*(pages_[span][node / kPageNodes] = allocator.new_object<Page>()))[node % kPageNodes];
}

SafeIntervalSearch::Slot& SafeIntervalSearch::sighted_slot(NodeId node, int span) {
  Slot& found = slot(node, span);
  if (setting_.grace == 0 && !std::exchange(found.knows_sight, true))
    found.closed |= ~timeline_.safe_ticks(setting_.roadmap.place(node), span);
  return found;
}

inline std::optional<SafeIntervalSearch::StateId> SafeIntervalSearch::state_at(NodeId node, Tick tick) const {
  const Slot* const found = tick < 0 ? nullptr : find(node, span_of(tick));
  if (found == nullptr || (found->reached & bit_of(tick)) == 0) return std::nullopt;
  StateId id = found->newest;
  while (tick < states_[id].arrival || tick > states_[id].until) id = states_[id].earlier;
  return id;
}

void SafeIntervalSearch::add_source(NodeId node, Tick tick, StateId number, Tick meter) {
  Slot& there = sighted_slot(node, span_of(tick));
  // The start may be nearer to a cone than rounding allows, and is known to be safe.
  if (states_.empty()) there.closed &= ~bit_of(tick);
  if ((there.closed & bit_of(tick)) == 0)
    new_sources_.push_back(add({node, tick, tick, tick, number, true, {}, narrow_meter(meter)}));
}

inline void SafeIntervalSearch::offer(NodeId node, int span, TickBits ticks) {
  Slot& there = slot(node, span);
  ticks &= ~there.closed;
  there.offered |= ticks;
  if (std::countr_zero(ticks) < there.queued) queue(node, span, there);
}

void SafeIntervalSearch::queue(NodeId node, int span, Slot& slot) {
  slot.offered &= ~slot.closed;
  slot.queued = static_cast<std::uint8_t>(std::countr_zero(slot.offered));
  if (slot.offered == 0) return;
  const Tick tick = span * kSpan + slot.queued;
  // The serial number makes the order total, and takes the newest of equals first.
  const std::uint64_t estimate = 4 * tick + setting_.greed * ticks_left_[node];
  heap_.push_back({estimate << 32 | ~++entries_queued_, node, tick});
  std::push_heap(heap_.begin(), heap_.end(), kLater);
}

std::optional<SafeIntervalSearch::StateId> SafeIntervalSearch::step(Tick deadline) {
  if (!new_sources_.empty()) {
    const StateId id = new_sources_.back();
    new_sources_.pop_back();
    expand(id, deadline);
    return id;
  }
  const auto is_stale = [&](const Entry& entry) {
    return find(entry.node, span_of(entry.tick))->queued != entry.tick % kSpan ||
           entry.tick > latest_at(entry.node, deadline);
  };
  Entry entry;
  do {
    if (heap_.empty()) return std::nullopt;
    std::pop_heap(heap_.begin(), heap_.end(), kLater);
    entry = heap_.back();
    heap_.pop_back();
  } while (is_stale(entry));

  const int span = span_of(entry.tick);
  Slot& there = sighted_slot(entry.node, span);
  std::optional<StateId> id;
  if ((there.closed & bit_of(entry.tick)) == 0) {
    Tick next_try = Roadmap::kNoWay;
    const bool has_choices = setting_.grace > 0 || !setting_.slower_paces.empty();
    std::optional<State> state =
        has_choices ? quietest_way_to(entry.node, entry.tick, next_try) : way_to(entry.node, entry.tick);
    if (!state) state = jump_to(entry.node, entry.tick);
    if (state) {
      cut_corner(*state);
      id = add(*state);
    }
    if (!id || (states_[*id].meter > 0 && states_[*id].until == states_[*id].arrival))
      back_off(there, entry.tick, next_try);
  }
  queue(entry.node, span, there);
  if (id) expand(*id, deadline);
  return id;
}

/// A cone that lies across an edge tends to stay there, so later arrivals are tried ever more sparsely.
void SafeIntervalSearch::back_off(Slot& slot, Tick tick, Tick next_try) {
  const int first = tick % kSpan;
  slot.offered &= ~tick_bits(first, std::min(first + std::min(1 << slot.failures, next_try - tick), kSpan) - 1);
  if (slot.failures < tuning::kMostDoublings) ++slot.failures;
}

std::optional<SafeIntervalSearch::State> SafeIntervalSearch::way_to(NodeId node, Tick arrival) {
  if (const std::optional<StateId> waiting = state_at(node, arrival - 1))
    return State{node, arrival, arrival, arrival - 1, *waiting};
  const Roadmap& roadmap = setting_.roadmap;
  for (const Roadmap::Edge& edge : roadmap.edges(node)) {
    const Tick departure = arrival - edge.ticks;
    const std::optional<StateId> from = state_at(edge.to, departure);
    if (!from) continue;
    if ((edge.ticks == 1 && timeline_.only_ends_count(roadmap.place(node))) ||
        timeline_.unseen(roadmap.place(edge.to), departure, roadmap.place(node), arrival))
      return State{node, arrival, arrival, departure, *from};
  }
  return std::nullopt;
}

std::optional<SafeIntervalSearch::State> SafeIntervalSearch::quietest_way_to(NodeId node, Tick arrival,
                                                                             Tick& next_try) {
  const Roadmap& roadmap = setting_.roadmap;
  const Vec2 to = roadmap.place(node);
  std::optional<State> best;
  const auto come_from = [&](NodeId other, Tick ticks, std::optional<Tick>& failed_since) {
    if (failed_since && *failed_since + ticks > arrival) next_try = std::min(next_try, *failed_since + ticks);
    const Tick departure = arrival - std::max(ticks, 1);
    const std::optional<StateId> from = state_at(other, departure);
    if (!from) return false;
    const std::optional<Tick> meter = setting_.meter_after(timeline_, roadmap.place(other), departure, to, arrival,
                                                           states_[*from].meter_at(departure));
    if (meter != 0) failed_since = states_[*from].arrival;
    if (meter && (!best || *meter < best->meter))
      best = {node, arrival, arrival, departure, *from, false, {}, narrow_meter(*meter)};
    return meter == 0;
  };
  if (std::optional<Tick> unused; come_from(node, 1, unused)) return best;
  for (const Roadmap::Edge& edge : roadmap.edges(node)) {
    std::optional<Tick> failed_since;
    if (setting_.any_pace(roadmap.place(edge.to), to,
                          [&](Tick ticks) { return come_from(edge.to, ticks, failed_since); }))
      break;
  }
  return best;
}

std::optional<SafeIntervalSearch::State> SafeIntervalSearch::jump_to(NodeId node, Tick arrival) {
  const Roadmap& roadmap = setting_.roadmap;
  for (const Roadmap::Jump& jump : roadmap.jumps_to(node)) {
    const Tick departure = arrival - jump.passage->ticks;
    const std::optional<StateId> from = state_at(jump.from, departure);
    if (!from || !timeline_.unseen({departure, roadmap.place(jump.from), {}, std::string(jump.passage->id)},
                                   {arrival, roadmap.place(node)}))
      continue;
    const auto passage = static_cast<std::uint16_t>(jump.passage - setting_.mobility.passages().data());
    return State{node,  arrival, arrival, departure,
                 *from, false,   passage, narrow_meter(states_[*from].meter_at(arrival))};
  }
  return std::nullopt;
}

/// Comes straight from the place before the last, if the player did not stop on the way.
void SafeIntervalSearch::cut_corner(State& state) {
  const State& via = states_[state.parent];
  if (state.passage || via.passage) return;
  if (via.is_source || via.node == state.node || via.arrival != state.departure || is_wait(state.parent)) return;
  const Vec2 from = setting_.roadmap.place(states_[via.parent].node);
  const Vec2 to = setting_.roadmap.place(state.node);
  setting_.any_pace(from, to, [&](Tick ticks) {
    const Tick arrival = via.departure + ticks;
    if (from == to || ticks == 0 || ticks > tuning::kLongestShortcut || arrival > state.arrival) return true;
    if ((sighted_slot(state.node, span_of(arrival)).closed & bit_of(arrival)) != 0) return false;
    if (!setting_.mobility.can_walk(from, to)) return true;
    const std::optional<Tick> meter =
        setting_.meter_after(timeline_, from, via.departure, to, arrival, states_[via.parent].meter_at(via.departure));
    if (!meter || *meter > state.meter) return false;
    state = {state.node, arrival, arrival, via.departure, via.parent, false, {}, narrow_meter(*meter)};
    return true;
  });
}

/// The player stays for as long as that is safe and new.
SafeIntervalSearch::StateId SafeIntervalSearch::add(State state) {
  Slot& there = slot(state.node, span_of(state.arrival));
  const int first = state.arrival % kSpan;
  TickBits open = ~there.closed;
  if (setting_.grace > 0)
    open &= timeline_.safe_ticks(setting_.roadmap.place(state.node), span_of(state.arrival)) | bit_of(state.arrival);
  const int run = std::countr_one(open >> first);
  there.closed |= tick_bits(first, first + run - 1);
  there.reached |= tick_bits(first, first + run - 1);
  if (state.meter == 0) there.failures = 0;
  state.until = state.arrival + run - 1;
  state.earlier = std::exchange(there.newest, static_cast<StateId>(states_.size()));
  states_.push_back(state);
  return there.newest;
}

/// A cone that only passes over can be sat out.
void SafeIntervalSearch::offer_wait_in_view(const State& state) {
  const Tick next = state.until + 1;
  const TickBits safe = timeline_.safe_ticks(setting_.roadmap.place(state.node), span_of(next)) >> (next % kSpan);
  const Tick in_view = std::min(std::countr_zero(safe), kSpan - next % kSpan);
  if (state.meter_at(state.until) + in_view <= setting_.grace) offer(state.node, span_of(next), bit_of(next));
}

void SafeIntervalSearch::expand(StateId id, Tick deadline) {
  const State& here = states_[id];
  if (here.until < latest_at(here.node, deadline)) {
    if (setting_.grace > 0) {
      offer_wait_in_view(here);
    } else if ((here.until + 1) % kSpan == 0) {
      offer(here.node, span_of(here.until + 1), 1);
    }
  }
  const auto go_to = [&](NodeId node, Tick ticks) {
    const Tick first = here.arrival + ticks;
    const Tick last = std::min(here.until + ticks, latest_at(node, deadline));
    if (first > last) return;
    const bool spills = span_of(last) > span_of(first);
    offer(node, span_of(first), tick_bits(first % kSpan, spills ? kSpan - 1 : last % kSpan));
    if (spills) offer(node, span_of(last), tick_bits(0, last % kSpan));
  };
  for (const Roadmap::Edge& edge : setting_.roadmap.edges(here.node)) go_to(edge.to, edge.ticks);
  for (const Pace& pace : setting_.slower_paces) {
    const Vec2 at = setting_.roadmap.place(here.node);
    for (const Roadmap::Edge& edge : setting_.roadmap.edges(here.node))
      go_to(edge.to, std::max(Mobility::ticks_for(distance(at, setting_.roadmap.place(edge.to)), pace), 1));
  }
  for (const Roadmap::Jump& jump : setting_.roadmap.jumps_from(here.node)) go_to(jump.to, jump.passage->ticks);
}

const SafeIntervalSearch::State& SafeIntervalSearch::trace_back(StateId id, Route& reversed) const {
  const auto add = [&](Tick tick, NodeId node) {
    if (reversed.empty() || tick < reversed.back().tick) reversed.push_back({tick, setting_.roadmap.place(node)});
  };
  for (; !states_[id].is_source; id = states_[id].parent) {
    if (is_wait(id) && !reversed.empty()) continue;
    add(states_[id].arrival, states_[id].node);
    if (!is_wait(id)) add(states_[id].departure, states_[states_[id].parent].node);
    if (const auto passage = states_[id].passage) reversed.back().take = setting_.mobility.passages()[*passage].id;
  }
  add(states_[id].arrival, states_[id].node);
  return states_[id];
}

void SafeIntervalSearch::stop() {
  heap_ = std::vector<Entry>();
  new_sources_.clear();
  pages_.clear();
  memory_.release();
  page_bytes_ = 0;
}

std::size_t SafeIntervalSearch::bytes() const {
  return states_.capacity() * sizeof(State) + heap_.capacity() * sizeof(Entry) + page_bytes_ / 4 * 5;
}

}  // namespace skulk::solver
