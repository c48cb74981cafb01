#pragma once

#include <map>
#include <mutex>

#include "skulk/world/scenes.hpp"

namespace skulk {

/// The scenes of one level with one margin, each made when it is first asked for.
class SceneCache {
 public:
  /// Null if all scenes would be the same.
  static std::shared_ptr<SceneCache> make(const Level& level, double margin);

  [[nodiscard]] FactSet facts() const { return facts_; }
  const World& find(const World& world, const Outlook& outlook, Stance stance);

 private:
  std::vector<Condition> while_holding_;  // Of things that are there while theirs holds.
  std::vector<Condition> while_failing_;
  FactSet facts_ = 0;
  bool has_low_scenes_ = false;  // Whether the stance makes a difference.
  std::mutex mutex_;
  std::map<std::vector<bool>, World> by_things_there_;
  std::map<std::pair<Outlook, Stance>, const World*> by_outlook_;
};

}  // namespace skulk
