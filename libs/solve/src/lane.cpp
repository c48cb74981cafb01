#include "lane.hpp"

#include <algorithm>
#include <chrono>

namespace skulk::solver {

void Lane::add(Work head_start, double cost, std::function<std::unique_ptr<Job>()> make) {
  entries_.push_back({static_cast<double>(head_start), cost, std::move(make), nullptr, (int)entries_.size()});
}

void Lane::take_turn() {
  const auto entry = std::min_element(entries_.begin(), entries_.end(),
                                      [](const Entry& a, const Entry& b) { return a.charged < b.charged; });
  const Work before = meter_;
  static bool trace = getenv("K_TRACE"); static auto t0 = std::chrono::steady_clock::now();
  auto say = [&](const char* w) { if (trace) fprintf(stderr, "lane %p job %d %s meter=%.2f t=%.2f\n", (void*)this, entry->number, w, (double)meter_ / 1e6, std::chrono::duration<double>(std::chrono::steady_clock::now() - t0).count() * 1e3); };
  if (!entry->job) { say("begins"); entry->job = entry->make(); say("made"); }
  // Turns lengthen as the search does, so that jobs spend less of them refilling the cache.
  if (!entry->job->finished()) entry->job->run(std::clamp(meter_ / 64, 50 * kMicrosecond, 2 * kMillisecond));
  meter_ += 100;
  entry->charged += entry->cost * static_cast<double>(meter_ - before);
  last_job = entry->number;
  if (entry->job->finished()) { say("ends"); entries_.erase(entry); }
}

}  // namespace skulk::solver
