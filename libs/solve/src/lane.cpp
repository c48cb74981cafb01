#include "lane.hpp"

#include <algorithm>

namespace skulk::solver {

void Lane::add(const Terms& terms, std::function<std::unique_ptr<Job>()> make) {
  entries_.push_back({terms, std::move(make), static_cast<double>(terms.head_start)});
}

std::size_t Lane::next() const {
  const auto less_charged = [](const Entry& a, const Entry& b) { return a.charged < b.charged; };
  return std::min_element(entries_.begin(), entries_.end(), less_charged) - entries_.begin();
}

void Lane::take_turn() {
  const auto entry = entries_.begin() + static_cast<std::ptrdiff_t>(next());
  const Work before = meter_;
  if (!entry->job) entry->job = entry->make();
  // Turns lengthen as the search does, so that jobs spend less of them refilling the cache.
  if (!entry->job->finished()) entry->job->run(std::clamp(meter_ / 64, 50 * kMicrosecond, 2 * kMillisecond));
  meter_ += 100;
  entry->charged += entry->terms.cost * static_cast<double>(meter_ - before);
  if (entry->job->finished()) entries_.erase(entry);
}

}  // namespace skulk::solver
