#include "scheduler.hpp"

#include <algorithm>
#include "tuning.hpp"

namespace skulk::solver {

void Scheduler::add(const Terms& terms, std::function<std::unique_ptr<Job>()> make) {
  entries_.push_back({terms, std::move(make), static_cast<double>(terms.head_start)});
}

std::size_t Scheduler::next() const {
  const auto less_charged = [](const Entry& a, const Entry& b) { return a.charged < b.charged; };
  return std::min_element(entries_.begin(), entries_.end(), less_charged) - entries_.begin();
}

void Scheduler::take_turn() {
  const auto entry = entries_.begin() + static_cast<std::ptrdiff_t>(next());
  const Work before = meter_;
  if (!entry->job) entry->job = entry->make();
  // Turns lengthen as the search does, so that jobs spend less of them refilling the cache.
  if (!entry->job->finished()) entry->job->run(std::clamp(meter_ / 64, tuning::kShortestTurn, tuning::kLongestTurn));
  meter_ += cost::kQueueing;
  entry->charged += entry->terms.weight * static_cast<double>(meter_ - before);
  if (entry->job->finished()) entries_.erase(entry);
}

}  // namespace skulk::solver
