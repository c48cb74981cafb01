#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "skulk/solve/solve.hpp"

namespace skulk::bench {

/// A question whose answer is known.
struct Scene {
  std::string name;
  std::filesystem::path file;  ///< Empty if the level is made in code.
  std::string without;         ///< A distraction, "all" or nothing.
  Level level;
  Verdict verdict = Verdict::kSolved;
};

Scene thesis_scene(const std::string& name, const std::string& without, Verdict verdict);
/// Levels on game maps, which are not part of the project. There are none if `../shared` is absent.
std::vector<Scene> map_scenes();
/// A square of rooms with a guard on patrol in each. If `is_sealed`, one more stands over the goal.
Scene rooms_scene(int side, bool is_sealed);

}  // namespace skulk::bench
