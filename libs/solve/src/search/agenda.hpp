#pragma once

#include <variant>

#include "search/layer.hpp"

namespace skulk::solver {

/// A tick at which the player of some layer can take an errand.
struct Chance {
  double rank = 0;
  std::uint64_t serial = 0;
  std::shared_ptr<Layer> from;
  const Target* errand = nullptr;
  Tick tick = 0;
  bool is_aimless = false;  ///< It is known to change none of the crews that are in the way.

  /// One that is improvised has no tick: its place and time are drawn by lot, and it is queued again for another draw.
  /// With no `errand`, it is a takedown.
  std::optional<int> draw{};
  std::optional<GuardId> mark{};  ///< Whom it is meant for. With none, that is drawn too.
};

/// The layers that have the same facts and the same last errand, and the chances that would begin more of them.
///
/// Work is shared out by cohort. Plans multiply with every use, but cohorts only add up, so a building costs about the
/// sum of its doors, and not their product.
struct Cohort {
  struct Key {
    FactSet facts = 0;
    std::optional<ActionId> errand;
    int times = 0;  ///< How often that has been taken.
    std::optional<Tick> timed_use;
    bool is_aimless = false;  ///< As for a chance.
    std::optional<GuardId> mark{};

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  Key key;
  std::vector<Chance> chances{};   ///< A heap.
  std::map<Tick, int> arrivals{};  ///< By band of the estimate: how many layers have got there.
  double begun = 0;                ///< Layers, and a little for each chance that came to nothing.
  bool is_queued = false;
};

/// Decides what a search of layers does next.
///
/// All that waits is due at some round. By round `n` a cohort has begun `n` layers, and its `k`th to get so near has
/// had `n / k^2` trials' worth of fruitless steps, or at least one. So the work of a round is about the same for each
/// cohort. What is further from winning than the best comes due more slowly.
class Agenda {
 public:
  using Task = std::variant<std::shared_ptr<Layer>, Chance>;

  /// `trial` is the number of fruitless steps that show whether a layer leads anywhere.
  Agenda(const Level& level, double trial);

  Cohort& cohort(const Cohort::Key& key) { return cohorts_.try_emplace(key, Cohort{key}).first->second; }
  /// Queues a layer, unless it is queued.
  void add(const std::shared_ptr<Layer>& layer);
  void add(Cohort& cohort, Chance chance);
  /// Notes that a layer has got nearer to winning.
  void advance(Layer& layer, Tick estimate);

  /// Whether a layer has had enough fruitless steps to be worth an errand.
  [[nodiscard]] bool is_stuck(const Layer& layer) const;
  [[nodiscard]] bool empty() const { return queue_.empty(); }
  /// Takes out what is due first.
  Task next();
  /// Gives up the less hopeful half of all that waits.
  void cull();
  [[nodiscard]] std::size_t bytes() const { return chances_ * sizeof(Chance) + cohorts_.size() * 4 * sizeof(Cohort); }

 private:
  struct Entry {
    double due = 0;
    std::uint64_t serial = 0;
    std::shared_ptr<Layer> layer;  // Or else
    Cohort* cohort = nullptr;
  };

  [[nodiscard]] double slowness(Tick estimate) const;
  [[nodiscard]] double due(const Entry& entry) const;
  void push(Entry entry);

  double trial_;
  Tick band_;
  Tick nearest_ = Roadmap::kNoWay;
  std::map<Cohort::Key, Cohort> cohorts_;
  std::vector<Entry> queue_;
  std::uint64_t serial_ = 0;
  std::size_t chances_ = 0;
};

}  // namespace skulk::solver
