#include "search/agenda.hpp"

#include <utility>

#include "tuning.hpp"

namespace skulk::solver {
namespace {

constexpr auto kDueLater = [](const auto& a, const auto& b) {
  return std::tie(a.due, b.serial) > std::tie(b.due, a.serial);
};
constexpr auto kWorseChance = [](const Chance& a, const Chance& b) {
  return std::tie(a.rank, a.serial) > std::tie(b.rank, b.serial);
};

}  // namespace

Agenda::Agenda(const Level& level, double trial)
    : trial_(trial), band_(static_cast<Tick>(std::clamp(tuning::kBand / level.tick, 1.0, 1e6))) {}

double Agenda::slowness(Tick estimate) const {
  return std::min(1 + static_cast<double>(std::max(0, estimate - nearest_)) / band_, tuning::kSlowest);
}

double Agenda::due(const Entry& entry) const {
  if (entry.cohort != nullptr) {
    const Cohort& cohort = *entry.cohort;
    const double aim = cohort.key.is_aimless ? tuning::kSlowest : 1;
    return aim * (cohort.begun + tuning::kTrialsBeforeErrand) * slowness(cohort.chances.front().from->nearest);
  }
  const Layer& layer = *entry.layer;
  const double aim = layer.cohort->key.is_aimless && layer.nearest > layer.promise - band_ ? tuning::kSlowest : 1;
  const double trials = layer.waste / trial_;
  // It may begin far from where its parent is stuck, and must be given time to get there.
  if (trials < 1) return aim * (layer.rank - 1 + trials) * slowness(std::min(layer.nearest, layer.promise));
  return aim * square(1.0 * layer.rank) * trials * slowness(layer.nearest);
}

bool Agenda::is_stuck(const Layer& layer) const {
  return layer.search.exhausted() || layer.waste >= tuning::kTrialsBeforeErrand * trial_;
}

void Agenda::push(Entry entry) {
  entry.due = due(entry);
  entry.serial = ++serial_;
  queue_.push_back(std::move(entry));
  std::push_heap(queue_.begin(), queue_.end(), kDueLater);
}

void Agenda::add(const std::shared_ptr<Layer>& layer) {
  if (!std::exchange(layer->is_queued, true)) push({.layer = layer});
}

void Agenda::add(Cohort& cohort, Chance chance) {
  chance.serial = ++serial_;
  cohort.chances.push_back(std::move(chance));
  std::push_heap(cohort.chances.begin(), cohort.chances.end(), kWorseChance);
  ++chances_;
  if (!std::exchange(cohort.is_queued, true)) push({.layer = nullptr, .cohort = &cohort});
}

void Agenda::advance(Layer& layer, Tick estimate) {
  const bool is_first = layer.nearest == Roadmap::kNoWay;
  for (Tick band = is_first ? estimate / band_ : layer.nearest / band_ - 1; band >= estimate / band_; --band)
    layer.rank = ++layer.cohort->arrivals[band];
  layer.nearest = estimate;
  layer.waste = tuning::kWasteKept * layer.steps;
  nearest_ = std::min(nearest_, estimate);
}

Agenda::Task Agenda::next() {
  for (;;) {
    std::pop_heap(queue_.begin(), queue_.end(), kDueLater);
    Entry entry = std::move(queue_.back());
    queue_.pop_back();
    // Others may have got nearer since it was queued.
    if (due(entry) > entry.due) {
      push(std::move(entry));
      continue;
    }
    if (entry.layer) {
      entry.layer->is_queued = false;
      return std::move(entry.layer);
    }
    Cohort& cohort = *entry.cohort;
    std::pop_heap(cohort.chances.begin(), cohort.chances.end(), kWorseChance);
    Chance chance = std::move(cohort.chances.back());
    cohort.chances.pop_back();
    --chances_;
    cohort.is_queued = !cohort.chances.empty();
    if (cohort.is_queued) push(std::move(entry));
    return chance;
  }
}

void Agenda::cull() {
  std::sort(queue_.begin(), queue_.end(), [](const Entry& a, const Entry& b) { return kDueLater(b, a); });
  auto spared = std::count_if(queue_.begin(), queue_.end(), [](const Entry& entry) { return !!entry.layer; }) / 2;
  for (const Entry& entry : queue_) {
    if (!entry.layer || spared-- >= 0) continue;
    entry.layer->is_stopped = true;
    entry.layer->search.stop();
    entry.layer->count_bytes(0);
  }
  std::erase_if(queue_, [](const Entry& entry) { return entry.layer && entry.layer->is_stopped; });
  // A sorted list is a heap.
  for (auto& [key, cohort] : cohorts_) {
    std::sort(cohort.chances.begin(), cohort.chances.end(),
              [](const Chance& a, const Chance& b) { return kWorseChance(b, a); });
    chances_ -= cohort.chances.size() / 2;
    cohort.chances.resize(cohort.chances.size() - cohort.chances.size() / 2);
    cohort.chances.shrink_to_fit();
  }
}

}  // namespace skulk::solver
